//! Gives headings, figures and blocks their anchors and numbers.

use super::chapter::Chapter;
use super::evaluate::Product;
use super::links;
use super::settings::Numbering;
use super::{Manuscript, files, plain_text};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::markdown::{Item, Node, attribute_id, tex_argument};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::collections::{HashMap, HashSet};

/// Something that a reference can point to.
#[derive(Debug, Clone, Default)]
pub struct Target {
    pub chapter: usize,
    pub anchor: String,
    /// The label that goes before its number, such as `figure`. A section has none.
    pub label: &'static str,
    /// For a section, its title. `None` for what has no number.
    pub number: Option<String>,
    /// For a subfigure, its letter.
    pub letter: Option<String>,
    pub span: Span,
}

pub struct Heading {
    pub node: usize,
    pub level: usize,
    pub title: String,
    pub anchor: String,
    /// The `{#id}` at its end.
    pub attribute: Option<Span>,
}

#[derive(Default)]
pub struct Layout {
    pub title: String,
    pub headings: Vec<Heading>,
    pub calls: HashMap<usize, Target>,
    pub formulas: HashMap<usize, Target>,
    pub anchors: HashSet<String>,
}

#[derive(Default)]
pub struct Outline {
    pub chapters: Vec<Layout>,
    /// By id, in the form that [`loose_id`] gives.
    pub ids: HashMap<String, Target>,
    /// The chapter of each source path and page.
    pub paths: HashMap<String, usize>,
}

/// Ids name files and values too, so those that differ only in case, or in `-` for `_`, are the same.
pub fn loose_id(id: &str) -> String {
    files::loosely(id).replace('_', "-")
}

#[derive(Default)]
struct Counters {
    last: HashMap<&'static str, u64>,
    used: HashMap<(&'static str, String), String>,
}

impl Outline {
    pub fn resolve(
        manuscript: &Manuscript,
        products: &[Vec<Option<Product>>],
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (mut outline, mut counters) = (Self::default(), Counters::default());
        for (index, chapter) in manuscript.chapters.iter().enumerate() {
            if manuscript.settings.numbering != Numbering::Book {
                counters = Counters::default();
            }
            let prefix = if manuscript.settings.numbering == Numbering::Chapter {
                format!("{}.", index + 1)
            } else {
                String::new()
            };
            let mut pass = Pass {
                manuscript,
                chapter,
                index,
                prefix,
                counters: &mut counters,
                ids: &mut outline.ids,
                layout: Layout::default(),
                repeats: HashMap::new(),
                problems: Vec::new(),
            };
            pass.blocks();
            pass.headings(&products[index]);
            problems
                .extend(pass.problems.into_iter().map(|problem| problem.within(&chapter.source)));
            outline.chapters.push(pass.layout);
            outline
                .paths
                .extend([&chapter.path, &chapter.page].map(|path| (files::loosely(path), index)));
        }
        outline
    }
}

struct Pass<'a> {
    manuscript: &'a Manuscript,
    chapter: &'a Chapter,
    index: usize,
    prefix: String,
    counters: &'a mut Counters,
    ids: &'a mut HashMap<String, Target>,
    layout: Layout,
    /// The last suffix given to each repeated anchor.
    repeats: HashMap<String, usize>,
    problems: Vec<Diagnostic>,
}

/// A block that waits for its `<<end>>`.
struct Open<'a> {
    call: &'a Call,
    depth: usize,
    /// For `figures`, its number and how many parts it has so far.
    parts: Option<(String, u8)>,
}

impl Pass<'_> {
    fn fault(&mut self, span: &Span, message: impl Into<String>) {
        self.problems.push(Diagnostic::error(message).at(span.clone()));
    }

    fn address(&self, chapter: usize, span: &Span) -> String {
        let source = &self.manuscript.chapters[chapter].source;
        format!("{}:{}", source.path, source.line(span.start).0)
    }

    /// The next number. A pinned `7a` leaves the count alone, and a pinned `7` sets it.
    fn number(&mut self, label: &'static str, pinned: Option<String>, span: &Span) -> String {
        let last = self.counters.last.entry(label).or_default();
        let number = match pinned {
            Some(pinned) => {
                *last = pinned
                    .strip_prefix(&self.prefix)
                    .and_then(|count| count.parse::<u32>().ok())
                    .map_or(*last, |count| u64::from(count).max(*last));
                pinned
            }
            None => {
                *last += 1;
                format!("{}{last}", self.prefix)
            }
        };
        if let Some(first) =
            self.counters.used.insert((label, number.clone()), self.address(self.index, span))
        {
            self.problems.push(
                Diagnostic::error(format!("{label} number {number} is used twice"))
                    .at(span.clone())
                    .note(format!("it is first used at {first}")),
            );
        }
        number
    }

    fn target(&mut self, id: Option<(&str, &Span)>, mut target: Target) -> Target {
        target.chapter = self.index;
        if let Some((id, span)) = id {
            target.anchor = id.into();
            if let Some(first) = self.ids.get(&loose_id(id)) {
                let note = format!(
                    "`{}` is first used at {}",
                    first.anchor,
                    self.address(first.chapter, &first.span)
                );
                self.problems.push(
                    Diagnostic::error(format!("the id `{id}` is used twice"))
                        .at(span.clone())
                        .note(note),
                );
            }
            self.ids.entry(loose_id(id)).or_insert_with(|| target.clone());
        }
        self.layout.anchors.insert(target.anchor.clone());
        target
    }

    fn blocks(&mut self) {
        let chapter = self.chapter;
        let (mut open, mut depth): (Vec<Open>, usize) = Default::default();
        for (at, node) in chapter.all_nodes().enumerate() {
            match &node.item {
                Item::Markdown(Event::Start(_)) => depth += 1,
                Item::Markdown(Event::End(_)) => {
                    while let Some(block) = open.pop_if(|block| block.depth == depth) {
                        self.fault(
                            &block.call.span,
                            format!(
                                "this `{}` needs an `<<end>>` inside the same quote or list item",
                                block.call.kind.name
                            ),
                        );
                    }
                    depth -= 1;
                }
                Item::Markdown(Event::Html(html) | Event::InlineHtml(html)) => {
                    self.layout.anchors.extend(
                        links::attributes(html, &["id", "name"])
                            .into_iter()
                            .map(|span| html[span].to_string()),
                    );
                }
                Item::Formula(index) => {
                    if let Some(id) = &chapter.formulas[*index].id {
                        let tex = chapter.source.slice(&chapter.formulas[*index].tex);
                        let tag = tex_argument(tex, "\\tag").map(|(_, tag)| tex[tag].to_string());
                        let number = Some(self.number("equation", tag, &node.span));
                        let target = Target {
                            label: "equation",
                            number,
                            span: node.span.clone(),
                            ..Target::default()
                        };
                        let target = self.target(Some((chapter.source.slice(id), id)), target);
                        self.layout.formulas.insert(*index, target);
                    }
                }
                Item::Block(index) | Item::Inline(index) => {
                    if let Some(call) = &chapter.calls[*index] {
                        let following = chapter.nodes.get(at + 1..).unwrap_or_default();
                        self.directive(
                            (*index, call),
                            matches!(node.item, Item::Block(_)),
                            following,
                            &mut open,
                            depth,
                        );
                    }
                }
                Item::Markdown(_) => {}
            }
        }
        open.iter().for_each(|block| {
            self.fault(
                &block.call.span,
                format!("this `{}` is never closed by `<<end>>`", block.call.kind.name),
            )
        });
    }

    fn directive<'c>(
        &mut self,
        (index, call): (usize, &'c Call),
        is_block: bool,
        following: &[Node],
        open: &mut Vec<Open<'c>>,
        depth: usize,
    ) {
        let (prose, span) = (call.kind.prose(), &call.span);
        let starts = |k: usize| {
            following.get(k).and_then(|node| {
                if let Item::Markdown(Event::Start(tag)) = &node.item {
                    Some(tag.to_end())
                } else {
                    None
                }
            })
        };
        let label = match prose {
            None | Some(Prose::Figures | Prose::Image) => "figure",
            Some(Prose::Table | Prose::Theorem) => call.kind.name,
            _ => "",
        };
        if let Some(extra) = call
            .positional()
            .next()
            .filter(|_| prose.is_some_and(|prose| prose.is_block() && prose != Prose::Source))
        {
            self.fault(
                &extra.span,
                format!("`{}` takes only `key=value` arguments", call.kind.name),
            );
        }
        if prose == Some(Prose::End) {
            // It may belong to a directive that could not be read.
            if open.pop_if(|block| block.depth == depth).is_none()
                && self.chapter.calls.iter().all(Option::is_some)
            {
                self.fault(span, "this `end` closes nothing");
            }
            return;
        }
        // Anchors come from what a directive says, never from a number, so that they stay put.
        let wording = if prose.is_none() {
            &self.chapter.keys[index]
        } else {
            self.chapter.source.slice(span)
        };
        let stem = format!(
            "_{}-{:06x}",
            call.kind.name,
            text::fingerprint(wording.as_bytes()) >> 8 & 0xff_ffff
        );
        let mut target =
            Target { anchor: self.unique(stem), label, span: span.clone(), ..Target::default() };
        match (prose, open.last_mut().and_then(|block| block.parts.as_mut())) {
            (Some(Prose::Table), _) if starts(0) != Some(TagEnd::Table) => {
                return self.fault(span, "a Markdown table must follow this directive");
            }
            (Some(Prose::Image), _)
                if (starts(0), starts(1)) != (Some(TagEnd::Paragraph), Some(TagEnd::Image)) =>
            {
                return self.fault(
                    span,
                    "a Markdown image must follow this directive, on a line of its own",
                );
            }
            (Some(Prose::Figures), Some(_)) => self.fault(span, "`figures` cannot be nested"),
            (Some(Prose::Ref | Prose::Cite | Prose::Let | Prose::Source), _) => return,
            (None | Some(Prose::Image), Some((number, count)))
                if is_block && !call.has("number") =>
            {
                let letter =
                    char::from(b'a' + *count % 26).to_string().repeat(usize::from(*count / 26) + 1);
                (target.number, target.letter, *count) =
                    (Some(format!("{number}({letter})")), Some(letter), count.saturating_add(1));
            }
            _ if is_block && !label.is_empty() => {
                target.number =
                    Some(self.number(label, call.get("number").map(|pinned| pinned.text()), span))
            }
            _ if call.has("number") => {
                self.fault(span, "only a figure on a line of its own has a number")
            }
            _ => {}
        }
        if matches!(prose, Some(Prose::Figures | Prose::Theorem | Prose::Aside)) {
            open.push(Open {
                call,
                depth,
                parts: target
                    .number
                    .clone()
                    .filter(|_| prose == Some(Prose::Figures))
                    .map(|number| (number, 0)),
            });
        }
        let target = self.target(call.get("id").map(|id| (id.raw.as_str(), &id.span)), target);
        self.layout.calls.insert(index, target);
    }

    fn unique(&mut self, stem: String) -> String {
        if !self.layout.anchors.contains(&stem) {
            return stem;
        }
        let count = self.repeats.entry(stem.clone()).or_default();
        loop {
            *count += 1;
            if !self.layout.anchors.contains(&format!("{stem}-{count}")) {
                return format!("{stem}-{count}");
            }
        }
    }

    fn headings(&mut self, products: &[Option<Product>]) {
        let chapter = self.chapter;
        for (at, node) in chapter.nodes.iter().enumerate() {
            let Item::Markdown(Event::Start(Tag::Heading { level, .. })) = node.item else {
                continue;
            };
            let inside = &chapter.nodes[at + 1..];
            let inside = &inside[..inside
                .iter()
                .position(|node| {
                    matches!(node.item, Item::Markdown(Event::End(TagEnd::Heading(_))))
                })
                .unwrap_or(0)];
            let mut title = plain_text(inside, chapter, products);
            let end = inside
                .last()
                .filter(|last| matches!(last.item, Item::Markdown(Event::Text(_))))
                .map_or(node.span.start, |last| last.span.end);
            let written = &chapter.source.text[node.span.start..end];
            let id = written.rfind("{#").and_then(|start| {
                attribute_id(&written[start..]).filter(|id| start + id.len() + 3 == written.len())
            });
            let attribute = id.map(|id| {
                node.span.start + written[..written.len() - id.len() - 3].trim_end().len()..end
            });
            title.truncate(
                id.and_then(|_| title.rfind("{#"))
                    .map_or(title.len(), |start| title[..start].trim_end().len()),
            );
            let anchor = self.unique(text::anchor(&title));
            let target = Target {
                anchor,
                number: Some(title.clone()),
                span: node.span.clone(),
                ..Target::default()
            };
            let anchor = self.target(id.zip(attribute.as_ref()), target).anchor;
            self.layout.headings.push(Heading {
                node: at,
                level: level as usize,
                title,
                anchor,
                attribute,
            });
        }
        let first = self.layout.headings.first().map(|heading| heading.title.as_str());
        let stem = files::markdown_stem(chapter.path.rsplit('/').next().unwrap_or(""));
        self.layout.title = [Some(chapter.front.title.0.as_str()), first, stem]
            .into_iter()
            .flatten()
            .find(|title| !title.is_empty())
            .unwrap_or("")
            .into();
    }
}
