//! What running a directive gives.

use super::errata::Erratum;
use super::printing::Printed;
use super::source_listing::SourceListing;
use crate::directive::finish::Finished;
use crate::eval::{Checked, Value};
use std::sync::Arc;

/// What a directive has computed.
#[derive(Clone)]
pub enum Product {
    Figure(Arc<Finished>),
    /// The value of a `let` or a `script`.
    Named(Value),
    Printed(Printed),
    Checked(Checked),
    Listing(SourceListing),
    Erratum(Box<Erratum>),
}

impl Product {
    /// Every claim that it records. An erratum's false ones come first.
    pub fn claims(&self) -> impl Iterator<Item = &Checked> {
        let (first, second): (&[Checked], &[Checked]) = match self {
            Self::Figure(finished) => (&finished.claims, &[]),
            Self::Checked(checked) => (std::slice::from_ref(checked), &[]),
            Self::Erratum(erratum) => (&erratum.refuted, &erratum.upheld),
            Self::Named(_) | Self::Printed(_) | Self::Listing(_) => (&[], &[]),
        };
        first.iter().chain(second)
    }
}
