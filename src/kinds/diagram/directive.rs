//! `<<diagram shapes=pieces>>`.

use super::drawing;
use super::measures::TOPIC;
use super::model::Diagram;
use super::subject::LABELS;
use crate::base::diagnostic::{Outcome, bail};
use crate::directive::Reading;
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DirectiveKind, FigureKind};
use crate::directive::parameter::Parameter;
use crate::eval::Value;
use crate::figure::wording::coordinate;
use std::sync::Arc;

const PARAMETERS: &[Parameter] = &[
    Parameter::new("shapes", "a list of shapes, from back to front, with y upwards")
        .read_as(Reading::Input),
    Parameter::new("scale", "the pixels in one unit, so that several diagrams can share a scale")
        .read_as(Reading::Input),
];

/// The `diagram` directive.
pub fn kind() -> DirectiveKind {
    let kind = FigureKind {
        adopt: |value| Diagram::of(value).ok().map(draft),
        reads_value: |_| true,
        functions: Some(TOPIC),
        labels: LABELS,
        ..FigureKind::new(construct, |stored| Ok(draft(Diagram::read(stored)?).subject))
    };
    kind.named("diagram", "Points, lines, polygons, circles and labels", PARAMETERS)
}

fn draft(diagram: Diagram) -> Draft {
    Draft::new(Arc::new(diagram))
}

fn construct(context: &Context) -> Outcome<Draft> {
    context.arguments.forbid(&["file"], "to a diagram, whose shapes come from an expression")?;
    let of_value = |value: Value| Diagram::of(&value);

    let diagram = match context.drawn(of_value)? {
        Some(diagram) => {
            context.arguments.forbid(&["shapes"], "beside a value")?;
            diagram
        }
        None => context
            .input("shapes", of_value)?
            .ok_or_else(|| context.lacks_data("shapes=\"[circle([0, 0], 1)]\""))?,
    };

    let scale = context.input("scale", |scale| {
        let side = coordinate(&scale)? * drawing::longer_side(&diagram);
        if coordinate(&scale)? <= 0.0 || side > drawing::LONGEST_SIDE {
            bail!(
                "a scale is positive, and keeps the picture within {} pixels",
                drawing::LONGEST_SIDE
            );
        }
        Ok(scale)
    })?;
    Ok(draft(Diagram { scale: scale.or(diagram.scale), ..diagram }))
}
