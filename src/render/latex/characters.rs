//! Declares the characters of a project that pdflatex lacks, so that its text can stay as typed.

use crate::base::diagnostic::Diagnostic;
use crate::base::text::{self, put};
use crate::render::{Site, SiteFile};
use crate::scene::pdf;
use crate::syntax::tex::writing::characters::{is_native, spelling};
use std::collections::BTreeSet;

/// The declarations for some texts. The pictures that those need are added to `files`.
pub fn declarations<'t>(
    texts: impl Iterator<Item = &'t str>,
    files: &mut Site,
    warnings: &mut Vec<Diagnostic>,
) -> String {
    let characters: BTreeSet<char> =
        texts.flat_map(str::chars).filter(|c| !is_native(*c)).collect();

    let mut tex = String::from("% The characters of the text that pdflatex does not know.\n");
    let mut missing = String::new();
    for c in characters {
        let code = format!("{:04X}", u32::from(c));
        let own = spelling(c).unwrap_or_else(|| match pdf::of_character(c) {
            Some(picture) => {
                files.insert(format!("figures/U{code}-glyph.pdf"), SiteFile::Bytes(picture.into()));
                format!("\\glyph{{figures/U{code}-glyph}}")
            }
            None => {
                missing.push(c);
                format!("\\noglyph{{{code}}}")
            }
        });
        put!(tex, "\\DeclareUnicodeCharacter{{{code}}}{{{own}}}\n");
    }

    if !missing.is_empty() {
        let message =
            format!("pdflatex will print these by their codes: {}", text::shorten(&missing, 40));
        let help = "give them a meaning in `characters.tex`, or use `export pdf`";
        warnings.push(Diagnostic::warning(message).help(help));
    }
    tex
}
