//! Two of the pages that Quadrille writes itself: every claim, and the solutions of puzzles.

use super::resolver::GatheredSolution;
use super::{claims, places};
use crate::book::computed::Book;
use crate::book::formula_checks::CheckedFormula;
use crate::book::manuscript::DirectiveId;
use crate::book::pictures;
use crate::directive::finish::SolutionPlace;
use crate::document::{
    BlockBody, CHECKS_PAGE, DirectiveClaims, Heading, Identities, Inline, Page, Plate,
    SOLUTIONS_PAGE,
};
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

fn heading(level: usize, title: &str) -> BlockBody<'_> {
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

/// Every claim of the book, by chapter.
pub fn checks<'a>(book: &'a Book, chapters: &[Page]) -> Page<'a> {
    let table = |(index, page)| claims_in(book, index, page);
    let tables: Vec<_> = chapters.par_iter().enumerate().map(table).collect();

    let mut content = vec![sentence(book, "checks_intro")];
    for (outline, rows) in book.outline.chapters.iter().zip(tables) {
        if !rows.is_empty() {
            content.extend([heading(2, &outline.title.words), BlockBody::Checks(rows)]);
        }
    }
    page(CHECKS_PAGE, book.labels().get("checks"), content, Identities::default())
}

fn claims_in<'a>(book: &'a Book, chapter: usize, page: &Page) -> Vec<DirectiveClaims<'a>> {
    let own = &book.manuscript.chapters[chapter];

    let of_directive = |index: usize| {
        let id = DirectiveId { chapter, index };
        let claims = claims::of_product(book.product(id)?);
        let row = (!claims.is_empty()).then(|| DirectiveClaims {
            anchor: places::appendix_anchor(book, id),
            link: places::link_to(book, id),
            claims,
            formula: None,
        });
        Some((own.spans[index].start, row?))
    };
    let of_formula = |(&index, checked): (&usize, &'a CheckedFormula)| {
        let written = &book.mathematics[chapter].formulas[index].written;
        let row = DirectiveClaims {
            anchor: checked.anchor.clone(),
            link: places::link_to_formula(book, chapter, index, &checked.anchor),
            claims: vec![claims::of_formula(checked, written)],
            // A page's formulas start with those of its chapter, in their order.
            formula: page.formulas.get(index).cloned(),
        };
        (own.formulas[index].tex.start, row)
    };

    // Captions and cells are read last, wherever they stand.
    let mut rows: Vec<_> = (0..own.spans.len()).filter_map(of_directive).collect();
    rows.extend(book.checked_formulas[chapter].iter().map(of_formula));
    rows.sort_by_key(|(start, _)| *start);
    rows.into_iter().map(|(_, row)| row).collect()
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
