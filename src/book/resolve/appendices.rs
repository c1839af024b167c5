//! The pages that Quadrille writes itself: what they share, and the solutions.

use super::places;
use super::resolver::GatheredSolution;
use crate::book::computed::Book;
use crate::book::pictures;
use crate::directive::finish::SolutionPlace;
use crate::document::{BlockBody, Heading, Identities, Inline, Page, Plate, SOLUTIONS_PAGE};
use rayon::prelude::*;

/// A page of Quadrille's own. `identities` has made any blocks that are inside `content`.
pub fn page<'a>(
    path: &'a str,
    title: &'a str,
    content: Vec<BlockBody<'a>>,
    mut identities: Identities,
) -> Page<'a> {
    Page {
        path,
        title: title.into(),
        opening: vec![identities.block(heading(1, title))],
        content: content.into_iter().map(|body| identities.block(body)).collect(),
        ..Page::default()
    }
}

/// A heading that has no anchor.
pub fn heading(level: usize, title: &str) -> BlockBody<'_> {
    let content = vec![Inline::computed(title)];
    BlockBody::Heading(Heading { level, anchor: None, content, title, starts_section: level > 1 })
}

/// A paragraph that is one label.
pub fn sentence<'a>(book: &'a Book, label: &'a str) -> BlockBody<'a> {
    BlockBody::Paragraph(vec![Inline::computed(book.labels().get(label))])
}

/// Plates side by side.
pub fn row_of_plates<'a>(plates: Vec<Plate<'a>>, identities: &mut Identities) -> BlockBody<'a> {
    let block = |plate| identities.block(BlockBody::Plate(Box::new(plate)));
    BlockBody::Row(plates.into_iter().map(block).collect())
}

/// The solutions that stand at the end of the book, in the order of the book, if there are any.
pub fn solutions<'a>(book: &'a Book, gathered: &[Vec<GatheredSolution<'a>>]) -> Option<Page<'a>> {
    let puzzles: Vec<_> =
        book.figures().filter(|(_, finished)| finished.solution == SolutionPlace::End).collect();
    let plates = puzzles.into_par_iter().map(|(id, finished)| {
        let plate = Plate {
            anchor: Some(places::appendix_anchor(book, id)),
            drawing: pictures::solved(finished, book.labels()),
            caption: places::link_across(book, id),
            change: None,
        };
        ((id.chapter, id.index), BlockBody::Plate(Box::new(plate)))
    });

    let mut all: Vec<_> = plates.collect();
    for (chapter, solutions) in gathered.iter().enumerate() {
        all.extend(solutions.iter().map(|own| ((chapter, own.directive), own.block.body.clone())));
    }
    all.sort_by_key(|(place, _)| *place);

    let content: Vec<BlockBody> = all.into_iter().map(|(_, body)| body).collect();
    let title = book.labels().get("solutions");
    (!content.is_empty()).then(|| page(SOLUTIONS_PAGE, title, content, Identities::default()))
}
