//! A set of knight's moves that gives every cell two neighbours: loops, and at most one open path.
//!
//! Two such pieces become one wherever a move of each lies beside a move of the other:
//! drop a–b and c–d, and take a–c and b–d.

use super::board::Board;
use super::knight::{MOVES, direction, leap, leaps, opposite};
use crate::maths::bits::{bits, has};
use crate::maths::grid::{Cell, Grid};
use crate::maths::random::Random;

/// Which pieces have been joined, as a union-find forest.
pub struct JoinedPieces {
    parent: Vec<usize>,
    /// How many separate pieces are left.
    pub count: usize,
}

impl JoinedPieces {
    /// So many pieces, of which none is joined to another.
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count).collect(), count }
    }

    /// The lowest of the pieces that are joined to this one.
    pub fn find(&mut self, mut piece: usize) -> usize {
        while self.parent[piece] != piece {
            self.parent[piece] = self.parent[self.parent[piece]];
            piece = self.parent[piece];
        }
        piece
    }

    fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        if a != b {
            self.parent[a.max(b)] = a.min(b);
            self.count -= 1;
        }
    }
}

/// Some moves on a board, without their directions of travel.
#[derive(Clone)]
pub struct KnightLinks {
    /// For each cell, one bit for each direction in which it is linked.
    directions: Grid<u8>,
}

impl KnightLinks {
    /// A board without links.
    pub fn new((rows, columns): (usize, usize)) -> Self {
        Self { directions: Grid::filled(rows, columns, 0) }
    }

    /// A random cover by loops, with one open path if it has `ends`. It is a matching between the
    /// two colours of the board, grown along alternating paths.
    pub fn cover(
        size: (usize, usize),
        ends: Option<[Cell; 2]>,
        random: &mut Random,
    ) -> Option<Self> {
        let (rows, columns) = size;
        let mut wanted = Grid::filled(rows, columns, 2);
        if let Some([start, end]) = ends {
            wanted[start] -= 1;
            wanted[end] -= 1;
        }

        let mut links = Self::new(size);
        for place in random.order(rows * columns) {
            let cell = wanted.cell_at(place);
            while links.degree(cell) < wanted[cell] {
                let mut seen = Grid::filled(rows, columns, false);
                if !links.augment(cell, &wanted, &mut seen, random) {
                    return None;
                }
            }
        }
        Some(links)
    }

    fn degree(&self, cell: Cell) -> u32 {
        self.directions[cell].count_ones()
    }

    /// Gives a cell one more link if it can, and leaves no other cell with fewer.
    fn augment(
        &mut self,
        from: Cell,
        wanted: &Grid<u32>,
        seen: &mut Grid<bool>,
        random: &mut Random,
    ) -> bool {
        seen[from] = true;

        let first = random.below(8);
        let directions = (first..first + 8).map(|d| d % 8);
        let unused = directions.filter(|&d| !has(self.directions[from].into(), d));
        let options: Vec<Cell> = unused.filter_map(|d| leap(from, d, wanted.size())).collect();

        if let Some(&to) = options.iter().find(|&&to| self.degree(to) < wanted[to]) {
            self.toggle(from, to);
            return true;
        }

        // Every option is full, so take one from a rival that can find another.
        for to in options {
            for rival in self.neighbours(to) {
                if !seen[rival] && self.augment(rival, wanted, seen, random) {
                    self.toggle(to, rival);
                    self.toggle(from, to);
                    return true;
                }
            }
        }
        false
    }

    /// Copies in the links of a smaller board, with its top left corner at a cell.
    pub fn paste(&mut self, block: &Self, (top, left): Cell) {
        let columns = self.directions.columns();
        for (r, row) in block.directions.each_row().enumerate() {
            let start = (top + r) * columns + left;
            self.directions.cells_mut()[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// The cells to which a cell is linked now.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let size = self.directions.size();
        bits(self.directions[cell].into()).filter_map(move |d| leap(cell, d, size))
    }

    /// Links two cells that are a move apart, or parts them if they were linked.
    pub fn toggle(&mut self, a: Cell, b: Cell) {
        if let Some(d) = direction(a, b) {
            self.directions[a] ^= 1 << d;
            self.directions[b] ^= 1 << opposite(d);
        }
    }

    /// The piece of each cell, numbered from 0, and the number of pieces.
    pub fn pieces(&self) -> (Grid<usize>, usize) {
        const UNSEEN: usize = usize::MAX;
        let mut piece_of = self.directions.map(|_| UNSEEN);
        let mut count = 0;

        for first in self.directions.positions() {
            if piece_of[first] != UNSEEN {
                continue;
            }

            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                piece_of[cell] = count;
                pending.extend(self.neighbours(cell).filter(|&next| piece_of[next] == UNSEEN));
            }
            count += 1;
        }
        (piece_of, count)
    }

    /// Joins the piece through `a` to another that runs beside it there, and says whether one did.
    pub fn splice(
        &mut self,
        a: Cell,
        piece_of: impl Fn(Cell) -> usize,
        pieces: &mut JoinedPieces,
    ) -> bool {
        for c in leaps(a, self.directions.size()) {
            if pieces.find(piece_of(a)) == pieces.find(piece_of(c)) {
                continue;
            }

            for b in self.neighbours(a) {
                if let Some(d) = self.neighbours(c).find(|&d| direction(b, d).is_some()) {
                    for (from, to) in [(a, b), (c, d), (a, c), (b, d)] {
                        self.toggle(from, to);
                    }
                    pieces.unite(piece_of(a), piece_of(c));
                    return true;
                }
            }
        }
        false
    }

    /// Follows the links of a single piece from a cell, and numbers the cells on the way.
    pub fn numbered(&self, (r, c): Cell) -> Board {
        let (rows, columns) = self.directions.size();
        let directions = self.directions.cells();
        let strides = MOVES.map(|(down, right)| down * columns as isize + right);

        let mut numbers = vec![0; rows * columns];
        let mut at = r * columns + c;
        let mut way_back = 0u8;
        for number in 1..=(rows * columns) as i32 {
            numbers[at] = number;

            // The end of an open path has no way on, and the move that stands in is never used.
            let onward = (directions[at] & !way_back).trailing_zeros() as usize % 8;
            at = at.wrapping_add_signed(strides[onward]);
            way_back = 1 << opposite(onward);
        }
        Grid::new(rows, columns, numbers)
    }
}
