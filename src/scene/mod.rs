//! Pictures as shapes with colour roles, and their way to SVG and PNG.

mod backend;
pub mod palette;
pub mod png;
mod shape;
pub mod svg;

pub use shape::{Align, Face, Point, Role, Scene, Shape, text_width};
