//! The only writer of an output folder.
//!
//! New files are staged first, so a failure leaves the last good site whole. A manifest lists what
//! builds have written, and nothing else in the folder is ever replaced or removed.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::{self, Lock, failed};
use crate::book::files::CONTENT;
use crate::guard::snapshot;
use crate::render::{Site, SiteFile};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};
use walkdir::WalkDir;

/// The folders of a book that a build reads.
pub const SOURCE_FOLDERS: [&str; 3] = [CONTENT, "templates", snapshot::FOLDER];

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
struct PendingFile<'a> {
    path: &'a str,
    content: &'a SiteFile,
    /// Where it waits until all are ready.
    staged: PathBuf,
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
        self.update(site, true)
    }

    /// Adds files and removes none, so that figures can be exported beside a site or each other.
    pub fn add(&self, files: &Site) -> Outcome<Written> {
        self.update(files, false)
    }

    fn update(&self, site: &Site, removes_stale: bool) -> Outcome<Written> {
        storage::make_folder(&self.folder)?;
        let _lock = Lock::on(&self.folder);

        // A killed build may have left things behind.
        let staging = self.folder.join(STAGING);
        fs::remove_dir_all(&staging).ok();
        storage::sweep(&self.folder);

        let manifest = self.manifest();
        let pending = self.pending(site, &manifest)?;
        let result = self
            .stage(&pending)
            .and_then(|()| self.commit(site, &pending, &manifest, removes_stale));
        fs::remove_dir_all(&staging).ok();

        result.map(|()| Written { changed: pending.len(), unchanged: site.len() - pending.len() })
    }

    fn manifest(&self) -> Manifest {
        let text = fs::read_to_string(self.folder.join(MANIFEST)).unwrap_or_default();
        text.lines().filter(|line| could_be_ours(line)).map(String::from).collect()
    }

    fn record<'p>(&self, paths: impl Iterator<Item = &'p String>) -> Outcome<()> {
        let lines: String = paths.flat_map(|path| [path, "\n"]).collect();
        storage::replace(&self.folder.join(MANIFEST), lines.as_bytes())
    }

    /// The files of a site that are not in the folder as they should be.
    fn pending<'a>(&self, site: &'a Site, manifest: &Manifest) -> Outcome<Vec<PendingFile<'a>>> {
        // They are looked at in parallel, but the first fault in order is the one reported.
        let needs: Vec<Outcome<bool>> = site
            .par_iter()
            .map(|(path, content)| self.needs_writing(path, content, manifest))
            .collect();

        let staging = self.folder.join(STAGING);
        let mut pending = Vec::new();
        for ((path, content), is_needed) in site.iter().zip(needs) {
            if is_needed? {
                let staged = staging.join(pending.len().to_string());
                pending.push(PendingFile { path, content, staged });
            }
        }
        Ok(pending)
    }

    /// Whether a file has to be written. It is an error if something of the author's is in the way.
    fn needs_writing(&self, path: &str, content: &SiteFile, manifest: &Manifest) -> Outcome<bool> {
        if let Some(obstacle) = self.obstacle(path) {
            if manifest.contains(obstacle) {
                return Ok(true);
            }
            return Err(self.in_the_way(obstacle).help("move it, or choose another output folder"));
        }

        let target = self.folder.join(path);
        let Ok(found) = target.symlink_metadata() else { return Ok(true) };
        if found.is_dir() {
            if self.holds_only_ours(&target, manifest) {
                return Ok(true);
            }
            return Err(self.in_the_way(path).help("move it"));
        }

        // Where case is ignored, a page whose name changed only so is found under its old name.
        let is_recorded = manifest.contains(path);
        let is_renamed = !is_recorded && manifest.iter().any(|old| old.eq_ignore_ascii_case(path));
        if found.is_file() && is_current(&target, found.len(), content).unwrap_or(false) {
            return Ok(is_renamed);
        }
        if self.overwrite || is_recorded || is_renamed {
            return Ok(true);
        }
        let help = "move it, or let the build replace such files with `--overwrite`";
        Err(self.in_the_way(path).help(help))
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

    fn stage(&self, pending: &[PendingFile]) -> Outcome<()> {
        if !pending.is_empty() {
            storage::make_folder(&self.folder.join(STAGING))?;
        }
        pending.par_iter().try_for_each(|file| {
            write_content(&file.staged, file.content)
                .map_err(|error| failed("write", &self.folder.join(file.path), &error))
        })
    }

    /// Puts the staged files in their places, and brings the manifest up to date.
    fn commit(
        &self,
        site: &Site,
        pending: &[PendingFile],
        manifest: &Manifest,
        removes_stale: bool,
    ) -> Outcome<()> {
        let stale: Vec<&String> =
            manifest.iter().filter(|path| !site.contains_key(*path)).collect();

        // Until the end the manifest lists old and new alike, so a killed build loses track of
        // nothing.
        if site.keys().any(|path| !manifest.contains(path)) {
            self.record(site.keys().chain(stale.iter().copied()))?;
        }
        if !removes_stale || stale.is_empty() {
            return self.swap_in(pending);
        }

        for path in stale {
            self.remove_stale(path)?;
        }
        self.swap_in(pending)?;
        self.record(site.keys())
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
            pending.iter().filter_map(|file| folders_of(file.path).next_back()).collect();
        for parent in parents {
            storage::make_folder(&self.folder.join(parent))?;
        }

        for PendingFile { path, staged, .. } in pending {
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

fn write_content(path: &Path, content: &SiteFile) -> io::Result<()> {
    match content {
        SiteFile::Bytes(bytes) => fs::write(path, bytes),
        SiteFile::File(source) => {
            io::copy(&mut File::open(source)?, &mut File::create(path)?).map(drop)
        }
    }
}

/// Whether a file, of this length, already has some content.
fn is_current(path: &Path, length: u64, content: &SiteFile) -> io::Result<bool> {
    Ok(match content {
        SiteFile::Bytes(bytes) => {
            bytes.len() as u64 == length && same_bytes(File::open(path)?, &**bytes)?
        }
        SiteFile::File(source) => {
            source.metadata()?.len() == length
                && same_bytes(File::open(path)?, File::open(source)?)?
        }
    })
}

fn same_bytes(a: impl Read, b: impl Read) -> io::Result<bool> {
    const BUFFER_BYTES: usize = 1 << 16;

    let mut a = BufReader::with_capacity(BUFFER_BYTES, a);
    let mut b = BufReader::with_capacity(BUFFER_BYTES, b);
    loop {
        let (left, right) = (a.fill_buf()?, b.fill_buf()?);
        let length = left.len().min(right.len());
        if length == 0 || left[..length] != right[..length] {
            return Ok(left.is_empty() && right.is_empty());
        }

        a.consume(length);
        b.consume(length);
    }
}
