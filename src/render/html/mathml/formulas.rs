//! Writes a whole formula. Browsers break no line inside a `<math>`, so a long one in running text
//! is written as several, which end where TeX would allow a break.

use super::rows::{RowSwitches, lines};
use super::state::MathWriter;
use crate::base::text::escape;
use crate::document::{FormulaNumber, TexFormula};
use crate::syntax::tex::{AtomClass, AtomGap, MathNode, MathStyle, gaps, words_of};
use std::ops::Range;

/// A formula of more characters than this may be broken.
const LONGEST_WHOLE: usize = 24;
/// No part that is broken off has fewer characters than this.
const SHORTEST_PART: usize = 6;
/// No part that ends inside a bracket of its own has fewer characters than this.
const SHORTEST_OPEN_PART: usize = 20;
/// A part of more characters than this may not fit a narrow screen, and can be scrolled.
const LONGEST_PART: usize = 32;

/// The markup of a formula.
#[derive(Clone, Default)]
pub struct SetFormula {
    /// One `<math>` element, or several if its line may break.
    pub mathml: String,
    /// What lies between the first of them and the last, if there are several.
    pub middle: Option<Range<usize>>,
    /// The number that stands beside all of it, with its brackets.
    pub number: Option<String>,
    /// For a display, the ems that its widest unbroken part takes.
    pub least_width: f32,
}

/// Writes a formula.
pub fn set(formula: &TexFormula) -> SetFormula {
    let style = if formula.is_display { MathStyle::Display } else { MathStyle::Text };
    let out = String::with_capacity(formula.written.len() * 24);
    let mut writer = MathWriter { formula, out, style, size: 1.0 };

    let mut row = formula.tree.row.as_slice();
    while let [MathNode::Group(inside)] = row {
        row = inside;
    }
    let (middle, least_width) =
        if formula.is_display { (None, writer.display(row)) } else { (writer.inline(row), 0.0) };
    let mut mathml = std::mem::take(&mut writer.out);
    mathml.shrink_to_fit();

    let number = formula.numbers.iter().find(|number| number.is_for_whole);
    SetFormula {
        mathml,
        middle,
        least_width,
        number: number.map(|number| writer.whole_number(number)),
    }
}

impl MathWriter<'_> {
    /// Returns what lies between the first part and the last.
    fn inline(&mut self, row: &[MathNode]) -> Option<Range<usize>> {
        let is_long = self.formula.words.chars().count() > LONGEST_WHOLE;
        let mut switches = RowSwitches::default();
        let mut first_end = None;
        let mut middle = None;

        for (index, line) in lines(row).iter().enumerate() {
            self.markup(if index > 0 { "<br />" } else { "" });
            let gaps = gaps(line.nodes, MathStyle::Text);
            let width = |node| if is_long { self.width(node) } else { 0 };
            let widths: Vec<usize> = line.nodes.iter().map(width).collect();

            let mut start = 0;
            while start < line.nodes.len() {
                let end = part_end(&gaps, &widths, start);
                let is_wide = widths[start..end].iter().sum::<usize>() > LONGEST_PART;
                self.markup(if start > 0 { "<wbr />" } else { "" });
                middle = first_end.map(|end| end..self.out.len());

                self.markup(if is_wide { "<span class=\"wide\"><math>" } else { "<math>" });
                self.part_of_line(line.nodes, &gaps, start..end, &mut switches);
                self.markup(if is_wide { "</math></span>" } else { "</math>" });
                first_end.get_or_insert(self.out.len());
                start = end;
            }
        }
        middle
    }

    /// Roughly how many characters wide a node is.
    fn width(&self, node: &MathNode) -> usize {
        match node {
            MathNode::Symbol { class: AtomClass::Binary | AtomClass::Relation, .. } => 3,
            MathNode::Symbol { .. } => 1,
            _ => words_of(std::slice::from_ref(node), &self.formula.references).chars().count(),
        }
    }

    fn whole_number(&mut self, number: &FormulaNumber) -> String {
        let Some(tag) = &self.formula.tree.lines[number.line].tag else {
            return format!("({})", escape(&number.text));
        };
        if let [MathNode::Text(..)] = tag.content[..] {
            let text = escape(&number.text);
            return if tag.has_brackets { format!("({text})") } else { text.into() };
        }

        self.style = MathStyle::Text;
        self.markup("<math>");
        self.number(number);
        self.markup("</math>");
        std::mem::take(&mut self.out)
    }
}

/// Where the part that starts at a node ends: after a relation, a binary sign or a comma.
fn part_end(gaps: &[AtomGap], widths: &[usize], start: usize) -> usize {
    let mut width = 0;
    let mut open_brackets = 0_usize;
    for end in start + 1..gaps.len() {
        width += widths[end - 1];
        match gaps[end - 1].class {
            Some(AtomClass::Opening) => open_brackets += 1,
            Some(AtomClass::Closing) => open_brackets = open_brackets.saturating_sub(1),
            _ => {}
        }

        let shortest = if open_brackets > 0 { SHORTEST_OPEN_PART } else { SHORTEST_PART };
        let follows_sign = matches!(
            gaps[end - 1].class,
            Some(AtomClass::Binary | AtomClass::Relation | AtomClass::Punctuation)
        );
        let is_sign = matches!(gaps[end].class, Some(AtomClass::Relation | AtomClass::Closing));
        if width >= shortest && follows_sign && !is_sign {
            return end;
        }
    }
    gaps.len()
}
