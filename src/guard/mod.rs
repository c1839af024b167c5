//! What holds a book to its past: snapshots of figures, and records of released editions.
//!
//! `recording` lists the things that a reader sees, and `matching` knows them again in the last
//! edition. `edition` keeps their numbers and asks for errata, which `notices` shows to readers.

pub mod edition;
pub mod format1;
pub mod format2;
mod matching;
pub mod notices;
pub mod recording;
pub mod snapshot;
