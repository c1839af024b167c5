//! `serve`, which runs the live preview.

use super::{BookFolder, Session, emit, say, show};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::text::count;
use crate::book::{Book, files};
use crate::build::has_errors;
use std::time::Duration;

/// Previews the book on this machine, and rebuilds it on every save
#[derive(clap::Args)]
#[command(after_help = "It writes nothing: neither the site nor snapshots.

Example:
  quadrille serve my-book --port 8080")]
pub struct Serve {
    #[command(flatten)]
    book: BookFolder,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, short, default_value_t = 3000, value_name = "N")]
    port: u16,
}

impl Serve {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let root = files::book_root(&self.book.folder)?;
        crate::serve::serve(&root, self.port, session.registry, give_address, report_build)
    }
}

fn give_address(port: u16) {
    emit(format!("serving at http://127.0.0.1:{port}/ (Ctrl-C stops it)\n")).ok();
}

fn report_build(problems: &[Diagnostic], time: Duration, book: Option<&Book>) {
    show(problems);
    if has_errors(problems) {
        return say("the last good pages stay up until this is mended");
    }

    let share = book.and_then(share_that_ran).unwrap_or_default();
    say(format_args!("built in {} ms{share}", time.as_millis()));
}

/// How much of a book had to be run again. The first build runs all of it.
fn share_that_ran(book: &Book) -> Option<String> {
    let all = book.manuscript.directives().count();
    let run = all - book.workings.as_ref()?.spared?;
    (all > 0).then(|| format!("; ran {run} of {} again", count(all, "directive")))
}
