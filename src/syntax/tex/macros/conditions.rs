//! The commands that steer expansion: conditions, look-ahead and made-up names.

use super::definitions::is_standard;
use super::expander::Expander;
use crate::base::diagnostic::Outcome;
use crate::syntax::tex::lexer::{CommandStage, Lexeme, Sense};

impl Expander<'_> {
    /// Carries out a command if it steers expansion.
    pub(super) fn control(&mut self, command: &str) -> Outcome<bool> {
        match command {
            "iftrue" | "fi" | "makeatletter" | "makeatother" => {}
            "iffalse" | "else" => self.skip_branch()?,
            "ifmmode" => self.branch(!self.is_text)?,
            "ifdefined" => {
                let token = self.operand()?;
                self.branch(self.is_defined(&token.sense))?;
            }
            "ifx" => {
                let (left, right) = (self.operand()?, self.operand()?);
                let are_alike = self.are_alike(&left.sense, &right.sense)?;
                self.branch(are_alike)?;
            }
            "ifnum" => self.comparison()?,
            "@ifnextchar" => self.look_ahead()?,

            "begingroup" => self.begin_group(),
            "endgroup" => self.end_group(),
            "expandafter" => self.expand_second()?,
            "noexpand" => self.hold_back(),
            "csname" => {
                let letters = self.until(&[Sense::built_in("endcsname")])?;
                let name = self.spelling(letters)?;
                self.insert(&[Sense::Command(name.into(), CommandStage::Written)])?;
            }
            "begin" | "end" => self.environment_mark(command)?,
            _ => return Ok(false),
        }
        Ok(true)
    }

    fn operand(&mut self) -> Outcome<Lexeme> {
        self.unread.pop().ok_or_else(|| self.fault("a token must follow this"))
    }

    fn is_defined(&self, sense: &Sense) -> bool {
        self.rule(sense).is_some() || sense.command().is_none_or(is_standard)
    }

    fn are_alike(&mut self, left: &Sense, right: &Sense) -> Outcome<bool> {
        let is_undefined =
            |sense: &Sense| matches!(sense.command(), Some("undefined" | "@undefined"));
        let compared = self.rule(left).map_or(0, |rule| rule.body.len());
        self.charge(compared)?;

        Ok(match (self.rule(left), self.rule(right)) {
            (Some(left), Some(right)) => left == right,
            _ if is_undefined(left) => !self.is_defined(right),
            _ if is_undefined(right) => !self.is_defined(left),
            _ => left == right,
        })
    }

    fn comparison(&mut self) -> Outcome<()> {
        self.descend()?;
        let (left, sign, right) = (self.integer()?, self.take()?, self.integer()?);
        self.ascend();

        match sign {
            Some(Sense::Char('<')) => self.branch(left < right),
            Some(Sense::Char('=')) => self.branch(left == right),
            Some(Sense::Char('>')) => self.branch(left > right),
            _ => Err(self.fault("`\\ifnum` compares with `<`, `=` or `>`")),
        }
    }

    fn integer(&mut self) -> Outcome<i64> {
        let mut digits = String::new();
        self.peek_past_spaces()?;
        while let Some(&Sense::Char(digit @ ('-' | '0'..='9'))) = self.peek_unexpanded() {
            digits.push(digit);
            self.take_unexpanded();
        }

        self.take_if(' ');
        digits.parse().map_err(|_| self.fault("a whole number is missing"))
    }

    fn branch(&mut self, holds: bool) -> Outcome<()> {
        if holds { Ok(()) } else { self.skip_branch() }
    }

    /// Passes over all up to the matching `\else` or `\fi`.
    pub(super) fn skip_branch(&mut self) -> Outcome<()> {
        let mut depth = 0usize;
        while let Some(token) = self.unread.pop() {
            match token.sense.command() {
                Some("else" | "fi") if depth == 0 => return Ok(()),
                Some("fi") => depth -= 1,
                Some("newif") => drop(self.unread.pop()),
                Some(name) if is_condition(name) => depth += 1,
                _ => {}
            }
        }
        Err(self.fault("this condition is never closed by `\\fi`"))
    }

    /// `\@ifnextchar x{yes}{no}`.
    fn look_ahead(&mut self) -> Outcome<()> {
        let (wanted, yes, no) = (self.argument()?, self.argument()?, self.argument()?);
        self.skip_spaces();

        let is_next = self.peek_unexpanded() == wanted.first().map(|token| &token.sense);
        let chosen = if is_next { yes } else { no };
        self.charge(chosen.len())?;
        self.put_back(chosen);
        Ok(())
    }

    fn expand_second(&mut self) -> Outcome<()> {
        let first = self.operand()?;
        self.descend()?;
        self.expand_once()?;
        self.ascend();
        self.unread.push(first);
        Ok(())
    }

    fn hold_back(&mut self) {
        if let Some(Lexeme { sense: Sense::Command(_, stage), .. }) = self.unread.last_mut() {
            *stage = CommandStage::Expanded;
        }
    }

    /// An author's environment is two macros. Any other is left to the parser, as one token.
    fn environment_mark(&mut self, command: &str) -> Outcome<()> {
        let start = self.last.clone();
        let closing = self.unread.iter().rev().take(30).find(|token| token.sense == Sense::Close);
        let end = closing.map_or(start.end, |token| token.span.end.max(start.end));

        let name = format!("{command} {}", self.spelt_argument()?);
        self.last = start.start..end;
        if !self.call(&name)? {
            self.insert(&[Sense::Command(name.into(), CommandStage::Expanded)])?;
        }
        Ok(())
    }
}

/// Whether a command is closed by `\fi`, to judge by its name.
pub(super) fn is_condition(name: &str) -> bool {
    const OTHERS: &str =
        "iff ifthenelse ifdef ifundef ifbool iftoggle ifblank ifstrempty ifstrequal";
    name.starts_with("if") && !OTHERS.split(' ').any(|other| other == name)
}
