//! Which values in a formula need brackets to keep their meaning.
//!
//! A reader sees no braces and no macros, so a value is judged by what stands next to it once the
//! formula is set. It gets brackets unless both its neighbours are known to leave it alone.

mod decision;
mod neighbours;
mod tokens;
mod values;

pub use decision::needed;
