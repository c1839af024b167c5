//! What every notice is made from. Its methods are in the files beside this one, by subject.

use crate::base::labels::{Label, Labels};
use crate::book::Book;
use crate::document::{Block, BlockBody, BlockId, EditorialNotice, Inline, NoticeTone};
use crate::guard::edition::corrections::{Corrections, TrackedErratum};
use crate::guard::edition::history::History;
use crate::guard::format2::{ChangeRecord, Renumbering, Trace};
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::{Mutex, PoisonError};

/// Makes the notices of one book.
pub struct NoticeMaker<'a> {
    pub book: &'a Book,
    pub history: &'a History,
    pub labels: &'a Labels,
    /// By the id of their article.
    pub amendments: BTreeMap<&'a str, Amendments<'a>>,
    /// The errata about each thing, by its id.
    pub about: HashMap<&'a str, Vec<&'a TrackedErratum>>,
    /// The place of each article, by its id.
    pub articles: HashMap<&'a str, usize>,
    /// The last trace of each thing that has one, with its article.
    pub traces: HashMap<&'a str, (usize, &'a Trace)>,
    pictures: Mutex<BTreeSet<&'a str>>,
}

/// All that has been said of one article.
#[derive(Default)]
pub struct Amendments<'a> {
    /// Oldest first, and those of one day in the order of the article.
    pub errata: Vec<&'a TrackedErratum>,
    /// By edition. Those that no edition has yet are counted after the last.
    pub renumbered: BTreeMap<usize, Vec<&'a Renumbering>>,
}

impl<'a> NoticeMaker<'a> {
    /// Sorts a book's corrections by what they are about.
    pub fn new(book: &'a Book, history: &'a History, corrections: &'a Corrections) -> Self {
        let mut amendments: BTreeMap<&str, Amendments> = BTreeMap::new();
        let mut about: HashMap<&str, Vec<_>> = HashMap::new();

        let articles = history.articles.iter().zip(0..);
        let traces = articles.clone().flat_map(|(article, place)| {
            article.traces.iter().map(move |trace| (trace.of.as_str(), (place, trace)))
        });
        let traces: HashMap<&str, (usize, &Trace)> = traces.collect();

        let place_of = |id: &String| {
            let before_trace = || history.present(traces.get(id.as_str())?.1.after.as_ref()?);
            history.present(id).or_else(before_trace)
        };
        let mut errata: Vec<&TrackedErratum> = corrections.errata.iter().collect();
        errata
            .sort_by_key(|own| (&own.record.date, own.record.subject.as_ref().and_then(place_of)));

        for erratum in errata {
            let record = &erratum.record;
            amendments.entry(&record.article).or_default().errata.push(erratum);

            let changed = record.changes.iter().filter_map(ChangeRecord::thing);
            let ids: BTreeSet<&String> =
                changed.map(|thing| &thing.id).chain(&record.subject).collect();
            for id in ids {
                about.entry(id).or_default().push(erratum);
            }
        }

        let published = &history.published;
        let earlier = published.renumbered.iter().map(|(edition, own)| (*edition, own));
        let pending = history.renumbered.iter().map(|own| (published.editions.len(), own));
        for (edition, own) in earlier.chain(pending) {
            let of_article = amendments.entry(&own.article).or_default();
            of_article.renumbered.entry(edition).or_default().push(own);
        }

        Self {
            book,
            history,
            labels: book.labels(),
            amendments,
            about,
            traces,
            articles: articles.map(|(article, place)| (article.id.as_str(), place)).collect(),
            pictures: Mutex::default(),
        }
    }

    /// A label of pages, as an inline.
    pub fn said(&self, key: &'a str) -> Inline<'a> {
        Inline::computed(self.labels.get(key))
    }

    /// A label with one gap, and an inline in that gap.
    pub fn around(&self, label: Label, gap: &str, inside: Inline<'a>) -> Vec<Inline<'a>> {
        let wording = self.labels.fill(label, &[(gap, "\0")]);
        let (before, after) = wording.split_once('\0').unwrap_or((&wording, ""));
        vec![
            Inline::computed(before.to_string()),
            inside,
            Inline::computed(after.replace('\0', "")),
        ]
    }

    /// Notes that a picture has been shown.
    pub fn show_picture(&self, path: &'a str) {
        self.pictures.lock().unwrap_or_else(PoisonError::into_inner).insert(path);
    }

    /// The pictures that have been shown.
    pub fn into_pictures(self) -> BTreeSet<&'a str> {
        self.pictures.into_inner().unwrap_or_else(PoisonError::into_inner)
    }

    /// A new block. Nothing looks for it by its identity, so that need not be its own.
    pub fn block(&self, body: BlockBody<'a>) -> Block<'a> {
        Block { id: BlockId::default(), start: None, body }
    }

    /// A notice that has no anchors.
    pub fn notice(&self, tone: NoticeTone, content: Vec<Inline<'a>>) -> Block<'a> {
        self.anchored_notice(tone, Vec::new(), content)
    }

    /// A notice that old links lead to.
    pub fn anchored_notice(
        &self,
        tone: NoticeTone,
        anchors: Vec<String>,
        content: Vec<Inline<'a>>,
    ) -> Block<'a> {
        self.block(BlockBody::Notice(Box::new(EditorialNotice { tone, anchors, content })))
    }
}
