//! Dates as authors write them in settings, where any words are allowed.

use super::text;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// As much of a date as can be read in only one way.
struct WrittenDate {
    year: u32,
    month: Option<u32>,
    day: Option<u32>,
}

impl WrittenDate {
    /// Reads `2010-05-12`, `12 May 2010` and `May 12th, 2010`. Of `05/12/2010` it has the year.
    fn read(written: &str) -> Option<Self> {
        let parts = || written.split(|c: char| !c.is_ascii_digit()).filter(|own| !own.is_empty());
        let year_place = parts().position(|digits| digits.len() == 4)?;
        let mut numbers: Vec<u32> = parts().map(|digits| digits.parse().unwrap_or(0)).collect();
        let year = numbers.remove(year_place);

        let lower = written.to_lowercase();
        let named = (1..).zip(MONTHS).filter(|(_, name)| lower.contains(name));
        let months: Vec<u32> = named.map(|(month, _)| month).collect();

        let (month, day) = match (&months[..], &numbers[..]) {
            (&[month], &[day]) => (Some(month), Some(day)),
            ([], &[month, day, ..]) if year_place == 0 && day < 100 => (Some(month), Some(day)),
            _ => (None, None),
        };
        Some(Self { year, month, day })
    }

    /// `None` unless it names a day, and else whether there is such a day.
    fn is_real(&self) -> Option<bool> {
        Some(text::is_date(&format!("{:04}-{:02}-{:02}", self.year, self.month?, self.day?)))
    }
}

/// Whether a date names a day that no calendar has.
pub fn is_impossible(written: &str) -> bool {
    WrittenDate::read(written).and_then(|date| date.is_real()) == Some(false)
}

/// A date as Google Scholar asks for it: `2010/5/12`, or else the year alone.
pub fn for_scholar(written: &str) -> String {
    match WrittenDate::read(written) {
        Some(date @ WrittenDate { year, month: Some(month), day: Some(day) })
            if date.is_real() == Some(true) =>
        {
            format!("{year}/{month}/{day}")
        }
        Some(date) => date.year.to_string(),
        None => String::new(),
    }
}
