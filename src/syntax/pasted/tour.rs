//! A tour as a numbered board, from 1 or from 0, or as a list of moves.

use super::{Data, layout};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::maths::grid::Grid;
use crate::maths::matrix::Matrix;

/// The file and rank, from 0, of a word such as `f3`, `Nf3` or `Nxf3+`.
fn square(word: &str) -> Option<(usize, usize)> {
    let word = word.trim_end_matches(['+', '!', '?']);
    let (letters, rank) = word.split_at(word.find(|c: char| c.is_ascii_digit())?);
    let file = letters.chars().last().filter(char::is_ascii_alphabetic)?;
    let piece = letters[..letters.len() - 1].trim_end_matches('x');
    let rank = rank.parse::<usize>().ok().filter(|rank| (1..=99).contains(rank))?;
    matches!(piece, "" | "N" | "S" | "Kt" | "C" | "♘" | "♞")
        .then(|| (usize::from(file.to_ascii_lowercase() as u8 - b'a'), rank - 1))
}

pub fn read(data: &Data, size: Option<(usize, usize)>) -> Outcome<Matrix> {
    // A title may name a square too.
    let is_prose = |line: &&str| {
        line.split_whitespace()
            .filter(|word| word.chars().all(char::is_alphabetic) && word.len() > 1)
            .count()
            > 1
    };
    let words = layout::lines(data, false)
        .filter(move |line| !is_prose(line))
        .flat_map(|line| line.split(|c: char| c.is_whitespace() || ",;.…-–—→>*()[]\"'".contains(c)))
        .filter(|word| !word.is_empty());
    let is_count = |word: &&str| word.bytes().all(|b| b.is_ascii_digit());
    let squares = words.clone().filter(|word| square(word).is_some()).count();
    if squares > 0 && squares >= words.clone().filter(is_count).count() {
        let moves = words.skip_while(|word| square(word).is_none()).filter(|word| !is_count(word));
        return from_moves(data, moves, size);
    }
    let Matrix::Small(board) = data.matrix(false)? else {
        bail!(data.offset..data.offset => "every cell of a tour must hold a whole number");
    };
    // A search prints each tour on one line.
    let cells = board.cells().len();
    let (rows, columns) = match size.unwrap_or((cells.isqrt(), cells.isqrt())) {
        (rows, columns) if board.rows() == 1 && rows * columns == cells => (rows, columns),
        _ => board.size(),
    };
    let from_zero = board.cells().contains(&0) && !board.cells().contains(&(cells as i32));
    let numbers =
        board.cells().iter().map(|number| number.saturating_add(from_zero.into())).collect();
    Ok(Matrix::Small(Grid::new(rows, columns, numbers)))
}

fn from_moves<'a>(
    data: &Data,
    words: impl Iterator<Item = &'a str>,
    size: Option<(usize, usize)>,
) -> Outcome<Matrix> {
    let mut moves = Vec::new();
    for word in words {
        let Some(square) = square(word) else {
            bail!(data.span_of(word) => "`{word}` is not a square, such as `f3` or `Nf3`")
        };
        moves.push((square, word));
    }
    // Moves written from and to name each square twice.
    moves.dedup_by_key(|(square, _)| *square);
    // A closed tour is often written with its return to the start.
    if moves.len() > 2 && moves[0].0 == moves[moves.len() - 1].0 {
        moves.pop();
    }
    let extent = moves.iter().fold((0, 0), |(rows, columns), ((file, rank), _)| {
        (rows.max(rank + 1), columns.max(file + 1))
    });
    let mut board = Grid::filled(extent.0, extent.1, 0);
    for (number, ((file, rank), word)) in (1..).zip(&moves) {
        let earlier = std::mem::replace(&mut board[(extent.0 - 1 - rank, *file)], number);
        if earlier != 0 {
            bail!(data.span_of(word) => "`{word}` is visited twice, as squares {earlier} and {number} of the tour");
        }
    }
    let place = moves.last().map_or(0..0, |(_, word)| data.span_of(word));
    if let Some((r, c)) = board.positions().find(|&cell| board[cell] == 0) {
        let missed = format!("{}{}", char::from(b'a' + c as u8), extent.0 - r);
        let (rows, columns) = size.unwrap_or(extent);
        return Err(Diagnostic::error(format!(
            "these moves never visit {missed} on the {rows}×{columns} board"
        ))
        .at(place));
    }
    Ok(Matrix::Small(board))
}
