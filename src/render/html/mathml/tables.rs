//! Writes tables: matrices, arrays, and the lines of a display with their numbers.

use super::decorations::LINE;
use super::rows::{RowLine, RowSwitches};
use super::state::{Ems, MathWriter};
use crate::base::text::put;
use crate::document::FormulaNumber;
use crate::syntax::tex::{
    CellRule, CellSides, MathAlignment, MathCell, MathFace, MathNode, MathStyle, MathTable,
};

/// The space between the lines of a row that has breaks, in ems.
const LINE_GAP: f32 = 0.5;

impl<'a> MathWriter<'a> {
    /// `is_whole` says that it is all of a display, so that its numbers can stand at the margin.
    pub(super) fn table(&mut self, table: &MathTable, is_whole: bool) {
        let outer = self.style;
        let is_small = table.style >= MathStyle::Script;
        let style = if outer >= MathStyle::Script { outer.max(table.style) } else { table.style };
        if is_small {
            self.markup("<mstyle");
            self.style_attributes(style);
            self.markup(">");
        }

        let has_numbers = table.rows.iter().any(|row| self.number_of(row.line).is_some());
        let fills_line = is_whole && has_numbers;
        self.open_table(style, if fills_line { " style=\"width:100%\"" } else { "" });

        for row in &table.rows {
            self.markup("<mtr>");
            self.markup(if fills_line { "<mtd style=\"width:50%;padding:0\"></mtd>" } else { "" });
            for cell in &row.cells {
                self.cell(cell);
            }
            if has_numbers {
                self.number_cell(self.number_of(row.line), fills_line);
            }
            self.markup("</mtr>");
        }

        self.markup(if is_small { "</mtable></mstyle>" } else { "</mtable>" });
        self.style = outer;
    }

    fn open_table(&mut self, style: MathStyle, attributes: &str) {
        let display = if style == MathStyle::Display { " displaystyle=\"true\"" } else { "" };
        put!(self.out, "<mtable{display}{attributes}>");
        self.style = style;
    }

    fn number_of(&self, line: Option<usize>) -> Option<&'a FormulaNumber> {
        let numbers = &self.formula.numbers;
        let place = numbers.binary_search_by_key(&line?, |number| number.line).ok()?;
        Some(&numbers[place]).filter(|number| !number.is_for_whole)
    }

    fn number_cell(&mut self, number: Option<&FormulaNumber>, fills_line: bool) {
        let width = if fills_line { "width:50%;" } else { "" };
        put!(self.out, "<mtd columnalign=\"right\" style=\"{width}padding:0 0 0 1em;");
        self.markup("text-align:-webkit-right\">");

        if let Some(number) = number {
            self.markup("<mrow class=\"equation-number\">");
            self.number(number);
            self.markup("</mrow>");
        }
        self.markup("</mtd>");
    }

    /// A number with its brackets.
    pub(super) fn number(&mut self, number: &FormulaNumber) {
        let formula = self.formula;
        let Some(tag) = &formula.tree.lines[number.line].tag else {
            return self.text(&format!("({})", number.text), MathFace::ROMAN);
        };

        self.markup(if tag.has_brackets { "<mtext>(</mtext>" } else { "" });
        self.row(&tag.content);
        self.markup(if tag.has_brackets { "<mtext>)</mtext>" } else { "" });
    }

    fn cell(&mut self, cell: &MathCell) {
        self.markup("<mtd");
        if cell.columns > 1 {
            put!(self.out, " columnspan=\"{}\"", cell.columns);
        }

        // Chromium aligns only by its own keywords, and other readers only by the attribute.
        match cell.alignment {
            MathAlignment::Left => {
                self.markup(" columnalign=\"left\" style=\"text-align:-webkit-left;")
            }
            MathAlignment::Centre => self.markup(" style=\""),
            MathAlignment::Right => {
                self.markup(" columnalign=\"right\" style=\"text-align:-webkit-right;");
            }
        }

        let CellSides { top, right, bottom, left } = cell.padding;
        put!(self.out, "padding:{} {}", Ems(top), Ems(right));
        if (top, right) != (bottom, left) {
            put!(self.out, " {} {}", Ems(bottom), Ems(left));
        }

        let CellSides { top, right, bottom, left } = cell.rules;
        for (side, rule) in [("top", top), ("right", right), ("bottom", bottom), ("left", left)] {
            match rule {
                Some(CellRule::Single) => put!(self.out, ";border-{side}:{LINE}"),
                Some(CellRule::Double) => put!(self.out, ";border-{side}:0.2em double"),
                Some(CellRule::Dashed) => put!(self.out, ";border-{side}:0.06em dashed"),
                None => {}
            }
        }

        self.markup("\">");
        self.row(&cell.content);
        self.markup("</mtd>");
    }

    /// The lines of a row that has breaks, centred.
    pub(super) fn broken_row(&mut self, lines: &[RowLine]) {
        let mut switches = RowSwitches::default();
        if let [only] = lines {
            return self.line(only.nodes, &mut switches);
        }

        self.open_table(self.style, "");
        for (index, line) in lines.iter().enumerate() {
            let gap = if index + 1 < lines.len() { (LINE_GAP + line.gap).max(0.0) } else { 0.0 };
            put!(self.out, "<mtr><mtd style=\"padding:0 0 {}\">", Ems(gap));
            self.line(line.nodes, &mut switches);
            self.markup("</mtd></mtr>");
        }
        self.markup("</mtable>");
    }

    /// A table is the one thing that MathML centres on the line of a fraction's rule.
    pub(super) fn centred(&mut self, row: &[MathNode]) {
        self.open_table(self.style, "");
        self.markup("<mtr><mtd style=\"padding:0\">");
        self.row(row);
        self.markup("</mtd></mtr></mtable>");
    }
}
