//! Reads the records in `content/editions/`, and refuses a damaged one or a broken sequence.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::parallel::map_reporting;
use crate::base::source::{self, Source};
use crate::base::text;
use crate::book::files::{CONTENT, EDITIONS, Files};
use crate::directive::Registry;
use crate::guard::format1::{Content, Edition, Record};
use crate::guard::format2::{EditionRecord, ErratumRecord, FORMAT, Thing, ThingForm};
use serde::Deserialize;
use serde::de::DeserializeOwned;
use std::path::Path;
use std::sync::Arc;

const MAX_BYTES: u64 = 512 << 20;

/// A record of any format.
pub enum StoredEdition {
    First(Edition),
    Second(EditionRecord),
}

/// The one field that a file of any format has.
#[derive(Deserialize)]
struct Versioned {
    format: u64,
}

/// The path of an edition's record, from the book's folder.
pub fn path_of(name: &str) -> String {
    format!("{CONTENT}/{EDITIONS}/{name}.json")
}

impl StoredEdition {
    /// What its record calls it.
    pub fn name(&self) -> &str {
        match self {
            Self::First(edition) => &edition.name,
            Self::Second(edition) => &edition.name,
        }
    }

    fn sequence(&self) -> u64 {
        match self {
            Self::First(edition) => edition.sequence,
            Self::Second(edition) => edition.sequence,
        }
    }

    /// Every figure in it.
    fn figures(&self) -> Vec<&Record> {
        match self {
            Self::First(edition) => {
                let sides =
                    edition.errata.iter().flat_map(|own| own.after.iter().chain([&own.before]));
                let contents = edition.items.iter().chain(sides).map(|item| &item.content);
                contents.filter_map(figure_in).collect()
            }
            Self::Second(edition) => {
                let things = edition.articles.iter().flat_map(|article| &article.things);
                things.chain(compared(&edition.errata)).filter_map(figure_of).collect()
            }
        }
    }
}

/// Both sides of each change in some errata.
pub fn compared(errata: &[ErratumRecord]) -> impl Iterator<Item = &Thing> {
    let changes = errata.iter().flat_map(|erratum| &erratum.changes);
    changes.flat_map(|change| change.before.iter().chain(&change.after))
}

fn figure_in(content: &Content) -> Option<&Record> {
    if let Content::Figure(record) = content { Some(record) } else { None }
}

fn figure_of(thing: &Thing) -> Option<&Record> {
    if let ThingForm::Figure(record) = &thing.form { Some(record) } else { None }
}

/// Every record, oldest first. With any fault there are none, since each builds on the others.
pub fn load_all(
    files: &Files,
    registry: &Registry,
    faults: &mut Vec<Diagnostic>,
) -> Vec<StoredEdition> {
    let is_record = |path: &&String| path.matches('/').count() == 1;
    let paths: Vec<&String> = files.editions.iter().filter(is_record).collect();

    let loaded = map_reporting(paths, faults, |path, faults| {
        let path = format!("{CONTENT}/{path}");
        load(&files.root, &path, registry).map_err(|error| error.in_file(&path)).report(faults)
    });
    let mut editions: Vec<StoredEdition> = loaded.into_iter().flatten().collect();
    editions.sort_by_key(StoredEdition::sequence);

    if faults.is_empty() {
        let earlier = std::iter::once(None).chain(editions.iter().map(Some));
        faults
            .extend(earlier.zip(&editions).filter_map(|(earlier, own)| break_before(own, earlier)));
    }
    if faults.is_empty() { editions } else { Vec::new() }
}

/// The error, if an edition does not follow on from the record before it.
fn break_before(edition: &StoredEdition, earlier: Option<&StoredEdition>) -> Option<Diagnostic> {
    let (name, reached) = (edition.name(), earlier.map_or(0, StoredEdition::sequence));
    let follows = match edition {
        // Nothing is lost with the first record of format 1, since it has no errata.
        StoredEdition::First(_) if earlier.is_none() && edition.sequence() <= 2 => return None,
        StoredEdition::First(_) => None,
        StoredEdition::Second(record) => record.follows.as_deref(),
    };

    let error = match earlier {
        Some(earlier) if edition.sequence() == reached => Diagnostic::error(format!(
            "editions `{}` and `{name}` have the same place in the sequence",
            earlier.name()
        ))
        .help("keep the one that was published"),
        Some(StoredEdition::Second(_)) if matches!(edition, StoredEdition::First(_)) => {
            damaged("format 1 cannot follow format 2")
        }
        _ if edition.sequence().checked_sub(1) == Some(reached)
            && follows.is_none_or(|follows| earlier.is_some_and(|own| own.name() == follows)) =>
        {
            return None;
        }
        _ => {
            let lost = follows.map_or("an edition".into(), |lost| format!("the edition `{lost}`"));
            Diagnostic::error(format!(
                "the record of {lost}, which comes before `{name}`, is missing"
            ))
            .note("without it, corrections that readers have seen would be lost")
            .help("restore it from version control")
        }
    };
    Some(error.in_file(&path_of(name)))
}

fn load(root: &Path, path: &str, registry: &Registry) -> Outcome<StoredEdition> {
    let source = read(root, path)?;
    let edition = match format_of(&source)? {
        1 => StoredEdition::First(parse(&source)?),
        _ => StoredEdition::Second(parse(&source)?),
    };

    if let StoredEdition::Second(record) = &edition {
        let mut dates = record.errata.iter().map(|erratum| &erratum.date).chain([&record.date]);
        if let Some(date) = dates.find(|date| !text::is_date(date)) {
            return Err(damaged(&format!("`{date}` is no date")));
        }
    }

    // An erratum may have to draw any of them.
    match edition.figures().into_iter().find(|record| record.figure(registry).is_err()) {
        Some(record) => {
            Err(damaged(&format!("a `{}` figure cannot be drawn from it", record.kind)))
        }
        None => Ok(edition),
    }
}

/// The text of a record.
pub fn read(root: &Path, path: &str) -> Outcome<Arc<Source>> {
    let bytes = source::read_bytes(&root.join(path), path, MAX_BYTES)?;
    Source::decode(bytes, path, &mut Vec::new())
}

/// The format of a record, which must be a known one.
pub fn format_of(source: &Arc<Source>) -> Outcome<u64> {
    match parse::<Versioned>(source)?.format {
        0 => Err(damaged("there is no format 0")),
        known @ ..=FORMAT => Ok(known),
        newer => Err(Diagnostic::error(format!(
            "this edition record has format {newer}, which is newer than this Quadrille's {FORMAT}"
        ))
        .help("upgrade Quadrille")),
    }
}

fn damaged(reason: &str) -> Diagnostic {
    Diagnostic::error(format!("this edition record is damaged: {reason}"))
        .help("restore it from version control")
}

/// A record as one of the stored types.
pub fn parse<T: DeserializeOwned>(source: &Arc<Source>) -> Outcome<T> {
    serde_json::from_str(&source.text).map_err(|error| {
        let earlier_lines = source.text.split_inclusive('\n').take(error.line().saturating_sub(1));
        let line_start: usize = earlier_lines.map(str::len).sum();
        let at = (line_start + error.column().saturating_sub(1)).min(source.text.len());

        let message = error.to_string();
        let reason = message.split(" at line ").next().unwrap_or("");
        damaged(reason).at(at..at).within(source)
    })
}
