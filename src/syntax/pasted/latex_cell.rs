//! One cell of a LaTeX table, as it would be typed.

use crate::base::text::{put, split_while};

/// Commands that only change how their argument looks.
#[rustfmt::skip]
const APPEARANCE: [&str; 13] = [
    "hline", "toprule", "midrule", "bottomrule",
    "textbf", "mathbf", "textit", "mathit", "mathrm", "text", "bf", "boldsymbol", "num",
];

/// In the order of Unicode, from α.
const GREEK: &str = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi \
                     omicron pi rho varsigma sigma tau upsilon phi chi psi omega";

/// No entry is this long in commands, and unclosed braces would make the work quadratic.
const TOO_MANY_COMMANDS: usize = 100;

/// Marks the two ends of a fraction until the braces are gone.
const EDGE: char = '\u{1}';

/// A cell without its typesetting. A command that might change the value is left, to be refused.
pub fn plain(cell: &str) -> String {
    let mut typed = String::new();
    let mut rest = cell;
    if cell.matches('\\').count() < TOO_MANY_COMMANDS {
        while let Some((before, command)) = rest.split_once('\\') {
            typed.push_str(before);
            rest = translate(command, &mut typed);
        }
    }
    typed.push_str(rest);

    with_fractions_apart(&typed.replace(['{', '}', '$', '~'], "")).trim().into()
}

/// Writes what the command after a backslash stands for, and returns the text that follows it.
fn translate<'a>(command: &'a str, typed: &mut String) -> &'a str {
    let (name, after) = split_while(command, |c| c.is_ascii_alphabetic());
    match name {
        "frac" | "tfrac" | "dfrac" => {
            let (top, after) = argument(after);
            let (bottom, after) = argument(after);
            put!(typed, "{EDGE}{}/{}{EDGE}", as_factor(top), as_factor(bottom));
            after
        }
        // Their argument is not part of the value.
        "cline" | "rowcolor" | "cellcolor" | "color" | "textcolor" | "phantom" => group(after).1,
        "" if after.starts_with([',', ';', '!', ' ', '(', ')']) => &after[1..],
        "" if after.starts_with('#') => after,
        "backslash" => {
            typed.push('\\');
            after.trim_start()
        }
        _ if APPEARANCE.contains(&name) => after,
        _ => {
            match character(name) {
                Some(character) => typed.push(character),
                None => put!(typed, "\\{name}"),
            }
            after
        }
    }
}

/// The sign or letter that a command names.
fn character(name: &str) -> Option<char> {
    if matches!(name, "cdot" | "times") {
        return Some('*');
    }
    GREEK.split(' ').zip('α'..).find(|(known, _)| *known == name).map(|(_, letter)| letter)
}

fn as_factor(part: &str) -> String {
    if part.chars().all(char::is_alphanumeric) { part.into() } else { format!("({part})") }
}

/// The inside of the braces that text starts with, and what follows them. Without such braces,
/// the inside is empty and all the text follows.
pub fn group(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, c) in text.char_indices() {
        match c {
            '{' => depth += 1,
            _ if depth == 0 => break,
            '}' if depth == 1 => return (&text[1..at], &text[at + 1..]),
            '}' => depth -= 1,
            _ => {}
        }
    }
    text.split_at(0)
}

/// A command's argument, which is a group or one character, and what follows it.
fn argument(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    if text.starts_with(|c: char| c.is_ascii_alphanumeric()) {
        text.split_at(1)
    } else {
        group(text)
    }
}

/// A letter beside a fraction multiplies it. After a digit or a stroke the command stays, to be
/// refused: `1\frac12` is not 11/2.
fn with_fractions_apart(cell: &str) -> String {
    let mut joined = String::new();
    for piece in cell.split(EDGE).map(str::trim).filter(|piece| !piece.is_empty()) {
        let last = joined.chars().next_back().unwrap_or(' ');
        let first = piece.chars().next().unwrap_or(' ');
        let ends_factor = last.is_alphanumeric() || last == ')';
        let starts_factor = first.is_alphanumeric() || first == '(';

        if last == '/' || (last.is_numeric() && first.is_numeric()) {
            joined.push_str("\\frac ");
        } else if ends_factor && starts_factor {
            joined.push('*');
        }
        joined.push_str(piece);
    }
    joined
}
