//! Compares a book with its editions, and gives it the numbers and anchors that it must keep.

use super::history::History;
use super::lineage::Lineage;
use super::pairs::PairMaker;
use super::published::Published;
use super::traces::{self, Heir, Legacy, Usurpation};
use super::{numbers, objections, succession};
use crate::base::diagnostic::Diagnostic;
use crate::book::{Book, resolve};
use crate::guard::matching::ThingPlace;
use crate::guard::recording::{self, current::CurrentArticle};
use rayon::prelude::*;
use std::collections::HashMap;

/// The history of a book. It is empty if nothing has been released, unless that is about to happen.
pub fn settle(book: &mut Book, is_releasing: bool) -> History {
    let mut history = History::default();
    if book.manuscript.files.editions.is_empty() && !is_releasing {
        return history;
    }

    // Things are known by what they say, so the book is first read with the numbers of counting.
    let (published, mut current) = rayon::join(
        || Published::load(&book.manuscript, &mut history.faults),
        || recording::record(book, &mut history.faults_of_text),
    );
    if published.editions.is_empty() && !is_releasing {
        return history;
    }

    let mut lineage = Lineage::of(book, &published, &current);
    if let Some(plans) = numbers::plan(book, &current, &lineage) {
        book.renumber(&plans);

        // Format 1 let an author pin a number that something else was released with.
        if published.lacks_text() && book.outline.clashes.iter().any(Diagnostic::is_error) {
            lineage.renumbers = true;
            book.renumber(&[]);
            book.renumber(&numbers::plan(book, &current, &lineage).unwrap_or_default());
        }
        resolve::resolve_titles(book, &mut Vec::new());

        // A link to a published anchor is dead only until that has its place.
        history.faults_of_text.clear();
        let renumbered = recording::record(book, &mut history.faults_of_text);
        let counted = std::mem::replace(&mut current, renumbered);
        if published.lacks_text() && !numbers_of(&counted).eq(numbers_of(&current)) {
            history.objections.push(objections::to_kept_numbers());
        }
    }

    succession::identify(&mut history, current, &lineage);
    let of_published = pair(&mut history, &lineage);
    history.renumbered = succession::renumbered(&history, &lineage);
    history.renumbers = lineage.renumbers;
    let usurped = inherit(&mut history, &lineage, &of_published);

    let doubts = lineage.matching.doubts;
    history.published = published;
    let objections = objections::to_identities(book, &history, &doubts, &usurped);
    history.objections.extend(objections);
    history
}

fn numbers_of(articles: &[CurrentArticle]) -> impl Iterator<Item = &Option<String>> {
    articles.iter().flat_map(|article| &article.record.things).map(|thing| &thing.number)
}

/// Fills in the pairs, and returns that of each published thing.
fn pair(history: &mut History, lineage: &Lineage) -> HashMap<ThingPlace, usize> {
    let PairMaker { pairs, first_pairs, of_published, .. } = PairMaker::of(history, lineage);
    (history.pairs, history.first_pairs) = (pairs, first_pairs);

    let id_of = |pair: usize| {
        let before = history.pairs[pair].before.map(|old| lineage.published.thing(old));
        Some((before.or(history.after(pair))?.id.clone(), pair))
    };
    history.pair_with_id = (0..history.pairs.len()).filter_map(id_of).collect();
    of_published
}

/// Gives each article its traces, and each thing its former anchors.
fn inherit(
    history: &mut History,
    lineage: &Lineage,
    of_published: &HashMap<ThingPlace, usize>,
) -> Vec<Usurpation> {
    let holders = traces::number_holders(history, lineage);
    let legacy = |former| Heir::new(history, lineage, of_published, &holders, former).legacy();
    let legacies: Vec<Legacy> = (0..lineage.successors.len()).into_par_iter().map(legacy).collect();

    let mut usurped = Vec::new();
    for (mut legacy, &article) in legacies.into_iter().zip(&lineage.successors) {
        let record = &mut history.articles[article];
        for (pair, anchor) in legacy.anchors {
            record.things[pair - history.first_pairs[article]].anchors.push(anchor);
        }
        record.traces = legacy.traces;
        usurped.append(&mut legacy.usurped);
    }
    usurped
}
