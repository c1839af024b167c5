//! Resolves a chapter's list of references: the styles, links and formulas in each work's fields.

use super::resolver::ChapterResolver;
use crate::base::diagnostic::Severity;
use crate::book::bibliography::{FieldPlace, ListedWork, LocatedText};
use crate::book::mathematics::ParsedFormula;
use crate::document::{
    Block, BlockBody, CitedWork, Destination, Hyperlink, Inline, LinkRole, TextStyle,
};
use crate::syntax::bibtex::{FieldPiece, FieldStyle};

impl<'a> ChapterResolver<'a> {
    /// The list of the works that the chapter cites, if there are any.
    pub fn cited_works(&mut self) -> Option<Block<'a>> {
        let listed = self.book.manuscript.bibliography.of_chapter(self.index);
        let works: Vec<CitedWork> = listed.iter().map(|work| self.cited_work(work)).collect();
        (!works.is_empty()).then(|| self.identities.block(BlockBody::Works(works)))
    }

    fn cited_work(&mut self, listed: &'a ListedWork) -> CitedWork<'a> {
        let fields = listed.entry.texts.iter().map(|(field, LocatedText { pieces, place })| {
            (*field, self.field_inlines(pieces, place))
        });
        CitedWork {
            anchor: listed.anchor(),
            number: listed.number,
            year: &listed.year,
            work: &listed.entry.work,
            fields: fields.collect(),
        }
    }

    fn field_inlines(&mut self, pieces: &'a [FieldPiece], place: &FieldPlace) -> Vec<Inline<'a>> {
        let mut inlines = Vec::new();

        for piece in pieces {
            match piece {
                FieldPiece::Words(words) => inlines.push(Inline::Text(words)),
                FieldPiece::Styled(style, content) => {
                    inlines.push(Inline::Styled(
                        text_style(*style),
                        self.field_inlines(content, place),
                    ));
                }
                FieldPiece::Link { address, content } => {
                    let content = self.field_inlines(content, place);
                    let (role, destination) = (LinkRole::Authored, Destination::Outside(address));
                    inlines.push(Hyperlink { role, destination, title: "", content }.into());
                }
                FieldPiece::Citation(keys) => inlines.extend(self.citation_in_field(keys)),
                FieldPiece::Formula(tex) => inlines.push(self.field_formula(tex, place)),
                FieldPiece::Unknown { name, content, .. } => {
                    self.problems.push(place.unknown_command(name));
                    inlines.extend(self.field_inlines(content, place));
                }
            }
        }
        inlines
    }

    /// Bad TeX in a work stops no build, and is shown as it is written.
    fn field_formula(&mut self, tex: &'a str, place: &FieldPlace) -> Inline<'a> {
        match ParsedFormula::apart(tex, &mut self.book.manuscript.macros.clone()) {
            Ok(parsed) => self.formula_apart(&parsed),
            Err(error) => {
                self.problems.push(place.or_here(error.with_severity(Severity::Warning)));
                Inline::Text(tex)
            }
        }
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
