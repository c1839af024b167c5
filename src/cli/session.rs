//! What the subcommands share: the book's folder, and the ways to give results and messages.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::{storage, text};
use crate::directive::Registry;
use crate::{build, output};
use std::io::{ErrorKind, IsTerminal, Write};
use std::mem::ManuallyDrop;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// More messages than this help nobody on a terminal.
const MOST_MESSAGES: usize = 500;

// The argument that names a book. A doc comment here would become part of `--help`.
#[derive(clap::Args)]
pub(super) struct BookFolder {
    /// The folder that holds `content/`
    #[arg(default_value = ".", value_name = "DIR")]
    pub folder: PathBuf,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(super) enum MessageFormat {
    Human,
    /// One object a line on stdout, with severity, path, line, column and message
    Json,
}

/// What a subcommand works with.
pub(super) struct Session<'a> {
    pub registry: &'a Registry,
    /// They are shown together when the subcommand ends.
    pub problems: Vec<Diagnostic>,
    /// Whether they are then the result, as JSON lines.
    pub as_json: bool,
    /// Said last, if all went well.
    pub summary: Option<String>,
}

impl<'a> Session<'a> {
    /// One in which nothing has happened yet.
    pub fn new(registry: &'a Registry) -> Self {
        Self { registry, problems: Vec::new(), as_json: false, summary: None }
    }

    /// Stops a command that must not go on with a faulty book.
    pub fn require_no_errors(&self) -> Outcome<()> {
        if build::has_errors(&self.problems) { Err(Diagnostic::consequence()) } else { Ok(()) }
    }

    /// Writes a page to a file outside the sources of the book at `root`, or else to stdout.
    pub fn write_page(&mut self, page: &str, file: Option<PathBuf>, root: &Path) -> Outcome<()> {
        let Some(file) = file else { return emit(page).map(drop) };

        self.summary = Some(format!("wrote {}", file.display()));
        output::admit(&file, root)?;
        storage::replace(&file, page.as_bytes())
    }

    /// Shows the messages and the summary, and gives the exit status.
    pub fn finish(self) -> ExitCode {
        let problems = build::tidy(self.problems);
        if self.as_json {
            let lines = problems.iter().map(|problem| format!("{}\n", problem.json()));
            emit(lines.collect::<String>()).ok();
        } else {
            show(&problems);
        }

        let errors = problems.iter().filter(|problem| problem.is_error()).count();
        if errors > 1 {
            say(format_args!("stopped by {}", text::count(errors, "error")));
        }
        if errors > 0 {
            return ExitCode::FAILURE;
        }

        if let Some(summary) = self.summary {
            say(summary);
        }
        ExitCode::SUCCESS
    }
}

/// Something that is never freed. The process is about to end, and freeing a large book piece by
/// piece takes a while.
pub(super) fn lasting<T>(value: T) -> ManuallyDrop<T> {
    ManuallyDrop::new(value)
}

/// Writes a result. Returns false once nobody is reading, as after `| head`.
pub(super) fn emit(bytes: impl AsRef<[u8]>) -> Outcome<bool> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => bail!("cannot write the result: {error}"),
    }
}

/// Writes a line for the person at the terminal.
pub(super) fn say(message: impl std::fmt::Display) {
    std::io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

/// Writes errors and warnings, in colour if a terminal shows them and `NO_COLOR` is not set.
pub(super) fn show(problems: &[Diagnostic]) {
    let colour = std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());

    for problem in problems.iter().take(MOST_MESSAGES) {
        say(format_args!("{}\n", problem.render(colour)));
    }
    if problems.len() > MOST_MESSAGES {
        let more = problems.len() - MOST_MESSAGES;
        say(format_args!("… and {more} more; `--message-format json` lists them all"));
    }
}
