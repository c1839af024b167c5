//! What each present thing inherits from the editions.

use super::published::Published;
use crate::book::Book;
use crate::book::settings::{Naming, Numbering};
use crate::guard::format2::{ArticleRecord, Thing, Trace};
use crate::guard::matching::{Matching, MatchingRules, ThingPlace};
use crate::guard::recording::current::CurrentArticle;
use std::collections::{HashMap, HashSet};

/// A book's things, known again.
pub struct Lineage<'a> {
    pub published: &'a Published,
    pub matching: Matching,
    /// The things that have come back, with the traces that they had left.
    pub revived: HashMap<ThingPlace, PlacedTrace<'a>>,
    /// For each released article, its chapter. Those that have gone are counted after the chapters.
    pub successors: Vec<usize>,
    pub numbering: Numbering,
    /// Whether everything is counted afresh.
    pub renumbers: bool,
}

/// A trace, and the article that has it now.
#[derive(Clone, Copy)]
pub struct PlacedTrace<'a> {
    pub trace: &'a Trace,
    article: usize,
}

/// What a thing that comes back may be known by, within one scope.
#[derive(PartialEq, Eq, Hash)]
enum TraceSign<'s> {
    /// The id of a thing that has only moved.
    Thing(&'s str),
    Anchor(&'s str),
    Number(&'s str),
}

impl<'a> Lineage<'a> {
    /// Compares a book with what it has published.
    pub fn of(book: &Book, published: &'a Published, current: &[CurrentArticle]) -> Self {
        let settings = &book.manuscript.settings;
        let rules = MatchingRules {
            lacks_text: published.lacks_text(),
            shares_ids: settings.names == Naming::Book,
            shares_numbers: settings.numbering != Numbering::Article,
        };
        let matching = Matching::of(&published.articles, current, rules);

        let chapters: HashMap<usize, usize> = matching
            .articles
            .iter()
            .zip(0..)
            .filter_map(|(old, new)| Some(((*old)?, new)))
            .collect();
        let mut departed = current.len()..;
        let successor = |old| chapters.get(&old).copied().or_else(|| departed.next());

        let mut lineage = Self {
            published,
            successors: (0..published.articles.len()).filter_map(successor).collect(),
            matching,
            revived: HashMap::new(),
            numbering: settings.numbering,
            renumbers: settings.renumber || counts_otherwise(published, settings.numbering),
        };
        lineage.revive(current, rules.shares_ids);
        lineage
    }

    /// What a chapter was.
    pub fn former_article(&self, chapter: usize) -> Option<&'a ArticleRecord> {
        Some(&self.published.articles[self.matching.articles[chapter]?])
    }

    /// Where a thing was.
    pub fn former_place(&self, new: ThingPlace) -> Option<ThingPlace> {
        self.matching.things[new.article][new.thing]
    }

    /// What a thing was, if it was in the same article.
    pub fn former_here(&self, new: ThingPlace) -> Option<&'a Thing> {
        let old = self.former_place(new).filter(|old| self.successors[old.article] == new.article);
        Some(self.published.thing(old?))
    }

    /// That within which no two things of a series have one number.
    pub fn scope(&self, article: usize) -> usize {
        if self.numbering == Numbering::Article { article } else { 0 }
    }

    /// The number that a thing has been published with, and can keep where it stands.
    pub fn kept_number(&self, new: ThingPlace, thing: &Thing) -> Option<&'a String> {
        let is_in_scope =
            |old: &ThingPlace| self.scope(self.successors[old.article]) == self.scope(new.article);
        let old = self.former_place(new).filter(is_in_scope).map(|old| self.published.thing(old));
        let revived =
            self.revived.get(&new).filter(|own| self.scope(own.article) == self.scope(new.article));
        let trace = revived.map(|own| own.trace).filter(|trace| !trace.renumbered);

        let of_thing = old.filter(|old| old.series == thing.series).map(|old| &old.number);
        let of_trace =
            trace.filter(|trace| trace.series == thing.series).map(|trace| &trace.number);
        of_thing.or(of_trace)?.as_ref().filter(|_| !self.renumbers)
    }

    /// A thing that has moved may move back. One that was withdrawn comes back by its id or number.
    fn revive(&mut self, current: &[CurrentArticle], shares_ids: bool) {
        let scope_of_ids = |article: usize| if shares_ids { 0 } else { article };
        let things = self.published.articles.iter().flat_map(|article| &article.things);
        let live: HashSet<&str> = things.map(|thing| thing.id.as_str()).collect();

        let mut traces: HashMap<(usize, &str, TraceSign), PlacedTrace> = HashMap::new();
        for (old, &article) in self.published.articles.iter().zip(&self.successors) {
            for trace in &old.traces {
                let mut add = |scope, sign| {
                    traces.insert((scope, &trace.series, sign), PlacedTrace { trace, article })
                };
                if live.contains(trace.of.as_str()) {
                    add(article, TraceSign::Thing(&trace.of));
                } else if let Some(number) = &trace.number {
                    for anchor in &trace.anchors {
                        add(scope_of_ids(article), TraceSign::Anchor(anchor));
                    }
                    if !trace.renumbered {
                        add(self.scope(article), TraceSign::Number(number));
                    }
                }
            }
        }

        let mut taken = HashSet::new();
        for (article, CurrentArticle { record, sites }) in current.iter().enumerate() {
            for (place, (thing, site)) in record.things.iter().zip(&sites.things).enumerate() {
                let new = ThingPlace { article, thing: place };
                let find = |scope, sign| traces.get(&(scope, thing.series.as_str(), sign)).copied();
                let pin = thing.number.as_deref().filter(|_| site.is_pinned);

                let found = match self.former_place(new) {
                    Some(old) => find(article, TraceSign::Thing(&self.published.thing(old).id)),
                    None => find(scope_of_ids(article), TraceSign::Anchor(&thing.key))
                        .filter(|_| thing.named)
                        .or_else(|| find(self.scope(article), TraceSign::Number(pin?))),
                };
                self.revived
                    .extend(found.filter(|own| taken.insert(&own.trace.of)).map(|own| (new, own)));
            }
        }
    }
}

/// Whether the last edition counted in another way. Format 1 does not say, but its numbers show it.
fn counts_otherwise(published: &Published, numbering: Numbering) -> bool {
    if let Some(word) = &published.numbering {
        return word != numbering.word();
    }

    let things = published.articles.iter().flat_map(|article| &article.things);
    let numbers: Vec<(&String, &String)> =
        things.filter_map(|thing| Some((&thing.series, thing.number.as_ref()?))).collect();
    let with_prefix = numbers.iter().filter(|(_, number)| number.contains('.')).count();
    let has_repeats = numbers.iter().collect::<HashSet<_>>().len() < numbers.len();

    !numbers.is_empty()
        && match numbering {
            Numbering::Book => has_repeats || with_prefix == numbers.len(),
            Numbering::Chapter => has_repeats || with_prefix == 0,
            Numbering::Article => with_prefix == numbers.len(),
        }
}
