//! Reads the entries that chapters cite, and reports what is wrong with the files.

use super::database::{BibDatabase, RecordId};
use super::entry::{self, ReadEntry};
use super::fields::{FieldReader, as_warning};
use super::list::{ListedWork, WorkList};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::book::chapter::Chapter;
use crate::book::files::Files;
use crate::book::listed::listed_names;
use crate::book::settings::Settings;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::tex::Macros;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// More warnings than this about what is not cited are not given.
const MOST_UNCITED_WARNINGS: usize = 20;

/// Every work that a book could cite, and those that each chapter does.
#[derive(Default)]
pub struct Bibliography {
    database: BibDatabase,
    lists: Vec<WorkList>,
}

impl Bibliography {
    /// Finds the entries of the file that `bibliography` names, or else of every `.bib`.
    pub fn load(files: &Files, settings: &Settings, problems: &mut Vec<Diagnostic>) -> Self {
        Self { database: BibDatabase::load(files, settings, problems), lists: Vec::new() }
    }

    /// Reads the works that chapters cite, and makes each chapter's list.
    pub fn list_cited(
        &mut self,
        chapters: &[Arc<Chapter>],
        settings: &Settings,
        macros: &Macros,
        problems: &mut Vec<Diagnostic>,
    ) {
        let fields = FieldReader::new(&self.database);
        let mut shelf =
            EntryShelf { fields, macros: macros.clone(), read: HashMap::new(), problems };

        let lists = chapters.iter().map(|chapter| {
            let cited = cited_keys(chapter).into_iter().filter_map(|key| self.find(key));
            WorkList::new(shelf.entries(cited.collect()), settings.citations, &settings.labels)
        });
        let mut lists: Vec<WorkList> = lists.collect();

        // The build has failed, and setting all that was made on the way would only delay it.
        if shelf.fields.is_exhausted() {
            lists.fill_with(WorkList::default);
        }

        shelf.warn_of_the_rest();
        self.lists = lists;
    }

    fn find(&self, key: &str) -> Option<RecordId> {
        self.database.find(key.trim_start_matches('@'))
    }

    /// Whether there is no entry at all.
    pub fn is_empty(&self) -> bool {
        self.database.size() == 0
    }

    /// Whether some entry has a key. This is known before any chapter is.
    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    /// The work that a citation in a chapter names.
    pub fn get(&self, chapter: usize, key: &str) -> Outcome<&ListedWork> {
        self.listed(chapter, key).ok_or_else(|| {
            if self.has(key) { Diagnostic::consequence() } else { self.database.unknown(key) }
        })
    }

    /// The same, where its absence has been reported already.
    pub fn listed(&self, chapter: usize, key: &str) -> Option<&ListedWork> {
        self.lists[chapter].get(self.find(key)?)
    }

    /// The works that a chapter cites, in the order of its list.
    pub fn of_chapter(&self, chapter: usize) -> &[ListedWork] {
        &self.lists[chapter].works
    }
}

/// The keys that a chapter cites, in the order of its text.
fn cited_keys(chapter: &Chapter) -> Vec<&str> {
    let calls = chapter.each_call().map(|(_, call)| call);
    let mut citations: Vec<&Call> =
        calls.filter(|call| call.kind.prose() == Some(Prose::Cite)).collect();

    // The directives in captions are listed last.
    citations.sort_by_key(|call| call.span.start);
    citations.into_iter().flat_map(listed_names).map(|key| key.name).collect()
}

/// Reads each entry once, however many chapters cite it.
struct EntryShelf<'a> {
    fields: FieldReader<'a>,
    macros: Macros,
    /// `None` for an entry that has had an error.
    read: HashMap<RecordId, Option<Arc<ReadEntry>>>,
    problems: &'a mut Vec<Diagnostic>,
}

impl EntryShelf<'_> {
    /// Some entries without repeats, and then those that they cite in their turn.
    fn entries(&mut self, mut wanted: Vec<RecordId>) -> Vec<(RecordId, Arc<ReadEntry>)> {
        let mut entries = Vec::new();
        let mut seen = HashSet::new();

        let mut next = 0;
        while let Some(&id) = wanted.get(next) {
            next += 1;
            if seen.insert(id)
                && let Some(entry) = self.entry(id)
            {
                wanted.extend(&entry.cited);
                entries.push((id, entry));
            }
        }
        entries
    }

    fn entry(&mut self, id: RecordId) -> Option<Arc<ReadEntry>> {
        if let Some(known) = self.read.get(&id) {
            return known.clone();
        }

        let entry = entry::read(&mut self.fields, &mut self.macros, id);
        let entry = entry.report(self.problems).map(Arc::new);
        self.read.insert(id, entry.clone());

        let database = self.fields.database;
        if let Some(other) = database.repetition(id) {
            let message = format!("the key `{}` is repeated", database.key(id));
            let used = format!("the entry at {} is used", database.address(id));
            self.problems.push(database.at_key(other, Diagnostic::warning(message).note(used)));
        }
        entry
    }

    /// Warns of broken records and circles that no cited work has met.
    fn warn_of_the_rest(mut self) {
        self.problems.append(&mut self.fields.warnings);
        let mut reported: HashSet<_> = self.problems.iter().map(Diagnostic::identity).collect();

        let suspects = self.fields.database.suspects.iter();
        let faults = suspects.filter_map(|&id| {
            let fault = self.fields.examine(id).err();
            self.fields.warnings.clear();
            as_warning(fault?)
        });

        let new = faults.filter(|fault| reported.insert(fault.identity()));
        let noted = new
            .map(|fault| fault.note("no cited work needs this, so the build goes on").advisory());
        self.problems.extend(noted.take(MOST_UNCITED_WARNINGS));
    }
}
