//! The only writer of an output folder.
//!
//! New files are staged first, so a failure leaves the last good site whole. A manifest lists what
//! builds have written, and nothing else in the folder is ever replaced or removed.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::{self, Lock, failed};
use crate::book::files::CONTENT;
use crate::render::{Site, SiteFile};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Component, Path, PathBuf};

const MANIFEST: &str = ".quadrille-manifest";
const STAGING: &str = ".quadrille-staging";

pub struct Target {
    pub folder: PathBuf,
    /// Whether files that no build wrote may be replaced.
    pub overwrite: bool,
}

pub struct Written {
    pub changed: usize,
    pub unchanged: usize,
}

/// Refuses a place to write that is, holds or lies inside the book's sources.
pub fn admit(path: &Path, root: &Path) -> Outcome<()> {
    let target = storage::resolved(path);
    for own in [CONTENT, "templates", crate::guard::snapshot::FOLDER] {
        let source = storage::resolved(&root.join(own));
        if target.starts_with(&source) || source.starts_with(&target) {
            let relation = if source.starts_with(&target) { "is or holds" } else { "lies inside" };
            return Err(Diagnostic::error(format!(
                "the output `{}` {relation} the book's `{own}/`",
                path.display()
            ))
            .help("choose a place apart from the sources"));
        }
    }
    Ok(())
}

fn same_bytes(a: impl Read, b: impl Read) -> io::Result<bool> {
    let (mut a, mut b) =
        (BufReader::with_capacity(1 << 16, a), BufReader::with_capacity(1 << 16, b));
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

fn is_current(path: &Path, length: u64, content: &SiteFile) -> io::Result<bool> {
    match content {
        SiteFile::Bytes(bytes) => {
            Ok(bytes.len() as u64 == length && same_bytes(File::open(path)?, &**bytes)?)
        }
        SiteFile::File(source) => Ok(source.metadata()?.len() == length
            && same_bytes(File::open(path)?, File::open(source)?)?),
    }
}

impl Target {
    pub fn admit(&self, root: &Path) -> Outcome<()> {
        admit(&self.folder, root)
    }

    /// The link or file, if any, that stands where a path needs a folder.
    fn obstacle<'p>(&self, path: &'p str) -> Option<&'p str> {
        let folders = path.match_indices('/').map(|(end, _)| &path[..end]);
        folders.into_iter().find(|folder| {
            self.folder.join(folder).symlink_metadata().is_ok_and(|found| !found.is_dir())
        })
    }

    fn manifest(&self) -> BTreeSet<String> {
        let text = fs::read_to_string(self.folder.join(MANIFEST)).unwrap_or_default();
        let is_ours = |line: &&str| {
            !line.is_empty() && Path::new(line).components().all(|part| matches!(part, Component::Normal(name) if !name.as_encoded_bytes().starts_with(b".")))
        };
        text.lines().filter(is_ours).map(String::from).collect()
    }

    fn record<'p>(&self, paths: impl Iterator<Item = &'p String>) -> Outcome<()> {
        storage::replace(
            &self.folder.join(MANIFEST),
            paths.flat_map(|path| [path, "\n"]).collect::<String>().as_bytes(),
        )
    }

    /// Whether a file has to be written. It is an error if something of the author's is in the way.
    fn needs_writing(
        &self,
        path: &str,
        content: &SiteFile,
        recorded: &BTreeSet<String>,
    ) -> Outcome<bool> {
        let in_the_way = |what: &str| {
            Diagnostic::error(format!(
                "`{}` is in the way, and no build wrote it",
                self.folder.join(what).display()
            ))
        };
        if let Some(obstacle) = self.obstacle(path) {
            return if recorded.contains(obstacle) {
                Ok(true)
            } else {
                Err(in_the_way(obstacle).help("move it, or choose another output folder"))
            };
        }
        let target = self.folder.join(path);
        let is_recorded = || {
            recorded.contains(path) || recorded.iter().any(|other| other.eq_ignore_ascii_case(path))
        };
        match target.symlink_metadata() {
            Err(_) => Ok(true),
            Ok(found)
                if found.is_file()
                    && is_current(&target, found.len(), content).unwrap_or(false) =>
            {
                Ok(!recorded.contains(path) && is_recorded())
            }
            Ok(found) if found.is_dir() => {
                let mut inside = walkdir::WalkDir::new(&target)
                    .into_iter()
                    .flatten()
                    .filter(|entry| !entry.file_type().is_dir());
                let is_ours = |file: &Path| {
                    file.strip_prefix(&self.folder).is_ok_and(|file| {
                        recorded.contains(&file.to_string_lossy().replace('\\', "/"))
                    })
                };
                if inside.all(|entry| is_ours(entry.path())) {
                    Ok(true)
                } else {
                    Err(in_the_way(path).help("move it"))
                }
            }
            Ok(_) if self.overwrite || is_recorded() => Ok(true),
            Ok(_) => Err(in_the_way(path)
                .help("move it, or let the build replace such files with `--overwrite`")),
        }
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
        let (recorded, staging) = (self.manifest(), self.folder.join(STAGING));
        fs::remove_dir_all(&staging).ok();
        storage::sweep(&self.folder);
        let files: Vec<(&String, &SiteFile)> = site.iter().collect();
        let needs = files
            .par_iter()
            .map(|(path, content)| self.needs_writing(path, content, &recorded))
            .collect::<Vec<_>>();
        let needs = needs.into_iter().collect::<Outcome<Vec<bool>>>()?;
        let changed: Vec<(&String, &SiteFile)> = files
            .into_iter()
            .zip(needs)
            .filter(|(_, needed)| *needed)
            .map(|(file, _)| file)
            .collect();
        let stale: Vec<&String> =
            recorded.iter().filter(|path| !site.contains_key(*path)).collect();
        let result = self.stage(&changed, &staging).and_then(|()| {
            // Until the end the manifest lists old and new alike, so a killed build loses track of nothing.
            if site.keys().any(|path| !recorded.contains(path)) {
                self.record(site.keys().chain(stale.iter().copied()))?;
            }
            let stale = if removes_stale { &stale[..] } else { &[] };
            self.swap_in(&changed, stale, &staging)?;
            if stale.is_empty() { Ok(()) } else { self.record(site.keys()) }
        });
        fs::remove_dir_all(&staging).ok();
        result.map(|()| Written { changed: changed.len(), unchanged: site.len() - changed.len() })
    }

    fn stage(&self, changed: &[(&String, &SiteFile)], staging: &Path) -> Outcome<()> {
        if !changed.is_empty() {
            storage::make_folder(staging)?;
        }
        changed.par_iter().enumerate().try_for_each(|(k, (path, content))| {
            let staged = staging.join(k.to_string());
            let written = match content {
                SiteFile::Bytes(bytes) => fs::write(staged, bytes),
                SiteFile::File(source) => File::open(source)
                    .and_then(|mut from| io::copy(&mut from, &mut File::create(staged)?))
                    .map(drop),
            };
            written.map_err(|error| failed("write", &self.folder.join(path), &error))
        })
    }

    fn swap_in(
        &self,
        changed: &[(&String, &SiteFile)],
        stale: &[&String],
        staging: &Path,
    ) -> Outcome<()> {
        let parent = |path: &str| path.rsplit_once('/').map(|(folder, _)| self.folder.join(folder));
        for path in stale
            .iter()
            .filter(|path| self.obstacle(path).is_none() && !self.folder.join(path).is_dir())
        {
            storage::remove(&self.folder.join(path))?;
            // Removing a folder fails, as it should, unless it is empty.
            path.rmatch_indices('/')
                .try_for_each(|(end, _)| fs::remove_dir(self.folder.join(&path[..end])))
                .ok();
        }
        changed
            .iter()
            .filter_map(|(path, _)| parent(path))
            .collect::<BTreeSet<_>>()
            .iter()
            .try_for_each(|folder| storage::make_folder(folder))?;
        changed.iter().enumerate().try_for_each(|(k, (path, _))| {
            let (from, to) = (staging.join(k.to_string()), self.folder.join(path));
            fs::rename(&from, &to)
                .or_else(|_| fs::remove_dir(&to).and_then(|()| fs::rename(&from, &to)))
                .map_err(|error| failed("write", &to, &error))
        })
    }
}
