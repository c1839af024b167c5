//! Comparisons, and what to say when one fails.

use super::Value;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::check::Witness;
use crate::maths::grid::At;
use crate::maths::scalar::Scalar;
use crate::syntax::expression::Operator;

/// Values of different kinds are an error, so that `!=` cannot hold by mistake.
pub fn equal(left: &Value, right: &Value) -> Outcome<bool> {
    Ok(match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => a == b,
        (Value::Text(a), Value::Text(b)) => a == b,
        (Value::Grid(a), Value::Grid(b)) => a == b,
        (Value::Puzzle(a), Value::Puzzle(b)) => a == b,
        (Value::Solid(a), Value::Solid(b)) => {
            (a.scheme.shape, a.scheme.label, &a.labels)
                == (b.scheme.shape, b.scheme.label, &b.labels)
        }
        (Value::True | Value::False(_), Value::True | Value::False(_)) => {
            left.holds()? == right.holds()?
        }
        (Value::List(a), Value::List(b)) => {
            a.items.len() == b.items.len()
                && a.items
                    .iter()
                    .zip(&b.items)
                    .try_fold(true, |same, (a, b)| if same { equal(a, b) } else { Ok(false) })?
        }
        (Value::Grid(grid), rows @ Value::List(_)) | (rows @ Value::List(_), Value::Grid(grid)) => {
            **grid == super::grids::from_rows(rows)?
        }
        _ => bail!("cannot compare {} with {}", left.kind(), right.kind()),
    })
}

/// Whether two values differ whatever their symbols stand for.
fn surely_differ(left: &Value, right: &Value) -> Outcome<bool> {
    let by_number = |a: &Scalar, b: &Scalar| a != b && a.terms() == b.terms();
    Ok(match (left, right) {
        (Value::Scalar(a), Value::Scalar(b)) => by_number(a, b),
        (Value::Grid(a), Value::Grid(b)) if a.size() == b.size() => a
            .differences(b)
            .any(|cell| a.get(cell).zip(b.get(cell)).is_none_or(|(a, b)| by_number(&a, &b))),
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => {
            a.items.iter().zip(&b.items).try_fold(false, |found, (a, b)| {
                if found { Ok(true) } else { surely_differ(a, b) }
            })?
        }
        (grid @ Value::Grid(_), rows @ Value::List(_))
        | (rows @ Value::List(_), grid @ Value::Grid(_)) => {
            surely_differ(grid, &super::grids::from_rows(rows)?.into())?
        }
        _ => !equal(left, right)?,
    })
}

pub fn holds(operator: Operator, left: &Value, right: &Value, budget: &Budget) -> Outcome<bool> {
    budget.spend(left.cost() + right.cost())?;
    Ok(match (operator, right) {
        (Operator::Equal, _) => equal(left, right)?,
        (Operator::Unequal, _) if equal(left, right)? => false,
        (Operator::Unequal, _) if surely_differ(left, right)? => true,
        (Operator::Unequal, _) => {
            return Err(Diagnostic::error(format!(
                "undecided: whether {} and {} differ depends on the symbols",
                left.brief(),
                right.brief()
            ))
            .help("to say that they are not the same expression, write `not (… == …)`"));
        }
        (Operator::In, Value::Grid(grid)) => {
            budget.spend(10 * grid.area())?;
            let wanted = Some(left.scalar()?.clone());
            grid.positions().any(|cell| grid.get(cell) == wanted)
        }
        (Operator::In, _) => right
            .items()?
            .iter()
            .try_fold(false, |found, item| if found { Ok(true) } else { equal(left, item) })?,
        (Operator::Less, _) => left.number()? < right.number()?,
        (Operator::AtMost, _) => left.number()? <= right.number()?,
        (Operator::Greater, _) => left.number()? > right.number()?,
        _ => left.number()? >= right.number()?,
    })
}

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
    let sides = |a: &Value, b: &Value| {
        let left_over = match (a, b) {
            (Value::Scalar(a), Value::Scalar(b)) if a.number().and(b.number()).is_none() => {
                format!(", which leaves {}", a - b)
            }
            _ => String::new(),
        };
        format!("{} on the left and {} on the right{left_over}", a.brief(), b.brief())
    };
    match (left, right) {
        (Value::Grid(a), Value::Grid(b)) if a.size() == b.size() => {
            let first = a.differences(b).next().unwrap_or_default();
            let [x, y] = [a, b].map(|grid| grid.get(first).map_or("a blank".into(), Value::from));
            let count = a.differences(b).count();
            Witness {
                text: format!("cell {} is {}", At(first), sides(&x, &y)),
                note: (count > 1).then(|| format!("{count} cells differ")),
            }
        }
        (Value::Grid(_), rows @ Value::List(_)) => match super::grids::from_rows(rows) {
            Ok(grid) => difference(left, &grid.into()),
            Err(_) => sides(left, right).into(),
        },
        (Value::List(a), Value::List(b)) if a.items.len() == b.items.len() => {
            let place = a
                .items
                .iter()
                .zip(&b.items)
                .position(|(a, b)| !equal(a, b).unwrap_or(false))
                .unwrap_or(0);
            let text = format!("item {} is {}", place + 1, sides(&a.items[place], &b.items[place]));
            Witness { text, note: Some(format!("the left side is {}", left.brief())) }
        }
        _ => format!("this is {}", sides(left, right)).into(),
    }
}
