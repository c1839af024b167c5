//! What every medium shares: the document, its theme, and its formulas and listings, set once.

use super::html::{Medium, PageAddress, PageNeeds, PageWriter, Pagination, Typeset};
use super::theme::Theme;
use super::variables::{TemplateVariables, WrittenPage};
use crate::document::{Document, Page};

/// A document that is ready to be written in any medium.
pub struct Renderer<'a> {
    pub(super) document: &'a Document<'a>,
    pub(super) theme: Theme,
    pub(super) variables: TemplateVariables<'a>,
    /// The pages that print and EPUB hold. The chapters come first.
    pub(super) pages: Vec<&'a Page<'a>>,
    pagination: Pagination<'a>,
    typeset: Typeset,
}

impl<'a> Renderer<'a> {
    /// Sets the formulas and listings.
    pub fn new(document: &'a Document<'a>, theme: Theme) -> Self {
        let pages = document.reading_order();
        Self {
            document,
            theme,
            variables: TemplateVariables::new(document),
            pagination: Pagination::of(&pages, &document.moved_anchors),
            pages,
            typeset: Typeset::of(document),
        }
    }

    /// The latest day that the document names.
    pub fn last_change(&self) -> Option<&str> {
        self.document.last_change.as_deref()
    }

    /// Writes the page at a place, from 0, in the order of reading.
    pub(super) fn write_at(&self, index: usize, medium: Medium) -> (WrittenPage<'a>, PageNeeds) {
        let (written, needs) = self.write(self.pages[index], medium);
        let chapter = (index < self.document.chapters.len()).then_some(index);
        (WrittenPage { chapter, ..written }, needs)
    }

    /// Writes any page, as one that is no chapter.
    pub(super) fn write<'p>(
        &self,
        page: &'p Page<'p>,
        medium: Medium,
    ) -> (WrittenPage<'p>, PageNeeds) {
        let address = PageAddress { pagination: &self.pagination, medium, page: page.path };
        let mut writer = PageWriter::new(address, &self.typeset, self.document.labels);

        let mut written = WrittenPage {
            page,
            chapter: None,
            position: self.pagination.position(page.path),
            heading: writer.write(&page.opening),
            subtitle: writer.write_phrase(&page.byline.subtitle_content),
            summary: writer.write_phrase(&page.byline.summary_content),
            content: writer.write(&page.content),
            first_words: String::new(),
        };

        // Only print needs the page's own id, and elsewhere an author's `p1` comes first.
        let is_free = |position: &usize| !written.content.contains(&format!(" id=\"p{position}\""));
        written.position = written.position.filter(|own| medium == Medium::Print || is_free(own));
        (written, writer.into_needs())
    }
}
