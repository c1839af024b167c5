//! Pictures as shapes with colour roles, and their way to SVG and PNG.
//!
//! A unit is about a pixel. x runs to the right and y downwards, so a positive angle turns
//! clockwise.

mod backend;
mod font;
pub mod palette;
mod picture;
pub mod png;
mod shape;
pub mod svg;

pub use font::{Face, text_width};
pub use palette::Role;
pub use picture::Scene;
pub use shape::{Align, Point, Shape};
