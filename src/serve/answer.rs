//! Answers one request from a browser.

use super::body::StreamedBody;
use super::draft::DraftFile;
use super::overlay;
use super::preview::{Preview, ShownMessages};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::parallel::in_pool;
use crate::document::{INDEX_PAGE, NOT_FOUND_PAGE};
use hyper::body::Incoming;
use hyper::header::{self, HeaderName};
use hyper::http::response::Builder;
use hyper::{Method, Request, Response, StatusCode};
use percent_encoding::percent_decode_str;
use std::time::Duration;
use tokio::sync::watch::Receiver;

/// The address at which a page asks whether there is a later version than its own.
const CHANGES: &str = "/_changes";
/// How long that question is held open.
const HOLD: Duration = Duration::from_secs(20);

type Reply = hyper::http::Result<Response<StreamedBody>>;

/// The reply to a request. It may first wait for a build.
pub async fn answer(request: Request<Incoming>, mut previews: Receiver<Preview>) -> Reply {
    if !is_local(&request) {
        return plain(StatusCode::FORBIDDEN, "The preview answers only to localhost.\n");
    }
    if ![Method::GET, Method::HEAD].contains(request.method()) {
        let refusal =
            start(StatusCode::METHOD_NOT_ALLOWED, "a.txt").header(header::ALLOW, "GET, HEAD");
        return refusal.body(StreamedBody::of_bytes("The preview can only be read.\n"));
    }

    if request.uri().path() == CHANGES {
        let seen: Option<u64> = request.uri().query().and_then(|query| query.parse().ok());
        let later = previews.wait_for(|latest| Some(latest.version) != seen);
        drop(tokio::time::timeout(HOLD, later).await);
        return plain(StatusCode::OK, &previews.borrow().version.to_string());
    }

    let preview = previews.borrow().clone();
    let rendering = tokio::task::spawn_blocking(move || of_site(&request, &preview));
    match rendering.await {
        Ok(reply) => reply,
        Err(_) => plain(StatusCode::INTERNAL_SERVER_ERROR, "This page could not be rendered.\n"),
    }
}

fn header_of(request: &Request<Incoming>, name: HeaderName) -> Option<&str> {
    request.headers().get(name).map(|value| value.to_str().unwrap_or(""))
}

/// A page from another site can reach loopback under a name of its own; such names are refused.
fn is_local(request: &Request<Incoming>) -> bool {
    let host = header_of(request, header::HOST).unwrap_or("localhost");
    host.parse::<hyper::http::uri::Authority>().is_ok_and(|own| {
        matches!(own.host(), "localhost" | "127.0.0.1" | "[::1]")
            || own.host().ends_with(".localhost")
    })
}

/// The head of a reply, with the type that a file's name gives.
fn start(status: StatusCode, name: &str) -> Builder {
    let kind = mime_guess::from_path(name).first_or_octet_stream();
    let charset = if kind.type_() == mime_guess::mime::TEXT { "; charset=utf-8" } else { "" };
    Response::builder()
        .status(status)
        .header(header::CONTENT_TYPE, format!("{kind}{charset}"))
        .header(header::CACHE_CONTROL, "no-store")
}

fn plain(status: StatusCode, text: &str) -> Reply {
    start(status, "a.txt").body(StreamedBody::of_bytes(text))
}

fn page(status: StatusCode, html: &str, preview: &Preview) -> Reply {
    start(status, INDEX_PAGE).body(StreamedBody::of_bytes(overlay::added_to(html, preview)))
}

/// A page that shows nothing but the messages.
fn bare_errors(preview: &Preview) -> Reply {
    let html = "<!DOCTYPE html><meta charset=\"utf-8\"><title>Errors</title><body>";
    page(StatusCode::INTERNAL_SERVER_ERROR, html, preview)
}

/// The thread that builds may be busy, so a page has threads of its own.
fn rendered(preview: &Preview, name: &str) -> Outcome<String> {
    let draft = preview.draft.as_ref().ok_or_else(Diagnostic::consequence)?;
    in_pool(|| draft.render(name))
}

fn of_site(request: &Request<Incoming>, preview: &Preview) -> Reply {
    if preview.draft.is_none() {
        return bare_errors(preview);
    }

    let written = request.uri().path().trim_start_matches('/');
    let path = percent_decode_str(written).decode_utf8_lossy();
    let Some((name, file)) = find(preview, &path) else {
        if find(preview, &format!("{path}/")).is_some() {
            let moved =
                start(StatusCode::FOUND, "a.txt").header(header::LOCATION, format!("/{written}/"));
            return moved.body(StreamedBody::of_bytes(""));
        }
        return not_found(preview);
    };

    let body = match file {
        DraftFile::Rendered => match rendered(preview, name) {
            Ok(html) if name.ends_with(".html") => return page(StatusCode::OK, &html, preview),
            Ok(text) => Ok(StreamedBody::of_bytes(text)),
            Err(error) => {
                let errors = ShownMessages::of(&[error], true);
                return bare_errors(&Preview { errors, ..preview.clone() });
            }
        },
        DraftFile::Bytes(bytes) => Ok(StreamedBody::of_bytes(&bytes[..])),
        DraftFile::File(path) => StreamedBody::of_file(path),
    };
    match body {
        Ok(body) => ranged(header_of(request, header::RANGE), name, body),
        Err(_) => not_found(preview),
    }
}

fn find<'a>(preview: &'a Preview, path: &str) -> Option<(&'a String, &'a DraftFile)> {
    [Some(path), path.strip_prefix(&*preview.prefix)].into_iter().flatten().find_map(|path| {
        let index = if path.is_empty() || path.ends_with('/') { INDEX_PAGE } else { "" };
        preview.draft.as_ref()?.files.get_key_value(&format!("{path}{index}"))
    })
}

/// This page is shown at any depth, so its links need a base.
fn not_found(preview: &Preview) -> Reply {
    let html = rendered(preview, NOT_FOUND_PAGE).unwrap_or_else(|_| "Not found".into());
    page(StatusCode::NOT_FOUND, &html.replacen("<head>", "<head><base href=\"/\">", 1), preview)
}

/// The one part that `range` asks for. Several, or a header that cannot be read, get the whole.
fn ranged(range: Option<&str>, name: &str, body: StreamedBody) -> Reply {
    let start = |status| start(status, name).header(header::ACCEPT_RANGES, "bytes");
    let range = range.filter(|range| !range.contains(','));
    let Some(Ok(asked)) = range.map(http_range_header::parse_range_header) else {
        return start(StatusCode::OK).body(body);
    };

    let length = body.length;
    if let Ok([range]) = asked.validate(length).as_deref()
        && *range.start() < length
        && let Ok(part) = body.part(range)
    {
        let given = format!("bytes {}-{}/{length}", range.start(), range.end());
        return start(StatusCode::PARTIAL_CONTENT).header(header::CONTENT_RANGE, given).body(part);
    }

    let refusal = start(StatusCode::RANGE_NOT_SATISFIABLE);
    refusal
        .header(header::CONTENT_RANGE, format!("bytes */{length}"))
        .body(StreamedBody::of_bytes(""))
}
