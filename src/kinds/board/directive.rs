//! `<<board value=q symbols="1 ♛, 0 ." show=chequer>>`, `<<board file=cages.txt show=regions>>`.

use super::functions::TOPIC;
use super::model::{CellBoard, EntryRows, LONGEST_SIDE};
use super::subject::{BoardFigure, LABELS};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::text;
use crate::directive::Reading;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DataWanted, DirectiveKind, FigureKind};
use crate::directive::parameter::{PLACES, Parameter, find_choice};
use crate::eval::{Value, grids, indexing};
use crate::figure::wording::true_minus;
use crate::figure::words;
use crate::maths::lattice::Lattice;
use crate::maths::number::Number;
use crate::scene::Lettering;
use crate::syntax::dataset::{self, CellLimit, DataCell, Datum};
use crate::syntax::pasted::{Data, doubts};
use std::sync::Arc;

const CELL_STEPS: usize = 200;
/// Heavier rows are not even looked at.
const MOST_BYTES: usize = 10_000_000;

const PARAMETERS: &[Parameter] = &[
    Parameter::new(
        "symbols",
        "what to draw for entries, as in `1 ♛, 0 .`; `.` is nothing, and `█` fills the cell",
    ),
    Parameter::new("lattice", "`square`, `hex` or `triangle`")
        .word(|word| find_choice(word, &Lattice::ALL).is_some()),
    Parameter::new("regions", "rows of the same shape, whose unlike cells a thick rule parts")
        .read_as(Reading::Input),
    Parameter::new(
        "corners",
        "small text in the corners of cells: rows of the same shape, a list with an item for each \
         region, or a record or dictionary by the regions' names",
    )
    .read_as(Reading::Input),
    PLACES,
];

/// The `board` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(draft(value.object::<CellBoard>()?.clone())),
        reads_value: |_| true,
        wants_data: |_| DataWanted::Always,
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, |stored| Ok(draft(CellBoard::read(stored)?).subject))
    };
    kind.named(
        "board",
        "Cells that hold text or numbers, on squares, hexagons or triangles",
        PARAMETERS,
    )
}

fn draft(board: CellBoard) -> Draft {
    Draft::new(Arc::new(BoardFigure(Arc::new(board))))
}

fn construct(context: &Context) -> Outcome<Draft> {
    let asked = context.arguments.choice("lattice", &Lattice::ALL)?;
    let lattice = asked.unwrap_or(Lattice::Square);

    let of_value = |value: Value| match value.object::<CellBoard>() {
        Some(board) if asked.is_none() => Ok(board.clone()),
        _ => CellBoard::new(lattice, rows_of(&value)?),
    };
    let mut board = match context.drawn(of_value)? {
        Some(board) => board,
        None if context.has_data() => context.read(|data| of_data(data, lattice))?,
        None => return Err(context.lacks_data("value=\"[[1, 0], [0, 1]]\" symbols=\"1 ♛, 0 .\"")),
    };
    context.budget.spend(CELL_STEPS * board.layout.cells().count())?;

    if let Some(regions) = context.input("regions", |value| board.layer(rows_of(&value)?))? {
        board.regions = Some(regions);
    }
    if let Some(corners) = context.input("corners", |value| corners(&board, &value, context))? {
        board.corners = Some(corners);
    }
    if let Some(places) = context.arguments.integer("places", 0..=100)? {
        show_as_decimals(&mut board, places as usize)?;
    }
    if let (Some(argument), Some(pairs)) =
        (context.arguments.get("symbols"), context.arguments.texts("symbols"))
    {
        for pair in pairs {
            add_symbol(&mut board, &pair).at(&argument.span)?;
        }
    }
    Ok(draft(board))
}

/// Gives each number a symbol, which says so if it is rounded.
fn show_as_decimals(board: &mut CellBoard, places: usize) -> Outcome<()> {
    for entry in board.entries.iter().flatten() {
        let Ok(number) = entry.number() else { continue };
        let sign = if number.is_exact_to(places) { "" } else { "≈" };
        let decimal = format!("{sign}{}", true_minus(&number.decimal(places)));
        board.symbols.insert(words::of_value(entry), Lettering::parse(&decimal)?);
    }
    Ok(())
}

/// A row may be given as text, with a character for each cell.
pub fn rows_of(value: &Value) -> Outcome<EntryRows> {
    if let Some(board) = value.object::<CellBoard>() {
        return Ok(board.entries.clone());
    }
    if let Some(matrix) = value.as_grid() {
        return grids::rows_with_blanks(matrix);
    }
    if value.weight() > MOST_BYTES {
        bail!("this is too large for a board, whose limit is 256 a side");
    }

    let row = |row: &Value| match row {
        Value::Text(text) => Ok(characters(text)),
        Value::List(list) => Ok(list.items.clone()),
        other => Err(other.mismatch("a row, as a list or as text")),
    };
    value.items().map_err(|_| value.mismatch("a grid or a list of rows"))?.iter().map(row).collect()
}

fn characters(row: &str) -> Vec<Value> {
    let entry = |c: char| match c.to_digit(10) {
        Some(digit) => i64::from(digit).into(),
        None if c == '.' || c == ' ' => Value::Blank,
        None => c.to_string().into(),
    };
    row.chars().filter(|c| !('\u{fe00}'..='\u{fe0f}').contains(c)).map(entry).collect()
}

/// The board in some pasted rows.
pub fn of_data(data: &Data, lattice: Lattice) -> Outcome<CellBoard> {
    let limit = CellLimit { count: LONGEST_SIDE.pow(2), noun: "cells", cells_each: 1 };
    let mut rows = dataset::cells(data, limit)?;
    rows.drain(..usize::from(data.header == Some(true)));
    for row in rows.iter_mut().filter(|row| data.row_labels == Some(true) && row.len() > 1) {
        row.remove(0);
    }
    let whole = rows.first().and_then(|row| row.first()).map_or(0..0, |cell| cell.span.clone());

    let is_empty = |row: &&Vec<DataCell>| dataset::is_empty_row(row);
    if let Some(row) = [rows.first(), rows.last()].into_iter().flatten().find(is_empty) {
        return Err(Diagnostic::error("this empty row could be holes, or no part of the board")
            .at(row[0].span.clone())
            .help("write `.` in it for holes, or remove it"));
    }

    let are_characters = rows.iter().all(|row| row.len() == 1);
    let width = match rows.first() {
        Some(first) if are_characters => first[0].text.chars().count(),
        first => first.map_or(0, Vec::len),
    };
    let spans: Vec<_> =
        rows.iter().filter(|row| !is_empty(row)).map(|row| dataset::span_of_row(row)).collect();
    doubts::warn_of_second_grid(data, &spans, width);
    dataset::warn_of_title(data, &rows);

    if are_characters {
        return of_characters(data, &rows, lattice).at(&whole);
    }
    let is_run = |cell: &&DataCell| cell.text.len() > 1 && cell.text.chars().all(|c| c == '#');
    if let Some(run) = rows.iter().flatten().find(is_run) {
        return Err(spaces_in_doubt().at(run.span.clone()));
    }

    if lattice == Lattice::Square {
        dataset::require_oblong(&rows).map_err(|error| error.help("write `.` for a hole"))?;
    }
    let row = |row: &Vec<DataCell>| row.iter().map(|cell| cell.datum.clone().try_into()).collect();
    let entries = rows.iter().map(row).collect::<Outcome<_>>()?;
    let mut board = CellBoard::new(lattice, entries).at(&whole)?;

    // `1.5` is not to be drawn as `3/2`.
    for cell in rows.iter().flatten().filter(|cell| cell.text.contains(['.', ','])) {
        if let Datum::Number(number) = &cell.datum {
            let typed = Lettering::plain(true_minus(&cell.text));
            board.symbols.insert(words::of_value(&number.clone().into()), typed);
        }
    }
    Ok(board)
}

/// With nothing between its cells, each character is one.
fn of_characters(data: &Data, rows: &[Vec<DataCell>], lattice: Lattice) -> Outcome<CellBoard> {
    let indent = |row: &Vec<DataCell>| {
        let before = data.text.get(..row[0].span.start - data.offset).unwrap_or_default();
        before.len() - before.trim_end_matches(' ').len()
    };
    if lattice == Lattice::Square
        && let Some(row) = rows.iter().find(|row| indent(row) != indent(&rows[0]))
    {
        return Err(spaces_in_doubt().at(row[0].span.clone()));
    }

    let entries: EntryRows = rows.iter().map(|row| characters(&row[0].text)).collect();
    match entries.iter().position(|row| row.len() != entries[0].len()) {
        Some(odd) => CellBoard::new(lattice, entries).at(&rows[odd][0].span),
        None => CellBoard::new(lattice, entries),
    }
}

fn spaces_in_doubt() -> Diagnostic {
    Diagnostic::error("a space in this row could be a hole")
        .help("write `.` for each hole, so that the rows line up without spaces")
}

fn corners(board: &CellBoard, value: &Value, context: &Context) -> Outcome<EntryRows> {
    let is_by_name = matches!(value, Value::Record(_) | Value::Dictionary(_));
    let is_by_order = value.items().is_ok_and(|items| items.iter().all(|own| own.items().is_err()));
    if !is_by_name && !is_by_order {
        return board.layer(rows_of(value)?);
    }

    let regions = board.regions();
    if let Ok(items) = value.items()
        && items.len() != regions.len()
    {
        bail!(
            "this gives {} for {}",
            text::count(items.len(), "corner"),
            text::count(regions.len(), "region")
        );
    }

    let mut rows: EntryRows =
        board.entries.iter().map(|row| vec![Value::Blank; row.len()]).collect();
    let mut named = std::collections::HashSet::new();
    for (region, number) in regions.iter().zip(1_i64..) {
        let key = if is_by_name { board.region_name(region[0]).clone() } else { number.into() };
        if let Ok(corner) = indexing::index(value, std::slice::from_ref(&key), context.budget) {
            rows[region[0].0][region[0].1] = corner;
            named.insert(key.to_string());
        }
    }

    let names: Vec<String> = match value {
        Value::Record(fields) => fields.entries.iter().map(|own| own.0.to_string()).collect(),
        Value::Dictionary(own) => own.in_order().into_iter().map(|own| own.0.to_string()).collect(),
        _ => Vec::new(),
    };
    if let Some(stray) = names.iter().find(|name| !named.contains(*name)) {
        bail!("this board has no region `{stray}`");
    }
    board.layer(rows)
}

fn add_symbol(board: &mut CellBoard, pair: &str) -> Outcome<()> {
    let Some((entry, symbol)) = pair.split_once(char::is_whitespace) else {
        return Err(Diagnostic::error(format!("`{pair}` is not an entry and its symbol"))
            .help("write `symbols=\"1 ♛, 0 .\"`"));
    };

    let entry = match entry {
        "true" | "false" => i64::from(entry == "true").into(),
        "." => bail!("`.` is a hole, which has no symbol; give an empty cell an entry such as `0`"),
        _ => Number::parse(entry)?.map_or_else(|| Value::from(entry), Value::from),
    };
    let symbol =
        if symbol.trim() == "." { Lettering::default() } else { Lettering::parse(symbol)? };
    if board.symbols.insert(words::of_value(&entry), symbol).is_some() {
        bail!("`{entry}` is given two symbols");
    }
    Ok(())
}
