//! `<<kakuro 11x13 digits=dozenal seed=1>>`, or `<<kakuro>>` and the puzzle.

use super::functions::TOPIC;
use super::subject::{LABELS, countable, if_unique, subject};
use crate::base::diagnostic::{Outcome, bail};
use crate::directive::argument::{Givens, Size, is_oblong};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, SEED, find_choice};
use crate::eval::Value;
use crate::figure::Subject;
use crate::figure::stored::Stored;
use crate::maths::budget::DEFAULT_STEPS;
use crate::maths::puzzle::kakuro::Kakuro;
use crate::maths::puzzle::{Puzzle, kakuro_maker};
use crate::syntax::pasted::{Data, kakuro as reader};
use std::sync::Arc;

const BASES: [(&str, i64); 4] =
    [("decimal", 10), ("dozenal", 12), ("hex", 16), ("hexadecimal", 16)];

const PARAMETERS: &[Parameter] = &[
    Parameter::new("base", "from 10 to 16; totals are written in it"),
    Parameter::new("digits", "`decimal`, `dozenal` or `hex`, in place of `base`")
        .word(|word| find_choice(word, &BASES).is_some()),
    SEED,
];

/// The `kakuro` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt,
        claim: Some("unique"),
        wants_data: |given| DataWanted::unless_steered(given, &["seed"]),
        has_solution: true,
        usual_steps,
        is_word: is_oblong,
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, restore)
    };
    kind.named("kakuro", "A Kakuro: composed, or the author's own", PARAMETERS)
}

fn adopt(value: &Value) -> Option<Draft> {
    let puzzle @ Puzzle::Kakuro(_) = value.object()? else { return None };
    Some(countable(Draft::new(subject(puzzle.clone()))))
}

fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    let base =
        stored.setting("base", |base| base.parse().ok().filter(|base| (10..=16).contains(base)))?;
    Ok(subject(Puzzle::Kakuro(read_rows(&stored.rows, base)?)))
}

fn read_rows(rows: &[String], base: usize) -> Outcome<Kakuro> {
    reader::read(&Data::new(&rows.join("\n"), 0), base)
}

/// Composing takes more steps than a claim does.
fn usual_steps(given: &Givens) -> u64 {
    match given.size_and_name() {
        Ok((Some(size), _)) if size.rows * size.columns > 225 => 80 * DEFAULT_STEPS,
        Ok((Some(_), _)) => 8 * DEFAULT_STEPS,
        _ => DEFAULT_STEPS,
    }
}

fn construct(context: &Context) -> Outcome<Draft> {
    let arguments = context.arguments;
    let (size, name) = arguments.size_and_name()?;
    if let Some(name) = name {
        bail!(name.span => "a `kakuro` takes a size, `file=`, or data in a block after it");
    }

    let base = match (arguments.integer("base", 10..=16)?, arguments.choice("digits", &BASES)?) {
        (Some(base), Some(named)) if base != named => bail!("`base=` and `digits=` disagree"),
        (base, named) => base.or(named).unwrap_or(10) as usize,
    };
    let draft = match size {
        Some(size) if !context.has_data() => composed(context, &size, base)?,
        size => supplied(context, size, base)?,
    };
    Ok(countable(draft))
}

/// Its size leaves out the top and left border.
fn inner_size(kakuro: &Kakuro) -> (usize, usize) {
    (kakuro.cells.rows() - 1, kakuro.cells.columns() - 1)
}

fn supplied(context: &Context, size: Option<Size>, base: usize) -> Outcome<Draft> {
    context.arguments.forbid(&["seed"], "to the author's own puzzle")?;
    let kakuro = context.read(|data| reader::read(data, base))?;

    let (rows, columns) = inner_size(&kakuro);
    if size.is_some_and(|size| size.pair() != (rows, columns)) {
        bail!("without its top and left border, the data is {rows}×{columns}");
    }
    Ok(Draft::new(subject(Puzzle::Kakuro(kakuro))))
}

fn composed(context: &Context, size: &Size, base: usize) -> Outcome<Draft> {
    let seed = context.arguments.seed()?;
    let recall = |rows: &[String]| {
        let kakuro =
            read_rows(rows, base).ok().filter(|kakuro| inner_size(kakuro) == size.pair())?;
        if_unique(Puzzle::Kakuro(kakuro), context.budget)
    };
    let find = || {
        let kakuro = kakuro_maker::compose(size.pair(), base, seed, context.budget)?;
        Ok(subject(Puzzle::Kakuro(kakuro)))
    };

    let description = format!("kakuro {}x{} base={base} seed={seed}", size.rows, size.columns);
    context.search(description, recall, find)
}
