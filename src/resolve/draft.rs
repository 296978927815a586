//! Names and definitions that are being added to. They can be thrown away, so a mistake at the prompt changes nothing.

use std::mem::take;

use super::Names;
use crate::eval::tree::Definitions;

pub struct Draft {
    pub names: Names,
    pub definitions: Definitions,
    old_names: usize,
    old_slots: usize,
}

impl Draft {
    /// The main program's variables are many and are only ever added to, so they are moved and not copied.
    pub fn begin(names: &mut Names, definitions: &mut Definitions) -> Draft {
        let (main, main_names) = (take(&mut names.main), take(&mut definitions.main_names));
        Draft {
            old_names: main.len(),
            old_slots: main_names.len(),
            names: Names { main, ..names.clone() },
            definitions: Definitions { main_names, ..definitions.clone() },
        }
    }

    pub fn abandon(mut self, names: &mut Names, definitions: &mut Definitions) {
        self.names.main.truncate(self.old_names);
        self.definitions.main_names.truncate(self.old_slots);
        (names.main, definitions.main_names) = (self.names.main, self.definitions.main_names);
    }
}
