//! What the builder hands to the thread that answers requests.

use super::draft::BookDraft;
use crate::base::diagnostic::Diagnostic;
use crate::base::paths;
use percent_encoding::percent_decode_str;
use std::sync::Arc;
use std::time::SystemTime;

/// The most messages of each kind that a page shows.
const MOST_MESSAGES: usize = 50;

/// What a browser is shown after one build.
#[derive(Clone, Default)]
pub struct Preview {
    /// The last good one.
    pub draft: Option<Arc<BookDraft>>,
    /// The path under which it is to be published, such as `book/`. It is served there too.
    pub prefix: Arc<str>,
    /// Those of the last build.
    pub errors: ShownMessages,
    pub warnings: ShownMessages,
    /// It goes up with every build.
    pub version: u64,
}

/// Errors, or warnings.
#[derive(Clone, Default)]
pub struct ShownMessages {
    pub count: usize,
    /// The first of them, as a terminal shows them.
    pub text: Arc<str>,
}

impl ShownMessages {
    /// Those of one kind among some messages.
    pub fn of(problems: &[Diagnostic], are_errors: bool) -> Self {
        let own = || problems.iter().filter(|problem| problem.is_error() == are_errors);
        let first: Vec<String> = own().take(MOST_MESSAGES).map(Diagnostic::to_string).collect();
        Self { count: own().count(), text: first.join("\n\n").into() }
    }
}

impl Preview {
    /// One with no site yet.
    pub fn new() -> Self {
        // Versions start from the clock, so that an open page also notices a restart.
        let version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
        Self { version, ..Self::default() }
    }

    /// Takes in a build: its draft if that is a good one, and its messages.
    pub fn advance(&mut self, good: Option<Arc<BookDraft>>, problems: &[Diagnostic]) {
        if let Some(draft) = good {
            let url = draft.examined.book.manuscript.settings.base_url().unwrap_or_default();
            let prefix = percent_decode_str(paths::of_address(&url).trim_start_matches('/'));
            self.prefix = prefix.decode_utf8_lossy().into();
            self.draft = Some(draft);
        }
        self.errors = ShownMessages::of(problems, true);
        self.warnings = ShownMessages::of(problems, false);
        self.version += 1;
    }
}
