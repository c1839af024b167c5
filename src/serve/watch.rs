//! Notices changes by looking, which works on every file system and with every editor's way of
//! saving. Where the system tells of a change, that only makes it look sooner.

use crate::base::storage::FileStamp;
use crate::book::files::{CONTENT, SNAPSHOTS, is_litter};
use crate::render::TEMPLATES;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::{Duration, Instant};
use walkdir::{DirEntry, WalkDir};

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// An editor saves in several steps, and is taken to have done so after this much quiet.
const QUIET: Duration = Duration::from_millis(3);
/// Something that never stops writing must not hold up the preview.
const MOST_STEPS_OF_A_SAVE: usize = 50;

/// The state of some files. One that should be there may be missing.
type Stamps = FxHashMap<PathBuf, Option<FileStamp>>;

/// What has changed.
#[derive(Default)]
pub struct FileChanges {
    /// The files that are new or gone or have been saved, but for the snapshots.
    pub sources: BTreeSet<PathBuf>,
    pub in_snapshots: bool,
}

/// Watches the sources of a book.
pub struct Watcher<'a> {
    root: &'a Path,
    /// Sources outside the usual folders, such as included files.
    others: BTreeSet<PathBuf>,
    sources: Stamps,
    snapshots: Stamps,
    pause: Duration,
    alarms: Receiver<()>,
    /// With these the alarms stay open, whether or not the system gives any.
    _alarm_clock: (SyncSender<()>, Option<RecommendedWatcher>),
}

impl<'a> Watcher<'a> {
    /// Takes note of the sources as they are now.
    pub fn new(root: &'a Path) -> Self {
        let (alarm, alarms) = mpsc::sync_channel(1);
        Self {
            root,
            others: BTreeSet::new(),
            _alarm_clock: (alarm.clone(), alarm_on_change(&root.join(CONTENT), alarm).ok()),
            sources: stamps(root, &[CONTENT, TEMPLATES]),
            snapshots: stamps(root, &[SNAPSHOTS]),
            pause: SHORTEST_PAUSE,
            alarms,
        }
    }

    /// Watches more files. A new one counts as changed, since it may have been during the build.
    pub fn add(&mut self, files: BTreeSet<PathBuf>) {
        self.others.extend(files);
    }

    /// Returns once the sources differ from what was last seen.
    pub fn wait_for_changes(&mut self) -> FileChanges {
        loop {
            let changes = if self.alarms.recv_timeout(self.pause).is_ok() {
                (0..MOST_STEPS_OF_A_SAVE).find(|_| self.alarms.recv_timeout(QUIET).is_err());
                FileChanges { sources: self.changed_sources(), in_snapshots: false }
            } else {
                self.look_at_all()
            };

            if changes.in_snapshots || !changes.sources.is_empty() {
                return changes;
            }
        }
    }

    fn look_at_all(&mut self) -> FileChanges {
        let started = Instant::now();
        let snapshots = stamps(self.root, &[SNAPSHOTS]);
        let in_snapshots = std::mem::replace(&mut self.snapshots, snapshots) != self.snapshots;
        let sources = self.changed_sources();

        // A large book takes longer to look over, so it is looked over less often.
        self.pause = SHORTEST_PAUSE.max(started.elapsed() * 20);
        FileChanges { sources, in_snapshots }
    }

    fn changed_sources(&mut self) -> BTreeSet<PathBuf> {
        let mut now = stamps(self.root, &[CONTENT, TEMPLATES]);
        now.extend(self.others.iter().map(|file| (file.clone(), FileStamp::of(file))));
        let mut before = std::mem::replace(&mut self.sources, now);

        let differing =
            self.sources.iter().filter(|(path, now)| before.remove(*path) != Some(**now));
        let mut changed: BTreeSet<PathBuf> = differing.map(|(path, _)| path.clone()).collect();
        changed.extend(before.into_keys());
        changed
    }
}

fn alarm_on_change(folder: &Path, alarm: SyncSender<()>) -> notify::Result<RecommendedWatcher> {
    let ring = move |event: notify::Result<Event>| {
        if !event.is_ok_and(|event| event.kind.is_access()) {
            alarm.try_send(()).ok();
        }
    };
    let settings = notify::Config::default()
        .with_follow_symlinks(false)
        .with_event_kinds(notify::EventKindMask::CORE);

    let mut watcher = RecommendedWatcher::new(ring, settings)?;
    watcher.watch(folder, RecursiveMode::Recursive)?;
    Ok(watcher)
}

/// Those of the files in some folders of a book.
fn stamps(root: &Path, folders: &[&str]) -> Stamps {
    let mut files = Vec::new();
    for folder in folders {
        let walk = WalkDir::new(root.join(folder)).follow_links(true);
        let sources = walk.into_iter().filter_entry(|entry| is_source(entry, root)).flatten();
        files.extend(sources.filter(|entry| entry.file_type().is_file()).map(DirEntry::into_path));
    }

    let stamps: Vec<_> = files.par_iter().map(|file| FileStamp::of(file)).collect();
    files.into_iter().zip(stamps).collect()
}

fn is_source(entry: &DirEntry, root: &Path) -> bool {
    let leaves_the_book = entry.depth() > 0
        && entry.path_is_symlink()
        && !entry.path().canonicalize().is_ok_and(|target| target.starts_with(root));
    !leaves_the_book && !is_litter(&entry.file_name().to_string_lossy())
}
