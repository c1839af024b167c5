//! The mathematics. Nothing here knows about books, files or drawing.
//!
//! `check` shares no code with the constructions, so a fault in one cannot hide a fault in the other.

pub mod algebra;
pub mod budget;
pub mod census;
pub mod check;
pub mod form;
pub mod grid;
mod labelling;
pub mod magic;
pub mod matrix;
pub mod named;
pub mod number;
pub mod puzzle;
pub mod random;
pub mod scalar;
pub mod solid;
#[cfg(test)]
mod tests;
pub mod tour;

/// Why something cannot be made, and what to try instead.
#[derive(Debug, Clone, PartialEq)]
pub struct Refusal {
    pub reason: String,
    pub help: Option<String>,
}

impl Refusal {
    pub fn new(reason: impl Into<String>) -> Self {
        Self { reason: reason.into(), help: None }
    }

    /// Reports that two parts of the program contradict each other.
    pub fn fault(reason: impl Into<String>) -> Self {
        Self::new(reason).help("this is a fault in Quadrille")
    }

    pub fn help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }
}

pub type Made<T> = Result<T, Refusal>;
