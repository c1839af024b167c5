//! Makes the document of a book with all its notices.

use super::context::NoticeMaker;
use crate::base::text;
use crate::book::resolve::{self, ResolvedChapters};
use crate::document::{Block, BlockBody, Destination, Document, Inline, inner_blocks};
use crate::guard::edition::corrections::Corrections;
use crate::guard::edition::history::History;

/// The document, from the chapters and what the editions have found in them.
pub fn document<'a>(
    mut chapters: ResolvedChapters<'a>,
    history: &'a History,
    corrections: &'a Corrections,
) -> Document<'a> {
    let maker = NoticeMaker::new(chapters.book, history, corrections);

    maker.annotate(&mut chapters);
    for chapter in 0..history.sites.len() {
        let retractions = maker.retractions(chapter, &chapters);
        let own = &mut chapters.each[chapter];

        // These are read far from the head of their article.
        for solution in own.gathered.iter_mut().filter(|_| !retractions.is_empty()) {
            for content in inner_blocks(&mut solution.block.body) {
                content.extend_from_slice(&retractions);
            }
        }
        maker.add_head(&mut own.page, chapter, retractions);
    }
    let (entries, former_pages) = (maker.entries(&chapters), maker.former_pages(&chapters));

    let mut document = resolve::document(chapters);
    document.former_pages = former_pages;
    maker.keep_solution_anchors(&mut document);
    add_entries(&maker, &mut document, entries);
    retitle_checks(&maker, &mut document);

    let kept = &maker.book.manuscript.files.kept_pictures;
    document.assets.extend(maker.into_pictures().into_iter().filter(|path| kept.contains(*path)));

    let of_editions = history.published.editions.iter().map(|edition| &edition.date);
    let dates = of_editions.chain(corrections.errata.iter().map(|erratum| &erratum.record.date));
    let latest = dates.filter(|date| text::is_date(date)).max().cloned();
    document.last_change = document.last_change.take().max(latest);
    document
}

/// The book's own errata come before what it has found in other people's print.
fn add_entries<'a>(
    maker: &NoticeMaker<'a>,
    document: &mut Document<'a>,
    mut entries: Vec<Block<'a>>,
) {
    if entries.is_empty() {
        return;
    }

    if document.has_errata {
        entries.push(maker.heading(
            2,
            maker.labels.get("other_errata"),
            maker.said("other_errata"),
        ));
        for mut block in std::mem::take(&mut document.errata.content) {
            if let BlockBody::ErrataEntry(finding) = &mut block.body {
                finding.level += 1;
            }
            entries.push(block);
        }
    }
    document.errata.content = entries;
    document.has_errata = true;
}

/// The claims of a retracted article still hold, but the list of checks must not hide its fate.
fn retitle_checks<'a>(maker: &NoticeMaker<'a>, document: &mut Document<'a>) {
    let blocks = &mut document.checks.content;

    for place in 1..blocks.len() {
        if let [.., heading, table] = &mut blocks[..=place]
            && let (BlockBody::Heading(heading), BlockBody::Checks(rows)) =
                (&mut heading.body, &table.body)
            && let Some(Destination::Page { page, .. }) =
                rows.first().map(|row| &row.link.destination)
            && let Some(chapter) = maker.book.outline.chapter_at(page)
            && document.chapters[chapter].is_retracted
        {
            heading.content = vec![Inline::computed(maker.listed_title(chapter))];
        }
    }
}
