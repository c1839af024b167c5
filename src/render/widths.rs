//! Estimates how wide formulas and tables are, in ems, so that wide ones can be made to fit.

use crate::document::{ComputedPart, ComputedTable, Inline, TexFormula, TextTable, plain_text};
use crate::syntax::tex::{
    AtomClass, AtomGap, LimitPlace, MathNode, MathScripts, MathStyle, MathSwitch, MathTable, gaps,
};

/// The size of a script, beside that of the text.
const SCRIPT_SIZE: f32 = 0.72;
/// The room on both sides of a cell of text.
const CELL_PADDING: f32 = 1.3;
/// A formula in running text breaks into parts that are seldom wider than this.
const WIDEST_PART: f32 = 9.0;
/// A word such as "proved", in small type.
const MARK: f32 = 2.8;

/// Text on one line.
pub fn of_text(text: &str) -> f32 {
    let of_character = |c: char| match c {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' => 0.27,
        '(' | ')' | '[' | ']' | '|' | '!' | 'f' | 't' | 'r' | '-' => 0.37,
        'm' | 'w' => 0.76,
        'M' | 'W' | '…' | '⋯' | '\u{2e80}'..='\u{ffff}' => 1.0,
        _ if c.is_ascii_digit() || c.is_lowercase() => 0.5,
        _ => 0.72,
    };
    text.chars().map(of_character).sum()
}

/// A whole formula, with no line broken that its author did not break.
pub fn of_formula(formula: &TexFormula) -> f32 {
    let style = if formula.is_display { MathStyle::Display } else { MathStyle::Text };
    of_row(&formula.tree.row, style)
}

/// Each node of a row that has no breaks, with the space before it.
pub fn of_nodes(row: &[MathNode], mut style: MathStyle) -> Vec<f32> {
    let spaces = gaps(row, style);
    let width = |(node, gap): (&MathNode, &AtomGap)| {
        if let MathNode::Switch(MathSwitch::Style(new)) = node {
            style = *new;
        }
        f32::from(gap.before) / 18.0 + of_node(node, style)
    };
    row.iter().zip(&spaces).map(width).collect()
}

/// The widest line of a row.
pub fn of_row(row: &[MathNode], style: MathStyle) -> f32 {
    let lines = row.split(|node| matches!(node, MathNode::Break(_)));
    lines.map(|line| of_nodes(line, style).iter().sum()).fold(0.0, f32::max)
}

fn of_node(node: &MathNode, style: MathStyle) -> f32 {
    let size = if style >= MathStyle::Script { SCRIPT_SIZE } else { 1.0 };
    match node {
        MathNode::Symbol { class: AtomClass::Operator, .. } if style == MathStyle::Display => 1.3,
        MathNode::Symbol { sign, .. } if sign.is_alphabetic() => {
            size * (of_text(sign.encode_utf8(&mut [0; 4])).max(0.4) + 0.05)
        }
        MathNode::Symbol { sign, .. } => size * of_text(sign.encode_utf8(&mut [0; 4])),
        MathNode::Number(text, ..)
        | MathNode::Word(text, _)
        | MathNode::Text(text, _)
        | MathNode::Function { name: text, .. } => size * of_text(text),
        MathNode::Group(row)
        | MathNode::Classed(_, row)
        | MathNode::Accent(_, row)
        | MathNode::Decorated(_, row) => of_row(row, style),
        MathNode::Choice(rows) => of_row(&rows[style as usize], style),
        MathNode::Scripts(scripts) => of_scripts(scripts, style),
        MathNode::Fraction(parts) => {
            let [over, under] =
                [&parts.numerator, &parts.denominator].map(|row| of_row(row, style.of_fraction()));
            over.max(under) + 0.2
        }
        MathNode::Root { body, .. } | MathNode::Fenced { body, .. } => of_row(body, style) + 1.1,
        MathNode::Table(table) => of_math_table(table),
        MathNode::Middle(_) | MathNode::Sized { .. } => 0.6,
        MathNode::Arrow(_) | MathNode::Reference(_) => 1.5,
        MathNode::Space(width) | MathNode::Rule { width, .. } => *width,
        MathNode::Switch(_) | MathNode::Break(_) => 0.0,
    }
}

fn of_scripts(scripts: &MathScripts, style: MathStyle) -> f32 {
    let widest = |nodes: &mut dyn Iterator<Item = &MathNode>| {
        nodes.map(|node| of_node(node, style.of_script())).fold(0.0, f32::max)
    };
    let before = widest(&mut scripts.before.iter().flatten());
    let after = widest(&mut scripts.below.iter().chain(&scripts.above));
    let base = of_node(&scripts.base, style);

    let is_stacked = match scripts.limits {
        LimitPlace::Beside => false,
        LimitPlace::Stacked => true,
        LimitPlace::StackedInDisplay => style == MathStyle::Display,
    };
    before
        + 0.3 * scripts.primes as f32
        + if is_stacked { base.max(after) } else { base + after + 0.05 }
}

/// A matrix, or aligned lines.
pub fn of_math_table(table: &MathTable) -> f32 {
    let rows = table.rows.iter().map(|row| {
        row.cells.iter().map(|cell| {
            let width = of_row(&cell.content, table.style) + cell.padding.left + cell.padding.right;
            width / cell.columns.max(1) as f32
        })
    });
    widest_by_column(rows).iter().sum()
}

fn widest_by_column(rows: impl Iterator<Item = impl Iterator<Item = f32>>) -> Vec<f32> {
    let mut columns: Vec<f32> = Vec::new();
    for row in rows {
        for (place, width) in row.enumerate() {
            match columns.get_mut(place) {
                Some(widest) => *widest = widest.max(width),
                None => columns.push(width),
            }
        }
    }
    columns
}

/// How wide each column of a table is, with its padding.
pub struct ColumnWidths {
    /// If its cells are broken wherever they can be.
    pub least: Vec<f32>,
    /// If none is.
    pub natural: Vec<f32>,
}

/// A piece of a cell.
enum CellPiece<'a> {
    Words(String),
    /// With the width of its mark, which stays beside its end.
    Formula(&'a TexFormula, f32),
}

impl ColumnWidths {
    /// Those of a table in Markdown.
    pub fn of_text_table(table: &TextTable) -> Self {
        fn piece<'a>(inline: &'a Inline) -> CellPiece<'a> {
            match inline {
                Inline::Formula { formula, mark: Some(_), .. } => CellPiece::Formula(formula, MARK),
                Inline::Formula { formula, .. } | Inline::Symbolic(formula) => {
                    CellPiece::Formula(formula, 0.0)
                }
                Inline::Text(text) => CellPiece::Words(text.to_string()),
                _ => CellPiece::Words(plain_text(std::slice::from_ref(inline))),
            }
        }

        let rows = [&table.head].into_iter().chain(&table.rows);
        Self::of(
            rows.map(|row| row.iter().map(|cell| cell.iter().map(piece).collect()).collect())
                .collect(),
        )
    }

    /// Those of a table of values.
    pub fn of_computed_table(table: &ComputedTable) -> Self {
        fn piece(part: &ComputedPart) -> CellPiece<'_> {
            match part {
                ComputedPart::Words(words) => CellPiece::Words(words.clone()),
                ComputedPart::Formula(formula) => CellPiece::Formula(formula, 0.0),
            }
        }

        let rows = [&table.head].into_iter().chain(&table.rows);
        Self::of(
            rows.map(|row| row.iter().map(|cell| cell.parts.iter().map(piece).collect()).collect())
                .collect(),
        )
    }

    fn of(rows: Vec<Vec<Vec<CellPiece>>>) -> Self {
        let least = |piece: &CellPiece| match piece {
            CellPiece::Words(words) => words.split([' ', '-']).map(of_text).fold(0.0, f32::max),
            CellPiece::Formula(formula, mark) => {
                let nodes = of_nodes(&formula.tree.row, MathStyle::Text).into_iter();
                nodes.fold(of_formula(formula).min(WIDEST_PART), f32::max) + mark
            }
        };
        let natural = |piece: &CellPiece| match piece {
            CellPiece::Words(words) => of_text(words),
            CellPiece::Formula(formula, mark) => of_formula(formula) + mark,
        };

        let columns = |of_cell: &dyn Fn(&[CellPiece]) -> f32| {
            widest_by_column(
                rows.iter().map(|row| row.iter().map(|cell| of_cell(cell) + CELL_PADDING)),
            )
        };
        Self {
            least: columns(&|cell| cell.iter().map(least).fold(0.0, f32::max)),
            natural: columns(&|cell| cell.iter().map(natural).sum()),
        }
    }
}
