//! What a reader is told of a claim that was checked.

use crate::book::formula_checks::CheckedFormula;
use crate::book::product::Product;
use crate::directive::finish::Finished;
use crate::document::{Claim, ClaimStatus};
use crate::eval::Checked;
use crate::eval::formula::Standing;

/// A claim that was found to be true.
pub fn upheld(checked: &Checked) -> Claim<'_> {
    claim(checked, ClaimStatus::Holds)
}

/// A claim that proves nothing neither holds nor fails.
fn claim(checked: &Checked, found: ClaimStatus) -> Claim<'_> {
    Claim {
        text: &checked.text,
        evidence: checked.evidence.as_deref().or(checked.proviso.as_deref()),
        status: if checked.is_idle { ClaimStatus::NotTested } else { found },
        is_before_transform: checked.is_before_transform,
    }
}

/// A formula that has been checked. Its text is its TeX.
pub fn of_formula<'a>(checked: &'a CheckedFormula, written: &'a str) -> Claim<'a> {
    let status = match checked.standing {
        Standing::Holds => ClaimStatus::Holds,
        Standing::Proved => ClaimStatus::Proved,
        Standing::Tested(..) => ClaimStatus::Tested,
        Standing::Refuted(_) => ClaimStatus::Fails,
        Standing::Idle => ClaimStatus::NotTested,
    };
    let evidence = Some(checked.extent.as_str()).filter(|extent| !extent.is_empty());
    Claim { text: written.trim(), evidence, status, is_before_transform: false }
}

/// Every claim that a directive makes, with its record. An erratum's false ones come first.
pub fn of_product(product: &Product) -> Vec<(&Checked, Claim<'_>)> {
    let refuted = if let Product::Erratum(erratum) = product { erratum.refuted.len() } else { 0 };
    let status = |place| if place < refuted { ClaimStatus::Fails } else { ClaimStatus::Holds };

    let records = product.claims().enumerate();
    records.map(|(place, checked)| (checked, claim(checked, status(place)))).collect()
}

/// The claims that a figure's mark names.
pub fn held(finished: &Finished) -> Vec<Claim<'_>> {
    let claims = finished.claims.iter().map(upheld);
    claims.filter(|claim| claim.status == ClaimStatus::Holds).collect()
}
