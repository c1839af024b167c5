//! A Kakuro as it is typed: `#` for a block, `down\across` for totals, and `.` for an open cell.

use super::data::Data;
use super::field::{Field, has_text, has_word};
use super::lines::HashSign;
use super::{layout, rectangle};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::maths::grid::{At, Grid};
use crate::maths::puzzle::digits;
use crate::maths::puzzle::kakuro::{Kakuro, KakuroCell, MAX_SIDE};

/// Reads a Kakuro whose digits and totals are written in `base`.
pub fn read(data: &Data, base: usize) -> Outcome<Kakuro> {
    let mut rows = layout::split(data, false, HashSign::IsCell)?.rows;
    rows.retain(|row| has_text(row) && !is_comment(row));

    let fields = rectangle::of(rows, data)?;
    if fields.rows().max(fields.columns()) > MAX_SIDE {
        bail!(fields[(0, 0)].span => "this Kakuro has a side longer than the limit of {MAX_SIDE}");
    }

    let cells = fields.try_map(|field| cell(field.text.trim_matches('`'), base).at(&field.span))?;
    let kakuro = Kakuro { base, cells };
    match_totals_with_runs(&kakuro, &fields)?;
    if kakuro.runs().is_empty() { Err(data.nothing()) } else { Ok(kakuro) }
}

/// A block and a comment both start with `#`; a comment has words, and no totals.
fn is_comment(row: &[Field]) -> bool {
    row.iter().any(|field| has_word(&field.text))
        && !row.iter().any(|field| field.text.contains('\\'))
}

fn cell(text: &str, base: usize) -> Outcome<KakuroCell> {
    if matches!(text, "#" | "\\#" | "■" | "█") {
        return Ok(KakuroCell::BLOCK);
    }
    if matches!(text, "" | "." | "_" | "0") {
        return Ok(KakuroCell::OPEN);
    }
    if let Some((down, across)) = text.split_once('\\') {
        return Ok(KakuroCell::Block { down: total(down, base)?, across: total(across, base)? });
    }

    let digit = in_base(text, base)?;
    if !(1..base as u32).contains(&digit) {
        bail!(
            "`{text}` is not one digit; write a total as `{text}\\` (down) or `\\{text}` (across)"
        );
    }
    Ok(KakuroCell::Open { given: Some(digit as u8) })
}

fn total(text: &str, base: usize) -> Outcome<Option<u32>> {
    match text.trim_matches(['\\', ' ']) {
        "" | "-" | "0" => Ok(None),
        digits => in_base(digits, base).map(Some),
    }
}

fn in_base(text: &str, base: usize) -> Outcome<u32> {
    let digits = digits(base);
    let append = |number: u32, c: char| {
        let digit = digits.iter().position(|&digit| digit == c.to_ascii_uppercase())?;
        number.checked_mul(base as u32)?.checked_add(digit as u32)
    };

    text.chars().try_fold(0, append).ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a number in base {base}"))
            .help("give the base with `digits=dozenal` or `base=`")
    })
}

/// Refuses a run of several cells that has no total, and a total that has no run.
fn match_totals_with_runs(kakuro: &Kakuro, fields: &Grid<Field>) -> Outcome<()> {
    let runs = kakuro.runs();
    if let Some(run) = runs.iter().find(|run| run.total.is_none() && run.cells.len() > 1) {
        bail!(fields[run.cells[0]].span => "{} has no total", run.name());
    }

    let has_run = |first, is_across| {
        runs.iter().any(|run| run.cells[0] == first && run.is_across == is_across)
    };
    for (r, c) in kakuro.cells.positions() {
        let KakuroCell::Block { down, across } = kakuro.cells[(r, c)] else { continue };
        let way = if down.is_some() && !has_run((r + 1, c), false) {
            "down"
        } else if across.is_some() && !has_run((r, c + 1), true) {
            "across"
        } else {
            continue;
        };

        return Err(Diagnostic::error(format!("the total {way} at {} has no cells", At((r, c))))
            .at(fields[(r, c)].span.clone())
            .help("totals are written `down\\across`"));
    }
    Ok(())
}
