//! A tour as a numbered board, and the other numberings of the same path.

use crate::maths::check;
use crate::maths::grid::Grid;

/// A board with each cell's place in the tour on it, from 1.
pub type Board = Grid<i32>;

/// The same path, walked from its other end.
pub fn reversed(board: &Board) -> Board {
    let cells = board.cells().len() as i32;
    board.map(|number| cells + 1 - number)
}

/// The same closed path, counted from the cell that holds `first`.
pub fn renumbered(board: &Board, first: i32) -> Board {
    let cells = board.cells().len() as i32;
    board.map(|number| (number - first).rem_euclid(cells) + 1)
}

/// Whether two tours draw the same lines, whatever their start and direction.
pub fn same_path(a: &Board, b: &Board) -> bool {
    // A closed tour may start anywhere, so it is compared from the top left corner.
    let standard = |board: &Board| match check::tour::closed(board) {
        Ok(()) => renumbered(board, board[(0, 0)]),
        Err(_) => board.clone(),
    };

    let a = standard(a);
    a == standard(b) || a == standard(&reversed(b))
}
