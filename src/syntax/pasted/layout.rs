//! Splits pasted text into rows of fields: lines with a delimiter, or the brackets of a program.

use super::{Data, Field, MAX_FIELDS, Row, literal, markup};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::MAX_SIDE;

pub struct Table<'a> {
    pub rows: Vec<Row<'a>>,
    /// Semicolons and tabs come from spreadsheets, where `1.234` may be over a thousand.
    pub commas_may_be_decimal: bool,
    /// A program's literal has no titles or headings to take off.
    pub is_literal: bool,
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
    let is_ink = |c: char| {
        "-=+:|*".contains(c)
            || (".'".contains(c) && line.contains("----"))
            || ('\u{2500}'..='\u{257f}').contains(&c)
    };
    let is_long =
        ["--", "==", "─", "━", "═", "-+", ":-", "-:", "|-|"].iter().any(|mark| line.contains(mark));
    is_long && line.chars().all(|c| is_ink(c) || c.is_whitespace())
}

/// A console's line without its prompt. `None` for a command, or a line that only gives a size and type.
fn printed(line: &str) -> Option<&str> {
    let start = line.trim_start();
    if let Some((_, result)) =
        start.strip_prefix("Out[").and_then(|rest| rest.split_once(['=', ':']))
    {
        return Some(result);
    }
    let is_prompt = [">> ", ">>> ", "julia> ", "octave:", "In[", "In ["]
        .iter()
        .any(|prompt| start.starts_with(prompt))
        || start.strip_prefix("> ").is_some_and(|command| command.starts_with(char::is_alphabetic));
    let is_type = start.starts_with(char::is_numeric)
        && [" Matrix{", " Array{", " Vector{", " matrix"].iter().any(|name| line.contains(name));
    (!is_prompt && !is_type).then(|| {
        line.strip_prefix("## ")
            .filter(|rest| rest.contains(",]") || rest.contains("[,"))
            .unwrap_or(line)
    })
}

/// Old web pages set a grid as text in `<pre>` or `<p>`, with `<br>` between its rows. In a table's cell it is no row's end.
fn at_breaks(line: &str) -> impl Iterator<Item = &str> + Clone {
    const BREAKS: [&str; 7] = ["br", "br/", "br /", "p", "/p", "pre", "/pre"];
    let (mut rest, is_text) =
        (Some(line), line.contains('<') && !line.contains(BARS) && !is_comment(line, false));
    std::iter::from_fn(move || {
        let text = rest.take()?;
        let tag = |(at, _): (usize, &str)| {
            let inside = &text.as_bytes()[at + 1..];
            let is_named = |name: &&&str| {
                inside.get(name.len()) == Some(&b'>')
                    && inside[..name.len()].eq_ignore_ascii_case(name.as_bytes())
            };
            Some((at, at + BREAKS.iter().find(is_named)?.len() + 2))
        };
        let Some((start, end)) = is_text.then(|| text.match_indices('<').find_map(tag)).flatten()
        else {
            return Some(text);
        };
        rest = Some(&text[end..]);
        Some(&text[..start])
    })
}

/// The lines that hold data. One of tabs alone is a spreadsheet's empty row.
pub fn lines<'a>(
    data: &Data<'a>,
    hash_is_data: bool,
) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    let is_data = move |line: &&str| {
        (line.contains("\t\t\t") || !line.trim().is_empty())
            && !is_comment(line, hash_is_data)
            && !is_rule(line)
    };
    data.text.lines().flat_map(at_breaks).filter_map(printed).filter(is_data)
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
    let (rows, is_literal) = if ["<tr", "<TR", "<Tr", "<td", "<TD"].into_iter().any(has) {
        (markup::html(data)?, false)
    } else if let Some(rows) = literal::json(data) {
        (rows, true)
    } else if has("\\begin{") || has("matrix{") || (has("&") && (has("\\\\") || has("\\cr"))) {
        (markup::latex(data)?, false)
    } else if let Some(rows) = literal::bracketed(data, symbolic)? {
        (rows, true)
    } else if lines.clone().count() > 2 * MAX_SIDE {
        bail!(data.offset..data.offset => "this grid has a side longer than the limit of {MAX_SIDE}");
    } else {
        return Ok(delimited(data, lines, symbolic));
    };
    Ok(Table { rows, commas_may_be_decimal: false, is_literal })
}

fn delimited<'a>(
    data: &Data<'a>,
    lines: impl Iterator<Item = &'a str> + Clone,
    symbolic: bool,
) -> Table<'a> {
    // Titles may hold any punctuation, so the delimiter is the one that most lines of data share.
    let is_data = |line: &&str| {
        symbolic || !super::frame::has_word(line) || line.matches(char::is_numeric).count() > 4
    };
    let mut sample: Vec<&str> = lines.clone().filter(is_data).take(50).collect();
    if sample.is_empty() {
        sample.extend(lines.clone().take(50));
    }
    let most = |test: &dyn Fn(&str) -> bool| {
        2 * sample.iter().filter(|line| test(line)).count() > sample.len()
    };
    let delimiter = if most(&|line| line.contains(BARS)) {
        '|'
    } else if most(&|line| line.contains('\t')) {
        '\t'
    } else if most(&|line| line.trim_end().trim_end_matches(';').contains(';')) {
        ';'
    } else if most(&|line| line.contains([',', '，']))
        && !most(&|line| has_commas_inside_words(line) && !symbolic)
        && (data.decimal != Some(super::Decimal::Comma) || most(&|line| line.contains('"')))
        && !sample
            .iter()
            .all(|line| super::entry::could_be_thousands(line.trim(), ',') && line.contains(",0"))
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
            line.strip_suffix(BARS)
                .unwrap_or(line)
                .split(BARS)
                .map(|part| data.field(part))
                .collect()
        }
        _ => fields(data, line, delimiter),
    };
    let mut rows: Vec<Row> = lines.map(split_line).collect();
    let is_one_number = |field: &super::Field| {
        super::entry::could_be_thousands(&field.text, ' ') || field.text.contains('/')
    };
    if matches!(delimiter, '|' | '\t') && !symbolic && !rows.iter().flatten().any(is_one_number) {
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
    Table { rows, commas_may_be_decimal: matches!(delimiter, ';' | '\t'), is_literal: false }
}

/// `1,5 2,5` or `4,624 841`: spaces part the cells, and the commas belong to the numbers.
fn has_commas_inside_words(line: &str) -> bool {
    !line.contains(", ")
        && !line.contains('"')
        && line
            .split(',')
            .any(|part| part.trim().contains(' ') && !part.contains(char::is_alphabetic))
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
    // Thin spaces mark thousands, and the tall brackets are those of a pretty-printed matrix.
    let is_gap = |c: char| {
        (c.is_whitespace() && !matches!(c, '\u{2009}' | '\u{202f}')) || ('⎡'..='⎦').contains(&c)
    };
    for word in line.split(is_gap).filter(|word| !word.is_empty()) {
        let joins = symbolic && (joining || word.chars().all(is_sign));
        joining = word.ends_with(is_sign);
        match row.last_mut().filter(|_| joins) {
            Some(last) => {
                *last = data.field(
                    &data.text[last.span.start - data.offset..data.span_of(word).end - data.offset],
                )
            }
            None => row.push(data.field(word.trim_matches('"'))),
        }
    }
    row
}
