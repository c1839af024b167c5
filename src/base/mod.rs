//! What every layer needs: sources and places in them, messages, labels and safe writing.

pub mod dates;
pub mod diagnostic;
pub mod labels;
pub mod memory;
pub mod parallel;
pub mod paths;
pub mod progress;
pub mod source;
pub mod storage;
pub mod suggestions;
pub mod text;
