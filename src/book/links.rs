//! Where links and images lead. One that leads nowhere fails the build.

use super::settings::Strictness;
use super::{Book, files};
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::source::Span;
use crate::base::text;
use percent_encoding::percent_decode_str;

/// The pages that every site has besides its chapters.
pub const OWN_PAGES: [&str; 5] =
    ["index.html", "print.html", "checks.html", "errata.html", "404.html"];

pub enum Link {
    /// Another site, which is not checked.
    Outside,
    /// A chapter's page or one of Quadrille's own, and an anchor that may be empty.
    Page(String, String),
    /// A file of `content/`, and any fragment.
    Asset(String, String),
}

/// The spans of the values of some attributes, in the tags of raw HTML.
pub fn attributes(html: &str, names: &[&str]) -> Vec<Span> {
    let mut spans = Vec::new();
    for (at, _) in html.match_indices('=').filter(|_| !html.starts_with("<!--")) {
        let name = html[..at].rsplit(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        let before = &html[..at - name.len()];
        if !names.iter().any(|known| known.eq_ignore_ascii_case(name))
            || !before.ends_with(char::is_whitespace)
        {
            continue;
        }
        let in_tag = before.rfind(['<', '>']).is_none_or(|k| {
            before[k..].starts_with('<') && before[k + 1..].starts_with(char::is_alphabetic)
        });
        let quote = html[at + 1..].chars().next().filter(|c| matches!(c, '"' | '\''));
        if let Some((quote, length)) =
            quote.and_then(|quote| Some((quote, html[at + 2..].find(quote)?))).filter(|_| in_tag)
        {
            spans.push(at + 1 + quote.len_utf8()..at + 2 + length);
        } else if let Some(length) =
            html[at + 1..].find([' ', '>', '\n']).filter(|_| in_tag && quote.is_none())
        {
            spans.push(at + 1..at + 1 + length);
        }
    }
    spans.dedup_by(|later, earlier| later.start < earlier.end);
    spans
}

fn is_outside(address: &str) -> bool {
    let is_scheme = |scheme: &str| {
        scheme.len() > 1 && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b"+-.".contains(&b))
    };
    address.starts_with("//")
        || address.split_once(':').is_some_and(|(scheme, _)| is_scheme(scheme))
}

impl Book {
    fn page_or_asset(&self, path: &str, anchor: &str) -> Option<Outcome<Link>> {
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let candidates =
            [path.to_string(), format!("{folder}index.md"), format!("{folder}README.md")];
        let chapter =
            candidates.iter().find_map(|path| self.outline.paths.get(&files::loosely(path)));
        if let Some(&chapter) = chapter {
            let (page, anchors) =
                (&self.manuscript.chapters[chapter].page, &self.outline.chapters[chapter].anchors);
            if anchor.is_empty() || anchor == "top" || anchors.contains(anchor) {
                return Some(Ok(Link::Page(
                    page.clone(),
                    if anchors.contains(anchor) { anchor.into() } else { String::new() },
                )));
            }
            let error = Diagnostic::error(format!(
                "`{}` has no anchor `{anchor}`",
                self.manuscript.chapters[chapter].path
            ));
            let near = text::nearest(anchor, anchors.iter().map(String::as_str));
            return Some(Err(near
                .into_iter()
                .fold(error, |error, near| error.help(format!("did you mean `#{near}`?")))));
        }
        if anchor.is_empty() && (path.is_empty() || OWN_PAGES.contains(&path)) {
            return Some(Ok(Link::Page(
                if path.is_empty() { "index.html" } else { path }.into(),
                String::new(),
            )));
        }
        let assets = &self.manuscript.files.assets;
        let asset = assets
            .get(path)
            .or_else(|| assets.iter().find(|asset| files::loosely(asset) == files::loosely(path)));
        asset.map(|asset| Ok(Link::Asset(asset.clone(), anchor.into())))
    }

    /// An address that starts with `/` counts from `content/`.
    pub fn link(&self, chapter: usize, address: &str) -> Outcome<Link> {
        if address.is_empty() || is_outside(address) {
            return Ok(Link::Outside);
        }
        let own = &self.manuscript.chapters[chapter].path;
        let decoded = |text: &str| percent_decode_str(text).decode_utf8_lossy().into_owned();
        let (path, anchor) = address.split_once('#').unwrap_or((address, ""));
        let path = path.split('?').next().unwrap_or(path);
        // A file whose name holds `#` or `%` may be written as it is named.
        let readings = [
            (decoded(path), decoded(anchor)),
            (path.into(), decoded(anchor)),
            (address.into(), String::new()),
        ];
        let found = readings.iter().find_map(|(path, anchor)| {
            self.page_or_asset(
                &if path.is_empty() {
                    own.clone()
                } else {
                    files::join(own, &path.replace('\\', "/"))?
                },
                anchor,
            )
        });
        let dead = found.unwrap_or_else(|| {
            let known = self
                .manuscript
                .chapters
                .iter()
                .map(|chapter| &chapter.path)
                .chain(&self.manuscript.files.assets);
            let near = text::nearest(
                &files::join(own, &decoded(path)).unwrap_or_default(),
                known.map(String::as_str),
            );
            let help = near.map_or(
                "an address is relative to its chapter; one outside the book starts with `https://`".into(),
                |near| format!("there is a `content/{near}`"),
            );
            Err(Diagnostic::error(format!(
                "`{}` leads to no page or file of the book",
                text::shorten(address, 80)
            ))
            .help(help))
        });
        let lenient = self.manuscript.settings.dead_links == Strictness::Warn;
        dead.map_err(|error| if lenient { error.with_severity(Severity::Warning) } else { error })
    }
}
