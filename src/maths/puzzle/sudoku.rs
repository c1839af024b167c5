//! A Sudoku and its rules. A *unit* is a row, a column or a box.

use super::digits::Answer;
use crate::maths::grid::{At, Cell, Grid, Symmetry};

/// The most digits in a Sudoku, so that a set of them fits 16 bits.
pub const MAX_ORDER: usize = 16;

/// A square grid to be filled with every digit once in each unit.
#[derive(Debug, Clone, PartialEq)]
pub struct Sudoku {
    /// The rows and columns of one box.
    pub boxes: (usize, usize),
    /// The symbols, one for each cell of a box.
    pub digits: Vec<char>,
    /// Each given digit, by its place among the symbols.
    pub givens: Grid<Option<u8>>,
}

/// The squarest box that is no taller than it is wide. A prime order has none.
pub fn usual_box(order: usize) -> Option<(usize, usize)> {
    let rows = (2..=order.isqrt()).rev().find(|&rows| order.is_multiple_of(rows))?;
    Some((rows, order / rows))
}

impl Sudoku {
    /// The number of a cell's box, from 0 in reading order.
    pub fn box_of(&self, (r, c): Cell) -> usize {
        // A band holds as many boxes as a box has rows.
        let (tall, wide) = self.boxes;
        r / tall * tall + c / wide
    }

    /// The puzzle after a turn or reflection.
    pub(super) fn turned(&self, symmetry: Symmetry) -> Self {
        Self {
            boxes: symmetry.size(self.boxes),
            digits: self.digits.clone(),
            givens: self.givens.turned(symmetry),
        }
    }

    /// Whether an answer keeps the givens, and has every digit in every unit.
    pub(super) fn accepts(&self, answer: &Answer) -> bool {
        let order = self.digits.len();
        let mut digits_in = vec![0u32; 3 * order];
        for cell @ (r, c) in answer.positions() {
            for unit in [r, order + c, 2 * order + self.box_of(cell)] {
                digits_in[unit] |= 1 << answer[cell];
            }
        }

        let all_digits = (1 << order) - 1;
        let is_kept = |cell: Cell| self.givens[cell].is_none_or(|given| given == answer[cell]);
        digits_in.iter().all(|&digits| digits == all_digits) && answer.positions().all(is_kept)
    }

    /// The name of a unit that holds both cells.
    fn shared_unit(&self, a: Cell, b: Cell) -> Option<String> {
        if a.0 == b.0 {
            Some(format!("row {}", a.0 + 1))
        } else if a.1 == b.1 {
            Some(format!("column {}", a.1 + 1))
        } else if self.box_of(a) == self.box_of(b) {
            Some(format!("box {}", self.box_of(a) + 1))
        } else {
            None
        }
    }

    /// A plain reason why there is no solution, if there is such a reason.
    pub(super) fn clash(&self) -> Option<String> {
        let given = |cell: Cell| Some((cell, self.givens[cell]?));
        let givens: Vec<(Cell, u8)> = self.givens.positions().filter_map(given).collect();
        self.repeated_given(&givens).or_else(|| self.cell_without_digit(&givens))
    }

    fn repeated_given(&self, givens: &[(Cell, u8)]) -> Option<String> {
        for (k, &(a, digit)) in givens.iter().enumerate() {
            for &(b, other) in &givens[k + 1..] {
                if other == digit
                    && let Some(unit) = self.shared_unit(a, b)
                {
                    let symbol = self.digits[usize::from(digit)];
                    let (a, b) = (At(a), At(b));
                    return Some(format!("{symbol} is given twice in {unit}, at {a} and {b}"));
                }
            }
        }
        None
    }

    fn cell_without_digit(&self, givens: &[(Cell, u8)]) -> Option<String> {
        let is_barred = |cell: Cell, digit: u8| {
            givens.iter().any(|&(at, given)| given == digit && self.shared_unit(cell, at).is_some())
        };
        let is_stuck = |&cell: &Cell| {
            self.givens[cell].is_none()
                && (0..self.digits.len() as u8).all(|digit| is_barred(cell, digit))
        };

        let stuck = self.givens.positions().find(is_stuck)?;
        Some(format!("the givens leave no digit for {}", At(stuck)))
    }
}
