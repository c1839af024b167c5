//! A graph as the subject of a figure. The part (v, v) is a vertex, and (a, b) with a < b an edge.

use super::drawing::{self, ARROWS, DIFFERENCES, DOTS, GraphPlan, NAMES};
use super::model::{LabelledGraph, VertexIndex};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::wording::{abridged, exact_cell, spoken};
use crate::figure::{Marks, Show, Subject, Table, TableCell, words};
use crate::maths::grid::Cell;
use crate::scene::Scene;
use serde_json::Value as Json;
use std::sync::Arc;

const ALT: Label = Label::new("alt_graph", "A graph of order {vertices} and size {edges}: {data}");

pub const LABELS: &[Label] = &[ALT];

/// The figure of a graph.
#[derive(Debug)]
pub struct GraphFigure(pub Arc<LabelledGraph>);

impl GraphFigure {
    fn parts_of(&self, items: &[Value]) -> Outcome<Vec<Cell>> {
        let index = VertexIndex::of(&self.0.names)?;
        let part = |item: &Value| match (index.find(item), item.items()) {
            (Ok(vertex), _) => Ok((vertex, vertex)),
            (_, Ok([from, to])) => {
                let (a, b) = (index.find(from)?, index.find(to)?);
                if !self.0.graph.has_edge(a, b) {
                    bail!("no edge joins {} to {}", from.brief(), to.brief());
                }
                Ok((a.min(b), a.max(b)))
            }
            (Err(error), _) => Err(error),
        };
        items.iter().map(part).collect()
    }
}

impl Subject for GraphFigure {
    fn noun(&self) -> &'static str {
        "a graph"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(self.0.clone()))
    }

    fn size(&self) -> (usize, usize) {
        (self.0.names.len(), self.0.names.len())
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        GraphPlan::best(&self.0, marks).scene()
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let LabelledGraph { graph, names, edge_labels, .. } = &*self.0;
        let shown = self.0.labels.as_ref().filter(|_| !marks.shows(NAMES)).unwrap_or(names);
        let joint = if marks.shows(ARROWS) { '→' } else { '–' };
        let edge = |(place, &[a, b]): (usize, &[usize; 2])| {
            let label = edge_labels
                .as_ref()
                .map(|all| &all[place])
                .filter(|own| !matches!(own, Value::Blank));
            let label = label.map_or(String::new(), |label| format!(" ({})", spoken(label)));
            format!("{}{joint}{}{label}", spoken(&shown[a]), spoken(&shown[b]))
        };

        let lone = (0..graph.order()).filter(|&vertex| graph.neighbours(vertex).is_empty());
        let parts = graph.edges().iter().enumerate().map(edge);
        let data = abridged(parts.chain(lone.map(|vertex| spoken(&shown[vertex]))), 150, ", ");
        let [vertices, edges] = [graph.order(), graph.edges().len()].map(|count| count.to_string());
        labels.fill(ALT, &[("vertices", &vertices), ("edges", &edges), ("data", &data)])
    }

    fn table(&self, _: &Marks) -> Table {
        let LabelledGraph { graph, names, edge_labels, .. } = &*self.0;
        let row = |(place, ends): (usize, &[usize; 2])| {
            let label = edge_labels.as_ref().map(|all| &all[place]);
            ends.iter()
                .map(|&end| &names[end])
                .chain(label)
                .map(exact_cell)
                .collect::<Vec<TableCell>>()
        };
        Table { rows: graph.edges().iter().enumerate().map(row).collect() }
    }

    fn stored(&self) -> Stored {
        self.0.record()
    }

    fn properties(&self) -> Vec<&'static str> {
        "vertices edges vertex_list labels degrees connected bipartite girth diameter"
            .split(' ')
            .collect()
    }

    fn json_fields(&self) -> Vec<(&'static str, Json)> {
        let colours =
            self.0.colours.iter().map(|all| all.iter().map(|own| own.integer().ok()).collect());
        colours.map(|colours| ("colours", colours)).collect()
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[
            ("names", NAMES),
            ("dots", DOTS),
            ("differences", DIFFERENCES),
            ("arrows", ARROWS),
            ("numbers", NAMES),
        ]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["mark"]
    }

    fn parts_named(&self, items: &[Value]) -> Option<Outcome<Vec<Cell>>> {
        Some(self.parts_of(items))
    }

    fn complete(&self, marks: &mut Marks) -> Outcome<()> {
        if marks.shows(DIFFERENCES)
            && (self.0.edge_labels.is_some() || drawing::differences(&self.0).is_none())
        {
            bail!(
                "`differences` needs numbers for `labels=`, and edges with no labels of their own"
            );
        }
        Ok(())
    }

    fn flaw(&self, marks: &Marks) -> Option<Diagnostic> {
        let message = GraphPlan::best(&self.0, marks).flaw()?;
        Some(Diagnostic::warning(message).help("try `layout=circle`, `positions=` or `show=dots`"))
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let (order, edges) = (self.0.names.len(), self.0.graph.edges());
        let part = |row: usize| match row.checked_sub(order).map(|edge| edges[edge]) {
            Some([a, b]) => (a.min(b), a.max(b)),
            None => (row, row),
        };
        Some(words::changed_rows(&self.stored(), &other.stored()).into_iter().map(part).collect())
    }

    fn has_cells(&self) -> bool {
        false
    }

    fn is_abridged(&self) -> bool {
        !drawing::is_readable(&self.0)
    }
}
