//! A table that is saved as text, as one record a row.

use super::datum::Datum;
use super::headings::{DatasetHeadings, no_headings};
use super::records::RecordList;
use super::scalar::{self, OverflowWatch};
use super::separator::TableDialect;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::base::source::Span;
use crate::base::text;
use crate::syntax::pasted::{Decimal, EntryNotation, SeparatedField, SeparatedRows};

/// The list of a table's rows, keyed by the headings in the first.
pub fn records(
    text: &str,
    decimal: Option<Decimal>,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<Datum> {
    let TableDialect { separator, start } = TableDialect::of(text, decimal)?;
    let commas_may_be_decimal = separator != b',';
    let notation = EntryNotation { symbolic: false, decimal, commas_may_be_decimal };

    let mut rows = SeparatedRows::new(text, start, separator);
    let first = rows.next_row()?.ok_or_else(no_headings)?;
    let mut headings = DatasetHeadings::default();
    for (column, field) in first.iter().enumerate() {
        headings.add(column, &field.text).at(&field.span)?;
    }

    let mut records = RecordList::default();
    let mut watch = OverflowWatch::default();
    let (mut line, mut last_end) = (0, span_of(&first).end);
    while let Some(row) = rows.next_row()? {
        let overflows = row.iter().skip(first.len()).any(|field| !field.text.is_empty());
        if overflows || row.len() < headings.width() {
            return Err(wrong_length(&row, headings.width()));
        }

        let mut record = headings.blank_record();
        for (column, field) in row.iter().enumerate().filter(|(_, field)| !field.text.is_empty()) {
            let slot = headings.slot(column).at(&field.span)?;
            record[slot].1 = scalar::read(&field.text, notation).at(&field.span)?;
            watch.see(column, &record[slot].1, &field.span)?;
        }

        let span = span_of(&row);
        line += text[last_end..span.start].matches('\n').count();
        last_end = span.end;
        warnings.extend(records.push(record, line).at(&span)?.map(|doubt| doubt.at(span)));
    }
    Ok(records.into())
}

fn span_of(row: &[SeparatedField]) -> Span {
    row[0].span.start..row[row.len() - 1].span.end
}

fn wrong_length(row: &[SeparatedField], width: usize) -> Diagnostic {
    let fields = text::count(row.len(), "field");
    let headings = text::count(width, "heading");
    let help = if row.len() < width {
        "give every column a field, even an empty one"
    } else if width == 1 {
        "remove any title above the headings, quote the field, or add `decimal=\"comma\"`"
    } else {
        "put quotes around a field that has the separator in it"
    };

    Diagnostic::error(format!("this row has {fields}, but the table has {headings}"))
        .at(span_of(row))
        .help(help)
}
