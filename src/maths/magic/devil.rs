//! Pandiagonal squares of every order that has one.

use super::odd::{Walk, horse, walk};
use super::square::Square;
use crate::maths::named;

/// Order 4 is the stored square of the methods article.
pub fn devil(n: usize) -> Square {
    if let (4, Some(printed)) = (n, named::SQUARES.get("devil4")) {
        printed.grid()
    } else if n.is_multiple_of(4) {
        devil_doubly_even(n)
    } else if n.is_multiple_of(3) {
        devil_thirds(n)
    } else {
        walk(n, Walk { jump: (-1, 0), ..horse(n) })
    }
}

/// Digits half the board apart are complements, so every diagonal
/// falls into pairs; and along a row, complements alternate.
fn devil_doubly_even(n: usize) -> Square {
    let digit = |r: usize, c: usize| {
        let d = if c < n / 2 { c } else { n - 1 - (c - n / 2) };
        if r.is_multiple_of(2) { d } else { n - 1 - d }
    };

    Square::from_fn(n, n, |r, c| {
        let high = digit(r, c);
        let low = digit(c, r);
        (n * high + low + 1) as i32
    })
}

/// When 3 divides n, some lines of a knight's pattern meet only every
/// third digit. So reorder the digits to give each third the same sum.
fn devil_thirds(n: usize) -> Square {
    let digit = |k: usize| {
        let triple = k % n / 3;
        let place = k % 3;

        // The first three triples turn round; the rest go up and down.
        let shuffled = if triple < 3 {
            (place + triple) % 3
        } else if triple % 2 == 1 {
            place
        } else {
            2 - place
        };
        3 * triple + shuffled
    };

    Square::from_fn(n, n, |r, c| {
        let high = digit(r + 2 * c);
        let low = digit(r + 2 * (n - c));
        (n * high + low + 1) as i32
    })
}
