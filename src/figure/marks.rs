//! What an author asks a figure to show, tint and hide.

use super::selection::{DIFFERENCES, Selector};
use crate::base::labels::Labels;
use crate::maths::grid::Cell;
use crate::maths::named::Notice;
use std::collections::BTreeSet;
use std::ops::Range;

/// A word of `show=`. Each subject says which ones it knows.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Show(pub &'static str);

impl Show {
    /// The answer to a puzzle, which `solution=` also asks for.
    pub const SOLUTION: Self = Self("solution");
}

/// Everything about a figure that is not its data. Cells count from 0.
#[derive(Debug, Clone, Default)]
pub struct Marks {
    pub show: BTreeSet<Show>,
    /// At most four, one for each tint.
    pub highlights: Vec<Highlight>,
    /// In ascending order.
    pub hidden: Vec<Cell>,
    /// Only the numbers up to this one are shown.
    pub first: Option<usize>,
    /// Numbers are drawn as decimals, with this many places.
    pub places: Option<usize>,
    /// What the stored data behind it has to say of itself.
    pub notice: Option<&'static Notice>,
}

impl Marks {
    /// Whether something is to be drawn.
    pub fn shows(&self, show: Show) -> bool {
        self.show.contains(&show)
    }

    /// Whether `mask=` hides a cell.
    pub fn hides(&self, cell: Cell) -> bool {
        self.hidden.binary_search(&cell).is_ok()
    }

    /// The last of the highlights that a part has, from 0.
    pub fn tint_of(&self, part: Cell) -> Option<u8> {
        let has_it = |own: &Highlight| own.cells.binary_search(&part).is_ok();
        self.highlights.iter().take(4).rposition(has_it).map(|tint| tint as u8)
    }

    /// Keeps only the tints of some rows, which then count from the first of them.
    pub fn keep_tints_of(&mut self, rows: Range<usize>) {
        for highlight in &mut self.highlights {
            let cells = highlight.cells.iter().filter(|(r, _)| rows.contains(r));
            highlight.cells = cells.map(|(r, c)| (r - rows.start, *c)).collect();
        }
    }
}

/// The cells of one tint, in ascending order.
#[derive(Debug, Clone)]
pub struct Highlight {
    pub meaning: Meaning,
    pub cells: Vec<Cell>,
}

/// What a tint stands for.
#[derive(Debug, Clone)]
pub enum Meaning {
    /// The caption has to say.
    Unexplained,
    /// The cells that differ from another grid's.
    Differences,
    Selected(Selector),
}

impl Meaning {
    /// The words of its key, if it has one.
    pub fn key(&self, labels: &Labels) -> Option<String> {
        match self {
            Self::Unexplained => None,
            Self::Differences => Some(labels.fill(DIFFERENCES, &[])),
            Self::Selected(selector) => Some(selector.key(labels)),
        }
    }
}
