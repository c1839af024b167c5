//! Gives a book's articles and things their lasting ids, and the addresses that they have had.

use super::history::History;
use super::lineage::Lineage;
use super::published::unused;
use crate::base::{paths, text};
use crate::guard::format2::{ArticleRecord, Renumbering};
use crate::guard::matching::ThingPlace;
use crate::guard::recording::current::CurrentArticle;
use crate::guard::recording::links;
use std::collections::HashSet;

/// Fills in a history's articles, and where their things stand.
pub fn identify(history: &mut History, current: Vec<CurrentArticle>, lineage: &Lineage) {
    let released = &lineage.published.articles;
    let mut article_ids: HashSet<String> = released.iter().map(|old| old.id.clone()).collect();

    let of_things = released.iter().flat_map(|old| &old.things).map(|thing| &thing.id);
    let of_traces = released.iter().flat_map(|old| &old.traces).map(|trace| &trace.of);
    let mut thing_ids: HashSet<String> = of_things.chain(of_traces).cloned().collect();

    for (chapter, CurrentArticle { mut record, sites }) in current.into_iter().enumerate() {
        match lineage.former_article(chapter) {
            Some(old) => inherit_addresses(&mut record, old),
            None => record.id = unused(record.chapter.clone(), &mut article_ids),
        }

        for (place, site) in sites.things.iter().enumerate() {
            let new = ThingPlace { article: chapter, thing: place };
            let known = lineage.former_place(new).map(|old| &lineage.published.thing(old).id);
            let known = known.or(lineage.revived.get(&new).map(|own| &own.trace.of)).cloned();

            record.things[place].id = known.unwrap_or_else(|| {
                let origin = format!("{}\n{}\n{place}", record.id, lineage.published.next_sequence);
                let hash = text::fingerprint(origin.as_bytes());
                unused(format!("{:08x}", hash as u32 ^ (hash >> 32) as u32), &mut thing_ids)
            });
            record.things[place].within = site.host.map(|host| record.things[host].id.clone());
        }

        history.former.push(lineage.matching.articles[chapter]);
        history.articles.push(record);
        history.sites.push(sites);
    }

    links::identify(&mut history.articles);

    for (former, old) in released.iter().enumerate() {
        if lineage.successors[former] >= history.sites.len() {
            history.former.push(Some(former));
            history.articles.push(departed(old, lineage.renumbers));
        }
    }
}

fn inherit_addresses(record: &mut ArticleRecord, old: &ArticleRecord) {
    let pages = old.former_pages.iter().chain([&old.page]);
    let others = pages.filter(|page| paths::loosely(page) != paths::loosely(&record.page));

    record.former_pages = others.cloned().collect();
    record.in_solutions.extend(old.in_solutions.iter().cloned());
    record.id = old.id.clone();
}

fn departed(old: &ArticleRecord, renumbers: bool) -> ArticleRecord {
    ArticleRecord {
        number: old.number.clone().filter(|_| !renumbers),
        withdrawn: true,
        things: Vec::new(),
        traces: Vec::new(),
        ..old.clone()
    }
}

/// The things whose numbers are not those that they were released with.
pub fn renumbered(history: &History, lineage: &Lineage) -> Vec<Renumbering> {
    let of_pair = |pair: usize| {
        let place = history.pairs[pair].before?;
        let (old, new) = (lineage.published.thing(place), history.after(pair)?);
        let (old_number, new_number) = (old.number.clone()?, new.number.clone()?);

        (old_number != new_number || old.series != new.series).then(|| Renumbering {
            of: old.id.clone(),
            article: lineage.published.articles[place.article].id.clone(),
            old_series: old.series.clone(),
            old: old_number,
            new_series: new.series.clone(),
            new: new_number,
        })
    };
    (0..history.pairs.len()).filter_map(of_pair).collect()
}
