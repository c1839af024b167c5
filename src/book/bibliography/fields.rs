//! Finds the TeX of an entry's fields, through `crossref`, `@string` and the macros of `@preamble`.
//!
//! Each of those can loop or multiply text, so all that they add is counted against two limits: one
//! for a field, and one for the book.

use super::database::{AbbreviationPlace, BibDatabase, RecordId};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity, bail};
use crate::base::source::{Source, Span};
use crate::syntax::bibtex::{BibField, BibRecord, PreambleMacros, RecordKind, ValuePiece};
use crate::syntax::expression::MAX_NESTING;
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

/// The most bytes of a field that is shown. Some papers have thousands of authors.
const LONGEST_FIELD: usize = 200_000;
/// The most bytes that abbreviations, parents and macros may add to one field.
const MOST_GROWTH: usize = 20_000;
/// What they may add to all cited works, besides four times the size of the files.
const MOST_BOOK_GROWTH: usize = 200_000;
/// The most entries that one may take fields from.
const MOST_ANCESTORS: usize = 16;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];

/// Where a field's value is written.
#[derive(Debug, Clone)]
pub struct FieldPlace {
    source: Arc<Source>,
    span: Span,
}

impl FieldPlace {
    /// Points a message at some text of the field, or else at all of it.
    pub fn locate(&self, culprit: &str, message: Diagnostic) -> Diagnostic {
        let span = match self.source.slice(&self.span).find(culprit) {
            Some(offset) if !culprit.is_empty() => {
                self.span.start + offset..self.span.start + offset + culprit.len()
            }
            _ => self.span.clone(),
        };
        message.unplaced().at(span).within(&self.source)
    }

    /// The warning for a command that nothing defines.
    pub fn unknown_command(&self, name: &str) -> Diagnostic {
        let command = format!("\\{name}");
        let warning = Diagnostic::warning(format!("unknown command `{command}`"));
        self.locate(&command, warning.help("define it in a `@preamble`, with `\\newcommand`"))
    }

    /// Points a message at the whole field, unless it has a place.
    pub fn or_here(&self, message: Diagnostic) -> Diagnostic {
        message.at(self.span.clone()).within(&self.source)
    }
}

/// A field with its abbreviations spelled out.
pub struct FieldTex {
    pub name: &'static str,
    pub tex: String,
    pub place: FieldPlace,
}

/// Reads fields, and keeps count of what they grow by.
pub struct FieldReader<'a> {
    pub database: &'a BibDatabase,
    /// Those that have been read, since many entries may share a parent or an abbreviation.
    records: HashMap<RecordId, Rc<BibRecord>>,
    macros: PreambleMacros,
    growth: TextGrowth,
    pub warnings: Vec<Diagnostic>,
}

/// How many more bytes may be added.
struct TextGrowth {
    to_field: usize,
    /// `None` once the limit has been reported.
    to_book: Option<usize>,
}

impl TextGrowth {
    fn add(&mut self, bytes: usize) -> Outcome<()> {
        let Some(left) = self.to_field.checked_sub(bytes) else {
            bail!("this field grows past the limit of {MOST_GROWTH} bytes");
        };
        self.to_field = left;

        self.to_book = self.to_book.ok_or_else(Diagnostic::consequence)?.checked_sub(bytes);
        if self.to_book.is_none() {
            bail!(
                "`@string`, `crossref` and macros make the cited works grow past the limit of \
                 {MOST_BOOK_GROWTH} bytes and four times the size of their files"
            );
        }
        Ok(())
    }
}

impl<'a> FieldReader<'a> {
    /// Starts by learning the macros. A preamble that cannot be read is left out, with a warning.
    pub fn new(database: &'a BibDatabase) -> Self {
        let to_book = Some(MOST_BOOK_GROWTH + 4 * database.size());
        let mut reader = Self {
            database,
            records: HashMap::new(),
            macros: PreambleMacros::default(),
            growth: TextGrowth { to_field: 0, to_book },
            warnings: Vec::new(),
        };

        for &id in &database.preambles {
            for field in &database.record(id).fields {
                match reader.value(id, "preamble", field) {
                    Ok(preamble) => reader.macros.learn(&preamble.tex),
                    Err(error) => reader.warnings.extend(as_warning(error)),
                }
            }
        }

        // Preambles have a limit of their own, so that one which no work needs cannot use it up.
        reader.growth.to_book = to_book;
        reader
    }

    /// Whether the limit for the book has been passed.
    pub fn is_exhausted(&self) -> bool {
        self.growth.to_book.is_none()
    }

    /// A record. It is an error if it has a flaw.
    pub fn record(&mut self, id: RecordId) -> Outcome<Rc<BibRecord>> {
        let record = self.records.entry(id).or_insert_with(|| self.database.record(id).into());
        match &record.flaw {
            Some(flaw) => Err(flaw.message().within(self.database.source(id))),
            None => Ok(record.clone()),
        }
    }

    /// Finds what is wrong with a record that nothing may have used.
    pub fn examine(&mut self, id: RecordId) -> Outcome<()> {
        let record = self.record(id)?;
        match record.kind {
            RecordKind::Entry(_) => drop(self.lineage(id)?),
            RecordKind::Abbreviation => {
                for field in &record.fields {
                    self.growth.to_field = MOST_GROWTH;
                    let spelled = self.spell_out(field, &mut vec![id], &mut String::new());
                    spelled.map_err(|error| self.place(id, field).or_here(error))?;
                }
            }
            RecordKind::Preamble | RecordKind::Comment => {}
        }
        self.records.remove(&id);
        Ok(())
    }

    /// An entry, and then those that it takes fields from, nearest first.
    pub fn lineage(&mut self, id: RecordId) -> Outcome<Vec<RecordId>> {
        let mut lineage = Vec::new();
        self.trace(id, &mut Vec::new(), &mut lineage)?;
        Ok(lineage)
    }

    fn trace(
        &mut self,
        id: RecordId,
        path: &mut Vec<RecordId>,
        lineage: &mut Vec<RecordId>,
    ) -> Outcome<()> {
        lineage.push(id);
        path.push(id);

        for name in ["xdata", "crossref"] {
            let Some(FieldTex { tex, place, .. }) = self.own_field(id, name)? else { continue };

            let keys = tex.split(',').map(str::trim).filter(|key| !key.is_empty());
            for (k, key) in keys.enumerate() {
                let fault = |message: String| place.locate(key, Diagnostic::error(message));
                match self.database.find(key) {
                    Some(parent) if path.contains(&parent) => {
                        return Err(fault(format!("`{key}` takes its fields from itself")));
                    }
                    _ if lineage.len().max(k) > MOST_ANCESTORS => {
                        return Err(fault(format!(
                            "an entry may take fields from at most {MOST_ANCESTORS} others"
                        )));
                    }
                    Some(parent) if lineage.contains(&parent) => {}
                    Some(parent) => self.trace(parent, path, lineage)?,
                    None => {
                        let missing =
                            fault(format!("there is no entry `{key}` to take fields from"));
                        self.warnings.push(missing.with_severity(Severity::Warning));
                    }
                }
            }
        }

        path.pop();
        Ok(())
    }

    /// The first of some fields that is not blank, in the nearest entry of a lineage that has one.
    pub fn field(
        &mut self,
        lineage: &[RecordId],
        names: &[&'static str],
    ) -> Outcome<Option<FieldTex>> {
        for (generation, &id) in lineage.iter().enumerate() {
            for name in names {
                let Some(found) = self.own_field(id, name)? else { continue };
                if generation > 0 {
                    let added = self.growth.add(found.tex.len());
                    added.map_err(|error| found.place.or_here(error))?;
                }
                return Ok(Some(found));
            }
        }
        Ok(None)
    }

    /// Expands the macros of the field that was read last.
    pub fn expand(&mut self, field: FieldTex) -> Outcome<FieldTex> {
        match self.macros.expand(&field.tex, &mut |bytes| self.growth.add(bytes)) {
            Ok(tex) => Ok(FieldTex { tex, ..field }),
            Err(error) => Err(field.place.or_here(error)),
        }
    }

    fn own_field(&mut self, id: RecordId, name: &'static str) -> Outcome<Option<FieldTex>> {
        let (record, source) = (self.record(id)?, self.database.source(id));
        let is_named = |field: &&BibField| source.slice(&field.name).eq_ignore_ascii_case(name);
        let mut named = record.fields.iter().filter(is_named);

        while let Some(field) = named.next() {
            let found = self.value(id, name, field)?;
            if found.tex.chars().all(|c| c.is_whitespace() || c == '{' || c == '}') {
                continue;
            }

            let written = source.slice(&field.span);
            if let Some(other) = named.find(|other| source.slice(&other.span) != written) {
                let message = format!("`{name}` is given twice, and only the first is used");
                self.warnings
                    .push(Diagnostic::warning(message).at(other.name.clone()).within(source));
            }
            return Ok(Some(found));
        }
        Ok(None)
    }

    fn value(&mut self, id: RecordId, name: &'static str, field: &BibField) -> Outcome<FieldTex> {
        let place = self.place(id, field);
        if field.span.len() > LONGEST_FIELD {
            let message = format!("this field is longer than the limit of {LONGEST_FIELD} bytes");
            return Err(place.or_here(Diagnostic::error(message)));
        }

        self.growth.to_field = MOST_GROWTH;
        let mut tex = String::new();
        self.spell_out(field, &mut vec![id], &mut tex).map_err(|error| place.or_here(error))?;
        Ok(FieldTex { name, tex, place })
    }

    /// Adds the value of a field. `path` leads through abbreviations to the record that it is in.
    fn spell_out(
        &mut self,
        field: &BibField,
        path: &mut Vec<RecordId>,
        tex: &mut String,
    ) -> Outcome<()> {
        let source = self.database.source(path[path.len() - 1]);

        for piece in &field.value {
            let (ValuePiece::Literal(span) | ValuePiece::Abbreviation(span)) = piece;
            if path.len() > 1 {
                self.growth.add(span.len() + 1)?;
            }
            match piece {
                ValuePiece::Literal(_) => tex.push_str(source.slice(span)),
                ValuePiece::Abbreviation(_) => self.abbreviation(span, path, tex)?,
            }
        }
        Ok(())
    }

    fn abbreviation(
        &mut self,
        span: &Span,
        path: &mut Vec<RecordId>,
        tex: &mut String,
    ) -> Outcome<()> {
        let user = path[path.len() - 1];
        let source = self.database.source(user);
        let name = source.slice(span);
        let here = |message: Diagnostic| message.at(span.clone()).within(source);

        let Some(AbbreviationPlace { id, index }) = self.database.abbreviation(name, user) else {
            let month = MONTHS.iter().find(|month| month[..3].eq_ignore_ascii_case(name));
            if month.is_none() {
                let warning = Diagnostic::warning(format!("no `@string` defines `{name}`"));
                self.warnings.push(here(warning.help("put plain words in braces")));
            }
            tex.push_str(month.unwrap_or(&name));
            return Ok(());
        };

        if path.contains(&id) {
            return Err(here(Diagnostic::error(format!("`{name}` is used in its own definition"))));
        }
        if path.len() > MAX_NESTING {
            bail!("abbreviations are nested past the limit of {MAX_NESTING} levels");
        }

        let record = self.record(id)?;
        path.push(id);
        self.spell_out(&record.fields[index], path, tex)?;
        path.pop();
        Ok(())
    }

    fn place(&self, id: RecordId, field: &BibField) -> FieldPlace {
        FieldPlace { source: self.database.source(id).clone(), span: field.span.clone() }
    }
}

/// The message for a fault in something that no cited work needs.
pub fn as_warning(error: Diagnostic) -> Option<Diagnostic> {
    (error.severity() != Severity::Consequence).then(|| error.with_severity(Severity::Warning))
}
