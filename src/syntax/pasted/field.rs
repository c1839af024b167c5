//! Fields and rows of them, and what they look like before they are read.

use crate::base::source::Span;
use crate::maths::check::commonest;
use std::borrow::Cow;

/// The text of one cell, and where it was written.
#[derive(Debug, Clone)]
pub struct Field<'a> {
    pub text: Cow<'a, str>,
    pub span: Span,
}

/// The fields of one line, or of one row of a table.
pub type Row<'a> = Vec<Field<'a>>;

impl Field<'_> {
    /// Whether it has no text at all. A blank, written `.`, is not empty.
    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    /// Whether it is this letter alone, in either case.
    pub fn is_letter(&self, letter: char) -> bool {
        self.text.eq_ignore_ascii_case(letter.encode_utf8(&mut [0; 4]))
    }

    /// Whether it looks like a number or a blank.
    pub fn is_numeric(&self) -> bool {
        let text = self.text.trim_matches(['*', '$', '`', '\'']);
        let is_part_of_number = |c: char| c.is_numeric() || "+-−–.,/eE ".contains(c);
        text == "."
            || (text.contains(char::is_numeric)
                && text.chars().all(is_part_of_number)
                && !text.starts_with(['e', 'E']))
    }

    /// Whether it is a heading such as `a`, `V1` or `[,1]`. `1O` is none: it is a mistyped number.
    pub fn is_label(&self) -> bool {
        !self.is_numeric()
            && !self.text.starts_with(|c: char| c.is_numeric() || "-−#=?&√∛".contains(c))
            && !is_missing_value(&self.text)
            && !matches!(self.text.to_lowercase().as_str(), "true" | "false")
    }
}

/// Whether text has three letters together, or one of a script whose letters are words.
pub fn has_word(text: &str) -> bool {
    let is_word = |run: &str| {
        run.len() >= 3 && (run.chars().count() >= 3 || run.chars().any(|c| c >= '\u{2e80}'))
    };
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}

/// Whether text is what programs and spreadsheets write where a number should be.
pub fn is_missing_value(text: &str) -> bool {
    const WORDS: [&str; 7] = ["nan", "na", "n/a", "null", "inf", "infinity", "none"];
    text.starts_with('#')
        || text.starts_with("Err:")
        || WORDS.iter().any(|word| text.eq_ignore_ascii_case(word))
}

/// The fields of a row that are not empty.
pub fn filled<'a>(row: &'a [Field<'a>]) -> impl Iterator<Item = &'a Field<'a>> {
    row.iter().filter(|field| !field.is_empty())
}

/// Whether any field of a row is not empty.
pub fn has_text(row: &[Field]) -> bool {
    filled(row).next().is_some()
}

/// From a row's first field to its last.
pub fn row_span(row: &[Field]) -> Span {
    match (row.first(), row.last()) {
        (Some(first), Some(last)) => first.span.start..last.span.end,
        _ => 0..0,
    }
}

/// How many fields most rows have.
pub fn usual_width(rows: &[Row]) -> Option<usize> {
    let widths: Vec<usize> = rows.iter().map(Vec::len).collect();
    (!widths.is_empty()).then(|| *commonest(&widths))
}

/// Whether fields count up from 0 or 1, or down to 1.
pub fn is_counting<'a>(fields: impl IntoIterator<Item = &'a Field<'a>>) -> bool {
    let number = |field: &Field| field.text.trim_matches(['*', '.']).parse::<usize>().ok();
    let Some(numbers) = fields.into_iter().map(number).collect::<Option<Vec<_>>>() else {
        return false;
    };

    let n = numbers.len();
    let each = || numbers.iter().copied();
    n > 1 && (each().eq(0..n) || each().eq(1..=n) || each().eq((1..=n).rev()))
}
