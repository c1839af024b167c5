//! The forms of `<<erratum>>`. Those about other people's print are checked here; editions check the rest.

use super::DirectiveId;
use super::evaluate::Scope;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text;
use crate::directive::call::Call;
use crate::eval::Checked;
use crate::maths::budget::DEFAULT_STEPS;
use crate::syntax::expression::Expr;

pub struct Erratum {
    pub date: Option<String>,
    pub form: Form,
    /// What was printed, and why it fails.
    pub refuted: Vec<Checked>,
    pub upheld: Vec<Checked>,
}

pub enum Form {
    /// A change to something in a released edition, by its id, number or name.
    Released {
        target: String,
    },
    Misprint {
        printed: DirectiveId,
        corrected: DirectiveId,
    },
    /// A false statement and the truth, or a true one alone as a note.
    Statement,
}

impl Erratum {
    /// A true statement with no false one beside it corrects nothing.
    pub fn is_note(&self) -> bool {
        matches!(self.form, Form::Statement) && self.refuted.is_empty()
    }
}

pub fn evaluate(call: &Call, scope: &Scope) -> Outcome<Erratum> {
    let date = call.get("date");
    if let Some(date) = date.filter(|date| !text::is_date(&date.raw)) {
        bail!(date.span => "a date is a day of the calendar, written YYYY-MM-DD");
    }
    if call.get("note").is_none_or(|note| note.raw.trim().is_empty()) {
        bail!("an erratum needs a `note=` that tells readers what was wrong");
    }
    let budget = call.budget(DEFAULT_STEPS)?;
    let refute = |claim: &Expr, subject, what: &str| {
        let evaluator = scope.evaluator(&budget).about(subject);
        match evaluator.refute(claim)? {
            Some(failure) => Ok(Checked {
                text: evaluator.wording(claim),
                evidence: Some(failure.witness.text),
                is_idle: false,
            }),
            None => Err(Diagnostic::error(format!(
                "`{}` holds{what}, so this is no erratum",
                evaluator.wording(claim)
            ))
            .at(claim.span.clone())),
        }
    };
    let (mut refuted, mut upheld) = (Vec::new(), Vec::new());
    let form = match (
        &call.positional().collect::<Vec<_>>()[..],
        call.get("printed").zip(call.get("corrected")),
        call.expression("true"),
    ) {
        ([target], ..) if date.is_some() => {
            call.forbid(
                &["printed", "corrected", "claim", "false", "true"],
                "to a correction of this book",
            )?;
            Form::Released { target: target.raw.clone() }
        }
        ([_], ..) => bail!("this erratum needs the day of the correction, as in `date=2026-01-31`"),
        ([], Some((printed, corrected)), _) if call.has("claim") => {
            call.forbid(&["false", "true"], "beside `printed=`")?;
            let ((printed, before), (corrected, after)) =
                (scope.figure(printed)?, scope.figure(corrected)?);
            for claim in call.claims() {
                refuted.push(refute(claim, Some(before.clone()), " of the printed figure")?);
                upheld.push(
                    scope
                        .evaluator(&budget)
                        .about(Some(after.clone()))
                        .check(claim)
                        .map_err(|e| e.note("this is the corrected figure"))?,
                );
            }
            Form::Misprint { printed, corrected }
        }
        ([], None, Some(truth)) => {
            call.forbid(&["printed", "corrected", "claim"], "beside `true=`")?;
            refuted
                .extend(call.expression("false").map(|claim| refute(claim, None, "")).transpose()?);
            upheld.push(scope.evaluator(&budget).check(truth)?);
            Form::Statement
        }
        _ => {
            return Err(Diagnostic::error("this erratum does not say what it corrects")
                .help("give it `ID date=`, or `printed= corrected= claim=`, or `false= true=`"));
        }
    };
    Ok(Erratum { date: date.map(|date| date.raw.clone()), form, refuted, upheld })
}
