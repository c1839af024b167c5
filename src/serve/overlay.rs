//! What the preview adds to every page: its messages, and the script that reloads it.

use super::preview::Preview;
use crate::base::text::{self, escape, put};
use crate::syntax::html::{self, HtmlTokenKind};

const SCRIPT: &str = include_str!("reload.js");
const STYLE: &str = include_str!("preview.css");

/// A page with the overlay. That comes first, where nothing that is left unclosed can swallow it.
pub fn added_to(page: &str, preview: &Preview) -> String {
    // An author's `head.html` may leave something open too, and the body then never starts.
    let end_of = |name: &str| {
        let mut starts =
            html::tokens(page).filter(|own| matches!(own.kind, HtmlTokenKind::Start(..)));
        starts.find(|own| own.tag() == Some(name)).map(|own| own.span.end)
    };
    let at = ["body", "head", "html"].into_iter().find_map(end_of).unwrap_or(0);
    [&page[..at], &overlay(preview), &page[at..]].concat()
}

fn overlay(Preview { errors, warnings, version, .. }: &Preview) -> String {
    let mut html = format!("<style>{STYLE}</style><div id=\"_messages\">");
    if errors.count > 0 {
        put!(html, "<pre id=\"_errors\" role=\"alert\">{}</pre>", escape(&errors.text));
    }
    if warnings.count > 0 {
        let count = text::count(warnings.count, "warning");
        put!(html, "<details id=\"_warnings\" open><summary>{count}</summary>");
        put!(html, "<pre tabindex=\"0\">{}</pre></details>", escape(&warnings.text));
    }
    put!(html, "</div><script data-version=\"{version}\">{SCRIPT}</script>");
    html
}
