//! How the first release worded an erratum's note. Its records hold those words, and an erratum
//! is known again by them, so none of this may change.

use crate::base::text;
use crate::book::references::{Referent, ReferentName, ReferredRange};
use crate::book::{Book, DirectiveId, first_words};
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::markdown::{Item, Node};

/// Stands for the works of a citation, whose names and letters the first release could get wrong.
const ANY_WORKS: char = '\0';

/// Whether the first release would have recorded an erratum's note in some words.
pub fn was_worded(book: &Book, erratum: DirectiveId, recorded: &str) -> bool {
    let note = note(book, erratum);
    let Some((start, later)) = note.split_once(ANY_WORKS) else { return recorded == note };

    let after = |rest, part| Some(str::split_once(rest, part)?.1);
    let (middle, end) = later.rsplit_once(ANY_WORKS).unwrap_or(("", later));
    let between = recorded.strip_prefix(start).and_then(|rest| rest.strip_suffix(end));
    between.and_then(|between| middle.split(ANY_WORKS).try_fold(between, after)).is_some()
}

fn note(book: &Book, erratum: DirectiveId) -> String {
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
        Prose::Cite => Some(format!("({ANY_WORKS})")),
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
