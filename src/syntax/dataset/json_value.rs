//! JSON as a value. Numbers are taken as they are written, so none is rounded.

use super::allowance::DatasetAllowance;
use super::datum::Datum;
use super::json_tokens::JsonTokens;
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, bail};
use crate::base::source::Source;
use crate::base::text;
use crate::maths::number::Number;
use crate::syntax::expression::MAX_NESTING;
use std::collections::HashSet;
use std::sync::Arc;

/// The value of a JSON file.
pub fn json(source: &Arc<Source>) -> Outcome<Datum> {
    json_text(&source.text).map_err(|error| error.within(source))
}

/// The value of some JSON. An error has a span in the text, and names no file.
pub fn json_text(text: &str) -> Outcome<Datum> {
    let tokens = JsonTokens::of(text)?;
    let mut reader = JsonReader { tokens, allowance: DatasetAllowance::default() };

    let first = reader.tokens.next().unwrap_or_default();
    reader.value(first, 0)
}

struct JsonReader<'a> {
    tokens: JsonTokens<'a>,
    allowance: DatasetAllowance,
}

impl<'a> JsonReader<'a> {
    /// The value that starts with the token just taken, inside `depth` brackets.
    fn value(&mut self, token: &str, depth: usize) -> Outcome<Datum> {
        let span = self.tokens.span();
        let datum = match token {
            "[" | "{" if depth == MAX_NESTING => {
                bail!(span => "this data is nested deeper than the limit of {MAX_NESTING}")
            }
            "[" => self.list(depth + 1)?,
            "{" => self.record(depth + 1)?,
            "null" => Datum::Blank,
            "true" => Datum::Truth(true),
            "false" => Datum::Truth(false),
            _ if token.starts_with('"') => Datum::Text(string(token).at(&span)?),
            _ => match Number::parse(token).at(&span)? {
                Some(number) => Datum::Number(number),
                None => bail!(span => "this number's exponent is too large"),
            },
        };

        self.allowance.admit_items(1).at(&span)?;
        self.allowance.admit_number(&datum).at(&span)?;
        Ok(datum)
    }

    /// The first token of the next key or value, or `None` at a closing bracket.
    fn next_item(&mut self) -> Option<&'a str> {
        let token = self.tokens.find(|token| !matches!(*token, "," | ":"))?;
        (!matches!(token, "]" | "}")).then_some(token)
    }

    fn list(&mut self, depth: usize) -> Outcome<Datum> {
        let mut items = Vec::new();
        while let Some(token) = self.next_item() {
            items.push(self.value(token, depth)?);
        }

        // A part that is itself a collection has been counted.
        let plain = items.iter().filter(|item| !item.is_collection()).count();
        self.allowance.admit_collection(plain, 0).at(&self.tokens.span())?;
        items.shrink_to_fit();
        Ok(Datum::List(items))
    }

    fn record(&mut self, depth: usize) -> Outcome<Datum> {
        let mut fields = Vec::new();
        let mut seen = HashSet::new();
        while let Some(token) = self.next_item() {
            let span = self.tokens.span();
            let key: Arc<str> = string(token).at(&span)?.into();
            if !seen.insert(key.clone()) {
                let message = format!("the key `{}` appears twice", text::shorten(&key, 60));
                return Err(Diagnostic::error(message).at(span).help("remove or rename one"));
            }

            let first = self.next_item().unwrap_or_default();
            fields.push((key, self.value(first, depth)?));
        }

        let plain = fields.iter().filter(|(_, value)| !value.is_collection()).count();
        self.allowance.admit_collection(0, plain).at(&self.tokens.span())?;
        fields.shrink_to_fit();
        Ok(Datum::Record(fields))
    }
}

fn string(token: &str) -> Outcome<String> {
    serde_json::from_str(token)
        .map_err(|_| Diagnostic::error("this string has a `\\u` escape that is half a character"))
}
