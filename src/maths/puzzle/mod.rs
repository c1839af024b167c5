//! Sudoku and Kakuro: their rules, their composers, and the searches that tell "no solution" from
//! "one" from "several".

mod check;
mod digits;
mod either;
pub mod kakuro;
mod kakuro_clash;
pub mod kakuro_maker;
mod kakuro_pattern;
mod kakuro_sets;
mod kakuro_solver;
pub mod sudoku;
pub mod sudoku_maker;
mod sudoku_request;
mod sudoku_solver;
#[cfg(test)]
mod tests;
mod verdict;

pub use digits::digits;
pub use either::Puzzle;
