//! Turns an author's HTML into XML.

use crate::base::text::{self, escape};

const VOID_ELEMENTS: [&str; 9] =
    ["br", "hr", "img", "input", "col", "source", "track", "wbr", "area"];

/// Browsers allow these on any element, but EPUB has MathML 3, in which only `mstyle` takes them.
const STYLE_ATTRIBUTES: [&str; 2] = [" scriptlevel=\"", " displaystyle=\""];

/// The namespace that HTML leaves out of an `<svg>`.
pub const SVG_NAMESPACE: &str = " xmlns=\"http://www.w3.org/2000/svg\"";
/// The same for a `<math>`.
pub const MATHML_NAMESPACE: &str = " xmlns=\"http://www.w3.org/1998/Math/MathML\"";

/// Closes empty elements, names namespaces and spells out entities. Anything else that XML forbids
/// is left for validation to find.
pub fn from_html(html: &str) -> String {
    let mut xml = String::with_capacity(html.len());

    for piece in html.split_inclusive('>') {
        let (text, tag) = piece.split_at(piece.rfind('<').unwrap_or(piece.len()));
        xml.push_str(text);
        push_tag(&mut xml, tag);
    }
    if xml.contains('&') { with_xml_entities(&xml) } else { xml }
}

fn push_tag(xml: &mut String, tag: &str) {
    let (opening, attributes) = tag.split_at(tag.find([' ', '\n', '>']).unwrap_or(tag.len()));
    let name = opening.trim_start_matches('<');

    xml.push_str(opening);
    match name {
        "svg" if !attributes.contains("xmlns=") => xml.push_str(SVG_NAMESPACE),
        "math" if !attributes.contains("xmlns=") => xml.push_str(MATHML_NAMESPACE),
        _ => {}
    }

    if name.starts_with('m') && name != "mstyle" {
        xml.push_str(&without_style_attributes(attributes));
    } else if VOID_ELEMENTS.contains(&name)
        && let Some(open) = attributes.strip_suffix('>').filter(|open| !open.ends_with('/'))
    {
        xml.extend([open, "/>"]);
    } else {
        xml.push_str(attributes);
    }
}

fn without_style_attributes(attributes: &str) -> String {
    let mut kept = attributes.to_string();
    for attribute in STYLE_ATTRIBUTES {
        if let Some((before, rest)) = kept.split_once(attribute) {
            let after = rest.split_once('"').map_or("", |(_, after)| after);
            kept = format!("{before}{after}");
        }
    }
    kept
}

/// XML knows only a few of HTML's entities, and no bare `&`.
fn with_xml_entities(html: &str) -> String {
    let mut pieces = html.split('&');
    let mut xml = pieces.next().unwrap_or("").to_string();

    for piece in pieces {
        let is_name = |name: &str| name.len() < 32 && !name.contains([' ', '<']);
        match piece.split_once(';').filter(|(name, _)| is_name(name)) {
            Some(("amp" | "lt" | "gt" | "quot", _)) => xml.extend(["&", piece]),
            Some((name, rest)) => {
                let decoded = text::decode_entities(&format!("&{name};"));
                xml.extend([&*escape(&decoded), rest]);
            }
            None => xml.extend(["&amp;", piece]),
        }
    }
    xml
}
