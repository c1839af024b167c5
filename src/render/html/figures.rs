//! Writes directives: figures with their captions and claims, values, checks and blocks.

use super::address::Medium;
use super::appendix;
use super::prepared::{CHECKS, ERRATA, SOLUTIONS};
use super::writer::Writer;
use crate::base::text::{escape, put};
use crate::book::DirectiveId;
use crate::book::evaluate::Product;
use crate::book::outline::Target;
use crate::directive::figure::{Finished, SolutionPlace};
use crate::directive::prose::Prose;
use crate::draw;
use crate::eval::Checked;
use crate::figure::{Figure, Show, Subject};
use crate::guard::edition::corrections::Entry;
use crate::maths::check::square;
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Event, TagEnd};

/// Where the data of a grid too large to draw in full is published.
pub fn data_file(key: &str, figure: &Figure) -> Option<String> {
    (matches!(figure.subject, Subject::Grid(_)) && !draw::is_readable(figure.subject.size()))
        .then(|| format!("quadrille/data/{key}.csv"))
}

pub fn solved(figure: &Figure) -> String {
    let mut solved = figure.clone();
    solved.marks.show.insert(Show::Solution);
    draw::inline(&solved, &draw::alt_text(&solved))
}

pub fn claim_html(claim: &Checked) -> String {
    let evidence = claim
        .evidence
        .as_ref()
        .map(|evidence| format!(" <span class=\"evidence\">({})</span>", escape(evidence)));
    format!("<code>{}</code>{}", escape(&claim.text), evidence.unwrap_or_default())
}

impl<'a> Writer<'a> {
    fn prose(&self, index: usize) -> Option<Prose> {
        self.chapter.calls[index].as_ref()?.kind.prose()
    }

    pub fn is_invisible(&self, index: usize) -> bool {
        matches!(self.prose(index), Some(Prose::Let | Prose::Check))
    }

    fn own_id(&self, index: usize) -> String {
        self.layout.calls.get(&index).map(|target| self.id(&target.anchor)).unwrap_or_default()
    }

    /// A link, unless it would be inside one.
    pub fn link(&self, class: &str, page: &str, anchor: &str, html: &str) -> String {
        if self.links.is_empty() { self.place.link(class, page, anchor, html) } else { html.into() }
    }

    fn errata_links(&self, index: usize) -> String {
        let anchors = self
            .place
            .presentation
            .errata_of
            .get(&DirectiveId { chapter: self.index, index })
            .into_iter()
            .flatten();
        anchors
            .map(|anchor| {
                format!(" {}", self.link("erratum-link", ERRATA, anchor, &self.label("erratum")))
            })
            .collect()
    }

    pub fn inline(&mut self, index: usize) {
        let (site, id) = (DirectiveId { chapter: self.index, index }, self.own_id(index));
        let made = self.place.presentation.chapters[self.index].calls[index].as_str();
        match (self.book.product(site), self.prose(index)) {
            (Some(Product::Printed(printed)), _) => {
                self.index_words(&printed.text);
                let is_named =
                    self.chapter.calls[index].as_ref().is_some_and(|call| call.name.is_some());
                let shown = if printed.is_maths { made.into() } else { escape(&printed.text) };
                self.html(if is_named {
                    format!("<span{id}>{shown}</span>{}", self.errata_links(index))
                } else {
                    shown.into()
                });
            }
            (Some(Product::Checked(claim)), _) => {
                let about = format!("{}: {}", self.label("verified"), escape(&claim.text));
                match self
                    .place
                    .href(CHECKS, &appendix::anchor_of_claim(self.book, site))
                    .filter(|_| self.links.is_empty())
                {
                    Some(href) => self.html(format!(
                        "<a class=\"check\"{id} href=\"{href}\" title=\"{about}\" aria-label=\"{about}\"></a>"
                    )),
                    None => self.html(format!("<span{id}></span>")),
                }
            }
            (Some(Product::Figure(finished)), _) => {
                let (caption, changed) = (self.phrase(index, "caption"), self.changed(index));
                let caption = if caption.is_empty() {
                    caption
                } else {
                    format!("<span class=\"caption\">{caption}</span>")
                };
                self.html(format!(
                    "<span class=\"inline-figure{changed}\"{id}>{made}{caption}{}{}</span>",
                    self.key(finished),
                    self.errata_links(index)
                ));
            }
            (Some(Product::Erratum(_)), _) => {
                let link = self.erratum_link(site);
                self.html(format!("<span{id}>{link}</span>"));
            }
            (_, Some(Prose::Ref)) => self.reference(index),
            (_, Some(Prose::Cite)) => self.citation(index),
            _ => self.html(self.errata_links(index)),
        }
    }

    fn changed(&self, index: usize) -> &'static str {
        if self
            .place
            .presentation
            .changed
            .contains(self.book.key(DirectiveId { chapter: self.index, index }))
        {
            " changed"
        } else {
            ""
        }
    }

    /// "Figure 3." or "(a)", and the caption.
    fn caption(&mut self, index: usize) -> String {
        let number = match self.layout.calls.get(&index) {
            Some(Target { letter: Some(letter), .. }) => format!("({letter})"),
            Some(Target { label, number: Some(number), .. }) => {
                format!("{} {}", self.label(label), escape(number))
            }
            _ => String::new(),
        };
        self.index_words(&format!(" {number}"));
        let caption = self.phrase(index, "caption");
        self.index_words(" ");
        let stop = if caption.is_empty() || number.ends_with(')') { "" } else { "." };
        format!("<span class=\"number\">{number}{stop}</span> {caption}")
    }

    /// Says what each tint means.
    fn key(&self, finished: &Finished) -> String {
        let tints = finished
            .figure
            .marks
            .highlights
            .iter()
            .zip(1..)
            .filter(|(highlight, _)| !highlight.meaning.is_empty());
        tints
            .map(|(highlight, k)| {
                format!(" <span class=\"key key{k}\">{}</span>", escape(&highlight.meaning))
            })
            .collect()
    }

    fn figure(&mut self, index: usize, finished: &'a Finished) {
        let Some(call) = &self.chapter.calls[index] else { return };
        let (figure, key) =
            (&finished.figure, self.book.key(DirectiveId { chapter: self.index, index }));
        let mut opening =
            format!("<figure class=\"computed{}\"{}", self.changed(index), self.own_id(index));
        let file = data_file(key, figure);
        if self.place.medium == Medium::Site {
            put!(opening, " data-name=\"{}\"", escape(key));
            if file.is_none() {
                put!(
                    opening,
                    " data-rows=\"{}\"",
                    escape(&figure.visible().subject.rows().join("\n")).replace('\n', "|")
                );
            }
            let steps = matches!(figure.kind.as_str(), "tour" | "magic")
                && figure.marks.shows(Show::Numbers)
                && figure.marks.hidden.is_empty();
            opening.push_str(if steps && file.is_none() { " data-steps=\"\"" } else { "" });
            let mut words: Vec<String> = call
                .arguments
                .iter()
                .filter(|a| ["", "method", "id"].contains(&a.key.as_str()))
                .map(|a| a.raw.clone())
                .collect();
            if let Subject::Grid(matrix) = &figure.subject
                && let Some(grid) = matrix
                    .small()
                    .filter(|grid| grid.is_square() && square::equal_lines(grid).is_ok())
            {
                words.push(format!("order {}, sum {}", grid.rows(), square::row_sums(grid)[0]));
            }
            self.index_words(&format!(" [{} {}]", figure.kind, words.join(" ")));
        }
        self.html(opening + "><div class=\"picture\">");
        self.events.push(Event::InlineHtml(
            self.place.presentation.chapters[self.index].calls[index].as_str().into(),
        ));
        let mut html = format!(
            "</div>\n<figcaption>{}{}{}",
            self.caption(index),
            self.key(finished),
            self.errata_links(index)
        );
        if let Some(href) = file
            .filter(|_| self.place.medium == Medium::Site)
            .and_then(|file| self.place.href(&file, ""))
        {
            put!(
                html,
                " <a class=\"download\" href=\"{href}\" download=\"\">{} CSV</a>",
                self.label("download")
            );
        }
        let solution = SolutionPlace::of(call).unwrap_or(SolutionPlace::Nowhere);
        if solution == SolutionPlace::End {
            put!(
                html,
                " {}",
                self.link(
                    "solution-link",
                    SOLUTIONS,
                    &appendix::anchor_of_claim(
                        self.book,
                        DirectiveId { chapter: self.index, index }
                    ),
                    &self.label("solution")
                )
            );
        }
        if !finished.claims.is_empty() || finished.origin.is_some() {
            let claims: String = finished
                .claims
                .iter()
                .map(|claim| format!("<li>{}</li>", claim_html(claim)))
                .collect();
            let origin = finished
                .origin
                .as_ref()
                .map(|origin| format!("<p>{}</p>", escape(origin)))
                .unwrap_or_default();
            put!(
                html,
                " <details class=\"verified\"><summary>{}</summary><ul>{claims}</ul>{origin}</details>",
                self.label("verified")
            );
        }
        if solution == SolutionPlace::Folded {
            put!(
                html,
                "<details class=\"solution\"><summary>{}</summary>{}</details>",
                self.label("solution"),
                solved(figure)
            );
        }
        self.html(html + "</figcaption></figure>\n");
    }

    /// Writes the block at `at`, and returns the next node. Figures with no blank line between them share a row.
    pub fn block(&mut self, nodes: &'a [Node], at: usize) -> usize {
        let figure = |node: &Node| {
            if let Item::Block(index) = node.item {
                self.book
                    .figure(DirectiveId { chapter: self.index, index })
                    .map(|found| (index, found))
            } else {
                None
            }
        };
        let touches = |pair: &[Node]| {
            figure(&pair[1]).is_some()
                && self.chapter.source.text[pair[0].span.end..pair[1].span.start]
                    .matches('\n')
                    .count()
                    < 2
        };
        let count = if figure(&nodes[at]).is_some() {
            1 + nodes[at..].windows(2).take_while(|pair| touches(pair)).count()
        } else {
            0
        };
        let row: Vec<_> = nodes[at..at + count].iter().filter_map(figure).collect();
        let is_row =
            count > 1 && !self.blocks.last().is_some_and(|end| end.contains("<figcaption>"));
        self.html(if is_row { "<div class=\"row\">\n" } else { "" });
        row.into_iter().for_each(|(index, finished)| self.figure(index, finished));
        self.html(if is_row { "</div>\n" } else { "" });
        if let (0, Item::Block(index)) = (count, &nodes[at].item) {
            self.prose_block(*index);
        }
        at + count.max(1)
    }

    fn prose_block(&mut self, index: usize) {
        let (site, id) = (DirectiveId { chapter: self.index, index }, self.own_id(index));
        let name = self.chapter.calls[index].as_ref().map_or("", |call| call.kind.name);
        let html = match self.prose(index) {
            Some(Prose::Check) => format!("<div{id}></div>\n"),
            Some(Prose::Source) => {
                self.place.presentation.chapters[self.index].calls[index].clone()
            }
            Some(Prose::Erratum) => {
                let link = self.erratum_link(site);
                format!(
                    "<p class=\"erratum\"{id}>{link} {}{}</p>\n",
                    self.corrected(site),
                    self.phrase(index, "note")
                )
            }
            Some(Prose::Figures) => {
                let end =
                    format!("</div>\n<figcaption>{}</figcaption></figure>\n", self.caption(index));
                self.blocks.push(end);
                format!("<figure class=\"group\"{id}><div class=\"row\">\n")
            }
            Some(Prose::Table) => {
                self.waiting = Some((TagEnd::Table, "</figure>\n".into()));
                format!(
                    "<figure class=\"table\"{id}><figcaption>{}</figcaption>\n",
                    self.caption(index)
                )
            }
            Some(Prose::Image) => {
                self.waiting = Some((
                    TagEnd::Paragraph,
                    format!("<figcaption>{}</figcaption></figure>\n", self.caption(index)),
                ));
                format!("<figure class=\"image\"{id}>\n")
            }
            Some(Prose::Theorem | Prose::Aside) => {
                self.blocks.push("</div>\n".into());
                let number = self
                    .layout
                    .calls
                    .get(&index)
                    .and_then(|target| target.number.as_ref())
                    .map(|number| format!(" {}", escape(number)));
                let title = Some(self.phrase(index, "title"))
                    .filter(|title| !title.is_empty())
                    .map(|title| format!(" ({title})"));
                let label = format!(
                    "<strong>{}{}</strong>{}.",
                    self.label(name),
                    number.unwrap_or_default(),
                    title.unwrap_or_default()
                );
                format!("<div class=\"block {name}\"{id}>\n<p class=\"block-title\">{label}</p>\n")
            }
            Some(Prose::End) => self.blocks.pop().unwrap_or_default(),
            _ => Some(self.errata_links(index))
                .filter(|links| !links.is_empty())
                .map(|links| format!("<p>{links}</p>\n"))
                .unwrap_or_default(),
        };
        self.html(html);
    }

    /// "Figure 3, 2026-01-31: ", for a correction of this book.
    fn corrected(&self, site: DirectiveId) -> String {
        let entry =
            self.place.presentation.corrections.iter().find(|entry| entry.directive == Some(site));
        let Some(Entry { correction, subject, .. }) = entry else { return String::new() };
        let name = match (subject, &correction.before.number) {
            (Some(subject), _) if correction.before.is_figure() => self.place.link_to(*subject),
            (_, Some(number)) => format!("{} {}", self.label("figure"), escape(number)),
            _ => format!("<code>{}</code>", escape(&correction.before.key)),
        };
        format!("{name}, {}: ", escape(&correction.date))
    }

    /// The link from an `<<erratum>>` to its entry.
    fn erratum_link(&self, site: DirectiveId) -> String {
        let is_note =
            matches!(self.book.product(site), Some(Product::Erratum(erratum)) if erratum.is_note());
        let anchor = appendix::anchor_of_erratum(self.place.presentation, site);
        self.link(
            "erratum-link",
            ERRATA,
            &anchor,
            &self.label(if is_note { "note" } else { "erratum" }),
        )
    }
}
