//! The book's own part of the errata page: by issue, then by article, with the latest first.

use super::context::{Amendments, NoticeMaker};
use crate::base::labels::{self, Label};
use crate::base::text;
use crate::book::resolve::ResolvedChapters;
use crate::book::settings::Numbering;
use crate::document::{
    Block, BlockBody, ColumnAlignment, ErrataEntry, Heading, Inline, NoticeTone, TextStyle,
    TextTable,
};
use crate::guard::edition::corrections::TrackedErratum;
use crate::guard::edition::published::EditionName;
use crate::guard::format2::{ErratumRecord, Renumbering, ThingForm};
use rayon::prelude::*;
use std::cmp::Reverse;

/// An article that has entries.
struct ListedArticle<'m, 'a> {
    /// An edition of format 1 may have lost all trace of it.
    place: Option<usize>,
    id: &'a str,
    issue: &'a str,
    amendments: &'m Amendments<'a>,
}

/// The anchor of an article's list of new numbers in one edition.
pub fn renumbering_anchor(article: &str, edition: usize) -> String {
    format!("renumbering-{}-{:x}", edition + 1, text::fingerprint(article.as_bytes()) >> 40)
}

impl<'a> NoticeMaker<'a> {
    /// All of it.
    pub fn entries(&self, chapters: &ResolvedChapters<'a>) -> Vec<Block<'a>> {
        let listed = |(&id, amendments)| {
            let place = self.articles.get(id).copied();
            let issue = place.map_or("", |place| &self.history.articles[place].issue);
            ListedArticle { place, id, issue, amendments }
        };
        let mut articles: Vec<ListedArticle> = self.amendments.iter().map(listed).collect();

        // An article that has gone still belongs to its issue. Those in no issue come first.
        let mut issues: Vec<&str> = vec![""];
        issues.extend(self.history.articles.iter().map(|article| article.issue.as_str()));
        issues.dedup();
        articles.sort_by_cached_key(|own| {
            (issues.iter().position(|issue| *issue == own.issue), own.place.unwrap_or(usize::MAX))
        });

        let mut blocks = Vec::new();
        for of_issue in articles.chunk_by(|one, next| one.issue == next.issue) {
            let issue = of_issue[0].issue;
            if !issue.is_empty() {
                blocks.push(self.heading(2, issue, Inline::computed(issue)));
            }
            let level = if issue.is_empty() { 2 } else { 3 };
            let of_articles = of_issue.par_iter().map(|own| self.of_listed(own, level, chapters));
            blocks.extend(of_articles.collect::<Vec<_>>().into_iter().flatten());
        }
        blocks
    }

    /// A heading that has no anchor.
    pub fn heading(&self, level: usize, title: &'a str, content: Inline<'a>) -> Block<'a> {
        let heading =
            Heading { level, anchor: None, content: vec![content], title, starts_section: true };
        self.block(BlockBody::Heading(heading))
    }

    fn of_listed(
        &self,
        article: &ListedArticle<'_, 'a>,
        level: usize,
        chapters: &ResolvedChapters<'a>,
    ) -> Vec<Block<'a>> {
        let mut blocks = vec![match article.place {
            Some(place) => {
                let title = &self.history.articles[place].title;
                self.heading(level, title, self.link_into(place, "", self.listed_title(place)))
            }
            None => self.heading(level, article.id, Inline::computed(article.id)),
        }];

        let Amendments { errata, renumbered } = article.amendments;
        let mut entries: Vec<ErrataEntry> =
            errata.iter().map(|own| self.entry(own, chapters)).collect();
        entries.extend(
            renumbered.iter().map(|(&edition, own)| self.renumbering(article.id, edition, own)),
        );

        // What no edition has dated yet is the latest of all.
        entries.sort_by_key(|entry| Reverse((entry.date.is_none(), entry.date.clone())));
        for entry in entries {
            let entry = ErrataEntry { level: level + 1, ..entry };
            blocks.push(self.block(BlockBody::ErrataEntry(Box::new(entry))));
        }
        blocks
    }

    /// An erratum's note: as its directive has it, or else as it was last published.
    pub fn note(
        &self,
        erratum: &'a TrackedErratum,
        chapters: &ResolvedChapters<'a>,
    ) -> Vec<Inline<'a>> {
        match erratum.directive.filter(|_| erratum.has_live_note) {
            Some(directive) => chapters.note(directive).to_vec(),
            None => self.recalled_note(&erratum.record.note),
        }
    }

    fn entry(
        &self,
        erratum: &'a TrackedErratum,
        chapters: &ResolvedChapters<'a>,
    ) -> ErrataEntry<'a> {
        let record = &erratum.record;
        let editions = &self.history.published.editions;

        let corrected = editions.iter().find(|edition| edition.name == record.corrects);
        let own = erratum.edition.map(|edition| &editions[edition]);
        let mut content = Vec::from_iter(
            self.editions_line([(labels::CORRECTS, corrected), (labels::APPEARED_IN, own)]),
        );
        content.push(self.block(BlockBody::Paragraph(self.note(erratum, chapters))));

        for change in &record.changes {
            let thing = change.thing();
            let other = thing.filter(|own| {
                Some(&own.id) != record.subject.as_ref()
                    && !matches!(own.form, ThingForm::Equation(_))
            });
            let shown = self.compared(change.nature, change.before.as_ref(), change.after.as_ref());

            if let Some(name) =
                other.and_then(|thing| self.name_of(thing)).filter(|_| !shown.is_empty())
            {
                let name = Inline::Styled(TextStyle::Strong, vec![Inline::computed(name)]);
                content.push(self.block(BlockBody::Paragraph(vec![name])));
            }
            content.extend(shown);
        }

        let (anchor, date) = (record.id.clone(), Some(record.date.clone()));
        ErrataEntry { anchor, level: 0, heading: self.entry_heading(record), date, content }
    }

    /// "Erratum: Figure 3 (formerly Figure 2)".
    fn entry_heading(&self, record: &'a ErratumRecord) -> Vec<Inline<'a>> {
        let mut heading = vec![Inline::computed(self.kind_of(record))];
        let Some(id) = &record.subject else { return heading };
        heading.push(Inline::computed(": "));
        heading.append(&mut self.subject_name(record));

        let present = self.history.present(id);
        let then = self.recorded_subject(record).and_then(|thing| self.name_of(thing));
        let now = present.and_then(|pair| self.name_of(self.history.after(pair)?));

        let article = present.map(|pair| self.history.pairs[pair].article);
        let article = article.or(self.articles.get(record.article.as_str()).copied());
        if (now.is_some() || then.is_some())
            && self.book.manuscript.settings.numbering == Numbering::Article
        {
            heading.extend(article.map(|article| self.of_article(article)));
        }
        if let Some((former, _)) = then.zip(now).filter(|(then, now)| then != now) {
            heading.push(Inline::computed(format!(" ({} {former})", self.labels.get("formerly"))));
        }
        heading
    }

    /// The small print that says which editions an entry lies between.
    fn editions_line<const N: usize>(
        &self,
        editions: [(Label, Option<&EditionName>); N],
    ) -> Option<Block<'a>> {
        let worded = editions.into_iter().filter_map(|(label, edition)| {
            Some(self.labels.fill(label, &[("name", &edition?.name), ("date", &edition?.date)]))
        });
        let words = worded.collect::<Vec<_>>().join(" ");
        (!words.is_empty()).then(|| self.notice(NoticeTone::Aside, vec![Inline::computed(words)]))
    }

    fn renumbering(
        &self,
        article: &str,
        edition: usize,
        changes: &[&'a Renumbering],
    ) -> ErrataEntry<'a> {
        let row = |change: &&'a Renumbering| {
            let new = self.numbered(&change.new_series, &change.new);
            let mut now = vec![Inline::computed(new.clone())];

            if let Some(pair) = self.history.present(&change.of) {
                let place = self.history.pairs[pair].article;
                now = vec![self.link_to_thing(pair, new)];
                now.extend(
                    (self.history.articles[place].id != article).then(|| self.of_article(place)),
                );
            }
            vec![vec![Inline::computed(self.numbered(&change.old_series, &change.old))], now]
        };
        let table = TextTable {
            columns: vec![ColumnAlignment::Left; 2],
            head: vec![vec![self.said("before")], vec![self.said("after")]],
            rows: changes.iter().map(row).collect(),
        };

        let editions = &self.history.published.editions;
        let (earlier, own) =
            (edition.checked_sub(1).map(|last| &editions[last]), editions.get(edition));
        let mut content = Vec::from_iter(
            self.editions_line([(labels::CORRECTS, earlier), (labels::APPEARED_IN, own)]),
        );
        content.push(self.block(BlockBody::Table(Box::new(table))));

        ErrataEntry {
            anchor: renumbering_anchor(article, edition),
            level: 0,
            heading: vec![self.said("renumbering")],
            date: own.map(|own| own.date.clone()),
            content,
        }
    }
}
