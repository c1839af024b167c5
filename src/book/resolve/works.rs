//! Resolves a chapter's list of references: the styles, links and formulas in each work's fields.

use super::resolver::ChapterResolver;
use crate::base::diagnostic::{Outcome, Severity};
use crate::book::bibliography::{FieldPlace, ListedWork};
use crate::book::mathematics::ParsedFormula;
use crate::document::{
    Block, BlockBody, CitedWork, Destination, Hyperlink, Inline, LinkRole, TextStyle,
};
use crate::syntax::bibtex::{FieldPiece, FieldStyle};
use crate::syntax::tex::Macros;

impl<'a> ChapterResolver<'a> {
    /// The list of the works that the chapter cites, if there are any.
    pub fn cited_works(&mut self) -> Option<Block<'a>> {
        let manuscript = &self.book.manuscript;
        let listed = manuscript.bibliography.of_chapter(self.index);

        let mut resolver =
            WorkResolver { chapter: self, macros: manuscript.macros.share(usize::MAX, 0) };
        let works: Vec<CitedWork> = listed.iter().map(|work| resolver.work(work)).collect();
        (!works.is_empty()).then(|| self.identities.block(BlockBody::Works(works)))
    }
}

struct WorkResolver<'r, 'a> {
    chapter: &'r mut ChapterResolver<'a>,
    /// The book's. One copy serves a whole list, since it counts what its macros produce.
    macros: Macros,
}

impl<'a> WorkResolver<'_, 'a> {
    fn work(&mut self, listed: &'a ListedWork) -> CitedWork<'a> {
        let texts = listed.entry.texts.iter();
        let fields = texts.map(|(field, text)| (*field, self.inlines(&text.pieces, &text.place)));
        CitedWork {
            anchor: listed.anchor(),
            number: listed.number,
            names: &listed.names,
            year: &listed.year,
            work: &listed.entry.work,
            fields: fields.collect(),
        }
    }

    fn inlines(&mut self, pieces: &'a [FieldPiece], place: &FieldPlace) -> Vec<Inline<'a>> {
        let mut inlines = Vec::new();

        for piece in pieces {
            match piece {
                FieldPiece::Words(words) => inlines.push(Inline::Text(words)),
                FieldPiece::Styled(style, content) => {
                    inlines.push(Inline::Styled(text_style(*style), self.inlines(content, place)));
                }
                FieldPiece::Link { address, content } => {
                    let content = self.inlines(content, place);
                    let (role, destination) = (LinkRole::Authored, Destination::Outside(address));
                    inlines.push(Hyperlink { role, destination, title: "", content }.into());
                }
                FieldPiece::Citation(keys) => inlines.extend(self.chapter.citation_in_field(keys)),
                FieldPiece::Formula(tex) => {
                    inlines.push(self.formula(tex).unwrap_or_else(|error| {
                        // Released books have such works, so this cannot be an error.
                        let warning = error.with_severity(Severity::Warning);
                        self.chapter.problems.push(place.locate(tex, warning));
                        Inline::Code(tex)
                    }))
                }
                FieldPiece::Unknown { name, written, content } => match self.formula(written) {
                    Ok(formula) => inlines.push(formula),
                    Err(_) => {
                        self.chapter.problems.push(place.unknown_command(name));
                        inlines.extend(self.inlines(content, place));
                    }
                },
            }
        }
        inlines
    }

    fn formula(&mut self, tex: &str) -> Outcome<Inline<'a>> {
        Ok(self.chapter.formula_apart(&ParsedFormula::apart(tex, &mut self.macros)?))
    }
}

fn text_style(style: FieldStyle) -> TextStyle {
    match style {
        FieldStyle::Emphasis => TextStyle::Emphasis,
        FieldStyle::Bold => TextStyle::Strong,
        FieldStyle::SmallCapitals => TextStyle::SmallCapitals,
        FieldStyle::Typewriter => TextStyle::Typewriter,
        FieldStyle::Superscript => TextStyle::Superscript,
        FieldStyle::Subscript => TextStyle::Subscript,
    }
}
