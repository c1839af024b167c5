//! How far the shapes of a scene reach.

use super::curve::FinePoint;
use super::font::{Face, baseline_drop};
use super::measure::TextExtent;
use super::outline;
use super::palette::Role;
use super::picture::Scene;
use super::shape::{Align, Point, Shape};
use kurbo::{Affine, Rect, Shape as _, Vec2};

/// An upright box, with `x0` on its left, `x1` on its right, `y0` at its top and `y1` below.
pub type Bounds = Rect;

impl Scene {
    /// The box around all that is painted, strokes and glyphs included, whether or not it is within
    /// the scene's width and height. `None` if nothing is.
    pub fn bounds(&self) -> Option<Bounds> {
        around_shapes(&self.shapes, Affine::IDENTITY)
    }

    /// The scene moved and sized to show all its shapes, with a margin around them. So they can be
    /// drawn about any origin.
    pub fn fitted(mut self, margin: i32) -> Self {
        let whole = self.bounds().unwrap_or_default().expand();
        let whole = whole.inflate(margin.into(), margin.into());

        for (_, shape) in &mut self.shapes {
            shape.shift((-whole.x0 as i32, -whole.y0 as i32));
        }
        Self { width: whole.width() as i32, height: whole.height() as i32, ..self }
    }
}

#[cfg(test)]
impl Shape {
    /// The box around what this shape paints, as for telling whether a label touches it.
    pub fn bounds(&self) -> Option<Bounds> {
        around_shape(self, Affine::IDENTITY)
    }
}

fn around_shapes(shapes: &[(Role, Shape)], motion: Affine) -> Option<Bounds> {
    shapes.iter().filter_map(|(_, shape)| around_shape(shape, motion)).reduce(|a, b| a.union(b))
}

/// The box around a shape after it is turned and moved, which is tighter than its own box turned.
fn around_shape(shape: &Shape, motion: Affine) -> Option<Bounds> {
    let around = |points: &[Point]| around_points(points.iter().copied().map(fine), motion);
    let corners = |a: Point, b: Point| [a, (a.0, b.1), b, (b.0, a.1)];
    let half = |width: u32| f64::from(width) / 2.0;

    // Corners are round, so a stroke reaches half its width from its track.
    let (track, reach) = match shape {
        Shape::Rectangle(a, b) => (around(&corners(*a, *b))?, 0.0),
        Shape::Frame(a, b, width) => (around(&corners(*a, *b))?, half(*width)),
        Shape::Disc(at, radius) => (around(&[*at])?, f64::from(*radius)),
        Shape::Ring(at, radius, width) => (around(&[*at])?, f64::from(*radius) + half(*width)),
        Shape::Polygon(points) => (around(points)?, 0.0),
        Shape::Line(points, width) => (around(points)?, half(*width)),
        Shape::Area(curve) => (around_path(curve.path(), motion)?, 0.0),
        Shape::Stroke(curve, width) | Shape::Dashed(curve, width, _) => {
            (around_path(curve.path(), motion)?, width / 2.0)
        }
        Shape::Dots(points, radius) => (around_points(points.iter().copied(), motion)?, *radius),
        Shape::Glyph { sign, at, size, .. } => {
            let ink = outline::room(*sign)?.ink.scale_from_origin(*size) + Vec2::from(*at);
            (motion.transform_rect_bbox(ink), 0.0)
        }
        Shape::Text { at, text, size, align, face } => {
            let ink = around_text(text, *size, *align, *face)? + Vec2::from(fine(*at));
            (motion.transform_rect_bbox(ink), 0.0)
        }
        Shape::Group(shapes, placement) => {
            let turn = Affine::rotate(placement.degrees.to_radians());
            (around_shapes(shapes, motion * turn.then_translate(placement.at.into()))?, 0.0)
        }
    };
    Some(track.inflate(reach, reach))
}

fn around_points(points: impl Iterator<Item = FinePoint>, motion: Affine) -> Option<Bounds> {
    let moved = points.map(|point| motion * kurbo::Point::from(point));
    moved.map(|point| Rect::from_points(point, point)).reduce(|a, b| a.union(b))
}

fn around_path(path: &kurbo::BezPath, motion: Affine) -> Option<Bounds> {
    let boxes = path.segments().map(|segment| (motion * segment).bounding_box());
    boxes.reduce(|a, b| a.union(b))
}

/// The box around the glyphs of text whose point is the origin.
fn around_text(text: &str, size: i32, align: Align, face: Face) -> Option<Bounds> {
    let TextExtent { width, ink } = TextExtent::of(text, size, face);
    Some(ink? + Vec2::new(-align.share() * width, baseline_drop(size).into()))
}

fn fine((x, y): Point) -> FinePoint {
    (x.into(), y.into())
}
