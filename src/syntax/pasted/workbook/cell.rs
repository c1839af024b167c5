//! What one cell of a sheet holds.

use crate::base::diagnostic::{Diagnostic, Outcome};
use calamine::{Data, ExcelDateTime};

const MILLISECONDS_A_DAY: f64 = 86_400_000.0;
/// Dates are counted in days from 1900, and end with the year 9999.
const DAYS: std::ops::Range<f64> = 0.0..2_958_466.0;

/// A cell that is not empty. Rows and columns count from 0.
pub struct SheetCell {
    pub row: u32,
    pub column: u32,
    pub value: SheetValue,
}

/// A value with the type that its sheet gives it.
#[derive(PartialEq)]
pub enum SheetValue {
    Decimal(f64),
    /// A number that the sheet shows as a fraction.
    Fraction(f64),
    Truth(bool),
    Text(Box<str>),
    /// A date, a time or a duration, as ISO 8601 writes it.
    Moment(Box<str>),
    /// Such as `#DIV/0!`.
    Error(Box<str>),
}

impl SheetCell {
    /// `None` if the cell is empty.
    pub(super) fn of((row, column): (u32, u32), data: Data) -> Outcome<Option<Self>> {
        let value = match data {
            Data::Empty => return Ok(None),
            Data::Int(whole) => SheetValue::Decimal(whole as f64),
            Data::Float(number) if number.is_finite() => SheetValue::Decimal(number),
            Data::Float(_) => {
                return Err(fault_at(row, column, "holds a number that is not finite"));
            }
            Data::Bool(truth) => SheetValue::Truth(truth),
            Data::String(text) => SheetValue::Text(text.into()),
            Data::DateTimeIso(text) | Data::DurationIso(text) => SheetValue::Moment(text.into()),
            Data::DateTime(moment) if DAYS.contains(&moment.as_f64()) => {
                SheetValue::Moment(iso(&moment).into())
            }
            Data::DateTime(_) => {
                return Err(fault_at(row, column, "holds a date or a time that is out of range"));
            }
            Data::Error(error) => SheetValue::Error(error.to_string().into()),
        };
        Ok(Some(Self { row, column, value }))
    }

    /// Whether it holds a number.
    pub fn is_number(&self) -> bool {
        matches!(self.value, SheetValue::Decimal(_) | SheetValue::Fraction(_))
    }

    /// An error that names it.
    pub fn fault(&self, fault: &str) -> Diagnostic {
        fault_at(self.row, self.column, fault)
    }
}

/// An error that names a cell, since a sheet has no line to quote.
pub(super) fn fault_at(row: u32, column: u32, fault: &str) -> Diagnostic {
    let [row, column] = [row, column].map(|index| u64::from(index) + 1);
    Diagnostic::error(format!("row {row}, column {column} {fault}"))
}

/// The error for a file that is no sound workbook.
pub(super) fn unreadable(error: impl std::fmt::Display) -> Diagnostic {
    Diagnostic::error(format!("cannot read this workbook: {error}"))
}

/// `2024-02-29`, `13:05:00`, `2024-02-29T13:05:00`, or a duration such as `PT36H00M00S`.
fn iso(moment: &ExcelDateTime) -> String {
    let seconds = |second, millisecond| match millisecond {
        0 => format!("{second:02}"),
        _ => format!("{second:02}.{millisecond:03}"),
    };

    if moment.is_duration() {
        let total = (moment.as_f64() * MILLISECONDS_A_DAY).round() as u64;
        let (hours, minutes) = (total / 3_600_000, total / 60_000 % 60);
        return format!("PT{hours:02}H{minutes:02}M{}S", seconds(total / 1000 % 60, total % 1000));
    }

    let (year, month, day, hour, minute, second, millisecond) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let time = format!("{hour:02}:{minute:02}:{}", seconds(second.into(), millisecond.into()));
    if moment.as_f64() < 1.0 {
        time
    } else if time == "00:00:00" {
        date
    } else {
        format!("{date}T{time}")
    }
}
