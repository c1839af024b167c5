//! Recursive descent, from the loosest form to the tightest.

use super::lexer::{Token, token};
use super::{Expr, Form, MAX_NESTING, Operator, Quantifier};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::maths::number::Number;
use crate::syntax::directive::key_at;

const MAX_LENGTH: usize = 200_000;

/// `offset` is where `text` starts in its source.
pub fn parse(text: &str, offset: usize) -> Outcome<Expr> {
    let mut parser = Parser::new(text, offset)?;
    let expression = parser.expression()?;
    parser.finish().map(|()| expression)
}

/// Expressions separated by commas.
pub fn parse_list(text: &str, offset: usize) -> Outcome<Vec<Expr>> {
    let mut parser = Parser::new(text, offset)?;
    let mut list = vec![parser.expression()?];
    while parser.eat(",")? && parser.token != Token::End {
        list.push(parser.expression()?);
    }
    parser.finish().map(|()| list)
}

/// An expression, and where the `key=value` arguments after it start. In an `equation`, `=` means `==`.
pub fn parse_leading(text: &str, offset: usize, equation: bool) -> Outcome<(Expr, usize)> {
    let mut parser = Parser { equation, ..Parser::new(text, offset)? };
    let expression = parser.expression()?;
    if key_at(parser.rest()).is_none() {
        parser.finish()?;
    }
    Ok((expression, parser.span.start))
}

struct Parser<'a> {
    text: &'a str,
    offset: usize,
    token: Token,
    span: Span,
    /// The end of the token before.
    end: usize,
    depth: usize,
    equation: bool,
}

type Level<'a> = fn(&mut Parser<'a>) -> Outcome<Expr>;

impl<'a> Parser<'a> {
    fn new(text: &'a str, offset: usize) -> Outcome<Self> {
        if text.len() > MAX_LENGTH {
            bail!(offset..offset + 1 => "this expression is longer than the limit of {MAX_LENGTH} bytes");
        }
        let (token, span) = token(text, 0, offset)?;
        Ok(Self { text, offset, token, span, end: offset, depth: 0, equation: false })
    }

    fn rest(&self) -> &'a str {
        &self.text[self.span.start - self.offset..]
    }

    fn advance(&mut self) -> Outcome<Token> {
        self.end = self.span.end;
        let (next, span) = token(self.text, self.end - self.offset, self.offset)?;
        self.span = span;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn sees(&self, sign: &str) -> bool {
        matches!(self.token, Token::Sign(own) if own == sign)
    }

    fn eat(&mut self, sign: &str) -> Outcome<bool> {
        if self.sees(sign) { self.advance().map(|_| true) } else { Ok(false) }
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = match self.token {
            Token::End => "the end".into(),
            _ => format!("`{}`", &self.rest()[..self.span.len()]),
        };
        let error =
            Diagnostic::error(format!("expected {wanted}, found {found}")).at(self.span.clone());
        if self.sees("=") { error.help("write `==` to compare") } else { error }
    }

    fn expect(&mut self, sign: &str) -> Outcome<()> {
        if self.eat(sign)? { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn finish(&self) -> Outcome<()> {
        if self.token == Token::End {
            Ok(())
        } else {
            Err(self.unexpected("an operator or the end"))
        }
    }

    fn name(&mut self) -> Outcome<String> {
        let Token::Name(name) = self.token.clone() else { return Err(self.unexpected("a name")) };
        self.advance().map(|_| name)
    }

    fn node(&self, start: usize, form: Form) -> Expr {
        Expr { form, span: start..self.end }
    }

    fn deeper(&mut self) -> Outcome<()> {
        self.depth += 1;
        if self.depth > MAX_NESTING {
            bail!(self.span => "this expression is nested deeper than the limit of {MAX_NESTING}");
        }
        Ok(())
    }

    fn nested(&mut self, level: Level<'a>) -> Outcome<Box<Expr>> {
        self.deeper()?;
        let inner = level(self)?;
        self.depth -= 1;
        Ok(Box::new(inner))
    }

    fn inner(&mut self) -> Outcome<Expr> {
        self.nested(Self::expression).map(|inner| *inner)
    }

    fn expression(&mut self) -> Outcome<Expr> {
        let claim = self.either()?;
        if !self.eat("given")? {
            return Ok(claim);
        }
        let conditions = Box::new(self.either()?);
        Ok(self.node(claim.span.start, Form::Given { claim: Box::new(claim), conditions }))
    }

    fn chain(&mut self, operators: &[(&str, Operator)], level: Level<'a>) -> Outcome<Expr> {
        let start = self.span.start;
        let first = level(self)?;
        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.sees(sign)) {
            self.advance()?;
            rest.push((operator, level(self)?));
        }
        Ok(if rest.is_empty() {
            first
        } else {
            self.node(start, Form::Chain(Box::new(first), rest))
        })
    }

    fn either(&mut self) -> Outcome<Expr> {
        self.chain(&[("or", Operator::Or)], |parser| {
            parser.chain(&[("and", Operator::And)], Self::negation)
        })
    }

    fn negation(&mut self) -> Outcome<Expr> {
        use Operator::{AtLeast, AtMost, Equal, Greater, In, Less, Unequal};
        let start = self.span.start;
        if self.eat("not")? {
            let inner = self.nested(Self::negation)?;
            return Ok(self.node(start, Form::Not(inner)));
        }
        let signs = [
            ("=", Equal),
            ("==", Equal),
            ("!=", Unequal),
            ("<", Less),
            ("<=", AtMost),
            (">", Greater),
            (">=", AtLeast),
            ("in", In),
        ];
        self.chain(&signs[usize::from(!self.equation)..], Self::range)
    }

    fn range(&mut self) -> Outcome<Expr> {
        let from = self.sum()?;
        if !self.eat("..")? {
            return Ok(from);
        }
        let to = Box::new(self.sum()?);
        let step = if self.eat("step")? { Some(Box::new(self.sum()?)) } else { None };
        Ok(self.node(from.span.start, Form::Range { from: Box::new(from), to, step }))
    }

    fn sum(&mut self) -> Outcome<Expr> {
        use Operator::{Add, Divide, Multiply, Remainder, Subtract};
        self.chain(&[("+", Add), ("-", Subtract)], |p| {
            p.chain(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Self::signed)
        })
    }

    fn signed(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        if self.eat("-")? {
            let inner = self.nested(Self::signed)?;
            return Ok(self.node(start, Form::Negate(inner)));
        }
        if self.eat("+")? {
            return self.nested(Self::signed).map(|inner| *inner);
        }
        let factor = self.power()?;
        // A number written against a name or a bracket multiplies it: `2Z`, `n^2(n + 1)`.
        let touches =
            self.span.start == self.end && (matches!(self.token, Token::Name(_)) || self.sees("("));
        if !touches || !ends_in_number(&factor) {
            return Ok(factor);
        }
        let before = self.text[..start - self.offset]
            .trim_end_matches(|c: char| c.is_whitespace() || "+-−–".contains(c));
        if before.ends_with(['/', '÷', '%'])
            || !(self.sees("(") || matches!(factor.form, Form::Number(_)))
        {
            return Err(Diagnostic::error(
                "it is unclear how far this divisor or exponent reaches",
            )
            .at(start..self.span.end)
            .help("add brackets, or write the `*`"));
        }
        let link = (Operator::Multiply, *self.nested(Self::signed)?);
        Ok(self.node(start, Form::Chain(Box::new(factor), vec![link])))
    }

    fn power(&mut self) -> Outcome<Expr> {
        let (start, base) = (self.span.start, self.postfix()?);
        let exponent = if self.eat("^")? {
            *self.nested(Self::exponent)?
        } else if self.eat("²")? {
            self.node(start, Form::Number(Number::Small(2)))
        } else {
            return Ok(base);
        };
        Ok(self.node(start, Form::Chain(Box::new(base), vec![(Operator::Power, exponent)])))
    }

    fn exponent(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        if self.eat("-")? {
            let inner = self.nested(Self::exponent)?;
            return Ok(self.node(start, Form::Negate(inner)));
        }
        self.eat("+")?;
        self.power()
    }

    fn postfix(&mut self) -> Outcome<Expr> {
        let (start, depth) = (self.span.start, self.depth);
        let mut target = self.primary()?;
        loop {
            let form = if self.eat(".")? {
                let span = self.span.clone();
                let name = self.name()?;
                if self.sees("(") {
                    self.call(name, span, vec![target])?
                } else {
                    Form::Property(Box::new(target), name, span)
                }
            } else if self.eat("[")? {
                Form::Index(Box::new(target), self.items(Vec::new(), "]")?)
            } else {
                self.depth = depth;
                return Ok(target);
            };
            self.deeper()?;
            target = self.node(start, form);
        }
    }

    /// Adds expressions, separated by commas, up to a closing bracket.
    fn items(&mut self, mut items: Vec<Expr>, close: &str) -> Outcome<Vec<Expr>> {
        while (items.is_empty() || self.eat(",")?) && !self.sees(close) {
            items.push(self.inner()?);
        }
        self.expect(close).map(|()| items)
    }

    fn call(&mut self, name: String, name_span: Span, mut arguments: Vec<Expr>) -> Outcome<Form> {
        self.expect("(")?;
        let mut options = Vec::new();
        while !self.sees(")") {
            match key_at(self.rest()).filter(|(length, _)| *length == self.span.len()) {
                Some((length, _)) => {
                    let key = self.rest()[..length].to_string();
                    self.advance()?;
                    self.expect("=")?;
                    options.push((key, self.inner()?));
                }
                None if !options.is_empty() => {
                    let error =
                        Diagnostic::error("an argument without a name follows one with a name");
                    return Err(error.at(self.span.clone()).help(
                        "put it first; or if it is part of a list of words, \
                         quote the list: `conditions=\"rows, columns\"`",
                    ));
                }
                None => arguments.push(self.inner()?),
            }
            if !self.eat(",")? {
                break;
            }
        }
        self.expect(")").map(|()| Form::Call { name, name_span, arguments, options })
    }

    fn primary(&mut self) -> Outcome<Expr> {
        let (start, span) = (self.span.start, self.span.clone());
        if !matches!(
            self.token,
            Token::Number(_)
                | Token::Name(_)
                | Token::Text(_)
                | Token::Sign("(" | "[" | "if" | "for" | "exists")
        ) {
            return Err(self.unexpected("a value"));
        }
        let form = match self.advance()? {
            Token::Number(number) => Form::Number(number),
            Token::Text(text) => Form::Text(text),
            Token::Name(name) if self.sees("(") => self.call(name, span, Vec::new())?,
            Token::Name(name) => Form::Name(name),
            Token::Sign("(") => {
                let first = self.inner()?;
                if self.eat(")")? { first.form } else { Form::List(self.items(vec![first], ")")?) }
            }
            Token::Sign("[") => self.list()?,
            Token::Sign("if") => self.conditional()?,
            keyword => {
                let quantifier =
                    if keyword == Token::Sign("for") { Quantifier::All } else { Quantifier::Any };
                self.looped(quantifier, None)?
            }
        };
        Ok(self.node(start, form))
    }

    fn list(&mut self) -> Outcome<Form> {
        if self.eat("]")? {
            return Ok(Form::List(Vec::new()));
        }
        let first = self.inner()?;
        if !self.eat("for")? {
            return self.items(vec![first], "]").map(Form::List);
        }
        let form = self.looped(Quantifier::Collect, Some(first))?;
        self.expect("]").map(|()| form)
    }

    /// `if a then b else c`, or `if(a, b, c)` as in a spreadsheet.
    fn conditional(&mut self) -> Outcome<Form> {
        let condition = self.inner()?;
        if let Form::List(parts) = &condition.form
            && let Ok(parts) = <[Expr; 3]>::try_from(parts.clone())
        {
            return Ok(Form::If(Box::new(parts)));
        }
        self.expect("then")?;
        let yes = self.inner()?;
        self.expect("else")?;
        Ok(Form::If(Box::new([condition, yes, self.inner()?])))
    }

    /// What follows `for` or `exists`. The body of a list comes before it.
    fn looped(&mut self, quantifier: Quantifier, body: Option<Expr>) -> Outcome<Form> {
        let (mut bindings, depth) = (Vec::new(), self.depth);
        while bindings.is_empty() || self.eat(",")? {
            self.deeper()?;
            let name = self.name()?;
            self.expect("in")?;
            bindings.push((name, self.range()?));
        }
        let filter = if self.eat("if")? { Some(Box::new(self.either()?)) } else { None };
        let body = match body {
            Some(body) => body,
            None => self.expect(":").and_then(|()| self.expression())?,
        };
        self.depth = depth;
        Ok(Form::Loop { quantifier, bindings, filter, body: Box::new(body) })
    }
}

fn ends_in_number(factor: &Expr) -> bool {
    match &factor.form {
        Form::Chain(_, rest) => {
            matches!(&rest[..], [(Operator::Power, Expr { form: Form::Number(_), .. })])
        }
        form => matches!(form, Form::Number(_)),
    }
}
