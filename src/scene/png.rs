//! PNG from a scene, in the light theme and the bundled typeface.

use super::flattening::flatten;
use super::picture::Scene;
use super::shape::Shape;
use super::{measure, svg};
use crate::base::diagnostic::{Diagnostic, Outcome};
use resvg::tiny_skia;

/// Three pixels a unit is about 300 dots an inch at the size of the page.
const SCALE: f32 = 3.0;
const LONGEST_SIDE: f32 = 6000.0;

/// The bytes of a PNG file. It is an error if the typeface lacks one of the scene's characters.
pub fn render(scene: Scene) -> Outcome<Vec<u8>> {
    if let Some(missing) = first_missing(&scene) {
        return Err(cannot_render(format!("the bundled typeface has no `{missing}`"))
            .help("use the SVG, which takes it from the reader's fonts"));
    }

    let tree = flatten(&svg::standalone(scene, "")).map_err(cannot_render)?;

    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let in_pixels = |length: f32| (length * scale).ceil() as u32;
    let mut pixels = tiny_skia::Pixmap::new(in_pixels(width), in_pixels(height))
        .ok_or_else(|| cannot_render("it has no area"))?;

    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(cannot_render)
}

fn cannot_render(reason: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot make a PNG: {reason}"))
}

fn first_missing(scene: &Scene) -> Option<char> {
    scene.painted().find_map(|(_, shape)| {
        let Shape::Text { text, .. } = shape else { return None };
        measure::first_missing(text)
    })
}
