//! What can be told of a recorded thing by itself.

use super::links;
use super::words::{self, Referents};
use crate::base::text;
use crate::guard::format2::{ChangeRecord, RecordedLine, Thing, ThingForm};
use std::collections::HashMap;

/// How many characters of a text a message quotes.
const QUOTED: usize = 40;

impl Thing {
    /// One that has only a form so far.
    pub fn of(form: ThingForm) -> Self {
        Self {
            id: String::new(),
            key: String::new(),
            named: false,
            series: String::new(),
            number: None,
            anchors: Vec::new(),
            within: None,
            form,
            text: Some(Vec::new()),
        }
    }

    /// Its text, or none if that is unknown.
    pub fn lines(&self) -> &[RecordedLine] {
        self.text.as_deref().unwrap_or_default()
    }

    /// Whether it is a computed figure or a numbered image.
    pub fn is_figure(&self) -> bool {
        matches!(self.form, ThingForm::Figure(_) | ThingForm::Image(_))
    }

    /// Whether it is a `let` or a printed value.
    pub fn is_value(&self) -> bool {
        matches!(self.form, ThingForm::Value { .. })
    }

    /// Whether it stands within a line of the thing that holds it.
    pub fn is_inline(&self) -> bool {
        match self.form {
            ThingForm::Value { .. } | ThingForm::Equation(_) => true,
            ThingForm::Figure(_) => self.number.is_none(),
            _ => false,
        }
    }

    /// Whether it is a block with a place of its own in the order of reading.
    pub fn is_in_flow(&self) -> bool {
        !self.is_inline() && !matches!(self.form, ThingForm::Footnote | ThingForm::Work)
    }

    /// Whether a later thing has all the data that this one is known to have had.
    pub fn has_data_of(&self, later: &Self) -> bool {
        use ThingForm::{Figure, Value};

        match (&self.form, &later.form) {
            (Figure(record), Figure(later)) => record.is_kept_by(later),
            (Value { value, printed: None }, Value { value: later, .. }) => value == later,
            (form, later) => form == later,
        }
    }

    /// Whether a later thing reads as this one is known to have read. In a book that `renumbers`,
    /// a reference may follow the number of what it refers to.
    pub fn has_words_of(&self, later: &Self, renumbers: bool) -> bool {
        let Some(own) = &self.text else { return true };
        let referents = if renumbers { Referents::Omitted } else { Referents::ByWords };
        let agree = || words::seen(own, referents) == words::seen(later.lines(), referents);

        let is_renamed = self.series != later.series && !self.is_inline() && !later.is_inline();
        !is_renamed && (own == later.lines() || (agree() && links::lead_alike(own, later.lines())))
    }

    /// Whether a later thing has both its data and its words.
    pub fn is_kept_by(&self, later: &Self, renumbers: bool) -> bool {
        self.has_data_of(later) && self.has_words_of(later, renumbers)
    }

    /// A value and a later one as they were printed, or else in full if that would hide the change.
    pub fn values_beside<'t>(&'t self, later: &'t Self) -> [&'t str; 2] {
        let forms = [self, later].map(|thing| match &thing.form {
            ThingForm::Value { value, printed } => (value.as_str(), printed.as_deref()),
            _ => ("", None),
        });
        match forms {
            [(_, Some(old)), (_, Some(new))] if old != new => [old, new],
            _ => forms.map(|(value, _)| value),
        }
    }

    /// What messages call it: "figure 3 (`durer`)", "value `total`", "the text “In 1514 …”".
    pub fn title(&self) -> String {
        let key = text::shorten(&self.key, 60);
        let opening = || text::shorten(&words::plain_lines(self.lines()), QUOTED);

        match (&self.number, &self.form) {
            (Some(number), _) if self.named => format!("{} {number} (`{key}`)", self.series),
            (Some(number), _) => format!("{} {number}", self.series),
            (None, ThingForm::Figure(_) | ThingForm::Image(_)) => format!("figure `{key}`"),
            (None, ThingForm::Value { .. }) if self.named => format!("value `{key}`"),
            (None, ThingForm::Value { .. }) => format!("printed value `{key}`"),
            (None, ThingForm::Head) => "the title or byline".into(),
            (None, ThingForm::Heading) => format!("the heading “{}”", opening()),
            (None, ThingForm::Footnote) => format!("the footnote “{}”", opening()),
            (None, ThingForm::Work) => format!("the reference `{key}`"),
            (None, _) => format!("the text “{}”", opening()),
        }
    }
}

impl ChangeRecord {
    /// Its thing as readers knew it, or else as it became.
    pub fn thing(&self) -> Option<&Thing> {
        self.before.as_ref().or(self.after.as_ref())
    }
}

/// For each thing of a record, the place of the earlier one that holds it.
pub fn hosts(things: &[Thing]) -> Vec<Option<usize>> {
    let mut places: HashMap<&str, usize> = HashMap::new();
    let mut hosts = Vec::with_capacity(things.len());

    for (place, thing) in things.iter().enumerate() {
        hosts.push(thing.within.as_ref().and_then(|id| places.get(id.as_str()).copied()));
        places.insert(&thing.id, place);
    }
    hosts
}
