//! Solves a model: arc consistency on the links, a filter on the sums, smallest domain first.
//!
//! The stack is explicit, so that a search can stop after some steps and go on later.

use super::filter::{Domains, Narrowing};
use super::model::QuadModel;
use crate::maths::random::Random;
use crate::maths::tour::board::Board;
use std::sync::Arc;

/// A quad whose fillings are being tried in turn.
struct QuadChoice {
    domains: Domains,
    quad: usize,
    tried: usize,
}

/// A search through the fillings of one model. Constraints are numbered with the links first.
pub struct QuadSolver {
    model: QuadModel,
    /// For each quad, the constraints on it.
    constraints_on: Vec<Vec<usize>>,
    /// The first domains, until the search starts.
    root: Option<Domains>,
    stack: Vec<QuadChoice>,
    /// The work done so far, which includes building the model.
    pub steps: u64,
}

impl QuadSolver {
    /// A search that has yet to start.
    pub fn new(model: QuadModel, random: &mut Random) -> Self {
        let quads = model.fillings.len();

        let mut constraints_on = vec![Vec::new(); quads];
        let of_links = model.links.iter().map(|link| &link.quads[..]);
        let of_sums = model.sums.iter().map(|sum| &sum.quads[..]);
        for (constraint, concerned) in of_links.chain(of_sums).enumerate() {
            for &quad in concerned {
                constraints_on[quad].push(constraint);
            }
        }

        // Small misses are the likeliest to cancel, so they are tried first.
        let domain = |quad: usize| {
            let fillings = &model.fillings[quad];
            let mut order = random.order(fillings.len());
            order.sort_by_cached_key(|&k| model.worst_miss(quad, &fillings[k]));
            order.into_iter().map(|k| k as u16).collect()
        };
        let root = Some((0..quads).map(domain).collect());

        Self { model, constraints_on, root, stack: Vec::new(), steps: 100_000 * quads as u64 }
    }

    /// Whether every tour of the model has been found.
    pub fn is_done(&self) -> bool {
        self.root.is_none() && self.stack.is_empty()
    }

    /// Searches for about `steps` more, or until it has found `most` tours.
    pub fn advance(&mut self, steps: u64, most: usize) -> Vec<Board> {
        let until = self.steps + steps;
        let mut found = Vec::new();

        if let Some(root) = self.root.take()
            && root.iter().all(|domain| !domain.is_empty())
        {
            let constraints = self.model.links.len() + self.model.sums.len();
            found.extend(self.enter(root, (0..constraints).collect()));
        }

        while self.steps < until && found.len() < most {
            let Some(choice) = self.stack.last_mut() else { break };
            let Some(&filling) = choice.domains[choice.quad].get(choice.tried) else {
                self.stack.pop();
                continue;
            };
            choice.tried += 1;

            let mut domains = choice.domains.clone();
            domains[choice.quad] = Arc::new([filling]);
            let pending = self.constraints_on[choice.quad].clone();
            found.extend(self.enter(domains, pending));
        }
        found
    }

    /// Filters some domains. That ends in a clash, in a tour, or in a new choice on the stack.
    fn enter(&mut self, domains: Domains, pending: Vec<usize>) -> Option<Board> {
        let steps = 100 + 20 * domains.len();
        let mut narrowing = Narrowing { domains, narrowed: Vec::new(), steps };
        let is_consistent = self.propagate(&mut narrowing, pending);

        self.steps += narrowing.steps as u64;
        if !is_consistent {
            return None;
        }

        let domains = narrowing.domains;
        let open = (0..domains.len()).filter(|&quad| domains[quad].len() > 1);
        match open.min_by_key(|&quad| domains[quad].len()) {
            Some(quad) => {
                self.stack.push(QuadChoice { domains, quad, tried: 0 });
                None
            }
            None => Some(self.model.board(domains.iter().map(|only| only[0].into()))),
        }
    }

    /// Filters by the `pending` constraints and all that they affect. Returns false on a clash.
    fn propagate(&self, narrowing: &mut Narrowing, mut pending: Vec<usize>) -> bool {
        let QuadModel { links, sums, .. } = &self.model;

        // Links are cheap and have the lower numbers, so they go first.
        while let Some(place) = (0..pending.len()).min_by_key(|&k| pending[k]) {
            let constraint = pending.swap_remove(place);
            match links.get(constraint) {
                Some(link) => narrowing.filter_link(link),
                None => narrowing.filter_sum(&sums[constraint - links.len()]),
            }

            for quad in narrowing.narrowed.drain(..) {
                if narrowing.domains[quad].is_empty() {
                    return false;
                }
                for &other in &self.constraints_on[quad] {
                    if other != constraint && !pending.contains(&other) {
                        pending.push(other);
                    }
                }
            }
        }
        true
    }
}
