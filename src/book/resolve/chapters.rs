//! Resolves each chapter to a page.

use super::cursor::NodeCursor;
use super::resolver::{ChapterResolver, GatheredSolution, PageDetail};
use crate::base::diagnostic::Diagnostic;
use crate::base::parallel::map_reporting;
use crate::book::computed::Book;
use crate::book::manuscript::DirectiveId;
use crate::book::problems::ProblemPairs;
use crate::directive::finish::SolutionPlace;
use crate::document::{
    Block, BlockBody, Byline, ErrataSlot, Heading, Inline, Numbering, Page, SectionTitle,
    SlotPurpose, fill_errata, fill_inline_errata,
};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// One chapter, resolved but for its errata. This is what editions are compared with.
pub struct ResolvedChapter<'a> {
    pub page: Page<'a>,
    /// The solutions that have left it for the end of the book.
    pub gathered: Vec<GatheredSolution<'a>>,
    /// By directive, the note of each erratum.
    notes: HashMap<usize, Vec<Inline<'a>>>,
    pub has_messages: bool,
}

/// All the chapters of a book, resolved so.
pub struct ResolvedChapters<'a> {
    pub book: &'a Book,
    pub each: Vec<ResolvedChapter<'a>>,
    /// Whether all are in full detail. If not, nothing that gathers them can be shown.
    pub is_whole: bool,
}

impl<'a> ResolvedChapter<'a> {
    /// Gives `take` each chapter with the blocks and identities of its page, but with no drawings.
    pub fn each_sketch<T: Send>(
        book: &'a Book,
        problems: &mut Vec<Diagnostic>,
        take: impl Fn(usize, &ResolvedChapter) -> T + Sync,
    ) -> Vec<T> {
        Self::each(
            book,
            &[],
            |_| PageDetail::Sketch,
            problems,
            |index, sketch| take(index, &sketch),
        )
    }

    fn each<T: Send>(
        book: &'a Book,
        changed: &'a [String],
        detail: impl Fn(usize) -> PageDetail + Sync,
        problems: &mut Vec<Diagnostic>,
        take: impl Fn(usize, Self) -> T + Sync,
    ) -> Vec<T> {
        let pairs = Arc::new(ProblemPairs::of(book, problems));

        // Other pages show something of these: a retraction in its title, or a solution's anchors.
        let is_released = !book.manuscript.files.editions.is_empty();
        let gathered = pairs.solutions.iter().filter(|(_, own)| own.place == SolutionPlace::End);
        let gathering: HashSet<usize> = gathered.map(|(id, _)| id.chapter).collect();

        map_reporting(0..book.manuscript.chapters.len(), problems, |index, problems| {
            let mut resolver = ChapterResolver::new(book, index, changed);
            resolver.pairs = pairs.clone();
            resolver.detail = match detail(index) {
                PageDetail::Title if is_released || gathering.contains(&index) => {
                    PageDetail::Sketch
                }
                wanted => wanted,
            };

            let page = resolver.page();
            let ChapterResolver { gathered, notes, problems: messages, .. } = resolver;
            let has_messages = !messages.is_empty();
            problems.extend(messages);
            take(index, Self { page, gathered, notes, has_messages })
        })
    }

    /// The note of an erratum, by its place among the chapter's directives.
    pub fn note(&self, erratum: usize) -> &[Inline<'a>] {
        self.notes.get(&erratum).map_or(&[], Vec::as_slice)
    }
}

impl<'a> ResolvedChapters<'a> {
    /// `changed` names, in sorted order, the snapshots that figures differ from.
    pub fn new(book: &'a Book, changed: &'a [String], problems: &mut Vec<Diagnostic>) -> Self {
        Self::in_detail(book, changed, |_| PageDetail::Full, problems)
    }

    /// The same, with each chapter in at least the detail that is asked for. One in full detail is
    /// just as it is in the whole book.
    pub fn in_detail(
        book: &'a Book,
        changed: &'a [String],
        detail: impl Fn(usize) -> PageDetail + Sync,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let is_whole = (0..book.products.len()).all(|chapter| detail(chapter) == PageDetail::Full);
        let each = ResolvedChapter::each(book, changed, detail, problems, |_, own| own);
        Self { book, each, is_whole }
    }

    /// Adds to each slot for errata whatever `content` gives for its directive.
    pub fn fill_slots(&mut self, content: impl Fn(DirectiveId, SlotPurpose) -> Vec<Inline<'a>>) {
        for (chapter, ResolvedChapter { page, gathered, notes, .. }) in
            self.each.iter_mut().enumerate()
        {
            let fill = |slot: &mut ErrataSlot<'a>| {
                let id = DirectiveId { chapter, index: slot.directive };
                slot.content.append(&mut content(id, slot.purpose));
            };

            fill_errata(&mut page.opening, &fill);
            fill_errata(&mut page.content, &fill);
            for solution in gathered {
                fill_errata(std::slice::from_mut(&mut solution.block), &fill);
            }
            for note in notes.values_mut() {
                fill_inline_errata(note, &fill);
            }
        }
    }

    /// An erratum's note.
    pub fn note(&self, erratum: DirectiveId) -> &[Inline<'a>] {
        self.each[erratum.chapter].note(erratum.index)
    }
}

impl<'a> ChapterResolver<'a> {
    fn page(&mut self) -> Page<'a> {
        let (chapter, outline) = (self.chapter, self.outline);
        if self.detail == PageDetail::Title {
            return self.title_page();
        }

        self.problems.extend_from_slice(&self.book.mathematics[self.index].problems);

        // Every formula is checked, even one in the caption of a figure that failed.
        for index in 0..chapter.formulas.len() {
            self.formula(index);
        }

        let mut content = self.blocks(&mut NodeCursor { nodes: &chapter.nodes, at: 0 });
        let opening = self.take_opening(&mut content);
        content.extend(self.gathered_footnotes());
        content.extend(self.cited_works());

        let sections = outline.headings.iter().map(|heading| SectionTitle {
            level: heading.level,
            title: &heading.title.words,
            anchor: &heading.anchor,
        });

        Page { sections: sections.collect(), opening, content, ..self.title_page() }
    }

    /// All that lists of contents need. The page takes the formulas and listings so far.
    fn title_page(&mut self) -> Page<'a> {
        let (chapter, outline) = (self.chapter, self.outline);

        // A title such as "2. Tours" has its number already.
        let has_number = match self.book.manuscript.settings.numbering {
            Numbering::Book => !outline.title.words.starts_with(|c: char| c.is_ascii_digit()),
            Numbering::Chapter => true,
            Numbering::Article => false,
        };
        Page {
            path: &chapter.page,
            title: outline.title.words.as_str().into(),
            number: if has_number { &outline.own_number } else { "" },
            source: Some(&chapter.source),
            part: chapter.part,
            byline: self.byline(),
            formulas: std::mem::take(&mut self.formulas),
            listings: std::mem::take(&mut self.listings),
            ..Page::default()
        }
    }

    /// The blocks up to a heading that opens the chapter with its title. A chapter without one is
    /// given its title, unless it has some other heading of the first level and no front matter.
    fn take_opening(&mut self, blocks: &mut Vec<Block<'a>>) -> Vec<Block<'a>> {
        let title = self.outline.title.words.as_str();

        let is_shown =
            |block: &Block| !matches!(block.body, BlockBody::Anchor(_) | BlockBody::Errata(_));
        if let Some(first) = blocks.iter().position(is_shown)
            && let BlockBody::Heading(heading) = &blocks[first].body
            && heading.level == 1
            && (heading.title == title || restates(heading, title))
        {
            return blocks.drain(..=first).collect();
        }

        let has_own_title = !self.chapter.front.title.0.is_empty();
        let has_top_heading = self.outline.headings.iter().any(|heading| heading.level == 1);
        if has_own_title || !has_top_heading {
            let content = if has_own_title {
                self.front_phrase(&self.book.mathematics[self.index].title)
            } else {
                vec![Inline::Text(title)]
            };
            vec![self.identities.block(BlockBody::Title(content))]
        } else {
            Vec::new()
        }
    }

    fn byline(&mut self) -> Byline<'a> {
        let (front, phrases) = (&self.chapter.front, &self.book.mathematics[self.index]);
        Byline {
            subtitle: &phrases.subtitle.words,
            subtitle_content: self.front_phrase(&phrases.subtitle),
            authors: &front.authors.0,
            summary: &phrases.summary.words,
            summary_content: self.front_phrase(&phrases.summary),
            description: &phrases.description.words,
            date: &front.date.0,
            doi: &front.doi.0,
        }
    }
}

/// Where a title can hold no formula, authors spell it out in the front matter, and set it in a
/// heading. The page needs only the heading.
fn restates(heading: &Heading, title: &str) -> bool {
    const ENOUGH_LETTERS: usize = 16;

    let letters =
        |words: &str| -> Vec<char> { words.chars().filter(|c| c.is_alphanumeric()).collect() };
    let (set, spelt) = (letters(heading.title), letters(title));
    let shared = set.iter().zip(&spelt).take_while(|(one, other)| one == other).count();

    let has_formula = heading.content.iter().any(|inline| matches!(inline, Inline::Formula { .. }));
    has_formula && (set == spelt || shared >= ENOUGH_LETTERS)
}
