//! Gives blocks their identities.
//!
//! A fingerprint takes in what a block says, and leaves out all that depends on where it stands:
//! its own number, the numbers in its references, the marks of its footnotes, and its errata. A
//! figure counts by its name, so that a sketch without drawings has the same identities.

use super::claim::ExplainedClaim;
use super::link::{Destination, LinkRole};
use super::tree::{Block, BlockBody, BlockId, Hyperlink, Inline, RawPiece};
use rustc_hash::FxHashMap;

/// Makes the blocks of one page.
#[derive(Default)]
pub struct Identities {
    /// How many blocks have had each fingerprint.
    seen: FxHashMap<u64, u32>,
}

impl Identities {
    /// The page's next block.
    pub fn block<'a>(&mut self, body: BlockBody<'a>) -> Block<'a> {
        let mut digest = BlockDigest::new();
        digest.body(&body);

        let count = self.seen.entry(digest.hash).or_default();
        let id = BlockId { fingerprint: digest.hash, repeat: *count };
        *count += 1;
        Block { id, start: None, body }
    }
}

/// FNV-1a over text in which each run of white space counts as one space.
struct BlockDigest {
    hash: u64,
    is_after_space: bool,
}

impl BlockDigest {
    fn new() -> Self {
        Self { hash: 0xCBF2_9CE4_8422_2325, is_after_space: true }
    }

    fn byte(&mut self, byte: u8) {
        self.hash = (self.hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    }

    fn text(&mut self, text: &str) {
        for byte in text.bytes() {
            let is_space = byte <= b' ';
            if !(is_space & self.is_after_space) {
                self.byte(byte.max(b' '));
            }
            self.is_after_space = is_space;
        }
    }

    /// Text that must not run into its neighbours.
    fn field(&mut self, text: &str) {
        self.byte(0);
        self.text(text);
        self.byte(0);
    }

    fn blocks(&mut self, kind: &str, blocks: &[Block]) {
        self.field(kind);
        for block in blocks {
            for byte in block.id.fingerprint.to_le_bytes() {
                self.byte(byte);
            }
        }
    }

    fn body(&mut self, body: &BlockBody) {
        match body {
            BlockBody::Title(title) => self.phrase("title", title),
            BlockBody::Heading(heading) => self.phrase("heading", &heading.content),
            // A list may become loose or tight without any change to what its items say.
            BlockBody::Paragraph(content) | BlockBody::Bare(content) => self.inlines(content),
            BlockBody::Quote(content) => self.blocks("quote", content),
            BlockBody::List { items, .. } => {
                for item in items {
                    self.blocks("item", item);
                }
            }
            BlockBody::Code(listing) => {
                // Indentation has a meaning here.
                self.field("code");
                for byte in listing.code.bytes() {
                    self.byte(byte);
                }
            }
            BlockBody::Cell { lines, .. } => {
                for line in lines {
                    self.labelled("line", &line.code);
                }
            }
            BlockBody::Rule => self.field("rule"),
            BlockBody::Table(table) => {
                for row in table.all_rows() {
                    self.field("row");
                    for cell in row {
                        self.phrase("cell", cell);
                    }
                }
            }
            BlockBody::Figure(figure) => {
                self.labelled("figure", figure.name);
                self.inlines(&figure.caption.content);
            }
            BlockBody::Row(content) => self.blocks("row", content),
            BlockBody::Captioned(captioned) => {
                self.blocks("captioned", &captioned.content);
                self.inlines(&captioned.caption.content);
            }
            BlockBody::Statement(statement) => {
                self.blocks(statement.class, &statement.content);
                self.inlines(&statement.title);
            }
            BlockBody::Erratum { content, .. } => self.phrase("erratum", content),
            BlockBody::Anchor(anchor) => self.labelled("anchor", anchor.unwrap_or("")),
            BlockBody::Errata(_) => self.field("errata"),
            BlockBody::Footnotes(notes) => {
                for note in notes {
                    self.blocks("footnote", &note.content);
                }
            }
            BlockBody::Works(works) => {
                for cited in works {
                    self.labelled("work", &cited.anchor);
                }
            }
            BlockBody::Plate(plate) => self.phrase("plate", &plate.caption),
            BlockBody::Checks(rows) => {
                for row in rows {
                    self.labelled("check", &row.anchor);
                }
            }
            BlockBody::Verdicts(claims) => {
                for ExplainedClaim { claim, .. } in claims {
                    self.labelled(claim.status.label(), claim.text);
                }
            }
            BlockBody::Glossary(entries) => {
                for entry in entries {
                    self.phrase("term", &entry.term);
                }
            }
            BlockBody::ErrataEntry(entry) => self.labelled("entry", &entry.anchor),
            BlockBody::ValueChange { before, after } => {
                self.labelled("before", before);
                self.labelled("after", after.as_deref().unwrap_or(""));
            }
            BlockBody::Versions(versions) => {
                for version in versions {
                    self.blocks(version.label, &version.content);
                }
            }
            BlockBody::Notice(notice) => self.phrase("notice", &notice.content),
        }
    }

    fn labelled(&mut self, kind: &str, text: &str) {
        self.field(kind);
        self.field(text);
    }

    fn phrase(&mut self, kind: &str, inlines: &[Inline]) {
        self.field(kind);
        self.inlines(inlines);
    }

    fn inlines(&mut self, inlines: &[Inline]) {
        for inline in inlines {
            match inline {
                Inline::Text(words) | Inline::Code(words) => self.text(words),
                Inline::Computed(words) => self.text(words),
                Inline::Name(name) => self.text(name),
                Inline::SoftBreak | Inline::HardBreak => self.text(" "),
                Inline::Styled(_, content) | Inline::Anchored { content, .. } => {
                    self.inlines(content);
                }
                Inline::Link(link) => self.link(link),
                Inline::Image(image) => {
                    self.destination(&image.source);
                    self.field(&image.alt);
                }
                Inline::Raw(raw) => self.raw(&raw.pieces),
                Inline::Formula { formula, .. } | Inline::Symbolic(formula) => {
                    self.field(&formula.written);
                }
                Inline::Figure(figure) => self.phrase(figure.name, &figure.caption),
                Inline::Task { .. }
                | Inline::Tick(_)
                | Inline::FootnoteMark { .. }
                | Inline::Errata(_) => {}
            }
        }
    }

    fn link(&mut self, link: &Hyperlink) {
        match link.role {
            // Their words are numbers and titles that belong to other blocks.
            LinkRole::Reference
            | LinkRole::Section
            | LinkRole::Place
            | LinkRole::NumberedCitation => {
                self.destination(&link.destination);
            }
            LinkRole::Authored
            | LinkRole::Citation
            | LinkRole::Erratum
            | LinkRole::Meaning
            | LinkRole::Solution
            | LinkRole::Footnote
            | LinkRole::Back => self.inlines(&link.content),
        }
    }

    fn destination(&mut self, destination: &Destination) {
        self.field(match destination {
            Destination::Page { page, anchor } if anchor.is_empty() => page,
            Destination::Page { anchor, .. } => anchor,
            Destination::File { path, .. } => path,
            Destination::Outside(address)
            | Destination::Email(address)
            | Destination::Dead(address) => address,
        });
    }

    fn raw(&mut self, pieces: &[RawPiece]) {
        for piece in pieces {
            match piece {
                RawPiece::Verbatim(text) | RawPiece::Id(text) => self.text(text),
                RawPiece::Address { destination, .. } => self.destination(destination),
            }
        }
    }
}
