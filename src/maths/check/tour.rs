//! Properties of knight's tours, given as a board with each cell's number on it.

use super::square::{column_sums, normal, row_sums, semimagic};
use super::verdict::{Verdict, Witness, require};
use crate::maths::grid::{At, Cell, Grid, MAX_SIDE};

/// The cell of each number in turn. Short coordinates keep the route of a large board in the cache.
struct Visits(Vec<[u16; 2]>);

const _: () = assert!(MAX_SIDE <= u16::MAX as usize);

impl Visits {
    /// Fails unless the board holds 1 to its size.
    fn read(board: &Grid<i32>) -> Result<Self, Witness> {
        normal(board)?;

        let mut cells = vec![[0; 2]; board.cells().len()];
        for (r, row) in board.each_row().enumerate() {
            for (c, &number) in row.iter().enumerate() {
                cells[number as usize - 1] = [r as u16, c as u16];
            }
        }
        Ok(Self(cells))
    }

    fn last(&self) -> usize {
        self.0.len()
    }

    fn cell(&self, number: usize) -> Cell {
        let [r, c] = self.0[number - 1];
        (r.into(), c.into())
    }

    /// A knight's move goes two cells one way and one the other, and nothing else has product 2.
    #[inline]
    fn is_a_move(&self, from: usize, to: usize) -> bool {
        let (a, b) = (self.cell(from), self.cell(to));
        a.0.abs_diff(b.0) * a.1.abs_diff(b.1) == 2
    }

    fn no_move(&self, from: usize, to: usize) -> String {
        let (a, b) = (At(self.cell(from)), At(self.cell(to)));
        format!("from {from} at {a} to {to} at {b} is not a knight's move")
    }

    fn is_tour(&self) -> Verdict {
        match (1..self.last()).find(|&number| !self.is_a_move(number, number + 1)) {
            Some(number) => Err(self.no_move(number, number + 1).into()),
            None => Ok(()),
        }
    }

    fn is_closed_tour(&self) -> Verdict {
        self.is_tour()?;
        require(self.is_a_move(self.last(), 1), || self.no_move(self.last(), 1))
    }
}

/// The board holds 1 to its size, and each number is a knight's move from the one before.
pub fn tour(board: &Grid<i32>) -> Verdict {
    Visits::read(board)?.is_tour()
}

/// A tour whose last cell is a knight's move from its first.
pub fn closed(board: &Grid<i32>) -> Verdict {
    Visits::read(board)?.is_closed_tour()
}

/// The numbers, other than 1, from which a closed tour can be renumbered to be semimagic.
pub fn magic_starts(board: &Grid<i32>) -> Result<Vec<usize>, Witness> {
    let visits = Visits::read(board)?;
    visits.is_closed_tour()?;

    // Starting k later lowers every number by k, which is the same for all lines of one length,
    // and lifts the k numbers that were passed by the size of the board.
    let lift = visits.last() as i64;
    let (mut rows, mut columns) = (row_sums(board), column_sums(board));
    let are_level = |sums: &[i64]| sums.iter().all(|&sum| sum == sums[0]);

    let mut starts = Vec::new();
    for passed in 1..visits.last() {
        let (r, c) = visits.cell(passed);
        rows[r] += lift;
        columns[c] += lift;
        if are_level(&rows) && are_level(&columns) {
            starts.push(passed + 1);
        }
    }
    Ok(starts)
}

/// Closed and semimagic, and still semimagic when renumbered from some other cell.
pub fn cyclic(board: &Grid<i32>) -> Verdict {
    let starts = magic_starts(board)?;
    semimagic(board)?;
    require(!starts.is_empty(), || "no other start makes the rows and columns agree".into())
}
