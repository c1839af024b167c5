//! The search index: the text of each section, as a script, since a page opened from disk may not fetch.
//!
//! The browser searches the text itself. That finds phrases and scripts without spaces, needs
//! no word lists, and keeps one section to a line, so that a correction changes one line.

use crate::base::text::put;

#[derive(Default)]
pub struct Passage {
    pub anchor: String,
    pub title: String,
    pub text: String,
}

pub const OPENING: &str = "window.quadrilleIndex = [\n";
pub const CLOSING: &str = "];\n";

/// One line for each passage: its address, title and text. The first gives the page, and the rest only anchors.
pub fn lines(page: &str, passages: &[Passage]) -> String {
    let mut lines = String::new();
    for (k, passage) in passages.iter().enumerate() {
        let mut text = String::with_capacity(passage.text.len());
        passage.text.split_ascii_whitespace().for_each(|word| text.extend([word, " "]));
        let address = if k == 0 {
            super::encode(page)
        } else {
            format!("#{}", super::encode(&passage.anchor))
        };
        let line =
            serde_json::to_string(&[&address, &passage.title, text.trim_end()]).unwrap_or_default();
        put!(lines, "{},\n", if line.contains('<') { line.replace('<', "\\u003c") } else { line });
    }
    lines
}
