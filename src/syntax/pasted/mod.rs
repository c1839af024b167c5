//! The one reader for grids as people have them: typed, pasted from a program, or saved by a
//! spreadsheet.
//!
//! `layout` tells what format text is in, and has it split into rows of fields. `frame` takes off
//! titles and headings. Then `matrix`, `sudoku`, `kakuro` and `tour` say what the fields mean.
//! Whatever could be read in two ways is an error that names the way out.

mod brackets;
mod constructor;
mod data;
mod delimited;
pub mod doubts;
mod entry;
mod field;
mod frame;
mod html;
mod json;
pub mod kakuro;
mod latex;
mod latex_cell;
mod layout;
mod lines;
mod matrix;
mod numeral;
mod rectangle;
mod separated;
pub mod sudoku;
mod sudoku_layout;
mod titles;
pub mod tour;
pub(super) mod wiki;
pub mod workbook;

pub use data::Data;
pub(super) use data::{MAX_FIELDS, trimmed};
pub use entry::printed;
pub(super) use entry::{
    EntryNotation, is_overflow, is_rounded, number, overflow, with_typed_signs,
};
pub use field::has_word;
pub(super) use layout::is_matlab_notice;
pub use lines::is_rule;
pub(super) use lines::is_transcript;
pub use numeral::Decimal;
pub(super) use separated::{FieldQuoting, SeparatedField, SeparatedRows};
