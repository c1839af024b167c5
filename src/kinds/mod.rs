//! The built-in kinds of directive. A kind of figure is a file or folder, and one line below.

pub mod custom;
mod equation;
mod form;
mod grid;
mod magic;
mod prose;
mod puzzle;
mod solid;
mod tour;

use crate::directive::Registry;
use crate::library;

/// The built-in kinds and functions.
pub fn registry() -> Registry {
    let mut kinds = vec![
        magic::kind(),
        grid::kind(),
        tour::kind(),
        form::kind(),
        solid::kind(),
        puzzle::sudoku::kind(),
        puzzle::kakuro::kind(),
        equation::kind(),
    ];
    kinds.extend(prose::kinds());

    // The kinds that a program adds are all grids.
    Registry::new(kinds, library::TOPICS, grid::restore)
}
