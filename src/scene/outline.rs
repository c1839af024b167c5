//! Glyphs of the mathematical font as outlines, so that a label needs no font of the reader's.

use super::curve::svg_command;
use crate::base::text::put;
use kurbo::{BezPath, PathEl, Rect, Shape as _};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::OutlinePen;
use skrifa::{FontRef, MetadataProvider};
use std::sync::LazyLock;

/// The font's own units in one em.
pub const UNITS: f64 = 1000.0;

/// The font itself.
pub static FILE: &[u8] = include_bytes!("fonts/stix-signs.ttf");

static FONT: LazyLock<FontRef> =
    LazyLock::new(|| FontRef::new(FILE).expect("a bundled font is well formed"));

/// The room that a glyph takes, in ems from the start of its baseline. y runs downwards.
#[derive(Debug, Clone, Copy)]
pub struct GlyphRoom {
    pub advance: f64,
    pub ink: Rect,
}

/// `None` if the font lacks the character.
pub fn room(sign: char) -> Option<GlyphRoom> {
    let glyph = FONT.charmap().map(sign)?;
    let metrics = FONT.glyph_metrics(Size::unscaled(), LocationRef::default());
    let bounds = metrics.bounds(glyph).unwrap_or_default();

    let ems = |units: f32| f64::from(units) / UNITS;
    Some(GlyphRoom {
        advance: ems(metrics.advance_width(glyph)?),
        ink: Rect::new(
            ems(bounds.x_min),
            -ems(bounds.y_max),
            ems(bounds.x_max),
            -ems(bounds.y_min),
        ),
    })
}

/// A glyph as the `d` of an SVG path, in the font's units. A silhouette has no holes.
pub fn path_data(sign: char, is_silhouette: bool) -> String {
    let mut contours = ContourPen::default();
    if let Some(glyph) = FONT.charmap().map(sign).and_then(|id| FONT.outline_glyphs().get(id)) {
        // A glyph that cannot be read is left blank, and the bundled font has none.
        let _ = glyph.draw(Size::unscaled(), &mut contours);
    }

    // A hole runs the other way round than the largest contour does.
    let areas = contours.0.iter().map(BezPath::area);
    let largest = areas.max_by(|a, b| a.abs().total_cmp(&b.abs())).unwrap_or_default();
    let kept = contours.0.iter().filter(|own| !is_silhouette || own.area() * largest > 0.0);

    let mut data = String::new();
    for step in kept.flat_map(BezPath::elements) {
        let (letter, points) = svg_command(*step);
        data.push(letter);
        for number in points.flat_map(|point| [point.x as i32, point.y as i32]) {
            let needs_gap = number >= 0 && data.ends_with(|c: char| c.is_ascii_digit());
            put!(data, "{}{number}", if needs_gap { " " } else { "" });
        }
    }
    data
}

/// Collects closed contours, with y turned to run downwards.
#[derive(Default)]
struct ContourPen(Vec<BezPath>);

impl ContourPen {
    fn step(&mut self, step: PathEl) {
        if let Some(contour) = self.0.last_mut() {
            contour.push(step);
        }
    }
}

fn flipped(x: f32, y: f32) -> kurbo::Point {
    (f64::from(x), -f64::from(y)).into()
}

impl OutlinePen for ContourPen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.push(BezPath::new());
        self.step(PathEl::MoveTo(flipped(x, y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.step(PathEl::LineTo(flipped(x, y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.step(PathEl::QuadTo(flipped(x1, y1), flipped(x, y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.step(PathEl::CurveTo(flipped(x1, y1), flipped(x2, y2), flipped(x, y)));
    }

    fn close(&mut self) {
        self.step(PathEl::ClosePath);
    }
}
