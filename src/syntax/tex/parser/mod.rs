//! Reads expanded tokens into a tree. The methods of one parser are in these files, by subject.

mod arguments;
mod columns;
mod commands;
mod diagrams;
mod environments;
mod marks;
mod numbering;
mod prose;
mod rows;
mod state;
mod tables;

pub use rows::parse;
