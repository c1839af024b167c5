//! Solves a [`Model`]: arc consistency on the links, a filter on the sums, smallest domain first.
//!
//! The stack is explicit, so that a search can stop after some steps and go on later.

use super::model::{Link, Model, Sum};
use crate::maths::random::Random;
use crate::maths::tour::Board;
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// A sum is not filtered while that would take more pairs than this.
const MOST_PAIRS: usize = 20_000;

/// For each quad, the fillings still possible.
type Domains = Vec<Arc<[u16]>>;

struct Branch {
    domains: Domains,
    quad: usize,
    tried: usize,
}

pub struct Solver {
    model: Model,
    /// For each quad, its constraints: links first, then sums.
    watchers: Vec<Vec<usize>>,
    root: Option<Domains>,
    stack: Vec<Branch>,
    pub steps: u64,
}

impl Solver {
    pub fn new(model: Model, random: &mut Random) -> Self {
        let mut watchers = vec![Vec::new(); model.fillings.len()];
        let scopes = model
            .links
            .iter()
            .map(|link| &link.quads[..])
            .chain(model.sums.iter().map(|sum| &sum.quads[..]));
        for (constraint, quads) in scopes.enumerate() {
            quads.iter().for_each(|&quad| watchers[quad].push(constraint));
        }
        // Small misses are the likeliest to cancel, so they are tried first.
        let domain = |(quad, fillings): (usize, &Vec<_>)| {
            let mut order = random.order(fillings.len());
            order.sort_by_cached_key(|&k| model.worst_miss(quad, &fillings[k]));
            order.into_iter().map(|k| k as u16).collect()
        };
        let root = Some(model.fillings.iter().enumerate().map(domain).collect());
        let steps = 100_000 * model.fillings.len() as u64;
        Self { model, watchers, root, stack: Vec::new(), steps }
    }

    pub fn is_done(&self) -> bool {
        self.root.is_none() && self.stack.is_empty()
    }

    /// Searches for about `steps` more, or until it has found `most` tours.
    pub fn advance(&mut self, steps: u64, most: usize) -> Vec<Board> {
        let (until, mut found) = (self.steps + steps, Vec::new());
        if let Some(root) =
            self.root.take().filter(|root| root.iter().all(|domain| !domain.is_empty()))
        {
            self.enter(
                root,
                (0..self.model.links.len() + self.model.sums.len()).collect(),
                &mut found,
            );
        }
        while self.steps < until && found.len() < most {
            let Some(branch) = self.stack.last_mut() else { break };
            let Some(&choice) = branch.domains[branch.quad].get(branch.tried) else {
                self.stack.pop();
                continue;
            };
            branch.tried += 1;
            let mut domains = branch.domains.clone();
            domains[branch.quad] = Arc::new([choice]);
            let pending = self.watchers[branch.quad].clone();
            self.enter(domains, pending, &mut found);
        }
        found
    }

    fn enter(&mut self, mut domains: Domains, mut pending: Vec<usize>, found: &mut Vec<Board>) {
        self.steps += 100 + 20 * domains.len() as u64;
        let mut narrowed = Vec::new();
        // Links are cheap and have the lower numbers, so they go first.
        while let Some(place) = (0..pending.len()).min_by_key(|&k| pending[k]) {
            let constraint = pending.swap_remove(place);
            self.steps += match self.model.links.get(constraint) {
                Some(link) => filter_link(link, &mut domains, &mut narrowed),
                None => filter_sum(
                    &self.model.sums[constraint - self.model.links.len()],
                    &mut domains,
                    &mut narrowed,
                ),
            } as u64;
            for quad in narrowed.drain(..) {
                if domains[quad].is_empty() {
                    return;
                }
                for &other in &self.watchers[quad] {
                    if other != constraint && !pending.contains(&other) {
                        pending.push(other);
                    }
                }
            }
        }
        match (0..domains.len()).filter(|&q| domains[q].len() > 1).min_by_key(|&q| domains[q].len())
        {
            Some(quad) => self.stack.push(Branch { domains, quad, tried: 0 }),
            None => found.push(self.model.board(domains.iter().map(|domain| domain[0].into()))),
        }
    }
}

fn keep(
    domains: &mut Domains,
    quad: usize,
    narrowed: &mut Vec<usize>,
    allowed: impl Fn(usize) -> bool,
) {
    if !domains[quad].iter().all(|&k| allowed(k.into())) {
        domains[quad] = domains[quad].iter().copied().filter(|&k| allowed(k.into())).collect();
        narrowed.push(quad);
    }
}

/// Keeps the fillings that some filling across the link fits. Returns the steps taken.
fn filter_link(link: &Link, domains: &mut Domains, narrowed: &mut Vec<usize>) -> usize {
    let mut steps = 60;
    for (near, far) in [(0, 1), (1, 0)] {
        let mut fitting = vec![0u64; link.fits[near].len().div_ceil(64)];
        for &k in domains[link.quads[far]].iter() {
            let fits = &link.fits[far][usize::from(link.keys[far][usize::from(k)])];
            fitting.iter_mut().zip(fits).for_each(|(all, more)| *all |= more);
        }
        steps += domains[link.quads[far]].len() * (5 + fitting.len());
        let key = |k: usize| usize::from(link.keys[near][k]);
        keep(domains, link.quads[near], narrowed, |k| {
            fitting[key(k) / 64] >> (key(k) % 64) & 1 == 1
        });
    }
    steps
}

/// Keeps the fillings whose amount the other quads can complete. Returns the steps taken.
fn filter_sum(sum: &Sum, domains: &mut Domains, narrowed: &mut Vec<usize>) -> usize {
    let (mut total, mut steps) = (sum.total, 40);
    let mut open: Vec<(usize, Vec<i64>)> = Vec::new();
    for (place, &quad) in sum.quads.iter().enumerate() {
        let mut amounts = domains[quad].iter().map(|&k| sum.amounts[place][usize::from(k)]);
        let first = amounts.next().unwrap_or(0);
        steps += 8 * domains[quad].len();
        if amounts.clone().all(|amount| amount == first) {
            total -= first;
        } else {
            open.push((
                place,
                amounts.chain([first]).collect::<FxHashSet<i64>>().into_iter().collect(),
            ));
        }
    }
    if open.is_empty() && total != 0 {
        keep(domains, sum.quads[0], narrowed, |_| false);
    }
    open.sort_by_key(|(_, amounts)| amounts.len());
    // What the first few quads can reach, and then, backwards, what of that leads to the total.
    let mut reached = vec![FxHashSet::from_iter([0])];
    for (before, (_, amounts)) in open.iter().enumerate().take(open.len().saturating_sub(1)) {
        let pairs = reached[before].len() * amounts.len();
        if pairs > MOST_PAIRS {
            return steps;
        }
        steps += 15 * pairs;
        reached.push(
            reached[before].iter().flat_map(|a| amounts.iter().map(move |b| a + b)).collect(),
        );
    }
    let mut wanted = FxHashSet::from_iter([total]);
    for ((place, amounts), reached) in open.iter().zip(&reached).rev() {
        let (mut useful, mut rests) = (FxHashSet::default(), FxHashSet::default());
        for (goal, amount) in
            wanted.iter().flat_map(|goal| amounts.iter().map(move |amount| (goal, amount)))
        {
            if reached.contains(&(goal - amount)) {
                useful.insert(*amount);
                rests.insert(goal - amount);
            }
        }
        steps += 100 + 5 * wanted.len() * amounts.len();
        if useful.len() < amounts.len() {
            keep(domains, sum.quads[*place], narrowed, |k| {
                useful.contains(&sum.amounts[*place][k])
            });
        }
        wanted = rests;
    }
    steps
}
