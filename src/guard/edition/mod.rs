//! Released editions, what has changed since the last one, and the errata that account for it.

pub mod changes;
pub mod corrections;
mod first_notes;
pub mod items;
mod store;
mod targets;

pub use super::format1::{Content, Correction, Edition, FORMAT, Released};
