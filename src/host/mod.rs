//! Everything that touches the system: the terminal, the clock, the window, files and sound.

mod audio;
mod clock;
mod console;
mod display;
mod files;
mod folders;
mod input;
pub mod keys;
pub mod main_thread;
mod pacer;
mod recorder;
mod script;
mod speaker;
mod stage;
pub mod terminal;
mod window;

pub use audio::{Audio, Clip, Note, Player, PlayerId, Settings};
pub use clock::Clock;
pub use console::{Console, Reply, Streams, Terminal};
pub use display::Display;
pub use files::{Files, OpenFile};
pub use folders::{Bundled, Folders};
pub use input::Input;
pub use recorder::Recorder;
pub use script::Script;
pub use stage::Stage;
pub use window::WindowLink;
