//! What an author asks of a composed Sudoku. Cells go by their places in reading order.

use super::sudoku::Sudoku;
use crate::maths::grid::{Grid, Symmetry};
use crate::maths::{Made, Refusal};

/// The shape of a Sudoku to compose, and the conditions on its givens.
#[derive(Debug, Clone)]
pub struct SudokuRequest {
    /// The rows and columns of one box.
    pub boxes: (usize, usize),
    /// The symbols, one for each cell of a box.
    pub digits: Vec<char>,
    /// How many givens. Without a number, as few as one pass of striking out leaves.
    pub givens: Option<usize>,
    /// A turn or reflection that must keep the pattern of the givens.
    pub symmetry: Symmetry,
    /// For each digit, the most times that it may be given.
    pub most: Vec<usize>,
    /// Cells to leave blank.
    pub blank: Vec<usize>,
}

/// How many of the cells are given.
pub fn count_givens(givens: &[Option<u8>]) -> usize {
    givens.iter().flatten().count()
}

impl SudokuRequest {
    /// Whether a puzzle is what was asked for, apart from having one solution.
    pub fn is_met_by(&self, sudoku: &Sudoku) -> bool {
        let givens = sudoku.givens.cells();
        let is_all_or_nothing = |orbit: &Vec<usize>| {
            orbit.iter().all(|&cell| givens[cell].is_some() == givens[orbit[0]].is_some())
        };

        sudoku.boxes == self.boxes
            && sudoku.digits == self.digits
            && self.givens.is_none_or(|count| count_givens(givens) == count)
            && self.excesses(givens).iter().all(|&excess| excess == 0)
            && self.blank.iter().all(|&cell| givens[cell].is_none())
            && self.orbits().iter().all(is_all_or_nothing)
    }

    /// The sets of cells that the symmetry gives or strikes out together.
    pub(super) fn orbits(&self) -> Vec<Vec<usize>> {
        let n = self.digits.len();
        let next = Grid::from_fn(n, n, |r, c| r * n + c).turned(self.symmetry);

        let mut orbits = Vec::new();
        for first in 0..n * n {
            // Every symmetry of a square comes home within four steps.
            let images = std::iter::successors(Some(first), |&cell| Some(next.cells()[cell]));
            let mut orbit: Vec<usize> = images.take(4).collect();
            orbit.sort_unstable();
            orbit.dedup();

            if orbit[0] == first {
                orbits.push(orbit);
            }
        }
        orbits
    }

    /// For each digit, how many more times it is given than it may be.
    pub(super) fn excesses(&self, givens: &[Option<u8>]) -> Vec<usize> {
        let mut times = vec![0usize; self.digits.len()];
        for &digit in givens.iter().flatten() {
            times[usize::from(digit)] += 1;
        }
        times.iter().zip(&self.most).map(|(times, &most)| times.saturating_sub(most)).collect()
    }

    /// Refuses what plainly cannot be had from the `orbits` that may be given.
    pub(super) fn admit(&self, orbits: &[Vec<usize>]) -> Made<()> {
        if self.most.iter().filter(|&&most| most == 0).count() > 1 {
            let reason = "two digits that are never given could change places in the solution";
            return Err(Refusal::new(reason));
        }
        let Some(givens) = self.givens else { return Ok(()) };

        // For three orders the least number is known; any puzzle needs all its digits but one.
        let n = self.digits.len();
        let least = match n {
            4 => 4,
            6 => 8,
            9 => 17,
            _ => n - 1,
        };
        let most_by_cells: usize = orbits.iter().map(Vec::len).sum();
        let most_by_digits: usize = self.most.iter().map(|&most| most.min(n)).sum();
        let most = most_by_cells.min(most_by_digits);
        if !(least..=most).contains(&givens) {
            let reason = format!("this Sudoku needs from {least} to {most} givens, not {givens}");
            return Err(Refusal::new(reason));
        }

        if !is_sum_of_some(givens, orbits.iter().map(Vec::len)) {
            return Err(Refusal::new(format!("no pattern of {givens} givens has this symmetry")));
        }
        Ok(())
    }
}

/// Whether some of the `parts`, each taken at most once, add up to `total`.
fn is_sum_of_some(total: usize, parts: impl Iterator<Item = usize>) -> bool {
    let mut is_reached = vec![false; total + 1];
    is_reached[0] = true;
    for part in parts {
        for sum in (part..=total).rev() {
            is_reached[sum] |= is_reached[sum - part];
        }
    }
    is_reached[total]
}
