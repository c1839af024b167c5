//! `init`, which writes a small book to start from.

use super::{Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage;
use std::path::PathBuf;

/// The path and the text of each file.
const STARTER: [(&str, &str); 7] = [
    ("content/book.toml", include_str!("starter/book.toml")),
    ("content/1-squares.md", include_str!("starter/1-squares.md")),
    ("content/2-tours.md", include_str!("starter/2-tours.md")),
    ("content/3-notebook.md", include_str!("starter/3-notebook.md")),
    ("content/mine.csv", "2,7,6\n9,5,1\n4,3,8\n"),
    (".gitignore", "/output/\n*.snap.new\n"),
    (".github/workflows/pages.yml", include_str!("starter/pages.yml")),
];

/// Starts a book. It never overwrites a file
#[derive(clap::Args)]
#[command(after_help = "Example:\n  quadrille init my-book")]
pub struct Init {
    /// The folder for the book; it may exist already
    #[arg(default_value = ".", value_name = "DIR")]
    folder: PathBuf,
}

impl Init {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let content = self.folder.join("content").read_dir();
        if content.is_ok_and(|mut entries| entries.next().is_some()) {
            let folder = self.folder.display();
            let message = format!("`{folder}` already has a `content` folder with files in it");
            return Err(Diagnostic::error(message)
                .help("nothing was written; build it, or choose another folder"));
        }

        for (name, text) in STARTER {
            let path = self.folder.join(name);
            if path.symlink_metadata().is_ok() {
                emit(format!("kept {}\n", path.display()))?;
            } else {
                storage::create(&path, text.as_bytes())?;
                emit(format!("created {}\n", path.display()))?;
            }
        }

        session.summary = Some(format!("next: quadrille serve {}", self.folder.display()));
        Ok(())
    }
}
