//! How large things may get. Passing a limit is an ordinary error, never a crash.

pub const CALL_DEPTH: usize = 200_000;
pub const NESTING: usize = 1_000;
/// Operators in one chain. `1 + 1 + ...` is a tree as deep as it is long, and the stack must hold it.
pub const EXPRESSION_DEPTH: u32 = 10_000;
pub const ARRAY_ITEMS: usize = 50_000_000;
pub const TEXT_CHARACTERS: usize = 100_000_000;
pub const MEMORY_BYTES: usize = 2_000_000_000;
pub const SOURCE_BYTES: usize = 32_000_000;
pub const INCLUDE_DEPTH: usize = 50;
pub const MAIN_VARIABLES: usize = 1_000_000;
/// Variables of all the calls in progress, taken together.
pub const CALL_VARIABLES: usize = 8_000_000;

/// The stack of the thread that runs programs. Only the part that is used takes up memory.
pub const STACK_BYTES: usize = 512 << 20;
/// Kept free at the deepest call, for the nested blocks and expressions inside it.
pub const STACK_RESERVE_BYTES: usize = 48 << 20;
