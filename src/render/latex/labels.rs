//! Gives anchors their labels. A first pass over the volume finds which there are.

use crate::base::text;
use std::collections::{BTreeMap, HashMap, HashSet};

/// A page of the site, and an anchor on it.
#[derive(PartialEq, Eq, Hash)]
pub struct AnchorSpot {
    page: String,
    anchor: String,
}

impl AnchorSpot {
    /// An empty anchor stands for the page itself.
    pub fn new(page: &str, anchor: &str) -> Self {
        Self { page: page.into(), anchor: anchor.into() }
    }
}

/// What the first pass has met.
#[derive(Default)]
pub struct LabelSurvey {
    /// In order, each with the number that a reference to it gives, if any.
    pub defined: Vec<(AnchorSpot, Option<String>)>,
    pub linked: HashSet<AnchorSpot>,
    /// The key of each cited work, which names it better than its anchor does.
    pub keys: HashMap<AnchorSpot, String>,
}

/// What a `\label` is called, and what `\ref` gives for it.
pub struct LatexLabel {
    pub name: String,
    pub number: Option<String>,
    pub is_linked: bool,
}

/// Every label of a volume.
#[derive(Default)]
pub struct LabelTable {
    /// By anchor, and then by page.
    labels: HashMap<String, BTreeMap<String, LatexLabel>>,
}

impl LabelTable {
    /// A label is its anchor, unless an earlier one has that name.
    pub fn of(LabelSurvey { defined, linked, keys }: LabelSurvey) -> Self {
        let mut names = UniqueNames::default();
        let mut table = Self::default();

        for (spot, number) in defined {
            let AnchorSpot { page, anchor } = &spot;
            let own = keys.get(&spot).unwrap_or(anchor);
            let name = names.give(if own.is_empty() { page_stem(page) } else { own });
            let is_linked = linked.contains(&spot);
            let namesakes = table.labels.entry(spot.anchor).or_default();
            namesakes.entry(spot.page).or_insert(LatexLabel { name, number, is_linked });
        }
        table
    }

    /// That of an anchor, if the volume has it.
    pub fn get(&self, page: &str, anchor: &str) -> Option<&LatexLabel> {
        self.labels.get(anchor)?.get(page)
    }

    /// That of an id in a formula, which may be on any page, if it has a certain number.
    pub fn numbered(&self, page: &str, id: &str, number: &str) -> Option<&LatexLabel> {
        let has_number = |label: &&LatexLabel| label.number.as_deref() == Some(number);
        let elsewhere = || self.labels.get(id)?.values().find(has_number);
        self.get(page, id).filter(has_number).or_else(elsewhere)
    }
}

/// The path of a page without its ending.
pub fn page_stem(page: &str) -> &str {
    page.strip_suffix(".html").unwrap_or(page)
}

/// Names for labels and files, which hold nothing that TeX or a file system could misread.
#[derive(Default)]
pub struct UniqueNames {
    /// How often each has been tried. Both are in lower case.
    wanted: HashMap<String, usize>,
    given: HashSet<String>,
}

impl UniqueNames {
    /// A name like the one that is wanted, which has not been given before.
    pub fn give(&mut self, wanted: &str) -> String {
        let is_plain = wanted.chars().all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        let mut name = if is_plain { wanted.into() } else { text::slug(wanted) };
        name.retain(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
        name.truncate(80);

        let stem =
            Some(name.trim_start_matches(['_', '-'])).filter(|own| !own.is_empty()).unwrap_or("x");
        loop {
            let count = self.wanted.entry(stem.to_lowercase()).or_default();
            *count += 1;

            let name = if *count == 1 { stem.into() } else { format!("{stem}-{count}") };
            if self.given.insert(name.to_lowercase()) {
                return name;
            }
        }
    }
}
