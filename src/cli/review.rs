//! `review` and `accept`.

use super::{BookFolder, Session, emit, say};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::storage::{self, Lock};
use crate::base::text::count;
use crate::book::{Book, files};
use crate::build::{self, Examined};
use crate::guard::snapshot::{Change, difference, format};
use crate::render::html::review::{self, Case};
use std::io::IsTerminal;
use std::path::PathBuf;

/// Shows each changed, new and orphaned figure; on a terminal, asks about each in turn
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  quadrille review\n  quadrille review --html changes.html")]
pub struct Review {
    #[command(flatten)]
    book: BookFolder,
    /// Write a before-and-after page instead, to a file or else to stdout
    #[arg(long, value_name = "FILE", num_args = 0..=1)]
    html: Option<Option<PathBuf>>,
}

/// Makes snapshots match the figures as they are now
#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("which").required(true).multiple(true)))]
#[command(
    after_help = "A figure with a false claim is never accepted.\n\nExamples:\n  quadrille accept --id durer\n  quadrille accept --all"
)]
pub struct Accept {
    #[command(flatten)]
    book: BookFolder,
    /// Accept every changed and new figure, and remove every orphaned snapshot
    #[arg(long, group = "which")]
    all: bool,
    /// Accept these figures, by id or by the name of the snapshot
    #[arg(long, group = "which", num_args = 1.., value_name = "ID")]
    id: Vec<String>,
    /// Remove the snapshots that belong to no figure
    #[arg(long, group = "which")]
    prune: bool,
}

fn title(change: &Change, book: &Book) -> String {
    let place =
        change.after.as_ref().map(|(site, _)| format!(" at {}", book.manuscript.address(*site)));
    format!("{}: {}{}", change.status(), change.name, place.unwrap_or_default())
}

fn details(change: &Change) -> String {
    match (change.before.as_deref(), change.after.as_ref().map(|(_, body)| body.as_str())) {
        (Some(before), Some(after)) => difference::describe(before, after),
        (before, after) => difference::picture(&format::split(before.or(after).unwrap_or("")).1),
    }
}

impl Review {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let examined = build::examine(&self.book.folder, session.registry, &mut session.problems)?;
        examined.finish_progress();
        let Examined { book, snapshots, changes, .. } = &examined;
        let root = &book.manuscript.files.root;
        if let Some(file) = self.html {
            let case = |change: &Change| Case {
                title: title(change, book),
                before: change.before.as_ref().and_then(|body| format::record(body).figure().ok()),
                after: change
                    .after
                    .as_ref()
                    .and_then(|(site, _)| book.figure(*site))
                    .map(|finished| finished.figure.clone()),
                details: details(change),
            };
            let page = review::page(changes.iter().map(case).collect());
            let Some(file) = file else { return emit(page).map(drop) };
            session.summary = Some(format!("wrote {}", file.display()));
            return crate::output::admit(&file, root)
                .and_then(|()| storage::replace(&file, page.as_bytes()));
        }
        let asks = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();
        for change in changes {
            emit(format!(
                "{}\n  {}\n\n",
                title(change, book),
                details(change).replace('\n', "\n  ")
            ))?;
            match if asks { ask(change)? } else { 's' } {
                'a' => Lock::on(root).during(|| snapshots.accept(change, book))?,
                'r' => Lock::on(root).during(|| snapshots.reject(&change.name))?,
                'q' => break,
                _ => {}
            }
        }
        session.summary = match changes.len() {
            0 => Some("every figure matches its snapshot".into()),
            waiting => (!asks).then(|| {
                format!("{} to review; see `quadrille accept --help`", count(waiting, "figure"))
            }),
        };
        Ok(())
    }
}

fn ask(change: &Change) -> Outcome<char> {
    loop {
        emit(format!(
            "[a]ccept{}, [r]eject, [s]kip or [q]uit? ",
            if change.after.is_none() { " its removal" } else { "" }
        ))?;
        let mut answer = String::new();
        if std::io::stdin().read_line(&mut answer).unwrap_or(0) == 0 {
            return Ok('q');
        }
        match answer.trim().to_lowercase().chars().next() {
            Some('r') => {
                say("the snapshot stays as it is; change the book to match it\n");
                return Ok('r');
            }
            Some(choice @ ('a' | 's' | 'q')) => return Ok(choice),
            _ => {}
        }
    }
}

impl Accept {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let _lock = Lock::on(&files::book_root(&self.book.folder)?);
        let examined = build::examine(&self.book.folder, session.registry, &mut session.problems)?;
        examined.finish_progress();
        let Examined { book, snapshots, changes, .. } = &examined;
        let known = || {
            book.manuscript
                .calls()
                .map(|(site, _)| book.key(site))
                .filter(|key| !key.is_empty())
                .chain(changes.iter().map(|change| change.name.as_str()))
        };
        if let Some(unknown) = self.id.iter().find(|id| !known().any(|name| name == *id)) {
            return Err(Diagnostic::unknown("figure", unknown, known()));
        }
        storage::sweep(&book.manuscript.files.root.join(crate::guard::snapshot::FOLDER));
        let is_chosen = |change: &&Change| {
            self.all || self.id.contains(&change.name) || (self.prune && change.after.is_none())
        };
        let mut chosen: Vec<&Change> = changes.iter().filter(is_chosen).collect();
        // Removals go first: where names ignore case, an orphan may be the very file that a new figure needs.
        chosen.sort_by_key(|change| change.after.is_some());
        for change in &chosen {
            if snapshots.accept(change, book).report(&mut session.problems).is_some() {
                emit(format!(
                    "{} {}\n",
                    if change.after.is_some() { "accepted" } else { "removed" },
                    change.name
                ))?;
            }
        }
        session.summary = chosen.is_empty().then(|| "there is nothing to accept".into());
        Ok(())
    }
}
