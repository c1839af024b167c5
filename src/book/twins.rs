//! Pairs the directives of a book with those that it had before an edit, by their wording.

use super::chapter::Chapter;
use super::manuscript::{DirectiveId, Manuscript};
use crate::directive::call::Call;
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// No result depends on what these say, so a caption can be mended without a new search.
const ONLY_SHOWN: [&str; 2] = ["caption", "alt"];

/// What each part of a book was before.
pub struct Twins {
    /// The earlier number of each chapter and `.qd` file.
    chapters: Vec<Option<usize>>,
    /// The earlier place of each of their directives.
    directives: Vec<Vec<Option<usize>>>,
}

impl Twins {
    /// A directive's twin is in the file of the same name, and no two share one.
    pub fn of(now: &Manuscript, before: &Manuscript) -> Self {
        let earlier = before.chapters_and_shared().enumerate();
        let by_path: FxHashMap<&str, _> =
            earlier.map(|(number, chapter)| (chapter.path.as_str(), (number, chapter))).collect();

        let pair = |chapter: &Arc<Chapter>| match by_path.get(chapter.path.as_str()) {
            Some(&(number, earlier)) => (Some(number), places_before(chapter, earlier)),
            None => (None, vec![None; chapter.calls.len()]),
        };
        let (chapters, directives) = now.chapters_and_shared().map(pair).unzip();
        Self { chapters, directives }
    }

    /// The earlier number of a chapter.
    pub fn of_chapter(&self, chapter: usize) -> Option<usize> {
        self.chapters[chapter]
    }

    /// The earlier directive that was worded as this one is.
    pub fn of_directive(&self, id: DirectiveId) -> Option<DirectiveId> {
        let index = self.directives[id.chapter][id.index]?;
        Some(DirectiveId { chapter: self.chapters[id.chapter]?, index })
    }
}

fn places_before<'a>(now: &'a Arc<Chapter>, before: &'a Arc<Chapter>) -> Vec<Option<usize>> {
    if Arc::ptr_eq(now, before) {
        return (0..now.calls.len()).map(Some).collect();
    }

    let mut unpaired: FxHashMap<Vec<&str>, Vec<usize>> = FxHashMap::default();
    for (index, call) in before.calls.iter().enumerate().rev() {
        if let Some(call) = call {
            unpaired.entry(wording(before, index, call)).or_default().push(index);
        }
    }

    let twin = |(index, call): (usize, &'a Option<Call>)| {
        unpaired.get_mut(&wording(now, index, call.as_ref()?))?.pop()
    };
    now.calls.iter().enumerate().map(twin).collect()
}

/// All that its own chapter tells a directive, but for where it stands.
fn wording<'a>(chapter: &'a Chapter, index: usize, call: &'a Call) -> Vec<&'a str> {
    let snapshot = chapter.keys.get(index).map_or("", String::as_str);
    let data = call.data.as_ref().map_or("", |data| &data.text);
    let name = call.name.as_ref().map_or("", |(name, _)| name);
    let mut pieces = vec![call.kind.name, name, snapshot, data];

    let mut start = call.span.start;
    for argument in call.all() {
        if ONLY_SHOWN.contains(&argument.key.as_str()) {
            pieces.push(chapter.source.slice(&(start..argument.span.start)));
            start = argument.span.end;
        } else {
            // The statements of a cell have arguments that stand outside them.
            pieces.extend([argument.key.as_str(), argument.raw.as_str()]);
        }
    }
    pieces.push(chapter.source.slice(&(start..call.span.end)));
    pieces
}
