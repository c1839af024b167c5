//! Plain text. Titles, alt text, search and the notes of editions all get theirs here.

use super::formula::TexFormula;
use super::picture::Picture;
use super::tree::{Block, BlockBody, Heading, Inline};

/// Takes the text of a walk.
pub trait TextSink {
    /// Takes the next words. Spaces may come several in a row.
    fn words(&mut self, words: &str);

    /// Takes a heading.
    fn heading(&mut self, heading: &Heading) {
        self.words(heading.title);
    }

    /// Comes before the words of something that has a name of its own, such as "Figure 3".
    fn enter(&mut self, _name: &str, _anchor: Option<&str>) {}

    /// Comes after them.
    fn leave(&mut self) {}

    /// Takes a formula, with the anchors of its numbers.
    fn formula(&mut self, formula: &TexFormula, _anchors: &[&str]) {
        self.words(&formula.words);
    }

    /// Takes a picture, which has no words that a reader sees.
    fn picture(&mut self, _picture: &Picture) {}
}

impl TextSink for String {
    fn words(&mut self, words: &str) {
        self.push_str(words);
    }
}

/// What a reader reads in some inlines, without marks of footnotes, checks or errata.
pub fn plain_text(inlines: &[Inline]) -> String {
    let mut text = String::new();
    write_inlines(inlines, &mut text);
    if text.trim().len() == text.len() { text } else { text.trim().into() }
}

/// Gives a sink the text of some blocks, with a space between them.
pub fn write_blocks(blocks: &[Block], sink: &mut impl TextSink) {
    for block in blocks {
        sink.words(" ");
        write_block(&block.body, sink);
        sink.words(" ");
    }
}

fn write_block(body: &BlockBody, sink: &mut impl TextSink) {
    match body {
        BlockBody::Heading(heading) => sink.heading(heading),
        BlockBody::Paragraph(content)
        | BlockBody::Bare(content)
        | BlockBody::Erratum { content, .. } => write_inlines(content, sink),
        BlockBody::Quote(content) | BlockBody::Row(content) => write_blocks(content, sink),
        BlockBody::List { items, .. } => {
            for item in items {
                write_blocks(item, sink);
            }
        }
        BlockBody::Code(listing) => sink.words(&listing.code),
        BlockBody::Cell { lines, .. } => {
            for line in lines {
                sink.words(&line.code);
                sink.words("\n");
            }
        }
        BlockBody::Table(table) => {
            for cell in table.all_rows().flatten() {
                write_inlines(cell, sink);
                sink.words(" ");
            }
        }
        BlockBody::Figure(figure) => {
            sink.enter(&figure.caption.name, figure.anchor);
            write_inlines(&figure.caption.content, sink);
            sink.picture(&figure.picture);
            sink.leave();
        }
        BlockBody::Captioned(captioned) => {
            sink.enter(&captioned.caption.name, captioned.anchor);
            write_inlines(&captioned.caption.content, sink);
            write_blocks(&captioned.content, sink);
            sink.leave();
        }
        BlockBody::Statement(statement) => {
            sink.enter(&statement.name, statement.anchor);
            write_inlines(&statement.title, sink);
            write_blocks(&statement.content, sink);
            sink.leave();
        }
        BlockBody::Footnotes(notes) => {
            for note in notes {
                write_blocks(&note.content, sink);
            }
        }

        // The rest is Quadrille's apparatus, which repeats what the text says.
        BlockBody::Title(_)
        | BlockBody::Rule
        | BlockBody::Anchor(_)
        | BlockBody::Errata(_)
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

fn write_inlines(inlines: &[Inline], sink: &mut impl TextSink) {
    for inline in inlines {
        match inline {
            Inline::Text(words) | Inline::Code(words) => sink.words(words),
            Inline::Computed(words) => sink.words(words),
            Inline::Name(name) => sink.words(name),
            Inline::SoftBreak | Inline::HardBreak => sink.words(" "),
            Inline::Styled(_, content) | Inline::Anchored { content, .. } => {
                write_inlines(content, sink);
            }
            Inline::Link(link) => write_inlines(&link.content, sink),
            Inline::Image(image) => sink.words(&image.alt),
            Inline::Raw(raw) => sink.words(&raw.words),
            Inline::Formula { formula, anchors, .. } => sink.formula(formula, anchors),
            Inline::Symbolic(formula) => sink.formula(formula, &[]),
            Inline::Figure(figure) if figure.caption.is_empty() => {}
            Inline::Figure(figure) => {
                sink.words(" ");
                write_inlines(&figure.caption, sink);
            }
            Inline::Task { .. }
            | Inline::Tick(_)
            | Inline::FootnoteMark { .. }
            | Inline::Errata(_) => {}
        }
    }
}
