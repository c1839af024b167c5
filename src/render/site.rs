//! Lists every file of the site, and puts the pages into their templates.

use super::files::{Site, SiteBuilder, SiteFile, Spout};
use super::html::encode;
use super::renderer::{GAP, Renderer};
use super::search::{self, IndexedChapter};
use super::variables::WrittenPage;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::paths::{self, CONTENT};
use crate::base::progress::LateBar;
use crate::base::text::{escape, put};
use crate::document::{INDEX_PAGE, NOT_FOUND_PAGE, PRINT_PAGE, Page, Volume};
use rayon::prelude::*;
use tera::Value;

impl Renderer<'_> {
    /// Every file of the site. No page is rendered until it is asked for, and then `progress`
    /// moves on.
    pub fn site<'s>(
        &'s self,
        progress: Option<&'s LateBar>,
        problems: &mut Vec<Diagnostic>,
    ) -> Site<'s> {
        let mut site = SiteBuilder::default();
        let document = self.document;

        for (index, page) in self.site_run.pages.iter().enumerate() {
            let file = SiteFile::poured(move |spout| {
                progress.inspect(|bar| bar.tick());
                self.page_at(index, spout)
            });
            site.add(page.path, file, page.source.map(|source| source.path.clone()));
        }
        for path in &document.assets {
            let file = SiteFile::File(document.folder.join(path));
            site.add(path, file, Some(format!("{CONTENT}/{path}")));
        }

        let index = SiteFile::poured(|spout| self.pour_index(spout));
        site.add("quadrille/search-index.js", index, None);
        for (path, file) in self.own_pages() {
            site.add(path, file, None);
        }
        for page in &document.former_pages {
            if site.is_free(page.path) {
                site.add(page.path, SiteFile::poured(|spout| self.own_page(page, spout)), None);
            }
        }

        for (name, bytes) in &self.theme.files {
            site.add(&format!("quadrille/{name}"), SiteFile::Bytes(bytes.clone()), None);
        }
        for file in &document.data_files {
            site.add(&file.path, SiteFile::later(|| Ok(file.csv.clone())), None);
        }
        site.finish(problems)
    }

    /// The page at a place in the order of reading.
    fn page_at(&self, index: usize, spout: Spout) -> Outcome<()> {
        let (mut written, _) = self.write_at(&self.site_run, index);
        if let Some(chapter) = written.chapter {
            written.first_words.clone_from(&self.indexed(chapter).first_words);
        }
        self.framed(written, spout)
    }

    fn indexed(&self, chapter: usize) -> &IndexedChapter {
        let index = || IndexedChapter::of(&self.document.chapters[chapter], self.document.labels);
        self.indexed[chapter].get_or_init(index)
    }

    fn pour_index(&self, spout: Spout) -> Outcome<()> {
        let chapters = (0..self.document.chapters.len()).into_par_iter();
        let lines: Vec<&str> =
            chapters.map(|chapter| self.indexed(chapter).lines.as_str()).collect();

        spout(search::OPENING);
        for line in lines {
            spout(line);
        }
        spout(search::CLOSING);
        Ok(())
    }

    /// A page inside its template.
    fn framed(&self, mut written: WrittenPage, spout: Spout) -> Outcome<()> {
        // Our own templates only copy the content, which they are spared. An author's may read it.
        let has_gap = !self.theme.has_own_templates() && !written.content.is_empty();
        let content = has_gap.then(|| std::mem::replace(&mut written.content, GAP.into()));

        let template = if written.page.path == INDEX_PAGE { "index.html" } else { "chapter.html" };
        let frame = self.fill(template, &self.variables.of_site_page(&written))?;
        match content.zip(frame.split_once(GAP)) {
            Some((content, (before, after))) => {
                spout(before);
                spout(&content);
                spout(after);
            }
            None => spout(&frame),
        }
        Ok(())
    }

    fn own_page(&self, page: &Page, spout: Spout) -> Outcome<()> {
        self.framed(self.write(&self.site_run, page).0, spout)
    }

    /// The pages that are not in the order of reading.
    fn own_pages(&self) -> Vec<(&str, SiteFile<'_>)> {
        let document = self.document;
        let is_free = |path| document.chapters.iter().all(|chapter| chapter.path != path);

        let print =
            |spout: Spout| self.pour_print(&Volume::new(document, None, false), None, spout);
        let mut pages = vec![
            (PRINT_PAGE, SiteFile::poured(print)),
            (
                document.checks.path,
                SiteFile::poured(|spout| self.own_page(&document.checks, spout)),
            ),
        ];

        if is_free(NOT_FOUND_PAGE) {
            pages.push((NOT_FOUND_PAGE, SiteFile::later(|| self.not_found())));
        }
        if is_free(INDEX_PAGE) {
            let front =
                |spout: Spout| self.own_page(&Page::blank(INDEX_PAGE, document.title), spout);
            pages.push((INDEX_PAGE, SiteFile::poured(front)));
        }
        if !document.has_errata {
            pages.push((
                document.errata.path,
                SiteFile::poured(|spout| self.own_page(&document.errata, spout)),
            ));
        }
        if let Some(base) = document.public_address() {
            pages.push(("sitemap.xml", SiteFile::later(|| Ok(self.sitemap(base)))));
        }
        pages
    }

    fn not_found(&self) -> Outcome<String> {
        let page = Page::blank(NOT_FOUND_PAGE, self.document.labels.get("not_found"));
        let mut context = self.variables.of_site_page(&self.write(&self.site_run, &page).0);

        // It is served at any depth, so it needs the site's own path where that is known.
        if let Some(url) = &self.document.base_url {
            context.insert_value("root", Value::safe_string(&escape(paths::of_address(url))));
        }
        self.fill("404.html", &context)
    }

    fn sitemap(&self, base: &str) -> String {
        let mut xml = String::from(
            "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n\
             <urlset xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\">\n",
        );

        let paths = self.site_run.pages.iter().map(|page| page.path);
        for path in [INDEX_PAGE].into_iter().chain(paths.filter(|path| *path != INDEX_PAGE)) {
            put!(xml, "<url><loc>{}{}</loc></url>\n", escape(base), encode(path));
        }
        xml + "</urlset>\n"
    }
}
