//! `<<graph petersen labels=ls>>`, `<<graph edges="[[1, 2], [2, 3]]">>`, `<<graph knight 3x4>>`.

use super::edges;
use super::functions::TOPIC;
use super::model::{GraphLayout, LabelledGraph, require_count};
use super::subject::{GraphFigure, LABELS};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::directive::Reading;
use crate::directive::argument::{Given, Givens, Size, is_oblong};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, find_choice};
use crate::eval::{Value, indexing};
use crate::figure::wording;
use crate::kinds::grid::rules;
use crate::maths::graph::families::{self, MOST_VERTICES};
use crate::maths::tour::leaper;
use crate::maths::tour::rules::LeaperRules;
use std::sync::Arc;

const COLOURS: usize = 6;
const LAYOUTS: [(&str, bool); 3] = [("circle", true), ("springs", false), ("spring", false)];

const fn input(name: &'static str, help: &'static str) -> Parameter {
    Parameter::new(name, help).read_as(Reading::Input)
}

const PARAMETERS: &[Parameter] = &[
    input("edges", "pairs of vertices, which are numbers or text; a third item labels the edge"),
    input("vertices", "their number, or the list of them; the default is those that edges join"),
    input("labels", "what is written on each vertex: a list in their order, or a dictionary"),
    input("edge-labels", "what is written beside each edge, in the order of `edge_list`"),
    input("colours", "a number from 1 to 6 for each vertex"),
    input("positions", "a place `[x, y]` for each vertex, with y upwards"),
    Parameter::new("layout", "`circle` or `springs`")
        .word(|word| find_choice(word, &LAYOUTS).is_some()),
    rules::LEAPER,
    rules::WRAP,
    rules::BOARD,
];

/// The `graph` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(draft(value.object::<LabelledGraph>()?.clone())),
        reads_value: |_| true,
        wants_data: |given| {
            let is_made = !given.is_bare() || given.has_any(&["edges", "board"]);
            if is_made { DataWanted::Never } else { DataWanted::Always }
        },
        is_word: |word| is_oblong(word) || names().contains(&word),
        stored_names: names,
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, |stored| Ok(draft(LabelledGraph::read(stored)?).subject))
    };
    kind.named("graph", "A graph: by its name, by its edges, or of a leaper's moves", PARAMETERS)
}

fn names() -> Vec<&'static str> {
    [families::names(), leaper::NAMES.map(|own| own.0).to_vec()].concat()
}

fn draft(graph: LabelledGraph) -> Draft {
    Draft::new(Arc::new(GraphFigure(Arc::new(graph))))
}

fn construct(context: &Context) -> Outcome<Draft> {
    let arguments = context.arguments;
    let is_value = |given: &Given| matches!(given.value, Some(Value::List(_) | Value::Object(_)));
    let is_made =
        arguments.has_any(&rules::KEYS) || arguments.positional().any(|own| !is_value(own));

    let mut graph = if is_made { made(context)? } else { authors(context)? };
    context.budget.spend(100 * graph.graph.cost())?;

    if let Some(labels) =
        context.input("labels", |value| shown(per_vertex(&graph, &value, context)?))?
    {
        graph.labels = Some(labels);
    }
    let edge_labels = context.input("edge-labels", |value| {
        require_count(value.items()?.len(), graph.graph.edges().len(), "label", "edges")?;
        Ok(value.items()?.to_vec())
    })?;
    graph.edge_labels = edge_labels.or(graph.edge_labels.take()).map(shown).transpose()?;

    let colours = context.input("colours", |value| {
        let colours = per_vertex(&graph, &value, context)?;
        for colour in &colours {
            colour.between(1, COLOURS)?;
        }
        Ok(colours)
    })?;
    graph.colours = colours.or(graph.colours.take());

    if let Some(is_circle) = arguments.choice("layout", &LAYOUTS)? {
        arguments.forbid(&["positions"], "beside `layout=`")?;
        graph.lay_out(if is_circle { GraphLayout::Circle } else { GraphLayout::Springs })?;
    }
    context.input("positions", |value| {
        let places = per_vertex(&graph, &value, context)?;
        graph
            .lay_out(GraphLayout::Given(places.iter().map(wording::place).collect::<Outcome<_>>()?))
    })?;
    Ok(draft(graph))
}

fn shown(labels: Vec<Value>) -> Outcome<Vec<Value>> {
    for label in &labels {
        wording::lettering(label, None)?;
    }
    Ok(labels)
}

fn per_vertex(graph: &LabelledGraph, value: &Value, context: &Context) -> Outcome<Vec<Value>> {
    if let Value::Dictionary(_) | Value::Record(_) = value {
        let of_name =
            |name: &Value| indexing::index(value, std::slice::from_ref(name), context.budget);
        return graph.names.iter().map(of_name).collect();
    }
    require_count(value.items()?.len(), graph.names.len(), "item", "vertices")?;
    Ok(value.items()?.to_vec())
}

fn authors(context: &Context) -> Outcome<LabelledGraph> {
    let arguments = context.arguments;
    let vertices = context.input("vertices", |value| match value.items() {
        Ok(names) => Ok(names.to_vec()),
        Err(_) => Ok((1..=value.between(1, MOST_VERTICES)?).map(Value::from).collect()),
    })?;

    let of_value = |value: Value| match value.object::<LabelledGraph>() {
        Some(graph) => {
            arguments.forbid(&["vertices"], "to a graph that is made")?;
            Ok(graph.clone())
        }
        None => {
            context.budget.spend(wording::steps(&value))?;
            edges::of_value(&value, vertices.clone())
        }
    };
    if let Some(graph) = context.drawn(of_value)? {
        arguments.forbid(&["edges"], "beside a value")?;
        return Ok(graph);
    }
    if let Some(graph) = context.input("edges", of_value)? {
        arguments.forbid(&["file"], "beside `edges=`")?;
        return Ok(graph);
    }
    if !context.has_data() {
        return Err(context.lacks_data("edges=\"[[1, 2], [2, 3]]\""));
    }
    context.read(|data| edges::of_data(data, vertices.clone()))
}

fn made(context: &Context) -> Outcome<LabelledGraph> {
    let arguments = context.arguments;
    arguments.forbid(&["edges", "vertices", "file", "value"], "to a graph that is constructed")?;
    let (size, name) = arguments.size_and_name()?;

    let Some(name) = name else {
        if !arguments.has_any(&rules::KEYS) {
            bail!("a size needs a name, as in `<<graph cycle 5>>`");
        }
        return of_leaper(context, size.as_ref(), LeaperRules::KNIGHT);
    };

    let word = name.word();
    if let Some(leap) = find_choice(&word, &leaper::NAMES) {
        arguments.forbid(&["leaper"], "beside a leaper's name")?;
        return of_leaper(context, size.as_ref(), LeaperRules { leap, ..LeaperRules::KNIGHT });
    }
    if !families::names().contains(&&*word) {
        return Err(Diagnostic::unknown("graph", &name.raw, names()).at(name.span.clone()));
    }

    arguments.forbid(&rules::KEYS, "to this graph")?;
    let sides = sides(arguments);
    let named =
        families::named(&word, &sides).at(size.as_ref().map_or(&name.span, |size| &size.span))?;
    Ok(LabelledGraph::numbered(named.graph, GraphLayout::Usual(word, sides)))
}

/// `complete 3` and `complete 3x3` differ, which a size does not tell.
fn sides(arguments: &Givens) -> Vec<usize> {
    arguments.positional().filter_map(Given::sides).flatten().collect()
}

fn of_leaper(context: &Context, size: Option<&Size>, usual: LeaperRules) -> Outcome<LabelledGraph> {
    let board =
        rules::open_cells(context, size)?.ok_or_else(|| context.lacks_data("knight 3x4"))?;
    let (cells, graph) = leaper::graph(&board, rules::asked(context.arguments, usual)?);
    if !(1..=MOST_VERTICES).contains(&cells.len()) {
        bail!("a graph has from 1 to {MOST_VERTICES} vertices, and this board has {}", cells.len());
    }

    let places = cells.iter().map(|(r, c)| [(c + 1).into(), (board.rows() - r).into()]);
    Ok(LabelledGraph::numbered(graph, GraphLayout::Given(places.collect())))
}
