//! Which entries a grid has, and whether any comes twice.

use super::entry::Entry;
use super::verdict::{Verdict, Witness};
use crate::maths::grid::{At, Grid};
use std::collections::HashSet;

/// Whether the entries are exactly 1 to their number, with one bit of memory each.
fn is_permutation<T: Entry>(entries: &[T]) -> bool {
    let mut seen = vec![0u64; entries.len() / 64 + 1];
    for entry in entries {
        match entry.integer() {
            Some(n) if (1..=entries.len() as i64).contains(&n) => {
                seen[n as usize / 64] |= 1 << (n % 64);
            }
            _ => return false,
        }
    }

    let different: usize = seen.iter().map(|word| word.count_ones() as usize).sum();
    different == entries.len()
}

/// A set of some of a grid's entries.
#[derive(Clone)]
enum EntrySet<'a, T> {
    /// Integers in a narrow range take a bit each, where a hash set of a large grid would not fit.
    Narrow {
        lowest: i64,
        words: Vec<u64>,
    },
    Hashed(HashSet<&'a T>),
}

impl<'a, T: Entry> EntrySet<'a, T> {
    /// An empty set that can take any of `entries`.
    fn with_room_for(entries: &[T]) -> Self {
        let (mut lowest, mut highest) = (i64::MAX, i64::MIN);
        for entry in entries {
            let Some(n) = entry.integer() else { return Self::Hashed(HashSet::new()) };
            lowest = lowest.min(n);
            highest = highest.max(n);
        }

        let range = highest.abs_diff(lowest);
        if range > 16 * entries.len() as u64 {
            return Self::Hashed(HashSet::new());
        }
        Self::Narrow { lowest, words: vec![0; range as usize / 64 + 1] }
    }

    /// Adds an entry, and says whether it is new.
    fn insert(&mut self, entry: &'a T) -> bool {
        match self {
            Self::Hashed(set) => set.insert(entry),
            Self::Narrow { lowest, words } => {
                let place = entry.integer().expect("a narrow set is for integers") - *lowest;
                let word = &mut words[place as usize / 64];
                let bit = 1 << (place % 64);

                let is_new = *word & bit == 0;
                *word |= bit;
                is_new
            }
        }
    }
}

/// No entry comes twice. Expressions are different unless they are identical.
pub fn distinct<T: Entry>(grid: &Grid<T>) -> Verdict {
    let entries = grid.cells();
    if is_permutation(entries) {
        return Ok(());
    }

    let mut seen = EntrySet::with_room_for(entries);
    let mut repeated = seen.clone();
    let mut second_places = (0..entries.len())
        .filter(|&place| !seen.insert(&entries[place]) && repeated.insert(&entries[place]));
    let Some(second) = second_places.next() else { return Ok(()) };
    let repeats = 1 + second_places.count();

    let entry = &entries[second];
    let first = entries.iter().position(|other| other == entry).unwrap_or(second);
    let (first, second) = (At(grid.cell_at(first)), At(grid.cell_at(second)));
    Err(Witness {
        text: format!("{entry} appears twice, at {first} and {second}"),
        note: (repeats > 1).then(|| format!("{repeats} numbers repeat")),
    })
}

/// The entries are 1 to their number, once each.
pub fn normal<T: Entry>(grid: &Grid<T>) -> Verdict {
    let entries = grid.cells();
    let last = entries.len() as i64;

    let is_in_range = |entry: &T| entry.integer().is_some_and(|n| (1..=last).contains(&n));
    if let Some(place) = entries.iter().position(|entry| !is_in_range(entry)) {
        let cell = At(grid.cell_at(place));
        return Err(format!("{} at {cell} is not from 1 to {last}", entries[place]).into());
    }
    distinct(grid)
}
