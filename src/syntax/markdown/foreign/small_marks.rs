//! The small marks of other tools' extensions, which are much like ordinary text or code.

use crate::base::text::split_while;

/// The longest text between two such marks.
const MOST_BYTES: usize = 200;

/// A kind of markup, and what to write in its place.
#[derive(Clone, Copy)]
pub struct Leftover {
    pub what: &'static str,
    pub help: &'static str,
}

const HIGHLIGHT: Leftover =
    Leftover { what: "a `==highlight==`", help: "put the words between `<mark>` and `</mark>`" };
const SCRIPT: Leftover = Leftover {
    what: "a `~subscript~` or `^superscript^`",
    help: "write a formula, or use `<sub>` and `<sup>`",
};
const KEYS: Leftover =
    Leftover { what: "a `++key++`", help: "put each key between `<kbd>` and `</kbd>`" };
const EMOJI: Leftover = Leftover { what: "an `:emoji:`", help: "type the character itself" };
const VARIABLE: Leftover = Leftover {
    what: "a `{{ variable }}`",
    help: "write out what it stands for, or use `<<let>>` and `<<value>>`",
};
const LOOSE_FORMULA: Leftover = Leftover {
    what: "text between `$` signs with spaces inside them",
    help: "if it is a formula, remove the spaces; `\\$` is a dollar sign",
};
const RAW: Leftover =
    Leftover { what: "`{% raw %}` in code", help: "remove it: code is never a template here" };
const HIDDEN_LINE: Leftover = Leftover {
    what: "a line of Rust that mdBook would hide",
    help: "remove the line, or the `#` before it",
};

/// Languages in which a page about templates would show one.
const TEMPLATE_LANGUAGES: [&str; 12] = [
    "", "text", "txt", "md", "markdown", "html", "yaml", "jinja", "jinja2", "django", "liquid",
    "twig",
];

/// The mark that `rest` starts with. Most count only in a chapter that `is_foreign`.
pub fn in_prose(before: &str, rest: &str, is_foreign: bool) -> Option<Leftover> {
    let opens_word = !before.ends_with(|c: char| !c.is_whitespace() && c != '(');
    let is_words =
        |inside: &str| inside.starts_with(char::is_alphabetic) && inside.trim() == inside;
    let is_name = |inside: &str| {
        inside.starts_with(char::is_alphabetic)
            && inside.chars().all(|c| c.is_alphanumeric() || "_.+-".contains(c))
    };
    let is_script = |inside: &str| inside.chars().all(|c| c.is_alphanumeric() || "+-".contains(c));
    let is_loose = |inside: &str| {
        inside.trim() != inside && !inside.contains(" or ") && !inside.contains(" and ")
    };
    let has = |opener, closer, fits: &dyn Fn(&str) -> bool| {
        enclosed(rest, opener, closer).is_some_and(|(inside, after)| {
            fits(inside) && !(opens_word && after.starts_with(char::is_alphanumeric))
        })
    };

    if opens_word && has("==", "==", &is_words) {
        Some(HIGHLIGHT)
    } else if !is_foreign {
        None
    } else if !opens_word {
        (has("~", "~", &is_script) || has("^", "^", &is_script)).then_some(SCRIPT)
    } else if has("++", "++", &is_name) {
        Some(KEYS)
    } else if has(":", ":", &|name| name.len() > 2 && is_name(name)) {
        Some(EMOJI)
    } else if has("{{", "}}", &|name| name.trim().len() > 1 && is_name(name.trim())) {
        Some(VARIABLE)
    } else {
        has("$", "$", &is_loose).then_some(LOOSE_FORMULA)
    }
}

/// What stands between two marks at the start of a text, and what follows them in its line.
fn enclosed<'a>(text: &'a str, opener: &str, closer: &str) -> Option<(&'a str, &'a str)> {
    let rest = text.strip_prefix(opener)?;
    let near = rest[..rest.floor_char_boundary(MOST_BYTES)].lines().next()?;
    near.split_once(closer).filter(|(inside, _)| !inside.is_empty())
}

/// The mark in a line of a fence of code, whose opening line ends in `info`.
pub fn in_code(line: &str, info: &str, is_foreign: bool) -> Option<Leftover> {
    let (language, _) = split_while(info.trim_start_matches(['{', '.']), char::is_alphanumeric);
    let has_raw = line.contains("{% raw %}") || line.contains("{%raw%}");
    let is_hidden = line == "#" || line.starts_with("# ");

    if has_raw && (is_foreign || !TEMPLATE_LANGUAGES.contains(&language)) {
        Some(RAW)
    } else {
        (is_foreign && language == "rust" && is_hidden).then_some(HIDDEN_LINE)
    }
}
