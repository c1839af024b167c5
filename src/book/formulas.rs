//! The TeX of a chapter's formulas, around the values in them.

use super::chapter::Chapter;

impl Chapter {
    /// The TeX before, between and after a formula's values. The marks of the quotes around it are
    /// blanked, so each piece has the length that it has in the source.
    pub fn labelled_pieces(&self, index: usize) -> Vec<String> {
        let formula = &self.formulas[index];
        let text = &self.source.text;

        let mut pieces = Vec::new();
        let mut start = formula.tex.start;
        for span in &self.spans[formula.directives.clone()] {
            pieces.push(unquoted(&text[start..span.start], formula.quoted));
            start = span.end;
        }
        pieces.push(unquoted(&text[start..formula.tex.end], formula.quoted));

        if formula.is_in_table {
            for piece in &mut pieces {
                *piece = with_bars_unescaped(piece);
            }
        }
        pieces
    }

    /// The same, with its label blanked too.
    pub fn tex_pieces(&self, index: usize) -> Vec<String> {
        self.labelled_pieces(index).into_iter().map(|tex| self.unlabelled(index, tex)).collect()
    }

    /// Some of a formula's TeX, with its label blanked.
    pub fn unlabelled(&self, index: usize, tex: String) -> String {
        let Some(id) = &self.formulas[index].id else { return tex };
        let label = format!("\\label{{{}}}", self.source.slice(id));
        tex.replacen(&label, &" ".repeat(label.len()), 1)
    }

    /// Whether a formula is an environment with no marks around it, as it would be in LaTeX.
    pub fn is_bare(&self, index: usize) -> bool {
        let before = &self.source.text[..self.formulas[index].tex.start];
        !["$", "\\[", "\\("].iter().any(|mark| before.ends_with(mark))
    }
}

/// Blanks the marks of `depth` block quotes on every line but the first.
fn unquoted(tex: &str, depth: usize) -> String {
    let mut lines = tex.split('\n');
    let mut unquoted = lines.next().unwrap_or("").to_string();

    for line in lines {
        let (marks, rest) = line.split_at(line.len() - line.trim_start_matches([' ', '>']).len());
        unquoted.push('\n');
        unquoted.push_str(&marks.replacen('>', " ", depth));
        unquoted.push_str(rest);
    }
    unquoted
}

/// Blanks the backslash that keeps a bar from ending its cell. So `\\|` is TeX's double bar.
fn with_bars_unescaped(tex: &str) -> String {
    let parts: Vec<String> = tex.split("\\\\|").map(|part| part.replace("\\|", " |")).collect();
    parts.join(" \\|")
}
