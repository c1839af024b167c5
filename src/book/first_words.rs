//! How the first release worded headings and notes. Nothing here reaches a reader as text.
//!
//! Anchors are made from these words, and edition records hold notes in them. So published links
//! and errata depend on every detail, and none of it may change.

use super::chapter::Chapter;
use super::product::Product;
use crate::directive::prose::Prose;
use crate::syntax::markdown::{Item, Node};
use pulldown_cmark::Event;

/// The words of one node. A reference or citation gives the names that it is written with.
pub fn of_node(node: &Node, chapter: &Chapter, products: &[Option<Product>]) -> String {
    match &node.item {
        Item::Markdown(Event::Text(text) | Event::Code(text)) => text.to_string(),
        Item::Markdown(Event::SoftBreak | Event::HardBreak) => " ".into(),
        Item::Inline(index) => of_directive(*index, chapter, products),
        Item::Formula(index) => of_formula(*index, chapter, products),
        Item::Markdown(_) | Item::Block(_) => String::new(),
    }
}

fn of_directive(index: usize, chapter: &Chapter, products: &[Option<Product>]) -> String {
    if let Some(Product::Printed(printed)) = &products[index] {
        return printed.text.clone();
    }

    match &chapter.calls[index] {
        Some(call) if matches!(call.kind.prose(), Some(Prose::Ref | Prose::Cite)) => {
            let names: Vec<&str> = call.positional().map(|name| name.raw.as_str()).collect();
            names.join(" ")
        }
        _ => String::new(),
    }
}

fn of_formula(index: usize, chapter: &Chapter, products: &[Option<Product>]) -> String {
    let formula = &chapter.formulas[index];
    let pieces = chapter.tex_pieces(index);

    let mut tex = pieces[0].clone();
    for (directive, piece) in formula.directives.clone().zip(&pieces[1..]) {
        let value = of_directive(directive, chapter, products);
        let after = &chapter.source.text[chapter.spans[directive].end..formula.tex.end];
        tex += &if had_brackets(&tex, &value, after) {
            format!("{{\\left({value}\\right)}}")
        } else {
            format!("{{{value}}}")
        };
        tex += piece;
    }
    plain_tex(&tex)
}

/// Whether the first release put a value in brackets.
pub fn had_brackets(before: &str, value: &str, after: &str) -> bool {
    let (before, after) = (before.trim_end(), after.trim_start());

    let is_sum = !value.starts_with("\\begin") && (value.contains(" + ") || value.contains(" - "));
    let is_negative = value.starts_with('-');
    let is_number = value.starts_with(|c: char| c.is_ascii_digit()) || value.starts_with("\\frac");
    let is_product = is_number && value.contains(char::is_alphabetic);
    let is_compound = is_sum || is_negative || is_product || value.contains("\\frac");

    let is_raised = after.starts_with(['^', '!']);
    let is_apart = stood_apart(before);
    let is_term = (is_apart || before.ends_with('+')) && !was_multiplied(after);
    let follows_digit = before.trim_end_matches('}').ends_with(|c: char| c.is_ascii_digit());

    (is_raised && is_compound)
        || (is_sum && !is_term)
        || (is_negative && !is_apart)
        || (is_number && follows_digit)
}

fn stood_apart(before: &str) -> bool {
    const SIGNS: [char; 13] = ['=', '<', '>', '(', '[', '{', ',', '&', ':', ';', '^', '_', '\\'];
    const RELATIONS: [&str; 9] = ["le", "ge", "ne", "equiv", "approx", "quad", "qquad", "in", "to"];

    if before.is_empty() || before.ends_with(SIGNS) {
        return true;
    }
    let Some((_, command)) = before.rsplit_once('\\') else { return false };

    let is_relation = command.chars().all(char::is_alphabetic)
        && RELATIONS.iter().any(|name| command.starts_with(name));
    let is_opening = (command.starts_with("begin{") || command.starts_with("text{"))
        && command.find('}') == Some(command.len() - 1);
    is_relation || is_opening
}

fn was_multiplied(after: &str) -> bool {
    let command =
        after.strip_prefix('\\').and_then(|rest| rest.split(|c: char| !c.is_alphabetic()).next());

    after.starts_with(|c: char| c.is_alphanumeric() || "(/*".contains(c))
        || after.starts_with("<<")
        || matches!(command, Some("cdot" | "times" | "div" | "bmod"))
}

/// Roughly what some TeX says.
fn plain_tex(tex: &str) -> String {
    const SIGNS: [(&str, &str); 7] = [
        ("\\times", "×"),
        ("\\cdot", "·"),
        ("\\ge", "≥"),
        ("\\le ", "≤ "),
        ("\\,", " "),
        ("^2", "²"),
        ("\\bmod", "mod"),
    ];

    let mut text = tex.to_string();
    for (command, sign) in SIGNS {
        if text.contains(command) {
            text = text.replace(command, sign);
        }
    }
    text.replace(['{', '}', '\\'], "")
}
