//! General forms: the array of linear expressions that covers every solution of some conditions.

use super::algebra::System;
use super::budget::Budget;
use super::grid::{Cell, Grid, Line};
use super::number::Number;
use super::scalar::{Scalar, Symbol};
use super::{Made, Refusal};
use std::collections::HashMap;

pub const MAX_CELLS: usize = 1024;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Rows,
    Columns,
    Diagonals,
    Pandiagonal,
    Associative,
}

impl Condition {
    pub const ALL: [(&str, Self); 5] = [
        ("rows", Self::Rows),
        ("columns", Self::Columns),
        ("diagonals", Self::Diagonals),
        ("pandiagonal", Self::Pandiagonal),
        ("associative", Self::Associative),
    ];

    /// The sets of cells whose mean must be the mean of the whole array.
    fn groups(self, (rows, columns): (usize, usize)) -> Made<Vec<Vec<Cell>>> {
        let lines: Vec<Line> = match self {
            Self::Rows => (0..rows).map(Line::Row).collect(),
            Self::Columns => (0..columns).map(Line::Column).collect(),
            Self::Associative => {
                let pair = |r, c| vec![(r, c), (rows - 1 - r, columns - 1 - c)];
                return Ok(Grid::from_fn(rows, columns, pair).cells().to_vec());
            }
            _ if rows != columns => {
                return Err(Refusal::new(format!("a {rows}×{columns} array has no diagonals")));
            }
            Self::Diagonals => Line::main_diagonals(rows).to_vec(),
            Self::Pandiagonal => Line::rows_and_columns((rows, columns))
                .chain(Line::main_diagonals(rows))
                .chain(Line::broken_diagonals(rows))
                .collect(),
        };
        Ok(lines.into_iter().map(|line| line.cells((rows, columns)).collect()).collect())
    }
}

/// Solves for the last cells in terms of the first, and of `Z`, the line sum of a square,
/// or `X`, the mean entry of an oblong.
pub fn general(
    size: (usize, usize),
    conditions: &[Condition],
    budget: &Budget,
) -> Made<Grid<Scalar>> {
    let (rows, columns) = size;
    if rows * columns > MAX_CELLS {
        return Err(Refusal::new(format!("a general form may have at most {MAX_CELLS} cells")));
    }
    let names = Grid::from_fn(rows, columns, |r, c| match r * columns + c {
        k if rows * columns < 24 || size == (5, 5) => char::from(b'A' + k as u8).to_string(),
        _ => format!("a{}_{}", r + 1, c + 1),
    });
    let place: HashMap<&str, usize> = names.cells().iter().map(String::as_str).zip(1..).collect();
    let cells = names.map(|name| Scalar::symbol(name));
    let mean = if rows == columns {
        Scalar::symbol("Z").over(&(rows as i64).into())?
    } else {
        Scalar::symbol("X")
    };
    let mut system = System::default();
    for condition in conditions {
        for group in condition.groups(size)? {
            let share = mean.scaled(&Number::Small(-(group.len() as i64)));
            let miss = group.iter().fold(share, |sum, &cell| &sum + &cells[cell]);
            system.require(&miss, |symbol| place.get(&**symbol).copied(), budget)?;
        }
    }
    cells.try_map(|cell| system.reduce(cell, budget))
}

/// The expressions that are all zero just when a form meets a condition.
pub fn misses(form: &Grid<Scalar>, condition: Condition) -> Made<Vec<Scalar>> {
    let mean = |group: &[Cell]| {
        group
            .iter()
            .fold(Scalar::ZERO, |sum, &cell| &sum + &form[cell])
            .over(&(group.len() as i64).into())
    };
    let overall = mean(&form.positions().collect::<Vec<_>>())?;
    condition.groups(form.size())?.iter().map(|group| Ok(&mean(group)? - &overall)).collect()
}

/// The number of independent ways in which the entries can vary.
pub fn dimension(form: &Grid<Scalar>, budget: &Budget) -> Made<usize> {
    let mut system = System::default();
    for entry in form.cells() {
        system.require(&entry.part(|_| true), Symbol::clone, budget)?;
    }
    Ok(system.rank())
}
