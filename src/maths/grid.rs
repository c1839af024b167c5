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
        write!(f, "({}, {})", self.0.0 + 1, self.0.1 + 1)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Grid<T> {
    rows: usize,
    columns: usize,
    cells: Vec<T>,
}

impl<T> Grid<T> {
    pub fn new(rows: usize, columns: usize, cells: Vec<T>) -> Self {
        assert_eq!(rows * columns, cells.len(), "a grid is rectangular");
        Self { rows, columns, cells }
    }

    #[inline]
    pub fn from_fn(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> T) -> Self {
        let mut cells = Vec::with_capacity(rows * columns);
        for r in 0..rows {
            cells.extend((0..columns).map(|c| cell(r, c)));
        }
        Self { rows, columns, cells }
    }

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

    pub fn rows(&self) -> usize {
        self.rows
    }

    pub fn columns(&self) -> usize {
        self.columns
    }

    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    pub fn is_square(&self) -> bool {
        self.rows == self.columns
    }

    /// Every entry, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn each_row(&self) -> std::slice::Chunks<'_, T> {
        self.cells.chunks(self.columns.max(1))
    }

    /// The cell that comes `index`th in reading order.
    pub fn cell_at(&self, index: usize) -> Cell {
        (index / self.columns, index % self.columns)
    }

    pub fn positions(&self) -> impl Iterator<Item = Cell> + use<T> {
        let columns = self.columns;
        (0..self.rows).flat_map(move |r| (0..columns).map(move |c| (r, c)))
    }

    pub fn line(&self, line: Line) -> impl Iterator<Item = &T> {
        line.cells(self.size()).map(|cell| &self[cell])
    }

    pub fn swap(&mut self, a: Cell, b: Cell) {
        self.cells.swap(a.0 * self.columns + a.1, b.0 * self.columns + b.1);
    }

    pub fn map<U>(&self, change: impl FnMut(&T) -> U) -> Grid<U> {
        Grid::new(self.rows, self.columns, self.cells.iter().map(change).collect())
    }

    pub fn try_map<U, E>(&self, change: impl FnMut(&T) -> Result<U, E>) -> Result<Grid<U>, E> {
        Ok(Grid::new(
            self.rows,
            self.columns,
            self.cells.iter().map(change).collect::<Result<_, E>>()?,
        ))
    }
}

impl<T: Clone> Grid<T> {
    pub fn filled(rows: usize, columns: usize, value: T) -> Self {
        Self { rows, columns, cells: vec![value; rows * columns] }
    }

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
    Row(usize),
    Column(usize),
    /// Runs down to the right.
    Diagonal(usize),
    /// Runs down to the left.
    Antidiagonal(usize),
}

impl Line {
    pub fn cells(self, (rows, columns): (usize, usize)) -> impl Iterator<Item = Cell> {
        let length = if matches!(self, Self::Row(_)) { columns } else { rows };
        (0..length).map(move |k| match self {
            Self::Row(r) => (r, k),
            Self::Column(c) => (k, c),
            Self::Diagonal(c) => (k, (c + k) % columns),
            Self::Antidiagonal(c) => (k, (c + columns - k % columns) % columns),
        })
    }

    pub fn rows_and_columns((rows, columns): (usize, usize)) -> impl Iterator<Item = Self> {
        (0..rows).map(Self::Row).chain((0..columns).map(Self::Column))
    }

    pub fn main_diagonals(order: usize) -> [Self; 2] {
        [Self::Diagonal(0), Self::Antidiagonal(order - 1)]
    }

    /// The 2n − 2 diagonals that are not main ones.
    pub fn broken_diagonals(order: usize) -> impl Iterator<Item = Self> {
        (1..order).map(Self::Diagonal).chain((0..order - 1).map(Self::Antidiagonal))
    }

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

    pub fn all() -> impl Iterator<Item = Self> {
        Self::ALL.into_iter().map(|(_, symmetry)| symmetry)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|(known, _)| *known == name).map(|(_, symmetry)| symmetry)
    }

    pub fn size(self, (rows, columns): (usize, usize)) -> (usize, usize) {
        match self {
            Self::Identity | Self::Rotate180 | Self::Mirror | Self::Flip => (rows, columns),
            _ => (columns, rows),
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
