//! The room that the system gives this process.

/// The bytes that `ulimit -v` allows, if it is set and the system says.
pub fn address_cap() -> Option<usize> {
    let limits = std::fs::read_to_string("/proc/self/limits").ok()?;
    let line = limits.lines().find_map(|line| line.strip_prefix("Max address space"))?;
    line.split_whitespace().next()?.parse().ok()
}
