//! Warnings of dates and numbers that would be published although they cannot be right.

use crate::base::dates;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;

/// The warning for a day that no calendar has. `within` is the part of `text` that it is in.
pub fn check_date(date: &str, text: &str, within: Span) -> Option<Diagnostic> {
    dates::is_impossible(date).then(|| {
        Diagnostic::warning(format!("`{date}` is no day of the calendar"))
            .at(place_of(date, text, within))
            .help("write the year, the month and the day, as in `2026-02-28`")
    })
}

/// The warning for an ISSN whose last digit does not follow from the others.
pub fn check_issn(written: &str, text: &str) -> Option<Diagnostic> {
    let is_digit = |c: &char| c.is_ascii_digit() || matches!(c, 'X' | 'x');
    let digits: Vec<u32> =
        written.chars().filter(is_digit).map(|c| c.to_digit(10).unwrap_or(10)).collect();

    // A journal may give one for print and one for the web.
    let is_sound = |own: &[u32]| {
        let sum: u32 = own.iter().zip((1..=8).rev()).map(|(digit, weight)| digit * weight).sum();
        own.len() == 8 && sum.is_multiple_of(11)
    };
    (!digits.chunks(8).all(is_sound)).then(|| {
        Diagnostic::warning(format!("`{written}` is no ISSN"))
            .at(place_of(written, text, 0..text.len()))
            .help(
                "an ISSN has eight digits, and the last is a check on the others; look for a slip",
            )
    })
}

fn place_of(value: &str, text: &str, within: Span) -> Span {
    match text[within.clone()].find(value) {
        Some(at) => within.start + at..within.start + at + value.len(),
        None => within.start..within.start,
    }
}
