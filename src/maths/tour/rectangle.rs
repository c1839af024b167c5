//! A tour of any rectangle that has one, in time linear in its cells.

use super::board::Board;
use super::{existence, patchwork, strip};
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid, Symmetry};
use crate::maths::random::Random;

/// A tour with 1 at `start`. A seed always gives the same one.
pub fn tour(
    size: (usize, usize),
    closed: bool,
    start: Cell,
    seed: u64,
    budget: &Budget,
) -> Made<Board> {
    existence::admit(size, closed, start, budget)?;
    if size == (1, 1) {
        return Ok(Grid::filled(1, 1, 1));
    }

    let cells = size.0 * size.1;
    budget.spend(8 * cells)?;

    let mut random = Random::new(seed);
    loop {
        if let Some(board) = attempt(size, closed, start, &mut random, budget)? {
            return Ok(board);
        }
        budget.spend(cells)?;
    }
}

fn attempt(
    (rows, columns): (usize, usize),
    closed: bool,
    start: Cell,
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<Board>> {
    if columns == 3 && rows != 3 {
        let lying = attempt((columns, rows), closed, (start.1, start.0), random, budget)?;
        return Ok(lying.map(|board| board.turned(Symmetry::Transpose)));
    }

    let open_end = if closed { None } else { Some(start) };
    let links = if rows == 3 {
        strip::cover(columns, open_end, random, budget)?
    } else {
        patchwork::cover((rows, columns), open_end, random, budget)?
    };
    Ok(links.map(|links| links.numbered(start)))
}
