//! What a book keeps from the settings of the tool that it was written for: its list of chapters,
//! its title, its authors and its macros.

use super::files::{CONTENT, Files};
use super::macros::OtherMacros;
use super::settings::{Settings, Strictness};
use super::wording::{NameList, Wording};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::source::Source;
use crate::syntax::front_matter::read_toml;
use crate::syntax::markdown::foreign::contents::{self, ContentsEntry};
use serde::Deserialize;
use serde_json::Value;
use std::collections::HashSet;
use std::sync::Arc;

/// What the tool that a book has moved in from has to say about it.
#[derive(Default)]
pub struct OtherTool {
    /// `None` if `book.toml` has a list of its own.
    pub contents: Option<OtherContents>,
    pub macros: Vec<OtherMacros>,
}

/// Another tool's list of chapters.
pub struct OtherContents {
    pub source: Arc<Source>,
    pub entries: Vec<ContentsEntry>,
    /// Whether that tool also publishes the chapters that are not listed.
    pub publishes_rest: bool,
}

/// Where a tool keeps what. Each place is a JSON pointer.
struct SettingsFile {
    name: &'static str,
    title: &'static str,
    authors: &'static str,
    contents: &'static [&'static str],
}

const MKDOCS: &str = "mkdocs.yml";

const FILES: [SettingsFile; 6] = [
    SettingsFile {
        name: "../book.toml",
        title: "/book/title",
        authors: "/book/authors",
        contents: &[],
    },
    SettingsFile {
        name: "_quarto.yml",
        title: "/book/title",
        authors: "/book/author",
        contents: &["/book/chapters", "/book/appendices"],
    },
    SettingsFile { name: "_config.yml", title: "/title", authors: "/author", contents: &[] },
    SettingsFile {
        name: "_toc.yml",
        title: "/title",
        authors: "/author",
        contents: &["/root", "/parts", "/chapters", "/sections"],
    },
    SettingsFile {
        name: "myst.yml",
        title: "/project/title",
        authors: "/project/authors",
        contents: &["/project/toc"],
    },
    SettingsFile {
        name: MKDOCS,
        title: "/site_name",
        authors: "/site_author",
        contents: &["/nav"],
    },
];

/// Whether a book has the settings of Jupyter Book or MyST.
pub fn is_myst(files: &Files) -> bool {
    ["_toc.yml", "myst.yml"].iter().any(|name| files.assets.contains(*name))
}

/// Fills in the title and authors that `book.toml` lacks. `None` if the book has not moved in.
pub fn adopt(
    files: &Files,
    settings: &mut Settings,
    problems: &mut Vec<Diagnostic>,
) -> Option<OtherTool> {
    let has_own_list = !settings.chapters.is_empty() || !settings.parts.is_empty();
    let mut found = in_markdown(files, "SUMMARY.md", false);
    let mut all = Vec::new();
    let mut macros = Vec::new();

    for file in &FILES {
        let Some(source) = read(files, file.name) else { continue };
        match parse(&source) {
            Ok(values) => {
                let contents = || file.contents(&values, &source, files);
                found = found.or_else(|| contents().filter(|list| list.is_about(files)));
                macros.extend(OtherMacros::among(&values, &source));
                all.push((file, values));
            }
            Err(_) if has_own_list || file.contents.is_empty() => {}
            Err(error) => problems.push(error.with_severity(Severity::Warning).within(&source)),
        }
    }

    // Without a list of chapters, such a file may be there for quite another program.
    let found = found?;
    if has_own_list {
        return Some(OtherTool { contents: None, macros });
    }

    for (file, values) in all {
        file.lend_names(&values, settings);
    }

    // Those tools publish a dead link, so a book that has lived in one is likely to have some.
    settings.dead_links.get_or_insert(Strictness::Warn);
    Some(OtherTool { contents: Some(found), macros })
}

impl OtherContents {
    /// A list beside `content/` may be that of another site in the same repository.
    fn is_about(&self, files: &Files) -> bool {
        let known: HashSet<&String> = files.markdown.iter().collect();
        let exists = self.entries.iter().filter_map(|entry| match entry {
            ContentsEntry::Chapter(path, _) => Some(known.contains(path)),
            ContentsEntry::Part(_) | ContentsEntry::Gap => None,
        });
        let (here, elsewhere): (Vec<bool>, Vec<bool>) = exists.partition(|exists| *exists);
        self.source.path.starts_with(CONTENT) || here.len() > elsewhere.len()
    }
}

/// A file in `content/`, or beside it, where MkDocs has its settings.
fn read(files: &Files, name: &str) -> Option<Arc<Source>> {
    let is_beside = name == MKDOCS && !files.assets.contains(name);
    let written = if is_beside { format!("../{name}") } else { name.into() };
    if !files.path(&written).is_file() {
        return None;
    }

    let (path, shown) = files.locate("", &written).ok()?;
    Source::read(&path, &shown, &mut Vec::new()).ok()
}

fn parse(source: &Source) -> Outcome<Value> {
    if source.path.ends_with(".toml") {
        return read_toml(&source.text, 0..source.text.len());
    }

    serde_saphyr::from_str(&source.text).map_err(|error| {
        let reason = error.without_snippet().to_string();
        Diagnostic::error(format!("this file cannot be read, so it sets no order: {reason}"))
    })
}

fn in_markdown(files: &Files, name: &str, publishes_rest: bool) -> Option<OtherContents> {
    let source = read(files, name).filter(|source| source.path.starts_with(CONTENT))?;
    Some(OtherContents { entries: contents::read(&source.text)?, source, publishes_rest })
}

impl SettingsFile {
    fn lend_names(&self, values: &Value, settings: &mut Settings) {
        let title = values.pointer(self.title).and_then(|title| Wording::deserialize(title).ok());
        if let Some(title) = title.filter(|_| settings.title.0.is_empty()) {
            settings.title = title;
        }

        let names =
            values.pointer(self.authors).and_then(|names| NameList::deserialize(names).ok());
        if let Some(names) = names.filter(|_| settings.authors.0.is_empty()) {
            settings.authors = names;
        }
    }

    fn contents(
        &self,
        values: &Value,
        source: &Arc<Source>,
        files: &Files,
    ) -> Option<OtherContents> {
        let publishes_rest = self.name == MKDOCS;
        let mut list = ContentsWalk { text: &source.text, done: 0, entries: Vec::new() };
        for place in self.contents.iter().filter_map(|place| values.pointer(place)) {
            list.add(place, true);
        }
        if !list.entries.is_empty() {
            return Some(OtherContents {
                source: source.clone(),
                entries: list.entries,
                publishes_rest,
            });
        }

        // A plugin of MkDocs keeps the list in Markdown.
        let mut plugins = values.get("plugins")?.as_array()?.iter();
        let name = plugins.find_map(|plugin| plugin.pointer("/literate-nav/nav_file")?.as_str())?;
        in_markdown(files, name, publishes_rest)
    }
}

/// Flattens a list of chapters in YAML. Only its outermost groups are parts.
struct ContentsWalk<'a> {
    text: &'a str,
    /// How far the names have been found in the text.
    done: usize,
    entries: Vec<ContentsEntry>,
}

impl ContentsWalk<'_> {
    fn add(&mut self, value: &Value, is_outermost: bool) {
        match value {
            Value::String(path) => self.chapter(path),
            Value::Array(items) => {
                for item in items {
                    self.add(item, is_outermost);
                }
            }
            Value::Object(_) => self.group(value, is_outermost),
            Value::Null | Value::Bool(_) | Value::Number(_) => {}
        }
    }

    fn chapter(&mut self, path: &str) {
        if path.contains("://") || path == "---" {
            return;
        }

        let found = self.text[self.done..].find(path).map(|at| self.done + at);
        let span = found.map_or(self.done..self.done, |at| at..at + path.len());
        self.done = span.end;
        self.entries.push(ContentsEntry::Chapter(path.into(), span));
    }

    fn group(&mut self, group: &Value, is_outermost: bool) {
        let any = |keys: &[&str]| keys.iter().find_map(|key| group.get(key));
        let mut page = any(&["file", "href", "glob", "pattern"]).and_then(Value::as_str);
        let mut title = any(&["part", "caption", "title"]).and_then(Value::as_str);
        let mut members = any(&["chapters", "sections", "children"]);

        // In MkDocs the one key is the title, and in Quarto a part may be a page.
        if page.is_none() && members.is_none() {
            let only = group.as_object().and_then(|fields| fields.iter().next());
            (title, members) = only.map(|(key, value)| (key.as_str(), value)).unzip();
            members = members.filter(|_| group.get("url").is_none());
        } else if title.is_some_and(|title| title.ends_with("md") && title.contains('.')) {
            page = title.take();
        }

        let is_part = is_outermost && page.is_none() && members.is_some_and(Value::is_array);
        let title = title.filter(|_| is_part);
        self.entries.extend(title.map(|title| ContentsEntry::Part(title.into())));
        if let Some(page) = page {
            self.chapter(page);
        }
        if let Some(members) = members {
            self.add(members, false);
        }
        self.entries.extend(title.map(|_| ContentsEntry::Gap));
    }
}
