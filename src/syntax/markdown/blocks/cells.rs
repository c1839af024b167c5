//! The fences that are cells: those that open with `{quadrille}`.

use super::data::{Pasted, pasted};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::syntax::html::{self, HtmlTokenKind};
use crate::syntax::markdown::node::Node;
use pulldown_cmark::{CodeBlockKind, Event, Tag};

const NAME: &str = "quadrille";

/// A cell that has been found, and whose code is not yet read.
pub struct CellFence {
    /// Which nodes it takes.
    pub nodes: Span,
    /// Where it starts in its source.
    pub start: usize,
    /// What stands between `quadrille` and the closing brace. `None` unless that ends the line.
    pub options: Option<Span>,
    pub code: Pasted,
}

/// Whether what follows a fence makes it a cell.
pub fn is_cell_info(info: &str) -> bool {
    after_name(info).is_some()
}

/// What follows `{quadrille`, if some text starts so.
fn after_name(info: &str) -> Option<&str> {
    let (name, rest) = info.strip_prefix('{')?.trim_start().split_at_checked(NAME.len())?;
    let goes_on = rest.starts_with(|c: char| c.is_alphanumeric() || c == '-');
    (name.eq_ignore_ascii_case(NAME) && !goes_on).then_some(rest)
}

/// A warning for each cell that Markdown takes as part of the HTML before it.
pub fn swallowed_cells(nodes: &[Node]) -> impl Iterator<Item = Diagnostic> {
    let opens = |line: &str| {
        let line = line.trim_start();
        line.starts_with(['`', '~']) && is_cell_info(line.trim_start_matches(['`', '~', ' ']))
    };
    let is_swallowed = move |node: &&Node| match node.event() {
        Some(Event::Html(block)) if block.lines().any(opens) => html::tokens(block)
            .filter(|token| !matches!(token.kind, HtmlTokenKind::Comment))
            .any(|token| block[token.span].lines().any(opens)),
        _ => false,
    };

    nodes.iter().filter(is_swallowed).map(|node| {
        Diagnostic::warning("this cell is read as HTML, and does not run")
            .at(node.span.clone())
            .help("put a blank line before it")
    })
}

/// Whether a node opens a cell.
pub fn opens_cell(node: &Node) -> bool {
    match node.event() {
        Some(Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(info)))) => is_cell_info(info),
        _ => false,
    }
}

/// Every cell among some nodes.
pub fn cell_fences(nodes: &[Node], text: &str) -> Vec<CellFence> {
    let fence = |first: usize| {
        let (taken, code) = pasted(&nodes[first..], text)?;
        let start = nodes[first].span.start;

        let line = text[start..].lines().next()?.trim_end();
        let inside =
            after_name(&line[line.find('{')?..]).unwrap_or("").trim_start_matches([',', ' ']);
        let end = start + line.len() - 1;
        let options = inside.ends_with('}').then(|| end + 1 - inside.len()..end);

        Some(CellFence { nodes: first..first + taken.end, start, options, code })
    };
    (0..nodes.len()).filter(|&at| opens_cell(&nodes[at])).filter_map(fence).collect()
}
