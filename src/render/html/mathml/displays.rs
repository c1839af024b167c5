//! Writes a display. A long one is cut into nested boxes, so that where it must break, it breaks
//! between clauses rather than before a relation, and there rather than before a sign.

use super::rows::RowSwitches;
use super::state::{Ems, MathWriter};
use crate::base::text::put;
use crate::render::widths;
use crate::syntax::tex::{AtomClass, AtomGap, MathNode, MathStyle, gaps};
use std::ops::Range;

/// A part of no more ems than this fits a phone, even beside a number.
const WIDEST_WHOLE: f32 = 16.0;
/// The room that the numbers of a table's lines take.
const NUMBER_WIDTH: f32 = 3.5;

/// How good a place is for a break. The least is the best.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct BreakCost {
    /// How many brackets are open there. Beyond a few, all are as bad.
    depth: usize,
    place: BreakPlace,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum BreakPlace {
    AfterClause,
    BeforeRelation,
    AfterComma,
    BeforeSign,
    BetweenFactors,
}

/// A row, with all that cutting it needs to know of each node.
struct MeasuredRow<'a> {
    nodes: &'a [MathNode],
    gaps: Vec<AtomGap>,
    widths: Vec<f32>,
    /// That of a break before it, if one is allowed.
    costs: Vec<Option<BreakCost>>,
}

impl MathWriter<'_> {
    /// Returns the width of its widest part.
    pub(super) fn display(&mut self, row: &[MathNode]) -> f32 {
        let width = widths::of_row(row, MathStyle::Display);
        let has_breaks = row.iter().any(|node| matches!(node, MathNode::Break(_)));
        let has_numbered_lines = self.formula.numbers.iter().any(|number| !number.is_for_whole);

        if width > WIDEST_WHOLE && !has_breaks && !has_numbered_lines {
            let measured = MeasuredRow::of(row);
            if measured.costs.iter().any(Option::is_some) {
                self.markup("<span class=\"broken\">");
                let widest = self.parts(&measured, 0..row.len(), &mut RowSwitches::default());
                self.markup("</span>");
                return widest;
            }
        }

        self.markup("<math display=\"block\">");
        match row {
            [MathNode::Table(table)] => self.table(table, true),
            _ => self.row(row),
        }
        self.markup("</math>");
        if has_numbered_lines { width + NUMBER_WIDTH } else { width }
    }

    fn parts(&mut self, row: &MeasuredRow, part: Range<usize>, switches: &mut RowSwitches) -> f32 {
        let width: f32 = row.widths[part.clone()].iter().sum();
        let best = row.costs[part.start + 1..part.end].iter().flatten().min();
        let Some(&best) = best.filter(|_| width > WIDEST_WHOLE) else {
            self.markup("<math displaystyle=\"true\">");
            self.part_of_line(row.nodes, &row.gaps, part, switches);
            self.markup("</math>");
            return width;
        };

        let cuts = (part.start + 1..part.end).filter(|&at| row.costs[at] == Some(best));
        let mut start = part.start;
        let mut widest = 0.0_f32;
        for end in cuts.chain([part.end]) {
            // The space after a clause is a margin, so that a line which ends there is centred.
            let spaces = row.nodes[start + 1..end].iter().rev().map_while(|node| match node {
                MathNode::Space(width) if best.place == BreakPlace::AfterClause => Some(*width),
                _ => None,
            });
            let (count, gap) = spaces.fold((0, 0.0), |(count, sum), own| (count + 1, sum + own));

            self.markup("<span>");
            widest = widest.max(self.parts(row, start..end - count, switches));
            self.markup("</span>");
            if gap > 0.0 {
                put!(self.out, "<span class=\"gap\" style=\"word-spacing:{}\"> </span>", Ems(gap));
            }
            start = end;
        }
        widest
    }
}

impl<'a> MeasuredRow<'a> {
    fn of(nodes: &'a [MathNode]) -> Self {
        const DEEPEST: usize = 3;

        let gaps = gaps(nodes, MathStyle::Display);
        let mut costs = vec![None];
        let mut depth = 0_usize;

        for at in 1..nodes.len() {
            match gaps[at - 1].class {
                Some(AtomClass::Opening) => depth += 1,
                Some(AtomClass::Closing) => depth = depth.saturating_sub(1),
                _ => {}
            }
            let place = break_place(&nodes[at - 1], gaps[at - 1].class, gaps[at].class);
            costs.push(place.map(|place| BreakCost { depth: depth.min(DEEPEST), place }));
        }
        Self { nodes, gaps, widths: widths::of_nodes(nodes, MathStyle::Display), costs }
    }
}

fn break_place(
    previous: &MathNode,
    before: Option<AtomClass>,
    after: Option<AtomClass>,
) -> Option<BreakPlace> {
    use AtomClass::{Binary, Closing, Opening, Punctuation, Relation};

    Some(match (before, after?) {
        _ if matches!(previous, MathNode::Space(width) if *width >= 0.9) => BreakPlace::AfterClause,
        (Some(Relation | Opening), _) => return None,
        (_, Relation) => BreakPlace::BeforeRelation,
        (Some(Punctuation), _) => BreakPlace::AfterComma,
        (_, Binary) => BreakPlace::BeforeSign,
        (Some(Closing), Opening) => BreakPlace::BetweenFactors,
        _ => return None,
    })
}
