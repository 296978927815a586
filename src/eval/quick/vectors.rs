//! Shortcuts for vectors of two or three numbers. A whole formula runs without allocating.

use super::Guess;
use super::bare::Bare;
use super::operand::{Compact, Operand, Sink, Up, unfold_op};
use super::seen::{Arithmetic, Form, Kinds};
use crate::builtins::Kernel;
use crate::eval::tree::{Expr, ExprKind};
use crate::operator::{BinaryOp, UnaryOp};
use crate::value::vector;

type Vector<'t, const N: usize> = Operand<'t, [f64; N]>;

fn form_of(dimensions: usize) -> Form {
    if dimensions == 2 { Form::Vector2 } else { Form::Vector3 }
}

fn is_number(expr: &Expr) -> bool {
    expr.operand_kinds().are_all(Kinds::NUMBER)
}

#[inline(always)]
pub fn changed<const N: usize>(mut parts: [f64; N], change: impl FnOnce(&mut [f64])) -> [f64; N] {
    change(&mut parts);
    parts
}

impl<'t> Guess<'t, '_> {
    /// The numbers of any vector of this length.
    pub(super) fn vector<const N: usize>(&mut self, expr: &'t Expr) -> Compact<'t, [f64; N]> {
        self.descend(|guess| guess.computed_vector(expr, Guess::number))
            .unwrap_or_else(|| self.fetched(expr, true))
            .compact()
    }

    /// A new vector of floats, if this expression is sure to make one.
    pub(super) fn new_vector<const N: usize>(&mut self, expr: &'t Expr) -> Option<Vector<'t, N>> {
        self.descend(|guess| guess.computed_vector(expr, Guess::float))
    }

    fn computed_vector<const N: usize>(
        &mut self,
        expr: &'t Expr,
        part: fn(&mut Self, &'t Expr) -> Operand<'t, f64>,
    ) -> Option<Vector<'t, N>> {
        if let Some(sum) = Arithmetic::of(expr).filter(|sum| sum.form == form_of(N)) {
            if sum.operation.op == BinaryOp::Multiply
                && is_number(sum.right)
                && let Some((a, b)) = self.leaf(sum.left, true).zip(self.number_leaf(sum.right))
            {
                return Some(Operand::Pair(a, b));
            }
            return Some(Operand::Node(self.vector_arithmetic(sum, Up)));
        }
        match &expr.kind {
            ExprKind::List(items) if items.len() == N => {
                let parts: [_; N] = std::array::from_fn(|index| part(self, &items[index]).compact());
                Some(Operand::node(move |machine| std::array::from_fn(|index| parts[index].get(machine))))
            }
            ExprKind::Unary(UnaryOp::Minus, inner) => {
                let inner = self.vector::<N>(inner);
                Some(Operand::node(move |machine| inner.get(machine).map(|x| -x)))
            }
            ExprKind::Builtin(called, arguments) => self.vector_builtin(called.builtin.kernel?, arguments),
            _ => None,
        }
    }

    pub(super) fn vector_arithmetic<const N: usize, S: Sink<'t, [f64; N]>>(
        &mut self,
        sum: Arithmetic<'t>,
        sink: S,
    ) -> S::Made {
        let (left, right) = if is_number(sum.left) { (sum.right, sum.left) } else { (sum.left, sum.right) };
        let a = self.vector::<N>(left);
        if is_number(right) {
            let by = self.number(right).compact();
            return unfold_op!(sum.operation.op, [Multiply], |op| {
                sink.take(
                    #[inline(always)]
                    move |machine| {
                        let by = by.get(machine);
                        changed(a.get(machine), |a| vector::scale(op(), a, by))
                    },
                )
            });
        }
        let b = self.vector::<N>(right);
        unfold_op!(sum.operation.op, [Add, Subtract], |op| {
            sink.take(
                #[inline(always)]
                move |machine| {
                    let b = b.get(machine);
                    changed(a.get(machine), |a| vector::combine(op(), a, &b))
                },
            )
        })
    }

    fn vector_builtin<const N: usize>(&mut self, kernel: Kernel, arguments: &'t [Expr]) -> Option<Vector<'t, N>> {
        Some(match (kernel, arguments) {
            (Kernel::Normalize, [v]) => {
                let v = self.vector::<N>(v);
                Operand::node(move |machine| changed(v.get(machine), |v| vector::set_magnitude(v, 1.0)))
            }
            (Kernel::SetMagnitude, [v, length]) => self.resized(v, length, vector::set_magnitude),
            (Kernel::Limit, [v, longest]) => self.resized(v, longest, vector::limit),
            (Kernel::Lerp, [a, b, t]) => {
                let (a, b, t) = (self.vector::<N>(a), self.vector::<N>(b), self.number(t).compact());
                Operand::node(move |machine| {
                    let (b, t) = (b.get(machine), t.get(machine));
                    changed(a.get(machine), |a| vector::lerp(a, &b, t))
                })
            }
            _ => return None,
        })
    }

    fn resized<const N: usize>(
        &mut self,
        v: &'t Expr,
        length: &'t Expr,
        resize: impl Fn(&mut [f64], f64) + 't,
    ) -> Vector<'t, N> {
        let (v, length) = (self.vector::<N>(v), self.number(length).compact());
        Operand::node(move |machine| match length.get(machine) {
            length if length.is_finite() => changed(v.get(machine), |v| resize(v, length)),
            _ => Bare::GIVE_UP,
        })
    }

    pub(super) fn measure_vectors<const N: usize>(
        &mut self,
        kernel: Kernel,
        arguments: &'t [Expr],
    ) -> Option<Operand<'t, f64>> {
        Some(match (kernel, arguments) {
            (Kernel::Magnitude, [v]) => {
                let v = self.vector::<N>(v);
                Operand::node(move |machine| vector::magnitude(&v.get(machine)))
            }
            (Kernel::Distance, [a, b]) => {
                let (a, b) = (self.vector::<N>(a), self.vector::<N>(b));
                Operand::node(move |machine| vector::distance(&mut a.get(machine), &b.get(machine)))
            }
            (Kernel::Dot, [a, b]) => {
                let (a, b) = (self.vector::<N>(a), self.vector::<N>(b));
                Operand::node(move |machine| vector::dot(&a.get(machine), &b.get(machine)))
            }
            _ => return None,
        })
    }
}
