//! The files of a book's `content/` folder. Nothing outside the book is ever read.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Source;
use crate::base::text;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

pub const CONTENT: &str = "content";
pub const SETTINGS: &str = "book.toml";
pub const EDITIONS: &str = "editions";

pub struct Files {
    /// The book's folder, with links resolved.
    pub root: PathBuf,
    /// Paths from `content/`, with forward slashes. Chapters are in natural order.
    pub markdown: Vec<String>,
    pub assets: BTreeSet<String>,
    pub has_settings: bool,
}

/// Hidden files, and what editors and office programs leave beside a document.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".swp", ".swo", ".bak", ".tmp", ".orig"].iter().any(|end| name.ends_with(end))
        || ["Thumbs.db", "desktop.ini", "4913"].contains(&name)
}

pub fn markdown_stem(path: &str) -> Option<&str> {
    path.rsplit_once('.')
        .filter(|(_, ending)| ["md", "markdown"].iter().any(|md| ending.eq_ignore_ascii_case(md)))
        .map(|(stem, _)| stem)
}

/// `path` seen from the folder of `from`, or `None` if it climbs above the top.
pub fn join(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> =
        if path.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    parts.pop();
    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// Names that are the same file on some systems: they differ only in case or in how accents are stored.
pub fn loosely(path: &str) -> String {
    if path.is_ascii() {
        path.to_ascii_lowercase()
    } else {
        path.nfc().flat_map(char::to_lowercase).collect()
    }
}

/// The files under a folder of the book, as paths from that folder. Links are followed while they stay in the book.
pub fn walk(root: &Path, folder: &str, problems: &mut Vec<Diagnostic>) -> Vec<String> {
    let top = root.join(folder);
    let shown =
        |path: &Path| path.strip_prefix(root).unwrap_or(path).to_string_lossy().replace('\\', "/");
    let mut found = Vec::new();
    let mut entries = WalkDir::new(&top).follow_links(true).sort_by_file_name().into_iter();
    while let Some(entry) = entries.next() {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let path = error.path().unwrap_or(&top);
                let message = match (error.loop_ancestor(), path.is_symlink()) {
                    _ if is_litter(&path.file_name().unwrap_or_default().to_string_lossy()) => {
                        continue;
                    }
                    (Some(_), _) => Diagnostic::warning("this link loops, and is skipped"),
                    (_, true) => Diagnostic::warning("this link leads nowhere, and is skipped"),
                    _ => Diagnostic::error(format!("cannot read this: {error}")),
                };
                problems.push(message.in_file(&shown(path)));
                continue;
            }
        };
        let (path, is_folder) = (entry.path(), entry.file_type().is_dir());
        let target = (entry.depth() > 0 && entry.path_is_symlink())
            .then(|| path.canonicalize().unwrap_or_default());
        let objection = match &target {
            _ if entry.depth() > 0 && is_litter(&entry.file_name().to_string_lossy()) => None,
            Some(target) if !target.starts_with(root) => Some(
                Diagnostic::error("this link leads out of the book")
                    .help("copy the file into the book"),
            ),
            Some(target) if top.starts_with(target) => {
                Some(Diagnostic::warning("this link loops, and is skipped"))
            }
            _ if entry
                .file_name()
                .to_str()
                .is_none_or(|name| name.contains(|c: char| c.is_control() || c == '\\')) =>
            {
                Some(Diagnostic::error(
                    "this name is not valid Unicode, or holds a backslash or a control character",
                ))
            }
            _ => {
                found.extend(
                    entry
                        .file_type()
                        .is_file()
                        .then(|| shown(path)[folder.len()..].trim_start_matches('/').to_string()),
                );
                continue;
            }
        };
        problems.extend(objection.map(|message| message.in_file(&shown(path))));
        if is_folder {
            entries.skip_current_dir();
        }
    }
    found
}

pub fn book_root(folder: &Path) -> Outcome<PathBuf> {
    match folder.canonicalize() {
        Ok(root) if root.join(CONTENT).is_dir() => Ok(root),
        _ => Err(Diagnostic::error(format!(
            "`{}` is not a book: it has no `{CONTENT}` folder",
            folder.display()
        ))
        .help("put Markdown chapters in `content/`, or start a book with `quadrille init DIR`")),
    }
}

impl Files {
    pub fn discover(folder: &Path, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        let root = book_root(folder)?;
        let is_record =
            |path: &String| path.starts_with(&format!("{EDITIONS}/")) && path.ends_with(".json");
        let (mut markdown, mut assets): (Vec<String>, Vec<String>) = walk(&root, CONTENT, problems)
            .into_iter()
            .partition(|path| markdown_stem(path).is_some());
        let has_settings = assets.iter().any(|path| path == SETTINGS);
        assets.retain(|path| path != SETTINGS && !is_record(path));
        for path in assets
            .iter()
            .filter(|path| [".qmd", ".rmd"].iter().any(|ending| loosely(path).ends_with(ending)))
        {
            let warning =
                Diagnostic::warning("this is no chapter, and is published as a plain file");
            problems.push(
                warning
                    .in_file(&format!("{CONTENT}/{path}"))
                    .help("a chapter's name ends in `.md`"),
            );
        }
        markdown.sort_by_cached_key(|path| {
            // A folder's own page comes before the rest of it.
            let part = |name: &str| {
                (
                    !matches!(markdown_stem(name), Some("index" | "README")),
                    text::natural_key(markdown_stem(name).unwrap_or(name)),
                )
            };
            path.split('/').map(part).collect::<Vec<_>>()
        });
        if markdown.is_empty() {
            return Err(Diagnostic::error("this book has no chapters")
                .in_file(CONTENT)
                .help("add a Markdown file, such as `content/index.md`"));
        }
        Ok(Self { root, markdown, assets: assets.into_iter().collect(), has_settings })
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(CONTENT).join(path)
    }

    pub fn read(&self, path: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Arc<Source>> {
        let shown = format!("{CONTENT}/{path}");
        Source::read(&self.path(path), &shown, warnings).map_err(|error| error.in_file(&shown))
    }

    /// Where a path written in a chapter leads, and how messages show it.
    pub fn locate(&self, chapter: &str, written: &str) -> Outcome<(PathBuf, String)> {
        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.get(1..2) == Some(":");
        let Some(shown) = join(&format!("{CONTENT}/{chapter}"), &written).filter(|_| !is_absolute)
        else {
            return Err(Diagnostic::error(format!("`{written}` is outside the book"))
                .help("a path is relative to its chapter; copy the file into the book"));
        };
        match self.root.join(&shown).canonicalize() {
            Ok(path)
                if path.starts_with(self.root.join(CONTENT).canonicalize().unwrap_or_default())
                    || path.starts_with(&self.root) =>
            {
                Ok((path, shown))
            }
            Ok(_) => bail!("`{shown}` is a link that leads out of the book"),
            Err(_) => {
                let near = text::nearest(
                    shown.trim_start_matches("content/"),
                    self.assets.iter().map(String::as_str),
                );
                let help = near
                    .map_or("a path is relative to the chapter that names it".into(), |near| {
                        format!("there is a `{CONTENT}/{near}`")
                    });
                Err(Diagnostic::error(format!("there is no file `{shown}`")).help(help))
            }
        }
    }
}
