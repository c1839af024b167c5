//! `<<form 4 conditions=rows,columns>>`, `<<form bergholt>>`, or `<<form>>` and a table of expressions.

use super::call::{Call, choose};
use super::context::Context;
use super::figure::Draft;
use super::{Kind, plain};
use crate::base::diagnostic::{Locate, Outcome, bail};
use crate::figure::Subject;
use crate::maths::form::{self, Condition};
use crate::maths::matrix::Matrix;
use crate::maths::named;
use crate::syntax::pasted::Data;

pub fn kind() -> Kind {
    let parameters = [plain(
        "conditions",
        "any of `rows`, `columns`, `diagonals`, `pandiagonal` and `associative`; the default is the first two",
    )];
    Kind::figure(
        ("form", "A grid of linear expressions: derived, named, or the author's own"),
        &parameters,
        "",
        Call::is_bare,
        construct,
    )
}

fn construct(context: &Context) -> Outcome<Draft> {
    let call = context.call;
    let (size, name) = call.size_and_name()?;
    if let Some(name) = name {
        choose(name, &name.word(), "form", &[("bergholt", ())])?;
        call.forbid(&["conditions", "file"], "to a named form")?;
        let draft =
            context.sized(Data::new(named::BERGHOLT, 0).matrix(true)?, "bergholt", size.as_ref());
        return Ok(Draft {
            held_to: "equal_sums".into(),
            origin: Some(named::BERGHOLT_ORIGIN.into()),
            ..draft
        });
    }
    let Some(size) = size.as_ref().filter(|_| !context.has_data()) else {
        call.forbid(
            &["conditions"],
            "to a form that is not derived; state its properties in `expect=`",
        )?;
        return context.own_grid(size.as_ref(), |data| data.matrix(true));
    };
    if size.rows == 0 || size.columns == 0 {
        bail!(size.span => "a form needs at least one row and one column");
    }
    let conditions = call
        .choices("conditions", &Condition::ALL)?
        .unwrap_or(vec![Condition::Rows, Condition::Columns]);
    let has = |wanted: &[Condition]| wanted.iter().all(|condition| conditions.contains(condition));
    let claims = [
        (has(&[Condition::Rows, Condition::Columns]), "equal_lines"),
        (has(&[Condition::Rows, Condition::Columns, Condition::Diagonals]), "equal_sums"),
        (has(&[Condition::Pandiagonal]), "pandiagonal"),
        (has(&[Condition::Associative]), "associative"),
    ];
    let held_to =
        claims.iter().filter(|claim| claim.0).map(|claim| claim.1).collect::<Vec<_>>().join(", ");
    let general = form::general(size.pair(), &conditions, context.budget).at(&size.span)?;
    Ok(Draft { held_to, ..Draft::new(Subject::grid(Matrix::from_scalars(&general)?)) })
}
