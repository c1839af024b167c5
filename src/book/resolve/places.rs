//! How one page names, and links to, a directive on another.

use crate::base::{labels, text};
use crate::book::computed::Book;
use crate::book::manuscript::DirectiveId;
use crate::book::outline::Landmark;
use crate::book::product::Product;
use crate::book::settings::Numbering;
use crate::document::{Destination, ERRATA_PAGE, Hyperlink, Inline, LinkRole};
use std::borrow::Cow;

fn own_anchor(book: &Book, id: DirectiveId) -> &str {
    book.landmark(id).map_or("", |landmark| &landmark.anchor)
}

/// The anchor of what a directive puts among the checks, the solutions or the errata.
pub fn appendix_anchor(book: &Book, id: DirectiveId) -> String {
    let page = &book.outline.chapters[id.chapter].first_page;
    let address = format!("{page}#{}", own_anchor(book, id));
    format!("c{:x}", text::fingerprint(address.as_bytes()) >> 16)
}

/// A link to an entry of the errata.
pub fn link_to_entry<'a>(anchor: String, words: impl Into<Cow<'a, str>>) -> Inline<'a> {
    Hyperlink::new(LinkRole::Erratum, Destination::page(ERRATA_PAGE, anchor), words).into()
}

/// "Figure 3", for something that has a number.
pub fn numbered_name(book: &Book, landmark: &Landmark) -> Option<String> {
    let label = book.labels().get(landmark.series?.label());
    Some(format!("{label} {}", landmark.number.as_ref()?))
}

/// A link to a directive, by its number or else by the heading that it stands under.
pub fn link_to(book: &Book, id: DirectiveId) -> Hyperlink<'_> {
    let chapter = &book.manuscript.chapters[id.chapter];

    // A `let`, or a value in a formula, has no element of its own to link to.
    let is_let = matches!(book.product(id), Some(Product::Named(_)));
    let anchor = if is_let || chapter.is_in_formula(id.index) { "" } else { own_anchor(book, id) };
    let destination = Destination::page(&chapter.page, anchor);

    match book.landmark(id).and_then(|landmark| numbered_name(book, landmark)) {
        Some(name) => Hyperlink::new(LinkRole::Place, destination, name),
        None => {
            let title = book.outline.chapters[id.chapter].title_over(chapter.spans[id.index].start);
            Hyperlink::new(LinkRole::Place, destination, title)
        }
    }
}

/// A link to the heading that a directive stands under.
pub fn link_to_section(book: &Book, id: DirectiveId) -> Hyperlink<'_> {
    let (chapter, outline) =
        (&book.manuscript.chapters[id.chapter], &book.outline.chapters[id.chapter]);
    let start = chapter.spans[id.index].start;

    let anchor = outline.heading_over(start).map_or("", |heading| &heading.anchor);
    let destination = Destination::page(&chapter.page, anchor);
    Hyperlink::new(LinkRole::Place, destination, outline.title_over(start))
}

/// A link to the mark of a formula, by its number or else by the heading that it stands under.
pub fn link_to_formula<'a>(
    book: &'a Book,
    chapter: usize,
    index: usize,
    anchor: &'a str,
) -> Hyperlink<'a> {
    let (own, outline) = (&book.manuscript.chapters[chapter], &book.outline.chapters[chapter]);
    let line = outline.formulas.get(&index).and_then(|lines| lines.first());

    let words = match line {
        Some(line) => format!("{} {}", book.labels().get("equation"), line.number),
        None => outline.title_over(own.formulas[index].tex.start).into(),
    };
    let anchor = line.and_then(|line| line.anchors.first()).map_or(anchor, String::as_str);
    Hyperlink::new(LinkRole::Place, Destination::page(&own.page, anchor), words)
}

/// A link to a directive, for a page that mixes the chapters.
pub fn link_across(book: &Book, id: DirectiveId) -> Vec<Inline<'_>> {
    let mut phrase = vec![link_to(book, id).into()];
    phrase.extend(of_article(book, id.chapter));
    phrase
}

/// " of “Title”". Where each article counts from 1, a number alone is not enough.
pub fn of_article<'a>(book: &Book, chapter: usize) -> Option<Inline<'a>> {
    if book.manuscript.settings.numbering != Numbering::Article {
        return None;
    }

    Some(of_title(book, &book.outline.chapters[chapter].title.words))
}

/// " of “Title”", for any title.
pub fn of_title<'a>(book: &Book, title: &str) -> Inline<'a> {
    let quoted = book.labels().fill(labels::QUOTED_TITLE, &[("title", title)]);
    Inline::computed(format!(" {} {quoted}", book.labels().get("of")))
}
