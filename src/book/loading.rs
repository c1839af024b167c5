//! From files to chapters: read, put the includes in, reword other tools' markup, and parse.

use super::bibliography::Bibliography;
use super::chapter::Chapter;
use super::files::Files;
use super::including::{self, Included};
use super::order::{ChapterOrder, ListedChapter};
use super::other_settings;
use super::settings::Settings;
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::parallel::map_reporting;
use crate::base::source::Source;
use crate::directive::Registry;
use crate::syntax::markdown::foreign::{self, Translator};
use rayon::prelude::*;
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
    /// What was read before with the same settings, from files that have not changed since.
    pub unchanged: Vec<&'a ChapterReading>,
}

/// A chapter, with all that is needed to take it over without parsing it again.
#[derive(Clone)]
pub struct ChapterReading {
    pub chapter: Arc<Chapter>,
    /// With its includes in it, and before any rewording.
    written: Arc<Source>,
    faults: Vec<Diagnostic>,
    /// The markup of other tools that it has lost.
    losses: Vec<Diagnostic>,
}

/// A chapter that is yet to be parsed.
struct ChapterText<'a> {
    listed: ListedChapter,
    written: Arc<Source>,
    faults: Vec<Diagnostic>,
    /// If it has not changed.
    earlier: Option<&'a ChapterReading>,
}

impl ChapterLoader<'_> {
    /// Every chapter that can be read, in order.
    pub fn load(&self, order: ChapterOrder, problems: &mut Vec<Diagnostic>) -> Vec<ChapterReading> {
        let kinds = self.registry.names();
        let translator = Translator {
            kinds: &kinds,
            has_work: &|key| self.bibliography.has(key),
            has_bibliography: !self.bibliography.is_empty(),
            has_moved_in: self.has_moved_in,
            is_myst: other_settings::is_myst(self.files),
        };
        let sources = self.sources(order, &translator, problems);

        let read = |text: ChapterText| match text.earlier {
            Some(earlier) => earlier.clone(),
            None => self.parse(text, &translator),
        };
        let readings: Vec<ChapterReading> = sources.into_par_iter().map(read).collect();

        problems.extend(readings.iter().flat_map(|own| own.faults.iter().cloned()));
        problems.extend(one_of_each_kind(readings.iter().map(|own| own.losses.clone()).collect()));
        readings
    }

    fn parse(&self, text: ChapterText, translator: &Translator) -> ChapterReading {
        let ChapterText { listed: ListedChapter { path, part, .. }, written, mut faults, .. } =
            text;
        let mut losses = Vec::new();

        let source = translator.translate(written.clone(), &mut losses);
        let is_foreign = translator.is_foreign(&source) || !Arc::ptr_eq(&source, &written);
        let chapter =
            Chapter::parse(&path, part, source, self.settings, self.registry, &mut faults);

        let leftovers = foreign::leftovers(&chapter.nodes, &chapter.source, is_foreign);
        losses.extend(leftovers.into_iter().map(|warning| warning.within(&chapter.source)));
        ChapterReading { chapter: Arc::new(chapter), written, faults, losses }
    }

    /// The text of each chapter. A file that only serves to be included is none.
    fn sources(
        &self,
        order: ChapterOrder,
        translator: &Translator,
        problems: &mut Vec<Diagnostic>,
    ) -> Vec<ChapterText<'_>> {
        // One with includes is always read again, since what it includes may have changed.
        // One that is empty may have failed to include something.
        let is_plain = |source: &Source| !source.is_spliced() && !source.text.is_empty();
        let unchanged = self.unchanged.iter().filter(|own| is_plain(&own.written));
        let by_path: HashMap<&str, &ChapterReading> =
            unchanged.map(|&own| (own.chapter.path.as_str(), own)).collect();

        let read = map_reporting(order.chapters, problems, |listed, problems| {
            let mut faults = Vec::new();
            let earlier = by_path.get(listed.path.as_str()).copied();
            let Included { source: written, paths } = match earlier {
                Some(earlier) => Included { source: earlier.written.clone(), paths: Vec::new() },
                None => {
                    let source = self.files.read(&listed.path, &mut faults).report(problems)?;
                    let is_foreign = translator.is_foreign(&source);
                    including::expand(source, self.files, translator.kinds, is_foreign, &mut faults)
                }
            };
            Some((ChapterText { listed, written, faults, earlier }, paths))
        });

        let mut included = HashSet::new();
        let mut sources = Vec::new();
        for (text, paths) in read.into_iter().flatten() {
            included.extend(paths.into_iter().filter(|path| *path != text.listed.path));
            sources.push(text);
        }

        let unused = order.left_out.into_iter().filter(|(path, _)| !included.contains(path));
        problems.extend(unused.map(|(_, warning)| warning));

        let is_part =
            |text: &mut ChapterText| !text.listed.is_named && included.contains(&text.listed.path);
        problems.extend(sources.extract_if(.., is_part).flat_map(|part| part.faults));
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
