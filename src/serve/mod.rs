//! The live preview. The site is kept in memory, so nothing is written and nothing else can be served.

mod watch;

use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::text::escape;
use crate::build::{self, Policy};
use crate::directive::Registry;
use crate::render::epub::media_type;
use crate::render::{Site, SiteFile};
use percent_encoding::percent_decode_str;
use std::net::Ipv4Addr;
use std::path::Path;
use std::sync::{Arc, Condvar, Mutex};
use std::time::{Duration, Instant, SystemTime};
use tiny_http::{Header, Request, Response, Server};

const POLL: Duration = Duration::from_millis(40);
/// How long a page's question "has anything changed?" is held open.
const HOLD: Duration = Duration::from_secs(20);
const SCRIPT: &str = include_str!("reload.js");
const STYLE: &str = include_str!("preview.css");

#[derive(Clone, Default)]
struct State {
    /// The last good site.
    site: Arc<Site>,
    errors: Arc<str>,
    version: u64,
}

type Shared = Arc<(Mutex<State>, Condvar)>;

/// Runs until the process is stopped. `announce` hears the messages and the time of each build.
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
    // Versions start from the clock, so that an open page also notices a restart.
    let version = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_millis() as u64);
    let shared: Shared =
        Arc::new((Mutex::new(State { version, ..State::default() }), Condvar::new()));
    let rebuild = || {
        let (started, mut problems) = (Instant::now(), Vec::new());
        let proof = build::assemble(
            root,
            registry,
            Policy { drafting: true, ..Policy::default() },
            &mut problems,
        )
        .report(&mut problems);
        let problems = build::tidy(problems);
        let errors: Vec<String> = problems
            .iter()
            .filter(|problem| problem.is_error())
            .take(50)
            .map(Diagnostic::to_string)
            .collect();
        if let Ok(mut state) = shared.0.lock() {
            proof
                .filter(|_| errors.is_empty())
                .into_iter()
                .for_each(|proof| state.site = Arc::new(proof.site));
            (state.errors, state.version) = (errors.join("\n\n").into(), state.version + 1);
        }
        shared.1.notify_all();
        announce(&problems, started.elapsed());
    };
    let mut seen = watch::fingerprint(root);
    rebuild();
    listening(server.server_addr().to_ip().map_or(port, |address| address.port()));
    let for_requests = shared.clone();
    std::thread::spawn(move || {
        for request in server.incoming_requests() {
            let shared = for_requests.clone();
            std::thread::spawn(move || answer(request, &shared));
        }
    });
    loop {
        let started = Instant::now();
        let now = watch::fingerprint(root);
        if std::mem::replace(&mut seen, now) == now {
            // A large book takes longer to look over, so it is looked over less often.
            std::thread::sleep(POLL.max(started.elapsed() * 10));
        } else {
            rebuild();
        }
    }
}

/// A page from another site can reach loopback under a name of its own; such names are refused.
fn is_local(request: &Request) -> bool {
    let host = request
        .headers()
        .iter()
        .find(|header| header.field.equiv("Host"))
        .map_or("localhost", |header| header.value.as_str());
    let name = host
        .rsplit_once(':')
        .filter(|(_, port)| port.bytes().all(|b| b.is_ascii_digit()))
        .map_or(host, |(name, _)| name);
    matches!(name, "localhost" | "127.0.0.1" | "[::1]") || name.ends_with(".localhost")
}

fn answer(request: Request, shared: &Shared) -> Option<()> {
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy().into_owned();
    let is_waiting = |state: &mut State| path == "_changes" && query == state.version.to_string();
    let state =
        shared.1.wait_timeout_while(shared.0.lock().ok()?, HOLD, is_waiting).ok()?.0.clone();
    let path = if path.is_empty() || path.ends_with('/') { path + "index.html" } else { path };
    let read = |path: &str| match state.site.get(path)? {
        SiteFile::Bytes(bytes) => Some(bytes.to_vec()),
        SiteFile::File(file) => std::fs::read(file).ok(),
    };
    let (status, name, mut body) = match read(&path) {
        _ if !is_local(&request) => {
            (403, "refused.txt", b"The preview answers only to localhost.\n".to_vec())
        }
        _ if path == "_changes" => (200, "version.txt", state.version.to_string().into_bytes()),
        Some(bytes) => (200, path.as_str(), bytes),
        None if state.site.is_empty() => (
            500,
            "errors.html",
            b"<!DOCTYPE html><meta charset=\"utf-8\"><title>Errors</title>".to_vec(),
        ),
        None => {
            let page = String::from_utf8(read("404.html")?).ok()?;
            (404, "404.html", page.replacen("<head>", "<head><base href=\"/\">", 1).into_bytes())
        }
    };
    if name.ends_with(".html") {
        let errors = if state.errors.is_empty() {
            String::new()
        } else {
            format!("<pre id=\"_errors\" role=\"alert\">{}</pre>", escape(&state.errors))
        };
        body.extend(
            format!(
                "<style>{STYLE}</style>{errors}<script data-version=\"{}\">{SCRIPT}</script>\n",
                state.version
            )
            .into_bytes(),
        );
    }
    let headers = [("Content-Type", media_type(name)), ("Cache-Control", "no-store")]
        .into_iter()
        .filter_map(|(key, value)| Header::from_bytes(key, value).ok());
    request
        .respond(
            headers.fold(Response::from_data(body).with_status_code(status), Response::with_header),
        )
        .ok()
}
