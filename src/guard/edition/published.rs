//! All that a book's editions have published, as it stands after the last of them.

use super::first_format;
use super::store::{self, StoredEdition};
use crate::base::diagnostic::Diagnostic;
use crate::book::Manuscript;
use crate::guard::format1::Edition;
use crate::guard::format2::{ArticleRecord, EditionRecord, ErratumRecord, Renumbering, Thing};
use crate::guard::matching::ThingPlace;
use std::collections::{HashMap, HashSet};

/// What a book has published.
#[derive(Default)]
pub struct Published {
    /// Oldest first.
    pub editions: Vec<EditionName>,
    /// The place of the next edition in the sequence.
    pub next_sequence: u64,
    /// Each as the latest record has it.
    pub articles: Vec<ArticleRecord>,
    /// For each article, the last edition that released it.
    pub released_in: Vec<usize>,
    pub errata: Vec<PublishedErratum>,
    /// Each with its edition.
    pub renumbered: Vec<(usize, Renumbering)>,
    /// How the last edition counted, unless it is of format 1.
    pub numbering: Option<String>,
}

/// What readers know an edition by.
#[derive(Debug, Clone)]
pub struct EditionName {
    pub name: String,
    pub date: String,
}

/// An erratum of some edition, in its latest wording.
pub struct PublishedErratum {
    pub record: ErratumRecord,
    pub edition: usize,
    /// Whether it is known only as format 1 has it: by its target, its date and a plain note.
    pub is_of_first_format: bool,
}

impl Published {
    /// Reads a book's records.
    pub fn load(manuscript: &Manuscript, faults: &mut Vec<Diagnostic>) -> Self {
        let (mut first, mut second) = (Vec::new(), Vec::new());
        for edition in store::load_all(&manuscript.files, &manuscript.registry, faults) {
            match edition {
                StoredEdition::First(edition) => first.push(edition),
                StoredEdition::Second(edition) => second.push(edition),
            }
        }

        let mut published = Self::of_first_format(&first);
        let mut places = published.articles.iter().map(|own| own.id.clone()).zip(0..).collect();
        for record in second {
            published.add(record, &mut places);
        }
        published
    }

    fn of_first_format(editions: &[Edition]) -> Self {
        let Some(last) = editions.last() else {
            return Self { next_sequence: 1, ..Self::default() };
        };
        let articles = first_format::articles(last);

        // Two errata with the same words once had the same anchor too.
        let mut ids = HashSet::new();
        let erratum = |(edition, mut record): (usize, ErratumRecord)| {
            record.id = unused(record.id, &mut ids);
            PublishedErratum { record, edition, is_of_first_format: true }
        };
        let name = |own: &Edition| EditionName { name: own.name.clone(), date: own.date.clone() };

        Self {
            editions: editions.iter().map(name).collect(),
            next_sequence: last.sequence.saturating_add(1),
            released_in: vec![editions.len() - 1; articles.len()],
            articles,
            errata: first_format::errata(editions).into_iter().map(erratum).collect(),
            ..Self::default()
        }
    }

    /// `places` has the place of each article by its id.
    fn add(&mut self, record: EditionRecord, places: &mut HashMap<String, usize>) {
        let edition = self.editions.len();
        self.editions.push(EditionName { name: record.name, date: record.date });
        self.next_sequence = record.sequence.saturating_add(1);
        self.numbering = Some(record.numbering);

        for &place in record.unchanged.iter().filter_map(|id| places.get(id)) {
            self.released_in[place] = edition;
        }
        for article in record.articles {
            let place = *places.entry(article.id.clone()).or_insert(self.articles.len());
            if place == self.articles.len() {
                self.articles.push(article);
                self.released_in.push(edition);
            } else {
                (self.articles[place], self.released_in[place]) = (article, edition);
            }
        }

        let mut restated: HashMap<_, _> =
            record.restated.into_iter().map(|own| (own.erratum, (own.note, own.source))).collect();
        for erratum in &mut self.errata {
            if let Some(latest) = restated.remove(&erratum.record.id) {
                (erratum.record.note, erratum.record.source) = latest;
                erratum.is_of_first_format = false;
            }
        }

        let erratum = |record| PublishedErratum { record, edition, is_of_first_format: false };
        self.errata.extend(record.errata.into_iter().map(erratum));
        self.renumbered.extend(record.renumbered.into_iter().map(|own| (edition, own)));
    }

    /// Whether the last edition is of format 1, and so has only figures and values.
    pub fn lacks_text(&self) -> bool {
        !self.editions.is_empty() && self.numbering.is_none()
    }

    /// A released thing.
    pub fn thing(&self, place: ThingPlace) -> &Thing {
        &self.articles[place.article].things[place.thing]
    }
}

/// An id, with a suffix if it is among those that are taken. It is then taken too.
pub fn unused(id: String, taken: &mut HashSet<String>) -> String {
    let mut own = id.clone();
    for count in 2.. {
        if taken.insert(own.clone()) {
            break;
        }
        own = format!("{id}-{count}");
    }
    own
}
