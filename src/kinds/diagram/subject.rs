//! A diagram as the subject of a figure. Each shape is one part.

use super::drawing::{self, COLOURS, SQUARES};
use super::model::{Diagram, PlaneShape, ShapeSort};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::wording::{abridged, decimal_cell, spoken};
use crate::figure::{Marks, Show, Subject, Table, TableCell, words};
use crate::maths::grid::Cell;
use crate::scene::Scene;
use std::sync::Arc;

const ALT: Label = Label::new("alt_diagram", "A diagram: {shapes}");
const POINT: Label = Label::new("alt_point", "point {label} at {points}");
const SEGMENT: Label = Label::new("alt_segment", "segment {label} with ends {points}");
const ARROW: Label = Label::new("alt_arrow", "arrow {label} through {points}");
const POLYGON: Label = Label::new("alt_polygon", "polygon {label} with corners {points}");
const CIRCLE: Label = Label::new("alt_circle", "circle {label} of radius {radius} about {points}");
const ARC: Label =
    Label::new("alt_arc", "arc {label} of radius {radius} about {points}, from {from}° to {to}°");
const TEXT: Label = Label::new("alt_text", "“{label}” at {points}");

pub const LABELS: &[Label] = &[ALT, POINT, SEGMENT, ARROW, POLYGON, CIRCLE, ARC, TEXT];

fn described(shape: &PlaneShape, labels: &Labels) -> String {
    let label = match shape.sort {
        ShapeSort::Point => POINT,
        ShapeSort::Segment => SEGMENT,
        ShapeSort::Arrow => ARROW,
        ShapeSort::Polygon => POLYGON,
        ShapeSort::Circle => CIRCLE,
        ShapeSort::Arc => ARC,
        ShapeSort::Label => TEXT,
    };

    let point = |[x, y]: &[Value; 2]| format!("({}, {})", spoken(x), spoken(y));
    let points = abridged(shape.points.iter().map(point), 100, ", ");
    let [radius, from, to] =
        [0, 1, 2].map(|k| shape.measures.get(k).map(spoken).unwrap_or_default());

    let text = shape.label.words();
    let gaps =
        [("label", &*text), ("points", &points), ("radius", &radius), ("from", &from), ("to", &to)];
    let words = labels.fill(label, &gaps);
    crate::base::text::single_spaced(&words)
}

impl Diagram {
    fn part_named(&self, item: &Value) -> Outcome<Cell> {
        let Some(shape) = item.object::<PlaneShape>() else {
            return Ok((item.position(self.shapes.len())?, 0));
        };
        let row = shape.row();
        match self.shapes.iter().position(|own| own.row() == row) {
            Some(place) => Ok((place, 0)),
            None => bail!("this diagram does not draw that {}", shape.sort.name()),
        }
    }
}

impl Subject for Diagram {
    fn noun(&self) -> &'static str {
        "a diagram"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(Arc::new(self.clone())))
    }

    fn size(&self) -> (usize, usize) {
        (self.shapes.len(), 1)
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        drawing::draw(self, marks).scene
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let shapes = self.shapes.iter().map(|own| described(own, labels));
        labels.fill(ALT, &[("shapes", &abridged(shapes, 40, "; "))])
    }

    fn table(&self, _: &Marks) -> Table {
        let row = |shape: &PlaneShape| {
            let label = if shape.label.is_empty() {
                TableCell::Blank
            } else {
                TableCell::Text(shape.label.words())
            };
            let numbers = shape.points.iter().flatten().chain(&shape.measures).map(decimal_cell);
            [TableCell::Text(shape.sort.name().into()), label].into_iter().chain(numbers).collect()
        };
        Table { rows: self.shapes.iter().map(row).collect() }
    }

    fn stored(&self) -> Stored {
        self.record()
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[("colours", COLOURS), ("grid", SQUARES), ("colors", COLOURS)]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["mark"]
    }

    fn parts_named(&self, items: &[Value]) -> Option<Outcome<Vec<Cell>>> {
        Some(items.iter().map(|item| self.part_named(item)).collect())
    }

    fn omission(&self, show: Show, _: &Marks) -> Option<String> {
        let is_lost = show == SQUARES && !drawing::has_room_for_squares(self);
        is_lost.then(|| "this diagram's unit is too small for a grid of unit squares".into())
    }

    fn flaw(&self, marks: &Marks) -> Option<Diagnostic> {
        let is_labelled = self.shapes.iter().any(|shape| !shape.label.is_empty());
        let crowded = is_labelled.then(|| drawing::draw(self, marks).crowded)??;
        let message = format!("the label `{}` touches a line or another label", crowded.written());
        Some(
            Diagnostic::warning(message)
                .help("give the diagram a larger `scale=`, or place it with `label(…)`"),
        )
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let rows = words::changed_rows(&self.stored(), &other.stored());
        Some(rows.into_iter().map(|row| (row, 0)).collect())
    }

    fn has_cells(&self) -> bool {
        false
    }

    fn is_abridged(&self) -> bool {
        self.shapes.iter().map(|shape| shape.points.len()).sum::<usize>() > 1000
    }
}
