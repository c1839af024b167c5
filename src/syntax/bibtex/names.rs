//! Splits a list of names, and each name into its parts, by BibTeX's rules.

use super::braces::{command, group};
use super::commands::{self, TextCommand};
use super::markup::{FieldText, plain_words};

/// One name. Its parts are still TeX.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct NameParts {
    pub given: String,
    /// With any particle, such as "van der".
    pub family: String,
    /// Such as "Jr.".
    pub suffix: String,
    /// Whether it has more commas than a name can, so that it is probably several.
    pub has_extra_commas: bool,
}

/// The names in a field such as `author`.
pub fn split_names(field: &str) -> Vec<NameParts> {
    let words = words(field);
    let names = words.split(|word| word.eq_ignore_ascii_case("and"));

    let parts = names.filter_map(|name| {
        // A comma at either end, as in "Roe, and Doe", says nothing.
        let start = name.iter().position(|word| *word != ",")?;
        let end = name.iter().rposition(|word| *word != ",")?;
        let sections: Vec<&[&str]> = name[start..=end].split(|word| *word == ",").collect();
        Some(labelled(&sections).unwrap_or_else(|| by_commas(&sections)))
    });
    parts.collect()
}

/// Words and commas. Spaces and ties part words, except in braces.
fn words(field: &str) -> Vec<&str> {
    let mut words = Vec::new();
    let mut start = 0;
    let mut rest = field;

    while let Some(c) = rest.chars().next() {
        let at = field.len() - rest.len();
        rest = after_unbroken(rest);

        if c.is_whitespace() || c == '~' || c == ',' || field[at..].starts_with("\\ ") {
            words.push(&field[start..at]);
            words.extend((c == ',').then_some(","));
            start = field.len() - rest.len();
        }
    }

    words.push(&field[start..]);
    words.retain(|word| !word.is_empty());
    words
}

/// What follows a group, a command or a character.
fn after_unbroken(text: &str) -> &str {
    if let Some((_, rest)) = group(text) {
        return rest;
    }
    let Some((name, rest)) = command(text) else { return &text[text.ceil_char_boundary(1)..] };

    // The space in `Fran\c cois` or `Bj\o rn` only ends the command.
    let is_accent = matches!(commands::lookup(name), Some(TextCommand::Accent(_)));
    let word_goes_on = rest.starts_with(char::is_lowercase)
        && !rest.strip_prefix("and").is_some_and(|after| after.starts_with(char::is_whitespace));
    if is_accent || word_goes_on { rest } else { &text[name.len() + 1..] }
}

/// Biber's `given=Ann, family=Roe`.
fn labelled(sections: &[&[&str]]) -> Option<NameParts> {
    let sections: Vec<String> = sections.iter().map(|words| words.join(" ")).collect();
    let part = |wanted: &str| {
        let mut pairs = sections.iter().filter_map(|section| section.split_once('='));
        pairs.find(|(key, _)| key.trim() == wanted).map(|(_, value)| value.trim().to_string())
    };

    let family = part("family")?;
    Some(NameParts {
        given: part("given").unwrap_or_default(),
        family: part("prefix").map_or(family.clone(), |prefix| format!("{{{prefix}}} {family}")),
        suffix: part("suffix").unwrap_or_default(),
        has_extra_commas: false,
    })
}

/// "First von Last", "von Last, First" or "von Last, Jr, First".
fn by_commas(sections: &[&[&str]]) -> NameParts {
    let (given, family, suffix): (String, &[&str], &[&str]) = match *sections {
        [] => return NameParts::default(),
        [words] => {
            let last = words.len() - 1;
            let first_of_family = words[..last].iter().position(|word| is_particle(word));
            let (given, family) = words.split_at(first_of_family.unwrap_or(last));
            (joined(given), family, &[])
        }
        [family, given] => (joined(given), family, &[]),
        [family, suffix, ref given @ ..] => {
            let given: Vec<String> = given.iter().map(|words| joined(words)).collect();
            (given.join(", "), family, suffix)
        }
    };

    let has_extra_commas = sections.len() > 3;
    NameParts { given, family: joined(family), suffix: joined(suffix), has_extra_commas }
}

/// The empty group keeps the space from being lost after a command, as in `Micha\l Roe`.
fn joined(words: &[&str]) -> String {
    words.join("{} ")
}

/// Whether a word starts with a small letter. Braces hide its case, unless they hold a command.
fn is_particle(word: &str) -> bool {
    if word.starts_with('{') && !word.starts_with("{\\") {
        return false;
    }

    let pieces = FieldText::read(word).unwrap_or_default().pieces;
    let letters = plain_words(&pieces, &mut |_| String::new());
    letters.chars().find(|c| c.is_alphabetic()).is_some_and(char::is_lowercase)
}
