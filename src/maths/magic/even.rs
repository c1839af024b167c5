//! Even orders, by exchanging cells of a square that is nearly right.

use super::odd::moler;
use super::square::Square;

/// The numbers 1 to n² in reading order.
pub fn natural(n: usize) -> Square {
    Square::from_fn(n, n, |r, c| (r * n + c + 1) as i32)
}

/// Counts backwards on the diagonals of each 4×4 block,
/// and forwards everywhere else.
pub fn doubly_even(n: usize) -> Square {
    let outer = |k: usize| matches!(k % 4, 0 | 3);

    Square::from_fn(n, n, |r, c| {
        let forwards = r * n + c + 1;
        let backwards = n * n + 1 - forwards;
        let on_diagonal = outer(r) == outer(c);
        (if on_diagonal { backwards } else { forwards }) as i32
    })
}

/// Swaps each cell on a diagonal of its 4×4 block with its opposite.
pub fn spring(n: usize) -> Square {
    let mut square = natural(n);
    for (r, c) in square.positions().filter(|&(r, _)| r < n / 2) {
        let on_diagonal = r % 4 == c % 4 || r % 4 + c % 4 == 3;
        if on_diagonal {
            square.swap((r, c), (n - 1 - r, n - 1 - c));
        }
    }
    square
}

/// Swaps cells of one chessboard colour in the top-left quadrant,
/// and of the other in the top-right, with their opposites.
pub fn spring_by_quadrants(n: usize) -> Square {
    let mut square = natural(n);
    for (r, c) in square.positions().filter(|&(r, _)| r < n / 2) {
        let is_white = (r + c) % 2 == 0;
        let is_left = c < n / 2;
        if is_white == is_left {
            square.swap((r, c), (n - 1 - r, n - 1 - c));
        }
    }
    square
}

/// Four raised copies of an odd square. Its columns are already right.
pub fn quadrants(n: usize) -> Square {
    let p = n / 2;
    let odd = moler(p);

    Square::from_fn(n, n, |r, c| {
        let (cell, copy) = match (r < p, c < p) {
            (true, true) => ((r, c), 0),
            (false, false) => ((r - p, c - p), 1),
            (true, false) => ((r, c - p), 2),
            (false, true) => ((r - p, c), 3),
        };
        odd[cell] + (copy * p * p) as i32
    })
}

/// Mends the rows and diagonals of the four copies by swapping
/// cells between the halves, each within its own column.
pub fn strachey(n: usize) -> Square {
    let p = n / 2;
    let k = (n - 2) / 4;

    let mut square = quadrants(n);
    for r in 0..p {
        // Row k is the middle row of the upper half.
        let left = if r == k { 1..k + 1 } else { 0..k };
        let right = n + 1 - k..n;
        for c in left.chain(right) {
            square.swap((r, c), (r + p, c));
        }
    }
    square
}
