//! Listens for browsers, and builds the book again whenever it changes.

use super::listener;
use super::preview::Preview;
use super::watch::Watcher;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::paths;
use crate::build::{self, Assembled};
use crate::directive::Registry;
use crate::guard::snapshot::FirstSightings;
use crate::render::Site;
use percent_encoding::percent_decode_str;
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;
use std::time::{Duration, Instant};
use tokio::sync::watch;

/// Runs until the process is stopped. `listening` hears the port once there is something to see,
/// and `announce` hears the messages and the time of each build.
pub fn serve(
    root: &Path,
    port: u16,
    registry: &Registry,
    listening: impl FnOnce(u16),
    announce: impl Fn(&[Diagnostic], Duration),
) -> Outcome<()> {
    let cannot_listen = |error: std::io::Error| {
        Diagnostic::error(format!("cannot listen on port {port}: {error}"))
            .help("choose another with `--port`")
    };
    let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(cannot_listen)?;
    let port = socket.local_addr().map_err(cannot_listen)?.port();

    let (live, previews) = watch::channel(Preview::new());
    let mut sightings = FirstSightings::default();
    let mut rebuild = |watcher: &mut Watcher| {
        let started = Instant::now();
        let mut problems = Vec::new();
        let built =
            build::draft(root, registry, &mut sightings, &mut problems).report(&mut problems);
        let problems = build::tidy(problems);
        if let Some(built) = &built {
            watcher.add(built.examined.book.manuscript.files.used_beside());
        }

        let site = built.filter(|_| !build::has_errors(&problems)).map(site_and_prefix);
        live.send_modify(|preview| preview.advance(site, &problems));
        announce(&problems, started.elapsed());
    };

    // Watching starts first, so that an edit during the first build is not missed.
    let mut watcher = Watcher::new(root);
    rebuild(&mut watcher);
    listener::start(socket, previews).map_err(cannot_listen)?;
    listening(port);

    loop {
        watcher.wait_for_change();
        rebuild(&mut watcher);
    }
}

fn site_and_prefix(built: Assembled) -> (Site, String) {
    let url = built.examined.book.manuscript.settings.base_url().unwrap_or_default();
    let prefix = percent_decode_str(paths::of_address(&url).trim_start_matches('/'));
    (built.site, prefix.decode_utf8_lossy().into_owned())
}
