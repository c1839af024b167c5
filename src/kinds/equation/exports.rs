//! An equation as data for other programs.

use super::term::{Term, exponent_levels};
use crate::base::text::put;
use crate::eval::Equality;
use crate::figure::{Table, TableCell, formats};
use crate::maths::scalar::Scalar;
use serde_json::{Value as Json, json};

fn cell(scalar: &Scalar) -> TableCell {
    TableCell::read(&scalar.compact())
}

/// The terms side by side, as they are drawn, with any names above and any conditions below.
pub fn table(terms: &[Term], conditions: &[Equality]) -> Table {
    let blocks: Vec<Table> = terms.iter().map(block).collect();
    let height = blocks.iter().map(|block| block.rows.len()).max().unwrap_or(0);

    let mut names = Vec::new();
    let mut rows = vec![Vec::new(); height];
    for (term, block) in terms.iter().zip(blocks) {
        if let Term::Grid { name, .. } = term
            && !name.is_empty()
        {
            names.resize(rows[0].len(), TableCell::Gap);
            names.push(TableCell::Text(name.clone()));
        }

        let width = rows[0].len() + block.rows[0].len();
        let top = (height - block.rows.len()) / 2;
        for (row, cells) in rows[top..].iter_mut().zip(block.rows) {
            row.extend(cells);
        }
        for row in &mut rows {
            row.resize(width, TableCell::Gap);
        }
    }

    if !names.is_empty() {
        rows.insert(0, names);
    }
    for Equality { left, right } in conditions {
        let word = |word: &str| TableCell::Text(word.into());
        rows.push(vec![word("given"), cell(left), word("="), cell(right)]);
    }

    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    for row in &mut rows {
        row.resize(width, TableCell::Gap);
    }
    Table { rows }
}

fn block(term: &Term) -> Table {
    match term {
        Term::Grid { matrix, .. } => Table::of_matrix(matrix),
        Term::Sign(_) | Term::Scalar(_) => {
            Table { rows: vec![vec![TableCell::read(&term.text())]] }
        }
    }
}

/// One term, as an object whose key says what it is.
pub fn json(term: &Term) -> Json {
    match term {
        Term::Sign(sign) => json!({ "sign": sign }),
        Term::Scalar(scalar) => json!({ "value": formats::json_cell(&cell(scalar)) }),
        Term::Grid { name, matrix } => {
            let name = (!name.is_empty()).then_some(name);
            json!({ "name": name, "cells": formats::json(&Table::of_matrix(matrix)) })
        }
    }
}

/// TeX for use in mathematics.
pub fn latex(terms: &[Term], conditions: &[Equality]) -> String {
    let mut tex = String::new();
    let levels = exponent_levels(terms);

    for (k, term) in terms.iter().enumerate() {
        tex.push_str(&term_in_tex(term));
        if term.is_sign("^") {
            tex.push('{');
        }
        let next_level = levels.get(k + 1).copied().unwrap_or(0);
        tex.push_str(&"}\n".repeat(levels[k].saturating_sub(next_level)));
    }

    for (k, Equality { left, right }) in conditions.iter().enumerate() {
        let lead = if k == 0 { "\\quad\\mbox{given }" } else { ",\\ " };
        put!(tex, "{lead} {} = {}\n", left.tex(), right.tex());
    }
    tex
}

fn term_in_tex(term: &Term) -> String {
    match term {
        Term::Grid { matrix, .. } => formats::latex_of_matrix(matrix),
        Term::Scalar(scalar) if scalar.number().is_some() => format!("{scalar}\n"),
        Term::Scalar(scalar) => format!("({})\n", scalar.tex()),
        Term::Sign(sign) => {
            let tex = match sign.as_str() {
                "·" => "\\cdot",
                "−" => "-",
                "mod" => "\\bmod",
                other => other,
            };
            format!("{tex}\n")
        }
    }
}
