//! What readers are shown of a book's past: its errata page, and the notices in its articles.

mod comparison;
mod context;
mod former_pages;
mod heads;
mod insertions;
mod marks;
mod naming;
mod page;
pub mod proof;
mod recall;
mod whole;

pub use whole::document;
