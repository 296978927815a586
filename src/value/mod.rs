//! The values that programs compute with. Nothing here knows about source text or statements.

mod array;
mod cycles;
mod format;
pub mod number;
mod object;
pub mod ops;
mod release;
mod text;
pub mod vector;

use std::borrow::Cow;
use std::ptr::NonNull;
use std::rc::Rc;

pub use array::{Array, List, Map, check_item_count};
pub use cycles::Heap;
pub use object::{ClassId, FieldName, Object, Shape};
pub use text::{Text, check_text_length};

use crate::fault::{Code, Fault, Outcome};

/// A float kept as its bits. Then every payload is a plain word, and a `Value` travels in two registers.
#[derive(Clone, Copy)]
pub struct Float(u64);

impl Float {
    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// Arrays and maps are shared until one holder changes them, so copying them costs nothing.
#[derive(Clone, Default)]
pub enum Value {
    #[default]
    Unset,
    Int(i64),
    /// Always finite.
    Float(Float),
    /// Found only in a parameter that was passed with `ref`; reading the parameter looks through it.
    Ref(NonNull<Value>),
    Text(Rc<Text>),
    /// An array of two floats, packed for speed. Programs cannot tell it from an `Array`.
    Vec2(Rc<[f64; 2]>),
    Vec3(Rc<[f64; 3]>),
    Array(Rc<Array>),
    Map(Rc<Map>),
    Object(Rc<Object>),
}

impl Value {
    #[inline(always)]
    pub fn float(x: f64) -> Value {
        Value::Float(Float(x.to_bits()))
    }

    /// The result of a calculation, which may have overflowed.
    #[inline(always)]
    pub fn finite(x: f64) -> Outcome<Value> {
        if x.is_finite() { Ok(Value::float(x)) } else { Err(number::too_large()) }
    }

    /// Whether it can be copied and overwritten without counting its holders.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        matches!(self, Value::Unset | Value::Int(_) | Value::Float(_) | Value::Ref(_))
    }

    /// Assignment, without a call to the general drop code when the old value is a number.
    #[inline(always)]
    pub fn set(&mut self, new: Value) {
        std::mem::replace(self, new).discard();
    }

    #[inline(always)]
    pub fn discard(self) {
        if self.is_plain() { std::mem::forget(self) } else { drop(self) }
    }

    /// `clone`, with the common cases first.
    #[inline(always)]
    pub fn copy(&self) -> Value {
        match *self {
            Value::Int(i) => Value::Int(i),
            Value::Float(x) => Value::Float(x),
            _ => self.clone(),
        }
    }

    pub fn is_unset(&self) -> bool {
        matches!(self, Value::Unset)
    }

    /// The number, if it really is one.
    #[inline(always)]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Float(x) => Some(x.get()),
            Value::Int(i) => Some(i as f64),
            _ => None,
        }
    }

    /// Converts as BASIC-256 does: text that is no number, and an item without a value, count as 0.
    #[inline]
    pub fn number(&self) -> Outcome<f64> {
        self.as_number().map_or_else(|| self.converted_number(), Ok)
    }

    fn converted_number(&self) -> Outcome<f64> {
        match self {
            Value::Unset => Ok(0.0),
            Value::Text(text) => Ok(number::parse_float(text).unwrap_or(0.0)),
            _ => Err(Fault::new(Code::NUMBER_EXPR, format!("a number is needed here, not {}", self.describe()))),
        }
    }

    #[inline]
    pub fn int(&self) -> Outcome<i64> {
        match *self {
            Value::Int(i) => Ok(i),
            _ => self.converted_int(),
        }
    }

    fn converted_int(&self) -> Outcome<i64> {
        if let Value::Text(text) = self
            && let Ok(whole) = text.trim().parse()
        {
            return Ok(whole);
        }
        number::truncate(self.number()?).ok_or_else(|| {
            Fault::new(Code::LONG_RANGE, format!("{} is too large to use as a whole number", self.quoted()))
        })
    }

    #[inline]
    pub fn is_true(&self) -> bool {
        match self {
            Value::Int(i) => *i != 0,
            Value::Float(x) => x.get() != 0.0,
            Value::Text(text) => !text.is_empty(),
            other => matches!(other, Value::Object(_)),
        }
    }

    /// The text that `print` shows.
    #[inline]
    pub fn text(&self) -> Outcome<Cow<'_, Text>> {
        match self {
            Value::Text(text) => Ok(Cow::Borrowed(text)),
            _ => format::to_text(self).map(Cow::Owned),
        }
    }

    /// Text that arithmetic would silently take for 0.
    pub fn is_wordy(&self) -> bool {
        matches!(self, Value::Text(text) if number::parse_float(text).is_none())
    }

    /// For messages: "the text "abc"", "the vector {1, 2}".
    pub fn describe(&self) -> String {
        let what = match self {
            Value::Unset | Value::Ref(_) => return "an item that has no value yet".to_owned(),
            Value::Object(object) => return format!("an object of class `{}`", object.shape.name),
            Value::Int(_) | Value::Float(_) => "number",
            Value::Text(_) => "text",
            Value::Map(_) => "map",
            _ if self.list().is_some_and(List::is_small_vector) => "vector",
            _ => "list",
        };
        format!("the {what} {}", self.quoted())
    }

    /// A short form for messages, with text in quotes.
    pub fn quoted(&self) -> String {
        format::brief(self)
    }
}

impl From<i64> for Value {
    #[inline(always)]
    fn from(i: i64) -> Value {
        Value::Int(i)
    }
}

impl From<usize> for Value {
    #[inline(always)]
    fn from(count: usize) -> Value {
        Value::Int(count as i64)
    }
}

impl From<bool> for Value {
    #[inline(always)]
    fn from(truth: bool) -> Value {
        Value::Int(truth.into())
    }
}
