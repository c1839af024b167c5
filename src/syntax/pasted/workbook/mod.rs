//! A sheet of a spreadsheet workbook, as cells, or as text for the readers of pasted data.
//!
//! calamine reads the values. `survey` first looks through the XML for what calamine does not
//! tell, or would find out only by running out of memory.

mod cell;
mod numbers;
mod reading;
mod sheets;
mod survey;
mod text;

pub use cell::{SheetCell, SheetValue};
pub use numbers::rounded_from;
pub use sheets::{is_workbook, sheet_cells};
pub use text::tab_separated;
