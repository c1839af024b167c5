//! Exact linear algebra: rank, determinant, and systems of linear conditions.

use super::budget::Budget;
use super::grid::Grid;
use super::number::Number;
use super::scalar::{Scalar, Symbol};
use super::{Made, Refusal};
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::{One, Zero};

/// Bareiss's elimination, in which every division is exact. The determinant is that of a square grid.
pub fn rank_and_determinant(grid: &Grid<Number>, budget: &Budget) -> Made<(usize, Number)> {
    budget.spend(300 * grid.cells().len())?;
    let mut scale = BigInt::one();
    let mut rows: Vec<Vec<BigInt>> = Vec::new();
    for row in grid.each_row() {
        let mut common = BigInt::one();
        for entry in row.iter().filter(|entry| !entry.is_integer()) {
            common = common.lcm(entry.ratio().denom());
            budget.spend(entry.cost() + (common.bits() as usize).pow(2) / 32)?;
        }
        rows.push(row.iter().map(|entry| (entry.ratio() * &common).to_integer()).collect());
        scale *= common;
    }
    let (mut rank, mut previous) = (0, BigInt::one());
    for column in 0..grid.columns() {
        let Some(pivot) = (rank..rows.len()).find(|&r| !rows[r][column].is_zero()) else {
            continue;
        };
        if pivot != rank {
            rows.swap(pivot, rank);
            scale = -scale;
        }
        let (above, below) = rows.split_at_mut(rank + 1);
        let pivot = &above[rank];
        for row in below {
            for c in column + 1..pivot.len() {
                let words = (pivot[column].bits() + row[c].bits()) as usize / 128 + 1;
                budget.spend(150 + 4 * words * words)?;
                row[c] = (&row[c] * &pivot[column] - &row[column] * &pivot[c]) / &previous;
            }
        }
        previous = pivot[column].clone();
        rank += 1;
    }
    let determinant = if rank == grid.rows() { previous.into() } else { Number::ZERO };
    Ok((rank, determinant.divide(&scale.into())?))
}

/// Conditions of the form "this expression is zero", kept solved for one symbol each.
#[derive(Debug, Clone, Default)]
pub struct System {
    /// Each expression has coefficient 1 in its own symbol, and 0 in those of the others.
    solved: Vec<(Symbol, Scalar)>,
}

impl System {
    /// How many of the conditions are independent.
    pub fn rank(&self) -> usize {
        self.solved.len()
    }

    pub fn is_solved_for(&self, symbol: &str) -> bool {
        self.solved.iter().any(|(name, _)| &**name == symbol)
    }

    /// What is left of an expression once the conditions are used.
    pub fn reduce(&self, expression: &Scalar, budget: &Budget) -> Made<Scalar> {
        budget.spend(20 * self.solved.len())?;
        self.solved.iter().try_fold(expression.clone(), |rest, (symbol, zero)| {
            eliminate(rest, symbol, zero, budget)
        })
    }

    /// Adds the condition `zero == 0`, solved for its symbol of greatest `priority`.
    pub fn require<K: Ord>(
        &mut self,
        zero: &Scalar,
        priority: impl Fn(&Symbol) -> K,
        budget: &Budget,
    ) -> Made<()> {
        let rest = self.reduce(zero, budget)?;
        let Some((symbol, coefficient)) =
            rest.terms().iter().max_by_key(|(name, _)| priority(name))
        else {
            return if rest.is_zero() {
                Ok(())
            } else {
                Err(Refusal::new(format!(
                    "the conditions contradict one another: they need {rest} = 0"
                )))
            };
        };
        let zero = rest.over(&coefficient.clone().into())?;
        for (_, earlier) in &mut self.solved {
            *earlier = eliminate(std::mem::replace(earlier, Scalar::ZERO), symbol, &zero, budget)?;
        }
        self.solved.push((symbol.clone(), zero));
        Ok(())
    }
}

fn eliminate(expression: Scalar, symbol: &str, zero: &Scalar, budget: &Budget) -> Made<Scalar> {
    let coefficient = expression.coefficient(symbol);
    if coefficient.is_zero() {
        return Ok(expression);
    }
    budget.spend(expression.cost() + 2 * zero.cost() + zero.terms().len() * coefficient.cost())?;
    (&expression - &zero.scaled(&coefficient)).limited()
}
