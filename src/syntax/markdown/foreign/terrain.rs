//! What Markdown makes of a text, so that other tools' markup is looked for only in prose.

use super::lines::{TextLine, lines_of};
use crate::base::source::Span;
use crate::syntax::markdown::islands::{Found, Island};
use crate::syntax::markdown::mask::mask;
use crate::syntax::markdown::reader::EXTENSIONS;
use crate::syntax::markdown::shield;
use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};

/// The places of things in a part of a source. Each list is in order.
#[derive(Default)]
pub struct Terrain<'a> {
    /// The source up to the end of that part.
    pub text: &'a str,
    pub start: usize,
    /// Whether the text is known to be another tool's.
    pub is_foreign: bool,
    pub islands: Vec<Found>,
    pub fences: Vec<Span>,
    pub code_spans: Vec<Span>,
    pub quotes: Vec<Span>,
    pub headings: Vec<Span>,
    pub tables: Vec<Span>,
    pub links: Vec<Span>,
    pub images: Vec<Span>,
    /// Code, formulas, directives, comments, tags and addresses. No two overlap.
    closed: Vec<Span>,
    /// Links and images. No two overlap.
    linked: Vec<Span>,
}

impl<'a> Terrain<'a> {
    /// Surveys a span. `kinds` are the names of the kinds of directive.
    pub fn of(source: &'a str, span: Span, kinds: &[&str]) -> Self {
        let masked = mask(source, &span, span.start, kinds, EXTENSIONS);
        let mut terrain = Self { text: &source[..span.end], start: span.start, ..Self::default() };

        for (event, range) in Parser::new_ext(&masked.text, EXTENSIONS).into_offset_iter() {
            let list = match event {
                Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_))) => &mut terrain.fences,
                Event::Start(Tag::BlockQuote(_)) => &mut terrain.quotes,
                Event::Start(Tag::Heading { .. }) => &mut terrain.headings,
                Event::Start(Tag::Table(_)) => &mut terrain.tables,
                Event::Start(Tag::Link { .. }) => &mut terrain.links,
                Event::Start(Tag::Image { .. }) => &mut terrain.images,
                Event::Code(_) => &mut terrain.code_spans,
                _ => continue,
            };
            list.push(span.start + range.start..span.start + range.end);
        }

        let shields = shield::find(&masked.text, span.start, EXTENSIONS).spans;
        let islands = masked.islands.iter().map(|found| found.span.clone());
        terrain.closed = merged(shields.into_iter().map(|(span, _)| span).chain(islands));
        terrain.linked = merged(terrain.links.iter().chain(&terrain.images).cloned());
        terrain.islands = masked.islands;
        terrain
    }

    /// Whether markup can start at an offset.
    pub fn is_prose(&self, offset: usize) -> bool {
        !covers(&self.closed, offset)
    }

    /// Whether an offset is in prose where a link can be put.
    pub fn takes_link(&self, offset: usize) -> bool {
        self.is_prose(offset) && !covers(&self.linked, offset)
    }

    /// The lines that start with prose.
    pub fn prose_lines(&self) -> impl Iterator<Item = TextLine<'a>> {
        let all = lines_of(self.text, self.start..self.text.len());
        all.filter(|line| line.start >= self.start && self.is_prose(line.content))
    }

    /// Each place in prose where some mark stands.
    pub fn find(&self, mark: &'a str) -> impl Iterator<Item = usize> {
        let all = self.text[self.start..].match_indices(mark).map(|(at, _)| self.start + at);
        all.filter(|&at| self.is_prose(at))
    }

    /// Where the displayed formulas are.
    pub fn displays(&self) -> impl Iterator<Item = &Span> {
        let is_display =
            |found: &&Found| matches!(found.island, Island::Formula { display: true, .. });
        self.islands.iter().filter(is_display).map(|found| &found.span)
    }
}

fn merged(spans: impl Iterator<Item = Span>) -> Vec<Span> {
    let mut spans: Vec<Span> = spans.collect();
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|later, earlier| {
        let overlaps = later.start < earlier.end;
        if overlaps {
            earlier.end = earlier.end.max(later.end);
        }
        overlaps
    });
    spans
}

/// Whether an offset is in one of some spans, which are in order and do not overlap.
pub fn covers(spans: &[Span], offset: usize) -> bool {
    let next = spans.partition_point(|span| span.end <= offset);
    spans.get(next).is_some_and(|span| span.start <= offset)
}
