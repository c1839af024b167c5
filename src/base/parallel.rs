//! Work that is done in parallel, and keeps its order.

use crate::base::diagnostic::{Diagnostic, Outcome, Severity};
use crate::base::memory;
use rayon::prelude::*;

/// Expressions and formulas are walked by recursion, to a limited depth that this easily holds.
pub const STACK_BYTES: usize = 24 << 20;

/// Runs work on threads of its own, whose number follows `RAYON_NUM_THREADS`.
pub fn in_pool<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    // Each thread may be making a value of the largest size.
    const ROOM_FOR_SEVERAL: usize = 512 << 20;
    let is_cramped = memory::address_cap().is_some_and(|cap| cap < ROOM_FOR_SEVERAL);

    // A number of 0 leaves the choice to rayon.
    let threads = rayon::ThreadPoolBuilder::new().num_threads(usize::from(is_cramped));
    match threads.stack_size(STACK_BYTES).build() {
        Ok(pool) => pool.install(work),
        Err(_) => work(),
    }
}

/// Collects the results of parallel work, and its messages in order.
pub fn gather<T>(results: Vec<(T, Vec<Diagnostic>)>, problems: &mut Vec<Diagnostic>) -> Vec<T> {
    let (values, messages): (Vec<T>, Vec<Vec<Diagnostic>>) = results.into_iter().unzip();
    problems.extend(messages.into_iter().flatten());
    values
}

/// Does some work for each item, with a list of its own for messages.
pub fn map_reporting<I: IntoParallelIterator, T: Send>(
    items: I,
    problems: &mut Vec<Diagnostic>,
    work: impl Fn(I::Item, &mut Vec<Diagnostic>) -> T + Sync,
) -> Vec<T> {
    let results = items.into_par_iter().map(|item| {
        let mut messages = Vec::new();
        let result = work(item, &mut messages);
        (result, messages)
    });
    gather(results.collect(), problems)
}

/// The values of parallel work, or else its first error that is no mere consequence of another.
pub fn first_fault<T>(results: Vec<Outcome<T>>) -> Outcome<Vec<T>> {
    let faults = results.iter().filter_map(|result| result.as_ref().err());
    match faults.min_by_key(|fault| fault.severity() == Severity::Consequence) {
        Some(fault) => Err(fault.clone()),
        None => results.into_iter().collect(),
    }
}
