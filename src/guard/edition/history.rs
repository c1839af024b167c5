//! A book beside its editions: each thing then and now.

use super::published::{EditionName, Published};
use super::store;
use crate::base::diagnostic::Diagnostic;
use crate::book::{Book, DirectiveId};
use crate::guard::format2::{ArticleRecord, ChangeNature, Renumbering, Thing, ThingForm};
use crate::guard::matching::ThingPlace;
use crate::guard::recording::current::{ArticleSites, ThingSite};
use std::collections::HashMap;

/// A book, compared with what it has published. That of an unreleased book is empty.
#[derive(Default)]
pub struct History {
    pub published: Published,
    /// As the next edition would have them: each chapter, and then the articles that have gone.
    pub articles: Vec<ArticleRecord>,
    /// For each of those, its place among the published ones.
    pub former: Vec<Option<usize>>,
    /// By chapter.
    pub sites: Vec<ArticleSites>,
    /// Every present thing in the order of the book, and then those that have gone.
    pub pairs: Vec<ThingPair>,
    /// The place of each chapter's first thing among the pairs.
    pub first_pairs: Vec<usize>,
    /// The place of each pair, by its thing's id.
    pub pair_with_id: HashMap<String, usize>,
    /// Since the last edition.
    pub renumbered: Vec<Renumbering>,
    /// Whether the book is counted afresh.
    pub renumbers: bool,

    /// Those of the records.
    pub faults: Vec<Diagnostic>,
    /// Those of the book's text, which a build finds for itself.
    pub faults_of_text: Vec<Diagnostic>,
    /// What the author must settle before the book can be published again.
    pub objections: Vec<Diagnostic>,
}

/// One thing, then and now.
pub struct ThingPair {
    /// The article that it is in, or else was in.
    pub article: usize,
    /// Among the published things.
    pub before: Option<ThingPlace>,
    /// Among the present ones.
    pub after: Option<ThingPlace>,
    pub fate: Fate,
    /// The pair that holds it.
    pub host: Option<usize>,
    /// The last outermost thing, up to it, that has stayed in its place.
    pub follows: Option<usize>,
}

/// What has become of a thing since the last edition.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fate {
    Kept,
    Changed,
    /// It says the same in another place.
    Moved,
    Added,
    /// It had been withdrawn.
    Restored,
    Removed,
    /// The last edition is of format 1, and does not say.
    Unrecorded,
    /// It is in an article that has never been released.
    Unreleased,
    /// The author has been asked.
    InDoubt,
}

impl Fate {
    /// What an erratum would say of it. `None` if there is nothing to say.
    pub fn nature(self) -> Option<ChangeNature> {
        match self {
            Self::Changed => Some(ChangeNature::Changed),
            Self::Moved => Some(ChangeNature::Moved),
            Self::Added | Self::Restored => Some(ChangeNature::Added),
            Self::Removed => Some(ChangeNature::Removed),
            Self::Kept | Self::Unrecorded | Self::Unreleased | Self::InDoubt => None,
        }
    }
}

impl History {
    /// A thing as it was published.
    pub fn before(&self, pair: usize) -> Option<&Thing> {
        Some(self.published.thing(self.pairs[pair].before?))
    }

    /// A thing as it is.
    pub fn after(&self, pair: usize) -> Option<&Thing> {
        let place = self.pairs[pair].after?;
        Some(&self.articles[place.article].things[place.thing])
    }

    /// A thing as readers know it, or else as it is. Every pair has one side or the other.
    pub fn known(&self, pair: usize) -> &Thing {
        self.before(pair).or(self.after(pair)).expect("a pair has a thing")
    }

    /// The thing by which a change is best known: for text, the first equation in it that differs.
    pub fn namesake(&self, pair: usize) -> &Thing {
        let own = self.known(pair);
        let mut held =
            (pair + 1..self.pairs.len()).take_while(|&next| self.pairs[next].host == Some(pair));

        let is_equation = |&next: &usize| {
            self.pairs[next].fate == Fate::Changed
                && matches!(self.known(next).form, ThingForm::Equation(_))
        };
        let is_plain = own.number.is_none() && self.pairs[pair].fate == Fate::Changed;
        held.find(|next| is_plain && is_equation(next)).map_or(own, |equation| self.known(equation))
    }

    /// Where a thing stands, if it is in the book.
    pub fn site(&self, pair: usize) -> Option<&ThingSite> {
        let place = self.pairs[pair].after?;
        Some(&self.sites[place.article].things[place.thing])
    }

    /// Its directive, if it is in the book and is one.
    pub fn directive(&self, pair: usize) -> Option<DirectiveId> {
        Some(DirectiveId {
            chapter: self.pairs[pair].article,
            index: self.site(pair)?.directive()?,
        })
    }

    /// The pair of a thing that is in the book, by its id.
    pub fn present(&self, id: &str) -> Option<usize> {
        self.pair_with_id.get(id).copied().filter(|&pair| self.pairs[pair].after.is_some())
    }

    /// Whether a thing's changes are told apart from those of the text that prints it.
    pub fn is_told(&self, pair: usize) -> bool {
        let thing = self.known(pair);
        !thing.is_value() || thing.named || self.published.lacks_text()
    }

    /// The last edition that released an article. Format 1 does not list its chapters.
    pub fn edition_of(&self, article: usize) -> Option<&EditionName> {
        match self.former[article] {
            Some(former) => Some(&self.published.editions[self.published.released_in[former]]),
            None => self.published.editions.last().filter(|_| self.published.lacks_text()),
        }
    }

    /// The last edition that released a thing, or the article that it has been added to.
    pub fn edition_of_pair(&self, pair: usize) -> Option<&EditionName> {
        match self.pairs[pair].before {
            Some(old) => Some(&self.published.editions[self.published.released_in[old.article]]),
            None if self.pairs[pair].fate == Fate::Restored => self.published.editions.last(),
            None => self.edition_of(self.pairs[pair].article),
        }
    }

    /// Gives a message the place of a thing, or of the gap that it has left.
    pub fn locate(&self, book: &Book, pair: usize, message: Diagnostic) -> Diagnostic {
        let own = &self.pairs[pair];
        let Some(chapter) = book.manuscript.chapters.get(own.article) else {
            let edition = self.edition_of_pair(pair).map_or("", |edition| &edition.name);
            return message.in_file(&store::path_of(edition));
        };
        if let Some(directive) = self.directive(pair) {
            return book.manuscript.locate(directive, message);
        }

        let text = &chapter.source.text;
        let host = own
            .host
            .filter(|&host| self.pairs[host].article == own.article)
            .and_then(|host| self.site(host));
        let near = self.site(pair).or(host).or_else(|| self.site(own.follows?));
        let start = near.map_or(0, |site| site.offset);
        let line = text.get(start..).and_then(|rest| rest.lines().next()).unwrap_or("");

        let located = message.at(start..start + line.len()).within(&chapter.source);
        match (own.after, host) {
            (Some(_), _) => located,
            (None, Some(_)) => located.label("it stood in this"),
            (None, None) => located.label("it stood after this"),
        }
    }
}
