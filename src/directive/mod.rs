//! The kinds of directive. A kind of figure is one file here and one line in [`Registry::default`].
//!
//! A kind returns data, never markup. Its declared parameters drive validation, suggestions and help.

pub mod call;
pub mod context;
pub mod custom;
mod equation;
pub mod figure;
mod form;
mod grid;
mod highlight;
mod kakuro;
mod magic;
pub mod prose;
mod solid;
mod sudoku;
mod tour;
mod transform;

use crate::base::diagnostic::Outcome;
use context::Context;
use figure::Draft;
use std::sync::Arc;

/// How a parameter's value is read.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Reading {
    Plain,
    Markdown,
    /// An expression that the figure's data comes from.
    Input,
    /// An expression that is evaluated once every figure has its data.
    Late,
    /// Such expressions, separated by commas.
    Claims,
}

#[derive(Debug, Clone, Copy)]
pub struct Parameter {
    pub name: &'static str,
    pub reading: Reading,
    pub help: &'static str,
}

const fn plain(name: &'static str, help: &'static str) -> Parameter {
    Parameter { name, reading: Reading::Plain, help }
}

const fn read_as(reading: Reading, name: &'static str, help: &'static str) -> Parameter {
    Parameter { name, reading, help }
}

pub const ID: Parameter = plain("id", "a name for references and expressions");
const CAPTION: Parameter = read_as(Reading::Markdown, "caption", "the caption, in Markdown");
const NUMBER: Parameter = plain("number", "pins the number, such as `7a`");
const BUDGET: Parameter = plain("budget", "the steps that its work may take");
const SEED: Parameter = plain("seed", "chooses among the possible results; the default is 0");

/// What every figure takes.
pub const FIGURE_PARAMETERS: [Parameter; 14] = [
    ID,
    CAPTION,
    plain("alt", "replaces the alt text that is made from the data"),
    NUMBER,
    read_as(Reading::Claims, "expect", "claims, separated by commas"),
    plain("show", "what to draw, separated by commas"),
    plain("highlight", "lines, cells and blocks to tint, separated by commas"),
    read_as(Reading::Late, "mark", "tints the cells of a list, or those where a grid is not 0"),
    read_as(Reading::Late, "differs", "tints the cells that differ from another grid"),
    read_as(
        Reading::Late,
        "mask",
        "shows only the cells of a list, or those where a grid is not 0",
    ),
    plain("first", "shows only the numbers up to this one"),
    plain(
        "transform",
        "turns, reflections, `reverse` and `renumber K`, applied in order; a Kakuro takes only `transpose`, and a solid only `mirror`",
    ),
    read_as(Reading::Input, "value", "draws the value of an expression"),
    BUDGET,
];

/// What every figure that reads an author's data takes.
pub const DATA_PARAMETERS: [Parameter; 4] = [
    plain("file", "the data file, relative to the chapter"),
    plain("sheet", "the sheet of a workbook"),
    plain("header", "whether the first row is headings, where that is unclear"),
    plain("decimal", "the decimal mark, `point` or `comma`, where that is unclear"),
];

pub type Construct = Arc<dyn Fn(&Context) -> Outcome<Draft> + Send + Sync>;

#[derive(Clone)]
pub enum Role {
    Figure {
        construct: Construct,
        /// The claim that it makes without being asked.
        claim: &'static str,
        /// Whether a call without `file=` or `value=` takes the block after it as data.
        needs_data: fn(&call::Call) -> bool,
    },
    Prose(prose::Prose),
}

#[derive(Clone)]
pub struct Kind {
    pub name: &'static str,
    pub summary: &'static str,
    pub parameters: Vec<Parameter>,
    pub role: Role,
}

impl Kind {
    fn figure(
        (name, summary): (&'static str, &'static str),
        parameters: &[Parameter],
        claim: &'static str,
        needs_data: fn(&call::Call) -> bool,
        construct: impl Fn(&Context) -> Outcome<Draft> + Send + Sync + 'static,
    ) -> Self {
        Self {
            name,
            summary,
            parameters: parameters.to_vec(),
            role: Role::Figure { construct: Arc::new(construct), claim, needs_data },
        }
    }

    pub fn is_figure(&self) -> bool {
        matches!(self.role, Role::Figure { .. })
    }

    pub fn prose(&self) -> Option<prose::Prose> {
        if let Role::Prose(prose) = self.role { Some(prose) } else { None }
    }

    /// Its own parameters, and those that it shares.
    pub fn accepted(&self) -> impl Iterator<Item = &Parameter> {
        let shared = FIGURE_PARAMETERS.iter().chain(&DATA_PARAMETERS);
        self.parameters.iter().chain(shared.filter(|_| self.is_figure()))
    }
}

#[derive(Clone)]
pub struct Registry {
    pub kinds: Vec<Arc<Kind>>,
}

impl Default for Registry {
    fn default() -> Self {
        let figures = [
            magic::kind(),
            grid::kind(),
            tour::kind(),
            form::kind(),
            solid::kind(),
            sudoku::kind(),
            kakuro::kind(),
            equation::kind(),
        ];
        Self { kinds: figures.into_iter().chain(prose::kinds()).map(Arc::new).collect() }
    }
}

impl Registry {
    pub fn get(&self, name: &str) -> Option<&Arc<Kind>> {
        self.kinds.iter().find(|kind| kind.name == name)
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.kinds.iter().map(|kind| kind.name).collect()
    }
}
