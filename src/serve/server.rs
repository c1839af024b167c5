//! Listens for browsers, and builds the book again whenever it changes.

use super::drafter::Drafter;
use super::listener;
use super::preview::Preview;
use super::watch::{FileChanges, Watcher};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::book::Book;
use crate::build;
use crate::directive::Registry;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// Runs until the process is stopped. `listening` hears the port once there is something to see,
/// and `announce` hears of each build.
pub fn serve(
    root: &Path,
    port: u16,
    registry: &Registry,
    listening: impl FnOnce(u16),
    announce: impl Fn(&[Diagnostic], Duration, Option<&Book>),
) -> Outcome<()> {
    let cannot_listen = |error: std::io::Error| {
        Diagnostic::error(format!("cannot listen on port {port}: {error}"))
            .help("choose another with `--port`")
    };
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let port = socket.local_addr().map_err(cannot_listen)?.port();

    let (live, previews) = watch::channel(Preview::new());
    let mut drafter = Drafter::new(root, registry);
    let mut rebuild = |watcher: &mut Watcher, changes: FileChanges| {
        // It is freed last, when nobody is waiting any more.
        let _outdated = drafter.latest();

        let started = Instant::now();
        let mut problems = Vec::new();
        let draft = drafter.redraft(changes, &mut problems).report(&mut problems);
        let problems = build::tidy(problems);
        if let Some(draft) = &draft {
            watcher.add(draft.examined.book.manuscript.files.used_beside());
        }

        let good = draft.clone().filter(|_| !build::has_errors(&problems));
        live.send_modify(|preview| preview.advance(good, &problems));
        announce(&problems, started.elapsed(), draft.as_ref().map(|own| &own.examined.book));
    };

    // Watching starts first, so that an edit during the first build is not missed.
    let mut watcher = Watcher::new(root);
    rebuild(&mut watcher, FileChanges::default());
    listener::start(socket, previews).map_err(cannot_listen)?;
    listening(port);

    loop {
        let changes = watcher.wait_for_changes();
        rebuild(&mut watcher, changes);
    }
}
