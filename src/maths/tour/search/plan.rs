//! A plan cuts a tour into runs of four numbers, and gives each 4×4 quad four of the runs.
//! A *walk* is a list of quads, each beside the last or the same as it.

use crate::maths::random::Random;

/// Which quad each run of a tour lies in.
#[derive(Debug, Clone)]
pub struct QuadPlan {
    /// Quads along a side.
    pub side: usize,
    /// The quad of each run, with quads numbered in reading order.
    pub quad_of: Vec<usize>,
}

impl QuadPlan {
    /// Four strands advance together along a rook's path: out, back, out and back.
    pub fn four_strands(side: usize, path: &[usize]) -> Self {
        Self::two_strands(side, &there_and_back(path))
    }

    /// Two strands advance together along a walk that enters each quad twice.
    pub fn two_strands(side: usize, walk: &[usize]) -> Self {
        Self { side, quad_of: there_and_back(walk) }
    }
}

/// A walk, and then the same backwards.
pub fn there_and_back(walk: &[usize]) -> Vec<usize> {
    walk.iter().chain(walk.iter().rev()).copied().collect()
}

/// The steps across and down between two quads.
fn distance(side: usize, a: usize, b: usize) -> usize {
    (a / side).abs_diff(b / side) + (a % side).abs_diff(b % side)
}

/// Every directed rook's path through the quads.
pub fn all_paths(side: usize) -> Vec<Vec<usize>> {
    let mut all = Vec::new();
    complete(side, &mut Vec::new(), &mut all);
    all
}

/// Adds every rook's path that starts with `path`.
fn complete(side: usize, path: &mut Vec<usize>, all: &mut Vec<Vec<usize>>) {
    if path.len() == side * side {
        all.push(path.clone());
        return;
    }

    for next in 0..side * side {
        let is_beside = path.last().is_none_or(|&last| distance(side, last, next) == 1);
        if is_beside && !path.contains(&next) {
            path.push(next);
            complete(side, path, all);
            path.pop();
        }
    }
}

/// Along each row of quads in turn, as an ox ploughs.
pub fn serpentine(side: usize) -> Vec<usize> {
    let mut path: Vec<usize> = (0..side * side).collect();
    for row in path.chunks_mut(side).skip(1).step_by(2) {
        row.reverse();
    }
    path
}

/// Stirs a walk without changing how often it enters each quad: join its start to a later
/// neighbour, and walk the part before that backwards.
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
