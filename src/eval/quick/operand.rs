//! How a closure reads simple operands itself, and so saves a call for each.

use super::Guess;
use super::bare::{Bare, Int};
use crate::eval::tree::{Expr, ExprKind};
use crate::eval::{Home, Machine, Slot};
use crate::value::Value;

pub type Node<'t, T> = Box<dyn Fn(&mut Machine) -> T + 't>;

/// A variable or a constant.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub slot: Slot,
    pub converts: bool,
}

impl Leaf {
    #[inline(always)]
    pub fn get<T: Bare>(&self, machine: &Machine) -> T {
        T::from_value(machine.variables.raw(self.slot), self.converts)
    }

    /// Its value, if it is a constant.
    pub fn fixed<T: Bare>(self, machine: &Machine) -> Option<T> {
        (self.slot.home == Home::Shared).then(|| self.get(machine))
    }
}

/// An index such as `i`, `i - 1` or `0`.
#[derive(Clone, Copy)]
pub struct NearIndex {
    pub slot: Slot,
    pub offset: i64,
}

impl NearIndex {
    #[inline(always)]
    pub fn position(&self, machine: &Machine) -> Option<usize> {
        Some(machine.position(Int::from_value(machine.variables.raw(self.slot), false)?.wrapping_add(self.offset)))
    }
}

/// `a[i]` or `a[r, c]`, where `a` is a variable.
#[derive(Clone, Copy)]
pub struct NearItem {
    pub array: Leaf,
    pub index: NearIndex,
    pub column: Option<NearIndex>,
}

impl NearItem {
    #[inline(always)]
    pub fn get<T: Bare>(&self, machine: &Machine) -> T {
        self.find(machine).map_or(T::GIVE_UP, |item| T::from_value(item, self.array.converts))
    }

    #[inline(always)]
    pub fn find<'m>(&self, machine: &'m Machine) -> Option<&'m Value> {
        let item = machine.variables.read(self.array.slot).items()?.straight.get(self.index.position(machine)?)?;
        let Some(column) = &self.column else { return Some(item) };
        item.items()?.straight.get(column.position(machine)?)
    }

    #[inline(always)]
    pub fn place<'m>(&self, machine: &'m mut Machine) -> Option<&'m mut Value> {
        let first = self.index.position(machine)?;
        let second = match &self.column {
            Some(column) => Some(column.position(machine)?),
            None => None,
        };
        let item = machine.variables.write(self.array.slot).unshared_items()?.straight.get_mut(first)?;
        let Some(second) = second else { return Some(item) };
        item.unshared_items()?.straight.get_mut(second)
    }
}

pub enum Operand<'t, T: Bare> {
    Leaf(Leaf),
    /// See `Bare::pair`.
    Pair(Leaf, T::Other),
    Item(NearItem),
    Node(Node<'t, T>),
}

impl<'t, T: Bare> Operand<'t, T> {
    pub fn node(form: impl Fn(&mut Machine) -> T + 't) -> Self {
        Operand::Node(Box::new(form))
    }

    pub fn boxed(self) -> Node<'t, T> {
        match self {
            Operand::Node(node) => node,
            Operand::Leaf(leaf) => Box::new(move |machine| leaf.get(machine)),
            Operand::Pair(variable, other) => Box::new(move |machine| T::pair(variable, other, machine)),
            Operand::Item(item) => Box::new(move |machine| item.get(machine)),
        }
    }

    pub fn compact(self) -> Compact<'t, T> {
        if let Operand::Leaf(leaf) = self { Compact::Leaf(leaf) } else { Compact::Node(self.boxed()) }
    }
}

/// An operand that chooses between its two kinds each time. `unfold!` chooses once, at the price of more code.
pub enum Compact<'t, T> {
    Leaf(Leaf),
    Node(Node<'t, T>),
}

impl<T: Bare> Compact<'_, T> {
    #[inline(always)]
    pub fn get(&self, machine: &mut Machine) -> T {
        match self {
            Compact::Leaf(leaf) => leaf.get(machine),
            Compact::Node(node) => node(machine),
        }
    }
}

/// Lets the compiler infer a closure's signature.
#[inline(always)]
pub fn form<T, F: Fn(&mut Machine) -> T>(closure: F) -> F {
    closure
}

/// Repeats `$body` for each kind of operand, with `$name` as a closure that reads it.
macro_rules! unfold {
    ($operand:expr, $bare:ty, |$name:ident| $body:expr) => {{
        use $crate::eval::quick::operand::{Operand, form};
        match $operand {
            Operand::Leaf(leaf) => {
                let $name = form(
                    #[inline(always)]
                    move |machine| leaf.get::<$bare>(machine),
                );
                $body
            }
            Operand::Pair(a, b) => {
                let $name = form(
                    #[inline(always)]
                    move |machine| <$bare as $crate::eval::quick::bare::Bare>::pair(a, b, machine),
                );
                $body
            }
            Operand::Item(item) => {
                let $name = form(
                    #[inline(always)]
                    move |machine| item.get::<$bare>(machine),
                );
                $body
            }
            Operand::Node($name) => $body,
        }
    }};
}
pub(super) use unfold;

/// The same, and a constant becomes part of the closure.
macro_rules! unfold_or_fix {
    ($machine:expr, $operand:expr, $bare:ty, |$name:ident| $body:expr) => {
        match $operand {
            $crate::eval::quick::operand::Operand::Leaf(leaf) if let Some(constant) = leaf.fixed::<$bare>($machine) => {
                let $name = $crate::eval::quick::operand::form(
                    #[inline(always)]
                    move |_| constant,
                );
                $body
            }
            other => unfold!(other, $bare, |$name| $body),
        }
    };
}
pub(super) use unfold_or_fix;

/// For both sides of an operator. Most constants are on the right.
macro_rules! unfold_both {
    ($machine:expr, $left:expr, $right:expr, $bare:ty, |$a:ident, $b:ident| $body:expr) => {
        unfold!($left, $bare, |$a| $crate::eval::quick::operand::unfold_or_fix!($machine, $right, $bare, |$b| $body))
    };
}
pub(super) use unfold_both;

/// Repeats `$body` with `$name` as a constant for each operator listed, and once more for all the others.
macro_rules! unfold_op {
    ($op:expr, [$($common:ident),*] else $last:ident, |$name:ident| $body:expr) => {
        match $op {
            $(BinaryOp::$common => {
                let $name = || BinaryOp::$common;
                $body
            })*
            _ => {
                let $name = || BinaryOp::$last;
                $body
            }
        }
    };
    ($op:expr, [$($common:ident),*], |$name:ident| $body:expr) => {
        match $op {
            $(BinaryOp::$common => {
                let $name = || BinaryOp::$common;
                $body
            })*
            other => {
                let $name = move || other;
                $body
            }
        }
    };
}
pub(super) use unfold_op;

/// Where the result of a calculation goes. The calculation and its sink become one closure.
pub trait Sink<'t, T> {
    type Made;

    fn take(self, form: impl Fn(&mut Machine) -> T + 't) -> Self::Made;
}

/// To the closure that calls this one.
pub struct Up;

impl<'t, T> Sink<'t, T> for Up {
    type Made = Node<'t, T>;

    fn take(self, form: impl Fn(&mut Machine) -> T + 't) -> Node<'t, T> {
        Box::new(form)
    }
}

impl<'t> Guess<'t, '_> {
    pub(super) fn leaf(&mut self, expr: &Expr, converts: bool) -> Option<Leaf> {
        let slot = match &expr.kind {
            ExprKind::Variable(slot) if !expr.seen.is_ref() => *slot,
            ExprKind::Constant(value) => self.machine.variables.constant(value)?,
            _ => return None,
        };
        Some(Leaf { slot, converts })
    }

    /// For anything that has no form of its own.
    pub(super) fn fetched<T: Bare>(&mut self, expr: &'t Expr, converts: bool) -> Operand<'t, T> {
        if let Some(leaf) = self.leaf(expr, converts) {
            return Operand::Leaf(leaf);
        }
        self.read_place(expr, converts).unwrap_or_else(|| {
            let value = self.tagged(expr);
            Operand::node(move |machine| {
                value(machine).map_or(T::GIVE_UP, |value| {
                    let bare = T::from_value(&value, converts);
                    value.discard();
                    bare
                })
            })
        })
    }

    /// Very deep trees are left to the plain walker, whose frames are smaller.
    pub(super) fn descend<T>(&mut self, build: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        const DEEPEST: usize = 150;
        self.depth += 1;
        let built = if self.depth <= DEEPEST { build(self) } else { None };
        self.depth -= 1;
        built
    }
}
