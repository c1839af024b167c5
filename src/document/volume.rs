//! What is bound together for print: the whole book, or one chapter as an offprint.

use super::link::Destination;
use super::page::{Document, Page};
use super::tree::{Block, BlockBody, GlossaryEntry};
use super::visit::each_destination;
use std::collections::HashSet;
use std::ops::Range;

/// Some chapters, and the appendices that go with them.
pub struct Volume<'a> {
    document: &'a Document<'a>,
    /// By their places in the book.
    pub chapters: Range<usize>,
    has_checks: bool,
    /// For an offprint, what each appendix says about its chapter.
    extracts: Option<Vec<Page<'a>>>,
}

impl<'a> Volume<'a> {
    /// The whole book, or else one `chapter`. It has the list of checks if either the book or
    /// `with_checks` asks for that.
    pub fn new(document: &'a Document<'a>, chapter: Option<usize>, with_checks: bool) -> Self {
        let mut volume = Self {
            document,
            chapters: chapter.map_or(0..document.chapters.len(), |only| only..only + 1),
            has_checks: with_checks || document.prints_checks,
            extracts: None,
        };

        if let Some(chapter) = chapter {
            let mut extractor = Extractor::of(&document.chapters[chapter]);
            let extracts = volume.appendices().filter_map(|page| extractor.extract(page));
            volume.extracts = Some(extracts.collect());
        }
        volume
    }

    /// Whether it is one chapter, which needs no title page and no contents.
    pub fn is_offprint(&self) -> bool {
        self.extracts.is_some()
    }

    /// The title of the book, or of an offprint's chapter.
    pub fn title(&self) -> &'a str {
        if self.is_offprint() {
            &self.document.chapters[self.chapters.start].title
        } else {
            self.document.title
        }
    }

    /// Its pages in order. The chapters come first.
    pub fn pages(&self) -> Vec<&Page<'a>> {
        let chapters = self.document.chapters[self.chapters.clone()].iter();
        match &self.extracts {
            Some(extracts) => chapters.chain(extracts).collect(),
            None => chapters.chain(self.appendices()).collect(),
        }
    }

    fn appendices(&self) -> impl Iterator<Item = &'a Page<'a>> + use<'a> {
        let document = self.document;
        let errata = document.has_errata.then_some(&document.errata);
        document.solutions.iter().chain(errata).chain(self.has_checks.then_some(&document.checks))
    }
}

/// Picks out of the appendices what one chapter leads to, however indirectly.
struct Extractor<'a> {
    chapter: &'a str,
    /// The page and anchor of each link so far.
    wanted: HashSet<(&'a str, &'a str)>,
}

impl<'a> Extractor<'a> {
    fn of(chapter: &'a Page<'a>) -> Self {
        let mut extractor = Self { chapter: chapter.path, wanted: HashSet::new() };
        extractor.follow(&chapter.opening);
        extractor.follow(&chapter.content);
        extractor
    }

    fn follow(&mut self, blocks: &'a [Block<'a>]) {
        each_destination(blocks, &mut |destination| self.want(destination));
    }

    fn want(&mut self, destination: &'a Destination<'a>) {
        if let Destination::Page { page, anchor } = destination {
            self.wanted.insert((page, anchor));
        }
    }

    fn wants(&self, page: &str, anchor: Option<&str>) -> bool {
        anchor.is_some_and(|anchor| self.wanted.contains(&(page, anchor)))
    }

    fn is_in_chapter(&self, destination: &Destination) -> bool {
        matches!(destination, Destination::Page { page, .. } if *page == self.chapter)
    }

    /// `None` if the appendix says nothing of the chapter.
    fn extract(&mut self, page: &'a Page<'a>) -> Option<Page<'a>> {
        let mut content = Vec::new();
        let mut has_entry = false;

        for block in &page.content {
            let is_kept = match &block.body {
                BlockBody::Glossary(entries) => {
                    let body = BlockBody::Glossary(self.needed(page.path, entries));
                    content.push(Block { body, ..*block });
                    continue;
                }
                BlockBody::Plate(plate) => self.wants(page.path, plate.anchor.as_deref()),
                BlockBody::ErrataEntry(entry) => self.wants(page.path, Some(&entry.anchor)),
                BlockBody::Statement(solution) => {
                    solution.moved_from == Some(self.chapter)
                        || solution.moved_from.is_some_and(|from| self.wants(from, solution.anchor))
                }
                BlockBody::Checks(rows) => {
                    rows.first().is_some_and(|row| self.is_in_chapter(&row.link.destination))
                }
                _ => false,
            };

            if is_kept {
                self.follow(std::slice::from_ref(block));
                content.push(block.clone());
                has_entry = true;
            }
        }

        has_entry.then(|| Page {
            opening: page.opening.clone(),
            content,
            ..Page::blank(page.path, &page.title)
        })
    }

    /// The entries that are linked to, those that they link to in turn, and any without an anchor.
    fn needed(&mut self, page: &str, entries: &'a [GlossaryEntry<'a>]) -> Vec<GlossaryEntry<'a>> {
        let is_needed = |own: &Self, entry: &GlossaryEntry| {
            entry.anchor.is_none() || own.wants(page, entry.anchor.as_deref())
        };

        loop {
            // A definition mostly names earlier ones, so few rounds are needed from the end.
            let before = self.wanted.len();
            for entry in entries.iter().rev() {
                if is_needed(self, entry) {
                    let links = entry.code.iter().filter_map(|piece| piece.destination.as_ref());
                    for destination in links {
                        self.want(destination);
                    }
                }
            }
            if self.wanted.len() == before {
                return entries.iter().filter(|entry| is_needed(self, entry)).cloned().collect();
            }
        }
    }
}
