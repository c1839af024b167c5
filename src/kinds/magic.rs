//! `<<magic 5 method=loubere>>`, `<<magic durer>>`.

use super::grid::{self, CellOrder, GridFigure};
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::directive::argument::{Givens, Size};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{PLACES, Parameter, find_choice};
use crate::maths::grid::MAX_SIDE;
use crate::maths::magic::{Method, Recipe};
use crate::maths::matrix::Matrix;
use crate::maths::named::SQUARES;

const STAGES: [(&str, bool); 2] = [("first", true), ("last", false)];

const PARAMETERS: &[Parameter] = &[
    Parameter::new("method", "the construction; the default is `matlab`")
        .word(|word| find_choice(word, &Method::ALL).is_some()),
    Parameter::new("variant", "`1` or `2` for `spring`; `printed` or `mended` for `hire`").word(
        |word| Method::ALL.iter().any(|(_, method)| find_choice(word, method.variants()).is_some()),
    ),
    Parameter::new("start", "where a `horse` walk starts: row and column, from 1"),
    Parameter::new("step", "its usual move: rows down and columns right"),
    Parameter::new("jump", "its move after every n numbers"),
    Parameter::new("stage", "`first` draws the grid that the method starts from")
        .word(|word| find_choice(word, &STAGES).is_some()),
    PLACES,
];

pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| grid::adopt(value, CellOrder::Walk),
        is_usual: false,
        claim: Some("magic"),
        wants_data: |given| if given.is_bare() { DataWanted::Always } else { DataWanted::Never },
        is_word: |word| SQUARES.get(word).is_some(),
        stored_names: || SQUARES.names(),
        ..grid::of_grids(construct)
    };
    kind.named("magic", "A magic square, by order and method or by name", PARAMETERS)
}

fn construct(context: &Context) -> Outcome<Draft> {
    let (size, name) = context.arguments.size_and_name()?;
    if name.is_none() && !context.has_data() {
        let Some(size) = size else {
            bail!("a `magic` needs an order or a name, as in `<<magic 5>>` or `<<magic durer>>`")
        };
        return by_method(context, &size);
    }

    let names = PARAMETERS.iter().map(|parameter| parameter.name);
    let steering: Vec<&str> = names.filter(|name| *name != PLACES.name).collect();
    context.arguments.forbid(&steering, "to a square that is not constructed")?;
    let named = name.map(grid::named_square).transpose()?;
    grid::supplied(context, named, size.as_ref(), CellOrder::Walk, |data| data.matrix(false))
}

fn recipe(arguments: &Givens, method: Method) -> Outcome<Recipe> {
    if method.variants().is_empty() {
        arguments.forbid(&["variant"], &format!("to method `{}`", method.name()))?;
    }
    Ok(Recipe {
        variant: arguments.choice("variant", method.variants())?.unwrap_or_default(),
        start: arguments.pair("start")?.map(|(r, c)| (r - 1, c - 1)),
        step: arguments.pair("step")?,
        jump: arguments.pair("jump")?,
        ..Recipe::new(method)
    })
}

fn by_method(context: &Context, size: &Size) -> Outcome<Draft> {
    let arguments = context.arguments;
    let method = arguments.choice("method", &Method::ALL)?.unwrap_or(Method::Matlab);
    let recipe = recipe(arguments, method)?;
    let order = size.order()?;
    if order <= MAX_SIDE {
        context.budget.spend(recipe.cost_per_cell() * order * order)?;
    }

    let figure = |square| GridFigure::new(Matrix::Small(square), CellOrder::Walk);
    if arguments.choice("stage", &STAGES)? == Some(true) {
        return Ok(Draft { is_unfinished: true, ..figure(recipe.first_stage(order)?).draft() });
    }

    let is_altered = arguments.has_any(&["start", "step", "jump"]);
    let blamed = if is_altered { context.span } else { &size.span };
    let mut square = figure(recipe.construct(order).at(blamed)?);

    let shows_swaps =
        arguments.get("highlight").is_some_and(|items| items.word().contains("swapped"));
    if shows_swaps && method != Method::Hire {
        square.first_stage = recipe.first_stage(order).ok().map(Matrix::Small);
    }

    let mut draft = square.draft();
    if method == Method::Devil {
        draft = draft.claiming("pandiagonal");
        if order == 4 {
            draft.origin = SQUARES.get("devil4").map(|stored| stored.origin.clone());
        }
    }
    Ok(draft)
}
