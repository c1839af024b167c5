//! Functions of numbers and lists, and the counts that come from enumeration.

use super::{Value, arithmetic, compare, grids};
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::budget::Budget;
use crate::maths::grid::MAX_SIDE;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use crate::maths::{census, puzzle, tour};
use crate::syntax::expression::Operator;
use num_integer::Integer;

pub const NAMES: &str = "mod gcd abs floor ceil round min max sum product sum_of_squares count len sort distinct \
    concat subsets all any dozenal grid magic_squares all_magic_squares count_tours count_closed_tours count_four_strand_tours";

/// The items of a list, the entries of a grid, or else the arguments themselves.
fn items(arguments: &[Value], budget: &Budget) -> Outcome<Vec<Value>> {
    let all = match arguments {
        [Value::Grid(matrix)] => grids::apply("cells", matrix, &[], budget)?.unwrap_or(Value::True),
        [list @ Value::List(_)] => list.clone(),
        [single] => return Err(single.mismatch("a list or a grid")),
        _ => return Ok(arguments.to_vec()),
    };
    budget.spend(all.cost())?;
    all.items().map(<[Value]>::to_vec)
}

/// Numbers sort by size and lists by their items.
fn sort_key(value: &Value) -> Outcome<Vec<Scalar>> {
    let mut key = Vec::new();
    arithmetic::each_scalar(value, &mut |scalar| key.push(scalar.clone()))?;
    Ok(key)
}

fn subsets(
    items: &[Value],
    size: usize,
    chosen: &mut Vec<Value>,
    all: &mut super::value::List,
    budget: &Budget,
) -> Outcome<()> {
    budget.spend(30 * (1 + chosen.len()))?;
    if size == 0 {
        return all.push(Value::list(chosen.iter().cloned())?);
    }
    for first in 0..(items.len() + 1).saturating_sub(size) {
        chosen.push(items[first].clone());
        subsets(&items[first + 1..], size - 1, chosen, all, budget)?;
        chosen.pop();
    }
    Ok(())
}

pub fn apply(name: &str, arguments: &[Value], budget: &Budget) -> Outcome<Option<Value>> {
    let each = |value: &Value, change: fn(&Number) -> Number| {
        arithmetic::map(value, budget, &|scalar| {
            Ok(change(Value::from(scalar.clone()).number()?).into())
        })
    };
    let fold = |operator, start: i64, values: Vec<Value>| {
        values.iter().try_fold(Value::from(start), |total, value| {
            arithmetic::apply(operator, &total, value, budget)
        })
    };
    let board = |sides: &[Value]| {
        Outcome::Ok((sides[0].between(1, MAX_SIDE)?, sides[sides.len() - 1].between(1, MAX_SIDE)?))
    };
    Ok(Some(match (name, arguments) {
        ("mod", [a, b]) => arithmetic::apply(Operator::Remainder, a, b, budget)?,
        ("gcd", [a, b]) => {
            Number::from(num_bigint::BigInt::from(a.integer()?).gcd(&b.integer()?.into())).into()
        }
        ("abs", [x]) => each(x, Number::abs)?,
        ("floor", [x]) => each(x, Number::floor)?,
        ("ceil", [x]) => each(x, |n| -&(-n).floor())?,
        ("round", [x]) => each(x, Number::round)?,
        ("min" | "max", [_, ..]) => {
            let numbers = items(arguments, budget)?
                .iter()
                .map(|item| item.number().cloned())
                .collect::<Outcome<Vec<_>>>()?;
            let Some(found) =
                (if name == "min" { numbers.iter().min() } else { numbers.iter().max() })
            else {
                bail!("an empty list has no `{name}`")
            };
            found.clone().into()
        }
        ("sum", [_]) => fold(Operator::Add, 0, items(arguments, budget)?)?,
        ("product", [_]) => fold(Operator::Multiply, 1, items(arguments, budget)?)?,
        ("sum_of_squares", [_]) => {
            let square =
                |item: &Value| arithmetic::apply(Operator::Power, item, &2i64.into(), budget);
            fold(
                Operator::Add,
                0,
                items(arguments, budget)?.iter().map(square).collect::<Outcome<_>>()?,
            )?
        }
        ("count" | "len", [_]) => {
            let items = items(arguments, budget)?;
            // Counting claims means counting the true ones.
            items
                .iter()
                .filter(|item| name == "len" || !matches!(item, Value::False(_)))
                .count()
                .into()
        }
        ("count", [_, wanted]) => {
            let matches = items(&arguments[..1], budget)?
                .iter()
                .map(|item| compare::equal(item, wanted))
                .collect::<Outcome<Vec<_>>>()?;
            matches.into_iter().filter(|&same| same).count().into()
        }
        ("sort" | "distinct", [all]) => {
            budget.spend(20 * all.cost())?;
            let mut keyed = items(arguments, budget)?
                .into_iter()
                .map(|item| Ok((sort_key(&item)?, item)))
                .collect::<Outcome<Vec<_>>>()?;
            keyed.sort_by(|a, b| a.0.cmp(&b.0));
            keyed
                .dedup_by(|a, b| name == "distinct" && compare::equal(&a.1, &b.1).unwrap_or(false));
            Value::list(keyed.into_iter().map(|(_, item)| item))?
        }
        ("reverse", [Value::List(_)]) => Value::list(items(arguments, budget)?.into_iter().rev())?,
        ("concat", [_, ..]) => {
            let lists = items(arguments, budget)?;
            budget.spend(lists.iter().map(Value::cost).sum())?;
            Value::list(
                lists
                    .iter()
                    .map(Value::items)
                    .collect::<Outcome<Vec<_>>>()?
                    .into_iter()
                    .flatten()
                    .cloned(),
            )?
        }
        ("subsets", [from, size]) => {
            let mut all = super::value::List::default();
            subsets(from.items()?, size.between(0, 64)?, &mut Vec::new(), &mut all, budget)?;
            Value::List(all.into())
        }
        ("all" | "any", [_]) => {
            let truths =
                items(arguments, budget)?.iter().map(Value::holds).collect::<Outcome<Vec<_>>>()?;
            match truths.iter().position(|&holds| holds == (name == "any")) {
                Some(place) if name == "all" => {
                    Value::fails(format!("item {} is false", place + 1))
                }
                None if name == "any" => {
                    Value::fails(format!("all {} items are false", truths.len()))
                }
                _ => Value::True,
            }
        }
        ("dozenal", [written @ (Value::Text(_) | Value::Scalar(_))]) => {
            let digit = |c| puzzle::digits(12).iter().position(|&d| d == c).map(|d| d as i64);
            let number = written
                .to_string()
                .chars()
                .try_fold(0i64, |sum, c| sum.checked_mul(12)?.checked_add(digit(c)?));
            let Some(number) = number else {
                bail!("`{}` is not a dozenal number of at most 17 digits", written.brief())
            };
            number.into()
        }
        ("grid", [rows @ Value::List(_)]) => {
            budget.spend(30 * rows.cost())?;
            grids::from_rows(rows)?.into()
        }
        ("magic_squares" | "all_magic_squares", [order]) => Value::list(census::magic_squares(
            order.between(1, MAX_SIDE)?,
            name == "magic_squares",
            budget,
        )?)?,
        ("count_tours", [_] | [_, _]) => {
            (tour::count::directed(board(arguments)?, budget)? as usize).into()
        }
        ("count_closed_tours", [_] | [_, _]) => {
            (tour::count::closed(board(arguments)?, budget)? as usize).into()
        }
        ("count_four_strand_tours", [order]) => {
            tour::search::count_family(order.between(8, 16)?, budget)?.into()
        }
        _ => return Ok(None),
    }))
}
