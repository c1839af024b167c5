//! Quantifiers, lists made by loops, and grids made by formulas.

use super::Evaluator;
use super::value::{List, Value};
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::maths::matrix::Matrix;
use crate::syntax::expression::{Expr, Form, Quantifier};
use std::sync::Arc;

pub const MAX_RANGE: i128 = 1_000_000;

/// Returns false to stop the loop.
type Visit<'v> = &'v mut dyn FnMut() -> Outcome<bool>;

impl Evaluator<'_> {
    /// The items of a range, a list or a grid. Ranges include both ends.
    pub(super) fn sequence(&self, expr: &Expr) -> Outcome<Box<dyn Iterator<Item = Value>>> {
        let Form::Range { from, to, step } = &expr.form else {
            return match self.evaluate(expr)? {
                Value::List(list) => {
                    Ok(Box::new((0..list.items.len()).map(move |k| list.items[k].clone())))
                }
                Value::Grid(matrix) => Ok(Box::new(
                    matrix.positions().filter_map(move |cell| matrix.get(cell)).map(Value::from),
                )),
                other => Err(other.mismatch("a range or a list").at(expr.span.clone())),
            };
        };
        let integer = |end: &Expr| self.evaluate(end)?.integer().map(i128::from).at(&end.span);
        let (from, to, step) =
            (integer(from)?, integer(to)?, step.as_deref().map_or(Ok(1), integer)?);
        if step == 0 {
            bail!(expr.span => "the step of a range cannot be 0");
        }
        let count = if (to - from).signum() == -step.signum() { 0 } else { (to - from) / step + 1 };
        if count > MAX_RANGE {
            bail!(expr.span => "this range is longer than the limit of {MAX_RANGE} numbers");
        }
        Ok(Box::new((0..count).map(move |k| Value::from((from + k * step) as i64))))
    }

    /// Visits each case that passes the filter. Returns false if the visitor stopped it.
    fn each(
        &self,
        bindings: &[(String, Expr)],
        filter: Option<&Expr>,
        visit: Visit,
    ) -> Outcome<bool> {
        let Some(((name, source), inner)) = bindings.split_first() else {
            return if filter.map_or(Ok(true), |filter| self.test(filter))? {
                visit()
            } else {
                Ok(true)
            };
        };
        let mut items = self.sequence(source)?;
        let slot = self.locals.borrow().len();
        self.locals.borrow_mut().push((name.clone(), Value::True));
        let stopped = items.find_map(|item| {
            self.locals.borrow_mut()[slot].1 = item;
            match self
                .budget
                .spend(20)
                .map_err(Into::into)
                .and_then(|()| self.each(inner, filter, visit))
            {
                Ok(true) => None,
                Ok(false) => Some(Ok(false)),
                Err(error) => Some(Err(error.note(format!("when {}", self.case(1))))),
            }
        });
        self.locals.borrow_mut().truncate(slot);
        stopped.unwrap_or(Ok(true))
    }

    /// The innermost `count` variables, as "n = 7, k = 2".
    fn case(&self, count: usize) -> String {
        let locals = self.locals.borrow();
        let shown = locals[locals.len() - count..]
            .iter()
            .map(|(name, value)| format!("{name} = {}", value.brief()));
        shown.collect::<Vec<_>>().join(", ")
    }

    /// The first case that bears out an `exists`.
    pub(super) fn example(&self, expr: &Expr) -> Outcome<Option<String>> {
        let Form::Loop { quantifier: Quantifier::Any, bindings, filter, body } = &expr.form else {
            return Ok(None);
        };
        let mut example = None;
        self.each(bindings, filter.as_deref(), &mut || {
            example = self.test(body)?.then(|| self.case(bindings.len()));
            Ok(example.is_none())
        })?;
        Ok(example)
    }

    pub(super) fn looped(&self, expr: &Expr) -> Outcome<Value> {
        let Form::Loop { quantifier, bindings, filter, body } = &expr.form else {
            return self.evaluate(expr);
        };
        let (mut list, mut failure, mut cases) = (List::default(), None, 0);
        let finished = self.each(bindings, filter.as_deref(), &mut || {
            cases += 1;
            match quantifier {
                Quantifier::Collect => list.push(self.evaluate(body)?).map(|()| true),
                Quantifier::Any => self.test(body).map(|holds| !holds),
                Quantifier::All if self.quiet.get() => self.test(body),
                Quantifier::All => {
                    failure = self.truth(body)?;
                    failure.iter_mut().for_each(|f| {
                        f.witness.text =
                            format!("at {}: {}", self.case(bindings.len()), f.witness.text)
                    });
                    Ok(failure.is_none())
                }
            }
        })?;
        Ok(match quantifier {
            Quantifier::Collect => Value::List(Arc::new(list)),
            // `for n in 9..3` would prove anything. An inner loop may well be empty.
            Quantifier::All if cases == 0 && self.locals.borrow().is_empty() => {
                bail!("this `for` has no cases, so it checks nothing")
            }
            Quantifier::All if !finished => Value::False(failure),
            Quantifier::Any if finished && self.quiet.get() => false.into(),
            Quantifier::Any if finished => {
                Value::fails(format!("it fails in each of the {cases} cases"))
            }
            _ => Value::True,
        })
    }

    /// The grid of a formula in `i` and `j`, the row and column from 1, and `n`, the number of rows.
    pub fn tabulate(&self, size: (usize, usize), formula: &Expr) -> Outcome<Matrix> {
        if let Form::Text(_) = formula.form {
            bail!(formula.span => "inside an expression, write the formula without quotes");
        }
        let slot = self.locals.borrow().len();
        self.locals
            .borrow_mut()
            .extend(["n", "i", "j"].map(|name| (name.to_string(), Value::from(size.0))));
        let matrix = Matrix::build(size, |(r, c)| {
            self.locals.borrow_mut()[slot + 1].1 = (r + 1).into();
            self.locals.borrow_mut()[slot + 2].1 = (c + 1).into();
            let entry = Self::with(&self.quiet, || self.evaluate(formula))
                .and_then(|value| value.entry().at(&formula.span));
            entry.map(Some).map_err(|error| error.note(format!("when {}", self.case(2))))
        });
        self.locals.borrow_mut().truncate(slot);
        matrix
    }
}
