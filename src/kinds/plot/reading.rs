//! The shapes of data that a plot takes, each made into series of points.

use super::model::{MOST_POINTS, PlotSeries, PlotStyle};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::text;
use crate::eval::{Value, grids};
use crate::figure::wording::{columns_of_records, coordinate};
use crate::scene::Lettering;
use crate::syntax::dataset::{self, CellLimit, DataCell, Datum, FirstRow, HeadedRows};
use crate::syntax::pasted::Data;

/// Series, and the names that their data gives the axes.
#[derive(Default)]
pub struct PlotData {
    pub series: Vec<PlotSeries>,
    pub axis_labels: [Lettering; 2],
    /// Whether its points came with an x, and are not just a list of numbers.
    pub has_x: bool,
}

impl PlotData {
    /// Rows of an x and one y for each series. A row of one number is at the x of its position.
    fn of_rows(rows: Vec<Vec<Value>>, headings: &[Lettering]) -> Outcome<Self> {
        let width = rows.first().map_or(0, Vec::len);
        if width == 0 {
            bail!("this plot has no points");
        }

        let mut columns = vec![Vec::new(); (width - 1).max(1)];
        for (mut row, number) in rows.into_iter().zip(1_usize..) {
            if row.len() != width {
                return Err(
                    dataset::ragged(number, row.len(), width).help("write `none` for a gap")
                );
            }
            let x = if width == 1 { number.into() } else { row.remove(0) };
            for (column, y) in columns.iter_mut().zip(row) {
                column.push([x.clone(), y]);
            }
        }

        let series = columns.into_iter().map(unnamed).collect();
        let mut data = Self { series, has_x: width > 1, ..Self::default() };
        match headings {
            [] => {}
            [y] => data.axis_labels[1] = y.clone(),
            [x, y] => data.axis_labels = [x.clone(), y.clone()],
            [x, names @ ..] => {
                data.axis_labels[0] = x.clone();
                for (series, name) in data.series.iter_mut().zip(names) {
                    series.name = name.clone();
                }
            }
        }
        Ok(data)
    }

    /// Numbers, rows, records, a dictionary or a grid; or a list or record of several series.
    pub fn of_value(value: &Value) -> Outcome<Self> {
        if let Some(matrix) = value.as_grid() {
            return Self::of_rows(grids::rows_with_blanks(matrix)?, &[]);
        }

        match value {
            Value::Dictionary(dictionary) => {
                let rows =
                    dictionary.in_order().into_iter().map(|(x, y)| vec![x.clone(), y.clone()]);
                Self::of_rows(rows.collect(), &[])
            }
            Value::Record(fields) => {
                Self::of_several(fields.entries.iter().map(|(name, own)| (&**name, own)).collect())
            }
            Value::List(list) => Self::of_items(&list.items),
            other => Err(other.mismatch("a list of numbers or of points")),
        }
    }

    fn of_several(all: Vec<(&str, &Value)>) -> Outcome<Self> {
        let mut data = Self::default();
        for (name, value) in all {
            let name = Lettering::parse(name)?;
            let own = Self::of_value(value)?;
            data.has_x |= own.has_x;

            let own = own.series.into_iter();
            data.series.extend(own.map(|series| PlotSeries { name: name.clone(), ..series }));
        }
        Ok(data)
    }

    fn of_items(items: &[Value]) -> Outcome<Self> {
        match items.first() {
            Some(Value::List(first)) if matches!(first.items.first(), Some(Value::List(_))) => {
                Self::of_several(items.iter().map(|own| ("", own)).collect())
            }
            Some(Value::Record(_)) => {
                let (headings, rows) = columns_of_records(items)?;
                Self::of_rows(rows, &headings)
            }
            _ => Self::of_rows(items.iter().map(spread).collect(), &[]),
        }
    }

    /// A file or a pasted table.
    pub fn of_data(data: &Data) -> Outcome<Self> {
        let limit = CellLimit { count: MOST_POINTS, noun: "points", cells_each: 1 };
        let HeadedRows { headings, rows } = HeadedRows::of(data, limit, first_row)?;
        let first_y = usize::from(rows[0].len() > 1);
        if first_y == 0 {
            refuse_empty_lines(data, &rows)?;
        }

        let heading = |cell: &DataCell| Lettering::parse(&cell.text).at(&cell.span);
        let headings: Vec<Lettering> = headings.iter().map(heading).collect::<Outcome<_>>()?;

        // One word among numbers is a misprint, and does not make them all text.
        let words = rows.iter().filter(|row| row[0].is_text() && !is_no_number(&row[0].text));
        let xs = rows.iter().filter(|row| row[0].datum != Datum::Blank);
        let has_categories = first_y == 1 && 2 * words.count() > xs.count();
        let value = |(c, cell): (usize, DataCell)| match cell.datum {
            _ if c < first_y && has_categories && !cell.text.is_empty() => {
                Ok(Value::from(&*cell.text))
            }
            Datum::Number(number) => {
                let value = Value::from(number);
                coordinate(&value).at(&cell.span).map(|_| value)
            }
            Datum::Blank if c >= first_y => Ok(Value::Blank),
            Datum::Blank => Err(Diagnostic::error("this point has no x").at(cell.span).help(
                "if its row is headings, say `header=true`; if it is merged, part the cells",
            )),
            _ => {
                let message = format!("`{}` is not a number", text::shorten(&cell.text, 40));
                Err(Diagnostic::error(message).at(cell.span).help("leave a y empty for a gap"))
            }
        };
        let rows = rows.into_iter().map(|row| row.into_iter().enumerate().map(value).collect());
        Self::of_rows(rows.collect::<Outcome<_>>()?, &headings)
    }

    /// One y, or a list with one for each series, at each x.
    pub fn of_columns(xs: &[Value], ys: &[Value]) -> Outcome<Self> {
        if xs.len() != ys.len() {
            bail!("x has {}, but y has {}", text::count(xs.len(), "value"), ys.len());
        }
        let width = ys.iter().map(|y| y.items().map_or(1, <[_]>::len)).max().unwrap_or(0);
        if width == 0 {
            bail!("this plot has no points");
        }

        // One gap stands for a gap in every series.
        let row = |(x, y): (&Value, &Value)| match y {
            Value::Blank => [vec![x.clone()], vec![Value::Blank; width]].concat(),
            other => [vec![x.clone()], spread(other)].concat(),
        };
        Self::of_rows(xs.iter().zip(ys).map(row).collect(), &[])
    }
}

fn first_row(rows: &[Vec<DataCell>]) -> FirstRow {
    if rows[0].iter().any(|cell| is_no_number(&cell.text)) {
        return FirstRow::Values;
    }
    dataset::first_row_by_columns(rows)
}

/// In one column a number's x is its position, which an empty line leaves in doubt.
fn refuse_empty_lines(data: &Data, rows: &[Vec<DataCell>]) -> Outcome<()> {
    let has_empty_line = |pair: &&[Vec<DataCell>]| {
        let between = pair[0][0].span.end - data.offset..pair[1][0].span.start - data.offset;
        let between = data.text.get(between).unwrap_or_default();
        between.trim().is_empty() && between.matches('\n').count() > 1
    };

    // If every number has one before it, they are only spacing.
    let spaced: Vec<_> = rows.windows(2).filter(has_empty_line).collect();
    match spaced.first() {
        Some(pair) if spaced.len() + 1 < rows.len() || rows.len() == 2 => {
            Err(Diagnostic::error("the empty line before this number could be a gap")
                .at(pair[1][0].span.clone())
                .help("write `.` on it for a gap, or remove it"))
        }
        _ => Ok(()),
    }
}

/// What programs write for a number that is missing or infinite.
fn is_no_number(text: &str) -> bool {
    let word = text.trim_start_matches(['-', '+']).to_lowercase();
    ["nan", "inf", "infinity", "na", "null", "n/a", "∞", "#n/a", "#div/0!", "#num!"]
        .contains(&&*word)
}

fn spread(item: &Value) -> Vec<Value> {
    item.items().map_or_else(|_| vec![item.clone()], <[_]>::to_vec)
}

fn unnamed(points: Vec<[Value; 2]>) -> PlotSeries {
    PlotSeries { name: Lettering::default(), style: PlotStyle::Points, points }
}
