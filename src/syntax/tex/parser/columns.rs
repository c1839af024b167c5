//! The columns of an `array`, as in `{r|*{3}{c}@{.}l}`.

use super::state::TexParser;
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::face::MathFace;
use crate::syntax::tex::lexer::{Lexeme, Sense};
use crate::syntax::tex::tree::{CellRule, MathAlignment};

/// The space on each side of a column of an `array`, in ems.
pub const COLUMN_PADDING: f32 = 0.5;

/// How the cells of one column are set.
#[derive(Clone, Default)]
pub struct ColumnFormat {
    pub alignment: MathAlignment,
    pub left: ColumnEdge,
    pub right: ColumnEdge,
    /// The face of a column that holds prose.
    pub prose: Option<MathFace>,
}

/// One side of a column.
#[derive(Clone, Default)]
pub struct ColumnEdge {
    pub padding: f32,
    pub rule: Option<CellRule>,
    /// What each cell has on this side, from `@{…}`, `>{…}` or `<{…}`.
    pub material: Vec<Sense>,
}

impl ColumnFormat {
    /// A column of mathematics without rules.
    pub fn plain(alignment: MathAlignment, left: f32, right: f32) -> Self {
        let edge = |padding| ColumnEdge { padding, ..ColumnEdge::default() };
        Self { alignment, left: edge(left), right: edge(right), prose: None }
    }
}

impl TexParser<'_> {
    /// Reads the argument that describes some columns.
    pub(super) fn columns(&mut self, prose: Option<MathFace>) -> Outcome<Vec<ColumnFormat>> {
        let description = self.input.argument()?;
        self.input.put_back_group(description);
        self.input.take()?;

        let mut columns: Vec<ColumnFormat> = Vec::new();
        let fresh = ColumnEdge { padding: COLUMN_PADDING, ..ColumnEdge::default() };
        let mut next_left = fresh.clone();

        while let Some(Sense::Char(c)) = self.input.peek()?.cloned() {
            self.input.take()?;
            let edge = columns.last_mut().map_or(&mut next_left, |last| &mut last.right);
            match c {
                ' ' => {}
                '|' => edge.rule = Some(edge.rule.map_or(CellRule::Single, |_| CellRule::Double)),
                ':' => edge.rule = Some(CellRule::Dashed),
                '<' => edge.material.extend(senses(self.input.argument()?)),
                '>' => next_left.material.extend(senses(self.input.argument()?)),
                '@' | '!' => {
                    edge.material.extend(senses(self.input.argument()?));
                    if c == '@' {
                        edge.padding = 0.0;
                        next_left.padding = 0.0;
                    }
                }
                '*' => self.repeat_columns()?,
                _ => {
                    let left = std::mem::replace(&mut next_left, fresh.clone());
                    let column = self.column(c, prose)?;
                    columns.push(ColumnFormat { left, right: fresh.clone(), ..column });
                }
            }
        }

        match self.input.take()? {
            Some(Sense::Close) => Ok(columns),
            _ => Err(self.input.fault("this does not describe a column")),
        }
    }

    fn column(&mut self, letter: char, mut prose: Option<MathFace>) -> Outcome<ColumnFormat> {
        let alignment = match letter {
            'l' => MathAlignment::Left,
            'c' => MathAlignment::Centre,
            'r' => MathAlignment::Right,
            'p' | 'm' | 'b' => {
                self.input.argument()?;
                prose = Some(self.text_face);
                MathAlignment::Left
            }
            _ => return Err(self.input.fault(format!("`{letter}` is not `l`, `c`, `r` or `|`"))),
        };
        Ok(ColumnFormat { alignment, prose, ..ColumnFormat::default() })
    }

    fn repeat_columns(&mut self) -> Outcome<()> {
        let count = self.input.spelt_argument()?.parse::<u8>();
        let count = count.map_err(|_| self.input.fault("columns repeat from 0 to 255 times"))?;
        let repeated: Vec<Sense> = senses(self.input.argument()?).collect();
        (0..count).try_for_each(|_| self.input.insert(&repeated))
    }
}

fn senses(tokens: Vec<Lexeme>) -> impl Iterator<Item = Sense> {
    tokens.into_iter().map(|token| token.sense)
}
