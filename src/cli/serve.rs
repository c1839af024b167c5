//! `serve`.

use super::{BookFolder, Session, emit, say, show};
use crate::base::diagnostic::Outcome;
use crate::book::files;
use crate::build::has_errors;

/// Previews the book on this machine, and rebuilds it on every save
#[derive(clap::Args)]
#[command(
    after_help = "It writes nothing: neither the site nor snapshots.\n\nExample:\n  quadrille serve my-book --port 8080"
)]
pub struct Serve {
    #[command(flatten)]
    book: BookFolder,
    /// The port on 127.0.0.1; 0 takes any free one
    #[arg(long, short, default_value_t = 3000, value_name = "N")]
    port: u16,
}

impl Serve {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let listening =
            |port| drop(emit(format!("serving at http://127.0.0.1:{port}/ (Ctrl-C stops it)\n")));
        crate::serve::serve(
            &files::book_root(&self.book.folder)?,
            self.port,
            session.registry,
            listening,
            |problems, time| {
                show(problems);
                say(if has_errors(problems) {
                    "the last good pages stay up until this is mended".into()
                } else {
                    format!("built in {} ms", time.as_millis())
                });
            },
        )
    }
}
