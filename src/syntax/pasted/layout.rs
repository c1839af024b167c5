//! Splits pasted text into rows of fields: lines with a delimiter, or the brackets of a program.

use super::{Data, Field, MAX_FIELDS, Row, markup};
use crate::diagnostic::{Diagnostic, Outcome, bail};
use crate::syntax::expression::MAX_NESTING;

pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// Semicolons and tabs come from spreadsheets, where `1.234` may be over a thousand.
    pub commas_may_be_decimal: bool,
}

const BARS: [char; 6] = ['|', '│', '┃', '║', '┆', '╎'];

fn is_comment(line: &str, hash_is_data: bool) -> bool {
    let line = line.trim_start().trim_start_matches('"');
    // A spreadsheet's own error values, such as #N/A, are cells that must not vanish.
    let is_error_value = ["#N/A", "#REF", "#DIV", "#VALUE", "#NAME", "#NUM", "####"]
        .iter()
        .any(|error| line.starts_with(error));
    (line.starts_with('#') && !hash_is_data && !is_error_value)
        || line.starts_with('%')
        || line.starts_with("//")
        || line.starts_with("```")
        || (line.starts_with("sep=") && line.len() <= 6)
}

/// A line that only rules off: `|---|:-:|`, `+---+---+`, `├──┼──┤`.
pub fn is_rule(line: &str) -> bool {
    let is_ink = |c: char| "-=+:|*".contains(c) || ('\u{2500}'..='\u{257f}').contains(&c);
    let is_long = ["--", "==", "─", "━", "═", "-+", ":-", "-:", "|-|"].iter().any(|mark| line.contains(mark));
    is_long && line.chars().all(|c| is_ink(c) || c.is_whitespace())
}

/// The lines that hold data.
pub fn lines<'a>(data: &Data<'a>, hash_is_data: bool) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    data.text
        .lines()
        .filter(move |line| !line.trim().is_empty() && !is_comment(line, hash_is_data) && !is_rule(line))
}

pub fn split<'a>(data: &Data<'a>, symbolic: bool, hash_is_data: bool) -> Outcome<Table<'a>> {
    let lines = lines(data, hash_is_data);
    let is_apart = |byte: &u8| {
        matches!(byte, b' ' | b'\n' | b',' | b';' | b'\t' | b'|' | b'&' | b'<' | b'[' | b'{' | b'(')
    };
    let pieces = data.text.as_bytes().split(is_apart).filter(|piece| !piece.is_empty()).count();
    let delimiters = data.text.bytes().filter(|byte| b",;\t|&\n".contains(byte)).count();
    if pieces.max(delimiters) > MAX_FIELDS {
        bail!(data.offset..data.offset => "this grid has more cells than the limit of {MAX_FIELDS} for data");
    }
    for line in lines.clone() {
        if line.trim_end().ends_with('*') && line.contains("1.0e")
            || line.trim_start().starts_with("Columns ") && line.contains(" through ")
        {
            return Err(Diagnostic::error("MATLAB has scaled or wrapped this grid for display")
                .at(data.span_of(line.trim()))
                .help("paste the result of `mat2str`, or save it with `writematrix`"));
        }
    }
    let has = |mark: &str| lines.clone().any(|line| line.contains(mark));
    let rows = if ["<tr", "<TR", "<td", "<TD"].into_iter().any(has) {
        markup::html(data)?
    } else if has("\\begin{") || has("matrix{") || (has("&") && (has("\\\\") || has("\\cr"))) {
        markup::latex(data)
    } else if let Some(rows) = bracketed(data, lines.clone(), symbolic)? {
        rows
    } else {
        return Ok(delimited(data, lines, symbolic));
    };
    Ok(Table { rows, commas_may_be_decimal: false })
}

fn delimited<'a>(data: &Data<'a>, lines: impl Iterator<Item = &'a str> + Clone, symbolic: bool) -> Table<'a> {
    // Titles may hold any punctuation, so the delimiter is the one that most lines of data share.
    let is_data =
        |line: &&str| symbolic || !super::frame::has_word(line) || line.matches(char::is_numeric).count() > 4;
    let sample: Vec<&str> = lines.clone().filter(is_data).take(50).collect();
    let most =
        |test: &dyn Fn(&str) -> bool| 2 * sample.iter().filter(|line| test(line)).count() > sample.len();
    let delimiter = if most(&|line| line.contains(BARS)) {
        '|'
    } else if most(&|line| line.trim().contains('\t')) {
        '\t'
    } else if most(&|line| line.trim_end().trim_end_matches(';').contains(';')) {
        ';'
    } else if most(&|line| line.contains([',', '，']))
        && !most(&|line| has_commas_inside_words(line) && !symbolic)
    {
        ','
    } else {
        ' '
    };
    let split_line = |line: &'a str| match delimiter {
        ' ' => words(data, line.trim_end().trim_end_matches(';'), symbolic),
        '|' => {
            let line = line.trim();
            let line = line.strip_prefix(BARS).unwrap_or(line);
            line.strip_suffix(BARS).unwrap_or(line).split(BARS).map(|part| data.field(part)).collect()
        }
        _ => fields(data, line, delimiter),
    };
    let mut rows: Vec<Row> = lines.map(split_line).collect();
    if delimiter == '|' || delimiter == '\t' {
        // Bars that mark off boxes or coordinates have several cells between them; a stray tab is a space.
        let holds_several =
            |row: &Row| row.iter().any(|field| words(data, slice(data, field), symbolic).len() > 1);
        if 2 * rows.iter().filter(|row| holds_several(row)).count() > rows.len() {
            let spread = |row: &Row<'a>| {
                row.iter().flat_map(|field| words(data, slice(data, field), symbolic)).collect()
            };
            rows = rows.iter().map(spread).collect();
        }
    }
    Table { rows, commas_may_be_decimal: matches!(delimiter, ';' | '\t') }
}

/// `1,5 2,5` or `4,624 841`: spaces part the cells, and the commas belong to the numbers.
fn has_commas_inside_words(line: &str) -> bool {
    !line.contains(", ") && !line.contains('"') && line.split(',').any(|part| part.trim().contains(' '))
}

fn slice<'a>(data: &Data<'a>, field: &Field) -> &'a str {
    &data.text[field.span.start - data.offset..field.span.end - data.offset]
}

/// Splits at a delimiter outside double quotes.
fn fields<'a>(data: &Data<'a>, line: &'a str, delimiter: char) -> Row<'a> {
    let mut quoted = false;
    let parts = line.split(|c| {
        quoted ^= c == '"';
        !quoted && (c == delimiter || (c == '，' && delimiter == ','))
    });
    let unquoted = |part: &'a str| {
        let part = part.trim();
        part.strip_prefix('=')
            .unwrap_or(part)
            .strip_prefix('"')
            .and_then(|inner| inner.strip_suffix('"'))
            .unwrap_or(part)
    };
    parts.map(|part| data.field(unquoted(part))).collect()
}

/// Splits at spaces. Among symbols, a sign with space on both sides joins its neighbours: `Z - A`.
pub fn words<'a>(data: &Data<'a>, line: &'a str, symbolic: bool) -> Row<'a> {
    let mut row: Row = Vec::new();
    let mut joining = false;
    let is_sign = |c: char| "+-−–*·×/".contains(c);
    for word in line.split_whitespace() {
        let joins = symbolic && (joining || word.chars().all(is_sign));
        joining = word.ends_with(is_sign);
        match row.last_mut().filter(|_| joins) {
            Some(last) => {
                *last = data
                    .field(&data.text[last.span.start - data.offset..data.span_of(word).end - data.offset])
            }
            None => row.push(data.field(word.trim_matches('"'))),
        }
    }
    row
}

/// The literal of a program: `[[1, 2], [3, 4]]`, `{{1, 2}, {3, 4}}`, `[1 2; 3 4]`, or one bracket a line.
fn bracketed<'a>(
    data: &Data<'a>,
    lines: impl Iterator<Item = &'a str> + Clone,
    symbolic: bool,
) -> Outcome<Option<Vec<Row<'a>>>> {
    let has = |mark: &str| lines.clone().any(|line| line.contains(mark));
    let first_data =
        lines.clone().find(|line| !super::frame::has_word(line) || line.contains(['[', '{', '=']));
    let tuples = !symbolic
        && first_data.is_some_and(|line| line.contains('('))
        && lines.clone().all(|line| !line.starts_with(char::is_numeric));
    let (open, close) = match () {
        // R prints its headings in brackets.
        () if has("[,1]") || has("[1,]") => return Ok(None),
        () if has("[") && !(tuples && has("),")) => ('[', ']'),
        () if tuples && has(",") => ('(', ')'),
        () if has("{") => ('{', '}'),
        () => return Ok(None),
    };
    // A title such as "Table [1]" is not a literal.
    if lines.clone().all(|line| {
        !line.contains(open)
            || (super::frame::has_word(line)
                && !line.contains(['=', '(', ':'])
                && line.matches(open).count() == 1
                && line.contains(close))
    }) {
        return Ok(None);
    }
    let mut rows: Vec<Row> = Vec::new();
    let (mut openers, mut innermost, mut finished) = (Vec::new(), false, false);
    // In JSON that Quadrille itself printed, only the cells count.
    let from = data.offset + data.text.find("\"cells\"").unwrap_or(0);
    for line in lines.clone().filter(|line| data.span_of(line).end >= from) {
        let line = line.split(['%', '#']).next().unwrap_or(line);
        for (at, c) in line.char_indices().filter(|&(_, c)| c == open || c == close) {
            let here = data.span_of(&line[at..=at]);
            if here.start < from || (finished && from > data.offset) {
                continue;
            } else if finished && c == open {
                bail!(here => "a second grid starts here; a directive reads one");
            } else if c == open {
                if openers.len() == MAX_NESTING {
                    bail!(here => "these brackets are nested deeper than the limit of {MAX_NESTING}");
                }
                openers.push(here.end);
                innermost = true;
                continue;
            }
            let Some(start) = openers.pop() else { bail!(here => "this bracket closes nothing") };
            if std::mem::take(&mut innermost) {
                let inside = &data.text[start - data.offset..here.start - data.offset];
                let found = inner_rows(data, inside, !openers.is_empty(), symbolic);
                finished = openers.is_empty() && found.len() > 1;
                rows.extend(found);
            } else {
                finished = openers.is_empty();
            }
        }
    }
    if let Some(&start) = openers.last() {
        bail!(start - 1..start => "this bracket is never closed");
    }
    stray_number(data, lines, &rows, from > data.offset)?;
    Ok(Some(rows))
}

/// A number between rows, such as the factor in `2*[1 2; 3 4]`, would be lost.
fn stray_number<'a>(
    data: &Data<'a>,
    lines: impl Iterator<Item = &'a str>,
    rows: &[Row],
    is_json: bool,
) -> Outcome<()> {
    let spans: Vec<_> = rows.iter().flatten().map(|field| &field.span).collect();
    for line in lines.filter(|_| !is_json).map(|line| line.split(['%', '#']).next().unwrap_or(line)) {
        let is_title = super::frame::has_word(line) && !line.contains(['[', ']', '{', '}', '('])
            || line.contains("Matrix{")
            || line.contains("Out[");
        let transposed = ["]'", ").T", "].T", "].'"]
            .iter()
            .filter_map(|mark| line.find(mark).map(|at| &line[at + 1..at + 2]));
        let numbers = line
            .split(|c: char| !c.is_alphanumeric())
            .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
        let is_kept = |part: &&str| {
            let at = data.span_of(part).start;
            spans.get(spans.partition_point(|span| span.end <= at)).is_some_and(|span| span.start <= at)
        };
        if let Some(stray) =
            transposed.chain(numbers.filter(|part| !is_kept(part))).next().filter(|_| !is_title)
        {
            return Err(Diagnostic::error("this stands outside the grid's rows, and would be ignored")
                .at(data.span_of(stray))
                .help("paste the grid itself, not a calculation on it"));
        }
    }
    Ok(())
}

/// What one innermost bracket holds: a single row if it is `nested`, else rows parted by `;` or lines.
fn inner_rows<'a>(data: &Data<'a>, inside: &'a str, nested: bool, symbolic: bool) -> Vec<Row<'a>> {
    let mut rows: Vec<Row> = vec![Vec::new()];
    for line in inside.split_inclusive('\n') {
        let code = line.split(['%', '#']).next().unwrap_or(line).trim_end();
        let continued = code.strip_suffix("...").filter(|_| !nested);
        for (k, part) in continued.unwrap_or(code).split(';').enumerate() {
            rows.extend((k > 0).then(Vec::new));
            if let Some(row) = rows.last_mut() {
                row.extend(part.split(',').flat_map(|piece| words(data, piece, symbolic)));
            }
        }
        rows.extend((!nested && continued.is_none()).then(Vec::new));
    }
    rows.retain(|row| !row.is_empty());
    rows
}
