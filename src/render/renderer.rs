//! What every medium shares: the document, its theme, and its formulas and listings, set once.

use super::files::{Site, SiteFile};
use super::html::{Medium, PageAddress, PageNeeds, PageWriter, Pagination, Typeset};
use super::search::IndexedChapter;
use super::theme::Theme;
use super::variables::{TemplateVariables, WrittenPage};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::document::{Document, Page, Volume};
use rayon::prelude::*;
use std::ops::Range;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use tera::Context;

/// Stands in a template for content that is put in afterwards. No text that is escaped has it.
pub(super) const GAP: &str = "\u{1}content\u{1}";

/// A document that is ready to be written in any medium.
pub struct Renderer<'a> {
    pub document: &'a Document<'a>,
    pub(super) theme: &'a Theme,
    pub(super) variables: TemplateVariables<'a>,
    typeset: Typeset,
    pub(super) site_run: PageRun<'a>,
    /// By chapter. Both its page and the search index need this.
    pub(super) indexed: Vec<OnceLock<IndexedChapter>>,
    /// The other pages would only fail in the same way, and perhaps slowly.
    has_failed: AtomicBool,
}

/// Pages in the order of reading, in one medium.
pub(super) struct PageRun<'p> {
    pub medium: Medium,
    /// The chapters come first.
    pub pages: Vec<&'p Page<'p>>,
    /// Their places in the book.
    pub chapters: Range<usize>,
    pub pagination: Pagination<'p>,
}

impl<'p> PageRun<'p> {
    /// The pages of the site that have a place in the order of reading.
    fn of_site(document: &'p Document<'p>) -> Self {
        let pages = document.reading_order();
        let pagination = Pagination::of(&pages, &document.moved_anchors);
        Self { medium: Medium::Site, pages, chapters: 0..document.chapters.len(), pagination }
    }

    /// The pages of a volume.
    pub fn of_volume(document: &'p Document<'p>, volume: &'p Volume<'p>, medium: Medium) -> Self {
        let pages = volume.pages();
        let pagination = Pagination::of(&pages, &document.moved_anchors);
        Self { medium, pages, chapters: volume.chapters.clone(), pagination }
    }
}

impl<'a> Renderer<'a> {
    /// With nothing written yet.
    pub fn new(document: &'a Document<'a>, theme: &'a Theme) -> Self {
        Self {
            document,
            theme,
            variables: TemplateVariables::new(document),
            typeset: Typeset::of(document),
            site_run: PageRun::of_site(document),
            indexed: document.chapters.iter().map(|_| OnceLock::new()).collect(),
            has_failed: AtomicBool::new(false),
        }
    }

    /// Fills in a template.
    pub(super) fn fill(&self, template: &str, context: &Context) -> Outcome<String> {
        if self.has_failed.load(Ordering::Relaxed) {
            return Err(Diagnostic::consequence());
        }
        let page = self.theme.templates.render(template, context);
        page.inspect_err(|_| self.has_failed.store(true, Ordering::Relaxed))
    }

    /// Renders some files of a site and keeps nothing, to find the faults of an author's templates.
    pub fn try_templates(
        &self,
        site: &Site,
        is_tried: impl Fn(&str) -> bool + Sync,
        problems: &mut Vec<Diagnostic>,
    ) {
        let fault = |(path, file): (&String, &SiteFile)| match file {
            SiteFile::Deferred(pour) if is_tried(path) => pour(&mut |_| ()).err(),
            SiteFile::Deferred(_) | SiteFile::Bytes(_) | SiteFile::File(_) => None,
        };
        if self.theme.has_own_templates() {
            problems.par_extend(site.par_iter().filter_map(fault));
        }
    }

    /// Writes the page at a place, from 0, in a run.
    pub(super) fn write_at<'p>(
        &self,
        run: &PageRun<'p>,
        index: usize,
    ) -> (WrittenPage<'p>, PageNeeds) {
        let (written, needs) = self.write(run, run.pages[index]);
        (WrittenPage { chapter: run.chapters.clone().nth(index), ..written }, needs)
    }

    /// Writes any page, as one that is no chapter.
    pub(super) fn write<'p>(
        &self,
        run: &PageRun,
        page: &'p Page<'p>,
    ) -> (WrittenPage<'p>, PageNeeds) {
        let PageRun { medium, ref pagination, .. } = *run;
        let address = PageAddress { pagination, medium, page: page.path };
        let mut writer = PageWriter::new(address, &self.typeset, self.document.labels);

        let mut written = WrittenPage {
            page,
            chapter: None,
            position: pagination.position(page.path),
            heading: writer.write(&page.opening),
            subtitle: writer.write_phrase(&page.byline.subtitle_content),
            summary: writer.write_phrase(&page.byline.summary_content),
            content: writer.write_last(&page.content),
            first_words: String::new(),
        };

        // Only print needs the page's own id, and elsewhere an author's `p1` comes first.
        let is_free = |position: &usize| !written.content.contains(&format!(" id=\"p{position}\""));
        written.position = written.position.filter(|own| medium == Medium::Print || is_free(own));
        (written, writer.into_needs())
    }
}
