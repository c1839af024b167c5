//! Bordered squares: a frame round a magic square of order n − 2, again and again.

use super::square::Square;

/// Half of a frame. Each other cell faces one of these, and holds its complement.
struct HalfFrame {
    /// Top left and top right.
    corners: (i32, i32),
    /// The top between the corners.
    top: Vec<i32>,
    /// The left side between the corners.
    left: Vec<i32>,
}

#[rustfmt::skip]
/// Quadrille's frame rule, which gives the article's 6×6.
/// A negative −x stands for the complement n² + 1 − x.
fn frame(n: i32) -> HalfFrame {
    if n % 2 == 1 {
        let k = n / 2;
        let run = |from: i32, to: i32| (from..=to).step_by(2);

        let top = run(1, 2 * k - 1).map(|x| -x)
            .chain(run(2 * k + 3, 4 * k - 1))
            .collect();
        let left = run(2, 2 * k - 2)
            .chain([-(2 * k + 1)])
            .chain(run(2 * k + 4, 4 * k).map(|x| -x))
            .collect();
        return HalfFrame { corners: (2 * k, 2 * k + 2), top, left };
    }

    // Start from the frame of order 6 or 4.
    let (corners, mut top, mut left) = if n % 4 == 2 {
        ((10, -9), vec![1, -3, -4, 5], vec![-8, -7, 2, -6])
    } else {
        ((3, -2), vec![5, -6], vec![-1, -4])
    };

    // Lengthen each side by fours that sum to zero.
    let unused = if n % 4 == 2 { 11 } else { 7 };
    for x in (unused..2 * n - 2).step_by(8) {
        top.extend([x, -(x + 1), -(x + 2), x + 3]);
        left.extend([x + 4, -(x + 5), -(x + 6), x + 7]);
    }
    HalfFrame { corners, top, left }
}

/// Lays frames from the outside in. Each takes the lowest and the
/// highest numbers left, and facing cells sum to n² + 1.
pub fn yinmagic(n: usize) -> Square {
    let mut square = Square::filled(n, n, 0);
    let pair = (n * n + 1) as i32;
    let core: &[i32] = if n % 2 == 1 { &[1] } else { &EVEN_CORE };
    let side = core.len().isqrt();
    let frames = (n - side) / 2;

    let mut raise = 0;
    for near in 0..frames {
        let far = n - 1 - near;
        let order = (far - near + 1) as i32;
        let HalfFrame { corners, top, left } = frame(order);

        let mut place = |cell, facing, x: i32| {
            square[cell] = if x > 0 { raise + x } else { pair - raise + x };
            square[facing] = pair - square[cell];
        };
        place((near, near), (far, far), corners.0);
        place((near, far), (far, near), corners.1);
        for (i, k) in (near + 1..far).enumerate() {
            place((near, k), (far, k), top[i]);
            place((k, near), (k, far), left[i]);
        }

        raise += 2 * order - 2;
    }

    for (k, x) in core.iter().enumerate() {
        square[(frames + k / side, frames + k % side)] = raise + x;
    }
    square
}

/// The middle of the printed 6×6, lowered by 10. There is no magic 2×2 to start from.
const EVEN_CORE: [i32; 16] = [13, 12, 1, 8, 2, 7, 14, 11, 16, 9, 4, 5, 3, 6, 15, 10];
