//! Polynomials in any symbols, such as `Z - A - 2B + 1` or `n^2 + n`. A plain number is one too.

mod monomial;
mod products;
mod sums;
mod writing;

pub use monomial::{Monomial, Symbol};
pub use sums::Scalar;
pub use writing::{Script, subscript, superscript};
