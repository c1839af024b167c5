//! A leaper's rules and board: as authors give them, as they are stored, and as readers are told.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::directive::Reading;
use crate::directive::argument::{Givens, Size};
use crate::directive::context::Context;
use crate::directive::parameter::{Parameter, find_choice};
use crate::eval::{Value, grids};
use crate::figure::stored::Stored;
use crate::maths::grid::Grid;
use crate::maths::tour::leaper::{MOST_CELLS, NAMES};
use crate::maths::tour::rules::LeaperRules;

const LONGEST_LEAP: i64 = 100;

/// Whether the rows wrap, and whether the columns do.
const WRAPS: [(&str, (bool, bool)); 4] = [
    ("cylinder", (false, true)),
    ("torus", (true, true)),
    ("barrel", (true, false)),
    ("none", (false, false)),
];

pub const LEAPER: Parameter = Parameter::new(
    "leaper",
    "the move, as in `1,4`, or a name such as `camel`, `zebra` or `giraffe`",
)
.read_as(Reading::WordOrValue(|word| find_choice(word, &NAMES).is_some()));
pub const WRAP: Parameter = Parameter::new(
    "wrap",
    "`cylinder` joins the left edge to the right, `barrel` the top to the bottom, and `torus` both",
)
.word(|word| find_choice(word, &WRAPS).is_some());
pub const BOARD: Parameter =
    Parameter::new("board", "a grid or a board whose blanks are holes").read_as(Reading::Input);

/// The parameters that ask for more than a knight on a rectangle.
pub const KEYS: [&str; 3] = [LEAPER.name, WRAP.name, BOARD.name];

pub const FLAT: Label = Label::new("leaper", "({leap})-leaper");
pub const ON_CYLINDER: Label = Label::new("leaper_on_cylinder", "({leap})-leaper, on a cylinder");
pub const ON_TORUS: Label = Label::new("leaper_on_torus", "({leap})-leaper, on a torus");

/// What `leaper=` and `wrap=` say, in place of some usual rules.
pub fn asked(arguments: &Givens, usual: LeaperRules) -> Outcome<LeaperRules> {
    let mut rules = usual;
    if let Some(wrap) = arguments.choice("wrap", &WRAPS)? {
        (rules.rows_wrap, rules.columns_wrap) = wrap;
    }

    let Some(argument) = arguments.get("leaper") else { return Ok(rules) };
    let is_leap = |&(a, b): &(i64, i64)| a.min(b) >= 0 && (1..=LONGEST_LEAP).contains(&a.max(b));
    rules.leap = match arguments.pair("leaper").ok().flatten().filter(is_leap) {
        Some((a, b)) => (a.min(b) as usize, a.max(b) as usize),
        None if argument.raw.starts_with(char::is_alphabetic) => {
            argument.choose(&argument.word(), "leaper", &NAMES)?
        }
        None => {
            let message = format!("a leap is two numbers from 0 to {LONGEST_LEAP}, and not both 0");
            return Err(Diagnostic::error(message)
                .at(argument.span.clone())
                .help("write `leaper=1,4`"));
        }
    };
    Ok(rules)
}

/// Which places are no holes: by `board=`, or else all of some size.
pub fn open_cells(context: &Context, size: Option<&Size>) -> Outcome<Option<Grid<bool>>> {
    match (context.input("board", |value| unblank(&value, context))?, size) {
        (Some(board), Some(size)) if board.size() != size.pair() => {
            let (rows, columns) = board.size();
            bail!(size.span => "the board is {rows}×{columns}, not {}×{}", size.rows, size.columns)
        }
        (None, Some(size)) if !(1..=MOST_CELLS).contains(&(size.rows * size.columns)) => {
            Err(too_large().at(size.span.clone()))
        }
        (None, Some(size)) => Ok(Some(Grid::filled(size.rows, size.columns, true))),
        (board, _) => Ok(board),
    }
}

fn too_large() -> Diagnostic {
    Diagnostic::error(format!("a leaper's board has from 1 to {MOST_CELLS} cells"))
}

fn unblank(value: &Value, context: &Context) -> Outcome<Grid<bool>> {
    let call =
        |name: &str, value: &Value| context.evaluator.call(name, std::slice::from_ref(value));
    let board = match value {
        Value::Object(_) if value.as_grid().is_none() => {
            let cell =
                |own: &Value| if matches!(own, Value::Blank) { Value::Blank } else { 1_i64.into() };
            let rows = call("rows", value)?;
            let rows = rows.items()?.iter().map(|row| Value::list(row.items()?.iter().map(cell)));
            call("grid", &Value::try_list(rows)?)?
        }
        Value::List(_) => call("grid", value)?,
        other => other.clone(),
    };

    let board = board.matrix()?;
    if board.area() > MOST_CELLS {
        return Err(too_large());
    }
    let ends = board.small().map(|grid| (grid.cells().iter().min(), grid.cells().iter().max()));
    if ends == Some((Some(&0), Some(&1))) {
        return Err(grids::zeros_are_no_holes());
    }

    let (rows, columns) = board.size();
    Ok(Grid::from_fn(rows, columns, |r, c| board.get((r, c)).is_some()))
}

/// Adds the rules to a stored board.
pub fn store(rules: LeaperRules, stored: Stored) -> Stored {
    let stored = stored.with("leaper", format!("{},{}", rules.leap.0, rules.leap.1));
    let wrap = WRAPS[..3].iter().find(|own| own.1 == (rules.rows_wrap, rules.columns_wrap));
    stored.with_optional("wrap", wrap.map(|(name, _)| *name))
}

/// Reads what [`store`] added, if anything.
pub fn restore(stored: &Stored) -> Outcome<Option<LeaperRules>> {
    if !stored.settings.contains_key("leaper") {
        return Ok(None);
    }

    let side = |digits: &str| digits.parse().ok().filter(|&side| side <= LONGEST_LEAP as usize);
    let leap = stored
        .setting("leaper", |both| both.split_once(',').and_then(|(a, b)| side(a).zip(side(b))))?;
    let wrap = stored.settings.get("wrap").and_then(|name| find_choice(name, &WRAPS));
    let (rows_wrap, columns_wrap) = wrap.unwrap_or_default();
    Ok(Some(LeaperRules { leap, rows_wrap, columns_wrap }))
}

/// The words under a tour, which say what its tick is for.
pub fn legend(rules: LeaperRules, labels: &Labels) -> String {
    let label = match (rules.rows_wrap, rules.columns_wrap) {
        (false, false) => FLAT,
        (true, true) => ON_TORUS,
        (true, false) | (false, true) => ON_CYLINDER,
    };
    labels.fill(label, &[("leap", &format!("{}, {}", rules.leap.0, rules.leap.1))])
}
