//! HTML as tokens that know their places. html5gum reads it as a browser does.

use crate::base::source::Span;
use html5gum::Tokenizer;
use html5gum::emitters::callback::{CallbackEmitter, CallbackEvent};

/// A tag, a comment, or the text between two of those.
pub struct HtmlToken {
    pub kind: HtmlTokenKind,
    pub span: Span,
}

/// Names are in lower case, and entities have been decoded.
pub enum HtmlTokenKind {
    Start(String, Vec<HtmlAttribute>),
    End(String),
    Text(String),
    /// What a `<script>` or a `<style>` holds.
    Code,
    Comment,
}

/// An attribute that has a value.
pub struct HtmlAttribute {
    pub name: String,
    pub value: String,
    /// That of the value, without its quotes.
    pub span: Span,
}

impl HtmlToken {
    /// Its name, if it is a tag of either kind.
    pub fn tag(&self) -> Option<&str> {
        match &self.kind {
            HtmlTokenKind::Start(name, _) | HtmlTokenKind::End(name) => Some(name),
            HtmlTokenKind::Text(_) | HtmlTokenKind::Code | HtmlTokenKind::Comment => None,
        }
    }
}

/// The tokens of some HTML, which is read only as far as they are taken. A tag that never ends is
/// left out.
pub fn tokens(html: &str) -> impl Iterator<Item = HtmlToken> {
    let mut gatherer = TagGatherer::default();
    let mut emitter = CallbackEmitter::new(move |event: CallbackEvent, span: html5gum::Span| {
        let [start, end] = [span.start, span.end].map(|at| html.floor_char_boundary(at));
        gatherer.take(event, start..end.max(start))
    });

    emitter.naively_switch_states(true);
    Tokenizer::new_with_emitter(html, emitter).flatten()
}

/// The attributes with some names, in order.
pub fn attributes(html: &str, names: &[&str]) -> Vec<HtmlAttribute> {
    let mut found = Vec::new();
    for token in tokens(html) {
        if let HtmlTokenKind::Start(_, all) = token.kind {
            found.extend(all.into_iter().filter(|own| names.contains(&own.name.as_str())));
        }
    }
    found
}

/// What a reader sees, with a space for each tag.
pub fn words(html: &str) -> String {
    let of_token = |token: HtmlToken| match token.kind {
        HtmlTokenKind::Text(text) => text,
        _ => " ".into(),
    };
    tokens(html).map(of_token).collect()
}

/// The tokenizer reports a start tag in parts.
#[derive(Default)]
struct TagGatherer {
    start: usize,
    name: String,
    attribute_name: String,
    attributes: Vec<HtmlAttribute>,
    is_in_code: bool,
}

impl TagGatherer {
    fn take(&mut self, event: CallbackEvent, mut span: Span) -> Option<HtmlToken> {
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();

        let kind = match event {
            CallbackEvent::OpenStartTag { name } => {
                self.start = span.start;
                self.name = text(name);
                self.attributes.clear();
                return None;
            }
            CallbackEvent::AttributeName { name } => {
                self.attribute_name = text(name);
                return None;
            }
            CallbackEvent::AttributeValue { value } => {
                let name = std::mem::take(&mut self.attribute_name);
                self.attributes.push(HtmlAttribute { name, value: text(value), span });
                return None;
            }
            CallbackEvent::CloseStartTag { .. } => {
                span.start = self.start;
                self.is_in_code = matches!(self.name.as_str(), "script" | "style");
                let attributes = std::mem::take(&mut self.attributes);
                HtmlTokenKind::Start(std::mem::take(&mut self.name), attributes)
            }
            CallbackEvent::EndTag { name } => {
                self.is_in_code = false;
                HtmlTokenKind::End(text(name))
            }
            CallbackEvent::String { .. } if self.is_in_code => HtmlTokenKind::Code,
            CallbackEvent::String { value } => HtmlTokenKind::Text(text(value)),
            CallbackEvent::Comment { .. }
            | CallbackEvent::Doctype { .. }
            | CallbackEvent::ProcessingInstruction { .. } => HtmlTokenKind::Comment,
            CallbackEvent::Error(_) => return None,
        };
        Some(HtmlToken { kind, span })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::maths::random::Random;

    #[test]
    fn an_attribute_knows_where_its_value_is() {
        for value in ["a.png", "é", "a&amp;b", "a&amp;", "a&amp", "a&", "&#65;", "a&b=c", "x"] {
            for quote in ["\"", "'", ""] {
                let html = format!("é <IMG alt='a > src=b' SRC = {quote}{value}{quote} id=c>");
                let found = attributes(&html, &["src"]);
                let written: Vec<&str> = found.iter().map(|own| &html[own.span.clone()]).collect();
                assert_eq!(written, [value], "{html}");
            }
        }
    }

    #[test]
    fn code_and_comments_hold_no_attributes_or_words() {
        let html = "<!-- <a id=x> --><script>s = '<a id=y>'</script><p id=z>1 &lt; 2";
        assert_eq!(attributes(html, &["id"]).len(), 1);
        assert_eq!(words(html).trim(), "1 < 2");
    }

    #[test]
    fn the_places_of_any_soup_come_in_order() {
        let pieces: Vec<&str> =
            "<|>|</|a|é|=|\"|'| |\n|&|&amp;|<!--|-->|<b |<script>|</script>|<?|<!|/"
                .split('|')
                .collect();
        let mut random = Random::new(20);

        for _ in 0..5000 {
            let html: String = (0..random.below(12)).map(|_| random.pick(&pieces)).collect();
            let mut end = 0;
            for token in tokens(&html).filter(|own| own.tag().is_some()) {
                let written = &html[token.span.clone()];
                assert!(written.starts_with('<') && written.ends_with('>'), "{html}: {written}");
                assert!(token.span.start >= end, "{html}");
                end = token.span.end;
            }
        }
    }
}
