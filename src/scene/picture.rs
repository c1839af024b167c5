//! A whole picture, and the ways to put one together.

use super::font::{Face, text_width};
use super::palette::Role;
use super::shape::{Align, Point, Shape};

/// A picture. What lies between `(0, 0)` and `(width, height)` is shown.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// From back to front.
    pub shapes: Vec<(Role, Shape)>,
}

impl Scene {
    /// Adds a shape in front of the others.
    pub fn add(&mut self, role: Role, shape: Shape) {
        self.shapes.push((role, shape));
    }

    /// Adds text that is centred on a point.
    pub fn text(&mut self, role: Role, at: Point, text: impl Into<String>, size: i32, face: Face) {
        self.add(role, Shape::Text { at, text: text.into(), size, align: Align::Middle, face });
    }

    /// Adds another scene with its corner at `(dx, dy)`, and grows to hold it.
    pub fn place(&mut self, other: Self, (dx, dy): Point) {
        self.width = self.width.max(dx + other.width);
        self.height = self.height.max(dy + other.height);

        for (role, mut shape) in other.shapes {
            shape.shift((dx, dy));
            self.add(role, shape);
        }
    }

    /// The scene with a line of text centred below it.
    pub fn with_legend(self, text: &str, role: Role, size: i32, face: Face) -> Self {
        let width = self.width.max(text_width(text, size) + 4);
        let indent = (width - self.width) / 2;
        let legend = (width / 2, self.height + size / 2 + 4);

        let mut whole = Self { width, height: self.height + size + 10, shapes: Vec::new() };
        whole.place(self, (indent, 0));
        whole.text(role, legend, text, size, face);
        whole
    }
}
