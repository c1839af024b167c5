//! Squares in which each entry comes once in each row and column.

use super::entry::{Entry, tally};
use super::sums::is_square;
use super::verdict::{Verdict, require};
use crate::maths::grid::{At, Grid, Line};
use std::collections::HashSet;

fn is_nonzero<T: Entry>(entry: &T) -> bool {
    entry.integer() != Some(0)
}

/// No entry that `counts` comes twice in a row or column.
fn once_in_each_line<T: Entry>(grid: &Grid<T>, counts: impl Fn(&T) -> bool) -> Verdict {
    for line in Line::rows_and_columns(grid.size()) {
        let mut seen = HashSet::new();
        for entry in grid.line(line).filter(|entry| counts(entry)) {
            require(seen.insert(entry), || {
                format!("{entry} appears twice in {}", line.name(grid.columns()))
            })?;
        }
    }
    Ok(())
}

/// Each row and column holds the same n entries once each.
pub fn latin<T: Entry>(grid: &Grid<T>) -> Verdict {
    is_square(grid)?;
    once_in_each_line(grid, |_| true)?;

    let alphabet: HashSet<&T> = grid.line(Line::Row(0)).collect();
    match grid.positions().find(|&cell| !alphabet.contains(&grid[cell])) {
        Some(cell) => Err(format!("{} at {} is not in row 1", grid[cell], At(cell)).into()),
        None => Ok(()),
    }
}

/// A latin square in which some entries are turned to zero wherever they stand.
pub fn partial_latin<T: Entry>(grid: &Grid<T>) -> Verdict {
    is_square(grid)?;
    once_in_each_line(grid, is_nonzero)?;

    let n = grid.rows();
    let times = tally(grid.cells());
    for entry in grid.cells().iter().filter(|entry| is_nonzero(*entry)) {
        require(times[entry] == n, || format!("{entry} is in {} of the {n} rows", times[entry]))?;
    }
    Ok(())
}

/// One and the same entry in each row and column, and zero elsewhere.
pub fn satin<T: Entry>(grid: &Grid<T>) -> Verdict {
    is_square(grid)?;

    for line in Line::rows_and_columns(grid.size()) {
        let count = grid.line(line).filter(|entry| is_nonzero(*entry)).count();
        require(count == 1, || {
            format!("{} has {count} entries that are not zero", line.name(grid.columns()))
        })?;
    }
    partial_latin(grid)
}
