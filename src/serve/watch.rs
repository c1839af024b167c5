//! Notices changes by looking, which works on every file system and with every editor's way of
//! saving.

use crate::book::files::is_litter;
use crate::output::SOURCE_FOLDERS;
use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

const SHORTEST_PAUSE: Duration = Duration::from_millis(40);

/// Watches the sources of a book.
pub struct Watcher<'a> {
    root: &'a Path,
    /// Sources outside the usual folders, such as included files.
    others: BTreeSet<PathBuf>,
    seen: u64,
}

impl<'a> Watcher<'a> {
    /// Takes note of the sources as they are now.
    pub fn new(root: &'a Path) -> Self {
        let others = BTreeSet::new();
        Self { root, seen: fingerprint(root, &others), others }
    }

    /// Watches more files. A new one counts as changed, since it may have been during the build.
    pub fn add(&mut self, files: BTreeSet<PathBuf>) {
        self.others.extend(files);
    }

    /// Returns once the sources differ from what was last seen.
    pub fn wait_for_change(&mut self) {
        loop {
            let started = Instant::now();
            let now = fingerprint(self.root, &self.others);
            if now != self.seen {
                self.seen = now;
                return;
            }

            // A large book takes longer to look over, so it is looked over less often.
            std::thread::sleep(SHORTEST_PAUSE.max(started.elapsed() * 10));
        }
    }
}

/// A number that changes when any source of the book does.
fn fingerprint(root: &Path, others: &BTreeSet<PathBuf>) -> u64 {
    let mut hasher = DefaultHasher::new();
    for folder in SOURCE_FOLDERS {
        let walk = WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name();
        let sources = walk.into_iter().filter_entry(|entry| is_source(entry, root)).flatten();

        for file in sources.filter(|entry| entry.file_type().is_file()) {
            take_note(file.path(), &mut hasher);
        }
    }
    for file in others {
        take_note(file, &mut hasher);
    }
    hasher.finish()
}

fn take_note(file: &Path, hasher: &mut DefaultHasher) {
    file.hash(hasher);
    if let Ok(metadata) = file.metadata() {
        metadata.len().hash(hasher);
        metadata.modified().ok().hash(hasher);
    }
}

fn is_source(entry: &DirEntry, root: &Path) -> bool {
    let leaves_the_book = entry.depth() > 0
        && entry.path_is_symlink()
        && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root));
    !leaves_the_book && !is_litter(&entry.file_name().to_string_lossy())
}
