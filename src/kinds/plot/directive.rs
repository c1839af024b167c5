//! `<<plot x=3..32 y="magic(x).rank" style=bars>>`, `<<plot value=points style=line>>`.

use super::functions::TOPIC;
use super::histogram::Histogram;
use super::model::{LOG_CHOICES, MOST_POINTS, Plot, PlotRequest, PlotStyle};
use super::reading::PlotData;
use super::subject::{LABELS, PlotFigure};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::text;
use crate::directive::Reading;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, find_choice};
use crate::eval::{Value, arithmetic, sequence};
use crate::figure::wording;
use crate::maths::number::Number;
use crate::syntax::expression::Operator;
use std::sync::Arc;

/// The pieces of a curve. The number has many factors, so that round values of x are samples.
const PIECES: i64 = 240;
const USUAL_BINS: i64 = 40;
const POINT_STEPS: usize = 150;

const PARAMETERS: &[Parameter] = &[
    Parameter::new("x", "the list of values of x; a curve runs from its first to its last")
        .read_as(Reading::Input),
    Parameter::new(
        "y",
        "an expression in `x`, a function, or a list of values; a list of such expressions or \
         lists makes several series",
    )
    .read_as(Reading::Graphed),
    Parameter::new(
        "style",
        "`points`, `line`, `curve`, `bars` or `histogram`, or one for each series",
    )
    .word(|word| find_choice(word, &PlotStyle::ALL).is_some()),
    Parameter::new("legend", "the name of each series, separated by commas"),
    Parameter::new("xlabel", "what x is; it may hold `$…$`"),
    Parameter::new("ylabel", "what y is"),
    Parameter::new("log", "which axis is logarithmic: `x`, `y` or `both`")
        .word(|word| find_choice(word, &LOG_CHOICES).is_some()),
    Parameter::new("yrange", "the ends of the y axis, as in `[0, 10]`").read_as(Reading::Input),
    Parameter::new("bins", "the most bins of a histogram; the default is 40"),
];

/// The `plot` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(draft(value.object::<Plot>()?.clone())),
        reads_value: |_| true,
        wants_data: |given| {
            if given.has_any(&["x", "y"]) { DataWanted::Never } else { DataWanted::Always }
        },
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, |stored| Ok(draft(Plot::read(stored)?).subject))
    };
    kind.named("plot", "Points, lines, curves, bars or a histogram", PARAMETERS)
}

fn draft(plot: Plot) -> Draft {
    Draft::new(Arc::new(PlotFigure(Arc::new(plot))))
}

fn construct(context: &Context) -> Outcome<Draft> {
    let arguments = context.arguments;
    let styles = arguments.choices("style", &PlotStyle::ALL)?.unwrap_or_default();

    let of_value = |value: Value| match value.object::<Plot>() {
        Some(plot) => Ok(plot.request.clone()),
        None => PlotData::of_value(&value).map(requested),
    };
    let mut request = match context.drawn(of_value)? {
        Some(request) => {
            arguments.forbid(&["x", "y"], "beside a value")?;
            request
        }
        None if arguments.has_any(&["x", "y"]) => requested(of_function(context, &styles)?),
        None if context.has_data() => requested(context.read(PlotData::of_data)?),
        None => return Err(context.lacks_data("x=1..9 y=\"x^2\"")),
    };

    let points = request.series.iter().flat_map(|series| &series.points);
    let steps = |[x, y]: &[Value; 2]| POINT_STEPS + wording::steps(x) + wording::steps(y);
    context.budget.spend(points.map(steps).sum())?;
    if let Some(argument) = arguments.get("style") {
        set_styles(&mut request, &styles, context).at(&argument.span)?;
    }
    if !styles.contains(&PlotStyle::Histogram) {
        arguments.forbid(&["bins"], "without `style=histogram`")?;
    }
    set_wording(&mut request, context)?;

    request.is_log = arguments.choice("log", &LOG_CHOICES)?.unwrap_or(request.is_log);
    let ends = |range: Value| match range.items()? {
        [low, .., high] => Ok([low.clone(), high.clone()]),
        _ => bail!("a range has two ends, as in `[0, 10]`"),
    };
    request.y_range = context.input("yrange", ends)?.or(request.y_range);
    Ok(draft(Plot::new(request)?))
}

fn requested(PlotData { series, axis_labels, has_x }: PlotData) -> PlotRequest {
    PlotRequest { series, axis_labels, has_x, ..PlotRequest::default() }
}

fn of_function(context: &Context, styles: &[PlotStyle]) -> Outcome<PlotData> {
    context.arguments.forbid(&["file"], "beside `x=` or `y=`")?;
    let xs = context.input("x", |xs| Ok(sequence::items(&xs, context.budget)?.items.clone()))?;
    if xs.as_ref().is_some_and(|xs| xs.len() > MOST_POINTS) {
        bail!("a plot has at most {MOST_POINTS} points");
    }

    let data = context.input("y", |y| match (&xs, y.items()) {
        (None, Ok(_)) => PlotData::of_value(&y),
        (None, Err(_)) => bail!("this needs the values of x, as in `x=1..9`"),
        (Some(xs), Ok(ys)) if ys.iter().any(Value::is_function) => {
            let mut data = PlotData::default();
            for (k, own) in ys.iter().enumerate() {
                let style = if styles.len() == ys.len() { &styles[k..=k] } else { styles };
                data.series.extend(sampled(context, own, xs, style)?.series);
            }
            Ok(data)
        }
        (Some(xs), Ok(ys)) if ys.iter().any(|own| own.items().is_ok()) => {
            let mut data = PlotData::default();
            for own in ys {
                data.series.extend(PlotData::of_columns(xs, own.items()?)?.series);
            }
            Ok(data)
        }
        (Some(xs), Ok(ys)) => PlotData::of_columns(xs, ys),
        (Some(xs), Err(_)) if y.is_function() => sampled(context, &y, xs, styles),
        (Some(xs), Err(_)) => PlotData::of_columns(xs, &vec![y.clone(); xs.len()]),
    })?;
    data.ok_or_else(|| Diagnostic::error("`x=` needs a `y=`, as in `y=\"x^2\"`"))
}

/// A function at each x, and for a curve also between them.
fn sampled(
    context: &Context,
    function: &Value,
    xs: &[Value],
    styles: &[PlotStyle],
) -> Outcome<PlotData> {
    let at = |xs: &[Value]| {
        PlotData::of_columns(xs, &context.evaluator.map(function, xs, context.span)?)
    };
    if !styles.contains(&PlotStyle::Curve) {
        return at(xs);
    }

    let [first, .., last] = xs else {
        bail!("a curve needs a first and a last x, as in `x=[0, 1]`")
    };
    let is_log = context.arguments.choice("log", &LOG_CHOICES)?.is_some_and(|own| own[0]);
    let mut data = at(&samples(context, first, last, is_log)?).map_err(|error| {
        error.or_help("where a curve has no value, give `none`: `if x == 0 then none else 1/x`")
    })?;

    if styles.iter().any(|style| *style != PlotStyle::Curve) {
        for ((series, own), style) in data.series.iter_mut().zip(at(xs)?.series).zip(styles) {
            if *style != PlotStyle::Curve {
                *series = own;
            }
        }
    }
    Ok(data)
}

/// Values that are evenly spaced on their axis. The two ends are exact.
fn samples(context: &Context, first: &Value, last: &Value, is_log: bool) -> Outcome<Vec<Value>> {
    let apply = |operator, a: &Value, b: &Value| arithmetic::apply(operator, a, b, context.budget);
    let through = |name: &str, value: &Value| {
        if is_log {
            context.evaluator.call(name, std::slice::from_ref(value))
        } else {
            Ok(value.clone())
        }
    };

    let start = through("ln", first)?;
    let span = apply(Operator::Subtract, &through("ln", last)?, &start)?;
    let mut samples = vec![first.clone()];
    for k in 1..PIECES {
        let share = Number::Small(k).divide(&Number::Small(PIECES))?.into();
        let way = apply(Operator::Multiply, &span, &share)?;
        samples.push(through("exp", &apply(Operator::Add, &start, &way)?)?);
    }
    samples.push(last.clone());
    Ok(samples)
}

fn set_styles(request: &mut PlotRequest, styles: &[PlotStyle], context: &Context) -> Outcome<()> {
    let count = request.series.len();
    if styles.len() != 1 && styles.len() != count {
        bail!("this gives {} for {count} series", text::count(styles.len(), "style"));
    }
    for (series, style) in request.series.iter_mut().zip(styles.iter().cycle()) {
        series.style = *style;
    }

    let earlier = request.histogram.take();
    if !styles.contains(&PlotStyle::Histogram) {
        return Ok(());
    }
    let is_list = context.arguments.has("x") || !request.has_x;
    let samples = match (earlier, &request.series[..]) {
        (Some(earlier), _) => earlier.samples,
        (None, [only]) if is_list => {
            let ys = only.points.iter().map(|[_, y]| y.clone());
            ys.filter(|y| !matches!(y, Value::Blank)).collect()
        }
        _ => {
            return Err(Diagnostic::error("a histogram counts one list of numbers")
                .help("to draw counts that are made already, use `style=bars`"));
        }
    };

    let bins = context.arguments.integer("bins", 2..=200)?.unwrap_or(USUAL_BINS);
    let histogram = Histogram::new(samples, bins as usize, context.budget)?;
    request.series[0].points.clone_from(&histogram.bars);
    request.histogram = Some(histogram);
    request.axis_labels = [std::mem::take(&mut request.axis_labels[1]), Default::default()];
    Ok(())
}

fn set_wording(request: &mut PlotRequest, context: &Context) -> Outcome<()> {
    let arguments = context.arguments;
    for (key, label) in ["xlabel", "ylabel"].into_iter().zip(&mut request.axis_labels) {
        if arguments.has(key) {
            *label = arguments.lettering(key)?;
        }
    }

    let (Some(argument), Some(names)) = (arguments.get("legend"), arguments.letterings("legend")?)
    else {
        return Ok(());
    };
    let count = request.series.len();
    if names.len() != count {
        let given = text::count(names.len(), "name");
        bail!(argument.span => "this gives {given} for {count} series");
    }
    for (series, name) in request.series.iter_mut().zip(names) {
        series.name = name;
    }
    Ok(())
}
