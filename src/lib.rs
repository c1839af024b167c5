//! Quadrille turns Markdown chapters into an HTML book in which every figure and number is computed
//! and checked at build time. Most people use the `quadrille` command. The library is for programs
//! that build books themselves, or that add a [`Kind`] of figure.
//!
//! ```no_run
//! use quadrille::{Kind, Quadrille};
//!
//! let shift = Kind::new("shift", "Each row is the last one moved along", |arguments| {
//!     let n = arguments.size()?.0 as i64;
//!     Ok((0..n).map(|r| (0..n).map(|c| (r + c) % n + 1).collect()).collect())
//! });
//! let quadrille = Quadrille::new().with_kind(shift.claims("latin"));
//! let report = quadrille.build("my-book", "my-book/output");
//! assert!(report.is_success());
//! ```

#![forbid(unsafe_code)]
#![warn(missing_docs)]

mod base;
mod book;
mod build;
#[cfg(test)]
mod cases;
mod cli;
mod directive;
mod document;
mod eval;
mod export;
mod figure;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod fuzzing;
mod guard;
mod kinds;
mod library;
mod maths;
mod output;
mod render;
mod scene;
mod script;
mod serve;
mod syntax;

pub use base::diagnostic::Diagnostic;
pub use kinds::custom::{Arguments, Kind};

use base::diagnostic::OrReport;
use base::parallel::in_pool;
use directive::Registry;
use std::path::Path;
use std::process::ExitCode;

/// Quadrille with its kinds of directive.
#[derive(Clone)]
pub struct Quadrille {
    registry: Registry,
}

impl Default for Quadrille {
    fn default() -> Self {
        Self { registry: kinds::registry() }
    }
}

/// What a build or check found.
#[derive(Debug)]
pub struct Report {
    diagnostics: Vec<Diagnostic>,
}

impl Report {
    /// Whether there were no errors. There may have been warnings.
    pub fn is_success(&self) -> bool {
        !build::has_errors(&self.diagnostics)
    }

    /// Errors and warnings, in order of their places.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }
}

impl Quadrille {
    /// With the built-in kinds.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a kind of figure. It replaces any kind of the same name, so a later built-in cannot
    /// break a program.
    pub fn with_kind(mut self, kind: Kind) -> Self {
        self.registry.add(kind.0);
        self
    }

    /// Does what `quadrille build BOOK --output OUTPUT` does, and prints no messages.
    pub fn build(&self, book: impl AsRef<Path>, output: impl AsRef<Path>) -> Report {
        let (book, target) =
            (book.as_ref(), output::Target { folder: output.as_ref().into(), overwrite: false });
        report(|problems| {
            drop(build::build(book, &target, &self.registry, build::Policy::default(), problems))
        })
    }

    /// Does what `quadrille check BOOK` does, and prints no messages.
    pub fn check(&self, book: impl AsRef<Path>) -> Report {
        let book = book.as_ref();
        report(|problems| {
            drop(
                build::assemble(book, &self.registry, build::Policy::default(), problems)
                    .report(problems),
            )
        })
    }

    /// The whole command line, on this process's arguments.
    pub fn run(&self) -> ExitCode {
        in_pool(|| cli::run(&self.registry))
    }
}

fn report(work: impl FnOnce(&mut Vec<Diagnostic>) + Send) -> Report {
    let mut problems = Vec::new();
    in_pool(|| work(&mut problems));
    Report { diagnostics: build::tidy(problems) }
}
