//! Turns finished figures into the plain data of a document.

use crate::base::labels::{self, Labels};
use crate::base::paths;
use crate::directive::call::Call;
use crate::directive::finish::Finished;
use crate::document::{
    CellChange, ComputedCell, ComputedPart, ComputedTable, Drawing, Inline, KeyMeaning, LateSvg,
    Picture, Plate, TexFormula,
};
use crate::figure::{Figure, Presentation, TableView, ViewedCell, formats};
use crate::maths::grid::Cell;
use crate::scene::{LetteringPart, svg};
use std::sync::Arc;

/// The author's alt text, or else one made from the figure's data.
pub fn alt_text(call: Option<&Call>, finished: &Finished, labels: &Labels) -> String {
    match call.and_then(|call| call.get("alt")) {
        Some(alt) => alt.text(),
        None => finished.figure.alt_text(labels),
    }
}

/// A figure as one picture.
fn whole(figure: &Arc<Figure>, alt: String, labels: &Labels) -> Drawing {
    let (figure, labels) = (figure.clone(), labels.clone());
    Drawing::Whole(LateSvg::new(move || svg::inline(&figure.scene(&labels), &alt)))
}

/// Draws a figure for a line of its own.
fn drawn(figure: &Arc<Figure>, alt: String, labels: &Labels) -> Drawing {
    match figure.presentation(labels) {
        Presentation::Whole => whole(figure, alt, labels),
        Presentation::Panels(panels) => {
            let svgs = panels.iter().map(|panel| svg::inline(&panel.scene, &panel.alt));
            Drawing::Panels { alt, svgs: svgs.collect() }
        }
        Presentation::Table(TableView { is_numeric, head, rows }) => {
            let cells = |row: &Vec<ViewedCell>| row.iter().map(computed_cell).collect();
            let (head, rows) = (cells(&head), rows.iter().map(cells).collect());
            Drawing::Table(ComputedTable { is_numeric, head, rows }.into())
        }
    }
}

fn computed_cell(ViewedCell { content, tint }: &ViewedCell) -> ComputedCell {
    let part = |part: &LetteringPart| match part {
        LetteringPart::Prose(words) => ComputedPart::Words(words.clone()),
        LetteringPart::Formula { written, tree } => {
            let (written, tree) = (written.clone(), tree.clone());
            ComputedPart::Formula(Box::new(TexFormula { written, tree, ..TexFormula::default() }))
        }
    };
    let parts = content.parts().iter().map(part).collect();
    ComputedCell { parts, tint: tint.map(|tint| tint + 1) }
}

/// Draws a figure in a line of text, where it is always one picture.
pub fn drawing(call: &Call, finished: &Finished, labels: &Labels) -> Drawing {
    whole(&finished.figure, alt_text(Some(call), finished, labels), labels)
}

/// What a figure's tints mean.
pub fn key(finished: &Finished, labels: &Labels) -> Vec<KeyMeaning> {
    let tints = finished.figure.marks.highlights.iter().zip(1..);
    let keys = tints.filter_map(|(highlight, tint)| {
        Some(KeyMeaning { tint, meaning: highlight.meaning.key(labels)? })
    });
    keys.collect()
}

/// A figure on a line of its own. `name` is that of its snapshot.
pub fn picture(call: &Call, finished: &Finished, name: &str, labels: &Labels) -> Picture {
    let figure = &finished.figure;
    let data_file = data_path(figure, name);
    let table = data_file.is_none().then(|| figure.subject.sheet(&figure.marks));

    Picture {
        drawing: drawn(figure, alt_text(Some(call), finished, labels), labels),
        key: key(finished, labels),
        rows: table.as_ref().map(|table| table.lines().join("|")),
        csv: table.filter(|table| !table.is_in_words()).map(|table| formats::csv(&table)),
        data_file,
        has_steps: figure.subject.has_steps(&figure.marks),
        search_words: search_words(call, figure, labels),
    }
}

/// A figure's kind, size, name, method and id, and whatever its subject adds.
fn search_words(call: &Call, figure: &Figure, labels: &Labels) -> String {
    let naming =
        call.all().filter(|argument| matches!(argument.key.as_str(), "" | "method" | "id"));
    let mut words: Vec<String> = naming.map(|argument| argument.raw.clone()).collect();
    words.extend(figure.subject.keywords(labels));
    format!("{} {}", figure.kind, words.join(" "))
}

/// Where the data of a figure is published, if it is too large to draw in full.
pub fn data_path(figure: &Figure, name: &str) -> Option<String> {
    figure.subject.is_abridged().then(|| format!("quadrille/data/{}.csv", paths::portable(name)))
}

/// Draws a puzzle with its solution.
pub fn solved(finished: &Finished, labels: &Labels) -> Drawing {
    let figure = Arc::new(finished.figure.solved());
    drawn(&figure, figure.alt_text(labels), labels)
}

/// One side of a comparison. A side with no figure is left out.
pub struct ComparedSide<'a> {
    pub figure: Option<Figure>,
    pub caption: Vec<Inline<'a>>,
}

/// Two versions of a figure, with the cells that changed as their only tint.
pub fn comparison<'a>(
    before: ComparedSide<'a>,
    after: ComparedSide<'a>,
    labels: &Labels,
) -> Vec<Plate<'a>> {
    let changes = |own: &ComparedSide, other: &ComparedSide| {
        own.figure.as_ref()?.subject.changes(&*other.figure.as_ref()?.subject)
    };
    let changed =
        [changes(&before, &after), changes(&after, &before)].map(Option::unwrap_or_default);
    let is_marked = changed.iter().any(|cells| !cells.is_empty());

    let plate = |(side, changed): (ComparedSide<'a>, Vec<Cell>)| {
        let mut figure = side.figure?;
        if is_marked {
            figure.tint_only(Vec::new());
        }
        let change = (!changed.is_empty()).then(|| mark_change(&mut figure, &changed, labels));
        let alt = figure.alt_text(labels);
        let drawing = drawn(&Arc::new(figure), alt, labels);
        Some(Plate { anchor: None, drawing, caption: side.caption, change })
    };
    [before, after].into_iter().zip(changed).filter_map(plate).collect()
}

fn mark_change(figure: &mut Figure, cells: &[Cell], labels: &Labels) -> CellChange {
    // A tint over nearly the whole figure would point at nothing.
    let (rows, columns) = figure.subject.size();
    let is_nearly_all = rows > 1 && cells.len() > 20 && 10 * cells.len() > 9 * rows * columns;
    figure.tint_only(if is_nearly_all { Vec::new() } else { cells.to_vec() });

    let label = match (figure.subject.has_cells(), cells.len()) {
        (true, 1) => labels::CELL_CHANGED,
        (true, _) => labels::CELLS_CHANGED,
        (false, 1) => labels::PART_CHANGED,
        (false, _) => labels::PARTS_CHANGED,
    };
    let words = labels.fill(label, &[("count", &cells.len().to_string())]);
    CellChange { words, is_tinted: !is_nearly_all }
}
