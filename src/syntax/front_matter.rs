//! Settings at the head of a chapter: YAML between `---` lines, or TOML between `+++` lines.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use serde::de::DeserializeOwned;

/// Front matter that has been found, and not yet read.
pub struct FrontMatter {
    /// What is between the two fences.
    pub inside: Span,
    is_toml: bool,
    /// Where the chapter's text begins.
    pub end: usize,
}

/// The front matter of a chapter, if it has any.
pub fn find(text: &str) -> Outcome<Option<FrontMatter>> {
    let mut lines = text.split_inclusive('\n');
    let opening = lines.next().unwrap_or("");
    let fence = opening.trim_end();

    // A `---` that no `key:` follows is a rule, as it is in plain Markdown.
    let is_toml = fence == "+++";
    let is_yaml = fence == "---" && starts_with_key(lines.clone());
    if !is_toml && !is_yaml {
        return Ok(None);
    }

    let mut at = opening.len();
    for line in lines {
        if line.trim_end() == fence || (is_yaml && line.trim_end() == "...") {
            let inside = opening.len()..at;
            return Ok(Some(FrontMatter { inside, is_toml, end: at + line.len() }));
        }
        at += line.len();
    }

    Err(Diagnostic::error("this front matter is never closed")
        .at(0..3)
        .help(format!("end it with a line `{fence}`")))
}

/// Whether the first line that is neither blank nor a comment starts `key: `.
fn starts_with_key<'a>(mut lines: impl Iterator<Item = &'a str>) -> bool {
    let first = lines.find(|line| !line.trim().is_empty() && !line.starts_with('#'));
    let Some((key, rest)) = first.and_then(|line| line.split_once(':')) else { return false };

    let is_key_char = |c: char| c.is_alphanumeric() || "-_\"'".contains(c);
    !key.is_empty()
        && key.trim_end().chars().all(is_key_char)
        && rest.starts_with(char::is_whitespace)
}

impl FrontMatter {
    /// Reads the settings from the chapter in which they were found.
    pub fn read<T: DeserializeOwned>(&self, text: &str) -> Outcome<T> {
        let span = self.inside.clone();
        if self.is_toml { read_toml(text, span) } else { read_yaml(text, span) }
    }
}

fn read_yaml<T: DeserializeOwned>(text: &str, span: Span) -> Outcome<T> {
    let yaml = &text[span.clone()];
    serde_saphyr::from_str(yaml).map_err(|error| {
        let line = error.location().map_or(1, |place| place.line() as usize);
        let earlier_lines = yaml.split_inclusive('\n').take(line.saturating_sub(1));
        let line_start = span.start + earlier_lines.map(str::len).sum::<usize>();

        let message = error.without_snippet().to_string();
        let reason = message.split(" at line ").next().unwrap_or("");
        Diagnostic::error(format!("bad front matter: {reason}"))
            .at(line_start..span.end)
            .help("put a value in quotes if it holds a colon or starts with a bracket")
    })
}

/// Reads a span of `text` as TOML.
pub fn read_toml<T: DeserializeOwned>(text: &str, span: Span) -> Outcome<T> {
    let toml = &text[span.clone()];
    toml::from_str(toml).map_err(|error| {
        let at = error.span().unwrap_or(0..0);
        let error = explain_toml(error.message(), line_at(toml, at.start));
        error.at(span.start + at.start..span.start + at.end)
    })
}

/// The TOML reader's message about a line, with the likely way out.
fn explain_toml(message: &str, line: &str) -> Diagnostic {
    // Serde lists every field; the nearest is more use.
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown field")
        && let Some(field) = quoted.next()
    {
        return Diagnostic::unknown("setting", field, quoted);
    }

    let error = Diagnostic::error(message.trim());
    if !line.contains(['\u{a0}', '\u{202f}', '“', '”', '‘']) {
        return error;
    }
    error.help(
        "this line has a no-break space or a curly quote; outside text, TOML takes only plain ones",
    )
}

/// The line that holds an offset, or nothing at the very end.
fn line_at(text: &str, offset: usize) -> &str {
    let mut end = 0;
    for line in text.split_inclusive('\n') {
        end += line.len();
        if end > offset {
            return line;
        }
    }
    ""
}
