//! Puts anchors, marks and notices beside the blocks of a page.

use super::context::NoticeMaker;
use crate::document::{Block, BlockBody, BlockId, Inline, NoticeTone, SlotPurpose, inner_blocks};
use std::collections::HashMap;

/// What goes with one block.
#[derive(Default)]
pub struct Insertion<'a> {
    /// They lead to it.
    pub anchors: Vec<&'a str>,
    /// The links to its errata.
    pub marks: Vec<Inline<'a>>,
    /// They follow it.
    pub notices: Vec<Block<'a>>,
    /// The anchors that those have.
    pub of_notices: Vec<&'a str>,
    /// For an erratum, the note to show in place of its directive's.
    pub note: Option<Vec<Inline<'a>>>,
    /// Whether the block itself is left out.
    pub replaces: bool,
}

/// Those of one page. What has no block goes at its top.
pub type Insertions<'a> = HashMap<Option<BlockId>, Insertion<'a>>;

impl<'a> NoticeMaker<'a> {
    /// Makes the insertions that belong to some blocks, or to any inside them. Returns the
    /// anchors that they have brought.
    pub fn insert(
        &self,
        blocks: &mut Vec<Block<'a>>,
        insertions: &mut Insertions<'a>,
    ) -> Vec<&'a str> {
        let mut brought = Vec::new();

        for mut block in std::mem::take(blocks) {
            for inner in inner_blocks(&mut block.body) {
                brought.append(&mut self.insert(inner, insertions));
            }
            let Some(mut own) = insertions.remove(&Some(block.id)) else {
                blocks.push(block);
                continue;
            };

            brought.extend(own.anchors.iter().chain(&own.of_notices));
            take_in(&mut block.body, &mut own);
            blocks.append(&mut self.anchor_blocks(&own.anchors));
            blocks.extend((!own.replaces).then_some(block));
            blocks.append(&mut self.following_blocks(own));
        }
        brought
    }

    /// Places that show nothing.
    pub fn anchor_blocks(&self, anchors: &[&'a str]) -> Vec<Block<'a>> {
        anchors.iter().map(|anchor| self.block(BlockBody::Anchor(Some(anchor)))).collect()
    }

    /// The marks that a block could not take in, and then the notices.
    pub fn following_blocks(
        &self,
        Insertion { marks, mut notices, .. }: Insertion<'a>,
    ) -> Vec<Block<'a>> {
        if !marks.is_empty() {
            notices.insert(0, self.notice(NoticeTone::Aside, marks));
        }
        notices
    }
}

/// A paragraph holds its own anchors and marks, and a caption its marks.
fn take_in<'a>(body: &mut BlockBody<'a>, insertion: &mut Insertion<'a>) {
    match body {
        BlockBody::Paragraph(content) | BlockBody::Bare(content)
            if !matches!(content.last(), Some(Inline::Raw(_))) =>
        {
            let anchored = |anchor| Inline::Anchored { anchor: Some(anchor), content: Vec::new() };
            content.splice(..0, insertion.anchors.drain(..).map(anchored));
            content.append(&mut insertion.marks);
        }
        BlockBody::Captioned(captioned) if !captioned.caption.content.is_empty() => {
            captioned.caption.content.append(&mut insertion.marks);
        }
        BlockBody::Erratum { content, .. } if let Some(note) = insertion.note.take() => {
            let is_lead = |own: &Inline| match own {
                Inline::Errata(slot) => slot.purpose == SlotPurpose::WhatAndWhen,
                _ => false,
            };
            content.truncate(content.iter().position(is_lead).map_or(0, |lead| lead + 1));
            content.extend(note);
        }
        _ => {}
    }
}
