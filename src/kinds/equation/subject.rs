//! An equation as the subject of a figure.

use super::term::{GIVEN, Term, written};
use super::{drawing, exports};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::{Equality, Value};
use crate::figure::stored::{self, Stored};
use crate::figure::{Marks, Presentation, Subject, Table};
use crate::kinds::grid::described_rows;
use crate::scene::Scene;
use serde_json::Value as Json;
use std::sync::Arc;

pub const ALT_EQUATION: Label = Label::new("alt_equation", "An equation of grids{given}: {data}");

/// Grids and numbers joined by signs.
#[derive(Debug)]
pub struct Equation {
    pub terms: Vec<Term>,
    /// It is true only where these are, so every form of it states them.
    pub conditions: Vec<Equality>,
}

impl Subject for Equation {
    fn noun(&self) -> &'static str {
        "an equation"
    }

    fn value(&self) -> Option<Value> {
        None
    }

    fn size(&self) -> (usize, usize) {
        (0, 0)
    }

    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene {
        drawing::scene(&self.terms, &self.conditions, marks, labels)
    }

    fn presentation(&self, marks: &Marks, labels: &Labels) -> Presentation {
        Presentation::panels_if_wide(drawing::panels(&self.terms, &self.conditions, marks, labels))
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let described = |term: &Term| match term {
            Term::Grid { name, matrix } => format!("{name}[{}]", described_rows(matrix)),
            Term::Sign(_) | Term::Scalar(_) => term.text(),
        };
        let data = self.terms.iter().map(described).collect::<Vec<_>>().join(" ");

        // The conditions come first, where they are not cut off.
        let mut given = self.conditions.iter().map(written).collect::<Vec<_>>().join(", ");
        if !given.is_empty() {
            given = format!(", {} {given}", labels.fill(GIVEN, &[]));
        }
        labels.fill(ALT_EQUATION, &[("given", &given), ("data", &data)])
    }

    fn table(&self, _: &Marks) -> Table {
        exports::table(&self.terms, &self.conditions)
    }

    /// A row `{+}` for each sign or scalar, and a row `[M]` before the rows of each grid.
    fn stored(&self) -> Stored {
        let mut rows = Vec::new();
        for term in &self.terms {
            if let Term::Grid { name, matrix } = term {
                rows.push(format!("[{name}]"));
                rows.extend(stored::rows(matrix));
            } else {
                rows.push(format!("{{{}}}", term.text()));
            }
        }

        let condition = |Equality { left, right }: &Equality| {
            format!("{}={}", stored::word(left), stored::word(right))
        };
        let given: Vec<String> = self.conditions.iter().map(condition).collect();
        Stored { given: (!given.is_empty()).then(|| given.join(" ")), ..Stored::of_rows(rows) }
    }

    fn latex(&self, _: &Marks) -> String {
        exports::latex(&self.terms, &self.conditions)
    }

    fn json_fields(&self) -> Vec<(&'static str, Json)> {
        let given = self.conditions.iter().map(written).collect();
        vec![("terms", self.terms.iter().map(exports::json).collect()), ("given", given)]
    }
}

/// Reads a stored equation.
pub fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    let terms = stored.rows.chunk_by(|_, next| !next.starts_with(['{', '['])).map(restore_term);
    let conditions = stored.given.iter().flat_map(|given| given.split(' ')).map(restore_condition);

    Ok(Arc::new(Equation {
        terms: terms.collect::<Outcome<_>>()?,
        conditions: conditions.collect::<Outcome<_>>()?,
    }))
}

fn restore_term(rows: &[String]) -> Outcome<Term> {
    let inside = |open: char, close: char| rows[0].strip_prefix(open)?.strip_suffix(close);

    // A scalar is drawn as a sign is, so the two need not be told apart.
    if let Some(sign) = inside('{', '}') {
        return Ok(Term::sign(sign));
    }
    let Some(name) = inside('[', ']') else { bail!("the rows do not make an equation") };
    Ok(Term::Grid { name: name.into(), matrix: Arc::new(stored::read_rows(&rows[1..])?) })
}

fn restore_condition(word: &str) -> Outcome<Equality> {
    let (left, right) = word.split_once('=').unwrap_or((".", "."));
    match (stored::read_word(left)?, stored::read_word(right)?) {
        (Some(left), Some(right)) => Ok(Equality { left, right }),
        _ => bail!("`{word}` is not a condition"),
    }
}
