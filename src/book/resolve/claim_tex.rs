//! Sets a claim as mathematics, if all of it has a notation that cannot be misread.

use crate::document::{PagePlace, TexFormula};
use crate::eval::{Checked, NameMeaning};
use crate::syntax::expression::{self, Expr, Form, Generator, Operator, Pattern, Quantifier};
use crate::syntax::tex::{self, Macros};

/// A longer claim is easier to read as code.
const LONGEST_CLAIM: usize = 240;

/// How tightly some notation holds together, from the loosest.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Tightness {
    Quantified,
    Either,
    Both,
    Relation,
    Remainder,
    Series,
    Sum,
    Product,
    Fraction,
    Script,
    Atom,
}

/// Some TeX, which needs brackets in any place that binds more tightly than it does.
struct Notation(String, Tightness);

impl Notation {
    fn atom(tex: String) -> Self {
        Self(tex, Tightness::Atom)
    }

    fn at_least(self, wanted: Tightness) -> String {
        if self.1 >= wanted { self.0 } else { fenced("(", &self.0, ")") }
    }
}

/// `None` for a claim such as `magic`, to which mathematics would add nothing.
pub fn formula(checked: &Checked) -> Option<TexFormula> {
    let text = &checked.text;

    // Notation would make a claim about expressions look like one about all their values.
    if checked.reach.is_of_expressions()
        || text.len() > LONGEST_CLAIM
        || !text.contains(['=', '<', '>', ':', '≤', '≥', '≠'])
    {
        return None;
    }

    let claim = expression::parse(text, 0).ok().filter(is_statement)?;
    let Notation(written, _) = ClaimSetter { checked }.set(&claim)?;
    let tree = tex::parse(&written, &mut Macros::default()).ok()?;

    Some(TexFormula {
        place: PagePlace::APART,
        words: tree.words(&[]),
        tree: tree.into(),
        written,
        ..TexFormula::default()
    })
}

fn is_statement(claim: &Expr) -> bool {
    match &claim.form {
        Form::Chain(_, rest) if rest[0].0.is_comparison() => true,
        Form::Chain(..) | Form::Not(_) | Form::Given { .. } => {
            claim.children().into_iter().any(is_statement)
        }
        Form::Loop { .. } => true,
        _ => false,
    }
}

struct ClaimSetter<'a> {
    checked: &'a Checked,
}

impl ClaimSetter<'_> {
    fn set(&self, expr: &Expr) -> Option<Notation> {
        Some(match &expr.form {
            Form::Number(_) => Notation::atom(self.numeral(expr)?.into()),
            Form::Name(name) if name == "pi" && self.is_built_in(name) => {
                Notation::atom(r"\pi ".into())
            }
            Form::Name(name) => Notation::atom(name_tex(name)?),
            Form::List(items) => Notation::atom(fenced("[", &self.list(items)?, "]")),
            Form::Range { .. } => Notation::atom(fenced("[", &self.progression(expr)?, "]")),
            Form::Negate(inner) => {
                Notation(format!("-{}", self.part(inner, Tightness::Product)?), Tightness::Sum)
            }
            Form::Not(inner) => {
                let inner = self.part(inner, Tightness::Script)?;
                Notation(format!(r"\neg {inner}"), Tightness::Relation)
            }
            Form::Chain(first, rest) => self.chain(first, rest)?,
            Form::Property(target, name, place)
                if self.checked.names.iter().all(|own| own.place != *place) =>
            {
                Notation(
                    format!("{}.{}", self.part(target, Tightness::Script)?, name_tex(name)?),
                    Tightness::Script,
                )
            }
            Form::Property(target, name, _) => {
                self.call(name, std::slice::from_ref(target), &[])?
            }
            Form::Call { name, arguments, options, .. } => self.call(name, arguments, options)?,
            Form::Index(target, places) => {
                let target = self.part(target, Tightness::Atom)?;
                Notation(format!("{target}_{{{}}}", self.list(places)?), Tightness::Script)
            }
            Form::Loop { quantifier, generators, body } => {
                self.looped(*quantifier, generators, body)?
            }
            Form::Given { claim, conditions } => {
                let [conditions, claim] =
                    [conditions, claim].map(|own| self.part(own, Tightness::Either));
                Notation(format!(r"{} \implies {}", conditions?, claim?), Tightness::Quantified)
            }
            Form::Text(_)
            | Form::Apply(..)
            | Form::Record(_)
            | Form::Lambda(_)
            | Form::Search(_)
            | Form::Block(_)
            | Form::If(_) => return None,
        })
    }

    fn part(&self, expr: &Expr, least: Tightness) -> Option<String> {
        Some(self.set(expr)?.at_least(least))
    }

    fn list(&self, items: &[Expr]) -> Option<String> {
        let items = items.iter().map(|item| self.part(item, Tightness::Relation));
        Some(items.collect::<Option<Vec<_>>>()?.join(", "))
    }

    /// As it is written, so that 0.50 stays 0.50.
    fn numeral(&self, number: &Expr) -> Option<&str> {
        let written = self.checked.text.get(number.span.clone())?.trim_matches(['(', ')', ' ']);
        written.bytes().all(|byte| byte.is_ascii_digit() || byte == b'.').then_some(written)
    }

    fn meanings<'n>(&'n self, name: &'n str) -> impl Iterator<Item = &'n NameMeaning> {
        self.checked.names.iter().filter(move |own| own.name == name).map(|own| &own.meaning)
    }

    /// An author's own `sqrt` must not look like a root.
    fn is_built_in(&self, name: &str) -> bool {
        let mut meanings = self.meanings(name).peekable();
        meanings.peek().is_some() && meanings.all(|own| matches!(own, NameMeaning::BuiltIn { .. }))
    }

    /// "3, 5, …, 61". Its last term must be one that the range reaches.
    fn progression(&self, range: &Expr) -> Option<String> {
        let Form::Range { from, to, step } = &range.form else { return None };
        let (first, last) = (self.part(from, Tightness::Sum)?, self.part(to, Tightness::Sum)?);
        let Some(step) = step else { return Some(format!(r"{first}, \dots, {last}")) };

        let whole = |own: &Expr| self.numeral(own)?.parse::<u32>().ok().map(u64::from);
        let (from, to, step) = (whole(from)?, whole(to)?, whole(step)?);
        let steps = to.checked_sub(from)?.checked_div(step).filter(|&steps| steps > 2)?;
        Some(format!(r"{from}, {}, \dots, {}", from + step, from + steps * step))
    }

    /// What follows ∈. Square brackets there would be read as an interval.
    fn collection(&self, source: &Expr) -> Option<String> {
        match &source.form {
            Form::List(items) => Some(fenced(r"\{", &self.list(items)?, r"\}")),
            Form::Range { .. } => Some(fenced(r"\{", &self.progression(source)?, r"\}")),
            _ => self.part(source, Tightness::Sum).filter(|tex| !tex.starts_with('[')),
        }
    }

    fn chain(&self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<Notation> {
        let mut whole = self.set(first)?;
        for (place, (operator, operand)) in rest.iter().enumerate() {
            // A chain of comparisons is one statement, but a comparison in brackets is a value.
            if operator.is_comparison() && place == 0 {
                whole = Notation(whole.at_least(Tightness::Remainder), Tightness::Relation);
            }
            whole = self.joined(whole, *operator, operand)?;
        }
        Some(whole)
    }

    fn joined(&self, left: Notation, operator: Operator, right: &Expr) -> Option<Notation> {
        use Tightness::{
            Both, Either, Fraction, Product, Relation, Remainder, Script, Series, Sum,
        };

        // A remainder after a relation is in brackets, or it would be read as a congruence.
        let (sign, own, of_right) = match operator {
            Operator::Or => (r"\vee", Either, Relation),
            Operator::And => (r"\wedge", Both, Relation),
            Operator::Equal => ("=", Relation, Series),
            Operator::Unequal => (r"\ne", Relation, Series),
            Operator::Less => ("<", Relation, Series),
            Operator::AtMost => (r"\le", Relation, Series),
            Operator::Greater => (">", Relation, Series),
            Operator::AtLeast => (r"\ge", Relation, Series),
            Operator::Add => ("+", Sum, Product),
            Operator::Subtract => ("-", Sum, Product),
            Operator::Multiply => (r"\cdot", Product, Fraction),
            Operator::In => {
                return Some(Notation(
                    format!(r"{} \in {}", left.0, self.collection(right)?),
                    Relation,
                ));
            }
            Operator::Divide => {
                let tex = format!(r"\frac{{{}}}{{{}}}", left.0, self.set(right)?.0);
                return Some(Notation(tex, Fraction));
            }
            Operator::Remainder => {
                let tex = format!(r"{} \bmod {}", left.at_least(Script), self.part(right, Script)?);
                return Some(Notation(tex, Remainder));
            }
            Operator::Power => {
                let tex = format!("{}^{{{}}}", left.at_least(Tightness::Atom), self.set(right)?.0);
                return Some(Notation(tex, Script));
            }
        };

        // Few readers know that ∧ binds more tightly than ∨.
        let least = if left.1 == Both && own == Either { Relation } else { own };
        let tex = format!("{} {sign} {}", left.at_least(least), self.part(right, of_right)?);
        Some(Notation(tex, own))
    }

    fn call(&self, name: &str, arguments: &[Expr], options: &[(String, Expr)]) -> Option<Notation> {
        if let ("sym", [inner], []) = (name, arguments, options) {
            return self.set(inner);
        }
        if options.is_empty()
            && self.is_built_in(name)
            && let Some(own) = self.usual(name, arguments)
        {
            return Some(own);
        }

        // A construction's arguments may be words, as in `grid(lo-shu)`, which only look like sums.
        let is_plain = |own: &Expr| !matches!(own.form, Form::Chain(..));
        let mut all = arguments.iter().chain(options.iter().map(|(_, value)| value));
        if self.meanings(name).any(|own| *own == NameMeaning::Kind) && !all.all(is_plain) {
            return None;
        }

        let mut inside = Vec::from_iter(Some(self.list(arguments)?).filter(|own| !own.is_empty()));
        for (key, value) in options {
            let value = self.part(value, Tightness::Sum)?;
            inside.push(format!("{}{{=}}{value}", name_tex(key)?));
        }
        let name = name_tex(name)?;
        Some(Notation::atom(name + &fenced("(", &inside.join(", "), ")")))
    }

    /// A built-in that has a sign of its own.
    fn usual(&self, name: &str, arguments: &[Expr]) -> Option<Notation> {
        let whole = |own: &Expr| self.set(own).map(|own| own.0);

        Some(match (name, arguments) {
            ("sqrt", [x]) => Notation(format!(r"\sqrt{{{}}}", whole(x)?), Tightness::Script),
            // Between bars, a grid would be its determinant. Only numbers have an order.
            ("abs", [x])
                if !self.checked.text.contains("==") && !self.checked.text.contains("!=") =>
            {
                Notation::atom(fenced(r"\lvert ", &whole(x)?, r"\rvert "))
            }
            ("floor", [x]) => Notation::atom(fenced(r"\lfloor ", &whole(x)?, r"\rfloor ")),
            ("ceil", [x]) => Notation::atom(fenced(r"\lceil ", &whole(x)?, r"\rceil ")),
            ("factorial", [n]) => Notation(self.part(n, Tightness::Atom)? + "!", Tightness::Script),
            ("binomial", [n, k]) => {
                Notation::atom(format!(r"\binom{{{}}}{{{}}}", whole(n)?, whole(k)?))
            }
            ("mod", [x, m]) => self.joined(self.set(x)?, Operator::Remainder, m)?,
            ("sum", [terms]) => self.series(r"\sum", terms)?,
            ("product", [terms]) => self.series(r"\prod", terms)?,
            _ => return None,
        })
    }

    /// From `[term for k in a..b]`.
    fn series(&self, sign: &str, terms: &Expr) -> Option<Notation> {
        let Form::Loop { quantifier: Quantifier::Collect, generators, body } = &terms.form else {
            return None;
        };
        let [Generator { pattern: index @ Pattern::Name(..), source, filter: None }] =
            &generators[..]
        else {
            return None;
        };
        let Form::Range { from, to, step: None } = &source.form else { return None };

        let (index, from, to) = (pattern_tex(index)?, self.set(from)?.0, self.set(to)?.0);
        let term = self.part(body, Tightness::Product)?;
        Some(Notation(format!("{sign}_{{{index}={from}}}^{{{to}}} {term}"), Tightness::Series))
    }

    fn looped(
        &self,
        quantifier: Quantifier,
        generators: &[Generator],
        body: &Expr,
    ) -> Option<Notation> {
        let mut head = Vec::new();
        for Generator { pattern, source, filter } in generators {
            head.push(format!(r"{} \in {}", pattern_tex(pattern)?, self.collection(source)?));
            if let Some(filter) = filter {
                head.push(self.part(filter, Tightness::Both)?);
            }
        }

        let (head, Notation(body, _)) = (head.join(r",\ "), self.set(body)?);
        Some(match quantifier {
            Quantifier::All => {
                Notation(format!(r"\forall\, {head} : {body}"), Tightness::Quantified)
            }
            Quantifier::Any => {
                Notation(format!(r"\exists\, {head} : {body}"), Tightness::Quantified)
            }
            Quantifier::Collect => Notation::atom(fenced("[", &format!("{body} : {head}"), "]")),
        })
    }
}

fn pattern_tex(pattern: &Pattern) -> Option<String> {
    match pattern {
        Pattern::Name(name, _) => name_tex(name),
        Pattern::Items(items, _) => {
            let items: Option<Vec<String>> = items.iter().map(pattern_tex).collect();
            Some(format!("[{}]", items?.join(", ")))
        }
    }
}

/// A longer name is upright, so that it is not taken for a product.
fn name_tex(name: &str) -> Option<String> {
    if !name.chars().all(|c| c.is_alphanumeric() || c == '_') {
        return None;
    }
    let is_letter = name.chars().count() == 1 && name != "_";
    Some(if is_letter { name.into() } else { format!(r"\mathrm{{{}}}", name.replace('_', r"\_")) })
}

/// Brackets grow only where they must, since a line cannot break inside those that do.
fn fenced(open: &str, inside: &str, close: &str) -> String {
    if inside.contains(r"\frac") && inside.len() < 60 {
        format!(r"\left{open}{inside}\right{close}")
    } else {
        format!("{open}{inside}{close}")
    }
}
