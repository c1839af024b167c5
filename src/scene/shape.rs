//! The things that a picture is made of.

use super::font::Face;

/// x and y, in whole units.
pub type Point = (i32, i32);

/// Which part of a line of text is at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
}

/// Something painted in one colour.
#[derive(Debug, Clone)]
pub enum Shape {
    /// Filled, between two opposite corners.
    Rectangle(Point, Point),
    /// Filled, with this centre and radius.
    Disc(Point, i32),
    /// Filled.
    Polygon(Vec<Point>),
    /// The outline of a rectangle, and the width of its stroke.
    Frame(Point, Point, u32),
    /// The outline of a disc, and the width of its stroke.
    Ring(Point, i32, u32),
    /// Straight strokes of some width, from each point to the next.
    Line(Vec<Point>, u32),
    /// The point is at half the height of a digit.
    Text { at: Point, text: String, size: i32, align: Align, face: Face },
}

impl Shape {
    /// Moves it right and down.
    pub(super) fn shift(&mut self, (dx, dy): Point) {
        let shift = |point: &mut Point| *point = (point.0 + dx, point.1 + dy);
        match self {
            Self::Rectangle(a, b) | Self::Frame(a, b, _) => {
                shift(a);
                shift(b);
            }
            Self::Disc(at, _) | Self::Ring(at, ..) | Self::Text { at, .. } => shift(at),
            Self::Polygon(points) | Self::Line(points, _) => points.iter_mut().for_each(shift),
        }
    }
}
