//! Gives directives their place among the blocks: out of paragraphs, and with the data that follows them.

use super::{Item, Node};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::pasted::{Data, has_word};
use pulldown_cmark::{CodeBlockKind, Event, Tag, TagEnd};

/// The raw text of a fence or table. The marks of the quotes and lists around it are blanked, so spans hold.
#[derive(Debug, Clone)]
pub struct Pasted {
    pub text: String,
    pub offset: usize,
}

fn is_blank(node: &Node) -> bool {
    matches!(&node.item, Item::Markdown(Event::Text(text) | Event::Html(text)) if text.trim_matches([' ', '\t', '\u{a0}']).is_empty())
}

fn is_inline(tag: TagEnd) -> bool {
    matches!(
        tag,
        TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image
    )
}

/// Whether a line ends or begins at this node. Table cells and headings hold no blocks.
fn bounds_line(node: &Node, before: bool) -> bool {
    let holds_blocks =
        |tag: TagEnd| !is_inline(tag) && !matches!(tag, TagEnd::TableCell | TagEnd::Heading(_));
    match &node.item {
        Item::Markdown(Event::SoftBreak | Event::HardBreak | Event::Rule) => true,
        Item::Markdown(Event::Start(tag)) => {
            holds_blocks(tag.to_end()) || (!before && matches!(tag, Tag::Heading { .. }))
        }
        Item::Markdown(Event::End(tag)) => {
            holds_blocks(*tag) || (before && matches!(tag, TagEnd::Heading(_)))
        }
        Item::Markdown(Event::Html(html)) if before => html.ends_with('\n'),
        Item::Markdown(Event::Html(html)) => html.trim_start_matches(' ').starts_with('\n'),
        _ => false,
    }
}

/// Turns the directives on lines that hold nothing else into blocks, and splits their paragraphs around them.
pub fn lift(mut nodes: Vec<Node>, can_stand_alone: impl Fn(usize) -> bool) -> Vec<Node> {
    let (mut inline_depth, mut at, mut lifted) = (0, 0, false);
    while at < nodes.len() {
        let fits = |node: &&Node| {
            is_blank(node) || matches!(node.item, Item::Inline(index) if can_stand_alone(index))
        };
        let end = at + nodes[at..].iter().take_while(fits).count();
        let is_line = at > 0
            && bounds_line(&nodes[at - 1], true)
            && nodes.get(end).is_some_and(|node| bounds_line(node, false));
        for node in nodes[at..end].iter_mut().filter(|_| is_line && inline_depth == 0) {
            if let Item::Inline(index) = node.item {
                (node.item, lifted) = (Item::Block(index), true);
            }
        }
        match nodes.get(end).map(|node| &node.item) {
            Some(Item::Markdown(Event::Start(tag)))
                if is_inline(tag.to_end()) || matches!(tag, Tag::Heading { .. }) =>
            {
                inline_depth += 1
            }
            Some(Item::Markdown(Event::End(tag)))
                if is_inline(*tag) || matches!(tag, TagEnd::Heading(_)) =>
            {
                inline_depth -= 1
            }
            _ => {}
        }
        at = end + 1;
    }
    if lifted { split_paragraphs(nodes) } else { nodes }
}

fn split_paragraphs(nodes: Vec<Node>) -> Vec<Node> {
    let mut split: Vec<Node> = Vec::with_capacity(nodes.len());
    // A paragraph opens only once it has text.
    let (mut inside, mut open) = (false, false);
    for node in nodes {
        let is_gap = is_blank(&node)
            || matches!(node.item, Item::Markdown(Event::SoftBreak | Event::HardBreak));
        let mark =
            |event| Node { item: Item::Markdown(event), span: node.span.start..node.span.start };
        match node.item {
            Item::Markdown(Event::Start(Tag::Paragraph)) => inside = true,
            Item::Markdown(Event::End(TagEnd::Paragraph)) | Item::Block(_) => {
                split
                    .extend(std::mem::take(&mut open).then(|| mark(Event::End(TagEnd::Paragraph))));
                if matches!(node.item, Item::Block(_)) {
                    split.push(node);
                } else {
                    inside = false;
                }
            }
            _ if is_gap
                && !open
                && (inside || matches!(split.last(), Some(Node { item: Item::Block(_), .. }))) => {}
            _ => {
                split.extend(
                    (inside && !std::mem::replace(&mut open, true))
                        .then(|| mark(Event::Start(Tag::Paragraph))),
                );
                split.push(node);
            }
        }
    }
    split
}

/// The fence or table that `nodes` start with, after any end of paragraph: which nodes it takes, and its text.
pub fn pasted(nodes: &[Node], text: &str) -> Option<(Span, Pasted)> {
    let first =
        usize::from(matches!(nodes.first()?.item, Item::Markdown(Event::End(TagEnd::Paragraph))));
    let Node {
        item:
            Item::Markdown(Event::Start(tag @ (Tag::CodeBlock(_) | Tag::Table(_) | Tag::HtmlBlock))),
        span,
    } = nodes.get(first)?
    else {
        return None;
    };
    let last = nodes.iter().position(
        |node| matches!(node.item, Item::Markdown(Event::End(end)) if end == tag.to_end()),
    )?;
    let raw = &text[span.clone()];
    if *tag == Tag::HtmlBlock
        && !raw.trim_start().get(..6).is_some_and(|start| start.eq_ignore_ascii_case("<table"))
    {
        return None;
    }
    let mut kept: Vec<u8> =
        raw.bytes().map(|byte| if byte == b'\n' { byte } else { b' ' }).collect();
    for Node { item, span: part } in &nodes[first + 1..last] {
        let is_data = match item {
            Item::Markdown(Event::Start(Tag::TableHead | Tag::TableRow)) => true,
            _ => !matches!(tag, Tag::Table(_)),
        };
        if let Some(target) =
            kept.get_mut(part.start - span.start..part.end - span.start).filter(|_| is_data)
        {
            target.copy_from_slice(&text.as_bytes()[part.clone()]);
        }
    }
    Some((first..last + 1, Pasted { text: String::from_utf8(kept).ok()?, offset: span.start }))
}

/// Whether a block is a fence with no language and no words, which can hardly be anything but data.
pub fn is_bare_data(block: &Node, pasted: &Pasted) -> bool {
    matches!(&block.item, Item::Markdown(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(language)))) if language.is_empty())
        && is_all_figures(pasted)
}

fn is_all_figures(pasted: &Pasted) -> bool {
    pasted.text.matches(char::is_numeric).count() >= 4 && !has_word(&pasted.text)
}

/// Whether a block has numbers and no words, or reads as a square grid.
pub fn looks_like_grid(pasted: &Pasted, symbolic: bool) -> bool {
    let is_square = |(rows, columns): (usize, usize)| rows == columns && rows > 1;
    is_all_figures(pasted)
        || Data::new(&pasted.text, 0).matrix(symbolic).is_ok_and(|grid| is_square(grid.size()))
}

/// Reports what would be lost without a word: surplus cells, undefined footnotes, and text after an open comment.
pub fn losses(nodes: &[Node], text: &str) -> Vec<Diagnostic> {
    let mut warnings = Vec::new();
    for (before, node) in nodes.iter().zip(nodes.iter().skip(1)) {
        match &node.item {
            Item::Markdown(Event::End(TagEnd::HtmlBlock)) => {
                let open = text[node.span.clone()]
                    .rfind("<!--")
                    .map(|at| node.span.start + at)
                    .filter(|&at| !text[at..].contains("-->"));
                warnings.extend(open.map(|at| {
                    Diagnostic::error(
                        "this comment is never closed, and would hide the rest of the page",
                    )
                    .at(at..at + 4)
                }));
            }
            Item::Markdown(Event::End(TagEnd::TableRow)) => {
                let surplus = before.span.end..node.span.end;
                if text
                    .get(surplus.clone())
                    .is_some_and(|rest| rest.contains(|c: char| c != '|' && !c.is_whitespace()))
                {
                    let warning =
                        Diagnostic::warning("this row has more cells than the table's header")
                            .at(surplus);
                    warnings
                        .push(warning.help(
                            "the surplus is not shown; write `\\|` for a pipe inside a cell",
                        ));
                }
            }
            Item::Markdown(Event::Text(bracket))
                if &**bracket == "[" && !text[..node.span.start].ends_with('\\') =>
            {
                let label = text[node.span.start..].strip_prefix("[^").and_then(|rest| {
                    rest.split_at_checked(
                        rest.find(|c: char| !crate::syntax::directive::is_name_char(c))?,
                    )
                });
                if let Some((label, _)) =
                    label.filter(|(label, rest)| !label.is_empty() && rest.starts_with(']'))
                {
                    let warning = Diagnostic::warning(format!("footnote `{label}` is not defined"));
                    let span = node.span.start..node.span.start + label.len() + 3;
                    warnings.push(
                        warning
                            .at(span)
                            .help(format!("define it on a line that starts `[^{label}]:`")),
                    );
                }
            }
            _ => {}
        }
    }
    warnings
}
