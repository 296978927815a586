//! Values without their tags, as shortcuts pass them to each other.

use std::mem::ManuallyDrop;

use super::operand::Leaf;
use crate::eval::Machine;
use crate::operator::BinaryOp;
use crate::value::{Float, Value, number, unshared};

/// Each type has a way to say "I give up": `None`, or a float that is not finite.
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
        match (self, place) {
            (Some(new), Value::Int(old)) => {
                *old = new;
                true
            }
            (new, place) => new.is_some_and(|new| overwrite_number(Value::Int(new), place)),
        }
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

/// A number that is sometimes whole and sometimes not, such as a height that is set back to 0.
#[derive(Clone, Copy)]
pub enum Number {
    Int(i64),
    Float(Float),
    GiveUp,
}

impl Number {
    #[inline(always)]
    pub fn calculate(op: BinaryOp, a: Number, b: Number) -> Number {
        if let (Number::Int(a), Number::Int(b)) = (a, b)
            && let Some(whole) = number::on_ints(op, a, b)
        {
            return Number::Int(whole);
        }
        let result = ManuallyDrop::new(number::on_floats(op, a.float(), b.float()).to_value());
        result.as_ref().map_or(Number::GiveUp, |result| Number::from_value(result, false))
    }

    #[inline(always)]
    fn float(self) -> f64 {
        match self {
            Number::Int(i) => i as f64,
            Number::Float(x) => x.get(),
            Number::GiveUp => f64::GIVE_UP,
        }
    }
}

impl Bare for Number {
    const GIVE_UP: Number = Number::GiveUp;
    type Other = Leaf;

    #[inline(always)]
    fn from_value(value: &Value, _: bool) -> Number {
        match *value {
            Value::Int(i) => Number::Int(i),
            Value::Float(x) => Number::Float(x),
            _ => Number::GiveUp,
        }
    }

    #[inline(always)]
    fn to_value(self) -> Option<Value> {
        match self {
            Number::Int(i) => Some(Value::Int(i)),
            Number::Float(x) => Some(Value::Float(x)),
            Number::GiveUp => None,
        }
    }

    #[inline(always)]
    fn pair(a: Leaf, b: Leaf, machine: &Machine) -> Number {
        Number::calculate(BinaryOp::Multiply, a.get(machine), b.get(machine))
    }

    #[inline(always)]
    fn overwrite(self, place: &mut Value) -> bool {
        self.to_value().is_some_and(|number| overwrite_number(number, place))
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
