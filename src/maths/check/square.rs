//! Properties of sums and entries. On symbols, each is an identity.

use super::{Entry, Verdict, Witness, commonest, require, sum};
use crate::maths::grid::{At, Cell, Grid, Line};
use crate::maths::scalar::Scalar;
use std::collections::{HashMap, HashSet};

pub fn row_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    grid.each_row().map(sum).collect()
}

/// Reads row by row, since a large grid read down its columns would miss the cache at every cell.
pub fn column_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    let mut sums = vec![T::ZERO; grid.columns()];
    for row in grid.each_row() {
        row.iter().zip(&mut sums).for_each(|(entry, sum)| entry.add_to(sum));
    }
    sums
}

pub fn diagonal_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    Line::main_diagonals(grid.rows()).map(|line| sum(grid.line(line))).to_vec()
}

/// In the order of [`Line::broken_diagonals`].
pub fn broken_sums<T: Entry>(grid: &Grid<T>) -> Vec<T::Sum> {
    let n = grid.rows();
    let (mut right, mut left) = (vec![T::ZERO; n], vec![T::ZERO; n]);
    for (r, row) in grid.each_row().enumerate() {
        row[r..].iter().chain(&row[..r]).zip(&mut right).for_each(|(entry, sum)| entry.add_to(sum));
        row[n - r..]
            .iter()
            .chain(&row[..n - r])
            .zip(&mut left)
            .for_each(|(entry, sum)| entry.add_to(sum));
    }
    right.into_iter().skip(1).chain(left.into_iter().take(n - 1)).collect()
}

fn square<T>(grid: &Grid<T>) -> Verdict {
    require(grid.is_square(), || {
        format!("the grid is {}×{}, not square", grid.rows(), grid.columns())
    })
}

/// Says how a sum misses, and for symbols what is left over.
fn miss<T: Entry>(what: &str, found: &T::Sum, wanted: &T::Sum) -> String {
    let rest = &T::exact(found) - &T::exact(wanted);
    let symbolic = T::exact(found).number().is_none() || rest.number().is_none();
    let left_over = if symbolic { format!(", which leaves {rest}") } else { String::new() };
    format!("{what} to {found}, not {wanted}{left_over}")
}

fn agree<T: Entry>(grid: &Grid<T>, lines: impl Iterator<Item = Line>, sums: &[T::Sum]) -> Verdict {
    let wanted = commonest(sums);
    let wrong: Vec<(Line, &T::Sum)> = lines.zip(sums).filter(|(_, sum)| *sum != wanted).collect();
    let Some(&(line, found)) = wrong.first() else { return Ok(()) };
    let rows: Vec<usize> =
        wrong.iter().filter_map(|w| if let Line::Row(r) = w.0 { Some(r) } else { None }).collect();
    let columns: Vec<usize> = wrong
        .iter()
        .filter_map(|w| if let Line::Column(c) = w.0 { Some(c) } else { None })
        .collect();
    let note = match (&rows[..], &columns[..]) {
        (&[r], &[c]) => Some(format!("one row and one column miss; they cross at {}", At((r, c)))),
        _ => (wrong.len() > 1).then(|| format!("{} of the {} lines miss", wrong.len(), sums.len())),
    };
    Err(Witness {
        text: miss::<T>(&format!("{} sums", line.name(grid.columns())), found, wanted),
        note,
    })
}

/// Rows agree with rows and columns with columns; in a square, all with all.
pub fn equal_lines<T: Entry>(grid: &Grid<T>) -> Verdict {
    let (rows, columns) = (row_sums(grid), column_sums(grid));
    if grid.is_square() {
        return agree(grid, Line::rows_and_columns(grid.size()), &[rows, columns].concat());
    }
    agree(grid, (0..).map(Line::Row), &rows)?;
    agree(grid, (0..).map(Line::Column), &columns)
}

pub fn equal_sums<T: Entry>(grid: &Grid<T>) -> Verdict {
    square(grid)?;
    let lines = Line::rows_and_columns(grid.size()).chain(Line::main_diagonals(grid.rows()));
    agree(grid, lines, &[row_sums(grid), column_sums(grid), diagonal_sums(grid)].concat())
}

/// Whether the entries are exactly 1 to their number, with one bit of memory each.
fn is_permutation<T: Entry>(entries: &[T]) -> bool {
    let mut seen = vec![0u64; entries.len() / 64 + 1];
    for entry in entries {
        match entry.integer() {
            Some(n) if n >= 1 && n as usize <= entries.len() => {
                seen[n as usize / 64] |= 1 << (n % 64)
            }
            _ => return false,
        }
    }
    seen.iter().map(|word| word.count_ones() as usize).sum::<usize>() == entries.len()
}

pub fn distinct<T: Entry>(grid: &Grid<T>) -> Verdict {
    let entries = grid.cells();
    if is_permutation(entries) {
        return Ok(());
    }
    // Integers in a narrow range need two bits each, where a hash set of a large grid would not fit.
    let span = entries.iter().try_fold((i64::MAX, i64::MIN), |(low, high), entry| {
        entry.integer().map(|n| (low.min(n), high.max(n)))
    });
    let narrow = span.filter(|(low, high)| high.abs_diff(*low) <= 16 * entries.len() as u64);
    let mut bits =
        [0, 1].map(|_| vec![0u64; narrow.map_or(0, |(low, high)| (high - low) as usize / 64 + 1)]);
    let mut sets: [HashSet<&T>; 2] = Default::default();
    let (mut first, mut repeats) = (None, 0);
    for (k, entry) in entries.iter().enumerate() {
        let mut was_in = |level: usize| match (narrow, entry.integer()) {
            (Some((low, _)), Some(n)) => {
                let (word, bit) =
                    (&mut bits[level][(n - low) as usize / 64], 1 << ((n - low) % 64));
                std::mem::replace(word, *word | bit) & bit != 0
            }
            _ => !sets[level].insert(entry),
        };
        if was_in(0) && !was_in(1) {
            first.get_or_insert(k);
            repeats += 1;
        }
    }
    let Some(second) = first else { return Ok(()) };
    let earlier = entries.iter().position(|entry| *entry == entries[second]).unwrap_or(second);
    let (a, b) = (At(grid.cell_at(earlier)), At(grid.cell_at(second)));
    Err(Witness {
        text: format!("{} appears twice, at {a} and {b}", entries[second]),
        note: (repeats > 1).then(|| format!("{repeats} numbers repeat")),
    })
}

/// Reports wrong sums and repeats together, since one mistyped cell causes both.
fn with_distinct<T: Entry>(grid: &Grid<T>, sums: Verdict, lines: &str) -> Verdict {
    let add = |witness: Witness, more: String| Witness {
        note: Some(witness.note.map_or(more.clone(), |note| format!("{note}; {more}"))),
        text: witness.text,
    };
    match (sums, distinct(grid)) {
        (Ok(()), Err(repeat)) if grid.is_square() => {
            Err(add(repeat, format!("every {lines} does sum to {}", sum(grid.line(Line::Row(0))))))
        }
        (Err(wrong), Err(repeat)) => Err(add(wrong, repeat.text)),
        (sums, repeats) => sums.and(repeats),
    }
}

pub fn magic<T: Entry>(grid: &Grid<T>) -> Verdict {
    with_distinct(grid, equal_sums(grid), "line")
}

pub fn semimagic<T: Entry>(grid: &Grid<T>) -> Verdict {
    with_distinct(grid, equal_lines(grid), "row and column")
}

pub fn normal<T: Entry>(grid: &Grid<T>) -> Verdict {
    let last = grid.cells().len() as i64;
    match grid
        .cells()
        .iter()
        .position(|entry| !entry.integer().is_some_and(|n| (1..=last).contains(&n)))
    {
        Some(k) => {
            Err(format!("{} at {} is not from 1 to {last}", grid.cells()[k], At(grid.cell_at(k)))
                .into())
        }
        None => distinct(grid),
    }
}

pub fn pandiagonal<T: Entry>(grid: &Grid<T>) -> Verdict {
    equal_sums(grid)?;
    let wanted = sum(grid.line(Line::Row(0)));
    let sums = broken_sums(grid);
    let mut wrong =
        Line::broken_diagonals(grid.rows()).zip(&sums).filter(|(_, sum)| **sum != wanted);
    let Some((line, found)) = wrong.next() else { return Ok(()) };
    Err(Witness {
        text: miss::<T>(&format!("{} sums", line.name(grid.columns())), found, &wanted),
        note: Some(format!("{} of the {} broken diagonals miss", wrong.count() + 1, sums.len())),
    })
}

/// Every cell and its partner have the same sum.
fn pairs_agree<T: Entry>(grid: &Grid<T>, partner: impl Fn(Cell) -> Cell) -> Verdict {
    let pair = |cell: Cell| sum([&grid[cell], &grid[partner(cell)]]);
    let wanted = pair((0, 0));
    match grid.positions().find(|&cell| pair(cell) != wanted) {
        Some(cell) => Err(miss::<T>(
            &format!("{} and {} sum", At(cell), At(partner(cell))),
            &pair(cell),
            &wanted,
        )
        .into()),
        None => Ok(()),
    }
}

/// Cells opposite through the centre have equal sums. Lines need not.
pub fn associative<T: Entry>(grid: &Grid<T>) -> Verdict {
    pairs_agree(grid, |(r, c)| (grid.rows() - 1 - r, grid.columns() - 1 - c))
}

/// Magic; all wrapped 2×2 blocks agree; and so do cells half a diagonal apart.
pub fn most_perfect<T: Entry>(grid: &Grid<T>) -> Verdict {
    magic(grid)?;
    let n = grid.rows();
    require(n.is_multiple_of(4), || format!("the order, {n}, is not divisible by 4"))?;
    let block = |(r, c): Cell| {
        sum([(0, 0), (0, 1), (1, 0), (1, 1)].map(|(a, b)| &grid[((r + a) % n, (c + b) % n)]))
    };
    let wanted = block((0, 0));
    if let Some(cell) = grid.positions().find(|&cell| block(cell) != wanted) {
        return Err(miss::<T>(
            &format!("the 2×2 block from {} sums", At(cell)),
            &block(cell),
            &wanted,
        )
        .into());
    }
    pairs_agree(grid, |(r, c)| ((r + n / 2) % n, (c + n / 2) % n))
}

/// Magic, and still so as each frame is taken off, down to order 3 or 4.
pub fn bordered<T: Entry>(grid: &Grid<T>) -> Verdict {
    magic(grid)?;
    let n = grid.rows();
    require(n >= 5 || n == 3, || format!("order {n} has no magic square inside it"))?;
    // The square inside keeps equal sums just when its frame takes the same amount from each of its lines.
    for near in (0..n / 2).filter(|near| n - 2 * near >= 5) {
        let far = n - 1 - near;
        let taken = |a: Cell, b: Cell| sum([&grid[a], &grid[b]]);
        let wanted = taken((near, near), (far, far));
        let facing = (near + 1..far).flat_map(|k| [((near, k), (far, k)), ((k, near), (k, far))]);
        if let Some((a, b)) =
            facing.chain([((near, far), (far, near))]).find(|&(a, b)| taken(a, b) != wanted)
        {
            let what = format!(
                "the inner square of order {} is not magic: {} and {} sum",
                far - near - 1,
                At(a),
                At(b)
            );
            return Err(miss::<T>(&what, &taken(a, b), &wanted).into());
        }
    }
    Ok(())
}

/// Magic, and so are the `squares` of its entries.
pub fn bimagic<T: Entry>(grid: &Grid<T>, squares: &Grid<Scalar>) -> Verdict {
    magic(grid)?;
    equal_sums(squares)
        .map_err(|w| Witness { text: format!("with its entries squared, {}", w.text), ..w })
}

/// Each row and column holds the same n entries once each.
pub fn latin<T: Entry>(grid: &Grid<T>) -> Verdict {
    square(grid)?;
    once_in_each_line(grid, |_| true)?;
    let alphabet: HashSet<&T> = grid.line(Line::Row(0)).collect();
    match grid.positions().find(|&cell| !alphabet.contains(&grid[cell])) {
        Some(cell) => Err(format!("{} at {} is not in row 1", grid[cell], At(cell)).into()),
        None => Ok(()),
    }
}

/// A latin square with some of its entries turned to zero.
pub fn partial_latin<T: Entry>(grid: &Grid<T>) -> Verdict {
    square(grid)?;
    let counts = |entry: &T| entry.integer() != Some(0);
    once_in_each_line(grid, counts)?;
    let mut tally: HashMap<&T, usize> = HashMap::new();
    grid.cells().iter().for_each(|entry| *tally.entry(entry).or_default() += 1);
    match grid.cells().iter().find(|entry| counts(entry) && tally[entry] != grid.rows()) {
        Some(entry) => {
            Err(format!("{entry} is in {} of the {} rows", tally[entry], grid.rows()).into())
        }
        None => Ok(()),
    }
}

fn once_in_each_line<T: Entry>(grid: &Grid<T>, counts: impl Fn(&T) -> bool) -> Verdict {
    for line in Line::rows_and_columns(grid.size()) {
        let mut seen = HashSet::new();
        if let Some(entry) = grid.line(line).find(|entry| counts(entry) && !seen.insert(*entry)) {
            return Err(format!("{entry} appears twice in {}", line.name(grid.columns())).into());
        }
    }
    Ok(())
}

/// One and the same entry in each row and column, and zero elsewhere.
pub fn satin<T: Entry>(grid: &Grid<T>) -> Verdict {
    square(grid)?;
    for line in Line::rows_and_columns(grid.size()) {
        let count = grid.line(line).filter(|entry| entry.integer() != Some(0)).count();
        require(count == 1, || {
            format!("{} has {count} entries that are not zero", line.name(grid.columns()))
        })?;
    }
    partial_latin(grid)
}
