//! The parts of a chapter in which `<<` and `$` are not markup: code, comments, tags and addresses.

use crate::base::source::Span;
use crate::syntax::html;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

const VERBATIM_ELEMENTS: [&str; 6] = ["pre", "code", "script", "style", "textarea", "math"];

/// Why a part of the text holds no islands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shield {
    /// Whatever is here stays text.
    Code,
    /// A tag or a link's address. A directive here is an error.
    Markup,
}

/// What the search for islands has to know of the Markdown around them.
pub struct Shields {
    /// In order of their starts.
    pub spans: Vec<(Span, Shield)>,
    tables: Vec<Span>,
}

impl Shields {
    /// Whether an offset is in a table.
    pub fn is_in_table(&self, offset: usize) -> bool {
        let next = self.tables.partition_point(|table| table.end <= offset);
        self.tables.get(next).is_some_and(|table| table.contains(&offset))
    }
}

/// The shields of `text`, which starts at `offset` in its source.
pub fn find(text: &str, offset: usize, options: Options) -> Shields {
    let parser = Parser::new_ext(text, options);
    let definitions = parser.reference_definitions().iter();
    let mut spans: Vec<_> =
        definitions.map(|(_, found)| (found.span.clone(), Shield::Markup)).collect();

    let mut tables = Vec::new();
    let mut html = TagScanner { text, lower: None, unclosed: Vec::new(), done: 0 };
    for (event, span) in parser.into_offset_iter() {
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => spans.push((span, Shield::Code)),
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                spans.extend(address(text, span, link_type));
            }
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => html.scan(span, &mut spans),
            Event::Start(Tag::Table(_)) => tables.push(span),
            _ => {}
        }
    }

    for span in spans.iter_mut().map(|(span, _)| span).chain(&mut tables) {
        *span = offset + span.start..offset + span.end;
    }
    spans.sort_by_key(|(span, _)| span.start);
    Shields { spans, tables }
}

/// The shield over a link's address, if the address is written in the link.
fn address(text: &str, link: Span, link_type: LinkType) -> Option<(Span, Shield)> {
    match link_type {
        LinkType::Autolink | LinkType::Email => Some((link, Shield::Code)),
        LinkType::Inline => {
            let start = link.start + text[link.clone()].rfind("](")?;
            Some((start..link.end, Shield::Markup))
        }
        _ => None,
    }
}

/// Finds the tags, comments and verbatim elements in a chapter's raw HTML.
struct TagScanner<'a> {
    text: &'a str,
    /// The text in lower case, once it is needed.
    lower: Option<String>,
    /// Closing tags that are known to occur no more.
    unclosed: Vec<String>,
    /// How far the text has been read. An element may run past the piece that opens it.
    done: usize,
}

impl TagScanner<'_> {
    fn scan(&mut self, html: Span, shields: &mut Vec<(Span, Shield)>) {
        let mut at = html.start.max(self.done);
        while let Some(found) = self.text.get(at..html.end).and_then(|rest| rest.find('<')) {
            let start = at + found;
            at = start + 1;
            if let Some((end, shield)) = self.shield(start..html.end) {
                shields.push((start..end, shield));
                at = end;
            }
            self.done = at;
        }
    }

    /// What the `<` that some HTML starts with opens, and where that ends.
    fn shield(&mut self, html: Span) -> Option<(usize, Shield)> {
        if self.text[..html.start].ends_with('<') {
            return None;
        }

        let rest = &self.text[html.clone()];
        if !rest[1..].starts_with(|c: char| c.is_ascii_alphabetic()) && !rest.starts_with("<!--") {
            return None;
        }

        let Some(token) = html::tokens(rest).next() else {
            return Some((html.end, Shield::Markup));
        };
        let end = html.start + token.span.end;
        Some(match token.tag().map(|name| self.verbatim_end(name, &html)) {
            Some(Some(close)) => (close, Shield::Code),
            Some(None) => (end, Shield::Markup),
            None => (end, Shield::Code),
        })
    }

    /// Where an element closes, if its content is verbatim.
    fn verbatim_end(&mut self, name: &str, html: &Span) -> Option<usize> {
        if !VERBATIM_ELEMENTS.contains(&name) {
            return None;
        }
        let close = self.closing_tag(name, html.start)?;

        // A `<code>` in a sentence reaches no further than its paragraph.
        let is_runaway =
            name == "code" && close >= html.end && self.text[html.start..close].contains("\n\n");
        (!is_runaway).then_some(close)
    }

    fn closing_tag(&mut self, name: &str, from: usize) -> Option<usize> {
        let tag = format!("</{name}");
        if self.unclosed.contains(&tag) {
            return None;
        }

        let lower = self.lower.get_or_insert_with(|| self.text.to_ascii_lowercase());
        let found = lower[from..].find(&tag);
        if found.is_none() {
            self.unclosed.push(tag);
        }
        Some(from + found?)
    }
}
