//! Writes an author's own HTML, of which LaTeX can keep the words, the images and some styles.

use super::inlines::command_of;
use super::writer::LatexWriter;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{self, put};
use crate::document::{Destination, Inline, InlineImage, RawHtml, RawPiece, TextStyle};
use crate::render::parsed_html::{HtmlEvent, events};
use html5ever::Attribute;

const STYLES: [(&str, TextStyle); 11] = [
    ("em", TextStyle::Emphasis),
    ("i", TextStyle::Emphasis),
    ("cite", TextStyle::WorkTitle),
    ("strong", TextStyle::Strong),
    ("b", TextStyle::Strong),
    ("code", TextStyle::Typewriter),
    ("kbd", TextStyle::Typewriter),
    ("sup", TextStyle::Superscript),
    ("sub", TextStyle::Subscript),
    ("del", TextStyle::Struck),
    ("s", TextStyle::Struck),
];

/// Elements whose content is not text for a reader.
const UNREAD: [&str; 8] = ["script", "math", "style", "svg", "canvas", "iframe", "video", "audio"];
/// Elements that stand on lines of their own.
const BLOCKS: [&str; 14] = [
    "p",
    "div",
    "li",
    "tr",
    "dt",
    "dd",
    "summary",
    "center",
    "blockquote",
    "pre",
    "h1",
    "h2",
    "h3",
    "h4",
];
/// Elements that say more than their words do.
const REDUCED: [&str; 3] = ["table", "ol", "pre"];
/// A tag is closed within this many inlines, or else counts as never closed.
const FARTHEST_CLOSE: usize = 200;

impl<'a> LatexWriter<'a> {
    /// Writes the HTML that some inlines start with, and says how many it took.
    pub fn raw(&mut self, inlines: &[Inline<'a>]) -> usize {
        if let Some((style, end)) = styled_run(inlines) {
            self.styled(style, &inlines[1..end]);
            return end + 1;
        }

        if let Some((name, end)) = element_among(inlines, &UNREAD) {
            self.leave_out(name);
            return end + 1;
        }

        let run: Vec<&RawHtml> = inlines.iter().map_while(as_raw).collect();
        let count =
            (1..run.len()).find(|&at| styled_run(&inlines[at..]).is_some()).unwrap_or(run.len());

        // An address stands as its place in a list, since it is resolved already.
        let mut addresses = Vec::new();
        let mut html = String::new();
        for piece in run[..count].iter().flat_map(|raw| &raw.pieces) {
            match piece {
                RawPiece::Verbatim(text) | RawPiece::Id(text) => html += text,
                RawPiece::Address { destination, .. } => {
                    html += &addresses.len().to_string();
                    addresses.push(destination);
                }
            }
        }
        self.html(&html, &addresses);
        count
    }

    fn html(&mut self, html: &str, addresses: &[&Destination<'a>]) {
        let was_in_phrase = self.place.is_in_phrase;
        let (mut unread, mut styles) = (0_usize, 0_usize);

        for event in events(html) {
            match event {
                HtmlEvent::Open(name, _) if UNREAD.contains(&&*name.local) => {
                    self.leave_out(&name.local);
                    unread += 1;
                }
                HtmlEvent::Close(name) if UNREAD.contains(&&*name.local) => unread -= 1,
                _ if unread > 0 => {}
                HtmlEvent::Text(words) => self.words(&words.replace('\n', " ")),
                HtmlEvent::Open(name, attributes) => match style_of(&name.local) {
                    Some(style) => {
                        put!(self.out, "\\{}{{", command_of(style));
                        styles += 1;
                    }
                    None => self.element(&name.local, &attributes, addresses),
                },
                HtmlEvent::Close(name) if style_of(&name.local).is_some() => {
                    self.tex("}");
                    styles -= 1;
                }
                HtmlEvent::Close(name) if BLOCKS.contains(&&*name.local) => self.end_of_block(),
                HtmlEvent::Close(_) => {}
            }
            self.place.is_in_phrase = was_in_phrase || styles > 0;
        }
    }

    fn leave_out(&mut self, name: &str) {
        if name != "style" {
            self.warn(Diagnostic::warning(format!("LaTeX leaves out this chapter's `<{name}>`")));
        }
    }

    fn element(&mut self, name: &str, attributes: &[Attribute], addresses: &[&Destination<'a>]) {
        let attribute = |key: &str| {
            attributes.iter().find(|own| &*own.name.local == key).map(|own| &*own.value)
        };
        self.target(attribute("id"));

        if REDUCED.contains(&name) || attribute("href").is_some() {
            let warning = Diagnostic::warning(format!(
                "LaTeX keeps only the words of this chapter's `<{name}>`"
            ));
            self.warn(warning.help("write it in Markdown"));
        }

        match name {
            "br" => self.line_break(),
            "td" | "th" => self.tex("\\quad "),
            "img" => {
                let source =
                    attribute("src").and_then(|own| addresses.get(own.parse::<usize>().ok()?));
                let size = attribute("width").map(|own| {
                    format!("width: {own}{}", if own.ends_with('%') { "" } else { "px" })
                });
                self.image(&InlineImage {
                    source: source.map_or(Destination::Dead(""), |own| (*own).clone()),
                    alt: text::single_spaced(attribute("alt").unwrap_or("")),
                    title: "",
                    size: size.as_deref(),
                });
            }
            _ if BLOCKS.contains(&name) => self.end_of_block(),
            _ => {}
        }
    }

    fn end_of_block(&mut self) {
        if self.place.is_in_box || self.place.is_in_phrase {
            self.tex(" ")
        } else {
            self.new_paragraph()
        }
    }
}

fn as_raw<'i, 'a>(inline: &'i Inline<'a>) -> Option<&'i RawHtml<'a>> {
    if let Inline::Raw(raw) = inline { Some(raw) } else { None }
}

/// The name in a tag, with the slash of a closing one.
fn tag_of<'a>(inline: &Inline<'a>) -> Option<&'a str> {
    let RawPiece::Verbatim(tag) = as_raw(inline)?.pieces.first()? else { return None };
    tag.strip_prefix('<').filter(|_| tag.matches('<').count() == 1)?.split(['>', ' ', '\n']).next()
}

/// One of some elements, if some inlines start with its tag, and the place of its closing tag.
fn element_among<'n>(inlines: &[Inline], names: &[&'n str]) -> Option<(&'n str, usize)> {
    let opening = tag_of(
        inlines.first().filter(|first| as_raw(first).is_some_and(|raw| raw.words.is_empty()))?,
    )?;
    let name = names.iter().find(|own| own.eq_ignore_ascii_case(opening))?;

    let closes = |inline: &Inline| {
        tag_of(inline)
            .and_then(|tag| tag.strip_prefix('/'))
            .is_some_and(|own| own.eq_ignore_ascii_case(name))
    };
    Some((name, inlines.iter().take(FARTHEST_CLOSE).position(closes)?))
}

/// The style of a tag such as `<sub>` that some inlines start with, and the place of its end.
fn styled_run(inlines: &[Inline]) -> Option<(TextStyle, usize)> {
    let (name, end) = element_among(inlines, &STYLES.map(|own| own.0))?;
    Some((style_of(name)?, end))
}

fn style_of(element: &str) -> Option<TextStyle> {
    STYLES.iter().find(|own| own.0 == element).map(|own| own.1)
}
