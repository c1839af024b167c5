//! The errata that a built site has shown, and that no edition has yet.
//!
//! A site may be published at any build. So its errata are written down then, and one that readers
//! may have seen cannot come to cover a later change. A book needs no such file in order to build.

use super::history::History;
use super::{layout, store};
use crate::base::diagnostic::Outcome;
use crate::base::storage;
use crate::book::files::{Files, SNAPSHOTS};
use crate::guard::format2::{ErratumRecord, FORMAT, ShownErrata};
use crate::guard::recording::pictures;

fn path() -> String {
    format!("{SNAPSHOTS}/errata.json")
}

/// Those that have been shown since the last edition, in the order in which they came.
pub fn load(files: &Files, history: &History) -> Outcome<Vec<ErratumRecord>> {
    let path = path();
    if !files.root.join(&path).exists() {
        return Ok(Vec::new());
    }

    let parsed = store::read(&files.root, &path).and_then(|source| {
        store::format_of(&source)?;
        store::parse::<ShownErrata>(&source)
    });
    let shown = parsed.map_err(|error| {
        error.in_file(&path).note("`quadrille accept --errata` would start this file afresh")
    })?;

    // A release may have been stopped before it removed the file.
    let is_current =
        history.published.editions.last().is_some_and(|last| last.name == shown.follows);
    Ok(if is_current { shown.errata } else { Vec::new() })
}

/// Writes down the errata that no edition has, with the pictures that they show.
pub fn record(files: &Files, history: &History, errata: Vec<ErratumRecord>) -> Outcome<()> {
    let Some(last) = history.published.editions.last().filter(|_| !errata.is_empty()) else {
        return forget(files).map(drop);
    };
    pictures::keep(files, store::compared(&errata))?;

    let text =
        layout::readable(&ShownErrata { format: FORMAT, follows: last.name.clone(), errata })?;
    if store::read(&files.root, &path()).is_ok_and(|stored| stored.text == text) {
        return Ok(());
    }
    storage::replace(&files.root.join(path()), text.as_bytes())
}

/// Lets each of them cover its change as it is now. Returns whether there were any.
pub fn forget(files: &Files) -> Outcome<bool> {
    let file = files.root.join(path());
    if !file.exists() {
        return Ok(false);
    }
    storage::remove(&file).map(|()| true)
}
