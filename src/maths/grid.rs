//! A rectangular array, its cells and lines, and the eight ways to turn it.

use std::fmt;
use std::ops::{Index, IndexMut};

/// The longest side of any grid. A square of this order takes 64 MiB.
pub const MAX_SIDE: usize = 4096;

/// Row and column, from 0. Authors see them from 1, through [`At`].
pub type Cell = (usize, usize);

/// Shows a cell as authors count it.
pub struct At(pub Cell);

impl fmt::Display for At {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self((row, column)) = self;
        write!(f, "({}, {})", row + 1, column + 1)
    }
}

/// A rectangular array, stored row by row.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid<T> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    /// A grid of entries that are given in reading order.
    pub fn new(rows: usize, columns: usize, cells: Vec<T>) -> Self {
        assert_eq!(rows * columns, cells.len(), "a grid is rectangular");
        Self { rows, columns, cells }
    }

    /// A grid whose entries are a function of row and column, called in reading order.
    #[inline]
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for r in 0..rows {
            cells.extend((0..columns).map(|c| cell(r, c)));
        }
        Self { rows, columns, cells }
    }

    /// Like [`Self::from_fn`], but stops at the first error.
    pub fn try_from_fn<E>(
        rows: usize,
        columns: usize,
        mut cell: impl FnMut(usize, usize) -> Result<T, E>,
    ) -> Result<Self, E> {
        let cells = (0..rows * columns)
            .map(|k| cell(k / columns, k % columns))
            .collect::<Result<_, E>>()?;
        Ok(Self { rows, columns, cells })
    }

    /// The number of rows.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The numbers of rows and of columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// Whether it has as many rows as columns.
    pub fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    /// Every entry, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    /// Every entry, in reading order, to change.
    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// The rows, from the top.
    pub fn each_row(&self) -> std::slice::Chunks<'_, T> {
        self.cells.chunks(self.columns.max(1))
    }

    /// The cell that comes `index`th in reading order.
    pub fn cell_at(&self, index: usize) -> Cell {
        (index / self.columns, index % self.columns)
    }

    /// Every cell, in reading order.
    pub fn positions(&self) -> impl Iterator<Item = Cell> + use<T> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |r| (0..columns).map(move |c| (r, c)))
    }

    /// The entries along a line.
    pub fn line(&self, line: Line) -> impl Iterator<Item = &T> {
        line.cells(self.size()).map(|cell| &self[cell])
    }

    /// Exchanges the entries of two cells.
    pub fn swap(&mut self, a: Cell, b: Cell) {
        let place = |(r, c): Cell| r * self.columns + c;
        self.cells.swap(place(a), place(b));
    }

    /// The grid of a function's values on the entries.
    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.rows, self.columns, self.cells.iter().map(change).collect())
    }

    /// Like [`Self::map`], but stops at the first error.
    pub fn try_map<U, E>(&self, change: impl FnMut(&T) -> Result<U, E>) -> Result<Grid<U>, E> {
        let cells = self.cells.iter().map(change).collect::<Result<_, E>>()?;
        Ok(Grid::new(self.rows, self.columns, cells))
    }
}

impl<T: Clone> Grid<T> {
    /// A grid with the same entry everywhere.
    pub fn filled(rows: usize, columns: usize, value: T) -> Self {
        Self { rows, columns, cells: vec![value; rows * columns] }
    }

    /// The grid after a turn or reflection.
    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let (rows, columns) = symmetry.size(self.size());
        Self::from_fn(rows, columns, |r, c| self[symmetry.origin((r, c), self.size())].clone())
    }
}

impl<T: PartialEq> Grid<T> {
    /// The cells in which two grids differ, which include those that only one of them has.
    pub fn differences<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Cell> + 'a {
        differences(self.size(), other.size(), |cell| self[cell] != other[cell])
    }
}

/// The cells that only one of two sizes has, or that both have and that `differ`.
pub fn differences(
    a: (usize, usize),
    b: (usize, usize),
    differ: impl Fn(Cell) -> bool,
) -> impl Iterator<Item = Cell> {
    let has = |(rows, columns): (usize, usize), (r, c): Cell| r < rows && c < columns;
    let (rows, columns) = (a.0.max(b.0), a.1.max(b.1));

    let cells = (0..rows).flat_map(move |r| (0..columns).map(move |c| (r, c)));
    cells.filter(move |&cell| {
        if has(a, cell) && has(b, cell) { differ(cell) } else { has(a, cell) || has(b, cell) }
    })
}

impl<T> Index<Cell> for Grid<T> {
    type Output = T;

    #[inline]
    fn index(&self, (r, c): Cell) -> &T {
        &self.cells[r * self.columns + c]
    }
}

impl<T> IndexMut<Cell> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, (r, c): Cell) -> &mut T {
        &mut self.cells[r * self.columns + c]
    }
}

/// A line of cells. A diagonal starts in the top row, in the column given, and wraps round.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Line {
    /// Runs to the right.
    Row(usize),
    /// Runs down.
    Column(usize),
    /// Runs down to the right.
    Diagonal(usize),
    /// Runs down to the left.
    Antidiagonal(usize),
}

impl Line {
    /// The cells of this line in a grid of some size, in order.
    pub fn cells(self, (rows, columns): (usize, usize)) -> impl Iterator<Item = Cell> {
        let length = match self {
            Self::Row(_) => columns,
            Self::Column(_) | Self::Diagonal(_) | Self::Antidiagonal(_) => rows,
        };
        (0..length).map(move |k| match self {
            Self::Row(r) => (r, k),
            Self::Column(c) => (k, c),
            Self::Diagonal(c) => (k, (c + k) % columns),
            Self::Antidiagonal(c) => (k, (c + columns - k % columns) % columns),
        })
    }

    /// The rows from the top, and then the columns from the left.
    pub fn rows_and_columns((rows, columns): (usize, usize)) -> impl Iterator<Item = Self> {
        (0..rows).map(Self::Row).chain((0..columns).map(Self::Column))
    }

    /// The diagonal from the top left corner of a square, and then that from the top right.
    pub fn main_diagonals(order: usize) -> [Self; 2] {
        [Self::Diagonal(0), Self::Antidiagonal(order - 1)]
    }

    /// The 2n − 2 diagonals that are not main ones.
    pub fn broken_diagonals(order: usize) -> impl Iterator<Item = Self> {
        (1..order).map(Self::Diagonal).chain((0..order - 1).map(Self::Antidiagonal))
    }

    /// The line as a message calls it, in a grid with so many columns.
    pub fn name(self, columns: usize) -> String {
        match self {
            Self::Row(r) => format!("row {}", r + 1),
            Self::Column(c) => format!("column {}", c + 1),
            Self::Diagonal(0) => "the main diagonal".into(),
            Self::Antidiagonal(c) if c + 1 == columns => "the antidiagonal".into(),
            Self::Diagonal(c) => {
                format!("the broken diagonal down to the right from (1, {})", c + 1)
            }
            Self::Antidiagonal(c) => {
                format!("the broken diagonal down to the left from (1, {})", c + 1)
            }
        }
    }
}

/// A turn or reflection of a rectangle.
///
/// Turns are clockwise. `Mirror` exchanges left and right, `Flip` top and bottom.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Symmetry {
    Identity,
    Rotate90,
    Rotate180,
    Rotate270,
    Mirror,
    Flip,
    Transpose,
    Antitranspose,
}

impl Symmetry {
    /// Each symmetry, by the name that authors write.
    pub const ALL: [(&str, Self); 8] = [
        ("identity", Self::Identity),
        ("rotate90", Self::Rotate90),
        ("rotate180", Self::Rotate180),
        ("rotate270", Self::Rotate270),
        ("mirror", Self::Mirror),
        ("flip", Self::Flip),
        ("transpose", Self::Transpose),
        ("antitranspose", Self::Antitranspose),
    ];

    /// The eight symmetries, from the identity.
    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().map(|(_, symmetry)| symmetry)
    }

    /// The symmetry that has a name in [`Self::ALL`].
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, symmetry)| symmetry)
    }

    /// The size that a grid has afterwards.
    pub fn size(self, (rows, columns): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Identity | Self::Rotate180 | Self::Mirror | Self::Flip => (rows, columns),
            Self::Rotate90 | Self::Rotate270 | Self::Transpose | Self::Antitranspose => {
                (columns, rows)
            }
        }
    }

    /// The cell of a grid of `size` that lands on `(r, c)`.
    fn origin(self, (r, c): Cell, (rows, columns): (usize, usize)) -> Cell {
        match self {
            Self::Identity => (r, c),
            Self::Rotate90 => (rows - 1 - c, r),
            Self::Rotate180 => (rows - 1 - r, columns - 1 - c),
            Self::Rotate270 => (c, columns - 1 - r),
            Self::Mirror => (r, columns - 1 - c),
            Self::Flip => (rows - 1 - r, c),
            Self::Transpose => (c, r),
            Self::Antitranspose => (rows - 1 - c, columns - 1 - r),
        }
    }
}
