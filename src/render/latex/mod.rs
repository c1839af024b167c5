//! A volume as a LaTeX project, which pdflatex compiles with no other program.
//!
//! LaTeX does the counting, with real labels and references. The writer counts beside it, and steps
//! in wherever the site has another number.

mod apparatus;
mod blocks;
mod characters;
mod citations;
mod code;
mod counters;
mod figures;
mod formulas;
mod heads;
mod inlines;
mod labels;
mod pictures;
mod preamble;
mod project;
mod raw_html;
mod rows;
mod tables;
mod writer;

pub use project::write;
