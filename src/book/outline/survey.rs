//! Goes through one chapter, and gives out its numbers and anchors.

use super::counters::{AnchorSuffixes, BookOffset, Counters, made_anchor, part_letter};
use super::equations::{NumberedLine, numbered_lines};
use super::headings;
use super::landmarks::{
    ChapterOutline, HeadingOutline, Ids, Landmark, LineLandmark, Outline, Series, Title, letters,
};
use super::plan::{ChapterPlan, NumberSite};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::base::text;
use crate::book::chapter::Chapter;
use crate::book::manuscript::Manuscript;
use crate::book::mathematics::ChapterMathematics;
use crate::book::product::Product;
use crate::directive::call::Call;
use crate::directive::prose::Prose;
use crate::syntax::html;
use crate::syntax::markdown::{Item, Node};
use crate::syntax::tex::{MathTag, MathTree, words_of};
use pulldown_cmark::{Event, Tag, TagEnd};
use std::sync::Arc;

/// Tags that quote one another could otherwise double without end.
const LONGEST_QUOTED_NUMBER: usize = 40;

/// What the outline of a book is made from.
#[derive(Clone, Copy)]
pub struct Surveyed<'a> {
    pub manuscript: &'a Manuscript,
    pub products: &'a [Vec<Option<Product>>],
    pub mathematics: &'a [Arc<ChapterMathematics>],
}

impl Surveyed<'_> {
    /// The outline of the next chapter. Its ids and its clashes go into that of the `book`.
    pub(super) fn chapter(
        self,
        index: usize,
        plan: &ChapterPlan,
        counters: &mut Counters,
        book: &mut Outline,
        problems: &mut Vec<Diagnostic>,
    ) -> ChapterOutline {
        let Self { manuscript, products, mathematics } = self;
        let chapter = &manuscript.chapters[index];
        let own_number = plan.own_number.clone().unwrap_or_else(|| (index + 1).to_string());
        counters.enter_chapter(&own_number, manuscript.settings.numbering);

        let mut survey = ChapterSurvey {
            manuscript,
            chapter,
            products: &products[index],
            mathematics: &mathematics[index],
            index,
            is_all_readable: chapter.calls.iter().all(Option::is_some),
            outline: ChapterOutline {
                own_number,
                first_page: plan.first_page.as_ref().unwrap_or(&chapter.page).clone(),
                anchors: plan.reserved.clone(),
                earlier_counts: counters.last.clone(),
                ..ChapterOutline::default()
            },
            counters,
            ids: &mut book.ids,
            problems,
            clashes: &mut book.clashes,
            plan,
            suffixes: AnchorSuffixes::default(),
            open: Vec::new(),
            depth: 0,
        };

        // Ids that the author chose come first, so that the anchors of headings make way for them.
        survey.nodes();
        survey.headings();
        survey.outline
    }
}

struct ChapterSurvey<'a> {
    manuscript: &'a Manuscript,
    chapter: &'a Chapter,
    products: &'a [Option<Product>],
    mathematics: &'a ChapterMathematics,
    index: usize,
    is_all_readable: bool,
    counters: &'a mut Counters,
    ids: &'a mut Ids,
    problems: &'a mut Vec<Diagnostic>,
    clashes: &'a mut Vec<Diagnostic>,
    plan: &'a ChapterPlan,
    outline: ChapterOutline,
    suffixes: AnchorSuffixes,
    /// The blocks that wait for their `<<end>>`.
    open: Vec<OpenBlock<'a>>,
    /// How many of Markdown's tags are open.
    depth: usize,
}

struct OpenBlock<'a> {
    call: &'a Call,
    depth: usize,
    group: Option<OpenGroup>,
}

/// A `<<figures>>`.
struct OpenGroup {
    directive: usize,
    number: String,
    /// How many parts it has so far.
    parts: u8,
}

impl OpenGroup {
    fn next_letter(&mut self) -> String {
        let letter = part_letter(self.parts);
        self.parts = self.parts.saturating_add(1);
        letter
    }

    /// The `b` of `3(b)`, if this is Figure 3.
    fn letter_in(&self, number: &str) -> Option<String> {
        Some(number.strip_prefix(&self.number)?.strip_prefix('(')?.strip_suffix(')')?.into())
    }
}

impl<'a> ChapterSurvey<'a> {
    fn report(&mut self, error: Diagnostic, span: &Span) {
        self.problems.push(error.at(span.clone()).within(&self.chapter.source));
    }

    fn clash(&mut self, message: Diagnostic, span: &Span) {
        self.clashes.push(message.at(span.clone()).within(&self.chapter.source));
    }

    fn fault(&mut self, span: &Span, message: impl Into<String>) {
        self.report(Diagnostic::error(message), span);
    }

    fn nodes(&mut self) {
        for (at, node) in self.chapter.all_nodes().enumerate() {
            match &node.item {
                Item::Markdown(Event::Start(_)) => self.depth += 1,
                Item::Markdown(Event::End(_)) => self.leave_tag(),
                Item::Markdown(Event::Html(html) | Event::InlineHtml(html)) => {
                    for attribute in html::attributes(html, &["id", "name"]) {
                        self.outline.anchors.insert(html[attribute.span].into());
                    }
                }
                Item::Markdown(_) => {}
                Item::Formula(index) => self.formula(*index, at, &node.span),
                Item::Block(index) | Item::Inline(index) => self.directive(*index, at, node),
            }
        }

        for OpenBlock { call, .. } in std::mem::take(&mut self.open) {
            let kind = call.kind.name;
            self.fault(&call.span, format!("this `{kind}` is never closed by `<<end>>`"));
        }
    }

    /// The innermost open block, if it began inside the innermost open tag.
    fn close_block(&mut self) -> Option<OpenBlock<'a>> {
        self.open.pop_if(|block| block.depth == self.depth)
    }

    fn leave_tag(&mut self) {
        while let Some(OpenBlock { call, .. }) = self.close_block() {
            let kind = call.kind.name;
            let message =
                format!("this `{kind}` needs an `<<end>>` inside the same quote or list item");
            self.fault(&call.span, message);
        }
        self.depth -= 1;
    }

    fn landmark(&self, node: usize, span: &Span) -> Landmark {
        Landmark { chapter: self.index, node, span: span.clone(), ..Landmark::default() }
    }

    fn formula(&mut self, index: usize, at: usize, span: &Span) {
        let tree = self.mathematics.formulas[index].tree.as_deref();

        for numbered in numbered_lines(self.chapter, index, tree) {
            let site = NumberSite::Line { formula: index, line: numbered.line };
            let number = match self.plan.numbers.get(&site) {
                Some(planned) => self.number(Series::Equation, Some(planned.clone()), span),
                None => self.line_number(&numbered, tree, span),
            };
            let source = numbered.source(&number);
            let mut anchors = Vec::new();

            for (id, id_span) in numbered.ids {
                let mut landmark = Landmark {
                    series: Some(Series::Equation),
                    number: Some(number.clone()),
                    ..self.landmark(at, span)
                };
                // The lines of one formula come in order, for ranges.
                landmark.span.start = id_span.start.min(span.end);

                self.give_id(&mut landmark, id, id_span);
                self.outline.anchors.insert(landmark.anchor.clone());
                anchors.push(landmark.anchor);
            }

            let line = LineLandmark { line: numbered.line, number, anchors, source };
            self.outline.formulas.entry(index).or_default().push(line);
        }
    }

    /// A tag with an id pins a number. One without is only shown, and may be shown again.
    fn line_number(&mut self, line: &NumberedLine, tree: Option<&MathTree>, span: &Span) -> String {
        let (Some(tag), Some(tree)) = (line.tag, tree) else {
            return self.number(Series::Equation, None, span);
        };

        let number = self.tag_words(tag, tree);
        if tag.quotes_number {
            return number;
        }
        if !line.ids.is_empty() {
            return self.number(Series::Equation, Some(number), span);
        }

        if let Some(first) = self.counters.reserve(&number).filter(|at| at.chapter == self.index) {
            let warning = Diagnostic::warning(format!("equation number {number} is used twice"))
                .note(format!("it is first used at {}", self.chapter.address(first.offset)))
                .help("to repeat an equation with its number, write `\\tag{\\ref{id}}`");
            self.clash(warning, &tag.span);
        }
        number
    }

    /// A tag can quote only numbers that have been given out.
    fn tag_words(&self, tag: &MathTag, tree: &MathTree) -> String {
        let number = |id: &str| self.ids.get(self.index, id)?.number.as_deref();
        let quoted = |id| text::shorten(number(id).unwrap_or("?"), LONGEST_QUOTED_NUMBER);
        let references: Vec<String> = tree.references.iter().map(|own| quoted(&own.id)).collect();
        words_of(&tag.content, &references)
    }

    fn directive(&mut self, index: usize, at: usize, node: &Node) {
        let Some(call) = &self.chapter.calls[index] else { return };
        let prose = call.kind.prose();
        self.refuse_positional(call);

        match prose {
            Some(Prose::End) => return self.end(call),
            Some(Prose::Ref | Prose::Cite | Prose::Let | Prose::Script | Prose::Source) => return,
            _ => {}
        }
        if let Some(message) = self.missing_content(prose, at) {
            return self.fault(&call.span, message);
        }

        let mut landmark = Landmark {
            anchor: self.own_anchor(index, call),
            series: series(call, self.products[index].as_ref()),
            ..self.landmark(at, &call.span)
        };
        self.give_number(&mut landmark, index, call, matches!(node.item, Item::Block(_)));
        if let Some(id) = call.get("id") {
            self.give_id(&mut landmark, &id.raw, &id.span);
        }

        if matches!(
            prose,
            Some(Prose::Figures | Prose::Theorem | Prose::Problem | Prose::Aside | Prose::Solution)
        ) {
            let number = landmark.number.clone().filter(|_| prose == Some(Prose::Figures));
            let group = number.map(|number| OpenGroup { directive: index, number, parts: 0 });
            self.open.push(OpenBlock { call, depth: self.depth, group });
        }
        self.outline.anchors.insert(landmark.anchor.clone());
        self.outline.directives.insert(index, landmark);
    }

    fn refuse_positional(&mut self, call: &Call) {
        let takes_none = |prose: Prose| prose.is_block() && prose != Prose::Source;
        if call.kind.prose().is_some_and(takes_none)
            && let Some(extra) = call.positional().next()
        {
            let message = format!("`{}` takes only `key=value` arguments", call.kind.name);
            self.fault(&extra.span, message);
        }
    }

    fn end(&mut self, call: &Call) {
        // It may belong to a directive that could not be read.
        if self.close_block().is_none() && self.is_all_readable {
            let error = Diagnostic::error("this `end` closes nothing")
                .help("if it follows a list or a quote, put a blank line before it");
            self.report(error, &call.span);
        }
    }

    /// The complaint, if the node `at` is a caption for something that does not follow it.
    fn missing_content(&self, prose: Option<Prose>, at: usize) -> Option<&'static str> {
        let opens = |ahead: usize, expected: TagEnd| {
            let item = self.chapter.nodes.get(at + ahead).map(|node| &node.item);
            matches!(item, Some(Item::Markdown(Event::Start(tag))) if tag.to_end() == expected)
        };

        match prose? {
            Prose::Table if !opens(1, TagEnd::Table) => {
                Some("a Markdown table must follow this directive, or it needs `value=` or `file=`")
            }
            Prose::Image if !(opens(1, TagEnd::Paragraph) && opens(2, TagEnd::Image)) => {
                Some("a Markdown image must follow this directive, on a line of its own")
            }
            _ => None,
        }
    }

    /// An anchor comes from what a directive says, never from a number, so that it stays put.
    fn own_anchor(&mut self, index: usize, call: &Call) -> String {
        if let Some(published) = self.plan.anchors.get(&index) {
            return published.clone();
        }

        let wording = if call.kind.is_figure() {
            &self.chapter.keys[index]
        } else {
            self.chapter.source.slice(&call.span)
        };

        self.suffixes.unique(made_anchor(call.kind.name, wording), &self.outline.anchors)
    }

    fn give_number(&mut self, landmark: &mut Landmark, index: usize, call: &Call, is_block: bool) {
        let pinned = call.get("number").map(|pinned| pinned.text());
        let Some(series) = landmark.series.filter(|_| is_block) else {
            if pinned.is_some() {
                self.fault(&call.span, "only a figure on a line of its own has a number");
            }
            return;
        };

        let planned = self.plan.numbers.get(&NumberSite::Directive(index)).cloned();
        let given = planned.clone().or(pinned);

        match self.open.last_mut().and_then(|block| block.group.as_mut()) {
            Some(_) if call.kind.prose() == Some(Prose::Figures) => {
                return self.fault(&call.span, "`figures` cannot be nested");
            }
            Some(group) if series == Series::Figure => {
                landmark.group = Some(group.directive);
                landmark.letter = match given {
                    None => Some(group.next_letter()),
                    Some(_) => planned.and_then(|number| group.letter_in(&number)),
                };
                if let Some(letter) = &landmark.letter {
                    landmark.number = Some(format!("{}({letter})", group.number));
                    return;
                }
            }
            Some(_) | None => {}
        }
        landmark.number = Some(self.number(series, given, &call.span));
    }

    fn number(&mut self, series: Series, pinned: Option<String>, span: &Span) -> String {
        let number = self.counters.next(series, pinned);

        let here = BookOffset { chapter: self.index, offset: span.start };
        if let Some(first) = self.counters.claim(series, &number, here) {
            let address = self.manuscript.chapters[first.chapter].address(first.offset);
            let message = format!("{} number {number} is used twice", series.label());
            let error = Diagnostic::error(message).note(format!("it is first used at {address}"));
            self.clash(error, span);
        }
        number
    }

    /// Makes an author's id the anchor of a landmark, and its name.
    fn give_id(&mut self, landmark: &mut Landmark, id: &str, span: &Span) {
        landmark.anchor = id.into();

        let Some(first) = self.ids.get(self.index, id) else {
            self.ids.insert(id, landmark.clone());
            return;
        };
        let address = self.manuscript.chapters[first.chapter].address(first.span.start);
        let note = format!("`{}` is first used at {address}", first.anchor);
        let mut error = Diagnostic::error(format!("the id `{id}` is used twice")).note(note);
        if first.chapter != self.index {
            error = error
                .help("with `names = \"chapter\"` in `book.toml`, each chapter has its own ids");
        }
        self.report(error, span);
    }

    fn headings(&mut self) {
        for (at, node) in self.chapter.nodes.iter().enumerate() {
            if let Item::Markdown(Event::Start(Tag::Heading { level, .. })) = node.item {
                self.heading(at, level as usize);
            }
        }

        let first = self.outline.headings.first().map(|heading| &heading.title);
        self.outline.title = headings::chapter_title(self.chapter, first);
    }

    /// One of several headings with the same words keeps the suffix that it was published with.
    fn heading_anchor(&mut self, words: &str, span: &Span) -> String {
        let stem = text::anchor(words);
        let is_of_stem = |anchor: &&String| {
            let count = anchor.strip_prefix(&stem).and_then(|rest| rest.strip_prefix('-'));
            **anchor == stem || count.is_some_and(|count| count.parse::<usize>().is_ok())
        };

        let published =
            self.plan.headings.get(&span.start).and_then(|own| own.iter().find(is_of_stem));
        published.cloned().unwrap_or_else(|| self.suffixes.unique(stem, &self.outline.anchors))
    }

    fn heading(&mut self, at: usize, level: usize) {
        let written = headings::read(self.chapter, at, self.products);
        let span = &self.chapter.nodes[at].span;
        let place = self.outline.headings.len();

        let mut landmark = Landmark {
            anchor: self.heading_anchor(&written.words, span),
            heading: Some(place),
            ..self.landmark(at, span)
        };
        if let Some((id, span)) = &written.id {
            // Other tools keep a heading's id to its page, so several chapters may have one.
            match self.ids.get_mut(self.index, id) {
                Some(first)
                    if first.heading.is_some()
                        && first.chapter != self.index
                        && !self.outline.heading_anchors.contains_key(*id) =>
                {
                    first.is_shared = true;
                    landmark.anchor = id.to_string();
                }
                _ => self.give_id(&mut landmark, id, span),
            }
        }

        self.outline.anchors.insert(landmark.anchor.clone());
        self.outline.heading_anchors.entry(landmark.anchor.clone()).or_insert(place);
        self.outline.heading_letters.entry(letters(&written.words)).or_insert(place);
        self.outline.headings.push(HeadingOutline {
            content: written.content,
            has_id: written.id.is_some(),
            span: span.clone(),
            level,
            title: Title::new(&written.words),
            anchor: landmark.anchor,
        });
    }
}

fn series(call: &Call, product: Option<&Product>) -> Option<Series> {
    if matches!(product, Some(Product::Figure(own)) if own.figure.subject.is_table()) {
        return Some(Series::Table);
    }

    match call.kind.prose() {
        None | Some(Prose::Figures | Prose::Image) => Some(Series::Figure),
        Some(Prose::Table) => Some(Series::Table),
        Some(Prose::Theorem | Prose::Problem) => Some(Series::Statement(call.kind.name)),
        Some(
            Prose::Let
            | Prose::Script
            | Prose::Value
            | Prose::Check
            | Prose::Ref
            | Prose::Cite
            | Prose::Source
            | Prose::Erratum
            | Prose::Aside
            | Prose::Solution
            | Prose::End,
        ) => None,
    }
}
