//! Messages that name the place, the witness and the way out.
//!
//! Inner code returns a bare message; each caller adds what it knows, and the innermost place wins.

use crate::base::source::{Source, Span};
use crate::base::text;
use crate::maths::Refusal;
use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::sync::Arc;

pub type Outcome<T> = Result<T, Diagnostic>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Severity {
    Error,
    Warning,
    /// Follows from an error that is reported elsewhere.
    Consequence,
}

/// An error or a warning. It displays as it would on a terminal, without colour.
#[derive(Debug, Clone)]
pub struct Diagnostic(Box<Details>);

#[derive(Debug, Clone)]
struct Details {
    severity: Severity,
    message: String,
    source: Option<Arc<Source>>,
    span: Option<Span>,
    label: Option<String>,
    notes: Vec<String>,
    help: Option<String>,
}

/// Longer lines are not quoted.
const LONGEST_QUOTED_LINE: usize = 2000;

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        let message = text::shorten(&message, 600);
        Self(Box::new(Details {
            severity,
            message,
            source: None,
            span: None,
            label: None,
            notes: Vec::new(),
            help: None,
        }))
    }

    /// An error. Quadrille adds the place of the directive that it comes from.
    pub fn error(message: impl Into<String>) -> Self {
        Self::new(Severity::Error, message.into())
    }

    /// Adds the way out.
    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// False for a warning.
    pub fn is_error(&self) -> bool {
        self.0.severity != Severity::Warning
    }

    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    pub(crate) fn consequence() -> Self {
        Self::new(Severity::Consequence, String::new())
    }

    /// "unknown `what`", with the nearest known name or else all of them.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let mut known: Vec<&str> = known.into_iter().collect();
        known.sort_unstable();
        known.dedup();
        let error = Self::error(format!("unknown {what} `{}`", text::shorten(name, 60)));
        match text::nearest(name, known.iter().copied()) {
            Some(near) => error.help(format!("did you mean `{near}`?")),
            None if (1..=30).contains(&known.len()) => {
                error.help(format!("the choices are {}", known.join(", ")))
            }
            None => error,
        }
    }

    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    pub(crate) fn or_help(self, help: impl Into<String>) -> Self {
        if self.0.help.is_some() { self } else { self.help(help) }
    }

    pub(crate) fn at(mut self, span: Span) -> Self {
        if self.0.source.is_none() {
            self.0.span.get_or_insert(span);
        }
        self
    }

    /// Forgets a place that points into text which the author did not write.
    pub(crate) fn unplaced(mut self) -> Self {
        (self.0.source, self.0.span) = (None, None);
        self
    }

    pub(crate) fn within(mut self, source: &Arc<Source>) -> Self {
        self.0.source.get_or_insert_with(|| source.clone());
        self
    }

    pub(crate) fn in_file(self, path: &str) -> Self {
        self.within(&Source::new(path, ""))
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(text::shorten(&label.into(), 400));
        self
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// The same for messages that say the same thing about the same place.
    pub(crate) fn identity(&self) -> (String, Option<String>, Option<Span>) {
        (
            self.0.message.clone(),
            self.0.source.as_ref().map(|source| source.path.clone()),
            self.0.span.clone(),
        )
    }

    /// Orders messages by file and place.
    pub(crate) fn sort_key(&self) -> (Vec<text::Chunk>, usize) {
        let path = self.0.source.as_ref().map_or("", |source| &source.path);
        (text::natural_key(path), self.0.span.as_ref().map_or(0, |span| span.start))
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        let Details { message, source, span, label, notes, help, .. } = &*self.0;
        let (line, column) = source
            .as_ref()
            .zip(span.as_ref())
            .map_or((1, 1), |(source, span)| source.position(span.start));
        serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "path": source.as_ref().map_or(".", |source| &source.path),
            "line": line,
            "column": column,
            "message": label.as_ref().map_or(message.clone(), |label| format!("{message}: {label}")),
            "notes": notes,
            "help": help,
        })
    }

    pub(crate) fn render(&self, colour: bool) -> String {
        let Details { message, source, span, label, notes, help, .. } = &*self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(message));
        let mut label = label.as_deref();
        if let Some((source, span)) = source.as_ref().zip(span.as_ref()) {
            let start = source.text.floor_char_boundary(span.start);
            let (line, bounds) = source.line(start);
            let end = source.text.ceil_char_boundary(span.end.clamp(start, bounds.end));
            group = if bounds.len() <= LONGEST_QUOTED_LINE {
                let mark = AnnotationKind::Primary
                    .span(start - bounds.start..end - bounds.start)
                    .label(label.take());
                group.element(
                    Snippet::source(source.slice(&bounds))
                        .path(&source.path)
                        .line_start(line)
                        .annotation(mark),
                )
            } else {
                group.element(
                    Origin::path(&source.path).line(line).char_column(source.position(start).1),
                )
            };
        } else if let Some(source) = source {
            group = group.element(Origin::path(&source.path));
        }
        for note in label.into_iter().chain(notes.iter().map(String::as_str)) {
            group = group.element(Level::NOTE.message(note));
        }
        group = group.elements(help.iter().map(|help| Level::HELP.message(help)));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl std::error::Error for Diagnostic {}

#[doc(hidden)]
impl From<Refusal> for Diagnostic {
    fn from(refusal: Refusal) -> Self {
        let mut error = Self::error(refusal.reason);
        error.0.help = refusal.help;
        error
    }
}

/// Attaches a place to the error of a result.
pub trait Locate<T> {
    fn at(self, span: &Span) -> Outcome<T>;
}

impl<T, E: Into<Diagnostic>> Locate<T> for Result<T, E> {
    fn at(self, span: &Span) -> Outcome<T> {
        self.map_err(|error| error.into().at(span.clone()))
    }
}

/// Keeps the error of a result for later, so that one run reports every fault.
pub trait OrReport<T> {
    fn report(self, problems: &mut Vec<Diagnostic>) -> Option<T>;
}

impl<T> OrReport<T> for Outcome<T> {
    fn report(self, problems: &mut Vec<Diagnostic>) -> Option<T> {
        self.map_err(|error| problems.push(error)).ok()
    }
}

/// Returns an error with a formatted message, at a span if one comes first.
macro_rules! bail {
    ($span:expr => $($message:tt)+) => {
        return Err($crate::base::diagnostic::Diagnostic::error(format!($($message)+)).at($span.clone()))
    };
    ($($message:tt)+) => {
        return Err($crate::base::diagnostic::Diagnostic::error(format!($($message)+)))
    };
}
pub(crate) use bail;
