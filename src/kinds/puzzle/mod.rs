//! Sudoku and Kakuro, which share their subject and their properties.

mod drawing;
mod functions;
pub mod kakuro;
mod subject;
pub mod sudoku;
