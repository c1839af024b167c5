//! Covers a board of 3 rows. Blocks so narrow cannot be spliced, so the tour grows outwards from
//! one block, by detours through 3×4 cells at a time.

use super::block::{BLOCK_SIDE, CoveredBlock};
use super::links::KnightLinks;
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::Cell;
use crate::maths::random::Random;

/// A path through 3×4 cells, from the bottom to the middle of their first column.
#[rustfmt::skip]
const DETOUR: [Cell; 12] = [
    (2, 0), (1, 2), (0, 0), (2, 1), (1, 3), (0, 1),
    (2, 2), (0, 3), (1, 1), (2, 3), (0, 2), (1, 0),
];

/// One piece that covers the board, open at `start` if there is one. `None` means that this
/// attempt's block could not be extended.
pub fn cover(
    length: usize,
    start: Option<Cell>,
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<KnightLinks>> {
    let detours = length.saturating_sub(BLOCK_SIDE) / 4;
    let width = length - 4 * detours;

    // As many detours go on the left as keep the start three columns into the block.
    let room_on_left = start.map_or(0, |(_, c)| c.saturating_sub(3) / 4);
    let left = 4 * detours.min(room_on_left);
    let right = left + width - 1;

    let block = CoveredBlock::new((3, width), start.map(|(r, c)| (r, c - left)), random, budget)?;
    let mut links = KnightLinks::new((3, length));
    links.paste(&block.links, (0, left));

    let is_whole = (right..length - 1).step_by(4).all(|edge| add_detour(&mut links, edge, 1))
        && (4..=left).rev().step_by(4).all(|edge| add_detour(&mut links, edge, -1));
    Ok(is_whole.then_some(links))
}

/// Takes in the four columns beyond the column `edge`, to the right if `outward` is 1 and to the
/// left if it is −1. Says whether it could.
fn add_detour(links: &mut KnightLinks, edge: usize, outward: isize) -> bool {
    let column = |beyond: isize| edge.wrapping_add_signed(outward * beyond);

    // The detour replaces one of the two moves from the corner, which an end of the tour may lack.
    let corner = (0, edge);
    let inner = (2, column(-1));
    if !links.neighbours(corner).any(|cell| cell == inner) {
        return false;
    }
    links.toggle(inner, corner);

    let mut from = corner;
    for to in DETOUR.map(|(r, c)| (r, column(c as isize + 1))) {
        links.toggle(from, to);
        from = to;
    }
    links.toggle(from, inner);
    true
}
