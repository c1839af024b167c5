//! The markup of GitHub, mdBook, Quarto, MyST and MkDocs.
//!
//! It is reworded as Quadrille's own before a chapter is read, so that it gets the same numbers,
//! links and checks. The reworded source knows where each part of it was written, and so messages
//! still quote the author's text.

mod admonitions;
mod citations;
pub mod contents;
mod decorations;
mod divs;
mod fences;
pub mod includes;
mod inline_notes;
mod leftovers;
mod lines;
mod myst;
mod myst_lines;
mod names;
mod prose_tex;
mod rewrite;
mod roles;
mod signs;
mod small_marks;
mod terrain;
mod translation;

pub use leftovers::leftovers;
pub use names::could_be_handle;
pub use translation::Translator;
