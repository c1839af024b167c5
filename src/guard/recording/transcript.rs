//! Turns the inlines of a page into recorded text.

use super::{pictures, words};
use crate::base::text;
use crate::book::Book;
use crate::document::{
    Destination, Hyperlink, Inline, InlineFigure, LinkRole, Page, RawPiece, SlotPurpose,
    TexFormula, TextStyle,
};
use crate::guard::format2::{
    LinkTarget, RecordedFormula, RecordedPicture, RecordedStyle, TextPiece,
};
use crate::syntax::html::{self, HtmlTokenKind};
use crate::syntax::tex;

/// What stands in recorded text for a tick.
pub const TICK: &str = "✓";
/// And for a figure in a line, which is recorded by itself.
const FIGURE_SIGN: &str = "▦";

/// Styles inside so many others are not recorded, since JSON may nest only so deep.
const DEEPEST_STYLES: usize = 8;

/// Something in a line that is more than text.
pub enum Encounter<'p> {
    /// A value or a figure, by its directive.
    Directive(usize),
    Erratum(usize),
    Formula(&'p TexFormula),
    Anchor(&'p str),
    /// A link to a footnote or a cited work, by its anchor.
    Mention(&'p str),
}

/// Transcribes the inlines of one chapter.
pub struct Transcriber<'p> {
    book: &'p Book,
    /// Each formula of the page, with the author's macros expanded.
    formulas: Vec<String>,
    /// How many styles are open.
    styles: usize,
    /// What has been met, for the caller to take.
    pub encounters: Vec<Encounter<'p>>,
}

impl<'p> Transcriber<'p> {
    /// Starts on a chapter.
    pub fn new(book: &'p Book, chapter: usize, page: &Page) -> Self {
        let own = &book.manuscript.chapters[chapter];
        let mut macros = book.manuscript.macros.share(1, own.source.text.len());

        // A definition lasts from its place on. Formulas outside the text come last.
        let mut order: Vec<usize> = (0..page.formulas.len()).collect();
        order.sort_by_key(|&at| own.formulas.get(at).map_or(usize::MAX, |own| own.tex.start));

        let mut formulas = vec![String::new(); order.len()];
        for index in order {
            let written = &page.formulas[index].written;
            let expanded = tex::expand_and_define(written, &mut macros);
            formulas[index] = expanded.as_ref().unwrap_or(written).trim().into();
        }
        Self { book, formulas, styles: 0, encounters: Vec::new() }
    }

    /// A whole line, or a cell.
    pub fn line(&mut self, inlines: &'p [Inline<'p>]) -> Vec<TextPiece> {
        let mut pieces = self.pieces(inlines);

        if let Some(TextPiece::Words(first)) = pieces.first_mut() {
            first.drain(..first.len() - first.trim_ascii_start().len());
        }
        if let Some(TextPiece::Words(last)) = pieces.last_mut() {
            last.truncate(last.trim_ascii_end().len());
        }
        pieces.retain(|piece| !matches!(piece, TextPiece::Words(words) if words.is_empty()));
        pieces
    }

    /// A line that is not on the page as it stands, and in which nothing is to be met.
    pub fn apart(&mut self, inlines: &[Inline]) -> Vec<TextPiece> {
        let formulas = std::mem::take(&mut self.formulas);
        let mut brief =
            Transcriber { book: self.book, formulas, styles: 0, encounters: Vec::new() };
        let pieces = brief.line(inlines);
        self.formulas = brief.formulas;
        pieces
    }

    fn pieces(&mut self, inlines: &'p [Inline<'p>]) -> Vec<TextPiece> {
        let mut pieces = Vec::new();
        self.push_all(inlines, &mut pieces);
        pieces
    }

    fn push_all(&mut self, inlines: &'p [Inline<'p>], to: &mut Vec<TextPiece>) {
        // A tag or a comment may run over several lines of a block.
        let both_raw = |a: &Inline, b: &Inline| matches!((a, b), (Inline::Raw(_), Inline::Raw(_)));
        for run in inlines.chunk_by(both_raw) {
            match run {
                [Inline::Raw(_), ..] => self.push_raw(run, to),
                _ => self.push(&run[0], to),
            }
        }
    }

    fn push(&mut self, inline: &'p Inline<'p>, to: &mut Vec<TextPiece>) {
        match inline {
            Inline::Text(words) => push_words(to, words),
            Inline::Computed(words) => push_words(to, words),
            Inline::Code(code) => to.push(as_code(code)),
            Inline::Name(name) => to.push(as_code(name)),
            Inline::SoftBreak | Inline::HardBreak => push_words(to, " "),
            Inline::Task { is_done } => push_words(to, if *is_done { "☑ " } else { "☐ " }),
            Inline::Styled(_, content) if self.styles == DEEPEST_STYLES => {
                self.push_all(content, to)
            }
            Inline::Styled(style, content) => {
                self.styles += 1;
                to.push(TextPiece::Styled(recorded_style(*style), self.pieces(content)));
                self.styles -= 1;
            }
            Inline::Link(link) => self.push_link(link, to),
            Inline::FootnoteMark { link, .. } => self.push_link(link, to),
            Inline::Image(image) => to.push(self.picture(&image.source, &image.alt)),
            Inline::Raw(_) => self.push_raw(std::slice::from_ref(inline), to),
            Inline::Formula { formula, mark, .. } => {
                self.push_formula(formula, to);
                if mark.is_some() {
                    push_words(to, TICK);
                }
            }
            Inline::Symbolic(formula) => self.push_formula(formula, to),
            Inline::Anchored { content, .. } => self.push_all(content, to),
            Inline::Tick(tick) => {
                self.encounters.extend(tick.anchor.map(Encounter::Anchor));
                push_words(to, TICK);
            }
            Inline::Figure(figure) => self.push_figure(figure, to),
            Inline::Errata(slot) => self.encounters.extend(match slot.purpose {
                SlotPurpose::Corrections => Some(Encounter::Directive(slot.directive)),
                SlotPurpose::OwnEntry => Some(Encounter::Erratum(slot.directive)),
                SlotPurpose::WhatAndWhen => None,
            }),
        }
    }

    fn push_figure(&mut self, figure: &'p InlineFigure<'p>, to: &mut Vec<TextPiece>) {
        self.encounters.push(Encounter::Directive(figure.errata.directive));
        push_words(to, FIGURE_SIGN);
        self.push_all(&figure.caption, to);
    }

    fn push_formula(&mut self, formula: &'p TexFormula, to: &mut Vec<TextPiece>) {
        if formula.is_blank() {
            return;
        }

        let references = formula.tree.references.iter();
        let referents =
            references.filter_map(|own| self.book.labelled(formula.place.chapter, &own.id));

        self.encounters.push(Encounter::Formula(formula));
        to.push(TextPiece::Formula(RecordedFormula {
            tex: self.formulas.get(formula.place.index).unwrap_or(&formula.written).clone(),
            display: formula.is_display || !formula.numbers.is_empty(),
            references: formula.references.clone(),
            targets: referents.map(|destination| target_of(&destination)).collect(),
            numbers: formula.numbers.iter().map(|own| (own.line, own.text.clone())).collect(),
        }));
    }

    fn push_link(&mut self, link: &'p Hyperlink<'p>, to: &mut Vec<TextPiece>) {
        use LinkRole::{Citation, Footnote, NumberedCitation, Place, Reference};

        let anchor = match &link.destination {
            Destination::Page { anchor, .. } => anchor,
            _ => "",
        };
        if matches!(link.role, Footnote | Citation | NumberedCitation) {
            self.encounters.push(Encounter::Mention(anchor));
        }

        let (target, content) = (target_of(&link.destination), self.pieces(&link.content));
        to.push(match link.role {
            Reference | Place => TextPiece::Reference(target, content),
            NumberedCitation => TextPiece::Citation(anchor.into(), words::plain(&content)),
            Footnote => TextPiece::Footnote(words::plain(&content)),
            _ => TextPiece::Link(target, content),
        });
    }

    fn picture(&self, source: &Destination, alt: &str) -> TextPiece {
        let (source, fingerprint) = match target_of(source) {
            LinkTarget::File(path) => {
                let fingerprint = pictures::fingerprint(&self.book.manuscript.files, &path);
                (path, Some(fingerprint))
            }
            LinkTarget::Outside(address) | LinkTarget::Inside { page: address, .. } => {
                (address, None)
            }
        };
        TextPiece::Picture(RecordedPicture { source, fingerprint, alt: alt.into() })
    }

    fn push_raw(&mut self, run: &'p [Inline<'p>], to: &mut Vec<TextPiece>) {
        let mut html = String::new();
        let mut shown = Vec::new();

        for inline in run {
            let Inline::Raw(raw) = inline else { continue };
            for piece in &raw.pieces {
                match piece {
                    RawPiece::Verbatim(markup) => html.push_str(markup),
                    RawPiece::Id(anchor) if html.trim_end_matches(['"', '\'']).ends_with("id=") => {
                        self.encounters.push(Encounter::Anchor(anchor));
                    }
                    RawPiece::Address { destination, is_image: true } => {
                        shown.push(self.picture(destination, ""));
                    }
                    RawPiece::Address { destination, is_image: false } => {
                        shown.push(TextPiece::Link(target_of(destination), Vec::new()));
                    }
                    RawPiece::Id(_) => {}
                }
            }
        }

        let html = text::single_spaced(&without_comments(&html));
        to.extend((!html.is_empty()).then_some(TextPiece::Html(html)));
        to.append(&mut shown);
    }
}

/// Adds words to a line, in which each run of white space is one space.
fn push_words(to: &mut Vec<TextPiece>, words: &str) {
    if !matches!(to.last(), Some(TextPiece::Words(_))) {
        to.push(TextPiece::Words(String::new()));
    }
    let Some(TextPiece::Words(line)) = to.last_mut() else { return };
    text::push_single_spaced(line, words);
}

fn without_comments(html: &str) -> String {
    let mut kept = String::new();
    let mut start = 0;
    for comment in html::tokens(html).filter(|own| matches!(own.kind, HtmlTokenKind::Comment)) {
        kept += html.get(start..comment.span.start).unwrap_or_default();
        start = comment.span.end;
    }
    kept + &html[start..]
}

fn as_code(code: &str) -> TextPiece {
    TextPiece::Styled(RecordedStyle::Code, vec![TextPiece::Words(code.into())])
}

fn target_of(destination: &Destination) -> LinkTarget {
    match destination {
        Destination::Outside(address) | Destination::Dead(address) => {
            LinkTarget::Outside(address.to_string())
        }
        Destination::Email(address) => LinkTarget::Outside(format!("mailto:{address}")),
        Destination::Page { page, anchor } => {
            LinkTarget::Inside { page: page.to_string(), anchor: anchor.to_string(), id: None }
        }
        Destination::File { path, .. } => LinkTarget::File(path.to_string()),
    }
}

fn recorded_style(style: TextStyle) -> RecordedStyle {
    match style {
        TextStyle::Emphasis | TextStyle::WorkTitle | TextStyle::Inserted => RecordedStyle::Emphasis,
        TextStyle::Strong => RecordedStyle::Strong,
        TextStyle::Struck | TextStyle::Deleted => RecordedStyle::Struck,
        TextStyle::SmallCapitals => RecordedStyle::SmallCapitals,
        TextStyle::Typewriter => RecordedStyle::Code,
        TextStyle::Superscript => RecordedStyle::Superscript,
        TextStyle::Subscript => RecordedStyle::Subscript,
    }
}
