//! The text of the constructions, taken from the very files that are compiled.

use super::Method;

const FILES: [&str; 6] = [
    include_str!("mod.rs"),
    include_str!("odd.rs"),
    include_str!("even.rs"),
    include_str!("hire.rs"),
    include_str!("bordered.rs"),
    include_str!("devil.rs"),
];

fn declared(line: &str) -> Option<&str> {
    Some(line.strip_prefix("pub ").unwrap_or(line).strip_prefix("fn ")?.split_once('(')?.0)
}

pub fn names() -> impl Iterator<Item = &'static str> {
    FILES.iter().flat_map(|file| file.lines()).filter_map(declared)
}

/// A function with its comment, by its own name or that of its method.
pub fn function(name: &str) -> Option<String> {
    let method = Method::ALL.iter().find(|(alias, _)| *alias == name);
    let name = method.map_or(name, |(_, method)| method.name()).replace('-', "_");
    FILES.iter().find_map(|file| {
        let lines: Vec<&str> = file.lines().collect();
        let head = lines.iter().position(|line| declared(line) == Some(&name))?;
        let comment = lines[..head].iter().rev().take_while(|line| line.starts_with("///")).count();
        let length = lines[head..].iter().position(|line| *line == "}")?;
        Some(lines[head - comment..=head + length].join("\n") + "\n")
    })
}
