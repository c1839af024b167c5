//! `claim given conditions`: an identity that holds once some linear equations are used.

use super::{Evaluator, Value, arithmetic};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::maths::form::{self, Condition};
use crate::maths::scalar::{Scalar, Symbol};
use crate::syntax::expression::{Expr, Form, Operator};

/// The linear conditions behind a property. That entries differ is not linear, and is left out.
fn conditions_of(property: &str) -> Option<&'static [Condition]> {
    use Condition::{Associative, Columns, Diagonals, Pandiagonal, Rows};
    Some(match property {
        "equal_lines" | "semimagic" => &[Rows, Columns],
        "equal_sums" | "magic" => &[Rows, Columns, Diagonals],
        "pandiagonal" => &[Pandiagonal],
        "associative" => &[Associative],
        _ => return None,
    })
}

impl Evaluator<'_> {
    pub fn given<T>(&self, conditions: &Expr, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        let before = self.assumed.borrow().clone();
        let result = Self::with(&self.symbolic, || {
            self.suppose(conditions).at(&conditions.span).and_then(|()| work())
        });
        self.assumed.replace(before);
        result
    }

    fn suppose(&self, condition: &Expr) -> Outcome<()> {
        let mut zeros: Vec<Scalar> = Vec::new();
        match &condition.form {
            Form::Chain(_, rest) if rest[0].0 == Operator::And => {
                return condition
                    .children()
                    .into_iter()
                    .try_for_each(|part| self.suppose(part).at(&part.span));
            }
            Form::Chain(first, rest)
                if rest.iter().all(|(operator, _)| *operator == Operator::Equal) =>
            {
                let left = self.evaluate(first)?;
                for (_, right) in rest {
                    let difference = arithmetic::apply(
                        Operator::Subtract,
                        &left,
                        &self.evaluate(right)?,
                        self.budget,
                    )?;
                    arithmetic::each_scalar(&difference, &mut |zero| zeros.push(zero.clone()))?;
                }
            }
            Form::Property(target, name, _) if conditions_of(name).is_some() => {
                let matrix = self.evaluate(target)?.matrix()?.clone();
                self.budget.spend(4 * matrix.cost() * matrix.size().0.max(matrix.size().1))?;
                for &condition in conditions_of(name).unwrap_or_default() {
                    zeros.extend(form::misses(&matrix.scalars()?, condition)?);
                }
            }
            _ => {
                return Err(Diagnostic::error(
                    "a condition is an equation, or a grid's property of sums",
                )
                .help("join conditions with `and`, as in `given a == b and f.pandiagonal`"));
            }
        }
        Ok(zeros.iter().try_for_each(|zero| {
            self.assumed.borrow_mut().require(zero, Symbol::clone, self.budget)
        })?)
    }

    /// A value with the conditions in force put into it.
    pub(super) fn assume(&self, value: Value) -> Outcome<Value> {
        let system = self.assumed.borrow();
        match &value {
            Value::Scalar(_) | Value::Grid(_) if system.rank() > 0 => {
                arithmetic::map(&value, self.budget, &|scalar| {
                    Ok(system.reduce(scalar, self.budget)?)
                })
            }
            Value::List(list) if system.rank() > 0 => {
                Value::try_list(list.items.iter().map(|item| self.assume(item.clone())))
            }
            _ => Ok(value),
        }
    }
}
