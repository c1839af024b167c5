//! The files of a site.

use crate::base::diagnostic::Diagnostic;
use crate::base::paths;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// Every file, by its path from the top of the site.
pub type Site = BTreeMap<String, SiteFile>;

/// What one file of a site holds.
pub enum SiteFile {
    Bytes(Cow<'static, [u8]>),
    /// A file to copy.
    File(PathBuf),
}

impl From<String> for SiteFile {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes().into())
    }
}

/// Gives each path of a site to one file only.
#[derive(Default)]
pub struct SiteBuilder {
    site: Site,
    /// The author's file behind each path; `None` for Quadrille's own.
    owners: HashMap<String, Option<String>>,
    conflicts: Vec<Diagnostic>,
}

impl SiteBuilder {
    /// Adds a file. `owner` is the author's file that it is made from, as messages show it.
    pub fn add(&mut self, path: &str, file: impl Into<SiteFile>, owner: Option<String>) {
        if let Some(earlier) = self.owners.insert(paths::loosely(path), owner.clone()) {
            self.conflicts.push(conflict(path, earlier.as_deref(), owner.as_deref()));
        }
        self.site.insert(path.into(), file.into());
    }

    /// Whether no file has a path yet.
    pub fn is_free(&self, path: &str) -> bool {
        !self.owners.contains_key(&paths::loosely(path))
    }

    /// The site. Each path that was wanted twice is an error.
    pub fn finish(self, problems: &mut Vec<Diagnostic>) -> Site {
        problems.extend(self.conflicts);
        self.site
    }
}

fn conflict(path: &str, first: Option<&str>, second: Option<&str>) -> Diagnostic {
    let name = |owner: Option<&str>| match owner {
        Some(file) => format!("`{file}`"),
        None => "a page or file of Quadrille's own".into(),
    };

    let message =
        format!("{} and {} would both be published as `{path}`", name(first), name(second));
    Diagnostic::error(message)
        .in_file(second.or(first).unwrap_or(""))
        .help("rename one; names that differ only in case count as the same")
}
