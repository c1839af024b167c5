//! Writes the head of a page, and the headings inside it.

use super::writer::{LatexWriter, PageState, WritingPlace};
use crate::base::text::put;
use crate::document::{
    BlockBody, Heading, Inline, Masthead, Numbering, Page, doi_url, each_block, plain_text,
};
use crate::syntax::tex::writing::characters::escape;

impl<'a> LatexWriter<'a> {
    /// A whole page, whose text is then in `out`.
    pub fn write_page(&mut self, page: &'a Page<'a>) {
        self.page = PageState::new(page);
        each_block(&page.content, &mut |body| match body {
            BlockBody::Footnotes(notes) => self.page.notes.extend((1..).zip(notes)),
            BlockBody::Works(works) => {
                self.works.extend(works.iter().map(|own| ((page.path, &*own.anchor), own)));
            }
            _ => {}
        });

        let title = page.opening.iter().enumerate().find_map(|(place, block)| match &block.body {
            BlockBody::Title(content) => Some((place, content, None)),
            BlockBody::Heading(heading) => Some((place, &heading.content, heading.anchor)),
            _ => None,
        });
        let content = title.map(|own| own.1).filter(|_| !page.is_retracted);
        let written = content.map_or_else(|| escape(&page.title), |own| self.title(own));

        match (self.is_article, page.source) {
            (true, Some(_)) => self.article_head(&written),
            (true, None) => put!(self.out, "\\section{{{written}}}"),
            (false, _) => self.chapter_head(&written),
        }
        for anchor in [Some(""), title.and_then(|own| own.2)] {
            let label = self.label(anchor, None);
            self.tex(&label);
        }
        self.new_paragraph();
        self.byline();

        let place = title.map_or(page.opening.len(), |own| own.0);
        self.blocks(&page.opening[..place]);
        self.blocks(page.opening.get(place + 1..).unwrap_or_default());
        self.blocks(&page.content);
    }

    fn chapter_head(&mut self, title: &str) {
        let (page, numbering) = (self.page.page, self.document.numbering);
        if page.number.is_empty() {
            put!(
                self.out,
                "\\chapter*{{{title}}}\n\\addcontentsline{{toc}}{{chapter}}{{{title}}}\n"
            );
            put!(self.out, "\\chaptermark{{{title}}}\n");

            // Only a chapter with a number starts the counters again by itself.
            let mut stale = self.counters.started();
            stale.retain(|counter| numbering != Numbering::Book || *counter == "footnote");
            self.out.extend(stale.into_iter().map(|own| format!("\\setcounter{{{own}}}{{0}}\n")));
        } else {
            let step = self.counters.step("chapter", page.number);
            let was_replaced =
                std::mem::replace(&mut self.is_chapter_replaced, step.starts_with("\\renew"));
            self.tex(if was_replaced {
                "\\renewcommand{\\thechapter}{\\arabic{chapter}}\n"
            } else {
                ""
            });
            put!(self.out, "{step}\\chapter{{{title}}}");
        }

        match numbering {
            Numbering::Book => self.counters.restart_one("footnote"),
            Numbering::Chapter | Numbering::Article => self.counters.restart(),
        }
        self.set_prefix();
    }

    fn set_prefix(&mut self) {
        let number = self.page.page.number;
        if self.document.numbering == Numbering::Chapter && !number.is_empty() {
            self.counters.prefix = format!("{number}.");
        }
    }

    fn article_head(&mut self, title: &str) {
        let byline = &self.page.page.byline;
        let subtitle = self.boxed(|own| own.inlines(&byline.subtitle_content));
        let subtitle =
            if subtitle.is_empty() { subtitle } else { format!("\\\\[1ex]\\large {subtitle}") };

        let authors =
            if byline.authors.is_empty() { self.document.authors } else { byline.authors };
        let authors: Vec<String> = authors.iter().map(|author| escape(author)).collect();
        let date = self.imprint().join("\\\\\n  {}");

        put!(self.out, "\\title{{{title}{subtitle}}}\n\\author{{{}}}\n", authors.join(" \\and "));
        put!(self.out, "\\date{{\\normalsize {date}}}\n\\maketitle\n");
        put!(
            self.out,
            "\\markright{{\\small\\upshape {}}}\n\\phantomsection",
            escape(&self.page.page.title)
        );
        self.set_prefix();
    }

    /// The lines that say where and when an article appeared.
    fn imprint(&self) -> Vec<String> {
        let page = self.page.page;
        let journal = self.document.journal_of(page).filter(|_| page.source.is_some());
        let doi = Some(page.byline.doi).filter(|own| !own.is_empty());

        let lines = [
            journal.map(|own| self.masthead(own)),
            Some(escape(page.byline.date)),
            doi.map(|own| self.outside_link(&doi_url(own), &format!("doi:{}", escape(own)))),
        ];
        lines.into_iter().flatten().filter(|line| !line.is_empty()).collect()
    }

    /// A journal and its issue, on one line.
    pub fn masthead(&self, journal: &Masthead) -> String {
        let numbered = |key: &str, number: &str| {
            (!number.is_empty()).then(|| format!("{}~{}", self.word_for(key), escape(number)))
        };
        let title = Some(format!("\\emph{{{}}}", escape(journal.title)))
            .filter(|_| !journal.title.is_empty());
        let date = Some(escape(journal.date)).filter(|own| !own.is_empty());

        let parts =
            [title, numbered("volume", journal.volume), numbered("issue", journal.issue), date];
        parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
    }

    fn byline(&mut self) {
        let byline = &self.page.page.byline;
        if !self.is_article {
            let subtitle = self.boxed(|own| own.inlines(&byline.subtitle_content));
            let subtitle = (!subtitle.is_empty()).then(|| format!("\\large\\itshape {subtitle}"));
            let authors = (!byline.authors.is_empty()).then(|| escape(&byline.authors.join(", ")));
            let imprint = self.imprint().into_iter().map(|line| format!("\\small {line}"));

            for line in subtitle.into_iter().chain(authors).chain(imprint) {
                put!(self.out, "\\byline{{{line}}}\n");
            }
            self.tex(if self.out.ends_with("\n\n") { "" } else { "\\medskip\n" });
        }

        // In a report, `abstract` would take a page to itself.
        if !byline.summary_content.is_empty() {
            self.set_apart(if self.is_article { "abstract" } else { "aside" }, |own| {
                if !own.is_article {
                    let name = own.word_for("abstract");
                    put!(own.out, "\\textbf{{{name}.}} ");
                }
                own.inlines(&byline.summary_content);
            });
        }
        self.new_paragraph();
    }

    /// The argument of a heading. It is set again in the contents and the bookmarks, so it holds no
    /// label and no link.
    fn title(&mut self, content: &'a [Inline<'a>]) -> String {
        let place =
            WritingPlace { is_in_link: true, is_in_argument: true, is_in_box: true, ..self.place };
        let tex =
            self.captured(WritingPlace { is_copied: true, ..place }, |own| own.inlines(content));

        let plain = escape(&plain_text(content));
        if tex.trim() == plain { plain } else { format!("\\texorpdfstring{{{tex}}}{{{plain}}}") }
    }

    pub fn heading(&mut self, heading: &'a Heading<'a>) {
        let is_appendix = self.page.page.source.is_none();
        let command = match heading.level + usize::from(is_appendix && self.is_article) {
            _ if self.place.is_in_argument || self.place.depth > 0 => "entry",
            0..=2 => "section",
            3 => "subsection",
            _ => "subsubsection",
        };

        let title = self.title(&heading.content);
        self.new_paragraph();
        match command {
            "entry" => put!(self.out, "\\entry{{\\bfseries {title}}}"),
            _ => put!(self.out, "\\{command}{{{title}}}"),
        }
        let label = self.label(heading.anchor, None);
        self.tex(&label);
        self.new_paragraph();
    }
}
