//! The variables of templates. Authors' templates depend on their names.

use super::html::{Pagination, encode, root};
use crate::base::dates;
use crate::base::text;
use crate::document::{Document, INDEX_PAGE, Masthead, Page, Volume, doi_url};
use serde::Serialize;
use std::ops::Range;
use tera::{Context, Value};

/// Above this many chapters, the sidebar shows only those nearby, so that pages do not grow with
/// the book.
const WHOLE_SIDEBAR: usize = 40;
const NEARBY: usize = 8;
const LONGEST_DESCRIPTION: usize = 300;

/// A page that has been written, and waits for its template.
pub struct WrittenPage<'a> {
    pub page: &'a Page<'a>,
    /// Its place among the chapters.
    pub chapter: Option<usize>,
    /// Its place in print, from 1.
    pub position: Option<usize>,
    /// Everything up to the end of its title.
    pub heading: String,
    pub subtitle: String,
    pub summary: String,
    pub content: String,
    /// They describe it if its front matter does not.
    pub first_words: String,
}

/// The `page` variable.
#[derive(Serialize)]
struct PageVariable<'a> {
    number: &'a str,
    title: &'a str,
    subtitle: &'a str,
    authors: &'a [String],
    #[serde(rename = "abstract")]
    summary: &'a str,
    subtitle_html: &'a str,
    abstract_html: &'a str,
    description: String,
    date: &'a str,
    citation_date: String,
    doi: &'a str,
    doi_url: String,
    is_retracted: bool,
    journal: Option<&'a Masthead<'a>>,
    /// The part that it opens, if any.
    opens: &'a str,
    url: String,
    anchor: String,
    heading: &'a str,
    content: &'a str,
    headings: Vec<HeadingVariable<'a>>,
}

#[derive(Serialize)]
struct HeadingVariable<'a> {
    level: usize,
    title: &'a str,
    url: String,
}

/// A chapter, as links to it need it.
#[derive(Serialize)]
struct ChapterVariable<'a> {
    number: &'a str,
    title: &'a str,
    subtitle: &'a str,
    authors: &'a [String],
    /// From the top of the site.
    url: String,
    /// Its id on the print page.
    anchor: String,
    /// In a PDF, the page that it starts on.
    folio: Option<usize>,
    current: bool,
}

impl<'a> ChapterVariable<'a> {
    fn of(page: &'a Page<'a>, position: usize) -> Self {
        Self {
            number: page.number,
            title: &page.title,
            subtitle: page.byline.subtitle,
            authors: page.byline.authors,
            url: encode(page.path),
            anchor: format!("p{position}"),
            folio: None,
            current: false,
        }
    }
}

#[derive(Serialize)]
struct PartVariable<'a> {
    title: &'a str,
    journal: Option<&'a Masthead<'a>>,
    chapters: Vec<ChapterVariable<'a>>,
}

/// Makes the variables of a book's pages.
pub struct TemplateVariables<'a> {
    document: &'a Document<'a>,
    /// Those that every page has.
    common: Context,
}

impl<'a> TemplateVariables<'a> {
    /// Makes `book` and `labels`.
    pub fn new(document: &'a Document<'a>) -> Self {
        let book = serde_json::json!({
            "title": document.title,
            "description": document.description,
            "authors": document.authors,
            "language": document.language,
            "base_url": document.base_url.as_deref().unwrap_or(""),
            "journal": document.journal,
            "has_errata": document.has_errata,
            "has_solutions": document.solutions.is_some(),
        });

        let mut common = Context::new();
        common.insert("labels", document.labels);
        common.insert("book", &book);
        Self { document, common }
    }

    /// `book`, `labels` and `page`, which are all that `article.html` has.
    pub fn of_article(&self, written: &WrittenPage) -> Context {
        let mut context = self.common.clone();
        context.insert("page", &self.page(written));
        context
    }

    /// Those of an article, and those for finding the way from a page of the site.
    pub fn of_site_page(&self, written: &WrittenPage) -> Context {
        let count = self.document.chapters.len();
        let path = written.page.path;

        let previous = written.chapter.and_then(|index| index.checked_sub(1));
        let next = match written.chapter {
            Some(index) => Some(index + 1),
            None => (path == INDEX_PAGE).then_some(0),
        };
        let neighbour = |index: Option<usize>| {
            index.filter(|&index| index < count).map(|index| self.chapter(index, None))
        };

        let mut context = self.of_article(written);
        context.insert_value("root", Value::safe_string(&root(path)));
        context.insert("sidebar", &self.parts(self.in_sidebar(written.chapter), written.chapter));
        context.insert("previous", &neighbour(previous));
        context.insert("next", &neighbour(next));
        if path == INDEX_PAGE {
            context.insert("contents", &self.parts(0..count, None));
        }
        context
    }

    /// Adds `contents`, `appendices` and `is_offprint`, which `print.html` has.
    pub fn add_printed_contents(&self, context: &mut Context, volume: &Volume, order: &Pagination) {
        let pages = volume.pages();
        let mut entries = pages.iter().zip(1..).map(|(page, position)| {
            let entry = ChapterVariable::of(page, position);
            ChapterVariable { folio: order.folio(&entry.anchor), ..entry }
        });

        let mut parts = self.parts(volume.chapters.clone(), None);
        for part in &mut parts {
            part.chapters = entries.by_ref().take(part.chapters.len()).collect();
        }
        context.insert("contents", &parts);
        context.insert("appendices", &entries.collect::<Vec<_>>());
        context.insert("is_offprint", &volume.is_offprint());
    }

    fn in_sidebar(&self, current: Option<usize>) -> Range<usize> {
        let count = self.document.chapters.len();
        if count <= WHOLE_SIDEBAR {
            return 0..count;
        }

        let first = current.unwrap_or(0).saturating_sub(NEARBY);
        first..count.min(first + 2 * NEARBY + 1)
    }

    fn chapter(&self, index: usize, current: Option<usize>) -> ChapterVariable<'a> {
        let entry = ChapterVariable::of(&self.document.chapters[index], index + 1);
        ChapterVariable { current: current == Some(index), ..entry }
    }

    fn parts(&self, chapters: Range<usize>, current: Option<usize>) -> Vec<PartVariable<'a>> {
        let part_of = |index: usize| self.document.chapters[index].part;
        let indices: Vec<usize> = chapters.collect();

        let runs = indices.chunk_by(|&a, &b| part_of(a) == part_of(b));
        let variable = |run: &[usize]| {
            let part = part_of(run[0]).map(|part| &self.document.parts[part]);
            PartVariable {
                title: part.map_or("", |part| part.title),
                journal: part.and_then(|part| part.journal.as_ref()),
                chapters: run.iter().map(|&index| self.chapter(index, current)).collect(),
            }
        };
        runs.map(variable).collect()
    }

    fn page<'s>(&'s self, written: &'s WrittenPage) -> PageVariable<'s> {
        let page = written.page;
        let byline = &page.byline;

        let part = page.part.map(|part| &self.document.parts[part]);
        let journal = self.document.journal_of(page);
        let previous = written.chapter.and_then(|index| self.document.chapters[..index].last());
        let opens_part = previous.is_none_or(|previous| previous.part != page.part);

        let descriptions = [byline.description, byline.summary, &written.first_words];
        let description = descriptions.into_iter().find(|text| !text.is_empty()).unwrap_or("");
        let description = if page.is_retracted {
            &format!("{} {description}", self.document.labels.get("article_retracted"))
        } else {
            description
        };

        let of_journal = journal.filter(|_| byline.date.is_empty()).map(|journal| journal.date);
        let published = of_journal.unwrap_or(byline.date);

        PageVariable {
            number: page.number,
            title: &page.title,
            subtitle: byline.subtitle,
            authors: byline.authors,
            summary: byline.summary,
            subtitle_html: &written.subtitle,
            abstract_html: &written.summary,
            description: text::shorten(description, LONGEST_DESCRIPTION),
            date: byline.date,
            citation_date: dates::for_scholar(published),
            doi: byline.doi,
            doi_url: if byline.doi.is_empty() { String::new() } else { doi_url(byline.doi) },
            is_retracted: page.is_retracted,
            journal: journal.filter(|_| written.chapter.is_some()),
            opens: part.filter(|_| opens_part).map_or("", |part| part.title),
            url: encode(page.path),
            anchor: written.position.map(|position| format!("p{position}")).unwrap_or_default(),
            heading: &written.heading,
            content: &written.content,
            headings: headings(page),
        }
    }
}

/// The headings that the sidebar lists.
fn headings<'a>(page: &Page<'a>) -> Vec<HeadingVariable<'a>> {
    let mut headings = Vec::new();
    for section in &page.sections {
        if matches!(section.level, 2 | 3) && !section.title.is_empty() {
            let url = format!("#{}", encode(section.anchor));
            headings.push(HeadingVariable { level: section.level, title: section.title, url });
        }
    }
    headings
}
