//! `<<grid file=mine.csv>>`, `<<grid 5 formula="mod(i + 2*j, n)">>`, `<<grid value="A + B">>`.

use super::data::{named_square, supplied};
use super::drawing::ROUNDED;
use super::heat::{SAMPLED, SHADED};
use super::rules::{FLAT, ON_CYLINDER, ON_TORUS};
use super::subject::{ALT_GRID, ALT_PATH, CellOrder, GridFigure, ORDER_AND_SUM, adopt, restore};
use crate::base::diagnostic::{Outcome, bail};
use crate::directive::Reading;
use crate::directive::argument::Givens;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{PLACES, Parameter};
use crate::maths::grid::MAX_SIDE;
use crate::maths::named::SQUARES;

const FORMULA: Parameter =
    Parameter::new("formula", "the entry in row `i` and column `j` of `n` rows")
        .read_as(Reading::Formula);

/// A kind whose figures are grids, and whose construction is its own.
pub fn of_grids(
    construct: impl Fn(&Context) -> Outcome<Draft> + Send + Sync + 'static,
) -> FigureKind {
    FigureKind {
        adopt: |value| adopt(value, CellOrder::Plain),
        labels: &[
            ALT_GRID,
            ALT_PATH,
            ORDER_AND_SUM,
            SHADED,
            SAMPLED,
            FLAT,
            ON_CYLINDER,
            ON_TORUS,
            ROUNDED,
        ],
        ..FigureKind::new(construct, restore)
    }
}

/// The `grid` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        wants_data,
        is_word: |word| SQUARES.get(word).is_some(),
        ..of_grids(construct)
    };
    kind.named(
        "grid",
        "Any grid: from data, a formula, an expression or a name",
        &[FORMULA, PLACES],
    )
}

fn wants_data(given: &Givens) -> DataWanted {
    match given.size_and_name() {
        Ok((_, None)) if !given.has("formula") => DataWanted::Always,
        _ => DataWanted::Never,
    }
}

fn construct(context: &Context) -> Outcome<Draft> {
    let (size, name) = context.arguments.size_and_name()?;
    if !context.arguments.has("formula") {
        let named = name.map(named_square).transpose()?;
        return supplied(context, named, size.as_ref(), CellOrder::Plain, |data| {
            data.matrix(false)
        });
    }

    context.arguments.forbid(&["file"], "beside `formula=`")?;
    let (Some(size), None) = (size, name) else {
        bail!("a formula needs a size, as in `<<grid 5 formula=\"i + j\">>`")
    };
    if [size.rows, size.columns].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        bail!(size.span => "each side must be from 1 to {MAX_SIDE}");
    }
    Ok(GridFigure::plain(context.tabulate(size.pair())?).draft())
}
