//! How a knight moves.

use crate::maths::grid::Cell;

/// Rows down and columns right, in order round the compass. A *direction* is a place in this list.
pub const MOVES: [(isize, isize); 8] =
    [(-2, 1), (-1, 2), (1, 2), (2, 1), (2, -1), (1, -2), (-1, -2), (-2, -1)];

/// The direction that undoes another, which is half way round the compass from it.
pub fn opposite(direction: usize) -> usize {
    (direction + 4) % 8
}

/// Where a move lands, if that is on the board.
pub fn leap((r, c): Cell, direction: usize, (rows, columns): (usize, usize)) -> Option<Cell> {
    // A move off the top or left wraps round to a place far off the board.
    let (down, right) = MOVES[direction];
    let (r, c) = (r.wrapping_add_signed(down), c.wrapping_add_signed(right));
    (r < rows && c < columns).then_some((r, c))
}

/// The cells of the board that are a move away.
pub fn leaps(cell: Cell, size: (usize, usize)) -> impl Iterator<Item = Cell> {
    (0..8).filter_map(move |direction| leap(cell, direction, size))
}

/// The direction from one cell to another, if they are a move apart.
pub fn direction(from: Cell, to: Cell) -> Option<usize> {
    let step = (to.0 as isize - from.0 as isize, to.1 as isize - from.1 as isize);
    MOVES.iter().position(|&known| known == step)
}
