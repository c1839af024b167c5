//! The only writer of an output folder.

mod staging;
mod target;

pub use target::{StagedSite, Target, Written, admit};
