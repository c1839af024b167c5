//! Writes formulas, with their numbers and marks.

use super::counters::CounterStep;
use super::preamble::is_own_command;
use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{ClaimStatus, FormulaNumber, TexFormula, Tick};
use crate::render::widths;
use crate::syntax::tex::writing::characters::escape;
use crate::syntax::tex::writing::{self, LatexMath, LineLayout, environment_of};
use crate::syntax::tex::{AtomClass, MathNode, MathStyle, TexLabel};

/// The ems that a display may take beside its number.
const WIDEST_DISPLAY: f32 = 34.0;

impl<'a> LatexWriter<'a> {
    pub fn formula(&mut self, anchors: &[&str], formula: &TexFormula, mark: Option<&Tick<'a>>) {
        if formula.is_blank() {
            return;
        }

        let is_apart = formula.is_display || !formula.numbers.is_empty();
        if is_apart && !self.place.is_in_box && !self.place.is_in_phrase {
            self.display(anchors, formula);
            return mark.into_iter().for_each(|mark| self.extent(mark));
        }

        anchors.iter().for_each(|anchor| self.target(Some(anchor)));
        self.formula_in_text(formula);
        for number in &formula.numbers {
            put!(self.out, "\\quad({})", escape(&number.text));
        }
        mark.into_iter().for_each(|mark| self.tick(mark));
    }

    pub fn formula_in_text(&mut self, formula: &TexFormula) {
        let tex = self.math(formula).joined();
        let style = if formula.is_display { "\\displaystyle " } else { "" };
        let tex = format!("${style}{}$", if tex.is_empty() { "{}" } else { &tex });

        let nodes = widths::of_nodes(&formula.tree.row, MathStyle::Text);
        if nodes.into_iter().any(|width| width > WIDEST_DISPLAY) {
            self.line_break();
            put!(self.out, "\\fit{{{tex}}}");
        } else if self.place.is_in_box && tex.contains("\\begin") {
            put!(self.out, "{{{tex}}}");
        } else {
            self.tex(&tex);
        }
    }

    /// The author's own TeX if LaTeX can take it, and if its macros mean one thing in its chapter.
    fn math(&mut self, formula: &TexFormula) -> LatexMath {
        let references = self.references(formula);
        let own = writing::as_written(&formula.written, &formula.tree, &references);

        let rows = formula.tree.whole_table().map_or(0, |table| table.rows.len());
        let has_numbered_lines = formula.numbers.iter().any(|number| !number.is_for_whole);
        let own = own.filter(|(math, macros)| {
            let is_free = |own: &writing::LatexMacro| {
                !is_own_command(&own.name)
                    && self.page.macros.get(&own.name).is_none_or(|earlier| earlier == own)
            };
            let has_lines = math.layout != LineLayout::Single && math.lines.len() == rows;

            // A heading is set again in the contents, where its chapter's macros are not in force.
            macros.iter().all(|own| is_free(own) && !self.place.is_copied)
                && (has_lines || !has_numbered_lines)
        });

        let Some((math, macros)) = own else {
            return writing::from_tree(&formula.tree, &references);
        };
        self.page.macros.extend(macros.into_iter().map(|own| (own.name.clone(), own)));
        math
    }

    fn references(&self, formula: &TexFormula) -> Vec<String> {
        let pairs = formula.tree.references.iter().zip(&formula.references);
        let reference = |(id, words): (&TexLabel, &String)| match self.table.numbered(
            self.page.home,
            &id.id,
            words,
        ) {
            Some(label) => format!("\\text{{\\ref{{{}}}}}", label.name),
            None => format!("\\text{{{}}}", escape(words)),
        };
        pairs.map(reference).collect()
    }

    fn display(&mut self, anchors: &[&str], formula: &TexFormula) {
        let math = self.math(formula);
        let rows = formula.tree.whole_table().map_or(&[][..], |table| &table.rows);
        let is_wide = widths::of_formula(formula) > WIDEST_DISPLAY;
        self.new_line();

        let has_numbered_lines = formula.numbers.iter().any(|number| !number.is_for_whole);
        if math.layout != LineLayout::Single
            && (has_numbered_lines || (formula.numbers.is_empty() && !is_wide))
        {
            let lines = rows.iter().map(|row| row.line).chain(std::iter::repeat(None));
            return self.lines(anchors, formula, &math, lines);
        }

        let body = match (is_wide, formula.tree.row.as_slice()) {
            (false, _) => math.joined(),
            (true, row) if can_break(row) => format!("\\longformula{{{}}}", math.joined()),
            (true, _) => format!("\\wideformula{{{}}}", math.joined()),
        };

        let numbering = match &formula.numbers[..] {
            [] => {
                return put!(
                    self.out,
                    "\\[\n  {}\n\\]\n",
                    if body.is_empty() { "{}" } else { &body }
                );
            }
            [number] => self.numbering(formula, number, anchors, true),
            // LaTeX cannot number lines that stand inside something else.
            several => {
                anchors.iter().for_each(|anchor| self.target(Some(anchor)));
                let numbers: Vec<&str> =
                    several.iter().map(|number| number.text.as_str()).collect();
                format!("\\tag{{{}}}", escape(&numbers.join(", ")))
            }
        };
        put!(self.out, "\\begin{{equation}}{numbering}\n  {body}\n\\end{{equation}}\n");
    }

    /// `places` has each line's place in the tree, if it can have a number.
    fn lines(
        &mut self,
        anchors: &[&str],
        formula: &TexFormula,
        math: &LatexMath,
        places: impl Iterator<Item = Option<usize>>,
    ) {
        let mut lines = Vec::new();
        for (line, place) in math.lines.iter().zip(places) {
            let found = formula.numbers.iter().position(|number| Some(number.line) == place);
            let ending = match found {
                None if formula.numbers.is_empty() => String::new(),
                None => " \\nonumber".into(),
                Some(at) => {
                    format!(" {}", self.numbering(formula, &formula.numbers[at], anchors, at == 0))
                }
            };
            lines.push(format!("{line}{}", ending.trim_end()));
        }

        let name = if math.layout == LineLayout::Aligned { "align" } else { "gather" };
        let star = if formula.numbers.is_empty() { "*" } else { "" };
        put!(self.out, "{}\n", environment_of(&format!("{name}{star}"), "", &lines));
    }

    /// The tag and label of one number. For the first of a formula, the counter can still be set.
    fn numbering(
        &mut self,
        formula: &TexFormula,
        number: &FormulaNumber,
        anchors: &[&str],
        is_first: bool,
    ) -> String {
        let plan = self.counters.plan("equation", &number.text);
        let tag = match (&formula.tree.lines[number.line].tag, plan) {
            (Some(tag), _) => {
                let star = if tag.has_brackets { "" } else { "*" };
                match &tag.content[..] {
                    [MathNode::Text(..)] => format!("\\tag{star}{{{}}}", escape(&number.text)),
                    row => format!(
                        "\\tag{star}{{${}$}}",
                        writing::row_from_tree(row, &self.references(formula))
                    ),
                }
            }
            (None, CounterStep::Nothing) => self.counters.step("equation", &number.text),
            (None, CounterStep::Set(_)) if is_first => {
                let step = self.counters.step("equation", &number.text);
                self.tex(&step);
                String::new()
            }
            (None, _) => format!("\\tag{{{}}}", escape(&number.text)),
        };

        // amsmath allows a line one label.
        let anchors = number.own_anchors(anchors);
        anchors.iter().skip(1).for_each(|anchor| self.target(Some(anchor)));
        tag + &self.label(anchors.first().copied(), Some(&number.text))
    }

    /// The line under a display that says how far it holds.
    fn extent(&mut self, tick: &Tick<'a>) {
        self.target(tick.anchor);
        let word = match tick.claim.status {
            ClaimStatus::NotTested => return,
            ClaimStatus::Holds => "verified",
            status => status.label(),
        };

        let mark = self.mark(tick, Some(word));
        let extent = tick.claim.evidence.map(|own| format!(" {}", escape(own))).unwrap_or_default();
        put!(self.out, "\\extent{{{mark}{extent}}}\n");
    }
}

/// Whether each part of a row that TeX cannot break fits a line.
fn can_break(row: &[MathNode]) -> bool {
    let is_break = |node: &MathNode| matches!(node, MathNode::Break(_));
    let is_sign = |node: &MathNode| {
        matches!(node, MathNode::Symbol { class: AtomClass::Binary | AtomClass::Relation, .. })
    };
    let fits = |part: &[MathNode]| widths::of_row(part, MathStyle::Display) < WIDEST_DISPLAY;
    !row.iter().any(is_break) && row.split_inclusive(is_sign).all(fits)
}
