//! Finds the places where a chapter takes in another file, and the lines that it wants of it.

use super::fences::{FencedBlock, fenced_blocks};
use super::lines::{TextLine, lines_of};
use super::terrain::{Terrain, covers};
use super::translation::body_start;
use crate::base::diagnostic::{Outcome, bail};
use crate::base::source::Span;
use crate::base::text::split_while;

/// One include.
pub struct Include<'a> {
    pub span: Span,
    pub path: &'a str,
    /// Whether the path may also count from the top of the book, as in MkDocs.
    pub is_from_top: bool,
    pub excerpt: Excerpt<'a>,
    /// What starts each further line, to keep it in the same quotes and lists.
    pub margin: String,
    /// Whether it stands in a block of code.
    pub is_in_code: bool,
    /// Whether that code is Markdown, where an include may only be on show.
    pub is_in_sample: bool,
    /// The language, if the file is to be shown as code of its own.
    pub listing: Option<&'a str>,
}

/// The part of a file that is wanted.
pub enum Excerpt<'a> {
    Whole,
    /// From one line to another, both counted from 1 and included.
    Lines(usize, usize),
    /// Between `ANCHOR: name` and `ANCHOR_END: name`, or MkDocs's `[start:name]` and `[end:name]`.
    Named(&'a str),
    /// After one text and before another, as in MyST.
    Between(Option<&'a str>, Option<&'a str>),
}

/// How a tool writes an include.
struct IncludeForm {
    opener: &'static str,
    closer: &'static str,
    is_from_top: bool,
}

const FORMS: [IncludeForm; 7] = [
    IncludeForm { opener: "{{#include ", closer: "}}", is_from_top: false },
    IncludeForm { opener: "{{#rustdoc_include ", closer: "}}", is_from_top: false },
    IncludeForm { opener: "{{< include ", closer: ">}}", is_from_top: false },
    IncludeForm { opener: "{% include ", closer: "%}", is_from_top: true },
    IncludeForm { opener: "{% include-markdown ", closer: "%}", is_from_top: true },
    IncludeForm { opener: "--8<-- \"", closer: "\"", is_from_top: true },
    IncludeForm { opener: "--8<-- '", closer: "'", is_from_top: true },
];

const LONGEST_PATH: usize = 500;

/// Whether text starts like an include.
pub fn is_opener(text: &str) -> bool {
    FORMS.iter().any(|form| text.starts_with(form.opener))
}

/// The includes of a text in Markdown, in order. `kinds` are the names of the kinds of directive.
pub fn find<'a>(text: &'a str, kinds: &[&str]) -> Vec<Include<'a>> {
    let has_opener =
        || text.contains("include}") || FORMS.iter().any(|form| text.contains(form.opener));
    if !(text.contains("include") || text.contains("--8<--")) || !has_opener() {
        return Vec::new();
    }

    let terrain = Terrain::of(text, body_start(text)..text.len(), kinds);
    let mut includes: Vec<Include> =
        fenced_blocks(&terrain).into_iter().filter_map(of_myst).collect();
    for form in &FORMS {
        let places = text.match_indices(form.opener).map(|(at, _)| at);
        includes.extend(places.filter_map(|at| in_line(&terrain, at, form)));
    }

    includes.sort_by_key(|include| include.span.start);
    includes.dedup_by(|later, earlier| later.span.start < earlier.span.end);
    includes
}

fn in_line<'a>(terrain: &Terrain<'a>, at: usize, form: &IncludeForm) -> Option<Include<'a>> {
    let text = terrain.text;
    if at < terrain.start || text[..at].ends_with('\\') {
        return None;
    }

    let start = at + form.opener.len();
    let near = text[start..text.floor_char_boundary(start + LONGEST_PATH)].lines().next()?;
    let (written, _) = near.split_once(form.closer)?;
    let span = at..start + written.len() + form.closer.len();

    let written = written.trim().trim_matches(['"', '\'']);
    let (path, excerpt) = written.split_once(':').unwrap_or((written, ""));
    let before = text[..at].trim_end_matches([' ', '\t', '>', '-', '*', '.']);
    let opens_line =
        before.trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('\n') || before.is_empty();
    let line = opens_line.then(|| TextLine::around(text, at)).filter(|line| line.content == at);

    // The body of an indented note is code until that is reworded, so any whole line counts.
    let is_whole_line = line.is_some_and(|line| line.span() == span);
    let is_in_code = !terrain.is_prose(at);
    if is_in_code && !is_whole_line && !covers(&terrain.fences, at) {
        return None;
    }

    Some(Include {
        span,
        path,
        is_from_top: form.is_from_top,
        excerpt: Excerpt::of(excerpt, ':', form.is_from_top),
        margin: line.map_or(String::new(), |line| line.margin()),
        is_in_code,
        is_in_sample: is_in_sample(terrain, at),
        listing: None,
    })
}

fn is_in_sample(terrain: &Terrain, at: usize) -> bool {
    let next = terrain.fences.partition_point(|fence| fence.end <= at);
    terrain.fences.get(next).filter(|fence| fence.start <= at).is_some_and(|fence| {
        let info = terrain.text[fence.clone()].trim_start_matches(['`', '~', ' ']);
        matches!(split_while(info, char::is_alphanumeric).0, "md" | "markdown" | "qmd")
    })
}

fn of_myst(mut block: FencedBlock<'_>) -> Option<Include<'_>> {
    let (name, argument) = block.directive()?;
    let options = block.take_options();
    let path = &block.text[argument];
    let language = options.get("language").or(path.rsplit('.').next());

    let listing = match name {
        "include" => None,
        "literalinclude" => language,
        _ => return None,
    };
    let excerpt =
        match (options.get("lines"), options.get("start-after"), options.get("end-before")) {
            (Some(lines), ..) => Excerpt::of(lines, '-', false),
            (None, None, None) => Excerpt::Whole,
            (None, after, before) => Excerpt::Between(after, before),
        };

    let (span, margin) = (block.opener.content..block.end, block.opener.margin());
    Some(Include {
        span,
        path,
        is_from_top: false,
        excerpt,
        margin,
        is_in_code: false,
        is_in_sample: false,
        listing,
    })
}

impl<'a> Excerpt<'a> {
    /// Reads `2:10`, `2:`, `:10`, `2` or a name. In MkDocs one number `runs_on` to the end.
    fn of(written: &'a str, separator: char, runs_on: bool) -> Self {
        let usual_last = if runs_on { "" } else { written };
        let (first, last) = written.split_once(separator).unwrap_or((written, usual_last));
        let number =
            |digits: &str, usual| if digits.is_empty() { Some(usual) } else { digits.parse().ok() };

        match (number(first, 1), number(last, usize::MAX)) {
            _ if written.is_empty() => Self::Whole,
            (Some(first), Some(last)) => Self::Lines(first, last),
            _ => Self::Named(written),
        }
    }

    /// The wanted lines of a file, without their ends, and without the lines that mark parts.
    pub fn lines(&self, text: &str, is_markdown: bool) -> Outcome<Vec<Span>> {
        let all = || lines_of(text, 0..text.len()).map(|line| line.start..line.end);
        let holds = |line: &Span, words: &str| text[line.clone()].contains(words);
        let marks = |line: &Span, openers: [&str; 2], name: Option<&str>| {
            let mut names =
                openers.iter().filter_map(|opener| marked_name(&text[line.clone()], opener));
            names.any(|found| name.is_none_or(|name| name == found))
        };
        let starts = |line: &Span, name| marks(line, ["ANCHOR:", "--8<-- [start:"], name);
        let ends = |line: &Span, name| marks(line, ["ANCHOR_END:", "--8<-- [end:"], name);

        let lines: Vec<Span> = match *self {
            Self::Whole => {
                let start = if is_markdown { body_start(text) } else { 0 };
                return Ok(all().filter(|line| line.start >= start).collect());
            }
            Self::Lines(first, last) => all().take(last).skip(first.saturating_sub(1)).collect(),
            Self::Named(name) => {
                let from_start = all().skip_while(|line| !starts(line, Some(name)));
                let inside = from_start.take_while(|line| !ends(line, Some(name)));
                inside.filter(|line| !starts(line, None) && !ends(line, None)).collect()
            }
            Self::Between(after, before) => {
                let skipped =
                    all().take_while(|line| after.is_some_and(|after| !holds(line, after)));
                let rest = all().skip(skipped.count() + usize::from(after.is_some()));
                rest.take_while(|line| before.is_none_or(|before| !holds(line, before))).collect()
            }
        };

        if lines.is_empty() {
            bail!("the file has no such part");
        }
        Ok(lines)
    }
}

fn marked_name<'a>(line: &'a str, opener: &str) -> Option<&'a str> {
    let (_, rest) = line.split_once(opener)?;
    rest.trim_start().split([' ', ']']).next()
}
