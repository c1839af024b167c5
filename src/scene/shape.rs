//! The things that a picture is made of.

use super::curve::{Curve, FinePoint};
use super::font::Face;
use super::palette::Role;

/// x and y, in whole units.
pub type Point = (i32, i32);

/// Which part of a line of text is at its point.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
    #[cfg_attr(not(test), expect(dead_code, reason = "no kind has an axis to label yet"))]
    End,
}

/// Where a group is put: it is turned about its own origin, and then that origin is moved.
#[derive(Debug, Clone, Copy)]
pub struct Placement {
    pub at: FinePoint,
    /// Clockwise.
    pub degrees: f64,
}

impl Placement {
    /// Moved, and not turned.
    pub fn at(at: FinePoint) -> Self {
        Self { at, degrees: 0.0 }
    }

    /// The move, if it is one by whole units and with no turn.
    pub(super) fn as_shift(self) -> Option<Point> {
        let whole = (self.at.0 as i32, self.at.1 as i32);
        let is_whole = self.at == (whole.0.into(), whole.1.into());
        (is_whole && self.degrees % 360.0 == 0.0).then_some(whole)
    }
}

/// Something painted in one colour, or a group of such things.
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
    /// The inside of a curve, filled.
    #[cfg_attr(not(test), expect(dead_code, reason = "no kind draws curves yet"))]
    Area(Curve),
    /// A curve, stroked at some width.
    #[cfg_attr(not(test), expect(dead_code, reason = "no kind draws curves yet"))]
    Stroke(Curve, f64),
    /// Shapes that are turned and moved as one. They keep their own roles, and the group's is not
    /// used. `Scene::group` makes one.
    Group(Vec<(Role, Shape)>, Placement),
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
            Self::Area(curve) | Self::Stroke(curve, _) => curve.shift((dx.into(), dy.into())),
            Self::Group(_, Placement { at, .. }) => {
                *at = (at.0 + f64::from(dx), at.1 + f64::from(dy));
            }
        }
    }
}
