//! `<<tour 10 leaper=1,4>>`, `<<tour board=cross>>`, `<<tour 4 wrap=torus>>`.

use super::knight;
use crate::base::diagnostic::{Outcome, bail};
use crate::directive::argument::Size;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::eval::Value;
use crate::figure::{Subject, stored};
use crate::kinds::grid::{GridFigure, require_size, rules};
use crate::library::leapers::LeaperTour;
use crate::maths::check::leaper as check;
use crate::maths::grid::{At, Grid};
use crate::maths::matrix::Matrix;
use crate::maths::tour::leaper;
use crate::maths::tour::rules::LeaperRules;
use crate::syntax::pasted::{self, Data};
use std::sync::Arc;

/// The figure of a board under some rules. A knight on a whole, flat board needs no rules stated.
pub fn subject(board: impl Into<Arc<Matrix>>, rules: LeaperRules) -> Arc<dyn Subject> {
    let board = board.into();
    if rules == LeaperRules::KNIGHT && board.positions().all(|cell| board.get(cell).is_some()) {
        return knight::subject(board);
    }
    Arc::new(GridFigure::of_leaper(board, rules))
}

/// Finds a tour, or takes the author's own.
pub fn construct(context: &Context, size: Option<&Size>) -> Outcome<Draft> {
    let arguments = context.arguments;
    arguments.forbid(&["method"], "beside `leaper=`, `wrap=` or `board=`")?;

    let Some(LeaperTour { board, rules: usual }) = authors(context, size)? else {
        let rules = rules::asked(arguments, LeaperRules::KNIGHT)?;
        if let Some(size) = size.filter(|_| rules == LeaperRules::KNIGHT && !arguments.has("board"))
        {
            return knight::searched(context, size);
        }
        let shape = rules::open_cells(context, size)?;
        return searched(
            context,
            &shape.ok_or_else(|| context.lacks_data("10 leaper=1,4"))?,
            rules,
        );
    };

    arguments.forbid(&["start", "seed"], "to a tour that is not constructed")?;
    require_size(&board, size)?;
    if let Some(shape) = rules::open_cells(context, None)? {
        require_shape(&board, &shape)?;
    }
    Ok(Draft::new(subject(board, rules::asked(arguments, usual)?)))
}

fn authors(context: &Context, size: Option<&Size>) -> Outcome<Option<LeaperTour>> {
    let of_knight = |board| LeaperTour { board, rules: LeaperRules::KNIGHT };
    if context.has_data() && !context.arguments.has("value") {
        let read = |data: &Data| pasted::tour::read_with_holes(data, size.map(Size::pair));
        return Ok(Some(of_knight(Arc::new(context.read(read)?))));
    }

    context.arguments.forbid(&["file"], "beside `value=`")?;
    context.input("value", |value: Value| match (value.object::<LeaperTour>(), value.as_grid()) {
        (Some(own), _) => Ok(own.clone()),
        (None, Some(grid)) => Ok(of_knight(grid.clone())),
        (None, None) => Ok(of_knight(context.evaluator.call("grid", &[value])?.matrix()?.clone())),
    })
}

fn require_shape(board: &Matrix, shape: &Grid<bool>) -> Outcome<()> {
    if board.size() != shape.size() {
        bail!("this tour and its `board=` differ in size");
    }
    match shape.positions().find(|&cell| shape[cell] != board.get(cell).is_some()) {
        Some(cell) if shape[cell] => bail!("this tour misses the cell {}", At(cell)),
        Some(cell) => bail!("this tour visits the hole {}", At(cell)),
        None => Ok(()),
    }
}

fn searched(context: &Context, shape: &Grid<bool>, rules: LeaperRules) -> Outcome<Draft> {
    let arguments = context.arguments;
    let (seed, is_closed) = (arguments.seed()?, arguments.flag("closed")?);
    let start =
        arguments.has("start").then(|| knight::start(arguments, shape.rows())).transpose()?;

    let fits = |board: &Matrix| {
        require_shape(board, shape).is_ok()
            && check::tour(board, rules, false).is_ok()
            && is_closed.is_none_or(|wanted| check::tour(board, rules, true).is_ok() == wanted)
            && start.is_none_or(|start| check::visits(board).is_ok_and(|cells| cells[0] == start))
    };
    let recall = |rows: &[String]| Some(subject(stored::read_rows(rows).ok().filter(fits)?, rules));

    // A tour that is asked to be open may close by chance, and then another is tried.
    let find = || {
        let attempt = |more: u64| {
            leaper::tour(
                shape,
                rules,
                is_closed == Some(true),
                start,
                seed + (more << 32),
                context.budget,
            )
        };
        let mut board = attempt(0)?;
        for more in 1..50 {
            if fits(&board) {
                break;
            }
            board = attempt(more)?;
        }
        Ok(subject(board, rules))
    };

    let LeaperRules { leap: (short, long), rows_wrap, columns_wrap } = rules;
    let closed = is_closed.map_or("any".into(), |own| own.to_string());
    let first = start.map_or("any".into(), |(r, c)| format!("{},{}", r + 1, c + 1));
    let description = format!(
        "leaper {short},{long} wrap={rows_wrap},{columns_wrap} closed={closed} start={first} \
         seed={seed}"
    );
    context.search(description, recall, find)
}
