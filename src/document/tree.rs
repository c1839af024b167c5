//! Blocks and inlines. Text is borrowed from the book wherever it can be.
//!
//! An `anchor` is unique on its page. It is `None` in a copy of something that stands elsewhere.

use super::claim::{Claim, ExplainedClaim, LinkedCode};
use super::formula::{Listing, TexFormula};
use super::link::{Destination, LinkRole};
use super::picture::{CellChange, Drawing, KeyMeaning, Picture};
use super::work::{Work, WorkField};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Something that stands on lines of its own.
#[derive(Debug, Clone)]
pub struct Block<'a> {
    pub id: BlockId,
    /// Where it starts in its chapter, if the author wrote it.
    pub start: Option<usize>,
    pub body: BlockBody<'a>,
}

/// Tells a block from the others of its page by what it says. It stays the same when the block
/// moves, when its lines are wrapped anew, and when it or what it refers to is renumbered.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct BlockId {
    pub fingerprint: u64,
    /// How many earlier blocks of the page say the same.
    pub repeat: u32,
}

/// The kinds of block.
#[derive(Debug, Clone)]
pub enum BlockBody<'a> {
    /// The title of a chapter that does not open with it as a heading.
    Title(Vec<Inline<'a>>),
    Heading(Heading<'a>),
    Paragraph(Vec<Inline<'a>>),
    /// Inlines in no paragraph: an item of a tight list, or lines of raw HTML.
    Bare(Vec<Inline<'a>>),
    Quote(Vec<Block<'a>>),
    /// A list with a `start` is numbered.
    List {
        start: Option<u64>,
        items: Vec<Vec<Block<'a>>>,
    },
    Code(Arc<Listing>),
    /// Code that was run.
    Cell {
        lines: Vec<CellLine<'a>>,
        /// If it is folded, what the fold says.
        fold: Option<String>,
    },
    Rule,
    Table(Box<TextTable<'a>>),
    Figure(Box<FigureBlock<'a>>),
    /// Figures or plates side by side.
    Row(Vec<Block<'a>>),
    Captioned(Box<Captioned<'a>>),
    Statement(Box<TitledBlock<'a>>),
    /// An `<<erratum>>` on a line of its own.
    Erratum {
        anchor: Option<&'a str>,
        content: Vec<Inline<'a>>,
    },
    /// A place that shows nothing, for links to lead to.
    Anchor(Option<&'a str>),
    /// The errata about a directive that shows nothing itself. Most have none.
    Errata(ErrataSlot<'a>),
    Footnotes(Vec<Footnote<'a>>),
    /// The works that a chapter cites.
    Works(Vec<CitedWork<'a>>),
    Plate(Box<Plate<'a>>),
    /// One chapter's part of the list of checks.
    Checks(Vec<DirectiveClaims<'a>>),
    /// The claims behind an erratum.
    Verdicts(Vec<ExplainedClaim<'a>>),
    /// What the words and names in claims mean.
    Glossary(Vec<GlossaryEntry<'a>>),
    ErrataEntry(Box<ErrataEntry<'a>>),
    /// A value as it was released, and as it is unless it was removed.
    ValueChange {
        before: String,
        after: Option<String>,
    },
    /// Text as it was and as it is.
    Versions(Vec<TextVersion<'a>>),
    Notice(Box<EditorialNotice<'a>>),
}

/// One side of a comparison of text.
#[derive(Debug, Clone)]
pub struct TextVersion<'a> {
    /// Such as "Before".
    pub label: &'a str,
    pub content: Vec<Block<'a>>,
}

/// What a book says about its own past, in the place that it concerns.
#[derive(Debug, Clone)]
pub struct EditorialNotice<'a> {
    pub tone: NoticeTone,
    /// Those of whatever once stood here.
    pub anchors: Vec<String>,
    pub content: Vec<Inline<'a>>,
}

/// How loudly a notice speaks.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum NoticeTone {
    /// Over the title of a retracted article.
    Retracted,
    /// At the head of a corrected article.
    Corrected,
    /// In the place of something that has been withdrawn, or has moved.
    Gone,
    /// The same, but only for a reader who follows an old link.
    Hidden,
    /// On a page whose article has another address now. Its first link leads there.
    Forwarding,
    /// A line of small print.
    Aside,
}

/// A heading.
#[derive(Debug, Clone)]
pub struct Heading<'a> {
    pub level: usize,
    pub anchor: Option<&'a str>,
    pub content: Vec<Inline<'a>>,
    /// The content as plain text.
    pub title: &'a str,
    /// False for the heading of a whole page.
    pub starts_section: bool,
}

/// A line of a cell, and the ticks of the claims that end on it.
#[derive(Debug, Clone)]
pub struct CellLine<'a> {
    pub code: String,
    pub ticks: Vec<Tick<'a>>,
}

/// A table of text.
#[derive(Debug, Clone)]
pub struct TextTable<'a> {
    pub columns: Vec<ColumnAlignment>,
    pub head: TableRow<'a>,
    pub rows: Vec<TableRow<'a>>,
}

impl<'a> TextTable<'a> {
    /// Its head, and then its rows.
    pub fn all_rows(&self) -> impl Iterator<Item = &TableRow<'a>> {
        std::iter::once(&self.head).chain(&self.rows)
    }
}

/// The cells of one row of a table.
pub type TableRow<'a> = Vec<Vec<Inline<'a>>>;

/// How the cells of a column are set.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ColumnAlignment {
    Unstated,
    Left,
    Centre,
    Right,
}

/// A number and the words after it.
#[derive(Debug, Clone)]
pub struct Caption<'a> {
    /// "Figure 3", or "(a)" for a part.
    pub name: String,
    pub content: Vec<Inline<'a>>,
}

impl Caption<'_> {
    /// The number in its name. A part has none of its own.
    pub fn number(&self) -> Option<&str> {
        Some(self.name.rsplit_once(' ')?.1)
    }

    /// What parts the name from the content.
    pub fn stop(&self) -> &'static str {
        if self.content.is_empty() || self.name.ends_with(')') { "" } else { "." }
    }
}

/// A computed figure on a line of its own.
#[derive(Debug, Clone)]
pub struct FigureBlock<'a> {
    pub anchor: Option<&'a str>,
    /// The name of its snapshot, and of its files.
    pub name: &'a str,
    /// Whether it differs from its snapshot. Only a preview shows such a book.
    pub is_changed: bool,
    pub picture: Picture,
    pub caption: Caption<'a>,
    pub errata: ErrataSlot<'a>,
    pub solution: Option<PuzzleSolution<'a>>,
    /// Whether its caption stands above it.
    pub is_table: bool,
    pub mark: FigureMark<'a>,
}

/// What stands under a figure to say why it can be trusted.
#[derive(Debug, Clone, Default)]
pub struct FigureMark<'a> {
    /// The claims that held. Without any, there is no tick.
    pub held: Vec<Claim<'a>>,
    /// Where stored data comes from.
    pub origin: Option<&'a str>,
    pub evidence: Evidence<'a>,
}

/// What a mark opens. It is empty in a sketch.
#[derive(Debug, Clone, Default)]
pub struct Evidence<'a> {
    pub claims: Vec<ExplainedClaim<'a>>,
    /// How they were checked, and then what each of their names means.
    pub terms: Vec<GlossaryEntry<'a>>,
}

/// A word or a name, and what it means.
#[derive(Debug, Clone, Default)]
pub struct GlossaryEntry<'a> {
    pub anchor: Option<String>,
    pub term: Vec<Inline<'a>>,
    pub meaning: Vec<Inline<'a>>,
    /// If it is a name of the author's, its definition.
    pub code: LinkedCode<'a>,
}

/// How a reader comes to a puzzle's solution.
#[derive(Debug, Clone)]
pub enum PuzzleSolution<'a> {
    /// It is under the puzzle, hidden until asked for.
    Folded(Drawing),
    Elsewhere(Hyperlink<'a>),
}

/// Blocks under one caption.
#[derive(Debug, Clone)]
pub struct Captioned<'a> {
    pub kind: CaptionedKind,
    pub anchor: Option<&'a str>,
    pub caption: Caption<'a>,
    pub content: Vec<Block<'a>>,
}

/// What a caption stands for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CaptionedKind {
    /// The parts (a), (b), … of one figure.
    Group,
    Table,
    Image,
}

/// A theorem, a proof, a note or the like.
#[derive(Debug, Clone, Default)]
pub struct TitledBlock<'a> {
    /// Such as `lemma`, for styles.
    pub class: &'a str,
    pub anchor: Option<&'a str>,
    /// "Lemma 2", or "Proof".
    pub name: String,
    /// The author's own name for it.
    pub title: Vec<Inline<'a>>,
    pub content: Vec<Block<'a>>,

    /// If it is a problem that has one.
    pub solution: Option<SolutionLink<'a>>,
    /// If it is a solution, the link to its problem, which ends its name.
    pub problem: Vec<Inline<'a>>,
    pub is_folded: bool,
    /// If it stands among the solutions, the page that it was written for.
    pub moved_from: Option<&'a str>,
}

/// The way from a problem to its solution.
#[derive(Debug, Clone)]
pub struct SolutionLink<'a> {
    pub link: Hyperlink<'a>,
    /// Whether the solution comes next, so that the link needs no words of its own.
    pub is_near: bool,
}

/// A footnote. Its number is its place in the list.
#[derive(Debug, Clone)]
pub struct Footnote<'a> {
    pub anchor: String,
    pub content: Vec<Block<'a>>,
    /// To its first mark, if it has one.
    pub back: Option<Hyperlink<'a>>,
}

/// A work in a chapter's list of references.
#[derive(Debug, Clone)]
pub struct CitedWork<'a> {
    pub anchor: String,
    /// If the book's citations are numeric.
    pub number: Option<usize>,
    /// As the chapter cites it.
    pub names: &'a str,
    /// With any letter, or the words for no date.
    pub year: &'a str,
    pub work: &'a Work,
    /// Those that it has.
    pub fields: BTreeMap<WorkField, Vec<Inline<'a>>>,
}

/// A drawing on a page of Quadrille's own: a solution, or one side of a comparison.
#[derive(Debug, Clone)]
pub struct Plate<'a> {
    pub anchor: Option<String>,
    pub drawing: Drawing,
    pub caption: Vec<Inline<'a>>,
    pub change: Option<CellChange>,
}

/// The claims that one directive or formula makes.
#[derive(Debug, Clone)]
pub struct DirectiveClaims<'a> {
    pub anchor: String,
    /// To the directive.
    pub link: Hyperlink<'a>,
    /// Whether it is part of a solution, which is hidden until asked for.
    pub is_secret: bool,
    /// The sentence that has its mark, or its caption.
    pub quotation: Vec<Inline<'a>>,
    pub claims: Vec<ExplainedClaim<'a>>,
    /// What supplied data they rest on, if any, and the names that only a formula uses.
    pub terms: Vec<GlossaryEntry<'a>>,
}

/// One correction on the errata page.
#[derive(Debug, Clone)]
pub struct ErrataEntry<'a> {
    pub anchor: String,
    /// That of its heading.
    pub level: usize,
    pub heading: Vec<Inline<'a>>,
    pub date: Option<String>,
    pub content: Vec<Block<'a>>,
}

/// Something that stands in a line of text.
#[derive(Debug, Clone)]
pub enum Inline<'a> {
    /// The author's words.
    Text(&'a str),
    /// Words that Quadrille puts in: a value, a number or a label.
    Computed(Cow<'a, str>),
    Code(&'a str),
    /// A name that an author gave to something, such as a value.
    Name(String),
    SoftBreak,
    HardBreak,
    Styled(TextStyle, Vec<Inline<'a>>),
    Link(Box<Hyperlink<'a>>),
    Image(Box<InlineImage<'a>>),
    /// The box of an item in a list of tasks.
    Task {
        is_done: bool,
    },
    Raw(Box<RawHtml<'a>>),
    Formula {
        /// Those of all its lines.
        anchors: Vec<&'a str>,
        formula: Arc<TexFormula>,
        /// If it has been checked.
        mark: Option<Box<Tick<'a>>>,
    },
    /// A value that is set as mathematics, even in prose.
    Symbolic(Arc<TexFormula>),
    /// Inlines, or none, that links can lead to.
    Anchored {
        anchor: Option<&'a str>,
        content: Vec<Inline<'a>>,
    },
    Tick(Box<Tick<'a>>),
    Figure(Box<InlineFigure<'a>>),
    /// Only the first mark of a footnote has an anchor.
    FootnoteMark {
        anchor: Option<String>,
        link: Box<Hyperlink<'a>>,
    },
    Errata(ErrataSlot<'a>),
}

impl<'a> Inline<'a> {
    /// Words that Quadrille puts in.
    pub fn computed(words: impl Into<Cow<'a, str>>) -> Self {
        Self::Computed(words.into())
    }
}

impl<'a> From<Hyperlink<'a>> for Inline<'a> {
    fn from(link: Hyperlink<'a>) -> Self {
        Self::Link(Box::new(link))
    }
}

/// The ways to set words apart.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TextStyle {
    Emphasis,
    Strong,
    Struck,
    /// The title of a book or journal.
    WorkTitle,
    SmallCapitals,
    Typewriter,
    Superscript,
    Subscript,
    /// What a correction took out.
    Deleted,
    /// What it put in.
    Inserted,
}

/// A link. A medium that lacks its destination shows the content alone.
#[derive(Debug, Clone)]
pub struct Hyperlink<'a> {
    pub role: LinkRole,
    pub destination: Destination<'a>,
    /// What a pointer resting on it shows. It may be empty.
    pub title: &'a str,
    pub content: Vec<Inline<'a>>,
}

impl<'a> Hyperlink<'a> {
    /// A link that Quadrille makes.
    pub fn new(
        role: LinkRole,
        destination: Destination<'a>,
        words: impl Into<Cow<'a, str>>,
    ) -> Self {
        Self { role, destination, title: "", content: vec![Inline::computed(words)] }
    }
}

/// A picture from a file.
#[derive(Debug, Clone)]
pub struct InlineImage<'a> {
    pub source: Destination<'a>,
    pub alt: String,
    pub title: &'a str,
    /// Its width or height as CSS, if the author gives one.
    pub size: Option<&'a str>,
}

/// A tag, or a line of a block, of the author's own HTML.
#[derive(Debug, Clone)]
pub struct RawHtml<'a> {
    pub pieces: Vec<RawPiece<'a>>,
    /// What a reader sees of it.
    pub words: String,
}

/// Raw HTML, cut where a medium has to spell something in its own way.
#[derive(Debug, Clone)]
pub enum RawPiece<'a> {
    Verbatim(&'a str),
    /// An id of this page, where it is given or where it is used.
    Id(&'a str),
    Address {
        destination: Destination<'a>,
        is_image: bool,
    },
}

/// The mark of a claim in prose, or of a formula.
#[derive(Debug, Clone)]
pub struct Tick<'a> {
    pub anchor: Option<&'a str>,
    pub claim: Claim<'a>,
    /// Its row in the list of checks.
    pub destination: Destination<'a>,
    pub evidence: Evidence<'a>,
}

/// A computed figure in a line of text or a cell.
#[derive(Debug, Clone)]
pub struct InlineFigure<'a> {
    pub anchor: Option<&'a str>,
    /// The name of its snapshot.
    pub name: &'a str,
    /// Whether it differs from its snapshot.
    pub is_changed: bool,
    pub drawing: Drawing,
    pub key: Vec<KeyMeaning>,
    pub caption: Vec<Inline<'a>>,
    pub errata: ErrataSlot<'a>,
}

/// What the errata add to a chapter at one directive.
///
/// Editions are compared with the resolved chapters, so the content is filled in after that. It is
/// no part of what a block says.
#[derive(Debug, Clone)]
pub struct ErrataSlot<'a> {
    /// The directive, by its place among those of its chapter.
    pub directive: usize,
    pub purpose: SlotPurpose,
    pub content: Vec<Inline<'a>>,
}

impl ErrataSlot<'_> {
    /// A slot that has no content yet.
    pub fn new(directive: usize, purpose: SlotPurpose) -> Self {
        Self { directive, purpose, content: Vec::new() }
    }
}

/// What belongs in an [`ErrataSlot`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SlotPurpose {
    /// A link to each erratum about a figure or value. Every value has one, which is also how
    /// editions know the sentence that prints it.
    Corrections,
    /// The link from an erratum to its own entry.
    OwnEntry,
    /// What an erratum corrects, and when.
    WhatAndWhen,
}
