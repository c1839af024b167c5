//! A formula for LaTeX, without its numbers.

/// What a line of prose among those of a derivation starts with.
pub const INTERTEXT: &str = "\\intertext";

/// How the lines of a formula stand.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LineLayout {
    Single,
    /// At each `&`.
    Aligned,
    Gathered,
}

/// The lines of a formula, with no labels and no tags.
#[derive(Debug)]
pub struct LatexMath {
    pub layout: LineLayout,
    pub lines: Vec<String>,
}

impl LatexMath {
    /// All of it as one piece of mathematics.
    pub fn joined(&self) -> String {
        let environment = match self.layout {
            LineLayout::Single => return self.lines.concat(),
            LineLayout::Aligned => "aligned",
            LineLayout::Gathered => "gathered",
        };

        // Only a whole display can stop for prose.
        let line = |line: &String| match line.strip_prefix(INTERTEXT) {
            Some(prose) if self.layout == LineLayout::Aligned => {
                format!("& \\parbox{{20em}}{prose}")
            }
            Some(prose) => format!("\\parbox{{20em}}{prose}"),
            None => line.clone(),
        };
        environment_of(environment, "", &self.lines.iter().map(line).collect::<Vec<_>>())
    }
}

/// Lines in an environment, after its `arguments`.
pub fn environment_of(name: &str, arguments: &str, lines: &[String]) -> String {
    // LaTeX would take a bracket or a star for an option of what comes before it, and an empty
    // line for the end of a paragraph.
    let mut tex = format!("\\begin{{{name}}}{arguments}\n");
    for (place, line) in lines.iter().enumerate() {
        let guard = if line.trim().is_empty() || line.starts_with(['[', '*']) { "{}" } else { "" };
        let is_open = place + 1 == lines.len() || line.starts_with(INTERTEXT);
        tex.extend(["  ", guard, line, if is_open { "\n" } else { " \\\\\n" }]);
    }
    format!("{tex}\\end{{{name}}}")
}

/// Adds TeX, with a space if it would run into a command.
pub(super) fn append(tex: &mut String, more: &str) {
    if more.starts_with(|c: char| c.is_alphabetic())
        && tex.ends_with(|c: char| c.is_ascii_alphabetic())
        && tex.trim_end_matches(|c: char| c.is_ascii_alphabetic()).ends_with('\\')
    {
        tex.push(' ');
    }
    tex.push_str(more);
}
