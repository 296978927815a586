//! Calls of routines, methods and built-ins. Arguments and variables share one stack, so a call allocates nothing.

use std::rc::Rc;

use super::expressions::Evaluate;
use super::flow::Flow;
use super::tree::{BuiltinUse, ClassName, Expr, FieldDefault, MethodUse, Routine, RoutineId, RoutineUse, ScopeId};
use super::variables::{Full, Mark};
use super::{Machine, Res, Stop};
use crate::builtins::{Args, Body, Misfit};
use crate::limits;
use crate::source::Span;
use crate::value::{ClassId, Value};

/// The variables of the routine in which an error happened.
pub struct Wreck {
    routine: Rc<Routine>,
    locals: Vec<Value>,
}

impl Wreck {
    pub fn scope(&self) -> ScopeId {
        self.routine.scope
    }
}

#[inline(always)]
pub fn stack_address() -> usize {
    let here = 0_u8;
    std::ptr::from_ref(&here).addr()
}

impl Machine {
    #[inline(always)]
    pub(super) fn is_too_deep(&self) -> bool {
        self.depth >= limits::CALL_DEPTH || stack_address() < self.stack_floor
    }

    #[inline(always)]
    fn push(&mut self, value: Value, span: Span) -> Res<()> {
        self.variables.push(value).map_err(|Full| self.too_many_calls(None, span))
    }

    #[inline(always)]
    fn push_all(&mut self, arguments: &[impl Evaluate], span: Span) -> Res<()> {
        for argument in arguments {
            let value = argument.evaluate(self)?;
            self.push(value, span)?;
        }
        Ok(())
    }

    /// Does the work with the arguments' values above the mark, and clears them away afterwards.
    #[inline(always)]
    pub(super) fn with_arguments(
        &mut self,
        arguments: &[impl Evaluate],
        span: Span,
        work: impl FnOnce(&mut Machine, Mark) -> Res<Value>,
    ) -> Res<Value> {
        let mark = self.variables.mark();
        let result = match self.push_all(arguments, span) {
            Ok(()) => work(self, mark),
            Err(stop) => Err(stop),
        };
        self.variables.pop_to(mark);
        result
    }

    #[inline(always)]
    pub(super) fn call(&mut self, called: RoutineUse, arguments: &[impl Evaluate], span: Span) -> Res<Value> {
        self.with_arguments(
            arguments,
            span,
            #[inline(always)]
            |machine, mark| machine.invoke(called, mark, span),
        )
    }

    #[inline(always)]
    pub(super) fn call_method(
        &mut self,
        called: &MethodUse,
        arguments: &[impl Evaluate],
        owner: Span,
        span: Span,
    ) -> Res<Value> {
        self.with_arguments(
            arguments,
            span,
            #[inline(always)]
            |machine, mark| {
                let receiver = &machine.variables.above(mark)[0];
                let method = |class: ClassId| {
                    called
                        .member
                        .cached(class, |key| Some(machine.definitions.class(class).methods.get(key)?.0 as usize))
                };
                if let Value::Object(object) = receiver
                    && let Some(id) = method(object.class)
                {
                    return machine.invoke(
                        RoutineUse { id: RoutineId(id as u32), wants_result: called.wants_result },
                        mark,
                        span,
                    );
                }
                Err(machine.no_such_member(&receiver.clone(), &called.member, owner, true))
            },
        )
    }

    /// The arguments are above the mark.
    #[inline(always)]
    fn invoke(&mut self, called: RoutineUse, mark: Mark, span: Span) -> Res<Value> {
        self.poll(span)?;
        let given = self.variables.above(mark).len();
        let routine = match self.definitions.routine(called.id) {
            Some(routine) if routine.accepts(given, called.wants_result) && !self.is_too_deep() => routine.clone(),
            _ => return Err(self.cannot_call(called, given, span)),
        };
        let Ok(caller) = self.variables.enter(mark, routine.frame_size, routine.is_method) else {
            return Err(self.too_many_calls(Some(&routine), span));
        };
        if let Some(result) = routine.result {
            self.variables.raw_mut(result).set(Value::Int(0));
        }
        self.depth += 1;
        let flow = self.run(&routine.body);
        self.depth -= 1;
        let result = if flow == Flow::Stop {
            self.unwind(&routine, span);
            Err(Stop)
        } else {
            Ok(routine.result.map_or(Value::Unset, |result| std::mem::take(self.variables.raw_mut(result))))
        };
        self.variables.leave(caller);
        result
    }

    /// A method of a new object, which takes whatever else is above the mark as its arguments.
    fn invoke_on(&mut self, object: &Value, id: RoutineId, arguments: &[Value], span: Span) -> Res<Value> {
        self.with_arguments(&[] as &[Expr], span, |machine, mark| {
            [object].into_iter().chain(arguments).try_for_each(|value| machine.push(value.clone(), span))?;
            machine.invoke(RoutineUse { id, wants_result: false }, mark, span)
        })
    }

    pub(super) fn create(&mut self, name: ClassName, arguments: &[impl Evaluate], span: Span) -> Res<Value> {
        let arguments =
            arguments.iter().map(|value| value.evaluate(self)).collect::<Res<smallvec::SmallVec<[Value; 4]>>>()?;
        let id = self.definitions.named_classes[name.0 as usize].expect("the resolver defines what it numbers");
        let class = self.definitions.class(id);
        let (init, fields) = (class.init, class.shape.fields.len());
        let given = if init.is_some() { &[] } else { &arguments[..] };
        if given.len() > fields {
            return Err(self.too_many_fields(id, given.len(), span));
        }
        let object = self.heap.create(class.shape.clone());
        let value = Value::Object(object.clone());
        for index in 0..fields {
            let start = match (given.get(index), &self.definitions.class(id).defaults[index]) {
                (Some(value), _) | (None, FieldDefault::Constant(value)) => value.copy(),
                (None, &FieldDefault::Computed(default)) => self.invoke_on(&value, default, &[], span)?,
                (None, FieldDefault::None) => continue,
            };
            object.fields[index].replace(start).discard();
        }
        if let Some(init) = init {
            self.invoke_on(&value, init, &arguments, span)?;
        }
        Ok(value)
    }

    #[inline(always)]
    pub(super) fn call_builtin(
        &mut self,
        called: &BuiltinUse,
        exprs: &[Expr],
        arguments: &[impl Evaluate],
        span: Span,
    ) -> Res<Value> {
        let result = self.with_arguments(
            arguments,
            span,
            #[inline(always)]
            |machine, mark| {
                if called.signature.fits_as_it_is(machine.variables.above(mark)) {
                    machine.apply(called, mark, exprs, span)
                } else {
                    machine.apply_with_pairs(called, mark, exprs, span)
                }
            },
        )?;
        if let Body::Statement(_) = called.builtin.body {
            self.poll(span)?;
        }
        Ok(result)
    }

    /// Turns each vector that stands for a pair into its two numbers.
    fn apply_with_pairs(&mut self, called: &BuiltinUse, mark: Mark, exprs: &[Expr], span: Span) -> Res<Value> {
        let pairs = match called.signature.pairs_in(self.variables.above(mark)) {
            Ok(pairs) => pairs,
            Err(Misfit) => return Err(self.misfit(called, self.variables.above(mark).to_vec(), exprs, span)),
        };
        let spread = self.variables.mark();
        for index in 0..exprs.len() {
            let argument = &self.variables.above(mark)[index];
            match argument.list().filter(|_| pairs.includes(index)) {
                Some(pair) => {
                    let (x, y) = (pair.get(0).unwrap_or_default(), pair.get(1).unwrap_or_default());
                    self.push(x, span)?;
                    self.push(y, span)?;
                }
                None => self.push(argument.copy(), span)?,
            }
        }
        self.apply(called, spread, if pairs.is_empty() { exprs } else { &[] }, span)
    }

    #[inline(always)]
    fn apply(&mut self, called: &BuiltinUse, mark: Mark, exprs: &[Expr], span: Span) -> Res<Value> {
        let arguments = Args::new(self.variables.above(mark));
        let outcome = called.builtin.apply(&mut self.world, &arguments);
        let place_of = |index: usize| exprs.get(index).map_or(span, |expr| expr.span);
        if let Some((index, value)) = arguments.oddity() {
            self.warn_about_argument(&value, place_of(index));
        }
        outcome.map_err(|fault| {
            let span = fault.0.culprit.map_or(span, place_of);
            self.raise(fault, span)
        })
    }

    pub(super) fn keep_wreck(&mut self, routine: &Rc<Routine>) {
        self.wreck = Some(Wreck { routine: routine.clone(), locals: self.variables.locals(routine.frame_size) });
    }

    /// Does the work with the variables of the routine in which the last error happened, if it happened in one.
    pub fn in_wreck<T>(&mut self, work: impl FnOnce(&mut Machine, ScopeId) -> T) -> T {
        let Some(mut wreck) = self.wreck.take() else { return work(self, ScopeId::MAIN) };
        let mark = self.variables.mark();
        let pushed = wreck.locals.drain(..).try_for_each(|value| self.variables.push(value));
        let entered =
            pushed.and_then(|()| self.variables.enter(mark, wreck.routine.frame_size, wreck.routine.is_method));
        let Ok(caller) = entered else { unreachable!("the frame fitted before, on a fuller stack") };
        let result = work(self, wreck.scope());
        wreck.locals = self.variables.locals(wreck.routine.frame_size);
        self.variables.leave(caller);
        self.variables.pop_to(mark);
        self.wreck.get_or_insert(wreck);
        result
    }
}

impl Routine {
    #[inline(always)]
    fn accepts(&self, arguments: usize, wants_result: bool) -> bool {
        arguments == self.parameters.len() + usize::from(self.is_method) && (self.result.is_some() || !wants_result)
    }
}
