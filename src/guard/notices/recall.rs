//! Turns recorded text back into inlines.

use super::context::NoticeMaker;
use crate::document::{
    Destination, FormulaNumber, Hyperlink, Inline, InlineImage, LinkRole, PagePlace, TexFormula,
    TextStyle,
};
use crate::guard::format2::{
    LinkTarget, RecordedFormula, RecordedPicture, RecordedStyle, TextPiece,
};
use crate::guard::recording::pictures;
use crate::syntax::tex::{self, Macros};
use std::sync::Arc;

impl<'a> NoticeMaker<'a> {
    /// A note as it was last published, with those of its links that still lead somewhere.
    pub fn recalled_note(&self, pieces: &'a [TextPiece]) -> Vec<Inline<'a>> {
        let mut inlines = Vec::new();
        for piece in pieces {
            match piece {
                TextPiece::Styled(style, content) => {
                    inlines.push(Inline::Styled(live_style(*style), self.recalled_note(content)));
                }
                TextPiece::Link(target, content) | TextPiece::Reference(target, content)
                    if !content.is_empty()
                        && let Some(destination) = self.destination(target) =>
                {
                    let (role, content) = (LinkRole::Authored, self.recalled_note(content));
                    inlines.push(Hyperlink { role, destination, title: "", content }.into());
                }
                TextPiece::Html(_) => {}
                _ => inlines.append(&mut self.recalled(piece)),
            }
        }
        inlines
    }

    fn destination(&self, target: &'a LinkTarget) -> Option<Destination<'a>> {
        match target {
            LinkTarget::Outside(address) => Some(Destination::Outside(address)),
            LinkTarget::File(path) => {
                let path = self.book.manuscript.files.assets.get(path)?;
                Some(Destination::File { path, fragment: String::new() })
            }
            LinkTarget::Inside { page, anchor, .. } => self.place_now(page, anchor),
        }
    }

    /// Where an address in an article leads today. An anchor that is lost leaves its page.
    fn place_now(&self, page: &str, anchor: &'a str) -> Option<Destination<'a>> {
        let chapters = &self.history.articles[..self.history.sites.len()];
        let renamed =
            || chapters.iter().position(|own| own.former_pages.iter().any(|own| own == page));
        let chapter = self.book.outline.chapter_at(page).or_else(renamed)?;

        let article = &chapters[chapter];
        let of_things = article.things.iter().flat_map(|thing| &thing.anchors);
        let mut kept = of_things.chain(article.traces.iter().flat_map(|trace| &trace.anchors));
        Some(Destination::page(
            &article.page,
            if kept.any(|own| own == anchor) { anchor } else { "" },
        ))
    }

    /// A piece of text that is quoted. It links nowhere, and its HTML is shown as text.
    pub fn recalled(&self, piece: &TextPiece) -> Vec<Inline<'a>> {
        let all = |pieces: &[TextPiece]| pieces.iter().flat_map(|own| self.recalled(own)).collect();
        match piece {
            TextPiece::Words(words) | TextPiece::Citation(_, words) => {
                vec![Inline::computed(words.clone())]
            }
            TextPiece::Footnote(number) => {
                vec![Inline::Styled(TextStyle::Superscript, vec![Inline::computed(number.clone())])]
            }
            TextPiece::Html(html) => vec![Inline::Name(html.clone())],
            TextPiece::Styled(style, content) => {
                vec![Inline::Styled(live_style(*style), all(content))]
            }
            TextPiece::Link(_, content) | TextPiece::Reference(_, content) => all(content),
            TextPiece::Formula(formula) => vec![formula_of(formula)],
            TextPiece::Picture(picture) => vec![self.picture(picture)],
        }
    }

    /// A picture of which there is no copy is named.
    fn picture(&self, picture: &RecordedPicture) -> Inline<'a> {
        let Some(path) = pictures::file_of(&self.book.manuscript.files, picture) else {
            return Inline::Name(picture.source.clone());
        };
        self.show_picture(path);

        let source = Destination::File { path, fragment: String::new() };
        Inline::Image(Box::new(InlineImage {
            source,
            alt: picture.alt.clone(),
            title: "",
            size: None,
        }))
    }
}

/// TeX that can no longer be read is shown as it is.
fn formula_of<'a>(recorded: &RecordedFormula) -> Inline<'a> {
    let Ok(tree) = tex::parse(&recorded.tex, &mut Macros::default()) else {
        return Inline::Name(recorded.tex.clone());
    };

    let mut references = recorded.references.clone();
    references.resize(tree.references.len(), "?".into());

    let mut numbers = Vec::new();
    for (line, text) in recorded.numbers.iter().filter(|(line, _)| *line < tree.lines.len()) {
        numbers.push(FormulaNumber::new(&tree, *line, text, numbers.is_empty()));
    }

    let formula = TexFormula {
        place: PagePlace::APART,
        written: recorded.tex.clone(),
        words: tree.words(&references),
        tree: Arc::new(tree),
        references,
        is_display: recorded.display,
        numbers,
    };
    Inline::Formula { anchors: Vec::new(), formula: Arc::new(formula), mark: None }
}

fn live_style(style: RecordedStyle) -> TextStyle {
    match style {
        RecordedStyle::Emphasis => TextStyle::Emphasis,
        RecordedStyle::Strong => TextStyle::Strong,
        RecordedStyle::Struck => TextStyle::Struck,
        RecordedStyle::SmallCapitals => TextStyle::SmallCapitals,
        RecordedStyle::Code => TextStyle::Typewriter,
        RecordedStyle::Superscript => TextStyle::Superscript,
        RecordedStyle::Subscript => TextStyle::Subscript,
    }
}
