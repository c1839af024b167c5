//! The words that Quadrille itself puts on a page. `[labels]` in `book.toml` translates them.

use crate::base::diagnostic::{Diagnostic, Outcome};
use serde::Serialize;
use std::collections::BTreeMap;

#[rustfmt::skip]
const ENGLISH: [(&str, &str); 61] = [
    ("figure", "Figure"), ("figures", "Figures"), ("table", "Table"), ("tables", "Tables"),
    ("equation", "Equation"), ("equations", "Equations"), ("theorem", "Theorem"), ("theorems", "Theorems"),
    ("lemma", "Lemma"), ("lemmas", "Lemmas"), ("proposition", "Proposition"), ("propositions", "Propositions"),
    ("corollary", "Corollary"), ("corollaries", "Corollaries"), ("definition", "Definition"), ("definitions", "Definitions"),
    ("example", "Example"), ("examples", "Examples"), ("proof", "Proof"), ("note", "Note"),
    ("and", "and"), ("to", "to"), ("of", "of"), ("page", "p."), ("pages", "pp."),
    ("contents", "Contents"), ("on_this_page", "On this page"), ("previous", "Previous"), ("next", "Next"),
    ("search", "Search"), ("no_results", "Nothing found"), ("theme", "Light or dark"), ("print", "Print"),
    ("skip", "Skip to the text"), ("not_found", "Page not found"), ("references", "References"), ("abstract", "Abstract"),
    ("volume", "Volume"), ("issue", "Issue"), ("editor", "Editor"), ("ed", "ed."), ("eds", "eds."),
    ("verified", "verified"), ("checks", "Checks"), ("holds", "holds"), ("fails", "fails"),
    ("checks_intro", "Each of these claims was checked when this book was built."),
    ("errata", "Errata"), ("erratum", "Erratum"), ("no_errata", "No corrections have been made."),
    ("formerly", "formerly"), ("before", "Before"), ("after", "After"), ("removed", "Removed"), ("printed", "As printed"), ("corrected", "Corrected"),
    ("solution", "Solution"), ("solutions", "Solutions"), ("download", "Download"), ("data", "data"), ("step", "Step through"),
];

#[derive(Debug, Clone, Serialize)]
pub struct Labels(BTreeMap<&'static str, String>);

impl Default for Labels {
    fn default() -> Self {
        Self(ENGLISH.into_iter().map(|(key, wording)| (key, wording.into())).collect())
    }
}

impl Labels {
    pub fn set(&mut self, key: &str, wording: &str) -> Outcome<()> {
        let known = self.0.get_mut(key.to_lowercase().replace('-', "_").as_str());
        *known.ok_or_else(|| Diagnostic::unknown("label", key, ENGLISH.map(|label| label.0)))? =
            wording.into();
        Ok(())
    }

    pub fn get<'a>(&'a self, key: &'a str) -> &'a str {
        self.0.get(key).map_or(key, String::as_str)
    }

    pub fn plural(&self, key: &str) -> &str {
        let plural = key.strip_suffix('y').map_or(format!("{key}s"), |stem| format!("{stem}ies"));
        self.0.get(plural.as_str()).map_or("", String::as_str)
    }
}
