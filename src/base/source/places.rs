//! A file's text, and places in it.

use std::sync::{Arc, OnceLock};

/// Byte offsets into a source's text.
pub type Span = std::ops::Range<usize>;

/// The text of one file, shared by all the messages that point into it.
#[derive(Debug)]
pub struct Source {
    /// As messages show it: from the book's folder, with forward slashes.
    pub path: String,
    /// Lines end in `\n`, however the file was saved.
    pub text: String,
    /// Found only when a message needs them.
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// A source whose text is already at hand.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    /// The text of a span, or nothing if the span is not in this source.
    pub fn slice(&self, span: &Span) -> &str {
        self.text.get(span.clone()).unwrap_or("")
    }

    /// The line, from 1, that holds an offset, and that line's span without its end.
    pub fn line(&self, offset: usize) -> (usize, Span) {
        let starts = self.line_starts.get_or_init(|| {
            let later = self.text.match_indices('\n').map(|(at, _)| at + 1);
            std::iter::once(0).chain(later).collect()
        });

        let line = starts.partition_point(|&start| start <= offset);
        let end = starts.get(line).map_or(self.text.len(), |next| next - 1);
        (line, starts[line - 1]..end)
    }

    /// Line and column, from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let (line, span) = self.line(offset);
        (line, self.text[span.start..offset].chars().count() + 1)
    }
}
