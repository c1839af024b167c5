//! Kinds of figure that a program adds through the library.

use super::call::Call;
use super::context::Context;
use super::figure::Draft;
use super::plain;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::figure::Subject;
use crate::maths::grid::MAX_SIDE;
use crate::maths::matrix::Matrix;

/// A kind of figure of your own. It makes a grid of integers, which Quadrille checks, draws and
/// guards like any other. It takes every parameter that figures share, and is a function in expressions.
#[derive(Clone)]
pub struct Kind(pub(crate) super::Kind);

/// The arguments of one directive.
pub struct Arguments<'a>(&'a Call);

impl Kind {
    /// `name` is the directive's word, in lower case. `construct` returns the rows of the grid.
    pub fn new(
        name: &'static str,
        summary: &'static str,
        construct: impl Fn(&Arguments) -> Result<Vec<Vec<i64>>, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        let draft = move |context: &Context| {
            context.call.forbid(&["file"], &format!("to `{name}`"))?;
            let rows = construct(&Arguments(context.call))?;
            let columns = rows.first().map_or(0, Vec::len);
            if columns == 0
                || columns.max(rows.len()) > MAX_SIDE
                || rows.iter().any(|row| row.len() != columns)
            {
                bail!("`{name}` did not make a rectangle with sides from 1 to {MAX_SIDE}");
            }
            context.budget.spend(10 * rows.len() * columns)?;
            let matrix = Matrix::build((rows.len(), columns), |(r, c)| {
                Outcome::Ok(Some(rows[r][c].into()))
            })?;
            Ok(Draft::new(Subject::grid(matrix)))
        };
        Self(super::Kind::figure((name, summary), &[], "", |_| false, draft))
    }

    /// Declares a `key=value` parameter. Any other key is an error, with a suggestion.
    pub fn parameter(mut self, name: &'static str, help: &'static str) -> Self {
        self.0.parameters.push(plain(name, help));
        self
    }

    /// The property, such as `latin`, that every figure of this kind claims without being asked.
    pub fn claims(mut self, property: &'static str) -> Self {
        if let super::Role::Figure { claim, .. } = &mut self.0.role {
            *claim = property;
        }
        self
    }
}

impl Arguments<'_> {
    /// Rows and columns, from a size such as `5` or `6x9`. It is an error to leave it out.
    pub fn size(&self) -> Result<(usize, usize), Diagnostic> {
        match self.0.size_and_name()? {
            (_, Some(extra)) => bail!(extra.span => "unexpected argument `{}`", extra.raw),
            (Some(size), _)
                if [size.rows, size.columns].iter().all(|side| (1..=MAX_SIDE).contains(side)) =>
            {
                Ok(size.pair())
            }
            _ => bail!("this figure needs a size, with sides from 1 to {MAX_SIDE}"),
        }
    }

    /// A parameter as a whole number, if it is given.
    pub fn integer(&self, key: &str) -> Result<Option<i64>, Diagnostic> {
        self.0.integer(key, i64::MIN..=i64::MAX)
    }

    /// A parameter as text, if it is given.
    pub fn text(&self, key: &str) -> Option<String> {
        self.0.get(key).map(|argument| argument.text())
    }
}
