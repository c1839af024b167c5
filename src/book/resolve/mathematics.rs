//! Resolves formulas: fills in their values and the numbers that they refer to.

use super::resolver::ChapterResolver;
use crate::book::brackets::{self, Brackets};
use crate::book::evaluate::Product;
use crate::book::printing::Printed;
use crate::document::{Inline, PagePlace, TexFormula, plain_tex};
use crate::syntax::markdown::tex_argument;
use std::sync::Arc;

/// A formula with its values in it.
struct FilledFormula {
    tex: String,
    /// The same, with the values as prose shows them.
    for_words: String,
}

impl<'a> ChapterResolver<'a> {
    /// A formula where it stands in the text.
    pub fn formula_inline(&mut self, index: usize) -> Inline<'a> {
        let landmark = self.outline.formulas.get(&index).filter(|_| !self.is_copy);
        let anchor = landmark.map(|landmark| landmark.anchor.as_str());
        Inline::Formula { anchor, formula: self.formula(index) }
    }

    /// One of the chapter's formulas.
    pub fn formula(&mut self, index: usize) -> Arc<TexFormula> {
        let offset = self.chapter.formulas[index].tex.start;
        self.formula_once(offset, |resolver, place| resolver.resolve_formula(index, place))
    }

    /// The value of a directive in prose, as mathematics.
    pub fn symbolic_value(&mut self, index: usize, printed: &Printed) -> Inline<'a> {
        let span = self.chapter.spans[index].clone();
        Inline::Symbolic(self.formula_once(span.start, |_, place| TexFormula {
            place,
            written: printed.tex.clone(),
            tex: printed.tex.clone(),
            words: printed.text.clone(),
            is_display: false,
            number: None,
            span,
            exact: 0,
        }))
    }

    /// Makes the formula that starts at an offset, unless it is made already. Copies share it.
    fn formula_once(
        &mut self,
        offset: usize,
        make: impl FnOnce(&mut Self, PagePlace) -> TexFormula,
    ) -> Arc<TexFormula> {
        let next = self.formulas.len();
        let index = *self.formula_at.entry(offset).or_insert(next);
        if index == next {
            let formula = make(self, PagePlace { chapter: self.index, index });
            self.formulas.push(Arc::new(formula));
        }
        self.formulas[index].clone()
    }

    fn resolve_formula(&mut self, index: usize, place: PagePlace) -> TexFormula {
        let formula = &self.chapter.formulas[index];
        let mut pieces = self.chapter.tex_pieces(index);
        let exact = pieces[0].find("ref{").unwrap_or(pieces[0].len());

        // A labelled formula's `\tag` has become its number.
        if formula.id.is_some() {
            blank_first_tag(&mut pieces);
        }
        let filled = self.fill(index, &pieces);

        let as_text = |number: &str| format!("\\text{{{number}}}");
        let tex = self.book.with_numbers(self.index, &filled.tex, as_text);
        let words = self.book.with_numbers(self.index, &filled.for_words, str::to_string);

        TexFormula {
            place,
            written: filled.tex,
            tex: self.report(tex, &formula.tex).unwrap_or_default(),
            words: plain_tex(words.unwrap_or_default().trim()),
            is_display: formula.display,
            number: self.outline.formulas.get(&index).and_then(|own| own.number.clone()),
            span: formula.tex.clone(),
            exact,
        }
    }

    fn fill(&self, index: usize, pieces: &[String]) -> FilledFormula {
        let mut filled = FilledFormula { tex: pieces[0].clone(), for_words: pieces[0].clone() };
        let directives = self.chapter.formulas[index].directives.clone();
        if directives.is_empty() {
            return filled;
        }

        // A value that failed has had its error, and the rest of the formula is still checked.
        let forms = |directive| match self.book.product(self.id(directive)) {
            Some(Product::Printed(printed)) => (printed.tex.as_str(), printed.text.as_str()),
            _ => ("0", "0"),
        };
        let (in_tex, in_words): (Vec<&str>, Vec<&str>) = directives.map(forms).unzip();
        let brackets = brackets::needed(pieces, &in_tex, &self.book.manuscript.settings);

        for (k, piece) in pieces[1..].iter().enumerate() {
            let plain = match brackets[k] {
                Brackets::None => Brackets::None,
                Brackets::Growing | Brackets::Plain => Brackets::Plain,
            };
            filled.tex += &(brackets[k].around(in_tex[k]) + piece);
            filled.for_words += &(plain.around(in_words[k]) + piece);
        }
        filled
    }
}

/// Blanks keep the places that errors point to. A tag that holds a value is left as it is.
fn blank_first_tag(pieces: &mut [String]) {
    for piece in pieces {
        if let Some((tag, _)) = tex_argument(piece, "\\tag") {
            return piece.replace_range(tag.clone(), &" ".repeat(tag.len()));
        }
    }
}
