//! TeX to MathML, which browsers set themselves with the bundled font.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::book::settings::Settings;
use crate::syntax::expression::MAX_NESTING;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use std::collections::HashMap;

/// The most that a formula may grow to when its macros are expanded.
const MAX_EXPANSION: usize = 300_000;

pub struct Maths {
    converter: LatexToMathML,
    /// For each macro, its body's length and the most times that it repeats an argument.
    growth: HashMap<String, (usize, usize)>,
}

fn commands(tex: &str) -> impl Iterator<Item = &str> {
    tex.split('\\')
        .skip(1)
        .map(|rest| &rest[..rest.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(rest.len())])
}

impl Maths {
    pub fn new(settings: &Settings, problems: &mut Vec<Diagnostic>) -> Self {
        let mut macros: Vec<(String, String)> = settings
            .macros
            .iter()
            .map(|(name, body)| (name.trim_start_matches('\\').into(), body.get_ref().clone()))
            .collect();
        let mut bodies: Vec<_> = settings.macros.values().collect();
        let repeats = |body: &str| {
            (1..=9).map(|k| body.matches(&format!("#{k}")).count()).max().unwrap_or(0).max(1)
        };
        let growth =
            macros.iter().map(|(name, body)| (name.clone(), (body.len(), repeats(body)))).collect();
        loop {
            match LatexToMathML::new(MathCoreConfig {
                macros: macros.clone(),
                ..MathCoreConfig::default()
            }) {
                Ok(converter) => return Self { converter, growth },
                Err((error, index, _)) => {
                    let message = format!(
                        "bad TeX in the macro `{}`: {}",
                        macros.remove(index).0,
                        error.error_message()
                    );
                    problems
                        .push(settings.locate(bodies.remove(index), Diagnostic::error(message)));
                }
            }
        }
    }

    /// Refuses what would overflow the converter's stack or memory.
    fn admit(&self, tex: &str) -> Outcome<()> {
        let mut open = vec![1usize];
        let (mut size, mut pending) = (0usize, 1);
        for (at, c) in tex.char_indices() {
            let times = open[open.len() - 1];
            match c {
                '{' => open.push(times.saturating_mul(pending)),
                '}' if open.len() > 1 => drop(open.pop()),
                '\\' => {
                    let (length, repeats) = commands(&tex[at..])
                        .next()
                        .and_then(|name| self.growth.get(name))
                        .copied()
                        .unwrap_or((0, 1));
                    (size, pending) = (size.saturating_add(times.saturating_mul(length)), repeats);
                }
                _ => {}
            }
            size = size.saturating_add(times);
            if open.len() > MAX_NESTING || size > MAX_EXPANSION {
                return Err(Diagnostic::error(format!(
                    "this formula is past the limits of {MAX_NESTING} nested braces and {MAX_EXPANSION} bytes with macros expanded"
                )));
            }
        }
        Ok(())
    }

    /// An error's span counts from `offset`, as far as the TeX is `exact`ly the source.
    pub fn convert(
        &self,
        tex: &str,
        display: bool,
        offset: usize,
        exact: usize,
    ) -> Outcome<String> {
        self.admit(tex)?;
        // The converter would number these itself, from 1 each time.
        let numbered = ["equation", "align", "gather", "multline"]
            .into_iter()
            .filter(|name| tex.contains(&format!("\\begin{{{name}}}")));
        let starred = numbered.fold(tex.to_string(), |tex, name| {
            tex.replace(&format!("{{{name}}}"), &format!("{{{name}*}}"))
        });
        let mode = if display { MathDisplay::Block } else { MathDisplay::Inline };
        self.converter.convert_with_local_state(&starred, mode).map(|result| result.mathml).map_err(
            |error| {
                let bad = Diagnostic::error(format!(
                    "bad TeX: {}",
                    error.error_message().trim_end_matches('.')
                ));
                let bad = bad.help(
                    "write `\\$` for a dollar sign; define macros under `[macros]` in `book.toml`",
                );
                if error.0.end <= exact && starred.len() == tex.len() {
                    bad.at(offset + error.0.start..offset + error.0.end)
                } else {
                    bad
                }
            },
        )
    }
}
