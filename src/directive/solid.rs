//! `<<solid octahedron solution=2>>`, `<<solid cuboctahedron total=30>>`, `<<solid compass label=nodes>>`.

use super::call::choose;
use super::context::Context;
use super::figure::Draft;
use super::{Kind, Reading, SEED, plain, read_as};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::figure::Subject;
use crate::maths::solid::shape::SolidShape;
use crate::maths::solid::{MAX_LABEL, Scheme, Solid, SolidPart};
use crate::syntax::pasted::Data;
use std::sync::Arc;

pub fn kind() -> Kind {
    let parameters = [
        plain("label", "what bears the numbers: `faces`, `vertices` (or `nodes`) or `edges`"),
        plain("around", "what the sums are taken around: `vertices`, `faces` or `circles`"),
        plain("total", "the sum; the default is each group's share of the whole"),
        read_as(Reading::Input, "numbers", "the list of numbers to use; the default is 1, 2, 3, …"),
        plain("solution", "which of the distinct labellings, from 1"),
        SEED,
        read_as(Reading::Input, "labels", "the author's labelling, as a list"),
    ];
    Kind::figure(
        ("solid", "A solid with numbers on it whose groups have equal sums"),
        &parameters,
        "magic",
        |_| false,
        construct,
    )
}

fn label(number: Option<i64>) -> Outcome<i64> {
    let in_range = number.filter(|n| (-MAX_LABEL..=MAX_LABEL).contains(n));
    in_range.ok_or_else(|| {
        Diagnostic::error(format!("a label is a whole number from -{MAX_LABEL} to {MAX_LABEL}"))
    })
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (None, Some(name)) = call.size_and_name()? else {
        bail!("a `solid` needs a name, as in `<<solid octahedron>>`")
    };
    let shape = choose(name, name.word().trim_start_matches("space-"), "solid", &SolidShape::ALL)?;
    let mut scheme = Scheme::new(
        shape,
        call.choice("label", &SolidPart::ALL)?,
        call.choice("around", &SolidPart::ALL)?,
    )?;
    scheme.total = call.integer("total", -64 * MAX_LABEL..=64 * MAX_LABEL)?;
    let (sites, parts) = (scheme.numbers.len(), scheme.label.name());
    let counted = |labels: Vec<i64>| match labels.len() {
        count if count == sites => Ok(labels),
        count => {
            bail!("the {} has {sites} {parts}, but there are {count} numbers here", shape.name())
        }
    };
    let list = |expression| {
        let value = context.evaluator().evaluate(expression)?;
        value
            .items()
            .and_then(|items| items.iter().map(|item| label(item.integer().ok())).collect())
            .and_then(counted)
            .at(&expression.span)
    };
    if let Some(expression) = call.expression("numbers") {
        scheme.numbers = list(expression)?;
        scheme.numbers.sort_unstable();
        if let Some(pair) = scheme.numbers.windows(2).find(|pair| pair[0] == pair[1]) {
            bail!(expression.span => "the numbers must all differ, but {} comes twice", pair[0]);
        }
    }
    let subject = |labels| Subject::Solid(Arc::new(Solid { scheme: scheme.clone(), labels }));
    if context.has_data() || call.has("labels") {
        call.forbid(&["solution", "seed"], "to the author's own labelling")?;
        let labels = call
            .expression("labels")
            .map_or_else(|| context.read(|data| counted(read(data, &scheme)?)), list)?;
        return Ok(Draft::new(subject(labels)));
    }
    let (place, seed) = (call.count("solution", 1)?, call.seed()?);
    let numbers =
        if call.has("numbers") { format!(" numbers={:?}", scheme.numbers) } else { String::new() };
    let total = scheme.total.map(|total| format!(" total={total}")).unwrap_or_default();
    let description = format!(
        "solid {} {parts} around {}{total}{numbers} seed={seed}",
        shape.name(),
        scheme.around.name()
    );
    let find = || Ok(subject(scheme.labelling(place.map(|k| k - 1), seed, context.budget)?));
    let recall = |rows: &[String]| {
        let labels: Vec<i64> = rows
            .concat()
            .split_whitespace()
            .map(|word| label(word.parse().ok()).ok())
            .collect::<Option<_>>()?;
        (labels.len() == sites
            && Solid { scheme: scheme.clone(), labels: labels.clone() }.magic().is_ok())
        .then(|| subject(labels))
    };
    // A numbered solution is fixed by the order of the list, so it is never taken on trust.
    let draft = if place.is_some() {
        Draft::new(find()?)
    } else {
        context.search(description, recall, find)?
    };
    let is_bare = draft.subject.size().1 == 0;
    Ok(Draft {
        replaced_by: if is_bare { &["count", "count_rotations", "labellings"] } else { &[] },
        ..draft
    })
}

/// The labels in the order of the sites, or one a row after the whole-number coordinates of its site.
fn read(data: &Data, scheme: &Scheme) -> Outcome<Vec<i64>> {
    let grid = data.matrix(false)?.scalars()?.try_map(|entry| label(entry.small()))?;
    let (sites, corners) = (scheme.label.of(scheme.shape), scheme.shape.corners());
    if grid.cells().len() == sites.len() || grid.columns() % 3 != 1 {
        return Ok(grid.cells().to_vec());
    }
    let mut labels = vec![None; sites.len()];
    for (number, row) in grid.each_row().enumerate() {
        let points: Vec<[f64; 3]> =
            row.chunks_exact(3).map(|p| [p[0] as f64, p[1] as f64, p[2] as f64]).collect();
        let is_named = |site: &Vec<usize>| {
            site.len() == points.len() && site.iter().all(|&v| points.contains(&corners[v]))
        };
        match sites.iter().position(is_named) {
            Some(site) if labels[site].is_none() => labels[site] = row.last().copied(),
            Some(_) => {
                bail!("row {} labels a {} a second time", number + 1, scheme.label.singular())
            }
            None => bail!(
                "row {} does not give the corners of a {}",
                number + 1,
                scheme.label.singular()
            ),
        }
    }
    Ok(labels.into_iter().flatten().collect())
}
