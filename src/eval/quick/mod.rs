//! Guess and redo: a quicker form for statements that run often.
//!
//! The plain walker notes which kinds of value each expression has had. After a few runs, a statement's tree is
//! built again as closures that expect the same kinds, and pass bare `f64`s, `i64`s and vectors to each other.
//! These never report an error. At any surprise they give up, having changed nothing, and the plain walker does
//! the work again. So a guess need not be right, and all meaning stays with the plain walker and `value`.

mod assignments;
mod bare;
mod calls;
mod conditions;
mod numbers;
mod operand;
mod places;
mod routes;
mod seen;
mod statements;
mod values;
mod vectors;

use std::cell::{Cell, RefCell};
use std::ptr::NonNull;
use std::rc::Rc;

pub use seen::Seen;

use super::flow::Flow;
use super::tree::{Expr, Stmt, StmtKind};
use super::{Machine, Res};
use crate::value::Value;

const PLAIN_RUNS: u8 = 2;

type Action<'t> = dyn Fn(&mut Machine, &Stmt) -> Flow + 't;

/// How a statement is run just now.
pub struct Shortcut {
    current: Cell<NonNull<Action<'static>>>,
    /// Old guesses stay, because a recursive call may still be running one.
    guesses: RefCell<Vec<Rc<Action<'static>>>>,
    runs: Cell<u8>,
    misses: Cell<u32>,
    is_stale: Cell<bool>,
}

fn without_shortcut() -> NonNull<Action<'static>> {
    NonNull::from(&Machine::warm_up as &Action)
}

impl Default for Shortcut {
    fn default() -> Shortcut {
        let (runs, misses, is_stale) = (Cell::new(0), Cell::new(0), Cell::new(true));
        Shortcut { current: Cell::new(without_shortcut()), guesses: RefCell::default(), runs, misses, is_stale }
    }
}

impl Stmt {
    #[inline(always)]
    pub(super) fn run(&self, machine: &mut Machine) -> Flow {
        // SAFETY: it points to a static, or into `guesses`, which only grows while anything runs.
        unsafe { self.shortcut.current.get().as_ref()(machine, self) }
    }
}

impl Shortcut {
    pub fn suspend(&self) {
        self.current.set(without_shortcut());
    }

    /// Only for when nothing is running.
    pub(super) fn discard(&self) {
        self.suspend();
        self.is_stale.set(true);
        self.guesses.take();
    }

    /// Guesses again after the 1st, 2nd, 4th, 8th... miss, so that learning is quick and its cost is bounded.
    #[cold]
    fn miss(&self) {
        self.misses.update(|misses| misses.saturating_add(1));
        if self.misses.get().is_power_of_two() {
            self.is_stale.set(true);
            self.suspend();
        }
    }
}

/// Builds the closures for one statement.
struct Guess<'t, 'm> {
    machine: &'m mut Machine,
    statement: &'t Stmt,
    depth: usize,
}

impl Machine {
    fn warm_up(&mut self, statement: &Stmt) -> Flow {
        let shortcut = &statement.shortcut;
        if self.is_stepping() {
            let is_visible = !matches!(statement.kind, StmtKind::Pause | StmtKind::Label(_) | StmtKind::Link { .. });
            if is_visible && self.pause_before(statement).is_err() {
                return Flow::Stop;
            }
        } else if shortcut.runs.get() < PLAIN_RUNS {
            shortcut.runs.update(|runs| runs + u8::from(self.takes_shortcuts));
        } else {
            let mut guesses = shortcut.guesses.borrow_mut();
            if shortcut.is_stale.replace(false) {
                let guess: Rc<Action> = Guess { machine: self, statement, depth: 0 }.statement().into();
                // SAFETY: the guess borrows only from the statement, which owns it and, inside its block, never moves.
                guesses.push(unsafe { std::mem::transmute::<Rc<Action>, Rc<Action<'static>>>(guess) });
            }
            shortcut.current.set(NonNull::from(&*guesses[guesses.len() - 1]));
            drop(guesses);
            return statement.run(self);
        }
        self.run_plainly(statement)
    }

    #[inline(never)]
    fn run_plainly(&mut self, statement: &Stmt) -> Flow {
        match self.execute(statement) {
            Ok(Flow::Next) => Flow::Next.after(self.poll(statement.span)),
            other => other.unwrap_or(Flow::Stop),
        }
    }

    #[cold]
    #[inline(never)]
    fn redo(&mut self, statement: &Stmt) -> Flow {
        statement.shortcut.miss();
        self.halt = None;
        self.run_plainly(statement)
    }

    /// For when a value has failed. The plain walker finds the place first, so an error there is the one to report.
    #[cold]
    #[inline(never)]
    fn stop_at_first_error(&mut self, place: &Expr) -> Flow {
        let later = self.halt.take();
        if self.locate(place).is_ok() {
            self.halt = later;
        }
        Flow::Stop
    }

    #[cold]
    #[inline(never)]
    fn redo_part(&mut self, statement: &Stmt, expr: &Expr) -> Res<Value> {
        statement.shortcut.miss();
        self.halt = None;
        self.eval(expr)
    }
}
