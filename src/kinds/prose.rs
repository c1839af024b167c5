//! The directives that are not figures, and their parameters.

use crate::directive::Reading;
use crate::directive::kind::{DirectiveKind, Nature};
use crate::directive::parameter::{BUDGET, CAPTION, ID, NUMBER, Parameter};
use crate::directive::prose::Prose;

const STATEMENTS: [&str; 12] = [
    "theorem",
    "lemma",
    "proposition",
    "corollary",
    "definition",
    "example",
    "conjecture",
    "axiom",
    "assumption",
    "algorithm",
    "exercise",
    "remark",
];

const TITLE: Parameter =
    Parameter::new("title", "a name for it, in Markdown").read_as(Reading::Markdown);

const OF_VALUE: &[Parameter] = &[
    Parameter::new("id", "names the value, so that a change after a release needs an erratum"),
    Parameter::new("digits", "`dozenal` or `hex`"),
    Parameter::new("base", "a base from 2 to 36"),
    Parameter::new("places", "rounds to this many decimal places"),
    Parameter::new(
        "format",
        "`words` for numbers below 100, `grouped` for thousands marks, \
         `sum` to join a list with +, or `factored` for a polynomial or a quotient",
    ),
    BUDGET,
];

const OF_SCRIPT: &[Parameter] = &[
    Parameter::new("id", "the name of the value"),
    Parameter::new("run", "the command, which only `quadrille run` starts"),
    Parameter::new(
        "inputs",
        "the files that it reads, separated by commas; by default those that the command names",
    ),
];

const OF_REF: &[Parameter] = &[
    Parameter::new("label", "`false` prints the number alone"),
    Parameter::new("text", "the words of the link, in Markdown").read_as(Reading::Markdown),
];

const NOTE_KIND: Parameter = Parameter::new("kind", "`tip`, `important`, `warning` or `caution`");

const SOLUTION_PLACE: Parameter = Parameter::new(
    "solution",
    "its solution is `shown` where it is written, `folded`, or at the `end` of the book",
);
const SOLVED: Parameter = Parameter::new(
    "for",
    "the id of its problem; the default is the chapter's last `problem` before it",
);

const OF_CITE: &[Parameter] = &[
    Parameter::new("page", "a page or range of pages"),
    Parameter::new("locator", "any other place in the work, such as `Theorem 2`, in Markdown")
        .read_as(Reading::Markdown),
    Parameter::new("prefix", "words before the work, such as `see`, in Markdown")
        .read_as(Reading::Markdown),
    Parameter::new("form", "`text` puts the authors outside the brackets; `year` leaves them out"),
];

const OF_ERRATUM: &[Parameter] = &[
    Parameter::new("date", "the day of the correction, as YYYY-MM-DD"),
    Parameter::new("note", "what was wrong, in Markdown").read_as(Reading::Markdown),
    Parameter::new("kind", "`correction`, `minor`, `addendum` or `retraction`"),
    Parameter::new("printed", "the id of the figure as someone else printed it"),
    Parameter::new("corrected", "the id of the corrected figure"),
    Parameter::new("claim", "what fails on the printed figure and holds on the corrected one")
        .read_as(Reading::Claims),
    Parameter::new("false", "a misstatement, which must fail").read_as(Reading::Late),
    Parameter::new("true", "the truth, which must hold").read_as(Reading::Late),
    BUDGET,
];

const NUMBERED: &[Parameter] = &[ID, CAPTION, NUMBER];

/// In the order of the reference.
pub fn kinds() -> Vec<DirectiveKind> {
    let mut kinds = Vec::new();
    let mut add = |name, prose, parameters: &[Parameter], summary| {
        let (parameters, nature) = (parameters.to_vec(), Nature::Prose(prose));
        kinds.push(DirectiveKind { name, summary, parameters, nature });
    };

    add("let", Prose::Let, &[BUDGET], "Names the value of an expression, or a function");
    add("script", Prose::Script, OF_SCRIPT, "Names the JSON that an outside program has printed");
    add("value", Prose::Value, OF_VALUE, "Prints the value of an expression");
    add("check", Prose::Check, &[BUDGET], "Fails the build unless a claim holds");
    add("ref", Prose::Ref, OF_REF, "Refers to figures, tables, equations, statements or sections");
    add("cite", Prose::Cite, OF_CITE, "Cites works of the bibliography");
    add(
        "source",
        Prose::Source,
        &[],
        "Prints a function of the book, or the Rust of a construction",
    );
    add("erratum", Prose::Erratum, OF_ERRATUM, "Declares a correction, for the errata page");

    let summary = "Makes the figures up to `<<end>>` parts (a), (b), … of one";
    add("figures", Prose::Figures, NUMBERED, summary);
    add("table", Prose::Table, NUMBERED, "Numbers the Markdown table after it");
    add("image", Prose::Image, NUMBERED, "Numbers the Markdown image after it as a figure");

    for name in STATEMENTS {
        add(name, Prose::Theorem, &[ID, TITLE, NUMBER], "A numbered statement, up to `<<end>>`");
    }
    let summary = "A numbered problem, up to `<<end>>`";
    add("problem", Prose::Problem, &[ID, TITLE, NUMBER, SOLUTION_PLACE], summary);
    let summary = "The solution of a problem, up to `<<end>>`";
    add("solution", Prose::Solution, &[ID, TITLE, SOLVED], summary);
    add("proof", Prose::Aside, &[ID, TITLE], "A block set apart, up to `<<end>>`");
    add("note", Prose::Aside, &[ID, TITLE, NOTE_KIND], "A block set apart, up to `<<end>>`");
    add("end", Prose::End, &[], "Closes a block");
    kinds
}
