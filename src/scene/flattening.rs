//! Reads SVG as plain paths, with its text set in the bundled fonts.

use super::{font, outline};
use resvg::usvg;
use std::sync::LazyLock;

static FONTS: LazyLock<usvg::FontdbResolver> = LazyLock::new(|| {
    usvg::FontdbResolver::new(|| {
        let mut fonts = usvg::fontdb::Database::new();
        for file in font::FILES.into_iter().chain([outline::FILE]) {
            fonts.load_font_data(file.to_vec());
        }
        fonts.set_serif_family(font::FAMILY);
        fonts.set_sans_serif_family(font::FAMILY);
        fonts.set_monospace_family(font::FAMILY);
        fonts
    })
});

/// The paths of some SVG. No file that it names is opened.
pub fn flatten(svg: &str) -> Result<usvg::Tree, usvg::Error> {
    let image_href =
        usvg::ImageHrefResolver { resolve_string: Box::new(|_, _, _| None), ..Default::default() };
    usvg::Tree::from_str(svg, &Default::default(), &usvg::Resolvers { font: &*FONTS, image_href })
}
