//! Looks at all that some blocks hold, and changes nothing.

use super::claim::{ExplainedClaim, LinkedCode};
use super::link::Destination;
use super::tree::{Block, BlockBody, GlossaryEntry, Inline, PuzzleSolution};

/// Calls `visit` on each block, and then on those inside it.
pub fn each_block<'b, 'a>(blocks: &'b [Block<'a>], visit: &mut impl FnMut(&'b BlockBody<'a>)) {
    for Block { body, .. } in blocks {
        visit(body);
        match body {
            BlockBody::Quote(content) | BlockBody::Row(content) => each_block(content, visit),
            BlockBody::List { items, .. } => {
                for item in items {
                    each_block(item, visit);
                }
            }
            BlockBody::Captioned(captioned) => each_block(&captioned.content, visit),
            BlockBody::Statement(statement) => each_block(&statement.content, visit),
            BlockBody::ErrataEntry(entry) => each_block(&entry.content, visit),
            BlockBody::Footnotes(notes) => {
                for note in notes {
                    each_block(&note.content, visit);
                }
            }
            BlockBody::Versions(versions) => {
                for version in versions {
                    each_block(&version.content, visit);
                }
            }
            _ => {}
        }
    }
}

/// Each run of inlines that a block holds itself.
pub(super) fn phrases<'b, 'a>(body: &'b BlockBody<'a>) -> Vec<&'b [Inline<'a>]> {
    match body {
        BlockBody::Title(content)
        | BlockBody::Paragraph(content)
        | BlockBody::Bare(content)
        | BlockBody::Erratum { content, .. } => vec![content],
        BlockBody::Heading(heading) => vec![&heading.content],
        BlockBody::Table(table) => table.all_rows().flatten().map(Vec::as_slice).collect(),
        BlockBody::Figure(figure) => vec![&figure.caption.content, &figure.errata.content],
        BlockBody::Captioned(captioned) => vec![&captioned.caption.content],
        BlockBody::Statement(statement) => vec![&statement.title, &statement.problem],
        BlockBody::Errata(slot) => vec![&slot.content],
        BlockBody::Plate(plate) => vec![&plate.caption],
        BlockBody::ErrataEntry(entry) => vec![&entry.heading],
        BlockBody::Notice(notice) => vec![&notice.content],
        _ => Vec::new(),
    }
}

/// Calls `visit` on all that the links in some blocks lead to. Marks do not count.
pub fn each_destination<'b, 'a>(
    blocks: &'b [Block<'a>],
    visit: &mut dyn FnMut(&'b Destination<'a>),
) {
    each_block(blocks, &mut |body| {
        for phrase in phrases(body) {
            in_phrase(phrase, visit);
        }

        match body {
            BlockBody::Figure(figure) => {
                if let Some(PuzzleSolution::Elsewhere(link)) = &figure.solution {
                    visit(&link.destination);
                }
            }
            BlockBody::Checks(rows) => {
                for row in rows {
                    in_claims(&row.claims, visit);
                    in_entries(&row.terms, visit);
                }
            }
            BlockBody::Verdicts(claims) => in_claims(claims, visit),
            BlockBody::Glossary(entries) => in_entries(entries, visit),
            _ => {}
        }
    });
}

fn in_phrase<'b, 'a>(inlines: &'b [Inline<'a>], visit: &mut dyn FnMut(&'b Destination<'a>)) {
    for inline in inlines {
        match inline {
            Inline::Link(link) => visit(&link.destination),
            Inline::Styled(_, content) | Inline::Anchored { content, .. } => {
                in_phrase(content, visit);
            }
            Inline::Errata(slot) => in_phrase(&slot.content, visit),
            Inline::Figure(figure) => {
                in_phrase(&figure.caption, visit);
                in_phrase(&figure.errata.content, visit);
            }
            _ => {}
        }
    }
}

fn in_claims<'b, 'a>(claims: &'b [ExplainedClaim<'a>], visit: &mut dyn FnMut(&'b Destination<'a>)) {
    for claim in claims {
        in_code(&claim.code, visit);
    }
}

fn in_entries<'b, 'a>(
    entries: &'b [GlossaryEntry<'a>],
    visit: &mut dyn FnMut(&'b Destination<'a>),
) {
    for entry in entries {
        in_phrase(&entry.term, visit);
        in_phrase(&entry.meaning, visit);
        in_code(&entry.code, visit);
    }
}

fn in_code<'b, 'a>(code: &'b LinkedCode<'a>, visit: &mut dyn FnMut(&'b Destination<'a>)) {
    code.iter().filter_map(|piece| piece.destination.as_ref()).for_each(visit);
}
