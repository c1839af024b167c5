//! What is kept track of while one formula is parsed.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::syntax::tex::face::MathFace;
use crate::syntax::tex::lexer::Sense;
use crate::syntax::tex::macros::Expander;
use crate::syntax::tex::tree::{MathLine, TexLabel};

/// Parses one formula.
pub struct TexParser<'a> {
    pub input: Expander<'a>,
    /// That of mathematics.
    pub face: MathFace,
    /// That of prose.
    pub text_face: MathFace,
    pub lines: Vec<MathLine>,
    /// The place in `lines` of the one that is being read.
    pub line: usize,
    pub references: Vec<TexLabel>,
}

/// What ends a row, besides the end of what holds it.
#[derive(Clone, Copy, PartialEq)]
pub enum RowKind {
    /// `\\` only breaks the line.
    Free,
    /// `\\` ends it.
    Cell,
    /// `\\` and `@` end it.
    DiagramCell,
}

impl TexParser<'_> {
    /// Takes the token that must end what was opened at `opening`.
    pub fn close(&mut self, wanted: &Sense, opening: std::ops::Range<usize>) -> Outcome<()> {
        match self.input.take()? {
            Some(found) if found == *wanted => Ok(()),
            Some(found) if found.is('&') || found.command().is_some() => {
                Err(self.misplaced(&found))
            }
            Some(_) | None => {
                self.input.last = opening;
                Err(self.input.fault(format!("this is never closed by `{}`", shown(wanted))))
            }
        }
    }

    /// The error for a token that ends something which is not open.
    pub fn misplaced(&self, found: &Sense) -> Diagnostic {
        if found.is('&') {
            let error = self.input.fault("`&` is outside any table");
            return error
                .help("write `\\&`, or put the lines in `\\begin{aligned}…\\end{aligned}`");
        }
        self.input.fault(format!("`{}` closes nothing that is open here", shown(found)))
    }
}

/// A token as its author wrote it.
pub fn shown(sense: &Sense) -> String {
    match sense.command().and_then(|name| name.split_once(' ')) {
        Some((mark, name)) if !mark.is_empty() => format!("\\{mark}{{{name}}}"),
        _ => sense.to_string(),
    }
}
