//! Hands out the tokens of a formula, expanding macros on the way.

use super::store::{MacroParameter, MacroRule, MacroRules, Macros};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::base::text::{put, shorten};
use crate::syntax::tex::lexer::{CommandStage, Lexeme, Sense, TexLexer};
use std::sync::{Arc, LazyLock};

/// The most tokens that macros may produce in one formula.
const MOST_EXPANDED: usize = 50_000;
/// What each byte of a formula adds to its chapter's allowance.
const EARNED_BY_BYTE: usize = 20;
/// The deepest nesting of groups and arguments.
const DEEPEST: usize = 100;

/// No more macros than this are noted for one formula.
pub const MOST_NOTED: usize = 64;

const STRETCH: &str = "arraystretch";

/// The commands that are defined in TeX itself.
static PRELUDE: LazyLock<MacroRules> = LazyLock::new(|| {
    static NONE: LazyLock<MacroRules> = LazyLock::new(MacroRules::default);

    let mut macros = Macros::default();
    let mut input = Expander::with_prelude(include_str!("prelude.tex"), &mut macros, &NONE);
    while let Ok(Some(_)) = input.take() {}

    for sense in macros.own.values_mut().flat_map(|rule| &mut Arc::make_mut(rule).body) {
        if let Sense::Command(_, stage) = sense {
            *stage = CommandStage::BuiltIn;
        }
    }
    macros.own
});

/// The tokens of some TeX that have not been read yet.
pub struct Expander<'a> {
    pub(super) macros: &'a mut Macros,
    prelude: &'static MacroRules,
    /// The next token is the last.
    pub(super) unread: Vec<Lexeme>,
    /// For each open group, what its definitions have replaced.
    pub(super) groups: Vec<Vec<Replaced>>,
    /// The place of the token that was read last.
    pub last: Span,
    /// Whether the parser is reading prose.
    pub is_text: bool,
    /// Whether the next definition outlasts its group.
    pub(super) is_global: bool,
    /// The author's macros that have been called, each once, up to a number of them.
    pub called: Vec<(Arc<str>, Arc<MacroRule>)>,
    expanded: usize,
    depth: usize,
    /// The chapter's `\arraystretch` before this formula.
    stretch: Option<Arc<MacroRule>>,
}

/// A macro as it was before a group redefined it.
pub(super) struct Replaced {
    pub name: Arc<str>,
    pub rule: Option<Arc<MacroRule>>,
}

/// Some TeX with the author's macros expanded, and no others. `None` if that fails.
pub fn expand(tex: &str, macros: &Macros) -> Option<String> {
    expand_and_define(tex, &mut macros.clone())
}

/// The same, but what the TeX defines stays in `macros`.
pub fn expand_and_define(tex: &str, macros: &mut Macros) -> Option<String> {
    let mut input = Expander::new(tex, macros);
    let mut expanded = String::new();

    while let Some(next) = input.unread.last() {
        let is_built_in = next.sense.command().is_some_and(|name| {
            input.macros.get(name).is_none() && input.prelude.contains_key(name)
        });
        if !is_built_in && input.expand_once().ok()? {
            continue;
        }

        let sense = input.take_unexpanded()?.sense;
        if let Some((mark, name)) = sense.command().and_then(|own| own.trim().split_once(' ')) {
            put!(expanded, "\\{mark}{{{name}}}");
            continue;
        }
        let ends_in_letter =
            sense.command().is_some_and(|name| name.ends_with(char::is_alphabetic));
        put!(expanded, "{sense}{}", if ends_in_letter { " " } else { "" });
    }
    Some(expanded)
}

impl<'a> Expander<'a> {
    /// Starts on some TeX. What it defines outside any group stays in `macros`.
    pub fn new(tex: &str, macros: &'a mut Macros) -> Self {
        Self::with_prelude(tex, macros, &PRELUDE)
    }

    fn with_prelude(tex: &str, macros: &'a mut Macros, prelude: &'static MacroRules) -> Self {
        macros.allowance += EARNED_BY_BYTE * (tex.len() + 10);
        let mut unread = Vec::with_capacity(tex.len());
        unread.extend(TexLexer::new(tex));
        unread.reverse();

        Self {
            stretch: macros.own.get(STRETCH).cloned(),
            macros,
            prelude,
            unread,
            groups: Vec::new(),
            last: 0..0,
            is_text: false,
            is_global: false,
            called: Vec::new(),
            expanded: 0,
            depth: 0,
        }
    }

    /// An error at the token that was read last.
    pub fn fault(&self, message: impl std::fmt::Display) -> Diagnostic {
        Diagnostic::error(format!("bad TeX: {message}")).at(self.last.clone())
    }

    /// The next token that is no macro.
    pub fn peek(&mut self) -> Outcome<Option<&Sense>> {
        while self.expand_once()? {}
        Ok(self.peek_unexpanded())
    }

    /// Takes the next token that is no macro.
    pub fn take(&mut self) -> Outcome<Option<Sense>> {
        match self.peek()? {
            Some(Sense::Open) => self.begin_group(),
            Some(Sense::Close) => self.end_group(),
            _ => {}
        }
        Ok(self.take_unexpanded().map(|token| token.sense))
    }

    /// The next token that is neither a macro nor a space.
    pub fn peek_past_spaces(&mut self) -> Outcome<Option<&Sense>> {
        while self.peek()?.is_some_and(|next| next.is(' ')) {
            self.unread.pop();
        }
        Ok(self.peek_unexpanded())
    }

    /// The next token as it stands.
    pub fn peek_unexpanded(&self) -> Option<&Sense> {
        self.unread.last().map(|token| &token.sense)
    }

    /// Takes the next token as it stands.
    pub fn take_unexpanded(&mut self) -> Option<Lexeme> {
        let token = self.unread.pop()?;
        self.last = token.span.clone();
        Some(token)
    }

    /// Takes a character if it comes next, with nothing before it.
    pub fn take_if(&mut self, c: char) -> bool {
        self.unread.pop_if(|token| token.sense.is(c)).is_some()
    }

    /// Drops the spaces that come next.
    pub fn skip_spaces(&mut self) {
        while self.take_if(' ') {}
    }

    /// Starts a group, at whose end its definitions are undone.
    pub fn begin_group(&mut self) {
        self.groups.push(Vec::new());
    }

    /// Ends the innermost group.
    pub fn end_group(&mut self) {
        for Replaced { name, rule } in self.groups.pop().unwrap_or_default().into_iter().rev() {
            match rule {
                Some(rule) => self.macros.own.insert(name, rule),
                None => self.macros.own.remove(&name),
            };
        }
    }

    /// Goes one level deeper, unless that is too deep for the stack.
    pub fn descend(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > DEEPEST {
            let message = format!("this is past the limit of {DEEPEST} nested braces and commands");
            return Err(self.fault(message));
        }
        Ok(())
    }

    /// Comes back from [`Self::descend`].
    pub fn ascend(&mut self) {
        self.depth -= 1;
    }

    /// Counts tokens, or cells, that the author did not write out.
    pub fn charge(&mut self, tokens: usize) -> Outcome<()> {
        self.expanded += tokens;
        let is_affordable = tokens <= self.macros.allowance;
        self.macros.allowance = self.macros.allowance.saturating_sub(tokens);

        let message = if self.expanded > MOST_EXPANDED {
            format!("this expands past the limit of {MOST_EXPANDED} tokens")
        } else if !is_affordable {
            "this chapter's macros expand past the limit for its length".into()
        } else {
            return Ok(());
        };
        Err(self.fault(message).help("look for a macro that uses itself, or doubles its argument"))
    }

    /// Whether one of the limits has been passed.
    pub(super) fn has_run_away(&self) -> bool {
        self.expanded > MOST_EXPANDED || self.macros.allowance == 0 || self.depth > DEEPEST
    }

    /// Puts tokens in front of what is unread.
    pub fn put_back(&mut self, tokens: Vec<Lexeme>) {
        self.unread.extend(tokens.into_iter().rev());
    }

    /// The same, with braces around them.
    pub fn put_back_group(&mut self, tokens: Vec<Lexeme>) {
        self.unread.push(Lexeme { sense: Sense::Close, span: self.last.clone() });
        self.put_back(tokens);
        self.unread.push(Lexeme { sense: Sense::Open, span: self.last.clone() });
    }

    /// Puts new tokens in front, at the place of the token that was read last.
    pub fn insert(&mut self, senses: &[Sense]) -> Outcome<()> {
        self.charge(senses.iter().map(Sense::weight).sum())?;
        let placed = |sense: &Sense| Lexeme { sense: sense.clone(), span: self.last.clone() };
        self.unread.extend(senses.iter().rev().map(placed));
        Ok(())
    }

    /// The macro that a token calls.
    pub(super) fn rule(&self, sense: &Sense) -> Option<&Arc<MacroRule>> {
        match sense {
            Sense::Command(name, CommandStage::Written) => {
                self.macros.get(name).or_else(|| self.prelude.get(name))
            }
            Sense::Command(name, CommandStage::BuiltIn) => self.prelude.get(name),
            _ => None,
        }
    }

    /// Makes one argument of a macro that comes next and takes none itself, unless it is the
    /// author's and `even_own` is false.
    pub fn brace_plain_macro(&mut self, even_own: bool) {
        let Some(next) = self.peek_unexpanded() else { return };
        let is_plain = |rule: &Arc<MacroRule>| rule.parameters.is_empty() && rule.body.len() > 1;
        let is_own = || next.command().is_some_and(|name| self.macros.get(name).is_some());

        if self.rule(next).is_some_and(is_plain) && (even_own || !is_own()) {
            let token = Vec::from_iter(self.take_unexpanded());
            self.put_back_group(token);
        }
    }

    /// The token after the next, as it stands.
    pub fn peek_second(&self) -> Option<&Sense> {
        self.unread.iter().rev().nth(1).map(|token| &token.sense)
    }

    /// What square brackets hold, if they come next and it is short.
    pub fn peek_bracketed(&self) -> Option<String> {
        let ahead = self.unread.iter().rev().take(30).map(|token| &token.sense);
        let end = ahead.clone().position(|sense| sense.is(']'))?;
        let written: String = ahead.take(end).map(Sense::to_string).collect();
        written.strip_prefix('[').map(String::from)
    }

    /// The tokens of some TeX of our own, at the place of the token that was read last.
    pub fn tokens_of(&mut self, tex: &str) -> Outcome<Vec<Lexeme>> {
        self.charge(tex.len())?;
        let placed = |Lexeme { sense, .. }| Lexeme {
            sense: sense.command().map_or_else(|| sense.clone(), Sense::built_in),
            span: self.last.clone(),
        };
        Ok(TexLexer::new(tex).map(placed).collect())
    }

    /// Adds a note to an error that is not in `tex` itself, but in a macro that it calls.
    pub fn blame_macro(&self, error: Diagnostic, tex: &str) -> Diagnostic {
        let written = error.place().and_then(|span| tex.get(span.clone())).unwrap_or("");
        match written.strip_prefix('\\').and_then(|name| self.macros.get(name)) {
            Some(rule) => {
                let body: String = rule.body.iter().take(100).map(Sense::to_string).collect();
                error.note(format!("`{written}` stands for `{}`", shorten(&body, 100)))
            }
            None => error,
        }
    }

    /// Ends a formula. One that shows something keeps its `\arraystretch` to itself, as in LaTeX.
    pub fn finish(&mut self, shows_something: bool) {
        if shows_something && !self.macros.own.is_empty() {
            match self.stretch.take() {
                Some(rule) => self.macros.own.insert(STRETCH.into(), rule),
                None => self.macros.own.remove(STRETCH),
            };
        }
    }

    /// Calls the macro of a name, if there is one.
    pub fn call(&mut self, name: &str) -> Outcome<bool> {
        let rule = self.rule(&Sense::Command(name.into(), CommandStage::Written)).cloned();
        rule.map_or(Ok(false), |rule| self.apply(&rule).map(|()| true))
    }

    /// The body of one of the author's macros, as text.
    pub fn setting(&self, name: &str) -> Option<String> {
        Some(self.macros.get(name)?.body.iter().take(100).map(Sense::to_string).collect())
    }

    /// The name of every macro, for suggestions.
    pub fn macro_names(&self) -> impl Iterator<Item = &str> {
        let all = self.macros.names().chain(self.prelude.keys().map(|name| &**name));
        all.filter(|name| !name.contains([' ', '@']))
    }

    /// Expands the next token once. False if it is not one that expands.
    pub(super) fn expand_once(&mut self) -> Outcome<bool> {
        let Some(Sense::Command(name, stage)) = self.peek_unexpanded() else { return Ok(false) };
        if *stage == CommandStage::Expanded {
            return Ok(false);
        }

        let name = name.clone();
        let Some(token) = self.take_unexpanded() else { return Ok(false) };
        if let Some(rule) = self.rule(&token.sense).cloned() {
            let is_own = self.macros.get(&name).is_some_and(|own| Arc::ptr_eq(own, &rule));
            if is_own
                && self.called.len() < MOST_NOTED
                && self.called.iter().all(|own| own.0 != name)
            {
                self.called.push((name, rule.clone()));
            }
            self.apply(&rule)?;
            return Ok(true);
        }
        if self.definition(&name)? || self.control(&name)? {
            return Ok(true);
        }

        self.unread.push(Lexeme { sense: Sense::Command(name, CommandStage::Expanded), ..token });
        Ok(false)
    }

    fn apply(&mut self, rule: &MacroRule) -> Outcome<()> {
        let call = self.last.clone();
        let mut arguments = Vec::new();
        for parameter in &rule.parameters {
            arguments.extend(self.argument_for(parameter)?);
            self.last = call.clone();
        }

        self.charge(1)?;
        for sense in rule.body.iter().rev() {
            if let Sense::Parameter(place) = sense {
                let argument = arguments.get(*place).map_or(&[][..], Vec::as_slice);
                self.charge(1 + argument.iter().map(|token| token.sense.weight()).sum::<usize>())?;
                self.unread.extend(argument.iter().rev().cloned());
            } else {
                self.insert(std::slice::from_ref(sense))?;
            }
        }
        Ok(())
    }

    fn argument_for(&mut self, parameter: &MacroParameter) -> Outcome<Option<Vec<Lexeme>>> {
        let call = self.last.clone();
        let placed = |sense: Sense| Lexeme { sense, span: call.clone() };

        Ok(Some(match parameter {
            MacroParameter::Plain => self.argument()?,
            MacroParameter::Until(end) => self.until(end)?,
            MacroParameter::Optional(default) => {
                self.charge(default.iter().map(Sense::weight).sum())?;
                self.optional()?.unwrap_or_else(|| default.iter().cloned().map(placed).collect())
            }
            MacroParameter::Star => {
                let name = if self.take_if('*') { "BooleanTrue" } else { "BooleanFalse" };
                vec![placed(Sense::built_in(name))]
            }
            MacroParameter::Literal(wanted) => {
                return match self.unread.pop_if(|next| next.sense == *wanted) {
                    Some(_) => Ok(None),
                    None => Err(self.fault(format!("`{wanted}` must follow this macro"))),
                };
            }
        }))
    }

    /// The next token, or what the next group holds, unexpanded.
    pub fn argument(&mut self) -> Outcome<Vec<Lexeme>> {
        self.skip_spaces();
        match self.peek_unexpanded() {
            None | Some(Sense::Close) => Err(self.fault("an argument is missing")),
            Some(Sense::Open) => {
                self.take_unexpanded();
                self.balanced(&[Sense::Close])
            }
            Some(_) => Ok(Vec::from_iter(self.take_unexpanded())),
        }
    }

    /// What square brackets hold, if they come next.
    pub fn optional(&mut self) -> Outcome<Option<Vec<Lexeme>>> {
        let next = self.unread.iter().rev().take(8).find(|token| !token.sense.is(' '));
        if !next.is_some_and(|token| token.sense.is('[')) {
            return Ok(None);
        }

        self.skip_spaces();
        self.take_unexpanded();
        self.until(&[Sense::Char(']')]).map(Some)
    }

    /// All up to some tokens, without the braces of a group that is all of it.
    pub fn until(&mut self, end: &[Sense]) -> Outcome<Vec<Lexeme>> {
        let mut tokens = Vec::new();
        if self.peek_unexpanded() == Some(&Sense::Open) {
            let span = self.last.clone();
            let group = self.argument()?;
            if self.take_all(end)? {
                return Ok(group);
            }

            tokens.push(Lexeme { sense: Sense::Open, span: span.clone() });
            tokens.extend(group);
            tokens.push(Lexeme { sense: Sense::Close, span });
        }
        tokens.extend(self.balanced(end)?);
        Ok(tokens)
    }

    /// Takes some tokens if they all come next.
    fn take_all(&mut self, wanted: &[Sense]) -> Outcome<bool> {
        let pairs = self.unread.iter().rev().zip(wanted);
        let matched = pairs.take_while(|(token, wanted)| token.sense == **wanted).count();
        if matched < wanted.len() {
            return self.charge(matched).map(|()| false);
        }
        self.unread.truncate(self.unread.len() - matched);
        Ok(true)
    }

    fn balanced(&mut self, end: &[Sense]) -> Outcome<Vec<Lexeme>> {
        let mut tokens = Vec::new();
        let mut depth = 0usize;

        while depth > 0 || !self.take_all(end)? {
            let Some(token) = self.unread.pop_if(|next| depth > 0 || next.sense != Sense::Close)
            else {
                let end: String = end.iter().map(Sense::to_string).collect();
                return Err(self.fault(format!("this is never closed by `{end}`")));
            };

            depth += usize::from(token.sense == Sense::Open);
            depth -= usize::from(token.sense == Sense::Close);
            tokens.push(token);
        }
        Ok(tokens)
    }

    /// Some tokens with every macro in them expanded.
    pub(super) fn expand_all(&mut self, mut tokens: Vec<Lexeme>) -> Outcome<Vec<Sense>> {
        let place = self.last.clone();
        self.descend()?;
        tokens.reverse();
        let later = std::mem::replace(&mut self.unread, tokens);

        let mut senses = Vec::new();
        let outcome = loop {
            match self.take() {
                Ok(Some(Sense::Command(name, _))) => {
                    senses.push(Sense::Command(name, CommandStage::Written));
                }
                Ok(Some(sense)) => senses.push(sense),
                Ok(None) => break Ok(senses),
                Err(error) => break Err(error),
            }
        };

        self.unread = later;
        self.last = place;
        self.ascend();
        outcome
    }

    /// Some tokens, expanded, as the text of a name, a length or the like.
    pub fn spelling(&mut self, tokens: Vec<Lexeme>) -> Outcome<String> {
        let mut text = String::new();
        for sense in self.expand_all(tokens)? {
            self.charge(sense.command().map_or(0, str::len))?;
            put!(text, "{sense}");
        }
        Ok(text.trim().into())
    }

    /// The next argument, as text.
    pub fn spelt_argument(&mut self) -> Outcome<String> {
        let tokens = self.argument()?;
        self.spelling(tokens)
    }

    /// What square brackets hold, as text, if they come next.
    pub fn spelt_optional(&mut self) -> Outcome<Option<String>> {
        self.optional()?.map(|tokens| self.spelling(tokens)).transpose()
    }
}
