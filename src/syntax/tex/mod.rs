//! Mathematics in TeX: one parse of each formula, with its macros expanded, into one tree.
//!
//! What is shown, what is searched and what is checked all come from that tree. The parser is our
//! own because a stranger's book must not exhaust the stack or the memory, and because every error
//! needs its place in the chapter, even when it comes out of a macro.

mod colours;
mod face;
mod lexer;
mod macros;
pub mod meaning;
mod parser;
mod phrase;
mod spacing;
mod symbols;
mod tree;
mod words;
pub mod writing;

pub use face::{Family, MathFace, Weight};
pub use lexer::doubtful_comment;
pub use macros::{Macros, expand, expand_and_define, read_file, read_table};
pub use parser::parse;
pub use phrase::formulas_in;
pub use spacing::{AtomGap, gaps};
pub use symbols::text_accent;
pub use tree::*;
pub use words::words_of;
