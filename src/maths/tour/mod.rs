//! Knight's tours: building them, counting them and searching for magic ones.

mod block;
mod board;
pub mod count;
mod existence;
mod knight;
mod links;
mod patchwork;
pub mod rectangle;
pub mod search;
mod strip;

pub use board::{Board, renumbered, reversed, same_path};
