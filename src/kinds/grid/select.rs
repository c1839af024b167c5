//! The items of `highlight=` that depend on a grid's entries.

use crate::base::diagnostic::{Outcome, bail};
use crate::figure::{Selection, Selector};
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid, Line};
use crate::maths::matrix::Matrix;
use crate::maths::scalar::Scalar;
use std::collections::HashMap;

/// The cells that one item names.
pub fn cells(
    selector: &Selector,
    matrix: &Matrix,
    first_stage: Option<&Matrix>,
) -> Outcome<Vec<Cell>> {
    let is_listed = |entry: &Scalar| entry.small().is_some_and(|number| selector.lists(number));

    let (rows, columns) = matrix.size();
    let (mut main, mut broken) = (Vec::new(), Vec::new());
    if rows == columns {
        main.extend(Line::main_diagonals(rows));
        broken.extend(Line::broken_diagonals(rows));
    }
    let all = || Line::rows_and_columns((rows, columns)).chain(main.clone()).chain(broken.clone());

    match selector.selection {
        Selection::Swapped => match first_stage {
            Some(start) => Ok(matrix.differences(start).collect()),
            None => bail!(
                "only `doubly-even`, `spring` and `strachey` swap cells, before any transform"
            ),
        },
        Selection::Number => {
            let has_one = |cell: &Cell| matrix.get(*cell).is_some_and(|entry| is_listed(&entry));
            Ok(matrix.positions().filter(has_one).collect())
        }
        Selection::Repeats => Ok(repeats(&matrix.scalars()?)),
        Selection::MagicDiagonal => {
            let grid = matrix.scalars()?;
            let constant = sum(&grid, Line::Row(0));
            Ok(lines_with(&grid, main, |sum| *sum == constant))
        }
        Selection::Sum => Ok(lines_with(&matrix.scalars()?, all(), is_listed)),
        Selection::BrokenSum => Ok(lines_with(&matrix.scalars()?, broken, is_listed)),
        Selection::SquareSum => {
            let budget = Budget::default();
            let squares = matrix.scalars()?.try_map(|entry| entry.times(entry, &budget))?;
            Ok(lines_with(&squares, all(), is_listed))
        }

        Selection::Row
        | Selection::Column
        | Selection::Diagonal
        | Selection::Antidiagonal
        | Selection::Diagonals
        | Selection::Broken
        | Selection::Cell
        | Selection::Block
        | Selection::Quad
        | Selection::Frame => selector.by_place(matrix.size()),
    }
}

fn repeats(grid: &Grid<Scalar>) -> Vec<Cell> {
    let mut times: HashMap<&Scalar, usize> = HashMap::new();
    for entry in grid.cells() {
        *times.entry(entry).or_default() += 1;
    }
    grid.positions().filter(|&cell| times[&grid[cell]] > 1).collect()
}

fn sum(grid: &Grid<Scalar>, line: Line) -> Scalar {
    grid.line(line).fold(Scalar::ZERO, |sum, entry| &sum + entry)
}

/// The cells of the lines whose sums pass a test.
fn lines_with(
    grid: &Grid<Scalar>,
    lines: impl IntoIterator<Item = Line>,
    is_wanted: impl Fn(&Scalar) -> bool,
) -> Vec<Cell> {
    let wanted = lines.into_iter().filter(|&line| is_wanted(&sum(grid, line)));
    wanted.flat_map(|line| line.cells(grid.size())).collect()
}
