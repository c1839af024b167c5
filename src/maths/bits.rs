//! Small sets, kept as the bits of a word.

/// The members of a set, which are the places of its bits, lowest first.
pub fn bits(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        if set == 0 {
            return None;
        }
        let lowest = set.trailing_zeros() as usize;
        set &= set - 1;
        Some(lowest)
    })
}

/// The set with these members, each of which is below 64.
pub fn set_of(members: impl IntoIterator<Item = usize>) -> u64 {
    members.into_iter().fold(0, |set, member| set | (1 << member))
}

/// The set of all the numbers below `count`, which is from 1 to 64.
pub fn all_below(count: usize) -> u64 {
    u64::MAX >> (64 - count)
}

/// Whether a number below 64 is in a set.
pub fn has(set: u64, member: usize) -> bool {
    (set >> member) & 1 == 1
}
