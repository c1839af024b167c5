//! Lays a figure out as a scene.

mod board;
mod describe;
mod equation;
mod grid;
mod puzzle;
mod route;
mod solid;
mod view;

pub use describe::alt_text;
pub use grid::is_readable;

use crate::figure::{Figure, Subject};
use crate::scene::{Face, Role, Scene, svg};

pub const STAND_IN: &str = "A computed stand-in, not Awani Kumar’s diagram";

pub fn scene(figure: &Figure) -> Scene {
    let scene = match &figure.subject {
        Subject::Grid(matrix) => grid::scene(matrix, &figure.marks),
        Subject::Solid(labelled) => solid::scene(labelled, &figure.marks),
        Subject::Puzzle(given) => puzzle::scene(given, &figure.marks),
        Subject::Equation(terms) => equation::scene(terms, &figure.marks),
    };
    if figure.marks.stand_in {
        scene.with_legend(STAND_IN, Role::Miss, 16, Face::Upright)
    } else {
        scene
    }
}

pub fn inline(figure: &Figure, alt: &str) -> String {
    svg::inline(&scene(figure), alt)
}

pub fn standalone(figure: &Figure, alt: &str) -> String {
    svg::standalone(scene(figure), alt)
}
