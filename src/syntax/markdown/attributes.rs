//! Attributes in braces, as Pandoc and MkDocs write them: `{#id .class key="value"}`.

use super::node::{Node, erase};
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;
use pulldown_cmark::{Event, TagEnd};
use std::collections::HashMap;

const MOST_BYTES: usize = 2000;

/// Keys that are no part of a sum such as `{x=1}`.
const KEYS: [&str; 12] = [
    "width", "height", "style", "target", "rel", "lang", "title", "align", "loading", "class",
    "number", "alt",
];

/// One pair of braces.
#[derive(Default)]
pub struct Attributes<'a> {
    text: &'a str,
    pub id: Option<&'a str>,
    pub classes: Vec<&'a str>,
    values: Vec<(&'a str, Span)>,
    /// After the closing brace.
    pub end: usize,
}

impl<'a> Attributes<'a> {
    /// Those that open at an offset, if there are any.
    pub fn at(text: &'a str, start: usize) -> Option<Self> {
        let limit = text.floor_char_boundary(start + MOST_BYTES);
        let inside = text[start..limit].strip_prefix('{')?;
        let mut rest = inside.strip_prefix(':').unwrap_or(inside).trim_start_matches(' ');
        if rest.starts_with('}') {
            return None;
        }

        let mut attributes = Self { text, ..Self::default() };
        while !rest.starts_with('}') {
            rest = attributes.read_one(rest, limit)?.trim_start_matches([' ', ',']);
        }
        Some(Self { end: limit - rest.len() + 1, ..attributes })
    }

    /// One class and nothing else.
    pub fn of_class(class: &'a str) -> Self {
        Self { classes: vec![class], ..Self::default() }
    }

    /// Reads the first attribute of `rest`, which ends at `limit`, and returns what follows it.
    fn read_one(&mut self, rest: &'a str, limit: usize) -> Option<&'a str> {
        let name = |text: &'a str| {
            let (name, after) = split_while(text, |c| is_name_char(c) || c == ':' || c == '.');
            (!name.is_empty()).then_some((name, after))
        };

        if let Some(rest) = rest.strip_prefix('#') {
            let (id, after) = name(rest)?;
            self.id = Some(id);
            return Some(after);
        }
        if let Some(rest) = rest.strip_prefix('.') {
            let (class, after) = name(rest).filter(|_| rest.starts_with(char::is_alphabetic))?;
            self.classes.push(class);
            return Some(after);
        }

        let (key, after) = name(rest)?;
        if key == "-" {
            self.classes.push("unnumbered");
            return Some(after);
        }
        let written = after.strip_prefix('=')?;
        let (value, length) = value_in(written)?;
        let start = limit - written.len();
        self.values.push((key, start + value.start..start + value.end));
        Some(&written[length..])
    }

    /// Where the value of a key is.
    pub fn span(&self, key: &str) -> Option<Span> {
        self.values.iter().find(|(own, _)| *own == key).map(|(_, value)| value.clone())
    }

    /// The value of a key.
    pub fn get(&self, key: &str) -> Option<&'a str> {
        self.span(key).map(|value| &self.text[value])
    }

    /// False for what may as well be a set, such as `{x=1}`.
    pub fn are_plainly_markup(&self) -> bool {
        let is_known =
            |(key, _): &(&str, Span)| KEYS.contains(key) || key.len() > 4 && key.contains('-');
        self.id.is_some() || !self.classes.is_empty() || self.values.iter().any(is_known)
    }
}

/// The value that text starts with, and how long it is with its quotes.
fn value_in(text: &str) -> Option<(Span, usize)> {
    let Some(quote) = text.chars().next().filter(|c| matches!(c, '"' | '\'')) else {
        let end = text.find([' ', ',', '}', '\n'])?;
        return Some((0..end, end));
    };

    let line = text.lines().next()?;
    let closes = |&(at, _): &(usize, &str)| {
        at > 0 && !line[..at].ends_with('\\') && line[at + 1..].starts_with([' ', ',', '}'])
    };
    let (end, _) = line.match_indices(quote).find(closes)?;
    Some((1..end, end + 1))
}

/// Takes the attributes after images out of the text. Returns the size that they ask for, as CSS,
/// by where the image starts.
pub fn take_image_sizes(nodes: &mut [Node], text: &str) -> HashMap<usize, String> {
    let mut sizes = HashMap::new();
    for k in 0..nodes.len() {
        let image = nodes[k].span.clone();
        if nodes[k].event() == Some(&Event::End(TagEnd::Image))
            && let Some(attributes) = Attributes::at(text, image.end)
            && attributes.are_plainly_markup()
            && attributes.id.is_none()
        {
            erase(&mut nodes[k + 1..], image.end..attributes.end);

            // With both, a narrow page would squeeze the picture out of shape.
            let size = |key| Some(format!("{key}: {}", css_length(attributes.get(key)?)?));
            sizes.extend(size("width").or(size("height")).map(|size| (image.start, size)));
        }
    }
    sizes
}

fn css_length(written: &str) -> Option<String> {
    let (number, unit) = split_while(written, |c| c.is_ascii_digit() || c == '.');
    number.parse::<f64>().ok()?;
    match unit {
        "" => Some(format!("{number}px")),
        "%" | "px" | "em" | "rem" | "cm" | "mm" | "in" | "pt" => Some(written.into()),
        _ => None,
    }
}
