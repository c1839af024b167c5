//! Copies an author's own TeX, token by token, for as long as LaTeX is sure to read it as we do.
//!
//! Every method gives `None` at the first doubt, and the formula is then written from its tree.

use super::characters::{self, LONGEST_WHOLE_NUMBER};
use super::lines::{LatexMath, LineLayout, append};
use super::neighbours::RowNeighbours;
use super::own_macros::{LatexMacro, MacroForm};
use super::standard::{self, CommandShape};
use crate::syntax::tex::lexer::{CommandStage, Sense, TexLexer};
use crate::syntax::tex::macros::{MOST_NOTED, MacroParameter, MacroRule};
use crate::syntax::tex::symbols;
use crate::syntax::tex::tree::{AtomClass, MathTree};
use std::sync::Arc;

/// Of groups and macros together.
const DEEPEST: usize = 40;
/// The exported preamble allows a matrix this many columns.
const MOST_COLUMNS: usize = 100;
/// What a paired delimiter takes as its option.
const SIZES: [&str; 4] = ["big", "Big", "bigg", "Bigg"];

/// The formula as its author wrote it, and the macros that it needs. `references` has the TeX for
/// each `\ref` of the tree.
pub fn as_written(
    written: &str,
    tree: &MathTree,
    references: &[String],
) -> Option<(LatexMath, Vec<LatexMacro>)> {
    if tree.macros.len() == MOST_NOTED
        || tree.macros.iter().any(|(name, _)| standard::is_taken(name))
    {
        return None;
    }

    // A prime after a macro could follow a superscript that the macro ends with.
    let has_script =
        |(_, rule): &(_, Arc<MacroRule>)| rule.body.iter().any(|own| own.is('^') || own.is('\''));
    let has_prime = written.contains(['\'', '′']);
    let has_long_number =
        written.split(|c: char| !c.is_ascii_digit()).any(|own| own.len() > LONGEST_WHOLE_NUMBER);
    if (has_prime && tree.macros.iter().any(has_script)) || has_long_number {
        return None;
    }

    let tokens: Vec<Sense> = spaced_tokens(written);
    let mut copier = TexCopier { rest: &tokens, tree, references, macros: Vec::new(), depth: 0 };
    let math = copier.whole()?;
    Some((math, copier.macros))
}

/// The lexer drops the space after a command, which is put back here for the reader's sake.
fn spaced_tokens(written: &str) -> Vec<Sense> {
    let mut tokens = Vec::new();
    for token in TexLexer::new(written) {
        let has_space =
            token.sense.command().is_some_and(|name| name.ends_with(char::is_alphabetic))
                && written[token.span.end..].starts_with([' ', '\n']);
        tokens.push(token.sense);
        tokens.extend(has_space.then_some(Sense::Char(' ')));
    }
    tokens
}

struct TexCopier<'a> {
    rest: &'a [Sense],
    tree: &'a MathTree,
    /// Those that are still to come.
    references: &'a [String],
    macros: Vec<LatexMacro>,
    depth: usize,
}

impl<'a> TexCopier<'a> {
    fn whole(&mut self) -> Option<LatexMath> {
        self.skip_spaces();
        let start = self.rest;
        let name = self.take_command("begin").then(|| self.word()).flatten().unwrap_or_default();

        let (layout, columns) = match name.trim_end_matches('*') {
            "align" => (LineLayout::Aligned, MOST_COLUMNS),
            "gather" => (LineLayout::Gathered, 1),
            "equation" => (LineLayout::Single, 1),
            _ => {
                self.rest = start;
                let lines = vec![trimmed(&self.row()?)];
                return self
                    .rest
                    .is_empty()
                    .then_some(LatexMath { layout: LineLayout::Single, lines });
            }
        };

        let lines = self.lines(&name, columns)?;
        self.skip_spaces();
        let is_plain = lines.iter().all(|(_, gap)| gap.is_empty()) && self.rest.is_empty();
        let lines: Vec<String> = lines.into_iter().map(|(line, _)| line).collect();
        (is_plain && (layout != LineLayout::Single || lines.len() == 1))
            .then_some(LatexMath { layout, lines })
    }

    fn next(&mut self) -> Option<&'a Sense> {
        self.rest.split_off_first()
    }

    fn take(&mut self, wanted: &Sense) -> bool {
        self.rest.first() == Some(wanted) && self.next().is_some()
    }

    fn take_command(&mut self, name: &str) -> bool {
        self.take(&Sense::built_in(name))
    }

    fn skip_spaces(&mut self) -> &'static str {
        let mut space = "";
        while self.take(&Sense::Char(' ')) {
            space = " ";
        }
        space
    }

    /// Plain characters in braces.
    fn word(&mut self) -> Option<String> {
        self.skip_spaces();
        self.take(&Sense::Open).then_some(())?;
        let mut word = String::new();
        loop {
            match self.next()? {
                Sense::Char(c) => word.push(*c),
                Sense::Close => return Some(word),
                _ => return None,
            }
        }
    }

    /// One that holds a reference would upset the count of those.
    fn pass_over_group(&mut self) -> Option<()> {
        self.skip_spaces();
        let mut depth = usize::from(self.take(&Sense::Open));
        (depth > 0).then_some(())?;

        while depth > 0 {
            match self.next()? {
                Sense::Open => depth += 1,
                Sense::Close => depth -= 1,
                Sense::Command(name, _) if name.ends_with("ref") => return None,
                _ => {}
            }
        }
        Some(())
    }

    /// Mathematics up to whatever ends a group, a cell or a line.
    fn row(&mut self) -> Option<String> {
        self.depth += 1;
        (self.depth < DEEPEST).then_some(())?;

        let (mut tex, mut neighbours) = (String::new(), RowNeighbours::default());
        while let Some(next) = self.rest.first()
            && !matches!(next, Sense::Close | Sense::Char('&' | '$'))
            && !matches!(next.command(), Some("\\" | "end"))
        {
            let item = self.item()?;
            neighbours.admit(&item)?;
            append(&mut tex, &item);
        }
        self.depth -= 1;
        Some(tex)
    }

    fn group(&mut self) -> Option<String> {
        let inside = self.row()?;
        self.take(&Sense::Close).then_some(())?;

        // TeX drops the braces round a lone accent, and its scripts would then be doubled.
        let has_script = self
            .rest
            .iter()
            .find(|next| !next.is(' '))
            .is_some_and(|next| next.is('^') || next.is('_') || next.is('\''));
        let is_at_risk = has_script
            && inside.trim_start().starts_with('\\')
            && inside.contains(['^', '_', '\'']);
        Some(format!("{{{}{inside}}}", if is_at_risk { "{}" } else { "" }))
    }

    fn item(&mut self) -> Option<String> {
        match self.next()? {
            Sense::Open => self.group(),
            Sense::Char(mark @ ('^' | '_')) => Some(format!("{mark}{}", self.argument(true)?)),
            Sense::Char(c @ (' ' | '~' | '\'')) => Some(c.to_string()),
            Sense::Char('′') => Some("'".into()),
            Sense::Char('#') | Sense::Close | Sense::Verbatim(_) => None,
            Sense::Char(c) => characters::sign(*c),
            Sense::Parameter(place) => Some(format!("#{}", place + 1)),
            Sense::Command(name, stage) => {
                let own = self.tree.macros.iter().find(|(own, _)| own == name);
                match own.filter(|_| *stage == CommandStage::Written) {
                    Some((_, rule)) => self.own_macro(name, rule),
                    None => self.command(name),
                }
            }
        }
    }

    /// A group, or one token that is sure to be a whole argument.
    fn argument(&mut self, is_script: bool) -> Option<String> {
        let space = self.skip_spaces();
        let is_whole = match self.rest.first()? {
            Sense::Open => true,
            Sense::Char(c) => c.is_ascii_alphanumeric() || "+-*".contains(*c),
            Sense::Command(name, _) if matches!(&**name, "mathrm" | "text") => is_script,
            Sense::Command(name, _) => {
                let is_greek = |c: char| matches!(c, 'Γ'..='ω');
                let sign = symbols::named(name).map(|named| named.sign);
                sign.is_some_and(|c| is_greek(c) || "∞∘′∗⋆†⊤⊥⟂ℓ±×".contains(c))
            }
            Sense::Close | Sense::Parameter(_) | Sense::Verbatim(_) => false,
        };
        is_whole.then(|| Some(format!("{space}{}", self.item()?)))?
    }

    fn command(&mut self, name: &str) -> Option<String> {
        let mut tex = format!("\\{name}");
        match name {
            "begin" => return self.environment(),
            "nonumber" | "notag" => return Some(String::new()),
            "label" | "tag" => {
                self.take(&Sense::Char('*'));
                return self.pass_over_group().map(|()| String::new());
            }
            "ref" | "eqref" => {
                let (_, reference) = (self.word()?, self.references.split_off_first()?);
                return Some(if name == "ref" {
                    reference.clone()
                } else {
                    format!("({reference})")
                });
            }
            "substack" => return self.stack(),
            "operatorname" if self.take(&Sense::Char('*')) => tex.push('*'),
            "sqrt" if self.take(&Sense::Char('[')) => {
                let index = self.argument(false)?;
                tex += &self.take(&Sense::Char(']')).then(|| format!("[{index}]"))?;
            }
            _ => {}
        }

        let Some(shape) = standard::shape(name) else { return standard::equivalent(name) };
        match shape {
            CommandShape::Sign | CommandShape::Nothing => {}
            CommandShape::Delimiter => tex += &self.delimiter()?,
            CommandShape::Arguments(count) => {
                for _ in 0..count {
                    append(&mut tex, &self.argument(false)?);
                }

                // LaTeX's `\mathbf` leaves Greek as it is, and its `\bm` cannot take a table.
                let refused = match name {
                    "mathbf" => "\\",
                    "bm" | "boldsymbol" => "\\begin",
                    _ => return Some(tex),
                };
                (!tex[1..].contains(refused)).then_some(())?;
            }
            CommandShape::Capitals => {
                let letters = self.argument(false)?;
                letters
                    .chars()
                    .all(|c| c.is_ascii_uppercase() || "{} ".contains(c))
                    .then_some(())?;
                append(&mut tex, &letters);
            }
            CommandShape::Prose => tex += &self.prose()?,
        }
        Some(tex)
    }

    fn delimiter(&mut self) -> Option<String> {
        let space = self.skip_spaces();
        let next = self.rest.first()?;
        let is_known = match next {
            Sense::Char(c) => c.is_ascii() && (*c == '.' || standard::is_delimiter(*c)),
            Sense::Command(name, _) => symbols::named(name).is_some_and(|named| {
                standard::is_delimiter(named.sign) && named.class != AtomClass::Binary
            }),
            _ => false,
        };
        is_known.then(|| Some(format!("{space}{}", self.item()?)))?
    }

    /// Words in braces, with any mathematics between dollars.
    fn prose(&mut self) -> Option<String> {
        self.skip_spaces();
        self.take(&Sense::Open).then_some(())?;

        let mut tex = String::from("{");
        loop {
            match self.next()? {
                Sense::Close => return Some(tex + "}"),
                Sense::Char('$') => {
                    let inside = self.row().filter(|own| !own.is_empty())?;
                    tex += &self.take(&Sense::Char('$')).then(|| format!("${inside}$"))?;
                }
                Sense::Char(c) if !"#&_^".contains(*c) && !c.is_control() => tex.push(*c),
                Sense::Command(name, _) if name.len() == 1 && " ,%&_$#{}".contains(&**name) => {
                    tex.extend(["\\", name]);
                }
                _ => return None,
            }
        }
    }

    fn stack(&mut self) -> Option<String> {
        self.skip_spaces();
        self.take(&Sense::Open).then_some(())?;

        let mut lines = vec![self.row()?];
        while self.take_command("\\") {
            lines.push(self.row().filter(|line| !line.trim_start().starts_with(['[', '*']))?);
        }
        self.take(&Sense::Close).then(|| format!("\\substack{{{}}}", lines.join("\\\\")))
    }

    fn environment(&mut self) -> Option<String> {
        let name = self.word()?;
        let mut opening = String::new();
        let columns = match name.as_str() {
            "matrix" | "pmatrix" | "bmatrix" | "Bmatrix" | "vmatrix" | "Vmatrix"
            | "smallmatrix" | "aligned" | "split" => MOST_COLUMNS,
            "cases" | "dcases" | "rcases" => 2,
            "gathered" | "multline" | "multline*" => 1,
            "array" => {
                let columns = self.word().filter(|own| own.chars().all(|c| "lcr| ".contains(c)))?;
                opening = format!("{{{columns}}}");
                columns.matches(['l', 'c', 'r']).count()
            }
            _ => return None,
        };

        // Some work only as the whole of a display.
        let lines = self.lines(&name, columns)?;
        let name = match name.as_str() {
            "split" => "aligned",
            "multline" | "multline*" => "multlined",
            other => other,
        };

        let mut tex = format!("\\begin{{{name}}}{opening}");
        for (place, (line, gap)) in lines.iter().enumerate() {
            let guard = if line.is_empty() || line.starts_with(['[', '*']) { "{}" } else { "" };
            let ending =
                if place + 1 < lines.len() { format!(" \\\\{gap}") } else { String::new() };
            tex += &format!("\n  {guard}{line}{ending}");
        }
        Some(format!("{tex}\n\\end{{{name}}}"))
    }

    /// Each line up to the end of an environment, with the gap after it, such as `[4pt]`.
    fn lines(&mut self, environment: &str, columns: usize) -> Option<Vec<(String, String)>> {
        let mut lines = Vec::new();
        loop {
            let mut line = String::new();
            self.skip_spaces();
            while environment == "array" && self.take_command("hline") {
                line += "\\hline ";
                self.skip_spaces();
            }

            let mut cells = vec![self.row()?];
            while self.take(&Sense::Char('&')) {
                cells.push(self.row()?);
            }
            (cells.len() <= columns).then_some(())?;
            line += &cells.join("&");

            let is_last = !self.take_command("\\");
            lines.push((trimmed(&line), if is_last { String::new() } else { self.gap()? }));
            if is_last {
                lines.pop_if(|(line, _)| line.is_empty());
                return (self.take_command("end") && self.word()? == environment).then_some(lines);
            }
        }
    }

    fn gap(&mut self) -> Option<String> {
        if !self.take(&Sense::Char('[')) {
            return (!self.rest.first()?.is('*')).then(String::new);
        }

        let end = self.rest.iter().position(|own| own.is(']'))?;
        let length: String =
            self.rest.split_off(..=end)?[..end].iter().map(Sense::to_string).collect();
        let number = ["pt", "em", "ex", "mm"].iter().find_map(|unit| length.strip_suffix(unit))?;
        let is_plain = number.chars().all(|c| c.is_ascii_digit() || ".-".contains(c));
        (is_plain && number.parse::<f32>().ok()?.abs() < 100.0).then(|| format!("[{length}]"))
    }

    /// The call of a macro, with its arguments.
    fn own_macro(&mut self, name: &str, rule: &'a MacroRule) -> Option<String> {
        if self.macros.iter().all(|own| own.name != name) {
            let form = self.form_of(rule)?;
            self.macros.push(LatexMacro { name: name.into(), form });
        }

        let mut tex = format!("\\{name}");
        if rule.body.first().and_then(Sense::command) == Some("@paired") {
            self.skip_spaces();
            tex += &if self.take(&Sense::Char('*')) { "*".into() } else { self.option()? };
            append(&mut tex, &self.argument(false)?);
        }
        for parameter in &rule.parameters {
            let is_optional = matches!(parameter, MacroParameter::Optional(_));
            append(&mut tex, &if is_optional { self.option()? } else { self.argument(false)? });
        }
        Some(tex)
    }

    /// An argument in square brackets, or nothing if none follows.
    fn option(&mut self) -> Option<String> {
        self.skip_spaces();
        if !self.take(&Sense::Char('[')) {
            return Some(String::new());
        }

        let end = self.rest.iter().position(|own| own.is(']'))?;
        let inside = &self.rest.split_off(..=end)?[..end];
        let inside = match inside {
            [size] if size.command().is_some_and(|name| SIZES.contains(&name)) => size.to_string(),
            _ => self.apart(inside, Self::row)?,
        };
        Some(format!("[{inside}]"))
    }

    fn form_of(&mut self, rule: &'a MacroRule) -> Option<MacroForm> {
        if let [first, Sense::Open, open, Sense::Close, Sense::Open, close, Sense::Close] =
            &rule.body[..]
            && first.command() == Some("@paired")
        {
            let [open, close] =
                [open, close].map(|own| self.apart(std::slice::from_ref(own), Self::delimiter));
            return Some(MacroForm::Paired(open?, close?));
        }

        let count = rule.parameters.len();
        let mut parameters = if count == 0 { String::new() } else { format!("[{count}]") };
        for (place, parameter) in rule.parameters.iter().enumerate() {
            match parameter {
                MacroParameter::Plain => {}
                MacroParameter::Optional(default) if place == 0 => {
                    let default =
                        self.apart(default, Self::row).filter(|own| !own.contains(']'))?;
                    parameters += &format!("[{default}]");
                }
                _ => return None,
            }
        }
        Some(MacroForm::Command { parameters, body: self.apart(&rule.body, Self::row)? })
    }

    /// The tokens of a definition, which must stand alone and hold no reference.
    fn apart(
        &mut self,
        tokens: &'a [Sense],
        copy: fn(&mut Self) -> Option<String>,
    ) -> Option<String> {
        let outer =
            (std::mem::replace(&mut self.rest, tokens), std::mem::take(&mut self.references));
        let tex = copy(self).filter(|_| self.rest.is_empty());
        (self.rest, self.references) = outer;
        tex
    }
}

/// Without the spaces at its ends, but for that of a final `\ `.
fn trimmed(tex: &str) -> String {
    let tex = tex.trim();
    let backslashes = tex.len() - tex.trim_end_matches('\\').len();
    if backslashes % 2 == 1 { format!("{tex} {{}}") } else { tex.into() }
}
