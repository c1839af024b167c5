//! `build` and `check`.

use super::session::MessageFormat;
use super::{BookFolder, Session, lasting, say, timings};
use crate::base::diagnostic::Outcome;
use crate::base::text::count;
use crate::book::Book;
use crate::book::product::Product;
use crate::build::{self, Assembled, Built, Policy};
use crate::output::Target;
use std::path::PathBuf;

/// Constructs and checks everything, and writes nothing
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille check --locked --message-format json")]
pub struct Check {
    #[command(flatten)]
    book: BookFolder,
    /// Make a missing or orphaned snapshot an error
    #[arg(long)]
    locked: bool,
    /// Make every warning an error
    #[arg(long)]
    deny_warnings: bool,
    /// How to print errors and warnings
    #[arg(long, value_enum, default_value = "human", value_name = "FORMAT")]
    message_format: MessageFormat,
    /// Say how long each phase took, and name the slowest directives
    #[arg(long)]
    timings: bool,
}

/// Constructs, checks, compares snapshots and writes the site
#[derive(clap::Args)]
#[command(after_help = "Any error leaves the last good site untouched.

Examples:
  quadrille build
  quadrille build my-book --output public --locked")]
pub struct Build {
    #[command(flatten)]
    check: Check,
    /// Where to write the site [default: DIR/output]
    #[arg(long, short, value_name = "PATH")]
    output: Option<PathBuf>,
    /// Replace files in the output folder even if no build wrote them
    #[arg(long)]
    overwrite: bool,
}

/// "2 chapters, 5 figures, 9 claims".
fn tally(book: &Book) -> String {
    let claims = book.products.iter().flatten().flatten().flat_map(Product::claims);
    let formulas: usize = book.checked_formulas.iter().map(|own| own.len()).sum();

    let chapters = count(book.products.len(), "chapter");
    let figures = count(book.figures().count(), "figure");
    format!("{chapters}, {figures}, {}", count(claims.count() + formulas, "claim"))
}

fn summary(Built { assembled, written }: &Built, target: &Target) -> String {
    let examined = &assembled.examined;
    let files =
        format!("{} written, {} unchanged", count(written.changed, "file"), written.unchanged);
    let built =
        format!("built {} into {} ({files})", tally(&examined.book), target.folder.display());

    match examined.changes.iter().filter(|change| change.before.is_none()).count() {
        0 => built,
        new => format!("{built}; recorded {}", count(new, "new snapshot")),
    }
}

impl Check {
    fn policy(&self, session: &mut Session) -> Policy {
        session.as_json = self.message_format == MessageFormat::Json;
        Policy {
            locked: self.locked,
            deny_warnings: self.deny_warnings,
            keeps_workings: self.timings,
            is_last: true,
            ..Policy::default()
        }
    }

    fn say_timings(&self, Assembled { examined, stopwatch, .. }: &Assembled) {
        if self.timings {
            say(timings::report(&examined.book, stopwatch));
        }
    }

    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let policy = self.policy(session);
        let assembled = lasting(build::assemble(
            &self.book.folder,
            session.registry,
            policy,
            &mut session.problems,
        )?);
        self.say_timings(&assembled);
        session.summary = Some(format!("checked {}", tally(&assembled.examined.book)));
        Ok(())
    }
}

impl Build {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let policy = self.check.policy(session);
        let folder = &self.check.book.folder;
        let target = Target {
            folder: self.output.unwrap_or_else(|| folder.join("output")),
            overwrite: self.overwrite,
        };

        let built = build::build(folder, &target, session.registry, policy, &mut session.problems);
        if let Some(built) = built.map(lasting) {
            self.check.say_timings(&built.assembled);
            session.summary = Some(summary(&built, &target));
        }
        Ok(())
    }
}
