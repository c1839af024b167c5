//! Cells: fences that run. Each statement of one becomes a `let` or a `check` of its chapter.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::directive::Registry;
use crate::directive::argument::{Given, Givens};
use crate::directive::call::Call;
use crate::syntax::directive;
use crate::syntax::expression::{self, Expr, Form, Pattern, Statement, StatementForm};
use crate::syntax::markdown::blocks::{self, CellFence};
use crate::syntax::markdown::{Item, Node};

/// How a reader meets a cell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum CellDisplay {
    Shown,
    Folded,
    Hidden,
}

/// A fence whose statements have been read.
pub struct CodeCell {
    /// Where its fence starts.
    pub start: usize,
    pub display: CellDisplay,
    /// What a folded cell says that it holds.
    pub title: Option<String>,
    pub checks: Vec<CellCheck>,
}

/// A `check` of a cell.
pub struct CellCheck {
    /// Its place among the directives of the chapter.
    pub directive: usize,
    /// The line of the cell that it ends on, from 0.
    pub line: usize,
}

/// Gathers what the cells of one file define and claim.
pub struct CellReader<'a> {
    pub text: &'a str,
    pub registry: &'a Registry,
    /// The file's directives, which the statements join.
    pub calls: &'a mut Vec<Option<Call>>,
    /// The names that cells which could not be read seem to define.
    pub unreadable: &'a mut Vec<String>,
    pub problems: &'a mut Vec<Diagnostic>,
}

impl CellReader<'_> {
    /// Reads the cells of a chapter. Each claim gets a node before its cell, and each name one
    /// after it, as if it were a directive on a line of its own.
    pub fn read_chapter(&mut self, nodes: Vec<Node>) -> (Vec<Node>, Vec<CodeCell>) {
        self.problems.extend(blocks::swallowed_cells(&nodes));
        let fences = blocks::cell_fences(&nodes, self.text);
        if fences.is_empty() {
            return (nodes, Vec::new());
        }

        let mut cells = Vec::new();
        let mut all = Vec::new();
        let mut nodes = nodes.into_iter();
        let mut taken = 0;
        for fence in fences {
            all.extend(nodes.by_ref().take(fence.nodes.start - taken));
            taken = fence.nodes.end;

            let first = self.calls.len();
            let cell = self.read_fence(&fence);
            let (checks, names): (Vec<usize>, Vec<usize>) =
                (first..self.calls.len()).partition(|&index| {
                    self.calls[index].as_ref().is_some_and(|call| call.name.is_none())
                });

            let node = |index| Node { item: Item::Block(index), span: fence.start..fence.start };
            all.extend(checks.into_iter().map(node));
            all.extend(nodes.by_ref().take(fence.nodes.len()));
            all.extend(names.into_iter().map(node));
            cells.push(cell);
        }
        all.extend(nodes);
        (all, cells)
    }

    fn read_fence(&mut self, fence: &CellFence) -> CodeCell {
        let (display, mut arguments) = options(self.text, fence).unwrap_or_else(|error| {
            self.problems.push(error);
            (CellDisplay::Shown, Givens(Vec::new()))
        });

        let title = arguments.get("title").map(Given::text);
        arguments.0.retain(|argument| argument.key == "budget");

        let (code, offset) = (&fence.code.text, fence.code.offset);
        let first = self.calls.len();
        self.read_code(code, offset, &arguments);

        // The code starts with the line of its opening fence.
        let line_ends: Vec<usize> = code.match_indices('\n').map(|(at, _)| offset + at).collect();
        let check = |(directive, call): (usize, &Option<Call>)| {
            let call = call.as_ref().filter(|call| call.name.is_none())?;
            let line = line_ends.partition_point(|&end| end < call.span.end).saturating_sub(1);
            Some(CellCheck { directive, line })
        };
        let checks = self.calls.iter().enumerate().skip(first).filter_map(check).collect();
        CodeCell { start: fence.start, display, title, checks }
    }

    /// Reads the code of a cell, or a whole `.qd` file.
    pub fn read_code(&mut self, code: &str, offset: usize, arguments: &Givens) {
        let statements = expression::parse_cell(code, offset).unwrap_or_else(|error| {
            self.problems.push(error);
            self.unreadable.extend(code.lines().filter_map(seeming_name));
            Vec::new()
        });

        for statement in statements.into_iter().flat_map(one_name_each) {
            match self.as_call(statement, arguments) {
                Ok(call) => self.calls.push(Some(call)),
                Err(error) => self.problems.push(error),
            }
        }
    }

    fn as_call(&self, Statement { form, span }: Statement, arguments: &Givens) -> Outcome<Call> {
        let (kind, name, lead) = match form {
            StatementForm::Let(Pattern::Name(name, place), value) => {
                ("let", Some((name, place)), value)
            }
            StatementForm::Check(claim) => ("check", None, claim),
            other => return Err(misplaced(&other).at(span)),
        };

        let Some(kind) = self.registry.get(kind).filter(|kind| !kind.is_figure()) else {
            bail!(span => "this program has replaced `{kind}`, so it has no cells")
        };
        Ok(Call { name, lead: Some(lead), ..Call::new(kind, arguments.clone(), span)? })
    }
}

/// `let [a, b] = pair` becomes `let a = { let [a, b] = pair; a }`, and the same for `b`.
fn one_name_each(statement: Statement) -> Vec<Statement> {
    let StatementForm::Let(pattern @ Pattern::Items(..), _) = &statement.form else {
        return vec![statement];
    };

    let span = &statement.span;
    let of_name = |(name, place): (&String, &Span)| {
        let result = Expr { form: Form::Name(name.clone()), span: place.clone() };
        let result = Statement { form: StatementForm::Expression(result), span: place.clone() };
        let block = Expr { form: Form::Block(vec![statement.clone(), result]), span: span.clone() };

        let form = StatementForm::Let(Pattern::Name(name.clone(), place.clone()), block);
        Statement { form, span: span.clone() }
    };
    let names = pattern.names().into_iter().filter(|(name, _)| *name != "_");
    let each: Vec<Statement> = names.map(of_name).collect();
    if each.is_empty() { vec![statement] } else { each }
}

fn misplaced(statement: &StatementForm) -> Diagnostic {
    let help = match statement {
        StatementForm::Let(..) => "here a `let` must name something",
        StatementForm::Assign { .. } => "a cell's names never change; variables belong in a `fn`",
        StatementForm::Expression(_) => "write `check` before a claim, and print with `<<value>>`",
        _ => "put this in a `fn`, or in braces after `let name =`",
    };
    Diagnostic::error("a cell holds only `let`, `fn` and `check`").help(help)
}

/// What `{quadrille …}` asks for: the display, and all its options.
fn options(text: &str, fence: &CellFence) -> Outcome<(CellDisplay, Givens)> {
    const DISPLAYS: [(&str, CellDisplay); 3] = [
        ("code", CellDisplay::Shown),
        ("folded", CellDisplay::Folded),
        ("none", CellDisplay::Hidden),
    ];

    let Some(options) = fence.options.clone() else {
        let line = line_of(text, fence.start);
        bail!(line => "a cell opens with `{{quadrille}}`, and nothing after it");
    };
    let mut arguments: Vec<Given> =
        directive::arguments(text, options)?.into_iter().map(Given::from).collect();
    for argument in &mut arguments {
        // Quarto and R Markdown put commas between options.
        argument.raw.truncate(argument.raw.trim_end_matches(',').len());
        match argument.key.as_str() {
            "show" | "title" | "budget" => {}
            "" => bail!(argument.span => "a cell's options are `show=`, `title=` and `budget=`"),
            key => {
                let error =
                    Diagnostic::unknown("option of a cell", key, ["show", "title", "budget"]);
                return Err(error.at(argument.key_span.clone()));
            }
        }
    }

    let arguments = Givens(arguments);
    let display = arguments.choice("show", &DISPLAYS)?.unwrap_or(CellDisplay::Shown);
    if display != CellDisplay::Folded {
        arguments.forbid(&["title"], "to a cell that is not folded")?;
    }
    arguments.budget(1)?;
    Ok((display, arguments))
}

fn line_of(text: &str, start: usize) -> Span {
    start..start + text::split_while(&text[start..], |c| c != '\n').0.len()
}

/// The name that a line seems to define.
fn seeming_name(line: &str) -> Option<String> {
    let (keyword, rest) = line.trim_start().split_once(' ')?;
    let (name, _) = text::split_while(rest.trim_start(), |c| c.is_alphanumeric() || c == '_');
    matches!(keyword, "let" | "fn" | "def" | "function").then(|| name.into())
}
