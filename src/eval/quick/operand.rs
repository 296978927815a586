//! Bare values, and the means by which a closure reads simple operands itself and saves a call for each.

use super::Guess;
use crate::eval::tree::{Expr, ExprKind};
use crate::eval::{Home, Machine, Slot};
use crate::operator::BinaryOp;
use crate::value::{Value, number, unshared};

/// A value without its tag. Each type has a way to say "I give up": `None`, or a float that is not finite.
/// Arithmetic carries such a float along, so only the last step needs to check.
pub trait Bare: Copy + 'static {
    const GIVE_UP: Self;

    /// What follows the variable in `pair`.
    type Other: Copy;

    /// When `converts`, a whole number will do for a float.
    fn from_value(value: &Value, converts: bool) -> Self;

    fn to_value(self) -> Option<Value>;

    /// The commonest calculation on a variable: `i + 1` for whole numbers, and otherwise `a * b`.
    fn pair(variable: Leaf, other: Self::Other, machine: &Machine) -> Self;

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
    type Other = i64;

    #[inline(always)]
    fn from_value(value: &Value, _: bool) -> Int {
        if let Value::Int(i) = *value { Some(i) } else { None }
    }

    #[inline(always)]
    fn to_value(self) -> Option<Value> {
        self.map(Value::Int)
    }

    #[inline(always)]
    fn pair(variable: Leaf, offset: i64, machine: &Machine) -> Int {
        number::on_ints(BinaryOp::Add, variable.get::<Int>(machine)?, offset)
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        self.is_some_and(|i| overwrite_number(Value::Int(i), place))
    }
}

impl Bare for f64 {
    const GIVE_UP: f64 = f64::NAN;
    type Other = Leaf;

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
    fn pair(a: Leaf, b: Leaf, machine: &Machine) -> f64 {
        number::on_floats(BinaryOp::Multiply, a.get(machine), b.get(machine))
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        self.is_finite() && overwrite_number(Value::float(self), place)
    }
}

#[inline(always)]
fn overwrite_number(number: Value, place: &mut Value) -> bool {
    let is_number = matches!(place, Value::Unset | Value::Int(_) | Value::Float(_));
    std::mem::forget(if is_number { std::mem::replace(place, number) } else { number });
    is_number
}

impl<const N: usize> Bare for [f64; N] {
    const GIVE_UP: [f64; N] = [f64::NAN; N];
    type Other = Leaf;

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
    fn pair(vector: Leaf, factor: Leaf, machine: &Machine) -> [f64; N] {
        let by = factor.get(machine);
        vector.get::<Self>(machine).map(|x| number::on_floats(BinaryOp::Multiply, x, by))
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        let packed: Option<&mut [f64]> = match place {
            Value::Vec2(parts) if N == 2 => unshared(parts).map(|parts| &mut parts[..]),
            Value::Vec3(parts) if N == 3 => unshared(parts).map(|parts| &mut parts[..]),
            _ => None,
        };
        packed.filter(|_| self.iter().all(|x| x.is_finite())).map(|packed| packed.copy_from_slice(&self)).is_some()
    }
}

#[inline(always)]
fn unpacked<const N: usize>(value: &Value) -> [f64; N] {
    std::hint::cold_path();
    match value {
        Value::Array(array) if array.items.straight.len() == N => {
            std::array::from_fn(|index| f64::from_value(&array.items.straight[index], true))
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
    pub fn position(self, machine: &Machine) -> Option<usize> {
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
    pub fn get<T: Bare>(self, machine: &Machine) -> T {
        let find = || {
            let item = machine.variables.read(self.array.slot).items()?.straight.get(self.index.position(machine)?)?;
            self.column.map_or(Some(item), |column| item.items()?.straight.get(column.position(machine)?))
        };
        find().map_or(T::GIVE_UP, |item| T::from_value(item, self.array.converts))
    }

    #[inline(always)]
    pub fn place(self, machine: &mut Machine) -> Option<&mut Value> {
        let first = self.index.position(machine)?;
        let Some(column) = self.column else {
            return machine.variables.write(self.array.slot).unshared_items()?.straight.get_mut(first);
        };
        let second = column.position(machine)?;
        machine
            .variables
            .write(self.array.slot)
            .unshared_items()?
            .straight
            .get_mut(first)?
            .unshared_items()?
            .straight
            .get_mut(second)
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
                    move |machine| <$bare as $crate::eval::quick::operand::Bare>::pair(a, b, machine),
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
