//! One self-contained page that shows figures before and after.

use super::appendix::comparison;
use crate::base::text::{escape, put};
use crate::figure::Figure;
use crate::scene::palette;

pub struct Case {
    pub title: String,
    pub before: Option<Figure>,
    pub after: Option<Figure>,
    pub details: String,
}

const STYLE: &str = ":root{color-scheme:light dark}body{font:17px/1.5 Georgia,serif;margin:2rem auto;max-width:64rem;padding:0 1rem;\
background:var(--figure-paper)}.row{display:flex;flex-wrap:wrap;gap:2rem}figure{margin:0}svg{max-width:100%;height:auto}\
.key{background:var(--figure-mark1);padding:0 .3em}pre{overflow:auto}";

pub fn page(cases: Vec<Case>) -> String {
    let mut html = format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"viewport\" content=\"width=device-width\">\n\
         <title>Figures to review</title>\n<style>{}{STYLE}</style>\n<h1>Figures to review</h1>\n",
        palette::style_sheet()
    );
    html.push_str(if cases.is_empty() {
        "<p>Every figure matches its snapshot.</p>\n"
    } else {
        ""
    });
    for Case { title, before, after, details } in cases {
        let sides = comparison([(before, "Before".into()), (after, "After".into())]);
        put!(
            html,
            "<h2>{}</h2>\n{sides}<details><summary>As text</summary><pre>{}</pre></details>\n",
            escape(&title),
            escape(&details)
        );
    }
    html + "</html>\n"
}
