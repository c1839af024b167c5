//! What is kept track of while one chapter is resolved.

use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::source::Span;
use crate::book::chapter::Chapter;
use crate::book::computed::Book;
use crate::book::manuscript::DirectiveId;
use crate::book::outline::ChapterOutline;
use crate::book::problems::ProblemPairs;
use crate::document::{Block, Identities, Inline, Listing, TexFormula};
use std::collections::HashMap;
use std::sync::Arc;

/// How much of a chapter is wanted.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PageDetail {
    /// What other pages say of it.
    Title,
    /// Its text and its messages, with no drawings and no evidence.
    Sketch,
    Full,
}

/// Resolves one chapter. Its methods are in the files beside this one, by subject.
pub struct ChapterResolver<'a> {
    pub book: &'a Book,
    pub index: usize,
    pub chapter: &'a Chapter,
    pub outline: &'a ChapterOutline,
    /// The snapshots that figures differ from, in order.
    pub changed: &'a [String],
    pub pairs: Arc<ProblemPairs>,
    pub problems: Vec<Diagnostic>,

    pub detail: PageDetail,
    /// Whether this is a copy of something that has its anchors and footnotes elsewhere.
    pub is_copy: bool,
    /// How many theorems, groups and the like are open.
    pub open_blocks: usize,
    /// Whether the innermost of those is a `<<figures>>`, which is a row already.
    pub is_in_group: bool,
    /// Where raw HTML first opens an element, for the elements that have been asked about.
    pub first_openings: HashMap<&'static str, Option<usize>>,

    pub identities: Identities,
    pub footnotes: FootnoteOrder,
    pub formulas: Vec<Arc<TexFormula>>,
    /// The place in `formulas` of what starts at each offset.
    pub formula_at: HashMap<usize, usize>,
    pub listings: Vec<Arc<Listing>>,
    /// A copy of each erratum's note, by directive.
    pub notes: HashMap<usize, Vec<Inline<'a>>>,
    pub gathered: Vec<GatheredSolution<'a>>,
}

/// A solution that stands at the end of the book.
pub struct GatheredSolution<'a> {
    /// Its directive, by its place among those of its chapter.
    pub directive: usize,
    pub block: Block<'a>,
    /// Every anchor in it, since links to those must follow it.
    pub anchors: Vec<&'a str>,
}

/// Footnotes in the order of their first marks.
#[derive(Default)]
pub struct FootnoteOrder {
    /// In lower case. The first is that of footnote 1.
    pub labels: Vec<String>,
    pub numbers: HashMap<String, usize>,
}

impl<'a> ChapterResolver<'a> {
    /// Starts on a chapter.
    pub fn new(book: &'a Book, index: usize, changed: &'a [String]) -> Self {
        Self {
            book,
            index,
            chapter: &book.manuscript.chapters[index],
            outline: &book.outline.chapters[index],
            changed,
            pairs: Arc::default(),
            problems: Vec::new(),
            detail: PageDetail::Full,
            is_copy: false,
            open_blocks: 0,
            is_in_group: false,
            first_openings: HashMap::new(),
            identities: Identities::default(),
            footnotes: FootnoteOrder::default(),
            formulas: Vec::new(),
            formula_at: HashMap::new(),
            listings: Vec::new(),
            notes: HashMap::new(),
            gathered: Vec::new(),
        }
    }

    /// Whether figures are left undrawn, since only the text is wanted.
    pub fn is_sketch(&self) -> bool {
        self.detail != PageDetail::Full
    }

    /// Whether a figure differs from its snapshot, by the name of that.
    pub fn is_changed(&self, name: &str) -> bool {
        self.changed.binary_search_by_key(&name, String::as_str).is_ok()
    }

    /// Names a directive of this chapter.
    pub fn id(&self, index: usize) -> DirectiveId {
        DirectiveId { chapter: self.index, index }
    }

    /// A directive's anchor, unless this is a copy.
    pub fn anchor(&self, index: usize) -> Option<&'a str> {
        let landmark = self.outline.directives.get(&index).filter(|_| !self.is_copy)?;
        Some(&landmark.anchor)
    }

    /// Keeps a message, with a place unless it has one.
    pub fn complain(&mut self, message: Diagnostic, span: &Span) {
        self.problems.push(message.at(span.clone()).within(&self.chapter.source));
    }

    /// Keeps the error of a result, if it has one.
    pub fn report<T>(&mut self, result: Outcome<T>, span: &Span) -> Option<T> {
        result.map_err(|error| self.complain(error, span)).ok()
    }

    /// Resolves a copy. Its faults are only warnings: where the chapter shows the original, they
    /// are errors already, and where it does not, they have never stopped a build.
    pub fn copy<T>(&mut self, resolve: impl FnOnce(&mut Self) -> T) -> T {
        let earlier_problems = self.problems.len();
        let was_copy = std::mem::replace(&mut self.is_copy, true);
        let copy = resolve(self);
        self.is_copy = was_copy;

        for problem in self.problems.split_off(earlier_problems) {
            self.problems.push(match problem.severity() {
                Severity::Error => problem.with_severity(Severity::Warning),
                Severity::Warning | Severity::Consequence => problem,
            });
        }
        copy
    }
}
