//! The command line, with one file a subcommand. Results go to stdout, and messages to stderr.

mod build;
mod edition;
mod eval;
mod export;
mod init;
mod reference;
mod review;
mod search;
mod serve;

#[cfg(any(test, fuzzing))]
pub use eval::Alone;

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::text;
use crate::directive::Registry;
use clap::{CommandFactory, Parser, Subcommand};
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;

/// More messages than this help nobody on a terminal.
const MOST_MESSAGES: usize = 500;

/// Turns Markdown into an HTML book whose figures and numbers are computed and checked
#[derive(Parser)]
#[command(
    name = "quadrille",
    version,
    after_help = "Examples:
  quadrille init my-book && quadrille serve my-book
  quadrille build --locked --deny-warnings
  quadrille eval 'magic 5 method=loubere'

Exit status: 0 for success, 1 for a fault in the book or directive, 2 for a wrong call."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Init(init::Init),
    Build(build::Build),
    Check(build::Check),
    Serve(serve::Serve),
    Eval(eval::Eval),
    Review(review::Review),
    Accept(review::Accept),
    Release(edition::Release),
    Diff(edition::Diff),
    #[command(subcommand)]
    Export(export::Export),
    #[command(subcommand)]
    Search(search::Search),
    Directives(reference::Directives),
    /// Prints a completion script for a shell
    #[command(
        after_help = "Example:\n  quadrille completions bash > ~/.local/share/bash-completion/completions/quadrille"
    )]
    Completions {
        shell: clap_complete::Shell,
    },
}

#[derive(clap::Args)]
struct BookFolder {
    /// The folder that holds `content/`
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
}

/// What a subcommand works with.
struct Session<'a> {
    registry: &'a Registry,
    problems: Vec<Diagnostic>,
    as_json: bool,
    /// Said last, if all went well.
    summary: Option<String>,
}

/// Writes a result. Returns false once nobody is reading, as after `| head`.
fn emit(bytes: impl AsRef<[u8]>) -> Outcome<bool> {
    let mut stdout = std::io::stdout().lock();
    match stdout.write_all(bytes.as_ref()).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() != std::io::ErrorKind::BrokenPipe => {
            Err(Diagnostic::error(format!("cannot write the result: {error}")))
        }
        result => Ok(result.is_ok()),
    }
}

fn say(message: impl std::fmt::Display) {
    std::io::stderr().write_all(format!("{message}\n").as_bytes()).ok();
}

fn show(problems: &[Diagnostic]) {
    let colour = std::io::stderr().is_terminal()
        && std::env::var_os("NO_COLOR").is_none_or(|value| value.is_empty());
    problems
        .iter()
        .take(MOST_MESSAGES)
        .for_each(|problem| say(format_args!("{}\n", problem.render(colour))));
    if problems.len() > MOST_MESSAGES {
        say(format_args!(
            "… and {} more; `--message-format json` lists them all",
            problems.len() - MOST_MESSAGES
        ));
    }
}

pub fn run(registry: &Registry) -> ExitCode {
    let mut session = Session { registry, problems: Vec::new(), as_json: false, summary: None };
    let result = match Cli::parse().command {
        Command::Init(command) => command.run(&mut session),
        Command::Build(command) => command.run(&mut session),
        Command::Check(command) => command.run(&mut session),
        Command::Serve(command) => command.run(&mut session),
        Command::Eval(command) => command.run(&mut session),
        Command::Review(command) => command.run(&mut session),
        Command::Accept(command) => command.run(&mut session),
        Command::Release(command) => command.run(&mut session),
        Command::Diff(command) => command.run(&mut session),
        Command::Export(command) => command.run(&mut session),
        Command::Search(command) => command.run(&mut session),
        Command::Directives(command) => command.run(&mut session),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "quadrille", &mut script);
            emit(script).map(drop)
        }
    };
    result.report(&mut session.problems);
    let problems = crate::build::tidy(session.problems);
    if session.as_json {
        emit(problems.iter().map(|problem| format!("{}\n", problem.json())).collect::<String>())
            .ok();
    } else {
        show(&problems);
    }
    match problems.iter().filter(|problem| problem.is_error()).count() {
        0 => session.summary.into_iter().for_each(say),
        1 => return ExitCode::FAILURE,
        errors => {
            say(format_args!("stopped by {}", text::count(errors, "error")));
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

impl Session<'_> {
    /// Stops a command that must not go on with a faulty book.
    fn require_no_errors(&self) -> Outcome<()> {
        if crate::build::has_errors(&self.problems) {
            Err(Diagnostic::consequence())
        } else {
            Ok(())
        }
    }
}
