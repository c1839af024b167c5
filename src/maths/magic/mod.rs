//! Constructions of magic squares. Rows and columns count from 0 here.
//!
//! `<<source>>` prints these functions in books, so each reads like its definition.

mod bordered;
mod devil;
mod even;
mod hire;
pub mod listing;
mod odd;
pub mod steps;

pub use odd::Walk;

use super::grid::{Grid, MAX_SIDE};
use super::{Made, Refusal};

pub type Square = Grid<i32>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Method {
    Matlab,
    Loubere,
    Moler,
    Bachet,
    Horse,
    Devil,
    DoublyEven,
    Spring,
    Strachey,
    Hire,
    YinMagic,
}

impl Method {
    /// The first name of each method is its own; the others are aliases.
    pub const ALL: [(&str, Self); 15] = [
        ("matlab", Self::Matlab),
        ("loubere", Self::Loubere),
        ("siamese", Self::Loubere),
        ("merzirac", Self::Loubere),
        ("robfa", Self::Loubere),
        ("moler", Self::Moler),
        ("bachet", Self::Bachet),
        ("horse", Self::Horse),
        ("devil", Self::Devil),
        ("doubly-even", Self::DoublyEven),
        ("spring", Self::Spring),
        ("strachey", Self::Strachey),
        ("hire", Self::Hire),
        ("yinmagic", Self::YinMagic),
        ("bordered", Self::YinMagic),
    ];

    pub fn name(self) -> &'static str {
        Self::ALL.iter().find(|(_, method)| *method == self).map_or("", |(name, _)| name)
    }

    /// Whether the method makes order `n`, and the orders that it makes in words.
    fn reach(self, n: usize) -> (bool, &'static str) {
        match self {
            Self::Matlab | Self::YinMagic => (true, "any order"),
            Self::Loubere | Self::Moler | Self::Bachet | Self::Horse => {
                (n % 2 == 1, "an odd order")
            }
            Self::DoublyEven | Self::Spring => (n.is_multiple_of(4), "an order divisible by 4"),
            Self::Strachey => (n % 4 == 2, "an order of 6, 10, 14, …"),
            Self::Hire => (n.is_multiple_of(2), "an even order"),
            Self::Devil => (n != 3 && n % 4 != 2, "an odd order from 5, or one divisible by 4"),
        }
    }

    pub fn variants(self) -> &'static [(&'static str, Variant)] {
        match self {
            Self::Spring => &[("1", Variant::Quadrants), ("2", Variant::Usual)],
            Self::Hire => &[("printed", Variant::Printed), ("mended", Variant::Usual)],
            _ => &[],
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub enum Variant {
    #[default]
    Usual,
    Quadrants,
    Printed,
}

/// A method with its options. `start`, `step` and `jump` alter a walk.
#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub method: Method,
    pub variant: Variant,
    pub start: Option<(i64, i64)>,
    pub step: Option<(i64, i64)>,
    pub jump: Option<(i64, i64)>,
}

impl Recipe {
    pub fn new(method: Method) -> Self {
        Self { method, variant: Variant::Usual, start: None, step: None, jump: None }
    }

    /// The steps that a cell takes. A walk leaps about in memory.
    pub fn cost_per_cell(&self) -> usize {
        if matches!(self.method, Method::Matlab | Method::Moler | Method::DoublyEven) {
            2
        } else {
            8
        }
    }

    pub fn construct(&self, n: usize) -> Made<Square> {
        self.admit(n)?;
        if self.method == Method::Horse || self.start.or(self.step).or(self.jump).is_some() {
            return self.altered_walk(n);
        }
        Ok(match (self.method, self.variant) {
            (Method::Loubere, _) => odd::loubere(n),
            (Method::Moler, _) => odd::moler(n),
            (Method::Bachet, _) => odd::bachet(n),
            (Method::Devil, _) => devil::devil(n),
            (Method::DoublyEven, _) => even::doubly_even(n),
            (Method::Spring, Variant::Quadrants) => even::spring_by_quadrants(n),
            (Method::Spring, _) => even::spring(n),
            (Method::Strachey, _) => even::strachey(n),
            (Method::Hire, Variant::Printed) => hire::hire(n, hire::printed_rule),
            (Method::Hire, _) => hire::hire(n, hire::mended_rule),
            (Method::YinMagic, _) => bordered::yinmagic(n),
            (Method::Matlab | Method::Horse, _) => matlab(n),
        })
    }

    fn admit(&self, n: usize) -> Made<()> {
        if !(1..=MAX_SIDE).contains(&n) {
            return Err(Refusal::new(format!("the order must be from 1 to {MAX_SIDE}")));
        }
        if n == 2 {
            return Err(Refusal::new("there is no magic square of order 2").help(
                "its four entries would all be equal; the smallest with a choice is of order 3",
            ));
        }
        let (fits, orders) = self.method.reach(n);
        if fits {
            return Ok(());
        }
        let able = [Method::Loubere, Method::DoublyEven, Method::Strachey]
            .into_iter()
            .find(|m| m.reach(n).0);
        let reason = match self.method {
            Method::Devil => {
                format!("no normal square of order {n} is pandiagonal: `devil` needs {orders}")
            }
            method => format!("method `{}` needs {orders}, not {n}", method.name()),
        };
        Err(Refusal::new(reason)
            .help(format!("`method={}` makes order {n}", able.unwrap_or(Method::Matlab).name())))
    }

    fn altered_walk(&self, n: usize) -> Made<Square> {
        if self.method != Method::Horse {
            return Err(Refusal::new("only `method=horse` takes `start`, `step` and `jump`")
                .help("any walk can be written as a horse walk with its own step and jump"));
        }
        let usual = odd::horse(n);
        let start = self.start.unwrap_or(usual.start);
        if [start.0, start.1].iter().any(|k| !(0..n as i64).contains(k)) {
            return Err(Refusal::new(format!(
                "the start must be a cell from (1, 1) to ({n}, {n})"
            )));
        }
        let walk = Walk {
            start,
            step: self.step.unwrap_or(usual.step),
            jump: self.jump.unwrap_or(usual.jump),
        };
        let square = odd::walk(n, walk);
        match square.cells().iter().position(|&entry| entry == 0) {
            None => Ok(square),
            Some(k) => Err(Refusal::new(format!(
                "this walk runs into itself, and never reaches ({}, {})",
                k / n + 1,
                k % n + 1
            ))
            .help(format!("the cross product of the step and the jump must be coprime to {n}"))),
        }
    }
}

/// The square that MATLAB and Octave give.
fn matlab(n: usize) -> Square {
    match n % 4 {
        0 => even::doubly_even(n),
        2 => even::strachey(n),
        _ => odd::moler(n),
    }
}
