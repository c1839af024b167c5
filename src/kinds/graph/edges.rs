//! An author's own edges, from a list or from a file.

use super::model::LabelledGraph;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Span;
use crate::eval::Value;
use crate::figure::words;
use crate::maths::graph::families::{MOST_EDGES, too_large};
use crate::syntax::dataset::{CellLimit, DataCell, Datum, FirstRow, HeadedRows};
use crate::syntax::pasted::Data;
use std::collections::HashSet;

/// What the first heading of a file of edges is likely to be.
const HEADINGS: [&str; 4] = ["from", "source", "node1", "vertex1"];

/// The graph of a list of pairs. A third item is an edge's label.
pub fn of_value(value: &Value, vertices: Option<Vec<Value>>) -> Outcome<LabelledGraph> {
    let items = value.items().map_err(|_| value.mismatch("a list of edges, as in `[[1, 2]]`"))?;
    if items.len() > MOST_EDGES {
        return Err(too_large().into());
    }

    let row = |item: &Value| match item {
        Value::Record(fields) => fields.entries.iter().map(|own| own.1.clone()).collect(),
        other => other.items().unwrap_or_default().to_vec(),
    };
    of_rows(items.iter().map(row).collect(), vertices, &[])
}

/// The graph of a file with an edge on each line.
pub fn of_data(data: &Data, vertices: Option<Vec<Value>>) -> Outcome<LabelledGraph> {
    let limit = CellLimit { count: MOST_EDGES, noun: "edges", cells_each: 3 };
    let HeadedRows { rows, .. } = HeadedRows::of(data, limit, first_row)?;
    let place = |row: &Vec<DataCell>| row[0].span.start..row[row.len() - 1].span.end;
    let places: Vec<Span> = rows.iter().map(place).collect();

    let rows = rows.iter().map(|row| edge_of(row).at(&place(row))).collect::<Outcome<_>>()?;
    of_rows(rows, vertices, &places).at(&places[0])
}

/// The cells of a line, less the dash of `a -- b`.
fn without_dash(row: &[DataCell]) -> Vec<&DataCell> {
    let is_dash = |cell: &DataCell| ["-", "--", "–", "—", "<->", "↔"].contains(&&*cell.text);
    let mut cells: Vec<&DataCell> = row.iter().collect();
    if cells.len() > 2 && is_dash(cells[1]) {
        cells.remove(1);
    }
    cells
}

fn edge_of(row: &[DataCell]) -> Outcome<Vec<Value>> {
    let row = without_dash(row);
    if row.iter().any(|cell| ["->", "-->", "→", "<-", "←"].contains(&&*cell.text)) {
        return Err(Diagnostic::error("an edge has no direction here")
            .help("write `a -- b`; `show=arrows` draws each edge towards its second vertex"));
    }

    // The vertex `1.10` is a name, and is not `1.1`.
    let value = |(c, cell): (usize, &DataCell)| match &cell.datum {
        Datum::Blank if c < 2 => bail!("an end of this edge has no name"),
        Datum::Number(number) if c < 2 && !number.is_integer() => Ok(Value::from(&*cell.text)),
        datum => datum.clone().try_into(),
    };
    row.into_iter().enumerate().map(value).collect()
}

/// Headings are words that name no vertex, and that are usual or stand over numbers.
fn first_row(rows: &[Vec<DataCell>]) -> FirstRow {
    let first = without_dash(&rows[0]);
    let mut later_ends = rows[1..].iter().flat_map(|row| without_dash(row).into_iter().take(2));
    let recurs = later_ends.any(|end| first.iter().take(2).any(|own| own.text == end.text));
    let is_usual = HEADINGS.contains(&&*first[0].text.to_lowercase());
    let has_dash = first.len() < rows[0].len();
    if (rows.len() == 1 && !is_usual)
        || recurs
        || has_dash
        || !first.iter().all(|cell| cell.is_text())
    {
        return FirstRow::Values;
    }

    let is_over_numbers = |c: usize| rows[1..].iter().all(|row| !row[c].is_text());
    if is_usual || (0..first.len()).any(is_over_numbers) {
        FirstRow::Headings
    } else {
        FirstRow::Unclear
    }
}

fn of_rows(
    rows: Vec<Vec<Value>>,
    vertices: Option<Vec<Value>>,
    places: &[Span],
) -> Outcome<LabelledGraph> {
    let (mut edges, mut labels) = (Vec::new(), Vec::new());
    for (row, number) in rows.iter().zip(1..) {
        let ([from, to] | [from, to, _]) = &row[..] else {
            bail!("edge {number} is not two vertices, or two vertices and a label")
        };
        edges.push([from.clone(), to.clone()]);
        labels.push(row.get(2).cloned().unwrap_or_default());
    }

    let names = vertices.unwrap_or_else(|| met_in(&edges));
    let mut graph = LabelledGraph::of_edges(names, &edges, places)?;
    graph.edge_labels = rows.iter().any(|row| row.len() > 2).then_some(labels);
    Ok(graph)
}

/// The ends of some edges: ascending if all are numbers, and otherwise as they first come.
fn met_in(edges: &[[Value; 2]]) -> Vec<Value> {
    let mut seen = HashSet::new();
    let mut names: Vec<Value> =
        edges.iter().flatten().filter(|name| seen.insert(words::of_value(name))).cloned().collect();
    if names.iter().all(|name| name.number().is_ok()) {
        names.sort_by_key(|name| name.number().ok());
    }
    names
}
