//! Resolves the inlines of Markdown.

use super::cursor::NodeCursor;
use super::resolver::ChapterResolver;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::book::outline::HeadingOutline;
use crate::book::settings::Strictness;
use crate::document::{
    Destination, Hyperlink, Inline, InlineImage, LinkRole, TextStyle, plain_text,
};
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Event, LinkType, Tag};

impl<'a> ChapterResolver<'a> {
    /// The inlines up to the next block, or to the end of the tag that the cursor is in.
    pub fn inlines(&mut self, cursor: &mut NodeCursor<'a>) -> Vec<Inline<'a>> {
        let mut inlines = Vec::new();

        while let Some(node) = cursor.peek_inside().filter(|node| !starts_block(node)) {
            cursor.advance();
            match &node.item {
                Item::Markdown(Event::Start(tag)) => {
                    inlines.push(self.tagged_inline(tag, &node.span, cursor));
                    cursor.leave();
                }
                Item::Markdown(event) => inlines.extend(self.leaf(event, &node.span)),
                Item::Formula(index) => inlines.push(self.formula_inline(*index)),
                Item::Inline(index) | Item::Block(index) => {
                    self.inline_directive(*index, &mut inlines);
                }
            }
        }
        inlines.shrink_to_fit();
        inlines
    }

    /// A directive's caption, title or note. A directive is one line, so this holds no blocks.
    pub fn phrase(&mut self, index: usize, key: &'static str) -> Vec<Inline<'a>> {
        self.inlines(&mut NodeCursor { nodes: self.chapter.phrase(index, key), at: 0 })
    }

    /// What a heading shows, without its `{#id}`.
    pub fn heading_content(&mut self, heading: &HeadingOutline) -> Vec<Inline<'a>> {
        let nodes = &self.chapter.nodes[heading.content.clone()];
        let mut inlines = self.inlines(&mut NodeCursor { nodes, at: 0 });
        if heading.has_id {
            remove_id(&mut inlines);
        }
        inlines
    }

    fn leaf(&mut self, event: &'a Event, span: &Span) -> Option<Inline<'a>> {
        match event {
            Event::Text(text) => (!text.is_empty()).then_some(Inline::Text(text)),
            Event::Code(code) => Some(Inline::Code(code)),
            Event::SoftBreak => Some(Inline::SoftBreak),
            Event::HardBreak => Some(Inline::HardBreak),
            Event::TaskListMarker(is_done) => Some(Inline::Task { is_done: *is_done }),
            Event::FootnoteReference(label) => self.footnote_mark(label),
            Event::Html(html) => Some(self.raw_line(html, span)),
            Event::InlineHtml(html) => Some(self.raw_tag(html, span)),
            // The first three are no leaves, and the parser is never asked for mathematics.
            Event::Start(_)
            | Event::End(_)
            | Event::Rule
            | Event::InlineMath(_)
            | Event::DisplayMath(_) => None,
        }
    }

    fn tagged_inline(
        &mut self,
        tag: &'a Tag,
        span: &Span,
        cursor: &mut NodeCursor<'a>,
    ) -> Inline<'a> {
        match tag {
            Tag::Link { link_type, dest_url, title, .. } => {
                let destination = match link_type {
                    LinkType::Email => Destination::Email(dest_url),
                    _ => self.destination(dest_url, span),
                };
                let content = self.inlines(cursor);
                Hyperlink { role: LinkRole::Authored, destination, title, content }.into()
            }
            Tag::Image { dest_url, title, .. } => {
                let source = self.image_source(dest_url, span);
                let alt = plain_text(&self.copy(|resolver| resolver.inlines(cursor)));
                let size = self.chapter.image_sizes.get(&span.start).map(String::as_str);
                Inline::Image(Box::new(InlineImage { source, alt, title, size }))
            }
            Tag::Strong => Inline::Styled(TextStyle::Strong, self.inlines(cursor)),
            Tag::Strikethrough => Inline::Styled(TextStyle::Struck, self.inlines(cursor)),
            _ => Inline::Styled(TextStyle::Emphasis, self.inlines(cursor)),
        }
    }

    /// Where an address leads. A dead one is reported.
    pub fn destination(&mut self, written: &'a str, span: &Span) -> Destination<'a> {
        let found = self.book.link(self.index, written);
        self.report(found, span).unwrap_or(Destination::Dead(written))
    }

    fn image_source(&mut self, written: &'a str, span: &Span) -> Destination<'a> {
        let is_strict = self.book.manuscript.settings.dead_links != Some(Strictness::Warn);

        match self.destination(written, span) {
            Destination::Page { .. } if is_strict => {
                let message = format!("`{written}` is a page, not an image");
                self.complain(Diagnostic::error(message), span);
                Destination::Dead(written)
            }
            source => source,
        }
    }
}

fn starts_block(node: &Node) -> bool {
    match &node.item {
        Item::Block(_) | Item::Markdown(Event::Rule) => true,
        Item::Markdown(Event::Start(tag)) => !matches!(
            tag,
            Tag::Emphasis | Tag::Strong | Tag::Strikethrough | Tag::Link { .. } | Tag::Image { .. }
        ),
        Item::Markdown(_) | Item::Inline(_) | Item::Formula(_) => false,
    }
}

/// Cuts the last text of a heading where its id starts, and drops the spaces before that.
fn remove_id(inlines: &mut Vec<Inline>) {
    if let Some(Inline::Text(text)) = inlines.last_mut()
        && let Some((before, _)) = text.rsplit_once("{#")
    {
        *text = before;
    }

    while let Some(Inline::Text(text)) = inlines.last_mut() {
        *text = text.trim_end();
        if !text.is_empty() {
            break;
        }
        inlines.pop();
    }
}
