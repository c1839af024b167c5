//! Puts the chapters, the appendices and the settings together.

use super::chapters::ResolvedChapters;
use super::errata::BookErrata;
use super::{appendices, checks};
use crate::base::text;
use crate::book::computed::Book;
use crate::book::pictures;
use crate::book::settings::Journal;
use crate::document::{CHECKS_PAGE, DataFile, Division, Document, Masthead, Page};

/// The whole document, but for the book's corrections of itself.
pub fn document(mut chapters: ResolvedChapters<'_>) -> Document<'_> {
    let book = chapters.book;
    let settings = &book.manuscript.settings;

    let errata = BookErrata::new(book);
    errata.annotate(&mut chapters);

    let parts = settings.parts.iter().map(|part| Division {
        title: &part.title.0,
        journal: part.journal.as_ref().map(masthead),
    });
    let is_whole = chapters.is_whole;
    let data_files = book.figures().filter_map(|(id, finished)| {
        let path = pictures::data_path(&finished.figure, book.key(id))?;
        Some(DataFile { path, csv: if is_whole { finished.figure.csv() } else { String::new() } })
    });

    let errata_page = errata.page(&chapters);
    let (pages, gathered): (Vec<_>, Vec<_>) =
        chapters.each.into_iter().map(|own| (own.page, own.gathered)).unzip();

    let mut moved_anchors = Vec::new();
    for (page, solutions) in pages.iter().zip(&gathered) {
        let anchors = solutions.iter().flat_map(|solution| &solution.anchors);
        moved_anchors.extend(anchors.map(|anchor| (page.path, *anchor)));
    }

    Document {
        title: title(book),
        description: &settings.description.0,
        authors: &settings.authors.0,
        language: settings.language(),
        base_url: settings.base_url(),
        journal: settings.journal.as_ref().map(masthead),
        labels: &settings.labels,
        numbering: settings.numbering,
        prints_checks: settings.print_checks,
        last_change: last_change(book),

        parts: parts.collect(),
        solutions: appendices::solutions(book, &gathered),
        moved_anchors,
        errata: errata_page,
        has_errata: !errata.is_empty(),
        checks: if is_whole {
            checks::page(book, &pages, &gathered)
        } else {
            Page::blank(CHECKS_PAGE, "")
        },
        former_pages: Vec::new(),
        chapters: pages,

        folder: book.manuscript.files.path(""),
        assets: book.manuscript.files.assets.iter().map(String::as_str).collect(),
        data_files: data_files.collect(),
    }
}

/// Without a title of its own, a book takes its journal's or its first chapter's.
fn title(book: &Book) -> &str {
    let settings = &book.manuscript.settings;
    let titles = [
        Some(&settings.title.0),
        settings.journal.as_ref().map(|journal| &journal.title.0),
        book.outline.chapters.first().map(|first| &first.title.words),
    ];
    titles.into_iter().flatten().find(|title| !title.is_empty()).map_or("", String::as_str)
}

fn masthead(journal: &Journal) -> Masthead<'_> {
    Masthead {
        title: &journal.title.0,
        volume: &journal.volume.0,
        issue: &journal.issue.0,
        date: &journal.date.0,
        editor: &journal.editor.0,
        issn: &journal.issn.0,
        note: &journal.note.0,
    }
}

fn last_change(book: &Book) -> Option<String> {
    let settings = &book.manuscript.settings;
    let of_parts = settings.parts.iter().filter_map(|part| part.journal.as_ref());

    let mut dates: Vec<&String> = Vec::new();
    dates.extend(of_parts.chain(&settings.journal).map(|journal| &journal.date.0));
    dates.extend(book.manuscript.chapters.iter().map(|chapter| &chapter.front.date.0));
    dates.into_iter().filter(|date| text::is_date(date)).max().cloned()
}
