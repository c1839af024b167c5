//! Lays out JSON so that a person can read it, and version control can compare it.

use crate::base::diagnostic::{Diagnostic, Outcome};
use serde::Serialize;

/// A list or object that fits in so many bytes stands on one line.
const WIDEST: usize = 88;

/// Indented JSON, with each short list and object on one line. The rows of a figure keep theirs.
pub fn readable(value: &impl Serialize) -> Outcome<String> {
    let pretty = serde_json::to_string_pretty(value);
    let pretty = pretty.map_err(|error| Diagnostic::error(error.to_string()))?;

    let mut text = String::with_capacity(pretty.len());
    // Where the line of each open bracket ends, unless something in it must keep its lines.
    let mut open: Vec<Option<usize>> = Vec::new();

    // Strings hold no raw line ends, and end in a quote, so a bracket at the end is a real one.
    for line in pretty.lines() {
        text.push_str(line);
        if line.ends_with(['[', '{']) {
            open.push((!line.ends_with("\"rows\": [")).then_some(text.len()));
        } else if line.trim_ascii_start().starts_with([']', '}']) {
            let is_joined = open.pop().flatten().is_some_and(|start| join(&mut text, start));
            if !is_joined && let Some(outer) = open.last_mut() {
                *outer = None;
            }
        }
        text.push('\n');
    }
    Ok(text)
}

/// Puts the end of a text on one line, if it is short or has only one item.
fn join(text: &mut String, start: usize) -> bool {
    let items = || text[start..].lines().skip(1).map(str::trim_ascii_start);
    let (count, width) = items().fold((0, 0), |(count, width), own| (count + 1, width + own.len()));
    if count > 2 && width > WIDEST {
        return false;
    }

    // The last is the closing bracket.
    let mut joined = String::with_capacity(width + count);
    for (place, item) in items().enumerate() {
        joined.extend([if place > 0 && place + 1 < count { " " } else { "" }, item]);
    }
    text.truncate(start);
    text.push_str(&joined);
    true
}
