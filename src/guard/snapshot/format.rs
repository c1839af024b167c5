//! The text of a snapshot: insta's header, then lines of `key: value`, then the data.
//!
//! Stored snapshots are compared as text, so what is written here must never change for the same figure.

use crate::base::text::{self, put};
use crate::directive::figure::Finished;
use crate::figure::record::Record;
use crate::figure::{Highlight, Marks, Show};
use crate::maths::grid::Cell;

fn cells(cells: &[Cell]) -> String {
    cells.iter().map(|(r, c)| format!(" {},{}", r + 1, c + 1)).collect()
}

pub fn body(finished: &Finished) -> String {
    let Record { kind, settings, rows, marks } = Record::of(&finished.figure);
    let mut body = format!("kind: {kind}\n");
    settings.iter().for_each(|(key, value)| put!(body, "{key}: {value}\n"));
    if !marks.show.is_empty() {
        put!(
            body,
            "show: {}\n",
            marks.show.iter().map(|show| show.name()).collect::<Vec<_>>().join(", ")
        );
    }
    for highlight in &marks.highlights {
        put!(
            body,
            "highlight: {} at{}\n",
            if highlight.meaning.is_empty() { "marked" } else { &highlight.meaning },
            cells(&highlight.cells)
        );
    }
    if !marks.hidden.is_empty() {
        put!(body, "hidden:{}\n", cells(&marks.hidden));
    }
    marks.first.iter().for_each(|first| put!(body, "first: {first}\n"));
    body.push_str(if marks.stand_in { "stand-in: true\n" } else { "" });
    finished.claims.iter().for_each(|claim| put!(body, "claim: {}\n", claim.text));
    finished.search.iter().for_each(|search| put!(body, "search: {}\n", search.description));
    let found =
        finished.search.as_ref().map(|search| search.found.rows()).filter(|found| *found != rows);
    for (title, rows) in [("data", Some(rows)), ("found", found)] {
        rows.iter().for_each(|rows| {
            put!(
                body,
                "{title}:\n{}",
                text::aligned(rows).iter().flat_map(|row| [row, "\n"]).collect::<String>()
            )
        });
    }
    body
}

pub fn file(source: &str, body: &str) -> String {
    format!("---\nsource: {}\nexpression: figure\n---\n{body}", serde_json::Value::from(source))
}

/// The header is not compared, and neither is space at the ends of lines, which editors strip or add.
pub fn body_of_file(text: &str) -> String {
    let lines = text.trim().lines().map(str::trim_end);
    let header = lines
        .clone()
        .skip(1)
        .position(|line| line == "---")
        .filter(|_| text.trim_start().starts_with("---"));
    lines
        .skip(header.map_or(0, |length| length + 2))
        .filter(|line| !line.is_empty())
        .flat_map(|line| [line, "\n"])
        .collect()
}

/// A body's lines before its data, and the rows under `data:`.
pub fn split(body: &str) -> (Vec<&str>, Vec<String>) {
    (body.lines().take_while(|line| *line != "data:").collect(), section(body, "data:"))
}

fn section(body: &str, title: &str) -> Vec<String> {
    let rows =
        body.lines().skip_while(|line| *line != title).skip(1).take_while(|line| *line != "found:");
    rows.map(|row| row.split_whitespace().collect::<Vec<_>>().join(" ")).collect()
}

pub fn found(body: &str, search: &str) -> Option<Vec<String>> {
    let (head, data) = split(body);
    let untransformed = section(body, "found:");
    head.iter()
        .any(|line| line.strip_prefix("search: ") == Some(search))
        .then_some(if untransformed.is_empty() { data } else { untransformed })
}

/// The figure that a body describes, to draw it as it was.
pub fn record(body: &str) -> Record {
    let (head, rows) = split(body);
    let mut record =
        Record { kind: String::new(), settings: Default::default(), rows, marks: Marks::default() };
    let place = |number: &str| number.parse::<usize>().ok()?.checked_sub(1);
    let cells = |text: &str| {
        text.split(' ')
            .filter_map(|cell| cell.split_once(','))
            .filter_map(|(r, c)| place(r).zip(place(c)))
            .collect()
    };
    for (key, value) in head.iter().filter_map(|line| line.split_once(": ")) {
        match key {
            "kind" => record.kind = value.into(),
            "show" => {
                record.marks.show = Show::ALL
                    .iter()
                    .filter(|(name, _)| value.contains(name))
                    .map(|(_, show)| *show)
                    .collect()
            }
            "highlight" => record.marks.highlights.extend(
                value
                    .rsplit_once(" at ")
                    .map(|(meaning, at)| Highlight { meaning: meaning.into(), cells: cells(at) }),
            ),
            "hidden" => record.marks.hidden = cells(value),
            "first" => record.marks.first = value.parse().ok(),
            "stand-in" => record.marks.stand_in = true,
            "claim" | "search" => {}
            _ => drop(record.settings.insert(key.into(), value.into())),
        }
    }
    record
}
