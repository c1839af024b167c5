//! Reads the rows, cells and rules of a table.

use super::columns::{COLUMN_PADDING, ColumnFormat};
use super::state::{RowKind, TexParser};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::spacing::natural_class;
use crate::syntax::tex::tree::{
    AtomClass, CellRule, CellSides, MathAlignment, MathCell, MathLine, MathNode, MathRow,
    MathStyle, MathTable,
};
use std::ops::RangeInclusive;

/// What an environment says of its table.
pub struct TableShape {
    /// Unless the author described them, they repeat.
    pub columns: Vec<ColumnFormat>,
    pub is_described: bool,
    pub style: MathStyle,
    /// The space over and under each row, in ems.
    pub row_gap: f32,
    /// How it is numbered, if its rows are lines of a derivation.
    pub numbers: Option<LineNumbers>,
}

/// Which lines have numbers.
#[derive(Clone, Copy, PartialEq)]
pub enum LineNumbers {
    /// They share that of what holds them.
    Shared,
    /// Those with a tag or label.
    Tagged,
    Counted,
}

/// A rule between two rows.
struct LevelRule {
    rule: CellRule,
    /// From 1.
    columns: RangeInclusive<usize>,
}

impl TableShape {
    /// Lines of a derivation.
    pub fn lines(columns: Vec<ColumnFormat>, numbers: LineNumbers) -> Self {
        Self { numbers: Some(numbers), row_gap: 0.25, ..Self::grid(columns, MathStyle::Display) }
    }

    /// A matrix or the like.
    pub fn grid(columns: Vec<ColumnFormat>, style: MathStyle) -> Self {
        Self { columns, is_described: false, style, row_gap: 0.2, numbers: None }
    }

    fn column(&self, place: usize) -> ColumnFormat {
        let place = if self.is_described { place } else { place % self.columns.len().max(1) };
        let surplus = || ColumnFormat::plain(MathAlignment::Centre, COLUMN_PADDING, COLUMN_PADDING);
        self.columns.get(place).cloned().unwrap_or_else(surplus)
    }
}

impl TexParser<'_> {
    /// All up to the `\end`, which is left unread.
    pub(super) fn table(&mut self, shape: &TableShape) -> Outcome<MathTable> {
        let stretch = self.input.setting("arraystretch").and_then(|own| own.trim().parse().ok());
        let stretch: f32 = stretch.filter(|own| (0.0..=10.0).contains(own)).unwrap_or(1.0);
        let extra = if shape.numbers.is_some() { 0.0 } else { 0.6 * (stretch - 1.0) };
        let padding = (shape.row_gap + extra).max(0.0);

        let mut rows = Vec::new();
        let mut rules = vec![self.level_rules()?];
        while !self.is_at_end()? {
            let (mut row, gap) = self.table_row(shape)?;
            for cell in &mut row.cells {
                (cell.padding.top, cell.padding.bottom) = (padding, (padding + gap).max(0.0));
            }
            rows.push(row);
            rules.push(self.level_rules()?);
        }

        let is_ruled = rules.iter().any(|rules| !rules.is_empty())
            || rows
                .iter()
                .flat_map(|row| &row.cells)
                .any(|cell| cell.rules != CellSides::default());
        self.fill_out(&mut rows, shape, is_ruled)?;

        draw_level_rules(&mut rows, &rules);
        if !is_ruled {
            trim_edges(&mut rows, shape.numbers.is_some());
        }
        Ok(MathTable { rows, style: shape.style, is_lines: shape.numbers.is_some() })
    }

    /// Whether no further row starts here.
    pub(super) fn is_at_end(&mut self) -> Outcome<bool> {
        Ok(self.input.peek_past_spaces()?.is_none_or(|next| {
            let closes = |name: &str| matches!(name, "right" | ")") || name.starts_with("end ");
            *next == Sense::Close || next.is('$') || next.command().is_some_and(closes)
        }))
    }

    fn next_command(&mut self, names: &[&'static str]) -> Outcome<Option<&'static str>> {
        let next = self.input.peek_past_spaces()?.and_then(Sense::command);
        let found = names.iter().copied().find(|name| Some(*name) == next);
        if found.is_some() {
            self.input.take()?;
        }
        Ok(found)
    }

    fn level_rules(&mut self) -> Outcome<Vec<LevelRule>> {
        const RULES: [&str; 7] =
            ["hline", "hdashline", "cline", "toprule", "midrule", "bottomrule", "cmidrule"];

        let mut rules = Vec::new();
        while let Some(name) = self.next_command(&RULES)? {
            let rule = if name == "hdashline" { CellRule::Dashed } else { CellRule::Single };
            let columns = if name.starts_with('c') { self.column_range()? } else { 1..=usize::MAX };
            self.input.charge(20)?;
            rules.push(LevelRule { rule, columns });
        }
        Ok(rules)
    }

    fn column_range(&mut self) -> Outcome<RangeInclusive<usize>> {
        let written = self.input.spelt_argument()?;
        let (first, last) = written.split_once('-').unwrap_or((&written, &written));
        match (first.trim().parse(), last.trim().parse()) {
            (Ok(first), Ok(last)) => Ok(first..=last),
            _ => Err(self.input.fault("name the columns of this rule, as in `\\cline{2-3}`")),
        }
    }

    /// A row, and the gap that its `\\` asks for.
    fn table_row(&mut self, shape: &TableShape) -> Outcome<(MathRow, f32)> {
        if self.next_command(&["intertext", "shortintertext"])?.is_some() {
            let content = self.prose_argument(self.text_face)?;
            let format = ColumnFormat::plain(MathAlignment::Left, 0.0, 0.0);
            let cell = MathCell { columns: shape.columns.len().max(1), ..cell(content, &format) };
            return Ok((MathRow { cells: vec![cell], line: None }, 0.0));
        }

        let outer_line = self.line;
        let numbers = shape.numbers.filter(|numbers| *numbers != LineNumbers::Shared);
        if let Some(numbers) = numbers {
            self.line = self.lines.len();
            let is_counted = numbers == LineNumbers::Counted;
            self.lines.push(MathLine { is_counted, ..MathLine::default() });
        }

        let mut row = MathRow { cells: Vec::new(), line: numbers.map(|_| self.line) };
        let mut place = 0;
        loop {
            let cell = self.table_cell(shape, place)?;
            place += cell.columns;
            row.cells.push(cell);
            if !self.input.take_if('&') {
                break;
            }
        }

        self.line = outer_line;
        let end = self.next_command(&["\\", "cr", "newline", "tabularnewline"])?;
        Ok((row, if end == Some("\\") { self.line_gap()? } else { 0.0 }))
    }

    fn table_cell(&mut self, shape: &TableShape, place: usize) -> Outcome<MathCell> {
        let mut format = shape.column(place);
        let mut columns = 1;

        if self.next_command(&["multicolumn"])?.is_some() {
            let count = self.input.spelt_argument()?.parse::<u8>().ok().filter(|&count| count > 0);
            let wrong = || self.input.fault("`\\multicolumn` spans from 1 to 255 columns");
            columns = count.ok_or_else(wrong)?.into();
            format = self.columns(format.prose)?.into_iter().next().unwrap_or(format);
        }

        self.input.insert(&format.left.material)?;
        let mut content = self.cell_content(&format)?;
        if !format.right.material.is_empty() {
            self.input.insert(&format.right.material)?;
            content.append(&mut self.cell_content(&format)?);
        }

        // As in amsmath, a sign beside `&` is spaced as if the line went on.
        if shape.numbers.is_some() {
            let is_sign = |node: Option<&MathNode>| {
                let class = node.and_then(natural_class);
                matches!(class, Some(AtomClass::Binary | AtomClass::Relation | AtomClass::Operator))
            };
            let goes_on = self.input.peek_unexpanded().is_some_and(|next| next.is('&'));
            if goes_on && is_sign(content.last()) {
                content.push(MathNode::Group(Vec::new()));
            }

            let first = content.iter().find(|node| natural_class(node).is_some());
            if place > 0 && format.alignment != MathAlignment::Right && is_sign(first) {
                content.insert(0, MathNode::Group(Vec::new()));
            }
        }
        Ok(MathCell { columns, ..cell(content, &format) })
    }

    fn cell_content(&mut self, format: &ColumnFormat) -> Outcome<Vec<MathNode>> {
        let Some(face) = format.prose else { return self.row(RowKind::Cell) };

        let mut content = self.prose(face, RowKind::Cell)?;
        if let Some(MathNode::Text(text, _)) = content.last_mut() {
            text.truncate(text.trim_end().len());
        }
        Ok(content)
    }

    /// Gives short rows empty cells, where rules or numbers need them.
    fn fill_out(
        &mut self,
        rows: &mut [MathRow],
        shape: &TableShape,
        is_ruled: bool,
    ) -> Outcome<()> {
        let width = |row: &MathRow| row.cells.iter().map(|cell| cell.columns).sum::<usize>();
        let widest = rows.iter().map(width).max().unwrap_or(0);
        let has_numbers = rows.iter().any(|row| row.line.is_some());

        for row in rows.iter_mut().filter(|_| is_ruled || has_numbers) {
            let Some(model) = row.cells.first().map(|first| first.padding) else { continue };
            for place in width(row)..widest {
                let format = shape.column(place);
                self.input.charge(1 + format.left.material.len() + format.right.material.len())?;

                let mut empty = cell(Vec::new(), &format);
                (empty.padding.top, empty.padding.bottom) = (model.top, model.bottom);
                row.cells.push(empty);
            }
        }
        Ok(())
    }
}

/// A cell of one column.
pub(super) fn cell(content: Vec<MathNode>, format: &ColumnFormat) -> MathCell {
    let ColumnFormat { alignment, left, right, .. } = format;
    MathCell {
        content,
        columns: 1,
        alignment: *alignment,
        padding: CellSides { left: left.padding, right: right.padding, top: 0.0, bottom: 0.0 },
        rules: CellSides { left: left.rule, right: right.rule, top: None, bottom: None },
    }
}

/// `rules` has those over the first row, and then those under each row.
fn draw_level_rules(rows: &mut [MathRow], rules: &[Vec<LevelRule>]) {
    let at = |rules: &[LevelRule], column: usize| {
        let mut here = rules.iter().filter(|rule| rule.columns.contains(&column));
        let first = here.next()?.rule;
        Some(here.next().map_or(first, |_| CellRule::Double))
    };

    for (index, row) in rows.iter_mut().enumerate() {
        let mut column = 1;
        for cell in &mut row.cells {
            cell.rules.top = at(&rules[0], column).filter(|_| index == 0);
            cell.rules.bottom = at(&rules[index + 1], column);
            column += cell.columns;
        }
    }
}

/// A table without rules needs next to no margin.
fn trim_edges(rows: &mut [MathRow], is_lines: bool) {
    let margin: f32 = if is_lines { 0.0 } else { 0.1 };
    let widest = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let count = rows.len();

    for (index, row) in rows.iter_mut().enumerate() {
        for (place, MathCell { padding, .. }) in row.cells.iter_mut().enumerate() {
            let sides = [
                (place == 0, &mut padding.left),
                (place + 1 == widest, &mut padding.right),
                (index == 0, &mut padding.top),
                (index + 1 == count, &mut padding.bottom),
            ];
            for (_, side) in sides.into_iter().filter(|(is_edge, _)| *is_edge) {
                *side = side.min(margin);
            }
        }
    }
}
