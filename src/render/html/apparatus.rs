//! Writes footnotes and the works cited.

use super::writer::PageWriter;
use crate::base::text::put;
use crate::document::{Block, BlockBody, CitedWork, Footnote, reference_wording};

impl PageWriter<'_> {
    pub(super) fn footnotes(&mut self, notes: &[Footnote]) {
        self.markup("<section class=\"footnotes\">\n<ol>\n");
        for note in notes {
            let id = self.id(Some(&note.anchor));
            put!(self.out, "<li{id}>");
            self.footnote(note);
            self.markup("</li>\n");
        }
        self.markup("</ol>\n</section>\n");
    }

    /// The way back goes inside the last paragraph, so that it takes no line of its own.
    fn footnote(&mut self, note: &Footnote) {
        let closing = match note.content.as_slice() {
            [earlier @ .., Block { body: BlockBody::Paragraph(last), .. }] => {
                self.blocks(earlier);
                self.new_line();
                self.wrapped("<p>", last, "");
                "</p>\n"
            }
            blocks => {
                self.blocks(blocks);
                ""
            }
        };

        self.markup(" ");
        if let Some(back) = &note.back {
            self.link(back);
        }
        self.markup(closing);
    }

    pub(super) fn works(&mut self, works: &[CitedWork]) {
        let title = self.label("references");
        let is_numbered = works.iter().any(|work| work.number.is_some());
        let class = if is_numbered { " class=\"numbered\"" } else { "" };
        put!(self.out, "<section class=\"references\">\n<h2>{title}</h2>\n<ul{class}>\n");

        for work in works {
            let id = self.id(Some(&work.anchor));
            put!(self.out, "<li{id}>");
            if let Some(number) = work.number {
                put!(self.out, "<span class=\"work-number\">[{number}]</span> ");
            }
            self.wrapped("", &reference_wording(work, self.labels), "</li>\n");
        }
        self.markup("</ul>\n</section>\n");
    }
}
