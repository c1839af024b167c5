//! A tour as a numbered board, from 1 or from 0, or as a list of squares or of coordinates.

use super::data::{Data, MAX_FIELDS};
use super::field::has_word;
use super::lines::{HashSign, lines};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text::split_while;
use crate::maths::grid::{Cell, Grid, MAX_SIDE};
use crate::maths::matrix::Matrix;
use std::collections::BTreeSet;

/// Reads a tour as a board numbered from 1. `size` is its rows and columns, if the author says.
pub fn read(data: &Data, size: Option<(usize, usize)>) -> Outcome<Matrix> {
    if let Some(landings) = coordinates(data) {
        let name = |(r, c): Cell, _| format!("row {}, column {}", r + 1, c + 1);
        return from_moves(&without_repeats(landings), size, name).map(Matrix::Small);
    }

    let words = lines(data, HashSign::StartsComment)
        .filter(|line| !is_prose(line))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;.…-–—→>*()[]\"'".contains(c)))
        .filter(|word| !word.is_empty());
    let is_square = |word: &&str| ChessSquare::named(word).is_some();
    let is_number = |word: &&str| word.bytes().all(|b| b.is_ascii_digit());

    let squares = words.clone().filter(is_square).count();
    if squares == 0 || squares < words.clone().filter(is_number).count() {
        return from_numbers(data, size).map(Matrix::Small);
    }

    let names = words.skip_while(|word| !is_square(word)).filter(|word| !is_number(word));
    let name = |(r, c): Cell, ranks| format!("{}{}", char::from(b'a' + c as u8), ranks - r);
    from_moves(&without_repeats(landings(data, names)?), size, name).map(Matrix::Small)
}

/// The same for a numbered board that may have blanks, which are holes.
pub fn read_with_holes(data: &Data, size: Option<(usize, usize)>) -> Outcome<Matrix> {
    match data.matrix(false) {
        Ok(board) if board.positions().any(|cell| board.get(cell).is_none()) => Ok(board),
        _ => read(data, size),
    }
}

/// Whether a line has several words. Such a title may name a square too.
fn is_prose(line: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.chars().all(char::is_alphabetic);
    line.split_whitespace().filter(is_word).count() > 1
}

fn from_numbers(data: &Data, size: Option<(usize, usize)>) -> Outcome<Grid<i32>> {
    let Matrix::Small(board) = data.matrix(false)? else {
        return Err(Diagnostic::error("every cell of a tour must hold a whole number")
            .at(data.start())
            .help("if it has blanks for holes, add `leaper=knight`"));
    };
    let numbers = board.cells();
    let count = numbers.len();

    // A search prints each tour on one line.
    let (rows, columns) = size.unwrap_or((count.isqrt(), count.isqrt()));
    let is_one_line = board.rows() == 1 && rows * columns == count;
    let (rows, columns) = if is_one_line { (rows, columns) } else { board.size() };

    let is_from_zero = numbers.contains(&0) && !numbers.contains(&(count as i32));
    let from_one = numbers.iter().map(|number| number.saturating_add(is_from_zero.into()));
    Ok(Grid::new(rows, columns, from_one.collect()))
}

/// Counted from 0, at the bottom left.
#[derive(Clone, Copy, PartialEq)]
struct ChessSquare {
    file: usize,
    rank: usize,
}

impl ChessSquare {
    /// The square in a word such as `f3`, `Nf3` or `Nxf3+`.
    fn named(word: &str) -> Option<Self> {
        let word = word.trim_end_matches(['+', '!', '?']);
        let (letters, digits) = split_while(word, |c| !c.is_ascii_digit());
        let rank = digits.parse::<usize>().ok().filter(|rank| (1..=99).contains(rank))?;
        let file = letters.bytes().last().filter(u8::is_ascii_alphabetic)?.to_ascii_lowercase();

        let piece = letters[..letters.len() - 1].trim_end_matches('x');
        let is_knight = matches!(piece, "" | "N" | "S" | "Kt" | "C" | "♘" | "♞");
        is_knight.then_some(Self { file: usize::from(file - b'a'), rank: rank - 1 })
    }
}

/// A cell of the tour, and the words that name it.
struct Landing<'a> {
    cell: Cell,
    word: &'a str,
    span: Span,
}

fn landings<'a>(data: &Data, words: impl Iterator<Item = &'a str>) -> Outcome<Vec<Landing<'a>>> {
    let mut landings = Vec::new();
    for word in words {
        let span = data.span_of(word);
        let Some(ChessSquare { file, rank }) = ChessSquare::named(word) else {
            bail!(span => "`{word}` is not a square, such as `f3` or `Nf3`");
        };
        landings.push(Landing { cell: (rank, file), word, span });
    }

    let top = landings.iter().map(|own| own.cell.0).max().unwrap_or(0);
    for Landing { cell: (row, _), .. } in &mut landings {
        *row = top - *row;
    }
    Ok(landings)
}

/// Rows and columns in pairs, as in `(1,1) (2,3)`, from 1 or from 0. A board of two columns has
/// hardly a number twice, and so is not taken for them.
fn coordinates<'a>(data: &Data<'a>) -> Option<Vec<Landing<'a>>> {
    let mut landings = Vec::new();
    for line in
        lines(data, HashSign::StartsComment).filter(|line| !has_word(line) || has_pair(line))
    {
        let line = line.split_once(['=', ':']).map_or(line, |(_, value)| value);
        let is_between = |piece: &&str| piece.chars().all(|c| " \t,;-–>→".contains(c));

        for word in line.split(['(', ')', '[', ']', '{', '}']).filter(|own| !is_between(own)) {
            let mut numbers = word.split([',', ';', ' ', '\t']).filter(|own| !own.is_empty());
            let mut next = || numbers.next()?.parse().ok().filter(|&own| own <= MAX_SIDE);
            let cell = (next()?, next()?);

            (numbers.next().is_none() && landings.len() < MAX_FIELDS).then_some(())?;
            landings.push(Landing { cell, word, span: data.span_of(word) });
        }
    }

    let numbers: BTreeSet<usize> =
        landings.iter().flat_map(|own| [own.cell.0, own.cell.1]).collect();
    let first = (*numbers.first()?).min(1);
    for Landing { cell: (row, column), .. } in &mut landings {
        *row -= first;
        *column -= first;
    }
    (landings.len() > 2 && numbers.len() <= landings.len()).then_some(landings)
}

/// Whether a line with words also has coordinates, as `path = [(1, 1), …` does.
fn has_pair(line: &str) -> bool {
    line.matches([')', ']', '}']).count() > 1
}

fn without_repeats(mut landings: Vec<Landing>) -> Vec<Landing> {
    // Moves written from and to name each square twice.
    landings.dedup_by_key(|landing| landing.cell);
    // A closed tour is often written with its return to the start.
    if let [first, _, .., last] = &landings[..]
        && first.cell == last.cell
    {
        landings.pop();
    }
    landings
}

/// Numbers the smallest board that holds the moves. `name` words a cell, given the board's height.
fn from_moves(
    landings: &[Landing],
    size: Option<(usize, usize)>,
    name: fn(Cell, usize) -> String,
) -> Outcome<Grid<i32>> {
    let height = landings.iter().map(|landing| landing.cell.0 + 1).max().unwrap_or(0);
    let width = landings.iter().map(|landing| landing.cell.1 + 1).max().unwrap_or(0);

    let mut board = Grid::filled(height, width, 0);
    for (number, Landing { cell, word, span }) in (1..).zip(landings) {
        let earlier = std::mem::replace(&mut board[*cell], number);
        if earlier != 0 {
            let visits = format!("squares {earlier} and {number}");
            bail!(span => "`{word}` is visited twice, as {visits} of the tour");
        }
    }

    if let Some(missed) = board.positions().find(|&cell| board[cell] == 0) {
        let missed = name(missed, height);
        let (rows, columns) = size.unwrap_or((height, width));
        let last = landings.last().map_or(0..0, |landing| landing.span.clone());
        bail!(last => "these moves never visit {missed} on the {rows}×{columns} board");
    }
    Ok(board)
}
