//! An expression as it was written.

use crate::base::source::Span;
use crate::maths::number::Number;
use std::iter::once;

/// The word that opens a search. It is a name like any other, unless a search follows.
pub const SEARCH: &str = "search";

/// A part of an expression, and where it stands in its source.
#[derive(Debug, Clone)]
pub struct Expr {
    pub form: Form,
    pub span: Span,
}

/// What stands between two operands.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    In,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
}

impl Operator {
    /// Whether a chain of these compares each operand with the next, as in `a < b <= c`.
    pub fn is_comparison(self) -> bool {
        match self {
            Self::Equal
            | Self::Unequal
            | Self::Less
            | Self::AtMost
            | Self::Greater
            | Self::AtLeast
            | Self::In => true,
            Self::Or
            | Self::And
            | Self::Add
            | Self::Subtract
            | Self::Multiply
            | Self::Divide
            | Self::Remainder
            | Self::Power => false,
        }
    }

    /// As it is printed for a reader, which is not always as it is typed.
    pub fn sign(self) -> &'static str {
        match self {
            Self::Or => "or",
            Self::And => "and",
            Self::Equal => "=",
            Self::Unequal => "≠",
            Self::Less => "<",
            Self::AtMost => "≤",
            Self::Greater => ">",
            Self::AtLeast => "≥",
            Self::In => "in",
            Self::Add => "+",
            Self::Subtract => "−",
            Self::Multiply => "·",
            Self::Divide => "/",
            Self::Remainder => "mod",
            Self::Power => "^",
        }
    }
}

/// What a loop makes of its body's values.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Quantifier {
    /// `for x in xs: claim`.
    All,
    /// `exists x in xs: claim`.
    Any,
    /// `[value for x in xs]`.
    Collect,
}

/// The kinds of expression. Brackets that only group leave no trace here.
#[derive(Debug, Clone)]
pub enum Form {
    Number(Number),
    Text(String),
    Name(String),
    /// `[a, b]` or `(a, b)`.
    List(Vec<Expr>),
    Negate(Box<Expr>),
    Not(Box<Expr>),
    /// Operators of one precedence, kept flat so that a long sum is not a deep tree.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    /// `from..to step by`.
    Range {
        from: Box<Expr>,
        to: Box<Expr>,
        step: Option<Box<Expr>>,
    },
    /// `x.name`, with the span of the name.
    Property(Box<Expr>, String, Span),
    /// `x[i]` or `x[r, c]`.
    Index(Box<Expr>, Vec<Expr>),
    /// `f(x, key=y)`. `x.f(y)` is `f(x, y)`.
    Call {
        name: String,
        name_span: Span,
        arguments: Vec<Expr>,
        options: Vec<(String, Expr)>,
        /// Whether its first argument stands before a dot.
        has_receiver: bool,
    },
    /// A call of something that is no name, as in `fs[1](x)`.
    Apply(Box<Expr>, Vec<Expr>),
    /// `{name: "a", size: 3}`.
    Record(Vec<(String, Expr)>),
    /// `x -> x^2`, or what a `fn` defines.
    Lambda(Box<Lambda>),
    /// `search(x in xs: claim)`, as the function `() -> exists x in xs: claim`.
    Search(Box<Lambda>),
    /// Statements in braces. An `if` with no `else` has an empty one in its place.
    Block(Vec<Statement>),
    /// The condition, the value if it holds, and the value if not.
    If(Box<[Expr; 3]>),
    /// `for x in xs, y in ys if filter: body`, and its kin.
    Loop {
        quantifier: Quantifier,
        generators: Vec<Generator>,
        body: Box<Expr>,
    },
    /// `claim given conditions`.
    Given {
        claim: Box<Expr>,
        conditions: Box<Expr>,
    },
}

/// A name for a value, or names for the items of a list.
#[derive(Debug, Clone)]
pub enum Pattern {
    Name(String, Span),
    Items(Vec<Pattern>, Span),
}

/// `pattern in source if filter`, in the head of a loop.
#[derive(Debug, Clone)]
pub struct Generator {
    pub pattern: Pattern,
    pub source: Expr,
    pub filter: Option<Expr>,
}

/// What follows `check` in the mark of a formula.
#[derive(Debug, Clone, Default)]
pub struct CheckHead {
    /// Whether it says `false`.
    pub is_denied: bool,
    /// The names after `for all`.
    pub generic: Vec<(String, Span)>,
    pub generators: Vec<Generator>,
    /// Where the generators stand.
    pub range: Option<Span>,
    pub conditions: Option<Expr>,
    /// It ends where any `key=value` arguments start.
    pub span: Span,
}

/// A function as it is written.
#[derive(Debug, Clone)]
pub struct Lambda {
    pub parameters: Vec<Pattern>,
    pub body: Expr,
}

/// One step of a block or a cell.
#[derive(Debug, Clone)]
pub struct Statement {
    pub form: StatementForm,
    pub span: Span,
}

/// The kinds of statement.
#[derive(Debug, Clone)]
pub enum StatementForm {
    /// A `fn` is a `let` whose value is a function.
    Let(Pattern, Expr),
    /// `target = value`, or with an operator `target += value`.
    Assign {
        target: Expr,
        operator: Option<Operator>,
        value: Expr,
    },
    For(Vec<Generator>, Expr),
    While(Expr, Expr),
    Break,
    Continue,
    Return(Expr),
    Check(Expr),
    Expression(Expr),
}

impl Pattern {
    /// Where it stands.
    pub fn span(&self) -> &Span {
        let (Self::Name(_, span) | Self::Items(_, span)) = self;
        span
    }

    /// Each of its names, and where that stands.
    pub fn names(&self) -> Vec<(&String, &Span)> {
        match self {
            Self::Name(name, span) => vec![(name, span)],
            Self::Items(items, _) => items.iter().flat_map(Self::names).collect(),
        }
    }

    fn binds(&self, name: &str) -> bool {
        self.names().iter().any(|(own, _)| *own == name)
    }
}

impl Expr {
    /// The expressions directly inside this one.
    pub fn children(&self) -> Vec<&Self> {
        match &self.form {
            Form::Number(_) | Form::Text(_) | Form::Name(_) => Vec::new(),
            Form::List(items) => items.iter().collect(),
            Form::Negate(inner) | Form::Not(inner) | Form::Property(inner, ..) => vec![inner],
            Form::Chain(first, rest) => once(&**first).chain(values(rest)).collect(),
            Form::Range { from, to, step: None } => vec![from, to],
            Form::Range { from, to, step: Some(step) } => vec![from, to, step],
            Form::Index(target, rest) | Form::Apply(target, rest) => {
                once(&**target).chain(rest).collect()
            }
            Form::Call { arguments, options, .. } => {
                arguments.iter().chain(values(options)).collect()
            }
            Form::Record(fields) => values(fields).collect(),
            Form::Lambda(lambda) | Form::Search(lambda) => vec![&lambda.body],
            Form::Block(statements) => statements.iter().flat_map(Statement::children).collect(),
            Form::If(parts) => parts.iter().collect(),
            Form::Loop { generators, body, .. } => in_loop(generators, body),
            Form::Given { claim, conditions } => vec![claim, conditions],
        }
    }

    /// `x -> this`, if it uses a name `x` that it does not bind. Otherwise it stays as it is. A
    /// list becomes a list of functions, so that each can be called at its own values.
    pub fn in_terms_of_x(self) -> Self {
        if !self.has_free("x") {
            return self;
        }
        match self.form {
            Form::List(items) => {
                let functions = items.into_iter().map(Self::function_of_x).collect();
                Self { form: Form::List(functions), span: self.span }
            }
            _ => self.function_of_x(),
        }
    }

    fn function_of_x(self) -> Self {
        let span = self.span.clone();
        let parameters = vec![Pattern::Name("x".into(), span.start..span.start)];
        Self { form: Form::Lambda(Box::new(Lambda { parameters, body: self })), span }
    }

    fn has_free(&self, name: &str) -> bool {
        match &self.form {
            Form::Name(own) => own == name,
            Form::Lambda(own) if own.parameters.iter().any(|one| one.binds(name)) => false,
            Form::Loop { generators, body, .. } => {
                for Generator { pattern, source, filter } in generators {
                    if source.has_free(name) || pattern.binds(name) {
                        return source.has_free(name);
                    }
                    if filter.as_ref().is_some_and(|filter| filter.has_free(name)) {
                        return true;
                    }
                }
                body.has_free(name)
            }
            _ => self.children().into_iter().any(|child| child.has_free(name)),
        }
    }

    /// Calls `visit` on every name that it uses or calls, at any depth.
    pub fn each_name<'e>(&'e self, visit: &mut impl FnMut(&'e str)) {
        if let Form::Name(name) | Form::Call { name, .. } = &self.form {
            visit(name);
        }
        for child in self.children() {
            child.each_name(visit);
        }
    }
}

impl Statement {
    fn children(&self) -> Vec<&Expr> {
        match &self.form {
            StatementForm::Let(_, only)
            | StatementForm::Return(only)
            | StatementForm::Check(only)
            | StatementForm::Expression(only) => vec![only],
            StatementForm::Assign { target, value, .. } => vec![target, value],
            StatementForm::For(generators, body) => in_loop(generators, body),
            StatementForm::While(condition, body) => vec![condition, body],
            StatementForm::Break | StatementForm::Continue => Vec::new(),
        }
    }
}

fn in_loop<'e>(generators: &'e [Generator], body: &'e Expr) -> Vec<&'e Expr> {
    let head = generators.iter().flat_map(|each| once(&each.source).chain(&each.filter));
    head.chain(once(body)).collect()
}

fn values<T>(pairs: &[(T, Expr)]) -> impl Iterator<Item = &Expr> {
    pairs.iter().map(|(_, value)| value)
}
