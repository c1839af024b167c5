//! Notices changes by looking, which works on every file system and with every editor's way of saving.

use crate::book::files::{CONTENT, is_litter};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use walkdir::WalkDir;

/// A number that changes when any source of the book does.
pub fn fingerprint(root: &Path) -> u64 {
    let mut hasher = DefaultHasher::new();
    for folder in [CONTENT, "templates", crate::guard::snapshot::FOLDER] {
        let entries =
            WalkDir::new(root.join(folder)).follow_links(true).sort_by_file_name().into_iter();
        let is_source = |entry: &walkdir::DirEntry| {
            let leaves = entry.depth() > 0
                && entry.path_is_symlink()
                && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root));
            !leaves && !is_litter(&entry.file_name().to_string_lossy())
        };
        for entry in
            entries.filter_entry(is_source).flatten().filter(|entry| entry.file_type().is_file())
        {
            (entry.path(), entry.metadata().ok().map(|found| (found.len(), found.modified().ok())))
                .hash(&mut hasher);
        }
    }
    hasher.finish()
}
