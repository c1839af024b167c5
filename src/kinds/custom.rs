//! Kinds of figure that a program adds through the library.

use super::grid::{self, GridFigure};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::directive::argument::{Given, Givens};
use crate::directive::context::Context;
use crate::directive::kind::{DirectiveKind, Nature};
use crate::directive::parameter::Parameter;
use crate::maths::grid::MAX_SIDE;
use crate::maths::matrix::Matrix;

/// A kind of figure of your own. It makes a grid of integers, which Quadrille checks, draws and
/// guards like any other. It takes every parameter that figures share, and is a function in
/// expressions.
#[derive(Clone)]
pub struct Kind(pub(crate) DirectiveKind);

/// The arguments of one directive.
pub struct Arguments<'a>(&'a Givens);

impl Kind {
    /// `name` is the directive's word, in lower case. `construct` returns the rows of the grid.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        construct: impl Fn(&Arguments) -> Result<Vec<Vec<i64>>, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        let draft = move |context: &Context| {
            context.arguments.forbid(&["file"], &format!("to `{name}`"))?;
            let rows = construct(&Arguments(context.arguments))?;
            Ok(GridFigure::plain(matrix(&rows, context)?).draft())
        };
        Self(grid::of_grids(draft).named(name, summary, &[]))
    }

    /// Declares a `key=value` parameter. Any other key is an error, with a suggestion.
    pub fn parameter(mut self, name: &'static str, help: &'static str) -> Self {
        self.0.parameters.push(Parameter::new(name, help));
        self
    }

    /// The property, such as `latin`, that every figure of this kind claims without being asked.
    pub fn claims(mut self, property: &'static str) -> Self {
        if let Nature::Figure(figure) = &mut self.0.nature {
            figure.claim = (!property.is_empty()).then_some(property);
        }
        self
    }
}

fn matrix(rows: &[Vec<i64>], context: &Context) -> Outcome<Matrix> {
    let columns = rows.first().map_or(0, Vec::len);
    let is_oblong = rows.iter().all(|row| row.len() == columns);
    if columns == 0 || columns.max(rows.len()) > MAX_SIDE || !is_oblong {
        bail!("`{}` did not make a rectangle with sides from 1 to {MAX_SIDE}", context.kind);
    }

    context.budget.spend(10 * rows.len() * columns)?;
    Matrix::build((rows.len(), columns), |(r, c)| Ok(Some(rows[r][c].into())))
}

impl Arguments<'_> {
    /// Rows and columns, from a size such as `5` or `6x9`. It is an error to leave it out.
    pub fn size(&self) -> Result<(usize, usize), Diagnostic> {
        let fits = |side: usize| (1..=MAX_SIDE).contains(&side);
        match self.0.size_and_name()? {
            (_, Some(extra)) => bail!(extra.span => "unexpected argument `{}`", extra.raw),
            (Some(size), None) if fits(size.rows) && fits(size.columns) => Ok(size.pair()),
            (_, None) => bail!("this figure needs a size, with sides from 1 to {MAX_SIDE}"),
        }
    }

    /// A parameter as a whole number, if it is given.
    pub fn integer(&self, key: &str) -> Result<Option<i64>, Diagnostic> {
        self.0.integer(key, i64::MIN..=i64::MAX)
    }

    /// A parameter as text, if it is given.
    pub fn text(&self, key: &str) -> Option<String> {
        self.0.get(key).map(Given::text)
    }
}
