//! Tells what format pasted text is in, and has it split into rows of fields.

use super::data::{Data, MAX_FIELDS, side_too_long};
use super::delimited::{self, Delimiter};
use super::field::Row;
use super::lines::{HashSign, lines};
use super::{brackets, constructor, doubts, html, json, latex, wiki};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::MAX_SIDE;

/// Rows of fields, and what their format says about them.
pub struct SplitRows<'a> {
    pub rows: Vec<Row<'a>>,
    /// Semicolons and tabs come from spreadsheets, where `1.234` may be over a thousand.
    pub commas_may_be_decimal: bool,
    pub format: PastedFormat,
}

/// How rows are set apart.
#[derive(PartialEq)]
pub enum PastedFormat {
    Lines,
    MarkedUp,
    /// A program's literal has no titles or headings to take off.
    Literal,
}

/// Splits data in any format. Among `symbolic` cells, a space need not part two of them.
pub fn split<'a>(data: &Data<'a>, symbolic: bool, hash: HashSign) -> Outcome<SplitRows<'a>> {
    if most_cells(data.text) > MAX_FIELDS {
        bail!(data.start() => "this grid has more cells than the limit of {MAX_FIELDS} for data");
    }

    // Markup may give each cell a line. Other text is spared the passes that look for a format.
    let lines = lines(data, hash);
    let is_too_long = lines.clone().nth(2 * MAX_SIDE).is_some();
    if is_too_long && !data.text.contains(['<', '[', '{', '(', '\\']) {
        return Err(side_too_long(data.start()));
    }
    if let Some(line) = lines.clone().find(|line| is_matlab_notice(line)) {
        return Err(Diagnostic::error("MATLAB has scaled or wrapped this grid for display")
            .at(data.span_of(line.trim()))
            .help("paste the result of `mat2str`, or save it with `writematrix`"));
    }

    let has = |mark: &str| lines.clone().any(|line| line.contains(mark));
    let of = |format, rows| SplitRows { rows, commas_may_be_decimal: false, format };
    let table = |rows| of(PastedFormat::MarkedUp, rows);
    let literal = |rows| of(PastedFormat::Literal, rows);

    if ["<tr", "<TR", "<Tr", "<td", "<TD"].into_iter().any(has) {
        return html::rows(data).map(table);
    }
    if wiki::has_table(data.text) {
        return wiki::rows(data).map(table);
    }
    if let Some(rows) = json::rows(data) {
        return Ok(literal(rows));
    }
    if has("\\begin{") || has("matrix{") || (has("&") && (has("\\\\") || has("\\cr"))) {
        return latex::rows(data).map(table);
    }
    if let Some(rows) = constructor::rows(data, symbolic)? {
        return Ok(literal(rows));
    }
    if let Some(rows) = brackets::rows(data, symbolic)? {
        return Ok(literal(rows));
    }

    if is_too_long {
        return Err(side_too_long(data.start()));
    }
    let delimiter = Delimiter::of(lines.clone(), data.decimal, symbolic);
    if matches!(delimiter, Delimiter::Space) && !symbolic {
        doubts::warn_of_other_cells(data, lines.clone());
    }

    Ok(SplitRows {
        rows: delimited::rows(data, lines, delimiter, symbolic),
        commas_may_be_decimal: !data.is_sheet
            && matches!(delimiter, Delimiter::Semicolon | Delimiter::Tab),
        format: PastedFormat::Lines,
    })
}

/// About how many cells text could split into, in any format. It takes no memory to find out.
fn most_cells(text: &str) -> usize {
    let is_apart = |byte: &u8| {
        matches!(byte, b' ' | b'\n' | b',' | b';' | b'\t' | b'|' | b'&' | b'<' | b'[' | b'{' | b'(')
    };
    let pieces = text.as_bytes().split(is_apart).filter(|piece| !piece.is_empty()).count();
    let delimiters = text.bytes().filter(|byte| b",;\t|&\n".contains(byte)).count();
    pieces.max(delimiters)
}

/// Whether a line is one of MATLAB's notices: `1.0e+03 *` or `Columns 1 through 6`.
pub fn is_matlab_notice(line: &str) -> bool {
    let is_scale = line.trim_end().ends_with('*') && line.contains("1.0e");
    let is_wrap = line.trim_start().starts_with("Columns ") && line.contains(" through ");
    is_scale || is_wrap
}
