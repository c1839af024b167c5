//! BibTeX: the records of a file, and the TeX, the names and the addresses in their fields.
//!
//! As in BibTeX itself, reading a file only matches its braces. What a field says is worked out
//! when a cited work shows it, so nothing in any other field can be wrong.

mod braces;
mod commands;
mod macros;
mod markup;
mod names;
mod records;
#[cfg(test)]
mod tests;

pub use commands::FieldStyle;
pub use macros::PreambleMacros;
pub use markup::{FieldPiece, FieldText, plain_words, verbatim};
pub use names::split_names;
pub use records::{BibField, BibRecord, RecordKind, RecordPlace, Records, ValuePiece};
