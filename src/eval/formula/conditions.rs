//! What follows `given` in the mark of a formula.
//!
//! An equation in free letters is used by the proof. A condition with no free letter picks among
//! the cases. Any other is of no use to a proof, but values that refute the formula must meet it.

use super::reckoner::{LetterScope, Reckoner};
use crate::base::diagnostic::{Diagnostic, Locate, Outcome, Severity};
use crate::eval::code::{Code, Supposed, Supposition};
use crate::eval::resolve::{Resolver, Uses, could_be_symbol};
use crate::eval::value::Value;
use crate::maths::number::Number;
use crate::maths::scalar::{Scalar, Symbol};
use crate::syntax::expression::{Expr, Form, Operator};
use crate::syntax::tex::meaning::{FormulaLink, Letter, QuantityKind};
use std::collections::{BTreeMap, BTreeSet};

/// The conditions of a formula, resolved.
#[derive(Default)]
pub struct FormulaConditions {
    parts: Vec<GivenPart>,
    /// The free letters that they name. These have the slots after the variables of the `for`.
    symbols: Vec<String>,
    /// The numbers in them.
    pub landmarks: BTreeSet<Number>,
    pub frame: usize,
}

struct GivenPart {
    whole: Code,
    supposition: Option<Supposition>,
    has_free_letters: bool,
}

fn each_node<'e>(expr: &'e Expr, visit: &mut impl FnMut(&'e Form)) {
    visit(&expr.form);
    for child in expr.children() {
        each_node(child, visit);
    }
}

/// Those that `and` joins.
pub fn conjuncts(conditions: &Expr) -> Vec<&Expr> {
    match &conditions.form {
        Form::Chain(_, rest) if rest[0].0 == Operator::And => {
            conditions.children().into_iter().flat_map(conjuncts).collect()
        }
        _ => vec![conditions],
    }
}

/// The letters of some links, wherever they stand.
pub fn letters_of(links: &[FormulaLink]) -> Vec<Letter> {
    let mut letters = Vec::new();
    let sides =
        links.iter().flat_map(|link| [Some(&link.left), Some(&link.right), link.modulus.as_ref()]);
    for side in sides.flatten() {
        side.any(&mut |part| {
            if let QuantityKind::Letter(letter) = &part.kind
                && !letters.contains(letter)
            {
                letters.push(letter.clone());
            }
            false
        });
    }
    letters
}

/// The symbol that a name in a condition stands for, if it is a free letter: α1 for `alpha_1`.
fn symbol_of(name: &str, letters: &[Letter], scope: &LetterScope) -> Option<String> {
    if scope.variables.iter().any(|own| own == name) || scope.definition(name).is_some() {
        return None;
    }

    let stem = name.trim_end_matches(|c: char| c.is_ascii_digit() || c == '_');
    let index = name[stem.len()..].trim_start_matches('_');
    match letters.iter().find(|letter| letter.spellings.iter().any(|own| own == stem)) {
        Some(letter) if letter.name() == "π" => None,
        Some(letter) => Some(format!("{}{index}", letter.name())),
        None => could_be_symbol(name).then(|| format!("{stem}{index}")),
    }
}

impl FormulaConditions {
    /// Resolves them, in the scope of a formula with some letters.
    pub fn new(conditions: &Expr, letters: &[Letter], scope: &LetterScope) -> (Self, Uses) {
        let mut free = BTreeMap::new();
        let mut landmarks = BTreeSet::new();
        each_node(conditions, &mut |form| match form {
            Form::Name(name) => free.extend(symbol_of(name, letters, scope).map(|own| (name, own))),
            Form::Number(number) => drop(landmarks.insert(number.clone())),
            _ => {}
        });

        let mut resolver = Resolver::new(scope.setting);
        resolver
            .declare_all(scope.variables.iter().chain(free.keys().copied()).map(String::as_str));
        let part = |condition: &Expr| {
            let mut has_free_letters = false;
            condition
                .each_name(&mut |name| has_free_letters |= free.keys().any(|own| *own == name));

            let supposition = resolver.suppositions(condition).pop();
            let supposition =
                supposition.filter(|own| !matches!(own.supposed, Supposed::NoEquation));
            GivenPart { whole: resolver.code(condition), supposition, has_free_letters }
        };

        let parts = conjuncts(conditions).into_iter().map(part).collect();
        let uses = resolver.finish();
        (Self { parts, symbols: free.into_values().collect(), landmarks, frame: uses.frame }, uses)
    }

    /// Whether nothing is given.
    pub fn is_empty(&self) -> bool {
        self.parts.is_empty()
    }

    /// The free letters that they name.
    pub fn symbols(&self) -> impl Iterator<Item = Symbol> {
        self.symbols.iter().map(|name| name.as_str().into())
    }

    /// Gives the variables and the free letters their values under the conditions so far.
    fn fill_slots(&self, reckoner: &mut Reckoner) -> Outcome<()> {
        let letters = self.symbols.iter().map(|name| Value::from(Scalar::symbol(name)));
        let values = reckoner.case.iter().cloned().chain(letters);
        let values =
            values.map(|value| reckoner.machine.take_in(value)).collect::<Outcome<Vec<_>>>()?;
        reckoner.machine.set_variables(&values);
        Ok(())
    }

    /// Puts the equations in force. False if the conditions pass over this case.
    pub fn suppose(&self, reckoner: &mut Reckoner) -> Outcome<bool> {
        for GivenPart { whole, supposition, has_free_letters } in &self.parts {
            self.fill_slots(reckoner)?;
            let machine = &mut reckoner.machine;

            let is_symbolic = match supposition.as_ref().map(|own| &own.supposed) {
                Some(Supposed::Equal(sides)) => {
                    match sides
                        .iter()
                        .map(|side| machine.evaluate(side))
                        .collect::<Outcome<Vec<_>>>()
                    {
                        Ok(values) => *has_free_letters || values.iter().any(Value::has_symbols),
                        // It is beyond the algebra, as `n % 2 == 0` is.
                        Err(error) if *has_free_letters && error.severity() == Severity::Error => {
                            machine.restart();
                            continue;
                        }
                        Err(error) => return Err(error),
                    }
                }
                Some(Supposed::Sums(grid, _)) => machine.evaluate(grid)?.has_symbols(),
                Some(Supposed::NoEquation) | None => *has_free_letters,
            };
            if is_symbolic {
                machine.suppose(supposition.as_slice())?;
            } else if !machine.evaluate(whole)?.holds().at(&whole.span)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Whether they all hold, once every free letter is a number.
    pub fn are_met(&self, reckoner: &mut Reckoner) -> Outcome<bool> {
        self.fill_slots(reckoner)?;
        for GivenPart { whole, .. } in &self.parts {
            if !reckoner.machine.evaluate(whole)?.holds().at(&whole.span)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Fails if the equations make one of the other conditions false, or if one is malformed.
    pub fn admit_others(&self, reckoner: &mut Reckoner) -> Outcome<()> {
        let others =
            self.parts.iter().filter(|part| part.has_free_letters && part.supposition.is_none());
        for GivenPart { whole, .. } in others {
            self.fill_slots(reckoner)?;
            match reckoner.machine.evaluate(whole) {
                Ok(verdict) if !verdict.holds().at(&whole.span)? => {
                    return Err(Diagnostic::error("the conditions contradict one another")
                        .at(whole.span.clone()));
                }
                Err(error) if error.severity() == Severity::Consequence => return Err(error),
                Err(_) => reckoner.machine.restart(),
                Ok(_) => {}
            }
        }
        Ok(())
    }
}
