//! Shortcuts that read or change an item, a field or a part of a vector.

use std::mem::ManuallyDrop;

use super::Guess;
use super::bare::Bare;
use super::operand::{Compact, Node, Operand, Sink};
use super::routes::{CHANGE, Change, CopyOrRedo, Index, Load, READ, packed_part};
use super::seen::Kinds;
use crate::eval::tree::{Expr, ExprKind};
use crate::eval::{Machine, Res};
use crate::value::Value;

/// Which number of a vector.
pub enum Part<'t> {
    /// `.x`, `.y` or `.z`.
    Named(usize),
    Numbered(Box<Index<'t>>),
}

impl Part<'_> {
    #[inline(always)]
    fn position(&self, machine: &mut Machine) -> Option<usize> {
        match self {
            Part::Named(position) => Some(*position),
            Part::Numbered(index) => index.position(machine),
        }
    }
}

#[inline(always)]
fn read_part<T: Bare>(vector: Option<&Value>, position: usize, converts: bool) -> T {
    let float =
        |part: Option<&f64>| part.map_or(T::GIVE_UP, |&x| T::from_value(&ManuallyDrop::new(Value::float(x)), converts));
    match vector {
        Some(Value::Vec2(parts)) => float(parts.get(position)),
        Some(Value::Array(array)) => array.items.get(position).map_or(T::GIVE_UP, |item| T::from_value(item, converts)),
        Some(Value::Vec3(parts)) => float(parts.get(position)),
        _ => T::GIVE_UP,
    }
}

impl<'t> Guess<'t, '_> {
    pub(super) fn read_place<T: Bare>(&mut self, place: &'t Expr, converts: bool) -> Option<Operand<'t, T>> {
        let load = move |value: Option<&Value>| value.map_or(T::GIVE_UP, |value| T::from_value(value, converts));
        if let Some((vector, position)) = named_part(place) {
            let convert = move |vector: Option<&Value>| read_part(vector, position, converts);
            return self.descend(|guess| guess.reach::<READ, _>(vector, Load { convert })).map(Operand::Node);
        }
        if let Some((base, index)) = self.part(place, Guess::base) {
            return Some(Operand::node(move |machine| {
                index.position(machine).map_or(T::GIVE_UP, |position| read_part(base.get(machine), position, converts))
            }));
        }
        if place.seen.kinds() != place.operand_kinds() {
            let convert = move |value: Option<&Value>| {
                load(value.map(|v| if v.is_unset() { const { &Value::Int(0) } } else { v }))
            };
            return self.reach::<READ, _>(place, Load { convert }).map(Operand::Node);
        }
        let item = self.near_item(place, converts).map(Operand::Item);
        item.or_else(|| self.reach::<READ, _>(place, Load { convert: load }).map(Operand::Node))
    }

    pub(super) fn copy_place(&mut self, place: &'t Expr) -> Option<Node<'t, Res<Value>>> {
        let statement = self.statement;
        let Some((base, index)) = self.part(place, Guess::base) else {
            return self.reach::<READ, _>(place, CopyOrRedo { statement, place });
        };
        Some(Box::new(move |machine| {
            let part = index.position(machine).and_then(|position| base.get(machine)?.list()?.get(position));
            part.map_or_else(|| machine.redo_part(statement, place), Ok)
        }))
    }

    pub(super) fn store_bare<T: Bare, S: Sink<'t, bool>>(
        &mut self,
        place: &'t Expr,
        value: Operand<'t, T>,
        then: S,
    ) -> Option<S::Made> {
        let value = value.compact();
        let Some((base, index)) = self.part(place, Guess::target) else {
            let change = |place: &mut Value, value: T| value.overwrite(place) || value.store(place);
            return self.reach::<CHANGE, _>(place, Change { value, change, then });
        };
        Some(then.take(move |machine| {
            let (Some(value), Some(position)) = (value.get(machine).to_value(), index.position(machine)) else {
                return false;
            };
            base.get(machine).is_some_and(|list| list.set_item(position, value).is_ok())
        }))
    }

    /// Finds the place only once, and gives it what `calculate` makes of its old value and the other.
    pub(super) fn update_bare<T: Bare, S: Sink<'t, bool>>(
        &mut self,
        place: &'t Expr,
        value: Compact<'t, T>,
        calculate: impl Fn(T, T) -> T + 't,
        then: S,
    ) -> Option<S::Made> {
        let converts = place.operand_kinds() != Kinds::FLOAT;
        if let Some((vector, position)) = named_part(place) {
            let change = move |vector: &mut Value, other| {
                let new = calculate(read_part(Some(vector), position, converts), other).to_value();
                new.is_some_and(|new| vector.set_item(position, new).is_ok())
            };
            return self.reach::<CHANGE, _>(vector, Change { value, change, then });
        }
        let change = move |place: &mut Value, other| {
            let new = calculate(T::from_value(place, converts), other);
            new.overwrite(place) || new.store(place)
        };
        self.reach::<CHANGE, _>(place, Change { value, change, then })
    }

    /// A vector and one of its parts, which has no address of its own if the vector is packed.
    pub(super) fn part<B>(
        &mut self,
        place: &'t Expr,
        base: fn(&mut Self, &'t Expr) -> Option<B>,
    ) -> Option<(B, Part<'t>)> {
        let vector = packed_part(place).filter(|_| place.is_pure())?;
        let index = match &place.kind {
            ExprKind::Member(_, member) => Part::Named(member.part?),
            ExprKind::Item(_, index) => Part::Numbered(Box::new(self.index(index)?)),
            _ => return None,
        };
        Some((base(self, vector)?, index))
    }
}

/// `vector.x`, `.y` or `.z`.
fn named_part(place: &Expr) -> Option<(&Expr, usize)> {
    let ExprKind::Member(_, member) = &place.kind else { return None };
    packed_part(place).zip(member.part)
}
