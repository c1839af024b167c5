//! How a notice names an erratum and what it corrects, and links to them.

use super::context::NoticeMaker;
use crate::base::labels;
use crate::book::resolve::places;
use crate::document::{Destination, Hyperlink, Inline, LinkRole};
use crate::guard::edition::corrections::TrackedErratum;
use crate::guard::format2::{ErratumRecord, NoticeKind, Thing, ThingForm};
use std::collections::HashMap;

impl<'a> NoticeMaker<'a> {
    /// "Erratum", "Addendum" or the like.
    pub fn kind_of(&self, record: &ErratumRecord) -> &'a str {
        self.labels.get(match record.kind {
            NoticeKind::Correction => "erratum",
            NoticeKind::Minor => "minor_correction",
            NoticeKind::Addendum => "addendum",
            NoticeKind::Retraction => "retraction",
        })
    }

    /// A link to each of some errata, by its kind and date. Those that share both are counted.
    fn links_to_entries(&self, errata: &[&TrackedErratum]) -> Vec<Inline<'a>> {
        let mut counts: HashMap<String, usize> = HashMap::new();
        let link = |erratum: &&TrackedErratum| {
            let words = format!("{} {}", self.kind_of(&erratum.record), erratum.record.date);
            let count = counts.entry(words.clone()).or_default();
            *count += 1;

            let words = if *count == 1 { words } else { format!("{words} ({count})") };
            places::link_to_entry(erratum.record.id.clone(), words)
        };
        errata.iter().map(link).collect()
    }

    /// The same, each after a space.
    pub fn trailing_links(&self, errata: &[&TrackedErratum]) -> Vec<Inline<'a>> {
        let links = self.links_to_entries(errata).into_iter();
        links.flat_map(|link| [Inline::computed(" "), link]).collect()
    }

    /// "Figure 3".
    pub fn numbered(&self, series: &str, number: &str) -> String {
        format!("{} {number}", self.labels.get(series))
    }

    /// The same, for a thing that has a number.
    pub fn name_of(&self, thing: &Thing) -> Option<String> {
        Some(self.numbered(&thing.series, thing.number.as_ref()?))
    }

    /// A link into an article. One that has gone has a page only on the site, and gets none.
    pub fn link_into(&self, article: usize, anchor: &'a str, words: String) -> Inline<'a> {
        let record = &self.history.articles[article];
        if record.withdrawn {
            return Inline::computed(words);
        }
        Hyperlink::new(LinkRole::Place, Destination::page(&record.page, anchor), words).into()
    }

    /// A link to a thing that is in the book.
    pub fn link_to_thing(&self, pair: usize, words: String) -> Inline<'a> {
        let anchor = self.history.after(pair).and_then(|thing| thing.anchors.first());
        self.link_into(self.history.pairs[pair].article, anchor.map_or("", String::as_str), words)
    }

    /// The title of the section that a thing stands in, between quotes.
    pub fn section_of(&self, pair: usize) -> String {
        let outline = &self.book.outline.chapters[self.history.pairs[pair].article];
        let offset = self.history.site(pair).map_or(0, |site| site.offset);
        self.quoted(outline.title_over(offset + 1))
    }

    /// A title between quotes.
    pub fn quoted(&self, title: &str) -> String {
        self.labels.fill(labels::QUOTED_TITLE, &[("title", title)])
    }

    /// The things of the book at which a reader sees what an erratum has corrected. A `let` shows
    /// nothing itself, and nor does an article as a whole.
    pub fn spots(&self, record: &ErratumRecord) -> Vec<usize> {
        let is_shown = |pair: &usize| {
            let form = self.history.after(*pair).map(|thing| &thing.form);
            !matches!(form, Some(ThingForm::Value { printed: None, .. }))
        };
        let subject = record.subject.as_ref().and_then(|id| self.history.present(id));
        if let Some(subject) = subject.filter(is_shown) {
            return vec![subject];
        }

        let changed = record
            .changes
            .iter()
            .filter_map(|change| self.history.present(&change.after.as_ref()?.id));
        changed.filter(|&pair| !self.history.known(pair).is_inline()).collect()
    }

    /// An erratum's subject as it was, or else as it first became.
    pub fn recorded_subject<'r>(&self, record: &'r ErratumRecord) -> Option<&'r Thing> {
        let mut things = record.changes.iter().flat_map(|own| own.before.iter().chain(&own.after));
        things.find(|thing| Some(&thing.id) == record.subject.as_ref())
    }

    /// What an erratum corrects, as a link: "Figure 3", or "Text in “Odd orders”".
    pub fn subject_name(&self, record: &'a ErratumRecord) -> Vec<Inline<'a>> {
        let Some(id) = &record.subject else { return vec![self.said("whole_article")] };
        let present = self.history.present(id);
        let Some(thing) =
            present.and_then(|pair| self.history.after(pair)).or(self.recorded_subject(record))
        else {
            return vec![self.said("passage")];
        };

        let spot = self.spots(record).first().copied();
        let link = |words: String| match (spot, self.traces.get(id.as_str())) {
            (Some(spot), _)
                if self.history.after(spot).is_some_and(|own| own.anchors.is_empty()) =>
            {
                self.link_into(self.history.pairs[spot].article, &record.id, words)
            }
            (Some(spot), _) => self.link_to_thing(spot, words),
            (None, Some((article, trace))) => {
                self.link_into(*article, trace.anchors.first().map_or("", String::as_str), words)
            }
            (None, None) => match self.articles.get(record.article.as_str()) {
                Some(&article) => self.link_into(article, "", words),
                None => Inline::computed(words),
            },
        };
        if let Some(name) = self.name_of(thing) {
            return vec![link(name)];
        }

        let article =
            self.articles.get(record.article.as_str()).map(|&own| &self.history.articles[own]);
        let of_article = || self.quoted(article.map_or(&record.article, |own| &own.title));
        let section = spot.or(present).map_or_else(of_article, |pair| self.section_of(pair));
        let label = match thing.form {
            ThingForm::Value { .. } => labels::VALUE_IN,
            ThingForm::Figure(_) => labels::FIGURE_IN,
            ThingForm::Head => labels::HEAD_OF,
            _ => labels::TEXT_IN,
        };
        self.around(label, "section", link(section))
    }

    /// " of “Title”".
    pub fn of_article(&self, article: usize) -> Inline<'a> {
        places::of_title(self.book, &self.history.articles[article].title)
    }
}
