//! The smallest pieces of TeX: commands, groups and arguments. Each function takes one from the
//! start of some text, and returns it with the rest.

use crate::base::text::split_while;

/// The name of a command, without its backslash. As in TeX, spaces after a word are dropped.
pub fn command(text: &str) -> Option<(&str, &str)> {
    let named = text.strip_prefix('\\')?;
    match split_while(named, |c| c.is_ascii_alphabetic()) {
        ("", _) => Some(named.split_at(named.ceil_char_boundary(1))),
        (name, rest) => Some((name, rest.trim_start())),
    }
}

/// What is inside a group. One that is never closed runs to the end.
pub fn group(text: &str) -> Option<(&str, &str)> {
    let inside = text.strip_prefix('{')?;
    Some(up_to(inside, "}").unwrap_or((inside, "")))
}

/// An argument in square brackets. One that is never closed runs to the end.
pub fn option(text: &str) -> Option<(&str, &str)> {
    let inside = text.trim_start().strip_prefix('[')?;
    Some(up_to(inside, "]").unwrap_or((inside, "")))
}

/// The inside of a group, a command or one character. It is empty if a group ends first.
pub fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    if let Some(found) = group(text) {
        return found;
    }

    match command(text) {
        Some((name, rest)) => (&text[..name.len() + 1], rest),
        None if text.starts_with('}') => ("", text),
        None => text.split_at(text.ceil_char_boundary(1)),
    }
}

/// What comes before a closer that is outside all braces, and what comes after it.
pub fn up_to<'a>(text: &'a str, closer: &str) -> Option<(&'a str, &'a str)> {
    let mut depth = 0usize;
    let mut chars = text.char_indices();

    while let Some((at, c)) = chars.next() {
        if depth == 0
            && let Some(rest) = text[at..].strip_prefix(closer)
        {
            return Some((&text[..at], rest));
        }
        match c {
            '\\' => drop(chars.next()),
            '{' => depth += 1,
            '}' => depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    None
}
