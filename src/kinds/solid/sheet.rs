//! A solid for a spreadsheet: a row for each label, which says where on the solid it is.

use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::eval::Value;
use crate::figure::{Table, TableCell};
use crate::maths::solid::Solid;
use crate::syntax::dataset::{self, CellLimit};
use crate::syntax::pasted::{Data, Decimal};

const HEADINGS: [&str; 5] = ["number", "corners", "x", "y", "z"];

/// Each part has its label, the vertices at its corners, and the place of its centre. The vertices
/// are counted from 1, and lie on the unit sphere.
pub fn of(Solid { scheme, labels }: &Solid) -> Table {
    let vertices = &scheme.shape.polyhedron().vertices;
    let headings = [scheme.label.singular()].into_iter().chain(HEADINGS);
    let mut rows = vec![headings.map(|heading| TableCell::Text(heading.into())).collect()];

    for ((corners, &label), place) in scheme.label.of(scheme.shape).iter().zip(labels).zip(1..) {
        let names: Vec<String> = corners.iter().map(|corner| format!("v{}", corner + 1)).collect();
        let centre = |axis: usize| {
            let sum: f64 = corners.iter().map(|&corner| vertices[corner][axis]).sum();
            // Adding zero turns −0 into 0.
            let rounded = (1000.0 * sum / corners.len() as f64).round() / 1000.0 + 0.0;
            TableCell::Text(format!("{rounded:.3}"))
        };

        let mut row = vec![
            TableCell::Integer(place),
            TableCell::Integer(label),
            TableCell::Text(names.join(" ")),
        ];
        row.extend([0, 1, 2].map(centre));
        rows.push(row);
    }
    Table { rows }
}

/// The labels of a sheet that [`of`] wrote, in the order of their parts. `None` for other data.
pub fn labels_in(data: &Data, part: &str) -> Outcome<Option<Vec<Value>>> {
    if !data.text.to_lowercase().contains("corners") {
        return Ok(None);
    }

    let limit = CellLimit { count: 100_000, noun: "cells", cells_each: 1 };
    // The centres are not read, so their decimal mark does not matter.
    let rows = dataset::cells(&Data { decimal: Some(Decimal::Point), ..*data }, limit)?;
    let mut rows = rows.iter().filter(|row| !dataset::is_empty_row(row));
    let columns = rows.find_map(|row| {
        let column = |name| row.iter().position(|cell| cell.text.eq_ignore_ascii_case(name));
        column(part).zip(column("number"))
    });
    let Some((of_places, of_labels)) = columns else { return Ok(None) };

    let rows: Vec<_> = rows.collect();
    let mut labels = vec![None; rows.len()];
    for row in rows {
        let span = dataset::span_of_row(row);
        let value = |column: usize| match row.get(column) {
            Some(cell) => Value::try_from(cell.datum.clone()),
            None => Ok(Value::Blank),
        };

        let place = value(of_places)?.position(labels.len()).at(&span)?;
        if labels[place].replace(value(of_labels)?).is_some() {
            bail!(span => "this row labels {part} {} a second time", place + 1);
        }
    }
    Ok(Some(labels.into_iter().flatten().collect()))
}
