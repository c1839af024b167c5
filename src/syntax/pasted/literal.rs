//! A grid as a program writes it: JSON, `[[1, 2], [3, 4]]`, `{{1, 2}, {3, 4}}`, `[1 2; 3 4]`, or one bracket a line.

use super::layout::{lines, words};
use super::{Data, Field, Row, has_word};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::syntax::expression::MAX_NESTING;
use serde_json::value::RawValue;
use std::collections::HashMap;

/// What may stand around a literal without changing its entries.
const WRAPPERS: [&str; 14] = [
    "np",
    "numpy",
    "array",
    "matrix",
    "tensor",
    "torch",
    "sympy",
    "sp",
    "matrixform",
    "tableform",
    "grid",
    "pd",
    "dataframe",
    "immutablematrix",
];

/// Rows, alone or as the `cells` or `data` of an object. Numbers are taken as written, so none is rounded.
pub fn json<'a>(data: &Data<'a>) -> Option<Vec<Row<'a>>> {
    let object = serde_json::from_str::<HashMap<String, &RawValue>>(data.text).ok();
    let rows = object.map_or(Some(data.text), |object| {
        Some(object.get("cells").or(object.get("data"))?.get())
    })?;
    let field = |cell: &'a RawValue| match cell.get() {
        "null" => Field { text: ".".into(), ..data.field(cell.get()) },
        raw => Field {
            text: serde_json::from_str::<String>(raw).map_or(raw.into(), Into::into),
            ..data.field(raw)
        },
    };
    let rows: Vec<Vec<&RawValue>> = serde_json::from_str(rows).ok()?;
    Some(rows.into_iter().map(|row| row.into_iter().map(field).collect()).collect())
}

fn code(line: &str) -> &str {
    line.split(['%', '#']).next().unwrap_or(line)
}

/// A line such as "Table [1]" or "The square (of order 3)".
fn is_title(line: &str) -> bool {
    has_word(line)
        && !line.contains(['=', ';'])
        && !["[[", "{{", "([", "((", "[{"].iter().any(|mark| line.contains(mark))
        && line.matches(['[', '{', '(']).count() == line.matches([']', '}', ')']).count()
        && !line.trim_start().starts_with(['[', '{', '('])
}

/// The pair of brackets that the rows are in, if they are in any.
fn brackets(data: &Data, symbolic: bool) -> Option<(char, char)> {
    data.text.find(['[', '{', '('])?;
    let body = lines(data, false).map(code).filter(|line| !is_title(line));
    let has = |mark: &str| body.clone().any(|line| line.contains(mark));
    match () {
        // R prints its headings in brackets.
        () if has("[,1]") || has("[1,]") => None,
        () if has("{{") => Some(('{', '}')),
        () if has("[") && !has("[(") => Some(('[', ']')),
        () if !symbolic
            && has("(")
            && has(",")
            && body.clone().all(|line| !line.trim_start().starts_with(char::is_numeric)) =>
        {
            Some(('(', ')'))
        }
        () => has("{").then_some(('{', '}')),
    }
}

pub fn bracketed<'a>(data: &Data<'a>, symbolic: bool) -> Outcome<Option<Vec<Row<'a>>>> {
    let Some((open, close)) = brackets(data, symbolic) else { return Ok(None) };
    let (mut rows, mut openers): (Vec<Row>, Vec<usize>) = Default::default();
    let (mut innermost, mut finished) = (false, false);
    let mut outside: Vec<&str> = Vec::new();
    for line in lines(data, false).map(code) {
        if openers.is_empty() && is_title(line) {
            continue;
        }
        let (mut from, mut follows_vector) = (0, false);
        for (at, c) in line.char_indices().filter(|&(_, c)| c == open || c == close) {
            let (here, before) =
                (data.span_of(&line[at..=at]), &line[std::mem::replace(&mut from, at + 1)..at]);
            if c == open {
                if finished {
                    bail!(here => "a second grid starts here; a directive reads one");
                } else if openers.len() == MAX_NESTING {
                    bail!(here => "these brackets are nested deeper than the limit of {MAX_NESTING}");
                }
                if follows_vector && c == '[' && !openers.is_empty() && before.trim().is_empty() {
                    return Err(Diagnostic::error(
                        "with no comma between them, Julia sets these lists side by side as columns",
                    )
                    .at(here)
                    .help("if they are rows, part them with commas; or paste the matrix as it is printed"));
                }
                let skipped = openers
                    .last()
                    .filter(|_| innermost)
                    .map(|&start| &data.text[start - data.offset..here.start - data.offset]);
                outside
                    .extend(skipped.map_or(vec![before], |text| text.lines().map(code).collect()));
                openers.push(here.end);
                innermost = true;
                continue;
            }
            let Some(start) = openers.pop() else { bail!(here => "this bracket closes nothing") };
            if !std::mem::take(&mut innermost) {
                outside.push(before);
                finished = true;
                continue;
            }
            let found = inner_rows(
                data,
                &data.text[start - data.offset..here.start - data.offset],
                !openers.is_empty(),
                symbolic,
            )?;
            follows_vector = before.contains(',');
            finished = openers.is_empty() && found.len() > 1;
            rows.extend(found);
        }
        outside.extend((!innermost).then(|| &line[from..]));
    }
    if let Some(&start) = openers.last() {
        bail!(start - 1..start => "this bracket is never closed");
    }
    match outside.into_iter().find_map(stray) {
        Some(part) => Err(ignored().at(data.span_of(part))),
        None => Ok(Some(rows)),
    }
}

pub fn ignored() -> Diagnostic {
    Diagnostic::error("this stands outside the grid's rows, and would be ignored")
        .help("paste the grid itself, not a calculation on it")
}

/// Anything between the rows but a name being assigned, a wrapper or a type: the `2*` of `2*[1 2; 3 4]`.
fn stray(text: &str) -> Option<&str> {
    let text = text.split("dtype=").next().unwrap_or(text);
    let text = text.split_once('=').or(text.split_once("<-")).map_or(text, |(_, value)| value);
    let mut pieces = text.split(|c: char| c.is_whitespace() || ",;.()[]/".contains(c));
    pieces.find(|piece| !piece.is_empty() && !WRAPPERS.contains(&piece.to_lowercase().as_str()))
}

/// What one innermost bracket holds: a single row if it is `nested`, else rows parted by `;` or lines.
fn inner_rows<'a>(
    data: &Data<'a>,
    inside: &'a str,
    nested: bool,
    symbolic: bool,
) -> Outcome<Vec<Row<'a>>> {
    let mut rows: Vec<Row> = vec![Vec::new()];
    for line in inside.split_inclusive('\n').map(|line| code(line).trim_end()) {
        if let Some(at) = [",,", ", ,", ";;"].iter().find_map(|gap| line.find(gap)) {
            bail!(data.span_of(&line[at..=at]) => "there is nothing between this separator and the next");
        }
        let continued = line.strip_suffix("...").filter(|_| !nested);
        for (k, part) in continued.unwrap_or(line).split(';').enumerate() {
            rows.extend((k > 0).then(Vec::new));
            // Where commas part the cells, a space is inside one: `2 a`, `- 1/2`.
            let cells = |piece: &'a str| {
                if nested && inside.contains(',') {
                    vec![data.field(piece)]
                } else {
                    words(data, piece, symbolic)
                }
            };
            rows.last_mut().into_iter().for_each(|row| {
                row.extend(part.split(',').flat_map(cells).filter(|field| !field.text.is_empty()))
            });
        }
        rows.extend((!nested && continued.is_none()).then(Vec::new));
    }
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}
