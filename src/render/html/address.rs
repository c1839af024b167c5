//! Ids and addresses differ by medium. On the site they are relative; in print, all chapters share
//! one page; and an EPUB holds only some pages and files.

use crate::base::text::escape;
use crate::document::{Destination, Page, SOLUTIONS_PAGE, moved_anchor};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

/// What a page is written for.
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

/// The name in an EPUB of the page at a position.
pub fn epub_page(position: usize) -> String {
    format!("p{position}.xhtml")
}

/// The order of the pages in print and in an EPUB, and what has left its own page.
pub struct Pagination<'a> {
    positions: HashMap<&'a str, usize>,
    moved: HashSet<(&'a str, &'a str)>,
    pub outside: OutsideLinks<'a>,
    /// In a PDF, the sheet that each id is on.
    pub folios: Option<&'a Folios>,
}

/// Numbers of sheets, from 1, by id.
pub type Folios = HashMap<String, usize>;

/// How to link to a page or file of the site that is not bound in.
#[derive(Clone, Copy)]
pub enum OutsideLinks<'a> {
    /// The site is all around.
    Relative,
    /// It is published at this address, if at any.
    Published(Option<&'a str>),
}

impl<'a> Pagination<'a> {
    /// From the pages in the order of reading.
    pub fn of(pages: &[&Page<'a>], moved: &[(&'a str, &'a str)]) -> Self {
        let positions = pages.iter().map(|page| page.path).zip(1..).collect();
        Self {
            positions,
            moved: moved.iter().copied().collect(),
            outside: OutsideLinks::Relative,
            folios: None,
        }
    }

    /// The number of the sheet that an id is on. Until that is known, it is a guess at its width.
    pub fn folio(&self, id: &str) -> Option<usize> {
        let folios = self.folios?;
        folios.get(id).copied().or(folios.is_empty().then_some(100))
    }

    /// A page's place, from 1, unless only the site has it.
    pub fn position(&self, page: &str) -> Option<usize> {
        self.positions.get(page).copied()
    }
}

/// The page that is being written, from which addresses count.
#[derive(Clone, Copy)]
pub struct PageAddress<'a> {
    pub pagination: &'a Pagination<'a>,
    pub medium: Medium,
    pub page: &'a str,
}

impl PageAddress<'_> {
    /// The id of an anchor of this page.
    pub fn id<'s>(&self, anchor: &'s str) -> Cow<'s, str> {
        self.id_on(self.page, anchor)
    }

    fn id_on<'s>(&self, page: &str, anchor: &'s str) -> Cow<'s, str> {
        if self.medium != Medium::Print {
            return anchor.into();
        }

        match self.pagination.position(page) {
            Some(position) if anchor.is_empty() => format!("p{position}").into(),
            Some(position) => format!("p{position}-{anchor}").into(),
            None => anchor.into(),
        }
    }

    /// The address of a destination, unless this medium cannot link to it.
    pub fn href(&self, destination: &Destination) -> Option<String> {
        match destination {
            Destination::Page { page, anchor }
                if self.pagination.moved.contains(&(page, anchor)) =>
            {
                self.of_page(SOLUTIONS_PAGE, &moved_anchor(page, anchor))
            }
            Destination::Page { page, anchor } => self.of_page(page, anchor),
            Destination::Outside(address) => Some(address.to_string()),
            Destination::Email(address) => Some(format!("mailto:{address}")),
            Destination::File { path, fragment } if fragment.is_empty() => self.outside(path),
            Destination::File { path, fragment } => {
                Some(format!("{}#{fragment}", self.outside(path)?))
            }
            Destination::Dead(written) => match self.pagination.outside {
                OutsideLinks::Relative => Some(written.to_string()),
                OutsideLinks::Published(_) => None,
            },
        }
    }

    fn of_page(&self, page: &str, anchor: &str) -> Option<String> {
        let id = encode(&self.id_on(page, anchor));
        let fragment = if id.is_empty() { id } else { format!("#{id}") };

        Some(match (self.medium, self.pagination.position(page)) {
            (Medium::Epub, Some(position)) => epub_page(position) + &fragment,
            (Medium::Print, Some(_)) => fragment,
            (Medium::Site, _) if page == self.page && !anchor.is_empty() => fragment,
            (Medium::Site, _) | (_, None) => self.outside(page)? + &fragment,
        })
    }

    fn outside(&self, path: &str) -> Option<String> {
        match self.pagination.outside {
            OutsideLinks::Relative => Some(self.relative(path)),
            OutsideLinks::Published(base) => Some(format!("{}{}", escape(base?), encode(path))),
        }
    }

    /// The address of a path that counts from the top of the site, where the print page is.
    pub fn relative(&self, path: &str) -> String {
        if self.medium == Medium::Print {
            return encode(path);
        }

        let pairs = self.page.split_inclusive('/').zip(path.split_inclusive('/'));
        let shared = pairs.take_while(|(own, other)| own == other && own.ends_with('/'));
        let length: usize = shared.map(|(folder, _)| folder.len()).sum();
        root(&self.page[length..]) + &encode(&path[length..])
    }
}
