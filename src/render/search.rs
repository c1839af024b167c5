//! The search index: the text of each section, as a script, since a page on disk may not fetch.
//!
//! The browser searches the text itself. That finds phrases and scripts without spaces, needs
//! no word lists, and keeps one section to a line, so that a correction changes one line.

use super::html::encode;
use crate::base::text;
use crate::document::{Heading, Page, Picture, TextSink, write_blocks};

/// What the index starts with.
pub const OPENING: &str = "window.quadrilleIndex = [\n";
/// What the index ends with.
pub const CLOSING: &str = "];\n";

/// The text of a chapter, cut at its headings.
pub struct Passages {
    /// The first has the chapter's title, and no anchor.
    passages: Vec<Passage>,
    /// Its title then says more than its heading does.
    is_retracted: bool,
}

#[derive(Default)]
struct Passage {
    anchor: String,
    title: String,
    text: String,
}

impl Passages {
    /// Reads a chapter.
    pub fn of(page: &Page) -> Self {
        let byline = &page.byline;
        let text = format!("{} {} {} ", byline.subtitle, byline.authors.join(" "), byline.summary);
        let first =
            Passage { anchor: String::new(), title: page.title.to_string(), text: String::new() };

        let mut passages = Self { passages: vec![first], is_retracted: page.is_retracted };
        passages.words(&text);
        write_blocks(&page.opening, &mut passages);
        write_blocks(&page.content, &mut passages);
        passages
    }

    /// The words that the chapter starts with.
    pub fn first_words(&self, count: usize) -> String {
        let words = self.passages.iter().flat_map(|passage| passage.text.split_whitespace());
        words.take(count).collect::<Vec<_>>().join(" ")
    }

    /// One line for each passage: its address, title and text. The first gives the page, and the
    /// rest only anchors.
    pub fn lines(&self, page: &str) -> String {
        let mut lines = String::new();

        for (k, Passage { anchor, title, text }) in self.passages.iter().enumerate() {
            let address = if k == 0 { encode(page) } else { format!("#{}", encode(anchor)) };
            let fields = [&address, title, text.trim_end()];
            let line = serde_json::to_string(&fields).unwrap_or_default();

            // The index may be inlined in a page, where `</script>` would end it.
            lines += &if line.contains('<') { line.replace('<', "\\u003c") } else { line };
            lines += ",\n";
        }
        lines
    }
}

impl TextSink for Passages {
    fn words(&mut self, words: &str) {
        if let Some(passage) = self.passages.last_mut() {
            let is_first = passage.text.is_empty();
            let words = if is_first { words.trim_ascii_start() } else { words };
            text::push_single_spaced(&mut passage.text, words);
        }
    }

    fn heading(&mut self, heading: &Heading) {
        if heading.starts_section {
            let anchor = heading.anchor.unwrap_or("").into();
            self.passages.push(Passage {
                anchor,
                title: heading.title.into(),
                text: String::new(),
            });
        } else if heading.title != self.passages[0].title && !self.is_retracted {
            self.words(heading.title);
        }
    }

    fn picture(&mut self, picture: &Picture) {
        self.words(&format!("[{}] ", picture.search_words));
    }
}
