//! Messages that name the place, the witness and the way out.
//!
//! Inner code returns a bare message; each caller adds what it knows, and the innermost place wins.

use crate::base::source::{Source, Span};
use crate::base::suggestions;
use crate::base::text;
use crate::maths::Refusal;
use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::sync::Arc;

/// The result of anything that an author can get wrong.
pub type Outcome<T> = Result<T, Diagnostic>;

/// Whether a message stops the build, and whether it is shown.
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
    is_advisory: bool,
    message: String,
    source: Option<Arc<Source>>,
    span: Option<Span>,
    label: Option<String>,
    notes: Vec<String>,
    /// How many steps of its trace the notes leave out.
    untraced: usize,
    help: Option<String>,
}

/// Longer lines are not quoted.
const LONGEST_QUOTED_LINE: usize = 2000;
/// Messages and labels may quote an author's text, and are cut to this many characters.
const LONGEST_MESSAGE: usize = 600;
const LONGEST_LABEL: usize = 400;
/// More known names than this are not listed.
const MOST_CHOICES: usize = 30;
/// A long trace keeps this many of its innermost steps, and as many of its outermost.
const TRACE_ENDS: usize = 5;

impl Diagnostic {
    fn new(severity: Severity, message: String) -> Self {
        Self(Box::new(Details {
            severity,
            is_advisory: false,
            message: text::shorten(&message, LONGEST_MESSAGE),
            source: None,
            span: None,
            label: None,
            notes: Vec::new(),
            untraced: 0,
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

    /// A message that lets the build go on.
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self::new(Severity::Warning, message.into())
    }

    /// Stops some work without a word, because its cause has been reported.
    pub(crate) fn consequence() -> Self {
        Self::new(Severity::Consequence, String::new())
    }

    /// "unknown `what`", with the nearest known name or else all of them.
    pub(crate) fn unknown<'a>(
        what: &str,
        name: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        let error = Self::error(format!("unknown {what} `{}`", text::shorten(name, 60)));
        let most = if suggestions::are_affordable() { usize::MAX } else { MOST_CHOICES + 1 };
        let mut known: Vec<&str> = known.into_iter().take(most).collect();
        if known.len() == most {
            return error;
        }
        if let Some(near) = suggestions::nearest(name, known.iter().copied()) {
            return error.help(format!("did you mean `{near}`?"));
        }

        known.sort_unstable();
        known.dedup();
        if (1..=MOST_CHOICES).contains(&known.len()) {
            error.help(format!("the choices are {}", known.join(", ")))
        } else {
            error
        }
    }

    /// How grave it is.
    pub(crate) fn severity(&self) -> Severity {
        self.0.severity
    }

    /// The same message, made more or less grave.
    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        self.0.severity = severity;
        self
    }

    /// Makes a warning one that even `--deny-warnings` lets pass, as no page is the worse for it.
    pub(crate) fn advisory(mut self) -> Self {
        self.0.is_advisory = true;
        self
    }

    /// Whether `--deny-warnings` makes it an error.
    pub(crate) fn can_be_denied(&self) -> bool {
        !self.is_error() && !self.0.is_advisory
    }

    /// Adds the way out, unless inner code has named one.
    pub(crate) fn or_help(self, help: impl Into<String>) -> Self {
        if self.0.help.is_some() { self } else { self.help(help) }
    }

    /// Points at a span, unless inner code has named a span or a file.
    pub(crate) fn at(mut self, span: Span) -> Self {
        if self.0.source.is_none() {
            self.0.span.get_or_insert(span);
        }
        self
    }

    /// Its place, if that is in the file which its caller is reading.
    pub(crate) fn place(&self) -> Option<&Span> {
        self.0.span.as_ref().filter(|_| self.0.source.is_none())
    }

    /// The most particular thing that it says.
    pub(crate) fn reason(&self) -> &str {
        self.0.label.as_deref().unwrap_or(&self.0.message)
    }

    /// Forgets a place that points into text which the author did not write.
    pub(crate) fn unplaced(mut self) -> Self {
        self.0.source = None;
        self.0.span = None;
        self
    }

    /// Names the source that the span is in, unless inner code has named one.
    pub(crate) fn within(mut self, source: &Arc<Source>) -> Self {
        if self.0.source.is_none() {
            let origin = self.0.span.take().map(|span| source.origin(span));
            let (file, span) = origin.unzip();
            self.0.source = Some(file.unwrap_or_else(|| source.clone()));
            self.0.span = span;
        }
        self
    }

    /// Names a file as a whole, with no line to quote.
    pub(crate) fn in_file(self, path: &str) -> Self {
        self.within(&Source::new(path, ""))
    }

    /// Sets the words beside the underlined span, which usually give the witness.
    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = Some(text::shorten(&label.into(), LONGEST_LABEL));
        self
    }

    /// Adds a line below the quotation.
    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Adds a call or a pass of a loop that led to it. The innermost come first.
    pub(crate) fn traced(mut self, step: String) -> Self {
        let Details { notes, untraced, .. } = &mut *self.0;
        notes.push(step);
        if notes.len() > 2 * TRACE_ENDS + 1 {
            *untraced = (*untraced).max(1) + 1;
            notes.remove(TRACE_ENDS + 1);
            notes[TRACE_ENDS] = format!("… {untraced} more …");
        }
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

    /// The message as `--message-format json` prints it.
    pub(crate) fn json(&self) -> serde_json::Value {
        let Details { message, source, span, label, notes, help, .. } = &*self.0;
        let (line, column) = match (source, span) {
            (Some(source), Some(span)) => source.position(span.start),
            _ => (1, 1),
        };
        let message = match label {
            Some(label) => format!("{message}: {label}"),
            None => message.clone(),
        };

        serde_json::json!({
            "severity": if self.is_error() { "error" } else { "warning" },
            "path": source.as_ref().map_or(".", |source| &source.path),
            "line": line,
            "column": column,
            "message": message,
            "notes": notes,
            "help": help,
        })
    }

    /// The message as a terminal shows it, with its line quoted and underlined.
    pub(crate) fn render(&self, colour: bool) -> String {
        let Details { message, source, span, label, notes, help, .. } = &*self.0;
        let level = if self.is_error() { Level::ERROR } else { Level::WARNING };
        let mut group = Group::with_title(level.primary_title(message));

        let label = label.as_deref();
        let quoted = match (source, span) {
            (Some(source), Some(span)) => quotation(source, span, label),
            _ => None,
        };
        if let Some(quoted) = quoted {
            group = group.element(quoted);
        } else {
            // With no underline to stand beside, the label becomes the first note.
            group = group
                .elements(source.as_ref().map(|source| origin(source, span.as_ref())))
                .elements(label.map(|label| Level::NOTE.message(label)));
        }

        group = group
            .elements(notes.iter().map(|note| Level::NOTE.message(note)))
            .elements(help.iter().map(|help| Level::HELP.message(help)));
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        renderer.render(&[group])
    }
}

/// The first line of a span with the span underlined, unless that line is too long to quote.
fn quotation<'a>(
    source: &'a Source,
    span: &Span,
    label: Option<&'a str>,
) -> Option<Snippet<'a, Annotation<'a>>> {
    let start = source.text.floor_char_boundary(span.start);
    let (number, line) = source.line(start);
    if line.len() > LONGEST_QUOTED_LINE {
        return None;
    }

    let end = source.text.ceil_char_boundary(span.end.clamp(start, line.end));
    let underline = AnnotationKind::Primary.span(start - line.start..end - line.start).label(label);
    let snippet = Snippet::source(source.slice(&line)).path(&source.path).line_start(number);
    Some(snippet.annotation(underline))
}

/// The file's name, with the line and column if they are known.
fn origin<'a>(source: &'a Source, span: Option<&Span>) -> Origin<'a> {
    let file = Origin::path(&source.path);
    let Some(span) = span else { return file };
    let (line, column) = source.position(span.start);
    file.line(line).char_column(column)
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
    /// Points the error at a span, unless it has a place already.
    fn at(self, span: &Span) -> Outcome<T>;
}

impl<T, E: Into<Diagnostic>> Locate<T> for Result<T, E> {
    fn at(self, span: &Span) -> Outcome<T> {
        self.map_err(|error| error.into().at(span.clone()))
    }
}

/// Keeps the error of a result for later, so that one run reports every fault.
pub trait OrReport<T> {
    /// The value, or `None` once the error has joined `problems`.
    fn report(self, problems: &mut Vec<Diagnostic>) -> Option<T>;
}

impl<T> OrReport<T> for Outcome<T> {
    fn report(self, problems: &mut Vec<Diagnostic>) -> Option<T> {
        match self {
            Ok(value) => Some(value),
            Err(error) => {
                problems.push(error);
                None
            }
        }
    }
}

/// Returns an error with a formatted message, at a span if one comes first.
macro_rules! bail {
    ($span:expr => $($message:tt)+) => {
        return Err(
            $crate::base::diagnostic::Diagnostic::error(format!($($message)+)).at($span.clone())
        )
    };
    ($($message:tt)+) => {
        return Err($crate::base::diagnostic::Diagnostic::error(format!($($message)+)))
    };
}
pub(crate) use bail;
