//! PNG from a standalone SVG, in the bundled typeface.

use super::font;
use crate::base::diagnostic::{Diagnostic, Outcome};
use resvg::{tiny_skia, usvg};

/// Three pixels a unit is about 300 dots an inch at the size of the page.
const SCALE: f32 = 3.0;
const LONGEST_SIDE: f32 = 6000.0;

pub fn render(svg: &str) -> Outcome<Vec<u8>> {
    let failed =
        |reason: &dyn std::fmt::Display| Diagnostic::error(format!("cannot make a PNG: {reason}"));
    let font = usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        for file in font::FILES {
            fonts.load_font_data(file.to_vec());
        }
        fonts.set_serif_family(font::FAMILY);
        fonts
    });
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let text = svg
        .split("<text")
        .skip(1)
        .filter_map(|rest| rest.split_once("</text>"))
        .flat_map(|(inside, _)| inside.chars());
    if let Some(foreign) = text.into_iter().find(|&c| c > 'ÿ' && !"−’…".contains(c)) {
        return Err(failed(&format!("the bundled typeface has no `{foreign}`"))
            .help("use the SVG, which takes it from the reader's fonts"));
    }
    let tree = usvg::Tree::from_str(svg, &Default::default(), &resolvers)
        .map_err(|error| failed(&error))?;
    let (width, height) = (tree.size().width(), tree.size().height());
    let scale = SCALE.min(LONGEST_SIDE / width.max(height));
    let mut pixels =
        tiny_skia::Pixmap::new((width * scale).ceil() as u32, (height * scale).ceil() as u32)
            .ok_or_else(|| failed(&"it has no area"))?;
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixels.as_mut());
    pixels.encode_png().map_err(|error| failed(&error))
}
