//! A book that has been computed and checked, and whose pages are rendered as they are asked for.
//!
//! No page is kept, so none can be out of date.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::book::resolve::{PageDetail, ResolvedChapters};
use crate::build::Examined;
use crate::document::{INDEX_PAGE, NOT_FOUND_PAGE};
use crate::guard::edition::corrections::Corrections;
use crate::guard::notices;
use crate::render::{Renderer, Site, SiteFile, Theme};
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

/// One state of a book in a preview.
pub struct BookDraft {
    pub examined: Examined,
    pub corrections: Corrections,
    /// The figures that are marked as changed, in sorted order.
    pub changed: Vec<String>,
    pub theme: Arc<Theme>,
    pub files: DraftFiles,
}

/// The files of a draft, by their paths from the top of the site.
pub type DraftFiles = BTreeMap<String, DraftFile>;

/// Where a file of a draft comes from.
pub enum DraftFile {
    Bytes(Cow<'static, [u8]>),
    File(PathBuf),
    Rendered,
}

impl DraftFile {
    /// Those of a site.
    pub fn all_of(site: Site) -> DraftFiles {
        let source = |file| match file {
            SiteFile::Bytes(bytes) => Self::Bytes(bytes),
            SiteFile::File(path) => Self::File(path),
            SiteFile::Deferred(_) => Self::Rendered,
        };
        site.into_iter().map(|(path, file)| (path, source(file))).collect()
    }
}

impl BookDraft {
    /// The text of a file that is rendered. Only as much of the book is resolved as that shows.
    pub fn render(&self, path: &str) -> Outcome<String> {
        let Examined { book, history, .. } = &self.examined;
        let own = book.manuscript.chapters.iter().position(|chapter| chapter.page == path);
        let shows_all = own.is_none() && ![INDEX_PAGE, NOT_FOUND_PAGE].contains(&path);

        let detail = |chapter: usize| {
            if shows_all || own == Some(chapter) { PageDetail::Full } else { PageDetail::Title }
        };

        // The draft has had its messages.
        let again = &mut Vec::new();
        let chapters = ResolvedChapters::in_detail(book, &self.changed, detail, again);
        let document = notices::document(chapters, history, &self.corrections);
        let renderer = Renderer::new(&document, &self.theme);

        let text = renderer.site(None, again).get(path).and_then(SiteFile::text);
        text.unwrap_or_else(|| Err(Diagnostic::error(format!("this book has no page `{path}`"))))
    }
}
