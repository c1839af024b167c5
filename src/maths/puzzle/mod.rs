//! Sudoku and Kakuro. Solvers tell "none" from "one" from "several", and say where.

pub mod kakuro;
pub mod kakuro_maker;
pub mod kakuro_solver;
pub mod sudoku;
pub mod sudoku_maker;
pub mod sudoku_solver;

use super::budget::Budget;
use super::check::{Verdict, Witness};
use super::grid::{At, Grid, Symmetry};
use super::{Made, Refusal};
use kakuro::{Kakuro, KakuroCell};
use sudoku::Sudoku;

/// For each cell, the place of its digit among the puzzle's digits. Blocks of a Kakuro hold 0.
pub type Answer = Grid<u8>;

/// The digits of a base. Ten and eleven in dozenal are X and Y.
pub fn digits(base: usize) -> Vec<char> {
    if base == 12 { "0123456789XY" } else { "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ" }
        .chars()
        .take(base)
        .collect()
}

#[derive(Debug, Clone, PartialEq)]
pub enum Puzzle {
    Sudoku(Sudoku),
    Kakuro(Kakuro),
}

impl Puzzle {
    pub fn name(&self) -> &'static str {
        if matches!(self, Self::Sudoku(_)) { "sudoku" } else { "kakuro" }
    }

    pub fn digits(&self) -> Vec<char> {
        match self {
            Self::Sudoku(sudoku) => sudoku.digits.clone(),
            Self::Kakuro(kakuro) => digits(kakuro.base),
        }
    }

    pub fn size(&self) -> (usize, usize) {
        match self {
            Self::Sudoku(sudoku) => sudoku.givens.size(),
            Self::Kakuro(kakuro) => kakuro.cells.size(),
        }
    }

    /// A Kakuro's totals stand above and to the left of their runs, which only a transpose keeps.
    pub fn turned(&self, symmetry: Symmetry) -> Option<Self> {
        match self {
            Self::Sudoku(sudoku) => Some(Self::Sudoku(Sudoku {
                boxes: symmetry.size(sudoku.boxes),
                digits: sudoku.digits.clone(),
                givens: sudoku.givens.turned(symmetry),
            })),
            Self::Kakuro(kakuro) if symmetry == Symmetry::Transpose => {
                let exchanged = |&square: &KakuroCell| match square {
                    KakuroCell::Block { down, across } => {
                        KakuroCell::Block { down: across, across: down }
                    }
                    open => open,
                };
                Some(Self::Kakuro(Kakuro {
                    base: kakuro.base,
                    cells: kakuro.cells.turned(symmetry).map(exchanged),
                }))
            }
            Self::Kakuro(_) => None,
        }
    }

    /// As they are written in data.
    pub fn rows(&self) -> Vec<String> {
        match self {
            Self::Sudoku(sudoku) => {
                let written = |given: &Option<u8>| {
                    [' ', given.map_or('.', |d| sudoku.digits[usize::from(d)])]
                };
                sudoku
                    .givens
                    .each_row()
                    .map(|row| row.iter().flat_map(written).skip(1).collect())
                    .collect()
            }
            Self::Kakuro(kakuro) => kakuro
                .cells
                .map(|cell| cell.text(kakuro.base))
                .each_row()
                .map(|row| row.join(" "))
                .collect(),
        }
    }

    /// Visits answers until `visit` returns false.
    fn solve(&self, budget: &Budget, visit: &mut dyn FnMut(&[u8]) -> bool) -> Made<()> {
        match self {
            Self::Sudoku(sudoku) => {
                sudoku_solver::Solver::of(sudoku.boxes).solve(sudoku.givens.cells(), budget, visit)
            }
            Self::Kakuro(kakuro) => kakuro_solver::Solver::new(kakuro).solve(budget, visit),
        }
    }

    /// Up to `most` answers, each confirmed against the rules.
    pub fn answers(&self, most: usize, budget: &Budget) -> Made<Vec<Answer>> {
        let (rows, columns) = self.size();
        let mut answers = Vec::new();
        self.solve(budget, &mut |answer| {
            answers.push(Grid::new(rows, columns, answer.to_vec()));
            answers.len() < most
        })?;
        let obeys = |answer: &Answer| match self {
            Self::Sudoku(sudoku) => sudoku.accepts(answer),
            Self::Kakuro(kakuro) => kakuro.accepts(answer),
        };
        if answers.iter().all(obeys) {
            Ok(answers)
        } else {
            Err(Refusal::new("the solver gave an answer that breaks the rules")
                .help("this is a fault in Quadrille"))
        }
    }

    pub fn count(&self, budget: &Budget) -> Made<u64> {
        let mut count = 0;
        self.solve(budget, &mut |_| {
            count += 1;
            true
        })?;
        Ok(count)
    }

    pub fn unique(&self, budget: &Budget) -> Made<Verdict> {
        Ok(match &self.answers(2, budget)?[..] {
            [_] => Ok(()),
            [first, second] => Err(self.ambiguity(first, second)),
            _ => {
                let clash = match self {
                    Self::Sudoku(sudoku) => sudoku.clash(),
                    Self::Kakuro(kakuro) => kakuro.clash(),
                };
                let clash = clash.unwrap_or_else(|| "every way to fill it ends in a clash".into());
                Err(format!("it has no solution: {clash}").into())
            }
        })
    }

    fn ambiguity(&self, first: &Answer, second: &Answer) -> Witness {
        let digits = self.digits();
        let choice = |cell| {
            format!(
                "{} is {} or {}",
                At(cell),
                digits[usize::from(first[cell])],
                digits[usize::from(second[cell])]
            )
        };
        let shown: Vec<String> = first.differences(second).take(8).map(choice).collect();
        let count = first.differences(second).count();
        Witness {
            text: format!("it has more than one solution; two of them differ in {count} cells"),
            note: Some(shown.join("; ") + if count > shown.len() { "; …" } else { "" }),
        }
    }
}
