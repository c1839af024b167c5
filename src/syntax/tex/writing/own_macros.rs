//! An author's macro as LaTeX defines it.

use super::standard::LONGEST_LISTED;

/// One definition.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LatexMacro {
    pub name: String,
    pub form: MacroForm,
}

/// What a macro is made of.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum MacroForm {
    Command {
        /// Such as `[2][1]`, or nothing.
        parameters: String,
        body: String,
    },
    /// The two brackets of `\DeclarePairedDelimiter`.
    Paired(String, String),
}

impl LatexMacro {
    /// The line that defines it, or that replaces an earlier definition of ours.
    pub fn definition(&self, is_new: bool) -> String {
        let name = &self.name;

        // We cannot tell whether LaTeX has such a name, and it must not keep its own meaning.
        let is_unlisted = name.len() > LONGEST_LISTED && name.contains(char::is_uppercase);
        match &self.form {
            MacroForm::Paired(open, close) => {
                let undoing = if is_new && !is_unlisted {
                    String::new()
                } else {
                    format!("\\let\\{name}\\relax")
                };
                format!("{undoing}\\DeclarePairedDelimiter{{\\{name}}}{{{open}}}{{{close}}}\n")
            }
            MacroForm::Command { parameters, body } => {
                let command = match (is_unlisted, is_new) {
                    (true, _) => "DeclareRobustCommand",
                    (false, true) => "newcommand",
                    (false, false) => "renewcommand",
                };
                format!("\\{command}{{\\{name}}}{parameters}{{{body}}}\n")
            }
        }
    }
}
