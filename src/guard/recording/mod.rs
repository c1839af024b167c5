//! Lists what a reader sees in a book, as an edition would record it.

mod articles;
mod blocks;
pub mod current;
mod head;
pub mod links;
pub mod marking;
pub mod pictures;
mod recorder;
mod sited;
pub mod things;
pub mod transcript;
pub mod words;

pub use articles::record;
