//! Markdown with directives and mathematics in it.
//!
//! The Markdown parser would read `<<ref a>>` as HTML, `a*b*c` as emphasis and a pipe as the end of a
//! cell. So each island is found first, and masked by filler of the same length; the masked text is
//! parsed; and the masks are taken out of the events again. Every span stays exact.

pub mod blocks;
mod false_tags;
pub mod foreign;
mod islands;
mod shield;

pub use false_tags::CodeTracker;

use super::directive::{Directive, is_name_char};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use islands::{Island, Scanner};
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

const MAX_RUN: usize = 1000;
const MASK: u8 = 1;
const FILLER: u8 = 2;
/// Punctuation that opens no block, and lets emphasis open right after it.
const PHRASE_MARK: &str = ";";
const MASK_CHARS: [char; 2] = [MASK as char, FILLER as char];

#[derive(Debug, Clone)]
pub enum Item {
    Markdown(Event<'static>),
    /// A directive in a line of text, by its place in [`Islands::directives`].
    Inline(usize),
    /// A directive that stands alone.
    Block(usize),
    Formula(usize),
}

#[derive(Debug, Clone)]
pub struct Node {
    pub item: Item,
    pub span: Span,
}

#[derive(Debug, Clone)]
pub struct Formula {
    pub tex: Span,
    pub display: bool,
    /// How many block quotes hold it, whose `>` marks are not TeX.
    pub quoted: usize,
    pub directives: std::ops::Range<usize>,
    /// From `{#id}` after it, or `\label{id}` in it.
    pub id: Option<Span>,
}

/// The directives and formulas of one source, its captions included.
#[derive(Debug, Default)]
pub struct Islands {
    pub directives: Vec<Directive>,
    pub formulas: Vec<Formula>,
}

pub struct Reader<'a> {
    pub text: &'a str,
    pub kinds: &'a [&'a str],
    pub smart_punctuation: bool,
    pub islands: Islands,
    pub problems: Vec<Diagnostic>,
}

impl Reader<'_> {
    fn options(&self) -> Options {
        let usual = Options::ENABLE_TABLES
            | Options::ENABLE_FOOTNOTES
            | Options::ENABLE_STRIKETHROUGH
            | Options::ENABLE_TASKLISTS;
        if self.smart_punctuation { usual | Options::ENABLE_SMART_PUNCTUATION } else { usual }
    }

    /// A caption or note: inline Markdown, in which HTML is text. The quote or `=`
    /// before it is read as filler, so that "1. Nf3" does not start a list.
    pub fn phrase(&mut self, span: Span) -> Vec<Node> {
        let lead = self.text.floor_char_boundary(span.start.saturating_sub(1));
        let mut nodes = self.read(lead..span.end, span.start);
        erase(&mut nodes, lead..span.start);
        nodes.retain(|node| {
            !matches!(
                node.item,
                Item::Markdown(Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
            )
        });
        // A phrase is parsed alone, so its footnote marks come as text.
        for k in 0..nodes.len() {
            let start = nodes[k].span.start;
            let label = self.text[start..span.end.max(start)]
                .strip_prefix("[^")
                .and_then(|rest| rest.split_once(']'))
                .map(|(label, _)| label);
            let is_mark =
                matches!(&nodes[k].item, Item::Markdown(Event::Text(text)) if &**text == "[");
            if let Some(label) =
                label.filter(|label| is_mark && self.text.contains(&format!("[^{label}]:")))
            {
                erase(&mut nodes[k..], start..start + label.len() + 3);
                nodes[k].item = Item::Markdown(Event::FootnoteReference(label.to_string().into()));
            }
        }
        for node in &mut nodes {
            if let Item::Markdown(Event::InlineHtml(html)) = &node.item {
                node.item = Item::Markdown(Event::Text(html.clone()));
            }
        }
        nodes
    }

    pub fn document(&mut self, span: Span) -> Vec<Node> {
        // The parser would take such a run in its stride, but at a great cost in memory.
        let runs = self.text.as_bytes()[span.clone()]
            .chunk_by(|a, b| a == b)
            .scan(span.start, |at, run| Some((std::mem::replace(at, *at + run.len()), run)));
        if let Some((at, _)) =
            runs.into_iter().find(|(_, run)| run.len() > MAX_RUN && b"[({<>".contains(&run[0]))
        {
            self.problems.push(
                Diagnostic::error(format!(
                    "these brackets are nested deeper than the limit of {MAX_RUN}"
                ))
                .at(at..at + 1),
            );
            return Vec::new();
        }
        self.read(span.clone(), span.start)
    }

    /// The masked text of `span`, and its islands in order. Whatever comes before `from` is filler.
    fn mask(&self, span: &Span, from: usize) -> (String, Vec<(Span, Island)>) {
        let mut masked = self.text[span.clone()].replace(MASK_CHARS, " ");
        masked.replace_range(..from - span.start, &PHRASE_MARK.repeat(from - span.start));
        if !["<<", "$", "\\(", "\\["].iter().any(|mark| masked.contains(mark)) {
            return (masked, Vec::new());
        }
        let (mut shielded, mut retried) = (masked.clone(), false);
        loop {
            let shields = shield::find(&shielded, span.start, self.options());
            let islands =
                Scanner { text: &self.text[..span.end], kinds: self.kinds, shields: &shields }
                    .islands(from);
            let mut bytes = masked.clone().into_bytes();
            for (island, _) in &islands {
                bytes[island.start - span.start..island.end - span.start].fill(FILLER);
                bytes[island.start - span.start] = MASK;
            }
            shielded = String::from_utf8(bytes).unwrap_or_default();
            // A lone backtick in a directive pairs with a later one and misplaces the code after it.
            let misled = islands
                .iter()
                .any(|(island, _)| self.text[island.clone()].matches('`').count() % 2 == 1);
            if !misled || std::mem::replace(&mut retried, true) {
                return (shielded, islands);
            }
        }
    }

    fn read(&mut self, span: Span, from: usize) -> Vec<Node> {
        let (masked, islands) = self.mask(&span, from);
        let mut islands =
            islands.into_iter().map(|(span, island)| (span, Some(island))).collect::<Vec<_>>();
        let (mut nodes, mut quoted) = (Vec::new(), 0);
        for (event, range) in Parser::new_ext(&masked, self.options()).into_offset_iter() {
            let at = span.start + range.start..span.start + range.end;
            let (text, wrap): (&str, fn(CowStr<'static>) -> Event<'static>) = match &event {
                Event::Text(text) if text.contains(MASK_CHARS) => (text, Event::Text),
                Event::Html(html) if html.contains(MASK_CHARS) => (html, Event::Html),
                _ => {
                    quoted += usize::from(matches!(event, Event::Start(Tag::BlockQuote(_))));
                    quoted -= usize::from(matches!(event, Event::End(TagEnd::BlockQuote(_))));
                    nodes.push(Node { item: Item::Markdown(event.into_static()), span: at });
                    continue;
                }
            };
            let mut next = islands.partition_point(|(island, _)| island.start < at.start);
            let mut start = at.start;
            for (k, piece) in text.split(MASK_CHARS[0]).enumerate() {
                if let Some((span, island)) =
                    islands.get_mut(next).filter(|(span, _)| k > 0 && span.start < at.end)
                {
                    let item = island.take().and_then(|island| self.keep(island, quoted));
                    nodes.extend(item.map(|item| Node { item, span: span.clone() }));
                    (next, start) = (next + 1, span.end);
                }
                let piece = piece.trim_start_matches(MASK_CHARS[1]);
                if !piece.is_empty() {
                    nodes.push(Node {
                        item: Item::Markdown(wrap(piece.to_string().into())),
                        span: start..start + piece.len(),
                    });
                }
            }
        }
        for (span, island) in islands {
            self.problems.extend(island.map(|island| match island {
                Island::Broken(error) => error,
                _ => {
                    Diagnostic::error("Markdown leaves no place for this directive or formula").at(span).help(
                        "move it out of the link's label or the surplus table cell, or escape it with `\\`",
                    )
                }
            }));
        }
        false_tags::defuse(&mut nodes, self.text, self.kinds, &mut self.problems);
        self.label_formulas(&mut nodes);
        nodes
    }

    fn keep(&mut self, island: Island, quoted: usize) -> Option<Item> {
        let first = self.islands.directives.len();
        match island {
            Island::Broken(error) => {
                self.problems.push(error);
                None
            }
            Island::Directive(directive) => {
                self.islands.directives.push(directive);
                Some(Item::Inline(first))
            }
            Island::Formula { tex, display, directives } => {
                self.islands.directives.extend(directives);
                let label = tex_argument(&self.text[tex.clone()], "\\label")
                    .map(|(_, id)| tex.start + id.start..tex.start + id.end);
                if let Some((at, _)) = self.text[tex.clone()].match_indices("\\label{").nth(1) {
                    self.problems.push(
                        Diagnostic::error("a formula has one number, so it takes one label")
                            .at(tex.start + at..tex.start + at + "\\label".len())
                            .help("make each labelled line a formula of its own"),
                    );
                }
                let directives = first..self.islands.directives.len();
                self.islands.formulas.push(Formula { tex, display, quoted, directives, id: label });
                Some(Item::Formula(self.islands.formulas.len() - 1))
            }
        }
    }

    /// Takes the `{#id}` that follows a displayed formula out of the text.
    fn label_formulas(&mut self, nodes: &mut [Node]) {
        for k in 0..nodes.len() {
            let Item::Formula(formula) = nodes[k].item else { continue };
            let after = self.text[nodes[k].span.end..].trim_start_matches(' ');
            if let Some(id) = attribute_id(after).filter(|_| self.islands.formulas[formula].display)
            {
                let start = self.text.len() - after.len() + 2;
                self.islands.formulas[formula].id = Some(start..start + id.len());
                let cut = nodes[k].span.end..start + id.len() + 1;
                erase(&mut nodes[k + 1..], cut);
            }
        }
    }
}

/// The first `\command{argument}` in some TeX: all of it, and the argument.
pub fn tex_argument(tex: &str, command: &str) -> Option<(Span, Span)> {
    let at = tex.find(&format!("{command}{{"))?;
    let start = at + command.len() + 1;
    let end = start + tex[start..].find('}')?;
    Some((at..end + 1, start..end))
}

/// The id in text that starts `{#id}`.
pub fn attribute_id(text: &str) -> Option<&str> {
    let inside = text.strip_prefix("{#")?;
    let (id, rest) = inside.split_at(inside.find(|c| !is_name_char(c) && c != ':')?);
    (!id.is_empty() && rest.starts_with('}')).then_some(id)
}

/// Removes the part of the source in `cut` from the text nodes that hold it.
pub fn erase(nodes: &mut [Node], cut: Span) {
    for Node { item, span } in nodes.iter_mut().take_while(|node| node.span.start < cut.end) {
        if let Item::Markdown(Event::Text(text)) = item
            && span.end > cut.start
        {
            let before = text.get(..cut.start.saturating_sub(span.start)).unwrap_or("");
            *text = format!("{before}{}", text.get(cut.end - span.start..).unwrap_or("")).into();
        }
    }
}
