//! The things that directives and numbered lines make.

use super::current::ThingSite;
use super::transcript::TICK;
use crate::book::outline::{LineNumberSource, NumberSite, Series};
use crate::book::product::Product;
use crate::book::{Book, DirectiveId};
use crate::directive::finish::SolutionPlace;
use crate::document::{FigureBlock, TexFormula};
use crate::guard::format1::{Record, value};
use crate::guard::format2::{RecordedLine, Thing, ThingForm};
use crate::syntax::tex::{MathNode, words_of};
use std::collections::HashMap;

/// A thing, and where it stands.
pub struct SitedThing {
    pub thing: Thing,
    pub site: ThingSite,
}

impl SitedThing {
    /// Text that no directive makes.
    pub fn plain(form: ThingForm, offset: usize) -> Self {
        Self { thing: Thing::of(form), site: ThingSite { offset, ..ThingSite::default() } }
    }

    /// What a directive makes, with its name, number and anchor.
    pub fn of_directive(book: &Book, id: DirectiveId, form: ThingForm) -> Self {
        let chapter = &book.manuscript.chapters[id.chapter];
        let mut sited = Self::plain(form, chapter.spans[id.index].start);
        let Some(call) = book.manuscript.call(id) else { return sited };
        let Self { thing, site } = &mut sited;

        site.origin = Some(NumberSite::Directive(id.index));
        site.is_pinned = call.has("number");

        let name = call.name.as_ref().map(|(name, _)| name.as_str());
        let name = if thing.is_value() { name } else { call.id() };
        let lead = call.lead.as_ref().filter(|_| thing.is_value());
        let unnamed = lead.map_or(book.key(id), |lead| chapter.source.slice(&lead.span));
        thing.key = name.unwrap_or(unnamed).into();
        thing.named = name.is_some();

        if let Some(landmark) = book.landmark(id) {
            let series = landmark.series.filter(|_| landmark.number.is_some());
            thing.series = series.map_or("", Series::label).into();
            thing.number = landmark.number.clone();

            // Only a value that has an id, and stands in prose, has an element of its own.
            if !thing.is_value() || (thing.named && !chapter.is_in_formula(id.index)) {
                thing.anchors.push(landmark.anchor.clone());
            }
        }
        sited
    }

    /// The figure or value that a directive has computed, if any.
    pub fn computed(book: &Book, id: DirectiveId) -> Option<Self> {
        let form = match book.product(id)? {
            Product::Figure(finished) => ThingForm::Figure(Record::of(&finished.figure)),
            Product::Named(own) => ThingForm::Value { value: value::recorded(own), printed: None },
            Product::Printed(printed) => ThingForm::Value {
                value: value::recorded(&printed.value),
                printed: Some(printed.text.clone()),
            },
            Product::Checked(_) | Product::Listing(_) | Product::Erratum(_) => return None,
        };
        Some(Self::of_directive(book, id, form))
    }

    /// The numbered lines of one of a chapter's formulas.
    pub fn equations(book: &Book, chapter: usize, formula: &TexFormula) -> Vec<Self> {
        let index = formula.place.index;
        let Some(lines) = book.outline.chapters[chapter].formulas.get(&index) else {
            return Vec::new();
        };
        let offset = book.manuscript.chapters[chapter].formulas[index].tex.start;

        // The numbers that a line quotes are no part of what it is.
        let blanks = vec![String::new(); formula.references.len()];
        let mut of_lines = HashMap::new();
        words_of_lines(&formula.tree.row, &blanks, &mut of_lines);

        let mut equations = Vec::new();
        for line in lines.iter().filter(|line| line.source != LineNumberSource::Shown) {
            let words = of_lines.remove(&line.line).unwrap_or_else(|| formula.tree.words(&blanks));
            let Self { mut thing, mut site } = Self::plain(ThingForm::Equation(words), offset);

            thing.key = line.anchors.first().cloned().unwrap_or_default();
            thing.named = !line.anchors.is_empty();
            thing.series = Series::Equation.label().into();
            thing.number = Some(line.number.clone());
            thing.anchors = line.anchors.clone();
            site.origin = Some(NumberSite::Line { formula: index, line: line.line });
            site.is_pinned = line.source == LineNumberSource::Pinned;
            equations.push(Self { thing, site });
        }
        equations
    }
}

/// The plain text of each line of an `align` or the like.
fn words_of_lines(row: &[MathNode], blanks: &[String], found: &mut HashMap<usize, String>) {
    for node in row {
        match node {
            MathNode::Group(inside) => words_of_lines(inside, blanks, found),
            MathNode::Table(table) => {
                for own in &table.rows {
                    let cells = own.cells.iter().map(|cell| words_of(&cell.content, blanks));
                    found.extend(own.line.map(|line| (line, cells.collect())));
                }
            }
            _ => {}
        }
    }
}

/// What stands with a figure beside its caption.
pub fn marks(book: &Book, id: DirectiveId, figure: &FigureBlock) -> Vec<RecordedLine> {
    let claims = figure.mark.held.iter().map(|claim| format!("{TICK} {}", claim.text));
    let origin = figure.mark.origin.map(String::from);
    let alt = book.manuscript.call(id).and_then(|call| call.get("alt")).map(|alt| alt.text());
    let is_solved = book
        .figure(id)
        .is_some_and(|own| matches!(own.solution, SolutionPlace::Folded | SolutionPlace::End));
    let solution = is_solved.then(|| "with its solution".into());
    claims.chain(origin).chain(alt).chain(solution).map(RecordedLine::Mark).collect()
}
