//! A grid as a program writes it: `[[1, 2], [3, 4]]`, `{{1, 2}, {3, 4}}`, `[1 2; 3 4]`, or one
//! bracket a line.

use super::data::Data;
use super::delimited::words;
use super::field::{Row, has_word};
use super::lines::{HashSign, lines};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::syntax::expression::MAX_NESTING;

const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];

/// What may stand around a literal without changing its entries.
#[rustfmt::skip]
const WRAPPERS: [&str; 14] = [
    "np", "numpy", "array", "matrix", "tensor", "torch", "sympy", "sp", "immutablematrix",
    "matrixform", "tableform", "grid", "pd", "dataframe",
];

/// The rows of a literal, or `None` if the text has its rows in no brackets.
pub fn rows<'a>(data: &Data<'a>, symbolic: bool) -> Outcome<Option<Vec<Row<'a>>>> {
    let Some(pair) = row_brackets(data, symbolic) else { return Ok(None) };
    let mut reader = LiteralReader {
        data: *data,
        symbolic,
        pair,
        rows: Vec::new(),
        open: Vec::new(),
        outside: Vec::new(),
        is_innermost: false,
        is_finished: false,
    };

    for line in code_lines(data) {
        if !(reader.open.is_empty() && is_title(line)) {
            reader.read_line(line)?;
        }
    }

    if let Some(&start) = reader.open.last() {
        bail!(start - 1..start => "this bracket is never closed");
    }
    match reader.outside.into_iter().find_map(stray) {
        Some(part) => Err(data.outside_rows(part)),
        None => Ok(Some(reader.rows)),
    }
}

fn code_lines<'a>(data: &Data<'a>) -> impl Iterator<Item = &'a str> + Clone + use<'a> {
    lines(data, HashSign::StartsComment).map(without_comment)
}

fn without_comment(line: &str) -> &str {
    line.split_once(['%', '#']).map_or(line, |(code, _)| code)
}

/// A line such as "Table [1]" or "The square (of order 3)".
fn is_title(line: &str) -> bool {
    has_word(line)
        && !line.contains(['=', ';'])
        && !["[[", "{{", "([", "((", "[{"].iter().any(|mark| line.contains(mark))
        && line.matches(OPENERS).count() == line.matches(CLOSERS).count()
        && !line.trim_start().starts_with(OPENERS)
}

/// The pair of brackets that the rows are in, if they are in any.
fn row_brackets(data: &Data, symbolic: bool) -> Option<[char; 2]> {
    if !data.text.contains(OPENERS) {
        return None;
    }
    let body = code_lines(data).filter(|line| !is_title(line));
    let has = |mark: &str| body.clone().any(|line| line.contains(mark));
    let has_bare_row = || body.clone().any(|line| line.trim_start().starts_with(char::is_numeric));

    if has("[,1]") || has("[1,]") {
        // R prints its headings in brackets.
        None
    } else if has("{{") {
        Some(['{', '}'])
    } else if has("[") && !has("[(") {
        Some(['[', ']'])
    } else if !symbolic && has("(") && has(",") && !has_bare_row() {
        Some(['(', ')'])
    } else {
        has("{").then_some(['{', '}'])
    }
}

/// Follows the brackets of a literal, and takes rows from the innermost.
struct LiteralReader<'a> {
    data: Data<'a>,
    symbolic: bool,
    pair: [char; 2],
    rows: Vec<Row<'a>>,
    /// Where the inside of each open bracket starts.
    open: Vec<usize>,
    /// The text that is in no innermost bracket.
    outside: Vec<&'a str>,
    /// Whether the last bracket was an opening one.
    is_innermost: bool,
    /// Whether the grid has ended, so that no more may open.
    is_finished: bool,
}

impl<'a> LiteralReader<'a> {
    fn read_line(&mut self, line: &'a str) -> Outcome<()> {
        let mut from = 0;
        // Whether the last row on this line had commas in it.
        let mut follows_vector = false;

        for (at, bracket) in line.match_indices(self.pair) {
            let place = self.data.span_of(bracket);
            let before = &line[from..at];
            from = at + 1;

            if bracket.starts_with(OPENERS) {
                let adjoins_vector = follows_vector && bracket == "[" && before.trim().is_empty();
                self.admit_opening(&place, adjoins_vector)?;
                self.open_bracket(place, before);
            } else {
                if self.is_innermost {
                    follows_vector = before.contains(',');
                }
                self.close_bracket(place, before)?;
            }
        }

        if !self.is_innermost {
            self.outside.push(&line[from..]);
        }
        Ok(())
    }

    fn admit_opening(&self, place: &Span, adjoins_vector: bool) -> Outcome<()> {
        if self.is_finished {
            bail!(place => "a second grid starts here; a directive reads one");
        }
        if self.open.len() == MAX_NESTING {
            bail!(place => "these brackets are nested deeper than the limit of {MAX_NESTING}");
        }
        if adjoins_vector && !self.open.is_empty() {
            let message =
                "with no comma between them, Julia sets these lists side by side as columns";
            let help =
                "if they are rows, part them with commas; or paste the matrix as it is printed";
            return Err(Diagnostic::error(message).at(place.clone()).help(help));
        }
        Ok(())
    }

    /// `before` is the text since the last bracket on this line.
    fn open_bracket(&mut self, place: Span, before: &'a str) {
        match self.open.last() {
            // The bracket around this one turns out to hold no row of its own.
            Some(&start) if self.is_innermost => {
                let skipped = self.data.text_at(&(start..place.start));
                self.outside.extend(skipped.lines().map(without_comment));
            }
            _ => self.outside.push(before),
        }
        self.open.push(place.end);
        self.is_innermost = true;
    }

    fn close_bracket(&mut self, place: Span, before: &'a str) -> Outcome<()> {
        let Some(start) = self.open.pop() else { bail!(place => "this bracket closes nothing") };

        if self.is_innermost {
            let rows = self.rows_inside(self.data.text_at(&(start..place.start)))?;
            self.is_finished = self.open.is_empty() && rows.len() > 1;
            self.rows.extend(rows);
        } else {
            self.outside.push(before);
            self.is_finished = true;
        }
        self.is_innermost = false;
        Ok(())
    }

    /// What one innermost bracket held. A `;` ends a row, and so does a line if the bracket is in
    /// no other.
    fn rows_inside(&self, inside: &'a str) -> Outcome<Vec<Row<'a>>> {
        let is_nested = !self.open.is_empty();
        // Where commas part the cells, a space is inside one: `2 a`, `- 1/2`.
        let only_commas_part = is_nested && inside.contains(',');
        let cells = |piece: &'a str| {
            if only_commas_part {
                vec![self.data.field(piece)]
            } else {
                words(&self.data, piece, self.symbolic)
            }
        };

        let mut rows = Vec::new();
        let mut row = Vec::new();
        for line in inside.split('\n').map(|line| without_comment(line).trim_end()) {
            if let Some(at) = [",,", ", ,", ";;"].iter().find_map(|gap| line.find(gap)) {
                let separator = self.data.span_of(&line[at..=at]);
                bail!(separator => "there is nothing between this separator and the next");
            }

            let continued = line.strip_suffix("...").filter(|_| !is_nested);
            for (k, part) in continued.unwrap_or(line).split(';').enumerate() {
                if k > 0 {
                    rows.push(std::mem::take(&mut row));
                }
                row.extend(part.split(',').flat_map(cells).filter(|field| !field.is_empty()));
            }
            if !is_nested && continued.is_none() {
                rows.push(std::mem::take(&mut row));
            }
        }

        rows.push(row);
        rows.retain(|row| !row.is_empty());
        Ok(rows)
    }
}

/// Anything between the rows but a name being assigned, a wrapper or a type: the `2*` of
/// `2*[1 2; 3 4]`.
pub fn stray(text: &str) -> Option<&str> {
    let text = text.split_once("dtype=").map_or(text, |(before, _)| before);
    let value = text.split_once('=').or(text.split_once("<-")).map_or(text, |(_, value)| value);

    let mut pieces = value.split(|c: char| c.is_whitespace() || ",;.()[]/".contains(c));
    pieces.find(|piece| !piece.is_empty() && !WRAPPERS.contains(&piece.to_lowercase().as_str()))
}
