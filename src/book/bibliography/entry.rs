//! Makes a work of an entry's fields.

use super::addresses;
use super::database::RecordId;
use super::fields::{FieldPlace, FieldReader, FieldTex};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::text::single_spaced;
use crate::document::{Credits, Person, Work, WorkField, WorkKind, WorkLink, doi_url};
use crate::syntax::bibtex::{self, FieldPiece, FieldText, RecordKind, split_names};
use crate::syntax::tex::{self, Macros};
use std::collections::BTreeMap;

/// The parts of a work that are simply the first of some fields.
const PLAIN_FIELDS: [(WorkField, &[&str]); 9] = [
    (WorkField::Volume, &["volume"]),
    (WorkField::Number, &["number", "issue"]),
    (WorkField::Edition, &["edition"]),
    (WorkField::Chapter, &["chapter"]),
    (WorkField::Pages, &["pages"]),
    (WorkField::Medium, &["howpublished"]),
    (WorkField::Publisher, &["publisher", "school", "institution", "organization"]),
    (WorkField::Address, &["address", "location"]),
    (WorkField::Note, &["note"]),
];

/// A cited entry, read.
pub struct ReadEntry {
    pub work: Work,
    /// The parts that may hold styles, links and formulas.
    pub texts: BTreeMap<WorkField, LocatedText>,
    /// The entries that its own fields cite.
    pub cited: Vec<RecordId>,
}

/// What a field says, and where.
pub struct LocatedText {
    pub pieces: Vec<FieldPiece>,
    /// The same, without styles.
    pub words: String,
    pub place: FieldPlace,
}

/// Reads an entry. Lesser faults join the reader's warnings.
pub fn read(fields: &mut FieldReader, macros: &mut Macros, id: RecordId) -> Outcome<ReadEntry> {
    let entry_type = match &fields.record(id)?.kind {
        RecordKind::Entry(kind) => kind.clone(),
        RecordKind::Abbreviation | RecordKind::Preamble | RecordKind::Comment => String::new(),
    };
    let lineage = fields.lineage(id)?;
    let mut reader = EntryReader { fields, macros, lineage, cited: Vec::new(), linked: Vec::new() };

    let mut texts = BTreeMap::new();
    reader.titles(&entry_type, &mut texts)?;
    for (part, names) in PLAIN_FIELDS {
        texts.extend(reader.text(names)?.map(|text| (part, text)));
    }

    let work = Work {
        key: reader.fields.database.key(id).into(),
        kind: reader.kind(&entry_type, &mut texts)?,
        authors: reader.credits("author")?,
        editors: reader.credits("editor")?,
        year: reader.year()?,
        links: reader.links()?,
    };
    Ok(ReadEntry { work, texts, cited: reader.cited })
}

type WorkTexts = BTreeMap<WorkField, LocatedText>;

struct EntryReader<'r, 'a> {
    fields: &'r mut FieldReader<'a>,
    /// The book's, for mathematics.
    macros: &'r mut Macros,
    lineage: Vec<RecordId>,
    cited: Vec<RecordId>,
    /// Where the links in its fields lead.
    linked: Vec<String>,
}

impl EntryReader<'_, '_> {
    fn warn(&mut self, place: &FieldPlace, culprit: &str, warning: Diagnostic) {
        self.fields.warnings.push(place.locate(culprit, warning));
    }

    fn text(&mut self, names: &[&'static str]) -> Outcome<Option<LocatedText>> {
        let found = self.fields.field(&self.lineage, names)?;
        self.read_text(found)
    }

    fn read_text(&mut self, found: Option<FieldTex>) -> Outcome<Option<LocatedText>> {
        let Some(found) = found else { return Ok(None) };
        let FieldTex { tex, place, .. } = self.fields.expand(found)?;

        let mut pieces = self.pieces(&tex, &place)?;
        self.settle(&mut pieces, &place);
        let words = self.plain(&pieces);
        Ok((!pieces.is_empty()).then_some(LocatedText { pieces, words, place }))
    }

    fn pieces(&mut self, tex: &str, place: &FieldPlace) -> Outcome<Vec<FieldPiece>> {
        let text = FieldText::read(tex).map_err(|error| place.or_here(error))?;
        if text.has_lone_dollar {
            let warning = Diagnostic::warning("this `$` has no partner, and is shown as it is");
            self.warn(place, "$", warning.help("write `\\$` for a dollar sign"));
        }
        Ok(text.pieces)
    }

    /// Leaves only the links and citations that lead somewhere.
    fn settle(&mut self, pieces: &mut [FieldPiece], place: &FieldPlace) {
        for piece in pieces {
            match piece {
                FieldPiece::Words(_) | FieldPiece::Formula(_) => {}
                FieldPiece::Styled(_, content) | FieldPiece::Unknown { content, .. } => {
                    self.settle(content, place);
                }
                FieldPiece::Link { address, content } => match self.destination(address, place) {
                    Some(destination) => {
                        self.settle(content, place);
                        self.linked.push(destination.clone());
                        *address = destination;
                    }
                    None => *piece = FieldPiece::Words(self.plain(content)),
                },
                FieldPiece::Citation(keys) => {
                    for key in keys {
                        self.note_citation(key, place);
                    }
                }
            }
        }
    }

    fn note_citation(&mut self, key: &str, place: &FieldPlace) {
        match self.fields.database.find(key) {
            Some(id) => self.cited.push(id),
            None => self.warn(place, key, Diagnostic::warning(format!("unknown citation `{key}`"))),
        }
    }

    fn destination(&mut self, written: &str, place: &FieldPlace) -> Option<String> {
        let destination = addresses::destination(written);
        if destination.is_none() {
            let warning = Diagnostic::warning("this is no web address, so it is not made a link");
            self.warn(place, written, warning.help("start it with `https://`"));
        }
        destination
    }

    /// The words of a name or year, where nothing can be styled.
    fn words(&mut self, tex: &str, place: &FieldPlace) -> Outcome<String> {
        let pieces = self.pieces(tex, place)?;
        if let Some(name) = first_unknown(&pieces) {
            self.fields.warnings.push(place.unknown_command(name));
        }
        for piece in &pieces {
            if let FieldPiece::Formula(formula) = piece
                && let Err(error) = tex::parse(formula, self.macros)
            {
                self.warn(place, formula, error.with_severity(Severity::Warning));
                break;
            }
        }
        Ok(self.plain(&pieces))
    }

    fn plain(&mut self, pieces: &[FieldPiece]) -> String {
        let mut readable = |formula: &str| match tex::parse(formula, self.macros) {
            Ok(tree) if tree.references.is_empty() => tree.words(&[]),
            Ok(_) | Err(_) => formula.into(),
        };
        single_spaced(&bibtex::plain_words(pieces, &mut readable))
    }

    fn titles(&mut self, entry_type: &str, texts: &mut WorkTexts) -> Outcome<()> {
        let (own, parents) = (self.lineage[..1].to_vec(), self.lineage[1..].to_vec());

        let has_own_title = self.fields.field(&own, &["title"])?.is_some();
        if let Some(mut title) = self.text(&["title"])? {
            let subtitle = self.fields.field(&own, &["subtitle"])?;
            if let Some(subtitle) = self.read_text(subtitle)? {
                let has_stop = title.words.ends_with(['.', '?', '!', ':']);
                title.pieces.push(FieldPiece::Words(if has_stop { " " } else { ": " }.into()));
                title.pieces.extend(subtitle.pieces);
                title.words = self.plain(&title.pieces);
            }
            texts.insert(WorkField::Title, title);
        }

        let mut container = self.text(&["journal", "journaltitle", "booktitle"])?;
        let is_part =
            entry_type.starts_with("in") || matches!(entry_type, "article" | "conference");
        if container.is_none() && is_part && has_own_title {
            // BibTeX wants the parent to repeat its title as `booktitle`, and biblatex does not.
            let title = self.fields.field(&parents, &["title"])?;
            container = self.read_text(title)?;
        }

        // The series of a journal is only a number, which its name usually has.
        let series = if entry_type == "article" { None } else { self.text(&["series"])? };
        for (part, text) in [(WorkField::Container, container), (WorkField::Series, series)] {
            let is_new = |text: &LocatedText| texts.values().all(|old| old.pieces != text.pieces);
            if let Some(text) = text.filter(is_new) {
                texts.insert(part, text);
            }
        }
        Ok(())
    }

    /// A thesis or report may say what it is in `type`, in words or by one of biblatex's keys.
    fn kind(&mut self, entry_type: &str, texts: &mut WorkTexts) -> Outcome<WorkKind> {
        let named = |name: &str| match name {
            "phdthesis" => Some(WorkKind::DoctoralThesis),
            "mastersthesis" | "mathesis" => Some(WorkKind::MastersThesis),
            "techreport" | "resreport" => Some(WorkKind::Report),
            _ => None,
        };

        if (named(entry_type).is_some() || matches!(entry_type, "thesis" | "report"))
            && let Some(genre) = self.text(&["type"])?
        {
            if let Some(kind) = named(&genre.words) {
                return Ok(kind);
            }
            texts.insert(WorkField::Genre, genre);
        }
        Ok(named(entry_type).unwrap_or(WorkKind::Other))
    }

    fn credits(&mut self, name: &'static str) -> Outcome<Credits> {
        let Some(found) = self.fields.field(&self.lineage, &[name])? else {
            return Ok(Credits::default());
        };
        let FieldTex { tex, place, .. } = self.fields.expand(found)?;

        let mut names = split_names(&tex);
        let has_others =
            names.pop_if(|last| last.family == "others" && last.given.is_empty()).is_some();
        if names.iter().any(|name| name.has_extra_commas) {
            let warning = Diagnostic::warning("a name here has too many commas");
            self.warn(
                &place,
                "",
                warning.help("put `and` between names, and braces around a body's"),
            );
        }

        let mut people = Vec::new();
        for name in names {
            people.push(Person {
                given: self.words(&name.given, &place)?,
                family: self.words(&name.family, &place)?,
                suffix: self.words(&name.suffix, &place)?,
            });
        }
        people.retain(|person| !person.family.is_empty() || !person.given.is_empty());
        Ok(Credits { people, has_others })
    }

    fn year(&mut self) -> Outcome<Option<String>> {
        let Some(found) = self.fields.field(&self.lineage, &["year", "date"])? else {
            return Ok(None);
        };
        let is_date = found.name == "date";
        let FieldTex { tex, place, .. } = self.fields.expand(found)?;

        let words = self.words(&tex, &place)?;
        let year = if is_date { years_of(&words) } else { words };
        Ok((!year.is_empty()).then_some(year))
    }

    fn verbatim(&mut self, names: &[&'static str]) -> Outcome<Option<FieldTex>> {
        let found = self.fields.field(&self.lineage, names)?;
        Ok(found.map(|found| FieldTex { tex: bibtex::verbatim(&found.tex), ..found }))
    }

    /// The DOI or else the address, and then any eprint. None repeats a link in another field.
    fn links(&mut self) -> Outcome<Vec<WorkLink>> {
        let archive = self.verbatim(&["eprinttype", "archiveprefix"])?.map(|found| found.tex);
        let id = self.verbatim(&["eprint"])?;
        let eprint = id.as_ref().and_then(|id| addresses::eprint(&id.tex, archive.as_deref()));

        // Some publishers give the address of their own copy as the eprint.
        let main = self.verbatim(&["doi", "url"])?.or(id.filter(|id| id.tex.starts_with("http")));
        let main = main.map(|FieldTex { name, tex, place }| {
            let address =
                if name == "doi" { Some(doi_url(&tex)) } else { self.destination(&tex, &place) };
            WorkLink { words: address.clone().unwrap_or(tex), address }
        });

        let mut links = Vec::new();
        for link in eprint.into_iter().chain(main) {
            if let Some(address) = &link.address {
                if self.linked.iter().any(|other| addresses::are_same(other, address)) {
                    continue;
                }
                self.linked.push(address.clone());
            }
            links.insert(0, link);
        }
        Ok(links)
    }
}

fn first_unknown(pieces: &[FieldPiece]) -> Option<&str> {
    pieces.iter().find_map(|piece| match piece {
        FieldPiece::Unknown { name, .. } => Some(name.as_str()),
        FieldPiece::Styled(_, content) | FieldPiece::Link { content, .. } => first_unknown(content),
        FieldPiece::Words(_) | FieldPiece::Formula(_) | FieldPiece::Citation(_) => None,
    })
}

/// The year of biblatex's `2020-05-01`, or the years of `1984/1986`.
fn years_of(date: &str) -> String {
    let year = |day: &str| {
        let end = day.match_indices('-').find(|(at, _)| *at > 0).map_or(day.len(), |(at, _)| at);
        day[..end].to_string()
    };

    match date.split_once('/') {
        Some((first, last))
            if !last.contains('/') && last.len() != 2 && year(first) != year(last) =>
        {
            format!("{}–{}", year(first), year(last))
        }
        Some((first, last)) if year(first) == year(last) => year(first),
        _ => year(date),
    }
}
