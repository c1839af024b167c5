//! The arithmetic operators: entry by entry on lists and grids, on matrices, and on text.

use super::grids;
use super::reckoning::{self, scalars, small};
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::grid::{Grid, Line};
use crate::maths::matrix::{MAX_WEIGHT, Matrix, too_heavy};
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::maths::spectrum;
use crate::syntax::expression::Operator;
use std::sync::Arc;

/// The steps that making a list takes, besides those for its items.
const LIST_STEPS: usize = 20;

/// One of `+ - * / % ^` on two values.
#[inline]
pub fn apply(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<Value> {
    if let (Value::Integer(a), Value::Integer(b)) = (left, right)
        && let Some(result) = small(operator, *a, *b)
    {
        return Ok(Value::Integer(result));
    }
    apply_in_general(operator, left, right, budget)
}

fn apply_in_general(
    operator: Operator,
    left: &Value,
    right: &Value,
    budget: &Budget,
) -> Outcome<Value> {
    match (left, right) {
        _ if left.is_numeric() && right.is_numeric() => {
            return reckoning::apply(operator, left, right, budget);
        }
        (Value::Text(_), Value::Text(more)) if operator == Operator::Add => {
            let mut whole = left.clone();
            append(&mut whole, more, budget)?;
            return Ok(whole);
        }
        (Value::Grid(matrix), _) if operator == Operator::Power => {
            return matrix_power(matrix, right.integer()?, budget);
        }
        (Value::Grid(a), Value::Grid(b)) if operator == Operator::Multiply => {
            return matrix_product(a, b, budget).map(Value::from);
        }
        (Value::Grid(a), Value::List(_)) if operator == Operator::Multiply => {
            let product = matrix_product(a, &vector(right, |length| (length, 1))?, budget)?;
            return grids::line(&product, Line::Column(0));
        }
        (Value::List(_), Value::Grid(b)) if operator == Operator::Multiply => {
            let row = vector(left, |length| (1, length))?;
            return grids::line(&matrix_product(&row, b, budget)?, Line::Row(0));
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

/// `left = left operator right`, which adds to a text in place.
#[inline]
pub fn update(operator: Operator, left: &mut Value, right: &Value, budget: &Budget) -> Outcome<()> {
    if let (Operator::Add, Value::Text(_), Value::Text(more)) = (operator, &*left, right) {
        return append(left, more, budget);
    }
    *left = apply(operator, left, right, budget)?;
    Ok(())
}

fn append(whole: &mut Value, more: &str, budget: &Budget) -> Outcome<()> {
    let Value::Text(text) = whole else { return Err(whole.mismatch("text")) };
    // A text keeps as much room again, and may be copied.
    if text.len() + more.len() > MAX_WEIGHT / 4 {
        return Err(too_heavy().into());
    }

    let copied = if Arc::strong_count(text) > 1 { 120 + text.len() } else { 0 };
    budget.spend(10 + (copied + more.len()) / 4)?;
    Arc::make_mut(text).push_str(more);
    Ok(())
}

/// Changes every number in a value. Blanks stay blank.
pub fn map(
    value: &Value,
    budget: &Budget,
    change: &dyn Fn(&Value) -> Outcome<Value>,
) -> Outcome<Value> {
    if let Value::List(list) = value {
        budget.spend(LIST_STEPS)?;
        return Value::try_list(list.items.iter().map(|item| map(item, budget, change)));
    }
    if let Value::Grid(matrix) = value {
        budget.spend(matrix.cost() + 30 * matrix.area())?;
        let entry = |cell| match matrix.get(cell) {
            Some(entry) => change(&entry.into())?.entry(),
            None => Ok(None),
        };
        return Matrix::build(matrix.size(), entry).map(Value::from);
    }

    if !value.is_numeric() {
        return Err(value.mismatch("a number"));
    }
    budget.spend(value.cost())?;
    change(value)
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

    visit(&*value.scalar()?);
    Ok(())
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
        (Value::Grid(a), &Value::Integer(b)) => a.small()?.try_map(|&a| entry(a.into(), b)).ok(),
        (&Value::Integer(a), Value::Grid(b)) => b.small()?.try_map(|&b| entry(a, b.into())).ok(),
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
                let message =
                    format!("these lists have {} and {} items", a.items.len(), b.items.len());
                return Err(Diagnostic::error(message)
                    .help("operators work item by item; `concat(a, b)` joins two lists"));
            }
            let pairs = a.items.iter().zip(&b.items);
            Value::try_list(pairs.map(|(a, b)| apply(operator, a, b, budget)))
        }
        (Value::List(_) | Value::Grid(_), _) if right.is_numeric() => {
            map(left, budget, &|a| apply(operator, a, right, budget))
        }
        (_, Value::List(_) | Value::Grid(_)) if left.is_numeric() => {
            map(right, budget, &|b| apply(operator, left, b, budget))
        }
        _ => {
            let (sign, nouns) = (operator.sign(), [left.noun(), right.noun()]);
            let error =
                Diagnostic::error(format!("`{sign}` does not apply to {}", nouns.join(" and ")));
            let joins_text = operator == Operator::Add && nouns.contains(&"text");
            Err(if joins_text { error.help("`text(x)` makes text of any value") } else { error })
        }
    }
}

/// A list of numbers as a matrix of one row or of one column.
fn vector(list: &Value, size: fn(usize) -> (usize, usize)) -> Outcome<Matrix> {
    let items = list.items()?;
    if items.is_empty() {
        bail!("an empty list is no vector");
    }
    Matrix::build(size(items.len()), |(r, c)| Ok(Some(items[r + c].scalar()?.into_owned())))
}

/// A power of a square matrix, by repeated squaring.
fn matrix_power(matrix: &Matrix, exponent: i64, budget: &Budget) -> Outcome<Value> {
    let (rows, columns) = matrix.size();
    if rows != columns {
        bail!("a {rows}×{columns} grid is not square, so it has no powers");
    }
    budget.spend(40 * matrix.area())?;

    let mut square = matrix.clone();
    if exponent < 0 {
        square = inverse(&grids::numbers(matrix)?, budget)?;
    }

    let mut result = Matrix::Small(Grid::from_fn(rows, rows, |r, c| i32::from(r == c)));
    let mut times = exponent.unsigned_abs();
    while times > 0 {
        if times % 2 == 1 {
            result = matrix_product(&result, &square, budget)?;
        }
        times /= 2;
        if times > 0 {
            square = matrix_product(&square, &square, budget)?;
        }
    }
    Ok(result.into())
}

fn matrix_product(a: &Matrix, b: &Matrix, budget: &Budget) -> Outcome<Matrix> {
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
    Matrix::build((rows, columns), entry)
}

/// The inverse of a square grid of numbers.
pub fn inverse(square: &Grid<Number>, budget: &Budget) -> Outcome<Matrix> {
    let inverse = spectrum::inverse(square, budget)?;
    Ok(Matrix::from_scalars(&inverse.map(|entry| entry.clone().into()))?)
}
