//! Visits the places where the errata add something to a chapter.

use super::tree::{Block, BlockBody, ErrataSlot, Inline};

/// Calls `fill` on every slot for errata in some blocks.
pub fn fill_errata<'a>(blocks: &mut [Block<'a>], fill: &impl Fn(&mut ErrataSlot<'a>)) {
    for block in blocks {
        fill_block(&mut block.body, fill);
        for inner in inner_blocks(&mut block.body) {
            fill_errata(inner, fill);
        }
    }
}

/// Each run of blocks that a block of a chapter holds.
pub fn inner_blocks<'b, 'a>(body: &'b mut BlockBody<'a>) -> Vec<&'b mut Vec<Block<'a>>> {
    match body {
        BlockBody::Quote(content) | BlockBody::Row(content) => vec![content],
        BlockBody::List { items, .. } => items.iter_mut().collect(),
        BlockBody::Captioned(captioned) => vec![&mut captioned.content],
        BlockBody::Statement(statement) => vec![&mut statement.content],
        BlockBody::Footnotes(notes) => notes.iter_mut().map(|note| &mut note.content).collect(),
        _ => Vec::new(),
    }
}

fn fill_block<'a>(body: &mut BlockBody<'a>, fill: &impl Fn(&mut ErrataSlot<'a>)) {
    match body {
        BlockBody::Errata(slot) => fill(slot),
        BlockBody::Heading(heading) => fill_inline_errata(&mut heading.content, fill),
        BlockBody::Paragraph(content)
        | BlockBody::Bare(content)
        | BlockBody::Erratum { content, .. } => fill_inline_errata(content, fill),
        BlockBody::Table(table) => {
            for cell in table.head.iter_mut().chain(table.rows.iter_mut().flatten()) {
                fill_inline_errata(cell, fill);
            }
        }
        BlockBody::Figure(figure) => {
            fill_inline_errata(&mut figure.caption.content, fill);
            fill(&mut figure.errata);
        }
        BlockBody::Captioned(captioned) => fill_inline_errata(&mut captioned.caption.content, fill),
        BlockBody::Statement(statement) => fill_inline_errata(&mut statement.title, fill),
        BlockBody::Title(_)
        | BlockBody::Quote(_)
        | BlockBody::Row(_)
        | BlockBody::List { .. }
        | BlockBody::Footnotes(_)
        | BlockBody::Code(_)
        | BlockBody::Cell { .. }
        | BlockBody::Rule
        | BlockBody::Anchor(_)
        | BlockBody::Works(_)
        | BlockBody::Plate(_)
        | BlockBody::Checks(_)
        | BlockBody::Verdicts(_)
        | BlockBody::Glossary(_)
        | BlockBody::ErrataEntry(_)
        | BlockBody::ValueChange { .. }
        | BlockBody::Versions(_)
        | BlockBody::Notice(_) => {}
    }
}

/// Calls `fill` on every slot for errata in some inlines.
pub fn fill_inline_errata<'a>(inlines: &mut [Inline<'a>], fill: &impl Fn(&mut ErrataSlot<'a>)) {
    for inline in inlines {
        match inline {
            Inline::Errata(slot) => fill(slot),
            Inline::Styled(_, content) | Inline::Anchored { content, .. } => {
                fill_inline_errata(content, fill);
            }
            Inline::Link(link) => fill_inline_errata(&mut link.content, fill),
            Inline::Figure(figure) => {
                fill_inline_errata(&mut figure.caption, fill);
                fill(&mut figure.errata);
            }
            Inline::Text(_)
            | Inline::Computed(_)
            | Inline::Code(_)
            | Inline::Name(_)
            | Inline::SoftBreak
            | Inline::HardBreak
            | Inline::Image(_)
            | Inline::Task { .. }
            | Inline::Raw(_)
            | Inline::Formula { .. }
            | Inline::Symbolic(_)
            | Inline::Tick(_)
            | Inline::FootnoteMark { .. } => {}
        }
    }
}
