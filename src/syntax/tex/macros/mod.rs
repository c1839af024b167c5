//! Macros: what authors define, what is built in, and their expansion as TeX does it.

mod conditions;
mod definitions;
mod expander;
mod files;
mod store;

pub use expander::{Expander, MOST_NOTED, expand, expand_and_define};
pub use files::{read_file, read_table};
pub use store::{MacroParameter, MacroRule, Macros};
