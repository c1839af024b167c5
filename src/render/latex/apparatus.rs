//! Writes footnotes, claims with their evidence, and corrections.

use super::counters::CounterStep;
use super::writer::{LatexWriter, WritingPlace};
use crate::base::text::put;
use crate::document::{
    CodePiece, DirectiveClaims, EditorialNotice, ErrataEntry, ExplainedClaim, GlossaryEntry,
    Hyperlink, NoticeTone, TextVersion, plain_text,
};
use crate::syntax::tex::writing::characters::escape;

impl<'a> LatexWriter<'a> {
    /// The mark of a footnote, with the note itself if LaTeX can take it here.
    pub fn footnote(&mut self, link: &Hyperlink) {
        let written = plain_text(&link.content);
        let number = written.parse().unwrap_or(0);

        let is_next = self.counters.plan("footnote", &written) == CounterStep::Nothing;
        if !self.place.is_in_argument
            && let Some(note) = self.note(number)
        {
            if is_next {
                self.counters.step("footnote", &written);
                return put!(self.out, "\\footnote{{{note}}}");
            }
            return put!(self.out, "\\footnote[{number}]{{{note}}}");
        }

        put!(self.out, "\\textsuperscript{{{number}}}");
        self.page.marked_notes.push(number);
    }

    /// The text of a note, unless it has been written.
    fn note(&mut self, number: usize) -> Option<String> {
        let note = self.page.notes.remove(&number)?;
        let place = WritingPlace { is_in_argument: true, ..WritingPlace::default() };
        Some(self.captured(place, |own| own.blocks(&note.content)).trim().into())
    }

    /// The notes whose marks stand where a note cannot.
    pub fn waiting_notes(&mut self) {
        while !self.page.marked_notes.is_empty() {
            for number in std::mem::take(&mut self.page.marked_notes) {
                if let Some(note) = self.note(number) {
                    put!(self.out, "\\footnotetext[{number}]{{{note}}}\n\n");
                }
            }
        }
    }

    pub fn unmarked_notes(&mut self) {
        self.page.marked_notes.extend(self.page.notes.keys());
    }

    pub fn checks(&mut self, rows: &[DirectiveClaims<'a>]) {
        for DirectiveClaims { anchor, link, quotation, claims, terms, .. } in rows {
            let heading = self.boxed(|own| {
                own.target(Some(anchor));
                own.tex("\\small\\textbf{");
                own.link(link);
                own.tex("} ");
                own.inlines(quotation);
            });

            self.new_paragraph();
            put!(self.out, "\\entry{{{heading}}}\n");
            self.verdicts(claims);
            self.glossary(terms);
        }
    }

    pub fn verdicts(&mut self, claims: &[ExplainedClaim<'a>]) {
        if claims.is_empty() {
            return;
        }

        self.environment("terms", "", |own| {
            for explained in claims {
                let word = own.word_for(explained.claim.status.label());
                own.new_line();
                put!(own.out, "\\item[{{{word}}}] ");
                own.claim(explained);
            }
        });
    }

    fn claim(&mut self, ExplainedClaim { claim, code, mathematics }: &ExplainedClaim<'a>) {
        if claim.is_before_transform {
            let opening = self.word_for("before_transform");
            put!(self.out, "{opening}: ");
        }
        if let Some(formula) = mathematics {
            self.formula_in_text(formula);
            self.tex(if code.is_empty() { "" } else { "\\newline\n" });
        }

        self.linked_code(code);
        if let Some(evidence) = claim.evidence {
            put!(self.out, " ({})", escape(evidence));
        }
    }

    fn linked_code(&mut self, code: &[CodePiece]) {
        if code.is_empty() {
            return;
        }

        self.tex("{\\footnotesize\\ttfamily ");
        for CodePiece { text, destination } in code {
            let lines = text.split('\n').enumerate().map(|(place, line)| {
                let indent =
                    if place == 0 { 0 } else { line.len() - line.trim_start_matches(' ').len() };
                "~".repeat(indent) + &self.typed(&line[indent..])
            });
            let tex = lines.collect::<Vec<_>>().join("\\newline\n\\mbox{}");
            let tex = destination
                .as_ref()
                .map_or_else(|| tex.clone(), |own| self.linked(own, tex.clone()));
            self.tex(&tex);
        }
        self.tex("}");
    }

    pub fn glossary(&mut self, entries: &[GlossaryEntry<'a>]) {
        if entries.is_empty() {
            return;
        }

        self.environment("terms", "", |own| {
            for GlossaryEntry { anchor, term, meaning, code } in entries {
                let term = own.boxed(|own| own.inlines(term));
                own.new_line();
                put!(own.out, "\\item[{{{term}}}] ");
                own.target(anchor.as_deref());

                own.inlines(meaning);
                own.tex(if meaning.is_empty() || code.is_empty() { "" } else { "\\newline\n" });
                own.linked_code(code);
            }
        });
    }

    pub fn errata_entry(&mut self, entry: &'a ErrataEntry<'a>) {
        let heading = self.boxed(|own| {
            own.target(Some(&entry.anchor));
            own.tex("\\textbf{");
            own.inlines(&entry.heading);
            own.tex("}");
        });
        let date = entry.date.as_ref().map(|date| format!("\\quad{{\\small {}}}", escape(date)));

        self.new_paragraph();
        put!(self.out, "\\entry{{{heading}{}}}\n", date.unwrap_or_default());
        self.blocks(&entry.content);
        self.new_paragraph();
    }

    pub fn value_change(&mut self, before: &str, after: Option<&str>) {
        let [old, new, removed] = ["before", "after", "removed"].map(|key| self.word_for(key));
        self.environment("terms", "", |own| {
            put!(own.out, "\\item[{{{old}}}] {}\n", escape(before));
            match after {
                Some(after) => put!(own.out, "\\item[{{{new}}}] {}", escape(after)),
                None => put!(own.out, "\\item[{{{removed}}}]"),
            }
        });
    }

    pub fn versions(&mut self, versions: &'a [TextVersion<'a>]) {
        if versions.is_empty() {
            return;
        }

        self.environment("terms", "", |own| {
            for TextVersion { label, content } in versions {
                own.new_line();
                put!(own.out, "\\item[{{{}}}] \\leavevmode ", escape(label));
                own.blocks(content);
            }
        });
    }

    pub fn notice(&mut self, EditorialNotice { tone, anchors, content }: &'a EditorialNotice<'a>) {
        let style = match tone {
            NoticeTone::Hidden => return,
            NoticeTone::Retracted => "\\normalsize\\color{bad}",
            NoticeTone::Gone => "\\centering\\itshape ",
            NoticeTone::Corrected | NoticeTone::Forwarding => "",
            NoticeTone::Aside => {
                self.tex("{\\footnotesize ");
                self.inlines(content);
                return self.tex("\\par}\n\n");
            }
        };

        self.set_apart("aside", |own| {
            own.tex("{");
            own.tex(style);
            for anchor in anchors {
                own.target(Some(anchor));
            }
            own.inlines(content);
            own.tex("\\par}");
        });
    }
}
