//! Puts the files that a chapter includes into its text. They must be files of the book.

use super::files::{self, CONTENT, Files};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity, bail};
use crate::base::paths;
use crate::base::source::{MAX_FILE_BYTES, Source, Span, Splice};
use crate::syntax::markdown::foreign::includes::{self, Include};
use std::path::PathBuf;
use std::sync::Arc;

const MOST_DEPTH: usize = 20;
const MOST_INCLUDES: usize = 2000;
/// The most bytes that one chapter's includes may read and add, together.
const MOST_BYTES: usize = MAX_FILE_BYTES as usize;
/// What keeping track of one included line is counted as.
const BYTES_A_LINE: usize = 32;

/// A chapter with its includes in it.
pub struct Included {
    pub source: Arc<Source>,
    /// The files that it took in as text, from `content/`.
    pub paths: Vec<String>,
}

/// Expands a chapter's includes. One that cannot be read stays as it is typed, with a warning.
/// Unless the chapter `is_foreign`, code may be quoting another tool, and is left in peace.
pub fn expand(
    source: Arc<Source>,
    files: &Files,
    kinds: &[&str],
    is_foreign: bool,
    problems: &mut Vec<Diagnostic>,
) -> Included {
    let open = vec![source.path.clone()];
    let mut includer = Includer {
        files,
        kinds,
        is_foreign,
        problems,
        open,
        paths: Vec::new(),
        count: 0,
        bytes: 0,
    };

    match includer.expanded(&source) {
        Ok(whole) => Included { source: whole, paths: includer.paths },
        Err(error) => {
            problems.push(error);
            Included { source: Source::new(&source.path, ""), paths: Vec::new() }
        }
    }
}

struct Includer<'a> {
    files: &'a Files,
    kinds: &'a [&'a str],
    is_foreign: bool,
    problems: &'a mut Vec<Diagnostic>,
    /// The files that are being expanded, from the chapter inwards.
    open: Vec<String>,
    paths: Vec<String>,
    count: usize,
    bytes: usize,
}

impl Includer<'_> {
    fn expanded(&mut self, source: &Arc<Source>) -> Outcome<Arc<Source>> {
        let mut includes = includes::find(&source.text, self.kinds);
        includes.retain(|include| self.is_foreign || !include.is_in_sample);
        if includes.is_empty() {
            return Ok(source.clone());
        }

        let mut splice = Splice::default();
        let mut done = 0;
        for include in includes {
            splice.copy(source, done..include.span.start);
            let added = self.add(&include, source, &mut splice);
            added.map_err(|error| error.at(include.span.clone()).within(source))?;
            done = include.span.end;
        }

        splice.copy(source, done..source.text.len());
        Ok(splice.finish(&source.path))
    }

    fn add(&mut self, include: &Include, host: &Arc<Source>, splice: &mut Splice) -> Outcome<()> {
        self.count += 1;
        if self.count > MOST_INCLUDES {
            bail!("this chapter has more includes than the limit of {MOST_INCLUDES}");
        }

        let is_code = include.is_in_code || include.listing.is_some();
        let read = self.read(include, host).and_then(|file| {
            self.bytes += file.text.len();
            Ok((include.excerpt.lines(&file.text, !is_code)?, file))
        });
        self.spend(0)?;
        let (lines, file) = match read {
            Ok(read) => read,
            Err(error) => {
                self.pass_over(include, host, error);
                splice.copy(host, include.span.clone());
                return Ok(());
            }
        };

        self.spend(lines.len() * BYTES_A_LINE)?;
        let mut part = excerpt(&file, lines);
        if !is_code {
            part = self.nested(&part)?;
            self.paths.extend(file.path.strip_prefix(&format!("{CONTENT}/")).map(String::from));
        }
        self.paste(&part, include, host, splice)
    }

    fn pass_over(&mut self, include: &Include, host: &Arc<Source>, error: Diagnostic) {
        // A page about templates may well show one, and a page about mdBook one of a made-up file.
        let is_template = host.slice(&include.span).starts_with("{%");
        let is_made_up = !self.is_foreign && error.reason().starts_with(files::NO_FILE);
        if include.is_in_code && (is_template || is_made_up) {
            return;
        }

        let warning = error.with_severity(Severity::Warning).at(include.span.clone());
        self.problems.push(warning.note("the include is published as it is typed").within(host));
    }

    fn read(&mut self, include: &Include, host: &Source) -> Outcome<Arc<Source>> {
        let (path, shown) = self.locate(include, host)?;

        // Keys and tokens are kept in such files, and a site must not give them away.
        let inside = path
            .strip_prefix(&self.files.root)
            .map_or(shown.as_str().into(), |inside| inside.to_string_lossy());
        if inside.split(['/', '\\']).chain(shown.split('/')).any(files::is_litter) {
            bail!("`{shown}` is a hidden file, and is no part of the book");
        }
        Source::read(&path, &shown, self.problems).map_err(Diagnostic::unplaced)
    }

    fn locate(&self, include: &Include, host: &Source) -> Outcome<(PathBuf, String)> {
        if let Some(from_top) = include.path.strip_prefix('/') {
            return self.files.locate("", from_top);
        }

        // The host may be anywhere in the book, and `locate` counts from `content/`.
        let beside = match paths::join(&host.path, include.path) {
            Some(from_root) => self.files.locate("", &format!("../{from_root}")),
            None => Err(Diagnostic::error(format!("`{}` is outside the book", include.path))
                .help("copy the file into the book")),
        };
        if beside.is_ok() || !include.is_from_top {
            return beside;
        }
        let from_content = self.files.locate("", include.path);
        from_content.or_else(|_| self.files.locate("", &format!("../{}", include.path))).or(beside)
    }

    /// Expands the includes of an included part.
    fn nested(&mut self, part: &Arc<Source>) -> Outcome<Arc<Source>> {
        // A file may include a part of itself, so only a part that comes round again is a cycle.
        let name = format!("{}:{}", part.path, part.origin(0..0).1.start);
        let is_whole_chapter = name == format!("{}:0", self.open[0]);
        if self.open.contains(&name) || (is_whole_chapter && self.open.len() > 1) {
            let files = self.open.iter().chain([&name]).filter_map(|open| open.split(':').next());
            let chain = files.collect::<Vec<_>>().join(" includes ");
            return Err(Diagnostic::error(format!("`{}` includes itself", part.path)).note(chain));
        }
        if self.open.len() > MOST_DEPTH {
            bail!("includes are nested deeper than the limit of {MOST_DEPTH}");
        }

        self.open.push(name);
        let expanded = self.expanded(part);
        self.open.pop();
        expanded
    }

    fn spend(&mut self, bytes: usize) -> Outcome<()> {
        self.bytes = self.bytes.saturating_add(bytes);
        if self.bytes > MOST_BYTES {
            bail!("this chapter includes more than the limit of {} MiB", MOST_BYTES >> 20);
        }
        Ok(())
    }

    /// Adds a part, with each of its lines in the quotes and lists that its include stands in.
    fn paste(
        &mut self,
        part: &Arc<Source>,
        include: &Include,
        host: &Arc<Source>,
        splice: &mut Splice,
    ) -> Outcome<()> {
        let new_line = format!("\n{}", include.margin);
        self.spend(part.text.len() + part.text.lines().count() * new_line.len())?;

        let longest_run = part.text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(3.max(longest_run + 1));
        if let Some(language) = include.listing {
            splice.put(&format!("{fence}{language}{new_line}"), host, include.span.clone());
        }

        let mut start = 0;
        for (end, _) in part.text.match_indices('\n').filter(|_| !include.margin.is_empty()) {
            splice.copy(part, start..end);
            splice.put(&new_line, host, include.span.clone());
            start = end + 1;
        }
        splice.copy(part, start..part.text.len());

        if include.listing.is_some() {
            splice.put(&format!("{new_line}{fence}"), host, include.span.clone());
        }
        Ok(())
    }
}

/// Some lines of a file, with no line end after the last.
fn excerpt(file: &Arc<Source>, mut lines: Vec<Span>) -> Arc<Source> {
    lines.dedup_by(|line, run| {
        let follows = line.start == run.end + 1;
        if follows {
            run.end = line.end;
        }
        follows
    });

    let mut splice = Splice::default();
    for (k, run) in lines.iter().enumerate() {
        splice.copy(file, run.start..run.end + usize::from(k + 1 < lines.len()));
    }
    splice.finish(&file.path)
}
