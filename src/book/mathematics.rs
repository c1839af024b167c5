//! Parses each formula of a chapter, once, with its values in it and the macros of its place.

use super::brackets;
use super::chapter::Chapter;
use super::product::Product;
use crate::base::diagnostic::{Diagnostic, Outcome, Severity, bail};
use crate::base::source::Span;
use crate::syntax::tex::{self, Macros, MathTree};
use std::sync::Arc;

/// The longest formula, with its values in it.
const MOST_BYTES: usize = 300_000;

/// The mathematics of one chapter.
pub struct ChapterMathematics {
    /// In the order of [`Chapter::formulas`].
    pub formulas: Vec<ParsedFormula>,
    pub title: FrontPhrase,
    pub subtitle: FrontPhrase,
    pub summary: FrontPhrase,
    pub description: FrontPhrase,
    /// They are reported with the rest of the chapter's text, so they never hold up its figures.
    pub problems: Vec<Diagnostic>,
}

/// A formula, parsed. The spans of its labels, tags and references are those of its chapter.
#[derive(Default)]
pub struct ParsedFormula {
    /// With its values filled in.
    pub written: String,
    /// `None` if the TeX is bad.
    pub tree: Option<Arc<MathTree>>,
    pub places: TexPlaces,
    /// Whether one of its values has failed, and stands as 0.
    pub lacks_a_value: bool,
}

/// Each run of the author's own TeX in a formula: where it starts once the values are filled in,
/// and where it stands in the chapter.
#[derive(Default)]
pub struct TexPlaces(Vec<(usize, Span)>);

/// Text from front matter, in which only mathematics is special.
#[derive(Default)]
pub struct FrontPhrase {
    pub parts: Vec<PhrasePart>,
    /// All of it as plain text.
    pub words: String,
}

/// Part of a [`FrontPhrase`].
pub enum PhrasePart {
    Text(String),
    Formula(ParsedFormula),
}

/// A formula's TeX with its values in it.
struct FilledTex {
    tex: String,
    places: TexPlaces,
}

impl ChapterMathematics {
    /// A definition lasts from its place to the end of the chapter. Front matter has them all.
    pub fn parse(chapter: &Chapter, products: &[Option<Product>], mut macros: Macros) -> Self {
        let mut problems = Vec::new();

        // The formulas of captions are listed after those of the text.
        let mut order: Vec<usize> = (0..chapter.formulas.len()).collect();
        order.sort_by_key(|&index| chapter.formulas[index].tex.start);

        let mut formulas = Vec::new();
        formulas.resize_with(order.len(), ParsedFormula::default);
        for index in order {
            let filled = FilledTex::of(chapter, index, products, &macros);
            let tree = filled.parse(&mut macros, &mut problems);
            let tree = tree.map_err(|error| problems.push(error)).ok().map(Arc::new);
            let mut values = products[chapter.formulas[index].directives.clone()].iter();
            formulas[index] = ParsedFormula {
                written: chapter.unlabelled(index, filled.tex),
                tree,
                places: filled.places,
                lacks_a_value: values.any(Option::is_none),
            };
        }

        let front = &chapter.front;
        let [title, subtitle, summary, description] =
            [&front.title, &front.subtitle, &front.summary, &front.description]
                .map(|text| FrontPhrase::parse(&text.0, chapter, &mut macros, &mut problems));

        let problems = problems.into_iter().map(|own| own.within(&chapter.source)).collect();
        Self { formulas, title, subtitle, summary, description, problems }
    }
}

impl ParsedFormula {
    /// Parses a formula that is not in a chapter's text. An error has no place.
    pub fn apart(written: &str, macros: &mut Macros) -> Outcome<Self> {
        if written.len() > MOST_BYTES {
            bail!("this formula is past the limit of {MOST_BYTES} bytes");
        }

        let tree = tex::parse(written, macros).map_err(Diagnostic::unplaced)?;
        if !tree.references.is_empty() {
            bail!("only a formula in a chapter's text can refer to a number");
        }
        Ok(Self { written: written.into(), tree: Some(tree.into()), ..Self::default() })
    }
}

impl TexPlaces {
    /// Where a span of the TeX stands in the chapter. Any part of a value stands for all of it.
    pub fn of(&self, span: &Span) -> Span {
        let run = |at: usize| self.0.partition_point(|own| own.0 <= at).saturating_sub(1);
        let offset = |run: usize, at: usize| {
            self.0.get(run).map_or(0, |(start, piece)| (piece.start + at - start).min(piece.end))
        };

        let last = run(span.end.saturating_sub(1).max(span.start));
        let end = match (self.0.get(last), self.0.get(last + 1)) {
            (Some((start, piece)), Some((_, next))) if span.end > start + piece.len() => next.start,
            _ => offset(last, span.end.max(span.start)),
        };
        offset(run(span.start), span.start)..end
    }
}

impl FilledTex {
    fn of(chapter: &Chapter, index: usize, products: &[Option<Product>], macros: &Macros) -> Self {
        let formula = &chapter.formulas[index];
        let mut pieces = chapter.labelled_pieces(index);
        if formula.directives.is_empty() {
            let places = TexPlaces(vec![(0, formula.tex.clone())]);
            return Self { tex: pieces.swap_remove(0), places };
        }

        // A value that failed has had its error, and the rest of the formula is still checked.
        let value = |directive: usize| match &products[directive] {
            Some(Product::Printed(printed)) => printed.tex.as_str(),
            _ => "0",
        };
        let values: Vec<&str> = formula.directives.clone().map(value).collect();
        let brackets = brackets::needed(&pieces, &values, macros);

        let mut filled = Self { tex: String::new(), places: TexPlaces::default() };
        let mut start = formula.tex.start;
        for (k, piece) in pieces.iter().enumerate() {
            filled.places.0.push((filled.tex.len(), start..start + piece.len()));
            filled.tex += piece;
            if let Some(value) = values.get(k) {
                filled.tex += &brackets[k].around(value);
                start = chapter.spans[formula.directives.start + k].end;
            }
        }
        filled
    }

    fn parse(&self, macros: &mut Macros, warnings: &mut Vec<Diagnostic>) -> Outcome<MathTree> {
        if self.tex.len() > MOST_BYTES {
            let whole = self.places.of(&(0..self.tex.len()));
            bail!(whole => "with its values, this formula is past the limit of {MOST_BYTES} bytes");
        }
        if let Some(comment) = tex::doubtful_comment(&self.tex) {
            let warning = Diagnostic::warning("`%` starts a comment, so this is not shown");
            warnings
                .push(warning.at(self.places.of(&comment)).help("write `\\%` for a per cent sign"));
        }

        let mut tree = tex::parse(&self.tex, macros).map_err(|error| {
            let span = self.places.of(error.place().unwrap_or(&(0..self.tex.len())));
            let error = error.unplaced().at(span);
            if self.tex.contains('\\') {
                return error;
            }
            error.or_help("if this is no formula, write `\\$` for a dollar sign")
        })?;

        for line in &mut tree.lines {
            let labels = line.label.iter_mut().map(|label| &mut label.span);
            for span in labels.chain(line.tag.iter_mut().map(|tag| &mut tag.span)) {
                *span = self.places.of(span);
            }
        }
        for reference in &mut tree.references {
            reference.span = self.places.of(&reference.span);
        }
        Ok(tree)
    }
}

impl FrontPhrase {
    /// Bad TeX stays as it is written, with a warning, since released books have had it so.
    fn parse(
        text: &str,
        chapter: &Chapter,
        macros: &mut Macros,
        warnings: &mut Vec<Diagnostic>,
    ) -> Self {
        let mut phrase = Self::default();
        let mut start = 0;

        for found in tex::formulas_in(text) {
            let written = &text[found.tex];
            match ParsedFormula::apart(written, macros) {
                Ok(formula) => {
                    phrase.push_text(&text[start..found.whole.start]);
                    phrase.words.extend(formula.tree.as_ref().map(|tree| tree.words(&[])));
                    phrase.parts.push(PhrasePart::Formula(formula));
                    start = found.whole.end;
                }
                Err(error) => {
                    let at = chapter.source.text.find(written);
                    let span = at.map_or(0..0, |at| at..at + written.len());
                    let warning = error.with_severity(Severity::Warning);
                    warnings.push(warning.at(span).note("it is shown as it is written"));
                }
            }
        }

        phrase.push_text(&text[start..]);
        phrase
    }

    fn push_text(&mut self, text: &str) {
        if !text.is_empty() {
            self.words += text;
            self.parts.push(PhrasePart::Text(text.into()));
        }
    }
}
