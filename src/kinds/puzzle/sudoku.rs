//! `<<sudoku file=p.txt>>`, `<<sudoku 12 digits=dozenal givens=54 seed=1>>`.

use super::functions::TOPIC;
use super::subject::{LABELS, countable, if_unique, subject};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text::put;
use crate::directive::argument::Givens;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, SEED, find_choice};
use crate::eval::Value;
use crate::figure::Subject;
use crate::figure::stored::Stored;
use crate::maths::grid::Symmetry;
use crate::maths::puzzle::sudoku::{MAX_ORDER, Sudoku, usual_box};
use crate::maths::puzzle::sudoku_maker::SudokuRequest;
use crate::maths::puzzle::{Puzzle, digits};
use crate::syntax::pasted::{Data, sudoku as reader};
use std::collections::BTreeSet;
use std::sync::Arc;

/// What a composed puzzle is asked to be like, in the order in which snapshots list it.
const WISHES: [&str; 4] = ["givens", "symmetry", "most", "empty"];

const PARAMETERS: &[Parameter] = &[
    Parameter::new("box", "the rows and columns of a box, such as `3x4`").word(|_| false),
    Parameter::new("digits", "`decimal`, `dozenal`, `hex`, or the symbols themselves")
        .word(names_digits),
    SEED,
    Parameter::new("givens", "how many digits a composed puzzle gives"),
    Parameter::new("symmetry", "a turn or reflection that the pattern of givens keeps")
        .word(|word| find_choice(word, &symmetries()).is_some()),
    Parameter::new("most", "the most times that any digit is given, and exceptions: `6, X 1, Y 0`"),
    Parameter::new("empty", "a box to leave empty, by its number from 1"),
];

/// The `sudoku` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt,
        claim: Some("unique"),
        wants_data: |given| DataWanted::unless_steered(given, &["seed", "givens"]),
        has_solution: true,
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, restore)
    };
    kind.named("sudoku", "A Sudoku: composed, or the author's own", PARAMETERS)
}

fn symmetries() -> Vec<(&'static str, Symmetry)> {
    let mut all = Symmetry::ALL.to_vec();
    all.extend([
        ("none", Symmetry::Identity),
        ("rotational", Symmetry::Rotate180),
        ("180", Symmetry::Rotate180),
        ("90", Symmetry::Rotate90),
        ("diagonal", Symmetry::Transpose),
    ]);
    all
}

fn adopt(value: &Value) -> Option<Draft> {
    let puzzle @ Puzzle::Sudoku(_) = value.object()? else { return None };
    Some(countable(Draft::new(subject(puzzle.clone()))))
}

fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    let digits: Vec<char> = stored.setting("digits", |digits| Some(digits.chars().collect()))?;
    let boxes = stored.setting("box", |size| {
        let (tall, wide) = size.split_once('x')?;
        let (tall, wide) =
            (usize::from(tall.parse::<u8>().ok()?), usize::from(wide.parse::<u8>().ok()?));
        (tall * wide == digits.len() && digits.len() == stored.rows.len()).then_some((tall, wide))
    })?;
    Ok(subject(Puzzle::Sudoku(read_rows(&stored.rows, &digits, boxes)?)))
}

fn read_rows(rows: &[String], digits: &[char], boxes: (usize, usize)) -> Outcome<Sudoku> {
    Ok(reader::read(&Data::new(&rows.join("\n"), 0), Some(digits))?.in_boxes(boxes))
}

fn construct(context: &Context) -> Outcome<Draft> {
    let (size, name) = context.arguments.size_and_name()?;
    if let Some(name) = name {
        bail!(name.span => "a `sudoku` takes an order, `file=`, or data in a block after it");
    }

    let own_digits = own_digits(context.arguments)?;
    let draft = match size.map(|size| size.order()).transpose()? {
        Some(order) if !context.has_data() => composed(context, order, own_digits)?,
        order => supplied(context, order, own_digits.as_deref())?,
    };
    Ok(countable(draft))
}

/// Whether a word names some digits, or could be the digits themselves.
fn names_digits(word: &str) -> bool {
    let symbols: BTreeSet<char> = word.chars().filter(|c| c.is_alphanumeric()).collect();
    let is_a_set = symbols.len() >= 4 && symbols.len() == word.chars().count();
    is_a_set || matches!(word, "decimal" | "dozenal" | "hex" | "hexadecimal")
}

/// The symbols that the author spelt out, if any.
fn own_digits(arguments: &Givens) -> Outcome<Option<Vec<char>>> {
    let Some(argument) = arguments.get("digits") else { return Ok(None) };
    let symbols: Vec<char> = match argument.word().as_str() {
        "decimal" => return Ok(None),
        "dozenal" => digits(12),
        "hex" | "hexadecimal" => digits(16),
        _ => argument.text().chars().filter(|c| !c.is_whitespace() && *c != ',').collect(),
    };

    let is_reserved = |c: &char| "._…·-*?|#%\"[]{}()+!;&\\<=/".contains(*c) || c.is_control();
    let has_repeat = (1..symbols.len()).any(|k| symbols[..k].contains(&symbols[k]));
    if has_repeat || symbols.iter().any(is_reserved) {
        return Err(Diagnostic::error("the digits must all differ, and none may be punctuation")
            .at(argument.span.clone())
            .help("write `decimal`, `dozenal`, `hex`, or the symbols, as in `digits=ABCD`"));
    }
    Ok(Some(symbols))
}

fn boxes(arguments: &Givens, order: usize, own_digits: Option<&[char]>) -> Outcome<(usize, usize)> {
    if !(4..=MAX_ORDER).contains(&order) {
        bail!("the order of a Sudoku must be from 4 to {MAX_ORDER}");
    }
    if let Some(own) = own_digits.filter(|own| own.len() != order) {
        bail!("a Sudoku of order {order} needs {order} digits, not {}", own.len());
    }

    let Some(argument) = arguments.get("box") else {
        let prime = || Diagnostic::error(format!("order {order} is prime, so it has no boxes"));
        return usual_box(order).ok_or_else(prime);
    };
    match argument.sides().as_deref() {
        Some(&[tall, wide]) if tall * wide == order => Ok((tall, wide)),
        _ => bail!(argument.span => "a box is rows by columns, with {order} cells in all"),
    }
}

fn supplied(
    context: &Context,
    order: Option<usize>,
    own_digits: Option<&[char]>,
) -> Outcome<Draft> {
    let reason = "to the author's own puzzle; use `expect=`";
    context.arguments.forbid(&["seed"], reason)?;
    context.arguments.forbid(&WISHES, reason)?;

    let unboxed = context.read(|data| reader::read(data, own_digits))?;
    let found = unboxed.order();
    if order.is_some_and(|order| order != found) {
        bail!("the data is of order {found}");
    }

    let boxes = boxes(context.arguments, found, own_digits)?;
    Ok(Draft::new(subject(Puzzle::Sudoku(unboxed.in_boxes(boxes)))))
}

/// The most times that each digit may be given.
fn limits(arguments: &Givens, digits: &[char]) -> Outcome<Vec<usize>> {
    let mut limits = vec![digits.len(); digits.len()];
    let Some(argument) = arguments.get("most") else { return Ok(limits) };
    let place = |word: &str| digits.iter().position(|digit| word.chars().eq([*digit]));

    for item in argument.raw.split(',') {
        let words: Vec<&str> = item.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        let limit = words.last().and_then(|limit| limit.parse::<u8>().ok()).map(usize::from);

        if let (Some(limit), [_]) = (limit, &words[..]) {
            limits = limits.into_iter().map(|earlier| earlier.min(limit)).collect();
        } else if let (Some(limit), [digit, _]) = (limit, &words[..])
            && let Some(place) = place(digit)
        {
            limits[place] = limit;
        } else {
            bail!(argument.span =>
                "write a limit for all digits, then any for single ones, as in `most=\"6, X 1\"`");
        }
    }
    Ok(limits)
}

fn request(
    arguments: &Givens,
    order: usize,
    own_digits: Option<Vec<char>>,
) -> Outcome<SudokuRequest> {
    let (tall, wide) = boxes(arguments, order, own_digits.as_deref())?;
    let digits = match own_digits {
        Some(own) => own,
        None if arguments.has("digits") => digits(order + 1)[1..].to_vec(),
        None => reader::usual_digits(order),
    };

    let empty = arguments.integer("empty", 1..=order as i64)?.map(|number| number as usize - 1);
    let box_of = |cell: usize| cell / order / tall * tall + cell % order / wide;
    Ok(SudokuRequest {
        boxes: (tall, wide),
        givens: arguments.count("givens", 0)?,
        symmetry: arguments.choice("symmetry", &symmetries())?.unwrap_or(Symmetry::Identity),
        most: limits(arguments, &digits)?,
        blank: (0..order * order).filter(|&cell| Some(box_of(cell)) == empty).collect(),
        digits,
    })
}

fn composed(context: &Context, order: usize, own_digits: Option<Vec<char>>) -> Outcome<Draft> {
    let request = request(context.arguments, order, own_digits)?;
    let seed = context.arguments.seed()?;

    let (tall, wide) = request.boxes;
    let mut description = format!("sudoku {tall}x{wide} {}", String::from_iter(&request.digits));
    for wish in WISHES.iter().filter_map(|key| context.arguments.get(key)) {
        put!(description, " {}={}", wish.key, wish.raw);
    }
    put!(description, " seed={seed}");

    let recall = |rows: &[String]| {
        let sudoku = read_rows(rows, &request.digits, request.boxes).ok()?;
        let is_as_asked = sudoku.givens.rows() == order && request.is_met_by(&sudoku);
        if_unique(Puzzle::Sudoku(is_as_asked.then_some(sudoku)?), context.budget)
    };
    let find = || Ok(subject(Puzzle::Sudoku(request.compose(seed, context.budget)?)));
    context.search(description, recall, find)
}
