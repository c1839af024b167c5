//! The two ways to give a heading or a formula an id: `{#id}` after it, and `\label{id}` in it.

use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;

/// The first `\command{argument}` in some TeX: all of it, and the argument.
pub fn tex_argument(tex: &str, command: &str) -> Option<(Span, Span)> {
    let at = tex.find(&format!("{command}{{"))?;
    let start = at + command.len() + 1;
    let end = start + tex[start..].find('}')?;
    Some((at..end + 1, start..end))
}

/// The id in text that starts with `#`, and what comes after it.
pub fn split_id(text: &str) -> Option<(&str, &str)> {
    let (id, rest) = split_while(text.strip_prefix('#')?, |c| is_name_char(c) || c == ':');
    (!id.is_empty()).then_some((id, rest))
}

/// The id in text that starts `{#id}`.
pub fn attribute_id(text: &str) -> Option<&str> {
    let (id, rest) = split_id(text.strip_prefix('{')?)?;
    rest.starts_with('}').then_some(id)
}

/// Another tool's label as an id: `thm:euler` is `thm-euler`.
pub fn plain_id(label: &str) -> String {
    label.replace(|c| !is_name_char(c), "-")
}
