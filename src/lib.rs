//! basicball: a small BASIC for learning programming through motion. `docs/internals.md` has the map.
//!
//! The library exists for the binary, the tests and the fuzzer; it has no stable interface.

pub mod alarm;
pub mod builtins;
pub mod canvas;
pub mod cli;
pub mod diagnostic;
pub mod eval;
pub mod fault;
pub mod help;
pub mod hints;
pub mod host;
pub mod launch;
pub mod lessons;
pub mod limits;
pub mod load;
pub mod memory;
pub mod operator;
pub mod prompt;
pub mod resolve;
pub mod session;
pub mod source;
pub mod syntax;
pub mod value;
