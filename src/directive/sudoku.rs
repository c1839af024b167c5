//! `<<sudoku file=p.txt>>`, `<<sudoku 12 digits=dozenal givens=54 seed=1>>`.

use super::call::{Call, read_sides};
use super::context::Context;
use super::figure::Draft;
use super::{Kind, Parameter, SEED, plain};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::figure::Subject;
use crate::maths::grid::Symmetry;
use crate::maths::puzzle::sudoku::{MAX_ORDER, usual_box};
use crate::maths::puzzle::sudoku_maker::SudokuRequest;
use crate::maths::puzzle::{Puzzle, digits};
use crate::syntax::pasted::{Data, sudoku as reader};
use std::sync::Arc;

pub const SOLUTION: Parameter =
    plain("solution", "`shown` in place, `folded` below it, at the `end` of the book, or `none`");

pub fn kind() -> Kind {
    let parameters = [
        plain("box", "the rows and columns of a box, such as `3x4`"),
        plain("digits", "`decimal`, `dozenal`, `hex`, or the symbols themselves"),
        SEED,
        plain("givens", "how many digits a composed puzzle gives"),
        plain("symmetry", "a turn or reflection that the pattern of givens keeps"),
        plain("most", "the most times that any digit is given, and exceptions: `6, X 1, Y 0`"),
        plain("empty", "a box to leave empty, by its number from 1"),
        SOLUTION,
    ];
    Kind::figure(
        ("sudoku", "A Sudoku: composed, or the author's own"),
        &parameters,
        "unique",
        Call::is_bare,
        construct,
    )
}

pub fn puzzle_subject(puzzle: Puzzle) -> Subject {
    Subject::Puzzle(Arc::new(puzzle))
}

/// The symbols that the author spelt out, if any.
fn own_digits(call: &Call) -> Outcome<Option<Vec<char>>> {
    let Some(argument) = call.get("digits") else { return Ok(None) };
    let symbols: Vec<char> = match argument.word().as_str() {
        "decimal" => return Ok(None),
        "dozenal" => digits(12),
        "hex" | "hexadecimal" => digits(16),
        _ => argument.text().chars().filter(|c| !c.is_whitespace() && *c != ',').collect(),
    };
    let is_reserved = |c: &char| "._…·-*?|#%\"[]{}()+!;&\\<=/".contains(*c) || c.is_control();
    if (1..symbols.len()).any(|k| symbols[..k].contains(&symbols[k]))
        || symbols.iter().any(is_reserved)
    {
        return Err(Diagnostic::error("the digits must all differ, and none may be punctuation")
            .at(argument.span.clone())
            .help("write `decimal`, `dozenal`, `hex`, or the symbols, as in `digits=ABCD`"));
    }
    Ok(Some(symbols))
}

fn boxes(call: &Call, order: usize, own: Option<&[char]>) -> Outcome<(usize, usize)> {
    if !(4..=MAX_ORDER).contains(&order) {
        bail!("the order of a Sudoku must be from 4 to {MAX_ORDER}");
    }
    if let Some(own) = own.filter(|own| own.len() != order) {
        bail!("a Sudoku of order {order} needs {order} digits, not {}", own.len());
    }
    let Some(argument) = call.get("box") else {
        return usual_box(order).ok_or_else(|| {
            Diagnostic::error(format!("order {order} is prime, so it has no boxes"))
        });
    };
    match read_sides(&argument.raw).as_deref() {
        Some(&[tall, wide]) if tall * wide == order => Ok((tall, wide)),
        _ => bail!(argument.span => "a box is rows by columns, with {order} cells in all"),
    }
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (size, name) = call.size_and_name()?;
    if let Some(name) = name {
        bail!(name.span => "a `sudoku` takes an order, `file=`, or data in a block after it");
    }
    let own = own_digits(call)?;
    let order = size.as_ref().map(|size| size.order()).transpose()?;
    let draft = match order.filter(|_| !context.has_data()) {
        Some(order) => composed(context, order, own)?,
        None => {
            call.forbid(
                &["seed", "givens", "symmetry", "most", "empty"],
                "to the author's own puzzle; use `expect=`",
            )?;
            let unboxed = context.read(|data| reader::read(data, own.as_deref()))?;
            let found = unboxed.order();
            if order.is_some_and(|order| order != found) {
                bail!("the data is of order {found}");
            }
            Draft::new(puzzle_subject(Puzzle::Sudoku(unboxed.in_boxes(boxes(
                call,
                found,
                own.as_deref(),
            )?))))
        }
    };
    Ok(Draft { replaced_by: &["solutions"], ..draft })
}

fn limits(call: &Call, digits: &[char]) -> Outcome<Vec<usize>> {
    let mut most = vec![digits.len(); digits.len()];
    let Some(argument) = call.get("most") else { return Ok(most) };
    for item in argument.raw.split(',') {
        let words: Vec<&str> = item.split([' ', ':']).filter(|word| !word.is_empty()).collect();
        let place = |word: &str| digits.iter().position(|digit| word.chars().eq([*digit]));
        match (words.last().and_then(|count| count.parse::<u8>().ok()), &words[..]) {
            (Some(count), [_]) => {
                most.iter_mut().for_each(|most| *most = (*most).min(count.into()))
            }
            (Some(count), [digit, _]) if place(digit).is_some() => {
                most[place(digit).unwrap_or(0)] = count.into()
            }
            _ => {
                bail!(argument.span => "write a limit for all digits, then any for single ones, as in `most=\"6, X 1\"`")
            }
        }
    }
    Ok(most)
}

fn composed(context: &Context, n: usize, own: Option<Vec<char>>) -> Outcome<Draft> {
    let call = context.call;
    let boxes = boxes(call, n, own.as_deref())?;
    let digits = own.unwrap_or_else(|| {
        if call.has("digits") { digits(n + 1)[1..].to_vec() } else { reader::usual_digits(n) }
    });
    let symmetries = [
        &Symmetry::ALL[..],
        &[
            ("none", Symmetry::Identity),
            ("rotational", Symmetry::Rotate180),
            ("180", Symmetry::Rotate180),
            ("90", Symmetry::Rotate90),
            ("diagonal", Symmetry::Transpose),
        ],
    ]
    .concat();
    let empty = call.integer("empty", 1..=n as i64)?.map(|k| k as usize - 1);
    let order = SudokuRequest {
        boxes,
        givens: call.count("givens", 0)?,
        symmetry: call.choice("symmetry", &symmetries)?.unwrap_or(Symmetry::Identity),
        most: limits(call, &digits)?,
        blank: (0..n * n)
            .filter(|k| Some(k / n / boxes.0 * boxes.0 + k % n / boxes.1) == empty)
            .collect(),
        digits,
    };
    let steering = ["givens", "symmetry", "most", "empty"]
        .iter()
        .filter_map(|key| Some(format!(" {key}={}", call.get(key)?.raw)));
    let (seed, symbols) = (call.seed()?, String::from_iter(&order.digits));
    let description = format!(
        "sudoku {}x{} {symbols}{} seed={seed}",
        boxes.0,
        boxes.1,
        steering.collect::<String>()
    );
    let recall = |rows: &[String]| {
        let stored = reader::read(&Data::new(&rows.join("\n"), 0), Some(&order.digits)).ok();
        let sudoku = stored.map(|unboxed| unboxed.in_boxes(boxes));
        let puzzle = Puzzle::Sudoku(
            sudoku.filter(|sudoku| sudoku.givens.rows() == n && order.is_met_by(sudoku))?,
        );
        (puzzle.unique(context.budget) == Ok(Ok(()))).then(|| puzzle_subject(puzzle))
    };
    context.search(description, recall, || {
        Ok(puzzle_subject(Puzzle::Sudoku(order.compose(seed, context.budget)?)))
    })
}
