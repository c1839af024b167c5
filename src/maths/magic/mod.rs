//! Constructions of magic squares. Rows and columns count from 0 here.
//!
//! `<<source>>` prints these functions in books, so each reads like its definition.

mod bordered;
mod devil;
mod even;
mod hire;
pub mod listing;
mod matlab;
mod method;
mod odd;
mod recipe;
mod square;

pub use method::Method;
pub use recipe::Recipe;
