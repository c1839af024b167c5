//! What each directive asks of the book around it. If it is worded as before and would get the same
//! answers, it would also give the same result, and a preview need not run it again.

use super::manuscript::{DirectiveId, Manuscript};
use crate::base::diagnostic::Outcome;
use crate::base::storage::FileStamp;
use crate::eval::Definition;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::Duration;

/// What a name turned out to mean.
#[derive(Clone, Copy, PartialEq)]
pub enum NameAnswer {
    /// The book does not define it. It may be built in, and a later edit may define it.
    Nothing,
    Slot(usize),
    Unclear,
}

impl NameAnswer {
    /// From what a search for the name gave.
    pub fn of(found: Option<&Outcome<Definition>>) -> Self {
        match found {
            None => Self::Nothing,
            Some(Ok(definition)) => Self::Slot(definition.slot),
            Some(Err(_)) => Self::Unclear,
        }
    }
}

/// A path as it is written in some chapter.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct FileQuestion {
    pub chapter: String,
    pub written: String,
}

/// The file that a path led to, if any, as it was before it was read.
pub type FileAnswer = Option<(PathBuf, FileStamp)>;

impl FileQuestion {
    /// Where it leads now.
    pub fn answer(&self, manuscript: &Manuscript) -> FileAnswer {
        let (path, _) = manuscript.files.locate(&self.chapter, &self.written).ok()?;
        FileStamp::of(&path).map(|stamp| (path, stamp))
    }
}

/// All that one directive or checked formula has asked.
#[derive(Clone, Default)]
pub struct Inquiries {
    pub names: BTreeMap<String, NameAnswer>,
    pub files: BTreeMap<FileQuestion, FileAnswer>,
    /// Whether its result is tied to places in the text, as a message or a function is.
    pub must_run_again: bool,
    /// How long its work took.
    pub time: Duration,
    /// What its result counts for against the book's limit.
    pub bytes: usize,
}

impl Inquiries {
    /// The slots that its names meant.
    pub fn slots(&self) -> impl Iterator<Item = usize> {
        self.names.values().filter_map(|answer| match answer {
            NameAnswer::Slot(slot) => Some(*slot),
            NameAnswer::Nothing | NameAnswer::Unclear => None,
        })
    }
}

/// Inquiries that are still being made, perhaps on several threads.
#[derive(Default)]
pub struct InquiryLog(Mutex<Inquiries>);

impl InquiryLog {
    fn open(&self) -> MutexGuard<'_, Inquiries> {
        self.0.lock().expect("nothing panics while it holds a log")
    }

    /// Notes what a name means.
    pub fn note_name(&self, name: &str, answer: NameAnswer) {
        self.open().names.insert(name.into(), answer);
    }

    /// Notes a file that is about to be read.
    pub fn note_file(&self, question: FileQuestion, manuscript: &Manuscript) {
        self.open().files.entry(question).or_insert_with_key(|own| own.answer(manuscript));
    }

    /// Notes that the result cannot be kept.
    pub fn require_rerun(&self) {
        self.open().must_run_again = true;
    }

    /// Counts in some of the work.
    pub fn add_time(&self, time: Duration) {
        self.open().time += time;
    }

    /// Counts in some of what is kept.
    pub fn add_bytes(&self, bytes: usize) {
        self.open().bytes += bytes;
    }

    /// All that it has noted, which it then forgets.
    pub fn take(&self) -> Inquiries {
        std::mem::take(&mut self.open())
    }
}

/// A log for each directive of a book.
pub struct InquiryLogs(Vec<Vec<InquiryLog>>);

impl InquiryLogs {
    /// With nothing in them.
    pub fn new(manuscript: &Manuscript) -> Self {
        Self(manuscript.for_each_directive(|_| InquiryLog::default()))
    }

    /// That of one directive.
    pub fn of(&self, id: DirectiveId) -> &InquiryLog {
        &self.0[id.chapter][id.index]
    }
}
