//! Escapes what an author wrote in Markdown, as CommonMark's own examples do.

use crate::base::text::put;

/// Adds text between tags, where quotes need no escaping.
pub fn push_text(out: &mut String, text: &str) {
    if memchr::memchr3(b'&', b'<', b'>', text.as_bytes()).is_none() {
        return out.push_str(text);
    }
    for c in text.chars() {
        match c {
            '&' => out.push_str("&amp;"),
            '<' => out.push_str("&lt;"),
            '>' => out.push_str("&gt;"),
            _ => out.push(c),
        }
    }
}

/// Adds the value of an `href`. Whatever is percent-encoded already stays as it is.
pub fn push_address(out: &mut String, address: &str) {
    for byte in address.bytes() {
        match byte {
            b'&' => out.push_str("&amp;"),
            b'\'' => out.push_str("&#x27;"),
            _ if byte.is_ascii_graphic() && !b"\"<>[\\]`{|}".contains(&byte) => {
                out.push(char::from(byte));
            }
            _ => put!(out, "%{byte:02X}"),
        }
    }
}
