//! How the first release worded an erratum's note. Its records hold those words, and an erratum
//! is known again by them, so none of this may change.

use crate::base::text;
use crate::book::references::{Referent, ReferentName, ReferredRange, listed_names};
use crate::book::{Book, DirectiveId, first_words};
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::markdown::{Item, Node};

/// An erratum's note, as the first release would have recorded it.
pub fn note(book: &Book, erratum: DirectiveId) -> String {
    let chapter = &book.manuscript.chapters[erratum.chapter];
    let words = |node: &Node| {
        if let Item::Inline(index) = node.item
            && let Some(call) = &chapter.calls[index]
            && let Some(words) = reference_or_citation(book, erratum.chapter, call)
        {
            return words;
        }
        first_words::of_node(node, chapter, &book.products[erratum.chapter])
    };

    let note: String = chapter.phrase(erratum.index, "note").iter().map(words).collect();
    note.trim().into()
}

fn reference_or_citation(book: &Book, chapter: usize, call: &Call) -> Option<String> {
    match call.kind.prose()? {
        Prose::Ref => {
            let items = book.reference(chapter, call).ok()?.items;
            let ranges: Vec<String> = items.iter().map(|item| range(book, item)).collect();
            Some(text::list(&ranges, book.labels().get("and")))
        }
        Prose::Cite => {
            let mut works = Vec::new();
            for key in listed_names(call) {
                if let Ok((_, work)) = book.manuscript.bibliography.get(key.name) {
                    works.push(format!("{} {}", work.names, work.year));
                }
            }
            Some(format!("({})", works.join("; ")))
        }
        _ => None,
    }
}

fn range(book: &Book, ReferredRange { first, last }: &ReferredRange) -> String {
    match last {
        Some(last) => {
            format!("{} {} {}", name(book, first), book.labels().get("to"), name(book, last))
        }
        None => name(book, first),
    }
}

fn name(book: &Book, referent: &Referent) -> String {
    let name = match referent.name {
        ReferentName::Numbered { series, number } => {
            format!("{} {number}", book.labels().get(series.label()))
        }
        ReferentName::Titled(title) => title.first_words.clone(),
    };
    name.trim().into()
}
