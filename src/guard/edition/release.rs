//! Makes and writes the record of a new edition.

use super::corrections::Corrections;
use super::history::History;
use super::published::EditionName;
use super::{layout, shown, store};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::paths;
use crate::base::{storage, text};
use crate::book::Book;
use crate::book::settings::BookPart;
use crate::guard::format2::{EditionRecord, FORMAT, Thing};
use crate::guard::recording::pictures;
use rayon::prelude::*;
use std::collections::HashSet;

/// An edition that is ready to be written.
pub struct NextEdition {
    record: EditionRecord,
    /// Such as "3 figures and 1 value".
    pub contents: String,
}

/// Refuses a name that a record has already.
pub fn admit_name(name: &str, history: &History) -> Outcome<()> {
    if paths::portable(name) != name {
        bail!("Windows forbids a file called `{name}`; choose another name");
    }

    let name = name.to_lowercase();
    match history.published.editions.iter().find(|edition| edition.name.to_lowercase() == name) {
        Some(same) => Err(Diagnostic::error(format!(
            "the edition `{}` exists already, and a record is never overwritten",
            same.name
        ))
        .help("choose another name")),
        None => Ok(()),
    }
}

/// The place among the parts of the one that has some words as its issue or its title.
pub fn find_issue(book: &Book, wanted: &str) -> Outcome<usize> {
    fn names(part: &BookPart) -> impl Iterator<Item = &str> {
        let issue = part.journal.as_ref().map(|journal| journal.issue.0.as_str());
        issue.into_iter().chain([part.title.0.as_str()]).filter(|name| !name.is_empty())
    }

    let parts = &book.manuscript.settings.parts;
    let is_wanted = |place: &usize| {
        names(&parts[*place]).any(|own| own.to_lowercase() == wanted.to_lowercase())
    };
    match (0..parts.len()).filter(is_wanted).collect::<Vec<_>>()[..] {
        [only] => Ok(only),
        [] => Err(Diagnostic::unknown("issue", wanted, parts.iter().flat_map(names))
            .or_help("an issue is a `[[part]]` of `book.toml`")),
        _ => Err(Diagnostic::error(format!("several parts are issue `{wanted}`"))
            .help("name one by its title")),
    }
}

impl NextEdition {
    /// Releases the whole book, or else one part of it with all that has been released before.
    pub fn of(
        book: &Book,
        history: &History,
        corrections: &Corrections,
        EditionName { name, date }: EditionName,
        part: Option<usize>,
    ) -> Outcome<Self> {
        let published = &history.published;
        let mut record = EditionRecord {
            format: FORMAT,
            name,
            date,
            sequence: published.next_sequence,
            follows: published.editions.last().map(|last| last.name.clone()),
            numbering: book.manuscript.settings.numbering.word().into(),
            errata: corrections.pending(),
            restated: corrections.restated.clone(),
            renumbered: history.renumbered.clone(),
            unchanged: Vec::new(),
            articles: Vec::new(),
        };
        let corrected: HashSet<&String> = record.errata.iter().map(|own| &own.article).collect();

        let mut differing = Vec::new();
        let mut released: Vec<&Thing> = Vec::new();
        for (place, article) in history.articles.iter().enumerate() {
            let chapter = book.manuscript.chapters.get(place);
            let is_chosen = part.is_none() || chapter.is_some_and(|own| own.part == part);
            let is_corrected = corrected.contains(&article.id);

            match history.former[place].map(|old| published.articles[old] == *article) {
                Some(true) if is_chosen || is_corrected => {
                    record.unchanged.push(article.id.clone())
                }
                Some(true) => continue,
                None if !is_chosen && !is_corrected && !may_be_released(history, place) => {
                    refuse_released_things(history, place)?;
                    continue;
                }
                Some(false) | None => differing.push(article),
            }

            admit_date(&record.date, history.edition_of(place))?;
            released.extend(article.things.iter().filter(|_| is_chosen));
        }

        record.articles = differing.into_par_iter().cloned().collect();

        Ok(Self { record, contents: tally(&released) })
    }

    /// The path of its record, from the book's folder.
    pub fn path(&self) -> String {
        store::path_of(&self.record.name)
    }

    /// Writes it. The record comes after the pictures that it needs, and in one step.
    pub fn write(&self, book: &Book) -> Outcome<()> {
        let files = &book.manuscript.files;
        let path = files.root.join(self.path());

        let things = self.record.articles.iter().flat_map(|article| &article.things);
        pictures::keep(files, things.chain(store::compared(&self.record.errata)))?;

        storage::sweep(path.parent().unwrap_or(&path));
        storage::create(&path, layout::readable(&self.record)?.as_bytes())?;
        shown::forget(files).map(drop)
    }
}

/// Refuses a date before that of the last edition of an article.
fn admit_date(date: &str, last: Option<&EditionName>) -> Outcome<()> {
    match last.filter(|last| date < last.date.as_str()) {
        Some(last) => bail!("{date} is before the last edition, `{}` of {}", last.name, last.date),
        None => Ok(()),
    }
}

fn tally(things: &[&Thing]) -> String {
    let figures = things.iter().filter(|thing| thing.is_figure()).count();
    let values = things.iter().filter(|thing| thing.is_value()).count();
    format!("{} and {}", text::count(figures, "figure"), text::count(values, "value"))
}

/// A record of format 1 has no word of a chapter without figures or values.
fn may_be_released(history: &History, chapter: usize) -> bool {
    let mut things = history.articles[chapter].things.iter();
    history.published.lacks_text() && !things.any(|thing| thing.is_figure() || thing.is_value())
}

/// A record must have every released thing that is still in the book.
fn refuse_released_things(history: &History, chapter: usize) -> Outcome<()> {
    let mut pairs = (history.first_pairs[chapter]..).take(history.articles[chapter].things.len());
    let Some(thing) = pairs.find_map(|pair| history.before(pair)) else { return Ok(()) };

    let chapter = &history.articles[chapter].chapter;
    let message =
        format!("{} has moved to `content/{chapter}`, which is not being released", thing.title());
    Err(Diagnostic::error(message).help("release that issue first, or move it back"))
}
