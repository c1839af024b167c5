//! Knows the things of a book again in its last edition.
//!
//! Sure signs come first: an id, a pinned number, and text or a caption that nothing else has. What
//! is left lies in gaps between the things that are known, and is paired only within its gap. Where
//! a gap leaves a choice that would decide a number, the author is asked.

mod alignment;
mod articles;
mod book;
mod gaps;
pub mod order;
mod signs;

pub use alignment::{Doubt, ThingPlace};
pub use book::{Matching, MatchingRules};
