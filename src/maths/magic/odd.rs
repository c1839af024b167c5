//! Odd orders: walks, and the formula that replaces one.

use super::square::Square;

/// A way to visit the cells. Moves are (rows down, columns right).
#[derive(Debug, Clone, Copy)]
pub struct Walk {
    /// The cell of the number 1.
    pub start: (i64, i64),
    /// The usual move.
    pub step: (i64, i64),
    /// The move from each multiple of the order.
    pub jump: (i64, i64),
}

/// Writes 1, 2, 3, … on a board whose edges wrap round,
/// with a jump in place of the step after every n numbers.
pub fn walk(n: usize, Walk { start, step, jump }: Walk) -> Square {
    let wrap = |k: i64| k.rem_euclid(n as i64) as usize;
    let wrapped = |(r, c)| (wrap(r), wrap(c));
    let (step, jump) = (wrapped(step), wrapped(jump));

    let mut square = Square::filled(n, n, 0);
    let (mut r, mut c) = wrapped(start);
    for k in 1..=n * n {
        square[(r, c)] = k as i32;

        let (down, right) = if k % n == 0 { jump } else { step };
        r = (r + down) % n;
        c = (c + right) % n;
    }
    square
}

/// From the middle of the top row, up and right; when blocked, down.
pub fn loubere(n: usize) -> Square {
    let start = (0, n as i64 / 2);
    walk(n, Walk { start, step: (-1, 1), jump: (1, 0) })
}

/// From just above the centre, up and right; when blocked, up two.
pub fn bachet(n: usize) -> Square {
    let start = (n as i64 / 2 - 1, n as i64 / 2);
    walk(n, Walk { start, step: (-1, 1), jump: (-2, 0) })
}

/// From the middle of the top row by knight's moves; when blocked, down.
pub fn horse(n: usize) -> Walk {
    Walk { start: (0, n as i64 / 2), step: (2, 1), jump: (1, 0) }
}

/// Each entry, less one, is a number of two digits in base n.
pub fn moler(n: usize) -> Square {
    // Looking a remainder up is quicker than dividing.
    let mod_n: Vec<usize> = (0..3 * n).map(|k| k % n).collect();

    Square::from_fn(n, n, |r, c| {
        let high = mod_n[r + c + n.div_ceil(2)];
        let low = mod_n[r + 2 * c + 1];
        (n * high + low + 1) as i32
    })
}
