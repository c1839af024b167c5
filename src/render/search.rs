//! The search index: the text of each section, figure and theorem, as a script, since a page on
//! disk may not fetch.
//!
//! The browser searches the text itself. That finds phrases and scripts without spaces, needs
//! no word lists, and keeps one passage to a line, so that a correction changes one line.

use super::html::encode;
use crate::base::labels::Labels;
use crate::base::text;
use crate::document::{
    ComputedPart, Drawing, Heading, Page, Picture, TexFormula, TextSink, write_blocks,
};

/// What the index starts with.
pub const OPENING: &str = "window.quadrilleIndex = [\n";
/// What the index ends with.
pub const CLOSING: &str = "];\n";

/// How many of its first words describe a chapter that has no description.
const DESCRIBING_WORDS: usize = 30;

/// What is taken from the text of a chapter.
pub struct IndexedChapter {
    pub first_words: String,
    /// Its part of the index.
    pub lines: String,
}

impl IndexedChapter {
    /// Reads a chapter.
    pub fn of(page: &Page, labels: &Labels) -> Self {
        let passages = Passages::of(page, labels);
        Self {
            first_words: passages.first_words(DESCRIBING_WORDS),
            lines: passages.lines(page.path),
        }
    }
}

/// The text of a chapter, cut at its headings and around all that has a name.
struct Passages<'a> {
    labels: &'a Labels,
    /// The first has the chapter's title, and no anchor.
    passages: Vec<Passage>,
    /// The places of those that are being read, from the section inwards.
    open: Vec<usize>,
    /// Its title then says more than its heading does.
    is_retracted: bool,
}

#[derive(Default)]
struct Passage {
    anchor: String,
    title: String,
    text: String,
    /// It is found by these too, which no page shows.
    keywords: String,
}

impl<'a> Passages<'a> {
    fn of(page: &Page, labels: &'a Labels) -> Self {
        let byline = &page.byline;
        let text = format!("{} {} {} ", byline.subtitle, byline.authors.join(" "), byline.summary);
        let first = Passage { title: page.title.to_string(), ..Passage::default() };

        let mut passages =
            Self { labels, passages: vec![first], open: vec![0], is_retracted: page.is_retracted };
        passages.words(&text);
        write_blocks(&page.opening, &mut passages);
        write_blocks(&page.content, &mut passages);
        passages
    }

    /// The words that the chapter starts with.
    fn first_words(&self, count: usize) -> String {
        let words = self.passages.iter().flat_map(|passage| passage.text.split_whitespace());
        words.take(count).collect::<Vec<_>>().join(" ")
    }

    /// One line for each passage: its address, title, text and any keywords. The first gives the
    /// page, and the rest only anchors.
    fn lines(&self, page: &str) -> String {
        let mut lines = String::new();

        for (k, Passage { anchor, title, text, keywords }) in self.passages.iter().enumerate() {
            let address = if k == 0 { encode(page) } else { format!("#{}", encode(anchor)) };
            let mut fields = vec![&address, title, text.trim_end()];
            fields.extend(Some(keywords.as_str()).filter(|own| !own.is_empty()));
            let line = serde_json::to_string(&fields).unwrap_or_default();

            // The index may be inlined in a page, where `</script>` would end it.
            lines += &if line.contains('<') { line.replace('<', "\\u003c") } else { line };
            lines += ",\n";
        }
        lines.shrink_to_fit();
        lines
    }

    /// Starts a passage, and gives its place.
    fn add(&mut self, title: &str, anchor: &str) -> usize {
        self.passages.push(Passage {
            anchor: anchor.into(),
            title: title.into(),
            ..Passage::default()
        });
        self.passages.len() - 1
    }

    fn current(&mut self) -> &mut Passage {
        &mut self.passages[self.open.last().copied().unwrap_or(0)]
    }
}

impl TextSink for Passages<'_> {
    fn words(&mut self, words: &str) {
        let passage = self.current();
        let words = if passage.text.is_empty() { words.trim_ascii_start() } else { words };
        text::push_single_spaced(&mut passage.text, words);
    }

    fn heading(&mut self, heading: &Heading) {
        if heading.starts_section {
            let place = self.add(heading.title, heading.anchor.unwrap_or(""));
            self.open.pop();
            self.open.push(place);
        } else if heading.title != self.passages[0].title && !self.is_retracted {
            self.words(heading.title);
        }
    }

    /// A part such as "(a)" is named after its whole.
    fn enter(&mut self, name: &str, anchor: Option<&str>) {
        let title = if name.starts_with('(') {
            format!("{} {name}", self.current().title)
        } else {
            name.into()
        };
        let place = match anchor {
            Some(anchor) => self.add(&title, anchor),
            None => self.open.last().copied().unwrap_or(0),
        };
        self.open.push(place);
    }

    fn leave(&mut self) {
        self.open.pop();
    }

    fn formula(&mut self, formula: &TexFormula, anchors: &[&str]) {
        self.words(&formula.words);

        for number in &formula.numbers {
            if let Some(anchor) = number.own_anchors(anchors).first().or(anchors.first()) {
                self.add(&format!("{} {}", self.labels.get("equation"), number.text), anchor);
            }
        }
    }

    fn picture(&mut self, picture: &Picture) {
        self.current().keywords += &picture.search_words;

        let Drawing::Table(table) = &picture.drawing else { return };
        for cell in table.head.iter().chain(table.rows.iter().flatten()) {
            self.words(" ");
            for part in &cell.parts {
                match part {
                    ComputedPart::Words(words) => self.words(words),
                    ComputedPart::Formula(formula) => self.words(&formula.tree.words(&[])),
                }
            }
        }
    }
}
