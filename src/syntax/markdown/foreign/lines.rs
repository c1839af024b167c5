//! Lines, and the marks of the quotes and lists that they stand in.

use crate::base::source::Span;
use crate::base::text::split_while;
use crate::syntax::directive::is_name_char;

/// One line, without its end.
#[derive(Debug, Clone, Copy)]
pub struct TextLine<'a> {
    /// The whole source.
    text: &'a str,
    pub start: usize,
    /// Where it goes on after its indent, and the marks of quotes and lists.
    pub content: usize,
    pub end: usize,
}

/// The lines that a span touches, each of them whole.
pub fn lines_of(text: &str, span: Span) -> impl Iterator<Item = TextLine<'_>> {
    let first = TextLine::around(text, span.start);
    std::iter::successors(Some(first), TextLine::next).take_while(move |line| line.start < span.end)
}

/// A span without the white space at its ends.
pub fn trimmed(text: &str, span: Span) -> Span {
    let start = span.end - text[span.clone()].trim_start().len();
    start..start + text[span].trim().len()
}

impl<'a> TextLine<'a> {
    /// The line that holds an offset.
    pub fn around(text: &'a str, offset: usize) -> Self {
        let start = text[..offset].rfind('\n').map_or(0, |at| at + 1);
        let end = text[offset..].find('\n').map_or(text.len(), |at| offset + at);

        let mut rest = text[start..end].trim_start_matches([' ', '\t', '>']);
        while let Some(after) = after_list_mark(rest) {
            rest = after.trim_start_matches([' ', '\t', '>']);
        }
        Self { text, start, content: end - rest.len(), end }
    }

    /// The line after it.
    pub fn next(&self) -> Option<Self> {
        (self.end + 1 < self.text.len()).then(|| Self::around(self.text, self.end + 1))
    }

    /// The line before it.
    pub fn previous(&self) -> Option<Self> {
        Some(Self::around(self.text, self.start.checked_sub(1)?))
    }

    /// What it says, without spaces at the end.
    pub fn words(&self) -> &'a str {
        self.text[self.content..self.end].trim_end()
    }

    /// Where those words are.
    pub fn span(&self) -> Span {
        self.content..self.content + self.words().len()
    }

    /// Whether it says nothing, and opens no item of a list.
    pub fn is_blank(&self) -> bool {
        self.words().is_empty() && !self.opens_item()
    }

    /// Where its title is, if it is written as a heading.
    pub fn heading_words(&self) -> Option<Span> {
        let (marks, words) = split_while(self.words(), |c| c == '#');
        let is_heading = !marks.is_empty() && words.starts_with(' ') && !self.opens_item();
        is_heading.then(|| trimmed(self.text, self.content + marks.len()..self.end))
    }

    /// What comes before its words.
    pub fn marks(&self) -> &'a str {
        &self.text[self.start..self.content]
    }

    /// Whether it has a bullet or a number.
    pub fn opens_item(&self) -> bool {
        self.marks().contains(|c| !matches!(c, ' ' | '\t' | '>'))
    }

    /// What a further line starts with, to stay in the same quotes and lists.
    pub fn margin(&self) -> String {
        let blanked = |marks: &str| marks.replace(|c| !matches!(c, '\t' | '>'), " ");

        // A footnote's lines are indented by four, however long its label is.
        match self.marks().split_once("[^") {
            Some((before, label)) => {
                let after = label.split_once("]:").map_or("", |(_, after)| after.trim_start());
                format!("{}    {}", blanked(before), blanked(after))
            }
            None => blanked(self.marks()),
        }
    }

    /// How many quotes it is marked as being in.
    pub fn quotes(&self) -> usize {
        self.marks().matches('>').count()
    }

    /// All of it that follows the marks of so many quotes.
    pub fn inside(&self, quotes: usize) -> Span {
        let last = self.marks().match_indices('>').take(quotes).last();
        last.map_or(self.start, |(at, _)| self.start + at + 1)..self.end
    }
}

/// What follows a bullet, a number, or the label that defines a footnote.
fn after_list_mark(text: &str) -> Option<&str> {
    if let Some(label) = text.strip_prefix("[^") {
        return split_while(label, is_name_char).1.strip_prefix("]:");
    }

    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = if after_digits.len() < text.len() {
        after_digits.strip_prefix(['.', ')'])?
    } else {
        text.strip_prefix(['-', '*', '+'])?
    };
    rest.starts_with([' ', '\t']).then_some(rest)
}
