//! A tour of any rectangle, in time linear in its cells.
//!
//! The board is cut into blocks of 10×10, but for one band of rows and one of columns that take up
//! the remainder. So there are four shapes of block at most. Each shape is covered once by loops,
//! the block with the start has the open path, and neighbouring pieces are spliced into one.
//! Blocks 3 wide cannot be spliced, so such a board grows outwards from one block instead.

use super::links::{Links, Pieces};
use super::{Board, count, direction};
use crate::maths::budget::Budget;
use crate::maths::grid::{At, Cell, Grid, MAX_SIDE, Symmetry};
use crate::maths::random::Random;
use crate::maths::{Made, Refusal};

const BLOCK: usize = 10;
/// Only boards this small have starts that fail for no general reason.
const SEARCHED_IN_FULL: usize = 24;

pub fn tour(
    size: (usize, usize),
    closed: bool,
    start: Cell,
    seed: u64,
    budget: &Budget,
) -> Made<Board> {
    admit(size, closed, start, budget)?;
    if size == (1, 1) {
        return Ok(Grid::filled(1, 1, 1));
    }
    budget.spend(8 * size.0 * size.1)?;
    let mut random = Random::new(seed);
    loop {
        let open = (!closed).then_some(start);
        let board = match size {
            (3, length) => {
                strip(length, open, &mut random, budget)?.map(|links| links.numbered(start))
            }
            (length, 3) => strip(length, open.map(|(r, c)| (c, r)), &mut random, budget)?
                .map(|links| links.numbered((start.1, start.0)).turned(Symmetry::Transpose)),
            _ => attempt(size, open, &mut random, budget)?.map(|links| links.numbered(start)),
        };
        if let Some(board) = board {
            return Ok(board);
        }
        budget.spend(size.0 * size.1)?;
    }
}

fn admit((rows, columns): (usize, usize), closed: bool, start: Cell, budget: &Budget) -> Made<()> {
    let (m, n) = (rows.min(columns), rows.max(columns));
    if m == 0 || n > MAX_SIDE {
        return Err(Refusal::new(format!("each side of the board must be from 1 to {MAX_SIDE}")));
    }
    if start.0 >= rows || start.1 >= columns {
        return Err(Refusal::new(format!(
            "the start {} is off the {rows}×{columns} board",
            At(start)
        )));
    }
    let no_tour = matches!((m, n), (1, 2..) | (2, _) | (3, 3 | 5 | 6) | (4, 4));
    if closed {
        let why = match (m, n) {
            _ if m % 2 == 1 && n % 2 == 1 => "both sides are odd".into(),
            (1 | 2 | 4, _) => format!("its shorter side is {m}"),
            (3, 4 | 6 | 8) => format!("it is 3 by {n}"),
            _ => return Ok(()),
        };
        let refusal = Refusal::new(format!(
            "the {rows}×{columns} board has no closed tour: {why} (Schwenk's theorem)"
        ));
        return Err(if no_tour {
            refusal
        } else {
            refusal.help("it has an open tour; leave out `closed=true`")
        });
    }
    if no_tour {
        return Err(Refusal::new(format!(
            "the {rows}×{columns} board has no knight's tour: by Chia and Ong's theorem, the boards without one \
             are 1×n, 2×n, 3×3, 3×5, 3×6 and 4×4"
        )));
    }
    let across = if rows == 4 { start.0 } else { start.1 };
    let why = if m % 2 == 1 && n % 2 == 1 && (start.0 + start.1) % 2 == 1 {
        "a knight changes colour at every move, and the corners' colour has one cell more"
    } else if m == 4 && matches!(across, 1 | 2) {
        "on a board 4 wide, both ends lie on the long edges (Sainte-Marie's theorem)"
    } else if m * n <= SEARCHED_IN_FULL && count::open_from((rows, columns), start, budget)? == 0 {
        "every path from it has been tried"
    } else {
        return Ok(());
    };
    Err(Refusal::new(format!(
        "no tour of the {rows}×{columns} board starts at {}: {why}",
        At(start)
    ))
    .help("a corner will do"))
}

/// How one side of the board is cut.
struct Cuts {
    /// Where each band starts, and at last the length of the side.
    edges: Vec<usize>,
    band_of: Vec<usize>,
    /// The band that holds the start and the remainder.
    odd_one: usize,
}

impl Cuts {
    fn new(length: usize, start: usize) -> Self {
        let whole = (length / BLOCK).saturating_sub(1);
        let odd_one = (start / BLOCK).min(whole);
        let edge = |band: usize| {
            if band <= odd_one { band * BLOCK } else { length - (whole + 1 - band) * BLOCK }
        };
        let edges: Vec<usize> = (0..=whole + 1).map(edge).collect();
        let band_of = (0..=whole)
            .flat_map(|band| (edges[band]..edges[band + 1]).map(move |_| band))
            .collect();
        Self { edges, band_of, odd_one }
    }

    fn bands(&self) -> usize {
        self.edges.len() - 1
    }

    fn width(&self, band: usize) -> usize {
        self.edges[band + 1] - self.edges[band]
    }
}

struct Block {
    links: Links,
    piece: Grid<usize>,
    pieces: usize,
}

/// Covers a block with one piece, or with two where it is 4 wide and so has no closed tour.
fn block(
    size: (usize, usize),
    start: Option<Cell>,
    random: &mut Random,
    budget: &Budget,
) -> Made<Block> {
    let fewest = if start.is_none() && (size.0 == 4 || size.1 == 4) { 2 } else { 1 };
    loop {
        budget.spend(300 * size.0 * size.1)?;
        let end = (random.below(size.0), random.below(size.1));
        if let Some(start) = start {
            let same_colour = (start.0 + start.1 + end.0 + end.1).is_multiple_of(2);
            // Ends a move apart close the tour, which cannot be helped from the cell that serves two corners.
            let serves_corners =
                size.0 == 3 && start.0 == 1 && (start.1 == 2 || start.1 + 3 == size.1);
            let closes = direction(start, end).is_some() && !serves_corners;
            if end == start || same_colour != (size.0 * size.1 % 2 == 1) || closes {
                continue;
            }
        }
        let Some(mut links) = Links::cover(size, start.map(|start| [start, end]), random) else {
            continue;
        };
        let (piece, count) = links.pieces();
        let mut pieces = Pieces::new(count);
        while pieces.count > fewest
            && piece.positions().any(|a| links.splice(a, |c| piece[c], &mut pieces))
        {}
        if pieces.count == fewest {
            let (piece, pieces) = links.pieces();
            return Ok(Block { links, piece, pieces });
        }
    }
}

fn attempt(
    size: (usize, usize),
    start: Option<Cell>,
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<Links>> {
    let focus = start.unwrap_or_default();
    let (down, across) = (Cuts::new(size.0, focus.0), Cuts::new(size.1, focus.1));
    let shape_of =
        |(i, j): Cell| 2 * usize::from(i == down.odd_one) + usize::from(j == across.odd_one);
    let layout = Grid::from_fn(down.bands(), across.bands(), |i, j| shape_of((i, j)));
    let mut shapes: [Option<Block>; 4] = Default::default();
    let mut links = Links(Grid::filled(size.0, size.1, 0));
    let mut total = 0;
    let mut first_piece = layout.map(|_| 0);
    for (i, j) in layout.positions() {
        let (top, left, shape) = (down.edges[i], across.edges[j], layout[(i, j)]);
        let start = start.filter(|_| shape == 3).map(|(r, c)| (r - top, c - left));
        let block = match &mut shapes[shape] {
            Some(block) => block,
            empty => empty.insert(block((down.width(i), across.width(j)), start, random, budget)?),
        };
        links.paste(&block.links, (top, left));
        first_piece[(i, j)] = total;
        total += block.pieces;
    }
    let piece_of = |(r, c): Cell| {
        let (i, j) = (down.band_of[r], across.band_of[c]);
        let within = (r - down.edges[i], c - across.edges[j]);
        first_piece[(i, j)] + shapes[layout[(i, j)]].as_ref().map_or(0, |block| block.piece[within])
    };
    let mut pieces = Pieces::new(total);
    let narrow = size.0 == 4 || size.1 == 4;
    for (i, j) in layout.positions().skip(1) {
        let columns = across.edges[j]..across.edges[j + 1];
        for cell in
            (down.edges[i]..down.edges[i + 1]).flat_map(|r| columns.clone().map(move |c| (r, c)))
        {
            if !narrow && pieces.find(first_piece[(i, j)]) == 0 {
                break;
            }
            links.splice(cell, piece_of, &mut pieces);
        }
    }
    Ok((pieces.count == 1).then_some(links))
}

/// A board of 3 rows: one block, and on each side of it detours through 3×4 cells at a time.
fn strip(
    length: usize,
    start: Option<Cell>,
    random: &mut Random,
    budget: &Budget,
) -> Made<Option<Links>> {
    /// A path through 3×4 cells, from the bottom to the middle of their first column.
    const DETOUR: [Cell; 12] = [
        (2, 0),
        (1, 2),
        (0, 0),
        (2, 1),
        (1, 3),
        (0, 1),
        (2, 2),
        (0, 3),
        (1, 1),
        (2, 3),
        (0, 2),
        (1, 0),
    ];
    let detours = length.saturating_sub(BLOCK) / 4;
    let width = length - 4 * detours;
    let left = 4 * detours.min(start.map_or(0, |(_, c)| c.saturating_sub(3) / 4));
    let mut links = Links(Grid::filled(3, length, 0));
    links.paste(
        &block((3, width), start.map(|(r, c)| (r, c - left)), random, budget)?.links,
        (0, left),
    );
    let rightwards = (left + width - 1..length - 1).step_by(4).map(|edge| (edge, 1));
    for (edge, way) in rightwards.chain((4..=left).rev().step_by(4).map(|edge| (edge, -1))) {
        let column = |beyond: isize| edge.wrapping_add_signed(way * beyond);
        // The detour replaces one of the two moves from the corner, which an end of the tour may lack.
        let (corner, other) = ((0, edge), (2, column(-1)));
        if !links.neighbours(corner).any(|cell| cell == other) {
            return Ok(None);
        }
        let inside = DETOUR.map(|(r, c)| (r, column(c as isize + 1)));
        let route = [&[other, corner], &inside[..], &[other]].concat();
        route.windows(2).for_each(|step| links.toggle(step[0], step[1]));
    }
    Ok(Some(links))
}
