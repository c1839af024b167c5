//! What `<<source>>` prints: the Rust of a construction, or a function of the book's own.

use super::scope::Scope;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::{Source, Span};
use crate::directive::argument::Given;
use crate::directive::call::Call;
use crate::eval::{Definitions, Nearness};
use crate::maths::magic::listing;

/// Some functions as they are written.
#[derive(Clone)]
pub struct SourceListing {
    pub code: String,
    pub language: &'static str,
}

/// The functions that a `source` names.
pub fn of(call: &Call, scope: &Scope) -> Outcome<SourceListing> {
    let listings: Vec<SourceListing> = call
        .positional()
        .map(|name| function(name, scope).at(&name.span))
        .collect::<Outcome<_>>()?;

    let Some(language) = listings.first().map(|first| first.language) else {
        bail!("name a function, as in `<<source loubere>>`");
    };
    if listings.iter().any(|other| other.language != language) {
        bail!("one `source` cannot print both Rust and the book's own functions");
    }

    let codes: Vec<String> = listings.into_iter().map(|listing| listing.code).collect();
    Ok(SourceListing { code: codes.join("\n"), language })
}

fn function(name: &Given, scope: &Scope) -> Outcome<SourceListing> {
    // A reader would take the listing for the function that the chapter calls.
    if let Some(Ok(definition)) = scope.find(&name.raw)
        && definition.is_function
        && let id = scope.slots.directives[definition.slot]
        && (definition.nearness != Nearness::OtherChapter
            || listing::function(&name.word()).is_none())
        && let Some(call) = scope.manuscript.call(id)
    {
        let code = with_comments(&scope.manuscript.chapter(id.chapter).source, &call.span);
        return Ok(SourceListing { code, language: "quadrille" });
    }

    match listing::function(&name.word()) {
        Some(code) => Ok(SourceListing { code, language: "rust" }),
        None if scope.manuscript.is_unreadable(&name.raw) => Err(Diagnostic::consequence()),
        None => Err(Diagnostic::unknown("function", &name.raw, listing::names())),
    }
}

/// A definition, after the lines of comment just above it.
fn with_comments(source: &Source, definition: &Span) -> String {
    let written = source.slice(definition);
    if let Some(inside) = written.strip_prefix("<<").and_then(|rest| rest.strip_suffix(">>")) {
        return format!("{}\n", inside.trim());
    }

    let above =
        source.text[..definition.start].lines().rev().take_while(|line| line.starts_with('#'));
    let mut lines: Vec<&str> = above.collect();
    lines.reverse();
    lines.push(written);
    lines.join("\n") + "\n"
}
