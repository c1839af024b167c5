//! What the functions of grids share: their first input, their costs, and the way to a checker.

use crate::base::diagnostic::{Outcome, bail};
use crate::eval::function::{Input, Inputs, Type};
use crate::maths::integers;
use crate::maths::matrix::Matrix;
use crate::maths::number::Number;
use crate::maths::scalar::Scalar;
use num_bigint::BigInt;

/// The first input of a function of a grid.
pub const GRID: Input = Type::GRID.named("grid");

/// How many passes over a grid of small integers a check is worth.
#[derive(Clone, Copy)]
pub enum Effort {
    /// It adds up lines.
    Sums = 5,
    /// It follows a path, or adds up every block.
    Walk = 16,
    /// It looks entries up in tables.
    Lookup = 80,
}

/// The grid, once a check of it is paid for.
pub fn checked<'a>(inputs: &'a Inputs, effort: Effort) -> Outcome<&'a Matrix> {
    let matrix = inputs.grid()?;
    let passes = match matrix {
        Matrix::Small(_) => effort as usize,
        // Symbolic sums grow with the line.
        Matrix::Exact(_) if matrix.is_symbolic() => 8 + matrix.size().0.max(matrix.size().1),
        Matrix::Exact(_) => (effort as usize).max(Effort::Walk as usize),
    };
    inputs.spend(passes * matrix.cost() + 500)?;
    pay_for_growth(matrix, inputs)?;
    Ok(matrix)
}

/// A sum of fractions is as long as all their denominators together, unless they share factors.
fn pay_for_growth(matrix: &Matrix, inputs: &Inputs) -> Outcome<()> {
    /// Sums up to this length are paid for with the pass over the entries.
    const SHORT_BITS: u64 = 1024;

    let Matrix::Exact(grid) = matrix else { return Ok(()) };
    let numbers = grid.cells().iter().flatten().flat_map(Scalar::all_terms).map(|(_, k)| k);
    let denominators: Vec<&BigInt> = numbers.filter_map(Number::denominator).collect();

    let entry_bits = denominators.iter().map(|own| own.bits()).max().unwrap_or(0);
    let most_bits = entry_bits * grid.rows().max(grid.columns()) as u64;
    if most_bits <= SHORT_BITS {
        return Ok(());
    }

    let sum_bits = integers::common_length(&denominators, most_bits, inputs.budget)?;
    if sum_bits > SHORT_BITS {
        let [entry, sum] = [entry_bits, sum_bits].map(|bits| bits as usize / 64 + 1);
        // Each entry is in several lines, and a witness subtracts one sum from another.
        inputs.spend(20 * denominators.len() * sum * (entry + 4) + 120 * sum * sum)?;
    }
    Ok(())
}

/// The grid, once making a value of each entry is paid for.
pub fn copied<'a>(inputs: &'a Inputs) -> Outcome<&'a Matrix> {
    let matrix = inputs.grid()?;
    inputs.spend(30 * matrix.area() + matrix.cost())?;
    Ok(matrix)
}

/// The grid, once several searches through it are paid for.
pub fn searched<'a>(inputs: &'a Inputs) -> Outcome<&'a Matrix> {
    let matrix = inputs.grid()?;
    inputs.spend(150 * matrix.cost())?;
    Ok(matrix)
}

/// The order of the grid, for a function that only a square has.
pub fn order(inputs: &Inputs) -> Outcome<usize> {
    let (rows, columns) = inputs.grid()?.size();
    if rows != columns {
        bail!("a {rows}×{columns} grid is not square, so it has no `{}`", inputs.name);
    }
    Ok(rows)
}

/// Runs code that is generic in its entries: on small integers if it can, and else on exact ones.
macro_rules! on_entries {
    ($matrix:expr, |$grid:ident| $code:expr) => {
        match $matrix {
            $crate::maths::matrix::Matrix::Small($grid) => $code,
            exact => {
                let $grid = &exact.scalars()?;
                $code
            }
        }
    };
}
pub(super) use on_entries;
