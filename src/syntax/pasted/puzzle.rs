//! Sudoku and Kakuro as they are typed.

use super::{Data, Field, Row, frame, layout};
use crate::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::maths::grid::{At, Grid};
use crate::maths::puzzle::digits;
use crate::maths::puzzle::kakuro::{self, Kakuro, Square};
use crate::maths::puzzle::sudoku::{self, Sudoku};

/// 1 to 9 and then letters, but dozenal for order 12.
pub fn usual_digits(order: usize) -> Vec<char> {
    if order == 12 { digits(12) } else { digits(order + 1)[1..].to_vec() }
}

/// `1 2 … 16`, which pictures and data write with two figures from ten.
fn as_decimal(text: &str, order: usize) -> Option<u8> {
    text.parse::<u8>().ok().filter(|&n| (1..=order).contains(&usize::from(n))).map(|n| n - 1)
}

/// One field for each cell: rows may be parted into cells, or be strings of digits, or all be on one line.
fn sudoku_fields<'a>(data: &Data<'a>, own: Option<&[char]>) -> Outcome<Grid<Field<'a>>> {
    let is_title = |row: &Row| {
        row.iter().any(|field| {
            let foreign = field.text.chars().filter(|c| {
                c.is_alphabetic() && !own.unwrap_or(&[]).contains(c) && !"ABCDEFGXYabcdefgxy".contains(*c)
            });
            frame::has_word(&field.text) && foreign.count() > 1
        })
    };
    let mut rows = layout::split(data, false, false)?.rows;
    let titles = rows.iter().take_while(|row| is_title(row)).count();
    rows.drain(..titles);
    rows.truncate(rows.len() - rows.iter().rev().take_while(|row| is_title(row)).count());
    // A spreadsheet may end each row with one separator too many.
    let height = rows.len();
    if height >= 4
        && rows
            .iter()
            .all(|row| row.len() > height && row[height..].iter().all(|field| field.text.is_empty()))
    {
        rows.iter_mut().for_each(|row| row.truncate(height));
    }
    let is_square = |rows: &[Row]| rows.len() >= 4 && frame::usual_width(rows) == Some(rows.len());
    if !is_square(&rows) {
        rows.retain(|row| row.iter().any(|field| !field.text.is_empty()));
    }
    let count = rows.iter().map(Vec::len).sum::<usize>();
    let is_parted = is_square(&rows) || (rows.len() == 1 && count >= 16 && count.isqrt().pow(2) == count);
    if !is_parted {
        let characters = |field: &Field<'a>| -> Row<'a> {
            let cells = field.text.char_indices().filter(|(_, c)| !c.is_whitespace() && !"|│+!".contains(*c));
            let span = |at: usize| field.span.start + at..field.span.start + at + 1;
            cells.map(|(at, c)| Field { text: c.to_string().into(), span: span(at) }).take(1000).collect()
        };
        rows =
            rows.iter().take(1000).map(|row| row.iter().take(1000).flat_map(characters).collect()).collect();
    }
    if let [line] = &rows[..] {
        // Word processors turn three blanks into one ellipsis.
        let spread = |field: &Field<'a>| vec![field.clone(); if field.text == "…" { 3 } else { 1 }];
        let line = if line.len().isqrt().pow(2) == line.len() {
            line.clone()
        } else {
            line.iter().flat_map(spread).collect()
        };
        if line.is_empty() || line.len().isqrt().pow(2) != line.len() {
            bail!(super::row_span(&line) => "this line has {} cells, which do not make a square", line.len());
        }
        rows = line.chunks(line.len().isqrt()).map(<[Field]>::to_vec).collect();
    }
    let order = rows.len();
    for row in rows.iter_mut().filter(|row| row.len() < order) {
        *row =
            row.iter().flat_map(|field| vec![field.clone(); if field.text == "…" { 3 } else { 1 }]).collect();
    }
    let fields = data.rectangle(rows)?;
    if !fields.is_square() || order > sudoku::MAX_ORDER {
        bail!(fields[(0, 0)].span => "a Sudoku is square and at most 16×16, but this is {}×{}", order, fields.columns());
    }
    Ok(fields)
}

/// The order of a Sudoku, before its digits are known.
pub fn sudoku_order(data: &Data, own: Option<&[char]>) -> Outcome<usize> {
    Ok(sudoku_fields(data, own)?.rows())
}

/// Without `own` digits, the data shows whether they start from 0 or from 1.
pub fn sudoku(data: &Data, boxes: (usize, usize), own: Option<Vec<char>>) -> Outcome<Sudoku> {
    let fields = sudoku_fields(data, own.as_deref())?;
    let order = fields.rows();
    let has = |test: &dyn Fn(&str) -> bool| fields.cells().iter().any(|field| test(&field.text));
    let is_blank = |text: &str| matches!(text, "" | "." | "_" | "…" | "·" | "-" | "*" | "?" | "None");
    let two_figures = order > 9 && has(&|text| text.len() == 2 && as_decimal(text, order).is_some());
    let from_one = digits(order + 1)[1..].to_vec();
    let digits = own.unwrap_or_else(|| match order {
        12 if two_figures || has(&|text| matches!(text, "A" | "B" | "C")) && !has(&|text| text == "0") => {
            from_one
        }
        16 if !two_figures && has(&|text| text == "0") && has(&is_blank) => digits(16),
        _ => usual_digits(order),
    });
    let givens = fields.try_map(|field| {
        let text = field.text.strip_suffix(".0").filter(|whole| !whole.is_empty()).unwrap_or(&field.text);
        let place = |wanted: &str| {
            digits.iter().position(|digit| wanted.chars().eq([*digit])).map(|place| place as u8)
        };
        match as_decimal(text, order).filter(|_| two_figures).or(place(text)).or(place(&text.to_uppercase()))
        {
            Some(digit) => Ok(Some(digit)),
            None if is_blank(text) || text == "0" => Ok(None),
            None => Err(Diagnostic::error(format!("`{text}` is not a digit of this Sudoku"))
                .at(field.span.clone())
                .help(format!("its digits are {}; name others with `digits=`", String::from_iter(&digits)))),
        }
    })?;
    Ok(Sudoku { boxes, digits, givens })
}

fn in_base(text: &str, base: usize) -> Outcome<u32> {
    let digits = digits(base);
    let value = |c: char| digits.iter().position(|&digit| digit == c.to_ascii_uppercase());
    let number =
        text.chars().try_fold(0u32, |sum, c| sum.checked_mul(base as u32)?.checked_add(value(c)? as u32));
    number.ok_or_else(|| {
        Diagnostic::error(format!("`{text}` is not a number in base {base}"))
            .help("give the base with `digits=dozenal` or `base=`")
    })
}

pub fn kakuro(data: &Data, base: usize) -> Outcome<Kakuro> {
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
    let square = |text: &str| -> Outcome<Square> {
        let total = |part: &str| match part.trim_matches(['\\', ' ']) {
            "" | "-" | "0" => Ok(None),
            digits => in_base(digits, base).map(Some),
        };
        Ok(match text.split_once('\\') {
            _ if matches!(text, "#" | "\\#" | "■" | "█") => Square::BLOCK,
            Some((down, across)) => Square::Block { down: total(down)?, across: total(across)? },
            None if matches!(text, "" | "." | "_" | "0") => Square::OPEN,
            None => match in_base(text, base)? {
                digit if (1..base as u32).contains(&digit) => Square::Open { given: Some(digit as u8) },
                _ => bail!(
                    "`{text}` is not one digit; write a total as `{text}\\` (down) or `\\{text}` (across)"
                ),
            },
        })
    };
    let kakuro =
        Kakuro { base, cells: fields.try_map(|field| square(field.text.trim_matches('`')).at(&field.span))? };
    let runs = kakuro.runs();
    if let Some(run) = runs.iter().find(|run| run.total.is_none() && run.cells.len() > 1) {
        bail!(fields[run.cells[0]].span => "{} has no total", run.name());
    }
    for (r, c) in kakuro.cells.positions() {
        let Square::Block { down, across } = kakuro.cells[(r, c)] else { continue };
        for (total, first, way) in [(down, (r + 1, c), "down"), (across, (r, c + 1), "across")] {
            if total.is_some()
                && !runs.iter().any(|run| run.cells[0] == first && run.is_across == (way == "across"))
            {
                return Err(Diagnostic::error(format!("the total {way} at {} has no cells", At((r, c))))
                    .at(fields[(r, c)].span.clone())
                    .help("totals are written `down\\across`"));
            }
        }
    }
    if runs.is_empty() { Err(data.nothing()) } else { Ok(kakuro) }
}
