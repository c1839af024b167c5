//! What an edition records of an article as a whole.

use crate::book::Book;
use crate::book::settings::Numbering;
use crate::document::Page;
use crate::guard::format2::{ArticleRecord, RecordedLine, TextPiece};

/// The record of a chapter, without its things.
pub fn article(book: &Book, chapter: usize) -> ArticleRecord {
    let (own, outline) = (&book.manuscript.chapters[chapter], &book.outline.chapters[chapter]);
    let counts_by_chapter = book.manuscript.settings.numbering == Numbering::Chapter;
    let part = own.part.map(|part| book.manuscript.settings.parts[part].title.0.clone());

    ArticleRecord {
        chapter: own.path.clone(),
        page: own.page.clone(),
        title: outline.title.words.clone(),
        issue: issue(book, chapter).or(part).unwrap_or_default(),
        number: counts_by_chapter.then(|| outline.own_number.clone()),
        ..ArticleRecord::default()
    }
}

/// "Squares, Volume 2, Issue 7", if the chapter is in a journal.
fn issue(book: &Book, chapter: usize) -> Option<String> {
    let settings = &book.manuscript.settings;
    let part = book.manuscript.chapters[chapter].part.map(|part| &settings.parts[part]);
    let journal = part.and_then(|part| part.journal.as_ref()).or(settings.journal.as_ref())?;

    let mut words = vec![journal.title.0.clone()];
    for (label, number) in [("volume", &journal.volume.0), ("issue", &journal.issue.0)] {
        if !number.is_empty() {
            words.push(format!("{} {number}", book.labels().get(label)));
        }
    }
    words.retain(|part| !part.is_empty());
    Some(words.join(", "))
}

/// The lines of an article's head that are plain text: its running head, authors, date and DOI.
pub fn imprint(book: &Book, chapter: usize, page: &Page) -> impl Iterator<Item = RecordedLine> {
    let byline = &page.byline;
    let issue = issue(book, chapter).unwrap_or_default();

    let all = [issue, byline.authors.join(", "), byline.date.into(), byline.doi.into()];
    let given = all.into_iter().filter(|words| !words.is_empty());
    given.map(|words| RecordedLine::Text(vec![TextPiece::Words(words)]))
}
