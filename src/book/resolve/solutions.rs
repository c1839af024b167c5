//! Links problems and solutions both ways, and takes out those that are gathered at the end.

use super::cursor::NodeCursor;
use super::places;
use super::resolver::{ChapterResolver, GatheredSolution};
use crate::base::diagnostic::Diagnostic;
use crate::base::source::Span;
use crate::book::problems::PairedSolution;
use crate::directive::finish::SolutionPlace;
use crate::document::{BlockBody, Hyperlink, Inline, LinkRole, SolutionLink, TitledBlock};
use crate::syntax::html;
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::{Event, Tag};

impl<'a> ChapterResolver<'a> {
    /// The link from a statement to its solution. The cursor is just past its `<<end>>`.
    pub fn link_to_solution(&self, index: usize, cursor: &NodeCursor) -> Option<SolutionLink<'a>> {
        let pairs = &self.pairs;
        let solution = *pairs.answered.get(&self.id(index))?;

        let nodes = self.outline.directives.get(&index)?.node..=cursor.at;
        let is_near = solution.chapter == self.index
            && pairs.solutions[&solution].place != SolutionPlace::End
            && self.book.landmark(solution).is_some_and(|own| nodes.contains(&own.node));

        let destination = places::link_to(self.book, solution).destination;
        let words = self.book.labels().get("solution");
        Some(SolutionLink { link: Hyperlink::new(LinkRole::Solution, destination, words), is_near })
    }

    /// A block as it stands in its chapter, unless it is a solution that goes to the end.
    /// `nodes` are those that it was made from.
    pub fn placed(
        &mut self,
        index: usize,
        mut block: TitledBlock<'a>,
        nodes: &'a [Node],
    ) -> Option<BlockBody<'a>> {
        let Some(&PairedSolution { problem, place }) = self.pairs.solutions.get(&self.id(index))
        else {
            return Some(BlockBody::Statement(Box::new(block)));
        };

        block.name = self.book.labels().get("solution_to").into();
        block.problem = if place == SolutionPlace::End || problem.chapter != self.index {
            places::link_across(self.book, problem)
        } else {
            vec![Inline::from(places::link_to(self.book, problem))]
        };
        block.is_folded = place == SolutionPlace::Folded;
        if place != SolutionPlace::End {
            return Some(BlockBody::Statement(Box::new(block)));
        }

        self.refuse_what_must_stay(nodes);
        block.moved_from = Some(&self.chapter.page);
        let block = self.identities.block(BlockBody::Statement(Box::new(block)));
        let anchors = self.anchors_within(&self.chapter.spans[index], nodes);
        self.gathered.push(GatheredSolution { directive: index, block, anchors });
        None
    }

    fn refuse_what_must_stay(&mut self, nodes: &[Node]) {
        for node in nodes {
            let what = match &node.item {
                Item::Markdown(Event::Start(Tag::Heading { .. })) => "a heading",
                Item::Markdown(Event::FootnoteReference(_)) => "a footnote",
                _ => continue,
            };
            let message = format!("{what} belongs to its chapter, and this solution leaves that");
            let error = Diagnostic::error(message).help("take it out, or use `solution=folded`");
            self.complain(error, &node.span);
        }
    }

    fn anchors_within(&self, opening: &Span, nodes: &'a [Node]) -> Vec<&'a str> {
        let (chapter, outline) = (self.chapter, self.outline);
        let within = opening.start..nodes.last().map_or(opening.end, |last| last.span.end);
        let has_formula = |index: usize| within.contains(&chapter.formulas[index].tex.start);

        let mut anchors: Vec<&str> = Vec::new();
        for landmark in outline.directives.values().filter(|own| within.contains(&own.span.start)) {
            anchors.push(&landmark.anchor);
        }
        for (_, lines) in outline.formulas.iter().filter(|own| has_formula(*own.0)) {
            anchors.extend(lines.iter().flat_map(|line| &line.anchors).map(String::as_str));
        }
        let checked = &self.book.checked_formulas[self.index];
        for (_, formula) in checked.iter().filter(|own| has_formula(*own.0)) {
            anchors.push(&formula.anchor);
        }
        for node in nodes {
            if let Item::Markdown(Event::Html(html) | Event::InlineHtml(html)) = &node.item {
                let ids = html::attributes(html, &["id", "name"]);
                anchors.extend(ids.into_iter().map(|id| &html[id.span]));
            }
        }
        anchors
    }
}
