//! Highlights code when the book is built, with a handful of classes that themes colour.

use crate::base::text::{escape, put};
use std::sync::LazyLock;
use syntect::parsing::{ParseState, Scope, ScopeStack, SyntaxSet};

/// Larger listings and longer lines are left plain, since the grammars' patterns can be slow.
const MOST_BYTES: usize = 100_000;
const LONGEST_LINE: usize = 1000;

static SYNTAXES: LazyLock<SyntaxSet> = LazyLock::new(SyntaxSet::load_defaults_newlines);
static CLASSES: LazyLock<Vec<(Scope, &str)>> = LazyLock::new(|| {
    let classes = [
        ("comment", "comment"),
        ("string", "string"),
        ("constant", "constant"),
        ("keyword.operator", ""),
        ("keyword", "keyword"),
        ("storage", "keyword"),
        ("entity.name", "name"),
        ("support", "name"),
        ("markup.heading", "keyword"),
    ];
    classes
        .into_iter()
        .filter_map(|(scope, class)| Some((Scope::new(scope).ok()?, class)))
        .collect()
});

fn highlighted(code: &str, language: &str) -> Option<String> {
    if matches!(language, "" | "text" | "txt")
        || code.len() > MOST_BYTES
        || code.lines().any(|line| line.len() > LONGEST_LINE)
    {
        return None;
    }
    let language = match language {
        "octave" => "matlab",
        "shell" | "console" | "zsh" => "sh",
        "typescript" | "ts" => "js",
        other => other,
    };
    let (mut parser, mut stack) =
        (ParseState::new(SYNTAXES.find_syntax_by_token(language)?), ScopeStack::new());
    let mut runs: Vec<(&str, String)> = Vec::new();
    for line in code.split_inclusive('\n') {
        let mut from = 0;
        for (at, change) in parser
            .parse_line(line, &SYNTAXES)
            .ok()?
            .into_iter()
            .map(|(at, change)| (at, Some(change)))
            .chain([(line.len(), None)])
        {
            let class = stack
                .as_slice()
                .iter()
                .rev()
                .find_map(|&scope| CLASSES.iter().find(|(known, _)| known.is_prefix_of(scope)));
            let (class, text) = (class.map_or("", |(_, class)| class), line.get(from..at)?);
            match runs.last_mut() {
                Some((last, run)) if *last == class || text.is_empty() => run.push_str(text),
                _ => runs.push((class, text.into())),
            }
            from = at;
            change.map_or(Ok(()), |change| stack.apply(&change)).ok()?;
        }
    }
    let mut html = String::new();
    for (class, text) in runs {
        if class.is_empty() {
            html += &escape(&text)
        } else {
            put!(html, "<span class=\"code-{class}\">{}</span>", escape(&text))
        }
    }
    Some(html)
}

/// `info` is what follows the fence, such as `rust,ignore`.
pub fn block(code: &str, info: &str) -> String {
    let name = info.split_whitespace().next().unwrap_or("");
    let language =
        name.trim_matches(['{', '}', '.']).split(',').next().unwrap_or("").to_lowercase();
    let class = if name.is_empty() {
        String::new()
    } else {
        format!(" class=\"language-{}\"", escape(name))
    };
    format!(
        "<pre><code{class}>{}</code></pre>\n",
        highlighted(code, &language).unwrap_or_else(|| escape(code).into())
    )
}
