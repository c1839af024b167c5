//! From a method and its options to a square.

use super::method::{Method, Variant};
use super::odd::Walk;
use super::square::Square;
use super::{bordered, devil, even, hire, matlab, odd};
use crate::maths::grid::At;
use crate::maths::{Made, Refusal};

/// A method with its options.
#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    /// The construction to use.
    pub method: Method,
    /// One of the method's [`Method::variants`], or the usual form.
    pub variant: Variant,
    /// Where a horse walk starts, from 0.
    pub start: Option<(i64, i64)>,
    /// The usual move of a horse walk, in rows down and columns right.
    pub step: Option<(i64, i64)>,
    /// The move of a horse walk after every n numbers.
    pub jump: Option<(i64, i64)>,
}

impl Recipe {
    /// A method in its usual form.
    pub fn new(method: Method) -> Self {
        Self { method, variant: Variant::Usual, start: None, step: None, jump: None }
    }

    /// The steps that a cell takes. A formula writes in order, but a walk leaps about in memory.
    pub fn cost_per_cell(&self) -> usize {
        let is_formula = matches!(self.method, Method::Matlab | Method::Moler | Method::DoublyEven);
        if is_formula { 2 } else { 8 }
    }

    /// The square of order `n`.
    pub fn construct(&self, n: usize) -> Made<Square> {
        self.method.admit(n)?;

        let alters_walk = self.start.is_some() || self.step.is_some() || self.jump.is_some();
        if alters_walk && self.method != Method::Horse {
            return Err(Refusal::new("only `method=horse` takes `start`, `step` and `jump`")
                .help("any walk can be written as a horse walk with its own step and jump"));
        }

        Ok(match self.method {
            Method::Matlab => matlab::matlab(n),
            Method::Loubere => odd::loubere(n),
            Method::Moler => odd::moler(n),
            Method::Bachet => odd::bachet(n),
            Method::Horse => self.horse_walk(n)?,
            Method::Devil => devil::devil(n),
            Method::DoublyEven => even::doubly_even(n),
            Method::Spring if self.variant == Variant::Quadrants => even::spring_by_quadrants(n),
            Method::Spring => even::spring(n),
            Method::Strachey => even::strachey(n),
            Method::Hire => hire::hire(n, self.hire_rule()),
            Method::YinMagic => bordered::yinmagic(n),
        })
    }

    /// The grid that the method starts from: the natural order, Strachey's quadrants or a root.
    pub fn first_stage(&self, n: usize) -> Made<Square> {
        self.method.admit(n)?;

        match self.method {
            Method::Hire => Ok(hire::root(n, self.hire_rule())),
            Method::Strachey => Ok(even::quadrants(n)),
            Method::DoublyEven | Method::Spring => Ok(even::natural(n)),
            Method::Matlab if n % 4 == 2 => Ok(even::quadrants(n)),
            Method::Matlab if n.is_multiple_of(4) => Ok(even::natural(n)),
            Method::Matlab
            | Method::Loubere
            | Method::Moler
            | Method::Bachet
            | Method::Horse
            | Method::Devil
            | Method::YinMagic => {
                let name = self.method.name();
                let reason = format!("method `{name}` starts from an empty board at order {n}");
                Err(Refusal::new(reason)
                    .help("`doubly-even`, `spring`, `strachey` and `hire` start from a grid"))
            }
        }
    }

    fn hire_rule(&self) -> hire::Reversal {
        if self.variant == Variant::Printed { hire::printed_rule } else { hire::mended_rule }
    }

    /// The horse walk, with whatever the author has altered.
    fn horse_walk(&self, n: usize) -> Made<Square> {
        let usual = odd::horse(n);
        let walk = Walk {
            start: self.start.unwrap_or(usual.start),
            step: self.step.unwrap_or(usual.step),
            jump: self.jump.unwrap_or(usual.jump),
        };

        let side = 0..n as i64;
        if !side.contains(&walk.start.0) || !side.contains(&walk.start.1) {
            let reason = format!("the start must be a cell from (1, 1) to ({n}, {n})");
            return Err(Refusal::new(reason));
        }

        let square = odd::walk(n, walk);
        if let Some(missed) = square.cells().iter().position(|&entry| entry == 0) {
            let cell = At(square.cell_at(missed));
            let help = format!("the cross product of the step and the jump must be coprime to {n}");
            let reason = format!("this walk runs into itself, and never reaches {cell}");
            return Err(Refusal::new(reason).help(help));
        }
        Ok(square)
    }
}
