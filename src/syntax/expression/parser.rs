//! Recursive descent, from the loosest form to the tightest.

use super::conditionals;
use super::lexer::{self, Token};
use super::tree::{Expr, Form, Operator, Quantifier};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::source::Span;
use crate::base::text;
use crate::maths::number::Number;
use crate::syntax::directive::key_at;
use std::collections::HashSet;

/// How deep brackets and the like may go, here and in whatever else is walked by recursion.
pub const MAX_NESTING: usize = 64;
const MAX_LENGTH: usize = 200_000;

/// Reads all of `text` as one expression. `offset` is where it starts in its source.
pub fn parse(text: &str, offset: usize) -> Outcome<Expr> {
    let mut parser = Parser::new(text, offset)?;
    let expression = parser.expression()?;
    parser.finish()?;
    Ok(expression)
}

/// Expressions separated by commas.
pub fn parse_list(text: &str, offset: usize) -> Outcome<Vec<Expr>> {
    let mut parser = Parser::new(text, offset)?;
    let mut list = vec![parser.expression()?];
    while parser.eat(",")? && parser.token != Token::End {
        list.push(parser.expression()?);
    }
    parser.finish()?;
    Ok(list)
}

/// An expression, and where the `key=value` arguments after it start. In an `equation`, `=` means
/// `==`.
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
    /// Where the text starts in its source. Spans count from the start of the source.
    offset: usize,
    /// The next token, and its span.
    token: Token,
    span: Span,
    /// The end of the token before.
    end: usize,
    depth: usize,
    /// Whether `=` compares.
    equation: bool,
    /// Where each `if(a, b, c)` starts. They are looked for once the first `if` is met.
    if_calls: Option<HashSet<usize>>,
}

/// A method that reads one rule of the grammar.
type Production<'a> = fn(&mut Parser<'a>) -> Outcome<Expr>;

/// Moving through the tokens.
impl<'a> Parser<'a> {
    fn new(text: &'a str, offset: usize) -> Outcome<Self> {
        if text.len() > MAX_LENGTH {
            let start = offset..offset + 1;
            bail!(start => "this expression is longer than the limit of {MAX_LENGTH} bytes");
        }
        let (token, span) = lexer::token(text, 0, offset)?;
        Ok(Self {
            text,
            offset,
            token,
            span,
            end: offset,
            depth: 0,
            equation: false,
            if_calls: None,
        })
    }

    /// The text from the next token on.
    fn rest(&self) -> &'a str {
        &self.text[self.span.start - self.offset..]
    }

    /// Takes the next token.
    fn advance(&mut self) -> Outcome<Token> {
        self.end = self.span.end;
        let (next, span) = lexer::token(self.text, self.end - self.offset, self.offset)?;
        self.span = span;
        Ok(std::mem::replace(&mut self.token, next))
    }

    fn sees(&self, sign: &str) -> bool {
        matches!(self.token, Token::Sign(own) if own == sign)
    }

    /// Takes a sign if it is next, and says whether it was.
    fn eat(&mut self, sign: &str) -> Outcome<bool> {
        let is_next = self.sees(sign);
        if is_next {
            self.advance()?;
        }
        Ok(is_next)
    }

    fn expect(&mut self, sign: &str) -> Outcome<()> {
        if self.eat(sign)? { Ok(()) } else { Err(self.unexpected(&format!("`{sign}`"))) }
    }

    fn name(&mut self) -> Outcome<String> {
        let Token::Name(name) = self.token.clone() else { return Err(self.unexpected("a name")) };
        self.advance()?;
        Ok(name)
    }

    fn finish(&self) -> Outcome<()> {
        if self.token != Token::End {
            return Err(self.unexpected("an operator or the end"));
        }
        Ok(())
    }

    fn unexpected(&self, wanted: &str) -> Diagnostic {
        let found = if self.token == Token::End {
            "the end".into()
        } else {
            format!("`{}`", &self.rest()[..self.span.len()])
        };
        let message = format!("expected {wanted}, found {found}");
        let error = Diagnostic::error(message).at(self.span.clone());
        if self.sees("=") { error.help("write `==` to compare") } else { error }
    }

    /// An expression that runs from `start` to the last token taken.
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

    /// Reads a rule that may lead back to its caller, and so has to count towards the limit.
    fn nested(&mut self, production: Production<'a>) -> Outcome<Expr> {
        self.deeper()?;
        let inner = production(self)?;
        self.depth -= 1;
        Ok(inner)
    }
}

/// The operators, each binding more tightly than the one before.
impl<'a> Parser<'a> {
    /// A whole expression inside another.
    fn inner(&mut self) -> Outcome<Expr> {
        self.nested(Self::expression)
    }

    fn expression(&mut self) -> Outcome<Expr> {
        let claim = self.either()?;
        if !self.eat("given")? {
            return Ok(claim);
        }

        let conditions = Box::new(self.either()?);
        Ok(self.node(claim.span.start, Form::Given { claim: Box::new(claim), conditions }))
    }

    /// One or more operands, with any of these operators between them.
    fn chain(&mut self, operators: &[(&str, Operator)], operand: Production<'a>) -> Outcome<Expr> {
        let start = self.span.start;
        let first = operand(self)?;

        let mut rest = Vec::new();
        while let Some(&(_, operator)) = operators.iter().find(|(sign, _)| self.sees(sign)) {
            self.advance()?;
            rest.push((operator, operand(self)?));
        }

        if rest.is_empty() {
            return Ok(first);
        }
        Ok(self.node(start, Form::Chain(Box::new(first), rest)))
    }

    fn either(&mut self) -> Outcome<Expr> {
        self.chain(&[("or", Operator::Or)], Self::both)
    }

    fn both(&mut self) -> Outcome<Expr> {
        self.chain(&[("and", Operator::And)], Self::negation)
    }

    fn negation(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        if !self.eat("not")? {
            return self.comparison();
        }

        let inner = self.nested(Self::negation)?;
        Ok(self.node(start, Form::Not(Box::new(inner))))
    }

    fn comparison(&mut self) -> Outcome<Expr> {
        let signs = [
            (if self.equation { "=" } else { "==" }, Operator::Equal),
            ("==", Operator::Equal),
            ("!=", Operator::Unequal),
            ("<", Operator::Less),
            ("<=", Operator::AtMost),
            (">", Operator::Greater),
            (">=", Operator::AtLeast),
            ("in", Operator::In),
        ];
        self.chain(&signs, Self::range)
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
        self.chain(&[("+", Operator::Add), ("-", Operator::Subtract)], Self::product)
    }

    fn product(&mut self) -> Outcome<Expr> {
        use Operator::{Divide, Multiply, Remainder};
        self.chain(&[("*", Multiply), ("/", Divide), ("%", Remainder)], Self::signed)
    }

    fn signed(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        if self.eat("-")? {
            let inner = self.nested(Self::signed)?;
            return Ok(self.node(start, Form::Negate(Box::new(inner))));
        }
        if self.eat("+")? {
            return self.nested(Self::signed);
        }
        self.unwritten_product()
    }

    /// A number written against a name or a bracket multiplies it: `2Z`, `n^2(n + 1)`.
    fn unwritten_product(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        let factor = self.power()?;

        let could_multiply = matches!(self.token, Token::Name(_)) || self.sees("(");
        let touches = self.span.start == self.end;
        if !(could_multiply && touches && ends_in_number(&factor)) {
            return Ok(factor);
        }

        // `1/2n` and `2^3n` are read in two ways.
        let is_sign_or_space = |c: char| c.is_whitespace() || "+-−–".contains(c);
        let before = self.text[..start - self.offset].trim_end_matches(is_sign_or_space);
        let is_divisor = before.ends_with(['/', '÷', '%']);
        let is_power = !matches!(factor.form, Form::Number(_));
        if is_divisor || (is_power && !self.sees("(")) {
            let message = "it is unclear how far this divisor or exponent reaches";
            return Err(Diagnostic::error(message)
                .at(start..self.span.end)
                .help("add brackets, or write the `*`"));
        }

        let other = self.nested(Self::signed)?;
        Ok(self.node(start, Form::Chain(Box::new(factor), vec![(Operator::Multiply, other)])))
    }

    fn power(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        let base = self.postfix()?;

        let exponent = if self.eat("^")? {
            self.nested(Self::exponent)?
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
            return Ok(self.node(start, Form::Negate(Box::new(inner))));
        }

        self.eat("+")?;
        self.power()
    }

    /// A value and any run of `.name`, `.name(…)` and `[…]` after it.
    fn postfix(&mut self) -> Outcome<Expr> {
        let start = self.span.start;
        let depth = self.depth;

        let mut target = self.primary()?;
        loop {
            let form = if self.eat(".")? {
                self.member(target)?
            } else if self.eat("[")? {
                Form::Index(Box::new(target), self.items(Vec::new(), "]")?)
            } else {
                self.depth = depth;
                return Ok(target);
            };

            // This loop does not recurse, but whatever walks its tree will.
            self.deeper()?;
            target = self.node(start, form);
        }
    }
}

/// Values, and the forms that a bracket or a keyword opens.
impl Parser<'_> {
    fn primary(&mut self) -> Outcome<Expr> {
        let span = self.span.clone();
        let form = match &self.token {
            Token::Number(number) => self.literal(Form::Number(number.clone()))?,
            Token::Text(text) => self.literal(Form::Text(text.clone()))?,
            Token::Name(_) => self.name_or_call()?,
            Token::Sign("(") => self.bracketed()?,
            Token::Sign("[") => self.list()?,
            Token::Sign("if") => self.conditional()?,
            Token::Sign("for") => self.looped(Quantifier::All, None)?,
            Token::Sign("exists") => self.looped(Quantifier::Any, None)?,
            Token::Sign(_) | Token::End => return Err(self.unexpected("a value")),
        };
        Ok(self.node(span.start, form))
    }

    fn literal(&mut self, form: Form) -> Outcome<Form> {
        self.advance()?;
        Ok(form)
    }

    fn name_or_call(&mut self) -> Outcome<Form> {
        let span = self.span.clone();
        let name = self.name()?;
        if self.sees("(") { self.call(name, span, Vec::new()) } else { Ok(Form::Name(name)) }
    }

    /// What follows the dot of `target.name` or `target.name(…)`.
    fn member(&mut self, target: Expr) -> Outcome<Form> {
        let span = self.span.clone();
        let name = self.name()?;
        if self.sees("(") {
            return self.call(name, span, vec![target]);
        }
        Ok(Form::Property(Box::new(target), name, span))
    }

    /// The brackets of a call. Their arguments come after any that are given here.
    fn call(&mut self, name: String, name_span: Span, mut arguments: Vec<Expr>) -> Outcome<Form> {
        self.expect("(")?;

        let mut options = Vec::new();
        let mut keys = HashSet::new();
        while !self.sees(")") {
            let key_span = self.span.clone();
            if let Some(key) = self.option_key()? {
                if !keys.insert(text::fold(&key)) {
                    bail!(key_span => "`{key}=` is given twice");
                }
                options.push((key, self.inner()?));
            } else if options.is_empty() {
                arguments.push(self.inner()?);
            } else {
                let message = "an argument without a name follows one with a name";
                return Err(Diagnostic::error(message).at(self.span.clone()).help(
                    "put it first; or if it is part of a list of words, \
                     quote the list: `conditions=\"rows, columns\"`",
                ));
            }

            if !self.eat(",")? {
                break;
            }
        }

        self.expect(")")?;
        Ok(Form::Call { name, name_span, arguments, options })
    }

    /// Takes `key=` if it is next. A key may be spelt like a keyword.
    fn option_key(&mut self) -> Outcome<Option<String>> {
        let length = self.span.len();
        if key_at(self.rest()).is_none_or(|(key_length, _)| key_length != length) {
            return Ok(None);
        }

        let key = self.rest()[..length].to_string();
        self.advance()?;
        self.expect("=")?;
        Ok(Some(key))
    }

    /// Adds expressions, separated by commas, up to a closing bracket.
    fn items(&mut self, mut items: Vec<Expr>, close: &str) -> Outcome<Vec<Expr>> {
        while (items.is_empty() || self.eat(",")?) && !self.sees(close) {
            items.push(self.inner()?);
        }
        self.expect(close)?;
        Ok(items)
    }

    /// `(a)`, which is `a`, or `(a, b)`, which is a list.
    fn bracketed(&mut self) -> Outcome<Form> {
        self.expect("(")?;
        let first = self.inner()?;
        if self.eat(")")? {
            return Ok(first.form);
        }
        Ok(Form::List(self.items(vec![first], ")")?))
    }

    /// `[a, b]` or `[a for x in xs]`.
    fn list(&mut self) -> Outcome<Form> {
        self.expect("[")?;
        if self.eat("]")? {
            return Ok(Form::List(Vec::new()));
        }

        let first = self.inner()?;
        if !self.sees("for") {
            return Ok(Form::List(self.items(vec![first], "]")?));
        }

        let form = self.looped(Quantifier::Collect, Some(first))?;
        self.expect("]")?;
        Ok(form)
    }

    /// `if a then b else c`, or `if(a, b, c)` as in a spreadsheet.
    fn conditional(&mut self) -> Outcome<Form> {
        let calls =
            self.if_calls.get_or_insert_with(|| conditionals::calls(self.text, self.offset));
        let is_call = calls.contains(&self.span.start);
        self.expect("if")?;

        // A call ends at its bracket, and any operator after that applies to its value.
        let condition = self.nested(if is_call { Self::primary } else { Self::expression })?;
        if let Form::List(parts) = &condition.form
            && let Some(parts) = parts.as_array::<3>()
        {
            return Ok(Form::If(Box::new(parts.clone())));
        }

        self.expect("then")?;
        let yes = self.inner()?;
        self.expect("else")?;
        let no = self.inner()?;
        Ok(Form::If(Box::new([condition, yes, no])))
    }

    /// A loop, from its `for` or `exists`. The body of a list has been read before it.
    fn looped(&mut self, quantifier: Quantifier, body: Option<Expr>) -> Outcome<Form> {
        self.advance()?;
        let depth = self.depth;

        let mut bindings = Vec::new();
        while bindings.is_empty() || self.eat(",")? {
            self.deeper()?;
            let name = self.name()?;
            self.expect("in")?;
            bindings.push((name, self.range()?));
        }

        let filter = if self.eat("if")? { Some(Box::new(self.either()?)) } else { None };
        let body = match body {
            Some(body) => body,
            None => {
                self.expect(":")?;
                self.expression()?
            }
        };

        self.depth = depth;
        Ok(Form::Loop { quantifier, bindings, filter, body: Box::new(body) })
    }
}

/// Whether a factor is a number, or something to the power of one.
fn ends_in_number(factor: &Expr) -> bool {
    let last = match &factor.form {
        Form::Chain(_, rest) => match &rest[..] {
            [(Operator::Power, exponent)] => exponent,
            _ => return false,
        },
        _ => factor,
    };
    matches!(last.form, Form::Number(_))
}
