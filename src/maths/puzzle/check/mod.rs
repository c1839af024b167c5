//! The searches that decide how many solutions a puzzle has.
//!
//! They read the puzzle's cells by the rules alone. They share no code with the composers or with
//! the solvers that those use, so a fault that lets a composer make an ambiguous puzzle cannot
//! also pass it.

pub mod kakuro;
pub mod sudoku;
