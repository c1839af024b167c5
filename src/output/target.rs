//! An output folder.
//!
//! New files are staged first, so a failure leaves the last good site whole. A manifest lists what
//! builds have written, and nothing else in the folder is ever replaced or removed.

use super::staging;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::parallel::first_fault;
use crate::base::storage::{self, Lock, failed};
use crate::book::files::CONTENT;
use crate::guard::snapshot;
use crate::render::{Site, SiteFile};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// The folders of a book that a build reads.
const SOURCE_FOLDERS: [&str; 3] = [CONTENT, "templates", snapshot::FOLDER];

const MANIFEST: &str = ".quadrille-manifest";
const STAGING: &str = ".quadrille-staging";

/// A folder to write into.
pub struct Target {
    pub folder: PathBuf,
    /// Whether files that no build wrote may be replaced.
    pub overwrite: bool,
}

/// How many files had to be written, and how many were there already.
pub struct Written {
    pub changed: usize,
    pub unchanged: usize,
}

/// The paths that builds have written, from the output folder and with forward slashes.
type Manifest = BTreeSet<String>;

/// A file that has to be written.
struct PendingFile {
    path: String,
    /// Where it waits until all are ready.
    staged: PathBuf,
}

/// A site whose new files are ready beside the old ones. To drop it is to leave the old site.
pub struct StagedSite<'a> {
    target: &'a Target,
    /// Those of all its files.
    paths: Manifest,
    pending: Vec<PendingFile>,
    /// What earlier builds wrote.
    manifest: Manifest,
    is_new_folder: bool,
    _lock: Lock,
}

impl StagedSite<'_> {
    /// Makes the folder hold this site, and nothing that earlier builds wrote.
    pub fn commit(self) -> Outcome<Written> {
        self.finish(true)
    }

    fn finish(mut self, removes_stale: bool) -> Outcome<Written> {
        self.is_new_folder = false;
        self.target.commit(&self, removes_stale)?;
        let changed = self.pending.len();
        Ok(Written { changed, unchanged: self.paths.len() - changed })
    }
}

impl Drop for StagedSite<'_> {
    fn drop(&mut self) {
        fs::remove_dir_all(self.target.folder.join(STAGING)).ok();
        if self.is_new_folder {
            fs::remove_dir(&self.target.folder).ok();
        }
    }
}

/// Refuses a place to write that is, holds or lies inside the sources of the book at `root`.
pub fn admit(path: &Path, root: &Path) -> Outcome<()> {
    let target = storage::resolved(path);
    for folder in SOURCE_FOLDERS {
        let source = storage::resolved(&root.join(folder));
        let relation = if source.starts_with(&target) {
            "is or holds"
        } else if target.starts_with(&source) {
            "lies inside"
        } else {
            continue;
        };

        let message = format!("the output `{}` {relation} the book's `{folder}/`", path.display());
        return Err(Diagnostic::error(message).help("choose a place apart from the sources"));
    }
    Ok(())
}

impl Target {
    /// Refuses a folder that touches the sources of the book at `root`.
    pub fn admit(&self, root: &Path) -> Outcome<()> {
        admit(&self.folder, root)
    }

    /// Makes the folder hold this site, and nothing that earlier builds wrote.
    pub fn write(&self, site: &Site) -> Outcome<Written> {
        self.stage(site)?.commit()
    }

    /// Adds files and removes none, so that figures can be exported beside a site or each other.
    pub fn add(&self, files: &Site) -> Outcome<Written> {
        self.stage(files)?.finish(false)
    }

    /// Renders a site, and changes nothing that a reader sees.
    pub fn stage(&self, site: &Site) -> Outcome<StagedSite<'_>> {
        let is_new_folder = !self.folder.exists();
        storage::make_folder(&self.folder)?;
        let mut staged = StagedSite {
            _lock: Lock::on(&self.folder),
            target: self,
            paths: site.keys().cloned().collect(),
            pending: Vec::new(),
            manifest: self.manifest(),
            is_new_folder,
        };

        // A killed build may have left things behind.
        let staging = self.folder.join(STAGING);
        fs::remove_dir_all(&staging).ok();
        storage::sweep(&self.folder);
        storage::make_folder(&staging)?;

        let files: Vec<_> = site.iter().collect();
        let stage = |(number, &(path, content)): (usize, &(&String, &SiteFile))| {
            let file = PendingFile { path: path.clone(), staged: staging.join(number.to_string()) };
            Ok(self.stage_file(&file, content, &staged.manifest)?.then_some(file))
        };
        let pending =
            first_fault(files.par_iter().enumerate().with_max_len(4).map(stage).collect())?;
        staged.pending = pending.into_iter().flatten().collect();
        Ok(staged)
    }

    fn manifest(&self) -> Manifest {
        let text = fs::read_to_string(self.folder.join(MANIFEST)).unwrap_or_default();
        text.lines().filter(|line| could_be_ours(line)).map(String::from).collect()
    }

    fn record<'p>(&self, paths: impl Iterator<Item = &'p String>) -> Outcome<()> {
        let lines: String = paths.flat_map(|path| [path, "\n"]).collect();
        storage::replace(&self.folder.join(MANIFEST), lines.as_bytes())
    }

    /// Whether a file has to be written. It is an error if something of the author's is in the way.
    fn stage_file(
        &self,
        file: &PendingFile,
        content: &SiteFile,
        manifest: &Manifest,
    ) -> Outcome<bool> {
        let path = file.path.as_str();
        let target = self.folder.join(path);
        let stage = |old: Option<File>| {
            staging::stage(content, old, &file.staged)?
                .map_err(|error| failed("write", &target, &error))
        };

        if let Some(obstacle) = self.obstacle(path) {
            if manifest.contains(obstacle) {
                return stage(None);
            }
            return Err(self.in_the_way(obstacle).help("move it, or choose another output folder"));
        }

        let Ok(found) = target.symlink_metadata() else { return stage(None) };
        if found.is_dir() {
            if self.holds_only_ours(&target, manifest) {
                return stage(None);
            }
            return Err(self.in_the_way(path).help("move it"));
        }

        // Where case is ignored, a page whose name changed only so is found under its old name.
        let is_recorded = manifest.contains(path);
        if !is_recorded && manifest.iter().any(|old| old.eq_ignore_ascii_case(path)) {
            return stage(None);
        }

        let differs = stage(found.is_file().then(|| File::open(&target).ok()).flatten())?;
        if differs && !self.overwrite && !is_recorded {
            let help = "move it, or let the build replace such files with `--overwrite`";
            return Err(self.in_the_way(path).help(help));
        }
        Ok(differs)
    }

    /// The link or file, if any, that stands where a path needs a folder.
    fn obstacle<'p>(&self, path: &'p str) -> Option<&'p str> {
        folders_of(path).find(|folder| {
            self.folder.join(folder).symlink_metadata().is_ok_and(|found| !found.is_dir())
        })
    }

    fn holds_only_ours(&self, folder: &Path, manifest: &Manifest) -> bool {
        let is_ours = |file: &Path| match file.strip_prefix(&self.folder) {
            Ok(path) => manifest.contains(&path.to_string_lossy().replace('\\', "/")),
            Err(_) => false,
        };
        let mut entries = WalkDir::new(folder).into_iter().flatten();
        entries.all(|entry| entry.file_type().is_dir() || is_ours(entry.path()))
    }

    fn in_the_way(&self, path: &str) -> Diagnostic {
        let path = self.folder.join(path);
        Diagnostic::error(format!("`{}` is in the way, and no build wrote it", path.display()))
    }

    /// Puts the staged files in their places, and brings the manifest up to date.
    fn commit(&self, site: &StagedSite, removes_stale: bool) -> Outcome<()> {
        let StagedSite { paths, pending, manifest, .. } = site;
        let stale: Vec<&String> = manifest.difference(paths).collect();

        // Until the end the manifest lists old and new alike, so a killed build loses track of
        // nothing.
        if !paths.is_subset(manifest) {
            self.record(paths.iter().chain(stale.iter().copied()))?;
        }
        if !removes_stale || stale.is_empty() {
            return self.swap_in(pending);
        }

        for path in stale {
            self.remove_stale(path)?;
        }
        self.swap_in(pending)?;
        self.record(paths.iter())
    }

    /// Removes a file, and the folders that it leaves empty, unless something else has taken its
    /// place.
    fn remove_stale(&self, path: &str) -> Outcome<()> {
        let file = self.folder.join(path);
        if self.obstacle(path).is_some() || file.is_dir() {
            return Ok(());
        }
        storage::remove(&file)?;

        for folder in folders_of(path).rev() {
            // This fails, as it should, unless the folder is empty.
            if fs::remove_dir(self.folder.join(folder)).is_err() {
                break;
            }
        }
        Ok(())
    }

    fn swap_in(&self, pending: &[PendingFile]) -> Outcome<()> {
        let parents: BTreeSet<&str> =
            pending.iter().filter_map(|file| folders_of(&file.path).next_back()).collect();
        for parent in parents {
            storage::make_folder(&self.folder.join(parent))?;
        }

        for PendingFile { path, staged } in pending {
            let target = self.folder.join(path);
            // An empty folder may stand where the file belongs.
            let in_place_of_folder =
                |_| fs::remove_dir(&target).and_then(|()| fs::rename(staged, &target));
            fs::rename(staged, &target)
                .or_else(in_place_of_folder)
                .map_err(|error| failed("write", &target, &error))?;
        }
        Ok(())
    }
}

/// A build writes nothing hidden and nothing outside its folder, whatever a manifest says.
fn could_be_ours(path: &str) -> bool {
    let is_plain = |part: Component| match part {
        Component::Normal(name) => !name.as_encoded_bytes().starts_with(b"."),
        _ => false,
    };
    !path.is_empty() && Path::new(path).components().all(is_plain)
}

/// `a` and `a/b`, for `a/b/c`.
fn folders_of(path: &str) -> impl DoubleEndedIterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
