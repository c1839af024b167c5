//! Magic squares and their kin. On symbols, each property is an identity.

pub use super::latin::{latin, partial_latin, satin};
pub use super::repeats::{distinct, normal};
pub use super::sums::{
    broken_sums, column_sums, diagonal_sums, equal_lines, equal_sums, pandiagonal, row_sums,
};

use super::entry::{Entry, sum};
use super::sums::miss;
use super::verdict::{Verdict, Witness, require};
use crate::maths::grid::{At, Cell, Grid, Line};
use crate::maths::scalar::Scalar;

/// Rows, columns and main diagonals agree, and no entry comes twice.
pub fn magic<T: Entry>(grid: &Grid<T>) -> Verdict {
    with_distinct(grid, equal_sums(grid), "line")
}

/// Rows and columns agree, and no entry comes twice.
pub fn semimagic<T: Entry>(grid: &Grid<T>) -> Verdict {
    with_distinct(grid, equal_lines(grid), "row and column")
}

/// Reports wrong sums and repeats together, since one mistyped cell causes both.
fn with_distinct<T: Entry>(grid: &Grid<T>, sums: Verdict, lines: &str) -> Verdict {
    match (sums, distinct(grid)) {
        (Ok(()), Ok(())) => Ok(()),
        (Err(wrong), Ok(())) => Err(wrong),
        (Err(wrong), Err(repeat)) => Err(wrong.noting(repeat.text)),
        (Ok(()), Err(repeat)) if grid.is_square() => {
            let constant = sum(grid.line(Line::Row(0)));
            Err(repeat.noting(format!("every {lines} does sum to {constant}")))
        }
        (Ok(()), Err(repeat)) => Err(repeat),
    }
}

/// Each pair of cells has the sum that the `model` pair has.
fn pairs_agree<T: Entry>(
    grid: &Grid<T>,
    model: [Cell; 2],
    mut pairs: impl Iterator<Item = [Cell; 2]>,
) -> Verdict {
    let pair_sum = |[a, b]: [Cell; 2]| sum([&grid[a], &grid[b]]);
    let wanted = pair_sum(model);

    let Some([a, b]) = pairs.find(|&pair| pair_sum(pair) != wanted) else { return Ok(()) };
    Err(miss::<T>(&format!("{} and {} sum", At(a), At(b)), &pair_sum([a, b]), &wanted))
}

/// Every cell and its partner have the same sum.
fn partners_agree<T: Entry>(grid: &Grid<T>, partner: impl Fn(Cell) -> Cell) -> Verdict {
    let pair = |cell: Cell| [cell, partner(cell)];
    pairs_agree(grid, pair((0, 0)), grid.positions().map(pair))
}

/// Cells opposite through the centre have equal sums. Lines need not.
pub fn associative<T: Entry>(grid: &Grid<T>) -> Verdict {
    partners_agree(grid, |(r, c)| (grid.rows() - 1 - r, grid.columns() - 1 - c))
}

/// Magic; all wrapped 2×2 blocks agree; and so do cells half a diagonal apart.
pub fn most_perfect<T: Entry>(grid: &Grid<T>) -> Verdict {
    magic(grid)?;
    let n = grid.rows();
    require(n.is_multiple_of(4), || format!("the order, {n}, is not divisible by 4"))?;

    let block_sum = |(r, c): Cell| {
        let (below, right) = ((r + 1) % n, (c + 1) % n);
        sum([(r, c), (r, right), (below, c), (below, right)].map(|cell| &grid[cell]))
    };
    let wanted = block_sum((0, 0));
    if let Some(cell) = grid.positions().find(|&cell| block_sum(cell) != wanted) {
        let what = format!("the 2×2 block from {} sums", At(cell));
        return Err(miss::<T>(&what, &block_sum(cell), &wanted));
    }

    partners_agree(grid, |(r, c)| ((r + n / 2) % n, (c + n / 2) % n))
}

/// Magic, and still so as each frame is taken off, down to order 3 or 4.
pub fn bordered<T: Entry>(grid: &Grid<T>) -> Verdict {
    magic(grid)?;
    let n = grid.rows();
    require(n >= 5 || n == 3, || format!("order {n} has no magic square inside it"))?;

    // The square inside keeps equal sums just when the frame takes the same amount from each of
    // its lines. What it takes is the pair of cells that face each other along that line.
    for near in (0..n / 2).filter(|near| n - 2 * near >= 5) {
        let far = n - 1 - near;
        let diagonal = [(near, near), (far, far)];
        let antidiagonal = [(near, far), (far, near)];
        let straight = (near + 1..far).flat_map(|k| [[(near, k), (far, k)], [(k, near), (k, far)]]);

        if let Err(witness) = pairs_agree(grid, diagonal, straight.chain([antidiagonal])) {
            let inner = far - near - 1;
            let text = format!("the inner square of order {inner} is not magic: {}", witness.text);
            return Err(text.into());
        }
    }
    Ok(())
}

/// Magic, and the `squares` of its entries have equal sums.
pub fn bimagic<T: Entry>(grid: &Grid<T>, squares: &Grid<Scalar>) -> Verdict {
    magic(grid)?;
    equal_sums(squares).map_err(|Witness { text, note }| Witness {
        text: format!("with its entries squared, {text}"),
        note,
    })
}
