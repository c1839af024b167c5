//! TeX to MathML, which browsers set themselves with the bundled font.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::document::{Document, TexFormula, TexMacro};
use crate::syntax::expression::MAX_NESTING;
use math_core::{LatexToMathML, MathCoreConfig, MathDisplay};
use std::collections::HashMap;

/// The most that a formula may grow to when its macros are expanded.
const MAX_EXPANSION: usize = 300_000;

/// Converts the formulas of one book, with its macros.
pub struct MathsConverter {
    converter: LatexToMathML,
    growth: HashMap<String, MacroGrowth>,
}

/// How much a macro can add to a formula.
#[derive(Clone, Copy)]
struct MacroGrowth {
    /// Of its body.
    length: usize,
    /// The most times that it repeats an argument.
    repeats: usize,
}

impl MacroGrowth {
    const NONE: Self = Self { length: 0, repeats: 1 };

    fn of(body: &str) -> Self {
        let uses = (1..=9).map(|argument| body.matches(&format!("#{argument}")).count());
        Self { length: body.len(), repeats: uses.fold(1, usize::max) }
    }
}

impl MathsConverter {
    /// A macro with bad TeX goes into `problems`, and is left out.
    pub fn new(document: &Document, problems: &mut Vec<Diagnostic>) -> Self {
        let mut macros: Vec<&TexMacro> = document.macros.iter().collect();
        let growth =
            macros.iter().map(|own| (own.name.into(), MacroGrowth::of(own.body))).collect();

        loop {
            let definitions = macros.iter().map(|own| (own.name.into(), own.body.into())).collect();
            let config = MathCoreConfig { macros: definitions, ..MathCoreConfig::default() };
            let (error, index, _) = match LatexToMathML::new(config) {
                Ok(converter) => return Self { converter, growth },
                Err(failure) => failure,
            };

            let TexMacro { name, span, .. } = macros.remove(index);
            let message = format!("bad TeX in the macro `{name}`: {}", error.error_message());
            let error = Diagnostic::error(message).at(span.clone());
            problems.push(match document.settings {
                Some(source) => error.within(source),
                None => error,
            });
        }
    }

    /// A formula's `<math>` element. An error has a span if it is in the author's own TeX.
    pub fn convert(&self, formula: &TexFormula) -> Outcome<String> {
        self.admit(&formula.tex)?;

        let tex = without_own_numbers(&formula.tex);
        let mode = if formula.is_display { MathDisplay::Block } else { MathDisplay::Inline };
        let error = match self.converter.convert_with_local_state(&tex, mode) {
            Ok(converted) => return Ok(converted.mathml),
            Err(error) => error,
        };

        let message = format!("bad TeX: {}", error.error_message().trim_end_matches('.'));
        let help = "write `\\$` for a dollar sign; define macros under `[macros]` in `book.toml`";
        let bad = Diagnostic::error(message).help(help);

        let is_exact = error.0.end <= formula.exact && tex.len() == formula.tex.len();
        let offset = formula.span.start;
        Err(if is_exact { bad.at(offset + error.0.start..offset + error.0.end) } else { bad })
    }

    /// Refuses what would overflow the converter's stack or memory.
    fn admit(&self, tex: &str) -> Outcome<()> {
        // For each open brace, how many times macros will repeat what is in it.
        let mut open: Vec<usize> = vec![1];
        let mut last_command = MacroGrowth::NONE;
        let mut size = 0usize;

        for (at, c) in tex.char_indices() {
            let times = open[open.len() - 1];
            match c {
                '{' => open.push(times.saturating_mul(last_command.repeats)),
                '}' if open.len() > 1 => open.truncate(open.len() - 1),
                '\\' => {
                    last_command = self.growth_of(&tex[at + 1..]);
                    size = size.saturating_add(times.saturating_mul(last_command.length));
                }
                _ => {}
            }

            size = size.saturating_add(times);
            if open.len() > MAX_NESTING || size > MAX_EXPANSION {
                bail!(
                    "this formula is past the limits of {MAX_NESTING} nested braces and \
                     {MAX_EXPANSION} bytes with macros expanded"
                );
            }
        }
        Ok(())
    }

    /// The growth of the command whose name starts some TeX.
    fn growth_of(&self, tex: &str) -> MacroGrowth {
        let name = tex.split(|c: char| !c.is_ascii_alphabetic()).next().unwrap_or("");
        self.growth.get(name).copied().unwrap_or(MacroGrowth::NONE)
    }
}

/// Stars the environments that the converter would number itself, from 1 each time.
fn without_own_numbers(tex: &str) -> String {
    let mut starred = tex.to_string();
    for name in ["equation", "align", "gather", "multline"] {
        if tex.contains(&format!("\\begin{{{name}}}")) {
            starred = starred.replace(&format!("{{{name}}}"), &format!("{{{name}*}}"));
        }
    }
    starred
}
