//! One chapter, parsed.

use super::cells::{CellReader, CodeCell};
use super::front::{self, Front};
use super::settings::Settings;
use super::{files, keys, nesting, pasted_data};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::source::{Source, Span};
use crate::directive::Registry;
use crate::directive::argument::Givens;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::directive::is_name_char;
use crate::syntax::markdown::{Formula, Node, Reader, blocks, take_image_sizes};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

/// A Markdown file of the book.
pub struct Chapter {
    /// From `content/`.
    pub path: String,
    /// From the top of the site.
    pub page: String,
    /// Its place among the parts of `book.toml`.
    pub part: Option<usize>,
    pub source: Arc<Source>,
    pub front: Front,
    pub nodes: Vec<Node>,
    /// `None` for a directive that could not be read.
    pub calls: Vec<Option<Call>>,
    /// The names that those seem to define.
    pub unreadable: Vec<String>,
    /// Where each directive stands.
    pub spans: Vec<Span>,
    /// For each figure, the name of its snapshot.
    pub keys: Vec<String>,
    pub formulas: Vec<Formula>,
    /// In the order in which they stand.
    pub cells: Vec<CodeCell>,
    /// The sizes that images are given, as CSS, by where each image starts.
    pub image_sizes: HashMap<usize, String>,
    phrases: Phrases,
}

/// The captions, titles and notes of directives, by directive and parameter.
type Phrases = BTreeMap<(usize, &'static str), Vec<Node>>;

impl Chapter {
    /// Reads as much as can be read. Faults go into `problems`.
    pub fn parse(
        path: &str,
        part: Option<usize>,
        source: Arc<Source>,
        settings: &Settings,
        registry: &Registry,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let text = source.text.as_str();
        let mut reader = Reader {
            text,
            kinds: &registry.names(),
            smart_punctuation: settings.smart_punctuation,
            islands: Default::default(),
            problems: Vec::new(),
        };

        let (front, start) = front::read(text, &mut reader.problems);
        let nodes = reader.document(start..text.len());
        let (mut calls, phrases) = read_calls(&mut reader, registry);
        let Reader { islands, problems: mut found, .. } = reader;

        let nodes = blocks::lift(nodes, |index| can_stand_alone(calls[index].as_ref()));
        let mut nodes = pasted_data::attach(nodes, &mut calls, text, &mut found);
        found.extend(blocks::losses(&nodes, text));
        let image_sizes = take_image_sizes(&mut nodes, text);
        nesting::limit(&mut nodes, &mut found);

        let mut spans: Vec<Span> = islands.directives.into_iter().map(|found| found.span).collect();
        let unread = spans.iter().zip(&calls).filter(|(_, call)| call.is_none());
        let mut unreadable =
            unread.filter_map(|(span, _)| seeming_name(source.slice(span))).collect();

        let (mut nodes, cells) = CellReader {
            text,
            registry,
            calls: &mut calls,
            unreadable: &mut unreadable,
            problems: &mut found,
        }
        .read_chapter(nodes);
        spans.extend(calls.iter().skip(spans.len()).flatten().map(|call| call.span.clone()));
        problems.extend(found.into_iter().map(|problem| problem.within(&source)));

        // A book keeps all its chapters.
        nodes.shrink_to_fit();
        calls.shrink_to_fit();

        let stem = files::markdown_stem(path).unwrap_or(path);
        Self {
            path: path.into(),
            page: format!("{stem}.html"),
            part,
            front,
            nodes,
            keys: keys::of_calls(stem, &calls, text, settings.names),
            calls,
            unreadable,
            spans,
            formulas: islands.formulas,
            cells,
            image_sizes,
            phrases,
            source: source.clone(),
        }
    }

    /// A `.qd` file, which is one cell and has no page.
    pub fn of_code(
        path: &str,
        source: Arc<Source>,
        registry: &Registry,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut calls, mut unreadable, mut found) = (Vec::new(), Vec::new(), Vec::new());
        let text = source.text.as_str();
        CellReader {
            text,
            registry,
            calls: &mut calls,
            unreadable: &mut unreadable,
            problems: &mut found,
        }
        .read_code(text, 0, &Givens(Vec::new()));
        problems.extend(found.into_iter().map(|problem| problem.within(&source)));

        Self {
            path: path.into(),
            page: String::new(),
            part: None,
            front: Front::default(),
            nodes: Vec::new(),
            keys: Vec::new(),
            spans: calls.iter().flatten().map(|call| call.span.clone()).collect(),
            calls,
            unreadable,
            formulas: Vec::new(),
            cells: Vec::new(),
            image_sizes: HashMap::new(),
            phrases: Phrases::new(),
            source,
        }
    }

    /// Every directive that could be read, with its place among them all.
    pub fn each_call(&self) -> impl Iterator<Item = (usize, &Call)> {
        self.calls.iter().enumerate().filter_map(|(index, call)| Some((index, call.as_ref()?)))
    }

    /// A directive's caption, title or note. It is empty if there is none.
    pub fn phrase(&self, index: usize, key: &'static str) -> &[Node] {
        self.phrases.get(&(index, key)).map_or(&[], Vec::as_slice)
    }

    /// The body and then every phrase.
    pub fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().chain(self.phrases.values().flatten())
    }

    /// The cell whose fence starts at an offset.
    pub fn cell_at(&self, start: usize) -> Option<&CodeCell> {
        self.cells.binary_search_by_key(&start, |cell| cell.start).ok().map(|at| &self.cells[at])
    }

    /// Whether a directive stands inside mathematics.
    pub fn is_in_formula(&self, index: usize) -> bool {
        is_in_formula(&self.formulas, index)
    }

    /// The file and line of an offset, as in `content/a.md:3`.
    pub fn address(&self, offset: usize) -> String {
        self.source.address(offset)
    }
}

fn is_in_formula(formulas: &[Formula], index: usize) -> bool {
    let next = formulas.partition_point(|formula| formula.directives.end <= index);
    formulas.get(next).is_some_and(|formula| formula.directives.contains(&index))
}

/// Reads each directive's arguments, and its phrases as Markdown.
fn read_calls(reader: &mut Reader, registry: &Registry) -> (Vec<Option<Call>>, Phrases) {
    let in_body = reader.islands.directives.len();
    let mut calls = Vec::new();
    let mut phrases = Phrases::new();

    // Reading a caption adds its own directives to the end of the list.
    while let Some(directive) = reader.islands.directives.get(calls.len()) {
        let index = calls.len();
        let in_formula = is_in_formula(&reader.islands.formulas, index);
        let parsed = Call::parse(directive, reader.text, registry).and_then(|call| {
            match misplacement(&call, in_formula, index >= in_body) {
                Some(reason) => Err(Diagnostic::error(reason).at(call.span)),
                None => Ok(call),
            }
        });

        let call = parsed.report(&mut reader.problems);
        if let Some(call) = &call {
            for parameter in call.kind.accepted() {
                if parameter.is_markdown()
                    && let Some(argument) = call.get(parameter.name)
                {
                    let mut nodes = reader.phrase(argument.span.clone());
                    nesting::limit(&mut nodes, &mut reader.problems);
                    nodes.shrink_to_fit();
                    phrases.insert((index, parameter.name), nodes);
                }
            }
        }
        calls.push(call);
    }
    (calls, phrases)
}

/// Why a directive cannot stand where it does.
fn misplacement(call: &Call, in_formula: bool, in_phrase: bool) -> Option<&'static str> {
    let prose = call.kind.prose();
    let fits_phrase =
        matches!(prose, Some(Prose::Value | Prose::Let | Prose::Check | Prose::Ref | Prose::Cite));

    // Phrases would otherwise nest without end.
    let holds_another = || call.all().any(|argument| argument.raw.contains("<<"));

    if in_formula && prose != Some(Prose::Value) {
        Some("only `value` works inside mathematics")
    } else if in_phrase && (!fits_phrase || (prose == Some(Prose::Ref) && holds_another())) {
        Some("this directive cannot stand inside another")
    } else {
        None
    }
}

/// Directives that print words stay in their paragraph, even on a line of their own.
fn can_stand_alone(call: Option<&Call>) -> bool {
    let prose = call.and_then(|call| call.kind.prose());
    !matches!(prose, Some(Prose::Value | Prose::Ref | Prose::Cite))
}

/// The name that a directive which could not be read seems to define.
fn seeming_name(directive: &str) -> Option<String> {
    let rest = match directive.strip_prefix("<<let ") {
        Some(rest) => rest,
        None => directive.split_once(" id=")?.1,
    };
    let name = rest.trim_start_matches('"').split(|c| !is_name_char(c)).next()?;
    Some(name.replace('-', "_"))
}
