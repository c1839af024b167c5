//! Finds the name that a misspelt one stands for.
//!
//! Each search looks at every known name, so thousands of errors in a large book would take
//! minutes. A thread therefore stops suggesting once it has compared a certain number of names.

use super::text::{fold, shorten};
use std::cell::Cell;

/// About a tenth of a second's work.
const COMPARISONS: usize = 200_000;
/// So few names are always compared, and not counted.
const FEW_NAMES: usize = 64;

thread_local! {
    static COMPARED: Cell<usize> = const { Cell::new(0) };
}

/// Lets every thread suggest again, as a build starts.
pub fn renew() {
    rayon::broadcast(|_| COMPARED.set(0));
}

/// Whether many names are still worth gathering for a hint.
pub fn are_affordable() -> bool {
    COMPARED.get() < COMPARISONS
}

/// The known name that a misspelt one most likely stands for.
pub fn nearest<'a>(name: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let most = if are_affordable() { usize::MAX } else { FEW_NAMES + 1 };
    let known: Vec<&str> = known.into_iter().take(most).collect();
    if known.len() == most {
        return None;
    }
    COMPARED.set(COMPARED.get() + known.len().saturating_sub(FEW_NAMES));

    let comparable = |word: &str| fold(&shorten(word, 60));
    let name = comparable(name);
    let most_edits = (name.chars().count() + 1) / 3;

    let distances =
        known.into_iter().map(|own| (strsim::osa_distance(&name, &comparable(own)), own));
    let (edits, nearest) = distances.min()?;
    (edits <= most_edits).then_some(nearest)
}
