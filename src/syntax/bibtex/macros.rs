//! The macros that `@preamble` defines, and their expansion in a field.

use super::braces::{argument, command, group, option};
use super::commands;
use crate::base::diagnostic::Outcome;
use std::collections::HashMap;
use std::sync::Arc;

/// The macros of all the preambles of a book.
#[derive(Default)]
pub struct PreambleMacros(HashMap<String, Arc<PreambleMacro>>);

#[derive(Default)]
struct PreambleMacro {
    parameters: usize,
    /// Of the first parameter, if that is optional.
    default: Option<String>,
    body: String,
}

impl PreambleMacros {
    /// Learns the definitions in a preamble, and passes over the rest of it.
    pub fn learn(&mut self, mut preamble: &str) {
        while let Some((definer, rest)) =
            preamble.find('\\').and_then(|at| command(&preamble[at..]))
        {
            preamble = self.define(definer, rest.trim_start_matches('*')).unwrap_or(rest);
        }
    }

    /// Reads what follows a command, if that is one which defines another.
    fn define<'a>(&mut self, definer: &str, text: &'a str) -> Option<&'a str> {
        let read = match definer {
            "newcommand" | "renewcommand" | "providecommand" | "DeclareRobustCommand" => of_latex,
            "def" | "gdef" | "edef" | "xdef" => of_tex,
            "DeclareMathOperator" => of_operator,
            "let" => of_alias,
            _ => return None,
        };

        let (name, rest) = argument(text);
        let Some((name, _)) = command(name.trim()) else { return Some(rest) };
        let Some((definition, rest)) = read(rest) else { return Some(rest) };

        // An alias keeps the meaning that the other name has now.
        let other = command(&definition.body).filter(|_| definer == "let");
        let aliased = other.and_then(|(other, _)| self.0.get(other).cloned());
        if definer != "providecommand" || !self.0.contains_key(name) {
            self.0.insert(name.into(), aliased.unwrap_or_else(|| Arc::new(definition)));
        }
        Some(rest)
    }

    /// A field without these macros. `spend` is told of all the text that they make, and may
    /// refuse it.
    pub fn expand(
        &self,
        field: &str,
        spend: &mut dyn FnMut(usize) -> Outcome<()>,
    ) -> Outcome<String> {
        let mut expanded = String::new();
        let mut is_maths = false;

        // What is still to be read is `pending[at..]`.
        let mut pending = field.to_string();
        let mut at = 0;

        while let Some(offset) = pending[at..].find(['\\', '$']) {
            expanded.push_str(&pending[at..at + offset]);
            at += offset;

            let (name, rest) = command(&pending[at..]).unwrap_or(("$", &pending[at + 1..]));
            is_maths ^= pending[at..].starts_with('$') || matches!(name, "(" | ")");

            // A preamble builds the likes of `\polhk` from boxes, and we have the real letters.
            let is_ours = !is_maths && commands::lookup(name).is_some();
            let Some(own) = self.0.get(name).filter(|_| !is_ours && name != "$") else {
                let end = pending.len() - rest.len();
                expanded.push_str(&pending[at..end]);
                at = end;
                continue;
            };

            let (replacement, rest) = own.applied(rest, spend).map_err(|error| {
                error.label(format!("`\\{name}` uses itself, or makes too much text"))
            })?;
            end_command(&mut expanded);

            // Writing over what has been read saves moving the rest, while there is room.
            let end = pending.len() - rest.len();
            at = pending.floor_char_boundary(end.saturating_sub(replacement.len()));
            let padding = (end - at).saturating_sub(replacement.len());
            pending.replace_range(at..end, &(" ".repeat(padding) + &replacement));
            at += padding;
        }
        Ok(expanded + &pending[at..])
    }
}

impl PreambleMacro {
    /// Its body with the arguments that start some text, and the rest of that text.
    fn applied<'a>(
        &'a self,
        mut text: &'a str,
        spend: &mut dyn FnMut(usize) -> Outcome<()>,
    ) -> Outcome<(String, &'a str)> {
        let mut arguments = Vec::new();
        for k in 0..self.parameters {
            let (found, rest) = match &self.default {
                Some(default) if k == 0 => option(text).unwrap_or((default, text)),
                _ => argument(text),
            };
            arguments.push(found);
            text = rest;
        }

        spend(self.body.len() + 1)?;
        let mut pieces = self.body.split('#');
        let mut replacement = String::from(pieces.next().unwrap_or(""));
        for piece in pieces {
            let number = piece.get(..1).and_then(|digit| digit.parse::<usize>().ok());
            match number.and_then(|number| arguments.get(number.checked_sub(1)?)) {
                Some(found) if !replacement.ends_with('\\') => {
                    spend(found.len())?;
                    for part in [found, &piece[1..]] {
                        end_command(&mut replacement);
                        replacement.push_str(part);
                    }
                }
                _ => replacement.extend(["#", piece]),
            }
        }

        end_command(&mut replacement);
        Ok((replacement, text))
    }
}

/// Keeps a command at the end of some text from running into letters that are added to it.
fn end_command(text: &mut String) {
    const LONGEST_NAME: usize = 100;

    let tail = &text[text.ceil_char_boundary(text.len().saturating_sub(LONGEST_NAME))..];
    let before = tail.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    if before.len() < tail.len() && before.ends_with('\\') {
        text.push(' ');
    }
}

type MacroAndRest<'a> = Option<(PreambleMacro, &'a str)>;

/// `[2][default]{body}`.
fn of_latex(text: &str) -> MacroAndRest<'_> {
    let (count, rest) = option(text).unwrap_or(("0", text));
    let (default, rest) = option(rest).map_or((None, rest), |(own, rest)| (Some(own.into()), rest));
    let (body, rest) = argument(rest);

    let parameters = count.trim().parse().unwrap_or(0).min(9);
    Some((PreambleMacro { parameters, default, body: body.into() }, rest))
}

/// `#1#2{body}`. Parameters with delimiters are not understood.
fn of_tex(text: &str) -> MacroAndRest<'_> {
    let rest = text.trim_start_matches(|c: char| c == '#' || c.is_ascii_digit());
    let parameters = text[..text.len() - rest.len()].matches('#').count().min(9);
    let (body, rest) = group(rest.trim_start())?;
    Some((PreambleMacro { parameters, default: None, body: body.into() }, rest))
}

fn of_operator(text: &str) -> MacroAndRest<'_> {
    let (name, rest) = argument(text);
    let body = format!("\\operatorname{{{name}}}");
    Some((PreambleMacro { body, ..PreambleMacro::default() }, rest))
}

fn of_alias(text: &str) -> MacroAndRest<'_> {
    let (other, rest) = argument(text.trim_start_matches('='));
    Some((PreambleMacro { body: other.into(), ..PreambleMacro::default() }, rest))
}
