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
    /// For text that is put together from files, where each stretch of it comes from.
    stretches: Vec<SplicedStretch>,
}

/// A part of a spliced source. It lasts until the next one starts.
#[derive(Debug)]
struct SplicedStretch {
    start: usize,
    /// A file as its author wrote it.
    file: Arc<Source>,
    span: Span,
    /// False if the stretch only stands for that span, in other words.
    is_copy: bool,
}

impl SplicedStretch {
    /// The part of the file that a part of this stretch comes from.
    fn origin(&self, part: Span) -> Span {
        if !self.is_copy {
            return self.span.clone();
        }
        let moved = |at: usize| self.span.end.min(self.span.start + at.saturating_sub(self.start));
        moved(part.start)..moved(part.end)
    }
}

/// Puts a source together from others, so that messages about it point into those.
#[derive(Default)]
pub struct Splice {
    text: String,
    stretches: Vec<SplicedStretch>,
}

impl Splice {
    /// Adds a span of a source as it is.
    pub fn copy(&mut self, from: &Arc<Source>, span: Span) {
        if span.is_empty() {
            return;
        }

        let start = self.text.len();
        self.text.push_str(from.slice(&span));
        let Some(first) = from.stretch_at(span.start) else {
            return self.stretches.push(SplicedStretch {
                start,
                file: from.clone(),
                span,
                is_copy: true,
            });
        };

        for old in from.stretches[first..].iter().take_while(|old| old.start < span.end) {
            self.stretches.push(SplicedStretch {
                start: start + old.start.saturating_sub(span.start),
                file: old.file.clone(),
                span: old.origin(span.clone()),
                is_copy: old.is_copy,
            });
        }
    }

    /// Adds text that stands for a span of a source.
    pub fn put(&mut self, text: &str, from: &Arc<Source>, span: Span) {
        if !text.is_empty() {
            let (file, span) = from.origin(span);
            self.stretches.push(SplicedStretch {
                start: self.text.len(),
                file,
                span,
                is_copy: false,
            });
            self.text.push_str(text);
        }
    }

    /// The whole, under the name of a file.
    pub fn finish(self, path: &str) -> Arc<Source> {
        let Self { text, stretches } = self;
        Arc::new(Source { path: path.into(), text, line_starts: OnceLock::new(), stretches })
    }
}

impl Source {
    /// A source whose text is already at hand.
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Splice { text: text.into(), stretches: Vec::new() }.finish(&path.into())
    }

    /// Whether it is put together from others.
    pub fn is_spliced(&self) -> bool {
        !self.stretches.is_empty()
    }

    fn stretch_at(&self, offset: usize) -> Option<usize> {
        self.stretches.partition_point(|stretch| stretch.start <= offset).checked_sub(1)
    }

    /// Where the author wrote what a span holds: in this source, unless it is spliced.
    pub fn origin(self: &Arc<Self>, span: Span) -> (Arc<Self>, Span) {
        let Some(first) = self.stretch_at(span.start) else { return (self.clone(), span) };
        let last = self.stretch_at(span.end.saturating_sub(1)).map_or(first, |at| at.max(first));
        let (first, last) = (&self.stretches[first], &self.stretches[last]);

        let mut origin = first.origin(span.clone());
        if Arc::ptr_eq(&first.file, &last.file) {
            origin.end = origin.end.max(last.origin(span).end);
        }
        (first.file.clone(), origin)
    }

    /// Whether the text at an offset stands for something that the author wrote in other words.
    pub fn is_reworded(&self, offset: usize) -> bool {
        self.stretch_at(offset).is_some_and(|at| !self.stretches[at].is_copy)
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

    /// The file and line of an offset, as in `content/a.md:3`.
    pub fn address(self: &Arc<Self>, offset: usize) -> String {
        let (file, span) = self.origin(offset..offset);
        format!("{}:{}", file.path, file.line(span.start).0)
    }

    /// Line and column, from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let (line, span) = self.line(offset);
        (line, self.text[span.start..offset].chars().count() + 1)
    }
}
