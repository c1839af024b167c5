//! Labels, tags and references. The numbers themselves are given out when the book is surveyed.

use super::state::TexParser;
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::face::MathFace;
use crate::syntax::tex::tree::{MathNode, MathTag, TexLabel};

/// What a reference counts for against the limit on expansion, since it may stand for a title.
const REFERENCE_WEIGHT: usize = 100;

impl TexParser<'_> {
    /// Carries out `\label`, `\tag`, `\nonumber` or `\notag`.
    pub(super) fn numbering(&mut self, command: &str) -> Outcome<()> {
        let span = self.input.last.clone();
        let is_second = match command {
            "label" => {
                let label = self.id()?;
                self.lines[self.line].label.replace(label).is_some()
            }
            "tag" => {
                let has_brackets = !self.input.take_if('*');
                let earlier = self.references.len();
                let content = self.tag_content()?;
                let quotes_number = self.references.len() > earlier;

                let tag = MathTag { content, has_brackets, quotes_number, span: span.clone() };
                self.lines[self.line].tag.replace(tag).is_some()
            }
            _ => {
                self.lines[self.line].declines_number = true;
                false
            }
        };

        if is_second {
            self.input.last = span;
            let error = self.input.fault(format!("this has one number, so it takes one {command}"));
            return Err(error.help("in `align` and `gather`, each line has a number of its own"));
        }
        Ok(())
    }

    fn tag_content(&mut self) -> Outcome<Vec<MathNode>> {
        let mut content = self.prose_argument(MathFace::ROMAN)?;
        if let [MathNode::Text(text, _)] = content.as_mut_slice() {
            *text = text.trim().into();
        }
        Ok(content)
    }

    /// What `\ref` sets.
    pub(super) fn reference(&mut self) -> Outcome<MathNode> {
        self.input.charge(REFERENCE_WEIGHT)?;
        self.input.take_if('*');
        let label = self.id()?;
        self.references.push(label);
        Ok(MathNode::Reference(self.references.len() - 1))
    }

    fn id(&mut self) -> Outcome<TexLabel> {
        let tokens = self.input.argument()?;
        let span = match (tokens.first(), tokens.last()) {
            (Some(first), Some(last)) if first.span.start < last.span.end => {
                first.span.start..last.span.end
            }
            _ => self.input.last.clone(),
        };

        let id = self.input.spelling(tokens)?;
        if id.is_empty() || id.contains(char::is_control) {
            return Err(self.input.fault("an id must stand here"));
        }
        Ok(TexLabel { id, span })
    }
}
