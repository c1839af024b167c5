//! The works that a chapter cites, part by part.

use crate::base::labels::Labels;
use crate::base::text;

/// The parts of a work that are the same on every page.
#[derive(Debug)]
pub struct Work {
    /// As its file has it.
    pub key: String,
    pub kind: WorkKind,
    pub authors: Credits,
    pub editors: Credits,
    pub year: Option<String>,
    pub links: Vec<WorkLink>,
}

impl Work {
    /// Those whom it is cited by: its authors, or else its editors.
    pub fn makers(&self) -> &Credits {
        if self.authors.people.is_empty() { &self.editors } else { &self.authors }
    }
}

/// The kinds of work that a list of references names.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WorkKind {
    DoctoralThesis,
    MastersThesis,
    Report,
    Other,
}

/// The authors of a work, or its editors.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Credits {
    pub people: Vec<Person>,
    /// Whether the list ends `and others`.
    pub has_others: bool,
}

impl Credits {
    /// As a citation gives them. An anonymous work has none.
    pub fn family_names(&self, labels: &Labels) -> Option<String> {
        let first = &self.people.first()?.family;
        Some(match &self.people[1..] {
            [] if !self.has_others => first.clone(),
            [second] if !self.has_others => {
                format!("{first} {} {}", labels.get("and"), second.family)
            }
            _ => format!("{first} {}", labels.get("et_al")),
        })
    }

    /// As a list of references gives them.
    pub fn in_full(&self, labels: &Labels) -> String {
        let full = |Person { given, family, suffix }: &Person| {
            text::single_spaced(&format!("{given} {family} {suffix}"))
        };
        let people: Vec<String> = self.people.iter().map(full).collect();

        if self.has_others {
            format!("{} {}", people.join(", "), labels.get("et_al"))
        } else {
            text::list(&people, labels.get("and"))
        }
    }
}

/// A person, or a body that has only a family name.
#[derive(Debug, PartialEq, Eq)]
pub struct Person {
    pub given: String,
    /// With any particle, such as "van der".
    pub family: String,
    /// Such as "Jr.".
    pub suffix: String,
}

/// Where a work can be found.
#[derive(Debug)]
pub struct WorkLink {
    pub words: String,
    /// An archive that we do not know has none.
    pub address: Option<String>,
}

/// The parts of a work that may hold styles, links and formulas.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum WorkField {
    Title,
    /// The journal or book that holds it.
    Container,
    Series,
    /// The author's own words for its kind, such as "Habilitation thesis".
    Genre,
    Volume,
    Number,
    Edition,
    Chapter,
    Pages,
    /// How it was published.
    Medium,
    /// Or the school or institution.
    Publisher,
    Address,
    Note,
}
