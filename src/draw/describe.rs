//! Alt text, made from a figure's data.

use crate::base::text;
use crate::figure::{Figure, Show, Subject, Term};
use crate::maths::matrix::Matrix;

const MOST_CHARACTERS: usize = 700;

fn rows_of(matrix: &Matrix) -> String {
    let (rows, columns) = matrix.size();
    let row = |r| {
        (0..columns.min(MOST_CHARACTERS / 2))
            .map(|c| matrix.text((r, c)))
            .collect::<Vec<_>>()
            .join(" ")
    };
    (0..rows.min(MOST_CHARACTERS / columns + 1)).map(row).collect::<Vec<_>>().join("; ")
}

pub fn alt_text(figure: &Figure) -> String {
    let (rows, columns) = figure.subject.size();
    let article =
        if matches!(rows, 11 | 18) || rows.to_string().starts_with('8') { "An" } else { "A" };
    let data = match &figure.visible().subject {
        Subject::Grid(matrix) => {
            // It says only what is drawn: a `magic` figure may be shown because it fails.
            let noun = if figure.marks.shows(Show::Path) || figure.kind == "tour" {
                "board numbered along a path"
            } else {
                "grid"
            };
            format!("{article} {rows} by {columns} {noun}. Rows: {}", rows_of(matrix))
        }
        Subject::Solid(solid) if solid.labels.is_empty() => {
            format!("The {}, without labels", solid.scheme.shape.name())
        }
        Subject::Solid(solid) => {
            let sets: Vec<String> = solid
                .sets()
                .iter()
                .map(|set| set.iter().map(i64::to_string).collect::<Vec<_>>().join(" "))
                .collect();
            let scheme = &solid.scheme;
            format!(
                "The {} with numbered {}. At each {}: {}",
                scheme.shape.name(),
                scheme.label.name(),
                scheme.around.singular(),
                sets.join("; ")
            )
        }
        Subject::Puzzle(puzzle) => {
            let solved =
                if figure.marks.shows(Show::Solution) { ", with its solution" } else { "" };
            format!(
                "{article} {rows} by {columns} {}{solved}. Rows as set: {}",
                puzzle.name(),
                figure.subject.rows().join("; ")
            )
        }
        Subject::Equation(terms) => {
            let term = |term: &Term| match term {
                Term::Sign(sign) => sign.clone(),
                Term::Grid { name, matrix } => format!("{name}[{}]", rows_of(matrix)),
            };
            format!(
                "An equation of grids: {}",
                terms.iter().map(term).collect::<Vec<_>>().join(" ")
            )
        }
    };
    format!(
        "{}{}.",
        if figure.marks.stand_in { "A computed stand-in. " } else { "" },
        text::shorten(&data, MOST_CHARACTERS)
    )
}
