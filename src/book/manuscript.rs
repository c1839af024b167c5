//! The book as it is written: its files, read and parsed.

use super::bibliography::Bibliography;
use super::chapter::Chapter;
use super::chapter_names::ChapterNames;
use super::files::Files;
use super::loading::{ChapterLoader, ChapterReading};
use super::macros;
use super::order::ChapterOrder;
use super::other_settings;
use super::settings::Settings;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::source::Source;
use crate::base::suggestions;
use crate::directive::Registry;
use crate::directive::call::Call;
use crate::eval::firsts::Firsts;
use crate::syntax::tex::Macros;
use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

/// Names one directive of a book. The order is that of the book.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DirectiveId {
    /// The `.qd` files are counted after the chapters.
    pub chapter: usize,
    /// Its place among that chapter's directives.
    pub index: usize,
}

/// The book as it is written.
pub struct Manuscript {
    /// The kinds and functions that it can use.
    pub registry: Registry,
    pub files: Files,
    pub settings: Settings,
    pub chapters: Vec<Arc<Chapter>>,
    /// The `.qd` files.
    pub shared: Vec<Arc<Chapter>>,
    /// By chapter, how it was read.
    readings: Vec<ChapterReading>,
    /// The names that directives which could not be read seem to define.
    unreadable: HashSet<String>,
    chapter_names: OnceLock<ChapterNames>,
    pub bibliography: Bibliography,
    /// Those that every chapter starts with.
    pub macros: Macros,
    /// Whether it has another tool's list of chapters.
    pub has_moved_in: bool,
    /// The solutions that its searches choose.
    pub firsts: Firsts,
}

/// The only files of a manuscript that have changed since it was read. All are its chapters.
pub struct ChapterEdits<'a> {
    earlier: &'a Manuscript,
    /// Their numbers.
    edited: HashSet<usize>,
}

impl<'a> ChapterEdits<'a> {
    /// `None` if one has gone. So too if any other file has changed, since that may hold settings,
    /// macros or references.
    pub fn of(earlier: &'a Manuscript, changed: &BTreeSet<PathBuf>) -> Option<Self> {
        let content = earlier.files.path("");
        let number = |file: &PathBuf| {
            let path = file.strip_prefix(&content).ok()?.to_str()?.replace('\\', "/");
            earlier
                .chapters
                .iter()
                .position(|chapter| chapter.path == path)
                .filter(|_| file.is_file())
        };
        Some(Self { earlier, edited: changed.iter().map(number).collect::<Option<_>>()? })
    }

    fn unchanged(self) -> Vec<&'a ChapterReading> {
        let readings = self.earlier.readings.iter().enumerate();
        readings.filter(|(number, _)| !self.edited.contains(number)).map(|(_, own)| own).collect()
    }
}

impl Manuscript {
    /// Fails only if there is no book to go on with. Other faults go into `problems`.
    pub fn load(root: &Path, registry: &Registry, problems: &mut Vec<Diagnostic>) -> Outcome<Self> {
        Self::load_after(None, root, registry, problems)
    }

    /// The same after some edits, which leave all the other chapters as they were read before.
    pub fn load_after(
        edits: Option<ChapterEdits>,
        root: &Path,
        registry: &Registry,
        problems: &mut Vec<Diagnostic>,
    ) -> Outcome<Self> {
        suggestions::renew();
        let files = match &edits {
            Some(edits) => edits.earlier.files.listed_again(problems),
            None => Files::discover(root, problems)?,
        };
        let mut settings = Settings::load(&files, registry.labels(), problems)?;

        let other = other_settings::adopt(&files, &mut settings, problems);
        let has_moved_in = other.is_some();
        let other = other.unwrap_or_default();
        let order = ChapterOrder::of(&files, &mut settings, other.contents, problems);
        let mut bibliography = Bibliography::load(&files, &settings, problems);

        let loader = ChapterLoader {
            files: &files,
            settings: &settings,
            registry,
            bibliography: &bibliography,
            has_moved_in,
            unchanged: edits.map(ChapterEdits::unchanged).unwrap_or_default(),
        };
        let readings = loader.load(order, problems);
        let chapters: Vec<_> = readings.iter().map(|own| own.chapter.clone()).collect();

        let own_macros = settings.macros.as_ref().zip(settings.source.as_ref());
        let macros = macros::load(&other.macros, own_macros, &files, problems);
        bibliography.list_cited(&chapters, &settings, &macros, problems);

        let read_code = |path| {
            let source = files.read(path, problems).report(problems)?;
            Some(Arc::new(Chapter::of_code(path, source, registry, problems)))
        };
        let shared: Vec<_> = files.shared_code().filter_map(read_code).collect();

        Ok(Self {
            registry: registry.clone(),
            unreadable: unreadable_in(chapters.iter().chain(&shared)),
            readings,
            shared,
            chapter_names: OnceLock::new(),
            firsts: Firsts::default(),
            files,
            settings,
            chapters,
            bibliography,
            macros,
            has_moved_in,
        })
    }

    /// Some `.qd` files, with no book around them.
    pub fn of_code(
        sources: Vec<Arc<Source>>,
        registry: &Registry,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let read = |source: Arc<Source>| {
            Arc::new(Chapter::of_code(&source.path.clone(), source, registry, problems))
        };
        let shared: Vec<_> = sources.into_iter().map(read).collect();
        Self {
            registry: registry.clone(),
            files: Files::default(),
            settings: Settings::default(),
            chapters: Vec::new(),
            readings: Vec::new(),
            unreadable: unreadable_in(shared.iter()),
            shared,
            chapter_names: OnceLock::new(),
            firsts: Firsts::default(),
            bibliography: Bibliography::default(),
            macros: Macros::default(),
            has_moved_in: false,
        }
    }

    /// Whether a number is that of a `.qd` file.
    pub fn is_shared(&self, chapter: usize) -> bool {
        chapter >= self.chapters.len()
    }

    /// The chapter or `.qd` file of a number, if there is one.
    pub fn chapter_or_shared(&self, chapter: usize) -> Option<&Chapter> {
        let shared = || self.shared.get(chapter - self.chapters.len());
        self.chapters.get(chapter).or_else(shared).map(Arc::as_ref)
    }

    /// The chapters and then the `.qd` files, in the order of their numbers.
    pub fn chapters_and_shared(&self) -> impl Iterator<Item = &Arc<Chapter>> {
        self.chapters.iter().chain(&self.shared)
    }

    /// The directives of all those, even the ones that could not be read.
    pub fn directives(&self) -> impl Iterator<Item = DirectiveId> {
        self.chapters_and_shared().enumerate().flat_map(|(chapter, own)| {
            (0..own.calls.len()).map(move |index| DirectiveId { chapter, index })
        })
    }

    /// A table with an entry for each directive, by chapter.
    pub fn for_each_directive<T>(&self, entry: impl Fn(DirectiveId) -> T) -> Vec<Vec<T>> {
        let row = |(chapter, own): (usize, &Arc<Chapter>)| {
            (0..own.calls.len()).map(|index| entry(DirectiveId { chapter, index })).collect()
        };
        self.chapters_and_shared().enumerate().map(row).collect()
    }

    /// The chapter or `.qd` file that a directive is in.
    pub fn chapter(&self, chapter: usize) -> &Chapter {
        self.chapters.get(chapter).unwrap_or_else(|| &self.shared[chapter - self.chapters.len()])
    }

    /// What `name::` can mean. Few books ask, so this is worked out only when one does.
    pub fn chapter_names(&self) -> &ChapterNames {
        let all = self.chapters_and_shared();
        self.chapter_names
            .get_or_init(|| ChapterNames::of(all.map(|chapter| chapter.path.as_str())))
    }

    /// A directive, unless it could not be read.
    pub fn call(&self, id: DirectiveId) -> Option<&Call> {
        self.chapter(id.chapter).calls[id.index].as_ref()
    }

    /// Every directive of a chapter that could be read, in the order of the book.
    pub fn calls(&self) -> impl Iterator<Item = (DirectiveId, &Call)> {
        self.calls_and_shared().take_while(|(id, _)| !self.is_shared(id.chapter))
    }

    /// Those, and then the statements of the `.qd` files.
    pub fn calls_and_shared(&self) -> impl Iterator<Item = (DirectiveId, &Call)> {
        self.chapters_and_shared().enumerate().flat_map(|(chapter, own)| {
            own.each_call().map(move |(index, call)| (DirectiveId { chapter, index }, call))
        })
    }

    /// Whether a directive that could not be read seems to define a name. Uses of that name need
    /// no error of their own.
    pub fn is_unreadable(&self, name: &str) -> bool {
        !self.unreadable.is_empty() && self.unreadable.contains(&name.replace('-', "_"))
    }

    /// Gives a message the place of a directive.
    pub fn locate(&self, id: DirectiveId, message: Diagnostic) -> Diagnostic {
        let span = self.call(id).map_or(0..0, |call| call.span.clone());
        message.at(span).within(&self.chapter(id.chapter).source)
    }

    /// Where a directive stands, as in `content/a.md:3`.
    pub fn address(&self, id: DirectiveId) -> String {
        let offset = self.call(id).map_or(0, |call| call.span.start);
        self.chapter(id.chapter).address(offset)
    }
}

fn unreadable_in<'a>(chapters: impl Iterator<Item = &'a Arc<Chapter>>) -> HashSet<String> {
    chapters.flat_map(|chapter| chapter.unreadable.iter().cloned()).collect()
}
