//! Writes formulas and text for pdflatex.
//!
//! A formula keeps its author's own TeX if all of that is known to mean the same in LaTeX. Any
//! other is written from its tree. So nothing reaches LaTeX that we have not understood.

mod as_written;
pub mod characters;
mod from_tree;
mod lines;
mod marks;
mod neighbours;
mod own_macros;
mod standard;
#[cfg(test)]
mod tests;
mod tokens;

pub use as_written::as_written;
pub use from_tree::{from_tree, row_from_tree};
pub use lines::{INTERTEXT, LatexMath, LineLayout, environment_of};
pub use own_macros::LatexMacro;
