//! Sums and products, written or implied, and the dots in them.

use super::atoms::{Atom, AtomKind};
use super::quantity::{Fold, Quantity, QuantityKind};
use super::reader::{SideReader, unclear};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Span;
use crate::syntax::tex::tree::MathNode;

const TIMES: &str = "⋅×∗";

/// Factors with no sign between them, and any dots among those.
#[derive(Default)]
struct FactorRun {
    pub factors: Vec<Quantity>,
    /// How many factors come before the dots, and where those are.
    pub dots: Option<(usize, Span)>,
}

fn bad_dots(span: &Span, what: &str) -> Diagnostic {
    unclear(span, what, "show two terms and the last, as in `1 + 2 + \\dots + n`, or write `\\sum`")
}

/// The terms that some dots stand for, with those around them.
fn dotted(fold: Fold, mut shown: Vec<Quantity>, last: Quantity, dots: &Span) -> Outcome<Quantity> {
    if shown.len() < 2 {
        return Err(bad_dots(dots, "one term does not show the step"));
    }
    shown.push(last);
    Ok(Quantity::joining(QuantityKind::Dots(fold), shown))
}

impl<'t> SideReader<'t, '_> {
    /// All of some atoms.
    pub fn whole(&mut self, atoms: &[Atom<'t>]) -> Outcome<Quantity> {
        self.within(atoms, Self::sum)
    }

    /// All of a row that belongs to what was taken last.
    pub fn row(&mut self, row: &'t [MathNode]) -> Outcome<Quantity> {
        self.whole(&self.atoms_of(row))
    }

    /// Sums with commas between them.
    pub fn list(&mut self) -> Outcome<Vec<Quantity>> {
        let mut items = vec![self.sum()?];
        while self.eat(",") {
            items.push(self.sum()?);
        }
        Ok(items)
    }

    pub fn sum(&mut self) -> Outcome<Quantity> {
        let first = self.signed(Self::term)?;
        if matches!(self.ahead(0), Some(AtomKind::Mod { .. })) {
            return self.remainder(first);
        }

        let mut terms = vec![first];
        while self.sees("+−") {
            if matches!(self.ahead(1), Some(AtomKind::Dots)) {
                terms = vec![self.rest_of_dotted_sum(terms)?];
            } else {
                terms.push(self.signed(Self::term)?);
            }
        }
        Ok(Quantity::all(Fold::Sum, terms))
    }

    fn remainder(&mut self, dividend: Quantity) -> Outcome<Quantity> {
        let too_far = self.unexpected();
        self.take();
        let modulus = self.plain_run()?;

        let is_open = |own: &Quantity| own.is_series() && !own.is_bracketed;
        let ends_in_series = is_open(&dividend) || dividend.parts.last().is_some_and(is_open);
        let goes_on = self.sees("+−⋅×∗/÷");
        let is_enclosed = match &dividend.kind {
            QuantityKind::Bars => true,
            QuantityKind::BuiltIn(name) if name == "floor" || name == "ceil" => true,
            _ => dividend.is_bracketed,
        };
        if (ends_in_series && !is_enclosed) || goes_on {
            return Err(too_far);
        }
        Ok(Quantity::joining(QuantityKind::Remainder, vec![dividend, modulus]))
    }

    /// From the sign before the dots to the term after them.
    fn rest_of_dotted_sum(&mut self, shown: Vec<Quantity>) -> Outcome<Quantity> {
        let is_added = self.sees("+");
        self.take();
        self.take();
        let dots = self.last.clone();

        if !self.sees("+−") {
            return Err(bad_dots(&dots, "a series without end cannot be checked"));
        }
        if !is_added || !self.eat("+") {
            let help =
                "write it with `\\sum` and `(-1)^k`, or put brackets round what is taken away";
            return Err(unclear(&dots, "the signs of these terms could vary", help));
        }

        let last = self.term()?;
        let is_number = matches!(self.ahead(1), Some(AtomKind::Digits(..)));
        if self.sees("+−") && is_number && last.numeral().is_none() && !last.is_bracketed {
            let help = "put brackets round the last term, as in `\\dots + (2n - 1)`";
            return Err(unclear(&self.here(), "this could belong to the last term", help));
        }
        dotted(Fold::Sum, shown, last, &dots)
    }

    /// Something after any signs.
    pub fn signed(&mut self, read: fn(&mut Self) -> Outcome<Quantity>) -> Outcome<Quantity> {
        let (start, is_negative) = (self.here().start, self.sees("−"));
        if !self.eat("+−") {
            return read(self);
        }

        let inner = self.nested(|reader| reader.signed(read))?;
        if is_negative {
            return Ok(Quantity::new(QuantityKind::Negative, vec![inner], self.since(start)));
        }
        Ok(inner)
    }

    /// A product or a quotient.
    pub fn term(&mut self) -> Outcome<Quantity> {
        let mut runs = vec![self.run()?];
        loop {
            if self.eat(TIMES) {
                runs.push(if self.sees("+−") { self.signed_run()? } else { self.run()? });
            } else if self.sees("/÷") {
                let above = product(runs)?;
                let quotient = self.nested(|reader| reader.quotient(above))?;
                if !self.eat(TIMES) {
                    return Ok(quotient);
                }
                let rest = self.nested(|reader| reader.signed(Self::term))?;
                return Ok(Quantity::all(Fold::Product, vec![quotient, rest]));
            } else {
                return product(runs);
            }
        }
    }

    fn signed_run(&mut self) -> Outcome<FactorRun> {
        Ok(FactorRun { factors: vec![self.signed(Self::plain_run)?], dots: None })
    }

    fn quotient(&mut self, above: Quantity) -> Outcome<Quantity> {
        let stroke = self.here();
        self.take();
        let below = self.signed(Self::factor)?;

        if self.starts_factor() || self.sees("/÷") {
            self.take();
            let help = "write `\\frac{…}{…}`, or add brackets";
            return Err(unclear(
                &self.since(stroke.start),
                "how far does this divisor reach?",
                help,
            ));
        }
        Ok(Quantity::joining(QuantityKind::Ratio { is_stacked: false }, vec![above, below]))
    }

    /// Factors with no sign between them.
    pub fn plain_run(&mut self) -> Outcome<Quantity> {
        product(vec![self.run()?])
    }

    fn run(&mut self) -> Outcome<FactorRun> {
        let mut run = FactorRun::default();
        loop {
            if matches!(self.ahead(0), Some(AtomKind::Dots)) && run.dots.is_none() {
                self.take();
                run.dots = Some((run.factors.len(), self.last.clone()));
            } else {
                let follows_dots =
                    run.dots.as_ref().is_some_and(|dots| dots.0 == run.factors.len());
                let factor = self.factor()?;
                if let Some(previous) = run.factors.last().filter(|_| !follows_dots) {
                    admit_neighbours(previous, &factor)?;
                }
                run.factors.push(factor);
            }

            if !self.starts_factor() && !matches!(self.ahead(0), Some(AtomKind::Dots)) {
                return Ok(run);
            }
        }
    }
}

/// Refuses two factors that could be taken for something other than a product.
fn admit_neighbours(previous: &Quantity, next: &Quantity) -> Outcome<()> {
    let is_digits = |own: &Quantity| own.numeral().is_some() && !own.is_bracketed;
    let both = previous.span.start..next.span.end;

    let is_numeric_fraction = matches!(next.kind, QuantityKind::Ratio { .. })
        && !next.is_bracketed
        && next.parts.iter().all(is_digits);
    if is_digits(previous) && is_numeric_fraction {
        let help = "put `+` or `\\cdot` between them";
        return Err(unclear(&both, "this could be a mixed number or a product", help));
    }

    let starts_with_digits = is_digits(next) || (!next.is_bracketed && next.starts_with_digits());
    if is_digits(next) || (starts_with_digits && is_digits(previous)) {
        let help = "write `\\cdot` for a product, and braces round a script, as in `2^{10}`";
        return Err(unclear(&both, "a number stands after a factor with no sign", help));
    }
    Ok(())
}

/// The product of some runs, which have signs between them.
fn product(mut runs: Vec<FactorRun>) -> Outcome<Quantity> {
    let unit = |factors: Vec<Quantity>| Quantity::all(Fold::Product, factors);
    let Some(at) = runs.iter().position(|run| run.dots.is_some()) else {
        return Ok(unit(runs.into_iter().map(|run| unit(run.factors)).collect()));
    };

    let mut later = runs.split_off(at + 1);
    let FactorRun { mut factors, dots } = runs.pop().unwrap_or_default();
    let (count, dots) = dots.unwrap_or_default();
    let mut after = factors.split_off(count);

    // In 2·4·6⋯ the terms are the runs, and in n(n − 1)⋯ they are the factors.
    let mut shown: Vec<Quantity> = runs.into_iter().map(|run| unit(run.factors)).collect();
    if shown.is_empty() {
        shown = factors;
    } else if !factors.is_empty() {
        shown.push(unit(factors));
    }

    let are_products = shown
        .iter()
        .any(|term| term.kind == QuantityKind::All(Fold::Product) && !term.is_bracketed);
    let last = match after.first() {
        Some(first) if are_products || first.numeral().is_some() => {
            unit(std::mem::take(&mut after))
        }
        Some(first) if after.len() > 1 && !first.is_bracketed => {
            let help = "put brackets round the last term, or write `\\cdot` after it";
            return Err(unclear(&after[1].span, "this could belong to the last term", help));
        }
        Some(_) => after.remove(0),
        None if later.first().is_some_and(|run| run.dots.is_none()) => {
            unit(later.remove(0).factors)
        }
        None => return Err(bad_dots(&dots, "these dots lead to no last term")),
    };

    after.insert(0, dotted(Fold::Product, shown, last, &dots)?);
    if let Some((_, again)) = later.iter().find_map(|run| run.dots.as_ref()) {
        return Err(unclear(again, "this product has dots already", "put brackets round each"));
    }
    after.extend(later.into_iter().map(|run| unit(run.factors)));
    Ok(unit(after))
}

impl Quantity {
    /// Whether it is written with a large sign, which reaches to the end of its term.
    pub(super) fn is_series(&self) -> bool {
        matches!(self.kind, QuantityKind::Series(..) | QuantityKind::OverDivisors(..))
    }

    /// As `2^3` and `4!` do.
    fn starts_with_digits(&self) -> bool {
        self.parts.first().is_some_and(|first| {
            first.numeral().is_some() && !first.is_bracketed && first.span.start == self.span.start
        })
    }
}
