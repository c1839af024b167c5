//! The files of a book's `content/` folder. Nothing outside the book is ever read.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Source;
use crate::base::suggestions;
use crate::base::{paths, text};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use walkdir::{DirEntry, WalkDir};

pub use crate::base::paths::CONTENT;

/// The file of settings, in `content/`.
pub const SETTINGS: &str = "book.toml";
/// The folder of edition records, in `content/`.
pub const EDITIONS: &str = "editions";

/// The folder, in `content/`, of the copies that editions keep of their pictures.
pub const KEPT_PICTURES: &str = "editions/kept-pictures/";

/// Where a book keeps its snapshots, and the records of its scripts.
pub const SNAPSHOTS: &str = "tests/snapshots/figures";

/// How the message about a file that does not exist starts.
pub const NO_FILE: &str = "there is no file";

const LOOPS: &str = "this link loops, and is skipped";

/// What `content/` holds. Paths count from there, and have forward slashes.
#[derive(Clone, Default)]
pub struct Files {
    /// The book's folder, with links resolved. It is empty if there is no book.
    pub root: PathBuf,
    /// The chapters, in natural order.
    pub markdown: Vec<String>,
    /// The files that are published as they are.
    pub assets: BTreeSet<String>,
    pub has_settings: bool,
    /// The records of editions.
    pub editions: Vec<String>,
    /// The pictures that editions keep. One is published only if an erratum shows it.
    pub kept_pictures: BTreeSet<String>,
    /// The files beside `content/` that have been asked for, whether or not they exist.
    asked_beside: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// What was found amiss as they were listed.
    faults: Vec<Diagnostic>,
}

/// Hidden files, and what editors and office programs leave beside a document.
pub fn is_litter(name: &str) -> bool {
    name.starts_with('.')
        || name.starts_with("~$")
        || (name.starts_with('#') && name.ends_with('#'))
        || ["~", ".swp", ".swo", ".bak", ".tmp", ".orig"].iter().any(|end| name.ends_with(end))
        || ["Thumbs.db", "desktop.ini", "4913"].contains(&name)
}

/// A path without its ending, if that is one of Markdown's.
pub fn markdown_stem(path: &str) -> Option<&str> {
    let (stem, ending) = path.rsplit_once('.')?;
    ["md", "markdown", "qmd"].iter().any(|known| ending.eq_ignore_ascii_case(known)).then_some(stem)
}

/// The files under a folder of the book, as paths from that folder. Links are followed while they
/// stay in the book.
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
                if !is_litter(&path.file_name().unwrap_or_default().to_string_lossy()) {
                    problems.push(unreadable(&error, path).in_file(&shown(path)));
                }
                continue;
            }
        };

        let mut is_skipped = entry.depth() > 0 && is_litter(&entry.file_name().to_string_lossy());
        if !is_skipped && let Some(objection) = objection(&entry, root, &top) {
            problems.push(objection.in_file(&shown(entry.path())));
            is_skipped = true;
        }

        if is_skipped && entry.file_type().is_dir() {
            entries.skip_current_dir();
        } else if !is_skipped && entry.file_type().is_file() {
            found.push(shown(entry.path())[folder.len()..].trim_start_matches('/').to_string());
        }
    }
    found
}

fn unreadable(error: &walkdir::Error, path: &Path) -> Diagnostic {
    if error.loop_ancestor().is_some() {
        Diagnostic::warning(LOOPS)
    } else if path.is_symlink() {
        Diagnostic::warning("this link leads nowhere, and is skipped")
    } else {
        Diagnostic::error(format!("cannot read this: {error}"))
    }
}

/// Why a file or folder under `top` cannot be part of the book.
fn objection(entry: &DirEntry, root: &Path, top: &Path) -> Option<Diagnostic> {
    if entry.depth() > 0 && entry.path_is_symlink() {
        let target = entry.path().canonicalize().unwrap_or_default();
        if !target.starts_with(root) {
            let error = Diagnostic::error("this link leads out of the book");
            return Some(error.help("copy the file into the book"));
        }
        if top.starts_with(target) {
            return Some(Diagnostic::warning(LOOPS));
        }
    }

    let is_plain = |name: &str| !name.contains(|c: char| c.is_control() || c == '\\');
    let message = "this name is not valid Unicode, or holds a backslash or a control character";
    (!entry.file_name().to_str().is_some_and(is_plain)).then(|| Diagnostic::error(message))
}

/// A book's folder, with links resolved. It is an error if the folder is no book.
pub fn book_root(folder: &Path) -> Outcome<PathBuf> {
    if let Ok(root) = folder.canonicalize()
        && root.join(CONTENT).is_dir()
    {
        return Ok(root);
    }

    let message = format!("`{}` is not a book: it has no `{CONTENT}` folder", folder.display());
    let help = "put Markdown chapters in `content/`, or start a book with `quadrille init DIR`";
    Err(Diagnostic::error(message).help(help))
}

/// Sorts chapters by name, except that a folder's own page comes before the rest of it.
fn chapter_key(path: &str) -> Vec<(bool, Vec<text::Chunk>)> {
    let key = |name: &str| {
        let stem = markdown_stem(name);
        let is_own_page = matches!(stem, Some("index" | "README"));
        (!is_own_page, text::natural_key(stem.unwrap_or(name)))
    };
    path.split('/').map(key).collect()
}

/// Quarto may have made `a.md` from `a.qmd`, and only one of them can be the page.
fn chapters_and_assets(all: Vec<String>) -> (Vec<String>, Vec<String>) {
    let rendered: BTreeSet<String> =
        all.iter().filter_map(|path| Some(format!("{}.qmd", path.strip_suffix(".md")?))).collect();
    all.into_iter().partition(|path| markdown_stem(path).is_some() && !rendered.contains(path))
}

fn warn_of_foreign_chapters(assets: &[String], problems: &mut Vec<Diagnostic>) {
    for path in assets {
        let name = paths::loosely(path);
        if name.ends_with(".qmd") || name.ends_with(".rmd") {
            let warning = Diagnostic::warning(
                "this is no chapter, and is published as a plain file",
            )
            .in_file(&format!("{CONTENT}/{path}"))
            .help("a chapter's name ends in `.md`, or in `.qmd` if no `.md` has the same name");
            problems.push(warning);
        }
    }
}

impl Files {
    /// Lists the files of the book in a folder. It is an error if there are no chapters.
    pub fn discover(folder: &Path, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        let root = book_root(folder)?;
        let problems_before = problems.len();
        let all = walk(&root, CONTENT, problems);
        let (mut markdown, mut assets) = chapters_and_assets(all);

        let has_settings = assets.iter().any(|path| path == SETTINGS);
        let records = format!("{EDITIONS}/");
        let is_record = |path: &mut String| path.starts_with(&records) && path.ends_with(".json");
        let editions = assets.extract_if(.., is_record).collect();
        let kept_pictures = assets.extract_if(.., |path| path.starts_with(KEPT_PICTURES)).collect();
        assets.retain(|path| path != SETTINGS);
        warn_of_foreign_chapters(&assets, problems);

        markdown.sort_by_cached_key(|path| chapter_key(path));
        if markdown.is_empty() {
            return Err(Diagnostic::error("this book has no chapters")
                .in_file(CONTENT)
                .help("add a Markdown file, such as `content/index.md`"));
        }

        let assets = assets.into_iter().collect();
        Ok(Self {
            root,
            markdown,
            assets,
            has_settings,
            editions,
            kept_pictures,
            asked_beside: Arc::default(),
            faults: problems[problems_before..].to_vec(),
        })
    }

    /// What listing them again would give, if none has come or gone.
    pub fn listed_again(&self, problems: &mut Vec<Diagnostic>) -> Self {
        problems.extend_from_slice(&self.faults);
        self.clone()
    }

    /// The `.qd` files, whose code every chapter shares. They are published too.
    pub fn shared_code(&self) -> impl Iterator<Item = &str> {
        let is_code = |path: &&String| {
            Path::new(path).extension().is_some_and(|own| own.eq_ignore_ascii_case("qd"))
        };
        self.assets.iter().filter(is_code).map(String::as_str)
    }

    /// Where a file of `content/` is on disk.
    pub fn path(&self, path: &str) -> PathBuf {
        self.root.join(CONTENT).join(path)
    }

    /// Whether a path of `content/` is a link to a file that is not there. Copying a folder out of
    /// its repository leaves such links. A page counts if its chapter is one.
    pub fn is_broken_link(&self, path: &str) -> bool {
        let chapter = format!("{}.md", path.trim_end_matches(".html"));
        let is_broken = |path: PathBuf| path.is_symlink() && !path.exists();
        !path.starts_with("..") && (is_broken(self.path(path)) || is_broken(self.path(&chapter)))
    }

    /// The files beside `content/` that the book uses, or would if they were there.
    pub fn used_beside(&self) -> BTreeSet<PathBuf> {
        self.asked_beside.lock().map(|asked| asked.clone()).unwrap_or_default()
    }

    /// Reads a file of `content/` as text.
    pub fn read(&self, path: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Arc<Source>> {
        let shown = format!("{CONTENT}/{path}");
        Source::read(&self.path(path), &shown, warnings).map_err(|error| error.in_file(&shown))
    }

    /// Where a path written in a chapter leads, and how messages show it.
    pub fn locate(&self, chapter: &str, written: &str) -> Outcome<(PathBuf, String)> {
        if self.root.as_os_str().is_empty() {
            let path = Path::new(chapter).parent().unwrap_or(Path::new("")).join(written);
            return Ok((path.clone(), path.display().to_string()));
        }

        let written = written.replace('\\', "/");
        let is_absolute = written.starts_with('/') || written.get(1..2) == Some(":");
        let joined = paths::join(&format!("{CONTENT}/{chapter}"), &written);
        let Some(shown) = joined.filter(|_| !is_absolute) else {
            return Err(Diagnostic::error(format!("`{written}` is outside the book"))
                .help("a path is relative to its chapter; copy the file into the book"));
        };

        if !Path::new(&shown).starts_with(CONTENT)
            && let Ok(mut asked) = self.asked_beside.lock()
        {
            asked.insert(self.root.join(&shown));
        }

        let Ok(path) = self.root.join(&shown).canonicalize() else {
            return Err(self.missing(&shown));
        };

        // `content/` may itself be a link to a folder elsewhere.
        let content = self.root.join(CONTENT).canonicalize().unwrap_or_default();
        if !path.starts_with(content) && !path.starts_with(&self.root) {
            bail!("`{shown}` is a link that leads out of the book");
        }
        Ok((path, shown))
    }

    fn missing(&self, shown: &str) -> Diagnostic {
        let error = Diagnostic::error(format!("{NO_FILE} `{shown}`"));
        let assets = self.assets.iter().map(String::as_str);
        match suggestions::nearest(shown.trim_start_matches("content/"), assets) {
            Some(near) => error.help(format!("there is a `{CONTENT}/{near}`")),
            None => error.help("a path is relative to the chapter that names it"),
        }
    }
}
