//! `<<table value="[[n, n^2] for n in 1..9]" headings="n, square">>`, `<<table file=counts.csv>>`.

use super::subject::{ALT, TOPIC, ValueTable, restore};
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::base::text;
use crate::directive::argument::Givens;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DirectiveKind, FigureKind};
use crate::directive::parameter::Parameter;
use crate::eval::{Value, grids, sequence};
use crate::figure::wording;
use crate::maths::budget::Budget;
use crate::scene::Lettering;
use crate::syntax::dataset::{self, CellLimit, DataCell, Datum, HeadedRows};
use crate::syntax::pasted::Data;
use std::sync::Arc;

const MOST_COLUMNS: usize = 100;
const MOST_CELLS: usize = 200_000;
const CELL_STEPS: usize = 300;

const PARAMETERS: &[Parameter] = &[
    Parameter::new("headings", "one for each column, separated by commas; they may hold `$…$`"),
    Parameter::new(
        "places",
        "decimal places for the columns that are not all whole numbers; \
         or for each column, a number or `exact`",
    ),
];

/// The `table` directive, when it is given data.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Some(Draft::new(Arc::new(value.object::<ValueTable>()?.clone()))),
        reads_value: |_| true,
        functions: Some(TOPIC),
        labels: &[ALT],
        ..FigureKind::new(construct, restore)
    };
    kind.named(
        "table",
        "With `value=` or `file=`, a table that is guarded like a figure",
        PARAMETERS,
    )
}

/// Rows of values, and the headings that came with them.
#[derive(Default)]
struct TableSource {
    headings: Vec<Lettering>,
    rows: Vec<Vec<Value>>,
    /// The cells of a file as they are typed, since `0.50` is not to be shown as `1/2`.
    typed: Option<Vec<Vec<Lettering>>>,
}

/// What `places=` asks for.
enum TableRounding {
    /// The same for every column that is not all whole numbers.
    Fractions(Option<usize>),
    EachColumn(Vec<Option<usize>>),
}

impl TableRounding {
    fn of(arguments: &Givens) -> Outcome<Self> {
        const MOST_PLACES: usize = 100;

        let words = arguments.texts("places").filter(|words| words.len() > 1);
        let Some((given, words)) = arguments.get("places").zip(words) else {
            let places = arguments.integer("places", 0..=MOST_PLACES as i64)?;
            return Ok(Self::Fractions(places.map(|places| places as usize)));
        };

        let of_column = |word: &String| match word.parse() {
            Ok(places @ ..=MOST_PLACES) => Ok(Some(places)),
            _ if word == "exact" => Ok(None),
            _ => bail!(given.span => "each column has `exact`, or from 0 to {MOST_PLACES} places"),
        };
        words.iter().map(of_column).collect::<Outcome<_>>().map(Self::EachColumn)
    }
}

fn construct(context: &Context) -> Outcome<Draft> {
    let arguments = context.arguments;
    let places = &TableRounding::of(arguments)?;

    let mut table = match context.drawn(|value| of_value(&value, places, context.budget))? {
        Some(table) => table,
        None if context.has_data() => set(context.read(of_data)?, places, context.budget)?,
        None => return Err(context.lacks_data("file=counts.csv")),
    };

    if let (Some(argument), Some(headings)) =
        (arguments.get("headings"), arguments.letterings("headings")?)
    {
        if headings.len() != table.is_numeric.len() {
            let given = text::count(headings.len(), "heading");
            let columns = text::count(table.is_numeric.len(), "column");
            bail!(argument.span => "this gives {given} for {columns}");
        }
        table.headings = headings;
    }
    Ok(Draft::new(Arc::new(table)))
}

fn of_value(value: &Value, places: &TableRounding, budget: &Budget) -> Outcome<ValueTable> {
    if let Some(table) =
        value.object::<ValueTable>().filter(|_| matches!(places, TableRounding::Fractions(None)))
    {
        return Ok(table.clone());
    }

    let mut source = TableSource::default();
    match value {
        Value::Dictionary(dictionary) => {
            let entries = dictionary.in_order().into_iter();
            source.rows = entries.map(|(key, own)| vec![key.clone(), own.clone()]).collect();
        }
        Value::Record(fields) => {
            let row = |(name, own): &(Arc<str>, Value)| vec![Value::from(&**name), own.clone()];
            source.rows = fields.entries.iter().map(row).collect();
        }
        Value::Grid(matrix) => source.rows = grids::rows_with_blanks(matrix)?,
        Value::List(_) | Value::Set(_) => {
            source = of_items(&sequence::items(value, budget)?.items)?
        }
        other => return Err(other.mismatch("a list of rows or of records")),
    }
    set(source, places, budget)
}

fn of_items(items: &[Value]) -> Outcome<TableSource> {
    if let Some(Value::Record(_)) = items.first() {
        let (headings, rows) = wording::columns_of_records(items)?;
        return Ok(TableSource { headings, rows, typed: None });
    }

    let row = |item: &Value| item.items().map_or_else(|_| vec![item.clone()], <[_]>::to_vec);
    Ok(TableSource { rows: items.iter().map(row).collect(), ..Default::default() })
}

fn of_data(data: &Data) -> Outcome<TableSource> {
    let limit = CellLimit { count: MOST_CELLS, noun: "cells", cells_each: 1 };
    let HeadedRows { headings, rows } = HeadedRows::of(data, limit, dataset::first_row_by_columns)?;
    require_size((rows.len(), rows[0].len()))?;

    let typed = |cell: &DataCell| match &cell.datum {
        Datum::Blank => Ok(Lettering::default()),
        Datum::Text(text) => Lettering::parse(text).at(&cell.span),
        _ => Lettering::parse(&wording::true_minus(&cell.text)).at(&cell.span),
    };
    let typed = |row: &Vec<DataCell>| row.iter().map(typed).collect::<Outcome<Vec<_>>>();
    let values =
        |row: &Vec<DataCell>| row.iter().map(|cell| cell.datum.clone().try_into()).collect();

    Ok(TableSource {
        headings: typed(&headings)?,
        typed: Some(rows.iter().map(typed).collect::<Outcome<_>>()?),
        rows: rows.iter().map(values).collect::<Outcome<_>>()?,
    })
}

fn require_size((rows, columns): (usize, usize)) -> Outcome<()> {
    if rows == 0 || columns == 0 {
        bail!("this table is empty");
    }
    if columns > MOST_COLUMNS || rows * columns > MOST_CELLS {
        bail!(
            "this table is {rows}×{columns}, and the limits are {MOST_COLUMNS} columns and \
             {MOST_CELLS} cells"
        );
    }
    Ok(())
}

/// Words each cell.
fn set(source: TableSource, places: &TableRounding, budget: &Budget) -> Outcome<ValueTable> {
    let TableSource { headings, rows, typed } = source;
    let width = rows.first().map_or(0, Vec::len);
    if let Some((row, number)) = rows.iter().zip(1..).find(|(row, _)| row.len() != width) {
        return Err(
            dataset::ragged(number, row.len(), width).help("write `none` for an empty cell")
        );
    }
    require_size((rows.len(), width))?;
    budget.spend(rows.iter().flatten().map(|cell| CELL_STEPS + wording::steps(cell)).sum())?;

    let column =
        |c: usize| rows.iter().map(move |row| &row[c]).filter(|own| !matches!(own, Value::Blank));
    let is_fractional = |value: &Value| value.real().is_ok() && value.whole().is_err();
    let places: Vec<_> = match places {
        TableRounding::Fractions(places) => {
            (0..width).map(|c| places.filter(|_| column(c).any(is_fractional))).collect()
        }
        TableRounding::EachColumn(places) if places.len() == width => places.clone(),
        TableRounding::EachColumn(places) => {
            let given = text::count(places.len(), "column");
            bail!("`places=` is for {given}, and this table has {width}")
        }
    };
    let is_numeric = (0..width).map(|c| column(c).all(|value| value.real().is_ok())).collect();

    let cell = |r: usize, c: usize| match (&typed, places[c]) {
        (Some(typed), None) => Ok(typed[r][c].clone()),
        _ => wording::lettering(&rows[r][c], places[c])
            .map_err(|error| error.note(format!("this is in row {}, column {}", r + 1, c + 1))),
    };
    let cells = (0..rows.len()).map(|r| (0..width).map(|c| cell(r, c)).collect());
    let cells = Arc::new(cells.collect::<Outcome<_>>()?);

    let values = Value::try_list(rows.iter().map(|row| Value::list(row.iter().cloned())))?;
    Ok(ValueTable { headings, is_numeric, cells, values })
}
