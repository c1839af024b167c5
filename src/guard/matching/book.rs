//! Pairs the articles of a book, and the things that have passed from one to another.

use super::alignment::{AlignedSide, ArticleAlignment, Doubt, Sign, ThingPlace, number_sign};
use super::articles;
use super::signs::{ThingFamily, ThingSigns, digest};
use crate::guard::format2::{ArticleRecord, Thing};
use crate::guard::recording::current::CurrentArticle;
use crate::guard::recording::things::hosts;
use rayon::prelude::*;
use std::collections::{HashMap, VecDeque};

/// What a name or a number can be trusted to say in one book.
#[derive(Clone, Copy)]
pub struct MatchingRules {
    /// Whether the last edition is of format 1.
    pub lacks_text: bool,
    /// Whether an id means one thing in the whole book.
    pub shares_ids: bool,
    /// Whether a number does.
    pub shares_numbers: bool,
}

/// What each chapter and each thing was in the last edition.
pub struct Matching {
    /// By chapter.
    pub articles: Vec<Option<usize>>,
    /// By chapter and thing.
    pub things: Vec<Vec<Option<ThingPlace>>>,
    pub doubts: Vec<Doubt>,
}

struct BookAlignment<'a> {
    current: &'a [CurrentArticle],
    rules: MatchingRules,
    old: Vec<AlignedSide<'a>>,
    new: Vec<AlignedSide<'a>>,
    articles: Vec<Option<usize>>,
}

impl Matching {
    /// Pairs a book with its released articles.
    pub fn of(
        released: &[ArticleRecord],
        current: &[CurrentArticle],
        rules: MatchingRules,
    ) -> Self {
        let mut book = BookAlignment::new(released, current, rules);
        let mut doubts = Vec::new();

        book.each_article(|article| article.link_declared());
        book.link_declared_across();
        book.each_article(|article| article.link_distinctive());

        // The first release let a figure pass to any chapter that had equal data.
        if rules.lacks_text {
            let moved =
                book.link_across(|thing, signs| thing.is_figure().then_some(signs.content), false);
            let doubt = |(old, new)| Doubt { old: vec![old], new: vec![new], is_guessed: true };
            doubts.extend(moved.into_iter().map(doubt));
        }
        book.each_article(|article| doubts.append(&mut article.link_the_rest()));

        let things = book.new.into_iter().map(|side| side.partners).collect();
        Self { articles: book.articles, things, doubts }
    }
}

impl<'a> BookAlignment<'a> {
    fn new(
        released: &'a [ArticleRecord],
        current: &'a [CurrentArticle],
        rules: MatchingRules,
    ) -> Self {
        let of_released = |(place, old): (usize, &'a ArticleRecord)| {
            AlignedSide::new(place, &old.things, hosts(&old.things))
        };
        let of_current = |(place, new): (usize, &'a CurrentArticle)| {
            let hosts = new.sites.things.iter().map(|site| site.host).collect();
            AlignedSide::new(place, &new.record.things, hosts)
        };
        let old: Vec<_> = released.par_iter().enumerate().map(of_released).collect();
        let new: Vec<_> = current.par_iter().enumerate().map(of_current).collect();

        let mut articles = articles::by_page(released, current);
        let follow =
            if rules.lacks_text { articles::follow_renamed } else { articles::follow_reused };
        follow(&mut articles, &old, &new);
        Self { current, rules, old, new, articles }
    }

    fn each_article(&mut self, mut work: impl FnMut(&mut ArticleAlignment)) {
        for (chapter, former) in self.articles.iter().enumerate() {
            let Some(former) = *former else { continue };
            work(&mut ArticleAlignment {
                old: &mut self.old[former],
                new: &mut self.new[chapter],
                sites: &self.current[chapter].sites.things,
                lacks_text: self.rules.lacks_text,
            });
        }
    }

    /// Only an id or a pinned number takes a thing to another article. Where each chapter has names
    /// of its own, as it has for values, the thing must also be as it was.
    fn link_declared_across(&mut self) {
        let MatchingRules { lacks_text, shares_ids, shares_numbers } = self.rules;
        let name = move |thing: &Thing, signs: &ThingSigns| {
            let is_enough = lacks_text || (shares_ids && !thing.anchors.is_empty());
            if is_enough { signs.name } else { Some(digest((signs.name?, signs.content))) }
        };

        self.link_across(name, false);
        if shares_numbers && !lacks_text {
            self.link_across(number_sign, true);
        }
    }

    /// Pairs the free things of the whole book that share a sign, in their order.
    fn link_across(
        &mut self,
        sign: impl Sign,
        must_be_pinned: bool,
    ) -> Vec<(ThingPlace, ThingPlace)> {
        let signed = |side: &AlignedSide, thing: usize| {
            Some((side.signs[thing].family, sign(&side.things[thing], &side.signs[thing])?))
        };

        let mut earlier: HashMap<(ThingFamily, u64), VecDeque<ThingPlace>> = HashMap::new();
        for side in &self.old {
            for (thing, sign) in side.free().filter_map(|own| Some((own, signed(side, own)?))) {
                earlier.entry(sign).or_default().push_back(side.place(thing));
            }
        }

        let mut pairs = Vec::new();
        for (side, current) in self.new.iter().zip(self.current) {
            for thing in side.free() {
                if (current.sites.things[thing].is_pinned || !must_be_pinned)
                    && let Some(same) = signed(side, thing).and_then(|sign| earlier.get_mut(&sign))
                {
                    pairs.extend(same.pop_front().map(|old| (old, side.place(thing))));
                }
            }
        }

        for &(old, new) in &pairs {
            self.old[old.article].partners[old.thing] = Some(new);
            self.new[new.article].partners[new.thing] = Some(old);
        }
        pairs
    }
}
