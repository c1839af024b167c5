//! Writes what a figure shows: one picture, a row of them, or a table.

use super::fitting::fitting_box;
use super::mathml;
use crate::base::text::{escape, put};
use crate::document::{ComputedCell, ComputedPart, ComputedTable, Drawing};
use crate::render::widths::ColumnWidths;

/// The markup of a drawing, as HTML.
pub fn markup(drawing: &Drawing) -> String {
    match drawing {
        Drawing::Whole(svg) => svg.draw(),
        Drawing::Panels { alt, svgs } => {
            let (alt, svgs) = (escape(alt), svgs.join("\n"));
            format!("<span class=\"panels\" role=\"img\" aria-label=\"{alt}\">{svgs}</span>")
        }
        Drawing::Table(own) => table(own),
    }
}

fn table(table @ ComputedTable { is_numeric, head, rows }: &ComputedTable) -> String {
    let width = ColumnWidths::of_computed_table(table).least.iter().sum();
    let mut html = format!("<div{}><table>", fitting_box(width));
    if !head.is_empty() {
        html.push_str("<thead>");
        row(&mut html, "th", head, is_numeric);
        html.push_str("</thead>");
    }

    html.push_str("<tbody>\n");
    for cells in rows {
        row(&mut html, "td", cells, is_numeric);
    }
    html + "</tbody></table></div>"
}

fn row(html: &mut String, element: &str, cells: &[ComputedCell], is_numeric: &[bool]) {
    html.push_str("<tr>");
    for (ComputedCell { parts, tint }, &is_numeric) in cells.iter().zip(is_numeric) {
        let mut classes: Vec<String> = tint.iter().map(|tint| format!("tint{tint}")).collect();
        if is_numeric {
            classes.push("numeric".into());
        }

        put!(html, "<{element}");
        if !classes.is_empty() {
            put!(html, " class=\"{}\"", classes.join(" "));
        }
        html.push('>');

        for part in parts {
            match part {
                ComputedPart::Words(words) => html.push_str(&escape(words)),
                ComputedPart::Formula(formula) => html.push_str(&mathml::set(formula).mathml),
            }
        }
        put!(html, "</{element}>");
    }
    html.push_str("</tr>\n");
}
