//! Writes claims with what explains them: under a mark, in the errata and in the list of checks.

use super::address::Medium;
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Claim, ClaimStatus, CodePiece, DirectiveClaims, Evidence, ExplainedClaim, GlossaryEntry,
    Hyperlink, Inline, LinkRole, plain_text,
};

/// The class that colours a status.
pub(super) fn class_of_status(status: ClaimStatus) -> &'static str {
    match status {
        ClaimStatus::Holds => "holds",
        ClaimStatus::Proved => "holds proved",
        ClaimStatus::Tested => "tested",
        ClaimStatus::Fails => "fails",
        ClaimStatus::NotTested => "untested",
    }
}

/// How far a formula holds, with each letter that stands alone in italics.
pub(super) fn extent_markup(extent: &str) -> String {
    let is_letter = |c: char| c.is_alphabetic();
    let characters: Vec<char> = extent.chars().collect();

    let mut markup = String::new();
    for run in characters.chunk_by(|a, b| is_letter(*a) == is_letter(*b)) {
        match run {
            [letter] if is_letter(*letter) => put!(markup, "<i>{letter}</i>"),
            _ => markup += &escape(&String::from_iter(run)),
        }
    }
    markup
}

impl PageWriter<'_> {
    /// What an opened mark shows.
    pub(super) fn evidence(&mut self, Evidence { claims, terms }: &Evidence) {
        self.verdicts(claims);
        self.glossary(terms);
    }

    pub(super) fn verdicts(&mut self, claims: &[ExplainedClaim]) {
        self.markup("<ul class=\"verdicts\">\n");
        for own in claims {
            let (class, word) =
                (class_of_status(own.claim.status), self.label(own.claim.status.label()));
            put!(self.out, "<li><span class=\"{class}\">{word}</span> <div>");
            self.claim(own);
            self.markup("</div></li>\n");
        }
        self.markup("</ul>\n");
    }

    /// What a claim says first, if it is not about the figure that is drawn.
    pub(super) fn claim_opening(&self, claim: &Claim) -> String {
        if claim.is_before_transform {
            format!("{}: ", self.label("before_transform"))
        } else {
            String::new()
        }
    }

    fn claim(&mut self, ExplainedClaim { claim, code, mathematics }: &ExplainedClaim) {
        if let Some(formula) = mathematics {
            self.markup("<div class=\"stated\">");
            if formula.is_display {
                self.displayed(formula, &[]);
            } else {
                self.mathml(&self.typeset.formula(formula).mathml, &formula.words);
            }
            self.markup("</div>");
        }

        if code.is_empty() {
            let extent = claim.evidence.map(extent_markup);
            self.out.extend(extent.map(|own| format!("<span class=\"evidence\">{own}</span>")));
            return;
        }

        let opening = self.claim_opening(claim);
        put!(self.out, "<code>{opening}");
        self.linked_code(code);
        self.markup("</code>");
        if let Some(witness) = claim.evidence {
            put!(self.out, " <span class=\"evidence\">({})</span>", escape(witness));
        }
    }

    fn linked_code(&mut self, code: &[CodePiece]) {
        for CodePiece { text, destination } in code {
            match destination {
                Some(own) => self.link(&Hyperlink::new(LinkRole::Meaning, own.clone(), *text)),
                None => self.words(text),
            }
        }
    }

    pub(super) fn glossary(&mut self, entries: &[GlossaryEntry]) {
        if entries.is_empty() {
            return;
        }

        self.markup("<dl class=\"glossary\">\n");
        for GlossaryEntry { anchor, term, meaning, code } in entries {
            let id = self.id(anchor.as_deref());
            self.wrapped(&format!("<div{id}><dt>"), term, "</dt> ");
            self.wrapped("<dd>", meaning, "");
            if !code.is_empty() {
                self.markup("<code class=\"definition\">");
                self.linked_code(code);
                self.markup("</code>");
            }
            self.markup("</dd></div>\n");
        }
        self.markup("</dl>\n");
    }

    pub(super) fn checks(&mut self, rows: &[DirectiveClaims]) {
        self.markup("<div class=\"checks\">\n");
        for row in rows {
            if row.is_secret && self.address.medium == Medium::Site {
                let name =
                    format!("{}: {}", self.labels.get("solution"), plain_text(&row.link.content));
                self.gathered(&name, "", |writer| writer.check(row));
            } else {
                self.check(row);
            }
        }
        self.markup("</div>\n");
    }

    fn check(
        &mut self,
        DirectiveClaims { anchor, link, quotation, claims, terms, .. }: &DirectiveClaims,
    ) {
        let id = self.id(Some(anchor));
        self.wrapped(&format!("<div{id}><p>"), &[Inline::from(link.clone())], "");
        if !quotation.is_empty() {
            self.wrapped(" <q>", quotation, "</q>");
        }
        self.markup("</p>\n");

        self.verdicts(claims);
        self.glossary(terms);
        self.markup("</div>\n");
    }
}
