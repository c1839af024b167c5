//! Paths inside a book, which have forward slashes on every system.

use std::borrow::Cow;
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

/// A file's name as Windows allows it: `aux.snap` becomes `aux+.snap`, since `aux` is a device.
pub fn portable(name: &str) -> String {
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let is_device = match stem.to_ascii_lowercase().as_bytes() {
        b"con" | b"prn" | b"aux" | b"nul" => true,
        [b'c', b'o', b'm', port] | [b'l', b'p', b't', port] => port.is_ascii_digit(),
        _ => false,
    };
    if is_device { format!("{stem}+{endings}") } else { name.into() }
}

/// The name that a stored file stands for, however it was made portable and its accents are stored.
pub fn as_meant(file: &str) -> Cow<'_, str> {
    if file.is_ascii() && !file.contains('+') {
        return file.into();
    }
    file.nfc().filter(|&c| c != '+').collect()
}

/// Each name that a stored file may have, with the one to write first.
pub fn spellings(name: &str) -> [String; 4] {
    [portable(name), name.into(), name.nfc().collect(), name.nfd().collect()]
}

/// An address without its scheme and host.
pub fn of_address(url: &str) -> &str {
    let Some((_, rest)) = url.split_once("://") else { return url };
    rest.find('/').map_or(url, |at| &rest[at..])
}
