//! Finds the thing or article that an erratum names.

use super::history::{Fate, History};
use super::scopes::{Aim, ErratumScopes};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::paths;
use crate::book::{Book, files};
use crate::guard::format2::{Thing, ThingForm};
use std::collections::HashMap;

/// A way in which an erratum's target may name a thing.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum TargetReading {
    /// The id or name that it was released with.
    ReleasedName,
    /// That of a figure, or any with its series before it, as in `theorem-2`.
    ReleasedNumber,
    /// `3a` for the part `3(a)`.
    ReleasedPart,
    /// Its id now, or any anchor that it has had.
    OtherName,
    /// Its number now, if it is new or its edition does not record it.
    PresentNumber,
}

impl TargetReading {
    const IN_ORDER: [Self; 5] = [
        Self::ReleasedName,
        Self::ReleasedNumber,
        Self::ReleasedPart,
        Self::OtherName,
        Self::PresentNumber,
    ];
}

/// All that an erratum can name.
pub struct ErratumTargets<'a> {
    book: &'a Book,
    history: &'a History,
    scopes: &'a ErratumScopes<'a>,
    things: HashMap<(TargetReading, String), Vec<usize>>,
    /// By the loose form of each path that they have had.
    articles: HashMap<String, usize>,
}

fn loose(name: &str) -> String {
    name.replace(['_', ' '], "-")
}

/// The ways to write a thing's number as a target.
fn numbers_of(thing: &Thing) -> Vec<String> {
    let Some(number) = &thing.number else { return Vec::new() };
    let is_figure = thing.is_figure() || thing.form == ThingForm::Group;

    let mut ways = vec![format!("{}-{number}", thing.series)];
    ways.extend(is_figure.then(|| number.clone()));
    ways
}

fn is_known_by_key(thing: &Thing) -> bool {
    thing.named || thing.is_figure() || thing.form == ThingForm::Work
}

/// How an erratum would best name a thing. Text has no name.
pub fn suggested(thing: &Thing) -> Option<String> {
    let key = is_known_by_key(thing).then(|| thing.key.clone());
    if thing.named { key } else { numbers_of(thing).pop().or(key) }
}

impl<'a> ErratumTargets<'a> {
    /// Lists them.
    pub fn new(book: &'a Book, history: &'a History, scopes: &'a ErratumScopes) -> Self {
        let mut targets =
            Self { book, history, scopes, things: HashMap::new(), articles: HashMap::new() };
        for pair in 0..history.pairs.len() {
            targets.list(pair);
        }

        for (place, article) in history.articles.iter().enumerate() {
            targets.articles.entry(paths::loosely(&article.id)).or_insert(place);
            targets.articles.insert(paths::loosely(&article.chapter), place);
        }
        targets
    }

    fn list(&mut self, pair: usize) {
        let (before, after) = (self.history.before(pair), self.history.after(pair));
        let mut add = |reading, name: &str| {
            let pairs = self.things.entry((reading, loose(name))).or_default();
            if pairs.last() != Some(&pair) {
                pairs.push(pair);
            }
        };

        if let Some(before) = before.filter(|before| is_known_by_key(before)) {
            add(TargetReading::ReleasedName, &before.key);
        }
        for number in before.map(numbers_of).unwrap_or_default() {
            add(TargetReading::ReleasedNumber, &number);
            add(TargetReading::ReleasedPart, &number.replace(['(', ')'], ""));
        }

        if let Some(after) = after {
            for name in after
                .anchors
                .iter()
                .chain((after.named || after.form == ThingForm::Work).then_some(&after.key))
            {
                add(TargetReading::OtherName, name);
            }
            for number in numbers_of(after) {
                add(TargetReading::PresentNumber, &number);
            }
        }
    }

    /// What an erratum in a chapter means by a target.
    pub fn find(&self, target: &str, chapter: usize) -> Outcome<Aim> {
        if files::markdown_stem(target).is_some() {
            return self.article(target, chapter).map(Aim::Article);
        }

        let (name, named_chapter) = match target.rsplit_once("::") {
            Some((other, id)) => (id, Some(self.book.manuscript.chapter_names().find(other)?)),
            None => (target, None),
        };
        let spellings = [loose(name), loose(&name.to_lowercase())];

        let listed = |reading| {
            let pairs = spellings.iter().find_map(|own| self.things.get(&(reading, own.clone())));
            pairs.into_iter().flatten().copied()
        };

        // Something new in the chapter comes before what other articles were released with.
        let home = named_chapter.unwrap_or(chapter);
        let mut at_home = TargetReading::IN_ORDER.into_iter().flat_map(|reading| {
            listed(reading).filter(move |&pair| self.is_in(pair, home, reading))
        });
        if let Some(pair) =
            at_home.next().filter(|&own| self.history.pairs[own].fate == Fate::Added)
            && !self.history.published.lacks_text()
        {
            return Ok(Aim::Thing(pair));
        }

        for reading in TargetReading::IN_ORDER {
            let fitting = listed(reading);
            let is_in = |pair, chapter| self.is_in(pair, chapter, reading);
            let mut fitting: Vec<usize> =
                fitting.filter(|&pair| named_chapter.is_none_or(|own| is_in(pair, own))).collect();

            // Numbers by article, and the names of values, can recur.
            if fitting.iter().any(|&pair| is_in(pair, chapter)) {
                fitting.retain(|&pair| is_in(pair, chapter));
            }
            if let Some(pair) = self.best(&fitting, name)? {
                return Ok(Aim::Thing(pair));
            }
        }

        let released = (0..self.history.pairs.len()).filter_map(|pair| self.history.before(pair));
        let named = released.filter(|thing| thing.named).map(|thing| thing.key.as_str());
        Err(Diagnostic::unknown("released figure or value", name, named).or_help(
            "a target is an id, a figure's number, a name such as `theorem-2`, or a chapter's file",
        ))
    }

    /// Whether a thing is, or was, in a chapter. A released number belongs to where it was.
    fn is_in(&self, pair: usize, chapter: usize, reading: TargetReading) -> bool {
        let own = &self.history.pairs[pair];
        let former = self.history.former.get(chapter).copied().flatten();
        let is_by_number =
            matches!(reading, TargetReading::ReleasedNumber | TargetReading::ReleasedPart);

        own.before.is_some_and(|old| Some(old.article) == former)
            || (own.article == chapter && !is_by_number)
    }

    /// The one of some things that has changed, or else the first.
    fn best(&self, fitting: &[usize], name: &str) -> Outcome<Option<usize>> {
        let mut changed = fitting.iter().filter(|&&pair| self.scopes.has_change(Aim::Thing(pair)));
        match (changed.next(), changed.next()) {
            (Some(_), Some(_)) => {
                let help = "put this erratum in the chapter that it corrects, \
                    or name that, as in `walks::1`; a table is `table-1`";
                Err(Diagnostic::error(format!("`{name}` could mean several changes")).help(help))
            }
            (only, _) => Ok(only.or(fitting.first()).copied()),
        }
    }

    /// A path counts from the erratum's chapter, or else from `content/`.
    fn article(&self, path: &str, chapter: usize) -> Outcome<usize> {
        let own = &self.book.manuscript.chapters[chapter].path;
        let wholes = [own.as_str(), ""].into_iter().filter_map(|from| paths::join(from, path));
        let found = wholes.filter_map(|whole| self.articles.get(&paths::loosely(&whole))).next();

        let known = self.history.articles.iter().map(|article| article.chapter.as_str());
        found.copied().ok_or_else(|| Diagnostic::unknown("chapter", path, known))
    }
}
