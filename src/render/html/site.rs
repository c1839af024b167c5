//! Puts the sections into templates, and gathers every file of the site.

use super::address::{Medium, Place, encode, root};
use super::prepared::{CHECKS, ERRATA, Presentation, SOLUTIONS, Section};
use super::theme::Theme;
use super::{appendix, figures, search};
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::text::{self, escape};
use crate::book::bibliography::doi_url;
use crate::book::settings::Journal;
use crate::book::{files, gather};
use crate::figure::formats;
use rayon::prelude::*;
use serde::Serialize;
use std::borrow::Cow;
use std::collections::{BTreeMap, HashMap};
use std::path::PathBuf;
use tera::{Context, Value};

/// Above this many chapters, the sidebar shows only those nearby, so that pages do not grow with the book.
const WHOLE_SIDEBAR: usize = 40;
const NEARBY: usize = 8;
const INDEX: &str = "index.html";

pub enum Content {
    Bytes(Cow<'static, [u8]>),
    /// A file to copy.
    File(PathBuf),
}

impl From<String> for Content {
    fn from(text: String) -> Self {
        Self::Bytes(text.into_bytes().into())
    }
}

/// Every file, by its path from the top of the site.
pub type Site = BTreeMap<String, Content>;

/// A page, as links to it need it.
#[derive(Serialize)]
struct Listing<'a> {
    title: &'a str,
    subtitle: &'a str,
    authors: &'a [String],
    /// From the top of the site.
    url: String,
    /// Its id on the print page.
    anchor: String,
    current: bool,
}

#[derive(Serialize)]
struct Part<'a> {
    title: &'a str,
    journal: Option<&'a Journal>,
    chapters: Vec<Listing<'a>>,
}

#[derive(Serialize)]
struct Heading<'a> {
    level: usize,
    title: &'a str,
    url: String,
}

/// The `page` variable of templates.
#[derive(Serialize, Default)]
struct Page<'a> {
    title: &'a str,
    subtitle: &'a str,
    authors: &'a [String],
    #[serde(rename = "abstract")]
    summary: &'a str,
    description: String,
    date: &'a str,
    doi: &'a str,
    doi_url: String,
    journal: Option<&'a Journal>,
    /// The part that it opens, if any.
    opens: &'a str,
    url: String,
    anchor: String,
    heading: &'a str,
    content: &'a str,
    headings: Vec<Heading<'a>>,
}

pub struct Press<'a> {
    presentation: &'a Presentation<'a>,
    pub theme: Theme,
    /// The variables that every page has.
    common: Context,
}

impl<'a> Press<'a> {
    pub fn new(presentation: &'a Presentation<'a>, theme: Theme) -> Self {
        let (book, mut common) = (presentation.book, Context::new());
        let settings = &book.manuscript.settings;
        common.insert("labels", &settings.labels);
        common.insert(
            "book",
            &serde_json::json!({
                "title": Self::title_of(presentation), "description": settings.description, "authors": settings.authors,
                "language": settings.language(), "base_url": settings.base_url().unwrap_or_default(), "journal": settings.journal,
                "has_errata": presentation.position(ERRATA).is_some(), "has_solutions": presentation.position(SOLUTIONS).is_some(),
            }),
        );
        Self { presentation, theme, common }
    }

    /// Without a title of its own, a book takes its journal's or its first chapter's.
    pub fn title_of(presentation: &Presentation<'a>) -> &'a str {
        let (book, settings) = (presentation.book, &presentation.book.manuscript.settings);
        let titles = [
            Some(&settings.title.0),
            settings.journal.as_ref().map(|journal| &journal.title.0),
            book.outline.chapters.first().map(|first| &first.title),
        ];
        titles.into_iter().flatten().find(|title| !title.is_empty()).map_or("", String::as_str)
    }

    fn listing(&self, index: usize, current: Option<usize>) -> Listing<'a> {
        let (book, chapter) =
            (self.presentation.book, &self.presentation.book.manuscript.chapters[index]);
        let (title, front) = (&book.outline.chapters[index].title, &chapter.front);
        Listing {
            title,
            subtitle: &front.subtitle.0,
            authors: &front.authors.0,
            url: encode(&chapter.page),
            anchor: format!("p{}", index + 1),
            current: current == Some(index),
        }
    }

    fn parts(&self, range: std::ops::Range<usize>, current: Option<usize>) -> Vec<Part<'a>> {
        let manuscript = &self.presentation.book.manuscript;
        let part = |indices: &[usize]| {
            let own =
                manuscript.chapters[indices[0]].part.map(|part| &manuscript.settings.parts[part]);
            let chapters = indices.iter().map(|&index| self.listing(index, current)).collect();
            Part {
                title: own.map_or("", |part| &part.title.0),
                journal: own.and_then(|part| part.journal.as_ref()),
                chapters,
            }
        };
        range
            .collect::<Vec<_>>()
            .chunk_by(|&a, &b| manuscript.chapters[a].part == manuscript.chapters[b].part)
            .map(part)
            .collect()
    }

    fn page<'s>(&'s self, section: &'s Section, index: Option<usize>) -> Page<'s> {
        let book = self.presentation.book;
        let position = self.presentation.position(&section.page);
        let (url, anchor) = (
            encode(&section.page),
            position.map(|position| format!("p{position}")).unwrap_or_default(),
        );
        let page = Page {
            title: &section.title,
            url,
            anchor,
            heading: &section.heading,
            content: &section.content,
            ..Page::default()
        };
        let Some((index, chapter)) =
            index.and_then(|index| Some((index, book.manuscript.chapters.get(index)?)))
        else {
            return page;
        };
        let (front, settings) = (&chapter.front, &book.manuscript.settings);
        let part = chapter.part.map(|part| &settings.parts[part]);
        let is_first = index == 0 || book.manuscript.chapters[index - 1].part != chapter.part;
        let opening = section
            .passages
            .iter()
            .flat_map(|passage| passage.text.split_whitespace())
            .take(30)
            .collect::<Vec<_>>()
            .join(" ");
        let description = [&front.description.0, &front.summary.0, &opening]
            .into_iter()
            .find(|text| !text.is_empty());
        let headings = book.outline.chapters[index]
            .headings
            .iter()
            .filter(|heading| matches!(heading.level, 2 | 3) && !heading.title.is_empty());
        Page {
            subtitle: &front.subtitle.0,
            authors: &front.authors.0,
            summary: &front.summary.0,
            description: description.map(|text| text::shorten(text, 300)).unwrap_or_default(),
            date: &front.date.0,
            doi: &front.doi.0,
            doi_url: if front.doi.0.is_empty() { String::new() } else { doi_url(&front.doi.0) },
            journal: part.and_then(|part| part.journal.as_ref()).or(settings.journal.as_ref()),
            opens: part.filter(|_| is_first).map_or("", |part| &part.title.0),
            headings: headings
                .map(|heading| Heading {
                    level: heading.level,
                    title: &heading.title,
                    url: format!("#{}", encode(&heading.anchor)),
                })
                .collect(),
            ..page
        }
    }

    fn context(&self, section: &Section, index: Option<usize>) -> Context {
        let count = self.presentation.book.manuscript.chapters.len();
        let (current, mut context) = (index.filter(|&index| index < count), self.common.clone());
        let first =
            if count > WHOLE_SIDEBAR { current.unwrap_or(0).saturating_sub(NEARBY) } else { 0 };
        let last = if count > WHOLE_SIDEBAR { count.min(first + 2 * NEARBY + 1) } else { count };
        let next = current.map_or((section.page == INDEX).then_some(0), |index| Some(index + 1));
        context.insert_value("root", Value::safe_string(&root(&section.page)));
        context.insert("page", &self.page(section, index));
        context.insert("sidebar", &self.parts(first..last, current));
        context.insert(
            "previous",
            &current.and_then(|index| index.checked_sub(1)).map(|index| self.listing(index, None)),
        );
        context.insert(
            "next",
            &next.filter(|&index| index < count).map(|index| self.listing(index, None)),
        );
        if matches!(section.page.as_str(), INDEX | "print.html") {
            context.insert("contents", &self.parts(0..count, None));
        }
        context
    }

    fn render(&self, section: &Section, index: Option<usize>) -> Outcome<String> {
        self.theme.render(
            if section.page == INDEX { INDEX } else { "chapter.html" },
            &self.context(section, index),
        )
    }

    /// A section with its byline, as print and EPUB set it.
    pub fn article(&self, index: usize, medium: Medium) -> Outcome<(Section, String)> {
        let (section, mut context) =
            (self.presentation.section(index, medium), self.common.clone());
        context.insert("page", &self.page(&section, Some(index)));
        self.theme.render("article.html", &context).map(|html| (section, html))
    }

    fn plain(&self, page: &str, title: &str) -> Section {
        Section { page: page.into(), title: title.into(), ..Section::default() }
    }

    fn print(&self) -> Outcome<String> {
        // The articles go in after the template has run, which spares it copying the whole book.
        const GAP: &str = "\u{1}articles\u{1}";
        let article = |index| self.article(index, Medium::Print).map(|(_, html)| html);
        let articles = (0..self.presentation.pages.len())
            .into_par_iter()
            .map(article)
            .collect::<Outcome<Vec<_>>>()?;
        let section = Section {
            content: GAP.into(),
            ..self.plain("print.html", Self::title_of(self.presentation))
        };
        let frame = self.theme.render("print.html", &self.context(&section, None))?;
        let Some((before, after)) = frame.split_once(GAP) else { return Ok(frame) };
        let mut html =
            String::with_capacity(frame.len() + articles.iter().map(String::len).sum::<usize>());
        html.push_str(before);
        articles.into_iter().for_each(|article| html.push_str(&article));
        Ok(html + after)
    }

    /// The pages that no chapter makes.
    fn own_pages(&self) -> Vec<(&'static str, Outcome<String>)> {
        let (presentation, settings) =
            (self.presentation, &self.presentation.book.manuscript.settings);
        let place = |page| Place { presentation, medium: Medium::Site, page };
        let mut lost =
            self.context(&self.plain("404.html", settings.labels.get("not_found")), None);
        // It is served at any depth, so it needs the site's own path where that is known.
        if let Some(url) = settings.base_url() {
            let path = url
                .split_once("://")
                .and_then(|(_, rest)| rest.find('/').map(|at| &rest[at..]))
                .unwrap_or(&url);
            lost.insert_value("root", Value::safe_string(&escape(path)));
        }
        let (print, checks) =
            rayon::join(|| self.print(), || self.render(&appendix::checks(place(CHECKS)), None));
        let mut pages = vec![("print.html", print), (CHECKS, checks)];
        if presentation.position("404.html").is_none() {
            pages.push(("404.html", self.theme.render("404.html", &lost)));
        }
        if !presentation.book.manuscript.chapters.iter().any(|chapter| chapter.page == INDEX) {
            pages
                .push((INDEX, self.render(&self.plain(INDEX, Self::title_of(presentation)), None)));
        }
        if !presentation.pages[presentation.chapters.len()..].contains(&ERRATA) {
            pages.push((ERRATA, self.render(&appendix::errata(place(ERRATA)), None)));
        }
        if let Some(base) = settings.base_url().filter(|url| url.starts_with("http")) {
            let all = [INDEX]
                .into_iter()
                .chain(presentation.pages.iter().copied().filter(|page| *page != INDEX));
            let urls: String = all
                .map(|page| format!("<url><loc>{}{}</loc></url>\n", escape(&base), encode(page)))
                .collect();
            let opening = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">";
            pages.push(("sitemap.xml", Ok(format!("{opening}\n{urls}</urlset>\n"))));
        }
        pages
    }

    pub fn site(&self, tick: &(dyn Fn() + Sync), problems: &mut Vec<Diagnostic>) -> Site {
        let (presentation, book) = (self.presentation, self.presentation.book);
        let page = |index: usize| {
            let mut section = presentation.section(index, Medium::Site);
            let html = self
                .render(&section, Some(index))
                .report(&mut section.problems)
                .unwrap_or_default();
            tick();
            ((html, search::lines(&section.page, &section.passages)), section.problems)
        };
        let pages =
            gather((0..presentation.pages.len()).into_par_iter().map(page).collect(), problems);
        let mut claims = Claims::default();
        let mut index = String::from(search::OPENING);
        for (k, (html, lines)) in pages.into_iter().enumerate() {
            index.push_str(&lines);
            claims.add(
                presentation.pages[k],
                html.into(),
                book.manuscript.chapters.get(k).map(|chapter| chapter.source.path.clone()),
            );
        }
        for path in &book.manuscript.files.assets {
            claims.add(
                path,
                Content::File(book.manuscript.files.path(path)),
                Some(format!("{}/{path}", files::CONTENT)),
            );
        }
        claims.add("quadrille/search-index.js", (index + search::CLOSING).into(), None);
        self.own_pages().into_iter().for_each(|(page, html)| {
            claims.add(page, html.report(problems).unwrap_or_default().into(), None)
        });
        self.theme.files.iter().for_each(|(name, bytes)| {
            claims.add(&format!("quadrille/{name}"), Content::Bytes(bytes.clone()), None)
        });
        for (site, finished) in book.figures() {
            figures::data_file(book.key(site), &finished.figure)
                .iter()
                .for_each(|path| claims.add(path, formats::csv(&finished.figure).into(), None));
        }
        problems.extend(claims.conflicts);
        claims.site
    }
}

/// Gives each path of the site to one file only.
#[derive(Default)]
struct Claims {
    site: Site,
    /// The author's file behind each path; `None` for Quadrille's own.
    owners: HashMap<String, Option<String>>,
    conflicts: Vec<Diagnostic>,
}

impl Claims {
    fn add(&mut self, path: &str, content: Content, owner: Option<String>) {
        if let Some(earlier) = self.owners.insert(files::loosely(path), owner.clone()) {
            let name = |owner: &Option<String>| {
                owner
                    .as_ref()
                    .map_or("a page or file of Quadrille's own".into(), |path| format!("`{path}`"))
            };
            let error = Diagnostic::error(format!(
                "{} and {} would both be published as `{path}`",
                name(&earlier),
                name(&owner)
            ));
            self.conflicts.push(
                error
                    .in_file(&owner.or(earlier).unwrap_or_default())
                    .help("rename one; names that differ only in case count as the same"),
            );
        }
        self.site.insert(path.into(), content);
    }
}
