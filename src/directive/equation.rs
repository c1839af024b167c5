//! `<<equation M = 5·A + B + 1>>`: an equation of grids, drawn as it is written and checked.

use super::Kind;
use super::context::Context;
use super::figure::Draft;
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::{Evaluator, Value};
use crate::figure::{Subject, Term};
use crate::maths::named;
use crate::syntax::expression::{Expr, Form, Operator};

pub fn kind() -> Kind {
    Kind::figure(
        ("equation", "An equation of grids, drawn and checked"),
        &[],
        "",
        |_| false,
        construct,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    context.call.forbid(&["file"], "to an equation")?;
    let Some(claim) = &context.call.lead else {
        bail!("an `equation` is a figure, not a function")
    };
    let sides = if let Form::Given { claim, .. } = &claim.form { claim } else { claim };
    if !matches!(&sides.form, Form::Chain(_, rest) if rest.iter().all(|(operator, _)| *operator == Operator::Equal))
    {
        bail!(sides.span => "an equation has sides joined by `=`, as in `<<equation M = 5·A + B + 1>>`");
    }
    let evaluator = context.evaluator();
    let checked = vec![evaluator.check(claim)?];
    let mut terms = Vec::new();
    lay_out(sides, &evaluator, &mut terms)?;
    if terms.len() > 100 {
        bail!(sides.span => "an equation may have at most 100 terms and signs");
    }
    let stand_in = terms.iter().any(
        |term| matches!(term, Term::Grid { matrix, .. } if named::is_copy_of_stand_in(matrix)),
    );
    Ok(Draft { checked, stand_in, ..Draft::new(Subject::Equation(terms.into())) })
}

fn lay_out(expression: &Expr, evaluator: &Evaluator, terms: &mut Vec<Term>) -> Outcome<()> {
    let text = evaluator.source(&expression.span);
    match &expression.form {
        Form::Chain(first, rest) => {
            let is_bracketed = expression.span.start < first.span.start;
            terms.extend(is_bracketed.then(|| Term::Sign("(".into())));
            lay_out(first, evaluator, terms)?;
            for (operator, operand) in rest {
                terms.push(Term::Sign(operator.sign().into()));
                lay_out(operand, evaluator, terms)?;
            }
            terms.extend(is_bracketed.then(|| Term::Sign(")".into())));
        }
        Form::Negate(inner) => {
            terms.push(Term::Sign("−".into()));
            lay_out(inner, evaluator, terms)?;
        }
        form => terms.push(match evaluator.evaluate(expression)? {
            // Only a short name is a mathematical one; the rest are the author's bookkeeping.
            Value::Grid(matrix) if matches!(form, Form::Name(name) if name.chars().count() <= 2) => {
                Term::Grid { name: text.into(), matrix }
            }
            Value::Grid(matrix) => Term::Grid { name: String::new(), matrix },
            Value::Scalar(scalar) if scalar.number().is_some() => Term::Sign(scalar.compact()),
            Value::Scalar(scalar) => Term::Sign(format!("({})", scalar.compact())),
            other => return Err(other.mismatch("a grid or a number").at(expression.span.clone())),
        }),
    }
    Ok(())
}
