//! The pages at the addresses of articles that have moved or gone.

use super::context::NoticeMaker;
use crate::base::paths;
use crate::book::resolve::ResolvedChapters;
use crate::document::{Block, BlockBody, EditorialNotice, Inline, NoticeTone, Page};

impl<'a> NoticeMaker<'a> {
    /// All of them.
    pub fn former_pages(&self, chapters: &ResolvedChapters<'a>) -> Vec<Page<'a>> {
        let mut pages = Vec::new();

        for (place, article) in self.history.articles.iter().enumerate() {
            let own = article.withdrawn.then_some(&article.page);
            for path in article.former_pages.iter().chain(own).filter(|path| is_page_of_site(path))
            {
                let title = Inline::computed(&article.title);
                let mut page = Page {
                    path,
                    title: article.title.as_str().into(),
                    opening: vec![self.block(BlockBody::Title(vec![title]))],
                    content: if article.withdrawn {
                        self.remains(place)
                    } else {
                        self.forwarding(place)
                    },
                    ..Page::default()
                };
                self.add_head(&mut page, place, self.retractions(place, chapters));
                pages.push(page);
            }
        }
        pages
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
            blocks.push(self.block(BlockBody::Notice(Box::new(EditorialNotice {
                tone: NoticeTone::Hidden,
                anchors: anchors.iter().map(String::as_str).collect(),
                content: moved(first, name.unwrap_or_else(|| record.title.clone())),
            }))));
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
