//! Makes each draft of a book from the one before. It finds the messages that a build would give,
//! but never stops for a changed figure or a missing erratum.

use super::draft::{BookDraft, DraftFile};
use super::watch::FileChanges;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::book::resolve::{PageDetail, ResolvedChapters};
use crate::book::{Book, ChapterEdits, Manuscript};
use crate::build::{self, Examined, Policy};
use crate::directive::Registry;
use crate::guard::notices;
use crate::guard::snapshot::FirstSightings;
use crate::render::Renderer;
use std::path::Path;
use std::sync::Arc;

/// Remembers the last draft, whether or not that had errors.
pub struct Drafter<'a> {
    root: &'a Path,
    registry: &'a Registry,
    sightings: FirstSightings,
    last: Option<LastDraft>,
    /// Since that draft.
    changes: FileChanges,
}

struct LastDraft {
    draft: Arc<BookDraft>,
    /// By chapter, whether resolving it gave any message.
    had_messages: Vec<bool>,
    /// Whether the theme or the rendering did.
    had_messages_of_site: bool,
}

impl<'a> Drafter<'a> {
    /// With no draft yet.
    pub fn new(root: &'a Path, registry: &'a Registry) -> Self {
        let (sightings, changes) = (FirstSightings::default(), FileChanges::default());
        Self { root, registry, sightings, last: None, changes }
    }

    /// The last draft.
    pub fn latest(&self) -> Option<Arc<BookDraft>> {
        self.last.as_ref().map(|last| last.draft.clone())
    }

    /// The draft of the book as it is after some more changes.
    pub fn redraft(
        &mut self,
        changes: FileChanges,
        problems: &mut Vec<Diagnostic>,
    ) -> Outcome<Arc<BookDraft>> {
        self.changes.sources.extend(changes.sources);
        self.changes.in_snapshots |= changes.in_snapshots;

        let next = self.next(problems)?;
        self.changes = FileChanges::default();
        Ok(self.last.insert(next).draft.clone())
    }

    fn next(&mut self, problems: &mut Vec<Diagnostic>) -> Outcome<LastDraft> {
        let policy = Policy { is_draft: true, keeps_workings: true, ..Policy::default() };

        let last = self.last.as_ref();
        let edits =
            last.and_then(|last| ChapterEdits::of(&last.book().manuscript, &self.changes.sources));
        let edited = last.filter(|_| edits.is_some());
        let manuscript = Manuscript::load_after(edits, self.root, self.registry, problems)?;

        // Searches start from their snapshots.
        let earlier = last.filter(|_| !self.changes.in_snapshots);
        let earlier = earlier.map(|last| &last.draft.examined);
        let progress = earlier.is_none().then(|| build::progress_bar(&manuscript));
        let examined = Examined::of(manuscript, policy, earlier, progress.as_ref(), problems);
        drop(progress);

        let book = &examined.book;
        let local = edited.filter(|last| {
            !last.had_messages_of_site && last.book().outline.is_like(&book.outline)
        });

        let mut of_site = Vec::new();
        let theme = match local {
            Some(last) => last.draft.theme.clone(),
            None => Arc::new(
                build::theme(self.root, &mut of_site)
                    .inspect_err(|_| problems.append(&mut of_site))?,
            ),
        };

        // Only an author's own templates can fail, so only then must anything be rendered now.
        let needed = if theme.has_own_templates() { PageDetail::Full } else { PageDetail::Sketch };
        let is_affected = |chapter: usize| {
            local.is_none_or(|last| last.had_messages[chapter] || !book.is_untouched[chapter])
        };
        let detail = |chapter| if is_affected(chapter) { needed } else { PageDetail::Title };

        let changed = examined.changed_names(Some(&mut self.sightings));
        let (chapters, corrections) = examined.correct(policy, problems, |problems| {
            ResolvedChapters::in_detail(book, &changed, detail, problems)
        });
        let had_messages = chapters.each.iter().map(|chapter| chapter.has_messages).collect();

        let files = {
            let document = notices::document(chapters, &examined.history, &corrections);
            let renderer = Renderer::new(&document, &theme);
            let site = renderer.site(None, &mut of_site);

            let is_tried = |path: &str| {
                local.is_none() || book.outline.chapter_at(path).is_some_and(is_affected)
            };
            renderer.try_templates(&site, is_tried, &mut of_site);
            DraftFile::all_of(site)
        };

        let had_messages_of_site = !of_site.is_empty();
        problems.append(&mut of_site);
        let draft = Arc::new(BookDraft { examined, corrections, changed, theme, files });
        Ok(LastDraft { draft, had_messages, had_messages_of_site })
    }
}

impl LastDraft {
    fn book(&self) -> &Book {
        &self.draft.examined.book
    }
}
