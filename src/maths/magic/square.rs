//! What every construction makes.

use crate::maths::grid::Grid;

/// A square of whole numbers. Even the largest order keeps its entries within 32 bits.
pub type Square = Grid<i32>;
