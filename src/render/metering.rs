//! Holds an author's templates to limits, of which Tera has none.
//!
//! Before a template is compiled, whatever each of its loops runs through is wrapped in a call that
//! counts the passes. A component counts as a pass too, since it can call itself.

use crate::base::source::Span;
use crate::base::text::split_while;
use std::cell::Cell;
use std::io::Write;
use tera::{Context, Kwargs, State, Tera, TeraResult, Value};

/// For one page.
const MOST_PASSES: usize = 2_000_000;
const MOST_BYTES: usize = 32 << 20;
/// What a call of a component costs, in passes.
const CALL_PASSES: usize = 20;

const COUNTER: &str = "_counted";

thread_local! {
    static PASSES: Cell<usize> = const { Cell::new(0) };
}

/// A template's text with its counting calls.
pub struct MeteredTemplate {
    pub text: String,
    /// Where each addition is in the text, in order.
    additions: Vec<Span>,
}

impl MeteredTemplate {
    /// Text that Tera would refuse is still refused, at the same place.
    pub fn of(written: &str) -> Self {
        let mut insertions: Vec<(usize, String)> = Vec::new();
        for tag in tags(written) {
            meter(&tag, &mut insertions);
        }
        insertions.sort_by_key(|(at, _)| *at);

        let mut metered = Self { text: String::new(), additions: Vec::new() };
        let mut copied = 0;
        for (at, addition) in insertions {
            metered.text += &written[std::mem::replace(&mut copied, at)..at];
            metered.additions.push(metered.text.len()..metered.text.len() + addition.len());
            metered.text += &addition;
        }
        metered.text += &written[copied..];
        metered
    }

    /// The place in what the author wrote of one in the text.
    pub fn written_span(&self, span: &Span) -> Span {
        let written = |at: usize| {
            let added = self.additions.iter().map(|own| at.clamp(own.start, own.end) - own.start);
            at - added.sum::<usize>()
        };
        written(span.start)..written(span.end)
    }
}

/// A word, a quoted text or a sign inside a tag.
struct TemplateWord<'a> {
    text: &'a str,
    start: usize,
}

/// The words of each tag, with the mark that closes it last.
fn tags(template: &str) -> Vec<Vec<TemplateWord<'_>>> {
    let mut tags = Vec::new();
    let mut at = 0;
    let mut is_raw = false;

    while let Some(found) = template[at..].find('{') {
        let rest = &template[at + found..];
        at += found + 1;
        let inside = rest.get(2..).unwrap_or("").trim_start_matches(['-', ' ', '\n', '\t']);

        let closer = match rest.get(..2) {
            Some("{%") if !is_raw || inside.starts_with("endraw") => "%}",
            Some("{{") if !is_raw => "}}",
            Some("{#") if !is_raw => {
                at += rest[1..].find("#}").unwrap_or(0);
                continue;
            }
            _ => continue,
        };

        at = template.len() - inside.len();
        let tag = words(template, &mut at, closer);
        is_raw = closer == "%}" && tag.first().is_some_and(|word| word.text == "raw");
        tags.push(tag);
    }
    tags
}

fn words<'a>(template: &'a str, at: &mut usize, closer: &str) -> Vec<TemplateWord<'a>> {
    let mut words = Vec::new();
    let mut open_braces = 0;

    while let Some(first) = template[*at..].chars().next() {
        let rest = &template[*at..];
        if open_braces <= 0 && rest.strip_prefix('-').unwrap_or(rest).starts_with(closer) {
            words.push(TemplateWord { text: "", start: *at });
            break;
        }

        let length = match first {
            '"' | '\'' | '`' => quoted_length(rest, first),
            _ => {
                split_while(rest, |c| c.is_alphanumeric() || c == '_').0.len().max(first.len_utf8())
            }
        };
        open_braces += i32::from(first == '{') - i32::from(first == '}');
        if !first.is_whitespace() {
            words.push(TemplateWord { text: &rest[..length], start: *at });
        }
        *at += length;
    }
    words
}

fn quoted_length(text: &str, quote: char) -> usize {
    let mut is_escaped = false;
    let closes = |c: char| {
        let is_end = c == quote && !is_escaped;
        is_escaped = c == '\\' && !is_escaped;
        is_end
    };
    text[1..].find(closes).map_or(text.len(), |end| end + 2)
}

/// Notes what to add to one tag.
fn meter(tag: &[TemplateWord], insertions: &mut Vec<(usize, String)>) {
    let [first, .., TemplateWord { text: "", start: end }] = tag else { return };
    if first.text == "component" {
        let call = format!(" %}}{{% set {COUNTER} = {COUNTER}(items=range(end={CALL_PASSES})) ");
        insertions.push((*end, call));
    }

    // The loops whose items have begun, each with the depth of brackets at which it stands.
    let mut open: Vec<usize> = Vec::new();
    let mut depth = 0usize;
    for (place, word) in tag.iter().enumerate() {
        let is_statement = open.len() == 1 && depth == 0;
        let ends_items = matches!(word.text, "" | "]") || (word.text == "if" && !is_statement);
        if ends_items && open.pop_if(|own| *own == depth).is_some() {
            insertions.push((word.start, ") ".into()));
        }

        let is_for = |back: usize| place.checked_sub(back).is_some_and(|at| tag[at].text == "for");
        match word.text {
            "(" | "[" | "{" => depth += 1,
            ")" | "]" | "}" => depth = depth.saturating_sub(1),
            "in" if is_for(2) || (is_for(4) && tag[place - 2].text == ",") => {
                insertions.push((word.start + 2, format!(" {COUNTER}(items=")));
                open.push(depth);
            }
            _ => {}
        }
    }
}

/// Gives Tera the function that counts.
pub fn install(tera: &mut Tera) {
    tera.register_function(COUNTER, |arguments: Kwargs, _: &State| {
        let items = arguments.must_get::<Value>("items")?;
        PASSES.set(PASSES.get() + 1 + items.len().unwrap_or(0));

        if PASSES.get() > MOST_PASSES {
            let message = format!("one page would pass the limit of {MOST_PASSES} passes of loops");
            return Err(tera::Error::message(message));
        }
        Ok(items)
    });
}

/// Fills in a template, within the limits.
pub fn render(tera: &Tera, template: &str, context: &Context) -> TeraResult<String> {
    PASSES.set(0);
    let mut page = LimitedPage::default();
    let rendered = tera.render_to(template, context, &mut page);

    // Tera keeps only the kind of an error in writing.
    if page.has_overflowed {
        let message = format!("one page would pass the limit of {} MiB", MOST_BYTES >> 20);
        return Err(tera::Error::message(message));
    }
    rendered?;
    Ok(String::from_utf8(page.bytes)?)
}

#[derive(Default)]
struct LimitedPage {
    bytes: Vec<u8>,
    has_overflowed: bool,
}

impl Write for LimitedPage {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.has_overflowed |= self.bytes.len() + bytes.len() > MOST_BYTES;
        if self.has_overflowed {
            return Err(std::io::ErrorKind::FileTooLarge.into());
        }
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_metered_template_gives_what_it_gave() {
        for template in [
            "{% for a in [1, 2] %}{{ a }}{% endfor %}",
            " {%- for k, v in {'a': {'b': 1}} -%} {{ k }} {%- endfor -%} ",
            "{% for a in [] if false else [3] %}{{ a }}{% else %}none{% endfor %}",
            "{% for a in[b for b in [1, 2, 3] if b in [1, 3]] | reverse%}{{ a }}{% endfor %}",
            "{{ [[c for c in 'ab'] for d in range(end=2)] }} {{ 1 in [1] }}",
            "{% raw %}{% for a in b %}{{ '{% endraw %} {# {% for a in b %} ' #} \
             {{ 'for a in %} \\' }}' }}",
            "é { for a in b } {% for a in 'é' ~ `%}` %}{{ loop.index }}{% endfor %}",
            "{% component twice(x) -%} {{ x }}{{ x }} {%- endcomponent %}{{ <twice x='a'/> }}",
        ] {
            let filled = |text: &str| {
                let mut tera = Tera::new();
                install(&mut tera);
                tera.add_raw_template("t", text).unwrap();
                render(&tera, "t", &Context::new()).unwrap()
            };

            let metered = MeteredTemplate::of(template);
            assert_eq!(filled(&metered.text), filled(template), "{}", metered.text);
            assert_eq!(metered.written_span(&(0..metered.text.len())), 0..template.len());
        }
    }
}
