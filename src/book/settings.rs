//! `content/book.toml`, and the front matter of chapters.

use super::files::{self, Files, SETTINGS};
use super::wording::{Names, Text};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::Labels;
use crate::base::source::Source;
use crate::syntax::front_matter::read_toml;
use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;
use toml::Spanned;

#[derive(Debug, Clone, Default, Deserialize, Serialize)]
#[serde(default, deny_unknown_fields)]
pub struct Journal {
    pub title: Text,
    pub volume: Text,
    pub issue: Text,
    pub date: Text,
    pub editor: Text,
    pub issn: Text,
    pub note: Text,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Part {
    pub title: Text,
    chapters: Vec<Spanned<String>>,
    pub journal: Option<Journal>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Numbering {
    /// 1, 2, 3 throughout.
    #[default]
    Book,
    /// 2.1, 2.2 in the second chapter.
    Chapter,
    /// From 1 again in each chapter.
    Article,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    #[default]
    Error,
    Warn,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Text,
    pub description: Text,
    #[serde(alias = "author")]
    pub authors: Names,
    language: Option<Spanned<String>>,
    base_url: Option<Spanned<String>>,
    chapters: Vec<Spanned<String>>,
    #[serde(rename = "part", alias = "parts")]
    pub parts: Vec<Part>,
    pub journal: Option<Journal>,
    pub numbering: Numbering,
    pub bibliography: Option<Spanned<String>>,
    pub smart_punctuation: bool,
    pub dead_links: Strictness,
    pub macros: BTreeMap<String, Spanned<String>>,
    #[serde(rename = "labels")]
    own_labels: BTreeMap<String, Spanned<String>>,
    #[serde(skip)]
    pub labels: Labels,
    #[serde(skip)]
    pub source: Option<Arc<Source>>,
}

/// Keys that mean something to other generators are let through.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Front {
    pub title: Text,
    pub subtitle: Text,
    #[serde(alias = "author")]
    pub authors: Names,
    #[serde(rename = "abstract")]
    pub summary: Text,
    pub description: Text,
    pub date: Text,
    pub doi: Text,
    #[serde(flatten)]
    pub others: BTreeMap<String, IgnoredAny>,
}

impl Front {
    pub const KEYS: [&str; 6] = ["title", "subtitle", "authors", "abstract", "description", "date"];
}

impl Settings {
    pub fn load(files: &Files, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        if !files.has_settings {
            return Ok(Self::default());
        }
        let source = files.read(SETTINGS, problems)?;
        let settings =
            read_toml::<Self>(&source.text, 0..source.text.len()).and_then(Self::validated);
        Ok(Self {
            source: Some(source.clone()),
            ..settings.map_err(|error| error.within(&source))?
        })
    }

    fn validated(mut self) -> Outcome<Self> {
        if let Some(url) = self.base_url.as_ref().filter(|url| {
            !["http://", "https://", "/"].iter().any(|start| url.get_ref().starts_with(start))
        }) {
            bail!(url.span() => "`base-url` is where the site is published, such as `https://example.org/book/`");
        }
        let is_tag = |tag: &str| {
            tag.split('-').all(|part| {
                (1..=8).contains(&part.len()) && part.bytes().all(|b| b.is_ascii_alphanumeric())
            })
        };
        if let Some(language) =
            self.language.as_ref().filter(|language| !is_tag(language.get_ref()))
        {
            bail!(language.span() => "`language` is a tag such as `en` or `pt-BR`");
        }
        for (key, wording) in &self.own_labels {
            self.labels.set(key, wording.get_ref()).map_err(|error| error.at(wording.span()))?;
        }
        Ok(self)
    }

    pub fn language(&self) -> &str {
        self.language.as_ref().map_or("en", |language| language.get_ref())
    }

    /// With a final slash.
    pub fn base_url(&self) -> Option<String> {
        self.base_url.as_ref().map(|url| format!("{}/", url.get_ref().trim_end_matches('/')))
    }

    /// Gives a message a place in `book.toml`.
    pub fn locate<T>(&self, setting: &Spanned<T>, message: Diagnostic) -> Diagnostic {
        self.source.iter().fold(message.at(setting.span()), Diagnostic::within)
    }

    /// The chapters in order, each with its part.
    pub fn chapter_order(
        &self,
        files: &Files,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<(String, Option<usize>)> {
        let in_parts = self
            .parts
            .iter()
            .enumerate()
            .flat_map(|(k, part)| part.chapters.iter().map(move |name| (name, Some(k))));
        let listed: Vec<_> =
            self.chapters.iter().map(|name| (name, None)).chain(in_parts).collect();
        if listed.is_empty() {
            if files.markdown.iter().any(|path| path == "SUMMARY.md") {
                let warning =
                    Diagnostic::warning("this is read as a chapter, and does not set their order");
                problems.push(
                    warning
                        .in_file(&format!("{}/SUMMARY.md", files::CONTENT))
                        .help(format!("list them under `chapters` in `{SETTINGS}`")),
                );
            }
            return files.markdown.iter().map(|path| (path.clone(), None)).collect();
        }
        let mut known: HashMap<String, &String> =
            files.markdown.iter().map(|path| (files::loosely(path), path)).collect();
        known.extend(files.markdown.iter().map(|path| (path.clone(), path)));
        let (mut order, mut seen) = (Vec::new(), HashSet::new());
        for (name, part) in listed {
            let written = files::join("", &name.get_ref().replace('\\', "/")).unwrap_or_default();
            let found = [written.clone(), files::loosely(&written), format!("{written}.md")]
                .iter()
                .find_map(|path| known.get(path).copied());
            let fault = match found {
                Some(path) if seen.insert(path) => {
                    order.push((path.clone(), part));
                    continue;
                }
                Some(path) => Diagnostic::error(format!("`{path}` is listed twice")),
                None => Diagnostic::unknown(
                    "chapter",
                    name.get_ref(),
                    files.markdown.iter().map(String::as_str),
                ),
            };
            problems.push(self.locate(name, fault));
        }
        for path in files.markdown.iter().filter(|path| !seen.contains(path)) {
            let warning = Diagnostic::warning(format!(
                "this chapter is not listed in `{SETTINGS}`, so it is left out"
            ));
            problems.push(warning.in_file(&format!("{}/{path}", files::CONTENT)));
        }
        order
    }
}
