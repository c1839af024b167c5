//! A table in HTML. Old pages leave out closing tags, so a cell runs to the next tag of the table.

use super::data::Data;
use super::field::{Field, Row};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::text::decode_entities;

/// The rows of the one table in the text.
pub fn rows<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    let mut table = HtmlTable { rows: Vec::new(), in_cell: false, has_ended: false };

    let mut rest = data.text;
    while let Some((before, opened)) = rest.split_once('<') {
        if let Some(cell) = table.open_cell() {
            cell.text.to_mut().push_str(before);
            cell.span.end = data.span_of(before).end;
        }

        let closer = if opened.starts_with("!--") { "-->" } else { ">" };
        let (tag, after) = opened.split_once(closer).unwrap_or(opened.split_at(opened.len()));
        table.read_tag(data, tag, after)?;
        rest = after;
    }

    for cell in table.rows.iter_mut().flatten() {
        cell.text = decode_entities(&cell.text).trim().to_string().into();
    }
    Ok(table.rows)
}

struct HtmlTable<'a> {
    rows: Vec<Row<'a>>,
    in_cell: bool,
    has_ended: bool,
}

impl<'a> HtmlTable<'a> {
    fn open_cell(&mut self) -> Option<&mut Field<'a>> {
        if self.in_cell { self.rows.last_mut()?.last_mut() } else { None }
    }

    /// `tag` is what stands between `<` and `>`, and `after` is all the text that follows.
    fn read_tag(&mut self, data: &Data<'a>, tag: &str, after: &'a str) -> Outcome<()> {
        let lower = tag.to_ascii_lowercase();
        let name = lower.split(char::is_whitespace).next().unwrap_or("").trim_end_matches('/');

        match name {
            "tr" | "td" | "th" if self.has_ended => {
                bail!(data.span_of(tag) => "a second table starts here; a directive reads one")
            }
            // The first row may be a title across the table.
            "td" if self.rows.len() > 1 && merges_cells(&lower) => {
                bail!(data.span_of(tag) => "a grid cannot have merged cells")
            }
            "tr" => {
                self.rows.push(Vec::new());
                self.in_cell = false;
            }
            "td" | "th" => self.start_cell(data.field(&after[..0])),
            "/td" | "/th" | "/tr" => self.in_cell = false,
            "/table" => {
                self.in_cell = false;
                self.has_ended = true;
            }
            // Without a mark, 2<sup>3</sup> or 1<br>2 would read as one number.
            "sup" => self.mark('^'),
            "br" | "sub" | "p" | "div" | "/s" | "/del" | "/strike" => self.mark(' '),
            _ => {}
        }
        Ok(())
    }

    fn start_cell(&mut self, cell: Field<'a>) {
        match self.rows.last_mut() {
            Some(row) => row.push(cell),
            None => self.rows.push(vec![cell]),
        }
        self.in_cell = true;
    }

    fn mark(&mut self, mark: char) {
        if let Some(cell) = self.open_cell() {
            cell.text.to_mut().push(mark);
        }
    }
}

/// Whether a tag, in lower case, spans anything but one row and one column.
fn merges_cells(tag: &str) -> bool {
    ["colspan", "rowspan"].iter().filter_map(|key| tag.split_once(key)).any(|(_, rest)| {
        let number = rest.split(|c: char| !c.is_ascii_digit()).find(|digits| !digits.is_empty());
        number != Some("1")
    })
}
