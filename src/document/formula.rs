//! Formulas and listings: the parts that are costly to set.

use crate::syntax::tex::MathTree;
use std::ops::Range;
use std::sync::Arc;

/// Where a formula or listing is among its page's, so that a medium can set each one once.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct PagePlace {
    pub chapter: usize,
    pub index: usize,
}

impl PagePlace {
    /// That of a formula which is on no chapter's page, and is set each time that it is written.
    pub const APART: Self = Self { chapter: usize::MAX, index: 0 };
}

/// A piece of mathematics.
#[derive(Debug, Default)]
pub struct TexFormula {
    pub place: PagePlace,
    /// The author's TeX, with its values filled in.
    pub written: String,
    pub tree: Arc<MathTree>,
    /// What each of the tree's references stands for.
    pub references: Vec<String>,
    /// What it says, as plain text.
    pub words: String,
    pub is_display: bool,
    /// In the order of their lines.
    pub numbers: Vec<FormulaNumber>,
}

/// The number of a formula, or of one of its lines.
#[derive(Debug)]
pub struct FormulaNumber {
    /// Its place among the lines of the formula's tree.
    pub line: usize,
    /// As plain text, without brackets.
    pub text: String,
    /// Whether it stands beside the whole formula.
    pub is_for_whole: bool,
    /// Where its own stand among the anchors of its formula.
    pub anchors: Range<usize>,
}

impl TexFormula {
    /// Whether it only defines macros, and so shows nothing.
    pub fn is_blank(&self) -> bool {
        self.tree.row.is_empty() && self.numbers.is_empty()
    }
}

impl FormulaNumber {
    /// That of a line of a tree. The first number of a formula of one line is that of all of it.
    pub fn new(tree: &MathTree, line: usize, text: &str, is_first: bool) -> Self {
        Self {
            line,
            text: text.into(),
            is_for_whole: line == 0 || (tree.lines.len() == 2 && is_first),
            anchors: 0..0,
        }
    }

    /// Its own among the anchors of its formula. A copy has none.
    pub fn own_anchors<'s, 'a>(&self, all: &'s [&'a str]) -> &'s [&'a str] {
        all.get(self.anchors.clone()).unwrap_or_default()
    }
}

/// A block of code.
#[derive(Debug)]
pub struct Listing {
    pub place: PagePlace,
    pub code: String,
    /// What follows the fence, such as `rust,ignore`.
    pub info: String,
}
