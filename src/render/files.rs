//! The files of a site.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::paths;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;

/// Every file, by its path from the top of the site.
pub type Site<'a> = BTreeMap<String, SiteFile<'a>>;

/// Takes the text of a file, a piece at a time.
pub type Spout<'a> = &'a mut dyn FnMut(&str);

type Rendering<'a> = Box<dyn Fn(Spout) -> Outcome<()> + Send + Sync + 'a>;

/// What one file of a site holds.
pub enum SiteFile<'a> {
    Bytes(Cow<'static, [u8]>),
    /// A file to copy.
    File(PathBuf),
    /// Text that is made only as it is needed, so that no site is ever in memory as a whole.
    Deferred(Rendering<'a>),
}

impl<'a> SiteFile<'a> {
    /// Text that is made later, in one piece.
    pub fn later(make: impl Fn() -> Outcome<String> + Send + Sync + 'a) -> Self {
        Self::poured(move |spout| make().map(|text| spout(&text)))
    }

    /// The same in many pieces.
    pub fn poured(pour: impl Fn(Spout) -> Outcome<()> + Send + Sync + 'a) -> Self {
        Self::Deferred(Box::new(pour))
    }

    /// Its text, if that is deferred.
    pub fn text(&self) -> Option<Outcome<String>> {
        let Self::Deferred(pour) = self else { return None };
        let mut text = String::new();
        Some(pour(&mut |piece| text.push_str(piece)).map(|()| text))
    }
}

/// Gives each path of a site to one file only.
#[derive(Default)]
pub struct SiteBuilder<'a> {
    site: Site<'a>,
    /// The author's file behind each path; `None` for Quadrille's own.
    owners: HashMap<String, Option<String>>,
    conflicts: Vec<Diagnostic>,
}

impl<'a> SiteBuilder<'a> {
    /// Adds a file. `owner` is the author's file that it is made from, as messages show it.
    pub fn add(&mut self, path: &str, file: SiteFile<'a>, owner: Option<String>) {
        if let Some(earlier) = self.owners.insert(paths::loosely(path), owner.clone()) {
            self.conflicts.push(conflict(path, earlier.as_deref(), owner.as_deref()));
        }
        self.site.insert(path.into(), file);
    }

    /// Whether no file has a path yet.
    pub fn is_free(&self, path: &str) -> bool {
        !self.owners.contains_key(&paths::loosely(path))
    }

    /// The site. Each path that was wanted twice is an error.
    pub fn finish(self, problems: &mut Vec<Diagnostic>) -> Site<'a> {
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
