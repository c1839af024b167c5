//! `<<tiling 6x10 pieces=polyominoes(5)>>`, or the same with the author's letters.

use super::functions::TOPIC;
use super::model::{CELL_STEPS, Tiling};
use super::reading;
use super::searching::TilingPuzzle;
use super::subject::ALT;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::directive::Reading;
use crate::directive::argument::is_oblong;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::Parameter;
use crate::eval::Value;
use crate::figure::Subject;
use crate::figure::stored::Stored;
use crate::kinds::board::{self, CellBoard};
use crate::library::covers::CoverPuzzle;
use crate::maths::grid::{At, Grid};
use crate::maths::lattice::Lattice;
use crate::maths::tiling::PieceSet;
use std::sync::Arc;

const EXAMPLE: &str = "6x10 pieces=polyominoes(5)";

const PARAMETERS: &[Parameter] = &[
    Parameter::new("pieces", "a list of polyominoes, such as `polyominoes(5)`")
        .read_as(Reading::Input),
    Parameter::new("reuse", "`true` if a piece may be used any number of times, and not just once"),
    Parameter::new("board", "the board to tile, as a grid with blanks for holes")
        .read_as(Reading::Input),
];

/// The `tiling` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(Draft::new(Arc::new(value.object::<Tiling>()?.clone()))),
        reads_value: |_| true,
        claim: Some("tiles"),
        wants_data: |given| {
            let has_board = given.has("board") || !given.is_bare();
            if has_board { DataWanted::UnlessCode } else { DataWanted::Always }
        },
        is_word: is_oblong,
        functions: Some(TOPIC),
        labels: &[ALT],
        ..FigureKind::new(construct, |stored| Ok(Arc::new(Tiling::read(stored)?)))
    };
    kind.named(
        "tiling",
        "A board cut into polyominoes: found by a search, or the author's own",
        PARAMETERS,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    let arguments = context.arguments;
    let is_sized = arguments.positional().any(|own| own.sides().is_some() || !own.is_computed);
    let shape = asked_shape(context, is_sized)?;

    let reuse = arguments.flag("reuse")?;
    let pieces = context
        .input("pieces", |value| reading::pieces(&value, reuse == Some(true), context.budget))?;
    if pieces.is_none() {
        arguments.forbid(&["reuse"], "without `pieces=`")?;
    }

    let (own, its_pieces) = authors(context, is_sized)?.unzip();
    let Some(pieces) = pieces.map(Arc::new).or(its_pieces.flatten()) else {
        let error = Diagnostic::error("a tiling needs its `pieces=`");
        return Err(
            error.help(format!("for example, `<<tiling {EXAMPLE}>>`; a `board` draws any regions"))
        );
    };

    let Some(board) = own else {
        let board = shape.ok_or_else(|| context.lacks_data(EXAMPLE))?;
        return searched(context, &TilingPuzzle { board, pieces });
    };
    let tiling = Tiling { board, pieces };
    context.budget.spend(CELL_STEPS * tiling.shape().cells().len())?;
    if let Some(shape) = shape {
        require_shape(&tiling.shape(), &shape)?;
    }
    Ok(Draft::new(Arc::new(tiling)))
}

/// The board that a size or `board=` gives.
fn asked_shape(context: &Context, is_sized: bool) -> Outcome<Option<Grid<bool>>> {
    let (size, name) = if is_sized { context.arguments.size_and_name()? } else { (None, None) };
    if let Some(name) = name {
        bail!(name.span => "a tiling has a size, as in `<<tiling {EXAMPLE}>>`, and no name");
    }

    match (context.input("board", |value| reading::board(&value))?, size) {
        (Some(board), Some(size)) if board.size() != size.pair() => {
            bail!(size.span => "the board is {}×{}", board.rows(), board.columns())
        }
        (None, Some(size)) => reading::oblong(size.rows, size.columns).at(&size.span).map(Some),
        (board, _) => Ok(board),
    }
}

/// The author's own regions, and the pieces that they come with.
type OwnRegions = (Arc<CellBoard>, Option<Arc<PieceSet>>);

fn authors(context: &Context, is_sized: bool) -> Outcome<Option<OwnRegions>> {
    let of_value = |value: Value| match value.object::<Tiling>() {
        Some(tiling) => Ok((tiling.board.clone(), Some(tiling.pieces.clone()))),
        None => Ok((Arc::new(reading::cells(&value)?), None)),
    };

    match if is_sized { context.input("value", of_value)? } else { context.drawn(of_value)? } {
        None if context.has_data() => {
            Ok(Some((Arc::new(context.read(|data| board::of_data(data, Lattice::Square))?), None)))
        }
        own => Ok(own),
    }
}

fn require_shape(own: &Grid<bool>, asked: &Grid<bool>) -> Outcome<()> {
    if own.size() != asked.size() {
        bail!(
            "the data is {}×{}, not {}×{}",
            own.rows(),
            own.columns(),
            asked.rows(),
            asked.columns()
        );
    }
    match own.differences(asked).next() {
        Some(cell) if asked[cell] => bail!("cell {} of the board has no piece", At(cell)),
        Some(cell) => bail!("a piece covers {}, which is a hole in the board", At(cell)),
        None => Ok(()),
    }
}

fn searched(context: &Context, puzzle: &TilingPuzzle) -> Outcome<Draft> {
    let recall = |rows: &[String]| {
        let board = Arc::new(CellBoard::read(&Stored::of_rows(rows.to_vec())).ok()?);
        let tiling = Tiling { board, pieces: puzzle.pieces.clone() };
        puzzle.is_solved_by(&tiling).then(|| Arc::new(tiling) as Arc<dyn Subject>)
    };
    let find = || match puzzle.some(1, context.budget)?.pop() {
        Some(numbers) => {
            Ok(Arc::new(Tiling::numbered(&numbers, puzzle.board.columns(), &puzzle.pieces)?)
                as Arc<dyn Subject>)
        }
        None => Err(no_tiling(puzzle)),
    };
    context.search(puzzle.description(), recall, find)
}

fn no_tiling(TilingPuzzle { board, pieces }: &TilingPuzzle) -> Diagnostic {
    let error = Diagnostic::error("these pieces cannot tile this board");
    let cells = board.cells().iter().filter(|&&is_cell| is_cell).count();
    if pieces.reuse || pieces.area() == cells {
        return error.note("the search has ruled out every way to place them");
    }
    let error =
        error.note(format!("the board has {cells} cells, and the pieces have {}", pieces.area()));
    error.help("each piece is used once, unless you write `reuse=true`")
}
