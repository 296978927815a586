//! Drops nested values without deep recursion, so that a chain of millions cannot overflow the stack.

use std::cell::{Cell, RefCell};
use std::mem::ManuallyDrop;

use super::Value;

const DEEPEST: u32 = 100;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
    // Never dropped, so that values can still be released while a thread ends.
    static POSTPONED: ManuallyDrop<RefCell<Vec<Value>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
}

pub fn release(values: impl Iterator<Item = Value>) {
    let depth = DEPTH.get();
    if depth == DEEPEST {
        return POSTPONED.with(|postponed| postponed.borrow_mut().extend(values));
    }
    DEPTH.set(depth + 1);
    values.for_each(Value::discard);
    while depth == 0
        && let Some(value) = POSTPONED.with(|postponed| postponed.borrow_mut().pop())
    {
        drop(value);
    }
    DEPTH.set(depth);
}
