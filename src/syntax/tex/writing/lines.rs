//! A formula for LaTeX, without its numbers.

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
        environment_of(environment, "", &self.lines)
    }
}

/// Lines in an environment, after its `arguments`.
pub fn environment_of(name: &str, arguments: &str, lines: &[String]) -> String {
    // LaTeX would take a bracket or a star for an option of what comes before it.
    let guarded = |line: &String| {
        if line.starts_with(['[', '*']) { format!("  {{}}{line}") } else { format!("  {line}") }
    };
    let lines: Vec<String> = lines.iter().map(guarded).collect();
    format!("\\begin{{{name}}}{arguments}\n{}\n\\end{{{name}}}", lines.join(" \\\\\n"))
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
