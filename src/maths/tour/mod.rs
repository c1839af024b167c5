//! Knight's tours: building them, counting them and searching for magic ones.

pub mod count;
mod links;
pub mod rectangle;
pub mod search;

use super::grid::{Cell, Grid};

/// A board with each cell's place in the tour on it, from 1.
pub type Board = Grid<i32>;

/// In order round the compass, so that move `d ^ 4` undoes move `d`.
const MOVES: [(isize, isize); 8] =
    [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];

fn leap((r, c): Cell, direction: usize, (rows, columns): (usize, usize)) -> Option<Cell> {
    let (down, right) = MOVES[direction];
    let to = (r.wrapping_add_signed(down), c.wrapping_add_signed(right));
    (to.0 < rows && to.1 < columns).then_some(to)
}

fn leaps(cell: Cell, size: (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..8).filter_map(move |direction| leap(cell, direction, size))
}

fn direction(from: Cell, to: Cell) -> Option<usize> {
    let step = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    MOVES.iter().position(|&known| known == step)
}

/// The places of the set bits, lowest first.
pub fn bits(mut mask: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (mask != 0).then(|| mask.trailing_zeros() as usize)?;
        mask &= mask - 1;
        Some(lowest)
    })
}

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
    let from = |board: &Board| {
        if super::check::tour::closed(board).is_ok() {
            renumbered(board, board[(0, 0)])
        } else {
            board.clone()
        }
    };
    from(a) == from(b) || from(a) == from(&reversed(b))
}
