//! Other forms of a book and of its figures.

pub mod pdf;

use crate::base::diagnostic::Outcome;
use crate::book::Book;
use crate::draw;
use crate::figure::{Figure, formats};
use crate::render::{Site, SiteFile};
use rayon::prelude::*;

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
        ["txt", "json", "svg", "csv", "tex", "png"][self as usize]
    }

    pub fn write(self, figure: &Figure, alt: &str) -> Outcome<Vec<u8>> {
        Ok(match self {
            Self::Text => formats::text(&figure.visible()),
            Self::Csv => formats::csv(&figure.visible()),
            Self::Latex => formats::latex(&figure.visible()),
            Self::Svg => draw::standalone(figure, alt),
            Self::Png => return crate::scene::png::render(draw::scene(figure)),
            Self::Json => {
                let mut json = serde_json::json!({ "kind": figure.kind, "cells": formats::cells(&figure.visible()), "properties": crate::eval::summary::of(&figure.subject) });
                if figure.marks.stand_in {
                    json["notice"] = draw::STAND_IN.into();
                }
                format!("{json}\n")
            }
        }
        .into_bytes())
    }
}

/// Every figure in each format, named as its snapshot is.
pub fn figures(book: &Book, formats: &[Format]) -> Outcome<Site> {
    let jobs: Vec<_> = book
        .figures()
        .flat_map(|figure| formats.iter().map(move |format| (figure, format)))
        .collect();
    let files = jobs.into_par_iter().map(|((site, finished), format)| {
        let bytes = format
            .write(&finished.figure, &book.alt_text(site, finished))
            .map_err(|error| book.manuscript.locate(site, error))?;
        Ok((format!("{}.{}", book.key(site), format.ending()), SiteFile::Bytes(bytes.into())))
    });
    files.collect()
}
