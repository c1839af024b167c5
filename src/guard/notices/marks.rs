//! What corrections leave in the text of an article: former anchors, the notices of what has gone,
//! and the links between a thing and its errata.

use super::context::NoticeMaker;
use super::insertions::Insertions;
use crate::base::labels;
use crate::book::DirectiveId;
use crate::book::resolve::{ResolvedChapters, places};
use crate::document::{Block, Inline, NoticeTone, SlotPurpose, inner_blocks, plain_text};
use crate::guard::edition::corrections::TrackedErratum;
use crate::guard::format2::{NoticeKind, ThingForm, Trace};
use std::collections::{BTreeMap, HashMap};

impl<'a> NoticeMaker<'a> {
    /// Adds all of that to the chapters.
    pub fn annotate(&self, chapters: &mut ResolvedChapters<'a>) {
        let mut insertions: Vec<Insertions> =
            self.history.sites.iter().map(|_| Insertions::new()).collect();
        let errata = self.amendments.values().flat_map(|own| own.errata.iter().copied());
        let declared: HashMap<DirectiveId, &TrackedErratum> =
            errata.filter_map(|erratum| Some((erratum.directive?, erratum))).collect();

        let in_slots = self.mark_things(&mut insertions);
        if !in_slots.is_empty() || !declared.is_empty() {
            chapters.fill_slots(|id, purpose| match (purpose, declared.get(&id)) {
                (SlotPurpose::Corrections, _) => in_slots.get(&id).cloned().unwrap_or_default(),
                (SlotPurpose::OwnEntry, Some(erratum)) if is_in_text(erratum) => {
                    vec![places::link_to_entry(
                        erratum.record.id.clone(),
                        self.kind_of(&erratum.record),
                    )]
                }
                (SlotPurpose::WhatAndWhen, Some(erratum)) => {
                    self.what_and_when(erratum, id.chapter)
                }
                (SlotPurpose::OwnEntry | SlotPurpose::WhatAndWhen, _) => Vec::new(),
            });
        }

        for (chapter, mut own) in insertions.into_iter().enumerate() {
            self.keep_addresses(chapter, &mut own);
            for site in &self.history.sites[chapter].errata {
                let erratum = declared.get(&DirectiveId { chapter, index: site.directive });
                let Some(erratum) = erratum.filter(|_| site.block.is_some()) else { continue };

                if !is_in_text(erratum) {
                    own.entry(site.block).or_default().replaces = true;
                } else if !erratum.has_live_note {
                    own.entry(site.block).or_default().note =
                        Some(self.recalled_note(&erratum.record.note));
                }
            }
            if !own.is_empty() {
                self.insert_in_chapter(chapters, chapter, own);
            }
        }
    }

    fn insert_in_chapter(
        &self,
        chapters: &mut ResolvedChapters<'a>,
        chapter: usize,
        mut insertions: Insertions<'a>,
    ) {
        // A solution at the end of the book is one block, so all of its own goes inside it.
        for solution in &mut chapters.each[chapter].gathered {
            let own = insertions.remove(&Some(solution.block.id)).unwrap_or_default();
            if let Some(content) = inner_blocks(&mut solution.block.body).pop() {
                solution.anchors.append(&mut self.insert(content, &mut insertions));
                solution.anchors.extend(own.anchors.iter().chain(&own.of_notices));
                content.append(&mut self.anchor_blocks(&own.anchors));
                content.append(&mut self.following_blocks(own));
            }
        }

        let page = &mut chapters.each[chapter].page;
        self.insert(&mut page.opening, &mut insertions);
        self.insert(&mut page.content, &mut insertions);

        let top = insertions.remove(&None).unwrap_or_default();
        page.opening.splice(..0, self.anchor_blocks(&top.anchors));
        page.content.splice(..0, self.following_blocks(top));
    }

    /// Gives each corrected thing its links. Returns those of the things that have slots for them.
    fn mark_things(
        &self,
        insertions: &mut [Insertions<'a>],
    ) -> HashMap<DirectiveId, Vec<Inline<'a>>> {
        let history = self.history;
        let mut marked: BTreeMap<usize, Vec<&TrackedErratum>> = BTreeMap::new();

        for erratum in self.amendments.values().flat_map(|own| &own.errata) {
            let spots = self.spots(&erratum.record);
            if let Some(&first) = spots
                .first()
                .filter(|&&own| history.after(own).is_some_and(|own| own.anchors.is_empty()))
            {
                let block = history.site(first).and_then(|site| site.block);
                let own = insertions[history.pairs[first].article].entry(block).or_default();
                own.anchors.push(&erratum.record.id);
            }

            // An erratum that stands just after its text is mark enough.
            let is_beside = erratum.directive.is_some() && erratum.record.source.target.is_empty();
            if erratum.record.kind != NoticeKind::Minor && !is_beside {
                for spot in spots {
                    marked.entry(spot).or_default().push(erratum);
                }
            }
        }

        let mut in_slots = HashMap::new();
        for (pair, errata) in marked {
            let (chapter, links) = (history.pairs[pair].article, self.trailing_links(&errata));
            let Some((thing, site)) = history.after(pair).zip(history.site(pair)) else { continue };

            let has_slot = matches!(thing.form, ThingForm::Figure(_) | ThingForm::Value { .. });
            match history.directive(pair).filter(|_| has_slot && site.own_anchors > 0) {
                Some(directive) => drop(in_slots.insert(directive, links)),
                None if thing.form == ThingForm::Head => {}
                None => insertions[chapter].entry(site.block).or_default().marks.extend(links),
            }
        }
        in_slots
    }

    /// "Figure 3, 2026-01-31: ", and the article and issue if they are not those of `chapter`.
    fn what_and_when(&self, erratum: &'a TrackedErratum, chapter: usize) -> Vec<Inline<'a>> {
        let record = &erratum.record;
        let is_beside = record.source.target.is_empty()
            && self.recorded_subject(record).is_none_or(|thing| thing.number.is_none());
        let mut words = if is_beside { Vec::new() } else { self.subject_name(record) };

        let home = &self.history.articles[chapter];
        if let Some(&article) =
            self.articles.get(record.article.as_str()).filter(|&&own| own != chapter)
        {
            let other = &self.history.articles[article];
            if record.subject.is_none() {
                words = vec![self.link_into(article, "", self.quoted(&other.title))];
            } else if !plain_text(&words).contains(&self.quoted(&other.title)) {
                words.push(self.of_article(article));
            }
            if other.issue != home.issue && !other.issue.is_empty() {
                words.push(Inline::computed(format!(" ({})", other.issue)));
            }
        }

        let comma = if words.is_empty() { "" } else { ", " };
        words.push(Inline::computed(format!("{comma}{}: ", record.date)));
        words
    }

    /// Gives each thing its former anchors, and each trace its notice.
    fn keep_addresses(&self, chapter: usize, insertions: &mut Insertions<'a>) {
        let article = &self.history.articles[chapter];

        for (thing, site) in article.things.iter().zip(&self.history.sites[chapter].things) {
            if let former @ [_, ..] = &thing.anchors[site.own_anchors..] {
                insertions
                    .entry(site.block)
                    .or_default()
                    .anchors
                    .extend(former.iter().map(String::as_str));
            }
        }
        for trace in &article.traces {
            let after =
                trace.after.as_ref().and_then(|id| self.history.site(self.history.present(id)?));
            let notice = self.trace_notice(trace, chapter);
            let own = insertions.entry(after.and_then(|site| site.block)).or_default();
            own.of_notices.extend(trace.anchors.iter().map(String::as_str));
            own.notices.push(notice);
        }
    }

    /// "Figure 2 has been withdrawn", or where it is now.
    pub fn trace_notice(&self, trace: &'a Trace, article: usize) -> Block<'a> {
        let name = match trace.number.as_ref().map(|number| self.numbered(&trace.series, number)) {
            Some(name) if trace.renumbered => self.labels.fill(labels::FORMER, &[("name", &name)]),
            Some(name) => name,
            None => self.labels.get("passage").into(),
        };

        let mut content = Vec::new();
        if let Some(pair) = self.history.present(&trace.of) {
            let now = self.history.after(pair).and_then(|thing| self.name_of(thing));
            let place = self.history.pairs[pair].article;
            content.push(Inline::computed(
                self.labels.fill(labels::MOVED_TO, &[("name", &name)]) + " ",
            ));
            content.push(
                self.link_to_thing(pair, now.clone().unwrap_or_else(|| self.section_of(pair))),
            );
            content.extend((now.is_some() && place != article).then(|| self.of_article(place)));
        } else {
            content.push(Inline::computed(self.labels.fill(labels::WITHDRAWN, &[("name", &name)])));
            let errata = self.about.get(trace.of.as_str()).map_or(&[][..], Vec::as_slice);
            content.append(&mut self.trailing_links(errata));
        }

        let is_hidden = trace.quiet || trace.renumbered || trace.number.is_none();
        let tone = if is_hidden { NoticeTone::Hidden } else { NoticeTone::Gone };
        self.anchored_notice(tone, trace.anchors.clone(), content)
    }
}

/// Whether an erratum is shown where its directive stands. A minor one is only listed, and the
/// retraction of an article is at its head.
fn is_in_text(erratum: &TrackedErratum) -> bool {
    let is_at_head =
        erratum.retracts_all() && erratum.record.source.article == erratum.record.article;
    erratum.record.kind != NoticeKind::Minor && !is_at_head
}
