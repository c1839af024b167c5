//! Orders the works that one chapter cites, and gives each a name that no other of them has.

use super::database::RecordId;
use super::entry::ReadEntry;
use crate::base::labels::{self, Labels};
use crate::base::text;
use crate::book::settings::CitationStyle;
use crate::document::{Person, WorkField};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;

/// A chapter's references.
#[derive(Default)]
pub struct WorkList {
    pub works: Vec<ListedWork>,
    /// The place of each entry in `works`.
    places: HashMap<RecordId, usize>,
}

/// A work as one chapter cites it.
pub struct ListedWork {
    id: RecordId,
    pub entry: Arc<ReadEntry>,
    /// Family names, or else its title.
    pub names: String,
    /// With a letter, if another work would have the same names and year.
    pub year: String,
    /// If the book's citations are numeric.
    pub number: Option<usize>,
}

impl ListedWork {
    /// Where it is in its chapter's list. Published links depend on this.
    pub fn anchor(&self) -> String {
        format!("_work-{}", self.entry.work.key)
    }

    fn first_person(&self) -> Option<&Person> {
        self.entry.work.makers().people.first()
    }
}

impl WorkList {
    /// From entries in the order of their first citations.
    pub fn new(
        cited: Vec<(RecordId, Arc<ReadEntry>)>,
        style: CitationStyle,
        labels: &Labels,
    ) -> Self {
        let listed = cited.into_iter().map(|(id, entry)| {
            let work = &entry.work;
            let title = || Some(entry.texts.get(&WorkField::Title)?.words.clone());
            let names = work.makers().family_names(labels).or_else(title);
            let names = names.unwrap_or_else(|| work.key.clone());
            let year = work.year.clone().unwrap_or_else(|| labels.get("no_date").into());
            ListedWork { id, entry, names, year, number: None }
        });
        let mut works: Vec<ListedWork> = listed.collect();

        match style {
            CitationStyle::Numeric => {
                for (work, number) in works.iter_mut().zip(1..) {
                    work.number = Some(number);
                }
            }
            CitationStyle::AuthorYear => {
                works.sort_by_cached_key(|work| {
                    let key = work.entry.work.key.clone();
                    (text::fold(&work.names), work.names.clone(), work.year.clone(), key)
                });
                for alike in works.chunk_by_mut(are_alike) {
                    tell_people_apart(alike);
                }
                for alike in works.chunk_by_mut(are_alike).filter(|alike| alike.len() > 1) {
                    add_letters(alike, labels);
                }
            }
        }

        let places = works.iter().zip(0..).map(|(work, place)| (work.id, place)).collect();
        Self { works, places }
    }

    /// The work of an entry, if the chapter cites it and it could be read.
    pub fn get(&self, id: RecordId) -> Option<&ListedWork> {
        Some(&self.works[*self.places.get(&id)?])
    }
}

fn are_alike(one: &ListedWork, other: &ListedWork) -> bool {
    one.names == other.names && one.year == other.year
}

/// Two people called Roe become "A. Roe" and "J. Roe", or if need be "Jane Roe" and "John Roe".
/// "J. Roe" and "John Roe" are taken to be one person.
fn tell_people_apart(alike: &mut [ListedWork]) {
    let first_name = |work: &ListedWork| {
        let mut words = work.first_person()?.given.split(|c: char| !c.is_alphabetic());
        let name = words.find(|word| !word.is_empty())?.to_string();
        Some((name.chars().next()?, name))
    };

    let mut by_initial: BTreeMap<char, BTreeSet<String>> = BTreeMap::new();
    for (initial, name) in alike.iter().filter_map(first_name) {
        let spelled_out = by_initial.entry(initial).or_default();
        spelled_out.extend(name.chars().any(char::is_lowercase).then(|| text::fold(&name)));
    }

    for work in alike.iter_mut() {
        let Some((initial, name)) = first_name(work) else { continue };
        let shares_initial = by_initial[&initial].len() > 1;

        if shares_initial && name.chars().any(char::is_lowercase) {
            work.names = format!("{name} {}", work.names);
        } else if shares_initial || by_initial.len() > 1 {
            work.names = format!("{initial}.\u{a0}{}", work.names);
        }
    }
    alike.sort_by(|one, other| one.names.cmp(&other.names));
}

/// 1905a and 1905b; n.d.-a and n.d.-b.
fn add_letters(alike: &mut [ListedWork], labels: &Labels) {
    for (place, work) in alike.iter_mut().enumerate() {
        let letter = letters(place);
        work.year = if work.year.ends_with(|c: char| c.is_ascii_digit()) {
            format!("{}{letter}", work.year)
        } else {
            labels.fill(labels::LETTERED, &[("date", &work.year), ("letter", &letter)])
        };
    }
}

/// From 0: a, b, …, z, aa, ab, …
fn letters(place: usize) -> String {
    let start = if place < 26 { String::new() } else { letters(place / 26 - 1) };
    format!("{start}{}", char::from(b'a' + (place % 26) as u8))
}
