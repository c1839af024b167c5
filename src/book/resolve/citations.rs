//! Words the references and citations of a chapter.

use super::places;
use super::resolver::ChapterResolver;
use crate::base::diagnostic::Diagnostic;
use crate::base::text;
use crate::book::outline::Series;
use crate::book::references::{Reference, Referent, listed_names};
use crate::directive::call::Call;
use crate::document::{Block, BlockBody, CitedWork, Destination, Hyperlink, Inline, LinkRole};

impl<'a> ChapterResolver<'a> {
    /// A `<<ref>>`: "Figure 1", "Figures 1, 2 and 4", "Table 1 and Figures 2 to 5".
    pub fn reference(&mut self, call: &Call) -> Vec<Inline<'a>> {
        let found = self.book.reference(self.index, call);
        let Some(Reference { items, shows_label }) = self.report(found, &call.span) else {
            return Vec::new();
        };

        let labels = self.book.labels();
        let are_alike = items.iter().all(|item| item.first.series() == items[0].first.series());

        let mut phrases = Vec::new();
        for (k, item) in items.iter().enumerate() {
            let is_plural = item.last.is_some() || (are_alike && items.len() > 1);
            let label = match item.first.series() {
                None => "",
                Some(_) if !shows_label || (are_alike && k > 0) => "",
                Some(series) if is_plural => labels.plural(series.label()),
                Some(series) => labels.get(series.label()),
            };

            let mut phrase = self.link_to_referent(&item.first, label);
            if let Some(last) = &item.last {
                phrase.push(Inline::computed(format!(" {} ", labels.get("to"))));
                phrase.append(&mut self.link_to_referent(last, ""));
            }
            phrases.push(phrase);
        }
        joined(phrases, ", ", &format!(" {} ", labels.get("and")))
    }

    fn link_to_referent(&self, referent: &Referent<'a>, label: &str) -> Vec<Inline<'a>> {
        let page = &self.book.manuscript.chapters[referent.chapter].page;
        let destination = Destination::page(page, referent.anchor);
        let Some(series) = referent.series() else {
            return vec![Hyperlink::new(LinkRole::Section, destination, referent.words()).into()];
        };

        let number = match series {
            Series::Equation => format!("({})", referent.words()),
            Series::Figure | Series::Table | Series::Statement(_) => referent.words().into(),
        };
        let words = if label.is_empty() { number } else { format!("{label} {number}") };

        let mut phrase = vec![Hyperlink::new(LinkRole::Reference, destination, words).into()];
        if referent.chapter != self.index {
            phrase.extend(places::of_article(self.book, referent.chapter));
        }
        phrase
    }

    /// A `<<cite>>`: "(Ball 1905; Andrews 1908, p. 3)", or "Ball (1905)".
    pub fn citation(&mut self, call: &Call) -> Vec<Inline<'a>> {
        let form = call.choice("form", &[("text", true), ("brackets", false)]);
        let is_in_text = self.report(form, &call.span).flatten().unwrap_or(false);

        let keys = listed_names(call);
        if keys.is_empty() {
            self.complain(Diagnostic::error("name a work, as in `<<cite ball1905>>`"), &call.span);
        }

        let mut links = Vec::new();
        for (k, listed) in keys.iter().enumerate() {
            let found = self.book.manuscript.bibliography.get(listed.name);
            let Some((key, work)) = self.report(found, listed.span) else { continue };

            let anchor = format!("_work-{key}");
            let cited = CitedWork { anchor: anchor.clone(), work };
            self.cited.insert((text::fold(&work.names), &work.year), cited);

            let pages = if k + 1 == keys.len() { self.cited_pages(call) } else { String::new() };
            let (names, year) = (&work.names, &work.year);
            let words = if is_in_text {
                format!("{names} ({year}{pages})")
            } else {
                format!("{names} {year}{pages}")
            };

            let destination = Destination::page(&self.chapter.page, anchor);
            links.push(vec![Hyperlink::new(LinkRole::Citation, destination, words).into()]);
        }

        if is_in_text {
            return joined(links, ", ", &format!(" {} ", self.book.labels().get("and")));
        }
        let mut phrase = vec![Inline::computed("(")];
        phrase.append(&mut joined(links, "; ", "; "));
        phrase.push(Inline::computed(")"));
        phrase
    }

    /// ", p. 3" or ", pp. 3–4", if a citation has `page=`.
    fn cited_pages(&self, call: &Call) -> String {
        let Some(page) = call.get("page") else { return String::new() };

        let are_several = page.raw.contains(['-', '–', ',']);
        let label = self.book.labels().get(if are_several { "pages" } else { "page" });
        format!(", {label}\u{a0}{}", page.raw.replace('-', "–"))
    }

    /// The list of the works cited so far, if there are any.
    pub fn cited_works(&mut self) -> Option<Block<'a>> {
        let works: Vec<CitedWork> = std::mem::take(&mut self.cited).into_values().collect();
        (!works.is_empty()).then(|| self.identities.block(BlockBody::Works(works)))
    }
}

/// Phrases with a separator between them, and another before the last.
fn joined<'a>(phrases: Vec<Vec<Inline<'a>>>, separator: &'a str, last: &str) -> Vec<Inline<'a>> {
    let count = phrases.len();
    let mut inlines = Vec::new();

    for (k, phrase) in phrases.into_iter().enumerate() {
        if k > 0 && k + 1 == count {
            inlines.push(Inline::computed(last.to_string()));
        } else if k > 0 {
            inlines.push(Inline::computed(separator));
        }
        inlines.extend(phrase);
    }
    inlines
}
