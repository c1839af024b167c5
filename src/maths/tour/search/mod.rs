//! The search for closed magic tours on boards whose side is a multiple of 4.
//!
//! The board is cut into 4×4 *quads*, and a tour into *runs* of four numbers. A plan gives four
//! runs to each quad. Its model asks for a filling of each quad such that the runs join up and the
//! lines have their sums, and the solver finds those fillings.

mod filter;
mod job;
mod model;
mod options;
mod plan;
mod quad;
mod refill;
mod rounds;
mod solver;

pub use job::magic_tour;
pub use options::{Options, distance};
pub use rounds::{TourSearch, count_family};
