//! `review` and `accept`.

use super::{BookFolder, Session, emit, say};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::labels::Labels;
use crate::base::storage::{self, Lock};
use crate::base::text::count;
use crate::book::pictures::{self, ComparedSide};
use crate::book::{Book, files};
use crate::build::{self, Examined};
use crate::document::Inline;
use crate::figure::Figure;
use crate::guard::edition::shown;
use crate::guard::format1::snapshot;
use crate::guard::snapshot::{Change, FOLDER, difference, firsts};
use crate::render::review::{self, ReviewCase};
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
#[command(after_help = "A figure with a false claim is never accepted.

Examples:
  quadrille accept --id durer
  quadrille accept --all")]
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
    /// Let each erratum that no edition has, and no reader has seen, cover its change as it is now
    #[arg(long, group = "which")]
    errata: bool,
}

/// What an author decides about one change.
enum ReviewAnswer {
    Accept,
    Reject,
    Skip,
    Quit,
}

fn title(change: &Change, book: &Book) -> String {
    let title = format!("{}: {}", change.status(), change.name);
    match &change.after {
        Some(after) => format!("{title} at {}", book.manuscript.address(after.directive)),
        None => title,
    }
}

/// The difference, or the one version that there is.
fn details(change: &Change) -> String {
    let before = change.before.as_deref();
    let after = change.after.as_ref().map(|after| after.body.as_str());

    if let (Some(before), Some(after)) = (before, after) {
        return difference::describe(before, after);
    }
    difference::picture(&snapshot::data(before.or(after).unwrap_or("")))
}

fn case(change: &Change, book: &Book) -> ReviewCase<'static> {
    let stored = change.before.as_ref().map(|body| snapshot::record(body));
    let before = ComparedSide {
        figure: stored.and_then(|record| record.figure(&book.manuscript.registry).ok()),
        caption: vec![Inline::computed("Before")],
    };

    let current = change.after.as_ref().and_then(|after| book.figure(after.directive));
    let after = ComparedSide {
        figure: current.map(|finished| Figure::clone(&finished.figure)),
        caption: vec![Inline::computed("After")],
    };

    // The page is for the author, and is in English as the terminal is.
    let mut plates = pictures::comparison(before, after, &Labels::default());
    let bodies = change.before.as_ref().zip(change.after.as_ref().map(|after| &after.body));
    let is_drawn_alike =
        bodies.is_some_and(|(old, new)| snapshot::record(old) == snapshot::record(new));
    if is_drawn_alike && let Some(mut only) = plates.pop() {
        only.caption = vec![Inline::computed("The figure itself has not changed.")];
        plates = vec![only];
    }

    let facts = bodies.map(|(old, new)| difference::beside_data(old, new)).unwrap_or_default();
    ReviewCase { title: title(change, book), plates, facts, details: details(change) }
}

impl Review {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let examined = build::examine(&self.book.folder, session.registry, &mut session.problems)?;
        match self.html {
            Some(file) => review_as_page(&examined, file, session),
            None => review_on_terminal(&examined, session),
        }
    }
}

fn review_as_page(
    examined: &Examined,
    file: Option<PathBuf>,
    session: &mut Session,
) -> Outcome<()> {
    let Examined { book, changes, .. } = examined;
    let cases: Vec<ReviewCase> = changes.iter().map(|change| case(change, book)).collect();

    // A figure with a false claim has no body to compare, so the page must say that it is left out.
    let errors = build::tidy(session.problems.clone()).into_iter().filter(Diagnostic::is_error);
    let errors: Vec<String> = errors.map(|error| error.to_string()).collect();
    session.write_page(&review::page(&cases, &errors), file, &book.manuscript.files.root)
}

fn review_on_terminal(examined: &Examined, session: &mut Session) -> Outcome<()> {
    let Examined { book, snapshots, changes, .. } = examined;
    let root = &book.manuscript.files.root;
    let can_ask = std::io::stdin().is_terminal() && std::io::stdout().is_terminal();

    for change in changes {
        let indented = details(change).replace('\n', "\n  ");
        emit(format!("{}\n  {indented}\n\n", title(change, book)))?;

        let answer = if can_ask { ask(change)? } else { ReviewAnswer::Skip };
        match answer {
            ReviewAnswer::Accept => Lock::on(root).during(|| snapshots.accept(change, book))?,
            ReviewAnswer::Reject => {
                say("the snapshot stays as it is; change the book to match it\n");
                Lock::on(root).during(|| snapshots.reject(&change.name))?;
            }
            ReviewAnswer::Skip => {}
            ReviewAnswer::Quit => break,
        }
    }

    if changes.is_empty() {
        session.summary = Some("every figure matches its snapshot".into());
    } else if !can_ask {
        let waiting = count(changes.len(), "figure");
        session.summary = Some(format!("{waiting} to review; see `quadrille accept --help`"));
    }
    Ok(())
}

fn ask(change: &Change) -> Outcome<ReviewAnswer> {
    let what = if change.after.is_none() { " its removal" } else { "" };
    loop {
        emit(format!("[a]ccept{what}, [r]eject, [s]kip or [q]uit? "))?;

        let mut line = String::new();
        if std::io::stdin().read_line(&mut line).unwrap_or(0) == 0 {
            return Ok(ReviewAnswer::Quit);
        }

        match line.trim().to_lowercase().chars().next() {
            Some('a') => return Ok(ReviewAnswer::Accept),
            Some('r') => return Ok(ReviewAnswer::Reject),
            Some('s') => return Ok(ReviewAnswer::Skip),
            Some('q') => return Ok(ReviewAnswer::Quit),
            _ => {}
        }
    }
}

impl Accept {
    pub(super) fn run(mut self, session: &mut Session) -> Outcome<()> {
        let _lock = Lock::on(&files::book_root(&self.book.folder)?);
        let examined = build::examine(&self.book.folder, session.registry, &mut session.problems)?;
        self.id = self.id.iter().map(|id| snapshot_name(id, &examined)).collect::<Outcome<_>>()?;

        let Examined { book, snapshots, changes, .. } = &examined;
        storage::sweep(&book.manuscript.files.root.join(FOLDER));

        // Removals go first: where names ignore case, an orphan may be the very file that a new
        // figure needs.
        let mut chosen: Vec<&Change> = changes.iter().filter(|change| self.takes(change)).collect();
        chosen.sort_by_key(|change| change.after.is_some());

        for change in &chosen {
            if snapshots.accept(change, book).report(&mut session.problems).is_some() {
                let verb = if change.after.is_some() { "accepted" } else { "removed" };
                emit(format!("{verb} {}\n", change.name))?;
            }
        }
        firsts::record(&book.manuscript, false)?;

        let has_reopened = self.errata && shown::forget(&book.manuscript.files)?;
        if has_reopened {
            emit("accepted the errata\n")?;
        }

        session.summary =
            (chosen.is_empty() && !has_reopened).then(|| "there is nothing to accept".into());
        Ok(())
    }

    fn takes(&self, change: &Change) -> bool {
        self.all || self.id.contains(&change.name) || (self.prune && change.after.is_none())
    }
}

/// The snapshot that an id or a snapshot's own name means.
fn snapshot_name(name: &str, Examined { book, changes, .. }: &Examined) -> Outcome<String> {
    let figures = || book.manuscript.calls().filter(|(_, call)| call.kind.is_figure());

    let with_id = figures().filter(|(_, call)| call.id() == Some(name));
    match with_id.map(|(id, _)| book.key(id)).collect::<Vec<_>>()[..] {
        [] => {}
        [first, second, ..] if first != second => {
            return Err(Diagnostic::error(format!(
                "figures of several chapters have the id `{name}`"
            ))
            .help(format!("name the snapshot instead, such as `{first}` or `{second}`")));
        }
        [only, ..] => return Ok(only.into()),
    }

    let mut known: Vec<&str> = figures().map(|(id, _)| book.key(id)).collect();
    known.extend(changes.iter().map(|change| change.name.as_str()));
    if known.contains(&name) {
        Ok(name.into())
    } else {
        Err(Diagnostic::unknown("figure", name, known))
    }
}
