//! Reads the parameters that say what a figure shows, tints and hides.

use super::call::Call;
use super::draft::Draft;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::eval::{Evaluator, Value};
use crate::figure::{Figure, Highlight, Marks, Meaning, Selector, Show, Subject};
use crate::maths::grid::{Cell, Grid};
use crate::syntax::expression::Expr;

const PARAMETERS: [&str; 5] = ["differs", "mask", "first", "mark", "highlight"];
const TINTS: usize = 4;

/// The marks that a directive asks for, with its subject's defaults.
pub fn marks(call: &Call, draft: &Draft, evaluator: &Evaluator) -> Outcome<Marks> {
    let subject = &*draft.subject;
    for key in PARAMETERS {
        if call.has(key) && !subject.mark_parameters().contains(&key) {
            call.forbid(&[key], &format!("to {}", subject.noun()))?;
        }
    }

    let evaluator = &evaluator.clone().marking();
    let mut marks = Marks {
        show: asked(call, subject)?.into_iter().collect(),
        highlights: highlights(call, subject, evaluator)?,
        hidden: hidden(call, subject, evaluator)?,
        first: call.count("first", 1)?,
        places: places(call, subject)?,
        notice: draft.notice,
    };
    subject.complete(&mut marks).at(call.get("show").map_or(&call.span, |show| &show.span))?;
    Ok(marks)
}

/// A warning for each thing that `show=` asks for and the picture lacks.
pub fn omissions(call: &Call, figure: &Figure) -> Vec<Diagnostic> {
    let Some(argument) = call.get("show") else { return Vec::new() };
    let asked = asked(call, &*figure.subject).unwrap_or_default();

    let reasons = asked.into_iter().filter_map(|show| figure.subject.omission(show, &figure.marks));
    reasons.map(|reason| Diagnostic::warning(reason).at(argument.span.clone())).collect()
}

/// Some kinds read `places=` for themselves.
fn places(call: &Call, subject: &dyn Subject) -> Outcome<Option<usize>> {
    if !subject.mark_parameters().contains(&"places") {
        return Ok(None);
    }
    Ok(call.integer("places", 0..=100)?.map(|places| places as usize))
}

fn asked(call: &Call, subject: &dyn Subject) -> Outcome<Vec<Show>> {
    Ok(call.choices("show", subject.show_words())?.unwrap_or_default())
}

fn highlights(
    call: &Call,
    subject: &dyn Subject,
    evaluator: &Evaluator,
) -> Outcome<Vec<Highlight>> {
    let mut all = Vec::new();
    if let Some(argument) = call.get("highlight") {
        for item in Selector::split(&argument.word()) {
            all.push(selected(item, subject).at(&argument.span)?);
        }
    }
    if let Some(expr) = call.expression("mark") {
        let cells = chosen(expr, subject, evaluator)?;
        all.push(Highlight { meaning: Meaning::Unexplained, cells });
    }
    if let Some(expr) = call.expression("differs") {
        let cells = differences(subject, &evaluator.evaluate(expr)?).at(&expr.span)?;
        all.push(Highlight { meaning: Meaning::Differences, cells });
    }

    if all.len() > TINTS {
        bail!(
            "a figure has four tints, but this one asks for {}; \
             one item can list several, as in `rows 1 3 5`",
            all.len()
        );
    }
    for highlight in &mut all {
        highlight.cells.sort_unstable();
        highlight.cells.dedup();
    }
    Ok(all)
}

fn selected(item: &str, subject: &dyn Subject) -> Outcome<Highlight> {
    let selector = Selector::parse(item)?;
    let cells = subject.select(&selector)?;
    if cells.is_empty() {
        bail!("`{item}` highlights no cell");
    }
    Ok(Highlight { meaning: Meaning::Selected(selector), cells })
}

fn differences(subject: &dyn Subject, other: &Value) -> Outcome<Vec<Cell>> {
    match (subject.value().as_ref().and_then(Value::as_grid), other.as_grid()) {
        (Some(own), Some(other)) if own.size() == other.size() => {
            Ok(own.differences(other).collect())
        }
        _ => Err(other.mismatch("a grid of the same size")),
    }
}

fn hidden(call: &Call, subject: &dyn Subject, evaluator: &Evaluator) -> Outcome<Vec<Cell>> {
    let Some(mask) = call.expression("mask") else { return Ok(Vec::new()) };
    let (rows, columns) = subject.size();

    let mut is_hidden = Grid::filled(rows, columns, true);
    for cell in chosen(mask, subject, evaluator)? {
        is_hidden[cell] = false;
    }
    Ok(is_hidden.positions().filter(|&cell| is_hidden[cell]).collect())
}

/// The cells of a list of pairs, or those where a grid is not 0.
fn chosen(expr: &Expr, subject: &dyn Subject, evaluator: &Evaluator) -> Outcome<Vec<Cell>> {
    let size @ (rows, columns) = subject.size();
    let pair = |item: &Value| match item.items()? {
        [r, c] => Ok((r.position(rows)?, c.position(columns)?)),
        _ => Err(item.mismatch("a row and a column")),
    };

    let cells = match evaluator.evaluate(expr)? {
        Value::Grid(mask) if mask.size() == size && subject.has_cells() => {
            let is_chosen = |cell: &Cell| mask.get(*cell).is_some_and(|entry| !entry.is_zero());
            Ok(mask.positions().filter(is_chosen).collect())
        }
        Value::List(list) => subject
            .parts_named(&list.items)
            .unwrap_or_else(|| list.items.iter().map(pair).collect()),
        other if subject.parts_named(&[]).is_some() => Err(other.mismatch("a list")),
        other => Err(other.mismatch(&format!("a list of cells, or a {rows}×{columns} grid"))),
    };
    cells.at(&expr.span)
}
