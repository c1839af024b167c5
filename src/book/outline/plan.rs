//! The numbers and anchors that a released book must keep. Editions work these out.

use rustc_hash::{FxHashMap, FxHashSet};

/// Something in a chapter that can have a number.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum NumberSite {
    /// By its place among those of the chapter.
    Directive(usize),
    /// A line of one of the chapter's formulas.
    Line { formula: usize, line: usize },
}

/// What one chapter is to have in place of what counting would give it.
#[derive(Default)]
pub struct ChapterPlan {
    /// The `2` of "Figure 2.1".
    pub own_number: Option<String>,
    pub numbers: FxHashMap<NumberSite, String>,
    /// By directive.
    pub anchors: FxHashMap<usize, String>,
    /// The anchors that each heading has had, by where it starts.
    pub headings: FxHashMap<usize, Vec<String>>,
    /// The page that the chapter first had, if that is another.
    pub first_page: Option<String>,
    /// Published anchors, which nothing new may be given.
    pub reserved: FxHashSet<String>,
}
