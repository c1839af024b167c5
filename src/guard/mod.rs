//! What holds a book to its past: snapshots of figures, and records of released editions.

pub mod edition;
pub mod format1;
pub mod snapshot;
