//! A figure that does not match its snapshot.

use super::difference;
use crate::base::diagnostic::Diagnostic;
use crate::base::text;
use crate::book::{Book, DirectiveId};
use std::collections::HashMap;

pub use crate::book::files::SNAPSHOTS as FOLDER;

/// A figure that is new, changed, or removed and so leaves an orphan.
pub struct Change {
    pub name: String,
    /// The stored body.
    pub before: Option<String>,
    pub after: Option<CurrentFigure>,
}

/// A figure of the book as it is now.
pub struct CurrentFigure {
    pub directive: DirectiveId,
    /// The body that its snapshot would have.
    pub body: String,
}

/// What each figure that has no snapshot was when a preview first drew it.
#[derive(Default)]
pub struct FirstSightings(HashMap<String, u64>);

impl FirstSightings {
    /// Whether a new figure has been seen before, and was not the same. It is remembered if not.
    pub fn differs(&mut self, change: &Change) -> bool {
        let Some(after) = &change.after else { return false };
        let now = text::fingerprint(after.body.as_bytes());
        *self.0.entry(change.name.clone()).or_insert(now) != now
    }
}

impl Change {
    /// The same change of a figure that now has another place in the book.
    pub fn moved_to(&self, directive: DirectiveId) -> Self {
        let after =
            self.after.as_ref().map(|own| CurrentFigure { directive, body: own.body.clone() });
        Self { name: self.name.clone(), before: self.before.clone(), after }
    }

    /// "new", "orphaned" or "changed".
    pub fn status(&self) -> &'static str {
        match (&self.before, &self.after) {
            (None, _) => "new",
            (Some(_), None) => "orphaned",
            (Some(_), Some(_)) => "changed",
        }
    }

    /// Whether there is both a figure and a snapshot.
    pub fn is_changed(&self) -> bool {
        self.before.is_some() && self.after.is_some()
    }

    /// What a build says about it. Unless the build is `locked`, a new figure needs no word.
    pub fn diagnostic(&self, book: &Book, locked: bool) -> Option<Diagnostic> {
        let name = &self.name;
        let Some(after) = &self.after else { return Some(self.orphan(locked)) };

        let error = match &self.before {
            Some(before) => Diagnostic::error(format!("figure `{name}` differs from its snapshot"))
                .note(difference::describe(before, &after.body))
                .help(format!(
                    "if the change is right, run `quadrille accept --id {name}`, \
                     or `quadrille review`"
                )),
            None if locked => Diagnostic::error(format!("figure `{name}` has no snapshot"))
                .help("build once without `--locked`, and commit the snapshot"),
            None => return None,
        };
        Some(book.manuscript.locate(after.directive, error))
    }

    fn orphan(&self, locked: bool) -> Diagnostic {
        let name = &self.name;
        let message = format!("the snapshot `{name}` belongs to no figure");
        let message =
            if locked { Diagnostic::error(message) } else { Diagnostic::warning(message) };

        message
            .in_file(&format!("{FOLDER}/{name}.snap"))
            .help("remove it with `quadrille accept --prune`")
    }
}
