//! A Kakuro and its rules.

use super::digits::{Answer, digits};
use crate::maths::grid::{At, Cell, Grid, Symmetry};
use crate::maths::number::Number;

/// The longest side of a Kakuro, its border included.
pub const MAX_SIDE: usize = 40;

/// One cell of a Kakuro.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum KakuroCell {
    /// Takes no digit, and may show the totals of the runs below it and to its right.
    Block { down: Option<u32>, across: Option<u32> },
    /// Takes a digit, which may be given.
    Open { given: Option<u8> },
}

impl KakuroCell {
    /// A block without totals.
    pub const BLOCK: Self = Self::Block { down: None, across: None };

    /// An open cell with nothing in it.
    pub const OPEN: Self = Self::Open { given: None };

    /// Whether it takes a digit.
    pub fn is_open(self) -> bool {
        matches!(self, Self::Open { .. })
    }

    /// The cell as it is written in data.
    pub fn text(self, base: usize) -> String {
        let write = |total: Option<u32>| total.map(|n| written(n, base)).unwrap_or_default();
        match self {
            Self::BLOCK => "#".into(),
            Self::Block { down, across } => format!("{}\\{}", write(down), write(across)),
            Self::Open { given: None } => ".".into(),
            Self::Open { given: Some(digit) } => written(digit.into(), base),
        }
    }
}

/// A number in the digits of a base.
pub fn written(number: u32, base: usize) -> String {
    Number::Small(number.into()).in_base(&digits(base))
}

/// A grid whose runs are to be filled with different digits that make their totals.
#[derive(Debug, Clone, PartialEq)]
pub struct Kakuro {
    /// Digits run from 1 to one less than this, which is at most 16.
    pub base: usize,
    /// They include the top and left border of totals.
    pub cells: Grid<KakuroCell>,
}

/// An unbroken line of open cells.
#[derive(Debug, Clone)]
pub struct KakuroRun {
    /// From the left, or from the top.
    pub cells: Vec<Cell>,
    /// Whether it lies in a row, and not in a column.
    pub is_across: bool,
    /// Only a single cell may lack one.
    pub total: Option<u32>,
}

impl KakuroRun {
    /// The run as a message calls it.
    pub fn name(&self) -> String {
        let direction = if self.is_across { "across" } else { "down" };
        format!("the run {direction} from {}", At(self.cells[0]))
    }

    /// The block that bears its total, given that it has one.
    pub(super) fn head(&self) -> Cell {
        let (r, c) = self.cells[0];
        if self.is_across { (r, c - 1) } else { (r - 1, c) }
    }
}

impl Kakuro {
    /// Every run, in reading order of their first cells, with across before down.
    pub fn runs(&self) -> Vec<KakuroRun> {
        let mut runs = Vec::new();
        for first in self.cells.positions().filter(|&cell| self.cells[cell].is_open()) {
            runs.extend(self.run_from(first, true));
            runs.extend(self.run_from(first, false));
        }
        runs
    }

    /// The run that starts at an open cell, unless that cell lies further along one.
    fn run_from(&self, (r, c): Cell, is_across: bool) -> Option<KakuroRun> {
        let (rows, columns) = self.cells.size();
        let (first, end) = if is_across { (c, columns) } else { (r, rows) };
        let along = |k: usize| if is_across { (r, k) } else { (k, c) };

        let before = if first == 0 { KakuroCell::BLOCK } else { self.cells[along(first - 1)] };
        let KakuroCell::Block { down, across } = before else { return None };

        let cells = (first..end).map(along).take_while(|&cell| self.cells[cell].is_open());
        let total = if is_across { across } else { down };
        Some(KakuroRun { cells: cells.collect(), is_across, total })
    }

    /// The puzzle with its rows as columns.
    pub(super) fn transposed(&self) -> Self {
        let exchanged = |&cell: &KakuroCell| match cell {
            KakuroCell::Block { down, across } => KakuroCell::Block { down: across, across: down },
            KakuroCell::Open { .. } => cell,
        };
        Self { base: self.base, cells: self.cells.turned(Symmetry::Transpose).map(exchanged) }
    }

    /// Whether an answer keeps the givens, and each run has different digits that make its total.
    pub(super) fn accepts(&self, answer: &Answer) -> bool {
        let is_kept = |cell: Cell| match self.cells[cell] {
            KakuroCell::Open { given: Some(digit) } => digit == answer[cell],
            KakuroCell::Open { given: None } | KakuroCell::Block { .. } => true,
        };
        let is_filled = |run: &KakuroRun| {
            let mut digits: Vec<u32> = run.cells.iter().map(|&cell| answer[cell].into()).collect();
            digits.sort_unstable();
            digits.dedup();

            digits.len() == run.cells.len()
                && digits.iter().all(|digit| (1..self.base as u32).contains(digit))
                && run.total.is_none_or(|total| digits.iter().sum::<u32>() == total)
        };

        self.cells.positions().all(is_kept) && self.runs().iter().all(is_filled)
    }
}
