//! `<<kakuro 11x13 digits=dozenal seed=1>>`, or `<<kakuro>>` and the puzzle.

use super::call::Call;
use super::context::Context;
use super::figure::Draft;
use super::sudoku::{SOLUTION, puzzle_subject};
use super::{Kind, SEED, plain};
use crate::base::diagnostic::{Outcome, bail};
use crate::maths::puzzle::{Puzzle, kakuro_maker};
use crate::syntax::pasted::{Data, kakuro as reader};

pub fn kind() -> Kind {
    let parameters = [
        plain("base", "from 10 to 16; totals are written in it"),
        plain("digits", "`decimal`, `dozenal` or `hex`, in place of `base`"),
        SEED,
        SOLUTION,
    ];
    Kind::figure(
        ("kakuro", "A Kakuro: composed, or the author's own"),
        &parameters,
        "unique",
        Call::is_bare,
        construct,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (size, name) = call.size_and_name()?;
    if let Some(name) = name {
        bail!(name.span => "a `kakuro` takes a size, `file=`, or data in a block after it");
    }
    let named = call
        .choice("digits", &[("decimal", 10), ("dozenal", 12), ("hex", 16), ("hexadecimal", 16)])?;
    let base = match (call.integer("base", 10..=16)?, named) {
        (Some(base), Some(named)) if base != named => bail!("`base=` and `digits=` disagree"),
        (base, named) => base.or(named).unwrap_or(10) as usize,
    };
    // A size leaves out the top and left border.
    let with_border = size.as_ref().map(|size| (size.rows + 1, size.columns + 1));
    let draft = match size.filter(|_| !context.has_data()) {
        Some(size) => {
            let seed = call.seed()?;
            let recall = |rows: &[String]| {
                let kakuro = reader::read(&Data::new(&rows.join("\n"), 0), base).ok();
                let puzzle = Puzzle::Kakuro(
                    kakuro.filter(|kakuro| Some(kakuro.cells.size()) == with_border)?,
                );
                (puzzle.unique(context.budget) == Ok(Ok(()))).then(|| puzzle_subject(puzzle))
            };
            let find = || {
                Ok(puzzle_subject(Puzzle::Kakuro(kakuro_maker::compose(
                    size.pair(),
                    base,
                    seed,
                    context.budget,
                )?)))
            };
            context.search(
                format!("kakuro {}x{} base={base} seed={seed}", size.rows, size.columns),
                recall,
                find,
            )?
        }
        None => {
            call.forbid(&["seed"], "to the author's own puzzle")?;
            let kakuro = context.read(|data| reader::read(data, base))?;
            if with_border.is_some_and(|size| size != kakuro.cells.size()) {
                bail!(
                    "without its top and left border, the data is {}×{}",
                    kakuro.cells.rows() - 1,
                    kakuro.cells.columns() - 1
                );
            }
            Draft::new(puzzle_subject(Puzzle::Kakuro(kakuro)))
        }
    };
    Ok(Draft { replaced_by: &["solutions"], ..draft })
}
