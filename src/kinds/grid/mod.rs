//! `<<grid>>`, and the subject and drawing that every kind of grid shares.

mod data;
mod directive;
mod drawing;
mod heat;
mod margins;
mod plan;
mod route;
pub mod rules;
mod select;
mod subject;
mod wrapping;

pub use data::{named_square, require_size, supplied, warn_of_other_size};
pub use directive::{kind, of_grids};
pub use drawing::scene;
pub use plan::NUMBERS;
pub use subject::{CellOrder, GridFigure, adopt, described_rows, restore};
