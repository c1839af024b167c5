//! Works from BibTeX files, cited by author and year.

use super::files::Files;
use super::settings::Settings;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::labels::{self, Labels};
use crate::base::text;
use crate::document::{Work, doi_url, plain_tex};
use biblatex::{ChunksExt, Entry, Person};
use std::collections::BTreeMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Every work that a book could cite.
#[derive(Default)]
pub struct Bibliography {
    works: BTreeMap<String, Work>,
    /// Whether a file had an error, so that an unknown key may only be its consequence.
    is_damaged: bool,
}

impl Bibliography {
    /// Reads the file that `bibliography` names, or else every `.bib` in `content/`.
    pub fn load(files: &Files, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Self {
        let earlier_problems = problems.len();
        let mut all = Self::default();

        for path in chosen_files(files, settings).report(problems).unwrap_or_default() {
            all.read(files, path, &settings.labels, problems).report(problems);
        }
        all.tell_years_apart();

        all.is_damaged = problems[earlier_problems..].iter().any(Diagnostic::is_error);
        all
    }

    fn read(
        &mut self,
        files: &Files,
        path: &str,
        labels: &Labels,
        problems: &mut Vec<Diagnostic>,
    ) -> Outcome<()> {
        let source = files.read(path, problems)?;
        let entries = biblatex::Bibliography::parse(&source.text).map_err(|error| {
            Diagnostic::error(format!("bad BibTeX: {}", error.kind)).at(error.span).within(&source)
        })?;

        for entry in entries.iter() {
            if self.works.insert(entry.key.clone(), work(entry, labels)).is_some() {
                let message = format!("the key `{}` is in another BibTeX file too", entry.key);
                problems.push(Diagnostic::error(message).within(&source));
            }
        }
        Ok(())
    }

    /// Gives letters to works whose citations would be the same: 1905a and 1905b.
    fn tell_years_apart(&mut self) {
        let mut alike: BTreeMap<(String, String), Vec<&mut Work>> = BTreeMap::new();
        for work in self.works.values_mut() {
            alike.entry((work.names.clone(), work.year.clone())).or_default().push(work);
        }

        for works in alike.into_values().filter(|works| works.len() > 1) {
            for (work, letter) in works.into_iter().zip('a'..='z') {
                work.year.push(letter);
            }
        }
    }

    /// The work that a citation names, with its key as the file has it.
    pub fn get(&self, key: &str) -> Outcome<(&str, &Work)> {
        match self.works.get_key_value(key.trim_start_matches('@')) {
            Some((key, work)) => Ok((key, work)),
            None if self.is_damaged => Err(Diagnostic::consequence()),
            None => {
                let known = self.works.keys().map(String::as_str);
                let error = Diagnostic::unknown("citation", key, known);
                Err(error.or_help("put a BibTeX file in `content/`"))
            }
        }
    }
}

fn chosen_files<'a>(files: &'a Files, settings: &'a Settings) -> Outcome<Vec<&'a str>> {
    let found = files.assets.iter().map(String::as_str).filter(|path| path.ends_with(".bib"));

    match &settings.bibliography {
        None => Ok(found.collect()),
        Some(named) if files.assets.contains(named.get_ref()) => Ok(vec![named.get_ref()]),
        Some(named) => {
            let error = Diagnostic::unknown("bibliography", named.get_ref(), found);
            Err(settings.locate(named, error))
        }
    }
}

fn work(entry: &Entry, labels: &Labels) -> Work {
    let credits = Credits::of(entry);
    let title = field(entry, &["title"]).unwrap_or_else(|| entry.key.clone());

    let year_of_date = || Some(field(entry, &["date"])?.split('-').next()?.to_string());
    let year = field(entry, &["year"]).or_else(year_of_date);

    let doi = field(entry, &["doi"]).map(|doi| doi_url(&doi));
    let url = doi.or_else(|| field(entry, &["url"]));

    Work {
        names: credits.family_names(labels).unwrap_or_else(|| title.clone()),
        year: year.unwrap_or_else(|| labels.get("no_date").into()),
        authors: credits.in_full(labels),
        title,
        container: field(entry, &["journal", "journaltitle", "booktitle"]).unwrap_or_default(),
        details: details(entry, labels),
        url: url.filter(|url| url.starts_with("http")),
    }
}

fn details(entry: &Entry, labels: &Labels) -> Vec<String> {
    let volume = match (field(entry, &["volume"]), field(entry, &["number", "issue"])) {
        (Some(volume), Some(number)) => Some(format!("{volume}({number})")),
        (volume, number) => volume.or(number),
    };
    let edition = field(entry, &["edition"])
        .map(|edition| labels.fill(labels::EDITION, &[("edition", &edition)]));

    let details = [
        volume,
        edition,
        field(entry, &["pages"]),
        field(entry, &["publisher", "school", "institution", "howpublished"]),
        field(entry, &["address", "location"]),
        field(entry, &["note"]),
    ];
    details.into_iter().flatten().collect()
}

/// The words of the first of some fields that has any.
fn field(entry: &Entry, names: &[&str]) -> Option<String> {
    let found = names.iter().filter_map(|name| entry.get(name));
    found.map(|chunks| without_commands(&chunks.format_verbatim())).find(|text| !text.is_empty())
}

/// Who made a work.
struct Credits {
    people: Vec<Person>,
    /// Whether the list ends `and others`.
    has_others: bool,
    are_editors: bool,
}

impl Credits {
    fn of(entry: &Entry) -> Self {
        let mut people = entry.author().or_else(|_| entry.get_as("editor")).unwrap_or_default();
        let has_others = people.pop_if(|last| last.name == "others").is_some();
        let are_editors = !people.is_empty() && entry.get("author").is_none();
        Self { people, has_others, are_editors }
    }

    /// As a citation gives them. An anonymous work has none.
    fn family_names(&self, labels: &Labels) -> Option<String> {
        let family = |person: &Person| joined(&[&person.prefix, &person.name]);
        let families: Vec<String> = self.people.iter().map(family).collect();

        let first = families.first()?;
        Some(if families.len() > 2 || self.has_others {
            format!("{first} {}", labels.get("et_al"))
        } else {
            text::list(&families, labels.get("and"))
        })
    }

    /// As the list of references gives them.
    fn in_full(&self, labels: &Labels) -> String {
        let full = |p: &Person| joined(&[&p.given_name, &p.prefix, &p.name, &p.suffix]);
        let people: Vec<String> = self.people.iter().map(full).collect();

        let names = if self.has_others {
            format!("{} {}", people.join(", "), labels.get("et_al"))
        } else {
            text::list(&people, labels.get("and"))
        };
        if !self.are_editors {
            return names;
        }

        let is_one = people.len() == 1 && !self.has_others;
        format!("{names}, {}", labels.get(if is_one { "ed" } else { "eds" }))
    }
}

/// The parts of a name that are not empty, with spaces between them.
fn joined(parts: &[&str]) -> String {
    let present: Vec<&str> = parts.iter().copied().filter(|part| !part.is_empty()).collect();
    with_dotless_accents(&present.join(" "))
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
    let mut text = with_dotless_accents(field);
    for command in ["\\emph", "\\textit", "\\textbf", "\\textsc", "\\url"] {
        text = text.replace(command, "");
    }
    plain_tex(&text).replace('$', "")
}
