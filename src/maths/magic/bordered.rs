//! Bordered squares: a frame round a magic square of order n − 2, again and again.

use super::Square;

/// The top and left of a frame, without corners. A negative −x stands for the complement n² + 1 − x.
struct Frame {
    top_left: i32,
    top_right: i32,
    top: Vec<i32>,
    left: Vec<i32>,
}

/// Quadrille's frame rule. It gives the 6×6 that the method's author printed.
fn frame(n: i32) -> Frame {
    let every_other = |from: i32, to: i32| (from..=to).step_by(2);
    if n % 2 == 1 {
        let k = n / 2;
        let top = every_other(1, 2 * k - 1).map(|x| -x).chain(every_other(2 * k + 3, 4 * k - 1));
        let left = every_other(2, 2 * k - 2).chain([-(2 * k + 1)]);
        let left = left.chain(every_other(2 * k + 4, 4 * k).map(|x| -x));
        return Frame { top_left: 2 * k, top_right: 2 * k + 2, top: top.collect(), left: left.collect() };
    }
    let (mut frame, next) = if n % 4 == 2 {
        (Frame { top_left: 10, top_right: -9, top: vec![1, -3, -4, 5], left: vec![-8, -7, 2, -6] }, 11)
    } else {
        (Frame { top_left: 3, top_right: -2, top: vec![5, -6], left: vec![-1, -4] }, 7)
    };
    for x in (next..2 * n - 2).step_by(8) {
        frame.top.extend([x, -(x + 1), -(x + 2), x + 3]);
        frame.left.extend([x + 4, -(x + 5), -(x + 6), x + 7]);
    }
    frame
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
        place((near, near), (far, far), frame.top_left);
        place((near, far), (far, near), frame.top_right);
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
