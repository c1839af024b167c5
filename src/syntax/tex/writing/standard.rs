//! The commands that LaTeX shares with us, and the names that it keeps for itself.

use crate::syntax::tex::symbols;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::LazyLock;

/// `taken.txt` lists no longer name that has a capital.
pub const LONGEST_LISTED: usize = 8;

/// What must follow a command.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CommandShape {
    /// Nothing, and it is one character.
    Sign,
    Nothing,
    Delimiter,
    Arguments(usize),
    /// An alphabet that has only capitals.
    Capitals,
    Prose,
}

/// Each command, in the order of the file.
static COMMANDS: LazyLock<Vec<(&str, CommandShape)>> = LazyLock::new(|| {
    let mut commands = vec![(" ", CommandShape::Nothing)];
    let mut shape = CommandShape::Nothing;

    for line in include_str!("standard.txt").lines().skip_while(|line| line.starts_with('#')) {
        match line {
            "[sign]" => shape = CommandShape::Sign,
            "[nothing]" => shape = CommandShape::Nothing,
            "[delimiter]" => shape = CommandShape::Delimiter,
            "[argument]" => shape = CommandShape::Arguments(1),
            "[two arguments]" => shape = CommandShape::Arguments(2),
            "[capitals]" => shape = CommandShape::Capitals,
            "[prose]" => shape = CommandShape::Prose,
            _ => commands.extend(line.split_whitespace().map(|name| (name, shape))),
        }
    }
    commands
});

/// `None` unless LaTeX has the command, with our meaning.
pub fn shape(name: &str) -> Option<CommandShape> {
    static SHAPES: LazyLock<FxHashMap<&str, CommandShape>> =
        LazyLock::new(|| COMMANDS.iter().copied().collect());
    SHAPES.get(name).copied()
}

/// The first of LaTeX's names for a character.
pub fn name_of(sign: char) -> Option<&'static str> {
    static NAMES: LazyLock<FxHashMap<char, &str>> = LazyLock::new(|| {
        let signs = COMMANDS.iter().rev().filter(|(_, shape)| *shape == CommandShape::Sign);
        signs.filter_map(|&(name, _)| Some((symbols::named(name)?.sign, name))).collect()
    });
    NAMES.get(&sign).copied()
}

/// LaTeX for one of our commonest commands that it lacks, such as `\R`.
pub fn equivalent(name: &str) -> Option<String> {
    match name {
        "N" | "Z" | "R" => Some(format!("\\mathbb{{{name}}}")),
        "sgn" | "erf" | "sech" | "csch" => Some(format!("\\operatorname{{{name}}}")),
        "lcm" => Some("\\operatorname*{lcm}".into()),
        "argmax" | "argmin" => Some(format!("\\operatorname*{{arg\\,{}}}", &name[3..])),
        "lt" => Some("<".into()),
        "gt" => Some(">".into()),
        _ => None,
    }
}

/// Whether an author's macro cannot have this name in LaTeX.
pub fn is_taken(name: &str) -> bool {
    static TAKEN: LazyLock<FxHashSet<&str>> = LazyLock::new(|| {
        let lines = include_str!("taken.txt").lines().filter(|line| !line.starts_with('#'));
        lines.flat_map(str::split_whitespace).collect()
    });

    let is_of_a_family =
        ["end", "if", "pdf", "text", "math"].iter().any(|own| name.starts_with(own))
            || (name.starts_with("the") && name.len() > 6);
    !name.bytes().all(|byte| byte.is_ascii_alphabetic())
        || is_of_a_family
        || TAKEN.contains(name)
        || shape(name).is_some()
}

/// Whether `\left` and its kin can take a character.
pub fn is_delimiter(sign: char) -> bool {
    "()[]{}|‖/\\⟨⟩⌊⌋⌈⌉↑↓↕⇑⇓⇕⟮⟯⎰⎱".contains(sign)
}
