//! The pages at the addresses of articles that have moved or gone.

use super::context::NoticeMaker;
use crate::base::{labels, paths};
use crate::book::resolve::ResolvedChapters;
use crate::document::{
    Block, BlockBody, Document, Inline, NoticeTone, Page, SOLUTIONS_PAGE, moved_anchor,
};
use std::collections::HashSet;

impl<'a> NoticeMaker<'a> {
    /// All of them.
    pub fn former_pages(&self, chapters: &ResolvedChapters<'a>) -> Vec<Page<'a>> {
        let mut pages = Vec::new();

        for (place, article) in self.history.articles.iter().enumerate() {
            let own = article.withdrawn.then_some(&article.page);
            for path in article.former_pages.iter().chain(own).filter(|path| is_page_of_site(path))
            {
                let content =
                    if article.withdrawn { self.remains(place) } else { self.forwarding(place) };
                let mut page = self.former_page(path, &article.title, content);
                self.add_head(&mut page, place, self.retractions(place, chapters));
                pages.push(page);
            }
        }
        pages
    }

    /// Leaves a notice on the page of solutions for each anchor that is no longer there.
    pub fn keep_solution_anchors(&self, document: &mut Document<'a>) {
        let present: HashSet<&(&str, &str)> = document.moved_anchors.iter().collect();
        let mut notices = Vec::new();

        for (place, article) in self.history.articles.iter().enumerate() {
            for anchor in &article.in_solutions {
                let pages = article.former_pages.iter().chain([&article.page]);
                let left =
                    pages.filter(|page| !present.contains(&(page.as_str(), anchor.as_str())));
                let anchors: Vec<String> = left.map(|page| moved_anchor(page, anchor)).collect();

                let label = if article.withdrawn { labels::WITHDRAWN } else { labels::MOVED_TO };
                let words = self.labels.fill(label, &[("name", self.labels.get("passage"))]);
                let content = vec![
                    Inline::computed(words + " "),
                    self.link_into(place, anchor, self.quoted(&article.title)),
                ];
                if !anchors.is_empty() {
                    notices.push(self.anchored_notice(NoticeTone::Hidden, anchors, content));
                }
            }
        }

        match &mut document.solutions {
            Some(page) => page.content.append(&mut notices),
            None if notices.is_empty() => {}
            None => document.former_pages.push(self.former_page(
                SOLUTIONS_PAGE,
                self.labels.get("solutions"),
                notices,
            )),
        }
    }

    fn former_page(&self, path: &'a str, title: &'a str, content: Vec<Block<'a>>) -> Page<'a> {
        let opening = vec![self.block(BlockBody::Title(vec![Inline::computed(title)]))];
        Page { path, title: title.into(), opening, content, ..Page::default() }
    }

    fn remains(&self, article: usize) -> Vec<Block<'a>> {
        let withdrawn = self.notice(NoticeTone::Corrected, vec![self.said("article_withdrawn")]);
        let traces = self.history.articles[article].traces.iter();
        std::iter::once(withdrawn)
            .chain(traces.map(|trace| self.trace_notice(trace, article)))
            .collect()
    }

    /// A script takes the reader on. Without one, each old anchor shows the link to its own place.
    fn forwarding(&self, article: usize) -> Vec<Block<'a>> {
        let record = &self.history.articles[article];
        let moved = |anchor: &'a str, words: String| {
            vec![
                self.said("article_moved"),
                Inline::computed(" "),
                self.link_into(article, anchor, words),
            ]
        };
        let mut blocks = vec![self.notice(NoticeTone::Forwarding, moved("", record.title.clone()))];

        let of_things = record.things.iter().map(|thing| (&thing.anchors, self.name_of(thing)));
        for (anchors, name) in
            of_things.chain(record.traces.iter().map(|trace| (&trace.anchors, None)))
        {
            let Some(first) = anchors.first() else { continue };
            let content = moved(first, name.unwrap_or_else(|| record.title.clone()));
            blocks.push(self.anchored_notice(NoticeTone::Hidden, anchors.clone(), content));
        }
        blocks
    }
}

/// A record is a file like any other, and must not lead a build to write outside its site.
fn is_page_of_site(path: &str) -> bool {
    let is_plain = !path.contains(|c: char| c.is_control() || c == '\\' || c == ':');
    let is_hidden = path.split('/').any(|part| part.starts_with('.'));
    is_plain
        && !is_hidden
        && path.ends_with(".html")
        && paths::join("", path).as_deref() == Some(path)
}
