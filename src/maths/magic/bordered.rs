//! Bordered squares: a frame round a magic square of order n − 2, again and again.

use super::Square;

/// The two top corners of a frame, and the top and left between the corners.
struct Frame {
    corners: (i32, i32),
    top: Vec<i32>,
    left: Vec<i32>,
}

#[rustfmt::skip]
/// Quadrille's frame rule, which gives the article's 6×6.
/// A negative −x stands for the complement n² + 1 − x.
fn frame(n: i32) -> Frame {
    if n % 2 == 1 {
        let k = n / 2;
        let run = |from: i32, to: i32| (from..=to).step_by(2);
        let top = run(1, 2 * k - 1).map(|x| -x)
            .chain(run(2 * k + 3, 4 * k - 1)).collect();
        let left = run(2, 2 * k - 2).chain([-(2 * k + 1)])
            .chain(run(2 * k + 4, 4 * k).map(|x| -x)).collect();
        return Frame { corners: (2 * k, 2 * k + 2), top, left };
    }
    let (corners, mut top, mut left, next) = match n % 4 {
        2 => ((10, -9), vec![1, -3, -4, 5], vec![-8, -7, 2, -6], 11),
        _ => ((3, -2), vec![5, -6], vec![-1, -4], 7),
    };
    for x in (next..2 * n - 2).step_by(8) {
        top.extend([x, -(x + 1), -(x + 2), x + 3]);
        left.extend([x + 4, -(x + 5), -(x + 6), x + 7]);
    }
    Frame { corners, top, left }
}

/// Lays frames from the outside in. Each takes the lowest and the
/// highest numbers left, and facing cells sum to n² + 1.
pub fn yinmagic(n: usize) -> Square {
    let mut square = Square::filled(n, n, 0);
    let pair = (n * n + 1) as i32;
    let (mut near, mut far, mut raise) = (0, n - 1, 0);
    while far - near != 0 && far - near != 3 {
        let order = (far - near + 1) as i32;
        let frame = frame(order);
        let mut place = |cell, facing, x: i32| {
            square[cell] = if x > 0 { raise + x } else { pair - raise + x };
            square[facing] = pair - square[cell];
        };
        place((near, near), (far, far), frame.corners.0);
        place((near, far), (far, near), frame.corners.1);
        for (k, (&top, &left)) in (near + 1..).zip(frame.top.iter().zip(&frame.left)) {
            place((near, k), (far, k), top);
            place((k, near), (k, far), left);
        }
        (near, far, raise) = (near + 1, far - 1, raise + 2 * order - 2);
    }
    let core: &[i32] = if near == far { &[1] } else { &EVEN_CORE };
    let side = far - near + 1;
    for (k, x) in core.iter().enumerate() {
        square[(near + k / side, near + k % side)] = raise + x;
    }
    square
}

/// The middle of the printed 6×6, lowered by 10. There is no magic 2×2 to start from.
const EVEN_CORE: [i32; 16] = [13, 12, 1, 8, 2, 7, 14, 11, 16, 9, 4, 5, 3, 6, 15, 10];
