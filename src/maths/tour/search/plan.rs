//! A plan cuts a tour into runs of four numbers, and gives each 4×4 quad four of the runs.

use crate::maths::grid::Cell;
use crate::maths::random::Random;
use crate::maths::tour::leaps;
use std::sync::LazyLock;

/// The cells, numbered 0 to 15, of the four runs of a quad.
pub type Filling = [[u8; 4]; 4];

/// Every way to fill a quad by four labelled knight paths. A run starts with an odd number,
/// and odd numbers stand where row + column is odd.
pub static FILLINGS: LazyLock<Vec<Filling>> = LazyLock::new(|| {
    fn extend(cells: &mut Vec<u8>, all: &mut Vec<Filling>) {
        if cells.len() == 16 {
            return all.push(std::array::from_fn(|run| {
                std::array::from_fn(|step| cells[4 * run + step])
            }));
        }
        let options: Vec<Cell> = match cells.last() {
            Some(&last) if !cells.len().is_multiple_of(4) => leaps(within(last), (4, 4)).collect(),
            _ => (0..16).map(within).filter(|(r, c)| (r + c) % 2 == 1).collect(),
        };
        for cell in options.into_iter().map(|(r, c)| (4 * r + c) as u8) {
            if !cells.contains(&cell) {
                cells.push(cell);
                extend(cells, all);
                cells.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(&mut Vec::new(), &mut all);
    all
});

pub fn within(cell: u8) -> Cell {
    (usize::from(cell / 4), usize::from(cell % 4))
}

#[derive(Debug, Clone)]
pub struct Plan {
    /// Quads along a side.
    pub side: usize,
    /// The quad of each run, with quads numbered in reading order.
    pub quad_of: Vec<usize>,
}

impl Plan {
    /// Four strands advance together along a rook's path: out, back, out and back.
    pub fn four_strands(side: usize, path: &[usize]) -> Self {
        Self::two_strands(side, &there_and_back(path))
    }

    /// Two strands advance together along a walk that enters each quad twice.
    pub fn two_strands(side: usize, walk: &[usize]) -> Self {
        Self { side, quad_of: there_and_back(walk) }
    }
}

pub fn there_and_back(walk: &[usize]) -> Vec<usize> {
    walk.iter().chain(walk.iter().rev()).copied().collect()
}

fn distance(side: usize, a: usize, b: usize) -> usize {
    (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)
}

/// Every directed rook's path through the quads.
pub fn all_paths(side: usize) -> Vec<Vec<usize>> {
    fn extend(side: usize, path: &mut Vec<usize>, all: &mut Vec<Vec<usize>>) {
        if path.len() == side * side {
            return all.push(path.clone());
        }
        for next in 0..side * side {
            if path.last().is_none_or(|&last| distance(side, last, next) == 1)
                && !path.contains(&next)
            {
                path.push(next);
                extend(side, path, all);
                path.pop();
            }
        }
    }
    let mut all = Vec::new();
    extend(side, &mut Vec::new(), &mut all);
    all
}

/// Along each row of quads in turn, as an ox ploughs.
pub fn serpentine(side: usize) -> Vec<usize> {
    let quad = |k: usize| {
        if (k / side).is_multiple_of(2) { k } else { k / side * side + side - 1 - k % side }
    };
    (0..side * side).map(quad).collect()
}

/// Stirs a walk without changing how often it enters each quad: join its
/// start to a later neighbour, and walk the part before that backwards.
pub fn stirred(side: usize, mut walk: Vec<usize>, random: &mut Random) -> Vec<usize> {
    for _ in 0..20 * walk.len() {
        if random.below(2) == 0 {
            walk.reverse();
        }
        let joins: Vec<usize> =
            (1..walk.len()).filter(|&k| distance(side, walk[0], walk[k]) <= 1).collect();
        if !joins.is_empty() {
            walk[..random.pick(&joins)].reverse();
        }
    }
    walk
}
