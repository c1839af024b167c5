//! A set of knight's moves that gives every cell two neighbours: loops, and at most one open path.
//!
//! Two such pieces become one wherever a move of each lies beside a move of the other:
//! drop a–b and c–d, and take a–c and b–d.

use super::{Board, MOVES, bits, direction, leap};
use crate::maths::grid::{Cell, Grid};
use crate::maths::random::Random;

/// For each cell, one bit for each direction in which it is linked.
#[derive(Clone)]
pub struct Links(pub Grid<u8>);

/// Which pieces have been joined, as a union-find forest.
pub struct Pieces {
    parent: Vec<usize>,
    pub count: usize,
}

impl Pieces {
    pub fn new(count: usize) -> Self {
        Self { parent: (0..count).collect(), count }
    }

    pub fn find(&mut self, mut piece: usize) -> usize {
        while self.parent[piece] != piece {
            self.parent[piece] = self.parent[self.parent[piece]];
            piece = self.parent[piece];
        }
        piece
    }

    fn unite(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.parent[a.max(b)] = a.min(b);
        self.count -= usize::from(a != b);
    }
}

impl Links {
    /// A random cover by loops, with one open path if it has `ends`. It is a matching
    /// between the two colours of the board, grown along alternating paths.
    pub fn cover(
        size: (usize, usize),
        ends: Option<[Cell; 2]>,
        random: &mut Random,
    ) -> Option<Self> {
        let mut links = Self(Grid::filled(size.0, size.1, 0));
        let mut wanted = Grid::filled(size.0, size.1, 2u32);
        ends.into_iter().flatten().for_each(|end| wanted[end] -= 1);
        for cell in random.order(size.0 * size.1).into_iter().map(|k| wanted.cell_at(k)) {
            while links.0[cell].count_ones() < wanted[cell] {
                let mut seen = Grid::filled(size.0, size.1, false);
                if !links.augment(cell, &wanted, &mut seen, random) {
                    return None;
                }
            }
        }
        Some(links)
    }

    fn augment(
        &mut self,
        from: Cell,
        wanted: &Grid<u32>,
        seen: &mut Grid<bool>,
        random: &mut Random,
    ) -> bool {
        seen[from] = true;
        let turn = random.below(8);
        let size = self.0.size();
        let unused = (0..8).map(|k| (k + turn) % 8).filter(|d| self.0[from] >> d & 1 == 0);
        let options: Vec<Cell> = unused.filter_map(|d| leap(from, d, size)).collect();
        if let Some(&to) = options.iter().find(|&&to| self.0[to].count_ones() < wanted[to]) {
            self.toggle(from, to);
            return true;
        }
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

    pub fn paste(&mut self, block: &Self, (top, left): Cell) {
        let columns = self.0.columns();
        for (r, row) in block.0.each_row().enumerate() {
            self.0.cells_mut()[(top + r) * columns + left..][..row.len()].copy_from_slice(row);
        }
    }

    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> + use<> {
        let size = self.0.size();
        bits(self.0[cell].into()).filter_map(move |d| leap(cell, d, size))
    }

    pub fn toggle(&mut self, a: Cell, b: Cell) {
        if let Some(d) = direction(a, b) {
            self.0[a] ^= 1 << d;
            self.0[b] ^= 1 << (d ^ 4);
        }
    }

    /// Numbers the pieces from 0, and counts them.
    pub fn pieces(&self) -> (Grid<usize>, usize) {
        let mut piece = self.0.map(|_| usize::MAX);
        let mut count = 0;
        for first in self.0.positions() {
            if piece[first] == usize::MAX {
                let mut pending = vec![first];
                while let Some(cell) = pending.pop() {
                    piece[cell] = count;
                    pending.extend(self.neighbours(cell).filter(|&next| piece[next] == usize::MAX));
                }
                count += 1;
            }
        }
        (piece, count)
    }

    /// Joins the piece through `a` to another that runs beside it there, if one does.
    pub fn splice(
        &mut self,
        a: Cell,
        piece_of: impl Fn(Cell) -> usize,
        pieces: &mut Pieces,
    ) -> bool {
        for c in super::leaps(a, self.0.size()) {
            if pieces.find(piece_of(a)) == pieces.find(piece_of(c)) {
                continue;
            }
            for b in self.neighbours(a) {
                if let Some(d) = self.neighbours(c).find(|&d| direction(b, d).is_some()) {
                    [(a, b), (c, d), (a, c), (b, d)]
                        .into_iter()
                        .for_each(|(x, y)| self.toggle(x, y));
                    pieces.unite(piece_of(a), piece_of(c));
                    return true;
                }
            }
        }
        false
    }

    /// Follows the links from `start`, numbering the cells.
    pub fn numbered(&self, start: Cell) -> Board {
        let (rows, columns) = self.0.size();
        let strides = MOVES.map(|(down, right)| down * columns as isize + right);
        let (links, mut numbers) = (self.0.cells(), vec![0; rows * columns]);
        let (mut at, mut back) = (start.0 * columns + start.1, 0u8);
        for number in 1..=(rows * columns) as i32 {
            numbers[at] = number;
            let d = (links[at] & !back).trailing_zeros() as usize % 8;
            (at, back) = (at.wrapping_add_signed(strides[d]), 1 << (d ^ 4));
        }
        Grid::new(rows, columns, numbers)
    }
}
