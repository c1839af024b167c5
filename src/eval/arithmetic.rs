//! Exact arithmetic on numbers, and entry by entry on lists and grids.

use super::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

fn small(operator: Operator, a: i64, b: i64) -> Option<i64> {
    match operator {
        Operator::Add => a.checked_add(b),
        Operator::Subtract => a.checked_sub(b),
        Operator::Multiply => a.checked_mul(b),
        Operator::Remainder if b > 0 => Some(a.rem_euclid(b)),
        _ => None,
    }
}

fn scalars(operator: Operator, a: &Scalar, b: &Scalar, budget: &Budget) -> Outcome<Scalar> {
    if let Some(result) = a.small().zip(b.small()).and_then(|(a, b)| small(operator, a, b)) {
        return Ok(result.into());
    }
    let symbols = 1 + a.terms().len().max(b.terms().len());
    budget.spend(a.cost() + b.cost() + symbols * a.constant().cost().max(b.constant().cost()))?;
    let result = match (operator, a.number(), b.number()) {
        (Operator::Add, ..) => (a + b).limited()?,
        (Operator::Subtract, ..) => (a - b).limited()?,
        (Operator::Multiply, ..) => a.times(b)?,
        (Operator::Divide, ..) => {
            // Even whole numbers are searched for a common divisor.
            let words = (a.constant().bits() + b.constant().bits()) as usize / 64;
            budget.spend(60 * words * words)?;
            a.over(b)?
        }
        (Operator::Remainder, Some(a), Some(b)) => a.modulo(b)?.into(),
        (Operator::Power, Some(a), Some(b)) => match b.small() {
            Some(exponent) => a.power(exponent)?.into(),
            None if b.is_integer() => {
                bail!("this exponent is past the limit: it must fit in 64 bits")
            }
            None => bail!("an exponent must be a whole number, so that the result is exact"),
        },
        _ => bail!("`{}` is not linear, so it needs numbers and not symbols", operator.sign()),
    };
    budget.spend(result.cost())?;
    Ok(result)
}

/// Changes every number in a value. Blanks stay blank.
pub fn map(
    value: &Value,
    budget: &Budget,
    change: &dyn Fn(&Scalar) -> Outcome<Scalar>,
) -> Outcome<Value> {
    match value {
        Value::List(list) => {
            Value::try_list(list.items.iter().map(|item| map(item, budget, change)))
        }
        Value::Grid(matrix) => {
            budget.spend(matrix.cost() + 30 * matrix.area())?;
            Matrix::build(matrix.size(), |cell| matrix.get(cell).as_ref().map(change).transpose())
                .map(Value::from)
        }
        _ => budget
            .spend(value.cost())
            .map_err(Diagnostic::from)
            .and_then(|()| change(value.scalar()?))
            .map(Value::from),
    }
}

/// Visits every number in a value.
pub fn each_scalar(value: &Value, visit: &mut dyn FnMut(&Scalar)) -> Outcome<()> {
    match value {
        Value::List(list) => {
            return list.items.iter().try_for_each(|item| each_scalar(item, visit));
        }
        Value::Grid(matrix) => {
            matrix.positions().filter_map(|cell| matrix.get(cell)).for_each(|entry| visit(&entry))
        }
        _ => visit(value.scalar()?),
    }
    Ok(())
}

/// The quick way for grids of small integers, if every result is one too.
fn compact(operator: Operator, left: &Value, right: &Value) -> Option<Grid<i32>> {
    let side = |value: &Value| -> Option<i64> { value.scalar().ok()?.small() };
    let entry =
        |a: i64, b: i64| small(operator, a, b).and_then(|n| i32::try_from(n).ok()).ok_or(());
    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) => {
            let mut others = b.small()?.cells().iter();
            a.small()?.try_map(|&a| entry(a.into(), (*others.next().ok_or(())?).into())).ok()
        }
        (Value::Grid(a), b) => {
            side(b).and_then(|b| a.small()?.try_map(|&a| entry(a.into(), b)).ok())
        }
        (a, Value::Grid(b)) => {
            side(a).and_then(|a| b.small()?.try_map(|&b| entry(a, b.into())).ok())
        }
        _ => None,
    }
}

pub fn apply(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => {
            return scalars(operator, a, b, budget).map(Value::from);
        }
        (Value::Grid(_), _) if operator == Operator::Power => {
            return Err(
                Diagnostic::error("a grid has no powers").help("`.squared` squares each entry")
            );
        }
        (Value::Grid(a), Value::Grid(b)) if operator == Operator::Multiply => {
            return product(a, b, budget);
        }
        (Value::Grid(a), Value::Grid(b)) if a.size() != b.size() => {
            bail!("these grids are {}×{} and {}×{}", a.size().0, a.size().1, b.size().0, b.size().1)
        }
        _ => budget.spend(3 * (left.cost() + right.cost()))?,
    }
    if let Some(grid) = compact(operator, left, right) {
        return Ok(grid.into());
    }
    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) => {
            budget.spend(30 * a.area())?;
            // Adding two grids lets each fill the other's blanks.
            let entry = |cell| match (a.get(cell), b.get(cell)) {
                (Some(a), Some(b)) => scalars(operator, &a, &b, budget).map(Some),
                (a, b) => Ok(a.or(b).filter(|_| operator == Operator::Add)),
            };
            Matrix::build(a.size(), entry).map(Value::from)
        }
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => Value::try_list(
            a.items.iter().zip(&b.items).map(|(a, b)| apply(operator, a, b, budget)),
        ),
        (Value::List(a), Value::List(b)) => {
            bail!("these lists have {} and {} items", a.items.len(), b.items.len())
        }
        (Value::List(_) | Value::Grid(_), Value::Scalar(b)) => {
            map(left, budget, &|a| scalars(operator, a, b, budget))
        }
        (Value::Scalar(a), Value::List(_) | Value::Grid(_)) => {
            map(right, budget, &|b| scalars(operator, a, b, budget))
        }
        _ => bail!("`{}` does not apply to {} and {}", operator.sign(), left.kind(), right.kind()),
    }
}

/// The matrix product, as in MATLAB.
fn product(a: &Matrix, b: &Matrix, budget: &Budget) -> Outcome<Value> {
    let ((rows, inner), (depth, columns)) = (a.size(), b.size());
    if inner != depth {
        bail!(
            "a matrix product needs as many columns on the left as rows on the right, not {inner} and {depth}"
        );
    }
    budget.spend(40 * rows * inner * columns)?;
    let (a, b) = (a.scalars()?, b.scalars()?);
    let entry = |(r, c)| {
        (0..inner).try_fold(Scalar::ZERO, |sum, k| {
            scalars(
                Operator::Add,
                &sum,
                &scalars(Operator::Multiply, &a[(r, k)], &b[(k, c)], budget)?,
                budget,
            )
        })
    };
    Matrix::build((rows, columns), |cell| entry(cell).map(Some)).map(Value::from)
}
