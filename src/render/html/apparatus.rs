//! Writes footnotes, the works cited and the list of checks.

use super::marks::{class_of_status, extent_markup};
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Block, BlockBody, CitedWork, Claim, ClaimStatus, DirectiveClaims, Footnote, TexFormula,
    reference_wording,
};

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

    /// A claim as it is written, which says so if it is not about the figure that is drawn.
    pub(super) fn claim_code(&self, claim: &Claim) -> String {
        let text = escape(claim.text);
        if claim.is_before_transform {
            format!("<code>{}: {text}</code>", self.label("before_transform"))
        } else {
            format!("<code>{text}</code>")
        }
    }

    /// A claim and its evidence.
    pub(super) fn claim(&mut self, claim: &Claim) {
        self.markup(&self.claim_code(claim));
        if let Some(evidence) = claim.evidence {
            put!(self.out, " <span class=\"evidence\">({})</span>", escape(evidence));
        }
    }

    /// A formula as its chapter sets it, and how far it holds.
    fn formula_claim(&mut self, formula: &TexFormula, claim: &Claim) {
        let scrolls = " class=\"scroll\" tabindex=\"0\"";
        put!(self.out, "<div{}>", if formula.is_display { scrolls } else { "" });
        self.mathml(&self.typeset.formula(formula).mathml, &formula.words);
        self.markup("</div>");

        if let Some(extent) = claim.evidence {
            put!(self.out, "<span class=\"evidence\">{}</span>", extent_markup(extent));
        }
    }

    /// Whether a claim holds, in an element.
    fn status(&mut self, element: &str, status: ClaimStatus) {
        let class = class_of_status(status);
        let label = self.label(status.label());
        put!(self.out, "<{element} class=\"{class}\">{label}</{element}>");
    }

    pub(super) fn checks(&mut self, directives: &[DirectiveClaims]) {
        self.markup("<table class=\"claims\">\n");

        for DirectiveClaims { anchor, link, claims, formula } in directives {
            for (k, claim) in claims.iter().enumerate() {
                if k == 0 {
                    let id = self.id(Some(anchor));
                    put!(self.out, "<tr{id}><td>");
                    self.link(link);
                } else {
                    self.markup("<tr><td>");
                }

                self.markup("</td><td>");
                match formula {
                    Some(formula) => self.formula_claim(formula, claim),
                    None => self.claim(claim),
                }
                self.markup("</td>");
                self.status("td", claim.status);
                self.markup("</tr>\n");
            }
        }
        self.markup("</table>\n");
    }

    pub(super) fn verdicts(&mut self, claims: &[Claim]) {
        self.markup("<ul class=\"verdicts\">\n");
        for claim in claims {
            self.markup("<li>");
            self.status("span", claim.status);
            self.markup(" ");
            self.claim(claim);
            self.markup("</li>\n");
        }
        self.markup("</ul>\n");
    }
}
