//! Figures as plain data, with nothing left of their kinds.

use super::formula::TexFormula;
use std::fmt;
use std::sync::Arc;

/// What a figure shows. An `<svg>` element names no namespace, and takes its colours by class.
#[derive(Debug, Clone)]
pub enum Drawing {
    /// One `<svg>` element, with its alt text.
    Whole(LateSvg),
    /// Several, which flow into rows.
    Panels {
        alt: String,
        svgs: Vec<String>,
    },
    Table(Arc<ComputedTable>),
}

impl Default for Drawing {
    /// Nothing at all.
    fn default() -> Self {
        Self::Whole(LateSvg::new(String::new))
    }
}

/// An `<svg>` element that is drawn each time that it is written. Pictures are most of a site, and
/// to draw one again costs little more than to keep them all.
#[derive(Clone)]
pub struct LateSvg(Arc<dyn Fn() -> String + Send + Sync>);

impl LateSvg {
    /// `draw` must always give the same.
    pub fn new(draw: impl Fn() -> String + Send + Sync + 'static) -> Self {
        Self(Arc::new(draw))
    }

    /// The element.
    pub fn draw(&self) -> String {
        self.0()
    }
}

impl fmt::Debug for LateSvg {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.draw())
    }
}

/// A table of values.
#[derive(Debug)]
pub struct ComputedTable {
    /// For each column, whether it holds numbers.
    pub is_numeric: Vec<bool>,
    /// It is empty if the table has no headings.
    pub head: Vec<ComputedCell>,
    pub rows: Vec<Vec<ComputedCell>>,
}

/// One cell of a table of values.
#[derive(Debug)]
pub struct ComputedCell {
    pub parts: Vec<ComputedPart>,
    /// Which tint it has, from 1.
    pub tint: Option<usize>,
}

/// A piece of a cell.
#[derive(Debug)]
pub enum ComputedPart {
    Words(String),
    /// It has no place among the formulas of its page.
    Formula(Box<TexFormula>),
}

/// What one tint of a figure means.
#[derive(Debug, Clone)]
pub struct KeyMeaning {
    /// Which tint, from 1.
    pub tint: usize,
    pub meaning: String,
}

/// A figure on a line of its own, with all that a medium may offer beside the drawing.
#[derive(Debug, Clone, Default)]
pub struct Picture {
    pub drawing: Drawing,
    pub key: Vec<KeyMeaning>,
    /// The cells that it shows, parted by spaces and bars, unless they are in `data_file`.
    pub rows: Option<String>,
    /// The same as a file, if spaces are not enough to part them.
    pub csv: Option<String>,
    /// Where the data of a figure too large to draw in full is published.
    pub data_file: Option<String>,
    /// Whether its numbers are the steps of a walk, which a reader can follow one by one.
    pub has_steps: bool,
    /// What search finds it by, besides its caption.
    pub search_words: String,
}

/// How a figure differs from the one beside it.
#[derive(Debug, Clone)]
pub struct CellChange {
    /// Such as "2 cells changed".
    pub words: String,
    /// Whether those cells have the first tint.
    pub is_tinted: bool,
}

/// The width and height of one of our `<svg>` elements, in its own units.
pub fn svg_size(svg: &str) -> (f32, f32) {
    let attribute = |name: &str| svg.split_once(name)?.1.split_once('"')?.0.parse().ok();
    (attribute(" width=\"").unwrap_or(0.0), attribute(" height=\"").unwrap_or(0.0))
}
