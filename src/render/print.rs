//! A volume on one page, for a browser to print.

use super::files::Spout;
use super::html::{Folios, Medium, OutsideLinks};
use super::renderer::{GAP, PageRun, Renderer};
use super::variables::WrittenPage;
use crate::base::diagnostic::Outcome;
use crate::base::parallel::first_fault;
use crate::base::text::{self, put};
use crate::document::{PRINT_PAGE, Page, Volume};
use rayon::prelude::*;

/// A running head has no more characters than this.
const LONGEST_HEAD: usize = 56;

/// So many articles are in memory at once.
const ARTICLES_AT_ONCE: usize = 16;

/// What stands in the place of a retracted article's journal.
const RETRACTED: &str = "var(--retracted, \"RETRACTED\"); color: #a8261c; font-weight: 600";

impl Renderer<'_> {
    /// `print.html`. With `folios` it is for a PDF: it gives the numbers of pages, and links to
    /// nothing beside itself but the published site.
    pub fn print_page(&self, volume: &Volume, folios: Option<&Folios>) -> Outcome<String> {
        let mut html = String::new();
        self.pour_print(volume, folios, &mut |piece| html.push_str(piece)).map(|()| html)
    }

    /// The same, a piece at a time.
    pub(super) fn pour_print(
        &self,
        volume: &Volume,
        folios: Option<&Folios>,
        spout: Spout,
    ) -> Outcome<()> {
        let mut run = PageRun::of_volume(self.document, volume, Medium::Print);
        run.pagination.folios = folios;
        if folios.is_some() {
            run.pagination.outside = OutsideLinks::Published(self.document.public_address());
        }

        // The template is given a gap in place of the articles, which spares it copying the book.
        let page = Page::blank(PRINT_PAGE, volume.title());
        let written = WrittenPage { content: GAP.into(), ..self.write(&run, &page).0 };

        let mut context = self.variables.of_site_page(&written);
        self.variables.add_printed_contents(&mut context, volume, &run.pagination);
        let frame = self.fill("print.html", &context)?;

        let Some((before, after)) = frame.split_once(GAP) else {
            spout(&frame);
            return Ok(());
        };
        spout(before);
        spout(&self.running_heads(&run));

        let article = |index: usize| {
            let mut context = self.variables.of_article(&self.write_at(&run, index).0);
            context.insert("has_number", &!volume.is_offprint());
            self.fill("article.html", &context)
        };
        for first in (0..run.pages.len()).step_by(ARTICLES_AT_ONCE) {
            let batch = first..run.pages.len().min(first + ARTICLES_AT_ONCE);
            for article in first_fault(batch.into_par_iter().map(article).collect())? {
                spout(&article);
            }
        }
        spout(after);
        Ok(())
    }

    /// CSS cannot yet read a running head from the text, so each article has a kind of sheet.
    fn running_heads(&self, run: &PageRun) -> String {
        let mut css = String::from("<style media=\"print\">\n");

        for (page, position) in run.pages.iter().zip(1..) {
            let part = page.part.map(|part| &self.document.parts[part]);
            let journal = self.document.journal_of(page);
            let titles = [journal.map(|own| own.title), part.map(|own| own.title)];
            let left = titles.into_iter().flatten().find(|title| !title.is_empty());
            let left = Some(left.unwrap_or(self.document.title)).filter(|own| *own != page.title);

            let (left, right) = (css_string(left.unwrap_or("")), css_string(&page.title));
            let left = if page.is_retracted { RETRACTED.into() } else { left };
            put!(css, "#p{position} {{ page: p{position} }} @page p{position} {{ ");
            put!(css, "@top-left {{ content: {left} }} @top-right {{ content: {right} }} }}\n");
        }
        css + "</style>\n"
    }
}

fn css_string(words: &str) -> String {
    let mut string = String::from('"');
    for c in text::shorten(words, LONGEST_HEAD).chars() {
        if c.is_control() || "\"\\<>&".contains(c) {
            put!(string, "\\{:06x} ", u32::from(c));
        } else {
            string.push(c);
        }
    }
    string + "\""
}
