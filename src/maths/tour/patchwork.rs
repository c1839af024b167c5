//! Covers a board that is more than 3 wide by splicing blocks together.
//!
//! The board is cut into blocks of 10×10, but for one band of rows and one of columns that take up
//! the remainder. So there are four shapes of block at most, and each is covered only once. The
//! block where the two odd bands cross has the start, and so the open path.

use super::block::{BLOCK_SIDE, CoveredBlock};
use super::links::{JoinedPieces, KnightLinks};
use crate::maths::Made;
use crate::maths::budget::Budget;
use crate::maths::grid::{Cell, Grid};
use crate::maths::random::Random;
use std::ops::Range;

/// How one side of the board is cut.
struct Bands {
    /// The rows or columns of each band.
    ranges: Vec<Range<usize>>,
    /// The band of each row or column.
    band_of: Vec<usize>,
    /// The band that holds the start and the remainder.
    odd_one: usize,
}

impl Bands {
    fn new(length: usize, start: usize) -> Self {
        let count = (length / BLOCK_SIDE).max(1);
        let odd_one = (start / BLOCK_SIDE).min(count - 1);

        // Bands up to the odd one are measured from the near side, and the rest from the far one.
        let edge = |band: usize| {
            if band <= odd_one { band * BLOCK_SIDE } else { length - (count - band) * BLOCK_SIDE }
        };
        let ranges: Vec<_> = (0..count).map(|band| edge(band)..edge(band + 1)).collect();
        let band_of = (0..count).flat_map(|band| ranges[band].clone().map(move |_| band)).collect();

        Self { ranges, band_of, odd_one }
    }
}

/// One block in its place.
struct PlacedBlock {
    /// Which of the covers it has.
    cover: usize,
    /// The number on the whole board of its own piece 0.
    first_piece: usize,
}

/// The board as separate blocks.
struct Patchwork {
    down: Bands,
    across: Bands,
    covers: Vec<CoveredBlock>,
    blocks: Grid<PlacedBlock>,
    pieces: usize,
}

/// One piece that covers the board, open at `start` if there is one. `None` means that this
/// attempt's blocks would not all join.
pub fn cover(
    size: (usize, usize),
    start: Option<Cell>,
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<KnightLinks>> {
    let patchwork = Patchwork::new(size, start, random, budget)?;

    let mut links = KnightLinks::new(size);
    for block in patchwork.blocks.positions() {
        let cover = &patchwork.covers[patchwork.blocks[block].cover];
        links.paste(&cover.links, patchwork.corner(block));
    }

    // A block 4 wide has two pieces, so it is not done with as soon as the first is joined.
    let is_narrow = size.0 == 4 || size.1 == 4;
    let mut pieces = JoinedPieces::new(patchwork.pieces);
    for block in patchwork.blocks.positions().skip(1) {
        for cell in patchwork.cells(block) {
            if !is_narrow && pieces.find(patchwork.blocks[block].first_piece) == 0 {
                break;
            }
            links.splice(cell, |at| patchwork.piece_of(at), &mut pieces);
        }
    }

    Ok((pieces.count == 1).then_some(links))
}

impl Patchwork {
    fn new(
        (rows, columns): (usize, usize),
        start: Option<Cell>,
        random: &mut Random,
        budget: &Budget,
    ) -> Made<Self> {
        let (r, c) = start.unwrap_or((0, 0));
        let (down, across) = (Bands::new(rows, r), Bands::new(columns, c));

        // A block's shape is whether it lies in the odd band of rows, and in that of columns.
        let mut shapes: Vec<(bool, bool)> = Vec::new();
        let mut covers: Vec<CoveredBlock> = Vec::new();
        let mut pieces = 0;

        let blocks = Grid::try_from_fn(down.ranges.len(), across.ranges.len(), |i, j| {
            let shape = (i == down.odd_one, j == across.odd_one);
            let cover = shapes.iter().position(|&known| known == shape).unwrap_or(shapes.len());

            if cover == shapes.len() {
                let (rows, columns) = (&down.ranges[i], &across.ranges[j]);
                let has_start = start.is_some() && shape == (true, true);
                let start = has_start.then(|| (r - rows.start, c - columns.start));

                covers.push(CoveredBlock::new((rows.len(), columns.len()), start, random, budget)?);
                shapes.push(shape);
            }

            let first_piece = pieces;
            pieces += covers[cover].pieces;
            Made::Ok(PlacedBlock { cover, first_piece })
        })?;

        Ok(Self { down, across, covers, blocks, pieces })
    }

    /// The top left cell of a block.
    fn corner(&self, (i, j): Cell) -> Cell {
        (self.down.ranges[i].start, self.across.ranges[j].start)
    }

    /// The cells of a block, in reading order.
    fn cells(&self, (i, j): Cell) -> impl Iterator<Item = Cell> {
        let columns = &self.across.ranges[j];
        self.down.ranges[i].clone().flat_map(|r| columns.clone().map(move |c| (r, c)))
    }

    /// The piece that a cell was in before any splicing.
    fn piece_of(&self, (r, c): Cell) -> usize {
        let block = (self.down.band_of[r], self.across.band_of[c]);
        let (top, left) = self.corner(block);

        let PlacedBlock { cover, first_piece } = self.blocks[block];
        first_piece + self.covers[cover].piece_of[(r - top, c - left)]
    }
}
