//! Entries and their sums. Small integers take the quick way, and the rest the exact one.

use crate::maths::scalar::Scalar;
use rustc_hash::FxHashMap;
use std::fmt::Display;
use std::hash::Hash;

/// What the checkers need of an entry.
pub trait Entry: Clone + Eq + Hash + Display {
    /// A type that holds any sum of entries.
    type Sum: Clone + Eq + Hash + Display;

    /// The sum of no entries.
    const ZERO: Self::Sum;

    /// Adds this entry to a sum.
    fn add_to(&self, sum: &mut Self::Sum);

    /// A sum as an expression.
    fn exact(sum: &Self::Sum) -> Scalar;

    /// The entry, if it is an integer that fits a machine word.
    fn integer(&self) -> Option<i64>;
}

impl Entry for i32 {
    type Sum = i64;
    const ZERO: i64 = 0;

    /// No grid has the 2³² entries that could overflow, and an unchecked sum vectorises.
    #[inline]
    fn add_to(&self, sum: &mut i64) {
        *sum = sum.wrapping_add(i64::from(*self));
    }

    fn exact(sum: &i64) -> Scalar {
        (*sum).into()
    }

    #[inline]
    fn integer(&self) -> Option<i64> {
        Some(i64::from(*self))
    }
}

impl Entry for Scalar {
    type Sum = Self;
    const ZERO: Self = Self::ZERO;

    fn add_to(&self, sum: &mut Self) {
        *sum = &*sum + self;
    }

    fn exact(sum: &Self) -> Scalar {
        sum.clone()
    }

    fn integer(&self) -> Option<i64> {
        self.small()
    }
}

/// The sum of some entries.
pub fn sum<'a, T: Entry + 'a>(entries: impl IntoIterator<Item = &'a T>) -> T::Sum {
    let mut sum = T::ZERO;
    for entry in entries {
        entry.add_to(&mut sum);
    }
    sum
}

/// How many times each item comes.
pub fn tally<T: Eq + Hash>(items: &[T]) -> FxHashMap<&T, usize> {
    let mut times = FxHashMap::default();
    for item in items {
        *times.entry(item).or_default() += 1;
    }
    times
}

/// The sum that most lines have, so that a witness blames the odd one out. The earliest wins a tie.
/// There must be at least one.
pub fn commonest<S: Eq + Hash>(sums: &[S]) -> &S {
    let first = &sums[0];
    if sums.iter().all(|sum| sum == first) {
        return first;
    }

    let times = tally(sums);
    sums.iter().rev().max_by_key(|sum| times[sum]).unwrap_or(first)
}
