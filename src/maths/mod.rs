//! The mathematics. Nothing here knows about books, files or drawing.
//!
//! The modules named `check` share no code with the constructions, so a fault in one cannot hide a
//! fault in the other.

pub mod algebra;
mod bits;
pub mod budget;
pub mod census;
pub mod check;
pub mod chess;
pub mod covers;
pub mod cube;
pub mod form;
mod fractions;
pub mod geometry;
pub mod graph;
pub mod grid;
pub mod integers;
mod labelling;
pub mod lattice;
pub mod magic;
pub mod matrix;
pub mod named;
pub mod number;
pub mod polyomino;
pub mod primes;
pub mod puzzle;
pub mod random;
pub mod real;
mod refusal;
pub mod scalar;
pub mod search;
pub mod shares;
pub mod solid;
pub mod spectrum;
pub mod symbolic;
#[cfg(test)]
mod tests;
pub mod tiling;
pub mod tour;

pub use refusal::{Made, Refusal};
