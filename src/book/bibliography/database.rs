//! An index of the entries, abbreviations and preambles of all a book's BibTeX files.

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::source::{Source, Span};
use crate::book::files::Files;
use crate::book::settings::Settings;
use crate::syntax::bibtex::{BibField, BibRecord, RecordKind, RecordPlace, Records, ValuePiece};
use std::collections::HashMap;
use std::sync::Arc;

const MOST_RECORDS: usize = 200_000;

/// One record of one file. The order is that in which BibTeX would meet them.
pub type RecordId = usize;

/// Where everything in the files is.
#[derive(Default)]
pub struct BibDatabase {
    sources: Vec<Arc<Source>>,
    records: Vec<IndexedRecord>,
    /// By their keys in lower case.
    entries: HashMap<String, Vec<RecordId>>,
    /// The first entry with each key.
    exact_keys: HashMap<String, RecordId>,
    /// The definitions of each name, in lower case.
    abbreviations: HashMap<String, Vec<AbbreviationPlace>>,
    pub preambles: Vec<RecordId>,
    /// The records that may be wrong in a way that is worth a warning, even if nothing uses them.
    pub suspects: Vec<RecordId>,
    /// Whether a file could not be read, so that an unknown key may only be a consequence.
    is_damaged: bool,
}

/// Which field of which `@string` defines a name.
#[derive(Clone, Copy)]
pub struct AbbreviationPlace {
    pub id: RecordId,
    pub index: usize,
}

struct IndexedRecord {
    file: usize,
    place: RecordPlace,
    key: Span,
}

impl BibDatabase {
    /// Reads the file that `bibliography` names, or else every `.bib` in `content/`.
    pub fn load(files: &Files, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Self {
        let earlier_problems = problems.len();
        let mut database = Self::default();

        for path in chosen_files(files, settings).report(problems).unwrap_or_default() {
            files.read(path, problems).and_then(|source| database.add(source)).report(problems);
        }
        database.is_damaged = problems[earlier_problems..].iter().any(Diagnostic::is_error);
        database
    }

    fn add(&mut self, source: Arc<Source>) -> Outcome<()> {
        let file = self.sources.len();
        self.sources.push(source.clone());

        for record in Records::of(&source.text) {
            let id = self.records.len();
            if id.max(self.abbreviations.len()) >= MOST_RECORDS {
                let message = format!("this is past the limit of {MOST_RECORDS} BibTeX entries");
                let start = record.place.start;
                return Err(Diagnostic::error(message).at(start..start + 1).within(&source));
            }

            match record.kind {
                RecordKind::Entry(_) => {
                    let key = source.slice(&record.key);
                    self.entries.entry(key.to_lowercase()).or_default().push(id);
                    self.exact_keys.entry(key.into()).or_insert(id);
                }
                RecordKind::Abbreviation => {
                    for (index, field) in record.fields.iter().enumerate() {
                        let name = source.slice(&field.name).to_lowercase();
                        let place = AbbreviationPlace { id, index };
                        self.abbreviations.entry(name).or_default().push(place);
                    }
                }
                RecordKind::Preamble => self.preambles.push(id),
                RecordKind::Comment => continue,
            }

            if record.flaw.is_some() || could_loop(&record, &source) {
                self.suspects.push(id);
            }
            self.records.push(IndexedRecord { file, place: record.place, key: record.key });
        }
        Ok(())
    }

    /// How many bytes the files have.
    pub fn size(&self) -> usize {
        self.sources.iter().map(|source| source.text.len()).sum()
    }

    /// The file that a record is in.
    pub fn source(&self, id: RecordId) -> &Arc<Source> {
        &self.sources[self.records[id].file]
    }

    /// Reads a record afresh.
    pub fn record(&self, id: RecordId) -> BibRecord {
        self.records[id].place.read(&self.source(id).text)
    }

    /// An entry's key, as its file has it.
    pub fn key(&self, id: RecordId) -> &str {
        self.source(id).slice(&self.records[id].key)
    }

    /// Where a record stands, as in `content/works.bib:3`.
    pub fn address(&self, id: RecordId) -> String {
        let source = self.source(id);
        format!("{}:{}", source.path, source.line(self.records[id].place.start).0)
    }

    /// Gives a message the place of an entry's key.
    pub fn at_key(&self, id: RecordId, message: Diagnostic) -> Diagnostic {
        message.at(self.records[id].key.clone()).within(self.source(id))
    }

    /// The first entry with a key. Case matters only if it tells entries apart.
    pub fn find(&self, key: &str) -> Option<RecordId> {
        let loosely = || self.entries.get(&key.to_lowercase())?.first();
        self.exact_keys.get(key).or_else(loosely).copied()
    }

    /// Why a key names nothing.
    pub fn unknown(&self, key: &str) -> Diagnostic {
        if self.is_damaged {
            return Diagnostic::consequence();
        }

        let error = Diagnostic::unknown("citation", key, self.exact_keys.keys().map(|key| &**key));
        if self.sources.is_empty() { error.help("put a BibTeX file in `content/`") } else { error }
    }

    /// The next entry that has the same key as this one.
    pub fn repetition(&self, id: RecordId) -> Option<RecordId> {
        let alike = self.entries.get(&self.key(id).to_lowercase())?;
        alike.iter().copied().find(|&other| other > id && self.key(other) == self.key(id))
    }

    /// The definition of an abbreviation that a record sees: the last before it, as in BibTeX, or
    /// else the next, since the order of files is not the author's choice.
    pub fn abbreviation(&self, name: &str, user: RecordId) -> Option<AbbreviationPlace> {
        let definitions = self.abbreviations.get(&name.to_lowercase())?;
        let earlier = definitions.partition_point(|place| place.id < user);
        definitions.get(earlier.saturating_sub(1)).copied()
    }
}

/// Whether an entry takes fields from another, or an abbreviation uses its own name.
fn could_loop(record: &BibRecord, source: &Source) -> bool {
    let is = |span: &Span, name: &str| source.slice(span).eq_ignore_ascii_case(name);
    let uses_itself = |field: &BibField| {
        let name = source.slice(&field.name);
        field.value.iter().any(|piece| matches!(piece, ValuePiece::Abbreviation(s) if is(s, name)))
    };

    record.fields.iter().any(|field| match record.kind {
        RecordKind::Entry(_) => is(&field.name, "crossref") || is(&field.name, "xdata"),
        RecordKind::Abbreviation => uses_itself(field),
        RecordKind::Preamble | RecordKind::Comment => false,
    })
}

fn chosen_files<'a>(files: &'a Files, settings: &'a Settings) -> Outcome<Vec<&'a str>> {
    let is_bibtex = |path: &&str| path.to_ascii_lowercase().ends_with(".bib");
    let found = files.assets.iter().map(String::as_str).filter(is_bibtex);

    match &settings.bibliography {
        None => Ok(found.collect()),
        Some(named) if files.assets.contains(named.get_ref()) => Ok(vec![named.get_ref()]),
        Some(named) => {
            let error = Diagnostic::unknown("bibliography", named.get_ref(), found);
            Err(settings.locate(named, error))
        }
    }
}
