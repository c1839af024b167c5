//! Blocks between colons, as in Pandoc and Quarto: `::: {.callout-note}` and `::: {#thm-euler}`.

use super::fences::{FencedBlock, without_blank_ends};
use super::lines::{TextLine, trimmed};
use super::names;
use super::rewrite::{Opening, Rewrite};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;
use crate::syntax::markdown::attributes::Attributes;

/// Rewords a block, unless what follows its colons is neither attributes nor a name.
pub fn div<'a>(block: &FencedBlock<'a>) -> Option<Rewrite<'a>> {
    let text = block.text;
    let (attributes, mut title) = head(block)?;
    let mut body = without_blank_ends(&block.body);
    let mut rewrite = Rewrite::of_block(text, &block.opener, block.end);

    let mut classes = attributes.classes.iter().map(|class| class.trim_start_matches("callout-"));
    let name = attributes.id.and_then(names::of_id).or(classes.find(|name| names::is_known(name)));
    let has_prefix = |prefix| attributes.id.is_some_and(|id| id.starts_with(prefix));

    if let Some(name) = name {
        if title.is_empty()
            && let Some((first, rest)) = body.split_first()
            && let Some(heading) = first.heading_words()
        {
            (title, body) = (heading, rest);
        }
        let opening = Opening { id: attributes.id, ..names::opening(name, text, title) };
        rewrite.open(&opening).keep_lines(body).close();
    } else if has_prefix("fig-") || has_prefix("tbl-") {
        captioned(&mut rewrite, block, attributes.id, has_prefix("tbl-"));
    } else {
        if let Some(id) = attributes.id {
            rewrite.anchor(id).new_line().new_line();
        }
        rewrite.bold_title(title).keep_lines(body);
        if let Some(class) = attributes.classes.first() {
            let message = format!("`::: {{.{class}}}` shows its content as plain Markdown");
            rewrite.warn(Diagnostic::warning(message).help("see the manual on moving in"));
        }
    }
    Some(rewrite)
}

/// The attributes and the title, from `{.class title="Title"}` or from `class Title`.
fn head<'a>(block: &FencedBlock<'a>) -> Option<(Attributes<'a>, Span)> {
    let (text, info) = (block.text, &block.info);
    if let Some(attributes) = Attributes::at(text, info.start) {
        let title = attributes.span("title").or(attributes.span("name")).unwrap_or(0..0);
        return (attributes.end == info.end).then_some((attributes, title));
    }

    let (class, rest) = split_while(&text[info.clone()], is_name_char);
    if class.is_empty() || !(rest.is_empty() || names::is_known(class)) {
        return None;
    }
    let is_bracketed = rest.starts_with('[') && rest.ends_with(']');
    let inset = usize::from(is_bracketed);
    let title = trimmed(text, info.end - rest.len() + inset..info.end - inset);
    Some((Attributes::of_class(class), title))
}

/// A figure or table, whose last paragraph is its caption.
fn captioned(rewrite: &mut Rewrite, block: &FencedBlock, id: Option<&str>, is_table: bool) {
    let body = without_blank_ends(&block.body);
    let is_words = |line: &TextLine| !line.words().starts_with(['!', '|', '`', ':', '<']);
    let gap = body.iter().rposition(TextLine::is_blank);
    let gap = gap.filter(|&gap| body[gap..].iter().all(is_words)).unwrap_or(body.len());
    let (content, caption) = body.split_at(gap);

    let starts_with_table = content.get(1).is_some_and(|line| line.words().contains("-|"))
        || content.get(1).is_some_and(|line| line.words().starts_with('|'));
    let is_group = !(is_table && starts_with_table);
    let kind = if is_group { "figures" } else { "table" };

    let title = caption.iter().skip(1).map(|line| block.words_of(line)).collect();
    rewrite.open(&Opening { kind, id, title, ..Opening::default() }).keep_lines(content);
    if is_group {
        rewrite.close();
    }
}
