//! Parses masked text, and puts the islands back among its events.

use super::ids::{attribute_id, tex_argument};
use super::islands::{Found, Island};
use super::mask::{FILLER, LEAD, MASK, Masked, mask, opens_suffix};
use super::node::{Formula, Islands, Item, Node, erase};
use super::{check_mark, false_tags, html_lines};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use pulldown_cmark::{CowStr, Event, Options, Parser, Tag, TagEnd};

/// What chapters have beyond CommonMark.
pub const EXTENSIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_STRIKETHROUGH)
    .union(Options::ENABLE_TASKLISTS);

/// The longest run of one bracket. The parser would take more in its stride, but at a great cost
/// in memory.
const MAX_RUN: usize = 1000;

/// Reads the parts of one source, and gathers their islands and their faults.
pub struct Reader<'a> {
    /// The whole source.
    pub text: &'a str,
    /// The names of the kinds of directive.
    pub kinds: &'a [&'a str],
    pub smart_punctuation: bool,
    pub islands: Islands,
    pub problems: Vec<Diagnostic>,
}

/// The nodes of one part, while its islands are being put back.
struct Unmasking {
    nodes: Vec<Node>,
    /// Where each island is, and the island itself until it has its place among the nodes.
    islands: Vec<(Span, Option<Island>)>,
    /// How many block quotes are open.
    quoted: usize,
    is_in_table: bool,
}

impl Reader<'_> {
    /// The text of a chapter.
    pub fn document(&mut self, span: Span) -> Vec<Node> {
        if let Some(run) = overlong_run(&self.text[span.clone()]) {
            let at = span.start + run;
            let message = format!("these brackets are nested deeper than the limit of {MAX_RUN}");
            self.problems.push(Diagnostic::error(message).at(at..at + 1));
            return Vec::new();
        }
        self.read(span.clone(), span.start)
    }

    /// A caption or note: inline Markdown, in which HTML is text.
    pub fn phrase(&mut self, span: Span) -> Vec<Node> {
        // The quote or `=` before it is read as a lead, so that "1. Nf3" does not start a list.
        let lead = self.text.floor_char_boundary(span.start.saturating_sub(1));
        let mut nodes = self.read(lead..span.end, span.start);
        erase(&mut nodes, lead..span.start);

        nodes.retain(|node| {
            !matches!(
                node.event(),
                Some(Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph))
            )
        });
        self.restore_footnote_marks(&mut nodes, span.end);
        for node in &mut nodes {
            if let Some(Event::InlineHtml(html)) = node.event() {
                node.item = Item::Markdown(Event::Text(html.clone()));
            }
        }
        nodes
    }

    /// A phrase is parsed apart from the chapter's footnotes, so its marks come as text.
    fn restore_footnote_marks(&self, nodes: &mut [Node], end: usize) {
        for k in 0..nodes.len() {
            let start = nodes[k].span.start;
            if nodes[k].is_lone_bracket()
                && let Some(rest) = self.text[start..end.max(start)].strip_prefix("[^")
                && let Some((label, _)) = rest.split_once(']')
                && self.text.contains(&format!("[^{label}]:"))
            {
                erase(&mut nodes[k..], start..start + "[^]".len() + label.len());
                nodes[k].item = Item::Markdown(Event::FootnoteReference(label.to_string().into()));
            }
        }
    }

    fn options(&self) -> Options {
        if self.smart_punctuation {
            EXTENSIONS | Options::ENABLE_SMART_PUNCTUATION
        } else {
            EXTENSIONS
        }
    }

    /// Whatever comes before `from` is only a lead.
    fn read(&mut self, span: Span, from: usize) -> Vec<Node> {
        let Masked { text, islands } = mask(self.text, &span, from, self.kinds, self.options());
        let islands = islands.into_iter().map(|Found { span, island }| (span, Some(island)));
        let mut part = Unmasking {
            nodes: Vec::new(),
            islands: islands.collect(),
            quoted: 0,
            is_in_table: false,
        };

        for (event, range) in Parser::new_ext(&text, self.options()).into_offset_iter() {
            let at = span.start + range.start..span.start + range.end;
            self.add(event, at, &mut part);
        }

        let Unmasking { nodes, islands, .. } = part;
        let mut nodes = html_lines::joined(nodes);
        for (span, island) in islands {
            self.problems.extend(island.map(|island| left_out(island, span)));
        }
        false_tags::defuse(&mut nodes, self.text, self.kinds, &mut self.problems);
        self.label_formulas(&mut nodes);
        self.problems.extend(check_mark::strays(&nodes, self.text));
        nodes
    }

    fn add(&mut self, event: Event, at: Span, part: &mut Unmasking) {
        match &event {
            Event::Text(text) if text.contains([MASK, FILLER]) => {
                return self.unmask(text, Event::Text, at, part);
            }
            Event::Html(html) if html.contains([MASK, FILLER]) => {
                return self.unmask(html, Event::Html, at, part);
            }
            Event::Start(Tag::BlockQuote(_)) => part.quoted += 1,
            Event::End(TagEnd::BlockQuote(_)) => part.quoted -= 1,
            Event::Start(Tag::Table(_)) => part.is_in_table = true,
            Event::End(TagEnd::Table) => part.is_in_table = false,
            _ => {}
        }
        part.nodes.push(Node::markdown(event.into_static(), at));
    }

    /// Adds the islands in the text of one event, and the pieces between them as such events.
    fn unmask(
        &mut self,
        text: &str,
        event_of: fn(CowStr<'static>) -> Event<'static>,
        at: Span,
        part: &mut Unmasking,
    ) {
        let mut next = part.islands.partition_point(|(island, _)| island.start < at.start);
        let mut start = at.start;

        for (k, piece) in text.split(MASK).enumerate() {
            let follows_mask = k > 0;
            if follows_mask
                && let Some((span, island)) = part.islands.get_mut(next)
                && span.start < at.end
            {
                if let Some(item) = island
                    .take()
                    .and_then(|island| self.keep(island, part.quoted, part.is_in_table))
                {
                    part.nodes.push(Node { item, span: span.clone() });
                }
                next += 1;
                start = span.end;
            }

            let mut piece = piece.trim_start_matches(FILLER);
            if follows_mask && opens_suffix(&self.text[start..]) {
                piece = piece.strip_prefix(LEAD).unwrap_or(piece);
            }
            if !piece.is_empty() {
                let event = event_of(piece.to_string().into());
                part.nodes.push(Node::markdown(event, start..start + piece.len()));
            }
        }
    }

    /// Files an island, and returns the item that refers to it.
    fn keep(&mut self, island: Island, quoted: usize, is_in_table: bool) -> Option<Item> {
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
            Island::Formula { tex, display, directives, mark } => {
                self.islands.directives.extend(directives);
                let directives = first..self.islands.directives.len();
                let (id, check) = mark.map_or((None, None), |mark| (mark.id, Some(mark.head)));
                if let Some(id) = id.clone().filter(|_| !display) {
                    self.problems
                        .push(Diagnostic::error("only a displayed formula has an id").at(id));
                }

                let id = id.or_else(|| self.tex_label(&tex));
                self.islands.formulas.push(Formula {
                    tex,
                    display,
                    quoted,
                    is_in_table,
                    directives,
                    id,
                    check,
                });
                Some(Item::Formula(self.islands.formulas.len() - 1))
            }
        }
    }

    /// The id in a formula's `\label`.
    fn tex_label(&self, span: &Span) -> Option<Span> {
        let tex = &self.text[span.clone()];
        let (_, id) = tex_argument(tex, "\\label")?;
        Some(span.start + id.start..span.start + id.end)
    }

    /// Takes the `{#id}` that follows a displayed formula out of the text.
    fn label_formulas(&mut self, nodes: &mut [Node]) {
        for k in 0..nodes.len() {
            let Item::Formula(index) = nodes[k].item else { continue };
            let formula = &mut self.islands.formulas[index];
            let end = nodes[k].span.end;
            let after = self.text[end..].trim_start_matches(' ');

            if formula.display
                && let Some(id) = attribute_id(after)
            {
                let start = self.text.len() - after.len() + "{#".len();
                formula.id = Some(start..start + id.len());
                erase(&mut nodes[k + 1..], end..start + id.len() + "}".len());
            }
        }
    }
}

/// Where a run of more than [`MAX_RUN`] of one bracket starts.
fn overlong_run(text: &str) -> Option<usize> {
    let mut at = 0;
    for run in text.as_bytes().chunk_by(|a, b| a == b) {
        if run.len() > MAX_RUN && b"[({<>".contains(&run[0]) {
            return Some(at);
        }
        at += run.len();
    }
    None
}

/// The error for an island that came out in no event.
fn left_out(island: Island, span: Span) -> Diagnostic {
    if let Island::Broken(error) = island {
        return error;
    }
    Diagnostic::error("Markdown leaves no place for this directive or formula")
        .at(span)
        .help("move it out of the link's label or the surplus table cell, or escape it with `\\`")
}
