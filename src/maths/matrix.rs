//! A grid of any entries, stored compactly when they are all small integers.

use super::grid::{self, At, Cell, Grid, Symmetry};
use super::scalar::Scalar;
use super::{Made, Refusal};
use std::fmt::Write;

/// Roughly the most bytes that one value may take.
pub const MAX_WEIGHT: usize = 72 << 20;
/// What any item takes: its two words, and its share of the room that a list keeps spare.
pub const ITEM_WEIGHT: usize = 24;
/// What a field or a key takes besides its item.
pub const ENTRY_WEIGHT: usize = 16;
/// What a collection takes besides its items.
pub const COLLECTION_WEIGHT: usize = 128;

/// A grid as the language sees it.
///
/// `Exact` always holds a blank, symbol, fraction or big number, so equal grids are equal values.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Matrix {
    /// Every entry is an integer of 32 bits.
    Small(Grid<i32>),
    /// Any entries, with `None` for a blank.
    Exact(ExactEntries),
}

/// Entries of any sort, with what would otherwise take a pass over them to find.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct ExactEntries {
    grid: Grid<Option<Scalar>>,
    weight: usize,
    /// How many of them have symbols.
    symbolic: usize,
}

impl ExactEntries {
    fn new(grid: Grid<Option<Scalar>>) -> Self {
        let weight = grid.cells().iter().map(weight_of).sum();
        let symbolic = grid.cells().iter().filter(|entry| has_symbols(entry)).count();
        Self { grid, weight, symbolic }
    }

    fn set(&mut self, cell: Cell, entry: Option<Scalar>) {
        self.weight += weight_of(&entry);
        self.symbolic += usize::from(has_symbols(&entry));

        let old = std::mem::replace(&mut self.grid[cell], entry);
        self.weight -= weight_of(&old);
        self.symbolic -= usize::from(has_symbols(&old));
    }
}

impl std::ops::Deref for ExactEntries {
    type Target = Grid<Option<Scalar>>;

    fn deref(&self) -> &Self::Target {
        &self.grid
    }
}

fn weight_of(entry: &Option<Scalar>) -> usize {
    entry.as_ref().map_or(40, Scalar::weight)
}

fn has_symbols(entry: &Option<Scalar>) -> bool {
    entry.as_ref().is_some_and(|entry| entry.number().is_none())
}

/// The refusal of a value past [`MAX_WEIGHT`].
pub fn too_heavy() -> Refusal {
    Refusal::new(format!("this value would pass the limit of {} MiB", MAX_WEIGHT >> 20))
}

fn as_small(entry: &Option<Scalar>) -> Option<i32> {
    entry.as_ref()?.small()?.try_into().ok()
}

impl Matrix {
    /// Builds a grid cell by cell, and leaves the compact form only if an entry needs it.
    pub fn build<E: From<Refusal>>(
        (rows, columns): (usize, usize),
        mut entry: impl FnMut(Cell) -> Result<Option<Scalar>, E>,
    ) -> Result<Self, E> {
        let mut small: Vec<i32> = Vec::new();
        let mut exact: Vec<Option<Scalar>> = Vec::new();
        let mut weight = rows * columns * size_of::<Scalar>();

        for k in 0..rows * columns {
            let value = entry((k / columns, k % columns))?;
            if exact.is_empty()
                && let Some(n) = as_small(&value)
            {
                small.push(n);
                continue;
            }

            weight += value.as_ref().map_or(0, |value| value.weight() - size_of::<Scalar>());
            if weight > MAX_WEIGHT {
                return Err(too_heavy().into());
            }
            exact.extend(small.drain(..).map(|n| Some(i64::from(n).into())));
            exact.push(value);
        }

        Ok(if exact.is_empty() {
            Self::Small(Grid::new(rows, columns, small))
        } else {
            Self::Exact(ExactEntries::new(Grid::new(rows, columns, exact)))
        })
    }

    /// A grid without blanks.
    pub fn from_scalars(grid: &Grid<Scalar>) -> Made<Self> {
        Self::build(grid.size(), |cell| Ok(Some(grid[cell].clone())))
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Small(grid) => grid.size(),
            Self::Exact(grid) => grid.size(),
        }
    }

    /// The number of cells.
    pub fn area(&self) -> usize {
        let (rows, columns) = self.size();
        rows * columns
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Cell> + use<> {
        let (_, columns) = self.size();
        (0..self.area()).map(move |k| (k / columns, k % columns))
    }

    /// The steps that one pass over the entries takes.
    pub fn cost(&self) -> usize {
        match self {
            Self::Small(_) => 30 + self.area(),
            Self::Exact(grid) => {
                grid.cells().iter().map(|c| c.as_ref().map_or(10, Scalar::cost)).sum()
            }
        }
    }

    /// Roughly the bytes that it takes.
    pub fn weight(&self) -> usize {
        match self {
            Self::Small(_) => 100 + 4 * self.area(),
            Self::Exact(entries) => entries.weight,
        }
    }

    /// The entry, or `None` for a blank.
    pub fn get(&self, cell: Cell) -> Option<Scalar> {
        match self {
            Self::Small(grid) => Some(i64::from(grid[cell]).into()),
            Self::Exact(grid) => grid[cell].clone(),
        }
    }

    /// Changes an entry, and gives the number of cells that this had to look at.
    pub fn set(&mut self, cell: Cell, entry: Option<Scalar>) -> Made<usize> {
        let small = as_small(&entry);
        match (&mut *self, small) {
            (Self::Small(grid), Some(small)) => grid[cell] = small,
            (Self::Exact(grid), _) if small.is_none() || as_small(&grid[cell]).is_some() => {
                grid.set(cell, entry);
            }
            (Self::Exact(grid), _) => {
                grid.set(cell, entry);
                if let Some(other) = grid.cells().iter().position(|entry| as_small(entry).is_none())
                {
                    return Ok(other + 1);
                }
                *self = Self::Small(grid.map(|entry| as_small(entry).unwrap_or(0)));
                return Ok(self.area());
            }
            (Self::Small(_), None) => {
                let changed = |at| Ok(if at == cell { entry.clone() } else { self.get(at) });
                *self = Self::build::<Refusal>(self.size(), changed)?;
                return Ok(self.area());
            }
        }
        Ok(1)
    }

    /// The entry as it is written in data, with `.` for a blank.
    pub fn text(&self, cell: Cell) -> String {
        match self {
            Self::Small(grid) => grid[cell].to_string(),
            Self::Exact(grid) => grid[cell].as_ref().map_or_else(|| ".".into(), Scalar::compact),
        }
    }

    /// One string a row, with single spaces.
    pub fn lines(&self) -> Vec<String> {
        let (rows, columns) = self.size();
        let line = |r| {
            let mut line = String::new();
            for c in 0..columns {
                // Small entries are written in place, since a grid may have millions.
                let written = match self {
                    Self::Small(grid) => write!(line, "{} ", grid[(r, c)]),
                    Self::Exact(_) => write!(line, "{} ", self.text((r, c))),
                };
                written.expect("a string takes any text");
            }
            line.pop();
            line
        };
        (0..rows).map(line).collect()
    }

    /// The entries, if all are small integers.
    pub fn small(&self) -> Option<&Grid<i32>> {
        match self {
            Self::Small(grid) => Some(grid),
            Self::Exact(_) => None,
        }
    }

    /// Every entry, if none is blank.
    pub fn scalars(&self) -> Made<Grid<Scalar>> {
        if self.area() * size_of::<Scalar>() > MAX_WEIGHT {
            return Err(too_heavy());
        }

        let (rows, columns) = self.size();
        Grid::try_from_fn(rows, columns, |r, c| {
            self.get((r, c)).ok_or_else(|| Refusal::new(format!("cell {} is blank", At((r, c)))))
        })
    }

    /// Whether some entry has a symbol in it.
    pub fn is_symbolic(&self) -> bool {
        match self {
            Self::Small(_) => false,
            Self::Exact(entries) => entries.symbolic > 0,
        }
    }

    /// The grid after a turn or reflection.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        match self {
            Self::Small(grid) => Self::Small(grid.turned(symmetry)),
            Self::Exact(entries) => {
                Self::Exact(ExactEntries { grid: entries.turned(symmetry), ..*entries })
            }
        }
    }

    /// The cells in which two grids differ, which include those that only one of them has.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        grid::differences(self.size(), other.size(), move |cell| match (self, other) {
            (Self::Small(a), Self::Small(b)) => a[cell] != b[cell],
            _ => self.get(cell) != other.get(cell),
        })
    }
}
