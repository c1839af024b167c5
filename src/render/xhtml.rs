//! Turns a page of HTML into the XHTML that EPUB allows.

use super::parsed_html::{HtmlEvent, events};
use crate::base::text::{escape, put};
use html5ever::{Attribute, QualName, ns};
use std::collections::BTreeSet;

const VOID_ELEMENTS: [&str; 11] =
    ["br", "hr", "img", "input", "col", "source", "track", "wbr", "area", "embed", "meta"];

/// Elements that HTML has given up, with the element and the style that say the same.
const OLD_ELEMENTS: [(&str, &str, &str); 5] = [
    ("center", "div", "text-align: center"),
    ("font", "span", ""),
    ("big", "span", "font-size: larger"),
    ("strike", "s", ""),
    ("tt", "code", ""),
];

/// The same for attributes, with the property of each that has one.
const OLD_ATTRIBUTES: [(&str, &str); 9] = [
    ("align", "text-align"),
    ("valign", "vertical-align"),
    ("bgcolor", "background"),
    ("color", "color"),
    ("face", "font-family"),
    ("border", ""),
    ("cellpadding", ""),
    ("cellspacing", ""),
    ("nowrap", ""),
];

/// Browsers allow these on any element, but EPUB has MathML 3, in which few take them.
const STYLE_ATTRIBUTES: [&str; 2] = ["scriptlevel", "displaystyle"];

/// The body of a page.
#[derive(Default)]
pub struct Xhtml {
    pub markup: String,
    /// What a reader must support to show it, as a package's manifest words it.
    pub properties: BTreeSet<&'static str>,
    /// Whether some image has no text in its place.
    pub lacks_alt_text: bool,
}

impl Xhtml {
    /// Reads HTML as a browser does, so any of it gives well-formed XML.
    pub fn of(html: &str) -> Self {
        let mut xhtml = Self::default();
        let mut open: Vec<QualName> = Vec::new();

        for event in events(html) {
            match event {
                HtmlEvent::Text(text) => xhtml.markup += &escape(&text),
                HtmlEvent::Open(name, attributes) => {
                    let is_foreign = open.last().map_or(&ns!(html), |outer| &outer.ns) != &name.ns;
                    xhtml.open(&name, &attributes, is_foreign);
                    open.push(name);
                }
                HtmlEvent::Close(name) => {
                    open.pop();
                    if !is_void(&name) {
                        put!(xhtml.markup, "</{}>", allowed_element(&name).0);
                    }
                }
            }
        }
        xhtml
    }

    fn open(&mut self, name: &QualName, attributes: &[Attribute], is_foreign: bool) {
        let (element, style) = allowed_element(name);
        let has = |wanted: &str| attributes.iter().any(|own| &*own.name.local == wanted);
        self.lacks_alt_text |= element == "img"
            && !attributes.iter().any(|own| &*own.name.local == "alt" && !own.value.is_empty());
        self.properties.extend(match element {
            "svg" => Some("svg"),
            "math" => Some("mathml"),
            "script" | "form" => Some("scripted"),
            _ => None,
        });

        put!(self.markup, "<{element}");
        if is_foreign {
            put!(self.markup, " xmlns=\"{}\"", &*name.ns);
        }
        if element == "img" && !has("alt") {
            self.markup += " alt=\"\"";
        }

        let mut styles = vec![style.to_string()];
        for Attribute { name: key, value } in attributes {
            let old =
                OLD_ATTRIBUTES.iter().find(|old| old.0 == &*key.local && name.ns == ns!(html));
            match old {
                Some((_, "")) => {}
                Some((_, property)) => styles.push(format!("{property}: {value}")),
                None if &*key.local == "name" && element == "a" && has("id") => {}
                None if &*key.local == "style" => styles.push(value.to_string()),
                None => self.attribute(name, key, value),
            }
        }

        styles.retain(|style| !style.is_empty());
        if !styles.is_empty() {
            put!(self.markup, " style=\"{}\"", escape(&styles.join("; ")));
        }
        self.markup += if is_void(name) { "/>" } else { ">" };
    }

    fn attribute(&mut self, element: &QualName, key: &QualName, value: &str) {
        let name = match (&*element.local, &*key.local) {
            ("a", "name") => "id",
            ("font", _) | (_, "xmlns") => return,
            ("math" | "mstyle" | "mtable", "displaystyle") | ("mstyle", "scriptlevel") => {
                &key.local
            }
            (_, name) if STYLE_ATTRIBUTES.contains(&name) => return,
            (_, name) => name,
        };

        let prefix = match key.ns {
            ns!(xlink) => "xlink:",
            ns!(xml) => "xml:",
            ns!() if is_xml_name(name) || name == "epub:type" => "",
            _ => return,
        };
        put!(self.markup, " {prefix}{name}=\"{}\"", escape(value));
    }
}

/// An element that EPUB knows, and any style that it needs to look as this one does.
fn allowed_element(name: &QualName) -> (&str, &'static str) {
    match OLD_ELEMENTS.iter().find(|old| old.0 == &*name.local) {
        Some(&(_, element, style)) => (element, style),
        None if is_xml_name(&name.local) => (&name.local, ""),
        None => ("span", ""),
    }
}

fn is_void(name: &QualName) -> bool {
    name.ns == ns!(html) && VOID_ELEMENTS.contains(&&*name.local)
}

fn is_xml_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && name.chars().all(|c| c.is_ascii_alphanumeric() || "-_.".contains(c))
}
