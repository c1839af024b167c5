//! What is written in a puzzle's cells.

use crate::maths::grid::Grid;

/// For each cell, the place of its digit among the puzzle's digits. Blocks of a Kakuro hold 0.
pub type Answer = Grid<u8>;

/// The digits of a base, from 0. Ten and eleven in dozenal are X and Y.
pub fn digits(base: usize) -> Vec<char> {
    let symbols = if base == 12 { "0123456789XY" } else { "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" };
    symbols.chars().take(base).collect()
}
