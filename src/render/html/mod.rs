//! Writes pages as HTML for the site and for print, and as XHTML for EPUB.

mod address;
mod apparatus;
mod blocks;
mod code;
pub mod drawings;
mod errata;
mod escaping;
mod evidence;
mod figures;
mod fitting;
mod inlines;
mod marks;
mod mathml;
mod typeset;
mod writer;

pub use address::{Folios, Medium, OutsideLinks, PageAddress, Pagination, encode, epub_page, root};
pub use figures::plate_closing;
#[cfg(any(test, fuzzing))]
pub use mathml::set as set_formula;
pub use typeset::Typeset;
pub use writer::{PageNeeds, PageWriter};
