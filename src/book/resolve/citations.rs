//! Words the references and citations of a chapter.

use super::places;
use super::resolver::ChapterResolver;
use crate::base::diagnostic::Diagnostic;
use crate::book::bibliography::ListedWork;
use crate::book::listed::listed_names;
use crate::book::outline::Series;
use crate::book::references::{Reference, Referent};
use crate::book::settings::CitationStyle;
use crate::directive::call::Call;
use crate::document::{Destination, Hyperlink, Inline, LinkRole};

/// How much of a citation stands in its brackets.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CitationForm {
    Brackets,
    /// The authors are part of the sentence.
    Text,
    /// The sentence has named the authors already.
    Year,
}

impl CitationForm {
    const CHOICES: &[(&str, Self)] =
        &[("text", Self::Text), ("brackets", Self::Brackets), ("year", Self::Year)];
}

/// One work of a citation, and the words around it.
struct CitedPlace<'a> {
    work: &'a ListedWork,
    prefix: Vec<Inline<'a>>,
    /// ", p. 3", or nothing.
    pages: String,
    locator: Vec<Inline<'a>>,
}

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

    /// A `<<cite>>`: "(see Ball 1905; Andrews 1908, p. 3)", "Ball (1905)", "(1905)" or "\[1, 2\]".
    pub fn citation(&mut self, index: usize, call: &Call) -> Vec<Inline<'a>> {
        let form = call.choice("form", CitationForm::CHOICES);
        let form = self.report(form, &call.span).flatten().unwrap_or(CitationForm::Brackets);

        let keys = listed_names(call);
        if keys.is_empty() {
            self.complain(Diagnostic::error("name a work, as in `<<cite ball1905>>`"), &call.span);
            return Vec::new();
        }
        let prefixes = shared_out(self.phrase(index, "prefix"), keys.len(), 0);
        let locators = shared_out(self.phrase(index, "locator"), keys.len(), keys.len() - 1);

        let mut places = Vec::new();
        for (k, (prefix, locator)) in prefixes.into_iter().zip(locators).enumerate() {
            let found = self.book.manuscript.bibliography.get(self.index, keys[k].name);
            let Some(work) = self.report(found, keys[k].span) else { continue };

            let pages = self.cited_pages(call, k, keys.len());
            places.push(CitedPlace { work, prefix, pages, locator });
        }
        self.cite_all(places, form)
    }

    /// A `\cite` in a field of the bibliography. A key that names no work stays as it is.
    pub fn citation_in_field(&self, keys: &'a [String]) -> Vec<Inline<'a>> {
        let bibliography = &self.book.manuscript.bibliography;
        let place = |key: &String| {
            let work = bibliography.listed(self.index, key)?;
            Some(CitedPlace { work, prefix: Vec::new(), pages: String::new(), locator: Vec::new() })
        };

        // As natbib sets it.
        let form = match self.book.manuscript.settings.citations {
            CitationStyle::AuthorYear => CitationForm::Text,
            CitationStyle::Numeric => CitationForm::Brackets,
        };
        match keys.iter().map(place).collect() {
            Some(places) => self.cite_all(places, form),
            None => vec![Inline::computed(keys.join(", "))],
        }
    }

    fn cite_all(&self, places: Vec<CitedPlace<'a>>, form: CitationForm) -> Vec<Inline<'a>> {
        let has_words = |place: &CitedPlace| {
            !(place.prefix.is_empty() && place.pages.is_empty() && place.locator.is_empty())
        };
        let (opener, separator, closer) = match self.book.manuscript.settings.citations {
            CitationStyle::AuthorYear => ("(", "; ", ")"),
            CitationStyle::Numeric if places.iter().any(has_words) => ("[", "; ", "]"),
            CitationStyle::Numeric => ("[", ", ", "]"),
        };

        let phrases = places.into_iter().map(|place| self.cite_one(place, form)).collect();
        if form == CitationForm::Text {
            return joined(phrases, ", ", &format!(" {} ", self.book.labels().get("and")));
        }

        let mut phrase = vec![Inline::computed(opener)];
        phrase.append(&mut joined(phrases, separator, separator));
        phrase.push(Inline::computed(closer));
        phrase
    }

    fn cite_one(&self, place: CitedPlace<'a>, form: CitationForm) -> Vec<Inline<'a>> {
        let CitedPlace { work, prefix: mut phrase, pages, mut locator } = place;
        let ListedWork { names, year, .. } = work;
        let link = |role, words: String| {
            Hyperlink::new(role, Destination::page(&self.chapter.page, work.anchor()), words).into()
        };

        if !phrase.is_empty() {
            phrase.push(Inline::computed(" "));
        }
        if !locator.is_empty() {
            locator.insert(0, Inline::computed(", "));
        }

        let is_in_text = form == CitationForm::Text;
        if let Some(number) = work.number {
            phrase.extend(is_in_text.then(|| Inline::computed(format!("{names}\u{a0}["))));
            phrase.push(link(LinkRole::NumberedCitation, number.to_string()));
            phrase.push(Inline::computed(pages));
            phrase.append(&mut locator);
            phrase.extend(is_in_text.then(|| Inline::computed("]")));
            return phrase;
        }

        // A locator may hold links, so it and the bracket after it stand outside this one.
        let words = match form {
            CitationForm::Brackets => format!("{names} {year}{pages}"),
            CitationForm::Year => format!("{year}{pages}"),
            CitationForm::Text if locator.is_empty() => format!("{names} ({year}{pages})"),
            CitationForm::Text => {
                locator.push(Inline::computed(")"));
                format!("{names} ({year}{pages}")
            }
        };
        phrase.push(link(LinkRole::Citation, words));
        phrase.append(&mut locator);
        phrase
    }

    /// ", p. 3" or ", pp. 3–4", if `page=` has any for the work at `place` among `count`. It is
    /// shared out as a locator is.
    fn cited_pages(&self, call: &Call, place: usize, count: usize) -> String {
        let Some(all) = call.get("page") else { return String::new() };
        let parts: Vec<&str> = all.raw.split(';').map(str::trim).collect();
        let own = if parts.len() == count {
            parts[place]
        } else if place + 1 == count {
            &all.raw
        } else {
            ""
        };
        if own.is_empty() {
            return String::new();
        }

        let are_several = own.contains(['-', '–', ',']);
        let label = self.book.labels().get(if are_several { "pages" } else { "page" });
        format!(", {label}\u{a0}{}", own.replace('-', "–"))
    }
}

/// A prefix or locator for each of `count` works. If semicolons cut the phrase into that many
/// parts, each work gets its own. Otherwise all of it belongs to the work at `owner`.
fn shared_out(phrase: Vec<Inline>, count: usize, owner: usize) -> Vec<Vec<Inline>> {
    let mut parts = Vec::new();
    let mut part = Vec::new();
    for inline in &phrase {
        let Inline::Text(text) = inline else {
            part.push(inline.clone());
            continue;
        };

        let mut pieces = text.split(';').peekable();
        while let Some(piece) = pieces.next() {
            let ends_part = pieces.peek().is_some();
            let piece = if part.is_empty() { piece.trim_start() } else { piece };
            let piece = if ends_part { piece.trim_end() } else { piece };
            part.extend((!piece.is_empty()).then_some(Inline::Text(piece)));
            if ends_part {
                parts.push(std::mem::take(&mut part));
            }
        }
    }
    parts.push(part);

    if parts.len() != count {
        parts = vec![Vec::new(); count];
        parts[owner] = phrase;
    }
    parts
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
