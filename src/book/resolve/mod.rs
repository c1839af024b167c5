//! Turns a computed book into a [`Document`](crate::document::Document).
//!
//! Titles come first, since references quote them. Then each chapter is resolved by itself, in
//! parallel. Editions are compared with those chapters, and add their notices to them.

mod appendices;
mod blocks;
mod chapters;
mod checks;
mod citations;
mod claim_tex;
mod claims;
mod cursor;
mod directives;
mod errata;
mod evidence;
mod footnotes;
mod glossary;
mod inlines;
mod mathematics;
pub mod places;
mod raw_html;
mod resolver;
mod solutions;
#[cfg(test)]
mod tests;
mod titles;
mod whole;
mod worded_references;
mod works;

pub use chapters::{ResolvedChapter, ResolvedChapters};
pub use resolver::PageDetail;
pub use titles::resolve_titles;
pub use whole::document;
