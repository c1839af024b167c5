//! Writes a formula's tree as plain LaTeX, which needs none of its author's macros.

use super::characters::LONGEST_WHOLE_NUMBER;
use super::lines::{INTERTEXT, LatexMath, LineLayout, append, environment_of};
use super::marks;
use super::standard;
use super::tokens::{
    class_command, delimiter, function, in_face, plain_sign, sized, space, style_command,
    styled_words, symbol,
};
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::{
    AtomClass, CellRule, CellSides, LimitPlace, MathAlignment, MathCell, MathFraction, MathNode,
    MathRow, MathScripts, MathStyle, MathSwitch, MathTable, MathTree,
};

/// A whole formula. `references` has the TeX for each `\ref` of the tree.
pub fn from_tree(tree: &MathTree, references: &[String]) -> LatexMath {
    let writer = TreeWriter { references };
    match tree.whole_table().filter(|table| table.is_lines) {
        Some(table) => writer.lines(table),
        None => LatexMath { layout: LineLayout::Single, lines: vec![writer.row(&tree.row)] },
    }
}

/// Part of a formula, such as its tag.
pub fn row_from_tree(row: &[MathNode], references: &[String]) -> String {
    TreeWriter { references }.row(row)
}

struct TreeWriter<'a> {
    references: &'a [String],
}

impl TreeWriter<'_> {
    fn row(&self, row: &[MathNode]) -> String {
        let is_break = |node: &MathNode| matches!(node, MathNode::Break(_));
        if row.iter().any(is_break) {
            let lines: Vec<String> = row.split(is_break).map(|line| self.row(line)).collect();
            return environment_of("gathered", "", &lines);
        }

        let mut tex = String::new();
        for node in row {
            let is_spaced = matches!(
                node,
                MathNode::Symbol { class: AtomClass::Relation | AtomClass::Binary, .. }
            );
            // A prime that is typed as a sign stands high already, and `\prime` does not.
            let is_prime = |own: &MathNode| matches!(own, MathNode::Symbol { sign: '′', .. });
            let own =
                if is_prime(node) && !is_prime(&row[0]) { "{}'".into() } else { self.node(node) };
            if is_spaced && row.len() > 2 {
                tex.extend([
                    if tex.ends_with(' ') || tex.is_empty() { "" } else { " " },
                    &own,
                    " ",
                ]);
            } else {
                append(&mut tex, &own);
            }
        }
        tex.truncate(tex.trim_end().len());
        tex
    }

    fn braced(&self, row: &[MathNode]) -> String {
        match row {
            [MathNode::Group(inside)] => self.braced(inside),
            _ => format!("{{{}}}", self.row(row)),
        }
    }

    fn one(&self, node: &MathNode) -> String {
        self.braced(std::slice::from_ref(node))
    }

    fn node(&self, node: &MathNode) -> String {
        match node {
            MathNode::Symbol { sign, class, face, .. } => symbol(*sign, *class, *face),
            MathNode::Number(digits, face, _) if digits.len() > LONGEST_WHOLE_NUMBER => {
                let digits: Vec<char> = digits.chars().collect();
                let runs = digits.chunks(5).map(|run| in_face(&String::from_iter(run), *face));
                runs.collect::<Vec<_>>().join("\\allowbreak ")
            }
            MathNode::Number(text, face, _) | MathNode::Word(text, face) => in_face(text, *face),
            MathNode::Text(text, face) => format!("\\text{{{}}}", styled_words(text, *face)),
            MathNode::Function { name, limits, .. } => function(name, *limits),
            MathNode::Reference(place) => self.references.get(*place).cloned().unwrap_or_default(),

            MathNode::Group(row) if is_one_letter(row) => self.row(row),
            MathNode::Group(row) => self.braced(row),
            MathNode::Classed(class, row) => {
                format!("{}{}", class_command(*class), self.braced(row))
            }
            MathNode::Choice(rows) => {
                format!("\\mathchoice{}", rows.each_ref().map(|row| self.braced(row)).concat())
            }
            MathNode::Scripts(scripts) => self.scripts(scripts),
            MathNode::Fraction(fraction) => self.fraction(fraction),
            MathNode::Root { body, index: None, .. } => format!("\\sqrt{}", self.braced(body)),
            MathNode::Root { body, index: Some(index), .. } => {
                format!("\\sqrt[{}]{}", self.one(index), self.braced(body))
            }
            MathNode::Fenced { open, body, close, .. } => self.fenced(*open, body, *close),
            MathNode::Middle(sign) | MathNode::Arrow(sign) => plain_sign(*sign),
            MathNode::Sized { sign, class, height, .. } => sized(*sign, *class, *height),
            MathNode::Accent(accent, base) => marks::accented(*accent, &self.braced(base)),
            MathNode::Decorated(decoration, row) => marks::decorated(decoration, &self.braced(row)),
            MathNode::Table(table) if table.is_lines => self.lines(table).joined(),
            MathNode::Table(table) => self.array(table),

            MathNode::Switch(MathSwitch::Style(style)) => style_command(*style).into(),
            MathNode::Switch(MathSwitch::Inline) => style_command(MathStyle::Text).into(),
            MathNode::Switch(MathSwitch::Colour(colour)) => {
                format!("\\color{}", marks::colour(*colour))
            }
            MathNode::Space(width) => space(*width),
            MathNode::Rule { width, height, raise } => {
                let [width, height, raise] = [width, height, raise].map(|own| marks::length(*own));
                format!("\\rule[{raise}]{{{width}}}{{{height}}}")
            }
            // LaTeX has no sizes within mathematics.
            MathNode::Switch(MathSwitch::Size(_)) | MathNode::Break(_) => String::new(),
        }
    }

    fn scripts(&self, scripts: &MathScripts) -> String {
        let MathScripts { base, below, above, primes, limits, before, .. } = scripts;
        let script = |mark: char, node: &Option<MathNode>| {
            node.as_ref().map(|node| format!("{mark}{}", self.one(node))).unwrap_or_default()
        };
        let after = format!("{}{}{}", "'".repeat(*primes), script('^', above), script('_', below));

        let is_operator =
            matches!(base, MathNode::Function { .. } | MathNode::Classed(AtomClass::Operator, _))
                || matches!(base, MathNode::Symbol { class: AtomClass::Operator, .. });
        let is_atom = matches!(
            base,
            MathNode::Symbol { .. } | MathNode::Number(..) | MathNode::Fenced { .. }
        );

        let body = match (base, limits) {
            (MathNode::Arrow(sign), _) => {
                let part = |node: &Option<MathNode>| node.as_ref().map(|node| self.one(node));
                return marks::arrow(*sign, part(above), part(below));
            }
            (_, LimitPlace::Stacked) => format!("\\mathop{}\\limits", self.one(base)),
            (MathNode::Symbol { sign, .. }, LimitPlace::Beside) if symbols::is_integral(*sign) => {
                self.node(base)
            }
            (MathNode::Function { limits: own, .. }, _) if own == limits => self.node(base),
            (_, LimitPlace::Beside) if is_operator => {
                format!("\\mathop{}\\nolimits", self.one(base))
            }
            _ if is_operator || is_atom => self.node(base),
            // TeX drops the braces round a lone accent, and its scripts would then be doubled.
            (MathNode::Group(_) | MathNode::Scripts(_), _) => match self.one(base) {
                own if own.contains(['^', '_']) => format!("{{{{}}{}", &own[1..]),
                own => own,
            },
            _ => self.one(base),
        };

        match before {
            Some([below, above]) => {
                format!("{{}}^{}_{}{body}{after}", self.one(above), self.one(below))
            }
            None => body + &after,
        }
    }

    fn fraction(
        &self,
        MathFraction { numerator, denominator, thickness, .. }: &MathFraction,
    ) -> String {
        let parts = self.braced(numerator) + &self.braced(denominator);
        match thickness {
            Some(thickness) => {
                format!("\\genfrac{{}}{{}}{{{}}}{{}}{parts}", marks::length(*thickness))
            }
            None => format!("\\frac{parts}"),
        }
    }

    fn fenced(&self, open: Option<char>, body: &[MathNode], close: Option<char>) -> String {
        if let (Some('('), [MathNode::Fraction(own)], Some(')')) = (open, body, close)
            && own.thickness == Some(0.0)
        {
            return format!(
                "\\binom{}{}",
                self.braced(&own.numerator),
                self.braced(&own.denominator)
            );
        }

        // A bracket that LaTeX cannot stretch stands beside one that is not seen.
        let fixed =
            |sign: Option<char>| sign.filter(|own| !standard::is_delimiter(*own)).map(plain_sign);
        let mut tex = format!("\\left{} {}", delimiter(open), fixed(open).unwrap_or_default());
        for part in body.split_inclusive(|node| matches!(node, MathNode::Middle(_))) {
            match part {
                [before @ .., MathNode::Middle(sign)] if standard::is_delimiter(*sign) => {
                    tex += &format!(" {} \\middle{}", self.row(before), delimiter(Some(*sign)));
                }
                _ => tex += &format!(" {}", self.row(part)),
            }
        }
        format!("{tex} {}\\right{}", fixed(close).unwrap_or_default(), delimiter(close))
    }

    /// The lines of a derivation. A cell that follows another on its left joins it.
    fn lines(&self, table: &MathTable) -> LatexMath {
        let is_right = |cell: &MathCell| cell.alignment == MathAlignment::Right;
        let is_aligned = table.rows.iter().any(|row| row.cells.len() > 1);

        let line = |row: &MathRow| {
            if let [only] = &row.cells[..]
                && only.alignment == MathAlignment::Left
                && only.padding.right == 0.0
            {
                return format!("{INTERTEXT}{{{}}}", self.prose(&only.content));
            }

            let mut tex = String::new();
            for (place, cell) in row.cells.iter().enumerate() {
                let starts_column =
                    place > 0 && (is_right(cell) || is_right(&row.cells[place - 1]));
                tex += if starts_column { " & " } else { " " };
                tex += &self.row(&cell.content);
            }
            tex.trim_start().to_string()
        };

        let layout = if is_aligned { LineLayout::Aligned } else { LineLayout::Gathered };
        LatexMath { layout, lines: table.rows.iter().map(line).collect() }
    }

    /// Words with mathematics among them, outside any formula.
    fn prose(&self, row: &[MathNode]) -> String {
        let piece = |node: &MathNode| match node {
            MathNode::Text(text, face) => styled_words(text, *face),
            MathNode::Group(inside) if matches!(inside.first(), Some(MathNode::Text(..))) => {
                self.prose(inside)
            }
            _ => format!("${}$", self.one(node)),
        };
        row.iter().map(piece).collect()
    }

    fn array(&self, table: &MathTable) -> String {
        let width = |row: &&MathRow| row.cells.iter().map(|cell| cell.columns).sum::<usize>();
        let mut formats = vec![
            "c".to_string();
            table.rows.iter().map(|row| width(&row)).max().unwrap_or(0).max(1)
        ];
        if let Some(widest) = table.rows.iter().find(|row| row.cells.len() == formats.len()) {
            formats = widest.cells.iter().map(column_format).collect();
        }

        let mut lines: Vec<String> =
            table.rows.iter().map(|row| self.array_row(row, table.style, &formats)).collect();
        if table.style >= MathStyle::Script {
            return environment_of("smallmatrix", "", &lines);
        }

        for (place, line) in lines.iter_mut().enumerate() {
            let over = place
                .checked_sub(1)
                .map(|before| level_rules(&table.rows[before], |own| own.bottom));
            line.insert_str(
                0,
                &(over.unwrap_or_default() + &level_rules(&table.rows[place], |own| own.top)),
            );
        }
        lines.extend(
            table
                .rows
                .last()
                .map(|row| level_rules(row, |own| own.bottom))
                .filter(|own| !own.is_empty()),
        );

        let is_ruled = formats.iter().any(|format| format.contains('|'));
        let edge = if is_ruled { "" } else { "@{}" };
        environment_of("array", &format!("{{{edge}{}{edge}}}", formats.concat()), &lines)
    }

    fn array_row(&self, row: &MathRow, style: MathStyle, formats: &[String]) -> String {
        let is_small = style >= MathStyle::Script;
        let mut place = 0;
        let cell = |cell: &MathCell| {
            let opening = if style == MathStyle::Display { "\\displaystyle " } else { "" };
            let (tex, format) =
                (format!("{opening}{}", self.row(&cell.content)), column_format(cell));
            let is_usual = is_small || (cell.columns == 1 && formats.get(place) == Some(&format));

            place += cell.columns;
            if is_usual {
                tex
            } else {
                format!("\\multicolumn{{{}}}{{{format}}}{{{tex}}}", cell.columns)
            }
        };

        row.cells.iter().map(cell).collect::<Vec<_>>().join(" & ")
    }
}

/// Braces around it would change nothing.
fn is_one_letter(row: &[MathNode]) -> bool {
    matches!(row, [MathNode::Word(..) | MathNode::Symbol { class: AtomClass::Ordinary, .. }])
}

/// The rules on one side of a row.
fn level_rules(row: &MathRow, side: fn(CellSides<Option<CellRule>>) -> Option<CellRule>) -> String {
    if row.cells.iter().all(|cell| side(cell.rules).is_some()) {
        return "\\hline ".into();
    }

    let mut tex = String::new();
    let mut column = 0;
    for cell in &row.cells {
        tex.extend(
            side(cell.rules)
                .map(|_| format!("\\cline{{{}-{}}} ", column + 1, column + cell.columns)),
        );
        column += cell.columns;
    }
    tex
}

fn column_format(cell: &MathCell) -> String {
    let rule = |rule: Option<CellRule>| match rule {
        None => "",
        Some(CellRule::Double) => "||",
        Some(CellRule::Single | CellRule::Dashed) => "|",
    };
    let letter = match cell.alignment {
        MathAlignment::Left => 'l',
        MathAlignment::Centre => 'c',
        MathAlignment::Right => 'r',
    };
    format!("{}{letter}{}", rule(cell.rules.left), rule(cell.rules.right))
}
