//! `<<tour 8 beverley>>`, `<<tour 6x9 closed=true>>`, `<<tour 12 method=magic>>`.

use super::grid::{self, CellOrder, GridFigure};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::directive::argument::{Given, Givens, Size, is_oblong};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, SEED};
use crate::figure::{Subject, stored};
use crate::maths::budget::DEFAULT_STEPS;
use crate::maths::check::{square, tour as check};
use crate::maths::grid::Cell;
use crate::maths::matrix::Matrix;
use crate::maths::named::{Named, TOURS};
use crate::maths::tour::{Board, rectangle, search};
use crate::syntax::pasted::{self, Data};
use std::sync::Arc;

const STEERING: &[&str] = &["start", "seed", "method"];

const PARAMETERS: &[Parameter] = &[
    Parameter::new("closed", "`true` for a tour that returns to its start"),
    Parameter::new("start", "the first cell: `row,column` from 1, or a square such as `a1`"),
    SEED,
    Parameter::new("method", "`magic` for a closed tour whose rows and columns have equal sums")
        .word(|word| word == "magic"),
];

pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| grid::adopt(value, CellOrder::Tour),
        restore: |stored| Ok(subject(stored::read_rows(&stored.rows)?)),
        is_usual: false,
        claim: Some("tour"),
        wants_data: |given| DataWanted::unless_steered(given, STEERING),
        // A magic tour of an allowed order always comes, given enough steps.
        usual_steps: |given| if given.has("method") { 40 * DEFAULT_STEPS } else { DEFAULT_STEPS },
        is_word: |word| is_oblong(word) || TOURS.get(word).is_some(),
        stored_names: || TOURS.names(),
        ..grid::of_grids(construct)
    };
    kind.named("tour", "A knight's tour: constructed, named, or the author's own", PARAMETERS)
}

fn subject(matrix: Matrix) -> Arc<dyn Subject> {
    Arc::new(GridFigure::new(matrix, CellOrder::Tour))
}

fn construct(context: &Context) -> Outcome<Draft> {
    let (size, name) = context.arguments.size_and_name()?;
    if let Some(word) = name.filter(|name| matches!(&*name.word(), "closed" | "open")) {
        bail!(word.span => "write `closed={}`", word.word() == "closed");
    }

    let draft = match &size {
        Some(size) if name.is_none() && !context.has_data() => searched(context, size)?,
        size => {
            context.arguments.forbid(STEERING, "to a tour that is not constructed")?;
            let reader = |data: &Data| pasted::tour::read(data, size.as_ref().map(Size::pair));
            let named = name.map(named_tour).transpose()?;
            grid::supplied(context, named, size.as_ref(), CellOrder::Tour, reader)?
        }
    };

    Ok(match context.arguments.flag("closed")? {
        Some(true) => draft.claiming("closed"),
        Some(false) => draft.claiming("not closed"),
        None => draft,
    })
}

fn named_tour(name: &Given) -> Outcome<&'static Named> {
    let unknown = || Diagnostic::unknown("tour", &name.raw, TOURS.names());
    TOURS.get(&name.word()).ok_or_else(unknown).at(&name.span)
}

fn start(arguments: &Givens, rows: usize) -> Outcome<Cell> {
    let Some(argument) = arguments.get("start") else { return Ok((0, 0)) };

    let word = argument.word();
    let rank = word.strip_prefix(|file: char| file.is_ascii_lowercase());
    let (r, c) = match rank.and_then(|rank| rank.parse::<i32>().ok()) {
        Some(rank) => (rows as i64 + 1 - i64::from(rank), i64::from(word.as_bytes()[0] - b'a') + 1),
        None => arguments.pair("start")?.unwrap_or((1, 1)),
    };

    if r < 1 || c < 1 {
        bail!(argument.span => "this start is off the board; rows and columns count from 1");
    }
    Ok((r as usize - 1, c as usize - 1))
}

/// The tour in some stored rows, if it still is what the search asks for.
fn recall(rows: &[String], size: &Size, fits: impl Fn(&Board) -> bool) -> Option<Arc<dyn Subject>> {
    let matrix = stored::read_rows(rows).ok()?;
    let board = matrix.small()?;
    (board.size() == size.pair() && fits(board)).then(|| subject(matrix))
}

fn searched(context: &Context, size: &Size) -> Outcome<Draft> {
    let arguments = context.arguments;
    let seed = arguments.seed()?;
    if arguments.choice("method", &[("magic", ())])?.is_some() {
        return magic_tour(context, size, seed);
    }

    let (rows, columns) = size.pair();
    let closed = arguments.flag("closed")?.unwrap_or(false);
    let (r, c) = start(arguments, rows)?;
    let fits = |board: &Board| {
        let verdict = if closed { check::closed(board) } else { check::tour(board) };
        r < rows && c < columns && board[(r, c)] == 1 && verdict.is_ok()
    };
    let find = || {
        let board = rectangle::tour(size.pair(), closed, (r, c), seed, context.budget)?;
        Ok(subject(Matrix::Small(board)))
    };

    let description =
        format!("tour {rows}x{columns} closed={closed} start={},{} seed={seed}", r + 1, c + 1);
    context.search(description, |stored| recall(stored, size, fits), find)
}

fn magic_tour(context: &Context, size: &Size, seed: u64) -> Outcome<Draft> {
    context.arguments.forbid(&["start"], "to a magic tour")?;
    let order = size.order()?;

    let fits = |board: &Board| check::closed(board).is_ok() && square::semimagic(board).is_ok();
    let find = || {
        let board = search::magic_tour(order, seed, context.budget).at(&size.span)?;
        Ok(subject(Matrix::Small(board)))
    };

    let description = format!("magic tour {order} seed={seed}");
    let draft = context.search(description, |stored| recall(stored, size, fits), find)?;
    Ok(draft.claiming("closed, semimagic"))
}
