//! Finds attributes in an author's raw HTML.

use crate::base::source::Span;

/// An attribute of a tag.
pub struct RawAttribute {
    /// In lower case.
    pub name: &'static str,
    /// Without its quotes.
    pub value: Span,
}

/// The attributes with some names, in order. The HTML may start in the middle of a tag.
pub fn find(html: &str, names: &[&'static str]) -> Vec<RawAttribute> {
    let mut found: Vec<RawAttribute> = Vec::new();
    if html.starts_with("<!--") {
        return found;
    }

    let mut is_in_tag = true;
    for (at, sign) in html.match_indices(['<', '>', '=']) {
        if sign != "=" {
            is_in_tag = sign == "<" && html[at + 1..].starts_with(char::is_alphabetic);
            continue;
        }

        let is_in_value = found.last().is_some_and(|last| at + 1 < last.value.end);
        if is_in_tag
            && !is_in_value
            && let Some(name) = name_before(&html[..at], names)
            && let Some(value) = value_from(html, at + 1)
        {
            found.push(RawAttribute { name, value });
        }
    }
    found
}

fn name_before(before: &str, names: &[&'static str]) -> Option<&'static str> {
    let rest = before.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let written = &before[rest.len()..];
    let name = names.iter().find(|name| name.eq_ignore_ascii_case(written))?;
    rest.ends_with(char::is_whitespace).then_some(name)
}

fn value_from(html: &str, start: usize) -> Option<Span> {
    match html[start..].chars().next()? {
        quote @ ('"' | '\'') => Some(start + 1..start + 1 + html[start + 1..].find(quote)?),
        _ => Some(start..start + html[start..].find([' ', '>', '\n'])?),
    }
}
