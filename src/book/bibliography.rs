//! Works from BibTeX files, cited by author and year.

use super::files::Files;
use super::settings::Settings;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::labels::Labels;
use crate::base::text;
use biblatex::{ChunksExt, Entry, Person};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

#[derive(Debug, Clone)]
pub struct Work {
    /// As a citation gives them: family names.
    pub names: String,
    /// With a letter if the same authors have several works that year.
    pub year: String,
    pub authors: String,
    pub title: String,
    /// The journal or book that holds it.
    pub container: String,
    /// Volume, pages, publisher and so on.
    pub details: Vec<String>,
    pub url: Option<String>,
}

#[derive(Default)]
pub struct Bibliography {
    works: BTreeMap<String, Work>,
    is_damaged: bool,
}

impl Work {
    fn of(entry: &Entry, labels: &Labels) -> Self {
        let and = labels.get("and");
        let field = |name: &str| {
            entry
                .get(name)
                .map(|chunks| without_commands(&chunks.format_verbatim()))
                .filter(|text| !text.is_empty())
        };
        let first = |names: &[&str]| names.iter().find_map(|name| field(name));
        let mut people: Vec<Person> =
            entry.author().or_else(|_| entry.get_as("editor")).unwrap_or_default();
        let others =
            if people.pop_if(|last| last.name == "others").is_some() { " et al." } else { "" };
        let join = |parts: &[&str]| {
            with_dotless_accents(
                &parts
                    .iter()
                    .filter(|part| !part.is_empty())
                    .copied()
                    .collect::<Vec<_>>()
                    .join(" "),
            )
        };
        let families: Vec<String> =
            people.iter().map(|person| join(&[&person.prefix, &person.name])).collect();
        let full: Vec<String> =
            people.iter().map(|p| join(&[&p.given_name, &p.prefix, &p.name, &p.suffix])).collect();
        let role = match people.len() {
            count if count == 0 || entry.get("author").is_some() => String::new(),
            1 if others.is_empty() => format!(", {}", labels.get("ed")),
            _ => format!(", {}", labels.get("eds")),
        };
        let title = field("title").unwrap_or_else(|| entry.key.clone());
        let volume = match (field("volume"), first(&["number", "issue"])) {
            (Some(volume), Some(number)) => Some(format!("{volume}({number})")),
            (volume, number) => volume.or(number),
        };
        let edition = field("edition").map(|edition| format!("{edition} ed."));
        let rest = [
            edition,
            first(&["pages"]),
            first(&["publisher", "school", "institution", "howpublished"]),
            first(&["address", "location"]),
            field("note"),
        ];
        Self {
            names: match families.len() {
                0 => title.clone(),
                1 | 2 if others.is_empty() => text::list(&families, and),
                _ => format!("{} et al.", families[0]),
            },
            year: field("year")
                .or_else(|| Some(field("date")?.split('-').next()?.into()))
                .unwrap_or("n.d.".into()),
            authors: if others.is_empty() {
                text::list(&full, and)
            } else {
                full.join(", ") + others
            } + &role,
            title,
            container: first(&["journal", "journaltitle", "booktitle"]).unwrap_or_default(),
            details: [volume].into_iter().chain(rest).flatten().collect(),
            url: field("doi")
                .map(|doi| doi_url(&doi))
                .or(field("url"))
                .filter(|url| url.starts_with("http")),
        }
    }
}

/// In `\'\i`, the parser puts the accent on the second backslash.
fn with_dotless_accents(text: &str) -> String {
    let mut letters: Vec<char> = Vec::new();
    for c in text.chars() {
        match letters[..] {
            [.., '\\', accent] if is_combining_mark(accent) && matches!(c, 'i' | 'j') => {
                letters.truncate(letters.len() - 2);
                letters.extend([c, accent]);
            }
            _ => letters.push(c),
        }
    }
    letters.into_iter().nfc().collect()
}

/// A field's words, without the TeX that only styles them.
fn without_commands(field: &str) -> String {
    let plain = ["\\emph", "\\textit", "\\textbf", "\\textsc", "\\url"]
        .iter()
        .fold(with_dotless_accents(field), |text, command| text.replace(command, ""));
    super::printing::plain_tex(&plain).replace('$', "")
}

pub fn doi_url(doi: &str) -> String {
    if doi.starts_with("http") {
        doi.into()
    } else {
        format!("https://doi.org/{}", doi.trim_start_matches("doi:"))
    }
}

impl Bibliography {
    /// The file that `bibliography` names, or else every `.bib` in `content/`.
    pub fn load(files: &Files, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Self {
        let (mut all, before) = (Self::default(), problems.len());
        let found: Vec<&str> =
            files.assets.iter().map(String::as_str).filter(|path| path.ends_with(".bib")).collect();
        let paths = match &settings.bibliography {
            Some(named) if files.assets.contains(named.get_ref()) => vec![named.get_ref().as_str()],
            Some(named) => {
                problems.push(
                    settings
                        .locate(named, Diagnostic::unknown("bibliography", named.get_ref(), found)),
                );
                Vec::new()
            }
            None => found,
        };
        for path in paths {
            let Some(source) = files.read(path, problems).report(problems) else { continue };
            let parsed = biblatex::Bibliography::parse(&source.text).map_err(|error| {
                Diagnostic::error(format!("bad BibTeX: {}", error.kind))
                    .at(error.span)
                    .within(&source)
            });
            for entry in parsed.report(problems).iter().flat_map(|entries| entries.iter()) {
                if all.works.insert(entry.key.clone(), Work::of(entry, &settings.labels)).is_some()
                {
                    problems.push(
                        Diagnostic::error(format!(
                            "the key `{}` is in another BibTeX file too",
                            entry.key
                        ))
                        .within(&source),
                    );
                }
            }
        }
        let mut alike: BTreeMap<(String, String), Vec<&mut Work>> = BTreeMap::new();
        all.works.values_mut().for_each(|work| {
            alike.entry((work.names.clone(), work.year.clone())).or_default().push(work)
        });
        for works in alike.into_values().filter(|works| works.len() > 1) {
            works.into_iter().zip('a'..='z').for_each(|(work, letter)| work.year.push(letter));
        }
        Self { is_damaged: problems[before..].iter().any(Diagnostic::is_error), ..all }
    }

    pub fn get(&self, key: &str) -> Outcome<(&str, &Work)> {
        match self.works.get_key_value(key.trim_start_matches('@')) {
            Some((key, work)) => Ok((key, work)),
            None if self.is_damaged => Err(Diagnostic::consequence()),
            None => {
                Err(Diagnostic::unknown("citation", key, self.works.keys().map(String::as_str))
                    .or_help("put a BibTeX file in `content/`"))
            }
        }
    }
}
