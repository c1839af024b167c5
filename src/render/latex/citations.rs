//! Writes citations for natbib, and each chapter's references.

use super::labels::AnchorSpot;
use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{
    CitedWork, Destination, Hyperlink, Inline, LinkRole, plain_text, reference_wording,
};
use crate::syntax::tex::writing::characters::escape;

/// One work of a citation.
struct NatbibCitation<'a> {
    key: &'a str,
    /// The command that gives its words, but for the `rest`.
    command: &'static str,
    rest: String,
}

impl<'a> LatexWriter<'a> {
    /// Writes the citation that some inlines start with, if they do, and says how many it took.
    pub fn citation(&mut self, inlines: &[Inline<'a>]) -> Option<usize> {
        let [first, rest @ ..] = inlines else { return None };
        let closer = match first {
            Inline::Link(link) => {
                let NatbibCitation { key, command, rest } = self.cited(link)?;
                match rest.strip_prefix(", ").and_then(|own| own.strip_suffix(')')) {
                    Some(pages) if command == "citet" => {
                        put!(self.out, "\\citet[{{{}}}]{{{key}}}", escape(pages))
                    }
                    _ if command == "citet" && rest == ")" => put!(self.out, "\\citet{{{key}}}"),
                    _ if command == "citet" => {
                        put!(
                            self.out,
                            "\\citeauthor{{{key}}} (\\citeyear{{{key}}}{}",
                            escape(&rest)
                        );
                    }
                    _ => put!(self.out, "\\{command}{{{key}}}{}", escape(&rest)),
                }
                return Some(1);
            }
            Inline::Computed(opener) if opener == "(" => ")",
            Inline::Computed(opener) if opener == "[" => "]",
            _ => return None,
        };

        // Whole citations in brackets, with nothing between them, are one command.
        let mut keys = Vec::new();
        let mut pages = String::new();
        for (inline, taken) in rest.iter().zip(2..) {
            match inline {
                Inline::Link(link) if pages.is_empty() => {
                    let cited = self.cited(link).filter(|own| own.command.starts_with("citeal"))?;
                    keys.push(cited.key);
                    pages = cited.rest;
                }
                Inline::Computed(words) if words == closer && !keys.is_empty() => {
                    let pages =
                        pages.strip_prefix(", ").map(|own| format!("[{{{}}}]", escape(own)));
                    let command = if closer == "]" { "cite" } else { "citep" };
                    put!(
                        self.out,
                        "\\{command}{}{{{}}}",
                        pages.unwrap_or_default(),
                        keys.join(",")
                    );
                    return Some(taken);
                }
                Inline::Computed(words) if matches!(&**words, "" | ", " | "; ") => {}
                Inline::Computed(words) if words.starts_with(", ") && pages.is_empty() => {
                    pages = words.to_string()
                }
                _ => return None,
            }
        }
        None
    }

    fn cited(&self, link: &Hyperlink) -> Option<NatbibCitation<'a>> {
        let Destination::Page { page, anchor } = &link.destination else { return None };
        let is_citation = matches!(link.role, LinkRole::Citation | LinkRole::NumberedCitation);
        let key =
            &self.table.get(page, anchor).filter(|_| is_citation && !self.place.is_in_link)?.name;
        let CitedWork { names, year, number, .. } = self.works.get(&(*page, &**anchor))?;

        let forms = match number {
            Some(number) => vec![("citealp", number.to_string())],
            None => vec![
                ("citealt", format!("{names} {year}")),
                ("citet", format!("{names} ({year}")),
                ("citeyear", year.to_string()),
            ],
        };
        let words = plain_text(&link.content);
        forms.into_iter().find_map(|(command, start)| {
            Some(NatbibCitation { key, command, rest: words.strip_prefix(&start)?.into() })
        })
    }

    pub fn bibliography(&mut self, works: &[CitedWork<'a>]) {
        self.new_paragraph();
        let widest = format!("{{{}}}", works.len());

        self.environment("thebibliography", &widest, |own| {
            for (work, count) in works.iter().zip(1..) {
                let spot = AnchorSpot::new(own.page.home, &work.anchor);
                own.survey.keys.insert(spot, work.work.key.clone());
                own.label(Some(&work.anchor), None);
                let key =
                    own.table.get(own.page.home, &work.anchor).map_or("", |label| &label.name);

                own.new_paragraph();
                if let Some(number) = work.number.filter(|&number| number != count) {
                    put!(own.out, "\\setcounter{{NAT@ctr}}{{{}}}\n", number - 1);
                }
                let (names, year) = (escape(work.names), escape(work.year));
                put!(own.out, "\\bibitem[{{{names}}}({{{year}}})]{{{key}}}\n");
                own.inlines(&reference_wording(work, own.labels));
            }
        });
    }
}
