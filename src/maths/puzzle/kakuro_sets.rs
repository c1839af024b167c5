//! The sets of digits that make each total, from a table that is worked out once.

use crate::maths::bits::bits;
use std::sync::LazyLock;

/// The most digits in a set, and their total: 1 to 15, in base 16.
const MAX_LENGTH: usize = 15;
const MAX_TOTAL: usize = 120;

/// By length and then by total, the sets in ascending order.
static SETS: LazyLock<Vec<Vec<Vec<u16>>>> = LazyLock::new(|| {
    let mut sets = vec![vec![Vec::new(); MAX_TOTAL + 1]; MAX_LENGTH + 1];

    // The even numbers are the sets without the digit 0.
    for set in (0..=u16::MAX).step_by(2) {
        let total: usize = bits(set.into()).sum();
        sets[set.count_ones() as usize][total].push(set);
    }
    sets
});

/// The sets of `length` different digits that make `total`. Bit d stands for the digit d.
pub fn combinations(base: usize, length: usize, total: u32) -> &'static [u16] {
    let Some(sets) = SETS.get(length).and_then(|by_total| by_total.get(total as usize)) else {
        return &[];
    };

    // The sets with digits too great for the base come last.
    &sets[..sets.partition_point(|&set| u32::from(set) < 1 << base)]
}
