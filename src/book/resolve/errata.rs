//! The errata about other people's print, and the links to them from the chapters.

use super::chapters::ResolvedChapters;
use super::evidence::Explanation;
use super::{appendices, places};
use crate::book::computed::Book;
use crate::book::errata::{Erratum, ErratumForm};
use crate::book::manuscript::DirectiveId;
use crate::book::pictures::{self, ComparedSide};
use crate::book::product::Product;
use crate::document::{BlockBody, ERRATA_PAGE, ErrataEntry, Identities, Inline, Page, SlotPurpose};
use crate::figure::Figure;
use std::collections::{BTreeMap, HashMap};

/// What a book has found in other people's print.
pub struct BookErrata<'a> {
    book: &'a Book,
    findings: BTreeMap<DirectiveId, &'a Erratum>,
    /// The findings about each figure.
    about: HashMap<DirectiveId, Vec<DirectiveId>>,
}

impl<'a> BookErrata<'a> {
    /// Finds what each erratum is about.
    pub fn new(book: &'a Book) -> Self {
        let mut errata = Self { book, findings: BTreeMap::new(), about: HashMap::new() };

        for (id, _) in book.manuscript.calls() {
            let Some(Product::Erratum(erratum)) = book.product(id) else { continue };
            match erratum.form {
                ErratumForm::Released { .. } => continue,
                ErratumForm::Misprint { printed, corrected } => {
                    for figure in [printed, corrected] {
                        errata.about.entry(figure).or_default().push(id);
                    }
                }
                ErratumForm::Statement => {}
            }
            errata.findings.insert(id, erratum);
        }
        errata
    }

    /// Whether it has found nothing.
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }

    fn label(&self, key: &'a str) -> &'a str {
        self.book.labels().get(key)
    }

    /// Fills in what the findings add to the chapters.
    pub fn annotate(&self, chapters: &mut ResolvedChapters<'a>) {
        if self.is_empty() {
            return;
        }

        chapters.fill_slots(|id, purpose| match purpose {
            SlotPurpose::Corrections => {
                let findings = self.about.get(&id).into_iter().flatten();
                findings.flat_map(|&own| [Inline::computed(" "), self.link(own)]).collect()
            }
            SlotPurpose::OwnEntry if self.findings.contains_key(&id) => vec![self.link(id)],
            SlotPurpose::OwnEntry | SlotPurpose::WhatAndWhen => Vec::new(),
        });
    }

    fn link(&self, finding: DirectiveId) -> Inline<'a> {
        let anchor = places::appendix_anchor(self.book, finding);
        places::link_to_entry(anchor, self.kind_of(self.findings[&finding]))
    }

    fn kind_of(&self, erratum: &Erratum) -> &'a str {
        self.label(if erratum.is_note() { "note" } else { "erratum" })
    }

    /// The errors, and then the notes.
    pub fn page(&self, chapters: &ResolvedChapters<'a>) -> Page<'a> {
        let mut identities = Identities::default();
        let mut content = Vec::new();

        let mut findings: Vec<_> = self.findings.iter().collect();
        findings.sort_by_key(|(_, erratum)| erratum.is_note());
        for ((&id, erratum), number) in findings.into_iter().zip(1..) {
            let note = chapters.note(id).to_vec();
            let entry = self.entry(id, erratum, number, note, &mut identities);
            content.push(BlockBody::ErrataEntry(Box::new(entry)));
        }

        if content.is_empty() {
            content.push(appendices::sentence(self.book, "no_errata"));
        }
        appendices::page(ERRATA_PAGE, self.label("errata"), content, identities)
    }

    fn entry(
        &self,
        id: DirectiveId,
        erratum: &'a Erratum,
        number: usize,
        note: Vec<Inline<'a>>,
        identities: &mut Identities,
    ) -> ErrataEntry<'a> {
        let mut heading = vec![Inline::computed(format!("{} {number}: ", self.kind_of(erratum)))];
        heading.append(&mut places::link_across(self.book, id));

        let mut content = vec![BlockBody::Paragraph(note)];
        if let ErratumForm::Misprint { printed, corrected } = erratum.form {
            let printed = self.side_in_book(printed, "printed");
            let corrected = self.side_in_book(corrected, "corrected");
            let plates = pictures::comparison(printed, corrected, self.book.labels());
            content.push(appendices::row_of_plates(plates, identities));
        }
        content.push(BlockBody::Verdicts(Explanation::of_directive(self.book, id).claims));

        ErrataEntry {
            anchor: places::appendix_anchor(self.book, id),
            level: 2,
            heading,
            date: erratum.date.clone(),
            content: content.into_iter().map(|body| identities.block(body)).collect(),
        }
    }

    /// A figure of the book, under words such as "As printed (Figure 3)".
    fn side_in_book(&self, id: DirectiveId, label: &'a str) -> ComparedSide<'a> {
        let opening = Inline::computed(format!("{} (", self.label(label)));
        ComparedSide {
            figure: self.book.figure(id).map(|finished| Figure::clone(&finished.figure)),
            caption: vec![opening, places::link_to(self.book, id).into(), Inline::computed(")")],
        }
    }
}
