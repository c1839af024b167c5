//! `<<tour 8 beverley>>`, `<<tour 6x9 closed=true>>`, `<<tour 12 method=magic>>`, `<<tour file=mine.txt>>`.

use super::call::{Call, Size};
use super::context::Context;
use super::figure::Draft;
use super::{Kind, SEED, plain};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::figure::Subject;
use crate::figure::record::matrix_from;
use crate::maths::check::{square, tour as check};
use crate::maths::grid::Cell;
use crate::maths::matrix::Matrix;
use crate::maths::named;
use crate::maths::tour::{Board, rectangle, search};
use crate::syntax::pasted::{self, Data};

pub fn kind() -> Kind {
    let parameters = [
        plain("closed", "`true` for a tour that returns to its start"),
        plain("start", "the first cell: `row,column` from 1, or a square such as `a1`"),
        SEED,
        plain("method", "`magic` for a closed tour whose rows and columns have equal sums"),
    ];
    Kind::figure(
        ("tour", "A knight's tour: constructed, named, or the author's own"),
        &parameters,
        "tour",
        Call::is_bare,
        construct,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (size, name) = call.size_and_name()?;
    if let Some(word) = name.filter(|name| matches!(&*name.word(), "closed" | "open")) {
        bail!(word.span => "write `closed={}`", word.word() == "closed");
    }
    let reader = |data: &Data| pasted::tour::read(data, size.as_ref().map(Size::pair));
    let mut draft = match (name, &size) {
        (None, Some(size)) if !context.has_data() => searched(context, size)?,
        _ => {
            call.forbid(&["start", "seed", "method"], "to a tour that is not constructed")?;
            let unknown =
                |name| Diagnostic::unknown("tour", name, named::tours().map(|tour| tour.name));
            match name {
                Some(name) => context.stored(
                    named::tour(&name.word()).ok_or_else(|| unknown(&name.raw)).at(&name.span)?,
                    size.as_ref(),
                    reader,
                )?,
                None => context.own_grid(size.as_ref(), reader)?,
            }
        }
    };
    if let Some(closed) = call.flag("closed")? {
        let comma = if draft.held_to.is_empty() { "" } else { ", " };
        draft.held_to += &format!("{comma}{}closed", if closed { "" } else { "not " });
    }
    Ok(draft)
}

fn start(call: &Call, rows: usize) -> Outcome<Cell> {
    let Some(argument) = call.get("start") else { return Ok((0, 0)) };
    let word = argument.word();
    let square = word
        .strip_prefix(|c: char| c.is_ascii_lowercase())
        .and_then(|rank| rank.parse::<i32>().ok());
    let (r, c) = match square {
        Some(rank) => (rows as i64 + 1 - i64::from(rank), i64::from(word.as_bytes()[0] - b'a') + 1),
        None => call.pair("start")?.unwrap_or((1, 1)),
    };
    if r < 1 || c < 1 {
        bail!(argument.span => "this start is off the board; rows and columns count from 1");
    }
    Ok((r as usize - 1, c as usize - 1))
}

fn searched(context: &Context, size: &Size) -> Outcome<Draft> {
    let call = context.call;
    let (seed, (rows, columns)) = (call.seed()?, size.pair());
    let recall = |lines: &[String], fits: &dyn Fn(&Board) -> bool| {
        matrix_from(lines)
            .ok()
            .filter(|found| {
                found.small().is_some_and(|board| board.size() == size.pair() && fits(board))
            })
            .map(Subject::grid)
    };
    let subject = |board: Board| Subject::grid(Matrix::Small(board));
    if call.choice("method", &[("magic", ())])?.is_some() {
        call.forbid(&["start"], "to a magic tour")?;
        let order = size.order()?;
        let draft = context.search(
            format!("magic tour {order} seed={seed}"),
            |lines| {
                recall(lines, &|board| check::closed(board).and(square::semimagic(board)).is_ok())
            },
            || search::magic_tour(order, seed, context.budget).map(subject).at(&size.span),
        )?;
        return Ok(Draft { held_to: "closed, semimagic".into(), ..draft });
    }
    let (closed, start) = (call.flag("closed")?.unwrap_or(false), start(call, rows)?);
    let is_right =
        |board: &Board| if closed { check::closed(board) } else { check::tour(board) }.is_ok();
    context.search(
        format!(
            "tour {rows}x{columns} closed={closed} start={},{} seed={seed}",
            start.0 + 1,
            start.1 + 1
        ),
        |lines| {
            recall(lines, &|board| {
                start.0 < rows && start.1 < columns && board[start] == 1 && is_right(board)
            })
        },
        || Ok(subject(rectangle::tour(size.pair(), closed, start, seed, context.budget)?)),
    )
}
