//! Turns finished figures into the plain data of a document.
//!
//! This is all that the book, its pages and its editions know of what a figure holds.

use crate::base::labels::{self, Labels};
use crate::directive::call::Call;
use crate::directive::figure::{Finished, SolutionPlace};
use crate::document::{CellChange, DataFile, Drawing, Inline, KeyMeaning, Picture, Plate};
use crate::draw;
use crate::figure::record::{Record, changed_cells};
use crate::figure::{Figure, Highlight, Show, Subject, formats};
use crate::maths::check::square;
use crate::maths::grid::Cell;

/// Whether the data pasted after a directive may hold symbols.
pub fn reads_symbols(call: &Call) -> bool {
    call.kind.name == "form"
}

/// The author's alt text, or else one made from the figure's data.
pub fn alt_text(call: Option<&Call>, finished: &Finished, labels: &Labels) -> String {
    match call.and_then(|call| call.get("alt")) {
        Some(alt) => alt.text(),
        None => described(&finished.figure, labels),
    }
}

fn described(figure: &Figure, _labels: &Labels) -> String {
    draw::alt_text(figure)
}

fn drawn(figure: &Figure, alt: &str, _labels: &Labels) -> Drawing {
    Drawing { svg: draw::inline(figure, alt) }
}

/// Draws a figure where its directive stands.
pub fn drawing(call: &Call, finished: &Finished, labels: &Labels) -> Drawing {
    drawn(&finished.figure, &alt_text(Some(call), finished, labels), labels)
}

/// What a figure's tints mean.
pub fn key(finished: &Finished, _labels: &Labels) -> Vec<KeyMeaning> {
    let tints = finished.figure.marks.highlights.iter().zip(1..);
    tints
        .filter(|(highlight, _)| !highlight.meaning.is_empty())
        .map(|(highlight, tint)| KeyMeaning { tint, meaning: highlight.meaning.clone() })
        .collect()
}

/// A figure on a line of its own. `name` is that of its snapshot.
pub fn picture(call: &Call, finished: &Finished, name: &str, labels: &Labels) -> Picture {
    let figure = &finished.figure;
    let data_file = data_path(figure, name);
    let is_whole = data_file.is_none();

    let is_walk = matches!(figure.kind.as_str(), "tour" | "magic");
    let shows_every_step = figure.marks.shows(Show::Numbers) && figure.marks.hidden.is_empty();

    Picture {
        drawing: drawing(call, finished, labels),
        key: key(finished, labels),
        rows: is_whole.then(|| figure.visible().subject.rows()),
        data_file,
        has_steps: is_whole && is_walk && shows_every_step,
        search_words: search_words(call, figure, labels),
    }
}

/// A figure's kind, size, name, method and id, and the order and sum of a magic square.
fn search_words(call: &Call, figure: &Figure, labels: &Labels) -> String {
    let naming = call
        .arguments
        .iter()
        .filter(|argument| matches!(argument.key.as_str(), "" | "method" | "id"));
    let mut words: Vec<String> = naming.map(|argument| argument.raw.clone()).collect();

    if let Subject::Grid(matrix) = &figure.subject
        && let Some(grid) = matrix.small()
        && grid.is_square()
        && square::equal_lines(grid).is_ok()
    {
        let order = grid.rows().to_string();
        let sum = square::row_sums(grid)[0].to_string();
        words.push(labels.fill(labels::ORDER_AND_SUM, &[("order", &order), ("sum", &sum)]));
    }
    format!("{} {}", figure.kind, words.join(" "))
}

fn data_path(figure: &Figure, name: &str) -> Option<String> {
    let is_grid = matches!(figure.subject, Subject::Grid(_));
    let is_too_large = is_grid && !draw::is_readable(figure.subject.size());
    is_too_large.then(|| format!("quadrille/data/{name}.csv"))
}

/// The data of a figure, if it is too large to draw in full.
pub fn data_file(finished: &Finished, name: &str) -> Option<DataFile> {
    let path = data_path(&finished.figure, name)?;
    Some(DataFile { path, csv: formats::csv(&finished.figure) })
}

/// Whether a puzzle's solution is hidden under it.
pub fn has_folded_solution(call: &Call) -> bool {
    matches!(SolutionPlace::of(call), Ok(SolutionPlace::Folded))
}

/// Whether a puzzle's solution is on the page of solutions.
pub fn has_solution_at_end(call: &Call) -> bool {
    matches!(SolutionPlace::of(call), Ok(SolutionPlace::End))
}

/// Draws a puzzle with its solution.
pub fn solved(finished: &Finished, labels: &Labels) -> Drawing {
    let mut figure = finished.figure.clone();
    figure.marks.show.insert(Show::Solution);
    drawn(&figure, &described(&figure, labels), labels)
}

/// A figure as an edition keeps it.
pub fn record(finished: &Finished) -> Record {
    Record::of(&finished.figure)
}

/// A figure as it is or as it once was, to be shown beside another.
#[derive(Clone)]
pub struct FigureVersion(Figure);

impl FigureVersion {
    /// A figure of the book.
    pub fn current(finished: &Finished) -> Self {
        Self(finished.figure.clone())
    }

    /// A stored figure, unless its record is damaged.
    pub fn stored(record: &Record) -> Option<Self> {
        record.figure().ok().map(Self)
    }
}

/// One side of a comparison. A side with no figure is left out.
pub struct ComparedSide<'a> {
    pub figure: Option<FigureVersion>,
    pub caption: Vec<Inline<'a>>,
}

/// Two versions of a figure, with the cells that changed as their only tint.
pub fn comparison<'a>(
    before: ComparedSide<'a>,
    after: ComparedSide<'a>,
    labels: &Labels,
) -> Vec<Plate<'a>> {
    let changed = match (&before.figure, &after.figure) {
        (Some(FigureVersion(old)), Some(FigureVersion(new))) => {
            changed_cells(&old.subject.rows(), &new.subject.rows()).unwrap_or_default()
        }
        _ => Vec::new(),
    };

    let plate = |side: ComparedSide<'a>| {
        let FigureVersion(mut figure) = side.figure?;
        let change = (!changed.is_empty()).then(|| mark_change(&mut figure, &changed, labels));
        let drawing = drawn(&figure, &described(&figure, labels), labels);
        Some(Plate { anchor: None, drawing, caption: side.caption, change })
    };
    [before, after].into_iter().filter_map(plate).collect()
}

fn mark_change(figure: &mut Figure, cells: &[Cell], labels: &Labels) -> CellChange {
    // A tint over nearly the whole figure would point at nothing.
    let (rows, columns) = figure.subject.size();
    let is_nearly_all = rows > 1 && cells.len() > 20 && 10 * cells.len() > 9 * rows * columns;

    figure.marks.highlights.clear();
    if !is_nearly_all {
        figure.marks.highlights.push(Highlight { meaning: String::new(), cells: cells.to_vec() });
    }

    let label = if cells.len() == 1 { labels::CELL_CHANGED } else { labels::CELLS_CHANGED };
    let words = labels.fill(label, &[("count", &cells.len().to_string())]);
    CellChange { words, is_tinted: !is_nearly_all }
}
