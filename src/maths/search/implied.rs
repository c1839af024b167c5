//! What linear equations imply together, by Gaussian elimination.
//!
//! "All lines have one sum" prunes little. With the total of the cells, which is known if they are
//! a permutation, it gives that sum, and often shorter equations too.

use super::weighted::{TermId, WeightedSum};

/// Elimination stops once it has handled so many parts of equations.
const MOST_WORK: usize = 2_000_000;

/// Equations of the form `sum == 0`. The last term of each is in no other.
#[derive(Default)]
pub struct Echelon {
    pub rows: Vec<WeightedSum>,
    /// How many parts it has handled.
    pub work: usize,
}

/// A multiple of `sum`, with some multiple of `row` that takes the last term of that out of it.
/// It also gives the first of those multiples.
fn eliminated(sum: &WeightedSum, row: &WeightedSum) -> Option<(WeightedSum, i64)> {
    let &(pivot, weight) = row.parts.last()?;
    let own = weight_of(sum, pivot)?;
    let common = num_integer::gcd(weight, own);
    let (factor, other) = (weight / common, -(own / common));
    Some((WeightedSum::combining([(sum, factor), (row, other)]).filter(is_modest)?, factor))
}

fn is_modest(sum: &WeightedSum) -> bool {
    let numbers = sum.parts.iter().map(|part| part.1).chain([sum.constant]);
    numbers.map(i64::unsigned_abs).all(|size| size < 1 << 60)
}

fn weight_of(sum: &WeightedSum, term: TermId) -> Option<i64> {
    sum.parts.binary_search_by_key(&term, |part| part.0).ok().map(|place| sum.parts[place].1)
}

/// The same equation, with no common factor and a positive last weight.
pub fn in_lowest_terms(mut sum: WeightedSum) -> WeightedSum {
    let sign = sum.parts.last().map_or(1, |part| part.1.signum());
    let common = sign * num_integer::gcd(sum.common_factor(), sum.constant).max(1);
    sum.divide_weights(common);
    sum.constant /= common;
    sum
}

impl Echelon {
    /// A multiple of a sum with no row's last term in it, and which multiple that is.
    fn reduced(&mut self, sum: &WeightedSum) -> Option<(WeightedSum, i64)> {
        self.work += self.rows.len();
        let (mut sum, mut multiple) = (sum.clone(), 1_i64);
        for row in self.rows.iter().take_while(|_| self.work < MOST_WORK) {
            if let Some((rest, factor)) = eliminated(&sum, row) {
                (sum, multiple) = (rest, multiple.checked_mul(factor)?);
            }
        }
        self.work += sum.parts.len();
        Some((sum, multiple))
    }

    /// Adds an equation. If the numbers grow too large, some terms stay where they could have gone.
    pub fn add(&mut self, equation: &WeightedSum) {
        let Some((new, _)) = self.reduced(equation).filter(|_| self.work < MOST_WORK) else {
            return;
        };
        if new == WeightedSum::default() {
            return;
        }

        let new = in_lowest_terms(new);
        for row in &mut self.rows {
            if let Some((rest, _)) = eliminated(row, &new) {
                self.work += row.parts.len() + new.parts.len();
                *row = in_lowest_terms(rest);
            }
        }
        self.rows.push(new);
    }

    /// The value that a sum must have, if the equations settle that and it is whole.
    pub fn value_of(&mut self, sum: &WeightedSum) -> Option<i64> {
        let (rest, multiple) = self.reduced(sum)?;
        rest.number().filter(|total| total % multiple == 0).map(|total| total / multiple)
    }
}
