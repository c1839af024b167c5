//! What a corrected or retracted article says at its head.

use super::context::NoticeMaker;
use super::page::renumbering_anchor;
use crate::base::labels;
use crate::book::resolve::{ResolvedChapters, places};
use crate::document::{Block, Inline, NoticeTone, Page, TextStyle, plain_text};
use crate::guard::edition::corrections::TrackedErratum;
use crate::guard::format2::NoticeKind;

impl<'a> NoticeMaker<'a> {
    fn errata_of(&self, article: usize) -> &[&'a TrackedErratum] {
        let amendments = self.amendments.get(self.history.articles[article].id.as_str());
        amendments.map_or(&[], |own| &own.errata)
    }

    /// Whether an article has been retracted.
    pub fn is_retracted(&self, article: usize) -> bool {
        self.errata_of(article).iter().any(|erratum| erratum.retracts_all())
    }

    /// An article's title, wherever it is listed.
    pub fn listed_title(&self, article: usize) -> String {
        let title = &self.history.articles[article].title;
        if self.is_retracted(article) {
            self.labels.fill(labels::RETRACTED_TITLE, &[("title", title)])
        } else {
            title.clone()
        }
    }

    /// The notices of an article's retraction, each with its reason.
    pub fn retractions(&self, article: usize, chapters: &ResolvedChapters<'a>) -> Vec<Block<'a>> {
        let notice = |erratum: &&'a TrackedErratum| {
            let warning = Inline::Styled(TextStyle::Strong, vec![self.said("article_retracted")]);
            let mut content = vec![warning, Inline::computed(" ")];
            content.append(&mut self.note(erratum, chapters));
            content.append(&mut self.trailing_links(&[erratum]));
            self.notice(NoticeTone::Retracted, content)
        };
        self.errata_of(article)
            .iter()
            .filter(|erratum| erratum.retracts_all())
            .map(notice)
            .collect()
    }

    /// Puts the retractions over a page's title, and the list of its errata before its text.
    pub fn add_head(&self, page: &mut Page<'a>, article: usize, retractions: Vec<Block<'a>>) {
        if !retractions.is_empty() {
            page.is_retracted = true;
            page.title = self.listed_title(article).into();
            page.opening.splice(..0, retractions);
        }
        page.content.splice(..0, self.list_of_errata(article));
    }

    /// "Erratum 2026-01-31: Figure 1, Table 2", with a link to each entry.
    fn of_one_day(&self, errata: &[&'a TrackedErratum]) -> Vec<Inline<'a>> {
        let link = |erratum: &&'a TrackedErratum| {
            let name = plain_text(&self.subject_name(&erratum.record));
            vec![places::link_to_entry(erratum.record.id.clone(), name)]
        };
        let links: Vec<_> = errata.iter().map(link).collect();

        let first = &errata[0].record;
        let mut words = vec![Inline::computed(format!("{} {}: ", self.kind_of(first), first.date))];
        words.append(&mut links.join(&Inline::computed(", ")));
        words
    }

    fn list_of_errata(&self, article: usize) -> Option<Block<'a>> {
        let id = self.history.articles[article].id.as_str();
        let mut errata = self.errata_of(article).to_vec();
        errata.retain(|erratum| !erratum.retracts_all());

        let go_together = |one: &&TrackedErratum, next: &&TrackedErratum| {
            (one.record.kind, &one.record.date) == (next.record.kind, &next.record.date)
        };
        let mut items: Vec<Vec<Inline>> =
            errata.chunk_by(go_together).map(|together| self.of_one_day(together)).collect();
        for &edition in self.amendments.get(id)?.renumbered.keys() {
            let date = self.history.published.editions.get(edition).map_or("", |own| &own.date);
            let words = format!("{} {date}", self.labels.get("renumbering"));
            items.push(vec![places::link_to_entry(
                renumbering_anchor(id, edition),
                words.trim().to_string(),
            )]);
        }

        let has = |kind: NoticeKind| errata.iter().any(|erratum| erratum.record.kind == kind);
        let (tone, sentence) = if has(NoticeKind::Correction) || has(NoticeKind::Retraction) {
            (NoticeTone::Corrected, "article_corrected")
        } else if has(NoticeKind::Addendum) {
            (NoticeTone::Corrected, "article_amended")
        } else {
            (
                NoticeTone::Aside,
                if has(NoticeKind::Minor) { "article_corrected" } else { "article_amended" },
            )
        };

        let mut content = vec![
            Inline::Styled(TextStyle::Strong, vec![self.said(sentence)]),
            Inline::computed(" "),
        ];
        content
            .extend(items.iter().flat_map(|item| [item, &[Inline::computed(". ")][..]].concat()));
        (!items.is_empty()).then(|| self.notice(tone, content))
    }
}
