//! Notices changes by looking, which works on every file system and with every editor's way of
//! saving.

use crate::book::files::is_litter;
use crate::output::SOURCE_FOLDERS;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

const SHORTEST_PAUSE: Duration = Duration::from_millis(40);

/// Watches the sources of a book.
pub struct Watcher<'a> {
    root: &'a Path,
    seen: u64,
}

impl<'a> Watcher<'a> {
    /// Takes note of the sources as they are now.
    pub fn new(root: &'a Path) -> Self {
        Self { root, seen: fingerprint(root) }
    }

    /// Returns once the sources differ from what was last seen.
    pub fn wait_for_change(&mut self) {
        loop {
            let started = Instant::now();
            let now = fingerprint(self.root);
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
fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for folder in SOURCE_FOLDERS {
        let walk = WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name();
        let sources = walk.into_iter().filter_entry(|entry| is_source(entry, root)).flatten();

        for file in sources.filter(|entry| entry.file_type().is_file()) {
            file.path().hash(&mut hasher);
            if let Ok(metadata) = file.metadata() {
                metadata.len().hash(&mut hasher);
                metadata.modified().ok().hash(&mut hasher);
            }
        }
    }
    hasher.finish()
}

fn is_source(entry: &DirEntry, root: &Path) -> bool {
    let leaves_the_book = entry.depth() > 0
        && entry.path_is_symlink()
        && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root));
    !leaves_the_book && !is_litter(&entry.file_name().to_string_lossy())
}
