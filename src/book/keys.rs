//! The names of snapshots. Stored files depend on this rule, so it must never change.

use crate::base::{paths, text};
use crate::directive::call::Call;
use std::collections::HashMap;

/// The parameters that can change without making a figure another one.
const WORDING: [&str; 3] = ["caption", "alt", "number"];

/// A key for each directive of a chapter: a figure's id, or else a name made from the chapter and
/// the arguments. What is no figure has an empty key.
pub fn of_calls(stem: &str, calls: &[Option<Call>], text: &str) -> Vec<String> {
    let mut seen: HashMap<String, usize> = HashMap::new();
    let key = |call: &Option<Call>| {
        let Some(call) = call.as_ref().filter(|call| call.kind.is_figure()) else {
            return String::new();
        };
        if let Some(id) = call.id() {
            return id.into();
        }

        let key = from_words(stem, &words(call, text));
        let count = seen.entry(key.clone()).or_default();
        *count += 1;

        let key = key.trim_start_matches('-');
        if *count == 1 { key.into() } else { format!("{key}-{count}") }
    };
    calls.iter().map(key).collect()
}

/// A figure's kind and arguments, in a fixed order and with single spaces.
fn words(call: &Call, text: &str) -> String {
    let mut arguments: Vec<_> = call.all().collect();
    arguments.retain(|argument| !WORDING.contains(&argument.key.as_str()));
    arguments.sort_by_key(|argument| &argument.key);

    let mut parts = vec![call.kind.name];
    if let Some(lead) = &call.lead {
        parts.push(&text[lead.span.clone()]);
    }
    for argument in arguments {
        parts.extend([argument.key.as_str(), argument.raw.as_str()]);
    }

    let words: Vec<&str> = parts.into_iter().flat_map(str::split_whitespace).collect();
    words.join(" ")
}

fn from_words(stem: &str, words: &str) -> String {
    let hash = text::fingerprint(format!("{}\n{words}", paths::loosely(stem)).as_bytes());
    let short_hash = hash as u32 ^ (hash >> 32) as u32;

    let chapter = readable(stem, 40);
    let figure = readable(words, 50);
    format!("{chapter}--{}-{short_hash:08x}", figure.trim_end_matches('-'))
}

/// The start of some text, as any system allows it in the name of a file.
fn readable(text: &str, most: usize) -> String {
    let ascii = text::fold(text).replace(|c: char| !c.is_ascii(), " ");
    text::slug(&ascii).chars().take(most).collect()
}
