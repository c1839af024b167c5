//! A figure as plain text, which snapshots compare and editions keep. It is enough to draw the figure again.

use super::{Figure, Marks, Subject, Term};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::{Cell, MAX_SIDE};
use crate::maths::matrix::Matrix;
use crate::maths::puzzle::Puzzle;
use crate::maths::solid::shape::SolidShape;
use crate::maths::solid::{MAX_LABEL, Scheme, Solid, SolidPart};
use crate::syntax::pasted::{self, Data};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub kind: String,
    /// What the rows need in order to be read: a puzzle's digits, a solid's shape.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, String>,
    pub rows: Vec<String>,
    #[serde(default)]
    pub marks: Marks,
}

/// Reads rows that Quadrille printed.
pub fn matrix_from(rows: &[impl AsRef<str>]) -> Outcome<Matrix> {
    let width = |row: &str| row.split_whitespace().count();
    let columns = rows.first().map_or(0, |row| width(row.as_ref()));
    if columns == 0
        || columns.max(rows.len()) > MAX_SIDE
        || rows.iter().any(|row| width(row.as_ref()) != columns)
    {
        bail!("the rows do not make a grid");
    }
    let mut cells = rows.iter().flat_map(|row| row.as_ref().split_whitespace());
    Matrix::build((rows.len(), columns), |_| {
        pasted::printed(cells.next().unwrap_or(".")).map_err(Diagnostic::unplaced)
    })
}

/// The cells in which two lists of rows differ. `None` if their shapes differ.
pub fn changed_cells(before: &[impl AsRef<str>], after: &[impl AsRef<str>]) -> Option<Vec<Cell>> {
    let mut changed = Vec::new();
    for (r, (old, new)) in before.iter().zip(after).enumerate() {
        let (old, new) = (old.as_ref().split_whitespace(), new.as_ref().split_whitespace());
        if old.clone().count() != new.clone().count() {
            return None;
        }
        changed.extend(old.zip(new).enumerate().filter(|(_, (a, b))| a != b).map(|(c, _)| (r, c)));
    }
    (before.len() == after.len()).then_some(changed)
}

impl Record {
    pub fn of(figure: &Figure) -> Self {
        let settings: Vec<(&str, String)> = match &figure.subject {
            Subject::Grid(_) | Subject::Equation(_) => Vec::new(),
            Subject::Solid(solid) => {
                let Scheme { shape, label, around, total, .. } = &solid.scheme;
                let named =
                    [("shape", shape.name()), ("label", label.name()), ("around", around.name())];
                named
                    .into_iter()
                    .map(|(key, name)| (key, name.into()))
                    .chain(total.map(|t| ("total", t.to_string())))
                    .collect()
            }
            Subject::Puzzle(puzzle) => match &**puzzle {
                Puzzle::Sudoku(sudoku) => {
                    vec![
                        ("box", format!("{}x{}", sudoku.boxes.0, sudoku.boxes.1)),
                        ("digits", sudoku.digits.iter().collect()),
                    ]
                }
                Puzzle::Kakuro(kakuro) => vec![("base", kakuro.base.to_string())],
            },
        };
        let settings = settings.into_iter().map(|(key, value)| (key.into(), value)).collect();
        Self {
            kind: figure.kind.clone(),
            settings,
            rows: figure.subject.rows(),
            marks: figure.marks.clone(),
        }
    }

    pub fn figure(&self) -> Outcome<Figure> {
        let text = self.rows.join("\n");
        let subject = match self.kind.as_str() {
            "solid" => Subject::Solid(Arc::new(self.solid(&text)?)),
            "sudoku" => {
                let digits: Vec<char> =
                    self.setting("digits", |digits| Some(digits.chars().collect()))?;
                let boxes: (usize, usize) = self.setting("box", |size| {
                    let (tall, wide) = size.split_once('x')?;
                    let size = (tall.parse::<u8>().ok()?.into(), wide.parse::<u8>().ok()?.into());
                    (size.0 * size.1 == digits.len() && digits.len() == self.rows.len())
                        .then_some(size)
                })?;
                let unboxed = pasted::sudoku::read(&Data::new(&text, 0), Some(&digits))?;
                Subject::Puzzle(Arc::new(Puzzle::Sudoku(unboxed.in_boxes(boxes))))
            }
            "kakuro" => {
                let base = self.setting("base", |base| {
                    base.parse().ok().filter(|base| (10..=16).contains(base))
                })?;
                Subject::Puzzle(Arc::new(Puzzle::Kakuro(pasted::kakuro::read(
                    &Data::new(&text, 0),
                    base,
                )?)))
            }
            "equation" => Subject::Equation(self.terms()?.into()),
            _ => Subject::grid(matrix_from(&self.rows)?),
        };
        Ok(Figure { kind: self.kind.clone(), subject, marks: self.marks.clone() })
    }

    fn setting<T>(&self, key: &str, read: impl Fn(&str) -> Option<T>) -> Outcome<T> {
        let value = self.settings.get(key).and_then(|value| read(value));
        value.ok_or_else(|| Diagnostic::error(format!("its `{key}` is missing or wrong")))
    }

    fn solid(&self, text: &str) -> Outcome<Solid> {
        let part =
            |name: &str| SolidPart::ALL.iter().find(|part| part.0 == name).map(|part| part.1);
        let shape = self.setting("shape", |name| {
            SolidShape::ALL.iter().find(|shape| shape.0 == name).map(|shape| shape.1)
        })?;
        let mut scheme = Scheme::new(
            shape,
            Some(self.setting("label", part)?),
            Some(self.setting("around", part)?),
        )?;
        scheme.total = self.settings.get("total").and_then(|total| total.parse().ok());
        let label =
            |word: &str| word.parse().ok().filter(|label| (-MAX_LABEL..=MAX_LABEL).contains(label));
        match text.split_whitespace().map(label).collect::<Option<Vec<i64>>>() {
            Some(labels) if labels.is_empty() || labels.len() == scheme.numbers.len() => {
                Ok(Solid { scheme, labels })
            }
            _ => bail!("its labels do not fit the {}", shape.name()),
        }
    }

    fn terms(&self) -> Outcome<Vec<Term>> {
        let term = |rows: &[String]| {
            let inside = |open, close| {
                rows[0].strip_prefix(open).and_then(|rest: &str| rest.strip_suffix(close))
            };
            match (inside('{', '}'), inside('[', ']')) {
                (Some(sign), _) => Ok(Term::Sign(sign.into())),
                (_, Some(name)) => {
                    Ok(Term::Grid { name: name.into(), matrix: Arc::new(matrix_from(&rows[1..])?) })
                }
                _ => bail!("the rows do not make an equation"),
            }
        };
        self.rows.chunk_by(|_, next| !next.starts_with(['{', '['])).map(term).collect()
    }
}
