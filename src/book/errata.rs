//! The forms of `<<erratum>>`. Those about other people's print are checked here, and editions
//! check the rest.

use super::manuscript::DirectiveId;
use super::scope::Scope;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::text;
use crate::directive::argument::Given;
use crate::directive::call::Call;
use crate::directive::construct::Workshop;
use crate::eval::{Checked, Evaluator};
use crate::maths::budget::DEFAULT_STEPS;
use crate::syntax::expression::Expr;

/// An erratum whose claims came out as it says.
#[derive(Clone)]
pub struct Erratum {
    pub date: Option<String>,
    pub form: ErratumForm,
    /// What was printed, and why it fails.
    pub refuted: Vec<Checked>,
    pub upheld: Vec<Checked>,
}

/// What an erratum corrects.
#[derive(Clone)]
pub enum ErratumForm {
    /// Something in a released edition, by its id, number or name. Without a target, it is the
    /// block before the erratum.
    Released { target: Option<String>, kind: ErratumKind },
    /// A figure that someone else printed.
    Misprint { printed: DirectiveId, corrected: DirectiveId },
    /// A false statement. A true one alone is a note.
    Statement,
}

/// What a correction of this book does.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErratumKind {
    Correction,
    Minor,
    Addendum,
    Retraction,
}

const KINDS: [(&str, ErratumKind); 4] = [
    ("correction", ErratumKind::Correction),
    ("minor", ErratumKind::Minor),
    ("addendum", ErratumKind::Addendum),
    ("retraction", ErratumKind::Retraction),
];

/// The parameters of errata about other people's print.
const OF_FINDINGS: [&str; 5] = ["printed", "corrected", "claim", "false", "true"];

impl Erratum {
    /// A true statement with no false one beside it corrects nothing.
    pub fn is_note(&self) -> bool {
        matches!(self.form, ErratumForm::Statement) && self.refuted.is_empty()
    }

    fn new(call: &Call, form: ErratumForm) -> Self {
        let date = call.get("date").map(|date| date.raw.clone());
        Self { date, form, refuted: Vec::new(), upheld: Vec::new() }
    }
}

/// Reads an erratum, and checks its claims.
pub fn evaluate(call: &Call, scope: &Scope, workshop: Workshop) -> Outcome<Erratum> {
    if let Some(date) = call.get("date").filter(|date| !text::is_date(&date.raw)) {
        bail!(date.span => "a date is a day of the calendar, written YYYY-MM-DD");
    }
    if call.get("note").is_none_or(|note| note.raw.trim().is_empty()) {
        bail!("an erratum needs a `note=` that tells readers what was wrong");
    }

    let budget = call.budget(DEFAULT_STEPS)?;
    let evaluator = workshop.evaluator(&budget);
    let targets: Vec<&Given> = call.positional().collect();
    let figures = call.get("printed").zip(call.get("corrected"));

    match (&targets[..], figures, call.expression("true")) {
        ([target], ..) => of_this_book(call, Some(target)),
        ([], ..) if !call.has_any(&OF_FINDINGS) => of_this_book(call, None),
        ([], ..) if call.has("kind") => {
            bail!("`kind=` is for a correction of this book, and this is about another's print")
        }
        ([], Some(figures), _) if call.has("claim") => misprint(call, figures, scope, &evaluator),
        ([], None, Some(truth)) => statement(call, truth, &evaluator),
        _ => Err(Diagnostic::error("this erratum does not say what it corrects")
            .help("give it `ID date=`, or `printed= corrected= claim=`, or `false= true=`")),
    }
}

fn of_this_book(call: &Call, target: Option<&Given>) -> Outcome<Erratum> {
    if !call.has("date") {
        bail!("this erratum needs the day of the correction, as in `date=2026-01-31`");
    }
    call.forbid(&OF_FINDINGS, "to a correction of this book")?;

    let kind = call.choice("kind", &KINDS)?.unwrap_or(ErratumKind::Correction);
    let target = target.map(|target| target.raw.clone());
    Ok(Erratum::new(call, ErratumForm::Released { target, kind }))
}

fn misprint(
    call: &Call,
    (printed, corrected): (&Given, &Given),
    scope: &Scope,
    evaluator: &Evaluator,
) -> Outcome<Erratum> {
    call.forbid(&["false", "true"], "beside `printed=`")?;
    let (printed, before) = scope.figure(printed)?;
    let (corrected, after) = scope.figure(corrected)?;
    let of_printed = evaluator.clone().about(Some(before));
    let of_corrected = evaluator.clone().about(Some(after));

    let mut erratum = Erratum::new(call, ErratumForm::Misprint { printed, corrected });
    for claim in call.claims() {
        erratum.refuted.push(refute(claim, &of_printed, " of the printed figure")?);
        let upheld = of_corrected.check(claim);
        erratum.upheld.push(upheld.map_err(|error| error.note("this is the corrected figure"))?);
    }
    Ok(erratum)
}

fn statement(call: &Call, truth: &Expr, evaluator: &Evaluator) -> Outcome<Erratum> {
    call.forbid(&["printed", "corrected", "claim"], "beside `true=`")?;

    let mut erratum = Erratum::new(call, ErratumForm::Statement);
    if let Some(falsehood) = call.expression("false") {
        erratum.refuted.push(refute(falsehood, evaluator, "")?);
    }
    erratum.upheld.push(evaluator.check(truth)?);
    Ok(erratum)
}

fn refute(claim: &Expr, evaluator: &Evaluator, of_what: &str) -> Outcome<Checked> {
    match evaluator.refute(claim)? {
        Some(refuted) => Ok(refuted),
        None => {
            let wording = evaluator.wording(claim);
            bail!(claim.span => "`{wording}` holds{of_what}, so this is no erratum")
        }
    }
}
