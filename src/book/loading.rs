//! From files to chapters: read, put the includes in, reword other tools' markup, and parse.

use super::bibliography::Bibliography;
use super::chapter::Chapter;
use super::files::Files;
use super::order::{ChapterOrder, ListedChapter};
use super::settings::Settings;
use super::{including, other_settings};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::parallel::map_reporting;
use crate::base::source::Source;
use crate::directive::Registry;
use crate::syntax::markdown::foreign::{self, Translator};
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// What the chapters of one book are read with.
pub struct ChapterLoader<'a> {
    pub files: &'a Files,
    pub settings: &'a Settings,
    pub registry: &'a Registry,
    pub bibliography: &'a Bibliography,
    /// Whether the book has another tool's list of chapters.
    pub has_moved_in: bool,
}

impl ChapterLoader<'_> {
    /// Every chapter that can be read, in order.
    pub fn load(&self, order: ChapterOrder, problems: &mut Vec<Diagnostic>) -> Vec<Chapter> {
        let kinds = self.registry.names();
        let translator = Translator {
            kinds: &kinds,
            has_work: &|key| self.bibliography.has(key),
            has_bibliography: !self.bibliography.is_empty(),
            has_moved_in: self.has_moved_in,
            is_myst: other_settings::is_myst(self.files),
        };
        let sources = self.sources(order, &translator, problems);

        let parsed = map_reporting(sources, problems, |(listed, written), problems| {
            let mut losses = Vec::new();
            let source = translator.translate(written.clone(), &mut losses);
            let is_foreign = translator.is_foreign(&source) || !Arc::ptr_eq(&source, &written);

            let ListedChapter { path, part, .. } = listed;
            let chapter =
                Chapter::parse(&path, part, source, self.settings, self.registry, problems);

            let leftovers = foreign::leftovers(&chapter.nodes, &chapter.source, is_foreign);
            losses.extend(leftovers.into_iter().map(|warning| warning.within(&chapter.source)));
            (chapter, losses)
        });

        let (chapters, losses): (Vec<Chapter>, Vec<Vec<Diagnostic>>) = parsed.into_iter().unzip();
        problems.extend(one_of_each_kind(losses));
        chapters
    }

    /// The text of each chapter. A file that only serves to be included is none.
    fn sources(
        &self,
        order: ChapterOrder,
        translator: &Translator,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<(ListedChapter, Arc<Source>)> {
        let read = map_reporting(order.chapters, problems, |listed, problems| {
            let source = self.files.read(&listed.path, problems).report(problems)?;
            let is_foreign = translator.is_foreign(&source);
            let whole =
                including::expand(source, self.files, translator.kinds, is_foreign, problems);
            Some((listed, whole))
        });

        let mut included = HashSet::new();
        let mut sources = Vec::new();
        for (listed, whole) in read.into_iter().flatten() {
            included.extend(whole.paths.into_iter().filter(|path| *path != listed.path));
            sources.push((listed, whole.source));
        }

        let unused = order.left_out.into_iter().filter(|(path, _)| !included.contains(path));
        problems.extend(unused.map(|(_, warning)| warning));
        sources.retain(|(listed, _)| listed.is_named || !included.contains(&listed.path));
        sources
    }
}

/// The first message of a kind, and how often its kind occurs.
struct KindTally {
    first: Diagnostic,
    times: usize,
    chapters: HashSet<usize>,
}

/// A book that has moved in would otherwise have hundreds of messages that say the same.
fn one_of_each_kind(by_chapter: Vec<Vec<Diagnostic>>) -> Vec<Diagnostic> {
    let mut places: HashMap<String, usize> = HashMap::new();
    let mut tallies: Vec<KindTally> = Vec::new();

    for (chapter, messages) in by_chapter.into_iter().enumerate() {
        for first in messages {
            let place = *places.entry(first.reason().into()).or_insert(tallies.len());
            if place == tallies.len() {
                tallies.push(KindTally { first, times: 0, chapters: HashSet::new() });
            }
            tallies[place].times += 1;
            tallies[place].chapters.insert(chapter);
        }
    }

    let counted = |KindTally { first, times, chapters }| match (times, HashSet::len(&chapters)) {
        (1, _) => first,
        (_, 1) => first.note(format!("this is the first of {times} in this chapter")),
        (_, count) => first.note(format!("this is the first of {times}, in {count} chapters")),
    };
    tallies.into_iter().map(counted).collect()
}
