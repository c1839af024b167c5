//! What a thing can be known by. None of it depends on any number.

use crate::base::{paths, text};
use crate::guard::format2::{RecordedLine, Thing, ThingForm};
use crate::guard::recording::words::{self, Referents};
use rustc_hash::FxBuildHasher;
use std::hash::{BuildHasher, Hash};

/// A thing only ever becomes another of its family.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum ThingFamily {
    Head,
    Heading,
    Passage,
    Footnote,
    Work,
    Statement,
    /// Figures, images and tables.
    Exhibit,
    Group,
    Equation,
    Value,
}

/// The digests of one thing.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ThingSigns {
    pub family: ThingFamily,
    /// That of its author's id or name, if it has one.
    pub name: Option<u64>,
    /// That of its other key, without the suffix that parts equal ones.
    pub key: Option<u64>,
    /// That of its text, if it has any.
    pub words: Option<u64>,
    pub caption: Option<u64>,
    /// That of its data. For a thing that has none, that of its text.
    pub content: u64,
}

/// A digest. It is never stored.
pub fn digest(of: impl Hash) -> u64 {
    FxBuildHasher.hash_one(of)
}

impl ThingSigns {
    /// Takes them.
    pub fn of(thing: &Thing) -> Self {
        let of_lines = |lines: &[RecordedLine]| {
            (!lines.is_empty()).then(|| digest(words::seen(lines, Referents::Omitted)))
        };
        let lines = thing.lines();
        let captions =
            lines.iter().take_while(|line| matches!(line, RecordedLine::Caption(_))).count();
        let words = of_lines(if thing.is_figure() { &lines[..captions] } else { lines });

        let content = match &thing.form {
            ThingForm::Figure(record) => {
                digest((&record.kind, &record.rows, format!("{:?}", record.marks)))
            }
            ThingForm::Image(own) | ThingForm::Equation(own) => digest(own),
            ThingForm::Value { value, .. } => digest(value),
            _ => words.unwrap_or(0),
        };

        let has_key = !thing.named && !thing.key.is_empty();
        Self {
            family: family(&thing.form),
            name: thing.named.then(|| digest(paths::loosely(&thing.key).replace('_', "-"))),
            key: has_key.then(|| digest(without_count(thing))),
            words,
            caption: of_lines(&lines[..captions]).filter(|_| thing.number.is_some()),
            content,
        }
    }
}

fn family(form: &ThingForm) -> ThingFamily {
    match form {
        ThingForm::Head => ThingFamily::Head,
        ThingForm::Heading => ThingFamily::Heading,
        ThingForm::Passage => ThingFamily::Passage,
        ThingForm::Footnote => ThingFamily::Footnote,
        ThingForm::Work => ThingFamily::Work,
        ThingForm::Statement => ThingFamily::Statement,
        ThingForm::Table | ThingForm::Figure(_) | ThingForm::Image(_) => ThingFamily::Exhibit,
        ThingForm::Group => ThingFamily::Group,
        ThingForm::Equation(_) => ThingFamily::Equation,
        ThingForm::Value { .. } => ThingFamily::Value,
    }
}

/// Figures with the same arguments have keys that end in `-2`, `-3`, which only count them.
fn without_count(thing: &Thing) -> &str {
    const DIGITS_OF_HASH: usize = 8;

    match (&thing.form, thing.key.rsplit_once('-')) {
        (ThingForm::Figure(_), Some((stem, count))) if count.len() < DIGITS_OF_HASH => stem,
        _ => &thing.key,
    }
}

/// The words and signs of a text, or the cells of a figure, in no order.
pub struct WordBag(Vec<u64>);

impl WordBag {
    /// Those of a thing's text, or of an equation.
    pub fn of_words(thing: &Thing) -> Self {
        let seen = match &thing.form {
            ThingForm::Equation(words) => words.clone(),
            _ => words::seen(thing.lines(), Referents::Omitted),
        };
        let telling =
            text::tokens(&seen).filter(|token| token.chars().any(|c| c > ' ' && c != '.'));
        Self::sorted(telling.map(digest).collect())
    }

    /// The kind of a figure, and each of its cells with its place.
    pub fn of_cells(thing: &Thing) -> Self {
        let ThingForm::Figure(record) = &thing.form else { return Self(Vec::new()) };

        let mut cells = vec![digest((&record.kind, record.rows.len()))];
        for (r, row) in record.rows.iter().enumerate() {
            cells.extend(row.split(' ').enumerate().map(|(c, cell)| digest((r, c, cell))));
        }
        Self::sorted(cells)
    }

    fn sorted(mut digests: Vec<u64>) -> Self {
        digests.sort_unstable();
        Self(digests)
    }

    /// How many words it holds.
    pub fn size(&self) -> usize {
        self.0.len()
    }

    /// The share of their words that two bags have in common, from 0 to 1.
    pub fn likeness(&self, other: &Self) -> f64 {
        let mut others = other.0.iter().peekable();
        let mut shared = 0;
        for word in &self.0 {
            while others.next_if(|other| *other < word).is_some() {}
            shared += usize::from(others.next_if_eq(&word).is_some());
        }
        (2 * shared) as f64 / (self.size() + other.size()).max(1) as f64
    }
}
