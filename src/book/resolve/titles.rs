//! Gives headings and chapters the words that their pages show.
//!
//! A heading may refer to another heading, and so quote its title. Each round words the headings
//! from the titles of the round before, until nothing changes.

use super::resolver::ChapterResolver;
use crate::base::diagnostic::Diagnostic;
use crate::book::computed::Book;
use crate::book::outline::{HeadingOutline, chapter_title};
use crate::document::plain_text;
use crate::syntax::markdown::Item;
use rayon::prelude::*;
use std::sync::Arc;

/// The longest chain of headings that quote one another.
const MOST_ROUNDS: usize = 8;
/// The most bytes that references may add to a title.
const MOST_GROWTH: usize = 2000;

/// One heading of a book.
#[derive(Clone, Copy)]
struct HeadingId {
    chapter: usize,
    index: usize,
}

/// Replaces each title's first words by the plain text of its resolved heading.
pub fn resolve_titles(book: &mut Book, problems: &mut Vec<Diagnostic>) {
    let mut headings = Vec::new();
    for (chapter, outline) in book.outline.chapters.iter().enumerate() {
        headings.extend((0..outline.headings.len()).map(|index| HeadingId { chapter, index }));
    }

    for (outline, own) in book.outline.chapters.iter_mut().zip(&book.mathematics) {
        if !own.title.parts.is_empty() && outline.title.words != own.title.words {
            Arc::make_mut(outline).title.words = own.title.words.clone();
        }
    }

    let mut changed = reword(book, &headings);
    headings.retain(|&id| could_quote(book, id));
    for _ in 0..MOST_ROUNDS {
        if changed.is_empty() {
            break;
        }
        changed = reword(book, &headings);
    }

    for id in changed {
        let message = "this heading quotes itself, or too many other headings";
        let warning = Diagnostic::warning(message).at(heading(book, id).span.clone());
        problems.push(warning.within(&book.manuscript.chapters[id.chapter].source));

        let first_words = heading(book, id).title.first_words.clone();
        set_words(book, id, first_words);
    }
}

fn heading(book: &Book, id: HeadingId) -> &HeadingOutline {
    &book.outline.chapters[id.chapter].headings[id.index]
}

fn could_quote(book: &Book, id: HeadingId) -> bool {
    let nodes = &book.manuscript.chapters[id.chapter].nodes[heading(book, id).content.clone()];
    nodes.iter().any(|node| matches!(node.item, Item::Inline(_) | Item::Formula(_)))
}

/// Words some headings anew, and returns those whose words were not as their titles had them.
fn reword(book: &mut Book, headings: &[HeadingId]) -> Vec<HeadingId> {
    let new_words = |&id: &HeadingId| {
        // Faults are reported when the heading is resolved with the rest of its chapter.
        let mut resolver = ChapterResolver::new(book, id.chapter, &[]);
        let words = plain_text(&resolver.heading_content(heading(book, id)));
        (words != heading(book, id).title.words).then_some((id, words))
    };
    let reworded: Vec<(HeadingId, String)> = headings.par_iter().filter_map(new_words).collect();

    let mut changed = Vec::new();
    for (id, words) in reworded {
        if words.len() <= heading(book, id).title.first_words.len() + MOST_GROWTH {
            set_words(book, id, words);
        }
        changed.push(id);
    }
    changed
}

fn set_words(book: &mut Book, id: HeadingId, words: String) {
    let outline = Arc::make_mut(&mut book.outline.chapters[id.chapter]);
    outline.headings[id.index].title.words = words;

    let chapter = &book.manuscript.chapters[id.chapter];
    if id.index == 0 && chapter.front.title.0.is_empty() {
        outline.title.words = chapter_title(chapter, Some(&outline.headings[0].title)).words;
    }
}
