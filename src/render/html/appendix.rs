//! The pages that Quadrille writes itself: every claim, the errata, and the solutions of puzzles.

use super::address::Place;
use super::figures::{claim_html, solved};
use super::prepared::{Presentation, Section};
use super::writer::Writer;
use crate::base::text::{self, escape, put};
use crate::book::errata::{Erratum, Form};
use crate::book::evaluate::Product;
use crate::book::settings::Numbering;
use crate::book::{Book, DirectiveId, files};
use crate::directive::figure::SolutionPlace;
use crate::draw;
use crate::figure::record::changed_cells;
use crate::figure::{Figure, Highlight};
use crate::guard::edition::corrections::Entry;
use crate::guard::edition::{Content, Released};

fn own_anchor(book: &Book, site: DirectiveId) -> &str {
    book.outline.chapters[site.chapter].calls.get(&site.index).map_or("", |target| &target.anchor)
}

/// The anchor, on an appendix page, of what a directive puts there.
pub fn anchor_of_claim(book: &Book, site: DirectiveId) -> String {
    format!(
        "c{:x}",
        text::fingerprint(
            format!("{}#{}", book.manuscript.chapters[site.chapter].page, own_anchor(book, site))
                .as_bytes()
        ) >> 16
    )
}

pub fn anchor_of_correction(entry: &Entry) -> String {
    let correction = &entry.correction;
    let what = format!("{}\n{}\n{}", correction.before.key, correction.date, correction.note);
    format!("erratum-{}-{:x}", correction.date, text::fingerprint(what.as_bytes()) >> 40)
}

pub fn anchor_of_erratum(presentation: &Presentation, site: DirectiveId) -> String {
    let entry = presentation.corrections.iter().find(|entry| entry.directive == Some(site));
    entry.map_or_else(|| anchor_of_claim(presentation.book, site), anchor_of_correction)
}

fn section(place: Place, label: &str, content: String) -> Section {
    let title = place.presentation.book.manuscript.settings.labels.get(label);
    Section {
        page: place.page.into(),
        title: title.into(),
        heading: format!("<h1>{}</h1>\n", escape(title)),
        content,
        ..Section::default()
    }
}

impl Place<'_> {
    fn label(&self, key: &str) -> String {
        escape(self.presentation.book.manuscript.settings.labels.get(key)).into()
    }

    /// A link to a directive: "Figure 3", or else the heading that it stands under.
    pub(super) fn link_to(&self, site: DirectiveId) -> String {
        let book = self.presentation.book;
        let (chapter, layout) =
            (&book.manuscript.chapters[site.chapter], &book.outline.chapters[site.chapter]);
        let target = layout.calls.get(&site.index);
        let under = layout.headings.partition_point(|heading| {
            chapter.nodes[heading.node].span.start < chapter.spans[site.index].start
        });
        let name = match target.and_then(|target| Some((target.label, target.number.as_ref()?))) {
            Some((label, number)) => format!("{} {}", self.label(label), escape(number)),
            None => {
                escape(under.checked_sub(1).map_or(&layout.title, |k| &layout.headings[k].title))
                    .into()
            }
        };
        // A value in a formula or a repeated `let` has no element of its own to link to.
        let has_element = !matches!(book.product(site), Some(Product::Named(_)))
            && !chapter.formulas.iter().any(|f| f.directives.contains(&site.index));
        self.link(
            "place",
            &chapter.page,
            if has_element { own_anchor(book, site) } else { "" },
            &name,
        )
    }

    /// Where each article counts from 1, a number alone is not enough.
    pub(super) fn of_article(&self, chapter: Option<usize>) -> String {
        let book = self.presentation.book;
        let chapter = chapter.filter(|_| book.manuscript.settings.numbering == Numbering::Article);
        chapter
            .map(|k| format!(" {} “{}”", self.label("of"), escape(&book.outline.chapters[k].title)))
            .unwrap_or_default()
    }

    /// The same link, for a page that mixes the chapters.
    fn link_across(&self, site: DirectiveId) -> String {
        self.link_to(site) + &self.of_article(Some(site.chapter))
    }
}

pub fn checks(place: Place) -> Section {
    let book = place.presentation.book;
    let mut html = format!("<p>{}</p>\n", place.label("checks_intro"));
    let (holds, fails) = (place.label("holds"), place.label("fails"));
    for (index, chapter) in book.manuscript.chapters.iter().enumerate() {
        let mut rows = String::new();
        for site in chapter.each_call().map(|(k, _)| DirectiveId { chapter: index, index: k }) {
            let (refuted, upheld) = match book.product(site) {
                Some(Product::Figure(finished)) => (&[][..], &finished.claims[..]),
                Some(Product::Checked(claim)) => (&[][..], std::slice::from_ref(claim)),
                Some(Product::Erratum(erratum)) => (&erratum.refuted[..], &erratum.upheld[..]),
                _ => continue,
            };
            let verdicts = refuted
                .iter()
                .map(|claim| (claim, "fails", &fails))
                .chain(upheld.iter().map(|claim| (claim, "holds", &holds)));
            for (k, (claim, class, verdict)) in verdicts.enumerate() {
                let (id, link) = if k == 0 {
                    (format!(" id=\"{}\"", anchor_of_claim(book, site)), place.link_to(site))
                } else {
                    Default::default()
                };
                put!(
                    rows,
                    "<tr{id}><td>{link}</td><td>{}</td><td class=\"{class}\">{verdict}</td></tr>\n",
                    claim_html(claim)
                );
            }
        }
        if !rows.is_empty() {
            put!(
                html,
                "<h2>{}</h2>\n<table class=\"claims\">\n{rows}</table>\n",
                escape(&book.outline.chapters[index].title)
            );
        }
    }
    section(place, "checks", html)
}

pub fn solutions(place: Place) -> Section {
    let book = place.presentation.book;
    let mut html = String::new();
    for (site, finished) in book.figures().filter(|(site, _)| {
        book.manuscript
            .call(*site)
            .is_some_and(|call| matches!(SolutionPlace::of(call), Ok(SolutionPlace::End)))
    }) {
        let id = place.id(&anchor_of_claim(book, site));
        put!(
            html,
            "<figure id=\"{id}\"><div class=\"picture\">{}</div><figcaption>{}</figcaption></figure>\n",
            solved(&finished.figure),
            place.link_across(site)
        );
    }
    section(place, "solutions", html)
}

/// Two versions of a figure side by side, with the cells that changed as their only tint.
pub fn comparison(sides: [(Option<Figure>, String); 2]) -> String {
    let rows =
        sides.each_ref().map(|(figure, _)| figure.as_ref().map(|figure| figure.subject.rows()));
    let changed = rows[0]
        .as_ref()
        .zip(rows[1].as_ref())
        .and_then(|(before, after)| changed_cells(before, after))
        .filter(|cells| !cells.is_empty());
    let mut html = String::from("<div class=\"row\">\n");
    for (mut figure, caption) in
        sides.into_iter().filter_map(|(figure, caption)| Some((figure?, caption)))
    {
        let mut key = String::new();
        let (rows, columns) = figure.subject.size();
        // A tint over nearly the whole figure would point at nothing.
        if let Some(cells) = changed
            .as_ref()
            .filter(|cells| cells.len() > 20 && 10 * cells.len() > 9 * rows * columns && rows > 1)
        {
            figure.marks.highlights.clear();
            put!(key, " ({} changed)", text::count(cells.len(), "cell"));
        } else if let Some(cells) = &changed {
            figure.marks.highlights =
                vec![Highlight { meaning: String::new(), cells: cells.clone() }];
            put!(
                key,
                " <span class=\"key key1\">{} changed</span>",
                text::count(cells.len(), "cell")
            );
        }
        put!(
            html,
            "<figure><div class=\"picture\">{}</div><figcaption>{caption}{key}</figcaption></figure>\n",
            draw::inline(&figure, &draw::alt_text(&figure))
        );
    }
    html + "</div>\n"
}

fn entry(
    place: Place,
    anchor: &str,
    heading: &str,
    date: Option<&str>,
    note: &str,
    body: &str,
) -> String {
    let date = date
        .map(|date| format!(" <time datetime=\"{0}\">{0}</time>", escape(date)))
        .unwrap_or_default();
    format!(
        "<section class=\"correction\" id=\"{}\">\n<h2>{heading}{date}</h2>\n<p>{note}</p>\n{body}</section>\n",
        escape(&place.id(anchor))
    )
}

fn correction(place: Place, own: &Entry) -> String {
    let correction = &own.correction;
    let (before, after) = (&correction.before, correction.after.as_ref());
    let name = match (own.subject, &before.number) {
        (Some(site), number) if before.is_figure() => {
            let now = place.presentation.book.outline.chapters[site.chapter]
                .calls
                .get(&site.index)
                .and_then(|target| target.number.as_ref());
            let former = number.as_ref().filter(|number| Some(*number) != now);
            place.link_across(site)
                + &former
                    .map(|number| format!(" ({} {})", place.label("formerly"), escape(number)))
                    .unwrap_or_default()
        }
        (Some(site), _) => {
            format!("<code>{}</code>, {}", escape(&before.key), place.link_across(site))
        }
        (None, Some(number)) => {
            let chapter =
                place.presentation.book.outline.paths.get(&files::loosely(&before.chapter));
            format!(
                "{} {}{}",
                place.label("figure"),
                escape(number),
                place.of_article(chapter.copied())
            )
        }
        (None, None) => format!("<code>{}</code>", escape(&before.key)),
    };
    let mut note = own.directive.map_or_else(
        || escape(&correction.note).into(),
        |site| Writer::new(place, site.chapter).phrase(site.index, "note"),
    );
    own.directive
        .filter(|_| own.subject.is_none())
        .iter()
        .for_each(|&site| put!(note, " ({})", place.link_to(site)));
    let figure = |item: &Released| {
        if let Content::Figure(record) = &item.content { record.figure().ok() } else { None }
    };
    let body = match (&before.content, after.map(|after| &after.content)) {
        (Content::Value(old), new) => {
            let new = if let Some(Content::Value(new)) = new {
                format!("{}: <ins>{}</ins>", place.label("after"), escape(new))
            } else {
                place.label("removed")
            };
            format!("<p>{}: <del>{}</del><br />{new}</p>\n", place.label("before"), escape(old))
        }
        (Content::Image(_), None) => format!("<p>{}</p>\n", place.label("removed")),
        _ => comparison([
            (figure(before), place.label(if after.is_some() { "before" } else { "removed" })),
            (after.and_then(figure), place.label("after")),
        ]),
    };
    entry(place, &anchor_of_correction(own), &name, Some(&correction.date), &note, &body)
}

fn finding(place: Place, site: DirectiveId, erratum: &Erratum, number: usize) -> String {
    let book = place.presentation.book;
    let mut body = String::new();
    if let Form::Misprint { printed, corrected } = erratum.form {
        let side = |site, label| {
            (
                book.figure(site).map(|finished| finished.figure.clone()),
                format!("{} ({})", place.label(label), place.link_to(site)),
            )
        };
        body = comparison([side(printed, "printed"), side(corrected, "corrected")]);
    }
    body.push_str("<ul class=\"verdicts\">\n");
    for (claims, verdict) in [(&erratum.refuted, "fails"), (&erratum.upheld, "holds")] {
        claims.iter().for_each(|claim| {
            put!(
                body,
                "<li><span class=\"{verdict}\">{}</span> {}</li>\n",
                place.label(verdict),
                claim_html(claim)
            )
        });
    }
    let kind = place.label(if erratum.is_note() { "note" } else { "erratum" });
    let note = Writer::new(place, site.chapter).phrase(site.index, "note");
    entry(
        place,
        &anchor_of_claim(book, site),
        &format!("{kind} {number}: {}", place.link_across(site)),
        erratum.date.as_deref(),
        &note,
        &(body + "</ul>\n"),
    )
}

/// This book's own corrections, the latest first, and then what it found in others' print.
pub fn errata(place: Place) -> Section {
    let book = place.presentation.book;
    let mut corrections: Vec<&Entry> = place.presentation.corrections.iter().rev().collect();
    corrections.sort_by(|a, b| b.correction.date.cmp(&a.correction.date));
    let mut html: String = corrections.into_iter().map(|entry| correction(place, entry)).collect();
    let erratum = |(site, _)| match book.product(site)? {
        Product::Erratum(erratum) if !matches!(erratum.form, Form::Released { .. }) => {
            Some((site, erratum))
        }
        _ => None,
    };
    let mut findings: Vec<_> = book.manuscript.calls().filter_map(erratum).collect();
    findings.sort_by_key(|(_, erratum)| erratum.is_note());
    html.extend(
        findings
            .into_iter()
            .zip(1..)
            .map(|((site, erratum), number)| finding(place, site, erratum, number)),
    );
    section(
        place,
        "errata",
        if html.is_empty() { format!("<p>{}</p>\n", place.label("no_errata")) } else { html },
    )
}
