//! The 4×4 quads of a board, and the ways to fill one. Quads, and the 16 cells of each, are
//! numbered from 0 in reading order. A board has `side` quads along each side.

use crate::maths::bits::set_of;
use crate::maths::grid::Cell;
use crate::maths::tour::knight::leaps;
use std::sync::LazyLock;

/// The cells of the four runs of a quad.
pub type Filling = [[u8; 4]; 4];

/// Every way to fill a quad by four labelled knight paths.
pub static FILLINGS: LazyLock<Vec<Filling>> = LazyLock::new(|| {
    let mut all = Vec::new();
    complete(&mut Vec::new(), &mut all);
    all
});

/// Adds every filling that starts with `cells`.
fn complete(cells: &mut Vec<u8>, all: &mut Vec<Filling>) {
    if cells.len() == 16 {
        all.push(std::array::from_fn(|run| std::array::from_fn(|step| cells[4 * run + step])));
        return;
    }

    // A run starts with an odd number, and odd numbers stand where row + column is odd.
    let options: Vec<Cell> = if cells.len().is_multiple_of(4) {
        (0..16).map(within).filter(|(r, c)| (r + c) % 2 == 1).collect()
    } else {
        leaps(within(cells[cells.len() - 1]), (4, 4)).collect()
    };

    for cell in options.into_iter().map(|(r, c)| (4 * r + c) as u8) {
        if !cells.contains(&cell) {
            cells.push(cell);
            complete(cells, all);
            cells.pop();
        }
    }
}

/// The row and column of a cell within its quad.
pub fn within(cell: u8) -> Cell {
    (usize::from(cell / 4), usize::from(cell % 4))
}

/// The row and column of a quad's cell on the whole board.
pub fn on_board(side: usize, quad: usize, cell: u8) -> Cell {
    let (r, c) = within(cell);
    (quad / side * 4 + r, quad % side * 4 + c)
}

/// For each cell of quad `from`, the set of cells of quad `to` that are a move away.
pub fn reach(side: usize, from: usize, to: usize) -> [u64; 16] {
    std::array::from_fn(|cell| {
        let landings = leaps(on_board(side, from, cell as u8), (4 * side, 4 * side));
        let in_quad = landings.filter(|(r, c)| r / 4 * side + c / 4 == to);
        set_of(in_quad.map(|(r, c)| r % 4 * 4 + c % 4))
    })
}

/// Each cell of a filling with its number, given which `runs` of the tour the quad has.
pub fn numbered(runs: &[usize], filling: &Filling) -> impl Iterator<Item = (u8, i64)> {
    runs.iter().zip(filling).flat_map(|(&run, cells)| {
        let first_number = 4 * run as i64 + 1;
        cells.iter().copied().zip(first_number..)
    })
}
