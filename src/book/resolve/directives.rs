//! Resolves directives: figures, values, checks, captions and the blocks that `<<end>>` closes.

use super::cursor::NodeCursor;
use super::evidence::Explanation;
use super::resolver::ChapterResolver;
use super::{claims, places};
use crate::base::diagnostic::Diagnostic;
use crate::book::nesting::MAX_DEPTH;
use crate::book::outline::Landmark;
use crate::book::pictures;
use crate::book::printing::Printed;
use crate::book::product::Product;
use crate::directive::call::Call;
use crate::directive::finish::{Finished, SolutionPlace};
use crate::directive::prose::Prose;
use crate::document::{
    Block, BlockBody, CHECKS_PAGE, Caption, Captioned, CaptionedKind, ClaimStatus, Destination,
    Drawing, ErrataSlot, Evidence, FigureBlock, FigureMark, Hyperlink, Inline, InlineFigure,
    LinkRole, Picture, PuzzleSolution, SOLUTIONS_PAGE, SlotPurpose, Tick, TitledBlock,
};
use crate::eval::Checked;
use crate::syntax::markdown::{Item, Node};

/// The label and the classes of each `kind=` of note.
const NOTE_KINDS: &[(&str, (&str, &str))] = &[
    ("tip", ("tip", "note tip")),
    ("important", ("important", "note important")),
    ("warning", ("warning", "note warning")),
    ("caution", ("caution", "note caution")),
];

impl<'a> ChapterResolver<'a> {
    /// Resolves a directive in a line of text. One that failed has had its error, and adds nothing.
    pub fn inline_directive(&mut self, index: usize, inlines: &mut Vec<Inline<'a>>) {
        let Some(call) = &self.chapter.calls[index] else { return };

        match self.book.product(self.id(index)) {
            Some(Product::Printed(printed)) => self.value(index, call, printed, inlines),
            Some(Product::Checked(checked)) => {
                inlines.push(self.mark_of_claim(index, checked));
            }
            Some(Product::Figure(finished)) => {
                inlines.push(self.inline_figure(index, call, finished));
            }
            Some(Product::Erratum(_)) => {
                self.keep_note(index);
                let content = vec![Inline::Errata(ErrataSlot::new(index, SlotPurpose::OwnEntry))];
                inlines.push(Inline::Anchored { anchor: self.anchor(index), content });
            }
            Some(Product::Named(_)) => inlines.push(Inline::Errata(corrections(index))),
            Some(Product::Listing(_)) | None => match call.kind.prose() {
                Some(Prose::Ref) => inlines.append(&mut self.worded_reference(index, call)),
                Some(Prose::Cite) => inlines.append(&mut self.citation(index, call)),
                _ => {}
            },
        }
    }

    fn value(&mut self, index: usize, call: &Call, printed: &'a Printed, to: &mut Vec<Inline<'a>>) {
        let shown = if printed.is_maths {
            self.symbolic_value(index, printed)
        } else {
            Inline::computed(&printed.text)
        };

        if call.name.is_some() {
            to.push(Inline::Anchored { anchor: self.anchor(index), content: vec![shown] });
        } else {
            to.push(shown);
        }
        to.push(Inline::Errata(corrections(index)));
    }

    fn mark_of_claim(&self, index: usize, checked: &'a Checked) -> Inline<'a> {
        match self.tick(index, checked) {
            Some(tick) => Inline::Tick(Box::new(tick)),
            None => Inline::Anchored { anchor: self.anchor(index), content: Vec::new() },
        }
    }

    /// The tick of a `check`, unless it proves nothing.
    pub fn tick(&self, index: usize, checked: &'a Checked) -> Option<Tick<'a>> {
        let claim = claims::upheld(checked);
        let row = places::appendix_anchor(self.book, self.id(index));
        let destination = Destination::page(CHECKS_PAGE, row);

        let tick =
            Tick { anchor: self.anchor(index), claim, destination, evidence: self.evidence(index) };
        (claim.status == ClaimStatus::Holds).then_some(tick)
    }

    fn evidence(&self, index: usize) -> Evidence<'a> {
        if self.is_sketch() {
            return Evidence::default();
        }
        Explanation::of_directive(self.book, self.id(index)).into_evidence()
    }

    fn inline_figure(&mut self, index: usize, call: &Call, finished: &Finished) -> Inline<'a> {
        let name = self.book.key(self.id(index));
        Inline::Figure(Box::new(InlineFigure {
            anchor: self.anchor(index),
            name,
            is_changed: self.is_changed(name),
            drawing: if self.is_sketch() {
                Drawing::default()
            } else {
                pictures::drawing(call, finished, self.book.labels())
            },
            key: pictures::key(finished, self.book.labels()),
            caption: self.phrase(index, "caption"),
            errata: corrections(index),
        }))
    }

    /// Keeps a copy of an erratum's note, for the errata page and for editions.
    fn keep_note(&mut self, index: usize) {
        let note = self.copy(|resolver| resolver.phrase(index, "note"));
        self.notes.insert(index, note);
    }

    /// Resolves the directive at the cursor, which stands on a line of its own.
    pub fn block_directive(
        &mut self,
        index: usize,
        cursor: &mut NodeCursor<'a>,
        blocks: &mut Vec<Block<'a>>,
    ) {
        if self.book.figure(self.id(index)).is_some() {
            return self.row_of_figures(cursor, blocks);
        }

        cursor.advance();
        if let Some(call) = &self.chapter.calls[index]
            && let Some(body) = self.prose_block(index, call, cursor)
        {
            blocks.push(self.identities.block(body));
        }
    }

    fn prose_block(
        &mut self,
        index: usize,
        call: &Call,
        cursor: &mut NodeCursor<'a>,
    ) -> Option<BlockBody<'a>> {
        match call.kind.prose()? {
            Prose::Let | Prose::Script => Some(BlockBody::Errata(corrections(index))),
            Prose::Check => Some(BlockBody::Anchor(self.anchor(index))),
            Prose::Source => match self.book.product(self.id(index))? {
                Product::Listing(listing) => {
                    Some(self.listing(listing.code.clone(), listing.language))
                }
                _ => None,
            },
            Prose::Erratum => Some(self.erratum(index)),
            Prose::Figures => self.captioned(index, call, CaptionedKind::Group, cursor),
            Prose::Table => self.captioned(index, call, CaptionedKind::Table, cursor),
            Prose::Image => self.captioned(index, call, CaptionedKind::Image, cursor),
            Prose::Theorem | Prose::Problem | Prose::Aside | Prose::Solution => {
                self.statement(index, call, cursor)
            }
            Prose::Value | Prose::Ref | Prose::Cite | Prose::End => None,
        }
    }

    fn erratum(&mut self, index: usize) -> BlockBody<'a> {
        let mut content = vec![
            Inline::Errata(ErrataSlot::new(index, SlotPurpose::OwnEntry)),
            Inline::computed(" "),
            Inline::Errata(ErrataSlot::new(index, SlotPurpose::WhatAndWhen)),
        ];
        content.append(&mut self.phrase(index, "note"));

        self.keep_note(index);
        BlockBody::Erratum { anchor: self.anchor(index), content }
    }

    fn captioned(
        &mut self,
        index: usize,
        call: &Call,
        kind: CaptionedKind,
        cursor: &mut NodeCursor<'a>,
    ) -> Option<BlockBody<'a>> {
        let caption = self.caption(index);
        // A caption that lacks its table or image has had its error, and has no anchor.
        let anchor = self.anchor(index)?;

        let mut content = Vec::new();
        match kind {
            CaptionedKind::Group => content = self.enclosed(call, cursor),
            CaptionedKind::Table | CaptionedKind::Image => self.next_blocks(cursor, &mut content),
        }

        let captioned = Captioned { kind, anchor: Some(anchor), caption, content };
        Some(BlockBody::Captioned(Box::new(captioned)))
    }

    fn statement(
        &mut self,
        index: usize,
        call: &Call,
        cursor: &mut NodeCursor<'a>,
    ) -> Option<BlockBody<'a>> {
        let shade = call.choice("kind", NOTE_KINDS);
        let plain = (call.kind.name, class_of(call.kind.name));
        let (label, class) = self.report(shade, &call.span).flatten().unwrap_or(plain);
        let landmark = self.outline.directives.get(&index);
        let name = landmark.and_then(|landmark| places::numbered_name(self.book, landmark));

        let start = cursor.at;
        let block = TitledBlock {
            class,
            anchor: self.anchor(index),
            name: name.unwrap_or_else(|| self.book.labels().get(label).into()),
            title: self.phrase(index, "title"),
            content: self.enclosed(call, cursor),
            solution: self.link_to_solution(index, cursor),
            ..TitledBlock::default()
        };
        self.placed(index, block, cursor.nodes.get(start..cursor.at).unwrap_or_default())
    }

    /// The blocks between a directive and its `<<end>>`.
    fn enclosed(&mut self, call: &Call, cursor: &mut NodeCursor<'a>) -> Vec<Block<'a>> {
        if self.open_blocks == MAX_DEPTH {
            self.refuse_depth(call, cursor);
            return Vec::new();
        }

        let is_group = call.kind.prose() == Some(Prose::Figures);
        let was_in_group = std::mem::replace(&mut self.is_in_group, is_group);
        self.open_blocks += 1;

        let blocks = self.blocks_to_end(cursor);

        self.open_blocks -= 1;
        self.is_in_group = was_in_group;
        blocks
    }

    /// One error is enough, so the rest of the quote, item or chapter is passed over.
    fn refuse_depth(&mut self, call: &Call, cursor: &mut NodeCursor) {
        let message = format!("this block is nested deeper than the limit of {MAX_DEPTH}");
        self.complain(Diagnostic::error(message), &call.span);
        cursor.skip_to_end();
    }

    /// "Figure 3" or "(a)", and the author's words.
    fn caption(&mut self, index: usize) -> Caption<'a> {
        let name = match self.outline.directives.get(&index) {
            Some(Landmark { letter: Some(letter), .. }) => Some(format!("({letter})")),
            Some(landmark) => places::numbered_name(self.book, landmark),
            None => None,
        };
        Caption { name: name.unwrap_or_default(), content: self.phrase(index, "caption") }
    }

    /// Figures with no blank line between them share a row.
    fn row_of_figures(&mut self, cursor: &mut NodeCursor<'a>, blocks: &mut Vec<Block<'a>>) {
        let mut figures = Vec::new();
        let mut previous: Option<&Node> = None;

        while let Some(node) = cursor.peek()
            && previous.is_none_or(|previous| self.are_adjacent(previous, node))
            && let Some(figure) = self.figure_block(node)
        {
            figures.push(self.identities.block(BlockBody::Figure(Box::new(figure))));
            previous = Some(node);
            cursor.advance();
        }

        if figures.len() > 1 && !self.is_in_group {
            blocks.push(self.identities.block(BlockBody::Row(figures)));
        } else {
            blocks.append(&mut figures);
        }
    }

    fn are_adjacent(&self, first: &Node, second: &Node) -> bool {
        let between = self.chapter.source.slice(&(first.span.end..second.span.start));
        between.matches('\n').nth(1).is_none()
    }

    /// `None` unless the node is a figure on a line of its own that passed its checks.
    fn figure_block(&mut self, node: &Node) -> Option<FigureBlock<'a>> {
        let Item::Block(index) = node.item else { return None };
        let call = self.chapter.calls[index].as_ref()?;
        let finished = self.book.figure(self.id(index))?;
        let name = self.book.key(self.id(index));

        Some(FigureBlock {
            anchor: self.anchor(index),
            name,
            is_changed: self.is_changed(name),
            picture: if self.is_sketch() {
                Picture::default()
            } else {
                pictures::picture(call, finished, name, self.book.labels())
            },
            caption: self.caption(index),
            errata: corrections(index),
            solution: self.solution(index, finished),
            is_table: finished.figure.subject.is_table(),
            mark: FigureMark {
                held: claims::held(finished),
                origin: finished.origin.as_deref(),
                evidence: self.evidence(index),
            },
        })
    }

    fn solution(&self, index: usize, finished: &Finished) -> Option<PuzzleSolution<'a>> {
        let labels = self.book.labels();

        match finished.solution {
            SolutionPlace::Nowhere | SolutionPlace::Shown => None,
            SolutionPlace::Folded if self.is_sketch() => None,
            SolutionPlace::Folded => {
                Some(PuzzleSolution::Folded(pictures::solved(finished, labels)))
            }
            SolutionPlace::End => {
                let anchor = places::appendix_anchor(self.book, self.id(index));
                let destination = Destination::page(SOLUTIONS_PAGE, anchor);
                let link = Hyperlink::new(LinkRole::Solution, destination, labels.get("solution"));
                Some(PuzzleSolution::Elsewhere(link))
            }
        }
    }
}

/// Themes centre the class `solution`, and hide it in print, since it is that of a puzzle's.
fn class_of(name: &str) -> &str {
    if name == "solution" { "answer" } else { name }
}

/// The slot for links to the errata about a directive.
fn corrections<'a>(index: usize) -> ErrataSlot<'a> {
    ErrataSlot::new(index, SlotPurpose::Corrections)
}
