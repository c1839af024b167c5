//! Even orders from a root square and its transpose.

use super::square::Square;

/// Whether cell (r, c) of a root of order n counts from the right.
pub type Reversal = fn(usize, usize, usize) -> bool;

/// Each row counts 1 to n, but from the right in the reversed cells.
pub fn root(n: usize, reversed: Reversal) -> Square {
    Square::from_fn(n, n, |r, c| {
        let count = if reversed(n, r, c) { n - c } else { c + 1 };
        count as i32
    })
}

/// The root gives the low digit and its transpose the high one.
pub fn hire(n: usize, reversed: Reversal) -> Square {
    let root = root(n, reversed);

    Square::from_fn(n, n, |r, c| {
        let high = root[(c, r)] - 1;
        let low = root[(r, c)];
        n as i32 * high + low
    })
}

/// The rule as printed. It repeats numbers at every order above 4.
pub fn printed_rule(n: usize, r: usize, c: usize) -> bool {
    let on_diagonal = r == c || r + c == n - 1;
    let end_of_second_row = r == 1 && (c == 0 || c == n - 1);
    !on_diagonal && (r == 0 || r >= n / 2 || end_of_second_row)
}

/// Quadrille's repair: in the square folded twice in half,
/// reverse a band of diagonals that misses its own transpose.
pub fn mended_rule(n: usize, r: usize, c: usize) -> bool {
    let h = n / 2;
    let fold = |k: usize| k.min(n - 1 - k);
    let diagonal = (fold(c) + h - fold(r)) % h;

    let in_band = (1..=h / 2).contains(&diagonal);
    let in_half_band = h % 2 == 1 && diagonal == h / 2 + 1 && r >= h;
    in_band || in_half_band
}
