//! Which values in a formula need brackets.

use super::first_words::had_brackets;
use super::settings::Settings;

/// For each value, whether it would change its meaning among the pieces of TeX around it.
pub fn needed(pieces: &[String], values: &[&str], _settings: &Settings) -> Vec<bool> {
    let mut before = pieces[0].clone();
    let mut needed = Vec::new();
    for (k, value) in values.iter().enumerate() {
        let is_needed = had_brackets(&before, value, &pieces[k + 1..].join("<<"));
        let (open, close) = if is_needed { ("\\left(", "\\right)") } else { ("", "") };
        before += &format!("{{{open}{value}{close}}}{}", pieces[k + 1]);
        needed.push(is_needed);
    }
    needed
}
