//! `content/book.toml`.

use super::files::{Files, SETTINGS};
use super::macros::MacroSetting;
use super::metadata;
use super::wording::{NameList, Wording};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::Labels;
use crate::base::source::Source;
pub use crate::document::Numbering;
use crate::syntax::front_matter::read_toml;
use serde::Deserialize;
use std::collections::BTreeMap;
use std::num::NonZeroU32;
use std::sync::Arc;
use toml::Spanned;

/// The `journal` of a book or of one of its parts.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Journal {
    pub title: Wording,
    pub volume: Wording,
    pub issue: Wording,
    pub date: Wording,
    pub editor: Wording,
    pub issn: Wording,
    pub note: Wording,
}

/// A `[[part]]`.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, expecting = "struct Part")]
pub struct BookPart {
    pub title: Wording,
    pub chapters: Vec<Spanned<String>>,
    pub journal: Option<Journal>,
}

/// What an id or a name belongs to.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Naming {
    /// Any chapter can use it as it is, so no two chapters can have one id.
    #[default]
    Book,
    /// Other chapters reach it as `chapter::name`.
    Chapter,
}

/// How a citation names a work.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum CitationStyle {
    /// (Ball 1905), from a list in the order of the alphabet.
    #[default]
    AuthorYear,
    /// \[1\], from a list in the order of first citations.
    Numeric,
}

/// Whether a fault stops the build.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Strictness {
    #[default]
    Error,
    Warn,
}

/// Which changes to a released book need an erratum.
#[derive(Debug, Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum CorrectionPolicy {
    /// Those to figures and named values, and the removal of anything with a number.
    #[default]
    Standard,
    /// Any that a reader could see.
    Strict,
}

/// What `book.toml` says. A book without one has the defaults.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Settings {
    pub title: Wording,
    pub description: Wording,
    #[serde(alias = "author")]
    pub authors: NameList,
    language: Option<Spanned<String>>,
    base_url: Option<Spanned<String>>,
    pub chapters: Vec<Spanned<String>>,
    #[serde(rename = "part", alias = "parts")]
    pub parts: Vec<BookPart>,
    pub journal: Option<Journal>,
    pub numbering: Numbering,
    /// Whether released things give up their numbers, and are counted afresh.
    pub renumber: bool,
    pub corrections: CorrectionPolicy,
    pub names: Naming,
    pub bibliography: Option<Spanned<String>>,
    pub citations: CitationStyle,
    pub smart_punctuation: bool,
    pub print_checks: bool,
    /// The most mebibytes that its values and figures may keep.
    pub memory: Option<NonZeroU32>,
    pub dead_links: Option<Strictness>,
    pub macros: Option<Spanned<MacroSetting>>,
    #[serde(rename = "labels")]
    own_labels: BTreeMap<String, Spanned<String>>,
    #[serde(skip)]
    pub labels: Labels,
    #[serde(skip)]
    pub source: Option<Arc<Source>>,
}

impl Settings {
    /// Reads and validates a book's settings.
    pub fn load(files: &Files, labels: Labels, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        if !files.has_settings {
            return Ok(Self { labels, ..Self::default() });
        }

        let source = files.read(SETTINGS, problems)?;
        let settings = read_toml::<Self>(&source.text, 0..source.text.len())
            .and_then(|settings| Self { labels, ..settings }.validated())
            .map_err(|error| error.within(&source))?;
        problems.extend(settings.doubts(&source.text).into_iter().map(|own| own.within(&source)));
        Ok(Self { source: Some(source), ..settings })
    }

    /// Warnings about what `text`, the whole file, would have published.
    fn doubts(&self, text: &str) -> Vec<Diagnostic> {
        let mut doubts = Vec::new();
        for journal in self.parts.iter().flat_map(|part| &part.journal).chain(&self.journal) {
            doubts.extend(metadata::check_date(&journal.date.0, text, 0..text.len()));
            doubts.extend(metadata::check_issn(&journal.issn.0, text));
        }

        if let Some(url) = &self.base_url
            && url.get_ref().contains(|c: char| c.is_whitespace() || "?#\\".contains(c))
        {
            let warning =
                Diagnostic::warning("an address for a site has no space, `?`, `#` or `\\`");
            doubts.push(warning.at(url.span()).help("remove it, or write a space as `%20`"));
        }
        doubts
    }

    fn validated(mut self) -> Outcome<Self> {
        if let Some(url) = &self.base_url
            && !["http://", "https://", "/"].iter().any(|start| url.get_ref().starts_with(start))
        {
            let example = "https://example.org/book/";
            bail!(url.span() => "`base-url` is where the site is published, such as `{example}`");
        }

        if let Some(language) = &self.language
            && !is_language_tag(language.get_ref())
        {
            bail!(language.span() => "`language` is a tag such as `en` or `pt-BR`");
        }

        for (key, wording) in &self.own_labels {
            self.labels.set(key, wording.get_ref()).map_err(|error| error.at(wording.span()))?;
        }
        Ok(self)
    }

    /// A tag such as `en`.
    pub fn language(&self) -> &str {
        self.language.as_ref().map_or("en", |language| language.get_ref())
    }

    /// Where the site is published, with a final slash.
    pub fn base_url(&self) -> Option<String> {
        let url = self.base_url.as_ref()?.get_ref().trim_end().trim_end_matches('/');
        Some(format!("{}/", url.replace(' ', "%20")))
    }

    /// Gives a message a place in `book.toml`.
    pub fn locate<T>(&self, setting: &Spanned<T>, message: Diagnostic) -> Diagnostic {
        let message = message.at(setting.span());
        match &self.source {
            Some(source) => message.within(source),
            None => message,
        }
    }
}

fn is_language_tag(tag: &str) -> bool {
    tag.split('-').all(|part| {
        (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
    })
}
