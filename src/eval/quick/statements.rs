//! Shortcuts for statements other than assignments.

use super::conditions::Truth;
use super::operand::{Sink, Up};
use super::{Action, Guess};
use crate::builtins::{Args, Body};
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

    /// Apart from its callers, so that they choose between two ways and need no jump table.
    #[cold]
    #[inline(never)]
    fn redo_or_stop(&mut self, truth: Truth, statement: &Stmt) -> Flow {
        if truth == Truth::GiveUp { self.redo(statement) } else { Flow::Stop }
    }
}

/// One side of an `if`. Each kind ends in a jump and not a call, so the `if` has no registers to save.
#[derive(Clone, Copy)]
struct Branch<'t> {
    block: &'t [Stmt],
    /// A lone statement, whose jumps and errors can be left to the block around the `if`.
    only: Option<&'t Stmt>,
}

impl<'t> Branch<'t> {
    fn of(block: &'t [Stmt]) -> Branch<'t> {
        let may_run_again =
            |statement: &Stmt| matches!(statement.kind, StmtKind::While(_) | StmtKind::Do(_) | StmtKind::Input(_));
        Branch { block, only: block.first().filter(|only| block.len() == 1 && !may_run_again(only)) }
    }

    #[inline(always)]
    fn run(self, machine: &mut Machine) -> Flow {
        #[inline(never)]
        fn run_block(machine: &mut Machine, block: &[Stmt]) -> Flow {
            machine.run(block)
        }
        match self.only {
            _ if self.block.is_empty() => Flow::Next,
            Some(only) => only.run(machine),
            None => run_block(machine, self.block),
        }
    }
}

struct If<'t> {
    body: Branch<'t>,
    otherwise: Branch<'t>,
}

impl<'t> Sink<'t, Truth> for If<'t> {
    type Made = Box<Action<'t>>;

    fn take(self, condition: impl Fn(&mut Machine) -> Truth + 't) -> Box<Action<'t>> {
        Box::new(move |machine, statement| match condition(machine) {
            Truth::Yes => self.body.run(machine),
            Truth::No => self.otherwise.run(machine),
            undecided => machine.redo_or_stop(undecided, statement),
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
                    undecided => return machine.redo_or_stop(undecided, statement),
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
            StmtKind::Return(None) => Box::new(|_, _| Flow::Return),
            StmtKind::Resume => {
                Box::new(
                    |machine, statement| {
                        if machine.control.gosubs > 0 { Flow::Return } else { machine.redo(statement) }
                    },
                )
            }
            &StmtKind::Exit(kind) => Box::new(move |_, _| Flow::exit(kind)),
            &StmtKind::Continue(kind) => Box::new(move |_, _| Flow::next_pass(kind)),
            StmtKind::Label(_) => Box::new(|_, _| Flow::Next),
            _ => Box::new(Machine::run_plainly),
        }
    }

    fn choice(&mut self, arms: &'t [Arm], otherwise: &'t [Stmt]) -> Box<Action<'t>> {
        if let [arm] = arms {
            return self
                .condition(&arm.condition, If { body: Branch::of(&arm.body), otherwise: Branch::of(otherwise) });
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
        let can_be_found_last = arguments[1..].iter().all(|value| self.stays_put(&arguments[0], value.effect));
        let (Body::Edit(edit), Some(list)) =
            (&called.builtin.body, self.target(&arguments[0]).filter(|_| can_be_found_last))
        else {
            return Box::new(move |machine, statement| {
                Flow::Next.after(machine.edit(called, arguments, &values, statement.span))
            });
        };
        Box::new(move |machine, statement| {
            let base = machine.world.array_base;
            let Ok(mut given) = machine.evaluate_all(&values) else {
                return machine.stop_at_first_error(&arguments[0]);
            };
            let array = list.get(machine).and_then(Value::array_mut);
            if array.is_none_or(|array| edit(array, &Args::new(&given), base).is_err()) {
                statement.shortcut.miss();
                return Flow::Next.after(machine.edit(called, arguments, &given, statement.span));
            }
            given.drain(..).for_each(Value::discard);
            Flow::Next
        })
    }
}
