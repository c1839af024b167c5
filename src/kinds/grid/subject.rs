//! A grid as the subject of a figure.

use super::plan::{self, ARROWS, HEAT, NUMBERS, PATH, Plan, STRANDS, SUMS};
use super::{drawing, rules, select};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::base::text::push_integer;
use crate::directive::draft::Draft;
use crate::eval::{Evaluator, Value};
use crate::figure::stored::{self, Stored};
use crate::figure::{
    LONGEST_DESCRIPTION, Marks, Selector, Show, Subject, Table, fill_with_size, formats,
};
use crate::library::leapers::LeaperTour;
use crate::maths::check::leaper;
use crate::maths::check::square;
use crate::maths::grid::{Cell, Symmetry};
use crate::maths::matrix::Matrix;
use crate::maths::tour::rules::LeaperRules;
use crate::maths::{Made, named};
use crate::scene::Scene;
use std::sync::Arc;

pub const ALT_GRID: Label = Label::new("alt_grid", "{A} {rows} by {columns} grid. Rows: {data}");
pub const ALT_PATH: Label =
    Label::new("alt_path", "{A} {rows} by {columns} board numbered along a path. Rows: {data}");
pub const ORDER_AND_SUM: Label = Label::new("order_and_sum", "order {order}, sum {sum}");

const PROPERTIES: &str = "order constant row_sums column_sums diagonal_sums broken_sums \
    equal_sums magic semimagic normal pandiagonal associative most_perfect bordered bimagic \
    latin rank determinant dimension tour closed cyclic";

/// What the order of a grid's numbers means.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellOrder {
    Plain,
    /// They were written in that order, so a reader can step through them.
    Walk,
    /// They are also the moves of a piece, so the path is drawn unasked.
    Tour,
}

/// A grid of numbers or of polynomials.
#[derive(Debug)]
pub struct GridFigure {
    matrix: Arc<Matrix>,
    order: CellOrder,
    /// For a tour that is not a knight's on a whole, flat board.
    rules: Option<LeaperRules>,
    /// The grid that its construction started from, for `highlight=swapped`.
    pub first_stage: Option<Matrix>,
}

impl GridFigure {
    /// The figure of a grid.
    pub fn new(matrix: impl Into<Arc<Matrix>>, order: CellOrder) -> Self {
        Self { matrix: matrix.into(), order, rules: None, first_stage: None }
    }

    /// The figure of a tour that has rules of its own. Its blanks are holes.
    pub fn of_leaper(matrix: Arc<Matrix>, rules: LeaperRules) -> Self {
        Self { rules: Some(rules), ..Self::new(matrix, CellOrder::Tour) }
    }

    fn has_route(&self) -> bool {
        match self.rules {
            Some(_) => leaper::visits(&self.matrix).is_ok(),
            None => plan::has_route(&self.matrix),
        }
    }

    /// The figure of a grid whose numbers are in no special order.
    pub fn plain(matrix: Matrix) -> Self {
        Self::new(matrix, CellOrder::Plain)
    }

    /// The draft of a figure that claims nothing yet.
    pub fn draft(self) -> Draft {
        Draft::new(Arc::new(self))
    }

    /// The grid with blanks for the cells that `first=` and `mask=` hide.
    fn visible(&self, marks: &Marks) -> Arc<Matrix> {
        let matrix = &self.matrix;
        if marks.first.is_none() && marks.hidden.is_empty() {
            return matrix.clone();
        }

        let entry =
            |cell| Made::Ok(matrix.get(cell).filter(|_| !plan::is_hidden(matrix, marks, cell)));
        Matrix::build(matrix.size(), entry).map_or_else(|_| matrix.clone(), Arc::new)
    }
}

/// The figure of a value that is a grid. A stored grid keeps its notice however it comes here.
pub fn adopt(value: &Value, order: CellOrder) -> Option<Draft> {
    let Value::Grid(matrix) = value else { return None };
    let draft = GridFigure::new(matrix.clone(), order).draft();
    Some(Draft { notice: named::notice_of_copy(matrix), ..draft })
}

/// Reads a stored grid.
pub fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    Ok(Arc::new(GridFigure::plain(stored::read_rows(&stored.rows)?)))
}

/// As many of a grid's entries as alt text has room for.
pub fn described_rows(matrix: &Matrix) -> String {
    let (rows, columns) = matrix.size();

    let mut words = String::new();
    for r in 0..rows.min(LONGEST_DESCRIPTION / columns + 1) {
        words += if r == 0 { "" } else { "; " };
        for c in 0..columns.min(LONGEST_DESCRIPTION / 2) {
            words += if c == 0 { "" } else { " " };
            match matrix.small() {
                Some(grid) => push_integer(&mut words, grid[(r, c)]),
                None => words += &matrix.text((r, c)),
            }
        }
    }
    words
}

impl Subject for GridFigure {
    fn noun(&self) -> &'static str {
        "a grid"
    }

    fn value(&self) -> Option<Value> {
        Some(match self.rules {
            Some(rules) => LeaperTour { board: self.matrix.clone(), rules }.into(),
            None => Value::Grid(self.matrix.clone()),
        })
    }

    fn size(&self) -> (usize, usize) {
        self.matrix.size()
    }

    fn scene(&self, marks: &Marks, labels: &Labels) -> Scene {
        drawing::with_rules(&self.matrix, self.rules, marks, labels)
    }

    fn description(&self, marks: &Marks, labels: &Labels) -> String {
        let is_path = marks.shows(PATH) || self.order == CellOrder::Tour;
        let label = if is_path { ALT_PATH } else { ALT_GRID };
        let data = described_rows(&self.visible(marks));

        let description = fill_with_size(labels, label, self.size(), &[("data", &data)]);
        match self.rules {
            Some(rules) => format!("{}. {description}", rules::legend(rules, labels)),
            None => description,
        }
    }

    fn table(&self, marks: &Marks) -> Table {
        Table::of_matrix(&self.visible(marks))
    }

    fn stored(&self) -> Stored {
        let stored = Stored::of_rows(stored::rows(&self.matrix));
        match self.rules {
            Some(rules) => rules::store(rules, stored),
            None => stored,
        }
    }

    fn properties(&self) -> Vec<&'static str> {
        let applies = |name: &&str| *name != "dimension" || self.matrix.is_symbolic();
        PROPERTIES.split_whitespace().filter(applies).collect()
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        plan::SHOW_WORDS
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["highlight", "mark", "differs", "mask", "first", "places"]
    }

    fn select(&self, selector: &Selector) -> Outcome<Vec<Cell>> {
        select::cells(selector, &self.matrix, self.first_stage.as_ref())
    }

    fn complete(&self, marks: &mut Marks) -> Outcome<()> {
        let matrix = &*self.matrix;
        let has_line = [PATH, STRANDS, ARROWS].into_iter().any(|line| marks.shows(line));
        if (has_line || marks.first.is_some()) && !self.has_route() {
            let last = matrix.area();
            bail!("a path, arrows and `first=` need a grid that holds each of 1 to {last} once");
        }
        if (marks.shows(SUMS) || marks.shows(HEAT)) && matrix.small().is_none() {
            // Neither can do with a blank.
            matrix.scalars()?;
        }

        if self.rules.is_some() && marks.shows(ARROWS) && !marks.shows(STRANDS) {
            marks.show.extend([PATH, NUMBERS]);
        }
        if ![PATH, STRANDS, NUMBERS, HEAT].into_iter().any(|main| marks.shows(main)) {
            marks.show.insert(NUMBERS);
            if self.order == CellOrder::Tour && !has_line && self.has_route() {
                marks.show.insert(PATH);
            }
        }
        Ok(())
    }

    fn omission(&self, show: Show, marks: &Marks) -> Option<String> {
        if Plan::new(&self.matrix, marks).draws(show) {
            None
        } else if show == HEAT && self.matrix.is_symbolic() {
            Some("symbols have no size, so they cannot be shaded by it".into())
        } else {
            Some(format!("this grid is too large to be drawn with its {}", show.0))
        }
    }

    fn transformed(&self, step: &str, with: &Evaluator) -> Outcome<Option<Arc<dyn Subject>>> {
        let own = self.value().unwrap_or_default();
        let mut rules = self.rules;
        let result = if let Some(first) = step.strip_prefix("renumber") {
            let Ok(first) = first.trim_matches([' ', ':', '(', ')', '-']).parse::<i64>() else {
                bail!("write the number to start from, as in `renumber 17`")
            };
            with.call("renumber", &[own, first.into()])?
        } else {
            let name = step.replace(['-', ' ', ')'], "");
            let known = Symmetry::ALL.iter().map(|(name, _)| *name).chain(["reverse", "renumber"]);
            if !known.clone().any(|known| known == name) {
                return Err(Diagnostic::unknown("transform", step, known));
            }
            // A quarter turn makes the joined sides the top and the bottom.
            if let Some(rules) = &mut rules
                && Symmetry::named(&name).is_some_and(|turn| turn.size((1, 2)) == (2, 1))
            {
                std::mem::swap(&mut rules.rows_wrap, &mut rules.columns_wrap);
            }
            with.call(&name, &[own])?
        };
        Ok(Some(Arc::new(Self { rules, ..Self::new(result.matrix()?.clone(), self.order) })))
    }

    fn is_abridged(&self) -> bool {
        !plan::is_readable(&self.matrix)
    }

    fn has_steps(&self, marks: &Marks) -> bool {
        self.order != CellOrder::Plain
            && marks.shows(NUMBERS)
            && marks.hidden.is_empty()
            && self.rules.is_none_or(|rules| !rules.rows_wrap && !rules.columns_wrap)
            && !self.is_abridged()
    }

    fn keywords(&self, labels: &Labels) -> Option<String> {
        let grid = self.matrix.small().filter(|grid| grid.is_square())?;
        square::equal_lines(grid).ok()?;

        let (order, sum) = (grid.rows().to_string(), square::row_sums(grid)[0].to_string());
        Some(labels.fill(ORDER_AND_SUM, &[("order", &order), ("sum", &sum)]))
    }

    fn latex(&self, marks: &Marks) -> String {
        formats::latex_of_matrix(&self.visible(marks))
    }
}
