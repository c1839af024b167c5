//! Writing authors' files so that a kill or a full disk never leaves half of one.

use crate::base::diagnostic::{Diagnostic, Outcome};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

const TEMPORARY: &str = ".quadrille-tmp";

pub fn failed(action: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let here = std::env::current_dir().unwrap_or_default();
    Diagnostic::error(format!(
        "cannot {action} `{}`: {error}",
        path.strip_prefix(here).unwrap_or(path).display()
    ))
}

pub fn make_folder(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder).map_err(|error| failed("create", folder, &error))
}

/// Writes a hidden file beside `path`, and hands it to `finish` to put in its place.
fn through_temporary(
    path: &Path,
    bytes: &[u8],
    finish: impl FnOnce(&File, &Path) -> io::Result<()>,
) -> Outcome<()> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let temporary =
        path.with_file_name(format!("{TEMPORARY}-{:x}", crate::base::text::fingerprint(name)));
    let create = || File::create(&temporary);
    let written = create()
        .or_else(|_| fs::create_dir_all(path.parent().unwrap_or(path)).and_then(|()| create()))
        .and_then(|mut file| {
            file.write_all(bytes)?;
            finish(&file, &temporary)
        });
    written.map_err(|error| {
        fs::remove_file(&temporary).ok();
        failed("write", path, &error)
    })
}

pub fn replace(path: &Path, bytes: &[u8]) -> Outcome<()> {
    through_temporary(path, bytes, |_, temporary| fs::rename(temporary, path))
}

/// Writes a file that must not exist yet, and makes sure that it reaches the disk.
pub fn create(path: &Path, bytes: &[u8]) -> Outcome<()> {
    through_temporary(path, bytes, |file, temporary| {
        file.sync_all()?;
        match fs::hard_link(temporary, path) {
            Ok(()) => fs::remove_file(temporary),
            // Some file systems have no hard links.
            Err(error)
                if error.kind() != ErrorKind::AlreadyExists && path.symlink_metadata().is_err() =>
            {
                fs::rename(temporary, path)
            }
            Err(error) => Err(error),
        }
    })
}

pub fn remove(path: &Path) -> Outcome<()> {
    fs::remove_file(path).or_else(|error| {
        if error.kind() == ErrorKind::NotFound {
            Ok(())
        } else {
            Err(failed("remove", path, &error))
        }
    })
}

/// Removes what a killed run left in a folder.
pub fn sweep(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY.as_bytes()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Keeps other runs out of a folder until it is dropped. The system releases it if the process dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file is what unlocks it")] Option<File>);

impl Lock {
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    /// Waits for its turn. Where the file system has no locks, it goes ahead without one.
    pub fn on(folder: &Path) -> Self {
        let stand_in = || File::create(folder.join(".quadrille-lock"));
        Self(
            if cfg!(unix) { File::open(folder) } else { stand_in() }
                .ok()
                .filter(|file| file.lock().is_ok()),
        )
    }
}

/// Where a path leads, through links, even if its last parts do not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let mut resolved = PathBuf::new();
    for part in std::path::absolute(path).unwrap_or_else(|_| path.into()).components() {
        if part == std::path::Component::ParentDir {
            resolved.pop();
        } else {
            resolved.push(part);
            let dangling = || Some(resolved.parent()?.join(resolved.read_link().ok()?));
            resolved =
                resolved.canonicalize().ok().or_else(dangling).unwrap_or_else(|| resolved.clone());
        }
    }
    resolved
}
