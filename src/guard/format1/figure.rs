//! A figure as snapshots and edition records hold it. It is enough to draw the figure again.

use crate::base::diagnostic::{Outcome, bail};
use crate::directive::Registry;
use crate::figure::stored::Stored;
use crate::figure::{Figure, Highlight, Marks, Meaning, Selection, Selector};
use crate::maths::named;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Words of `show=` are listed in this order, and any others after them by the alphabet.
const SHOW_ORDER: [&str; 11] = [
    "numbers",
    "path",
    "arrows",
    "sums",
    "quads",
    "frames",
    "coordinates",
    "strands",
    "heat",
    "solution",
    "flat",
];

/// The key of the one notice that this format has a flag for.
const STAND_IN: &str = "stand_in";

/// The setting for the conditions under which a figure is true. Early records lack it.
pub(super) const GIVEN: &str = "given";

/// The setting of a figure that is numbered among the tables.
const NUMBERED: &str = "numbered";

/// The setting for the decimal places to which a grid is drawn.
const PLACES: &str = "drawn-to-places";

/// A stored figure.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    pub kind: String,
    /// What the rows need in order to be read, such as a puzzle's digits.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub settings: BTreeMap<String, String>,
    pub rows: Vec<String>,
    #[serde(default)]
    pub marks: StoredMarks,
}

/// Stored marks. Cells count from 0.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct StoredMarks {
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub highlights: Vec<StoredHighlight>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub hidden: Vec<(usize, usize)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<usize>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stand_in: bool,
}

/// A stored tint.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct StoredHighlight {
    /// In this format's English, whatever the book's language.
    pub meaning: String,
    pub cells: Vec<(usize, usize)>,
}

impl Record {
    /// The record of a figure.
    pub fn of(figure: &Figure) -> Self {
        let Stored { mut settings, rows, given } = figure.subject.stored();
        settings.extend(given.map(|given| (GIVEN.to_string(), given)));
        settings.extend(figure.marks.places.map(|places| (PLACES.to_string(), places.to_string())));
        if figure.subject.is_table() {
            settings.insert(NUMBERED.into(), "among the tables".into());
        }
        Self { kind: figure.kind.clone(), settings, rows, marks: stored_marks(&figure.marks) }
    }

    /// The figure as it was. Its tints have no keys.
    pub fn figure(&self, registry: &Registry) -> Outcome<Figure> {
        let mut settings = self.settings.clone();
        let given = settings.remove(GIVEN);
        let places =
            settings.remove(PLACES).and_then(|own| own.parse::<u8>().ok()).map(usize::from);
        let subject =
            registry.restore(&self.kind, &Stored { settings, rows: self.rows.clone(), given })?;

        let stored = &self.marks;
        let mut marks = Marks {
            hidden: stored.hidden.clone(),
            first: stored.first,
            places,
            ..Marks::default()
        };
        marks.hidden.sort_unstable();
        marks.notice = named::notice(STAND_IN).filter(|_| stored.stand_in);

        for word in &stored.show {
            let Some((_, show)) = subject.show_words().iter().find(|known| known.0 == word) else {
                bail!("{} cannot show `{word}`", subject.noun())
            };
            marks.show.insert(*show);
        }
        for StoredHighlight { cells, .. } in &stored.highlights {
            let mut cells = cells.clone();
            cells.sort_unstable();
            marks.highlights.push(Highlight { meaning: Meaning::Unexplained, cells });
        }
        Ok(Figure { kind: self.kind.clone(), subject, marks })
    }

    /// Whether its number is that of a table.
    pub fn is_table(&self) -> bool {
        self.settings.contains_key(NUMBERED)
    }

    /// Whether a later record is the same. Conditions that this one lacks are unknown, not new.
    pub fn is_kept_by(&self, later: &Self) -> bool {
        let is_known = |key: &&String| *key != GIVEN || self.settings.contains_key(GIVEN);
        let later_settings = later.settings.iter().filter(|(key, _)| is_known(key));

        (&self.kind, &self.rows, &self.marks) == (&later.kind, &later.rows, &later.marks)
            && self.settings.iter().eq(later_settings)
    }
}

fn stored_marks(marks: &Marks) -> StoredMarks {
    let mut show: Vec<String> = marks.show.iter().map(|show| show.0.into()).collect();
    show.sort_by_key(|word| {
        SHOW_ORDER.iter().position(|known| known == word).unwrap_or(usize::MAX)
    });

    let highlight = |highlight: &Highlight| StoredHighlight {
        meaning: match &highlight.meaning {
            Meaning::Unexplained => String::new(),
            Meaning::Differences => "cells that differ".into(),
            Meaning::Selected(selector) => meaning(selector),
        },
        cells: highlight.cells.clone(),
    };

    StoredMarks {
        show,
        highlights: marks.highlights.iter().map(highlight).collect(),
        hidden: marks.hidden.clone(),
        first: marks.first,
        stand_in: marks.notice.is_some_and(|notice| notice.key == STAND_IN),
    }
}

fn meaning(Selector { selection, listed, numbers }: &Selector) -> String {
    let listing = |word: &str, one_takes: usize| {
        format!("{word}{} {listed}", if numbers.len() > one_takes { "s" } else { "" })
    };

    match (selection, listed.is_empty()) {
        (Selection::Diagonal, true) => "the main diagonal".into(),
        (Selection::Antidiagonal, true) => "the antidiagonal".into(),
        (Selection::Diagonals, true) => "the diagonals".into(),
        (Selection::MagicDiagonal, true) => "the magic diagonal".into(),
        (Selection::Diagonal | Selection::Antidiagonal | Selection::Broken, _) => {
            if numbers.len() > 1 { "broken diagonals" } else { "a broken diagonal" }.into()
        }
        (Selection::Diagonals, false) => listing("diagonals", 1),
        (Selection::MagicDiagonal, false) => listing("magic-diagonal", 1),
        (Selection::Row, _) => listing("row", 1),
        (Selection::Column, _) => listing("column", 1),
        (Selection::Cell, _) => listing("cell", 2),
        (Selection::Quad, _) => listing("quad", 1),
        (Selection::Frame, _) => listing("frame", 1),
        (Selection::Number, _) => listing("number", 1),
        (Selection::Block, _) => "a block".into(),
        (Selection::Repeats, _) => "repeated numbers".into(),
        (Selection::Swapped, _) => "swapped cells".into(),
        (Selection::Sum, _) => format!("lines with sum {listed}"),
        (Selection::BrokenSum, _) => format!("broken diagonals with sum {listed}"),
        (Selection::SquareSum, _) => format!("lines whose squares sum to {listed}"),
    }
}
