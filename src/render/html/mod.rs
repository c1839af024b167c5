//! Renders a book as HTML: the site, and the single document that print and EPUB share.

mod address;
mod appendix;
mod code;
mod figures;
mod maths;
mod prepared;
pub mod review;
mod scholarship;
pub mod search;
pub mod site;
pub mod theme;
mod writer;

pub use address::{Medium, encode};
pub use prepared::Presentation;
