//! The directives that are not figures. The book gives them their meaning; this declares their parameters.

use super::{BUDGET, CAPTION, ID, Kind, NUMBER, Parameter, Reading, Role, plain, read_as};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Prose {
    Let,
    Value,
    Check,
    Ref,
    Cite,
    Source,
    Erratum,
    /// Subfigures, up to an `end`.
    Figures,
    /// A caption for the table or image that follows.
    Table,
    Image,
    /// A numbered statement, up to an `end`.
    Theorem,
    /// A proof or note, up to an `end`.
    Aside,
    End,
}

impl Prose {
    /// Whether it makes sense only on a line of its own.
    pub fn is_block(self) -> bool {
        !matches!(
            self,
            Self::Let | Self::Value | Self::Check | Self::Ref | Self::Cite | Self::Erratum
        )
    }
}

pub fn kinds() -> Vec<Kind> {
    let kind = |name, prose, summary, parameters: &[Parameter]| Kind {
        name,
        summary,
        parameters: parameters.to_vec(),
        role: Role::Prose(prose),
    };
    let title = read_as(Reading::Markdown, "title", "a name for it, in Markdown");
    let value = [
        plain("id", "names the value, so that a change after a release needs an erratum"),
        plain("digits", "`dozenal` or `hex`"),
        plain("base", "a base from 2 to 36"),
        plain("places", "rounds to this many decimal places"),
        plain(
            "format",
            "`words` for numbers below 100, `grouped` for thousands marks, or `sum` to join a list with +",
        ),
        BUDGET,
    ];
    let erratum = [
        plain("date", "the day of the correction, as YYYY-MM-DD"),
        read_as(Reading::Markdown, "note", "what was wrong, in Markdown"),
        plain("printed", "the id of the figure as someone else printed it"),
        plain("corrected", "the id of the corrected figure"),
        read_as(
            Reading::Claims,
            "claim",
            "what fails on the printed figure and holds on the corrected one",
        ),
        read_as(Reading::Late, "false", "a misstatement, which must fail"),
        read_as(Reading::Late, "true", "the truth, which must hold"),
        BUDGET,
    ];
    let mut kinds = vec![
        kind("let", Prose::Let, "Names the value of an expression", &[BUDGET]),
        kind("value", Prose::Value, "Prints the value of an expression", &value),
        kind("check", Prose::Check, "Fails the build unless a claim holds", &[BUDGET]),
        kind(
            "ref",
            Prose::Ref,
            "Refers to figures, tables, equations, statements or sections",
            &[plain("label", "`false` prints the number alone")],
        ),
        kind(
            "cite",
            Prose::Cite,
            "Cites works of the bibliography",
            &[
                plain("page", "a page or range of pages"),
                plain("form", "`text` puts the authors outside the brackets"),
            ],
        ),
        kind("source", Prose::Source, "Prints the Rust function of a construction", &[]),
        kind("erratum", Prose::Erratum, "Declares a correction, for the errata page", &erratum),
        kind(
            "figures",
            Prose::Figures,
            "Makes the figures up to `<<end>>` parts (a), (b), … of one",
            &[ID, CAPTION, NUMBER],
        ),
        kind("table", Prose::Table, "Numbers the Markdown table after it", &[ID, CAPTION, NUMBER]),
        kind(
            "image",
            Prose::Image,
            "Numbers the Markdown image after it as a figure",
            &[ID, CAPTION, NUMBER],
        ),
    ];
    let statements = ["theorem", "lemma", "proposition", "corollary", "definition", "example"];
    kinds.extend(statements.map(|name| {
        kind(name, Prose::Theorem, "A numbered statement, up to `<<end>>`", &[ID, title, NUMBER])
    }));
    kinds.extend(
        ["proof", "note"].map(|name| {
            kind(name, Prose::Aside, "A block set apart, up to `<<end>>`", &[ID, title])
        }),
    );
    kinds.push(kind("end", Prose::End, "Closes a block", &[]));
    kinds
}
