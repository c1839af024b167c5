//! Work that is done in parallel, and keeps its order.

use crate::base::diagnostic::Diagnostic;
use rayon::prelude::*;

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
