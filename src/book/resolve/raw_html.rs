//! Resolves an author's own HTML: checks its addresses, and finds its ids and its words.

use super::resolver::ChapterResolver;
use crate::base::source::Span;
use crate::document::{Destination, Inline, RawHtml, RawPiece};
use crate::syntax::html;

/// Closing tags that would end something of the page's own if the author never opened them.
const PAGE_ELEMENTS: [&str; 8] =
    ["script", "style", "title", "textarea", "body", "html", "main", "article"];

impl<'a> ChapterResolver<'a> {
    /// A line of a block of HTML.
    pub fn raw_line(&mut self, html: &'a str, span: &Span) -> Inline<'a> {
        self.raw(html, span, html::words)
    }

    /// A tag in a line of text. The words around it come as text of their own.
    pub fn raw_tag(&mut self, html: &'a str, span: &Span) -> Inline<'a> {
        self.raw(html, span, |html| {
            let is_break = html::tokens(html).any(|token| token.tag() == Some("br"));
            if is_break { " ".into() } else { String::new() }
        })
    }

    fn raw(&mut self, html: &'a str, span: &Span, words: fn(&str) -> String) -> Inline<'a> {
        if self.closes_the_page(html, span) {
            return Inline::Text(html);
        }

        Inline::Raw(Box::new(RawHtml { pieces: self.pieces(html, span), words: words(html) }))
    }

    fn closes_the_page(&mut self, html: &str, span: &Span) -> bool {
        let Some(rest) = html.strip_prefix("</") else { return false };
        let name = rest.trim_end().trim_end_matches('>');
        let Some(name) = PAGE_ELEMENTS.into_iter().find(|own| own.eq_ignore_ascii_case(name))
        else {
            return false;
        };

        let text = &self.chapter.source.text;
        let first_opening = || text.to_ascii_lowercase().find(&format!("<{name}"));
        let opening = self.first_openings.entry(name).or_insert_with(first_opening);
        opening.is_none_or(|at| at >= span.start)
    }

    fn pieces(&mut self, html: &'a str, span: &Span) -> Vec<RawPiece<'a>> {
        let mut pieces = Vec::new();
        let mut start = 0;

        for attribute in html::attributes(html, &["href", "src", "poster", "id", "for"]) {
            let written = &html[attribute.span.clone()];
            let piece = match attribute.name.as_str() {
                "id" | "for" => RawPiece::Id(written),
                name => match self.destination(written, span) {
                    Destination::Outside(_) | Destination::Dead(_) => continue,
                    destination => RawPiece::Address { destination, is_image: name == "src" },
                },
            };

            push_verbatim(&html[start..attribute.span.start], &mut pieces);
            pieces.push(piece);
            start = attribute.span.end;
        }

        push_verbatim(&html[start..], &mut pieces);
        pieces
    }
}

/// Adds HTML as it is, except for the ids in its `url(#id)`.
fn push_verbatim<'a>(mut html: &'a str, pieces: &mut Vec<RawPiece<'a>>) {
    const OPENING: &str = "url(#";

    while let Some(at) = html.find(OPENING) {
        let (before, rest) = html.split_at(at + OPENING.len());
        let Some(end) = rest.find(')') else { break };

        pieces.extend([RawPiece::Verbatim(before), RawPiece::Id(&rest[..end])]);
        html = &rest[end..];
    }
    pieces.push(RawPiece::Verbatim(html));
}
