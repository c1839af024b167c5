//! Plans the anchors of a released chapter, so that none passes to something else.

use super::lineage::Lineage;
use crate::book::Book;
use crate::book::outline::ChapterPlan;
use crate::guard::matching::ThingPlace;
use crate::guard::recording::current::CurrentArticle;

/// Fills in a chapter's plan. Returns whether any published anchor is not where it was.
pub fn keep(
    plan: &mut ChapterPlan,
    book: &Book,
    chapter: usize,
    new: &CurrentArticle,
    lineage: &Lineage,
) -> bool {
    let Some(old) = lineage.former_article(chapter) else { return false };
    let first_page = old.former_pages.first().unwrap_or(&old.page);
    plan.first_page = (*first_page != new.record.page).then(|| first_page.clone());

    // A heading that has gone may come back, and links to it are written by hand.
    let of_traces = old.traces.iter().flat_map(|trace| {
        trace.anchors.iter().filter(|anchor| trace.number.is_some() || anchor.starts_with('_'))
    });
    plan.reserved =
        old.things.iter().flat_map(|thing| &thing.anchors).chain(of_traces).cloned().collect();

    let mut in_place = 0;
    for (place, (thing, site)) in new.record.things.iter().zip(&new.sites.things).enumerate() {
        let Some(old) = lineage.former_here(ThingPlace { article: chapter, thing: place }) else {
            continue;
        };
        in_place += thing.anchors.iter().filter(|own| old.anchors.contains(own)).count();

        if let Some(directive) = site.directive().filter(|_| !thing.named)
            && let Some(made) = old.anchors.iter().find(|anchor| anchor.starts_with('_'))
        {
            plan.anchors.insert(directive, made.clone());
        }

        let outline = &book.outline.chapters[chapter];
        for heading in thing.anchors.iter().filter_map(|own| outline.heading_with_anchor(own)) {
            let is_free = |anchor: &&String| {
                book.outline.with_id(chapter, anchor).is_none_or(|other| other.chapter != chapter)
            };
            plan.headings
                .insert(heading.span.start, old.anchors.iter().filter(is_free).cloned().collect());
        }
    }
    in_place < plan.reserved.len() || plan.first_page.is_some()
}
