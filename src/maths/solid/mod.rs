//! Magic solids: what is labelled, what is summed, and the labellings up to symmetry.

mod check;
mod labelled;
mod part;
mod polyhedron;
mod scheme;
mod search;
pub mod shape;
#[cfg(test)]
mod tests;
mod vector;

pub use labelled::Solid;
pub use part::SolidPart;
pub use scheme::{MAX_LABEL, Scheme};
