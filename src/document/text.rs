//! Plain text. Titles, alt text, search and the notes of editions all get theirs here.

use super::picture::Picture;
use super::tree::{Block, BlockBody, Caption, Heading, Inline};

/// Takes the text of a walk.
pub trait TextSink {
    /// Takes the next words. Spaces may come several in a row.
    fn words(&mut self, words: &str);

    /// Takes a heading.
    fn heading(&mut self, heading: &Heading) {
        self.words(heading.title);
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
            for cell in table.head.iter().chain(table.rows.iter().flatten()) {
                write_inlines(cell, sink);
                sink.words(" ");
            }
        }
        BlockBody::Figure(figure) => {
            sink.picture(&figure.picture);
            write_caption(&figure.caption, sink);
        }
        BlockBody::Captioned(captioned) => {
            write_caption(&captioned.caption, sink);
            write_blocks(&captioned.content, sink);
        }
        BlockBody::Statement(statement) => {
            write_inlines(&statement.title, sink);
            write_blocks(&statement.content, sink);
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
        | BlockBody::ErrataEntry(_)
        | BlockBody::ValueChange { .. }
        | BlockBody::Versions(_)
        | BlockBody::Notice(_) => {}
    }
}

fn write_caption(caption: &Caption, sink: &mut impl TextSink) {
    sink.words(&caption.name);
    sink.words(" ");
    write_inlines(&caption.content, sink);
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
            Inline::Formula { formula, .. } | Inline::Symbolic(formula) => {
                sink.words(&formula.words);
            }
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
