//! Turns finished figures into the plain data of a document.

use crate::base::labels::{self, Labels};
use crate::directive::call::Call;
use crate::directive::finish::Finished;
use crate::document::{CellChange, DataFile, Drawing, Inline, KeyMeaning, Picture, Plate};
use crate::figure::{Figure, formats};
use crate::maths::grid::Cell;
use crate::scene::svg;

/// The author's alt text, or else one made from the figure's data.
pub fn alt_text(call: Option<&Call>, finished: &Finished, labels: &Labels) -> String {
    match call.and_then(|call| call.get("alt")) {
        Some(alt) => alt.text(),
        None => finished.figure.alt_text(labels),
    }
}

fn drawn(figure: &Figure, alt: &str, labels: &Labels) -> Drawing {
    Drawing { svg: svg::inline(&figure.scene(labels), alt) }
}

/// Draws a figure where its directive stands.
pub fn drawing(call: &Call, finished: &Finished, labels: &Labels) -> Drawing {
    drawn(&finished.figure, &alt_text(Some(call), finished, labels), labels)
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

    Picture {
        drawing: drawing(call, finished, labels),
        key: key(finished, labels),
        rows: data_file.is_none().then(|| figure.table().lines()),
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

fn data_path(figure: &Figure, name: &str) -> Option<String> {
    figure.subject.is_abridged().then(|| format!("quadrille/data/{name}.csv"))
}

/// The data of a figure, if it is too large to draw in full.
pub fn data_file(finished: &Finished, name: &str) -> Option<DataFile> {
    let path = data_path(&finished.figure, name)?;
    Some(DataFile { path, csv: formats::csv(&finished.figure.table()) })
}

/// Draws a puzzle with its solution.
pub fn solved(finished: &Finished, labels: &Labels) -> Drawing {
    let figure = finished.figure.solved();
    drawn(&figure, &figure.alt_text(labels), labels)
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
    let changed = match (&before.figure, &after.figure) {
        (Some(old), Some(new)) => new.subject.changes(&*old.subject).unwrap_or_default(),
        _ => Vec::new(),
    };

    let plate = |side: ComparedSide<'a>| {
        let mut figure = side.figure?;
        let change = (!changed.is_empty()).then(|| mark_change(&mut figure, &changed, labels));
        let drawing = drawn(&figure, &figure.alt_text(labels), labels);
        Some(Plate { anchor: None, drawing, caption: side.caption, change })
    };
    [before, after].into_iter().filter_map(plate).collect()
}

fn mark_change(figure: &mut Figure, cells: &[Cell], labels: &Labels) -> CellChange {
    // A tint over nearly the whole figure would point at nothing.
    let (rows, columns) = figure.subject.size();
    let is_nearly_all = rows > 1 && cells.len() > 20 && 10 * cells.len() > 9 * rows * columns;
    figure.tint_only(if is_nearly_all { Vec::new() } else { cells.to_vec() });

    let label = if cells.len() == 1 { labels::CELL_CHANGED } else { labels::CELLS_CHANGED };
    let words = labels.fill(label, &[("count", &cells.len().to_string())]);
    CellChange { words, is_tinted: !is_nearly_all }
}
