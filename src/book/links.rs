//! Where links and images lead. One that leads nowhere fails the build.

use super::computed::Book;
use super::settings::Strictness;
use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::suggestions;
use crate::base::{paths, text};
use crate::document::{
    CHECKS_PAGE, Destination, ERRATA_PAGE, INDEX_PAGE, NOT_FOUND_PAGE, PRINT_PAGE,
};
use percent_encoding::percent_decode_str;

/// The pages that every site has besides its chapters.
const OWN_PAGES: [&str; 5] = [INDEX_PAGE, PRINT_PAGE, CHECKS_PAGE, ERRATA_PAGE, NOT_FOUND_PAGE];

impl Book {
    /// Where an address in a chapter leads. One that starts with `/` counts from `content/`.
    pub fn link<'a>(&'a self, chapter: usize, address: &'a str) -> Outcome<Destination<'a>> {
        if address.is_empty() || is_outside(address) {
            return Ok(Destination::Outside(address));
        }

        self.inner_link(chapter, address).map_err(|error| {
            match self.manuscript.settings.dead_links.unwrap_or_default() {
                Strictness::Error => error,
                Strictness::Warn => error.with_severity(Severity::Warning),
            }
        })
    }

    fn inner_link(&self, from: usize, address: &str) -> Outcome<Destination<'_>> {
        let own = &self.manuscript.chapters[from].path;
        let (written, anchor) = address.split_once('#').unwrap_or((address, ""));
        let written = written.split('?').next().unwrap_or(written);
        let (path, anchor) = (decoded(written), decoded(anchor));

        // A file whose name holds `#` or `%` may be written as it is named.
        for (path, anchor) in [(&*path, &*anchor), (written, &*anchor), (address, "")] {
            let whole = match path {
                "" => Some(own.to_string()),
                _ => paths::join(own, &path.replace('\\', "/")),
            };
            if let Some(found) = whole.and_then(|path| self.page_or_file(&path, anchor)) {
                return found.or_else(|error| self.labelled(from, address).ok_or(error));
            }
        }

        // Sphinx and MkDocs link to a chapter without its ending.
        let whole = paths::join(own, &path).unwrap_or_default();
        match self.outline.chapter_at(&format!("{whole}.html")) {
            Some(chapter) => self.place_in_chapter(chapter, &anchor),
            None => self.labelled(from, address).ok_or_else(|| self.dead_link(address, &whole)),
        }
    }

    /// What has an id that a chapter can use. MyST links to it as `label` or `#label`.
    pub fn labelled(&self, chapter: usize, name: &str) -> Option<Destination<'_>> {
        let id = name.strip_prefix('#').unwrap_or(name);
        if id.contains(['#', '/']) || self.outline.is_shared(chapter, id) {
            return None;
        }

        let landmark = self.with_id(chapter, id).ok()??;
        Some(Destination::page(&self.manuscript.chapters[landmark.chapter].page, &landmark.anchor))
    }

    /// `None` if nothing has that path, and an error if a chapter has it but lacks the anchor.
    fn page_or_file(&self, path: &str, anchor: &str) -> Option<Outcome<Destination<'_>>> {
        let folder = if path.is_empty() { String::new() } else { format!("{path}/") };
        let candidates = [
            path.into(),
            format!("{folder}index.md"),
            format!("{folder}README.md"),
            format!("{folder}index.qmd"),
        ];
        if let Some(chapter) = candidates.iter().find_map(|path| self.outline.chapter_at(path)) {
            return Some(self.place_in_chapter(chapter, anchor));
        }

        let page = if path.is_empty() { INDEX_PAGE } else { path };
        if let Some(own) = OWN_PAGES.into_iter().find(|own| *own == page && anchor.is_empty()) {
            return Some(Ok(Destination::page(own, "")));
        }

        let assets = &self.manuscript.files.assets;
        let loose = paths::loosely(path);
        let in_another_case = || assets.iter().find(|asset| paths::loosely(asset) == loose);
        let path = assets.get(path).or_else(in_another_case)?;
        Some(Ok(Destination::File { path, fragment: anchor.into() }))
    }

    fn place_in_chapter(&self, index: usize, anchor: &str) -> Outcome<Destination<'_>> {
        let chapter = &self.manuscript.chapters[index];
        let anchors = &self.outline.chapters[index].anchors;

        if let Some(anchor) = anchors.get(anchor) {
            return Ok(Destination::page(&chapter.page, anchor));
        }
        if matches!(anchor, "" | "top") {
            return Ok(Destination::page(&chapter.page, ""));
        }
        if let Some(heading) = self.outline.chapters[index].heading_spelt_like(anchor) {
            return Ok(Destination::page(&chapter.page, &heading.anchor));
        }

        let error = Diagnostic::error(format!("`{}` has no anchor `{anchor}`", chapter.path));
        Err(match suggestions::nearest(anchor, anchors.iter().map(String::as_str)) {
            Some(near) => error.help(format!("did you mean `#{near}`?")),
            None => error,
        })
    }

    fn dead_link(&self, address: &str, path: &str) -> Diagnostic {
        let shown = text::shorten(address, 80);
        let error = Diagnostic::error(format!("`{shown}` leads to no page or file of the book"));

        let is_strict = self.manuscript.settings.dead_links == Some(Strictness::Error);
        if self.manuscript.files.is_broken_link(path) {
            let severity = if is_strict { Severity::Error } else { Severity::Warning };
            let help = "its file is a link to one that is not there; copy that into the book";
            return error.with_severity(severity).help(help);
        }

        let chapters = self.manuscript.chapters.iter().map(|chapter| &chapter.path);
        let known = chapters.chain(&self.manuscript.files.assets).map(String::as_str);
        match suggestions::nearest(path, known) {
            Some(near) => error.help(format!("there is a `content/{near}`")),
            None => error.help(
                "an address is relative to its chapter; \
                 one outside the book starts with `https://`",
            ),
        }
    }
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

fn is_outside(address: &str) -> bool {
    // One letter before the colon is a drive of Windows.
    let is_scheme = |scheme: &str| {
        scheme.len() > 1 && scheme.bytes().all(|b| b.is_ascii_alphanumeric() || b"+-.".contains(&b))
    };
    address.starts_with("//") || address.split_once(':').is_some_and(|(start, _)| is_scheme(start))
}
