//! The exact measures of shapes, and the claims about them.

use super::making::{ARC, ARROW, CIRCLE, POINT, POLYGON, SEGMENT, TEXT};
use super::model::{Diagram, PlaneShape, ShapeSort, exact, place, shapes_in};
use crate::base::diagnostic::{Outcome, bail};
use crate::eval::Value;
use crate::eval::function::{Function, Inputs, Topic, Type};
use crate::figure::wording;
use crate::maths::geometry::{Plane, PlanePoint, dissection, polygon};
use crate::maths::real::Real;
use std::sync::Arc;

const SHAPE: Type = Type::new("a shape", |value| value.object::<PlaneShape>().is_some());
const DIAGRAM: Type = Type::figure("a diagram", |value| value.object::<Diagram>().is_some());

pub const TOPIC: Topic = Topic { title: "Shapes and diagrams", functions: FUNCTIONS };

const FUNCTIONS: &[Function] = &[
    POINT,
    SEGMENT,
    ARROW,
    POLYGON,
    CIRCLE,
    ARC,
    TEXT,
    Function {
        name: "corners",
        inputs: &[SHAPE.named("shape")],
        doc: "The places that a shape is made from: its corners, its ends or its centre.",
        example: ("polygon([[0, 0], [1, 0], [0, 1]]).corners[2]", "[1, 0]"),
        code: |inputs| {
            let shape: &PlaneShape = inputs.object(0)?;
            inputs.spend(60 * shape.points.len())?;
            Value::try_list(shape.points.iter().map(|point| Value::list(point.clone())))
        },
    },
    Function {
        name: "shapes",
        inputs: &[DIAGRAM.named("diagram")],
        doc: "The shapes that a diagram draws.",
        example: ("len(diagram([point(0, 0), [point(1, 1), point(2, 0)]]).shapes)", "3"),
        code: |inputs| {
            let shapes = shapes(inputs, &inputs[0])?.into_iter();
            Value::list(shapes.map(|shape| Value::of_object(Arc::new(shape))))
        },
    },
    Function {
        name: "area",
        inputs: &[SHAPE.named("shape")],
        doc: "The area of a circle, or of a polygon whose outline does not meet itself.",
        example: ("area(polygon([[0, 0], [2, 0], [1, sqrt(3)]])) == sqrt(3)", "true"),
        code: |inputs| {
            let (shape, budget) = (inputs.object::<PlaneShape>(0)?, inputs.budget);
            Ok(match shape.sort {
                ShapeSort::Circle => {
                    shape.measures[0].real()?.power(2, budget)?.times(&Real::pi(), budget)?.into()
                }
                _ => polygon::area(Plane(budget), &outline(shape)?)?.into(),
            })
        },
    },
    Function {
        name: "distance",
        inputs: &[Type::ANY.named("a"), Type::ANY.named("b")],
        doc: "The distance between two places.",
        example: ("distance([0, 0], point(3, 4))", "5"),
        code: |inputs| {
            let ends = places(inputs, inputs.values)?;
            let squared = Plane(inputs.budget).squared_distance(&ends[0], &ends[1])?;
            Ok(squared.sqrt(inputs.budget)?.into())
        },
    },
    Function {
        name: "collinear",
        inputs: &[Type::ANY.named("places"), Type::ANY.named("more").repeated()],
        doc: "Holds if three or more places, or those of a list, lie on one line.",
        example: ("collinear([0, 0], [8, 3], [13, 5])", "false"),
        code: |inputs| {
            let all = places(
                inputs,
                if let [list] = inputs.values { list.items()? } else { inputs.values },
            )?;
            if all.len() < 3 {
                bail!("any two places are on a line, so `collinear` needs three");
            }
            let Some(three) = Plane(inputs.budget).out_of_line(&all)? else {
                return Ok(Value::True);
            };
            let [a, b, c] = three.map(|k| &all[k]);
            Ok(inputs.verdict(false, || format!("{c} is not on the line through {a} and {b}")))
        },
    },
    Function {
        name: "congruent",
        inputs: &[SHAPE.named("shape"), SHAPE.named("other")],
        doc: "Holds if a motion, perhaps with a reflection, lays one polygon, segment or circle on \
              another.",
        example: ("congruent(segment([0, 0], [3, 4]), segment([1, 1], [6, 1]))", "true"),
        code: congruent,
    },
    Function {
        name: "dissects",
        inputs: &[Type::LIST.named("pieces"), SHAPE.named("whole")],
        doc: "Holds if some polygons fill another, with no gap and no overlap. The witness is a \
              point that is covered wrongly.",
        example: (
            "dissects([polygon([[0, 0], [1, 0], [0, 1]])], polygon([[0, 0], [2, 0], [0, 1]]))",
            "false",
        ),
        code: |inputs| dissects(inputs, &shapes(inputs, &inputs[0])?),
    },
    Function {
        name: "dissects",
        inputs: &[DIAGRAM.named("diagram"), SHAPE.named("whole")],
        doc: "The same for the polygons that a diagram draws, less those that are dashed.",
        example: (
            "diagram(polygon([[0, 0], [1, 0], [0, 1]]))\
             .dissects(polygon([[1, 0], [0, 0], [0, 1]]))",
            "true",
        ),
        code: |inputs| {
            let mut pieces = shapes(inputs, &inputs[0])?;
            pieces.retain(|shape| shape.sort == ShapeSort::Polygon && !shape.is_dashed);
            dissects(inputs, &pieces)
        },
    },
];

fn places(inputs: &Inputs, values: &[Value]) -> Outcome<Vec<PlanePoint>> {
    inputs.spend(values.iter().map(|value| 100 + wording::steps(value)).sum())?;
    values.iter().map(|value| exact(&place(value)?)).collect()
}

fn shapes(inputs: &Inputs, value: &Value) -> Outcome<Vec<PlaneShape>> {
    inputs.spend(value.weight())?;
    let mut shapes = Vec::new();
    shapes_in(value, &mut shapes)?;
    Ok(shapes)
}

fn outline(shape: &PlaneShape) -> Outcome<Vec<PlanePoint>> {
    if shape.sort != ShapeSort::Polygon {
        bail!("this needs a polygon, and is given a shape made by `{}`", shape.sort.name());
    }
    shape.exact_points()
}

fn dissects(inputs: &Inputs, pieces: &[PlaneShape]) -> Outcome<Value> {
    let pieces: Vec<_> = pieces.iter().map(outline).collect::<Outcome<_>>()?;
    Ok(dissection::dissects(Plane(inputs.budget), &pieces, &outline(inputs.object(1)?)?)?.into())
}

fn congruent(inputs: &Inputs) -> Outcome<Value> {
    let (one, other): (&PlaneShape, &PlaneShape) = (inputs.object(0)?, inputs.object(1)?);
    let plane = Plane(inputs.budget);
    let squared_length = |shape: &PlaneShape| {
        let ends = shape.exact_points()?;
        Outcome::Ok(plane.squared_distance(&ends[0], &ends[1])?)
    };

    let holds = match (one.sort, other.sort) {
        (ShapeSort::Polygon, ShapeSort::Polygon) => {
            polygon::congruent(plane, &outline(one)?, &outline(other)?)?
        }
        (ShapeSort::Circle, ShapeSort::Circle) => {
            plane.compare(&*one.measures[0].real()?, &*other.measures[0].real()?)?.is_eq()
        }
        (ShapeSort::Segment, ShapeSort::Segment) => {
            plane.compare(&squared_length(one)?, &squared_length(other)?)?.is_eq()
        }
        _ => bail!("`congruent` compares two polygons, two segments or two circles"),
    };
    Ok(Value::holds_if(holds, "no motion or reflection lays one on the other"))
}
