//! Records whole chapters.

use super::current::{ArticleSites, CurrentArticle};
use super::head;
use super::recorder::Recorder;
use super::sited::SitedThing;
use crate::base::diagnostic::Diagnostic;
use crate::book::Book;
use crate::book::resolve::ResolvedChapter;
use crate::document::{Block, BlockBody};
use crate::guard::format2::{RecordedLine, ThingForm};
use std::collections::BTreeMap;

/// Every chapter of a book. The faults of its text go into `problems`.
pub fn record(book: &Book, problems: &mut Vec<Diagnostic>) -> Vec<CurrentArticle> {
    ResolvedChapter::each_sketch(book, problems, |chapter, sketch| {
        Recorder::new(book, chapter, sketch).article()
    })
}

impl<'p> Recorder<'p> {
    fn article(mut self) -> CurrentArticle {
        let sketch = self.sketch;
        self.head();

        self.outermost_blocks(sketch.page.content.iter());
        let in_chapter = self.things.len();
        self.outermost_blocks(sketch.gathered.iter().map(|solution| &solution.block));
        let in_solutions =
            self.things[in_chapter..].iter().flat_map(|thing| &thing.anchors).cloned().collect();
        self.note_what_is_set_apart(in_chapter);

        // These are in no block: the values in errata and in alt text.
        (self.open, self.innermost) = (None, None);
        for index in 0..self.is_recorded.len() {
            self.computed(index);
        }

        for (thing, site) in self.things.iter().zip(&mut self.sites.things) {
            site.own_anchors = thing.anchors.len();
        }
        let mut record = head::article(self.book, self.chapter);
        (record.things, record.in_solutions) = (self.things, in_solutions);
        CurrentArticle { record, sites: self.sites }
    }

    fn outermost_blocks(&mut self, blocks: impl Iterator<Item = &'p Block<'p>>) {
        for block in blocks {
            (self.open, self.outermost) = (None, Some(block));
            self.block(block);
        }
    }

    /// A footnote or solution may be written just before an erratum, and be shown elsewhere.
    /// The things from `first_solution` on are those of the solutions.
    fn note_what_is_set_apart(&mut self, first_solution: usize) {
        let ArticleSites { things: sites, errata } = &mut self.sites;
        let is_apart = |&own: &usize| {
            self.things[own].form == ThingForm::Footnote
                || (own >= first_solution && sites[own].host.is_none())
        };
        let apart: BTreeMap<usize, usize> =
            (0..sites.len()).filter(is_apart).map(|own| (sites[own].offset, own)).collect();

        for erratum in errata {
            let offset = self.book.manuscript.chapters[self.chapter].spans[erratum.directive].start;
            let last = apart
                .range(..offset)
                .next_back()
                .filter(|(start, _)| **start > sites[erratum.after].offset);
            erratum.after_in_source = last.map(|(_, &thing)| thing);
        }
    }

    fn head(&mut self) {
        let page = &self.sketch.page;
        self.open = Some(self.add(SitedThing::plain(ThingForm::Head, 0)));

        for block in &page.opening {
            match &block.body {
                BlockBody::Heading(heading) => self.heading_line(heading),
                _ => self.block(block),
            }
        }
        self.line(RecordedLine::Text, &page.byline.subtitle_content);
        for line in head::imprint(self.book, self.chapter, page) {
            self.push_line(line);
        }
        self.line(RecordedLine::Text, &page.byline.summary_content);
    }
}
