//! Reads the records of format 1 in the terms of format 2.
//!
//! Later records hold the ids that are made here, so these must never change.

use crate::base::text;
use crate::book::files;
use crate::book::outline::made_anchor;
use crate::guard::format1::{Content, Correction, Edition, Released, pairing};
use crate::guard::format2::{
    ArticleRecord, ChangeNature, ChangeRecord, ErratumRecord, ErratumSource, NoticeKind, TextPiece,
    Thing, ThingForm,
};
use std::collections::HashMap;

/// An erratum's anchor on the errata page.
pub fn erratum_anchor(key: &str, date: &str, note: &str) -> String {
    let hash = text::fingerprint(format!("{key}\n{date}\n{note}").as_bytes());
    format!("erratum-{date}-{:x}", hash >> 40)
}

/// The id of the item at a place in the last record of format 1.
fn id_at(place: usize) -> String {
    format!("item-{}", place + 1)
}

/// The articles of the last record of format 1.
pub fn articles(edition: &Edition) -> Vec<ArticleRecord> {
    let mut articles: Vec<ArticleRecord> = Vec::new();
    let mut places: HashMap<&str, usize> = HashMap::new();
    let mut groups: HashMap<(usize, &str), String> = HashMap::new();

    for (place, item) in edition.items.iter().enumerate() {
        let own = *places.entry(&item.chapter).or_insert(articles.len());
        if own == articles.len() {
            articles.push(article(&item.chapter));
        }
        let article = &mut articles[own];
        let number = item.number.as_deref().unwrap_or("");

        let mut thing = Thing { id: id_at(place), ..thing(item) };
        if let Some((whole, _)) = number.split_once('(').filter(|_| number.ends_with(')')) {
            let id = groups.entry((own, whole)).or_insert_with(|| {
                let id = format!("{}-group", thing.id);
                article.things.push(group(id.clone(), whole));
                id
            });
            thing.within = Some(id.clone());
        }

        let prefix = number.split_once('.').map(|(prefix, _)| prefix.to_string());
        article.number = article.number.take().or(prefix);
        article.things.push(thing);
    }
    articles
}

/// A chapter of which only the path is known.
pub fn article(chapter: &str) -> ArticleRecord {
    let stem = files::markdown_stem(chapter).unwrap_or(chapter);
    ArticleRecord {
        id: chapter.into(),
        chapter: chapter.into(),
        page: format!("{stem}.html"),
        title: stem.rsplit('/').next().unwrap_or(stem).into(),
        ..ArticleRecord::default()
    }
}

fn group(id: String, number: &str) -> Thing {
    let (series, number) = ("figure".into(), Some(number.into()));
    Thing { id, series, number, text: None, ..Thing::of(ThingForm::Group) }
}

fn thing(item: &Released) -> Thing {
    let Released { key, number, .. } = item;
    let form = match &item.content {
        Content::Figure(record) => ThingForm::Figure(record.clone()),
        Content::Image(prints) => ThingForm::Image(prints.clone()),
        Content::Value(value) => ThingForm::Value { value: value.clone(), printed: None },
    };

    // The key of an image is its id, or else its address.
    let named = item.named || (matches!(form, ThingForm::Image(_)) && !key.contains(['.', '/']));
    let anchor = match &form {
        ThingForm::Figure(_) | ThingForm::Image(_) if named => Some(key.clone()),
        ThingForm::Figure(record) => Some(made_anchor(&record.kind, key)),
        _ => None,
    };
    let series = match (&form, number) {
        (_, None) => "",
        (ThingForm::Figure(record), _) if record.is_table() => "table",
        _ => "figure",
    };

    Thing {
        key: key.clone(),
        named,
        series: series.into(),
        number: number.clone(),
        anchors: Vec::from_iter(anchor),
        text: None,
        ..Thing::of(form)
    }
}

/// Every erratum of the records of format 1, with the place of its record.
pub fn errata(editions: &[Edition]) -> Vec<(usize, ErratumRecord)> {
    // Each with the place of its subject among the items of the edition that has been reached.
    let mut followed: Vec<(usize, &Correction, Option<usize>)> = Vec::new();

    for (k, edition) in editions.iter().enumerate() {
        if !followed.is_empty() {
            let partners = pairing::partners(&editions[k - 1].items, &edition.items);
            for (_, _, place) in &mut followed {
                *place = place.and_then(|place| partners[place]);
            }
        }

        for correction in &edition.errata {
            let is_subject = |item| Some(item) == correction.after.as_ref();
            followed.push((k, correction, edition.items.iter().position(is_subject)));
        }
    }

    let upgrade = |(k, correction, place): (usize, &Correction, Option<usize>)| {
        let subject = place.zip(editions.last()).map(|(place, last)| (place, &last.items[place]));
        let corrects = k.checked_sub(1).map_or("", |earlier| &editions[earlier].name);
        (k, erratum(correction, subject, corrects))
    };
    followed.into_iter().map(upgrade).collect()
}

/// `subject` is its item in the last record, and the place of that.
fn erratum(old: &Correction, subject: Option<(usize, &Released)>, corrects: &str) -> ErratumRecord {
    let article = &subject.map_or(&old.before, |(_, item)| item).chapter;
    let id = subject.map_or("gone".into(), |(place, _)| id_at(place));
    let identified = |item| Thing { id: id.clone(), ..thing(item) };

    let change = ChangeRecord {
        nature: if old.after.is_some() { ChangeNature::Changed } else { ChangeNature::Removed },
        before: Some(identified(&old.before)),
        after: old.after.as_ref().map(identified),
    };
    ErratumRecord {
        id: erratum_anchor(&old.before.key, &old.date, &old.note),
        kind: NoticeKind::Correction,
        date: old.date.clone(),
        note: vec![TextPiece::Words(old.note.clone())],
        article: article.clone(),
        corrects: corrects.into(),
        source: ErratumSource {
            article: article.clone(),
            target: old.target.clone(),
            meant: subject.map(|_| id.clone()),
            note: String::new(),
        },
        subject: Some(id),
        changes: vec![change],
    }
}
