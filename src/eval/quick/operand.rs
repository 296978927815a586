//! Bare values, and the means by which a closure reads simple operands itself and saves a call for each.

use std::rc::Rc;

use super::Guess;
use crate::eval::tree::{Expr, ExprKind};
use crate::eval::{Machine, Slot};
use crate::operator::BinaryOp;
use crate::value::{Value, number};

/// A value without its tag. Each type has a way to say "I give up": `None`, or a float that is not finite.
/// Arithmetic carries such a float along, so only the last step needs to check.
pub trait Bare: Copy + 'static {
    const GIVE_UP: Self;

    /// When `converts`, the other kind of number will do.
    fn from_value(value: &Value, converts: bool) -> Self;

    fn to_value(self) -> Option<Value>;

    /// The commonest calculation on two variables.
    fn pair(a: &Value, b: &Value, converts: [bool; 2]) -> Self;

    /// False if it has given up.
    #[inline(always)]
    fn store(self, place: &mut Value) -> bool {
        self.to_value().map(|value| place.set(value)).is_some()
    }

    /// Stores it, if that takes nothing but overwriting bits.
    fn overwrite(self, place: &mut Value) -> bool;
}

pub type Int = Option<i64>;

impl Bare for Int {
    const GIVE_UP: Int = None;

    #[inline(always)]
    fn from_value(value: &Value, converts: bool) -> Int {
        if let Value::Int(i) = *value {
            return Some(i);
        }
        std::hint::cold_path();
        if let (Value::Float(x), true) = (value, converts) { number::truncate(x.get()) } else { None }
    }

    #[inline(always)]
    fn to_value(self) -> Option<Value> {
        self.map(Value::Int)
    }

    #[inline(always)]
    fn pair(a: &Value, b: &Value, _: [bool; 2]) -> Int {
        number::on_ints(BinaryOp::Add, Int::from_value(a, false)?, Int::from_value(b, false)?)
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        overwrite_number(self.to_value(), place)
    }
}

impl Bare for f64 {
    const GIVE_UP: f64 = f64::NAN;

    #[inline(always)]
    fn from_value(value: &Value, converts: bool) -> f64 {
        if let Value::Float(x) = *value {
            return x.get();
        }
        std::hint::cold_path();
        if let (&Value::Int(i), true) = (value, converts) { i as f64 } else { f64::NAN }
    }

    #[inline(always)]
    fn to_value(self) -> Option<Value> {
        self.is_finite().then(|| Value::float(self))
    }

    #[inline(always)]
    fn pair(a: &Value, b: &Value, converts: [bool; 2]) -> f64 {
        number::on_floats(BinaryOp::Multiply, f64::from_value(a, converts[0]), f64::from_value(b, converts[1]))
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        overwrite_number(self.to_value(), place)
    }
}

#[inline(always)]
fn overwrite_number(number: Option<Value>, place: &mut Value) -> bool {
    let number = std::mem::ManuallyDrop::new(number);
    let (Some(number), Value::Unset | Value::Int(_) | Value::Float(_)) = (&*number, &*place) else { return false };
    std::mem::forget(std::mem::replace(place, number.copy()));
    true
}

impl<const N: usize> Bare for [f64; N] {
    const GIVE_UP: [f64; N] = [f64::NAN; N];

    #[inline(always)]
    fn from_value(value: &Value, _: bool) -> [f64; N] {
        let packed: &[f64] = match value {
            Value::Vec2(parts) if N == 2 => &**parts,
            Value::Vec3(parts) if N == 3 => &**parts,
            _ => return unpacked(value),
        };
        std::array::from_fn(|index| packed[index])
    }

    #[inline(always)]
    fn to_value(self) -> Option<Value> {
        self.iter().all(|x| x.is_finite()).then(|| Value::packed(&self))?
    }

    #[inline(always)]
    fn pair(a: &Value, b: &Value, _: [bool; 2]) -> [f64; N] {
        let by = f64::from_value(b, true);
        Self::from_value(a, true).map(|x| number::on_floats(BinaryOp::Multiply, x, by))
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        let packed: Option<&mut [f64]> = match place {
            Value::Vec2(parts) if N == 2 => Rc::get_mut(parts).map(|parts| &mut parts[..]),
            Value::Vec3(parts) if N == 3 => Rc::get_mut(parts).map(|parts| &mut parts[..]),
            _ => None,
        };
        packed.filter(|_| self.iter().all(|x| x.is_finite())).map(|packed| packed.copy_from_slice(&self)).is_some()
    }
}

#[inline(always)]
fn unpacked<const N: usize>(value: &Value) -> [f64; N] {
    std::hint::cold_path();
    match value {
        Value::Array(array) if array.items.len() == N => {
            std::array::from_fn(|index| f64::from_value(&array.items[index], true))
        }
        _ => Bare::GIVE_UP,
    }
}

pub type Node<'t, T> = Box<dyn Fn(&mut Machine) -> T + 't>;

/// A variable or a constant.
#[derive(Clone, Copy)]
pub struct Leaf {
    pub slot: Slot,
    pub converts: bool,
}

impl Leaf {
    #[inline(always)]
    pub fn get<T: Bare>(self, machine: &Machine) -> T {
        T::from_value(machine.variables.raw(self.slot), self.converts)
    }

    #[inline(always)]
    pub fn with<T: Bare>(self, other: Leaf, machine: &Machine) -> T {
        T::pair(machine.variables.raw(self.slot), machine.variables.raw(other.slot), [self.converts, other.converts])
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
    pub fn position(self, machine: &Machine) -> Option<usize> {
        Some(machine.position(Int::from_value(machine.variables.raw(self.slot), false)?.wrapping_add(self.offset)))
    }
}

/// `a[i]`, where `a` is a variable.
#[derive(Clone, Copy)]
pub struct NearItem {
    pub array: Leaf,
    pub index: NearIndex,
}

impl NearItem {
    #[inline(always)]
    pub fn get<T: Bare>(self, machine: &Machine) -> T {
        match (machine.variables.read(self.array.slot), self.index.position(machine)) {
            (Value::Array(array), Some(position)) if let Some(item) = array.items.get(position) => {
                T::from_value(item, self.array.converts)
            }
            _ => T::GIVE_UP,
        }
    }
}

pub enum Operand<'t, T> {
    Leaf(Leaf),
    /// See `Bare::pair`.
    Pair(Leaf, Leaf),
    Item(NearItem),
    Node(Node<'t, T>),
}

impl<'t, T: Bare> Operand<'t, T> {
    pub fn node(form: impl Fn(&mut Machine) -> T + 't) -> Self {
        Operand::Node(Box::new(form))
    }

    /// Chooses between the kinds of operand each time. `unfold!` chooses once, at the price of more code.
    #[inline(always)]
    pub fn get(&self, machine: &mut Machine) -> T {
        match self {
            Operand::Leaf(leaf) => leaf.get(machine),
            Operand::Node(node) => node(machine),
            Operand::Pair(a, b) => a.with(*b, machine),
            Operand::Item(item) => item.get(machine),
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
                    move |machine| a.with::<$bare>(b, machine),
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

/// Repeats `$body` with `$name` as a constant for each operator listed, and once more for all the others.
macro_rules! unfold_op {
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
