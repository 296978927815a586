//! Maps, whose keys are text.

use std::rc::Rc;

use compact_str::CompactString;
use indexmap::IndexMap;

use super::{Text, Value, release::release};

#[derive(Clone, Default)]
pub struct Map {
    entries: IndexMap<CompactString, Value, foldhash::fast::RandomState>,
}

impl Map {
    pub fn count(&self) -> usize {
        self.entries.len()
    }

    /// Programs use a key several times running, as in `m[k] = m[k] + 1`, so it remembers where it was found.
    #[inline]
    fn position(&self, key: &Text) -> Option<usize> {
        let remembered = key.map_position.get() as usize;
        if self.entries.get_index(remembered).is_some_and(|(known, _)| **known == **key) {
            return Some(remembered);
        }
        self.entries.get_index_of(&**key).inspect(|&position| key.map_position.set(position as u32))
    }

    #[inline]
    pub fn get(&self, key: &Text) -> Option<&Value> {
        self.position(key).map(|position| &self.entries[position])
    }

    #[inline]
    pub fn get_mut(&mut self, key: &Text) -> Option<&mut Value> {
        self.position(key).map(|position| &mut self.entries[position])
    }

    /// A new entry has no value yet.
    #[inline]
    pub fn entry(&mut self, key: &Text) -> &mut Value {
        let position =
            self.position(key).unwrap_or_else(|| self.entries.insert_full(CompactString::new(&**key), Value::Unset).0);
        &mut self.entries[position]
    }

    pub fn remove(&mut self, key: &Text) -> Option<Value> {
        self.entries.swap_remove(&**key)
    }

    pub fn values(&self) -> impl Iterator<Item = &Value> {
        self.entries.values()
    }

    /// The order in which programs see the entries.
    pub fn sorted(&self) -> Vec<(&CompactString, &Value)> {
        let mut entries: Vec<_> = self.entries.iter().collect();
        entries.sort_unstable_by_key(|&(key, _)| key);
        entries
    }
}

impl Drop for Map {
    fn drop(&mut self) {
        release(self.entries.drain(..).map(|(_, value)| value));
    }
}

impl From<Map> for Value {
    fn from(map: Map) -> Value {
        Value::Map(Rc::new(map))
    }
}
