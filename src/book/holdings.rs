//! The limit on all that a book's directives keep in memory.

use super::manuscript::{DirectiveId, Manuscript};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::memory;
use crate::eval::Value;
use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

/// Unless `book.toml` says otherwise.
const DEFAULT_MIB: usize = 256;
/// A lighter value is counted each time that it is named.
const HEAVY: usize = 1 << 16;

/// A tally of values, figures and printed text.
pub struct Holdings {
    limit: usize,
    /// Whether the limit is lower than the book's, for want of room.
    is_capped: bool,
    tally: Mutex<HoldingsTally>,
}

#[derive(Default)]
struct HoldingsTally {
    bytes: usize,
    /// The heavy values by their addresses, which no others can have for as long as they are here.
    counted: HashMap<usize, Value>,
    largest: Option<(usize, Reverse<DirectiveId>)>,
}

impl Holdings {
    /// Under a cap, two thirds are left for the program and for the value that is being made.
    pub fn new(manuscript: &Manuscript) -> Self {
        let mib = manuscript.settings.memory.map_or(DEFAULT_MIB, |own| own.get() as usize);
        let allowed = mib.saturating_mul(1 << 20);
        let limit = memory::address_cap().map_or(allowed, |cap| allowed.min(cap / 3));
        Self { limit, is_capped: limit < allowed, tally: Mutex::default() }
    }

    fn tally(&self) -> MutexGuard<'_, HoldingsTally> {
        self.tally.lock().expect("nothing panics while it holds the tally")
    }

    /// Stops any more work once the limit has been passed.
    pub fn require_room(&self) -> Outcome<()> {
        if self.tally().bytes > self.limit { Err(Diagnostic::consequence()) } else { Ok(()) }
    }

    /// Counts in what a directive keeps: any value, and some bytes more. It gives their sum.
    pub fn admit(
        &self,
        id: DirectiveId,
        value: Option<&Value>,
        mut bytes: usize,
    ) -> Outcome<usize> {
        let mut tally = self.tally();
        if let Some(value) = value {
            let shared = value.sharing().filter(|_| value.weight() > HEAVY);
            if shared
                .is_none_or(|(address, _)| tally.counted.insert(address, value.clone()).is_none())
            {
                bytes += value.weight();
            }
        }

        tally.bytes += bytes;
        tally.largest = tally.largest.max(Some((bytes, Reverse(id))));
        if tally.bytes > self.limit {
            tally.counted.clear();
            return Err(Diagnostic::consequence());
        }
        Ok(bytes)
    }

    /// The error, if the limit has been passed. It points at the directive that keeps the most.
    pub fn refusal(&self, manuscript: &Manuscript) -> Option<Diagnostic> {
        self.require_room().err()?;
        let (bytes, Reverse(largest)) = self.tally().largest?;

        let limit = self.limit >> 20;
        let help = if self.is_capped {
            "the limit is a third of what `ulimit -v` allows; raise that, or keep less".into()
        } else {
            let more = 2 * limit;
            format!(
                "make such values inside the claims that need them, \
                 or set `memory = {more}` in `book.toml`"
            )
        };
        let error =
            Diagnostic::error(format!("this book keeps more than its limit of {limit} MiB"))
                .label(format!("this keeps the most, about {} MiB", bytes.div_ceil(1 << 20)))
                .help(help);
        Some(manuscript.locate(largest, error))
    }
}
