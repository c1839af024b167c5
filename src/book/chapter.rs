//! One chapter, parsed.

use super::files;
use super::settings::{Front, Settings};
use crate::base::diagnostic::{Diagnostic, OrReport};
use crate::base::source::{Source, Span};
use crate::base::text;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::directive::{Reading, Registry};
use crate::syntax::directive::is_name_char;
use crate::syntax::front_matter;
use crate::syntax::markdown::{Formula, Item, Node, Reader, blocks, foreign};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;

pub struct Chapter {
    /// From `content/`.
    pub path: String,
    /// From the top of the site.
    pub page: String,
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
    /// The captions, titles and notes of directives.
    pub phrases: BTreeMap<(usize, &'static str), Vec<Node>>,
}

impl Chapter {
    pub fn parse(
        path: &str,
        part: Option<usize>,
        source: Arc<Source>,
        settings: &Settings,
        registry: &Registry,
        problems: &mut Vec<Diagnostic>,
    ) -> Self {
        let (text, kinds) = (source.text.as_str(), registry.names());
        let smart_punctuation = settings.smart_punctuation;
        let mut reader = Reader {
            text,
            kinds: &kinds,
            smart_punctuation,
            islands: Default::default(),
            problems: Vec::new(),
        };
        let (front, start) = front(text, &mut reader.problems);
        let nodes = reader.document(start..text.len());
        let in_body = reader.islands.directives.len();
        let (mut calls, mut phrases) = (Vec::new(), BTreeMap::new());
        // Reading a caption adds its own directives to the end of the list.
        while let Some(directive) = reader.islands.directives.get(calls.len()) {
            let mut call = Call::parse(directive, text, registry).report(&mut reader.problems);
            let in_formula = {
                let formulas = &reader.islands.formulas;
                let next = formulas
                    .get(formulas.partition_point(|formula| formula.directives.end <= calls.len()));
                next.is_some_and(|formula| formula.directives.contains(&calls.len()))
            };
            let objection = call.as_ref().and_then(|call| match call.kind.prose() {
                Some(Prose::Value) => None,
                _ if in_formula => Some("only `value` works inside mathematics"),
                Some(Prose::Let | Prose::Check | Prose::Ref | Prose::Cite) => None,
                _ => {
                    (calls.len() >= in_body).then_some("this directive cannot stand inside another")
                }
            });
            if let Some(objection) = objection {
                reader
                    .problems
                    .extend(call.take().map(|call| Diagnostic::error(objection).at(call.span)));
            }
            for parameter in call
                .iter()
                .flat_map(|call| call.kind.accepted())
                .filter(|p| p.reading == Reading::Markdown)
            {
                if let Some(argument) = call.as_ref().and_then(|call| call.get(parameter.name)) {
                    phrases.insert(
                        (calls.len(), parameter.name),
                        reader.phrase(argument.span.clone()),
                    );
                }
            }
            calls.push(call);
        }
        let stands_alone = |index: usize| {
            calls[index].as_ref().is_none_or(|call| {
                !matches!(call.kind.prose(), Some(Prose::Value | Prose::Ref | Prose::Cite))
            })
        };
        let nodes =
            attach_data(blocks::lift(nodes, stands_alone), &mut calls, text, &mut reader.problems);
        let Reader { islands, problems: found, .. } = reader;
        problems.extend(
            found
                .into_iter()
                .chain(blocks::losses(&nodes, text))
                .chain(foreign::warnings(&nodes, text))
                .map(|problem| problem.within(&source)),
        );
        let stem = files::markdown_stem(path).unwrap_or(path);
        let spans: Vec<Span> =
            islands.directives.into_iter().map(|directive| directive.span).collect();
        let defined = |span: &Span| {
            let rest = text[span.clone()]
                .strip_prefix("<<let ")
                .or_else(|| Some(text[span.clone()].split_once(" id=")?.1))?;
            rest.trim_start_matches('"')
                .split(|c| !is_name_char(c))
                .next()
                .map(|name| name.replace('-', "_"))
        };
        let unreadable = spans
            .iter()
            .zip(&calls)
            .filter(|(_, call)| call.is_none())
            .filter_map(|(span, _)| defined(span))
            .collect();
        let keys = keys(stem, &calls, text);
        Self {
            path: path.into(),
            page: format!("{stem}.html"),
            part,
            front,
            nodes,
            calls,
            unreadable,
            spans,
            keys,
            formulas: islands.formulas,
            phrases,
            source: source.clone(),
        }
    }

    pub fn each_call(&self) -> impl Iterator<Item = (usize, &Call)> {
        self.calls.iter().enumerate().filter_map(|(index, call)| Some((index, call.as_ref()?)))
    }

    pub fn phrase(&self, index: usize, key: &str) -> Option<&[Node]> {
        self.phrases
            .range((index, "")..(index + 1, ""))
            .find(|((_, name), _)| *name == key)
            .map(|(_, nodes)| &nodes[..])
    }

    /// The addresses of the pictures in the paragraph that an `<<image>>` stands before.
    pub fn images_after(&self, index: usize) -> Vec<&str> {
        let nodes =
            self.nodes.iter().skip_while(|node| !matches!(node.item, Item::Block(k) if k == index));
        nodes
            .take_while(|node| !matches!(node.item, Item::Markdown(Event::End(TagEnd::Paragraph))))
            .filter_map(|node| match &node.item {
                Item::Markdown(Event::Start(Tag::Image { dest_url, .. })) => Some(&**dest_url),
                _ => None,
            })
            .collect()
    }

    /// The body and every phrase.
    pub fn all_nodes(&self) -> impl Iterator<Item = &Node> {
        self.nodes.iter().chain(self.phrases.values().flatten())
    }

    /// A formula's TeX with its values filled in, and how far it agrees with the source byte for byte.
    pub fn tex(&self, index: usize, value: impl Fn(usize) -> String) -> (String, usize) {
        let formula = &self.formulas[index];
        let (mut tex, mut at) = (String::new(), formula.tex.start);
        for directive in formula.directives.clone() {
            tex += &self.source.text[at..self.spans[directive].start];
            let (shown, after) =
                (value(directive), &self.source.text[self.spans[directive].end..formula.tex.end]);
            tex += &if super::printing::needs_brackets(&tex, &shown, after) {
                format!("{{\\left({shown}\\right)}}")
            } else {
                format!("{{{shown}}}")
            };
            at = self.spans[directive].end;
        }
        tex += &self.source.text[at..formula.tex.end];
        if let Some(label) =
            formula.id.as_ref().map(|id| format!("\\label{{{}}}", self.source.slice(id)))
        {
            tex = tex.replacen(&label, &" ".repeat(label.len()), 1);
        }
        if formula.quoted > 0 {
            let unquoted = |line: &str| {
                let marks = line.len() - line.trim_start_matches([' ', '>']).len();
                line[..marks].replacen('>', " ", formula.quoted) + &line[marks..]
            };
            tex = tex
                .split('\n')
                .enumerate()
                .map(|(k, line)| if k == 0 { line.into() } else { unquoted(line) })
                .collect::<Vec<_>>()
                .join("\n");
        }
        let exact = formula
            .directives
            .clone()
            .next()
            .map_or(formula.tex.end, |first| self.spans[first].start);
        (tex, exact - formula.tex.start)
    }
}

/// The front matter, and where the text after it starts.
fn front(text: &str, problems: &mut Vec<Diagnostic>) -> (Front, usize) {
    let Some(matter) = front_matter::find(text).report(problems).flatten() else {
        return (Front::default(), 0);
    };
    let mut front: Front = matter.read(text).report(problems).unwrap_or_default();
    for key in front.others.keys().filter(|key| key.len() > 4) {
        let at = matter.inside.start + text[matter.inside.clone()].find(key.as_str()).unwrap_or(0);
        let warning = |near| {
            Diagnostic::warning(format!("`{key}` is ignored"))
                .at(at..at + key.len())
                .help(format!("did you mean `{near}`?"))
        };
        problems.extend(text::nearest(key, Front::KEYS).map(warning));
    }
    let openings =
        text[matter.inside.clone()].match_indices("<<").map(|(at, _)| matter.inside.start + at);
    for at in openings.filter(|&at| text[at + 2..].starts_with(char::is_alphabetic)) {
        problems.push(
            Diagnostic::warning("front matter is plain text, so this directive is not run")
                .at(at..at + 2),
        );
    }
    front.doi.0 =
        front.doi.0.find("10.").map_or(&*front.doi.0, |start| &front.doi.0[start..]).into();
    (front, matter.end)
}

/// Hands each directive that needs data the fence or table after it, and takes that out of the text.
fn attach_data(
    nodes: Vec<Node>,
    calls: &mut [Option<Call>],
    text: &str,
    problems: &mut Vec<Diagnostic>,
) -> Vec<Node> {
    let mut taken = vec![false; nodes.len()];
    for (at, node) in nodes.iter().enumerate() {
        let (Item::Block(index) | Item::Inline(index)) = node.item else { continue };
        let Some(call) = calls[index].as_mut().filter(|_| !taken[at]) else { continue };
        if matches!(node.item, Item::Inline(_)) && call.kind.prose().is_some_and(Prose::is_block) {
            problems.push(
                Diagnostic::error(format!("`{}` must stand on a line of its own", call.kind.name))
                    .at(call.span.clone()),
            );
            calls[index] = None;
        } else if let Some((range, pasted)) =
            call.kind.is_figure().then(|| blocks::pasted(&nodes[at + 1..], text)).flatten()
        {
            let block = &nodes[at + 1 + range.start];
            if call.needs_data() || (call.could_take_data() && blocks::is_bare_data(block, &pasted))
            {
                taken[at + 1 + range.start..at + 1 + range.end].fill(true);
                call.data = Some(pasted);
            } else if blocks::looks_like_grid(&pasted, call.kind.name == "form") {
                let warning = Diagnostic::warning(
                    "this block is shown as text and not checked, since the figure above needs no data",
                );
                problems.push(warning.at(block.span.start..block.span.start + 1).help(
                    "to check it, leave out the figure's size, name or method; \
                     to show it as it is, put a sentence between the two",
                ));
            }
        }
    }
    nodes.into_iter().zip(taken).filter(|(_, taken)| !taken).map(|(node, _)| node).collect()
}

/// A snapshot is named by the figure's id, or else by its chapter and arguments. Stored files depend on this rule.
fn keys(stem: &str, calls: &[Option<Call>], text: &str) -> Vec<String> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let key = |call: &Option<Call>| {
        let Some(call) = call.as_ref().filter(|call| call.kind.is_figure()) else {
            return String::new();
        };
        if let Some(id) = call.id() {
            return id.into();
        }
        let mut arguments: Vec<_> = call
            .arguments
            .iter()
            .filter(|a| !["caption", "alt", "number"].contains(&a.key.as_str()))
            .collect();
        arguments.sort_by_key(|argument| &argument.key);
        let lead = call.lead.iter().map(|lead| text[lead.span.clone()].to_string());
        let words = [call.kind.name.to_string()]
            .into_iter()
            .chain(lead)
            .chain(arguments.iter().map(|a| format!("{} {}", a.key, a.raw)));
        let words =
            words.collect::<Vec<_>>().join(" ").split_whitespace().collect::<Vec<_>>().join(" ");
        let readable = |text: &str, most| {
            text::slug(&text::fold(text).replace(|c: char| !c.is_ascii(), " "))
                .chars()
                .take(most)
                .collect::<String>()
        };
        let hash = text::fingerprint(format!("{}\n{words}", files::loosely(stem)).as_bytes());
        let key = format!(
            "{}--{}-{:08x}",
            readable(stem, 40),
            readable(&words, 50).trim_end_matches('-'),
            hash as u32 ^ (hash >> 32) as u32
        );
        let alike = seen.entry(key.clone()).and_modify(|count| *count += 1).or_insert(1);
        let key = key.trim_start_matches('-');
        if *alike == 1 { key.into() } else { format!("{key}-{alike}") }
    };
    calls.iter().map(key).collect()
}
