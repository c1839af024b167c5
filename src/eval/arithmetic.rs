//! Exact arithmetic on numbers, and entry by entry on lists and grids.

use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

/// One of `+ - * / % ^` on two values.
pub fn apply(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => {
            return scalars(operator, a, b, budget).map(Value::from);
        }
        (Value::Grid(_), _) if operator == Operator::Power => {
            let error = Diagnostic::error("a grid has no powers");
            return Err(error.help("`.squared` squares each entry"));
        }
        (Value::Grid(a), Value::Grid(b)) if operator == Operator::Multiply => {
            return matrix_product(a, b, budget);
        }
        (Value::Grid(a), Value::Grid(b)) if a.size() != b.size() => {
            let (a, b) = (a.size(), b.size());
            bail!("these grids are {}×{} and {}×{}", a.0, a.1, b.0, b.1)
        }
        _ => {}
    }

    budget.spend(3 * (left.cost() + right.cost()))?;
    match small_grids(operator, left, right) {
        Some(grid) => Ok(grid.into()),
        None => entry_by_entry(operator, left, right, budget),
    }
}

/// Changes every number in a value. Blanks stay blank.
pub fn map(
    value: &Value,
    budget: &Budget,
    change: &dyn Fn(&Scalar) -> Outcome<Scalar>,
) -> Outcome<Value> {
    if let Value::List(list) = value {
        return Value::try_list(list.items.iter().map(|item| map(item, budget, change)));
    }
    if let Value::Grid(matrix) = value {
        budget.spend(matrix.cost() + 30 * matrix.area())?;
        let entry = |cell| matrix.get(cell).as_ref().map(change).transpose();
        return Matrix::build(matrix.size(), entry).map(Value::from);
    }

    budget.spend(value.cost())?;
    change(value.scalar()?).map(Value::from)
}

/// Visits every number in a value. Anything else in it is an error.
pub fn each_scalar(value: &Value, visit: &mut dyn FnMut(&Scalar)) -> Outcome<()> {
    if let Value::List(list) = value {
        return list.items.iter().try_for_each(|item| each_scalar(item, visit));
    }
    if let Value::Grid(matrix) = value {
        for entry in matrix.positions().filter_map(|cell| matrix.get(cell)) {
            visit(&entry);
        }
        return Ok(());
    }

    visit(value.scalar()?);
    Ok(())
}

/// `None` where a machine word will not do.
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
    if let (Some(a), Some(b)) = (a.small(), b.small())
        && let Some(result) = small(operator, a, b)
    {
        return Ok(result.into());
    }

    let terms = 1 + a.terms().len().max(b.terms().len());
    budget.spend(a.cost() + b.cost() + terms * a.constant().cost().max(b.constant().cost()))?;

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

/// The quick way for grids of small integers, if every result is one too.
fn small_grids(operator: Operator, left: &Value, right: &Value) -> Option<Grid<i32>> {
    let entry = |a: i64, b: i64| -> Result<i32, ()> {
        small(operator, a, b).and_then(|result| result.try_into().ok()).ok_or(())
    };

    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) => {
            let mut others = b.small()?.cells().iter().map(|&b| i64::from(b));
            a.small()?.try_map(|&a| entry(a.into(), others.next().ok_or(())?)).ok()
        }
        (Value::Grid(a), Value::Scalar(b)) => {
            let b = b.small()?;
            a.small()?.try_map(|&a| entry(a.into(), b)).ok()
        }
        (Value::Scalar(a), Value::Grid(b)) => {
            let a = a.small()?;
            b.small()?.try_map(|&b| entry(a, b.into())).ok()
        }
        _ => None,
    }
}

fn entry_by_entry(
    operator: Operator,
    left: &Value,
    right: &Value,
    budget: &Budget,
) -> Outcome<Value> {
    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) => {
            budget.spend(30 * a.area())?;
            let entry = |cell| match (a.get(cell), b.get(cell)) {
                (Some(a), Some(b)) => scalars(operator, &a, &b, budget).map(Some),
                // Adding two grids lets each fill the other's blanks.
                (a, b) if operator == Operator::Add => Ok(a.or(b)),
                _ => Ok(None),
            };
            Matrix::build(a.size(), entry).map(Value::from)
        }
        (Value::List(a), Value::List(b)) => {
            if a.items.len() != b.items.len() {
                bail!("these lists have {} and {} items", a.items.len(), b.items.len());
            }
            let pairs = a.items.iter().zip(&b.items);
            Value::try_list(pairs.map(|(a, b)| apply(operator, a, b, budget)))
        }
        (Value::List(_) | Value::Grid(_), Value::Scalar(b)) => {
            map(left, budget, &|a| scalars(operator, a, b, budget))
        }
        (Value::Scalar(a), Value::List(_) | Value::Grid(_)) => {
            map(right, budget, &|b| scalars(operator, a, b, budget))
        }
        _ => bail!("`{}` does not apply to {} and {}", operator.sign(), left.noun(), right.noun()),
    }
}

fn matrix_product(a: &Matrix, b: &Matrix, budget: &Budget) -> Outcome<Value> {
    let (rows, inner) = a.size();
    let (depth, columns) = b.size();
    if inner != depth {
        bail!(
            "a matrix product needs as many columns on the left as rows on the right, \
             not {inner} and {depth}"
        );
    }

    budget.spend(40 * rows * inner * columns)?;
    let (a, b) = (a.scalars()?, b.scalars()?);
    let entry = |(r, c)| {
        let mut sum = Scalar::ZERO;
        for k in 0..inner {
            let product = scalars(Operator::Multiply, &a[(r, k)], &b[(k, c)], budget)?;
            sum = scalars(Operator::Add, &sum, &product, budget)?;
        }
        Ok(Some(sum))
    };
    Matrix::build((rows, columns), entry).map(Value::from)
}
