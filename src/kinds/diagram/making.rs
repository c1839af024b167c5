//! The functions that make shapes.

use super::model::{FILLS, PlaneShape, ShapeSort, place};
use crate::base::diagnostic::Outcome;
use crate::eval::Value;
use crate::eval::function::{Function, Input, Inputs, Type};
use crate::figure::wording;
use std::sync::Arc;

const LABEL: Input = Type::ANY.named("label").by_key();
const FILL: Input = Type::NUMBER.named("fill").by_key();
const DASHED: Input = Type::ANY.named("dashed").by_key();
const CENTRE: Input = Type::ANY.named("centre");
const RADIUS: Input = Type::NUMBER.named("radius");
const LINE: &[Input] = &[Type::ANY.named("from"), Type::ANY.named("to"), LABEL, DASHED];

pub const POINT: Function = Function {
    name: "point",
    inputs: &[Type::ANY.named("x"), Type::NUMBER.named("y").optional(), LABEL],
    doc: "A dot, at two numbers or at a pair. Wherever a place is wanted, a pair or a point will \
          do. A label is set beside its shape, clear of every line.",
    example: ("point(3, 4, label=\"A\").corners", "[[3, 4]]"),
    code: |inputs| {
        let pair = if inputs.values.len() == 2 {
            Value::list(inputs.values.to_vec())?
        } else {
            inputs[0].clone()
        };
        shape(inputs, ShapeSort::Point, &[pair], &[])
    },
};

pub const SEGMENT: Function = Function {
    name: "segment",
    inputs: LINE,
    doc: "A straight line between two places.",
    example: ("segment([0, 0], [1, 1], dashed=true).corners", "[[0, 0], [1, 1]]"),
    code: |inputs| shape(inputs, ShapeSort::Segment, inputs.values, &[]),
};

pub const ARROW: Function = Function {
    name: "arrow",
    inputs: LINE,
    doc: "The same, with a head at its second end.",
    example: ("arrow([0, 0], [0, 2]).corners[2]", "[0, 2]"),
    code: |inputs| shape(inputs, ShapeSort::Arrow, inputs.values, &[]),
};

pub const POLYGON: Function = Function {
    name: "polygon",
    inputs: &[Type::LIST.named("corners"), LABEL, FILL, DASHED],
    doc: "A closed outline through some places. `fill=` is a colour from 1 to 6, and its label \
          stands inside it.",
    example: ("polygon([[0, 0], [4, 0], [0, 3]], fill=1).area", "6"),
    code: |inputs| shape(inputs, ShapeSort::Polygon, inputs[0].items()?, &[]),
};

pub const CIRCLE: Function = Function {
    name: "circle",
    inputs: &[CENTRE, RADIUS, LABEL, FILL, DASHED],
    doc: "A circle.",
    example: ("floor(circle([0, 0], 10).area)", "314"),
    code: |inputs| shape(inputs, ShapeSort::Circle, &inputs.values[..1], &inputs.values[1..]),
};

pub const ARC: Function = Function {
    name: "arc",
    inputs: &[CENTRE, RADIUS, Type::NUMBER.named("from"), Type::NUMBER.named("to"), LABEL, DASHED],
    doc: "A part of a circle, between two angles in degrees anticlockwise from the right.",
    example: ("arc([1, 0], 1, 0, 90).corners", "[[1, 0]]"),
    code: |inputs| shape(inputs, ShapeSort::Arc, &inputs.values[..1], &inputs.values[1..]),
};

pub const TEXT: Function = Function {
    name: "label",
    inputs: &[Type::ANY.named("at"), Type::ANY.named("text")],
    doc: "Text at a place, or as near to it as is clear of every line. It may hold `$…$`.",
    example: ("label([1, 2], \"c²\").corners", "[[1, 2]]"),
    code: |inputs| {
        let plain = PlaneShape::new(ShapeSort::Label, vec![place(&inputs[0])?], Vec::new())?;
        inputs.spend(LABEL_STEPS + inputs.values.iter().map(wording::steps).sum::<usize>())?;
        Ok(Value::of_object(Arc::new(PlaneShape {
            label: wording::lettering(&inputs[1], None)?,
            ..plain
        })))
    },
};

const POINT_STEPS: usize = 500;
const LABEL_STEPS: usize = 20_000;

fn shape(inputs: &Inputs, sort: ShapeSort, places: &[Value], measures: &[Value]) -> Outcome<Value> {
    inputs.spend(POINT_STEPS * places.len())?;
    inputs.spend(places.iter().chain(measures).map(wording::steps).sum())?;
    let points = places.iter().map(place).collect::<Outcome<_>>()?;
    let mut shape = PlaneShape::new(sort, points, measures.to_vec())?;

    if let Some(label) = inputs.option("label") {
        inputs.spend(LABEL_STEPS + wording::steps(label))?;
        shape.label = wording::lettering(label, None)?;
    }
    shape.fill = inputs.option("fill").map(|fill| fill.between(1, FILLS)).transpose()?;
    shape.is_dashed = inputs.option("dashed").map(Value::holds).transpose()? == Some(true);
    Ok(Value::of_object(Arc::new(shape)))
}
