//! Writes the marks that say what was checked, and how far.

use super::address::Medium;
use super::evidence::{class_of_status, extent_markup};
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{ClaimStatus, FigureBlock, FigureMark, TexFormula, Tick};

impl PageWriter<'_> {
    /// The style sheet draws the tick.
    pub(super) fn tick(&mut self, tick: &Tick) {
        let about = format!("{}: {}", self.label("verified"), escape(tick.claim.text));
        let link = self.mark(tick, "check", &about, "");
        self.markup(&link);
    }

    /// In a line there is room for one word, and a title says the rest.
    pub(super) fn mark_in_text(&mut self, tick: &Tick, formula: &TexFormula) -> String {
        let status = tick.claim.status;
        let (word, words) = (self.word_for(status), escape(&formula.words));
        let about = match tick.claim.evidence {
            Some(extent) => format!("{word} {}: {words}", escape(extent)),
            None => format!("{word}: {words}"),
        };

        if status == ClaimStatus::Holds {
            return self.mark(tick, "check", &about, "");
        }
        self.mark(tick, &format!("standing {}", class_of_status(status)), &about, &word)
    }

    pub(super) fn mark_under_display(&mut self, tick: &Tick) {
        let class = format!("standing {}", class_of_status(tick.claim.status));
        let link = self.mark(tick, &class, "", &self.word_for(tick.claim.status));

        put!(self.out, "<span class=\"extent\">{link}");
        if let Some(extent) = tick.claim.evidence {
            put!(self.out, " {}", extent_markup(extent));
        }
        self.markup("</span>");
    }

    fn word_for(&self, status: ClaimStatus) -> String {
        self.label(if status == ClaimStatus::Holds { "verified" } else { status.label() }).into()
    }

    /// On the site a mark is a button that opens its evidence, and elsewhere a link to the list of
    /// checks. `about` and `content` are markup. Inside another link, only the anchor is left.
    fn mark(&mut self, tick: &Tick, class: &str, about: &str, content: &str) -> String {
        let id = self.id(tick.anchor);
        if self.is_in_link || tick.claim.status == ClaimStatus::NotTested {
            return format!("<span{id}></span>");
        }

        let title = if about.is_empty() { String::new() } else { format!(" title=\"{about}\"") };
        let name = title.replacen("title", "aria-label", 1);
        match self.address.href(&tick.destination) {
            Some(href) if self.address.medium == Medium::Site => {
                let panel = self.panel(tick, &href);
                format!(
                    "<span class=\"mark\"><button type=\"button\" class=\"{class}\"{id} \
                     popovertarget=\"{panel}\"{title}{name}>{content}</button></span>"
                )
            }
            Some(href) => {
                format!("<a class=\"{class}\"{id} href=\"{href}\"{title}{name}>{content}</a>")
            }
            None => format!("<span class=\"{class}\"{id}{title}>{content}</span>"),
        }
    }

    /// Writes what a mark opens, and gives its id. A paragraph can hold no list, so panels wait
    /// for the end of the page.
    fn panel(&mut self, tick: &Tick, row: &str) -> String {
        self.panel_count += 1;
        let id = format!("_evidence{}", self.panel_count);
        let (all_checks, close) = (self.label("all_checks"), self.label("close"));

        std::mem::swap(&mut self.out, &mut self.endmatter);
        put!(self.out, "<div class=\"grounds\" id=\"{id}\" popover=\"auto\">\n");
        self.evidence(&tick.evidence);
        put!(self.out, "<p class=\"onward\"><a href=\"{row}\">{all_checks}</a> ");
        put!(self.out, "<button type=\"button\" popovertarget=\"{id}\" ");
        put!(self.out, "popovertargetaction=\"hide\">{close}</button></p>\n</div>\n");
        std::mem::swap(&mut self.out, &mut self.endmatter);
        id
    }

    /// A tick that names what held. Its evidence is folded under it. Paper has only the origin of
    /// the data, at the end of the article.
    pub(super) fn figure_mark(&mut self, figure: &FigureBlock) {
        let FigureMark { held, origin, evidence } = &figure.mark;
        let origin = origin.map(escape);
        let is_print = self.address.medium == Medium::Print;

        // Each claim is one box, so that no line ends between a `not` and what it denies.
        let mut summary = format!("{}:", self.label("verified"));
        for (k, claim) in held.iter().enumerate() {
            let (opening, text) = (self.claim_opening(claim), escape(claim.text));
            let stop = if k + 1 < held.len() { ";" } else { "" };
            put!(summary, " <span><code>{opening}{text}</code>{stop}</span>");
        }

        if is_print && !held.is_empty() {
            put!(self.out, " <div class=\"verified\"><span>{summary}</span></div>");
        } else if !held.is_empty() {
            put!(self.out, " <details class=\"verified\"><summary>{summary}</summary>");
            self.markup("<div class=\"grounds\">\n");
            self.evidence(evidence);
            return self.markup("</div></details>");
        }

        // Where data comes from is no claim, so it gets no tick.
        match origin {
            Some(origin) if is_print => {
                let name = escape(&figure.caption.name);
                put!(
                    self.endmatter,
                    "<p class=\"credit\"><b>{}{name}.</b> {origin}</p>\n",
                    escape(&self.group_name)
                );
            }
            Some(origin) => {
                let label = self.label("origin");
                put!(self.out, " <details class=\"origin\"><summary>{label}</summary>");
                put!(self.out, "<p>{origin}</p></details>");
            }
            None => {}
        }
    }
}
