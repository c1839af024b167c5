//! A solid as a value, and as the subject of a figure.

use super::drawing::{self, FLAT};
use super::sheet;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::{Evaluator, Object, Value};
use crate::figure::stored::Stored;
use crate::figure::{Marks, Presentation, Selection, Selector, Show, Subject, Table, TableCell};
use crate::maths::grid::Cell;
use crate::maths::solid::shape::SolidShape;
use crate::maths::solid::{MAX_LABEL, Scheme, Solid, SolidPart};
use crate::scene::Scene;
use std::sync::Arc;

const ALT_BARE: Label = Label::new("alt_solid_bare", "The {shape}, without labels");
const ALT_LABELLED: Label =
    Label::new("alt_solid", "The {shape} with numbered {parts}. At each {place}: {data}");

const FACES: Label = Label::new("solid_faces", "faces");
const VERTICES: Label = Label::new("solid_vertices", "vertices");
const EDGES: Label = Label::new("solid_edges", "edges");
const CIRCLES: Label = Label::new("solid_circles", "circles");
const FACE: Label = Label::new("solid_face", "face");
const VERTEX: Label = Label::new("solid_vertex", "vertex");
const EDGE: Label = Label::new("solid_edge", "edge");
const CIRCLE: Label = Label::new("solid_circle", "circle");

pub const LABELS: &[Label] = &[
    ALT_BARE,
    ALT_LABELLED,
    FACES,
    VERTICES,
    EDGES,
    CIRCLES,
    FACE,
    VERTEX,
    EDGE,
    CIRCLE,
    shape_label(SolidShape::Tetrahedron),
    shape_label(SolidShape::Cube),
    shape_label(SolidShape::Octahedron),
    shape_label(SolidShape::Dodecahedron),
    shape_label(SolidShape::Icosahedron),
    shape_label(SolidShape::Cuboctahedron),
    shape_label(SolidShape::Compass),
    drawing::FRONT,
    drawing::BACK,
    drawing::NEAR_HALF,
    drawing::FAR_HALF,
];

const fn shape_label(shape: SolidShape) -> Label {
    match shape {
        SolidShape::Tetrahedron => Label::new("solid_tetrahedron", "tetrahedron"),
        SolidShape::Cube => Label::new("solid_cube", "cube"),
        SolidShape::Octahedron => Label::new("solid_octahedron", "octahedron"),
        SolidShape::Dodecahedron => Label::new("solid_dodecahedron", "dodecahedron"),
        SolidShape::Icosahedron => Label::new("solid_icosahedron", "icosahedron"),
        SolidShape::Cuboctahedron => Label::new("solid_cuboctahedron", "cuboctahedron"),
        SolidShape::Compass => Label::new("solid_compass", "compass"),
    }
}

/// The words for one such part, and for several.
fn part_labels(part: SolidPart) -> (Label, Label) {
    match part {
        SolidPart::Faces => (FACE, FACES),
        SolidPart::Vertices => (VERTEX, VERTICES),
        SolidPart::Edges => (EDGE, EDGES),
        SolidPart::Circles => (CIRCLE, CIRCLES),
    }
}

fn spaced(numbers: &[i64]) -> String {
    numbers.iter().map(i64::to_string).collect::<Vec<_>>().join(" ")
}

impl Object for Solid {
    fn noun(&self) -> &'static str {
        "a solid"
    }

    /// Solids are equal if they look the same. Two with no labelling show only their questions.
    fn equals(&self, other: &dyn Object) -> Option<bool> {
        let other = other.as_a::<Self>()?;
        if self.labels.is_empty() {
            return Some(self == other);
        }
        let look = |solid: &Self| (solid.scheme.shape, solid.scheme.label);
        Some(look(self) == look(other) && self.labels == other.labels)
    }

    fn stored_rows(&self) -> Vec<String> {
        if self.labels.is_empty() { Vec::new() } else { vec![spaced(&self.labels)] }
    }
}

#[derive(Debug)]
struct SolidFigure(Arc<Solid>);

/// The figure of a solid.
pub fn subject(solid: Solid) -> Arc<dyn Subject> {
    Arc::new(SolidFigure(Arc::new(solid)))
}

/// The labels in some stored rows, if they are within the limit.
pub fn read_labels(rows: &[String]) -> Option<Vec<i64>> {
    let label =
        |word: &str| word.parse().ok().filter(|label| (-MAX_LABEL..=MAX_LABEL).contains(label));
    rows.iter().flat_map(|row| row.split_whitespace()).map(label).collect()
}

/// Reads a stored solid.
pub fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    fn named<T: Copy>(all: &[(&str, T)]) -> impl Fn(&str) -> Option<T> {
        move |name| all.iter().find(|known| known.0 == name).map(|known| known.1)
    }

    let shape = stored.setting("shape", named(&SolidShape::ALL))?;
    let label = stored.setting("label", named(&SolidPart::ALL))?;
    let around = stored.setting("around", named(&SolidPart::ALL))?;
    let mut scheme = Scheme::new(shape, Some(label), Some(around))?;
    scheme.total = stored.settings.get("total").and_then(|total| total.parse().ok());

    match read_labels(&stored.rows) {
        Some(labels) if labels.is_empty() || labels.len() == scheme.numbers.len() => {
            Ok(subject(Solid { scheme, labels }))
        }
        _ => bail!("its labels do not fit the {}", shape.name()),
    }
}

impl Subject for SolidFigure {
    fn noun(&self) -> &'static str {
        self.0.noun()
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(self.0.clone()))
    }

    /// Its labels make one row.
    fn size(&self) -> (usize, usize) {
        (1, self.0.labels.len())
    }

    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene {
        drawing::scene(&self.0, marks, labels)
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let scheme = &self.0.scheme;
        let shape = labels.fill(shape_label(scheme.shape), &[]);
        if self.0.labels.is_empty() {
            return labels.fill(ALT_BARE, &[("shape", &shape)]);
        }

        let parts = labels.fill(part_labels(scheme.label).1, &[]);
        let place = labels.fill(part_labels(scheme.around).0, &[]);
        let data = self.0.sets().iter().map(|set| spaced(set)).collect::<Vec<_>>().join("; ");
        let gaps = [("shape", &*shape), ("parts", &parts), ("place", &place), ("data", &data)];
        labels.fill(ALT_LABELLED, &gaps)
    }

    fn table(&self, _: &Marks) -> Table {
        Table::of_words(&self.0.stored_rows(), TableCell::read)
    }

    fn presentation(&self, marks: &Marks, labels: &Labels) -> Presentation {
        Presentation::panels_if_wide(drawing::views(&self.0, marks, labels))
    }

    fn sheet(&self, _: &Marks) -> Table {
        sheet::of(&self.0)
    }

    fn stored(&self) -> Stored {
        let scheme = &self.0.scheme;
        Stored::of_rows(self.0.stored_rows())
            .with("shape", scheme.shape.name())
            .with("label", scheme.label.name())
            .with("around", scheme.around.name())
            .with_optional("total", scheme.total.map(|total| total.to_string()))
    }

    fn properties(&self) -> Vec<&'static str> {
        let names =
            "magic total sums count count_rotations labellings faces edges vertices circles";

        // Without a labelling, a total is only what was asked for.
        names.split(' ').filter(|name| *name != "total" || !self.0.labels.is_empty()).collect()
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[("flat", FLAT), ("schlegel", FLAT)]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight"]
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        if selector.selection != Selection::Number {
            bail!("a solid is highlighted by its labels, as in `numbers 1-6`");
        }
        let labels = &self.0.labels;
        let is_listed = |site: &usize| selector.lists(labels[*site]);
        Ok((0..labels.len()).filter(is_listed).map(|site| (0, site)).collect())
    }

    fn omission(&self, _: Show, _: &Marks) -> Option<String> {
        let is_compass = self.0.scheme.shape == SolidShape::Compass;
        is_compass.then(|| "the compass is always drawn as two halves, and never flat".into())
    }

    fn transformed(&self, step: &str, _: &Evaluator) -> Outcome<Option<Arc<dyn Subject>>> {
        Ok((step.replace(['-', ' ', ')'], "") == "mirror").then(|| subject(self.0.reflected())))
    }

    fn transforms(&self) -> &'static str {
        "only `mirror`"
    }
}
