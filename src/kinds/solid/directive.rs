//! `<<solid octahedron solution=2>>`, `<<solid cuboctahedron total=30>>`, `<<solid compass>>`.

use super::functions::TOPIC;
use super::sheet;
use super::subject::{LABELS, read_labels, restore, subject};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::text::put;
use crate::directive::Reading;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, SEED, find_choice};
use crate::eval::Value;
use crate::maths::solid::shape::{SolidShape, Vector};
use crate::maths::solid::{MAX_LABEL, Scheme, Solid, SolidPart};
use crate::syntax::pasted::Data;

const PARAMETERS: &[Parameter] = &[
    Parameter::new("label", "what bears the numbers: `faces`, `vertices` (or `nodes`) or `edges`")
        .word(is_part),
    Parameter::new("around", "what the sums are taken around: `vertices`, `faces` or `circles`")
        .word(is_part),
    Parameter::new("total", "the sum; the default is each group's share of the whole"),
    Parameter::new("numbers", "the list of numbers to use; the default is 1, 2, 3, …")
        .read_as(Reading::Input),
    Parameter::new("solution", "which of the distinct labellings, from 1"),
    SEED,
    Parameter::new("labels", "the author's labelling, as a list").read_as(Reading::Input),
];

/// The `solid` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(countable(Draft::new(subject(value.object::<Solid>()?.clone())))),
        claim: Some("magic"),
        wants_data: |given| {
            let is_steered = given.has_any(&["solution", "seed", "labels"]);
            if is_steered { DataWanted::Never } else { DataWanted::IfBare }
        },
        is_word: |word| SolidShape::ALL.iter().any(|(name, _)| *name == word),
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, restore)
    };
    kind.named("solid", "A solid with numbers on it whose groups have equal sums", PARAMETERS)
}

fn is_part(word: &str) -> bool {
    find_choice(word, &SolidPart::ALL).is_some()
}

/// Where there is no labelling, a claim about their number can take the place of `magic`.
fn countable(mut draft: Draft) -> Draft {
    if draft.subject.size().1 == 0 {
        let counts = ["count", "count_rotations", "labellings"];
        draft.alternatives = counts.map(|count| (count, 1i64.into())).to_vec();
    }
    draft
}

fn construct(context: &Context) -> Outcome<Draft> {
    let scheme = scheme(context)?;
    if !context.has_data() && !context.arguments.has("labels") {
        return searched(context, scheme).map(countable);
    }

    context.arguments.forbid(&["solution", "seed"], "to the author's own labelling")?;
    let labels = match context.input("labels", |list| listed_labels(&list, &scheme))? {
        Some(labels) => {
            context.arguments.forbid(&["file"], "beside `labels=`")?;
            labels
        }
        None => context.read(|data| one_for_each_site(read(data, &scheme)?, &scheme))?,
    };
    Ok(Draft::new(subject(Solid { scheme, labels })))
}

/// The question that the arguments ask.
fn scheme(context: &Context) -> Outcome<Scheme> {
    let arguments = context.arguments;
    let (None, Some(name)) = arguments.size_and_name()? else {
        bail!("a `solid` needs a name, as in `<<solid octahedron>>`")
    };

    let shape = name.choose(name.word().trim_start_matches("space-"), "solid", &SolidShape::ALL)?;
    let label = arguments.choice("label", &SolidPart::ALL)?;
    let around = arguments.choice("around", &SolidPart::ALL)?;
    let mut scheme = Scheme::new(shape, label, around)?;
    scheme.total = arguments.integer("total", -64 * MAX_LABEL..=64 * MAX_LABEL)?;

    let numbers = context.input("numbers", |list| {
        let mut numbers = listed_labels(&list, &scheme)?;
        numbers.sort_unstable();
        match numbers.windows(2).find(|pair| pair[0] == pair[1]) {
            Some(pair) => bail!("the numbers must all differ, but {} comes twice", pair[0]),
            None => Ok(numbers),
        }
    })?;
    if let Some(numbers) = numbers {
        scheme.numbers = numbers;
    }
    Ok(scheme)
}

fn searched(context: &Context, scheme: Scheme) -> Outcome<Draft> {
    let arguments = context.arguments;
    let place = arguments.count("solution", 1)?.map(|number| number - 1);
    let seed = arguments.seed()?;

    let labelled = |labels| Solid { scheme: scheme.clone(), labels };
    let find = || Ok(subject(labelled(scheme.labelling(place, seed, context.budget)?)));
    // A numbered solution is fixed by the order of the list, so it is never taken on trust.
    if place.is_some() {
        return Ok(Draft::new(find()?));
    }

    let (shape, label, around) = (scheme.shape.name(), scheme.label.name(), scheme.around.name());
    let mut description = format!("solid {shape} {label} around {around}");
    if let Some(total) = scheme.total {
        put!(description, " total={total}");
    }
    if arguments.has("numbers") {
        let numbers: Vec<String> = scheme.numbers.iter().map(i64::to_string).collect();
        put!(description, " numbers=[{}]", numbers.join(", "));
    }
    put!(description, " seed={seed}");

    let recall = |rows: &[String]| {
        let solid = labelled(one_for_each_site(read_labels(rows)?, &scheme).ok()?);
        solid.magic().is_ok().then(|| subject(solid))
    };
    context.search(description, recall, find)
}

fn label(number: Option<i64>) -> Outcome<i64> {
    match number {
        Some(label) if (-MAX_LABEL..=MAX_LABEL).contains(&label) => Ok(label),
        _ => bail!("a label is a whole number from -{MAX_LABEL} to {MAX_LABEL}"),
    }
}

fn listed_labels(list: &Value, scheme: &Scheme) -> Outcome<Vec<i64>> {
    let labels = list.items()?.iter().map(|item| label(item.integer().ok()));
    one_for_each_site(labels.collect::<Outcome<_>>()?, scheme)
}

fn one_for_each_site(labels: Vec<i64>, scheme: &Scheme) -> Outcome<Vec<i64>> {
    let (sites, count) = (scheme.numbers.len(), labels.len());
    if count != sites {
        let (shape, parts) = (scheme.shape.name(), scheme.label.name());
        bail!("the {shape} has {sites} {parts}, but there are {count} numbers here");
    }
    Ok(labels)
}

/// The labels in the order of the sites, or one a row after the coordinates of its site's corners.
fn read(data: &Data, scheme: &Scheme) -> Outcome<Vec<i64>> {
    if let Some(labels) = sheet::labels_in(data, scheme.label.singular())? {
        return labels.iter().map(|own| label(own.integer().ok())).collect();
    }

    let grid = data.matrix(false)?.scalars()?.try_map(|entry| label(entry.small()))?;
    let sites = scheme.label.of(scheme.shape);
    if grid.cells().len() == sites.len() || grid.columns() % 3 != 1 {
        return Ok(grid.cells().to_vec());
    }

    let corners = scheme.shape.corners();
    let part = scheme.label.singular();
    let mut labels = vec![None; sites.len()];
    for (row, number) in grid.each_row().zip(1..) {
        let point = |xyz: &[i64]| [xyz[0] as f64, xyz[1] as f64, xyz[2] as f64];
        let points: Vec<Vector> = row.chunks_exact(3).map(point).collect();
        let is_meant = |site: &Vec<usize>| {
            site.len() == points.len()
                && site.iter().all(|&vertex| points.contains(&corners[vertex]))
        };

        match sites.iter().position(is_meant) {
            Some(site) if labels[site].is_none() => labels[site] = row.last().copied(),
            Some(_) => bail!("row {number} labels a {part} a second time"),
            None => bail!("row {number} does not give the corners of a {part}"),
        }
    }
    Ok(labels.into_iter().flatten().collect())
}
