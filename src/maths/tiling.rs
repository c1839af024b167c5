//! Tilings of a board by polyominoes, as exact covers. Pieces may be turned and turned over.
//!
//! A tiling is a way to cut the board up, so to swap two pieces of one shape makes no new one.

use super::budget::Budget;
use super::covers::{self, CoverOpening, CoverOption, CoverProblem, ItemOrder, PieceUse};
use super::grid::{Cell, Grid, Symmetry};
use super::number::Number;
use super::polyomino::Polyomino;
use super::shares::Crew;
use super::{Made, Refusal};
use std::collections::{BTreeMap, BTreeSet};
use std::ops::ControlFlow;

/// The most cells in all the placements of all the pieces, each placement counting as ten more.
const MOST_PLACED_CELLS: usize = 4_000_000;

/// For each cell the number of its piece, from 1 in reading order. A hole has 0.
pub type PieceNumbers = Grid<usize>;

/// The pieces of a puzzle.
#[derive(Debug, Clone, PartialEq)]
pub struct PieceSet {
    /// Each free shape, and how many there are of it.
    pub shapes: BTreeMap<Polyomino, u64>,
    /// Whether each may be used any number of times. If not, each is used once.
    pub reuse: bool,
}

impl PieceSet {
    pub fn new(pieces: &[Polyomino], reuse: bool) -> Self {
        let mut shapes = BTreeMap::new();
        for piece in pieces {
            let copies = shapes.entry(piece.free()).or_insert(0);
            *copies = if reuse { 1 } else { *copies + 1 };
        }
        Self { shapes, reuse }
    }

    /// How many cells they have together.
    pub fn area(&self) -> usize {
        self.shapes.iter().map(|(shape, &copies)| shape.cells().len() * copies as usize).sum()
    }
}

/// Where a turn or a reflection of the board takes each item.
type ItemMap = Vec<usize>;

/// A board and its pieces, ready to be searched.
pub struct TilingProblem {
    size: (usize, usize),
    /// The cell of each item. They go along the board's shorter side, which keeps the front short.
    cells: Vec<Cell>,
    stocks: Vec<u64>,
    covers: CoverProblem,
    /// The first is the identity.
    symmetries: Vec<ItemMap>,
}

impl TilingProblem {
    pub fn new(board: &Grid<bool>, pieces: &PieceSet, budget: &Budget) -> Made<Self> {
        let mut cells: Vec<Cell> = board.positions().filter(|&cell| board[cell]).collect();
        if board.columns() > board.rows() {
            cells.sort_unstable_by_key(|&(r, c)| (c, r));
        }
        let mut items = board.map(|_| None);
        for (item, &cell) in cells.iter().enumerate() {
            items[cell] = Some(item);
        }
        budget.spend(200 * board.cells().len())?;

        // With the right area, to cover the board is to use every piece.
        let common =
            pieces.shapes.keys().fold(0, |all, own| num_integer::gcd(all, own.cells().len()));
        let may_fit = if pieces.reuse {
            cells.len().is_multiple_of(common)
        } else {
            pieces.area() == cells.len()
        };
        let options = if may_fit { placements(&items, pieces, budget)? } else { Vec::new() };

        let stocks: Vec<u64> = pieces.shapes.values().copied().filter(|_| !pieces.reuse).collect();
        let covers = CoverProblem::new(cells.len(), options, &stocks, ItemOrder::First);
        Ok(Self {
            size: board.size(),
            symmetries: symmetries(&items, cells.len()),
            cells,
            stocks,
            covers,
        })
    }

    /// The placements of a piece that every tiling has once, but for the board's symmetries. With
    /// each are the symmetries that give its different images. A rare piece rules out the most.
    fn openings(&self) -> Vec<(Vec<usize>, Vec<&ItemMap>)> {
        let mut by_kind = vec![Vec::new(); self.stocks.len()];
        for (number, option) in self.covers.options.iter().enumerate() {
            if let Some(uses) = option.uses {
                by_kind[uses.kind].push(number);
            }
        }
        let single = by_kind.iter().zip(&self.stocks).filter(|(_, stock)| **stock == 1);
        let Some(rarest) = single.map(|own| own.0).min_by_key(|options| options.len()) else {
            return vec![(Vec::new(), vec![&self.symmetries[0]])];
        };

        let mut seen = BTreeSet::new();
        let opening = |&number: &usize| {
            let items = &self.covers.options[number].items;
            let maps: Vec<&ItemMap> =
                self.symmetries.iter().filter(|map| seen.insert(image(items, map))).collect();
            (!maps.is_empty()).then(|| (vec![number], maps))
        };

        // Of the images of a placement, the one that the search meets first prunes the soonest.
        let mut rarest = rarest.clone();
        rarest.sort_by_key(|&number| &self.covers.options[number].items);
        rarest.iter().filter_map(opening).collect()
    }

    /// The number of tilings.
    pub fn count(&self, crew: Crew, budget: &Budget) -> Made<Number> {
        let opening =
            |(options, maps): (_, Vec<_>)| CoverOpening { options, weight: maps.len() as i64 };
        covers::count(
            &self.covers,
            self.openings().into_iter().map(opening).collect(),
            crew,
            budget,
        )
    }

    /// The number of tilings if those that a symmetry of the board takes to each other are one. By
    /// Burnside's lemma, that is the mean number that a symmetry leaves as they are.
    pub fn classes(&self, count: Number, crew: Crew, budget: &Budget) -> Made<Number> {
        let mut total = count;
        for map in &self.symmetries[1..] {
            budget.spend(self.covers.options.iter().map(|own| 100 + 20 * own.items.len()).sum())?;
            let orbits =
                self.covers.options.iter().filter_map(|option| orbit(option, map)).collect();
            let fixed = CoverProblem::new(self.cells.len(), orbits, &self.stocks, ItemOrder::First);
            total = &total + &covers::count(&fixed, vec![CoverOpening::EMPTY], crew, budget)?;
        }
        total.divide(&Number::Small(self.symmetries.len() as i64))
    }

    /// So many different tilings, or all that there are if those are fewer.
    pub fn some(&self, wanted: usize, budget: &Budget) -> Made<Vec<PieceNumbers>> {
        let found = covers::some(&self.covers, wanted, budget)?;
        Ok(found.iter().map(|options| self.numbered(options, &self.symmetries[0])).collect())
    }

    /// Visits every tiling.
    pub fn each<E: From<Refusal>>(
        &self,
        budget: &Budget,
        mut visit: impl FnMut(PieceNumbers) -> Result<(), E>,
    ) -> Result<(), E> {
        for (start, maps) in self.openings() {
            covers::each(&self.covers, &start, budget, |options| {
                for map in &maps {
                    visit(self.numbered(options, map))?;
                }
                Ok::<_, E>(ControlFlow::Continue(()))
            })?;
        }
        Ok(())
    }

    fn numbered(&self, options: &[usize], map: &ItemMap) -> PieceNumbers {
        let cells_of = |&option: &usize| {
            self.covers.options[option].items.iter().map(|&item| self.cells[map[item]])
        };
        let mut options = options.to_vec();
        options.sort_by_cached_key(|option| cells_of(option).min());

        let mut numbers = Grid::filled(self.size.0, self.size.1, 0);
        for (option, number) in options.iter().zip(1..) {
            for cell in cells_of(option) {
                numbers[cell] = number;
            }
        }
        numbers
    }
}

/// Every way to put one piece on a board, which has an item for each of its cells.
fn placements(
    items: &Grid<Option<usize>>,
    pieces: &PieceSet,
    budget: &Budget,
) -> Made<Vec<CoverOption>> {
    let (mut options, mut weight) = (Vec::new(), 0);
    for (kind, shape) in pieces.shapes.keys().enumerate() {
        let uses = (!pieces.reuse).then_some(PieceUse { kind, copies: 1 });
        for turned in shape.orientations() {
            let (rows, columns) = turned.size();
            budget.spend(items.cells().len() * (10 + turned.cells().len()))?;

            let corners = items
                .positions()
                .filter(|&(r, c)| r + rows <= items.rows() && c + columns <= items.columns());
            for (top, left) in corners {
                let covered = turned.cells().iter().map(|&(r, c)| items[(top + r, left + c)]);
                if let Some(mut items) = covered.collect::<Option<Vec<usize>>>() {
                    items.sort_unstable();
                    weight += 10 + items.len();
                    options.push(CoverOption { items, uses });
                }
                if weight > MOST_PLACED_CELLS {
                    return Err(Refusal::new(
                        "undecided: these pieces have too many places on this board",
                    ));
                }
            }
        }
    }
    Ok(options)
}

/// The turns and reflections that take a board to itself, wherever it lies in its grid.
fn symmetries(items: &Grid<Option<usize>>, count: usize) -> Vec<ItemMap> {
    let shape = |items: &Grid<Option<usize>>| Polyomino::of_grid(&items.map(Option::is_some));
    let map = |turned: Grid<Option<usize>>| {
        let mut map = vec![0; count];
        let pairs = turned.cells().iter().flatten().zip(items.cells().iter().flatten());
        for (&from, &to) in pairs {
            map[from] = to;
        }
        map
    };
    let all = Symmetry::all().map(|symmetry| items.turned(symmetry));
    all.filter(|turned| shape(turned) == shape(items)).map(map).collect()
}

fn image(items: &[usize], map: &ItemMap) -> Vec<usize> {
    let mut image: Vec<usize> = items.iter().map(|&item| map[item]).collect();
    image.sort_unstable();
    image
}

/// A placement together with its images, if it is the first of them and none overlap.
fn orbit(option: &CoverOption, map: &ItemMap) -> Option<CoverOption> {
    let (mut items, mut copies) = (option.items.clone(), 1);
    let mut next = image(&option.items, map);
    while next != option.items {
        if next < option.items {
            return None;
        }
        items.extend(&next);
        (next, copies) = (image(&next, map), copies + 1);
    }

    items.sort_unstable();
    let uses = option.uses.map(|uses| PieceUse { copies, ..uses });
    items.is_sorted_by(|a, b| a < b).then_some(CoverOption { items, uses })
}
