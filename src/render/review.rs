//! One self-contained page that shows an author figures before and after.

use super::html::{drawings, plate_closing};
use crate::base::text::{escape, put};
use crate::document::{Plate, plain_text};
use crate::scene::palette;

/// A figure that does not match its snapshot.
pub struct ReviewCase<'a> {
    pub title: String,
    /// The figure as it was and as it is, where there is one.
    pub plates: Vec<Plate<'a>>,
    /// The settings, marks and claims that have gone or come.
    pub facts: Vec<String>,
    /// The difference as a terminal shows it.
    pub details: String,
}

const OPENING: &str = r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>Figures to review</title>
"#;

const STYLE: &str = ":root{color-scheme:light dark}\
    body{font:17px/1.5 Georgia,serif;margin:2rem auto;max-width:64rem;padding:0 1rem;\
    background:var(--figure-paper)}\
    .row{display:flex;flex-wrap:wrap;gap:2rem}figure{margin:0}svg{max-width:100%;height:auto}\
    .key,.tint1{background:var(--figure-mark1)}.key,td,th{padding:0 .3em}pre{overflow:auto}\
    .numeric{text-align:right}.panels>svg{margin:.3rem}";

/// The page. `errors` are those of the book, which may keep figures from being compared.
pub fn page(cases: &[ReviewCase], errors: &[String]) -> String {
    let mut html = String::from(OPENING);
    put!(html, "<style>{}{STYLE}</style>\n<h1>Figures to review</h1>\n", palette::style_sheet());
    if !errors.is_empty() {
        html.push_str(
            "<p>This book has errors. A figure that has one cannot be compared or accepted.</p>\n",
        );
        html.extend(errors.iter().map(|error| format!("<pre>{}</pre>\n", escape(error))));
    } else if cases.is_empty() {
        html.push_str("<p>Every figure matches its snapshot.</p>\n");
    }

    for ReviewCase { title, plates, facts, details } in cases {
        put!(html, "<h2>{}</h2>\n<div class=\"row\">\n", escape(title));
        for plate in plates {
            let drawing = drawings::markup(&plate.drawing);
            put!(html, "<figure><div class=\"picture\">{drawing}</div><figcaption>");
            html += &escape(&plain_text(&plate.caption));
            html += &plate_closing(plate.change.as_ref());
        }

        html.push_str("</div>\n");
        if !facts.is_empty() {
            put!(html, "<pre>{}</pre>\n", escape(&facts.join("\n")));
        }

        let details = escape(details);
        put!(html, "<details><summary>As text</summary><pre>{details}</pre></details>\n");
    }
    html + "</html>\n"
}
