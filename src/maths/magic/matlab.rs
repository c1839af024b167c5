//! Every order, by one method for each remainder on division by 4.

use super::even::{doubly_even, strachey};
use super::odd::moler;
use super::square::Square;

/// The square that MATLAB and Octave give.
pub fn matlab(n: usize) -> Square {
    match n % 4 {
        0 => doubly_even(n),
        2 => strachey(n),
        _ => moler(n),
    }
}
