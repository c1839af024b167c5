//! A Kakuro as it is typed.

use super::{Data, Row, frame, layout};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::maths::grid::At;
use crate::maths::puzzle::digits;
use crate::maths::puzzle::kakuro::{self, Kakuro, KakuroCell};

fn in_base(text: &str, base: usize) -> Outcome<u32> {
    let digits = digits(base);
    let value = |c: char| digits.iter().position(|&digit| digit == c.to_ascii_uppercase());
    let number = text
        .chars()
        .try_fold(0u32, |sum, c| sum.checked_mul(base as u32)?.checked_add(value(c)? as u32));
    number.ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a number in base {base}"))
            .help("give the base with `digits=dozenal` or `base=`")
    })
}

pub fn read(data: &Data, base: usize) -> Outcome<Kakuro> {
    let mut rows = layout::split(data, false, true)?.rows;
    // A block and a comment both start with `#`; a comment has words.
    let is_comment = |row: &Row| {
        row.iter().any(|field| frame::has_word(&field.text))
            && !row.iter().any(|field| field.text.contains('\\'))
    };
    rows.retain(|row| !is_comment(row) && row.iter().any(|field| !field.text.is_empty()));
    let fields = data.rectangle(rows)?;
    if fields.rows().max(fields.columns()) > kakuro::MAX_SIDE {
        bail!(fields[(0, 0)].span => "this Kakuro has a side longer than the limit of {}", kakuro::MAX_SIDE);
    }
    let square = |text: &str| -> Outcome<KakuroCell> {
        let total = |part: &str| match part.trim_matches(['\\', ' ']) {
            "" | "-" | "0" => Ok(None),
            digits => in_base(digits, base).map(Some),
        };
        Ok(match text.split_once('\\') {
            _ if matches!(text, "#" | "\\#" | "■" | "█") => KakuroCell::BLOCK,
            Some((down, across)) => {
                KakuroCell::Block { down: total(down)?, across: total(across)? }
            }
            None if matches!(text, "" | "." | "_" | "0") => KakuroCell::OPEN,
            None => match in_base(text, base)? {
                digit if (1..base as u32).contains(&digit) => {
                    KakuroCell::Open { given: Some(digit as u8) }
                }
                _ => bail!(
                    "`{text}` is not one digit; write a total as `{text}\\` (down) or `\\{text}` (across)"
                ),
            },
        })
    };
    let kakuro = Kakuro {
        base,
        cells: fields.try_map(|field| square(field.text.trim_matches('`')).at(&field.span))?,
    };
    let runs = kakuro.runs();
    if let Some(run) = runs.iter().find(|run| run.total.is_none() && run.cells.len() > 1) {
        bail!(fields[run.cells[0]].span => "{} has no total", run.name());
    }
    for (r, c) in kakuro.cells.positions() {
        let KakuroCell::Block { down, across } = kakuro.cells[(r, c)] else { continue };
        for (total, first, way) in [(down, (r + 1, c), "down"), (across, (r, c + 1), "across")] {
            if total.is_some()
                && !runs
                    .iter()
                    .any(|run| run.cells[0] == first && run.is_across == (way == "across"))
            {
                return Err(Diagnostic::error(format!(
                    "the total {way} at {} has no cells",
                    At((r, c))
                ))
                .at(fields[(r, c)].span.clone())
                .help("totals are written `down\\across`"));
            }
        }
    }
    if runs.is_empty() { Err(data.nothing()) } else { Ok(kakuro) }
}
