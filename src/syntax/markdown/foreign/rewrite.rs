//! One piece of another tool's markup, and Quadrille's words for it.

use super::lines::TextLine;
use crate::base::diagnostic::Diagnostic;
use crate::base::source::{Source, Span, Splice};
use crate::syntax::markdown::ids::plain_id;
use std::sync::Arc;

/// What takes the place of a span.
pub struct Rewrite<'a> {
    /// The whole source.
    pub text: &'a str,
    span: Span,
    /// What messages about the new words point at.
    markup: Span,
    /// What starts each new line.
    margin: String,
    parts: Vec<RewritePart>,
    /// What the reader loses by it.
    warning: Option<Diagnostic>,
}

enum RewritePart {
    New(String),
    Kept(Span),
}

/// The directive that opens a block, or captions one.
#[derive(Default)]
pub struct Opening<'a> {
    /// Its kind, with any arguments that never vary.
    pub kind: &'a str,
    pub id: Option<&'a str>,
    /// Its title or caption, a line at a time.
    pub title: Vec<Span>,
    /// The title that it has if the author gives none.
    pub usual_title: String,
}

impl<'a> Rewrite<'a> {
    /// Removes a span of `text`, until something is put in its place.
    pub fn of(text: &'a str, span: Span) -> Self {
        let markup = span.clone();
        Self { text, span, markup, margin: String::new(), parts: Vec::new(), warning: None }
    }

    /// Replaces the lines from one up to an offset by blocks, which no earlier paragraph runs into.
    pub fn of_block(text: &'a str, first: &TextLine, end: usize) -> Self {
        let whole = Self::of(text, first.content..end);
        let mut rewrite = Self { markup: first.span(), margin: first.margin(), ..whole };
        if !first.opens_item() {
            rewrite.new_line();
        }
        rewrite
    }

    /// Where the text that it replaces ends.
    pub fn end(&self) -> usize {
        self.span.end
    }

    /// Where messages about it point.
    pub fn markup(&self) -> Span {
        self.markup.clone()
    }

    /// Adds words of Quadrille's.
    pub fn put(&mut self, words: &str) -> &mut Self {
        match self.parts.last_mut() {
            Some(RewritePart::New(earlier)) => earlier.push_str(words),
            Some(RewritePart::Kept(_)) | None => self.parts.push(RewritePart::New(words.into())),
        }
        self
    }

    /// Adds words of the author's.
    pub fn keep(&mut self, span: Span) -> &mut Self {
        self.parts.push(RewritePart::Kept(span));
        self
    }

    /// Leaves the text as it is, so that nothing inside it is reworded either.
    pub fn keep_all(&mut self) -> &mut Self {
        self.keep(self.span.clone())
    }

    /// Starts a line in the same quotes and lists.
    pub fn new_line(&mut self) -> &mut Self {
        self.put(&format!("\n{}", self.margin))
    }

    /// Opens a quotation, which holds every further line.
    pub fn quote(&mut self) -> &mut Self {
        self.margin.push_str("> ");
        self.put(">")
    }

    /// Starts a line with the end of one of the author's.
    pub fn keep_on_new_line(&mut self, rest: Span) -> &mut Self {
        // A blank or lazy line keeps its own start, or a deep margin would multiply the text.
        let start = self.text[..rest.start].rfind('\n').map_or(0, |at| at + 1);
        if self.margin.len() > 4 * (rest.end - start) + 16 {
            return self.put("\n").keep(start..rest.end);
        }
        self.new_line().keep(rest)
    }

    /// Adds whole lines of the author's, and starts another.
    pub fn keep_lines(&mut self, lines: &[TextLine]) -> &mut Self {
        if let (Some(first), Some(last)) = (lines.first(), lines.last()) {
            self.put("\n").keep(first.start..last.end);
        }
        self.new_line()
    }

    /// Adds an argument whose value is the author's words, on one line.
    pub fn argument(&mut self, key: &str, lines: &[Span]) -> &mut Self {
        self.parted_argument(key, lines, " ")
    }

    /// The same, with a separator between the parts of the value.
    pub fn parted_argument(&mut self, key: &str, lines: &[Span], separator: &str) -> &mut Self {
        if lines.iter().all(Span::is_empty) {
            return self;
        }

        // Of all quotation marks, these are the least likely to be in the value.
        self.put(&format!(" {key}=«"));
        for (k, line) in lines.iter().enumerate() {
            self.put(if k == 0 { "" } else { separator }).keep_quotable(line.clone());
        }
        self.put("»")
    }

    fn keep_quotable(&mut self, span: Span) {
        let text = self.text;
        let mut start = span.start;
        for (at, mark) in text[span.clone()].match_indices(['«', '»']) {
            self.keep_on_one_line(start..span.start + at);
            self.put(if mark == "«" { "&laquo;" } else { "&raquo;" });
            start = span.start + at + mark.len();
        }

        self.keep_on_one_line(start..span.end);
        if text[span].ends_with('\\') {
            self.put(" ");
        }
    }

    /// Adds words of the author's, with a space for each line end and the margin after it.
    pub fn keep_on_one_line(&mut self, span: Span) -> &mut Self {
        let text = self.text;
        let mut start = span.start;
        for (at, _) in text[span.clone()].match_indices('\n') {
            self.keep(start..span.start + at).put(" ");
            let rest = text[span.start + at + 1..span.end].trim_start_matches([' ', '>']);
            start = span.end - rest.len();
        }
        self.keep(start..span.end)
    }

    /// Adds a directive, on a line of its own.
    pub fn open(&mut self, Opening { kind, id, title, usual_title }: &Opening) -> &mut Self {
        self.put("<<").put(kind);
        if let Some(id) = id.filter(|id| !id.is_empty()) {
            self.put(" id=").put(&plain_id(id));
        }

        let key = if matches!(*kind, "image" | "table" | "figures") { "caption" } else { "title" };
        if title.iter().all(Span::is_empty) && !usual_title.is_empty() {
            self.put(&format!(" {key}=«{usual_title}»"));
        }
        self.argument(key, title).put(">>").new_line()
    }

    /// Adds an `<<end>>`, apart from the lines around it.
    pub fn close(&mut self) -> &mut Self {
        self.new_line().put("<<end>>").new_line()
    }

    /// Adds a place that links can lead to.
    pub fn anchor(&mut self, id: &str) -> &mut Self {
        self.put(&format!("<a id=\"{}\"></a>", plain_id(id)))
    }

    /// Adds a title in bold, as a paragraph.
    pub fn bold_title(&mut self, title: Span) -> &mut Self {
        if title.is_empty() {
            return self;
        }
        self.put("**").keep(title).put("**").new_line()
    }

    /// Makes each `~` that has been kept in an argument a space that does not break, as in TeX.
    pub fn read_ties(&mut self) {
        let text = self.text;
        for part in std::mem::take(&mut self.parts) {
            match part {
                RewritePart::Kept(span)
                    if span != self.span && text[span.clone()].contains('~') =>
                {
                    self.put(&text[span].replace('~', "\u{a0}"));
                }
                RewritePart::Kept(_) | RewritePart::New(_) => self.parts.push(part),
            }
        }
    }

    /// Says what the reader loses.
    pub fn warn(&mut self, warning: Diagnostic) -> &mut Self {
        self.warning = Some(warning.at(self.markup.clone()));
        self
    }
}

/// A source with some rewrites made. One that lies inside another is left for a later round.
pub fn apply(
    source: &Arc<Source>,
    mut rewrites: Vec<Rewrite>,
    warnings: &mut Vec<Diagnostic>,
) -> Arc<Source> {
    if rewrites.is_empty() {
        return source.clone();
    }
    rewrites.sort_by_key(|rewrite| rewrite.span.start);

    let mut splice = Splice::default();
    let mut done = 0;
    for Rewrite { span, markup, parts, warning, .. } in rewrites {
        if span.start < done {
            continue;
        }

        splice.copy(source, done..span.start);
        for part in parts {
            match part {
                RewritePart::New(words) => splice.put(&words, source, markup.clone()),
                RewritePart::Kept(span) => splice.copy(source, span),
            }
        }
        warnings.extend(warning.map(|warning| warning.within(source)));
        done = span.end;
    }

    splice.copy(source, done..source.text.len());
    splice.finish(&source.path)
}
