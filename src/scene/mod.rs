//! Pictures as shapes with colour roles, and their way to SVG, PNG and PDF.
//!
//! A unit is about a pixel. x runs to the right and y downwards, so a positive angle turns
//! clockwise. Rules and cells lie on whole units, which keeps them sharp and their SVG small;
//! a [`curve::Curve`] or a group can lie anywhere.

pub mod axis;
mod backend;
pub mod bounds;
pub mod curve;
mod flattening;
mod font;
mod lettering;
mod measure;
mod outline;
pub mod palette;
pub mod pdf;
mod picture;
pub mod placing;
pub mod png;
pub mod shape;
pub mod svg;
#[cfg(test)]
mod tests;

pub use font::{Face, text_width};
pub use lettering::{Lettering, LetteringPart};
pub use palette::Role;
pub use picture::Scene;
pub use shape::{Align, Point, Shape};
