//! Puts the pages into their templates, and gathers every file of the site.

use super::files::{Site, SiteBuilder, SiteFile};
use super::html::encode;
use super::renderer::{PageRun, Renderer};
use super::search::{self, Passages};
use super::variables::WrittenPage;
use crate::base::diagnostic::{Diagnostic, OrReport, Outcome};
use crate::base::parallel::map_reporting;
use crate::base::paths::{self, CONTENT};
use crate::base::text::{escape, put};
use crate::document::{
    CHECKS_PAGE, ERRATA_PAGE, INDEX_PAGE, NOT_FOUND_PAGE, PRINT_PAGE, Page, Volume,
};
use tera::Value;

/// How many of its first words describe a chapter that has no description.
const DESCRIBING_WORDS: usize = 30;

/// A page of the site, and its part of the search index.
struct IndexedPage {
    html: String,
    search_lines: String,
}

impl Renderer<'_> {
    /// Every file of the site. `tick` is called for each page.
    pub fn site(&self, tick: &(dyn Fn() + Sync), problems: &mut Vec<Diagnostic>) -> Site {
        let mut site = SiteBuilder::default();

        let run = &PageRun::of_site(self.document);
        let pages = map_reporting(0..run.pages.len(), problems, |index, problems| {
            tick();
            self.indexed_page(run, index, problems)
        });
        let mut index = String::from(search::OPENING);
        for (page, indexed) in run.pages.iter().zip(pages) {
            index.push_str(&indexed.search_lines);
            site.add(page.path, indexed.html, page.source.map(|source| source.path.clone()));
        }

        for path in &self.document.assets {
            let file = SiteFile::File(self.document.folder.join(path));
            site.add(path, file, Some(format!("{CONTENT}/{path}")));
        }

        site.add("quadrille/search-index.js", index + search::CLOSING, None);
        for (path, text) in self.own_pages(run) {
            site.add(path, text.report(problems).unwrap_or_default(), None);
        }
        for page in &self.document.former_pages {
            if site.is_free(page.path) {
                site.add(
                    page.path,
                    self.own_page(run, page).report(problems).unwrap_or_default(),
                    None,
                );
            }
        }
        for (name, bytes) in &self.theme.files {
            site.add(&format!("quadrille/{name}"), SiteFile::Bytes(bytes.clone()), None);
        }
        for file in &self.document.data_files {
            site.add(&file.path, file.csv.clone(), None);
        }
        site.finish(problems)
    }

    fn indexed_page(
        &self,
        run: &PageRun,
        index: usize,
        problems: &mut Vec<Diagnostic>,
    ) -> IndexedPage {
        let (mut written, _) = self.write_at(run, index);

        let mut search_lines = String::new();
        if written.chapter.is_some() {
            let passages = Passages::of(written.page, self.document.labels);
            written.first_words = passages.first_words(DESCRIBING_WORDS);
            search_lines = passages.lines(written.page.path);
        }

        IndexedPage {
            html: self.framed(&written).report(problems).unwrap_or_default(),
            search_lines,
        }
    }

    /// A page inside its template.
    fn framed(&self, written: &WrittenPage) -> Outcome<String> {
        let template = if written.page.path == INDEX_PAGE { "index.html" } else { "chapter.html" };
        self.theme.templates.render(template, &self.variables.of_site_page(written))
    }

    fn own_page(&self, run: &PageRun, page: &Page) -> Outcome<String> {
        self.framed(&self.write(run, page).0)
    }

    /// The pages that are not in the order of reading.
    fn own_pages(&self, run: &PageRun) -> Vec<(&'static str, Outcome<String>)> {
        let document = self.document;
        let is_free = |path| document.chapters.iter().all(|chapter| chapter.path != path);

        let (print, checks) = rayon::join(
            || self.print_page(&Volume::new(document, None, false), None),
            || self.own_page(run, &document.checks),
        );
        let mut pages = vec![(PRINT_PAGE, print), (CHECKS_PAGE, checks)];

        if is_free(NOT_FOUND_PAGE) {
            pages.push((NOT_FOUND_PAGE, self.not_found(run)));
        }
        if is_free(INDEX_PAGE) {
            pages.push((INDEX_PAGE, self.own_page(run, &Page::blank(INDEX_PAGE, document.title))));
        }
        if !document.has_errata {
            pages.push((ERRATA_PAGE, self.own_page(run, &document.errata)));
        }
        if let Some(base) = document.public_address() {
            pages.push(("sitemap.xml", Ok(Self::sitemap(run, base))));
        }
        pages
    }

    fn not_found(&self, run: &PageRun) -> Outcome<String> {
        let page = Page::blank(NOT_FOUND_PAGE, self.document.labels.get("not_found"));
        let mut context = self.variables.of_site_page(&self.write(run, &page).0);

        // It is served at any depth, so it needs the site's own path where that is known.
        if let Some(url) = &self.document.base_url {
            context.insert_value("root", Value::safe_string(&escape(paths::of_address(url))));
        }
        self.theme.templates.render("404.html", &context)
    }

    fn sitemap(run: &PageRun, base: &str) -> String {
        let mut xml = String::from(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
        );

        let others = run.pages.iter().map(|page| page.path).filter(|path| *path != INDEX_PAGE);
        for path in [INDEX_PAGE].into_iter().chain(others) {
            put!(xml, "<url><loc>{}{}</loc></url>\n", escape(base), encode(path));
        }
        xml + "</urlset>\n"
    }
}
