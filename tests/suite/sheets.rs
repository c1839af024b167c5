//! Writes small workbooks, in the two formats that spreadsheets save.

use std::io::{Cursor, Write};

/// A sheet. A cell is a number, a fraction such as `1/3`, a date such as `@43832`, or else text.
#[derive(Default)]
pub struct Sheet {
    pub rows: Vec<Vec<String>>,
    /// Its place among the rows, from 0.
    pub hidden_row: Option<usize>,
    pub is_hidden: bool,
    pub is_chart: bool,
}

impl Sheet {
    /// One row a line, with spaces between the cells.
    pub fn of(text: &str) -> Self {
        let row = |line: &str| line.split(' ').map(String::from).collect();
        Self { rows: text.lines().map(row).collect(), ..Self::default() }
    }

    /// A grid of whole numbers.
    pub fn of_numbers(rows: &[Vec<i64>]) -> Self {
        let row = |row: &Vec<i64>| row.iter().map(i64::to_string).collect();
        Self { rows: rows.iter().map(row).collect(), ..Self::default() }
    }
}

/// A zip of some texts, each with its name.
pub fn zipped(parts: &[(impl AsRef<str>, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(name.as_ref(), zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn quotient(cell: &str) -> Option<f64> {
    let (top, bottom) = cell.split_once('/')?;
    Some(top.parse::<f64>().ok()? / bottom.parse::<f64>().ok()?)
}

/// Excel's format. The sheets are named S1, S2 and so on, and each starts at row 3.
pub fn xlsx(sheets: &[Sheet]) -> Vec<u8> {
    const SCHEMA: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
    // Formats 12 and 14 are built in: a fraction and a date.
    const STYLES: &str = "<styleSheet><cellXfs><xf numFmtId=\"0\"/><xf numFmtId=\"12\"/>\
                          <xf numFmtId=\"14\"/></cellXfs></styleSheet>";
    let relation = |id: &str, kind: &str, target: &str| {
        format!("<Relationship Id=\"{id}\" Type=\"{SCHEMA}/{kind}\" Target=\"{target}\"/>")
    };

    let mut parts = Vec::new();
    let mut names = String::new();
    let mut relations = relation("s", "styles", "styles.xml");
    for (sheet, k) in sheets.iter().zip(1..) {
        let state = if sheet.is_hidden { "hidden" } else { "visible" };
        let kind = if sheet.is_chart { "chartsheet" } else { "worksheet" };
        names += &format!("<sheet name=\"S{k}\" sheetId=\"{k}\" state=\"{state}\" r:id=\"r{k}\"/>");
        relations += &relation(&format!("r{k}"), kind, &format!("{kind}s/{k}.xml"));

        let xml = if sheet.is_chart { "<chartsheet/>".into() } else { worksheet(sheet) };
        parts.push((format!("xl/{kind}s/{k}.xml"), xml));
    }

    let root = relation("r", "officeDocument", "xl/workbook.xml");
    let workbook = format!("<workbook xmlns:r=\"{SCHEMA}\"><sheets>{names}</sheets></workbook>");
    let related = |all: String| format!("<Relationships>{all}</Relationships>");
    parts.extend([
        ("_rels/.rels".into(), related(root)),
        ("xl/workbook.xml".into(), workbook),
        ("xl/styles.xml".into(), STYLES.into()),
        ("xl/_rels/workbook.xml.rels".into(), related(relations)),
    ]);
    zipped(&parts)
}

fn worksheet(sheet: &Sheet) -> String {
    let mut xml = String::from("<worksheet><sheetData>");
    for (place, row) in sheet.rows.iter().enumerate() {
        let hidden = if sheet.hidden_row == Some(place) { " hidden=\"1\"" } else { "" };
        xml += &format!("<row r=\"{}\"{hidden}>", place + 3);
        for cell in row {
            xml += &match (quotient(cell), cell.strip_prefix('@')) {
                (Some(number), _) => format!("<c s=\"1\"><v>{number}</v></c>"),
                (_, Some(days)) => format!("<c s=\"2\"><v>{days}</v></c>"),
                _ if cell.parse::<f64>().is_ok() => format!("<c><v>{cell}</v></c>"),
                _ => format!("<c t=\"inlineStr\"><is><t>{cell}</t></is></c>"),
            };
        }
        xml += "</row>";
    }
    xml + "</sheetData></worksheet>"
}

/// LibreOffice's format, with sheets of the same names. None of them may be a chart.
pub fn ods(sheets: &[Sheet]) -> Vec<u8> {
    const STYLES: &str = "<office:automatic-styles>\
        <style:style style:name='hidden' style:family='table'>\
        <style:table-properties table:display='false'/></style:style></office:automatic-styles>";

    let mut content = format!("<office:document-content>{STYLES}");
    for (sheet, k) in sheets.iter().zip(1..) {
        let style = if sheet.is_hidden { " table:style-name='hidden'" } else { "" };
        content += &format!("<table:table table:name='S{k}'{style}>");
        for (place, row) in sheet.rows.iter().enumerate() {
            let shown = if sheet.hidden_row == Some(place) { "collapse" } else { "visible" };
            content += &format!("<table:table-row table:visibility='{shown}'>");
            content.extend(row.iter().map(|cell| ods_cell(cell)));
            content += "</table:table-row>";
        }
        content += "</table:table>";
    }

    zipped(&[
        ("mimetype", "application/vnd.oasis.opendocument.spreadsheet".into()),
        ("META-INF/manifest.xml", "<manifest/>".into()),
        ("content.xml", content + "</office:document-content>"),
    ])
}

fn ods_cell(cell: &str) -> String {
    let attributes = match quotient(cell) {
        Some(number) => format!("'float' office:value='{number}'"),
        None if cell.starts_with('@') => "'date' office:date-value='2020-01-02'".into(),
        None if cell.parse::<f64>().is_ok() => format!("'float' office:value='{cell}'"),
        None => format!("'string' office:string-value='{cell}'"),
    };
    let shown = format!("<text:p>{cell}</text:p>");
    format!("<table:table-cell office:value-type={attributes}>{shown}</table:table-cell>")
}
