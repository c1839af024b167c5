//! Listens for browsers, and builds the book again whenever it changes.

use super::answer::answer;
use super::preview::LivePreview;
use super::watch::Watcher;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::build::{self, Policy};
use crate::directive::Registry;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};
use tiny_http::Server;

/// The most errors that a page shows.
const MOST_ERRORS: usize = 50;

/// Runs until the process is stopped. `listening` hears the port once there is something to see,
/// and `announce` hears the messages and the time of each build.
pub fn serve(
    root: &Path,
    port: u16,
    registry: &Registry,
    listening: impl FnOnce(u16),
    announce: impl Fn(&[Diagnostic], Duration),
) -> Outcome<()> {
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Diagnostic::error(format!("cannot listen on port {port}: {error}"))
            .help("choose another with `--port`")
    })?;

    let live = Arc::new(LivePreview::new());
    let build_and_announce = |watcher: &mut Watcher| {
        let started = Instant::now();
        let problems = rebuild(root, registry, &live, watcher);
        announce(&problems, started.elapsed());
    };

    // Watching starts first, so that an edit during the first build is not missed.
    let mut watcher = Watcher::new(root);
    build_and_announce(&mut watcher);
    listening(server.server_addr().to_ip().map_or(port, |address| address.port()));
    answer_in_background(server, live.clone());

    loop {
        watcher.wait_for_change();
        build_and_announce(&mut watcher);
    }
}

/// Builds the book, publishes the result, and returns its messages.
fn rebuild(
    root: &Path,
    registry: &Registry,
    live: &LivePreview,
    watcher: &mut Watcher,
) -> Vec<Diagnostic> {
    let mut problems = Vec::new();
    let policy = Policy { drafting: true, ..Policy::default() };
    let built = build::assemble(root, registry, policy, &mut problems).report(&mut problems);
    let problems = build::tidy(problems);
    if let Some(built) = &built {
        watcher.add(built.examined.book.manuscript.files.used_beside());
    }

    let errors = problems.iter().filter(|problem| problem.is_error()).take(MOST_ERRORS);
    let errors: Vec<String> = errors.map(Diagnostic::to_string).collect();
    let site = built.filter(|_| errors.is_empty()).map(|built| built.site);
    live.publish(site, &errors.join("\n\n"));
    problems
}

/// Each request has a thread, since some are held open until the next build.
fn answer_in_background(server: Server, live: Arc<LivePreview>) {
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let live = live.clone();
            std::thread::spawn(move || answer(request, &live));
        }
    });
}
