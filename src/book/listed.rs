//! The names that a directive lists.

use crate::base::source::Span;
use crate::directive::call::Call;

/// A name among the positional arguments of a directive.
pub struct ListedName<'a> {
    pub name: &'a str,
    /// The argument that holds it.
    pub span: &'a Span,
}

/// The names that a `ref` or `cite` lists, split at commas and semicolons.
pub fn listed_names(call: &Call) -> Vec<ListedName<'_>> {
    let mut names = Vec::new();
    for argument in call.positional() {
        let words = argument.raw.split([',', ';']).map(str::trim).filter(|word| !word.is_empty());
        names.extend(words.map(|name| ListedName { name, span: &argument.span }));
    }
    names
}
