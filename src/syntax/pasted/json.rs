//! A grid in JSON. Numbers are taken as they are written, so none is rounded.

use super::data::Data;
use super::field::{Field, Row};
use serde_json::value::RawValue;
use std::collections::HashMap;

/// A list of rows, alone or as the `cells` or `data` of an object. `None` for any other text.
pub fn rows<'a>(data: &Data<'a>) -> Option<Vec<Row<'a>>> {
    let list = match serde_json::from_str::<HashMap<String, &RawValue>>(data.text) {
        Ok(object) => object.get("cells").or(object.get("data"))?.get(),
        Err(_) => data.text,
    };

    let rows: Vec<Vec<&RawValue>> = serde_json::from_str(list).ok()?;
    let fields = |row: Vec<&'a RawValue>| row.into_iter().map(|cell| field(data, cell)).collect();
    Some(rows.into_iter().map(fields).collect())
}

fn field<'a>(data: &Data<'a>, cell: &'a RawValue) -> Field<'a> {
    let written = cell.get();
    let text = match serde_json::from_str::<String>(written) {
        Ok(string) => string.into(),
        Err(_) if written == "null" => ".".into(),
        Err(_) => written.into(),
    };
    Field { text, span: data.span_of(written) }
}
