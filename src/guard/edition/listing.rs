//! What has changed since the last edition, as an editor is told it.

use super::corrections::Corrections;
use super::differences;
use super::history::{Fate, History};
use crate::base::text::{self, put};
use crate::guard::format2::{NoticeKind, Restatement, ThingForm};
use crate::guard::recording::words;
use std::collections::HashMap;

/// How many characters of a text that has come or gone are listed.
const QUOTED: usize = 400;

/// One change.
pub struct ListedChange {
    pub article: usize,
    pub topic: ChangeTopic,
    /// Such as "changed: figure 1 (`durer`) in durer.md".
    pub headline: String,
    /// Such as "it needs an erratum".
    pub standing: Option<&'static str>,
    pub details: Vec<String>,
}

/// What a change is to.
#[derive(Debug, Clone, Copy)]
pub enum ChangeTopic {
    Article,
    /// By its pair.
    Thing(usize),
    /// The number or id of a thing.
    Address,
    /// By its place among all of them.
    Erratum(usize),
}

impl ListedChange {
    /// Whether it needs an erratum, and has none.
    pub fn is_wanting(&self, corrections: &Corrections) -> bool {
        matches!(self.topic, ChangeTopic::Thing(pair) if corrections.wanting.contains(&pair))
    }
}

/// Every change, in the order of the book.
pub fn changes(history: &History, corrections: &Corrections) -> Vec<ListedChange> {
    let mut listed: Vec<(usize, usize, ListedChange)> = Vec::new();
    let of_articles =
        (0..history.articles.len()).filter_map(|article| of_article(history, article));
    listed.extend(of_articles.map(|change| (0, 0, change)));

    for (place, pair) in history.pairs.iter().enumerate() {
        let standing = if corrections.wanting.contains(&place) {
            Some("it needs an erratum")
        } else {
            corrections.explained.contains(&place).then_some("it has an erratum")
        };
        let change = |topic, headline, standing, details| {
            let order = if pair.after.is_some() { place } else { pair.follows.unwrap_or(0) };
            (
                order + 1,
                place,
                ListedChange { article: pair.article, topic, headline, standing, details },
            )
        };

        if let Some((headline, details)) = of_pair(history, place) {
            listed.push(change(ChangeTopic::Thing(place), headline, standing, details));
        }
        listed.extend(
            movements(history, place)
                .into_iter()
                .map(|own| change(ChangeTopic::Address, own, None, Vec::new())),
        );
    }

    listed.extend(of_errata(history, corrections).map(|change| (usize::MAX, 0, change)));
    listed.sort_by_key(|(order, place, change)| (change.article, *order, *place));
    listed.into_iter().map(|(_, _, change)| change).collect()
}

/// The changes as a terminal shows them.
pub fn text(changes: &[ListedChange]) -> String {
    let mut text = String::new();
    for ListedChange { headline, standing, details, .. } in changes {
        put!(text, "{headline}{}\n", standing.map(|own| format!("; {own}")).unwrap_or_default());
        for line in details {
            put!(text, "  {line}\n");
        }
    }
    text
}

fn of_article(history: &History, article: usize) -> Option<ListedChange> {
    let new = &history.articles[article];
    let headline = match history.former[article].map(|old| &history.published.articles[old]) {
        None if history.published.lacks_text() => return None,
        None => format!("unreleased: the article “{}” in {}", new.title, new.chapter),
        Some(old) if new.withdrawn && !old.withdrawn => {
            format!("removed: the article “{}” in {}", old.title, old.chapter)
        }
        Some(old) if old.page != new.page => {
            format!("renamed: {} is now {}; its old page leads there", old.chapter, new.chapter)
        }
        Some(_) => return None,
    };
    Some(ListedChange {
        article,
        topic: ChangeTopic::Article,
        headline,
        standing: None,
        details: Vec::new(),
    })
}

/// The errata that are new, and those whose notes have been reworded.
fn of_errata(history: &History, corrections: &Corrections) -> impl Iterator<Item = ListedChange> {
    let articles: HashMap<&String, usize> =
        history.articles.iter().map(|own| &own.id).zip(0..).collect();
    let restated: HashMap<&String, &Restatement> =
        corrections.restated.iter().map(|own| (&own.erratum, own)).collect();

    corrections.errata.iter().enumerate().filter_map(move |(place, erratum)| {
        let record = &erratum.record;
        let (verb, note) = match restated.get(&record.id) {
            None if erratum.edition.is_none() => ("new", &record.note),
            Some(latest) if erratum.is_reworded => ("reworded", &latest.note),
            _ => return None,
        };

        let article = *articles.get(&record.article).or(articles.get(&record.source.article))?;
        let kind = match record.kind {
            NoticeKind::Correction => "erratum",
            NoticeKind::Minor => "minor correction",
            NoticeKind::Addendum => "addendum",
            NoticeKind::Retraction => "retraction",
        };
        let headline =
            format!("{verb} {kind}: {} for {}", record.date, history.articles[article].chapter);
        let details = vec![words::plain(note)];
        Some(ListedChange {
            article,
            topic: ChangeTopic::Erratum(place),
            headline,
            standing: None,
            details,
        })
    })
}

fn of_pair(history: &History, pair: usize) -> Option<(String, Vec<String>)> {
    // Nearly every thing is kept, and its title is costly to make.
    let own = Some(&history.pairs[pair]).filter(|own| own.fate != Fate::Kept)?;
    let (thing, article) = (history.known(pair), &history.articles[own.article]);
    let (title, chapter) = (history.namesake(pair).title(), &article.chapter);

    // Of a whole article that comes or goes, only what has a name is listed.
    let has_name = thing.number.is_some() || thing.is_figure() || (thing.named && thing.is_value());
    let is_unknown_group = thing.form == ThingForm::Group && history.published.lacks_text();
    if !history.is_told(pair) || is_unknown_group {
        return None;
    }

    let quoted = |signs: [&str; 2]| {
        let words = text::shorten(&words::plain_lines(thing.lines()), QUOTED);
        let is_worth_it = !words.is_empty() && !thing.is_figure();
        Vec::from_iter(is_worth_it.then(|| format!("{}{words}{}", signs[0], signs[1])))
    };
    Some(match own.fate {
        // The text around it shows that.
        Fate::Changed if matches!(thing.form, ThingForm::Equation(_)) => return None,
        Fate::Changed => {
            let details = differences::between(thing, history.after(pair)?);
            (format!("changed: {title} in {chapter}"), details)
        }
        Fate::Moved => (format!("moved: {title} in {chapter}"), Vec::new()),
        Fate::Added | Fate::Restored => {
            (format!("added: {title} in {chapter}"), quoted(["{+", "+}"]))
        }
        Fate::Unreleased if has_name => (format!("added: {title} in {chapter}"), Vec::new()),
        Fate::Removed if has_name || !article.withdrawn => {
            (format!("removed: {title} from {chapter}"), quoted(["[-", "-]"]))
        }
        Fate::InDoubt => {
            let side = if own.after.is_some() { "present" } else { "published" };
            (
                format!(
                    "unclear: the {side} {title} in {chapter}; `quadrille check` asks about it"
                ),
                Vec::new(),
            )
        }
        Fate::Kept | Fate::Unrecorded | Fate::Unreleased | Fate::Removed => return None,
    })
}

/// The lines about a thing's new number or id.
fn movements(history: &History, pair: usize) -> Vec<String> {
    let (Some(before), Some(after)) = (history.before(pair), history.after(pair)) else {
        return Vec::new();
    };
    let mut lines = Vec::new();

    if (&before.series, &before.number) != (&after.series, &after.number) {
        let new = after
            .number
            .as_ref()
            .map_or("unnumbered".into(), |own| format!("{} {own}", after.series));
        lines.push(format!("renumbered: {} is now {new}", before.title()));
    }

    // Format 1 does not have the ids of groups.
    if after.named && after.key != before.key && (before.text.is_some() || before.is_figure()) {
        let (title, new) = (before.title(), &after.key);
        lines.push(format!("renamed: {title} is now `{new}`; old links still lead to it"));
    }
    lines
}
