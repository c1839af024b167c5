//! Between grids and lists: entries, lines, and a grid from its rows.

use super::value::{List, Value};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::{At, Cell, Grid, Line, MAX_SIDE};
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;

/// The entry in a cell. A blank is an error.
pub fn entry(matrix: &Matrix, cell: Cell) -> Outcome<Value> {
    match matrix.get(cell) {
        Some(entry) => Ok(entry.into()),
        None => bail!("cell {} is blank", At(cell)),
    }
}

/// The entries along a line, as a list.
pub fn line(matrix: &Matrix, line: Line) -> Outcome<Value> {
    if let (Matrix::Small(grid), Line::Row(r)) = (matrix, line) {
        let row = &grid.cells()[r * grid.columns()..][..grid.columns()];
        return Ok(List::of_integers(row).into());
    }
    Value::try_list(line.cells(matrix.size()).map(|cell| entry(matrix, cell)))
}

/// Every row, with `none` for a blank.
pub fn rows_with_blanks(matrix: &Matrix) -> Outcome<Vec<Vec<Value>>> {
    const MOST_CELLS: usize = 1_000_000;

    let (rows, columns) = matrix.size();
    if matrix.area() > MOST_CELLS {
        bail!("a {rows}×{columns} grid is too large for this");
    }
    let entry = |cell| matrix.get(cell).map_or(Value::Blank, Value::from);
    Ok((0..rows).map(|r| (0..columns).map(|c| entry((r, c))).collect()).collect())
}

/// The cell in a row and a column that count from 1.
pub fn cell(matrix: &Matrix, row: &Value, column: &Value) -> Outcome<Cell> {
    cell_among(matrix.size(), row, column)
}

/// The same, for a grid of some size.
pub fn cell_among((rows, columns): (usize, usize), row: &Value, column: &Value) -> Outcome<Cell> {
    Ok((row.position(rows)?, column.position(columns)?))
}

/// The error for a board to be toured or tiled, whose 0s may have been meant as holes.
pub fn zeros_are_no_holes() -> Diagnostic {
    Diagnostic::error("this board has 0s and 1s, and no blank, so it has no holes")
        .help("a hole is `none`, as in `if claim then 1 else none`")
}

/// Every entry, if all are numbers.
pub fn numbers(matrix: &Matrix) -> Outcome<Grid<Number>> {
    matrix.scalars()?.try_map(|entry| Value::from(entry.clone()).number())
}

/// A grid from a list of rows. An item that is itself a grid is a block of it.
pub fn from_rows(rows: &Value) -> Outcome<Matrix> {
    let rows: Vec<&[Value]> = rows.items()?.iter().map(Value::items).collect::<Outcome<_>>()?;
    let Some(first) = rows.first().and_then(|row| row.first()) else {
        bail!("a grid needs at least one entry")
    };

    let size = |item: &Value| if let Value::Grid(block) = item { block.size() } else { (1, 1) };
    let (tall, wide) = size(first);
    let is_regular = |row: &&[Value]| {
        row.len() == rows[0].len() && row.iter().all(|item| size(item) == (tall, wide))
    };
    if !rows.iter().all(is_regular) {
        bail!("the rows of a grid must be equally long, and its blocks of one size");
    }

    let whole = (tall * rows.len(), wide * rows[0].len());
    if whole.0.max(whole.1) > MAX_SIDE {
        bail!("this grid has a side longer than the limit of {MAX_SIDE}");
    }
    Matrix::build(whole, |(r, c)| match &rows[r / tall][c / wide] {
        Value::Grid(block) => Ok(block.get((r % tall, c % wide))),
        item => item.entry(),
    })
}
