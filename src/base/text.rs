//! Small operations on text that every layer needs.

use super::paths::loosely;
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case without accents, and `-` for `_`: how keywords are compared.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase().replace('_', "-");
    }

    let unaccented = word.nfkd().filter(|&c| !is_combining_mark(c));
    let lower: String = unaccented.flat_map(char::to_lowercase).collect();
    lower.replace('_', "-")
}

/// Letters and digits of any script, in lower case and joined by hyphens.
pub fn slug(text: &str) -> String {
    let kept = loosely(text).replace(['\'', '’'], "");
    let words = kept.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A heading's anchor by the rule of GitHub and mdBook, so that links to a book that has moved
/// still work. Ids that start with `_` are Quadrille's own.
pub fn anchor(title: &str) -> String {
    let kept = |c: char| match c {
        ' ' | '-' => Some('-'),
        _ => (c.is_alphanumeric() || c == '_' || is_combining_mark(c)).then_some(c),
    };
    let anchor: String = loosely(title).chars().filter_map(kept).collect();

    if anchor.contains(char::is_alphanumeric) {
        anchor.trim_start_matches('_').into()
    } else {
        "section".into()
    }
}

/// The first `most` characters, with an ellipsis if there were more.
pub fn shorten(text: &str, most: usize) -> String {
    match text.char_indices().nth(most) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// "1 figure", "2 figures".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// "a", "a and b", "a, b and c".
pub fn list(items: &[String], and: &str) -> String {
    match items {
        [most @ .., last] if !most.is_empty() => format!("{} {and} {last}", most.join(", ")),
        _ => items.concat(),
    }
}

/// Escapes text for HTML and XML, attributes included.
pub fn escape(text: &str) -> Cow<'_, str> {
    let is_special =
        |c: char| matches!(c, '&' | '<' | '>' | '"' | '\0'..='\u{8}' | '\u{b}'..='\u{1f}');

    // Most text has nothing to escape, and a scan without branches is the quickest.
    let may_be_special = |b: u8| (b < b' ') | (b == b'&') | (b == b'<') | (b == b'>') | (b == b'"');
    if !text.bytes().fold(false, |found, byte| found | may_be_special(byte)) {
        return text.into();
    }

    let mut escaped = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            // XML allows no control characters.
            _ if is_special(c) => escaped.push(' '),
            _ => escaped.push(c),
        }
    }
    escaped.into()
}

/// A run of digits and the letters after it. Chunks compare field by field.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct Chunk {
    /// A longer number is larger, and a chunk with no number comes after all that have one.
    length: usize,
    /// Without leading zeros.
    digits: String,
    letters: String,
}

/// Sorts `2` before `10`, whatever the case or locale.
pub fn natural_key(text: &str) -> Vec<Chunk> {
    let mut key = Vec::new();
    let mut rest = text;
    while !rest.is_empty() {
        let (number, after) = split_while(rest, |c| c.is_ascii_digit());
        let (letters, after) = split_while(after, |c| !c.is_ascii_digit());
        rest = after;

        let digits = number.trim_start_matches('0');
        key.push(Chunk {
            length: if number.is_empty() { usize::MAX } else { digits.len() },
            digits: digits.into(),
            letters: letters.to_lowercase(),
        });
    }
    key
}

/// The longest start of `text` whose characters all pass a test, and the rest.
pub fn split_while(text: &str, test: impl Fn(char) -> bool) -> (&str, &str) {
    text.split_at(text.find(|c| !test(c)).unwrap_or(text.len()))
}

/// Cuts text into words, and the single signs and spaces between them. Scripts that have no spaces
/// are cut at each character.
pub fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    const FIRST_IDEOGRAPH: char = '\u{2e80}';
    let joins = |c: char| c.is_alphanumeric() && c < FIRST_IDEOGRAPH;

    std::iter::from_fn(move || {
        let length = split_while(text, joins).0.len().max(text.chars().next()?.len_utf8());
        let (token, rest) = text.split_at(length);
        text = rest;
        Some(token)
    })
}

/// FNV-1a. It names stored files, so it must never change.
pub fn fingerprint(bytes: &[u8]) -> u64 {
    bytes.iter().fold(0xCBF2_9CE4_8422_2325, |hash, &byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
    })
}

/// Whether text is a day of the calendar, written YYYY-MM-DD.
pub fn is_date(text: &str) -> bool {
    text.len() == 10
        && text.parse::<toml::value::Datetime>().is_ok_and(|moment| moment.date.is_some())
}

/// Text on one line, with each run of white space closed up to one space.
pub fn single_spaced(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Adds words to text in which each run of white space is one space.
pub fn push_single_spaced(text: &mut String, words: &str) {
    // Nearly all words are spaced so already, and a scan without branches is the quickest.
    let bytes = words.as_bytes();
    let has_controls = bytes.iter().fold(false, |found, &byte| found | (byte < b' '));
    let pairs = bytes.iter().zip(bytes.get(1..).unwrap_or_default());
    let has_runs = pairs.fold(false, |found, (&a, &b)| found | ((a == b' ') & (b == b' ')));
    if !has_controls && !has_runs {
        return text.push_str(if text.ends_with(' ') { words.trim_ascii_start() } else { words });
    }

    for c in words.chars() {
        if !c.is_ascii_whitespace() {
            text.push(c);
        } else if !text.ends_with(' ') {
            text.push(' ');
        }
    }
}

/// Appends an integer. Figures are mostly small ones, which this writes far sooner than `put!`.
#[inline]
pub fn push_integer(text: &mut String, integer: impl Into<i64>) {
    let integer = integer.into();
    if !(0..1000).contains(&integer) {
        return text.push_str(&integer.to_string());
    }

    for place in [100, 10, 1] {
        if integer >= place || place == 1 {
            text.push(char::from(b'0' + (integer / place % 10) as u8));
        }
    }
}

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)+) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)+);
    }};
}
pub(crate) use put;
