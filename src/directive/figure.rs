//! What all figures share. First each is constructed; then, when all have data, each is marked and checked.

use super::call::Call;
use super::context::{Context, Memory, Surroundings};
use super::{Registry, Role, highlight, transform};
use crate::base::diagnostic::{Diagnostic, Locate, OrReport, Outcome, bail};
use crate::base::source::Span;
use crate::eval::{Checked, Evaluator, Value, names};
use crate::figure::{Figure, Marks, Show, Subject};
use crate::maths::budget::{Budget, DEFAULT_STEPS};
use crate::maths::matrix::Matrix;
use crate::maths::named;
use crate::syntax::directive::Argument;
use crate::syntax::expression;
use std::collections::BTreeSet;

#[derive(Debug, Clone)]
pub struct Search {
    /// The arguments that steer it. Snapshots hold this, so its wording must never change.
    pub description: String,
    /// Before any `transform=`.
    pub found: Subject,
}

/// A figure's data, before its marks and claims.
#[derive(Debug, Clone)]
pub struct Draft {
    pub subject: Subject,
    /// Claims that come with its name or its arguments, separated by commas. They are made before any `transform=`.
    pub held_to: String,
    pub checked: Vec<Checked>,
    /// Further properties that replace the kind's own claim when `expect=` names them.
    pub replaced_by: &'static [&'static str],
    pub origin: Option<String>,
    pub stand_in: bool,
    pub search: Option<Search>,
    /// The grid that its construction started from.
    pub first_stage: Option<Matrix>,
    /// Whether the kind's own claim is beside the point, as it is for a first stage.
    pub is_unfinished: bool,
}

impl Draft {
    pub fn new(subject: Subject) -> Self {
        let (held_to, checked, origin, search, first_stage) = Default::default();
        Self {
            subject,
            held_to,
            checked,
            replaced_by: &[],
            origin,
            stand_in: false,
            search,
            first_stage,
            is_unfinished: false,
        }
    }
}

/// Where a puzzle's solution goes.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SolutionPlace {
    Nowhere,
    Shown,
    Folded,
    End,
}

impl SolutionPlace {
    pub fn of(call: &Call) -> Outcome<Self> {
        let places = [
            ("none", Self::Nowhere),
            ("shown", Self::Shown),
            ("folded", Self::Folded),
            ("end", Self::End),
        ];
        let is_puzzle = matches!(call.kind.name, "sudoku" | "kakuro");
        Ok(if is_puzzle { call.choice("solution", &places)? } else { None }
            .unwrap_or(Self::Nowhere))
    }
}

pub struct Finished {
    pub figure: Figure,
    pub claims: Vec<Checked>,
    pub origin: Option<String>,
    pub search: Option<Search>,
}

/// Searches get more steps than claims do. A magic tour of an allowed order always comes, given enough.
fn usual_steps(call: &Call) -> u64 {
    match call.kind.name {
        "tour" if call.has("method") => 40 * DEFAULT_STEPS,
        "kakuro" => match call.size_and_name() {
            Ok((Some(size), _)) if size.rows * size.columns > 225 => 80 * DEFAULT_STEPS,
            Ok((Some(_), _)) => 8 * DEFAULT_STEPS,
            _ => DEFAULT_STEPS,
        },
        _ => DEFAULT_STEPS,
    }
}

pub fn construct(
    call: &Call,
    surroundings: &dyn Surroundings,
    memory: Memory,
    warnings: &mut Vec<Diagnostic>,
) -> Outcome<Draft> {
    let context = Context {
        call,
        surroundings,
        budget: &call.budget(usual_steps(call))?,
        memory,
        warnings: Default::default(),
    };
    let draft = draft(&context).at(&call.span);
    warnings.extend(context.warnings.take());
    draft
}

/// A kind used as a function in an expression. It makes no claim of its own there.
pub fn as_function(
    registry: &Registry,
    (kind, arguments, span): (&str, Vec<Argument>, Span),
    surroundings: &dyn Surroundings,
    budget: &Budget,
) -> Outcome<Value> {
    let Some(kind) = registry.get(kind) else { bail!("`{kind}` is not a kind of figure") };
    let call = Call::new(kind, arguments, span)?;
    let drawing: Vec<&str> = super::FIGURE_PARAMETERS
        .iter()
        .map(|p| p.name)
        .filter(|name| *name != "transform")
        .collect();
    call.forbid(&drawing, "inside an expression")?;
    budget.spend(if call.has("file") { 5_000_000 } else { 0 })?;
    let context = Context {
        call: &call,
        surroundings,
        budget,
        memory: &|_| None,
        warnings: Default::default(),
    };
    let value = Value::of(&draft(&context)?.subject)
        .ok_or_else(|| Diagnostic::error("an equation is not a value"));
    // A guessed encoding or a wrong size has nowhere to go as a warning, and must not pass in silence.
    context.warnings.take().pop().map_or(value, |warning| {
        Err(warning.with_severity(crate::base::diagnostic::Severity::Error))
    })
}

fn draft(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let Role::Figure { construct, .. } = &call.kind.role else {
        bail!("`{}` is not a figure", call.kind.name)
    };
    let mut draft = match call.expression("value") {
        Some(expression) => from_value(context, expression)?,
        None => construct(context)?,
    };
    draft.checked.extend(
        check_implied(&draft.held_to, &draft.subject, context.surroundings, context.budget)
            .at(&call.span)?,
    );
    if let Some(transform) = call.get("transform") {
        draft.subject = transform::apply(draft.subject, transform, context)?;
        draft
            .checked
            .iter_mut()
            .for_each(|claim| claim.text.insert_str(0, "before the transform: "));
        draft.first_stage = None;
    }
    Ok(draft)
}

fn from_value(context: &Context, expression: &expression::Expr) -> Outcome<Draft> {
    let call = context.call;
    let own: Vec<&str> = call
        .kind
        .parameters
        .iter()
        .map(|p| p.name)
        .filter(|name| *name != "solution" || call.kind.name == "solid")
        .collect();
    call.forbid(&[&own[..], &["file"]].concat(), "beside `value=`")?;
    if let Some(extra) = call.positional().next() {
        bail!(extra.span => "a figure with `value=` takes its size from the value");
    }
    let value = context.evaluator().evaluate(expression)?;
    let value = if let Value::List(_) = value {
        context.evaluator().apply("grid", &[value]).at(&expression.span)?
    } else {
        value
    };
    let subject = value.subject().filter(|subject| match subject {
        Subject::Solid(_) => call.kind.name == "solid",
        Subject::Puzzle(puzzle) => call.kind.name == puzzle.name(),
        _ => !matches!(call.kind.name, "solid" | "sudoku" | "kakuro" | "equation"),
    });
    let subject = subject.ok_or_else(|| {
        Diagnostic::error(format!("`{}` cannot draw {}", call.kind.name, value.kind()))
            .at(expression.span.clone())
    })?;
    // A stand-in says what it is however it comes to be drawn.
    Ok(Draft {
        stand_in: matches!(&subject, Subject::Grid(matrix) if named::is_copy_of_stand_in(matrix)),
        ..Draft::new(subject)
    })
}

/// Checks claims that the author did not write, so their errors have no place of their own.
fn check_implied(
    claims: &str,
    subject: &Subject,
    surroundings: &dyn Surroundings,
    budget: &Budget,
) -> Outcome<Vec<Checked>> {
    if claims.is_empty() {
        return Ok(Vec::new());
    }
    let evaluator = Evaluator::new(claims, surroundings, budget).about(Value::of(subject));
    let checked = expression::parse_list(claims, 0)
        .and_then(|claims| claims.iter().map(|claim| evaluator.check(claim)).collect());
    checked.map_err(Diagnostic::unplaced)
}

/// Adds marks and checks claims. Every false claim goes into `problems`.
pub fn finish(
    call: &Call,
    draft: Draft,
    surroundings: &dyn Surroundings,
    problems: &mut Vec<Diagnostic>,
) -> Option<Finished> {
    let Role::Figure { claim: own, .. } = call.kind.role else { return None };
    let (budget, before) = (call.budget(DEFAULT_STEPS).report(problems)?, problems.len());
    let evaluator = Evaluator::new(&surroundings.source().text, surroundings, &budget)
        .about(Value::of(&draft.subject));
    let is_named = |property: &&str| call.claims().any(|claim| names::mentions(claim, property));
    let mut claims = Vec::new();
    if !draft.is_unfinished && ![own].iter().chain(draft.replaced_by).any(is_named) {
        let way_out = |error: Diagnostic| {
            error.or_help(format!("to show a figure that fails, write `expect=\"not {own}\"`"))
        };
        let checked = check_implied(own, &draft.subject, surroundings, &budget)
            .map_err(way_out)
            .at(&call.span);
        claims.extend(checked.report(problems).into_iter().flatten());
    }
    let asked: Vec<Checked> =
        call.claims().filter_map(|claim| evaluator.check(claim).report(problems)).collect();
    for claim in draft.checked.iter().cloned().chain(asked) {
        if !claims.iter().any(|earlier: &Checked| earlier.text == claim.text) {
            claims.push(claim);
        }
    }
    let marks = marks(call, &draft, &evaluator).at(&call.span).report(problems)?;
    let figure = Figure { kind: call.kind.name.into(), subject: draft.subject, marks };
    let is_true = problems.len() == before;
    problems.extend(undrawn(call, &figure));
    is_true.then_some(Finished { figure, claims, origin: draft.origin, search: draft.search })
}

/// A warning for marks that the author asked for, and that a grid is too large to show.
fn undrawn(call: &Call, figure: &Figure) -> Option<Diagnostic> {
    let argument = call.get("show").filter(|_| !crate::draw::is_readable(figure.subject.size()))?;
    let lost =
        [Show::Sums, Show::Coordinates].into_iter().find(|&show| figure.marks.shows(show))?;
    Some(
        Diagnostic::warning(format!("this grid is too large to be drawn with its {}", lost.name()))
            .at(argument.span.clone()),
    )
}

fn shows(call: &Call, subject: &Subject) -> Outcome<BTreeSet<Show>> {
    let applies = |show: Show| match subject {
        Subject::Grid(_) => !matches!(show, Show::Solution | Show::Flat),
        Subject::Solid(_) => show == Show::Flat,
        Subject::Puzzle(_) => show == Show::Solution,
        Subject::Equation(_) => false,
    };
    let options: Vec<(&str, Show)> =
        Show::ALL.into_iter().filter(|&(_, show)| applies(show)).collect();
    let mut show: BTreeSet<Show> = call.choices("show", &options)?.into_iter().flatten().collect();
    let place = call.get("show").map_or(&call.span, |argument| &argument.span);
    match subject {
        Subject::Grid(matrix) => {
            let lines =
                [Show::Path, Show::Strands, Show::Arrows].iter().any(|line| show.contains(line));
            let has_route = || {
                matrix
                    .small()
                    .is_some_and(|board| crate::maths::check::square::normal(board).is_ok())
            };
            if (lines || call.has("first")) && !has_route() {
                bail!(place => "a path, arrows and `first=` need a grid that holds each of 1 to {} once", matrix.area());
            }
            if show.contains(&Show::Sums) || show.contains(&Show::Heat) {
                matrix.small().map_or_else(|| matrix.scalars().map(drop), |_| Ok(())).at(place)?;
            }
            if ![Show::Path, Show::Strands, Show::Numbers, Show::Heat]
                .iter()
                .any(|main| show.contains(main))
            {
                show.insert(Show::Numbers);
                show.extend(
                    (call.kind.name == "tour" && !lines && has_route()).then_some(Show::Path),
                );
            }
        }
        Subject::Puzzle(_) => show
            .extend((SolutionPlace::of(call)? == SolutionPlace::Shown).then_some(Show::Solution)),
        _ => {}
    }
    Ok(show)
}

fn marks(call: &Call, draft: &Draft, evaluator: &Evaluator) -> Outcome<Marks> {
    match draft.subject {
        Subject::Grid(_) => {}
        Subject::Puzzle(_) => call.forbid(&["differs", "mask", "first"], "to a puzzle")?,
        Subject::Solid(_) => call.forbid(&["differs", "mask", "first", "mark"], "to a solid")?,
        Subject::Equation(_) => {
            call.forbid(&["differs", "mask", "first", "mark", "highlight"], "to an equation")?
        }
    }
    Ok(Marks {
        show: shows(call, &draft.subject)?,
        highlights: highlight::highlights(call, draft, evaluator)?,
        hidden: highlight::hidden(call, &draft.subject, evaluator)?,
        first: call.count("first", 1)?,
        stand_in: draft.stand_in,
    })
}
