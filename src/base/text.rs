//! Small operations on text that every layer needs.

use pulldown_cmark::{Event, Parser};
use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// Lower case without accents, and `-` for `_`: how keywords are compared.
pub fn fold(word: &str) -> String {
    if word.is_ascii() {
        return word.to_ascii_lowercase().replace('_', "-");
    }
    word.nfkd()
        .filter(|&c| !is_combining_mark(c))
        .flat_map(char::to_lowercase)
        .collect::<String>()
        .replace('_', "-")
}

/// Letters and digits of any script, in lower case and joined by hyphens.
pub fn slug(text: &str) -> String {
    let kept: String =
        text.nfc().filter(|c| !matches!(c, '\'' | '’')).flat_map(char::to_lowercase).collect();
    let words = kept.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c));
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
}

/// A heading's anchor by the rule of GitHub and mdBook, so that links to a book that has moved still work.
/// Ids that start with `_` are Quadrille's own.
pub fn anchor(title: &str) -> String {
    let kept = |c: char| match c {
        ' ' | '-' => Some('-'),
        _ => (c.is_alphanumeric() || c == '_' || is_combining_mark(c)).then_some(c),
    };
    let anchor: String = title.nfc().flat_map(char::to_lowercase).filter_map(kept).collect();
    if anchor.contains(char::is_alphanumeric) {
        anchor.trim_start_matches('_').into()
    } else {
        "section".into()
    }
}

/// The known name that a misspelt one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = fold(&shorten(name, 60));
    let distances = known
        .into_iter()
        .map(|other| (strsim::osa_distance(&name, &fold(&shorten(other, 60))), other));
    distances
        .filter(|(distance, _)| *distance <= (name.chars().count() + 1) / 3)
        .min()
        .map(|(_, other)| other)
}

pub fn shorten(text: &str, most: usize) -> String {
    text.char_indices()
        .nth(most)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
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
    if !text.contains(is_special) {
        return text.into();
    }
    let mut escaped = String::with_capacity(text.len() + 16);
    for c in text.chars() {
        match c {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            _ => escaped.push(if is_special(c) { ' ' } else { c }),
        }
    }
    escaped.into()
}

/// Turns HTML's named and numeric entities into their characters.
pub fn decode_entities(text: &str) -> String {
    let decoded = |(k, piece): (usize, &str)| match piece
        .split_once(';')
        .filter(|(name, _)| name.bytes().all(|b| b.is_ascii_alphanumeric() || b == b'#'))
    {
        _ if k == 0 => piece.into(),
        Some((name, rest)) => {
            let written = format!("&{name};");
            let letters = Parser::new(&written).filter_map(|event| {
                if let Event::Text(text) = event { Some(text.to_string()) } else { None }
            });
            letters.collect::<String>() + rest
        }
        None => format!("&{piece}"),
    };
    text.split('&').enumerate().map(decoded).collect()
}

/// A run of digits, by its length and then its text, and the letters after it.
pub type Chunk = (usize, String, String);

/// Sorts `2` before `10`, whatever the case or locale.
pub fn natural_key(text: &str) -> Vec<Chunk> {
    let (mut rest, mut key) = (text, Vec::new());
    while !rest.is_empty() {
        let (digits, after) =
            rest.split_at(rest.find(|c: char| !c.is_ascii_digit()).unwrap_or(rest.len()));
        let (letters, after) =
            after.split_at(after.find(|c: char| c.is_ascii_digit()).unwrap_or(after.len()));
        let value = digits.trim_start_matches('0');
        key.push((
            if digits.is_empty() { usize::MAX } else { value.len() },
            value.into(),
            letters.to_lowercase(),
        ));
        rest = after;
    }
    key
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

/// Pads the cells of rows so that columns line up on the right.
pub fn aligned(rows: &[String]) -> Vec<String> {
    let width = rows
        .iter()
        .flat_map(|row| row.split(' '))
        .map(|cell| cell.chars().count())
        .max()
        .unwrap_or(0);
    // One very wide cell would swell every other.
    if width > 24 {
        return rows.to_vec();
    }
    let pad = |row: &String| {
        let mut line = String::with_capacity(row.len() * 2);
        for (k, cell) in row.split(' ').enumerate() {
            line.extend(std::iter::repeat_n(
                ' ',
                width - cell.chars().count() + usize::from(k > 0),
            ));
            line.push_str(cell);
        }
        line
    };
    rows.iter().map(pad).collect()
}

/// Appends formatted text to a `String`, which cannot fail.
macro_rules! put {
    ($out:expr, $($format:tt)+) => {{
        use std::fmt::Write as _;
        let _ = write!($out, $($format)+);
    }};
}
pub(crate) use put;
