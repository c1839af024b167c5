//! How two versions of a thing differ, for a terminal.

use crate::base::text;
use crate::guard::format1::Record;
use crate::guard::format2::{RecordedLine, RecordedStyle, TextPiece, Thing, ThingForm};
use crate::guard::recording::marking::{self, MarkedLine, MarkedPiece};
use crate::guard::recording::words;
use crate::guard::snapshot::difference;
use std::collections::BTreeSet;

/// How many characters of unchanged text stand on each side of a change.
const CONTEXT: usize = 30;

/// What differs, one fact or one line of text a line.
pub fn between(before: &Thing, after: &Thing) -> Vec<String> {
    let mut facts = if before.has_data_of(after) { Vec::new() } else { of_data(before, after) };

    if before.series != after.series && !before.series.is_empty() && !after.series.is_empty() {
        facts.push(format!("it is now a {}", after.series));
    }
    if let Some(old) = &before.text
        && !before.has_words_of(after, false)
    {
        facts.extend(of_text(old, after.lines()));
    }
    facts
}

fn of_data(before: &Thing, after: &Thing) -> Vec<String> {
    match (&before.form, &after.form) {
        (ThingForm::Figure(old), ThingForm::Figure(new)) => {
            let mut facts = difference::of_rows(&old.rows, &new.rows);
            facts.extend(of_marks_and_settings(old, new));
            facts
        }
        (ThingForm::Value { .. }, ThingForm::Value { .. }) => {
            let [old, new] = before.values_beside(after).map(|own| text::shorten(own, 200));
            vec![if old == new {
                "it is no longer printed".into()
            } else {
                format!("it was {old}, and is {new}")
            }]
        }
        _ => vec!["its picture changed".into()],
    }
}

fn of_marks_and_settings(old: &Record, new: &Record) -> Option<String> {
    let (was, is) = (&old.marks, &new.marks);
    let mut aspects = vec![
        ("kind", old.kind != new.kind),
        ("`show=`", was.show != is.show),
        ("highlights", was.highlights != is.highlights),
        ("hidden cells", (&was.hidden, was.first) != (&is.hidden, is.first)),
        ("notice of a stand-in", was.stand_in != is.stand_in),
    ];
    let settings: BTreeSet<&String> = old.settings.keys().chain(new.settings.keys()).collect();
    aspects.extend(
        settings
            .into_iter()
            .map(|key| (key.as_str(), old.settings.get(key) != new.settings.get(key))),
    );

    let changed: Vec<String> =
        aspects.into_iter().filter(|own| own.1).map(|own| own.0.into()).collect();
    (!changed.is_empty()).then(|| format!("its {} changed", text::list(&changed, "and")))
}

/// Each run of changed lines, with what has gone as `[-…-]` and what has come as `{+…+}`.
fn of_text(before: &[RecordedLine], after: &[RecordedLine]) -> Vec<String> {
    let mut lines = Vec::new();

    for hunk in marking::hunks(before, after).into_iter().filter(|hunk| hunk.is_changed()) {
        let (old, new) = (flattened(&hunk.before), flattened(&hunk.after));
        let (mut old, mut new) = (old.into_iter().peekable(), new.into_iter().peekable());
        let mut line = String::new();

        // Both sides have the same unmarked pieces, in the same order.
        while old.peek().is_some() || new.peek().is_some() {
            let gone: String =
                std::iter::from_fn(|| old.next_if(|own| own.1)).map(|own| own.0).collect();
            let come: String =
                std::iter::from_fn(|| new.next_if(|own| own.1)).map(|own| own.0).collect();
            line.extend((!gone.is_empty()).then(|| format!("[-{gone}-]")));
            line.extend((!come.is_empty()).then(|| format!("{{+{come}+}}")));

            let mut kept = String::new();
            while old.peek().is_none_or(|own| !own.1)
                && new.peek().is_none_or(|own| !own.1)
                && let Some((words, _)) = old.next().or(new.next())
            {
                kept += &words;
            }
            let is_last = old.peek().is_none() && new.peek().is_none();
            line += &abridged(&kept, line.is_empty(), is_last);
        }
        lines.push(line.trim().into());
    }
    lines
}

/// The pieces of some lines as plain text, each with whether it is marked.
fn flattened(lines: &[MarkedLine]) -> Vec<(String, bool)> {
    let plain = |MarkedPiece { piece, is_changed }: &MarkedPiece| {
        (
            if *is_changed { in_full(piece) } else { words::plain(std::slice::from_ref(piece)) },
            *is_changed,
        )
    };

    let mut pieces = Vec::new();
    for line in lines {
        for (k, cell) in line.cells.iter().enumerate() {
            pieces.extend(cell.iter().map(plain));
            pieces.push((
                if k + 1 < line.cells.len() { " | " } else { " " }.into(),
                line.is_end_changed[k],
            ));
        }
    }
    pieces
}

/// A piece that has changed, perhaps in nothing but its style, its address or its file.
fn in_full(piece: &TextPiece) -> String {
    let all = |pieces: &[TextPiece]| pieces.iter().map(in_full).collect::<String>();
    match piece {
        TextPiece::Styled(style, content) if !words::plain(content).trim().is_empty() => {
            let sign = match style {
                RecordedStyle::Emphasis => "*",
                RecordedStyle::Strong => "**",
                RecordedStyle::Struck => "~~",
                RecordedStyle::Code => "`",
                RecordedStyle::Superscript => "^",
                RecordedStyle::Subscript => "~",
                RecordedStyle::SmallCapitals => "=",
            };
            format!("{sign}{}{sign}", all(content))
        }
        TextPiece::Link(target, content) | TextPiece::Reference(target, content) => {
            format!("[{}]({})", all(content), words::address(target))
        }
        TextPiece::Picture(picture) => {
            let version = picture.fingerprint.as_ref().map(|own| format!(" {own:.6}"));
            format!("![{}]({}{})", picture.alt, picture.source, version.unwrap_or_default())
        }
        _ => words::plain(std::slice::from_ref(piece)),
    }
}

/// Unchanged text, without what lies far from any change.
fn abridged(kept: &str, is_first: bool, is_last: bool) -> String {
    let words: Vec<&str> = kept.split_inclusive(' ').collect();
    let fitting = |words: &mut dyn Iterator<Item = &&str>| {
        let lengths = words.scan(0, |length, word| {
            *length += word.chars().count();
            Some(*length)
        });
        lengths.take_while(|&length| length <= CONTEXT).count()
    };

    let start = if is_first { 0 } else { fitting(&mut words.iter()) };
    let end = if is_last { 0 } else { fitting(&mut words.iter().rev()) };
    if start + end + 2 >= words.len() {
        return kept.into();
    }
    format!("{}… {}", words[..start].concat(), words[words.len() - end..].concat())
}
