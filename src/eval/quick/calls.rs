//! Shortcuts for calls. They look the routine up once, and have code of their own for each small number of arguments.

use std::mem::ManuallyDrop;

use super::Guess;
use super::operand::Node;
use super::values::Source;
use crate::eval::Res;
use crate::eval::expressions::Evaluate;
use crate::eval::tree::{BuiltinUse, Expr, MethodUse, RoutineId, RoutineUse};
use crate::value::Value;

/// Repeats `$body` with `$name` as an array of each small length, and `$rest` for the longer ones.
macro_rules! unfold_count {
    ($guess:expr, $exprs:expr, [$($count:literal),*], |$name:ident| $body:expr, |$many:ident| $rest:expr) => {
        match $exprs.len() {
            $($count => {
                let $name: [Source; $count] = std::array::from_fn(|index| $guess.source(&$exprs[index]));
                $body
            })*
            _ => {
                let $many = $guess.sources($exprs);
                $rest
            }
        }
    };
    ($guess:expr, $exprs:expr, [$($count:literal),*], |$name:ident| $body:expr) => {
        unfold_count!($guess, $exprs, [$($count),*], |$name| $body, |$name| $body)
    };
}

impl<'t> Guess<'t, '_> {
    pub(super) fn call(
        &mut self,
        called: RoutineUse,
        exprs: &'t [Expr],
        call: &'t Expr,
    ) -> Option<Node<'t, Res<Value>>> {
        let (routine, statement) = (self.machine.callee(called, exprs.len())?, self.statement);
        Some(unfold_count!(self, exprs, [1, 2, 3], |arguments| Box::new(move |machine| {
            if routine.is_replaced.get() {
                return machine.redo_part(statement, call);
            }
            machine.with_arguments(
                &arguments[..],
                call.span,
                #[inline(always)]
                |machine, mark| machine.run_routine(&routine, false, mark, &call.span),
            )
        })))
    }

    pub(super) fn method_call(
        &mut self,
        called: &'t MethodUse,
        exprs: &'t [Expr],
        call: &'t Expr,
    ) -> Node<'t, Res<Value>> {
        let (class, id) = called.member.last_meaning();
        let usual = RoutineUse { id: RoutineId(id as u32), wants_result: called.wants_result };
        let Some(routine) = class.and_then(|_| self.machine.callee(usual, exprs.len())) else {
            let arguments = self.sources(exprs);
            return Box::new(move |machine| machine.call_method(called, &arguments, exprs[0].span, call.span));
        };
        unfold_count!(self, exprs, [1, 2, 3], |arguments| Box::new(move |machine| {
            machine.with_arguments(
                &arguments[..],
                call.span,
                #[inline(always)]
                |machine, mark| match machine.variables.above(mark) {
                    [Value::Object(object), ..] if Some(object.class) == class && !routine.is_replaced.get() => {
                        machine.run_routine(&routine, true, mark, &call.span)
                    }
                    _ => machine.dispatch(called, mark, exprs[0].span, call.span),
                },
            )
        }))
    }

    pub(super) fn builtin_call(
        &mut self,
        called: &'t BuiltinUse,
        exprs: &'t [Expr],
        call: &'t Expr,
    ) -> Node<'t, Res<Value>> {
        unfold_count!(
            self,
            exprs,
            [0, 1, 2, 3, 4],
            |arguments| Box::new(move |machine| {
                let mut values = arguments.each_ref().map(|_| Value::Unset);
                for (value, argument) in values.iter_mut().zip(&arguments) {
                    std::mem::forget(std::mem::replace(value, argument.evaluate(machine)?));
                }
                let result = machine.apply_builtin(called, &values, exprs, call.span);
                ManuallyDrop::new(values).iter_mut().for_each(|value| std::mem::take(value).discard());
                result
            }),
            |arguments| Box::new(move |machine| machine.call_builtin(called, exprs, &arguments, call.span))
        )
    }
}
