//! Which mark parts the fields of a text table.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::syntax::pasted::{Decimal, FieldQuoting, SeparatedRows};

/// How a table is written.
pub struct TableDialect {
    pub separator: u8,
    /// Where the table starts, after any `sep=;` line.
    pub start: usize,
}

impl TableDialect {
    /// The separator that a table declares, or else the one that its headings show.
    pub fn of(text: &str, decimal: Option<Decimal>) -> Outcome<Self> {
        if let Some(declared) = Self::declared(text)? {
            return Ok(declared);
        }

        let table = text.trim_start_matches([' ', '\n']);
        let marks = marks_in_first_row(table);
        let separator = if marks.contains(&b'\t') {
            b'\t'
        } else if marks.contains(&b',') && marks.contains(&b';') {
            comma_or_semicolon(text, text.len() - table.len())?
        } else {
            marks.first().copied().unwrap_or_else(|| for_one_column(table, decimal))
        };
        Ok(Self { separator, start: 0 })
    }

    /// Excel takes the separator from a first line such as `sep=;`.
    fn declared(text: &str) -> Outcome<Option<Self>> {
        let line = text.lines().next().unwrap_or_default();
        let Some((word, marks)) = line.trim_matches(['"', ' ']).split_once('=') else {
            return Ok(None);
        };
        if !word.eq_ignore_ascii_case("sep") {
            return Ok(None);
        }

        match marks.as_bytes() {
            [mark @ (b',' | b';' | b'\t' | b'|'), more @ ..] if more.iter().all(|m| m == mark) => {
                Ok(Some(Self { separator: *mark, start: line.len() }))
            }
            _ => bail!((0..line.len()) => "`sep=` takes a comma, a semicolon, a tab or `|`"),
        }
    }
}

/// Those of the tab, the comma and the semicolon that the first row has outside quotes.
fn marks_in_first_row(table: &str) -> Vec<u8> {
    const MARKS: [u8; 3] = *b"\t,;";

    let readings = MARKS.map(|separator| {
        let row = SeparatedRows::new(table, 0, separator).next_as_written();
        (separator, row.ok().flatten().unwrap_or_default())
    });
    let count = |text: &str, mark: u8| text.bytes().filter(|&byte| byte == mark).count();

    // With some other separator, the row may turn out to have all of a mark inside quotes.
    let is_outside = |&mark: &u8| {
        readings.iter().all(|(separator, row)| {
            let Some(last) = row.last().filter(|_| *separator != mark) else {
                return row.len() > 1;
            };
            let end =
                table[last.span.end..].find('\n').map_or(table.len(), |at| last.span.end + at);

            let quoted = row.iter().filter(|own| own.quoting == FieldQuoting::Whole);
            let inside: usize = quoted.map(|own| count(&table[own.span.clone()], mark)).sum();
            count(&table[..end], mark) > inside
        })
    };
    MARKS.into_iter().filter(is_outside).collect()
}

/// A heading such as `price, net` may hold the other mark. Then the rows have to decide.
fn comma_or_semicolon(text: &str, headings_start: usize) -> Outcome<u8> {
    let fits = |separator| is_rectangle(text, separator).unwrap_or(false);
    match (fits(b','), fits(b';')) {
        (true, false) => Ok(b','),
        (false, true) => Ok(b';'),
        _ => Err(Diagnostic::error("these headings could be parted by commas or by semicolons")
            .at(headings_start..text.len())
            .help("add a first line that says which: `sep=,` or `sep=;`")),
    }
}

fn is_rectangle(text: &str, separator: u8) -> Outcome<bool> {
    let mut rows = SeparatedRows::new(text, 0, separator);
    let mut width = None;
    while let Some(row) = rows.next_row()? {
        if *width.get_or_insert(row.len()) != row.len() {
            return Ok(false);
        }
    }
    Ok(true)
}

/// A lone heading may be a title. If the lines below all have a separator, it is used, so that
/// they are refused as too long and not read as text.
fn for_one_column(table: &str, decimal: Option<Decimal>) -> u8 {
    const SAMPLE_LINES: usize = 100;

    let filled = || table.lines().skip(1).filter(|line| !line.trim().is_empty());
    let below = || filled().take(SAMPLE_LINES);
    let is_on_every_line = |mark: u8| {
        below().next().is_some() && below().all(|line| marks_in_first_row(line).contains(&mark))
    };

    if is_on_every_line(b'\t') {
        b'\t'
    } else if is_on_every_line(b';') || decimal == Some(Decimal::Comma) {
        b';'
    } else {
        b','
    }
}
