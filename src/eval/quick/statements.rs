//! Shortcuts for statements other than assignments.

use super::conditions::Truth;
use super::operand::{Sink, Up};
use super::{Action, Guess};
use crate::builtins::{Args, Body, Effect};
use crate::eval::Machine;
use crate::eval::flow::Flow;
use crate::eval::tree::{Arm, BuiltinUse, Expr, LoopKind, Stmt, StmtKind};
use crate::value::Value;

impl Machine {
    /// Asks the plain walker, if the shortcut has given up.
    #[inline(always)]
    fn settle(&mut self, truth: Truth, statement: &Stmt, condition: &Expr) -> Truth {
        if truth == Truth::GiveUp { Truth::of_value(self.redo_part(statement, condition)) } else { truth }
    }
}

struct If<'t> {
    arm: &'t Arm,
    otherwise: &'t [Stmt],
}

impl<'t> Sink<'t, Truth> for If<'t> {
    type Made = Box<Action<'t>>;

    fn take(self, condition: impl Fn(&mut Machine) -> Truth + 't) -> Box<Action<'t>> {
        let (expr, body, otherwise) = (&self.arm.condition, &*self.arm.body, self.otherwise);
        Box::new(move |machine, statement| {
            let truth = condition(machine);
            match machine.settle(truth, statement, expr) {
                Truth::Yes => machine.run(body),
                Truth::No => machine.run(otherwise),
                _ => Flow::Stop,
            }
        })
    }
}

struct While<'t>(&'t [Stmt]);

impl<'t> Sink<'t, Truth> for While<'t> {
    type Made = Box<Action<'t>>;

    fn take(self, condition: impl Fn(&mut Machine) -> Truth + 't) -> Box<Action<'t>> {
        Box::new(move |machine, statement| {
            loop {
                let flow = match condition(machine) {
                    Truth::Yes => machine.run(self.0),
                    Truth::No => return Flow::Next,
                    Truth::GiveUp => return machine.redo(statement),
                    Truth::Stopped => return Flow::Stop,
                };
                if let Some(flow) = machine.end_pass(statement, LoopKind::While, flow) {
                    return flow;
                }
            }
        })
    }
}

impl<'t> Guess<'t, '_> {
    pub(super) fn statement(&mut self) -> Box<Action<'t>> {
        let special = match &self.statement.kind {
            StmtKind::Assign(assignment) => Some(self.assignment(assignment, Flow::Next)),
            StmtKind::Return(Some(result)) => Some(self.assignment(result, Flow::Return)),
            StmtKind::Edit(called, arguments) => Some(self.edit(called, arguments)),
            StmtKind::If { arms, otherwise } => Some(self.choice(arms, otherwise)),
            StmtKind::While(arm) => Some(self.condition(&arm.condition, While(&arm.body))),
            StmtKind::Do(arm) => Some(self.repeat_until(arm)),
            _ => None,
        };
        special.unwrap_or_else(|| self.with_quicker_parts())
    }

    fn with_quicker_parts(&mut self) -> Box<Action<'t>> {
        match &self.statement.kind {
            StmtKind::Perform(call) => {
                let call = self.tagged(call);
                Box::new(move |machine, _| Flow::Next.after(call(machine).map(Value::discard)))
            }
            StmtKind::For(count) => {
                let bounds = count.bounds.each_ref().map(|bound| self.source(bound));
                Box::new(move |machine, statement| machine.count(statement, count, &bounds).unwrap_or(Flow::Stop))
            }
            StmtKind::ForEach(visit) => {
                let source = self.source(&visit.source);
                Box::new(move |machine, statement| machine.visit(statement, visit, &source).unwrap_or(Flow::Stop))
            }
            StmtKind::Print { items, newline } => {
                let values = self.sources(items);
                Box::new(move |machine, _| Flow::Next.after(machine.print(items, &values, *newline)))
            }
            &StmtKind::Goto(label) => Box::new(move |machine, _| machine.goto(label)),
            &StmtKind::Gosub(label) => Box::new(move |machine, statement| machine.gosub(label, statement.span)),
            _ => Box::new(Machine::run_plainly),
        }
    }

    fn choice(&mut self, arms: &'t [Arm], otherwise: &'t [Stmt]) -> Box<Action<'t>> {
        if let [arm] = arms {
            return self.condition(&arm.condition, If { arm, otherwise });
        }
        let conditions: Box<[_]> = arms.iter().map(|arm| self.condition(&arm.condition, Up)).collect();
        Box::new(move |machine, statement| {
            for (condition, arm) in conditions.iter().zip(arms) {
                let truth = condition(machine);
                match machine.settle(truth, statement, &arm.condition) {
                    Truth::Yes => return machine.run(&arm.body),
                    Truth::No => {}
                    _ => return Flow::Stop,
                }
            }
            machine.run(otherwise)
        })
    }

    fn repeat_until(&mut self, arm: &'t Arm) -> Box<Action<'t>> {
        let condition = self.condition(&arm.condition, Up);
        Box::new(move |machine, statement| {
            loop {
                let flow = machine.run(&arm.body);
                if let Some(flow) = machine.end_pass(statement, LoopKind::Do, flow) {
                    return flow;
                }
                let guessed = condition(machine);
                match machine.settle(guessed, statement, &arm.condition) {
                    Truth::Yes => return Flow::Next,
                    Truth::No if guessed == Truth::No => {}
                    Truth::No => return Flow::Again,
                    _ => return Flow::Stop,
                }
            }
        })
    }

    fn edit(&mut self, called: &'t BuiltinUse, arguments: &'t [Expr]) -> Box<Action<'t>> {
        let values = self.sources(&arguments[1..]);
        let can_be_found_last =
            arguments[0].is_fixed_place() || arguments.iter().all(|a| a.effect < Effect::ChangesVariables);
        let (Body::Edit(edit), Some(list)) =
            (&called.builtin.body, self.target(&arguments[0]).filter(|_| can_be_found_last))
        else {
            return Box::new(move |machine, statement| {
                Flow::Next.after(machine.edit(called, arguments, &values, statement.span))
            });
        };
        Box::new(move |machine, statement| {
            let base = machine.world.array_base;
            let edited = machine.with_arguments(&values, statement.span, |machine, mark| {
                let given: smallvec::SmallVec<[Value; 2]> =
                    machine.variables.above(mark).iter().map(Value::copy).collect();
                let array = list.get(machine).and_then(Value::array_mut);
                if array.is_none_or(|array| edit(array, &Args::new(&given), base).is_err()) {
                    statement.shortcut.miss();
                    machine.edit(called, arguments, &given, statement.span)?;
                }
                Ok(Value::Unset)
            });
            Flow::Next.after(edited.map(Value::discard))
        })
    }
}
