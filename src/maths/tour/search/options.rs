//! What a search for magic tours is asked to find.

use crate::maths::grid::Line;
use crate::maths::tour::board::Board;
use crate::maths::{Made, Refusal};

/// The longest side of a magic tour that is searched for.
const MAX_ORDER: usize = 64;

/// The settings of a search. The same ones always give the same tours, in the same order.
#[derive(Debug, Clone)]
pub struct Options {
    /// The side of the board.
    pub order: usize,
    /// Decides every random choice.
    pub seed: u64,
    /// Also try two strands, refilling and renumbering.
    pub widen: bool,
    /// This search takes part `shard.0`, from 0, of `shard.1`.
    pub shard: (usize, usize),
    /// Sums of the two diagonals to steer towards.
    pub diagonals: Option<[i64; 2]>,
}

impl Options {
    /// The sums wanted of the diagonals, which are the magic constant unless others are given.
    pub fn aim(&self) -> [i64; 2] {
        self.diagonals.unwrap_or([magic_constant(self.order); 2])
    }
}

/// The sum of each line of a magic tour.
pub fn magic_constant(order: usize) -> i64 {
    (order * (order * order + 1) / 2) as i64
}

/// The sum of the numbers along a line.
pub fn line_sum(board: &Board, line: Line) -> i64 {
    board.line(line).map(|&number| i64::from(number)).sum()
}

/// The sums of the main diagonal and the antidiagonal.
pub fn diagonals(board: &Board) -> [i64; 2] {
    Line::main_diagonals(board.rows()).map(|line| line_sum(board, line))
}

/// How far the diagonals are from two sums, taken either way round.
pub fn distance(board: &Board, [a, b]: [i64; 2]) -> i64 {
    let [main, anti] = diagonals(board);
    let straight = (main - a).abs() + (anti - b).abs();
    let crossed = (main - b).abs() + (anti - a).abs();
    straight.min(crossed)
}

/// Refuses a board that has no magic tour, or that is too large.
pub fn admit(order: usize) -> Made<()> {
    let why = if order % 2 == 1 {
        "no board with odd sides has a magic tour (Jelliss, 2003)".into()
    } else if order % 4 == 2 {
        "no board with sides 2 more than a multiple of 4 has a magic tour (Jelliss, 2003)".into()
    } else if order < 8 {
        "it has no knight's tour".into()
    } else if order > MAX_ORDER {
        format!("the search stops at {MAX_ORDER}×{MAX_ORDER}")
    } else {
        return Ok(());
    };

    Err(Refusal::new(format!("no magic tour of the {order}×{order} board can be made: {why}"))
        .help(format!("the side must be 8, 12, 16, … up to {MAX_ORDER}")))
}
