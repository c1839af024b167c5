//! Writing authors' files so that a kill or a full disk never leaves half of one.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
#[cfg(unix)]
use std::os::unix::fs::MetadataExt;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

/// How the names of unfinished files begin.
const TEMPORARY: &str = ".quadrille-tmp";

/// "cannot `action` `path`", with the system's reason.
pub fn failed(action: &str, path: &Path, error: &io::Error) -> Diagnostic {
    let here = std::env::current_dir().unwrap_or_default();
    let shown = path.strip_prefix(here).unwrap_or(path).display();
    Diagnostic::error(format!("cannot {action} `{shown}`: {error}"))
}

/// Makes a folder, and any that should hold it.
pub fn make_folder(folder: &Path) -> Outcome<()> {
    fs::create_dir_all(folder).map_err(|error| failed("create", folder, &error))
}

/// Writes a file in one step, in place of any that is there.
pub fn replace(path: &Path, bytes: &[u8]) -> Outcome<()> {
    through_temporary(path, bytes, |_, temporary| fs::rename(temporary, path))
}

/// Writes a file that must not exist yet, and makes sure that it reaches the disk.
pub fn create(path: &Path, bytes: &[u8]) -> Outcome<()> {
    through_temporary(path, bytes, |file, temporary| {
        file.sync_all()?;

        // Unlike a rename, a link fails if the name is taken.
        let Err(error) = fs::hard_link(temporary, path) else { return fs::remove_file(temporary) };

        // Some file systems have no hard links.
        let is_free = error.kind() != ErrorKind::AlreadyExists && path.symlink_metadata().is_err();
        if is_free { fs::rename(temporary, path) } else { Err(error) }
    })
}

/// Writes a hidden file beside `path`, and hands it to `finish` to put in its place.
fn through_temporary(
    path: &Path,
    bytes: &[u8],
    finish: impl FnOnce(&File, &Path) -> io::Result<()>,
) -> Outcome<()> {
    let name = path.file_name().unwrap_or_default().as_encoded_bytes();
    let temporary = path.with_file_name(format!("{TEMPORARY}-{:x}", text::fingerprint(name)));

    let written = create_with_folders(&temporary).and_then(|mut file| {
        file.write_all(bytes)?;
        finish(&file, &temporary)
    });
    written.map_err(|error| {
        fs::remove_file(&temporary).ok();
        failed("write", path, &error)
    })
}

fn create_with_folders(path: &Path) -> io::Result<File> {
    File::create(path).or_else(|_| {
        fs::create_dir_all(path.parent().unwrap_or(path))?;
        File::create(path)
    })
}

/// Removes a file, if it is there.
pub fn remove(path: &Path) -> Outcome<()> {
    match fs::remove_file(path) {
        Err(error) if error.kind() != ErrorKind::NotFound => Err(failed("remove", path, &error)),
        _ => Ok(()),
    }
}

/// Removes what a killed run left in a folder.
pub fn sweep(folder: &Path) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        if entry.file_name().as_encoded_bytes().starts_with(TEMPORARY.as_bytes()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// What can be told of a file without reading it. Saving the file changes this.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FileStamp {
    length: u64,
    modified: Option<SystemTime>,
    /// A file that is copied or unpacked in place of another may keep its time, but not this.
    #[cfg(unix)]
    replaced: (u64, i64, i64),
}

impl FileStamp {
    /// `None` if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        Some(Self {
            length: metadata.len(),
            modified: metadata.modified().ok(),
            #[cfg(unix)]
            replaced: (metadata.ino(), metadata.ctime(), metadata.ctime_nsec()),
        })
    }
}

/// Keeps other runs out of a folder until it is dropped. The system releases it if the process
/// dies.
pub struct Lock(#[expect(dead_code, reason = "closing the file is what unlocks it")] Option<File>);

impl Lock {
    /// Waits for its turn. Where the file system has no locks, it goes ahead without one.
    pub fn on(folder: &Path) -> Self {
        // Only Unix can lock the folder itself.
        let file = if cfg!(unix) {
            File::open(folder)
        } else {
            File::create(folder.join(".quadrille-lock"))
        };
        Self(file.ok().filter(|file| file.lock().is_ok()))
    }

    /// Does some work, and then lets the others in.
    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }
}

/// Where a path leads, through links, even if its last parts do not exist yet.
pub fn resolved(path: &Path) -> PathBuf {
    let absolute = std::path::absolute(path).unwrap_or_else(|_| path.into());

    let mut resolved = PathBuf::new();
    for part in absolute.components() {
        if part == Component::ParentDir {
            resolved.pop();
            continue;
        }
        resolved.push(part);
        if let Some(target) = resolved.canonicalize().ok().or_else(|| link_target(&resolved)) {
            resolved = target;
        }
    }
    resolved
}

/// Where a link points, whether or not anything is there.
fn link_target(link: &Path) -> Option<PathBuf> {
    Some(link.parent()?.join(link.read_link().ok()?))
}
