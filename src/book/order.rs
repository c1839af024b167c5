//! The order of a book's chapters: as `book.toml` or another tool lists them, or else by name.

use super::files::{CONTENT, Files, SETTINGS};
use super::other_settings::OtherContents;
use super::settings::{BookPart, Settings};
use super::wording::Wording;
use crate::base::diagnostic::{Diagnostic, Severity};
use crate::base::paths;
use crate::base::source::{Source, Span};
use crate::syntax::markdown::foreign::contents::ContentsEntry;
use serde::Deserialize;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// A chapter in the order of the book.
pub struct ListedChapter {
    /// From `content/`.
    pub path: String,
    pub part: Option<usize>,
    /// False if no list names it. Then it is no chapter if another includes it.
    pub is_named: bool,
}

/// Which of the Markdown files are chapters.
#[derive(Default)]
pub struct ChapterOrder {
    pub chapters: Vec<ListedChapter>,
    /// The others, each with the warning to give unless a chapter includes it.
    pub left_out: Vec<(String, Diagnostic)>,
}

/// A chapter as some list names it.
struct ChapterName {
    written: String,
    span: Span,
    part: Option<usize>,
}

impl ChapterOrder {
    /// Quadrille's own list wins over another tool's, whose parts are added to the settings.
    pub fn of(
        files: &Files,
        settings: &mut Settings,
        other: Option<OtherContents>,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut order = Self::default();
        let own = own_names(settings);

        if let Some(source) = settings.source.as_ref().filter(|_| !own.is_empty()) {
            problems.extend(order.add(files, own, source));
            order.leave_out_rest(files, SETTINGS);
        } else if let Some(OtherContents { source, entries, publishes_rest }) = other {
            let names = other_names(entries, settings);
            let faults = order.add(files, names, &source);
            problems.extend(faults.into_iter().map(|fault| fault.with_severity(Severity::Warning)));

            let own_path = source.path.strip_prefix(&format!("{CONTENT}/")).unwrap_or("");
            if publishes_rest || order.chapters.is_empty() {
                order.add_rest(files, own_path);
            } else {
                let list = source.path.rsplit('/').next().unwrap_or("");
                order.add_released(files, list, problems);
                order.leave_out_rest(files, list);
                order.left_out.retain(|(path, _)| path != own_path);
            }
        } else {
            order.add_rest(files, "");
        }
        order
    }

    /// Adds the chapters of a list, and returns its faults.
    fn add(
        &mut self,
        files: &Files,
        names: Vec<ChapterName>,
        list: &Arc<Source>,
    ) -> Vec<Diagnostic> {
        // An exact name wins over one that differs in case.
        let mut known: HashMap<String, &String> =
            files.markdown.iter().map(|path| (paths::loosely(path), path)).collect();
        known.extend(files.markdown.iter().map(|path| (path.clone(), path)));

        let mut faults = Vec::new();
        let mut seen = HashSet::new();
        for ChapterName { written, span, part } in names {
            let fault = match find_chapter(&written, &known) {
                Some(path) if seen.insert(path) => {
                    self.chapters.push(ListedChapter { path: path.clone(), part, is_named: true });
                    continue;
                }
                Some(path) => Diagnostic::error(format!("`{path}` is listed twice")),
                None => Diagnostic::unknown(
                    "chapter",
                    &written,
                    files.markdown.iter().map(String::as_str),
                ),
            };
            faults.push(fault.at(span).within(list));
        }
        faults
    }

    fn rest<'a>(&self, files: &'a Files) -> Vec<&'a String> {
        let listed: HashSet<&String> = self.chapters.iter().map(|chapter| &chapter.path).collect();
        files.markdown.iter().filter(|path| !listed.contains(path)).collect()
    }

    fn add_rest(&mut self, files: &Files, except: &str) {
        for path in self.rest(files).into_iter().filter(|path| *path != except) {
            self.chapters.push(ListedChapter { path: path.clone(), part: None, is_named: false });
        }
    }

    /// Keeps the chapters that an edition has figures from. A book may have been released while
    /// another tool's list had no say in it, and must not lose them now.
    fn add_released(&mut self, files: &Files, list: &str, problems: &mut Vec<Diagnostic>) {
        let released = released_chapters(files);
        for path in self.rest(files).into_iter().filter(|path| released.contains(*path)) {
            let message = format!("this chapter is not listed in `{list}`, but has been released");
            let warning = Diagnostic::warning(message).in_file(&format!("{CONTENT}/{path}"));
            problems
                .push(warning.help("it follows the rest until you list it, or remove its file"));
            self.chapters.push(ListedChapter { path: path.clone(), part: None, is_named: false });
        }
    }

    fn leave_out_rest(&mut self, files: &Files, list: &str) {
        for path in self.rest(files) {
            let message = format!("this chapter is not listed in `{list}`, so it is left out");
            let warning = Diagnostic::warning(message).in_file(&format!("{CONTENT}/{path}"));
            self.left_out.push((path.clone(), warning));
        }
    }
}

/// A record that cannot be read is passed over here, and reported when editions are checked.
fn released_chapters(files: &Files) -> HashSet<String> {
    #[derive(Deserialize)]
    struct RecordOutline {
        #[serde(alias = "articles")]
        items: Vec<ItemOutline>,
    }
    #[derive(Deserialize)]
    struct ItemOutline {
        chapter: String,
    }

    let read = |path: &String| {
        let text = std::fs::read_to_string(files.path(path)).ok()?;
        serde_json::from_str::<RecordOutline>(text.trim_start_matches('\u{feff}')).ok()
    };
    let items = files.editions.iter().filter_map(read).flat_map(|record| record.items);
    items.map(|item| item.chapter).collect()
}

fn own_names(settings: &Settings) -> Vec<ChapterName> {
    let mut listed: Vec<_> = settings.chapters.iter().map(|name| (name, None)).collect();
    for (index, part) in settings.parts.iter().enumerate() {
        listed.extend(part.chapters.iter().map(|name| (name, Some(index))));
    }

    let named = listed.into_iter();
    named
        .map(|(name, part)| ChapterName {
            written: name.get_ref().clone(),
            span: name.span(),
            part,
        })
        .collect()
}

fn other_names(entries: Vec<ContentsEntry>, settings: &mut Settings) -> Vec<ChapterName> {
    let mut names = Vec::new();
    let mut title = None;
    let mut part = None;

    for entry in entries {
        match entry {
            ContentsEntry::Part(words) => title = Some(words),
            ContentsEntry::Gap => (title, part) = (None, None),
            ContentsEntry::Chapter(written, span) => {
                if let Some(title) = title.take() {
                    part = Some(settings.parts.len());
                    settings.parts.push(BookPart { title: Wording(title), ..BookPart::default() });
                }
                names.push(ChapterName { written, span, part });
            }
        }
    }
    names
}

/// A chapter may be listed in another case, with backslashes, or without its ending.
fn find_chapter<'a>(name: &str, known: &HashMap<String, &'a String>) -> Option<&'a String> {
    let written = paths::join("", &name.replace('\\', "/")).unwrap_or_default();
    let spellings = [
        written.clone(),
        paths::loosely(&written),
        format!("{written}.md"),
        format!("{written}.qmd"),
        written.replace(".qmd", ".md"),
    ];
    spellings.iter().find_map(|path| known.get(path).copied())
}
