//! `<<magic 5 method=loubere>>`, `<<magic durer>>`.

use super::call::Call;
use super::context::Context;
use super::figure::Draft;
use super::{Kind, plain};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::figure::Subject;
use crate::maths::grid::MAX_SIDE;
use crate::maths::magic::{Method, Recipe};
use crate::maths::matrix::Matrix;
use crate::maths::named::{self, Named};
use crate::syntax::directive::Argument;

pub fn kind() -> Kind {
    let parameters = [
        plain("method", "the construction; the default is `matlab`"),
        plain("variant", "`1` or `2` for `spring`; `printed` or `mended` for `hire`"),
        plain("start", "where a `horse` walk starts: row and column, from 1"),
        plain("step", "its usual move: rows down and columns right"),
        plain("jump", "its move after every n numbers"),
        plain("stage", "`first` draws the grid that the method starts from"),
    ];
    Kind::figure(
        ("magic", "A magic square, by order and method or by name"),
        &parameters,
        "magic",
        Call::is_bare,
        construct,
    )
}

pub fn named_square(name: &Argument) -> Outcome<&'static Named> {
    let word = name.word();
    let found = named::SQUARES
        .iter()
        .find(|square| square.name.replace('-', "") == word.replace(['-', ' '], ""));
    found.ok_or_else(|| {
        let error = Diagnostic::unknown(
            "square",
            &name.raw,
            named::SQUARES.iter().map(|square| square.name),
        )
        .at(name.span.clone());
        if Method::ALL.iter().any(|(method, _)| *method == word) {
            error.help(format!("write `method={word}`"))
        } else {
            error
        }
    })
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (size, name) = call.size_and_name()?;
    let Some(size) = size.as_ref().filter(|_| name.is_none() && !context.has_data()) else {
        if name.is_none() && !context.has_data() {
            bail!("a `magic` needs an order or a name, as in `<<magic 5>>` or `<<magic durer>>`");
        }
        call.forbid(
            &["method", "variant", "start", "step", "jump", "stage"],
            "to a square that is not constructed",
        )?;
        return match name {
            Some(name) => {
                context.stored(named_square(name)?, size.as_ref(), |data| data.matrix(false))
            }
            None => context.own_grid(size.as_ref(), |data| data.matrix(false)),
        };
    };
    let method = call.choice("method", &Method::ALL)?.unwrap_or(Method::Matlab);
    if method.variants().is_empty() {
        call.forbid(&["variant"], &format!("to method `{}`", method.name()))?;
    }
    let recipe = Recipe {
        variant: call.choice("variant", method.variants())?.unwrap_or_default(),
        start: call.pair("start")?.map(|(r, c)| (r - 1, c - 1)),
        step: call.pair("step")?,
        jump: call.pair("jump")?,
        ..Recipe::new(method)
    };
    let order = size.order()?;
    context.budget.spend(if order <= MAX_SIDE {
        recipe.cost_per_cell() * order * order
    } else {
        0
    })?;
    if call.choice("stage", &[("first", true), ("last", false)])? == Some(true) {
        return Ok(Draft {
            is_unfinished: true,
            ..Draft::new(Subject::grid(Matrix::Small(recipe.first_stage(order)?)))
        });
    }
    let is_altered = recipe.start.or(recipe.step).or(recipe.jump).is_some();
    let square = recipe.construct(order).at(if is_altered { &call.span } else { &size.span })?;
    let swaps = method != Method::Hire
        && call.get("highlight").is_some_and(|spec| spec.word().contains("swapped"));
    Ok(Draft {
        held_to: if method == Method::Devil { "pandiagonal" } else { "" }.into(),
        origin: named::square("devil4")
            .filter(|_| (method, order) == (Method::Devil, 4))
            .map(Named::origin),
        first_stage: swaps.then(|| recipe.first_stage(order).ok().map(Matrix::Small)).flatten(),
        ..Draft::new(Subject::grid(Matrix::Small(square)))
    })
}
