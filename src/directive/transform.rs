//! `transform=`: turns and reflections, and a tour's other numberings.

use super::context::Context;
use super::sudoku::puzzle_subject;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome};
use crate::eval::Value;
use crate::figure::Subject;
use crate::maths::grid::Symmetry;
use crate::syntax::directive::Argument;

pub fn apply(subject: Subject, transform: &Argument, context: &Context) -> Outcome<Subject> {
    let steps = transform.word();
    let steps = steps.trim_start_matches('(').split([',', '[', ']']).map(str::trim);
    steps
        .filter(|step| !step.is_empty())
        .try_fold(subject, |subject, step| one_step(&subject, step, context))
        .at(&transform.span)
}

fn one_step(subject: &Subject, step: &str, context: &Context) -> Outcome<Subject> {
    let (name, count) = step
        .strip_prefix("renumber")
        .map_or((step, ""), |rest| ("renumber", rest.trim_matches([' ', ':', '(', ')', '-'])));
    let name = name.replace(['-', ' ', ')'], "");
    let known = Symmetry::ALL.iter().map(|(name, _)| *name).chain(["reverse", "renumber"]);
    let refused = || {
        Diagnostic::error(format!("this `{}` cannot take the transform `{step}`", context.call.kind.name))
            .help("a Sudoku takes any turn or reflection, a Kakuro takes `transpose`, and a solid takes `mirror`")
    };
    let name = match subject {
        Subject::Solid(_) if name == "mirror" => "mirror_image",
        Subject::Grid(_) if known.clone().any(|known| known == name) => &name,
        Subject::Grid(_) => return Err(Diagnostic::unknown("transform", step, known)),
        Subject::Puzzle(puzzle) => {
            return Symmetry::named(&name)
                .and_then(|symmetry| puzzle.turned(symmetry))
                .map(puzzle_subject)
                .ok_or_else(refused);
        }
        _ => return Err(refused()),
    };
    let mut arguments: Vec<Value> = Value::of(subject).into_iter().collect();
    if name == "renumber" {
        let start = count.parse::<i64>();
        arguments.push(
            start
                .map_err(|_| {
                    Diagnostic::error("write the number to start from, as in `renumber 17`")
                })?
                .into(),
        );
    }
    Ok(context.evaluator().apply(name, &arguments)?.subject().unwrap_or_else(|| subject.clone()))
}
