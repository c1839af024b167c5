//! Writes formulas, references, citations, footnotes and the list of works cited.

use super::writer::Writer;
use crate::book::bibliography::Work;
use crate::book::outline::Target;
use crate::book::plain_text;
use crate::book::references::words;

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{self, escape, put};
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Event, Tag};

impl Writer<'_> {
    /// Browsers may break a line between a formula and its comma, so the two are bound. Returns the next node.
    pub fn formula_and_stop(&mut self, index: usize, nodes: &[Node], at: usize) -> usize {
        let is_stop = |c: char| ",.;:?!)".contains(c);
        match nodes.get(at + 1).map(|node| &node.item) {
            Some(Item::Markdown(Event::Text(text)))
                if text.starts_with(is_stop) && !self.chapter.formulas[index].display =>
            {
                let (stop, rest) = text.split_at(text.find(|c| !is_stop(c)).unwrap_or(text.len()));
                self.html("<span class=\"bound\">");
                self.formula(index);
                self.html(format!("{stop}</span>{}", escape(rest)));
                self.index_words(text);
                at + 2
            }
            _ => {
                self.formula(index);
                at + 1
            }
        }
    }

    fn formula(&mut self, index: usize) {
        let mathml = self.place.presentation.chapters[self.index].formulas[index].as_str();
        if self.place.medium == super::Medium::Site {
            let node = Node { item: Item::Formula(index), span: 0..0 };
            self.index_words(&plain_text(&[node], self.chapter, &self.book.products[self.index]));
        }
        let target = self.layout.formulas.get(&index);
        let id = target.map(|target| self.id(&target.anchor)).unwrap_or_default();
        let number = target
            .and_then(|target| target.number.as_ref())
            .map(|number| format!("<span class=\"equation-number\">({})</span>", escape(number)));
        if self.chapter.formulas[index].display || target.is_some() {
            self.html(format!(
                "<span class=\"equation\"{id}><span class=\"scroll\" tabindex=\"0\">{mathml}</span>{}</span>",
                number.unwrap_or_default()
            ));
        } else {
            self.events.push(Event::InlineHtml(mathml.into()));
        }
    }

    pub fn reference(&mut self, index: usize) {
        let Some(call) = &self.chapter.calls[index] else { return };
        let Some(reference) = self.report(self.book.reference(self.index, call), &call.span) else {
            return;
        };
        let (labels, items) = (&self.book.manuscript.settings.labels, &reference.items);
        let share_label = items.iter().all(|(first, _)| first.label == items[0].0.label);
        let one = |target: &Target, label: &str| {
            let number = escape(target.number.as_deref().unwrap_or(""));
            let number =
                if target.label == "equation" { format!("({number})") } else { number.into() };
            let shown = if label.is_empty() || !reference.shows_label {
                number
            } else {
                format!("{} {number}", escape(label))
            };
            let link = self.link(
                if target.label.is_empty() { "section" } else { "ref" },
                &self.book.manuscript.chapters[target.chapter].page,
                &target.anchor,
                &shown,
            );
            let is_elsewhere = target.chapter != self.index && !target.label.is_empty();
            link + &self.place.of_article(is_elsewhere.then_some(target.chapter))
        };
        let item = |(k, (first, last)): (usize, &(Target, Option<Target>))| {
            let is_plural = last.is_some() || (share_label && items.len() > 1);
            let label = match () {
                () if share_label && k > 0 => "",
                () if is_plural => labels.plural(first.label),
                () => labels.get(first.label),
            };
            one(first, label)
                + &last
                    .as_ref()
                    .map(|last| format!(" {} {}", self.label("to"), one(last, "")))
                    .unwrap_or_default()
        };
        let html =
            text::list(&items.iter().enumerate().map(item).collect::<Vec<_>>(), &self.label("and"));
        self.html(html);
    }

    pub fn citation(&mut self, index: usize) {
        let Some(call) = &self.chapter.calls[index] else { return };
        let in_text = self
            .report(call.choice("form", &[("text", true), ("brackets", false)]), &call.span)
            .flatten()
            .unwrap_or(false);
        let keys = words(call);
        if keys.is_empty() {
            self.report::<()>(
                Err(Diagnostic::error("name a work, as in `<<cite ball1905>>`")),
                &call.span,
            );
        }
        let mut shown = Vec::new();
        for (k, (key, span)) in keys.iter().enumerate() {
            let Some((key, work)) = self.report(self.book.manuscript.bibliography.get(key), span)
            else {
                continue;
            };
            self.cited.insert((text::fold(&work.names), work.year.clone()), key);
            self.index_words(&format!("{} {}", work.names, work.year));
            let page = call.get("page").filter(|_| k + 1 == keys.len()).map(|page| {
                format!(
                    ", {}\u{a0}{}",
                    self.label(if page.raw.contains(['-', '–', ',']) { "pages" } else { "page" }),
                    escape(&page.raw.replace('-', "–"))
                )
            });
            let (names, rest) = (
                escape(&work.names),
                format!("{}{}", escape(&work.year), page.unwrap_or_default()),
            );
            let html =
                if in_text { format!("{names} ({rest})") } else { format!("{names} {rest}") };
            shown.push(self.link("cite", &self.chapter.page, &format!("_work-{key}"), &html));
        }
        self.html(if in_text {
            text::list(&shown, &self.label("and"))
        } else {
            format!("({})", shown.join("; "))
        });
    }

    pub fn references(&mut self) {
        let works = std::mem::take(&mut self.cited)
            .into_values()
            .filter_map(|key| self.book.manuscript.bibliography.get(key).ok());
        let entries: String = works
            .map(|(key, work)| {
                format!("<li{}>{}</li>\n", self.id(&format!("_work-{key}")), entry(work))
            })
            .collect();
        if !entries.is_empty() {
            self.html(format!(
                "<section class=\"references\">\n<h2>{}</h2>\n<ul>\n{entries}</ul>\n</section>\n",
                self.label("references")
            ));
        }
    }

    pub fn footnote_mark(&mut self, label: &str) {
        if self.is_quoting {
            return;
        }
        let next = self.footnotes.len() + 1;
        let (number, times) = self.footnotes.entry(label.to_lowercase()).or_insert((next, 0));
        *times += 1;
        let (number, is_first) = (*number, *times == 1);
        let id = if is_first { self.id(&format!("_mark{number}")) } else { String::new() };
        self.html(format!(
            "<sup class=\"footnote-mark\"{id}>{}</sup>",
            self.link(
                "footnote",
                &self.chapter.page,
                &format!("_note{number}"),
                &number.to_string()
            )
        ));
    }

    /// In the order of their marks. One that nothing refers to is still shown, so that nothing is lost.
    pub fn footnotes(&mut self) {
        let nodes = &self.chapter.nodes;
        let label = |at: usize| {
            if let Item::Markdown(Event::Start(Tag::FootnoteDefinition(label))) = &nodes[at].item {
                Some((label.to_lowercase(), at))
            } else {
                None
            }
        };
        let mut waiting: Vec<(String, usize)> = (0..nodes.len()).filter_map(label).collect();
        if waiting.is_empty() {
            return;
        }
        self.html("<section class=\"footnotes\">\n<ol>\n");
        waiting
            .sort_by_key(|(label, _)| self.footnotes.get(label).map_or(usize::MAX, |note| note.0));
        let mut written = std::collections::HashSet::new();
        for k in 0..waiting.len() {
            // A note may refer to another, which then has the next number.
            let has_number = |note: &(String, usize)| self.footnotes.contains_key(&note.0);
            if !has_number(&waiting[k]) && self.footnotes.len() > written.len() {
                waiting[k..].sort_by_key(|(label, _)| {
                    self.footnotes.get(label).map_or(usize::MAX, |note| note.0)
                });
            }
            let (label, at) = waiting[k].clone();
            if !written.insert(label.clone()) {
                self.report::<()>(
                    Err(Diagnostic::error(format!("footnote `{label}` is defined twice"))),
                    &nodes[at].span,
                );
            }
            let next = self.footnotes.len() + 1;
            let (number, times) = *self.footnotes.entry(label).or_insert((next, 0));
            self.html(format!("<li{}>", self.id(&format!("_note{number}"))));
            self.nodes(nodes, at + 1..Self::end_of(nodes, at));
            let back = if times > 0 {
                self.link("back", self.place.page, &format!("_mark{number}"), "↑")
            } else {
                String::new()
            };
            let last_paragraph =
                self.events.pop_if(|event| *event == Event::End(pulldown_cmark::TagEnd::Paragraph));
            self.html(format!(" {back}"));
            self.events.extend(last_paragraph);
            self.html("</li>\n");
        }
        self.html("</ol>\n</section>\n");
    }
}

/// Authors (year). Title. *Journal*, details. Address.
fn entry(work: &Work) -> String {
    let mut html = format!(
        "{} ({}). ",
        escape(if work.authors.is_empty() { &work.names } else { &work.authors }),
        escape(&work.year)
    );
    let stop = if work.title.ends_with(['.', '?', '!']) { "" } else { "." };
    let mut details: Vec<String> =
        work.details.iter().map(|detail| escape(detail).into()).collect();
    if work.container.is_empty() {
        put!(html, "<cite>{}</cite>{stop}", escape(&work.title));
    } else {
        put!(html, "{}{stop}", escape(&work.title));
        details.insert(0, format!("<cite>{}</cite>", escape(&work.container)));
    }
    if !details.is_empty() {
        put!(html, " {}.", details.join(", ").trim_end_matches('.'));
    }
    work.url.iter().for_each(|url| put!(html, " <a href=\"{0}\">{0}</a>", escape(url)));
    html
}
