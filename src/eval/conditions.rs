//! The conditions of a `given`: linear equations, which are put into every value that is named.

use super::arithmetic;
use super::value::Value;
use crate::base::diagnostic::Outcome;
use crate::maths::algebra::System;
use crate::maths::budget::Budget;
use crate::maths::form::{self, Condition};
use crate::maths::matrix::Matrix;
use crate::maths::scalar::{Scalar, Symbol};
use crate::syntax::expression::Operator;

/// The linear conditions behind a property. That entries differ is not linear, and is left out.
pub fn behind(property: &str) -> Option<&'static [Condition]> {
    use Condition::{Associative, Columns, Diagonals, Pandiagonal, Rows};

    match property {
        "equal_lines" | "semimagic" => Some(&[Rows, Columns]),
        "equal_sums" | "magic" => Some(&[Rows, Columns, Diagonals]),
        "pandiagonal" => Some(&[Pandiagonal]),
        "associative" => Some(&[Associative]),
        _ => None,
    }
}

/// One condition, as a reader would be shown it.
#[derive(Debug, Clone)]
pub struct Equality {
    pub left: Scalar,
    pub right: Scalar,
}

/// The conditions that are in force.
#[derive(Debug, Clone, Default)]
pub struct Conditions {
    system: System,
    /// Those that do not follow from earlier ones.
    pub equalities: Vec<Equality>,
}

impl Conditions {
    /// Whether they say nothing.
    pub fn is_empty(&self) -> bool {
        self.equalities.is_empty()
    }

    /// Supposes that two values are equal, entry by entry.
    pub(super) fn equate(&mut self, left: &Value, right: &Value, budget: &Budget) -> Outcome<()> {
        let difference = arithmetic::apply(Operator::Subtract, left, right, budget)?;
        if let (Value::Scalar(left), Value::Scalar(right)) = (left, right) {
            return self.require(Equality { left: left.clone(), right: right.clone() }, budget);
        }

        let mut zeros = Vec::new();
        arithmetic::each_scalar(&difference, &mut |zero| zeros.push(zero.clone()))?;
        self.require_zeros(zeros, budget)
    }

    /// Supposes that some of a grid's sums agree.
    pub(super) fn balance(
        &mut self,
        matrix: &Matrix,
        conditions: &[Condition],
        budget: &Budget,
    ) -> Outcome<()> {
        let (rows, columns) = matrix.size();
        budget.spend(4 * matrix.cost() * rows.max(columns))?;

        let entries = matrix.scalars()?;
        for &condition in conditions {
            self.require_zeros(form::misses(&entries, condition)?, budget)?;
        }
        Ok(())
    }

    fn require_zeros(&mut self, zeros: Vec<Scalar>, budget: &Budget) -> Outcome<()> {
        for left in zeros {
            self.require(Equality { left, right: Scalar::ZERO }, budget)?;
        }
        Ok(())
    }

    fn require(&mut self, equality: Equality, budget: &Budget) -> Outcome<()> {
        self.system.require(&(&equality.left - &equality.right), Symbol::clone, budget)?;
        if self.system.rank() > self.equalities.len() {
            self.equalities.push(equality);
        }
        Ok(())
    }

    /// A value with the conditions put into it.
    pub fn reduce(&self, value: Value, budget: &Budget) -> Outcome<Value> {
        if self.is_empty() {
            return Ok(value);
        }

        match &value {
            Value::Grid(matrix) if matches!(**matrix, Matrix::Small(_)) => Ok(value),
            Value::List(_) if !value.has_symbols() => Ok(value),
            Value::Scalar(_) | Value::Grid(_) => {
                arithmetic::map(&value, budget, &|scalar| Ok(self.system.reduce(scalar, budget)?))
            }
            Value::List(list) => {
                Value::try_list(list.items.iter().map(|item| self.reduce(item.clone(), budget)))
            }
            Value::True | Value::False(_) | Value::Text(_) | Value::Object(_) => Ok(value),
        }
    }
}
