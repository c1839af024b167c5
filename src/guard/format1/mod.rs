//! Format 1 of snapshots and of edition records, frozen.
//!
//! Authors keep these files for good, and new text is compared with them. So the format has types
//! and wording of its own, which stay as they are when the live ones change. A change of format is
//! a new module beside this one.

mod edition;
mod figure;
pub mod pairing;
pub mod snapshot;
pub mod value;

pub use edition::{Content, Correction, Edition, Released};
pub use figure::Record;
