//! What Sudoku and Kakuro have in common.

use super::digits::digits;
use super::kakuro::Kakuro;
use super::sudoku::Sudoku;
use crate::maths::grid::Symmetry;

/// A puzzle of either sort, which may have any number of solutions.
#[derive(Debug, Clone, PartialEq)]
pub enum Puzzle {
    /// Each digit once in each row, column and box.
    Sudoku(Sudoku),
    /// Different digits that make each total.
    Kakuro(Kakuro),
}

impl Puzzle {
    /// The name of its sort, in lower case.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Sudoku(_) => "sudoku",
            Self::Kakuro(_) => "kakuro",
        }
    }

    /// The symbols of its digits. Those of a Kakuro include 0, which only totals use.
    pub fn digits(&self) -> Vec<char> {
        match self {
            Self::Sudoku(sudoku) => sudoku.digits.clone(),
            Self::Kakuro(kakuro) => digits(kakuro.base),
        }
    }

    /// The numbers of rows and of columns, a Kakuro's border included.
    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Sudoku(sudoku) => sudoku.givens.size(),
            Self::Kakuro(kakuro) => kakuro.cells.size(),
        }
    }

    /// The puzzle after a turn or reflection. A Kakuro's totals stand above and to the left of
    /// their runs, which only a transpose keeps.
    pub fn turned(&self, symmetry: Symmetry) -> Option<Self> {
        match self {
            Self::Sudoku(sudoku) => Some(Self::Sudoku(sudoku.turned(symmetry))),
            Self::Kakuro(kakuro) if symmetry == Symmetry::Transpose => {
                Some(Self::Kakuro(kakuro.transposed()))
            }
            Self::Kakuro(_) => None,
        }
    }

    /// Its rows, as they are written in data.
    pub fn rows(&self) -> Vec<String> {
        let texts = match self {
            Self::Sudoku(sudoku) => sudoku.givens.map(|given| match *given {
                Some(digit) => sudoku.digits[usize::from(digit)].to_string(),
                None => ".".into(),
            }),
            Self::Kakuro(kakuro) => kakuro.cells.map(|cell| cell.text(kakuro.base)),
        };
        texts.each_row().map(|row| row.join(" ")).collect()
    }
}
