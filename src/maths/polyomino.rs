//! Shapes made of squares that are joined by their sides.

use super::budget::Budget;
use super::grid::{Cell, Grid, Symmetry};
use super::{Made, Refusal};
use std::collections::BTreeSet;

/// There are 63,600 polyominoes of this size, and the next size has too many for a list.
const LARGEST_LISTED: usize = 12;

/// Some cells in reading order, of which one is in the first row and one in the first column.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Polyomino(Vec<Cell>);

impl Polyomino {
    /// The shape of some cells, wherever they lie.
    pub fn new(mut cells: Vec<Cell>) -> Self {
        let top = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
        let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
        for (r, c) in &mut cells {
            *r -= top;
            *c -= left;
        }
        cells.sort_unstable();
        Self(cells)
    }

    /// The shape of the cells of a grid that are true.
    pub fn of_grid(grid: &Grid<bool>) -> Self {
        Self::new(grid.positions().filter(|&cell| grid[cell]).collect())
    }

    pub fn cells(&self) -> &[Cell] {
        &self.0
    }

    /// The rows and columns that it spans.
    pub fn size(&self) -> (usize, usize) {
        self.0.iter().fold((0, 0), |(rows, columns), &(r, c)| (rows.max(r + 1), columns.max(c + 1)))
    }

    /// The smallest grid that holds it.
    pub fn grid(&self) -> Grid<bool> {
        let (rows, columns) = self.size();
        let mut grid = Grid::filled(rows, columns, false);
        for &cell in &self.0 {
            grid[cell] = true;
        }
        grid
    }

    /// The different shapes that turning it and turning it over give, in order.
    pub fn orientations(&self) -> BTreeSet<Self> {
        let grid = self.grid();
        Symmetry::all().map(|symmetry| Self::of_grid(&grid.turned(symmetry))).collect()
    }

    /// The first of those, which is the same for all that are congruent.
    pub fn free(&self) -> Self {
        self.orientations().pop_first().unwrap_or_else(|| self.clone())
    }

    /// Whether all its cells are joined by their sides.
    pub fn is_connected(&self) -> bool {
        let mut unreached: BTreeSet<Cell> = self.0.iter().copied().collect();
        let mut reached = Vec::from_iter(unreached.pop_first());
        while let Some(cell) = reached.pop() {
            reached.extend(neighbours(cell).into_iter().filter(|other| unreached.remove(other)));
        }
        unreached.is_empty()
    }
}

/// One that would be above the first row, or left of the first column, is very far off.
fn neighbours((r, c): Cell) -> [Cell; 4] {
    [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)]
}

/// The free polyominoes with so many cells. Each is a smaller one with a cell added.
pub fn free_polyominoes(size: usize, budget: &Budget) -> Made<Vec<Polyomino>> {
    if !(1..=LARGEST_LISTED).contains(&size) {
        return Err(Refusal::new(format!(
            "polyominoes are listed with from 1 to {LARGEST_LISTED} cells"
        )));
    }

    let mut all = BTreeSet::from([Polyomino(vec![(0, 0)])]);
    for cells in 2..=size {
        let mut larger = BTreeSet::new();
        for smaller in &all {
            let moved: Vec<Cell> = smaller.0.iter().map(|&(r, c)| (r + 1, c + 1)).collect();
            let beside = moved.iter().flat_map(|&cell| neighbours(cell));
            for cell in beside.filter(|cell| !moved.contains(cell)).collect::<BTreeSet<_>>() {
                budget.spend(100 * cells)?;
                larger.insert(Polyomino::new([&moved[..], &[cell]].concat()).free());
            }
        }
        all = larger;
    }
    Ok(Vec::from_iter(all))
}
