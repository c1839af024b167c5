//! An author's macro as LaTeX defines it.

use super::standard::LONGEST_LISTED;

/// One definition.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LatexMacro {
    pub name: String,
    /// Such as `[2][1]`, or nothing.
    pub parameters: String,
    pub body: String,
}

impl LatexMacro {
    /// The line that defines it, or that replaces an earlier definition of ours.
    pub fn definition(&self, is_new: bool) -> String {
        // We cannot tell whether LaTeX has a longer name, and that must not keep its own meaning.
        let command = match (self.name.len() > LONGEST_LISTED, is_new) {
            (true, _) => "DeclareRobustCommand",
            (false, true) => "newcommand",
            (false, false) => "renewcommand",
        };
        format!("\\{command}{{\\{}}}{}{{{}}}\n", self.name, self.parameters, self.body)
    }
}
