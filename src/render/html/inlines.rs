//! Writes inlines.

use super::escaping::{push_address, push_text};
use super::fitting::fitting_box;
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Hyperlink, Inline, InlineImage, LinkRole, RawPiece, SOLUTIONS_PAGE, TexFormula, TextStyle,
};
use std::mem::take;

impl PageWriter<'_> {
    pub(super) fn inlines(&mut self, mut inlines: &[Inline]) {
        // What a formula takes from the text before it, and from the text after it.
        let mut opening = "";
        let mut ending = "";

        while let [first, rest @ ..] = inlines {
            inlines = match first {
                Inline::Text(text) => {
                    let text = &text[take(&mut ending).len()..];
                    opening = opening_before(text, rest.first());
                    push_text(&mut self.out, &text[..text.len() - opening.len()]);
                    rest
                }
                Inline::Formula { formula, mark, .. } if is_in_text(formula) => {
                    ending = ending_in(rest.first());
                    let mark = mark.as_ref().map(|mark| self.mark_in_text(mark, formula));
                    self.bound_formula(
                        take(&mut opening),
                        formula,
                        ending,
                        &mark.unwrap_or_default(),
                    );
                    rest
                }
                // A tag may run over several lines of a block, so those are written together.
                Inline::Raw(_) => {
                    let count = inlines.iter().take_while(|x| matches!(x, Inline::Raw(_))).count();
                    self.raw(&inlines[..count]);
                    &inlines[count..]
                }
                _ => {
                    self.inline(first);
                    rest
                }
            };
        }
    }

    /// Inlines between two pieces of markup.
    pub(super) fn wrapped(&mut self, opening: &str, inlines: &[Inline], closing: &str) {
        self.markup(opening);
        self.inlines(inlines);
        self.markup(closing);
    }

    fn inline(&mut self, inline: &Inline) {
        match inline {
            Inline::Text(text) => push_text(&mut self.out, text),
            Inline::Computed(words) => self.words(words),
            Inline::Code(code) => {
                self.markup("<code>");
                push_text(&mut self.out, code);
                self.markup("</code>");
            }
            Inline::Name(name) => put!(self.out, "<code>{}</code>", escape(name)),
            Inline::SoftBreak => self.markup("\n"),
            Inline::HardBreak => self.markup("<br />\n"),
            Inline::Styled(style, content) => {
                let (opening, closing) = tags_of(*style);
                self.wrapped(opening, content, closing);
            }
            Inline::Link(link) => self.link(link),
            Inline::Image(image) => self.image(image),
            Inline::Task { is_done } => self.markup(if *is_done { "☑ " } else { "☐ " }),
            Inline::Raw(_) => self.raw(std::slice::from_ref(inline)),
            Inline::Formula { anchors, formula, mark } => {
                self.formula(anchors, formula);
                if let Some(mark) = mark {
                    self.mark_under_display(mark);
                }
            }
            Inline::Symbolic(formula) => self.formula(&[], formula),
            Inline::Anchored { anchor, content } => {
                self.wrapped(&format!("<span{}>", self.id(*anchor)), content, "</span>");
            }
            Inline::Tick(tick) => self.tick(tick),
            Inline::Figure(figure) => self.inline_figure(figure),
            Inline::FootnoteMark { anchor, link } => {
                let id = self.id(anchor.as_deref());
                put!(self.out, "<sup class=\"footnote-mark\"{id}>");
                self.link(link);
                self.markup("</sup>");
            }
            Inline::Errata(slot) => self.inlines(&slot.content),
        }
    }

    /// A link, or its content alone where there can be none.
    pub(super) fn link(&mut self, link: &Hyperlink) {
        let href = self.address.href(&link.destination);
        let was_in_link = std::mem::replace(&mut self.is_in_link, true);

        match (href, class_of(link.role)) {
            (Some(href), None) => {
                self.open_authored_link(&href, link.title);
                self.wrapped("", &link.content, "</a>");
            }
            (Some(href), Some(class)) if !was_in_link => {
                put!(self.out, "<a class=\"{class}\" href=\"{href}\">");
                self.wrapped("", &link.content, "</a>");
                self.page_of(link, &href);
            }
            (Some(_), Some(_)) | (None, _) => self.inlines(&link.content),
        }
        self.is_in_link = was_in_link;
    }

    /// On paper, the way between a problem and its solution needs a page.
    fn page_of(&mut self, link: &Hyperlink, href: &str) {
        let is_far = match link.role {
            LinkRole::Solution => true,
            LinkRole::Place => self.address.page == SOLUTIONS_PAGE,
            _ => false,
        };
        let id = href.strip_prefix('#').filter(|_| is_far);
        if let Some(folio) = id.and_then(|id| self.address.pagination.folio(id)) {
            put!(self.out, "<span class=\"folio\">, {}\u{a0}{folio}</span>", self.label("page"));
        }
    }

    fn open_authored_link(&mut self, href: &str, title: &str) {
        self.markup("<a href=\"");
        push_address(&mut self.out, href);
        if !title.is_empty() {
            self.markup("\" title=\"");
            self.markup(&escape(title).replace('\'', "&#39;"));
        }
        self.markup("\">");
    }

    fn image(&mut self, InlineImage { source, alt, title, size }: &InlineImage) {
        let Some(source) = self.image_source(source) else { return self.words(alt) };

        let source = escape(&source).replace(' ', "%20");
        put!(self.out, "<img src=\"{source}\" alt=\"{}\"", escape(alt));
        if !title.is_empty() {
            put!(self.out, " title=\"{}\"", escape(title));
        }
        if let Some(size) = size {
            put!(self.out, " style=\"{size}\"");
        }
        self.markup(" />");
    }

    /// A run of the author's own HTML.
    fn raw(&mut self, run: &[Inline]) {
        let mut html = String::new();
        for inline in run {
            let Inline::Raw(raw) = inline else { continue };
            for piece in &raw.pieces {
                self.push_raw_piece(piece, &mut html);
            }
        }
        self.markup(&html);
    }

    fn push_raw_piece(&mut self, piece: &RawPiece, html: &mut String) {
        match piece {
            RawPiece::Verbatim(text) => html.push_str(text),
            RawPiece::Id(anchor) => html.push_str(&self.own_id(anchor)),
            RawPiece::Address { destination, is_image } => {
                let address = if *is_image {
                    self.image_source(destination)
                } else {
                    self.address.href(destination)
                };
                html.push_str(address.as_deref().unwrap_or("#"));
            }
        }
    }

    /// Browsers may break a line on either side of a formula, even in "($n$th)".
    fn bound_formula(&mut self, opening: &str, formula: &TexFormula, ending: &str, mark: &str) {
        let set = self.typeset.formula(formula);
        let Some(middle) = set.middle.clone() else {
            return self.bound(opening, &set.mathml, &formula.words, [ending, mark]);
        };

        self.bound(opening, &set.mathml[..middle.start], "", ["", ""]);
        self.mathml(&set.mathml[middle.clone()], "");
        self.bound("", &set.mathml[middle.end..], "", [ending, mark]);
    }

    /// The ending is text, and the mark after it is markup.
    fn bound(&mut self, opening: &str, mathml: &str, words: &str, [ending, mark]: [&str; 2]) {
        if opening.is_empty() && ending.is_empty() && mark.is_empty() {
            return self.mathml(mathml, words);
        }

        self.markup("<span class=\"bound\">");
        push_text(&mut self.out, opening);
        self.mathml(mathml, words);
        push_text(&mut self.out, ending);
        self.markup(mark);
        self.markup("</span>");
    }

    fn formula(&mut self, anchors: &[&str], formula: &TexFormula) {
        let set = self.typeset.formula(formula);
        if is_in_text(formula) {
            return self.mathml(&set.mathml, &formula.words);
        }
        if formula.is_blank() {
            return;
        }

        let id = self.id(anchors.first().copied());
        put!(self.out, "<span class=\"equation\"{id}>");
        self.displayed(formula, anchors.get(1..).unwrap_or_default());

        if let Some(number) = &set.number {
            self.markup("<span class=\"equation-number\">");
            self.mathml(number, "");
            self.markup("</span>");
        }
        self.markup("</span>");
    }

    /// A display without its number, in a box that it is scaled to fit.
    pub(super) fn displayed(&mut self, formula: &TexFormula, anchors: &[&str]) {
        let set = self.typeset.formula(formula);
        put!(self.out, "<span{}>", fitting_box(set.least_width));
        for anchor in anchors {
            let id = self.id(Some(anchor));
            put!(self.out, "<span{id}></span>");
        }
        self.mathml(&set.mathml, &formula.words);
        self.markup("</span>");
    }
}

fn is_in_text(formula: &TexFormula) -> bool {
    !formula.is_display && formula.numbers.is_empty()
}

/// The brackets and quotes at the end of some text, if a formula follows.
fn opening_before<'t>(text: &'t str, next: Option<&Inline>) -> &'t str {
    match next {
        Some(Inline::Formula { formula, .. }) if is_in_text(formula) => {
            &text[text.trim_end_matches(['(', '[', '"', '“', '‘']).len()..]
        }
        _ => "",
    }
}

/// The stop or suffix that starts the text after a formula. A little of it binds the whole.
fn ending_in<'t>(next: Option<&'t Inline>) -> &'t str {
    let Some(Inline::Text(text)) = next else { return "" };
    let is_ending = |c: &char| c.is_ascii_alphabetic() || ",.;:?!)]-'\"”’".contains(*c);
    &text[..text.chars().take(4).take_while(is_ending).map(char::len_utf8).sum()]
}

fn tags_of(style: TextStyle) -> (&'static str, &'static str) {
    match style {
        TextStyle::Emphasis => ("<em>", "</em>"),
        TextStyle::Strong => ("<strong>", "</strong>"),
        TextStyle::Struck => ("<del>", "</del>"),
        TextStyle::WorkTitle => ("<cite>", "</cite>"),
        TextStyle::SmallCapitals => ("<span class=\"small-caps\">", "</span>"),
        TextStyle::Typewriter => ("<code>", "</code>"),
        TextStyle::Superscript => ("<sup>", "</sup>"),
        TextStyle::Subscript => ("<sub>", "</sub>"),
        TextStyle::Deleted => ("<del>", "</del>"),
        TextStyle::Inserted => ("<ins>", "</ins>"),
    }
}

/// An author's own link has no class.
fn class_of(role: LinkRole) -> Option<&'static str> {
    match role {
        LinkRole::Authored => None,
        LinkRole::Reference => Some("ref"),
        LinkRole::Section => Some("section"),
        LinkRole::Citation | LinkRole::NumberedCitation => Some("cite"),
        LinkRole::Erratum => Some("erratum-link"),
        LinkRole::Place => Some("place"),
        LinkRole::Meaning => Some("meaning"),
        LinkRole::Solution => Some("solution-link"),
        LinkRole::Footnote => Some("footnote"),
        LinkRole::Back => Some("back"),
    }
}
