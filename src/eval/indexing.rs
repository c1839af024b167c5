//! The parts of values that brackets pick: reading them, and changing them in place.

use super::grids;
use super::value::{Bulk, Dictionary, List, Shared, Value};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text;
use crate::maths::budget::Budget;
use crate::maths::grid::Line;
use crate::maths::matrix::Matrix;
use std::sync::Arc;

/// The steps that looking for a key takes, besides a pass over it.
pub const LOOKUP_STEPS: usize = 6;

/// A row costs a step for each of so many entries, and two for each further one.
const SHORT_ROW: usize = 20;

/// `target[indices]`. Positions count from 1, and a list of them picks several items.
pub fn index(target: &Value, indices: &[Value], budget: &Budget) -> Outcome<Value> {
    match (target, indices) {
        (Value::List(list), [Value::List(positions)]) => {
            budget.spend(8 * positions.items.len())?;
            let item = |k: &Value| Ok(list.items[position(list, k)?].clone());
            Value::try_list(positions.items.iter().map(item))
        }
        (Value::List(list), [k]) => Ok(list.items[position(list, k)?].clone()),
        (Value::Text(text), [positions]) => characters(text, positions, budget),
        (Value::Grid(matrix), [_] | [_, _]) => part_of_grid(matrix, indices, budget),
        (Value::Record(fields), [name]) => {
            budget.spend(fields.entries.len())?;
            let name = name.text()?;
            fields.get(name).cloned().ok_or_else(|| fields.lacks(name))
        }
        (Value::Dictionary(dictionary), [_, ..]) => {
            let key = dictionary.key(key_of(indices, budget)?)?;
            dictionary.entries.get(&key).cloned().ok_or_else(|| no_key(&key.0))
        }
        (Value::Object(object), [_] | [_, _]) => match object.grid() {
            Some(matrix) => part_of_grid(matrix, indices, budget),
            None => Err(no_such_part(target, indices)),
        },
        _ => Err(no_such_part(target, indices)),
    }
}

/// A row for one index, and an entry or a block for two.
fn part_of_grid(matrix: &Matrix, indices: &[Value], budget: &Budget) -> Outcome<Value> {
    let part = match indices {
        [r @ Value::List(_), c] | [r, c @ Value::List(_)] => return block(matrix, r, c, budget),
        [r, c] => grids::entry(matrix, grids::cell(matrix, r, c)?)?,
        _ => grids::line(matrix, Line::Row(indices[0].position(matrix.size().0)?))?,
    };

    budget.spend(match &part {
        Value::List(row) if matrix.small().is_some() => {
            2 * row.items.len() - row.items.len().min(SHORT_ROW)
        }
        Value::List(_) | Value::Symbolic(_) => part.cost(),
        _ => 0,
    })?;
    Ok(part)
}

#[inline]
fn position(list: &List, k: &Value) -> Outcome<usize> {
    if list.items.is_empty() {
        bail!("an empty list has no item {}", k.brief());
    }
    k.position(list.items.len()).map_err(|error| match k {
        Value::Integer(0) => error.help("positions count from 1"),
        _ => error,
    })
}

/// `d[a, b]` is `d[[a, b]]`.
fn key_of(indices: &[Value], budget: &Budget) -> Outcome<Value> {
    let key = if let [key] = indices { key.clone() } else { Value::list(indices.to_vec())? };
    pay_for_lookup(&key, budget)?;
    Ok(key)
}

/// Takes the steps for hashing a key and comparing it.
#[inline]
pub fn pay_for_lookup(key: &Value, budget: &Budget) -> Outcome<()> {
    Ok(budget.spend(LOOKUP_STEPS + key.cost())?)
}

fn no_key(key: &Value) -> Diagnostic {
    Diagnostic::error(format!("this dictionary has no key {}", key.brief()))
        .help("ask first with `key in d`, or write `get(d, key, otherwise)`")
}

fn no_such_part(target: &Value, indices: &[Value]) -> Diagnostic {
    let positions = text::count(indices.len(), "position");
    let error = Diagnostic::error(format!("{} cannot take {positions} in brackets", target.noun()));
    match (target, indices) {
        (Value::List(_), [_, _]) => error.help("in a list of lists, write `xs[r][c]`"),
        _ => error,
    }
}

/// One position, or each of a list of them.
fn positions(picked: &Value, count: usize) -> Outcome<Vec<usize>> {
    let all =
        if let Value::List(list) = picked { &list.items } else { std::slice::from_ref(picked) };
    all.iter().map(|k| k.position(count)).collect()
}

fn characters(text: &str, picked: &Value, budget: &Budget) -> Outcome<Value> {
    budget.spend(30 + 2 * text.len() + picked.cost())?;
    let all: Vec<char> = text.chars().collect();
    Ok(positions(picked, all.len())?.into_iter().map(|k| all[k]).collect::<String>().into())
}

/// Some rows and columns of a grid. With only one row or column, they are a list.
fn block(matrix: &Matrix, rows: &Value, columns: &Value, budget: &Budget) -> Outcome<Value> {
    let is_grid = matches!((rows, columns), (Value::List(_), Value::List(_)));
    let (rows, columns) = (positions(rows, matrix.size().0)?, positions(columns, matrix.size().1)?);
    budget.spend(30 * (1 + rows.len()) * (1 + columns.len()))?;

    let row = |&r: &usize| Value::try_list(columns.iter().map(|&c| grids::entry(matrix, (r, c))));
    if !is_grid {
        let cells = rows.iter().flat_map(|&r| columns.iter().map(move |&c| (r, c)));
        return Value::try_list(cells.map(|cell| grids::entry(matrix, cell)));
    }
    Ok(grids::from_rows(&Value::try_list(rows.iter().map(row))?)?.into())
}

/// What is behind a pointer, ready to change. If another value shares it, it is copied first.
#[inline]
fn unshared<'v, T: Clone>(
    pointer: &'v mut Shared<T>,
    steps: impl FnOnce(&T) -> usize,
    budget: &Budget,
) -> Outcome<&'v mut T> {
    if !pointer.is_unique() {
        budget.spend(30 + steps(pointer))?;
    }
    Ok(Shared::make_mut(pointer))
}

/// A list, ready to change.
#[inline]
pub fn own_list<'v>(list: &'v mut Shared<List>, budget: &Budget) -> Outcome<&'v mut List> {
    unshared(list, |list| 4 * list.items.len(), budget)
}

/// A set or dictionary, ready to change.
#[inline]
pub fn own_dictionary<'v>(
    dictionary: &'v mut Shared<Dictionary>,
    budget: &Budget,
) -> Outcome<&'v mut Dictionary> {
    unshared(dictionary, |dictionary| 12 * dictionary.entries.len(), budget)
}

/// Changes the part of a value that a path leads to. `widths` says how many of the indices stand in
/// each pair of brackets.
pub fn change<T>(
    whole: &mut Value,
    indices: &[Value],
    widths: &mut dyn Iterator<Item = usize>,
    edit: Edit<T>,
    budget: &Budget,
) -> Outcome<T> {
    let Some(width) = widths.next() else { return (edit.apply)(whole) };
    let (here, later) = indices.split_at(width);
    budget.spend(6)?;

    let (may_add, is_last) = (edit.may_add, later.is_empty());
    let mut descend = |part: &mut Value, bulk: &mut Bulk| {
        bulk.remove(part.bulk());
        let result = change(part, later, widths, Edit { may_add, apply: edit.apply }, budget)?;
        bulk.add(part.bulk())?;
        Ok(result)
    };

    match (whole, here) {
        (Value::List(list), [k]) => {
            let k = position(list, k)?;
            let List { items, bulk } = own_list(list, budget)?;
            descend(&mut items[k], bulk)
        }
        (Value::Record(fields), [name]) => {
            let name = name.text()?;
            budget.spend(fields.entries.len())?;
            let Some(k) = fields.entries.iter().position(|(own, _)| **own == *name) else {
                return Err(fields.lacks(name));
            };
            let fields = unshared(fields, |fields| 8 * fields.entries.len(), budget)?;
            descend(&mut fields.entries[k].1, &mut fields.bulk)
        }
        (Value::Dictionary(dictionary), [_, ..]) => {
            let key = dictionary.key(key_of(here, budget)?)?;
            let dictionary = own_dictionary(dictionary, budget)?;
            if let Some(entry) = dictionary.entries.get_mut(&key) {
                return descend(entry, &mut dictionary.bulk);
            }
            if !(may_add && is_last) {
                return Err(no_key(&key.0));
            }

            let mut entry = Value::Blank;
            let result = descend(&mut entry, &mut Bulk::default())?;
            dictionary.insert(key, entry).map(|()| result)
        }
        (Value::Grid(matrix), [r, c]) => {
            let cell = grids::cell(matrix, r, c)?;
            let mut entry = matrix.get(cell).map_or(Value::Blank, Value::from);
            let result = descend(&mut entry, &mut Bulk::default())?;

            if Arc::strong_count(matrix) > 1 {
                budget.spend(matrix.cost())?;
            }
            let matrix = Arc::make_mut(matrix);
            budget.spend(4 * matrix.set(cell, entry.entry()?)?)?;
            Ok(result)
        }
        (Value::Grid(_), [_]) => bail!("a grid is changed one cell at a time, as in `g[r, c] = 1`"),
        (Value::Text(_), _) => bail!("a part of a text cannot be changed; use `chars` and `join`"),
        (other, _) => Err(no_such_part(other, here)),
    }
}

/// What is done to the part at the end of a path.
pub struct Edit<'e, T> {
    /// Whether it gives the part a value without reading it, so that a key may be a new one.
    pub may_add: bool,
    pub apply: &'e mut dyn FnMut(&mut Value) -> Outcome<T>,
}
