//! Checkers. They read a finished grid by the definitions alone, and say why it fails.

pub mod square;
pub mod tour;

use crate::maths::scalar::Scalar;
use std::collections::HashMap;
use std::fmt::Display;
use std::hash::Hash;

/// The evidence that a property fails.
#[derive(Debug, Clone, PartialEq)]
pub struct Witness {
    pub text: String,
    pub note: Option<String>,
}

impl From<String> for Witness {
    fn from(text: String) -> Self {
        Self { text, note: None }
    }
}

pub type Verdict = Result<(), Witness>;

pub fn require(holds: bool, witness: impl FnOnce() -> String) -> Verdict {
    if holds { Ok(()) } else { Err(witness().into()) }
}

/// What the checkers need of an entry. Small integers take the quick way, and the rest the exact one.
pub trait Entry: Clone + Eq + Hash + Display {
    type Sum: Clone + Eq + Hash + Display;
    const ZERO: Self::Sum;

    fn add_to(&self, sum: &mut Self::Sum);
    fn exact(sum: &Self::Sum) -> Scalar;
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

pub fn sum<'a, T: Entry + 'a>(entries: impl IntoIterator<Item = &'a T>) -> T::Sum {
    let mut sum = T::ZERO;
    entries.into_iter().for_each(|entry| entry.add_to(&mut sum));
    sum
}

/// The sum that most lines have, so that a witness blames the odd one out. The earliest wins a tie.
pub fn commonest<S: Eq + Hash>(sums: &[S]) -> &S {
    if sums.iter().all(|sum| *sum == sums[0]) {
        return &sums[0];
    }
    let mut counts: HashMap<&S, usize> = HashMap::new();
    sums.iter().for_each(|sum| *counts.entry(sum).or_default() += 1);
    sums.iter().rev().max_by_key(|sum| counts[sum]).unwrap_or(&sums[0])
}
