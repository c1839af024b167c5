//! The parts of a chapter in which `<<` and `$` are not markup: code, comments, tags and addresses.

use crate::base::source::Span;
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shield {
    /// Whatever is here stays text.
    Code,
    /// A tag or a link's address. A directive here is an error.
    Markup,
}

#[derive(Default)]
pub struct Shields {
    /// In order of their starts.
    pub spans: Vec<(Span, Shield)>,
    pub tables: Vec<Span>,
}

const VERBATIM_ELEMENTS: [&str; 6] = ["pre", "code", "script", "style", "textarea", "math"];

/// `text` starts at `offset` in its source.
pub fn find(text: &str, offset: usize, options: Options) -> Shields {
    let mut spans = Vec::new();
    let mut tables = Vec::new();
    let parser = Parser::new_ext(text, options);
    spans.extend(
        parser
            .reference_definitions()
            .iter()
            .map(|(_, found)| (found.span.clone(), Shield::Markup)),
    );
    let mut html = Html { text, lower: None, unclosed: Vec::new(), done: 0 };
    for (event, span) in parser.into_offset_iter() {
        match event {
            Event::Code(_) | Event::Start(Tag::CodeBlock(_)) => spans.push((span, Shield::Code)),
            Event::Start(Tag::Link { link_type, .. } | Tag::Image { link_type, .. }) => {
                match link_type {
                    LinkType::Autolink | LinkType::Email => spans.push((span, Shield::Code)),
                    LinkType::Inline => {
                        spans.extend(
                            text[span.clone()]
                                .rfind("](")
                                .map(|at| (span.start + at..span.end, Shield::Markup)),
                        );
                    }
                    _ => {}
                }
            }
            Event::Start(Tag::HtmlBlock) | Event::InlineHtml(_) => html.scan(span, &mut spans),
            Event::Start(Tag::Table(_)) => tables.push(offset + span.start..offset + span.end),
            _ => {}
        }
    }
    spans.iter_mut().for_each(|(span, _)| *span = offset + span.start..offset + span.end);
    spans.sort_by_key(|(span, _)| span.start);
    Shields { spans, tables }
}

struct Html<'a> {
    text: &'a str,
    lower: Option<String>,
    /// Closing tags that are known to occur no more.
    unclosed: Vec<String>,
    done: usize,
}

impl Html<'_> {
    fn scan(&mut self, span: Span, shields: &mut Vec<(Span, Shield)>) {
        let text = self.text;
        let mut at = span.start.max(self.done);
        while let Some(start) =
            text.get(at..span.end).and_then(|rest| rest.find('<')).map(|k| at + k)
        {
            let rest = &text[start + 1..span.end];
            let name = rest
                .split(|c: char| !c.is_ascii_alphanumeric())
                .next()
                .unwrap_or("")
                .to_ascii_lowercase();
            let end_of =
                |mark: &str| rest.find(mark).map_or(span.end, |k| start + 1 + k + mark.len());
            let (end, shield) = if text[..start].ends_with('<') {
                (start + 1, None)
            } else if rest.starts_with("!--") {
                (end_of("-->"), Some(Shield::Code))
            } else if let Some(close) = VERBATIM_ELEMENTS
                .contains(&name.as_str())
                .then(|| self.closing(&name, start))
                .flatten()
                .filter(|&close| {
                    name != "code" || close < span.end || !text[start..close].contains("\n\n")
                })
            {
                (close, Some(Shield::Code))
            } else if name.is_empty() {
                (start + 1, None)
            } else {
                (end_of(">"), Some(Shield::Markup))
            };
            shields.extend(shield.map(|shield| (start..end, shield)));
            (at, self.done) = (end, end);
        }
    }

    fn closing(&mut self, name: &str, from: usize) -> Option<usize> {
        let tag = format!("</{name}");
        if self.unclosed.contains(&tag) {
            return None;
        }
        let found =
            self.lower.get_or_insert_with(|| self.text.to_ascii_lowercase())[from..].find(&tag);
        self.unclosed.extend(found.is_none().then_some(tag));
        found.map(|k| from + k)
    }
}
