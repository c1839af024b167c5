//! A cube as a value, and as the subject of a figure. Its layers stand one under another.

use super::drawing;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::{Bulk, Object, Value};
use crate::figure::stored::{self, Stored};
use crate::figure::{FigurePanel, Marks, Presentation, Selection, Selector, Subject, Table};
use crate::kinds::grid::described_rows;
use crate::maths::check::cube::lines;
use crate::maths::grid::{Cell, Grid};
use crate::maths::matrix::Matrix;
use crate::scene::Scene;
use std::sync::Arc;

pub const ALT: Label = Label::new("alt_cube", "A cube of order {order}. Layers: {data}");

/// The entries of a cube.
#[derive(Debug, Clone, PartialEq)]
pub struct NumberCube(pub Arc<Grid<i32>>);

impl NumberCube {
    /// Its side.
    pub fn order(&self) -> usize {
        self.0.columns()
    }

    /// One layer, from 0.
    pub fn layer(&self, layer: usize) -> Grid<i32> {
        let order = self.order();
        Grid::from_fn(order, order, |r, c| self.0[(layer * order + r, c)])
    }

    fn matrix(&self) -> Matrix {
        Matrix::Small((*self.0).clone())
    }
}

impl Object for NumberCube {
    fn noun(&self) -> &'static str {
        "a cube"
    }

    fn equals(&self, other: &dyn Object) -> Option<bool> {
        Some(self == other.as_a::<Self>()?)
    }

    fn stored_rows(&self) -> Vec<String> {
        stored::rows(&self.matrix())
    }

    fn bulk(&self) -> Bulk {
        Bulk { weight: 100 + 4 * self.0.cells().len(), ..Bulk::default() }
    }
}

impl Subject for NumberCube {
    fn noun(&self) -> &'static str {
        "a cube"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(Arc::new(self.clone())))
    }

    fn size(&self) -> (usize, usize) {
        self.0.size()
    }

    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene {
        FigurePanel::together(drawing::panels(&self.0, marks, labels))
    }

    fn presentation(&self, marks: &Marks, labels: &Labels) -> Presentation {
        Presentation::Panels(drawing::panels(&self.0, marks, labels))
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let layer = |layer| described_rows(&Matrix::Small(self.layer(layer)));
        let data = (0..self.order()).take(8).map(layer).collect::<Vec<_>>().join(". ");
        labels.fill(ALT, &[("order", &self.order().to_string()), ("data", &data)])
    }

    fn table(&self, _: &Marks) -> Table {
        Table::of_matrix(&self.matrix())
    }

    fn stored(&self) -> Stored {
        Stored::of_rows(self.stored_rows())
    }

    fn properties(&self) -> Vec<&'static str> {
        vec!["order", "constant", "magic", "normal", "perfect"]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark"]
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        let order = self.order();
        if selector.selection == Selection::Number {
            let is_listed = |cell: &Cell| selector.lists(self.0[*cell].into());
            return Ok(self.0.positions().filter(is_listed).collect());
        }
        if selector.selection == Selection::Diagonals && selector.numbers.is_empty() {
            return Ok(lines(order, 3)
                .concat()
                .into_iter()
                .map(|[layer, r, c]| (layer * order + r, c))
                .collect());
        }

        let cells = selector.by_place((order, order))?;
        Ok((0..order)
            .flat_map(|layer| cells.iter().map(move |(r, c)| (layer * order + r, *c)))
            .collect())
    }

    fn parts_named(&self, items: &[Value]) -> Option<Outcome<Vec<Cell>>> {
        let order = self.order();
        let cell = |item: &Value| match item.items()? {
            [layer, r, c] => {
                Ok((layer.position(order)? * order + r.position(order)?, c.position(order)?))
            }
            _ => bail!("a cell of a cube is a layer, a row and a column"),
        };
        Some(items.iter().map(cell).collect())
    }

    fn is_abridged(&self) -> bool {
        self.order() > drawing::READABLE_ORDER
    }
}
