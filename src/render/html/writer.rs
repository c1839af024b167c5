//! Writes a chapter's Markdown as HTML. Figures and scholarly apparatus have files of their own.

use super::address::{Medium, Place};
use super::prepared::Section;
use super::search::Passage;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::base::text::{escape, put};
use crate::book::Book;
use crate::book::chapter::Chapter;
use crate::book::links::{self, Link};
use crate::book::outline::Layout;
use crate::syntax::markdown::{self, CodeTracker, Item, Node};
use pulldown_cmark::{Event, LinkType, Tag, TagEnd};
use std::collections::{BTreeMap, HashMap};

/// Closing tags that would end something of the page's own if the author never opened them.
const PAGE_ELEMENTS: [&str; 8] =
    ["script", "style", "title", "textarea", "body", "html", "main", "article"];

pub struct Writer<'a> {
    pub place: Place<'a>,
    pub book: &'a Book,
    pub index: usize,
    pub chapter: &'a Chapter,
    pub layout: &'a Layout,
    pub events: Vec<Event<'a>>,
    pub passages: Vec<Passage>,
    pub problems: Vec<Diagnostic>,
    /// The end of each link that is open. A link inside one cannot be a link.
    pub links: Vec<Event<'a>>,
    /// What each open block needs at its `<<end>>`.
    pub blocks: Vec<String>,
    /// HTML that waits for the end of a table or paragraph.
    pub waiting: Option<(TagEnd, String)>,
    /// Each footnote's number and how often it has been referred to.
    pub footnotes: HashMap<String, (usize, usize)>,
    pub cited: BTreeMap<(String, String), &'a str>,
    /// Whether this is a copy of something that has its ids elsewhere.
    pub is_quoting: bool,
    /// The author's scripts and styles, whose text is not for search.
    code: CodeTracker,
}

impl<'a> Writer<'a> {
    pub fn new(place: Place<'a>, index: usize) -> Self {
        let book = place.presentation.book;
        let (chapter, layout) = (&book.manuscript.chapters[index], &book.outline.chapters[index]);
        let passages = vec![Passage { title: layout.title.clone(), ..Passage::default() }];
        let (events, problems, links, blocks, waiting, footnotes, cited) = Default::default();
        Self {
            place,
            book,
            index,
            chapter,
            layout,
            events,
            passages,
            problems,
            links,
            blocks,
            waiting,
            footnotes,
            cited,
            is_quoting: place.page != chapter.page,
            code: CodeTracker::default(),
        }
    }

    pub fn html(&mut self, html: impl Into<String>) {
        self.events.push(Event::InlineHtml(html.into().into()));
    }

    pub fn label(&self, key: &'a str) -> String {
        escape(self.book.manuscript.settings.labels.get(key)).into()
    }

    /// Adds words to what search finds in this section.
    pub fn index_words(&mut self, words: &str) {
        if let Some(passage) =
            self.passages.last_mut().filter(|_| self.place.medium == Medium::Site)
        {
            passage.text.push_str(words);
        }
    }

    pub fn report<T>(&mut self, result: Outcome<T>, span: &Span) -> Option<T> {
        result
            .map_err(|error| {
                self.problems.push(error.at(span.clone()).within(&self.chapter.source))
            })
            .ok()
    }

    /// ` id="…"`, unless this is a copy.
    pub fn id(&self, anchor: &str) -> String {
        if self.is_quoting {
            String::new()
        } else {
            format!(" id=\"{}\"", escape(&self.place.id(anchor)))
        }
    }

    /// The HTML of whatever `write` adds.
    pub fn capture(&mut self, write: impl FnOnce(&mut Self)) -> String {
        let outer = std::mem::take(&mut self.events);
        write(self);
        let mut html = String::new();
        pulldown_cmark::html::push_html(
            &mut html,
            std::mem::replace(&mut self.events, outer).into_iter(),
        );
        html
    }

    /// A directive's caption, title or note.
    pub fn phrase(&mut self, call: usize, key: &str) -> String {
        self.index_words(" ");
        self.capture(|writer| {
            writer.nodes(writer.chapter.phrase(call, key).unwrap_or_default(), 0..usize::MAX)
        })
    }

    pub fn chapter(mut self) -> Section {
        let (nodes, front) = (&self.chapter.nodes, &self.chapter.front);
        // The byline goes after a title that opens the chapter.
        let opens = |at: usize| {
            nodes[..at]
                .iter()
                .all(|node| matches!(node.item, Item::Block(k) if self.is_invisible(k)))
        };
        let title = self.layout.headings.first().filter(|first| {
            first.level == 1 && first.title == self.layout.title && opens(first.node)
        });
        let length = |at: usize| {
            nodes[at..].iter().position(|node| {
                matches!(node.item, Item::Markdown(Event::End(TagEnd::Heading(_))))
            })
        };
        let split = title.and_then(|title| Some(title.node + length(title.node)? + 1)).unwrap_or(0);
        self.index_words(&format!(
            "{} {} {} ",
            front.subtitle.0,
            front.authors.0.join(" "),
            front.summary.0
        ));
        let mut heading = self.capture(|writer| writer.nodes(nodes, 0..split));
        if title.is_none()
            && (!front.title.0.is_empty()
                || self.layout.headings.iter().all(|heading| heading.level > 1))
        {
            heading = format!("<h1 class=\"title\">{}</h1>\n", escape(&self.layout.title));
        }
        let content = self.capture(|writer| {
            writer.nodes(nodes, split..usize::MAX);
            writer.footnotes();
            writer.references();
        });
        let Self { passages, problems, .. } = self;
        Section {
            page: self.chapter.page.clone(),
            title: self.layout.title.clone(),
            heading,
            content,
            passages,
            problems,
        }
    }

    pub fn nodes(&mut self, nodes: &'a [Node], range: Span) {
        let mut at = range.start;
        while let Some(node) = nodes.get(at).filter(|_| at < range.end) {
            at = match &node.item {
                Item::Markdown(Event::Start(tag)) => self.start(tag, nodes, at),
                Item::Markdown(event) => {
                    self.event(event, &node.span);
                    at + 1
                }
                Item::Formula(index) => self.formula_and_stop(*index, nodes, at),
                Item::Inline(index) => {
                    self.inline(*index);
                    at + 1
                }
                Item::Block(_) => self.block(nodes, at),
            };
        }
    }

    /// The node that closes the one at `start`.
    pub fn end_of(nodes: &[Node], start: usize) -> usize {
        let mut depth = 0;
        let closes = |node: &Node| {
            depth += i32::from(matches!(node.item, Item::Markdown(Event::Start(_))))
                - i32::from(matches!(node.item, Item::Markdown(Event::End(_))));
            depth == 0
        };
        nodes[start..].iter().position(closes).map_or(nodes.len(), |length| start + length)
    }

    /// Returns the next node to write.
    fn start(&mut self, tag: &'a Tag<'a>, nodes: &'a [Node], at: usize) -> usize {
        let span = &nodes[at].span;
        match tag {
            Tag::FootnoteDefinition(_) => return Self::end_of(nodes, at) + 1,
            Tag::Heading { level, .. } => return self.heading(*level as usize, nodes, at),
            Tag::CodeBlock(_) => {
                let end = Self::end_of(nodes, at);
                self.index_words(&crate::book::plain_text(&nodes[at..end], self.chapter, &[]));
                let html = self.place.presentation.chapters[self.index]
                    .code
                    .get(&at)
                    .map_or("", String::as_str);
                self.events.extend([Event::Start(Tag::HtmlBlock), Event::Html(html.into())]);
                return end + 1;
            }
            Tag::Image { dest_url, title, .. } => {
                let end = Self::end_of(nodes, at);
                let alt = crate::book::plain_text(
                    &nodes[at..end],
                    self.chapter,
                    &self.book.products[self.index],
                );
                self.index_words(&alt);
                let title = if title.is_empty() {
                    String::new()
                } else {
                    format!(" title=\"{}\"", escape(title))
                };
                match self.address(dest_url, true, span) {
                    Some(source) => self.html(format!(
                        "<img src=\"{}\" alt=\"{}\"{title} />",
                        escape(&source).replace(' ', "%20"),
                        escape(&alt)
                    )),
                    None => self.html(escape(&alt)),
                }
                return end + 1;
            }
            Tag::Link { link_type, dest_url, title, id } => {
                let address = if *link_type == LinkType::Email {
                    Some(dest_url.to_string())
                } else {
                    self.address(dest_url, false, span)
                };
                self.links.push(if address.is_some() {
                    Event::End(TagEnd::Link)
                } else {
                    Event::Text("".into())
                });
                let link = |address: String| {
                    Event::Start(Tag::Link {
                        link_type: *link_type,
                        dest_url: address.into(),
                        title: title.clone(),
                        id: id.clone(),
                    })
                };
                self.events.extend(address.map(link));
            }
            Tag::Table(_) => self.events.extend([
                Event::Html("<div class=\"scroll\" tabindex=\"0\">".into()),
                Event::Start(tag.clone()),
            ]),
            _ => self.events.push(Event::Start(tag.clone())),
        }
        at + 1
    }

    fn heading(&mut self, level: usize, nodes: &'a [Node], at: usize) -> usize {
        let end = Self::end_of(nodes, at);
        let Ok(found) = self.layout.headings.binary_search_by_key(&at, |heading| heading.node)
        else {
            return end + 1;
        };
        let heading = &self.layout.headings[found];
        let mut html = self.capture(|writer| {
            writer.passages.push(Passage::default());
            writer.nodes(nodes, at + 1..end);
            writer.passages.pop();
        });
        if let Some(attribute) = heading
            .attribute
            .as_ref()
            .and_then(|_| html.rfind("{#"))
            .filter(|&k| markdown::attribute_id(&html[k..]).is_some())
        {
            html.truncate(html[..attribute].trim_end().len());
        }
        if found > 0 || level > 1 {
            self.passages.push(Passage {
                anchor: heading.anchor.clone(),
                title: heading.title.clone(),
                text: String::new(),
            });
        } else if heading.title != self.layout.title {
            self.index_words(&heading.title);
        }
        self.events.push(Event::Html(
            format!("<h{level}{}>{html}</h{level}>\n", self.id(&heading.anchor)).into(),
        ));
        end + 1
    }

    /// A dead link stays as it is written, in case the book only warns of them.
    fn address(&mut self, written: &str, is_image: bool, span: &Span) -> Option<String> {
        let link = self.book.link(self.index, written).and_then(|link| match link {
            Link::Page(..)
                if is_image && self.book.manuscript.settings.dead_links == Default::default() =>
            {
                Err(Diagnostic::error(format!("`{written}` is a page, not an image")))
            }
            link => Ok(link),
        });
        match self.report(link, span) {
            Some(link) => self.place.follow(&link, written, is_image),
            None => (self.place.medium != Medium::Epub).then(|| written.into()),
        }
    }

    fn event(&mut self, event: &'a Event<'a>, span: &Span) {
        match event {
            Event::Text(text) => {
                self.index_words(text);
                self.events.push(Event::Text((&**text).into()));
            }
            Event::Html(html) | Event::InlineHtml(html) => {
                self.raw(html, matches!(event, Event::Html(_)), span)
            }
            Event::FootnoteReference(label) => self.footnote_mark(label),
            Event::TaskListMarker(done) => self.html(if *done { "☑ " } else { "☐ " }),
            Event::End(TagEnd::Link) => self.events.extend(self.links.pop()),
            _ => {
                self.index_words(match event {
                    Event::Code(code) => code,
                    Event::End(TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough) => "",
                    _ => " ",
                });
                self.events.push(event.clone());
                if let Event::End(end) = event {
                    self.events
                        .extend((*end == TagEnd::Table).then(|| Event::Html("</div>\n".into())));
                    self.events.extend(
                        self.waiting
                            .take_if(|(awaited, _)| awaited == end)
                            .map(|(_, html)| Event::Html(html.into())),
                    );
                }
            }
        }
    }

    /// The author's own HTML, with its addresses checked and its ids made unique.
    fn raw(&mut self, html: &str, is_block: bool, span: &Span) {
        let stray = html
            .strip_prefix("</")
            .map(|rest| rest.trim_end().trim_end_matches('>').to_lowercase())
            .filter(|name| PAGE_ELEMENTS.contains(&name.as_str()));
        if stray.is_some_and(|name| {
            !self.chapter.source.text[..span.start].to_lowercase().contains(&format!("<{name}"))
        }) {
            self.index_words(html);
            return self.events.push(Event::Text(html.to_string().into()));
        }
        let (mut rewritten, mut from) = (String::new(), 0);
        for value in links::attributes(html, &["href", "src", "poster", "id", "for"]) {
            let (name, written) = (
                html[..value.start].trim_end_matches(['"', '\'', '=']).to_lowercase(),
                &html[value.clone()],
            );
            let replacement = match self.book.link(self.index, written) {
                _ if name.ends_with("id") || name.ends_with("for") => self.place.id(written),
                Ok(Link::Outside) => written.into(),
                Ok(link) => {
                    self.place.follow(&link, written, name.ends_with("src")).unwrap_or("#".into())
                }
                Err(error) => self.report(Err(error), span).unwrap_or(written.to_string()),
            };
            put!(rewritten, "{}{replacement}", &html[from..value.start]);
            from = value.end;
        }
        self.index_raw(html, is_block);
        let renamed = |(k, part): (usize, &str)| match part.split_once(')').filter(|_| k > 0) {
            Some((id, rest)) => format!("{}){rest}", self.place.id(id)),
            None => part.into(),
        };
        self.html(
            (rewritten + &html[from..])
                .split("url(#")
                .enumerate()
                .map(renamed)
                .collect::<Vec<String>>()
                .join("url(#"),
        );
    }

    /// The words of an HTML block. Those between inline tags come as text of their own.
    fn index_raw(&mut self, html: &str, is_block: bool) {
        let is_code = self.code.touches(html, &["script", "style"]);
        if html.get(..3).is_some_and(|tag| tag.eq_ignore_ascii_case("<br")) {
            self.index_words(" ");
        }
        if is_block && !is_code {
            let after_tags = html
                .split('<')
                .skip(1)
                .map(|part| part.split_once('>').map_or("", |(_, text)| text));
            let words: Vec<&str> = html.split('<').take(1).chain(after_tags).collect();
            self.index_words(&crate::base::text::decode_entities(&words.join(" ")));
        }
    }
}
