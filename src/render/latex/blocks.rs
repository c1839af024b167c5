//! Writes blocks.

use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{Block, BlockBody, Inline, SolutionLink, TitledBlock};
use crate::syntax::tex::writing::characters::escape;

/// LaTeX nests no more lists than this, and needs two more for a listing inside them.
const DEEPEST_LIST: usize = 4;

impl<'a> LatexWriter<'a> {
    pub fn blocks(&mut self, blocks: &'a [Block<'a>]) {
        for (place, block) in blocks.iter().enumerate() {
            if place > 0 && runs_on(&blocks[place - 1].body, &block.body) {
                self.out.truncate(self.out.trim_end_matches('\n').len());
                self.new_line();
            }

            self.block(&block.body);
            if !self.place.is_in_argument {
                self.waiting_notes();
            }
        }
    }

    fn block(&mut self, body: &'a BlockBody<'a>) {
        match body {
            BlockBody::Title(content) | BlockBody::Paragraph(content) => self.paragraph(content),
            BlockBody::Bare(content) if self.place.depth == 0 => self.paragraph(content),
            BlockBody::Bare(content) => self.inlines(content),
            BlockBody::Heading(heading) => self.heading(heading),
            BlockBody::Quote(content) => self.set_apart("quote", |own| own.blocks(content)),
            BlockBody::List { start, items } => self.list(*start, items),
            BlockBody::Code(listing) => {
                self.listing(listing.code.lines().map(|line| (line, &[][..])))
            }
            BlockBody::Cell { lines, fold } => self.cell(lines, fold.as_deref()),
            BlockBody::Rule => {
                self.new_paragraph();
                self.tex("\\begin{center}\\rule{0.3\\linewidth}{0.4pt}\\end{center}\n\n");
            }
            BlockBody::Table(table) => self.text_table(table, None),
            BlockBody::Statement(statement) => self.statement(statement),
            BlockBody::Anchor(anchor) => self.target(*anchor),

            BlockBody::Figure(figure) => self.figure(figure),
            BlockBody::Row(content) => self.row(content),
            BlockBody::Captioned(captioned) => self.captioned(captioned),
            BlockBody::Plate(plate) => self.plates(&[plate]),

            BlockBody::Erratum { anchor, content } => self.set_apart("aside", |own| {
                own.target(*anchor);
                own.inlines(content);
            }),
            BlockBody::Errata(slot) => self.paragraph(&slot.content),
            // Each note stands at its mark, and those without one at the end of the page.
            BlockBody::Footnotes(_) => self.unmarked_notes(),
            BlockBody::Works(works) => self.bibliography(works),
            BlockBody::Checks(rows) => self.checks(rows),
            BlockBody::Verdicts(claims) => self.verdicts(claims),
            BlockBody::Glossary(entries) => self.glossary(entries),
            BlockBody::ErrataEntry(entry) => self.errata_entry(entry),
            BlockBody::ValueChange { before, after } => self.value_change(before, after.as_deref()),
            BlockBody::Versions(versions) => self.versions(versions),
            BlockBody::Notice(notice) => self.notice(notice),
        }
    }

    pub fn paragraph(&mut self, content: &'a [Inline<'a>]) {
        let before = self.out.len();
        self.inlines(content);
        if self.out.len() > before {
            self.new_paragraph();
        }
    }

    /// An environment that is a list to LaTeX, unless too many are open.
    pub fn set_apart(&mut self, name: &str, write: impl FnOnce(&mut Self)) {
        if self.place.depth < DEEPEST_LIST {
            self.environment(name, "", write);
        } else {
            self.new_paragraph();
            write(self);
        }
        self.new_paragraph();
    }

    fn list(&mut self, start: Option<u64>, items: &'a [Vec<Block<'a>>]) {
        let is_real = self.place.depth < DEEPEST_LIST;
        // Inner lists of LaTeX count by letters, and those of the site by numbers.
        let counts_alike = start.is_none() || (start == Some(1) && self.place.depth == 0);

        self.set_apart(if start.is_some() { "enumerate" } else { "itemize" }, |own| {
            for (item, place) in items.iter().zip(0..) {
                let mark =
                    start.map_or("\\textbullet".into(), |first| format!("{}.", first + place));
                own.new_line();
                match (is_real, counts_alike) {
                    (true, true) => own.tex("\\item "),
                    (true, false) => put!(own.out, "\\item[{mark}] "),
                    (false, _) => put!(own.out, "\\par {mark}~"),
                }
                own.blocks(item);
            }
        });
    }

    fn statement(&mut self, block: &'a TitledBlock<'a>) {
        let outer = self.page.home;
        self.page.home = block.moved_from.unwrap_or(outer);

        let title = self.boxed(|own| own.inlines(&block.title));
        let number = block
            .name
            .strip_prefix(self.labels.get(block.class))
            .and_then(|rest| rest.strip_prefix(' '));

        match number.filter(|_| block.problem.is_empty()) {
            Some(number) => self.theorem(block, number, &title),
            None => self.unnumbered(block, &title),
        }
        self.new_paragraph();
        self.page.home = outer;
    }

    fn theorem(&mut self, block: &'a TitledBlock<'a>, number: &str, title: &str) {
        self.theorems.insert(block.class);
        let step = self.counters.step(block.class, number);
        let is_grouped = step.starts_with("\\renewcommand");

        let title = if title.is_empty() { String::new() } else { format!("[{{{title}}}]") };
        let arguments = title + &self.label(block.anchor, Some(number));

        self.new_line();
        self.out.extend([if is_grouped { "\\begingroup" } else { "" }, &step]);
        self.environment(block.class, &arguments, |own| own.statement_body(block));
        self.tex(if is_grouped { "\\endgroup" } else { "" });
    }

    fn unnumbered(&mut self, block: &'a TitledBlock<'a>, title: &str) {
        let mut name = escape(&block.name);
        if !block.problem.is_empty() {
            name += &format!(" {}", self.boxed(|own| own.inlines(&block.problem)));
        }
        if !title.is_empty() {
            name += &format!(" ({title})");
        }

        let write = |own: &mut Self| {
            own.target(block.anchor);
            own.statement_body(block);
        };
        match block.class {
            "proof" if title.is_empty() => self.environment("proof", "", write),
            "proof" => self.environment("proof", &format!("[{{{name}}}]"), write),
            _ if block.class.starts_with("note") => self.set_apart("aside", |own| {
                put!(own.out, "\\textbf{{{name}.}} ");
                write(own);
            }),
            _ => self.environment("titled", &format!("{{{name}}}"), write),
        }
    }

    fn statement_body(&mut self, block: &'a TitledBlock<'a>) {
        // A list or a listing would otherwise start on the line of the name.
        if !matches!(block.content.first().map(|first| &first.body), Some(BlockBody::Paragraph(_)))
        {
            self.tex("\\leavevmode");
            self.new_line();
        }
        self.blocks(&block.content);

        if let Some(SolutionLink { link, is_near: false }) = &block.solution {
            self.out.truncate(self.out.trim_end_matches('\n').len());
            self.tex("\n{\\normalfont\\small(");
            self.link(link);
            self.tex(")}");
        }
    }
}

/// Whether two paragraphs are one to TeX. Markdown parts a display from the sentence around it.
fn runs_on(first: &BlockBody, second: &BlockBody) -> bool {
    let (BlockBody::Paragraph(first), BlockBody::Paragraph(second)) = (first, second) else {
        return false;
    };
    let is_display = |own: Option<&Inline>| match own {
        Some(Inline::Formula { formula, .. }) => formula.is_display,
        _ => false,
    };
    let goes_on =
        matches!(second.first(), Some(Inline::Text(text)) if text.starts_with(char::is_lowercase));

    is_display(second.first()) || (is_display(first.last()) && goes_on)
}
