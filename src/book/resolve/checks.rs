//! The list of checks: every claim with its sentence, and then what the names in them mean.

use super::appendices::{self, heading};
use super::evidence::Explanation;
use super::glossary::{Glossary, SUPPLIED};
use super::resolver::GatheredSolution;
use super::{claims, places};
use crate::book::computed::Book;
use crate::book::formula_checks::CheckedFormula;
use crate::book::manuscript::DirectiveId;
use crate::document::{
    Block, BlockBody, CHECKS_PAGE, ClaimStatus, DirectiveClaims, Identities, Inline, Page,
    each_block, plain_text, quotations,
};
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};

/// The whole page.
pub fn page<'a>(
    book: &'a Book,
    chapters: &[Page<'a>],
    gathered: &[Vec<GatheredSolution<'a>>],
) -> Page<'a> {
    let of_chapter = |(index, page)| claims_in(book, index, page, &gathered[index]);
    let tables: Vec<_> = chapters.par_iter().enumerate().map(of_chapter).collect();

    let (glossary, labels) = (Glossary { book }, book.labels());
    let mut content = vec![appendices::sentence(book, "checks_intro")];
    if tables.iter().any(|rows| !rows.is_empty()) {
        let statuses = [ClaimStatus::Holds, ClaimStatus::Proved, ClaimStatus::Tested];
        let words = statuses.map(ClaimStatus::label).into_iter().chain([SUPPLIED]);
        content.push(BlockBody::Glossary(words.map(|word| glossary.word(word)).collect()));
    }

    for (outline, rows) in book.outline.chapters.iter().zip(tables) {
        if !rows.is_empty() {
            content.extend([heading(2, &outline.title.words), BlockBody::Checks(rows)]);
        }
    }

    let definitions = book.provenance.definitions.keys().map(|&id| glossary.definition(id));
    let lists = [("definitions", definitions.collect()), ("built_ins", glossary.built_ins())];
    for (title, entries) in lists.into_iter().filter(|(_, entries)| !entries.is_empty()) {
        content.extend([heading(2, labels.get(title)), BlockBody::Glossary(entries)]);
    }
    appendices::page(CHECKS_PAGE, labels.get("checks"), content, Identities::default())
}

fn claims_in<'a>(
    book: &'a Book,
    chapter: usize,
    page: &Page<'a>,
    gathered: &[GatheredSolution<'a>],
) -> Vec<DirectiveClaims<'a>> {
    let own = &book.manuscript.chapters[chapter];
    let solutions = gathered.iter().map(|solution| std::slice::from_ref(&solution.block));
    let runs = [&page.opening[..], &page.content].into_iter().chain(solutions);
    let secrets: HashSet<&str> = runs.clone().flat_map(hidden_anchors).collect();
    let quoted: HashMap<&str, Vec<Inline>> =
        runs.flat_map(|run: &[Block]| quotations(run)).collect();
    let quotation = |anchor: &str| quoted.get(anchor).cloned().unwrap_or_default();

    let of_directive = |index: usize| {
        let id = DirectiveId { chapter, index };
        let explanation =
            Some(Explanation::of_directive(book, id)).filter(|own| !own.claims.is_empty())?;
        let anchor = book.landmark(id).map_or("", |landmark| &landmark.anchor);
        let row = DirectiveClaims {
            is_secret: secrets.contains(anchor),
            anchor: places::appendix_anchor(book, id),
            link: places::link_to(book, id),
            quotation: quotation(anchor),
            terms: explanation.brief_terms(),
            claims: explanation.claims,
        };
        Some((own.spans[index].start, row))
    };
    let of_formula = |(&index, checked): (&usize, &'a CheckedFormula)| {
        let claim = claims::of_formula(checked, &book.mathematics[chapter].formulas[index].written);
        // A page's formulas start with those of its chapter, in their order.
        let formula = page.formulas.get(index);
        let says_more =
            |sentence: &Vec<Inline>| formula.is_none_or(|own| own.words != plain_text(sentence));

        let explanation = Explanation::of_formula(book, checked, claim, formula.cloned());
        let row = DirectiveClaims {
            is_secret: secrets.contains(&*checked.anchor),
            anchor: checked.anchor.clone(),
            link: places::link_to_formula(book, chapter, index, &checked.anchor),
            quotation: Some(quotation(&checked.anchor)).filter(says_more).unwrap_or_default(),
            terms: explanation.brief_terms(),
            claims: explanation.claims,
        };
        (own.formulas[index].tex.start, row)
    };

    // Captions and cells are read last, wherever they stand.
    let mut rows: Vec<_> = (0..own.spans.len()).filter_map(of_directive).collect();
    rows.extend(book.checked_formulas[chapter].iter().map(of_formula));
    rows.sort_by_key(|(start, _)| *start);
    rows.into_iter().map(|(_, row)| row).collect()
}

/// The anchors of all that can make a claim inside a solution which its reader must ask for.
fn hidden_anchors<'a>(blocks: &[Block<'a>]) -> Vec<&'a str> {
    let mut anchors = Vec::new();
    each_block(blocks, &mut |body| {
        let BlockBody::Statement(solution) = body else { return };
        if solution.is_folded || solution.moved_from.is_some() {
            anchors.extend(quotations(&solution.content).into_keys());
            each_block(&solution.content, &mut |inner| {
                if let BlockBody::Anchor(anchor) = inner {
                    anchors.extend(*anchor);
                }
            });
        }
    });
    anchors
}
