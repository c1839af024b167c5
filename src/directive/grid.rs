//! `<<grid file=mine.csv>>`, `<<grid 5 formula="mod(i + 2*j, n)">>`, `<<grid value="A + B">>`.

use super::call::Call;
use super::context::Context;
use super::figure::Draft;
use super::{Kind, Reading, magic, read_as};
use crate::base::diagnostic::{Outcome, bail};
use crate::figure::Subject;
use crate::maths::grid::MAX_SIDE;

pub fn kind() -> Kind {
    let parameters =
        [read_as(Reading::Input, "formula", "the entry in row `i` and column `j` of `n` rows")];
    let needs_data = |call: &Call| {
        !call.has("formula") && call.size_and_name().is_ok_and(|(_, name)| name.is_none())
    };
    Kind::figure(
        ("grid", "Any grid: from data, a formula, an expression or a name"),
        &parameters,
        "",
        needs_data,
        construct,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    let (size, name) = context.call.size_and_name()?;
    let Some(formula) = context.call.expression("formula") else {
        return match name {
            Some(name) => {
                context.stored(magic::named_square(name)?, size.as_ref(), |data| data.matrix(false))
            }
            None => context.own_grid(size.as_ref(), |data| data.matrix(false)),
        };
    };
    context.call.forbid(&["file"], "beside `formula=`")?;
    let Some(size) = size.filter(|_| name.is_none()) else {
        bail!("a formula needs a size, as in `<<grid 5 formula=\"i + j\">>`")
    };
    if [size.rows, size.columns].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
        bail!(size.span => "each side must be from 1 to {MAX_SIDE}");
    }
    Ok(Draft::new(Subject::grid(context.evaluator().tabulate(size.pair(), formula)?)))
}
