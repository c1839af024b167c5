//! Writes blocks.

use super::address::Medium;
use super::code;
use super::fitting::fitting_box;
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Block, BlockBody, CellLine, ColumnAlignment, Heading, Hyperlink, Inline, LinkRole,
    SolutionLink, TableRow, TextTable, TitledBlock, plain_text,
};
use crate::render::widths::ColumnWidths;

impl PageWriter<'_> {
    pub(super) fn blocks(&mut self, blocks: &[Block]) {
        for block in blocks {
            self.block(block);
        }
    }

    fn block(&mut self, block: &Block) {
        match &block.body {
            BlockBody::Title(title) => {
                self.markup("<h1 class=\"title\">");
                self.inlines(title);
                self.markup("</h1>\n");
            }
            BlockBody::Heading(heading) => self.heading(heading),
            BlockBody::Paragraph(content) => {
                self.new_line();
                self.paragraph("", content);
            }
            BlockBody::Bare(content) => self.inlines(content),
            BlockBody::Quote(content) => {
                self.new_line();
                self.enclosed("<blockquote>\n", content, "</blockquote>\n");
            }
            BlockBody::List { start, items } => self.list(*start, items),
            BlockBody::Code(listing) => self.markup(self.typeset.listing(listing)),
            BlockBody::Cell { lines, fold } => self.cell(lines, fold.as_deref()),
            BlockBody::Rule => {
                self.new_line();
                self.markup("<hr />\n");
            }
            BlockBody::Table(table) => self.table(table),
            BlockBody::Statement(statement) => self.statement(statement),
            BlockBody::Anchor(anchor) => {
                let id = self.id(*anchor);
                put!(self.out, "<div{id}></div>\n");
            }

            BlockBody::Figure(figure) => self.figure(figure),
            BlockBody::Row(content) => self.enclosed("<div class=\"row\">\n", content, "</div>\n"),
            BlockBody::Captioned(captioned) => self.captioned(captioned),
            BlockBody::Plate(plate) => self.plate(plate),

            BlockBody::Erratum { anchor, content } => {
                self.paragraph(&format!(" class=\"erratum\"{}", self.id(*anchor)), content);
            }
            BlockBody::Errata(slot) if slot.content.is_empty() => {}
            BlockBody::Errata(slot) => self.paragraph("", &slot.content),
            BlockBody::Footnotes(notes) => self.footnotes(notes),
            BlockBody::Works(works) => self.works(works),
            BlockBody::Checks(rows) => self.checks(rows),
            BlockBody::Verdicts(claims) => self.verdicts(claims),
            BlockBody::Glossary(entries) => self.glossary(entries),
            BlockBody::ErrataEntry(entry) => self.errata_entry(entry),
            BlockBody::ValueChange { before, after } => self.value_change(before, after.as_deref()),
            BlockBody::Versions(versions) => self.versions(versions),
            BlockBody::Notice(notice) => self.notice(notice),
        }
    }

    /// Blocks between two pieces of markup.
    pub(super) fn enclosed(&mut self, opening: &str, blocks: &[Block], closing: &str) {
        self.markup(opening);
        self.blocks(blocks);
        self.markup(closing);
    }

    fn paragraph(&mut self, attributes: &str, content: &[Inline]) {
        self.out.extend(["<p", attributes, ">"]);
        self.inlines(content);
        self.markup("</p>\n");
    }

    fn heading(&mut self, Heading { level, anchor, content, .. }: &Heading) {
        let id = self.id(*anchor);
        put!(self.out, "<h{level}{id}>");
        self.inlines(content);
        put!(self.out, "</h{level}>\n");
    }

    fn cell(&mut self, lines: &[CellLine], fold: Option<&str>) {
        if let Some(title) = fold {
            put!(
                self.out,
                "<details class=\"cell\"{}><summary>{}</summary>",
                self.open_on_paper(),
                escape(title)
            );
        }

        self.markup("<pre class=\"cell\"><code class=\"language-quadrille\">");
        for line in lines {
            self.markup(&code::own_language(&line.code));
            for tick in &line.ticks {
                self.tick(tick);
            }
            self.markup("\n");
        }
        self.markup(if fold.is_some() { "</code></pre></details>\n" } else { "</code></pre>\n" });
    }

    fn list(&mut self, start: Option<u64>, items: &[Vec<Block>]) {
        self.new_line();
        match start {
            None => self.markup("<ul>\n"),
            Some(1) => self.markup("<ol>\n"),
            Some(start) => put!(self.out, "<ol start=\"{start}\">\n"),
        }

        for item in items {
            self.enclosed("<li>", item, "</li>\n");
        }
        self.markup(if start.is_some() { "</ol>\n" } else { "</ul>\n" });
    }

    fn table(&mut self, table @ TextTable { columns, head, rows }: &TextTable) {
        let width = ColumnWidths::of_text_table(table).least.iter().sum();
        put!(self.out, "<div{}><table><thead>", fitting_box(width));
        self.table_row("th", head, columns);
        self.markup("</thead><tbody>\n");

        for row in rows {
            self.table_row("td", row, columns);
            self.markup("\n");
        }
        self.markup("</tbody></table>\n</div>\n");
    }

    fn table_row(&mut self, element: &str, cells: &TableRow, columns: &[ColumnAlignment]) {
        self.markup("<tr>");
        for (cell, alignment) in cells.iter().zip(columns) {
            let style = match alignment {
                ColumnAlignment::Unstated => "",
                ColumnAlignment::Left => " style=\"text-align: left\"",
                ColumnAlignment::Centre => " style=\"text-align: center\"",
                ColumnAlignment::Right => " style=\"text-align: right\"",
            };

            self.out.extend(["<", element, style, ">"]);
            self.inlines(cell);
            self.out.extend(["</", element, ">"]);
        }
        self.markup("</tr>");
    }

    fn statement(&mut self, block: &TitledBlock) {
        let outer = self.moved_from.clone();
        self.moved_from = block.moved_from.map(String::from).or(outer.clone());

        let (id, class) = (self.id(block.anchor), block.class);
        if block.moved_from.is_some() && self.address.medium == Medium::Site {
            let name = format!("{} {}", block.name, plain_text(&block.problem));
            self.gathered(&name, &id, |writer| writer.folded(block));
        } else if block.is_folded {
            let (open, label) = (self.open_on_paper(), self.label("solution"));
            put!(
                self.out,
                "<details class=\"block {class}\"{id}{open}><summary>{label}</summary>\n"
            );
            self.folded(block);
            self.markup("</details>\n");
        } else {
            put!(self.out, "<div class=\"block {class}\"{id}>\n<p class=\"block-title\">");
            self.block_title(block);
            self.enclosed(".</p>\n", &block.content, "");
            self.link_onward(block);
            self.markup("</div>\n");
        }
        self.moved_from = outer;
    }

    /// One of the solutions at the end, which gives away none of its neighbours. A link to an id
    /// inside a fold opens the fold.
    pub(super) fn gathered(&mut self, name: &str, id: &str, write: impl FnOnce(&mut Self)) {
        put!(self.out, "<details class=\"gathered\"><summary>{}</summary>\n", escape(name));
        put!(self.out, "<div class=\"block answer\"{id}>\n");
        write(self);
        self.markup("</div></details>\n");
    }

    /// Nobody can unfold paper.
    pub(super) fn open_on_paper(&self) -> &'static str {
        if self.address.medium == Medium::Site { "" } else { " open=\"\"" }
    }

    /// A summary is a button, and so holds no link. The way back is at the end.
    fn folded(&mut self, block: &TitledBlock) {
        if !block.title.is_empty() {
            self.wrapped("<p class=\"block-title\"><strong>", &block.title, "</strong>.</p>\n");
        }
        self.blocks(&block.content);
        self.paragraph(" class=\"onward\"", &block.problem);
    }

    fn block_title(&mut self, TitledBlock { name, title, solution, problem, .. }: &TitledBlock) {
        self.markup("<strong>");
        match solution {
            Some(SolutionLink { link, is_near: true }) => {
                self.link(&Hyperlink::new(LinkRole::Place, link.destination.clone(), name));
            }
            _ => self.words(name),
        }
        if !problem.is_empty() {
            self.wrapped(" ", problem, "");
        }
        self.markup("</strong>");

        if !title.is_empty() {
            self.wrapped(" (", title, ")");
        }
    }

    fn link_onward(&mut self, block: &TitledBlock) {
        if let Some(SolutionLink { link, is_near: false }) = &block.solution {
            self.paragraph(" class=\"onward far\"", &[link.clone().into()]);
        }
    }
}
