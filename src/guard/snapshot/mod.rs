//! Snapshots guard figures against change. A snapshot says that a figure is the same, not that it is right.

pub mod difference;
pub mod format;

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::{self, Source};
use crate::base::storage;
use crate::book::{Book, DirectiveId};
use rayon::prelude::*;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

pub const FOLDER: &str = "tests/snapshots/figures";
const MAX_BYTES: u64 = 128 << 20;

pub struct Snapshots {
    folder: PathBuf,
    /// The names that have a `.snap`, and those that have a `.snap.new`.
    stored: HashSet<String>,
    pending: HashSet<String>,
}

/// A figure that does not match its snapshot: new, changed, or removed and so leaving an orphan.
pub struct Change {
    pub name: String,
    /// The stored body.
    pub before: Option<String>,
    /// The figure, and the body that it would have.
    pub after: Option<(DirectiveId, String)>,
}

impl Change {
    pub fn status(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "new",
            (_, None) => "orphaned",
            _ => "changed",
        }
    }

    pub fn is_changed(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    /// What a build says about it. Unless the build is `locked`, a new figure needs no word.
    pub fn diagnostic(&self, book: &Book, locked: bool) -> Option<Diagnostic> {
        let Self { name, before, after } = self;
        let accept = format!("`quadrille accept --id {name}`");
        match (before, after) {
            (Some(before), Some((site, after))) => {
                let error = Diagnostic::error(format!("figure `{name}` differs from its snapshot"))
                    .note(difference::describe(before, after));
                Some(book.manuscript.locate(
                    *site,
                    error.help(format!(
                        "if the change is right, run {accept}, or `quadrille review`"
                    )),
                ))
            }
            (None, Some((site, _))) => locked.then(|| {
                let error = Diagnostic::error(format!("figure `{name}` has no snapshot"))
                    .help("build once without `--locked`, and commit the snapshot");
                book.manuscript.locate(*site, error)
            }),
            _ => {
                let message = format!("the snapshot `{name}` belongs to no figure");
                let message =
                    if locked { Diagnostic::error(message) } else { Diagnostic::warning(message) };
                Some(
                    message
                        .in_file(&format!("{FOLDER}/{name}.snap"))
                        .help("remove it with `quadrille accept --prune`"),
                )
            }
        }
    }
}

impl Snapshots {
    pub fn open(root: &Path) -> Self {
        let folder = root.join(FOLDER);
        let names: Vec<String> = std::fs::read_dir(&folder)
            .into_iter()
            .flatten()
            .flatten()
            .filter_map(|e| e.file_name().into_string().ok())
            .collect();
        let ending = |ending| {
            names
                .iter()
                .filter(|name| !name.starts_with('.'))
                .filter_map(|name| name.strip_suffix(ending))
                .map(String::from)
                .collect()
        };
        Self { stored: ending(".snap"), pending: ending(".snap.new"), folder }
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        self.folder.join(format!("{name}{ending}"))
    }

    fn body(&self, name: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Option<String>> {
        if !self.stored.contains(name) {
            return Ok(None);
        }
        let shown = format!("{FOLDER}/{name}.snap");
        let source = Source::decode(
            source::read_bytes(&self.path(name, ".snap"), &shown, MAX_BYTES)?,
            &shown,
            warnings,
        )?;
        Ok(Some(format::body_of_file(&source.text)))
    }

    /// What a figure's search found when its snapshot was taken, if it was the same search.
    pub fn recall(&self, name: &str, search: &str) -> Option<Vec<String>> {
        format::found(&self.body(name, &mut Vec::new()).ok()??, search)
    }

    /// A book with errors may have figures that could not be read, so it has no orphans.
    pub fn compare(
        &self,
        book: &Book,
        is_whole: bool,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Change> {
        let figures =
            book.figures().map(|(site, finished)| (book.key(site), Some((site, finished))));
        let keys: HashSet<&str> = book.manuscript.calls().map(|(site, _)| book.key(site)).collect();
        let mut orphans: Vec<&str> = self
            .stored
            .iter()
            .map(String::as_str)
            .filter(|name| is_whole && !keys.contains(name))
            .collect();
        orphans.sort_unstable();
        let all: Vec<_> = figures.chain(orphans.into_iter().map(|name| (name, None))).collect();
        let compared = all.into_par_iter().map(|(name, figure)| {
            let mut warnings = Vec::new();
            // One that cannot be read differs from any figure, so accepting the figure mends it.
            let before = self
                .body(name, &mut warnings)
                .unwrap_or_else(|_| Some("damaged: this snapshot cannot be read\n".into()));
            let after = figure.map(|(site, finished)| (site, format::body(finished)));
            (
                (before.as_ref() != after.as_ref().map(|(_, body)| body)).then(|| Change {
                    name: name.into(),
                    before,
                    after,
                }),
                warnings,
            )
        });
        crate::book::gather(compared.collect(), problems).into_iter().flatten().collect()
    }

    fn write(&self, change: &Change, book: &Book, ending: &str) -> Outcome<()> {
        let path = self.path(&change.name, ending);
        let Some((site, body)) = &change.after else { return storage::remove(&path) };
        let chapter = &book.manuscript.chapters[site.chapter];
        storage::replace(&path, format::file(&chapter.source.path, body).as_bytes())
    }

    /// Makes the stored snapshot match the book.
    pub fn accept(&self, change: &Change, book: &Book) -> Outcome<()> {
        self.write(change, book, ".snap")?;
        self.reject(&change.name)
    }

    /// Drops what waits for review, and leaves the snapshot as it is.
    pub fn reject(&self, name: &str) -> Outcome<()> {
        if self.pending.contains(name) {
            storage::remove(&self.path(name, ".snap.new"))
        } else {
            Ok(())
        }
    }

    /// Leaves a `.snap.new` for each changed figure, and for no other.
    pub fn propose(&self, changes: &[Change], book: &Book) -> Outcome<()> {
        let changed: HashSet<&str> = changes
            .iter()
            .filter(|change| change.is_changed())
            .map(|change| change.name.as_str())
            .collect();
        self.pending
            .iter()
            .filter(|name| !changed.contains(name.as_str()))
            .try_for_each(|name| self.reject(name))?;
        changes
            .iter()
            .filter(|change| change.is_changed())
            .try_for_each(|change| self.write(change, book, ".snap.new"))
    }

    pub fn record_new(&self, changes: &[Change], book: &Book) -> Outcome<()> {
        storage::sweep(&self.folder);
        changes
            .par_iter()
            .filter(|change| change.before.is_none())
            .try_for_each(|change| self.write(change, book, ".snap"))
    }
}
