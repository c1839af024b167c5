//! Properties of knight's tours, given as a board with each cell's number on it.

use super::{Verdict, require, square};
use crate::maths::grid::{At, Cell, Grid};

fn a_knight_apart(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2
}

/// The cell of each number in turn, if the board holds 1 to its size.
fn route(board: &Grid<i32>) -> Result<Vec<[u16; 2]>, super::Witness> {
    square::normal(board)?;
    let mut route = vec![[0; 2]; board.cells().len()];
    for (r, row) in board.each_row().enumerate() {
        for (c, &number) in row.iter().enumerate() {
            route[number as usize - 1] = [r as u16, c as u16];
        }
    }
    Ok(route)
}

fn moves(board: &Grid<i32>, closing: bool) -> Verdict {
    let route = route(board)?;
    let cell = |k: usize| (usize::from(route[k][0]), usize::from(route[k][1]));
    let last = route.len() - 1;
    let mut pairs = (0..last).map(|k| (k, k + 1)).chain(closing.then_some((last, 0)));
    match pairs.find(|&(a, b)| !a_knight_apart(cell(a), cell(b))) {
        Some((a, b)) => Err(format!(
            "from {} at {} to {} at {} is not a knight's move",
            a + 1,
            At(cell(a)),
            b + 1,
            At(cell(b))
        )
        .into()),
        None => Ok(()),
    }
}

pub fn tour(board: &Grid<i32>) -> Verdict {
    moves(board, false)
}

pub fn closed(board: &Grid<i32>) -> Verdict {
    moves(board, true)
}

/// The numbers, other than 1, from which a closed tour can be renumbered to be semimagic.
pub fn magic_starts(board: &Grid<i32>) -> Result<Vec<usize>, super::Witness> {
    closed(board)?;
    let (rows, columns) = (board.rows() as i64, board.columns() as i64);
    let cells = rows * columns;
    let (row_sums, column_sums) = (square::row_sums(board), square::column_sums(board));
    // Starting k later lowers every number by k, and lifts the k that were passed by the board's size.
    let (mut passed_in_row, mut passed_in_column) =
        (vec![0; board.rows()], vec![0; board.columns()]);
    let level = |sums: &[i64], passed: &[i64]| {
        sums.iter()
            .zip(passed)
            .all(|(sum, count)| sum + count * cells == sums[0] + passed[0] * cells)
    };
    let mut starts = Vec::new();
    for (k, [r, c]) in route(board)?.into_iter().enumerate().take(cells as usize - 1) {
        passed_in_row[usize::from(r)] += 1;
        passed_in_column[usize::from(c)] += 1;
        if level(&row_sums, &passed_in_row) && level(&column_sums, &passed_in_column) {
            starts.push(k + 2);
        }
    }
    Ok(starts)
}

/// Closed and semimagic, and still semimagic when renumbered from some other cell.
pub fn cyclic(board: &Grid<i32>) -> Verdict {
    let starts = magic_starts(board)?;
    square::semimagic(board)?;
    require(!starts.is_empty(), || "no other start makes the rows and columns agree".into())
}
