//! Grids that are not constructed: stored ones, and the author's own.

use super::subject::{CellOrder, GridFigure};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::directive::argument::{Given, Size};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::parameter::find_choice;
use crate::maths::magic::Method;
use crate::maths::matrix::Matrix;
use crate::maths::named::{Named, SQUARES};
use crate::syntax::pasted::Data;

/// The stored square that an argument names.
pub fn named_square(name: &Given) -> Outcome<&'static Named> {
    let word = name.word();
    let choices: Vec<_> =
        SQUARES.grids.iter().map(|square| (square.name.as_str(), square)).collect();
    if let Some(square) = find_choice(&word, &choices) {
        return Ok(square);
    }

    let error = Diagnostic::unknown("square", &name.raw, SQUARES.names()).at(name.span.clone());
    let is_method = Method::ALL.iter().any(|(method, _)| *method == word);
    Err(if is_method { error.help(format!("write `method={word}`")) } else { error })
}

/// A named grid, or the author's own. With both a name and data, the data is held to the name's
/// claims in place of the stored grid.
pub fn supplied(
    context: &Context,
    named: Option<&'static Named>,
    size: Option<&Size>,
    order: CellOrder,
    reader: impl Fn(&Data) -> Outcome<Matrix>,
) -> Outcome<Draft> {
    let draft = |matrix| GridFigure::new(matrix, order).draft();

    let Some(named) = named else {
        let matrix = context.read(reader)?;
        require_size(&matrix, size)?;
        return Ok(draft(matrix));
    };

    let stored = Matrix::Small(named.grid());
    warn_of_other_size(context, &named.name, &stored, size);
    if !context.has_data() {
        let draft = draft(stored).claiming(&named.claims);
        return Ok(Draft { origin: Some(named.origin.clone()), notice: named.notice(), ..draft });
    }

    let own = context.read(reader)?;
    let (wanted, found) = (stored.size(), own.size());
    if wanted != found {
        let name = &named.name;
        bail!("`{name}` is {}×{}, but this data is {}×{}", wanted.0, wanted.1, found.0, found.1);
    }
    Ok(draft(own).claiming(&named.claims))
}

/// Refuses the author's data if the directive states another size.
pub fn require_size(matrix: &Matrix, size: Option<&Size>) -> Outcome<()> {
    let (rows, columns) = matrix.size();
    if let Some(size) = size.filter(|size| size.pair() != (rows, columns)) {
        bail!(size.span => "the data is {rows}×{columns}, not {}×{}", size.rows, size.columns);
    }
    Ok(())
}

/// A named figure knows its size, so another size beside it is only a warning.
pub fn warn_of_other_size(context: &Context, name: &str, matrix: &Matrix, size: Option<&Size>) {
    let (rows, columns) = matrix.size();
    if let Some(size) = size.filter(|size| size.pair() != (rows, columns)) {
        let message = format!("`{name}` is {rows}×{columns}, not {}×{}", size.rows, size.columns);
        context.warn(
            Diagnostic::warning(message)
                .at(size.span.clone())
                .help("it is drawn whole; leave the size out, or correct it"),
        );
    }
}
