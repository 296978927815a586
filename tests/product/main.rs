//! Tests that use basicball as its users do.

#[path = "../support/mod.rs"]
mod support;

mod lessons;
