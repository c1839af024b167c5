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
    /// The things that have come back to an article, with the traces that they had left there.
    pub revived: HashMap<ThingPlace, &'a Trace>,
    /// For each released article, its chapter. Those that have gone are counted after the chapters.
    pub successors: Vec<usize>,
    pub numbering: Numbering,
    /// Whether everything is counted afresh.
    pub renumbers: bool,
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
        lineage.revive(current);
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
        let trace = self.revived.get(&new).filter(|trace| !trace.renumbered);

        let of_thing = old.filter(|old| old.series == thing.series).map(|old| &old.number);
        let of_trace =
            trace.filter(|trace| trace.series == thing.series).map(|trace| &trace.number);
        of_thing.or(of_trace)?.as_ref().filter(|_| !self.renumbers)
    }

    /// A thing that has moved may move back. One that was withdrawn comes back by its id or number.
    fn revive(&mut self, current: &[CurrentArticle]) {
        let things = self.published.articles.iter().flat_map(|article| &article.things);
        let live: HashSet<&str> = things.map(|thing| thing.id.as_str()).collect();

        for (chapter, CurrentArticle { record, sites }) in current.iter().enumerate() {
            let traces = self.former_article(chapter).map_or(&[][..], |old| &old.traces);
            let mut by_sign: HashMap<[&str; 2], &Trace> = HashMap::new();
            for trace in traces {
                if live.contains(trace.of.as_str()) {
                    by_sign.insert([&trace.of, &trace.series], trace);
                } else if let Some(number) = &trace.number {
                    by_sign
                        .extend(trace.anchors.iter().map(|anchor| (["#", anchor.as_str()], trace)));
                    by_sign
                        .extend((!trace.renumbered).then_some(([&*trace.series, number], trace)));
                }
            }

            let mut taken = HashSet::new();
            for (place, thing) in record.things.iter().enumerate() {
                let new = ThingPlace { article: chapter, thing: place };
                let signs = match self.former_place(new) {
                    Some(old) => [Some([&*self.published.thing(old).id, &*thing.series]), None],
                    None => [
                        thing.named.then_some(["#", &*thing.key]),
                        thing
                            .number
                            .as_deref()
                            .filter(|_| sites.things[place].is_pinned)
                            .map(|own| [&*thing.series, own]),
                    ],
                };
                let trace = signs.iter().flatten().find_map(|sign| by_sign.get(sign).copied());
                if let Some(trace) =
                    trace.filter(|own| own.series == thing.series && taken.insert(&own.of))
                {
                    self.revived.insert(new, trace);
                }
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
