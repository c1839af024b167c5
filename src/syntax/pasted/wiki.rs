//! A table in the markup of Wikipedia, from `{|` to `|}`.

use super::data::Data;
use super::field::{Field, Row};
use super::html::merges_cells;
use crate::base::diagnostic::{Outcome, bail};
use crate::syntax::html;

/// Whether a line of some text opens a table.
pub fn has_table(text: &str) -> bool {
    text.lines().any(|line| line.trim_start_matches([' ', ':']).starts_with("{|"))
}

/// The rows of the one table in the text.
pub fn rows<'a>(data: &Data<'a>) -> Outcome<Vec<Row<'a>>> {
    let mut lines = data.text.lines().map(str::trim).skip_while(|line| !has_table(line)).skip(1);
    let mut rows = vec![Vec::new()];

    for line in lines.by_ref().take_while(|line| !line.starts_with("|}")) {
        if line.starts_with("|-") {
            rows.push(Vec::new());
        } else if line.is_empty() || line.starts_with("|+") {
            continue;
        } else if let Some(cells) = line.strip_prefix(['|', '!']) {
            let is_title = rows.iter().rev().nth(1).is_none_or(Vec::is_empty) && rows.len() < 3;
            let last = rows.len() - 1;
            for cell in cells.split("||").flat_map(|part| part.split("!!")) {
                rows[last].push(field(data, cell, is_title)?);
            }
        } else {
            bail!(data.span_of(line) => "this line of a wiki table starts no cell or row");
        }
    }

    if let Some(line) = lines.find(|line| has_table(line)) {
        bail!(data.span_of(line) => "a second table starts here; a directive reads one");
    }
    rows.retain(|row| !row.is_empty());
    Ok(rows)
}

/// A cell may start with attributes and a bar. The first row may be a title across the table.
fn field<'a>(data: &Data<'a>, cell: &'a str, may_span: bool) -> Outcome<Field<'a>> {
    let (attributes, content) =
        cell.split_once('|').filter(|(before, _)| before.contains('=')).unwrap_or(("", cell));

    let spans = html::attributes(&format!("<td {attributes}>"), &["colspan", "rowspan"]);
    if !may_span && spans.iter().any(merges_cells) {
        bail!(data.span_of(attributes) => "a grid cannot have merged cells");
    }

    let content = content.trim();
    let unstressed = |mark| content.strip_prefix(mark)?.strip_suffix(mark);
    Ok(data.field(["'''", "''"].into_iter().find_map(unstressed).unwrap_or(content)))
}
