//! `build` and `check`.

use super::{BookFolder, Session};
use crate::base::diagnostic::Outcome;
use crate::base::text::count;
use crate::book::Book;
use crate::book::evaluate::Product;
use crate::build::{self, Policy};
use crate::output::Target;
use std::path::PathBuf;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum MessageFormat {
    Human,
    /// One object a line on stdout, with severity, path, line, column and message
    Json,
}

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
}

/// Constructs, checks, compares snapshots and writes the site
#[derive(clap::Args)]
#[command(
    after_help = "Any error leaves the last good site untouched.\n\nExamples:\n  quadrille build\n  quadrille build my-book --output public --locked"
)]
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

fn tally(book: &Book) -> String {
    let claims = book.products.iter().flatten().flatten().map(|product| match product {
        Product::Figure(finished) => finished.claims.len(),
        Product::Erratum(erratum) => erratum.refuted.len() + erratum.upheld.len(),
        other => usize::from(matches!(other, Product::Checked(_))),
    });
    format!(
        "{}, {}, {}",
        count(book.products.len(), "chapter"),
        count(book.figures().count(), "figure"),
        count(claims.sum(), "claim")
    )
}

impl Check {
    fn policy(&self, session: &mut Session) -> Policy {
        session.as_json = self.message_format == MessageFormat::Json;
        Policy { locked: self.locked, deny_warnings: self.deny_warnings, drafting: false }
    }

    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let policy = self.policy(session);
        let proof =
            build::proof(&self.book.folder, session.registry, policy, &mut session.problems)?;
        session.summary = Some(format!("checked {}", tally(&proof.examined.book)));
        // The process is about to end, and freeing a large book piece by piece takes a while.
        std::mem::forget(proof);
        Ok(())
    }
}

impl Build {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let (policy, folder) = (self.check.policy(session), &self.check.book.folder);
        let target = Target {
            folder: self.output.unwrap_or_else(|| folder.join("output")),
            overwrite: self.overwrite,
        };
        if let Some(built) =
            build::build(folder, &target, session.registry, policy, &mut session.problems)
        {
            let new = built
                .proof
                .examined
                .changes
                .iter()
                .filter(|change| change.before.is_none())
                .count();
            let recorded = if new > 0 {
                format!("; recorded {}", count(new, "new snapshot"))
            } else {
                String::new()
            };
            let (tally, written) = (tally(&built.proof.examined.book), &built.written);
            let files = format!(
                "{} written, {} unchanged",
                count(written.changed, "file"),
                written.unchanged
            );
            session.summary =
                Some(format!("built {tally} into {} ({files}){recorded}", target.folder.display()));
            std::mem::forget(built);
        }
        Ok(())
    }
}
