//! Follows comparisons, membership, and the claim that some items all differ.

use super::fractions::OpenNumber;
use super::operators::entries;
use super::partial::{CompoundForm, Partial};
use super::translator::{ClaimTranslator, NO_RULE, TOO_GREAT, Translated};
use crate::eval::code::{Code, Operation};
use crate::eval::value::{Dictionary, Value};
use crate::maths::search::{Literal, WeightedSum};
use crate::syntax::expression::Operator;

/// The numbers that some values are, if they all are.
pub fn numbers<'p>(partials: impl IntoIterator<Item = &'p Partial>) -> Option<Vec<OpenNumber>> {
    partials.into_iter().map(Partial::number).collect()
}

/// The same, if they are all sure to be whole.
pub fn wholes(parts: &[Partial]) -> Option<Vec<WeightedSum>> {
    numbers(parts)?.into_iter().map(OpenNumber::whole).collect()
}

fn integers<'v>(values: impl IntoIterator<Item = &'v Value>) -> Option<Vec<i64>> {
    let integer = |value: &Value| if let Value::Integer(own) = value { Some(*own) } else { None };
    values.into_iter().map(integer).collect()
}

impl ClaimTranslator<'_> {
    /// `a < b <= c`.
    pub fn chain(&mut self, first: &Code, rest: &[(Operator, Code)]) -> Translated<Literal> {
        let mut left = self.value(first)?;
        self.conjunction(|own| {
            for (operator, operand) in rest {
                let right = match (operator, &operand.operation, rest.len()) {
                    (Operator::In, Operation::Range(range), 1) => {
                        let ends = own.ends(range)?;
                        if let Some(claim) = own.is_in_range(&left, &ends) {
                            return own.need(claim, false);
                        }
                        own.listed_range(ends, range.is_watched)?
                    }
                    _ => own.value(operand)?,
                };
                let claim = own.compare(*operator, &left, &right)?;
                own.need(claim, false)?;
                left = right;
            }
            Ok(())
        })
    }

    fn is_in_range(&mut self, number: &Partial, ends: &[Partial; 3]) -> Option<Literal> {
        let (ends, _) = self.open_range(ends)?;
        self.is_between(&number.number()?.whole()?, &ends)
    }

    /// One comparison.
    pub fn compare(
        &mut self,
        operator: Operator,
        left: &Partial,
        right: &Partial,
    ) -> Translated<Literal> {
        self.spend(60 + 10 * (left.size() + right.size()))?;
        let claim = match (operator, left.number(), right.number()) {
            (_, Some(a), Some(b)) => self.of_numbers(operator, a, b),
            _ if left.known().and(right.known()).is_some() => None,
            (Operator::Equal, ..) => self.equal(left, right)?,
            // With symbols, `!=` is more than the denial of `==`.
            (Operator::Unequal, ..) if !left.may_have_symbols() && !right.may_have_symbols() => {
                self.equal(left, right)?.map(|claim| !claim)
            }
            (Operator::In, ..) => self.is_in(left, right)?,
            _ => None,
        };
        if let Some(claim) = claim {
            return Ok(claim);
        }

        let operation =
            Operation::Compare(Box::new(self.operand(0)), vec![(operator, self.operand(1))]);
        let operands = vec![left.clone(), right.clone()];
        let reason = if numbers(&operands).is_some() { TOO_GREAT } else { NO_RULE };
        let verdict = self.without_rule(operation, operands, reason)?;
        self.as_claim(&verdict)
    }

    fn of_numbers(&mut self, operator: Operator, a: OpenNumber, b: OpenNumber) -> Option<Literal> {
        let terms = &mut self.terms;
        let (tops, _) = OpenNumber::over_one_bottom(terms, &[a, b])?;
        let [a, b] = [&tops[0], &tops[1]];
        match operator {
            Operator::Equal => terms.equal(a, b),
            Operator::Unequal => Some(!terms.equal(a, b)?),
            Operator::AtMost => terms.at_most(a, b),
            Operator::AtLeast => terms.at_most(b, a),
            Operator::Less => terms.at_most(&a.scaled(1, 1)?, b),
            Operator::Greater => terms.at_most(&b.scaled(1, 1)?, a),
            _ => None,
        }
    }

    fn equal(&mut self, left: &Partial, right: &Partial) -> Translated<Option<Literal>> {
        if let (Some(a), Some(b)) = (left.claim(), right.claim()) {
            return Ok(Some(self.terms.either(a, b, !b)));
        }
        if let Some(claim) = self.sorts_into(left, right).or_else(|| self.sorts_into(right, left)) {
            return Ok(Some(claim));
        }

        let (Some((form, lefts)), Some((other, rights))) = (entries(left), entries(right)) else {
            return Ok(None);
        };
        if form.grid_size().is_some() != other.grid_size().is_some() {
            return Ok(None);
        }
        if lefts.len() != rights.len() || form.grid_size() != other.grid_size() {
            return Ok(Some(Literal::FALSE));
        }

        let each = |own: &mut Self| {
            for (a, b) in lefts.iter().zip(&rights) {
                let claim = own.compare(Operator::Equal, a, b)?;
                own.need(claim, false)?;
            }
            Ok(())
        };
        self.conjunction(each).map(Some)
    }

    /// `sort(xs) == 1..9`, which says that `xs` is a permutation of those.
    fn sorts_into(&mut self, sorted: &Partial, list: &Partial) -> Option<Literal> {
        let [collection] = sorted.arguments_of(&["sort", "distinct"])? else { return None };
        let items = wholes(&entries(collection)?.1)?;
        let wanted = integers(list.known()?.items().ok()?)?;
        if wanted.len() != items.len() || !wanted.is_sorted_by(|a, b| a < b) {
            return None;
        }
        self.is_permutation_of(&items, &wanted)
    }

    /// The claim that some numbers are as many others, which all differ, in some order.
    pub fn is_permutation_of(&mut self, items: &[WeightedSum], wanted: &[i64]) -> Option<Literal> {
        self.budget.count(4 * (items.len() * wanted.len()) as u64);
        let among = |item: &WeightedSum| self.terms.among(item, wanted.iter().copied());
        let mut claims: Vec<Literal> = items.iter().map(among).collect::<Option<_>>()?;
        claims.push(self.terms.distinct(items)?);
        Some(self.terms.all(claims))
    }

    /// `len(set(xs))`: how many of the items differ from all those before them.
    pub fn count_different(&mut self, set: &Partial) -> Option<WeightedSum> {
        const MOST_ITEMS: usize = 100;

        let [collection] = set.arguments_of(&["set", "distinct"])? else { return None };
        let (_, items) = entries(collection).filter(|own| own.1.len() <= MOST_ITEMS)?;
        let items = self.codes(&items)?;
        self.budget.count(100 * items.len().pow(2) as u64);
        let mut firsts = Vec::new();
        for (place, item) in items.iter().enumerate() {
            let earlier = items[..place].iter().map(|other| self.terms.equal(other, item));
            let repeats: Vec<Literal> = earlier.collect::<Option<_>>()?;
            firsts.push(!self.terms.any(repeats));
        }
        self.terms.count_of(firsts)
    }

    fn is_in(&mut self, wanted: &Partial, collection: &Partial) -> Translated<Option<Literal>> {
        let listed = match collection.known() {
            Some(Value::List(list)) => integers(&list.items),
            Some(Value::Set(keys) | Value::Dictionary(keys)) => {
                integers(keys.entries.keys().map(|key| &key.0))
            }
            _ => None,
        };
        if let Some((listed, whole)) = listed.zip(wanted.number().and_then(OpenNumber::whole)) {
            self.spend(10 * listed.len())?;
            return Ok(self.terms.among(&whole, listed));
        }

        let is_plain = collection.list().is_some()
            || collection.compound().is_some_and(|own| matches!(own.form, CompoundForm::Sieve))
            || (collection.is_grid() && wanted.number().is_some());
        if !is_plain || wanted.deferral().is_some() {
            return Ok(None);
        }
        let Some(items) = self.guarded_items(collection)? else { return Ok(None) };

        let is_absent = self.conjunction(|own| {
            for (guard, item) in &items {
                let is_it =
                    own.guarded(*guard, |own| own.compare(Operator::Equal, wanted, item))?;
                let is_here = own.terms.all([*guard, is_it.unwrap_or(Literal::FALSE)]);
                own.need(!is_here, false)?;
            }
            Ok(())
        })?;
        Ok(Some(!is_absent))
    }

    /// A whole number for each of some values of one type, which is the same only for equal ones.
    pub fn codes(&mut self, items: &[Partial]) -> Option<Vec<WeightedSum>> {
        if let Some(numbers) = numbers(items) {
            return OpenNumber::over_one_bottom(&mut self.terms, &numbers).map(|(tops, _)| tops);
        }
        match items.iter().map(Partial::list).collect::<Option<Vec<_>>>() {
            Some(lists) => self.codes_of_lists(&lists),
            None => self.codes_of_choices(items),
        }
    }

    /// Those of their items serve as digits.
    fn codes_of_lists(&mut self, lists: &[Vec<Partial>]) -> Option<Vec<WeightedSum>> {
        let length = lists[0].len();
        if lists.iter().any(|list| list.len() != length) {
            return None;
        }

        let mut codes = vec![WeightedSum::default(); lists.len()];
        for place in 0..length {
            let digits =
                self.codes(&lists.iter().map(|list| list[place].clone()).collect::<Vec<_>>())?;
            let base = self.terms.hull(&digits)?.width() as i64;
            for (code, digit) in codes.iter_mut().zip(&digits) {
                *code = WeightedSum::combining([(&*code, base), (digit, 1)])?;
            }
        }
        Some(codes)
    }

    /// For items that are known, or are each one of some that are.
    fn codes_of_choices(&mut self, items: &[Partial]) -> Option<Vec<WeightedSum>> {
        let mut seen = Dictionary::default();
        let mut code = |item: &Partial| {
            self.budget.count(item.known()?.cost() as u64 + 20);
            let key = seen.key(item.known()?.clone()).ok()?;
            let code = seen.entries.get(&key).cloned().unwrap_or(seen.entries.len().into());
            seen.insert(key, code.clone()).ok()?;
            Some(WeightedSum::of_number(code.integer().ok()?))
        };

        let of_item = |item: &Partial| match item.compound() {
            Some(own) if matches!(own.form, CompoundForm::Choice) => {
                let codes: Vec<WeightedSum> =
                    own.parts[1..].iter().map(&mut code).collect::<Option<_>>()?;
                self.terms.pick(&own.parts[0].number()?.whole()?, &codes)
            }
            _ => code(item),
        };
        items.iter().map(of_item).collect()
    }
}
