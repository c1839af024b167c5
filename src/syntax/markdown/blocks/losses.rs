//! Text that Markdown would drop without a word.

use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;
use crate::syntax::markdown::node::Node;
use pulldown_cmark::{Event, TagEnd};

/// Reports surplus cells, undefined footnotes, and text after an open comment or box.
pub fn losses(nodes: &[Node], text: &str) -> Vec<Diagnostic> {
    let loss = |[before, node]: &[Node; 2]| match node.event()? {
        Event::End(TagEnd::HtmlBlock) => {
            open_comment(text, &node.span).or_else(|| open_text_area(text, &node.span))
        }
        Event::End(TagEnd::TableRow) => surplus_cells(text, before.span.end..node.span.end),
        _ if node.is_lone_bracket() => undefined_footnote(text, node.span.start),
        _ => None,
    };
    nodes.array_windows().filter_map(loss).collect()
}

fn open_comment(text: &str, html: &Span) -> Option<Diagnostic> {
    let at = html.start + text[html.clone()].rfind("<!--")?;
    if text[at..].contains("-->") {
        return None;
    }

    let message = "this comment is never closed, and would hide the rest of the page";
    Some(Diagnostic::error(message).at(at..at + "<!--".len()))
}

/// A blank line ends a block of HTML, and the Markdown after it would be shown in the box as HTML.
fn open_text_area(text: &str, html: &Span) -> Option<Diagnostic> {
    let at = html.start + text[html.clone()].rfind("<textarea")?;
    let is_hidden = ["<!--", "<script"].iter().any(|tag| text[html.start..at].contains(tag));
    if is_hidden || text[at..html.end].contains("</textarea") {
        return None;
    }

    let warning = Diagnostic::warning("this box is still open where its block of HTML ends");
    Some(warning.at(at..at + "<textarea".len()).help("put a blank line before it, and close it"))
}

/// `rest` is what a row has after the last cell that is shown.
fn surplus_cells(text: &str, rest: Span) -> Option<Diagnostic> {
    if !text.get(rest.clone())?.contains(|c: char| c != '|' && !c.is_whitespace()) {
        return None;
    }

    let warning = Diagnostic::warning("this row has more cells than the table's header");
    Some(warning.at(rest).help("the surplus is not shown; write `\\|` for a pipe inside a cell"))
}

/// `at` is a bracket that Markdown made nothing of.
fn undefined_footnote(text: &str, at: usize) -> Option<Diagnostic> {
    let (label, rest) = split_while(text[at..].strip_prefix("[^")?, is_name_char);
    let is_escaped = text[..at].ends_with('\\');
    if is_escaped || label.is_empty() || !rest.starts_with(']') {
        return None;
    }

    let warning = Diagnostic::warning(format!("footnote `{label}` is not defined"))
        .at(at..at + "[^]".len() + label.len())
        .help(format!("define it on a line that starts `[^{label}]:`"));
    Some(warning)
}
