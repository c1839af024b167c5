//! The text of the constructions, taken from the very files that are compiled.

use super::method::Method;

/// Authors can print every function at the top level of these files, so its name is public.
const FILES: [&str; 6] = [
    include_str!("matlab.rs"),
    include_str!("odd.rs"),
    include_str!("even.rs"),
    include_str!("hire.rs"),
    include_str!("bordered.rs"),
    include_str!("devil.rs"),
];

/// The name of the function that starts on a line, if one does.
fn declared(line: &str) -> Option<&str> {
    let signature = line.strip_prefix("pub ").unwrap_or(line).strip_prefix("fn ")?;
    let (name, _parameters) = signature.split_once('(')?;
    Some(name)
}

/// The names of all the functions that can be printed.
pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().flat_map(|file| file.lines()).filter_map(declared)
}

/// A function with its comment, by its own name or that of its method.
pub fn function(name: &str) -> Option<String> {
    let name = match Method::ALL.iter().find(|(alias, _)| *alias == name) {
        Some((_, method)) => method.name(),
        None => name,
    };
    let name = name.replace('-', "_");
    FILES.iter().find_map(|file| function_in(file, &name))
}

fn function_in(file: &str, name: &str) -> Option<String> {
    let lines: Vec<&str> = file.lines().collect();
    let head = lines.iter().position(|line| declared(line) == Some(name))?;

    let comment = lines[..head].iter().rev().take_while(|line| line.starts_with("///")).count();
    let body = lines[head..].iter().position(|line| *line == "}")?;
    Some(lines[head - comment..=head + body].join("\n") + "\n")
}
