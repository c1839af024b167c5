//! Writes the tree of a formula as MathML Core, which browsers set with the bundled font.
//!
//! Browsers differ in the space that they give operators, so TeX's own is written out wherever they
//! might. Rules and strikes are not in MathML Core, and are inline styles, which work under any
//! theme and in an EPUB. Every attribute is also valid in MathML 3, which EPUB requires.

mod decorations;
mod displays;
mod formulas;
mod rows;
mod scripts;
mod state;
mod tables;
mod tokens;

pub use formulas::{SetFormula, set};
