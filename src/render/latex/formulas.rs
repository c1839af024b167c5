//! Writes formulas, with their numbers and marks.

use super::counters::CounterStep;
use super::preamble::is_own_command;
use super::writer::LatexWriter;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::{self, put};
use crate::document::{ClaimStatus, FormulaNumber, TexFormula, Tick};
use crate::render::widths;
use crate::syntax::tex::writing::characters::escape;
use crate::syntax::tex::writing::{self, INTERTEXT, LatexMath, LineLayout, environment_of};
use crate::syntax::tex::{AtomClass, MathNode, MathStyle, MathTable, TexLabel, words_of};

/// The ems that a display may take beside its number.
const WIDEST_DISPLAY: f32 = 34.0;

impl<'a> LatexWriter<'a> {
    pub fn formula(&mut self, anchors: &[&str], formula: &TexFormula, mark: Option<&Tick<'a>>) {
        if formula.is_blank() {
            return;
        }

        let is_apart = formula.is_display || !formula.numbers.is_empty();
        if is_apart && !self.place.is_in_box && !self.place.is_in_phrase {
            if mark.is_some_and(|mark| mark.claim.status != ClaimStatus::NotTested) {
                self.new_line();
                self.tex("\\keepmark");
            }
            self.display(anchors, formula);
            if let Some(mark) = mark {
                self.extent(mark);
            }
            return;
        }

        for anchor in anchors {
            self.target(Some(anchor));
        }
        self.formula_in_text(formula);
        for number in &formula.numbers {
            put!(self.out, "\\quad({})", escape(&number.text));
        }
        if let Some(mark) = mark {
            self.tick(mark);
        }
    }

    pub fn formula_in_text(&mut self, formula: &TexFormula) {
        let tex = self.math(formula).joined();
        let style = if formula.is_display { "\\displaystyle " } else { "" };
        let tex = format!("${style}{}$", if tex.is_empty() { "{}" } else { &tex });

        let nodes = widths::of_nodes(&formula.tree.row, MathStyle::Text);
        if nodes
            .into_iter()
            .zip(&formula.tree.row)
            .any(|(width, node)| width > WIDEST_DISPLAY && !is_numeral(node))
        {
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
        let width = width_without_prose(formula, &math);
        let is_wide = width > WIDEST_DISPLAY;
        self.new_line();

        let has_numbered_lines = formula.numbers.iter().any(|number| !number.is_for_whole);
        let is_far_too_wide = formula.numbers.is_empty() && width > 1.4 * WIDEST_DISPLAY;
        if math.layout != LineLayout::Single && ((has_numbered_lines && is_wide) || is_far_too_wide)
        {
            return self.line_by_line(anchors, formula, &math);
        }
        if math.layout != LineLayout::Single
            && (has_numbered_lines || (formula.numbers.is_empty() && !is_wide))
        {
            let lines = rows.iter().map(|row| row.line).chain(std::iter::repeat(None));
            return self.lines(anchors, formula, &math, lines);
        }

        let body =
            if is_wide { self.fitted(&formula.tree.row, &math.joined()) } else { math.joined() };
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
                for anchor in anchors {
                    self.target(Some(anchor));
                }
                let numbers: Vec<&str> =
                    several.iter().map(|number| number.text.as_str()).collect();
                format!("\\tag{{{}}}", escape(&numbers.join(", ")))
            }
        };
        put!(self.out, "\\begin{{equation}}{numbering}\n  {body}\n\\end{{equation}}\n");
    }

    /// The TeX of a row that is too wide, made to break or to shrink.
    fn fitted(&mut self, row: &[MathNode], tex: &str) -> String {
        if can_break(row) {
            return format!("\\longformula{{{tex}}}");
        }
        if widths::of_row(row, MathStyle::Display) > 3.0 * WIDEST_DISPLAY {
            let message = format!(
                "a formula shrinks too far to be read: {}",
                text::shorten(&words_of(row, &[]), 40)
            );
            self.warn(Diagnostic::warning(message).help("break it into lines"));
        }
        format!("\\wideformula{{{tex}}}")
    }

    /// Lines that are too wide to be aligned, each as a display of its own.
    fn line_by_line(&mut self, anchors: &[&str], formula: &TexFormula, math: &LatexMath) {
        let rows = formula.tree.whole_table().map_or(&[][..], |table| &table.rows);
        for (place, row) in rows.iter().enumerate() {
            if let Some(prose) = math.lines.get(place).and_then(|line| line.strip_prefix(INTERTEXT))
            {
                put!(self.out, "{prose}\n");
                continue;
            }

            let nodes: Vec<MathNode> =
                row.cells.iter().flat_map(|cell| cell.content.clone()).collect();
            let body =
                self.fitted(&nodes, &writing::row_from_tree(&nodes, &self.references(formula)));
            match formula.numbers.iter().find(|number| Some(number.line) == row.line) {
                Some(number) => {
                    let numbering = self.numbering(formula, number, anchors, true);
                    put!(self.out, "\\begin{{equation}}{numbering}\n  {body}\n\\end{{equation}}\n");
                }
                None => put!(self.out, "\\[\n  {body}\n\\]\n"),
            }
        }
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
                None if formula.numbers.is_empty() || line.starts_with(INTERTEXT) => String::new(),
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
        for anchor in anchors.iter().skip(1) {
            self.target(Some(anchor));
        }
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
    !row.iter().any(is_break) && row.split(|node| is_sign(node) || is_numeral(node)).all(fits)
}

/// A long one can break between its digits.
fn is_numeral(node: &MathNode) -> bool {
    matches!(node, MathNode::Number(..))
}

/// Prose between the lines of a derivation wraps, and so takes no width.
fn width_without_prose(formula: &TexFormula, math: &LatexMath) -> f32 {
    let Some(table) = formula
        .tree
        .whole_table()
        .filter(|_| math.lines.iter().any(|own| own.starts_with(INTERTEXT)))
    else {
        return widths::of_formula(formula);
    };

    let rows = table.rows.iter().zip(&math.lines).filter(|(_, line)| !line.starts_with(INTERTEXT));
    widths::of_math_table(&MathTable { rows: rows.map(|(row, _)| row.clone()).collect(), ..*table })
}
