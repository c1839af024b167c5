//! A Sudoku and its rules.

use super::Answer;
use crate::maths::grid::{At, Cell, Grid};

pub const MAX_ORDER: usize = 16;

#[derive(Debug, Clone, PartialEq)]
pub struct Sudoku {
    /// The rows and columns of one box.
    pub boxes: (usize, usize),
    pub digits: Vec<char>,
    pub givens: Grid<Option<u8>>,
}

/// The squarest box that is no taller than it is wide. A prime order has none.
pub fn usual_box(order: usize) -> Option<(usize, usize)> {
    (2..=order.isqrt())
        .rev()
        .find(|&rows| order.is_multiple_of(rows))
        .map(|rows| (rows, order / rows))
}

impl Sudoku {
    /// The number of a cell's box, from 0 in reading order.
    pub fn box_of(&self, (r, c): Cell) -> usize {
        r / self.boxes.0 * self.boxes.0 + c / self.boxes.1
    }

    fn shared_unit(&self, a: Cell, b: Cell) -> Option<String> {
        let units =
            [("row", a.0, b.0), ("column", a.1, b.1), ("box", self.box_of(a), self.box_of(b))];
        units
            .into_iter()
            .find(|unit| unit.1 == unit.2)
            .map(|(unit, k, _)| format!("{unit} {}", k + 1))
    }

    /// Whether an answer keeps the givens, and has every digit in every row, column and box.
    pub fn accepts(&self, answer: &Answer) -> bool {
        let order = self.digits.len();
        let mut seen = vec![0u32; 3 * order];
        for cell in answer.positions() {
            [cell.0, order + cell.1, 2 * order + self.box_of(cell)]
                .iter()
                .for_each(|&u| seen[u] |= 1 << answer[cell]);
        }
        seen.iter().all(|&digits| digits == (1 << order) - 1)
            && answer
                .positions()
                .all(|cell| self.givens[cell].is_none_or(|given| given == answer[cell]))
    }

    /// Two givens that clash, or a cell that the givens leave without a digit.
    pub fn clash(&self) -> Option<String> {
        let givens: Vec<(Cell, u8)> =
            self.givens.positions().filter_map(|c| Some((c, self.givens[c]?))).collect();
        for (k, &(a, digit)) in givens.iter().enumerate() {
            for &(b, _) in givens[k + 1..].iter().filter(|other| other.1 == digit) {
                if let Some(unit) = self.shared_unit(a, b) {
                    return Some(format!(
                        "{} is given twice in {unit}, at {} and {}",
                        self.digits[usize::from(digit)],
                        At(a),
                        At(b)
                    ));
                }
            }
        }
        let is_barred = |cell, digit| {
            givens.iter().any(|&(at, d)| d == digit && self.shared_unit(cell, at).is_some())
        };
        let mut empty = self.givens.positions().filter(|&cell| self.givens[cell].is_none());
        let stuck =
            empty.find(|&cell| (0..self.digits.len() as u8).all(|digit| is_barred(cell, digit)))?;
        Some(format!("the givens leave no digit for {}", At(stuck)))
    }
}
