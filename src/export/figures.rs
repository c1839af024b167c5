//! Figures as files: pictures, and their data for other programs.

use crate::base::diagnostic::Outcome;
use crate::base::labels::Labels;
use crate::base::paths;
use crate::book::{Book, pictures};
use crate::eval::Value;
use crate::eval::function::Functions;
use crate::figure::{Figure, Subject, formats};
use crate::maths::budget::Budget;
use crate::render::{Site, SiteFile};
use crate::scene::{png, svg};
use rayon::prelude::*;
use serde_json::{Map, Value as Json, json};

/// A form in which a figure is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    /// The cells: one row a line, with `.` for a blank
    Text,
    /// The kind, the cells and their cheap properties
    Json,
    Svg,
    Csv,
    /// An `array` environment
    Latex,
    Png,
}

impl Format {
    fn ending(self) -> &'static str {
        match self {
            Self::Text => "txt",
            Self::Json => "json",
            Self::Svg => "svg",
            Self::Csv => "csv",
            Self::Latex => "tex",
            Self::Png => "png",
        }
    }
}

/// Writes figures in the words of one book.
pub struct Exporter<'a> {
    pub labels: &'a Labels,
    pub functions: &'a Functions,
}

impl Exporter<'_> {
    /// The bytes of one file.
    pub fn write(&self, figure: &Figure, alt: &str, format: Format) -> Outcome<Vec<u8>> {
        let text = match format {
            Format::Text => formats::text(&figure.table()),
            Format::Csv => figure.csv(),
            Format::Json => format!("{}\n", self.json(figure)),
            Format::Latex => figure.latex(self.labels),
            Format::Svg => svg::standalone(figure.scene(self.labels), alt),
            Format::Png => return png::render(figure.scene(self.labels)),
        };
        Ok(text.into_bytes())
    }

    fn json(&self, figure: &Figure) -> Json {
        let mut json = json!({
            "kind": figure.kind,
            "cells": formats::json(&figure.table()),
            "properties": self.properties(&*figure.subject),
        });
        for (key, field) in figure.subject.json_fields() {
            json[key] = field;
        }
        if let Some(notice) = figure.notice(self.labels) {
            json["notice"] = notice.into();
        }
        json
    }

    /// A property that does not apply, or that takes more than a small budget, is left out.
    fn properties(&self, subject: &dyn Subject) -> Map<String, Json> {
        let Some(value) = subject.value() else { return Map::new() };
        let steps = match &value {
            Value::Grid(matrix) => 20_000_000 + 6 * matrix.area() as u64,
            _ => 30_000_000,
        };

        let property = |name: &str| {
            let result =
                self.functions.call(name, std::slice::from_ref(&value), &Budget::new(steps));
            Some((name.to_string(), value_as_json(&result.ok()?)))
        };
        subject.properties().into_iter().filter_map(property).collect()
    }
}

/// Claims, collections and machine integers as themselves, and anything else as text.
pub fn value_as_json(value: &Value) -> Json {
    match value {
        Value::True => true.into(),
        Value::False(_) => false.into(),
        Value::Blank => Json::Null,
        Value::List(list) => list.items.iter().map(value_as_json).collect(),
        Value::Set(set) => {
            set.in_order().into_iter().map(|(member, _)| value_as_json(member)).collect()
        }
        Value::Record(fields) => {
            fields.entries.iter().map(|(name, field)| (&**name, value_as_json(field))).collect()
        }
        Value::Dictionary(dictionary) => {
            let entries = dictionary.in_order().into_iter();
            entries.map(|(key, entry)| (key.to_string(), value_as_json(entry))).collect()
        }
        other => other.integer().map_or_else(|_| other.to_string().into(), Json::from),
    }
}

/// Every figure of a book in each format, named as its snapshot is.
pub fn of_book(book: &Book, formats: &[Format]) -> Outcome<Site<'static>> {
    let manuscript = &book.manuscript;
    let labels = &manuscript.settings.labels;
    let exporter = Exporter { labels, functions: &manuscript.registry.functions };

    let mut jobs = Vec::new();
    for (id, finished) in book.figures() {
        jobs.extend(formats.iter().map(|&format| (id, finished, format)));
    }

    let files = jobs.into_par_iter().map(|(id, finished, format)| {
        let alt = pictures::alt_text(manuscript.call(id), finished, labels);
        let bytes = exporter.write(&finished.figure, &alt, format);
        let bytes = bytes.map_err(|error| manuscript.locate(id, error))?;
        Ok((
            format!("{}.{}", paths::portable(book.key(id)), format.ending()),
            SiteFile::Bytes(bytes.into()),
        ))
    });
    files.collect()
}
