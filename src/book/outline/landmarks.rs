//! Everything in a book that can be pointed to.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::{paths, text};
use crate::syntax::markdown::plain_id;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;
use std::sync::Arc;

/// The anchors and numbers of a whole book.
#[derive(Clone, Default)]
pub struct Outline {
    pub chapters: Vec<Arc<ChapterOutline>>,
    /// The numbers that are used twice. They are held back, since editions may renumber the book.
    pub clashes: Vec<Diagnostic>,
    pub(super) ids: Ids,
    /// The chapter of each source path and page, in their loose forms.
    pub(super) paths: Arc<FxHashMap<String, usize>>,
}

/// What authors have given ids to.
#[derive(Clone, Default)]
pub(super) struct Ids {
    pub belong_to_chapters: bool,
    /// By chapter, or 0 if they belong to the book, and in the form that [`loose_id`] gives.
    landmarks: FxHashMap<(usize, String), Landmark>,
}

impl Ids {
    fn key(&self, chapter: usize, id: &str) -> (usize, String) {
        (if self.belong_to_chapters { chapter } else { 0 }, loose_id(id))
    }

    /// What an id means in a chapter.
    pub fn get(&self, chapter: usize, id: &str) -> Option<&Landmark> {
        self.landmarks.get(&self.key(chapter, id))
    }

    /// The same, to be changed.
    pub fn get_mut(&mut self, chapter: usize, id: &str) -> Option<&mut Landmark> {
        self.landmarks.get_mut(&self.key(chapter, id))
    }

    /// Takes out those of some chapters.
    pub fn remove_of(&mut self, is_removed: impl Fn(usize) -> bool) {
        self.landmarks.retain(|_, landmark| !is_removed(landmark.chapter));
    }

    /// Whether headings of several chapters have one id.
    pub fn has_shared(&self) -> bool {
        self.landmarks.values().any(|landmark| landmark.is_shared)
    }

    /// Gives a landmark an id.
    pub fn insert(&mut self, id: &str, landmark: Landmark) {
        self.landmarks.insert(self.key(landmark.chapter, id), landmark);
    }
}

impl Outline {
    /// What an id means in a chapter.
    pub fn with_id(&self, chapter: usize, id: &str) -> Option<&Landmark> {
        // A label such as `thm:euler` is no id for a directive, and has become `thm-euler`.
        self.ids.get(chapter, id).or_else(|| self.ids.get(chapter, &plain_id(id)))
    }

    /// Whether headings of several chapters have an id, so that it names none in the whole book.
    pub fn is_shared(&self, chapter: usize, id: &str) -> bool {
        self.with_id(chapter, id).is_some_and(|landmark| landmark.is_shared)
    }

    /// Whether it has the same pages, anchors, titles and numbers as another. Every link and
    /// reference then leads where it did.
    pub fn is_like(&self, other: &Self) -> bool {
        let mut pairs = self.chapters.iter().zip(&other.chapters);
        self.paths == other.paths
            && pairs.all(|(own, other)| Arc::ptr_eq(own, other) || own.is_like(other))
    }

    /// Every id, as it is written.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.landmarks.values().map(|landmark| landmark.anchor.as_str())
    }

    /// The chapter that has a source path or a page.
    pub fn chapter_at(&self, path: &str) -> Option<usize> {
        self.paths.get(&paths::loosely(path)).copied()
    }
}

/// Ids name files and values too, so those that differ only in case, or in `-` for `_`, are one.
fn loose_id(id: &str) -> String {
    paths::loosely(id).replace('_', "-")
}

/// The anchors and numbers of one chapter.
#[derive(Clone, Default)]
pub struct ChapterOutline {
    /// What its numbers start with, if the book counts by chapter.
    pub own_number: String,
    /// The page that it was first released as. Anchors on other pages are made from this.
    pub first_page: String,
    pub title: Title,
    pub headings: Vec<HeadingOutline>,
    /// By the directive's place among those of the chapter.
    pub directives: FxHashMap<usize, Landmark>,
    /// The formulas that have numbers, by their place among those of the chapter.
    pub formulas: FxHashMap<usize, Vec<LineLandmark>>,
    /// Every anchor of the page, with those of the author's raw HTML.
    pub anchors: FxHashSet<String>,
    /// The last number of each series before it.
    pub(super) earlier_counts: FxHashMap<Series, u64>,
    /// The place in `headings` of each heading's anchor.
    pub(super) heading_anchors: FxHashMap<String, usize>,
    /// The same by the [`letters`] of each heading's words.
    pub(super) heading_letters: FxHashMap<String, usize>,
}

/// The letters and digits of some words, in lower case and without accents.
pub(super) fn letters(words: &str) -> String {
    text::fold(words).replace(|c: char| !c.is_alphanumeric(), "")
}

impl ChapterOutline {
    pub(super) fn is_like(&self, other: &Self) -> bool {
        fn headings(outline: &ChapterOutline) -> impl Iterator<Item = (&str, &str, bool)> {
            outline.headings.iter().map(|own| (&*own.anchor, &*own.title.words, own.has_id))
        }
        let has_twin = |(index, own): (&usize, &Landmark)| {
            other.directives.get(index).is_some_and(|twin| {
                (&own.anchor, own.series, &own.number) == (&twin.anchor, twin.series, &twin.number)
            })
        };

        self.title.words == other.title.words
            && self.anchors == other.anchors
            && self.formulas == other.formulas
            && headings(self).eq(headings(other))
            && self.directives.len() == other.directives.len()
            && self.directives.iter().all(has_twin)
    }

    /// The heading that has an anchor.
    pub fn heading_with_anchor(&self, anchor: &str) -> Option<&HeadingOutline> {
        self.heading_anchors.get(anchor).map(|&index| &self.headings[index])
    }

    /// The heading that another tool gives an anchor to. They differ in the punctuation that they
    /// keep, and Sphinx keeps the words of a heading that has a label as well.
    pub fn heading_spelt_like(&self, anchor: &str) -> Option<&HeadingOutline> {
        self.heading_letters.get(&letters(anchor)).map(|&index| &self.headings[index])
    }

    /// The heading that an offset stands under.
    pub fn heading_over(&self, offset: usize) -> Option<&HeadingOutline> {
        let passed = self.headings.partition_point(|heading| heading.span.start < offset);
        self.headings[..passed].last()
    }

    /// Its title, or else the chapter's.
    pub fn title_over(&self, offset: usize) -> &str {
        &self.heading_over(offset).map_or(&self.title, |heading| &heading.title).words
    }
}

/// The title of a heading or chapter, as plain text.
#[derive(Debug, Clone, Default)]
pub struct Title {
    /// What readers see. It is the same as `first_words` until the titles are resolved.
    pub words: String,
    /// How the first release worded it, with references standing as their names.
    pub first_words: String,
}

impl Title {
    /// A title that is not resolved yet, or that has nothing to resolve.
    pub fn new(words: &str) -> Self {
        Self { words: words.into(), first_words: words.into() }
    }
}

/// A heading.
#[derive(Clone)]
pub struct HeadingOutline {
    /// The nodes inside it. With an id, the last is the text in which the id starts.
    pub content: Range<usize>,
    /// Whether it ends in `{#id}`.
    pub has_id: bool,
    pub span: Span,
    pub level: usize,
    pub title: Title,
    pub anchor: String,
}

/// Something that a link can point to.
#[derive(Debug, Clone, Default)]
pub struct Landmark {
    pub chapter: usize,
    /// Its node in the chapter.
    pub node: usize,
    pub span: Span,
    pub anchor: String,
    /// What it is counted among, or would be if it had a number.
    pub series: Option<Series>,
    pub number: Option<String>,
    /// For a part of a figure, its letter.
    pub letter: Option<String>,
    /// The `<<figures>>` that it stands in, by its place among the chapter's directives.
    pub group: Option<usize>,
    /// For a heading, its place among those of the chapter.
    pub heading: Option<usize>,
    /// Whether a heading of a later chapter has the same id.
    pub is_shared: bool,
}

/// The number of a formula, or of one of its lines.
#[derive(Clone, PartialEq)]
pub struct LineLandmark {
    /// Its place among the lines of the formula's tree.
    pub line: usize,
    pub number: String,
    pub anchors: Vec<String>,
    pub source: LineNumberSource,
}

/// Where the number of a line comes from.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineNumberSource {
    Counted,
    /// A `\tag` gives it.
    Pinned,
    /// A `\tag` gives a sign, or quotes another number, so the line is not one of the series.
    Shown,
}

/// Things that are counted together.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Series {
    Figure,
    Table,
    Equation,
    /// Theorems, lemmas or the like, by the key of their label.
    Statement(&'static str),
}

impl Series {
    /// The key of the label that goes before a number.
    pub fn label(self) -> &'static str {
        match self {
            Self::Figure => "figure",
            Self::Table => "table",
            Self::Equation => "equation",
            Self::Statement(label) => label,
        }
    }
}
