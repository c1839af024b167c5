//! A solid for a spreadsheet: a row for each label, which says where on the solid it is.

use crate::figure::{Table, TableCell};
use crate::maths::solid::Solid;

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
pub fn labels_in(csv: &str) -> Option<Vec<i64>> {
    let mut rows = csv.trim().lines().map(|line| line.split([',', ';', '\t']).map(str::trim));
    if !rows.next()?.skip(1).eq(HEADINGS) {
        return None;
    }

    let numbered = rows.map(|mut row| Some((row.next()?.parse().ok()?, row.next()?.parse().ok()?)));
    let mut numbered: Vec<(usize, i64)> = numbered.collect::<Option<_>>()?;
    numbered.sort_unstable();

    let is_complete = numbered.iter().map(|(place, _)| *place).eq(1..=numbered.len());
    is_complete.then(|| numbered.into_iter().map(|(_, label)| label).collect())
}
