//! Paths of lines, Bézier curves and arcs, at finer than whole units.

use kurbo::{Affine, Arc, BezPath, PathEl};
use std::fmt;

/// x and y, in units and parts of a unit.
pub type FinePoint = (f64, f64);

/// Numbers are written to a hundredth of a unit, and arcs are drawn about as closely.
const PRECISION: f64 = 0.01;

/// The track of a pen, to be stroked or filled. It may be in several pieces.
///
/// A step to a point that is not finite lifts the pen, and the next step only puts it down again.
/// So a function's graph has a gap where the function has no value.
#[derive(Debug, Clone, Default)]
pub struct Curve {
    path: BezPath,
    pen_is_down: bool,
}

impl Curve {
    /// A curve that starts at a point.
    #[cfg(test)]
    pub fn at(start: FinePoint) -> Self {
        Self::default().move_to(start)
    }

    /// Straight lines from each point to the next.
    pub fn through(points: impl IntoIterator<Item = FinePoint>) -> Self {
        points.into_iter().fold(Self::default(), Self::line_to)
    }

    /// A whole circle.
    pub fn circle(centre: FinePoint, radius: f64) -> Self {
        Self::default().arc(centre, radius, 0.0, 360.0).close()
    }

    /// Starts another piece. When a curve is filled, a piece that runs the other way round than
    /// the piece around it is a hole.
    pub fn move_to(self, start: FinePoint) -> Self {
        self.step(PathEl::MoveTo(start.into()))
    }

    /// Goes on in a straight line.
    pub fn line_to(self, end: FinePoint) -> Self {
        self.step(PathEl::LineTo(end.into()))
    }

    /// Goes on along a quadratic Bézier curve.
    pub fn quadratic_to(self, control: FinePoint, end: FinePoint) -> Self {
        self.step(PathEl::QuadTo(control.into(), end.into()))
    }

    /// Goes on along a cubic Bézier curve.
    #[cfg(test)]
    pub fn cubic_to(self, first: FinePoint, second: FinePoint, end: FinePoint) -> Self {
        self.step(PathEl::CurveTo(first.into(), second.into(), end.into()))
    }

    /// Goes straight to the start of an arc, and then along it. It starts `from` degrees clockwise
    /// of three o'clock, and turns through `sweep` degrees, but at most once round.
    pub fn arc(mut self, centre: FinePoint, radius: f64, from: f64, sweep: f64) -> Self {
        if ![centre.0, centre.1, radius, from, sweep].iter().all(|number| number.is_finite()) {
            self.pen_is_down = false;
            return self;
        }

        let from = from.to_radians();
        let sweep = sweep.clamp(-360.0, 360.0).to_radians();
        let start = (centre.0 + radius * from.cos(), centre.1 + radius * from.sin());
        let pen = self.path.current_position().filter(|_| self.pen_is_down);
        if pen.is_none_or(|pen| pen.distance(start.into()) > PRECISION) {
            self = self.line_to(start);
        }

        // SVG's own arcs are given by their ends, and near a half turn, rounding those moves the
        // centre by far more. Cubic curves have no such fault, and a vast arc needs only a few.
        let tolerance = PRECISION.max(radius.abs() * 1e-9);
        let arc = Arc::new(centre, (radius, radius), from, sweep, 0.0);
        arc.append_iter(tolerance).fold(self, Self::step)
    }

    /// Goes straight back to the start of this piece, and lifts the pen.
    pub fn close(mut self) -> Self {
        if self.pen_is_down {
            self.path.close_path();
        }
        self.pen_is_down = false;
        self
    }

    fn step(mut self, step: PathEl) -> Self {
        let Some(end) = step.end_point().filter(|_| step.is_finite()) else {
            self.pen_is_down = false;
            return self;
        };

        self.path.push(if self.pen_is_down { step } else { PathEl::MoveTo(end) });
        self.pen_is_down = true;
        self
    }
}

impl Curve {
    /// Its steps, with each arc as cubic curves.
    pub(super) fn path(&self) -> &BezPath {
        &self.path
    }

    /// Moves it right and down.
    pub(super) fn shift(&mut self, by: FinePoint) {
        self.path.apply_affine(Affine::translate(by));
    }
}

/// As the `d` of an SVG path.
impl fmt::Display for Curve {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for step in self.path.elements() {
            let (letter, points) = svg_command(*step);
            write!(f, "{letter}")?;
            for (k, point) in points.enumerate() {
                let gap = if k == 0 { "" } else { " " };
                write!(f, "{gap}{},{}", rounded(point.x), rounded(point.y))?;
            }
        }
        Ok(())
    }
}

/// The letter of a step in an SVG path, and the points that follow it.
pub(super) fn svg_command(step: PathEl) -> (char, impl Iterator<Item = kurbo::Point>) {
    let (letter, points) = match step {
        PathEl::MoveTo(start) => ('M', [Some(start), None, None]),
        PathEl::LineTo(end) => ('L', [Some(end), None, None]),
        PathEl::QuadTo(control, end) => ('Q', [Some(control), Some(end), None]),
        PathEl::CurveTo(first, second, end) => ('C', [Some(first), Some(second), Some(end)]),
        PathEl::ClosePath => ('Z', [None; 3]),
    };
    (letter, points.into_iter().flatten())
}

/// A number as it is written in SVG. Rounding also hides the last digits of a sine, which may
/// differ between machines.
pub(super) fn rounded(number: f64) -> f64 {
    let steps = PRECISION.recip();
    // Adding zero turns −0 into 0.
    (number * steps).round() / steps + 0.0
}
