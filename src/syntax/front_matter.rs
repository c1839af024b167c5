//! Settings at the head of a chapter: YAML between `---` lines, or TOML between `+++` lines.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use serde::de::DeserializeOwned;

pub struct FrontMatter {
    pub inside: Span,
    is_toml: bool,
    /// Where the chapter's text begins.
    pub end: usize,
}

/// A `---` that no `key:` follows is a rule, as it is in plain Markdown.
pub fn find(text: &str) -> Outcome<Option<FrontMatter>> {
    let mut lines = text.split_inclusive('\n');
    let opening = lines.next().unwrap_or("");
    let fence = opening.trim_end();
    let first =
        lines.clone().find(|line| !line.trim().is_empty() && !line.starts_with('#')).unwrap_or("");
    let is_key = |key: &str| {
        !key.is_empty()
            && key.trim_end().chars().all(|c| c.is_alphanumeric() || "-_\"'".contains(c))
    };
    let has_key = first
        .split_once(':')
        .is_some_and(|(key, rest)| is_key(key) && rest.starts_with(char::is_whitespace));
    if fence != "+++" && !(fence == "---" && has_key) {
        return Ok(None);
    }
    let mut at = opening.len();
    for line in lines {
        if line.trim_end() == fence || (fence == "---" && line.trim_end() == "...") {
            return Ok(Some(FrontMatter {
                inside: opening.len()..at,
                is_toml: fence == "+++",
                end: at + line.len(),
            }));
        }
        at += line.len();
    }
    Err(Diagnostic::error("this front matter is never closed")
        .at(0..3)
        .help(format!("end it with a line `{fence}`")))
}

impl FrontMatter {
    pub fn read<T: DeserializeOwned>(&self, text: &str) -> Outcome<T> {
        if self.is_toml {
            return read_toml(text, self.inside.clone());
        }
        let yaml = &text[self.inside.clone()];
        serde_saphyr::from_str(yaml).map_err(|error| {
            let line = error.location().map_or(1, |place| place.line() as usize);
            let before: usize =
                yaml.split_inclusive('\n').take(line.saturating_sub(1)).map(str::len).sum();
            let message = error.without_snippet().to_string();
            Diagnostic::error(format!(
                "bad front matter: {}",
                message.split(" at line ").next().unwrap_or("")
            ))
            .at(self.inside.start + before..self.inside.end)
            .help("put a value in quotes if it holds a colon or starts with a bracket")
        })
    }
}

const TYPESET: &str =
    "this line has a no-break space or a curly quote; outside text, TOML takes only plain ones";

/// Whether the line at a place has a word processor's spaces or quotes.
fn is_typeset(toml: &str, at: usize) -> bool {
    let mut end = 0;
    let line = toml.split_inclusive('\n').find(|line| {
        end += line.len();
        end > at
    });
    line.is_some_and(|line| line.contains(['\u{a0}', '\u{202f}', '“', '”', '‘']))
}

pub fn read_toml<T: DeserializeOwned>(text: &str, span: Span) -> Outcome<T> {
    toml::from_str(&text[span.clone()]).map_err(|error| {
        let at = error.span().unwrap_or(0..0);
        // Serde lists every field; the nearest is more use.
        let mut quoted = error.message().split('`').skip(1).step_by(2);
        match quoted.next().filter(|_| error.message().starts_with("unknown field")) {
            Some(field) => Diagnostic::unknown("setting", field, quoted),
            None if is_typeset(&text[span.clone()], at.start) => {
                Diagnostic::error(error.message().trim()).help(TYPESET)
            }
            None => Diagnostic::error(error.message().trim()),
        }
        .at(span.start + at.start..span.start + at.end)
    })
}
