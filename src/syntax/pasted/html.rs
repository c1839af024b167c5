//! A table in HTML. Old pages leave out closing tags, so a cell runs to the next tag of the table.

use super::data::Data;
use super::field::{Field, Row};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::source::Span;
use crate::syntax::html::{self, HtmlAttribute, HtmlToken, HtmlTokenKind};

/// The rows of the one table in the text.
pub fn rows<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    let mut table = HtmlTable { rows: Vec::new(), in_cell: false, has_ended: false, hidden: None };

    for HtmlToken { kind, span } in html::tokens(data.text) {
        let span = data.offset + span.start..data.offset + span.end;
        match kind {
            HtmlTokenKind::Start(name, attributes) => {
                table.watch_hiding(&name, hides(data.text_at(&span)));
                table.open(&name, &attributes, span)?;
            }
            HtmlTokenKind::End(name) => table.close(&name),
            HtmlTokenKind::Text(text) => {
                if let Some(cell) = table.open_cell() {
                    cell.text.to_mut().push_str(&text);
                    cell.span.end = span.end;
                }
            }
            HtmlTokenKind::Code | HtmlTokenKind::Comment => {}
        }
    }

    for cell in table.rows.iter_mut().flatten() {
        cell.text = cell.text.trim().to_string().into();
    }
    Ok(table.rows)
}

struct HtmlTable<'a> {
    rows: Vec<Row<'a>>,
    in_cell: bool,
    has_ended: bool,
    /// A part of the open cell that no reader sees, such as a key to sort by: its tag, and how many
    /// such tags are open.
    hidden: Option<(String, usize)>,
}

impl<'a> HtmlTable<'a> {
    fn open_cell(&mut self) -> Option<&mut Field<'a>> {
        if self.in_cell && self.hidden.is_none() { self.rows.last_mut()?.last_mut() } else { None }
    }

    fn watch_hiding(&mut self, name: &str, hides: bool) {
        match &mut self.hidden {
            Some((own, depth)) if own == name => *depth += 1,
            None if hides && matches!(name, "span" | "div") => self.hidden = Some((name.into(), 1)),
            _ => {}
        }
    }

    fn open(&mut self, name: &str, attributes: &[HtmlAttribute], tag: Span) -> Outcome<()> {
        match name {
            "tr" | "td" | "th" if self.has_ended => {
                bail!(tag => "a second table starts here; a directive reads one")
            }
            // The first row may be a title across the table.
            "td" if self.rows.len() > 1 && attributes.iter().any(merges_cells) => {
                bail!(tag => "a grid cannot have merged cells")
            }
            "tr" => {
                self.rows.push(Vec::new());
                self.in_cell = false;
            }
            "td" | "th" => self.start_cell(Field { text: "".into(), span: tag.end..tag.end }),
            // Their digits would run together.
            "mfrac" | "msup" | "msub" | "msubsup" | "msqrt" | "mroot" | "annotation"
                if self.in_cell =>
            {
                bail!(tag => "a formula in MathML cannot be read; type its value instead")
            }
            // Without a mark, 2<sup>3</sup> or 1<br>2 would read as one number.
            "sup" => self.mark('^'),
            "br" | "sub" | "p" | "div" => self.part(),
            _ => {}
        }
        Ok(())
    }

    fn close(&mut self, name: &str) {
        match &mut self.hidden {
            Some((own, 1)) if own == name => self.hidden = None,
            Some((own, depth)) if own == name => *depth -= 1,
            _ => {}
        }

        match name {
            "td" | "th" | "tr" => self.in_cell = false,
            "table" => {
                self.in_cell = false;
                self.has_ended = true;
            }
            "s" | "del" | "strike" => self.part(),
            _ => {}
        }
    }

    fn start_cell(&mut self, cell: Field<'a>) {
        match self.rows.last_mut() {
            Some(row) => row.push(cell),
            None => self.rows.push(vec![cell]),
        }
        self.in_cell = true;
        self.hidden = None;
    }

    /// A space after a digit could be inside a number, as it is in `1 000` and `1 1/2`.
    fn part(&mut self) {
        let follows_digit =
            self.open_cell().is_some_and(|cell| cell.text.ends_with(char::is_numeric));
        self.mark(if follows_digit { '\n' } else { ' ' });
    }

    fn mark(&mut self, mark: char) {
        if let Some(cell) = self.open_cell() {
            cell.text.to_mut().push(mark);
        }
    }
}

/// `hidden` has no value, and so is not among a token's attributes.
fn hides(tag: &str) -> bool {
    tag.split([' ', '=', '>']).any(|word| word == "hidden")
        || tag.replace(' ', "").contains("display:none")
}

/// Whether it makes a cell span anything but one row and one column.
pub fn merges_cells(HtmlAttribute { name, value, .. }: &HtmlAttribute) -> bool {
    matches!(name.as_str(), "colspan" | "rowspan") && value.trim() != "1"
}
