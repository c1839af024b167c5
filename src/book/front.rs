//! What the front matter of a chapter may say.

use super::metadata;
use super::wording::{NameList, Wording};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::source::Span;
use crate::base::suggestions;
use crate::syntax::front_matter;
use serde::Deserialize;
use serde::de::IgnoredAny;
use std::collections::BTreeMap;

/// The keys that a misspelt one is likely to stand for.
const KEYS: [&str; 6] = ["title", "subtitle", "authors", "abstract", "description", "date"];

/// A chapter's front matter. Keys that mean something to other generators are let through.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct Front {
    pub title: Wording,
    pub subtitle: Wording,
    #[serde(alias = "author")]
    pub authors: NameList,
    #[serde(rename = "abstract")]
    pub summary: Wording,
    pub description: Wording,
    pub date: Wording,
    pub doi: Wording,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// The front matter of a chapter, and where the text after it starts.
pub fn read(text: &str, problems: &mut Vec<Diagnostic>) -> (Front, usize) {
    let Some(matter) = front_matter::find(text).report(problems).flatten() else {
        return (Front::default(), 0);
    };
    let mut front: Front = matter.read(text).report(problems).unwrap_or_default();

    warn_of_misspellings(&front, text, &matter.inside, problems);
    warn_of_directives(text, &matter.inside, problems);
    problems.extend(metadata::check_date(&front.date.0, text, matter.inside.clone()));

    // A DOI may be written as an address.
    if let Some(start) = front.doi.0.find("10.") {
        front.doi.0.drain(..start);
    }
    (front, matter.end)
}

fn warn_of_misspellings(front: &Front, text: &str, inside: &Span, problems: &mut Vec<Diagnostic>) {
    for key in front.others.keys().filter(|key| key.len() > 4) {
        if let Some(near) = suggestions::nearest(key, KEYS) {
            let at = inside.start + text[inside.clone()].find(key.as_str()).unwrap_or(0);
            let warning = Diagnostic::warning(format!("`{key}` is ignored"));
            problems.push(warning.at(at..at + key.len()).help(format!("did you mean `{near}`?")));
        }
    }
}

fn warn_of_directives(text: &str, inside: &Span, problems: &mut Vec<Diagnostic>) {
    for (offset, _) in text[inside.clone()].match_indices("<<") {
        let at = inside.start + offset;
        if text[at + 2..].starts_with(char::is_alphabetic) {
            let message = "front matter is plain text, so this directive is not run";
            problems.push(Diagnostic::warning(message).at(at..at + 2));
        }
    }
}
