//! Which of Quadrille's blocks another tool's name stands for.

use super::rewrite::Opening;
use crate::base::source::Span;

/// Blocks that have one name everywhere, and the start of their ids in Quarto.
const STATEMENTS: [(&str, Option<&str>); 14] = [
    ("theorem", Some("thm")),
    ("lemma", Some("lem")),
    ("proposition", Some("prp")),
    ("corollary", Some("cor")),
    ("conjecture", Some("cnj")),
    ("definition", Some("def")),
    ("example", Some("exm")),
    ("exercise", Some("exr")),
    ("algorithm", Some("alg")),
    ("remark", Some("rem")),
    ("solution", Some("sol")),
    ("axiom", None),
    ("assumption", None),
    ("proof", None),
];

/// What else Quarto refers to by the start of its id.
const OTHER_PREFIXES: [&str; 10] =
    ["fig", "tbl", "eq", "sec", "lst", "nte", "tip", "wrn", "imp", "cau"];

/// Notes that keep their own name, as their title.
const TITLED_NOTES: [&str; 16] = [
    "abstract",
    "bug",
    "check",
    "cite",
    "criterion",
    "failure",
    "faq",
    "help",
    "observation",
    "property",
    "question",
    "quote",
    "success",
    "summary",
    "tldr",
    "todo",
];

fn statement(name: &str) -> Option<&'static str> {
    STATEMENTS.iter().map(|(kind, _)| *kind).find(|kind| kind.eq_ignore_ascii_case(name))
}

/// The block that an id such as `thm-euler` belongs to.
pub fn of_id(id: &str) -> Option<&'static str> {
    let (prefix, _) = id.split_once('-')?;
    STATEMENTS.iter().find(|(_, own)| *own == Some(prefix)).map(|(kind, _)| *kind)
}

/// Whether `@name` is a cross-reference in Quarto, and no citation.
pub fn is_cross_reference(name: &str) -> bool {
    let name = name.to_lowercase();
    let has_prefix = name.split_once('-').is_some_and(|(start, _)| OTHER_PREFIXES.contains(&start));
    has_prefix || of_id(&name).is_some()
}

/// Whether a cross-reference, as it is written, may as well be a handle such as `@sec-team`.
pub fn could_be_handle(written: &str) -> bool {
    let prefix = written.strip_prefix('@').and_then(|name| name.split('-').next());
    prefix.is_some_and(|prefix| !["fig", "tbl", "eq", "thm"].contains(&&*prefix.to_lowercase()))
}

fn note(name: &str) -> Option<&'static str> {
    match name {
        "note" | "info" | "admonition" | "callout" | "seealso" => Some("note"),
        "tip" | "hint" => Some("note kind=tip"),
        "important" | "attention" => Some("note kind=important"),
        "warning" => Some("note kind=warning"),
        "caution" | "danger" | "error" => Some("note kind=caution"),
        _ => None,
    }
}

/// Whether some tool has a note or a statement of this name.
pub fn is_known(name: &str) -> bool {
    let name = name.to_lowercase();
    statement(&name).or(note(&name)).is_some() || TITLED_NOTES.contains(&name.as_str())
}

/// The block for a name, and a title in `text`. An unknown name makes a note.
pub fn opening<'a>(name: &str, text: &str, title: Span) -> Opening<'a> {
    let name = name.to_lowercase();
    let written = &text[title.clone()];

    // Tools that have no theorems make do with a note that is titled "Theorem".
    let named_by_title = statement(written).or(note(&written.to_lowercase()));
    if let Some(kind) = named_by_title
        && statement(&name).is_none_or(|own| own == "example" || own == kind)
    {
        return Opening { kind, ..Opening::default() };
    }

    match statement(&name).or(note(&name)) {
        Some(kind) => Opening { kind, title: vec![title], ..Opening::default() },
        None => {
            let mut letters = name.chars();
            let usual_title =
                letters.next().into_iter().flat_map(char::to_uppercase).chain(letters);
            Opening {
                kind: "note",
                id: None,
                title: vec![title],
                usual_title: usual_title.collect(),
            }
        }
    }
}
