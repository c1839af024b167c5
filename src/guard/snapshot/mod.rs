//! Snapshots guard figures against change. One says that a figure is the same, not that it is
//! right.

mod change;
pub mod difference;
pub mod firsts;
mod store;

pub use change::FirstSightings;
pub use change::{Change, FOLDER};
pub use store::Snapshots;
