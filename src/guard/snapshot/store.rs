//! A book's folder of snapshots.

use super::change::{Change, CurrentFigure, FOLDER};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::parallel::map_reporting;
use crate::base::source::{self, Source};
use crate::base::{paths, storage};
use crate::book::{Book, DirectiveId};
use crate::directive::finish::Finished;
use crate::guard::format1::snapshot;
use rayon::prelude::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::borrow::Cow;
use std::path::{Path, PathBuf};

const MAX_BYTES: u64 = 128 << 20;
const STORED: &str = ".snap";
const PENDING: &str = ".snap.new";

/// The snapshots of one book.
pub struct Snapshots {
    folder: PathBuf,
    /// The name of each file, without its ending, by the name that it stands for.
    stored: FxHashMap<String, String>,
    /// The same for the changed bodies that wait for review.
    pending: FxHashMap<String, String>,
}

impl Snapshots {
    /// Lists a book's snapshots. None is read yet.
    pub fn open(root: &Path) -> Self {
        let folder = root.join(FOLDER);
        let mut stored = FxHashMap::default();
        let mut pending = FxHashMap::default();

        if let Ok(entries) = std::fs::read_dir(&folder) {
            let files = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
            for file in files.filter(|file| !file.starts_with('.')) {
                let entry = |stem: &str| (paths::as_meant(stem).into_owned(), stem.to_string());
                stored.extend(file.strip_suffix(STORED).map(entry));
                pending.extend(file.strip_suffix(PENDING).map(entry));
            }
        }
        Self { folder, stored, pending }
    }

    fn path(&self, name: &str, ending: &str) -> PathBuf {
        let files = if ending == STORED { &self.stored } else { &self.pending };
        let stem = files.get(&*paths::as_meant(name)).cloned();
        self.folder.join(stem.unwrap_or_else(|| paths::portable(name)) + ending)
    }

    fn body(&self, name: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Option<String>> {
        if !self.stored.contains_key(&*paths::as_meant(name)) {
            return Ok(None);
        }

        let shown = format!("{FOLDER}/{name}{STORED}");
        let bytes = source::read_bytes(&self.path(name, STORED), &shown, MAX_BYTES)?;
        let source = Source::decode(bytes, &shown, warnings)?;
        Ok(Some(snapshot::body_of_file(&source.text)))
    }

    /// What a figure's search found when its snapshot was taken, if it was the same search.
    pub fn recall(&self, name: &str, search: &str) -> Option<Vec<String>> {
        snapshot::found(&self.body(name, &mut Vec::new()).ok()??, search)
    }

    /// The figures that do not match, and then the orphans. A book with errors is not whole: it may
    /// have figures that could not be read, so it has no orphans.
    ///
    /// A figure that an `earlier` book had too, with the changes that were found then, is not
    /// compared again.
    pub fn compare(
        &self,
        book: &Book,
        is_whole: bool,
        earlier: Option<(&Book, &[Change])>,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<Change> {
        let known = earlier.map(known_changes).unwrap_or_default();
        let figures: Vec<(DirectiveId, &Finished)> = book.figures().collect();

        let changes = map_reporting(&figures, problems, |&(directive, figure), warnings| {
            if let Some(change) = known.get(&address(figure)) {
                return change.map(|change| change.moved_to(directive));
            }
            let after = CurrentFigure { directive, body: snapshot::body(figure) };
            self.change(book.key(directive), Some(after), warnings)
        });
        let mut changes: Vec<Change> = changes.into_iter().flatten().collect();

        let new_count = changes.iter().filter(|change| change.before.is_none()).count();
        if is_whole && figures.len() - new_count != self.stored.len() {
            let orphans = self.orphans(book).into_iter();
            changes.extend(orphans.filter_map(|name| self.change(name, None, problems)));
        }
        changes
    }

    fn orphans(&self, book: &Book) -> Vec<&str> {
        let keys: FxHashSet<Cow<str>> =
            book.manuscript.calls().map(|(id, _)| paths::as_meant(book.key(id))).collect();

        let mut orphans: Vec<&str> = self.stored.keys().map(String::as_str).collect();
        orphans.retain(|name| !keys.contains(*name));
        orphans.sort_unstable();
        orphans
    }

    fn change(
        &self,
        name: &str,
        after: Option<CurrentFigure>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Option<Change> {
        // One that cannot be read differs from any figure, so accepting the figure mends it.
        let damaged = |_| Some("damaged: this snapshot cannot be read\n".into());
        let before = self.body(name, warnings).unwrap_or_else(damaged);

        let is_same = before.as_ref() == after.as_ref().map(|after| &after.body);
        (!is_same).then(|| Change { name: name.into(), before, after })
    }

    fn write(&self, change: &Change, book: &Book, ending: &str) -> Outcome<()> {
        let path = self.path(&change.name, ending);
        let Some(after) = &change.after else { return storage::remove(&path) };

        let chapter = &book.manuscript.chapters[after.directive.chapter];
        storage::replace(&path, snapshot::file(&chapter.source.path, &after.body).as_bytes())
    }

    /// Makes the stored snapshot match the book.
    pub fn accept(&self, change: &Change, book: &Book) -> Outcome<()> {
        self.write(change, book, STORED)?;
        self.reject(&change.name)
    }

    /// Drops what waits for review, and leaves the snapshot as it is.
    pub fn reject(&self, name: &str) -> Outcome<()> {
        if self.pending.contains_key(&*paths::as_meant(name)) {
            storage::remove(&self.path(name, PENDING))?;
        }
        Ok(())
    }

    /// Leaves a `.snap.new` for each changed figure, and for no other.
    pub fn propose(&self, changes: &[Change], book: &Book) -> Outcome<()> {
        let changed: Vec<&Change> = changes.iter().filter(|change| change.is_changed()).collect();
        let names: FxHashSet<Cow<str>> =
            changed.iter().map(|own| paths::as_meant(&own.name)).collect();

        for name in self.pending.keys().filter(|name| !names.contains(name.as_str())) {
            self.reject(name)?;
        }
        for change in changed {
            self.write(change, book, PENDING)?;
        }
        Ok(())
    }

    /// The first release stored `id=aux` under a name that Windows cannot check out.
    pub fn make_portable(&self) -> Outcome<()> {
        for stem in self.stored.values().filter(|stem| paths::portable(stem) != **stem) {
            let [old, new] =
                [stem.clone(), paths::portable(stem)].map(|own| self.folder.join(own + STORED));
            std::fs::rename(&old, new).map_err(|error| storage::failed("rename", &old, &error))?;
        }
        Ok(())
    }

    /// Stores a snapshot of each figure that has none.
    pub fn record_new(&self, changes: &[Change], book: &Book) -> Outcome<()> {
        storage::sweep(&self.folder);
        let new = changes.par_iter().filter(|change| change.before.is_none());
        new.try_for_each(|change| self.write(change, book, STORED))
    }
}

fn address(figure: &Finished) -> usize {
    std::ptr::from_ref(figure).addr()
}

/// How each figure of a book differed, if at all, by its address. A later book that has taken a
/// figure over has it at the same one.
fn known_changes<'a>(
    (book, changes): (&Book, &'a [Change]),
) -> FxHashMap<usize, Option<&'a Change>> {
    let mut known: FxHashMap<_, _> = book.figures().map(|(_, own)| (address(own), None)).collect();
    for change in changes {
        let figure = change.after.as_ref().and_then(|after| book.figure(after.directive));
        let Some(figure) = figure.map(address) else { continue };

        // A snapshot that differs may be damaged, and reading it again says so.
        if change.is_changed() {
            known.remove(&figure);
        } else {
            known.insert(figure, Some(change));
        }
    }
    known
}
