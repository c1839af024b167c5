//! Ids and links differ by medium. On the site they are relative; in print, all chapters share one page.

use super::Presentation;
use crate::book::links::Link;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Medium {
    Site,
    Print,
    Epub,
}

const RESERVED: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'#')
    .add(b'%')
    .add(b'&')
    .add(b'\'')
    .add(b':')
    .add(b'<')
    .add(b'>')
    .add(b'?')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// A path or anchor as it stands in an address. The result needs no escaping in HTML.
pub fn encode(path: &str) -> String {
    utf8_percent_encode(path, RESERVED).to_string()
}

/// From a page to the top of the site.
pub fn root(page: &str) -> String {
    "../".repeat(page.matches('/').count())
}

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub presentation: &'a Presentation<'a>,
    pub medium: Medium,
    pub page: &'a str,
}

impl Place<'_> {
    fn id_on(&self, page: &str, anchor: &str) -> String {
        match (self.medium, self.presentation.position(page)) {
            (Medium::Print, Some(position)) => {
                format!("p{position}{}{anchor}", if anchor.is_empty() { "" } else { "-" })
            }
            _ => anchor.into(),
        }
    }

    pub fn id(&self, anchor: &str) -> String {
        self.id_on(self.page, anchor)
    }

    /// `None` for a page that an EPUB does not hold.
    pub fn href(&self, page: &str, anchor: &str) -> Option<String> {
        let id = encode(&self.id_on(page, anchor));
        let fragment = if id.is_empty() { id } else { format!("#{id}") };
        Some(match (self.medium, self.presentation.position(page)) {
            (Medium::Print, Some(_)) => fragment,
            (Medium::Print, None) => encode(page) + &fragment,
            (Medium::Epub, position) => format!("p{}.xhtml{fragment}", position?),
            (Medium::Site, _) if page == self.page && !anchor.is_empty() => fragment,
            (Medium::Site, _) => self.relative(page) + &fragment,
        })
    }

    fn relative(&self, path: &str) -> String {
        let shared = self
            .page
            .split_inclusive('/')
            .zip(path.split_inclusive('/'))
            .take_while(|(a, b)| a == b && a.ends_with('/'));
        let shared: usize = shared.map(|(folder, _)| folder.len()).sum();
        root(&self.page[shared..]) + &encode(&path[shared..])
    }

    /// Where a link leads. An EPUB holds images, but no other files.
    pub fn follow(&self, link: &Link, written: &str, is_image: bool) -> Option<String> {
        match (link, self.medium) {
            (Link::Outside, Medium::Epub) if is_image && !written.starts_with("data:") => None,
            (Link::Outside, _) => Some(written.into()),
            (Link::Page(page, anchor), _) => self.href(page, anchor),
            (Link::Asset(path, _), Medium::Epub) => {
                self.presentation.embed(path).filter(|_| is_image)
            }
            (Link::Asset(path, fragment), medium) => {
                let path = if medium == Medium::Print { encode(path) } else { self.relative(path) };
                Some(if fragment.is_empty() { path } else { format!("{path}#{fragment}") })
            }
        }
    }

    /// `<a>` with its text, or the text alone where the page is absent.
    pub fn link(&self, class: &str, page: &str, anchor: &str, html: &str) -> String {
        self.href(page, anchor).map_or_else(
            || html.into(),
            |href| format!("<a class=\"{class}\" href=\"{href}\">{html}</a>"),
        )
    }
}
