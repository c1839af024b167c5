//! What each environment is: the shape of its table, its delimiters, and how it is numbered.

use super::columns::{COLUMN_PADDING, ColumnFormat};
use super::state::{RowKind, TexParser};
use super::tables::{LineNumbers, TableShape};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::tree::MathAlignment::{Centre, Left, Right};
use crate::syntax::tex::tree::{MathNode, MathStyle, MathTable, NOWHERE};

impl TexParser<'_> {
    /// All from a `\begin` that has been taken to its `\end`.
    pub(super) fn environment(&mut self, name: &str) -> Outcome<MathNode> {
        let opening = self.input.last.clone();
        let plain = name.trim_end_matches('*');
        let is_starred = plain != name;
        self.input.begin_group();

        if matches!(plain, "equation" | "multline") {
            self.lines[self.line].is_counted |= !is_starred;
        }
        let node = match plain {
            "equation" => MathNode::Group(self.row(RowKind::Free)?),
            "CD" => MathNode::Table(Box::new(self.diagram()?)),
            _ => self.tabular(plain, is_starred)?,
        };

        self.input.end_group();
        self.close(&Sense::built_in(&format!("end {name}")), opening)?;
        Ok(node)
    }

    fn tabular(&mut self, name: &str, is_starred: bool) -> Outcome<MathNode> {
        let Some(shape) = self.shape(name, is_starred)? else {
            return Err(self.input.fault(format!("unknown environment `{name}`")));
        };
        let mut table = self.table(&shape)?;
        if name.starts_with("multline") {
            stagger(&mut table);
        }

        let table = MathNode::Table(Box::new(table));
        let (open, close) = match name.replace("small", "").as_str() {
            "pmatrix" => (Some('('), Some(')')),
            "bmatrix" => (Some('['), Some(']')),
            "Bmatrix" => (Some('{'), Some('}')),
            "vmatrix" => (Some('|'), Some('|')),
            "Vmatrix" => (Some('‖'), Some('‖')),
            "cases" | "dcases" => (Some('{'), None),
            "rcases" | "drcases" => (None, Some('}')),
            _ => return Ok(table),
        };
        Ok(MathNode::Fenced { open, body: vec![table], close, place: NOWHERE })
    }

    fn shape(&mut self, name: &str, is_starred: bool) -> Outcome<Option<TableShape>> {
        let column = ColumnFormat::plain;
        let pairs = |gap: f32| vec![column(Right, gap, 0.0), column(Left, 0.0, 0.0)];
        let each_line = if is_starred { LineNumbers::Tagged } else { LineNumbers::Counted };

        Ok(Some(match name {
            "align" | "flalign" => TableShape::lines(pairs(2.0), each_line),
            "gather" => TableShape::lines(vec![column(Centre, 0.0, 0.0)], each_line),
            "alignat" => {
                self.input.argument()?;
                TableShape::lines(pairs(0.0), each_line)
            }
            "eqnarray" => {
                let columns = [Right, Centre, Left].map(|side| column(side, 0.0, 0.0));
                TableShape::lines(columns.into(), each_line)
            }
            "aligned" | "split" => {
                self.skip_position();
                TableShape::lines(pairs(2.0), LineNumbers::Shared)
            }
            "alignedat" => {
                self.skip_position();
                self.input.argument()?;
                TableShape::lines(pairs(0.0), LineNumbers::Shared)
            }
            "gathered" | "multline" | "multlined" => {
                self.skip_position();
                TableShape::lines(vec![column(Centre, 0.0, 0.0)], LineNumbers::Shared)
            }

            "cases" | "rcases" | "dcases" | "drcases" => {
                let style =
                    if name.starts_with('d') { MathStyle::Display } else { MathStyle::Text };
                let prose = is_starred.then_some(self.text_face);
                let condition = ColumnFormat { prose, ..column(Left, 1.0, 0.0) };
                TableShape::grid(vec![column(Left, 1.0, 0.0), condition], style)
            }
            "array" | "darray" | "tabular" | "subarray" => self.array_shape(name)?,
            _ => return self.matrix_shape(name, is_starred),
        }))
    }

    fn array_shape(&mut self, name: &str) -> Outcome<TableShape> {
        self.skip_position();
        let columns = self.columns((name == "tabular").then_some(self.text_face))?;

        Ok(match name {
            "subarray" => {
                TableShape { row_gap: 0.05, ..TableShape::grid(columns, MathStyle::Script) }
            }
            _ => {
                let style = if name == "darray" { MathStyle::Display } else { MathStyle::Text };
                TableShape { is_described: true, ..TableShape::grid(columns, style) }
            }
        })
    }

    fn matrix_shape(&mut self, name: &str, is_starred: bool) -> Outcome<Option<TableShape>> {
        let Some(kind) = name.strip_suffix("matrix") else { return Ok(None) };
        let fences = kind.strip_suffix("small").unwrap_or(kind);
        if !matches!(fences, "" | "p" | "b" | "B" | "v" | "V") {
            return Ok(None);
        }

        let side = if is_starred { self.input.spelt_optional()? } else { None };
        let alignment = match side.as_deref() {
            Some("l") => Left,
            Some("c") | None => Centre,
            Some("r") => Right,
            Some(_) => return Err(self.input.fault("columns are aligned by `l`, `c` or `r`")),
        };

        let padded = |padding| vec![ColumnFormat::plain(alignment, padding, padding)];
        Ok(Some(if fences == kind {
            TableShape::grid(padded(COLUMN_PADDING), MathStyle::Text)
        } else {
            TableShape { row_gap: 0.1, ..TableShape::grid(padded(0.2), MathStyle::Script) }
        }))
    }

    /// `[t]`, `[c]` or `[b]`. Every table is centred on its line.
    fn skip_position(&mut self) {
        if self.input.peek_bracketed().is_some_and(|side| matches!(&*side, "t" | "c" | "b")) {
            for _ in 0.."[t]".len() {
                self.input.take_unexpanded();
            }
        }
    }
}

/// The first line of a `multline` stands out to the left, and the last to the right.
fn stagger(table: &mut MathTable) {
    // A sign that starts a later line has its operand on the line before.
    for cell in table.rows.iter_mut().skip(1).filter_map(|row| row.cells.first_mut()) {
        cell.content.insert(0, MathNode::Group(Vec::new()));
    }

    let [first, .., last] = table.rows.as_mut_slice() else { return };
    if let (Some(first), Some(last)) = (first.cells.first_mut(), last.cells.first_mut()) {
        (first.alignment, first.padding.right) = (Left, 2.0);
        (last.alignment, last.padding.left) = (Right, 2.0);
    }
}
