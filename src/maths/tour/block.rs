//! Covers a small board with as few pieces as it can have: draw loops at random, and splice them.

use super::knight::direction;
use super::links::{JoinedPieces, KnightLinks};
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::random::Random;

/// The usual side of a block.
pub const BLOCK_SIDE: usize = 10;

/// A block with one piece, or with two where it is 4 wide and so has no closed tour.
pub struct CoveredBlock {
    /// Its moves.
    pub links: KnightLinks,
    /// The piece of each cell, from 0.
    pub piece_of: Grid<usize>,
    /// How many pieces there are.
    pub pieces: usize,
}

impl CoveredBlock {
    /// Covers a block by an open path from `start`, or without one by loops.
    pub fn new(
        size: (usize, usize),
        start: Option<Cell>,
        random: &mut Random,
        budget: &Budget,
    ) -> Made<Self> {
        let (rows, columns) = size;
        let fewest = if start.is_none() && (rows == 4 || columns == 4) { 2 } else { 1 };

        loop {
            budget.spend(300 * rows * columns)?;
            let end = (random.below(rows), random.below(columns));
            if start.is_some_and(|start| !can_be_ends(size, start, end)) {
                continue;
            }

            let ends = start.map(|start| [start, end]);
            let Some(mut links) = KnightLinks::cover(size, ends, random) else { continue };
            if splice_down_to(fewest, &mut links) {
                let (piece_of, pieces) = links.pieces();
                return Ok(Self { links, piece_of, pieces });
            }
        }
    }
}

/// Whether a tour that is meant to be open might run between two cells.
fn can_be_ends((rows, columns): (usize, usize), start: Cell, end: Cell) -> bool {
    // Colours alternate, so the ends are alike just when the cells are odd in number.
    let have_same_colour = (start.0 + start.1) % 2 == (end.0 + end.1) % 2;
    let colours_fit = have_same_colour == (rows * columns % 2 == 1);

    // Ends a move apart close the tour. That cannot be helped from a cell that serves two corners.
    let serves_corners = rows == 3 && start.0 == 1 && (start.1 == 2 || start.1 + 3 == columns);
    let closes = direction(start, end).is_some() && !serves_corners;

    end != start && colours_fit && !closes
}

/// Splices pieces together, and says whether they came down to `fewest`.
fn splice_down_to(fewest: usize, links: &mut KnightLinks) -> bool {
    let (piece_of, count) = links.pieces();
    let mut pieces = JoinedPieces::new(count);

    while pieces.count > fewest {
        let has_spliced =
            piece_of.positions().any(|cell| links.splice(cell, |at| piece_of[at], &mut pieces));
        if !has_spliced {
            break;
        }
    }
    pieces.count == fewest
}
