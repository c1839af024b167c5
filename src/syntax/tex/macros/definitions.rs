//! The commands that define macros.

use super::expander::{Expander, Replaced};
use super::store::{MacroParameter, MacroRule};
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::lexer::{CommandStage, Lexeme, Sense, TexLexer};
use crate::syntax::tex::symbols;
use std::sync::Arc;

impl Expander<'_> {
    /// Carries out a command if it is a definition.
    pub(super) fn definition(&mut self, command: &str) -> Outcome<bool> {
        match command {
            "global" => {
                self.is_global = true;
                return Ok(true);
            }
            "long" | "protected" | "outer" => return Ok(true),

            "def" | "gdef" | "edef" | "xdef" => self.plain_definition(command)?,
            "let" => self.alias()?,
            "newcommand" | "renewcommand" | "DeclareRobustCommand" => self.new_command(true)?,
            "providecommand" => self.new_command(false)?,
            "NewDocumentCommand" | "RenewDocumentCommand" | "DeclareDocumentCommand" => {
                self.document_command()?;
            }
            "newenvironment" | "renewenvironment" => self.new_environment()?,
            "DeclareMathOperator" => self.new_operator()?,
            "definecolor" => self.new_colour()?,
            "newif" => self.new_condition()?,
            _ => return Ok(false),
        }
        self.is_global = false;
        Ok(true)
    }

    pub(super) fn define(&mut self, name: Arc<str>, rule: impl Into<Arc<MacroRule>>) {
        let earlier = self.macros.own.insert(name.clone(), rule.into());
        if !self.is_global
            && let Some(group) = self.groups.last_mut()
        {
            group.push(Replaced { name, rule: earlier });
        }
    }

    /// The command that is being defined, with or without braces.
    fn new_name(&mut self) -> Outcome<Arc<str>> {
        let mut tokens = self.argument()?;
        tokens.retain(|token| !token.sense.is(' '));
        match tokens.as_slice() {
            [Lexeme { sense: Sense::Command(name, _), .. }] => Ok(name.clone()),
            _ => Err(self.fault("a macro's name is one command, such as `\\half`")),
        }
    }

    /// The next argument as the body of a macro.
    fn body(&mut self, arguments: usize) -> Outcome<Vec<Sense>> {
        let tokens = self.argument()?;
        self.with_parameters(senses(tokens), arguments)
    }

    /// Reads `#1` as a parameter and `##` as `#`. Any other `#` stays, as in `\color{#f00}`.
    pub(super) fn with_parameters(&self, body: Vec<Sense>, count: usize) -> Outcome<Vec<Sense>> {
        let mut read = Vec::with_capacity(body.len());
        let mut rest = body.as_slice();

        while let [first, after @ ..] = rest {
            rest = after;
            match after.first().filter(|_| first.is('#') && !is_colour(&read, after)) {
                Some(Sense::Char('#')) => read.push(first.clone()),
                Some(Sense::Char(digit @ '1'..='9')) => {
                    let place = *digit as usize - '1' as usize;
                    if place >= count {
                        return Err(self.fault(format!("this macro has no argument `#{digit}`")));
                    }
                    read.push(Sense::Parameter(place));
                }
                _ => {
                    read.push(first.clone());
                    continue;
                }
            }
            rest = &after[1..];
        }
        Ok(read)
    }

    /// `\def\name#1,#2{…}`.
    fn plain_definition(&mut self, command: &str) -> Outcome<()> {
        let name = self.new_name()?;
        let mut parameters = Vec::new();
        let mut count = 0;

        while let Some(token) = self.unread.pop_if(|next| next.sense != Sense::Open) {
            self.last = token.span;
            if token.sense.is('#') {
                count += 1;
                if !char::from_digit(count, 10).is_some_and(|digit| self.take_if(digit)) {
                    return Err(self.fault("parameters are numbered in order, from `#1` to `#9`"));
                }
                parameters.push(MacroParameter::Plain);
                continue;
            }

            match parameters.last_mut() {
                Some(MacroParameter::Until(end)) => end.push(token.sense),
                Some(last @ MacroParameter::Plain) => {
                    *last = MacroParameter::Until(vec![token.sense])
                }
                _ => parameters.push(MacroParameter::Literal(token.sense)),
            }
        }

        let tokens = self.argument()?;
        let is_expanded = matches!(command, "edef" | "xdef");
        let body = if is_expanded { self.expand_all(tokens)? } else { senses(tokens) };
        let body = self.with_parameters(body, count as usize)?;

        self.is_global |= matches!(command, "gdef" | "xdef");
        self.define(name, MacroRule { parameters, body });
        Ok(())
    }

    /// `\let\new=\old`.
    fn alias(&mut self) -> Outcome<()> {
        let name = self.new_name()?;
        self.take_if('=');
        self.skip_spaces();
        let Some(Lexeme { sense, .. }) = self.take_unexpanded() else {
            return Err(self.fault("`\\let` needs a second token"));
        };

        let rule = match (self.rule(&sense), sense.command()) {
            (Some(rule), _) => rule.clone(),
            (None, Some(old)) => MacroRule::of(vec![Sense::built_in(old)]).into(),
            (None, None) => MacroRule::of(vec![sense]).into(),
        };
        self.define(name, rule);
        Ok(())
    }

    /// `[2][default]`, and the body that follows it.
    fn latex_rule(&mut self) -> Outcome<MacroRule> {
        let count = match self.spelt_optional()?.map(|count| count.parse()) {
            None => 0,
            Some(Ok(count @ 0..=9)) => count,
            Some(_) => return Err(self.fault("a macro takes from 0 to 9 arguments")),
        };

        let mut parameters = vec![MacroParameter::Plain; count];
        if let (Some(default), Some(first)) = (self.optional()?, parameters.first_mut()) {
            *first = MacroParameter::Optional(senses(default));
        }
        Ok(MacroRule { parameters, body: self.body(count)? })
    }

    /// Unlike LaTeX's, `\newcommand` replaces, since much is built in here that LaTeX lacks.
    fn new_command(&mut self, replaces: bool) -> Outcome<()> {
        self.take_if('*');
        let name = self.new_name()?;
        let rule = self.latex_rule()?;

        if replaces || (self.macros.get(&name).is_none() && !is_standard(&name)) {
            self.define(name, rule);
        }
        Ok(())
    }

    /// `\NewDocumentCommand\name{s O{1} m}{…}`.
    fn document_command(&mut self) -> Outcome<()> {
        let name = self.new_name()?;
        let kinds = self.argument()?;
        let body = self.argument()?;
        let rest = self.unread.len();
        self.put_back(kinds);

        let mut parameters = Vec::new();
        while self.unread.len() > rest {
            parameters.push(match self.take_unexpanded().map(|token| token.sense) {
                Some(Sense::Char(' ' | '+' | '!')) => continue,
                Some(Sense::Char('m')) => MacroParameter::Plain,
                Some(Sense::Char('s')) => MacroParameter::Star,
                Some(Sense::Char('o')) => {
                    MacroParameter::Optional(vec![Sense::built_in("NoValue")])
                }
                Some(Sense::Char('O')) => MacroParameter::Optional(senses(self.argument()?)),
                _ => return Err(self.fault("only arguments of types `m`, `o`, `O` and `s` work")),
            });
        }

        let body = self.with_parameters(senses(body), parameters.len())?;
        self.define(name, MacroRule { parameters, body });
        Ok(())
    }

    fn new_environment(&mut self) -> Outcome<()> {
        self.take_if('*');
        let name = self.spelt_argument()?;
        let (opening, closing) = (self.latex_rule()?, self.body(0)?);

        self.define(format!("begin {name}").into(), opening);
        self.define(format!("end {name}").into(), MacroRule::of(closing));
        Ok(())
    }

    fn new_operator(&mut self) -> Outcome<()> {
        let mut body = vec![Sense::built_in("operatorname")];
        body.extend(self.take_if('*').then_some(Sense::Char('*')));
        let name = self.new_name()?;

        body.push(Sense::Open);
        body.extend(self.body(0)?);
        body.push(Sense::Close);
        self.define(name, MacroRule::of(body));
        Ok(())
    }

    /// `\definecolor{name}{model}{values}` is kept as `model values`.
    fn new_colour(&mut self) -> Outcome<()> {
        let name = self.spelt_argument()?;
        let colour = format!("{} {}", self.spelt_argument()?, self.spelt_argument()?);
        let body = colour.chars().map(Sense::Char).collect();
        self.define(format!("colour {name}").into(), MacroRule::of(body));
        Ok(())
    }

    /// `\newif\ifdraft` makes `\drafttrue` and `\draftfalse` as well.
    fn new_condition(&mut self) -> Outcome<()> {
        let name = self.new_name()?;
        let stem = name.strip_prefix("if").unwrap_or(&name);

        for value in ["true", "false"] {
            let own = Sense::Command(name.clone(), CommandStage::Written);
            let body = vec![Sense::built_in("let"), own, Sense::built_in(&format!("if{value}"))];
            self.define(format!("{stem}{value}").into(), MacroRule::of(body));
        }
        self.define(name, MacroRule::of(vec![Sense::built_in("iffalse")]));
        Ok(())
    }
}

/// Whether LaTeX with its usual packages has a command, of those that preambles ask about.
pub(super) fn is_standard(name: &str) -> bool {
    const OFTEN_PROVIDED: &str = "binom bm boldsymbol cancel color dfrac emph eqref frac label \
        mathbb mathbf mathcal mathfrak mathrm mathscr mathsf mbox middle operatorname overset ref \
        sqrt tag text textbf textcolor textit tfrac underset url";
    symbols::named(name).is_some() || OFTEN_PROVIDED.split(' ').any(|known| known == name)
}

/// Whether a `#` starts the colour of a command, from what comes before and after it.
pub(super) fn is_colour(before: &[Sense], after: &[Sense]) -> bool {
    let [.., Sense::Command(name, _), Sense::Open] = before else { return false };
    let is_digit = |sense: &&Sense| matches!(sense, Sense::Char(c) if c.is_ascii_hexdigit());
    name.contains("color") && matches!(after.iter().take_while(is_digit).count(), 3 | 6)
}

/// The tokens of some TeX, without their places.
pub(super) fn read(tex: &str) -> Vec<Sense> {
    TexLexer::new(tex).map(|token| token.sense).collect()
}

/// Some tokens without their places.
fn senses(tokens: Vec<Lexeme>) -> Vec<Sense> {
    tokens.into_iter().map(|token| token.sense).collect()
}
