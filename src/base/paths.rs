//! Paths inside a book, which have forward slashes on every system.

use unicode_normalization::UnicodeNormalization;

/// The folder of a book that holds its chapters.
pub const CONTENT: &str = "content";

/// `path` seen from the folder of `from`, or `None` if it climbs above the top.
pub fn join(from: &str, path: &str) -> Option<String> {
    let mut parts: Vec<&str> =
        if path.starts_with('/') { Vec::new() } else { from.split('/').collect() };
    parts.pop();

    for part in path.split('/') {
        match part {
            "" | "." => {}
            ".." => {
                parts.pop()?;
            }
            _ => parts.push(part),
        }
    }
    Some(parts.join("/"))
}

/// The same for all names that are one file on some systems: those that differ only in case, or in
/// how accents are stored.
pub fn loosely(path: &str) -> String {
    if path.is_ascii() {
        path.to_ascii_lowercase()
    } else {
        path.nfc().flat_map(char::to_lowercase).collect()
    }
}
