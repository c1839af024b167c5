//! Comparisons, and what to say when one fails.

use super::grids;
use super::value::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::check::Witness;
use crate::maths::grid::At;
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

/// Whether a comparison holds.
pub fn holds(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<bool> {
    budget.spend(left.cost() + right.cost())?;

    match operator {
        Operator::Equal => equal(left, right),
        Operator::Unequal => unequal(left, right),
        Operator::In => contains(right, left, budget),
        Operator::Less => Ok(left.number()? < right.number()?),
        Operator::AtMost => Ok(left.number()? <= right.number()?),
        Operator::Greater => Ok(left.number()? > right.number()?),
        Operator::AtLeast => Ok(left.number()? >= right.number()?),
        _ => bail!("`{}` is not a comparison", operator.sign()),
    }
}

/// Values of different types are an error, so that `!=` cannot hold by mistake.
pub fn equal(left: &Value, right: &Value) -> Outcome<bool> {
    let verdict = match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => Some(a == b),
        (Value::Text(a), Value::Text(b)) => Some(a == b),
        (Value::Grid(a), Value::Grid(b)) => Some(a == b),
        (Value::Object(a), Value::Object(b)) => a.equals(&**b),
        (Value::List(a), Value::List(b)) => Some(equal_items(&a.items, &b.items)?),
        (Value::Grid(grid), rows @ Value::List(_)) | (rows @ Value::List(_), Value::Grid(grid)) => {
            Some(**grid == grids::from_rows(rows)?)
        }
        _ if left.is_claim() && right.is_claim() => Some(left.holds()? == right.holds()?),
        _ => None,
    };

    match verdict {
        Some(is_equal) => Ok(is_equal),
        None => bail!("cannot compare {} with {}", left.noun(), right.noun()),
    }
}

fn equal_items(left: &[Value], right: &[Value]) -> Outcome<bool> {
    if left.len() != right.len() {
        return Ok(false);
    }
    for (a, b) in left.iter().zip(right) {
        if !equal(a, b)? {
            return Ok(false);
        }
    }
    Ok(true)
}

fn unequal(left: &Value, right: &Value) -> Outcome<bool> {
    if equal(left, right)? {
        return Ok(false);
    }
    if surely_differ(left, right)? {
        return Ok(true);
    }

    let (left, right) = (left.brief(), right.brief());
    let message = format!("undecided: whether {left} and {right} differ depends on the symbols");
    Err(Diagnostic::error(message)
        .help("to say that they are not the same expression, write `not (… == …)`"))
}

/// Whether two values differ whatever their symbols stand for.
fn surely_differ(left: &Value, right: &Value) -> Outcome<bool> {
    let by_a_number = |a: &Scalar, b: &Scalar| a != b && a.terms() == b.terms();

    match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => Ok(by_a_number(a, b)),
        (Value::Grid(a), Value::Grid(b)) if a.size() == b.size() => {
            Ok(a.differences(b).any(|cell| match (a.get(cell), b.get(cell)) {
                (Some(a), Some(b)) => by_a_number(&a, &b),
                _ => true,
            }))
        }
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => {
            for (a, b) in a.items.iter().zip(&b.items) {
                if surely_differ(a, b)? {
                    return Ok(true);
                }
            }
            Ok(false)
        }
        (grid @ Value::Grid(_), rows @ Value::List(_))
        | (rows @ Value::List(_), grid @ Value::Grid(_)) => {
            surely_differ(grid, &grids::from_rows(rows)?.into())
        }
        _ => Ok(!equal(left, right)?),
    }
}

fn contains(collection: &Value, wanted: &Value, budget: &Budget) -> Outcome<bool> {
    if let Value::Grid(grid) = collection {
        budget.spend(10 * grid.area())?;
        let wanted = Some(wanted.scalar()?.clone());
        return Ok(grid.positions().any(|cell| grid.get(cell) == wanted));
    }

    for item in collection.items()? {
        if equal(wanted, item)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Why a comparison fails, given that it does.
pub fn witness(operator: Operator, left: &Value, right: &Value) -> Witness {
    let (a, b) = (left.brief(), right.brief());
    match operator {
        Operator::Equal => difference(left, right),
        Operator::Unequal => format!("both sides are {a}").into(),
        Operator::In => format!("{a} is not in {b}").into(),
        _ => format!("{a} {} {b} is false", operator.sign()).into(),
    }
}

fn difference(left: &Value, right: &Value) -> Witness {
    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) if a.size() == b.size() => differing_cell(a, b),
        (Value::Grid(_), Value::List(_)) => match grids::from_rows(right) {
            Ok(grid) => difference(left, &grid.into()),
            Err(_) => both_sides(left, right).into(),
        },
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => {
            let mut pairs = a.items.iter().zip(&b.items);
            let place = pairs.position(|(a, b)| !matches!(equal(a, b), Ok(true))).unwrap_or(0);
            let sides = both_sides(&a.items[place], &b.items[place]);
            Witness {
                text: format!("item {} is {sides}", place + 1),
                note: Some(format!("the left side is {}", left.brief())),
            }
        }
        _ => format!("this is {}", both_sides(left, right)).into(),
    }
}

fn differing_cell(left: &Matrix, right: &Matrix) -> Witness {
    let first = left.differences(right).next().unwrap_or_default();
    let count = left.differences(right).count();
    let entry = |grid: &Matrix| grid.get(first).map_or("a blank".into(), Value::from);

    Witness {
        text: format!("cell {} is {}", At(first), both_sides(&entry(left), &entry(right))),
        note: (count > 1).then(|| format!("{count} cells differ")),
    }
}

fn both_sides(left: &Value, right: &Value) -> String {
    let sides = format!("{} on the left and {} on the right", left.brief(), right.brief());
    match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) if a.number().is_none() || b.number().is_none() => {
            format!("{sides}, which leaves {}", a - b)
        }
        _ => sides,
    }
}
