//! Answers one request from a browser.

use super::preview::{LivePreview, Preview};
use crate::base::text::{escape, put};
use crate::render::epub::media_type;
use crate::render::{Site, SiteFile};
use percent_encoding::percent_decode_str;
use std::time::Duration;
use tiny_http::{Header, Request, Response};

/// The address at which a page asks whether there is a later version than its own.
const CHANGES: &str = "_changes";
/// How long that question is held open.
const HOLD: Duration = Duration::from_secs(20);
const SCRIPT: &str = include_str!("reload.js");
const STYLE: &str = include_str!("preview.css");

struct Reply {
    status: u16,
    /// A file's name, whose ending gives the type of the body.
    name: String,
    body: Vec<u8>,
}

impl Reply {
    fn new(status: u16, name: &str, body: impl Into<Vec<u8>>) -> Self {
        Self { status, name: name.into(), body: body.into() }
    }
}

/// Sends the reply to a request. It may first wait for a build.
pub fn answer(request: Request, live: &LivePreview) {
    let (path, query) = request.url().split_once('?').unwrap_or((request.url(), ""));
    let path = percent_decode_str(path.trim_start_matches('/')).decode_utf8_lossy().into_owned();

    let seen = if path == CHANGES { query.parse().ok() } else { None };
    let Some(preview) = live.after(seen, HOLD) else { return };
    let reply = if is_local(&request) {
        reply(path, &preview)
    } else {
        Some(Reply::new(403, "refused.txt", "The preview answers only to localhost.\n"))
    };

    let Some(Reply { status, name, mut body }) = reply else { return };
    if name.ends_with(".html") {
        body.extend(overlay(&preview).into_bytes());
    }

    let mut response = Response::from_data(body).with_status_code(status);
    for (key, value) in [("Content-Type", media_type(&name)), ("Cache-Control", "no-store")] {
        if let Ok(header) = Header::from_bytes(key, value) {
            response.add_header(header);
        }
    }
    // The browser may have gone away.
    request.respond(response).ok();
}

/// A page from another site can reach loopback under a name of its own; such names are refused.
fn is_local(request: &Request) -> bool {
    let header = request.headers().iter().find(|header| header.field.equiv("Host"));
    let host = header.map_or("localhost", |header| header.value.as_str());
    let name = match host.rsplit_once(':') {
        Some((name, port)) if port.bytes().all(|b| b.is_ascii_digit()) => name,
        _ => host,
    };
    matches!(name, "localhost" | "127.0.0.1" | "[::1]") || name.ends_with(".localhost")
}

fn reply(mut path: String, preview: &Preview) -> Option<Reply> {
    if path == CHANGES {
        return Some(Reply::new(200, "version.txt", preview.version.to_string()));
    }
    if preview.site.is_empty() {
        let page = "<!DOCTYPE html><meta charset=\"utf-8\"><title>Errors</title>";
        return Some(Reply::new(500, "errors.html", page));
    }

    if path.is_empty() || path.ends_with('/') {
        path.push_str("index.html");
    }
    if let Some(bytes) = read(&preview.site, &path) {
        return Some(Reply::new(200, &path, bytes));
    }

    // This page is shown at any depth, so its links need a base.
    let page = String::from_utf8(read(&preview.site, "404.html")?).ok()?;
    Some(Reply::new(404, "404.html", page.replacen("<head>", "<head><base href=\"/\">", 1)))
}

fn read(site: &Site, path: &str) -> Option<Vec<u8>> {
    match site.get(path)? {
        SiteFile::Bytes(bytes) => Some(bytes.to_vec()),
        SiteFile::File(file) => std::fs::read(file).ok(),
    }
}

/// What every page gets at its end: any errors, and the script that reloads it.
fn overlay(Preview { errors, version, .. }: &Preview) -> String {
    let mut html = format!("<style>{STYLE}</style>");
    if !errors.is_empty() {
        put!(html, "<pre id=\"_errors\" role=\"alert\">{}</pre>", escape(errors));
    }
    put!(html, "<script data-version=\"{version}\">{SCRIPT}</script>\n");
    html
}
