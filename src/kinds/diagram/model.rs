//! Shapes and diagrams as values.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::{Bulk, Object, Value};
use crate::figure::stored::Stored;
use crate::figure::{wording, words};
use crate::maths::geometry::PlanePoint;
use crate::scene::Lettering;
use std::sync::Arc;

pub const FILLS: usize = 6;
const MOST_SHAPES: usize = 2000;
const MOST_POINTS: usize = 20_000;

/// What sort of thing a shape is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShapeSort {
    Point,
    Segment,
    Arrow,
    Polygon,
    Circle,
    Arc,
    Label,
}

impl ShapeSort {
    const ALL: [Self; 7] = [
        Self::Point,
        Self::Segment,
        Self::Arrow,
        Self::Polygon,
        Self::Circle,
        Self::Arc,
        Self::Label,
    ];

    /// The function that makes it, and its stored word.
    pub fn name(self) -> &'static str {
        match self {
            Self::Point => "point",
            Self::Segment => "segment",
            Self::Arrow => "arrow",
            Self::Polygon => "polygon",
            Self::Circle => "circle",
            Self::Arc => "arc",
            Self::Label => "label",
        }
    }

    /// How many numbers it has besides its points.
    fn measures(self) -> usize {
        match self {
            Self::Circle => 1,
            Self::Arc => 3,
            Self::Point | Self::Segment | Self::Arrow | Self::Polygon | Self::Label => 0,
        }
    }
}

/// One thing in a diagram. y runs upwards.
#[derive(Debug, Clone)]
pub struct PlaneShape {
    pub sort: ShapeSort,
    /// Its place, its ends, its corners or its centre.
    pub points: Vec<[Value; 2]>,
    /// A radius, and for an arc the degrees at which it starts and ends.
    pub measures: Vec<Value>,
    pub label: Lettering,
    /// From 1.
    pub fill: Option<usize>,
    pub is_dashed: bool,
}

/// Shapes, from back to front.
#[derive(Debug, Clone)]
pub struct Diagram {
    pub shapes: Arc<Vec<PlaneShape>>,
    /// The size of one unit in the picture, if the author gives it.
    pub scale: Option<Value>,
}

impl PlaneShape {
    /// A plain shape. One that has no size, or that is too large to draw, is refused.
    pub fn new(sort: ShapeSort, points: Vec<[Value; 2]>, measures: Vec<Value>) -> Outcome<Self> {
        let counts = match sort {
            ShapeSort::Segment | ShapeSort::Arrow => 2..=2,
            ShapeSort::Polygon => 3..=MOST_POINTS,
            ShapeSort::Point | ShapeSort::Circle | ShapeSort::Arc | ShapeSort::Label => 1..=1,
        };
        if !counts.contains(&points.len()) {
            let (name, least, given) = (sort.name(), counts.start(), points.len());
            bail!("a {name} needs {least} points or up to {}, and this has {given}", counts.end());
        }

        for number in points.iter().flatten() {
            wording::coordinate(number)?;
        }
        match measures.iter().map(wording::coordinate).collect::<Outcome<Vec<_>>>()?[..] {
            [radius, ..] if radius <= 0.0 => {
                bail!("a radius must be positive, and at least 10^-150")
            }
            [_, from, to] if from == to || (to - from).abs() > 360.0 => {
                bail!("an arc turns through more than 0 and at most 360 degrees")
            }
            _ => Ok(Self {
                sort,
                points,
                measures,
                label: Lettering::default(),
                fill: None,
                is_dashed: false,
            }),
        }
    }

    /// Its points, for exact geometry.
    pub fn exact_points(&self) -> Outcome<Vec<PlanePoint>> {
        self.points.iter().map(exact).collect()
    }

    /// Its stored row.
    pub fn row(&self) -> String {
        let numbers = words::row(self.points.iter().flatten().chain(&self.measures));
        let mut row = format!("{} {numbers}", self.sort.name());
        if let Some(fill) = self.fill {
            row += &format!(" fill={fill}");
        }
        if self.is_dashed {
            row += " dashed=true";
        }
        if !self.label.is_empty() {
            row += &format!(" label={}", words::of_lettering(&self.label));
        }
        row
    }

    fn read(row: &str) -> Outcome<Self> {
        let mut all = row.split_whitespace();
        let name = all.next();
        let sort = ShapeSort::ALL.into_iter().find(|sort| Some(sort.name()) == name);
        let sort = sort.ok_or_else(|| Diagnostic::error(format!("`{row}` is not a shape")))?;

        let numbers = all.clone().take_while(|word| !word.contains('=')).map(words::read_value);
        let mut numbers: Vec<Value> = numbers.collect::<Outcome<_>>()?;
        let measures = numbers.split_off(numbers.len().saturating_sub(sort.measures()));
        let mut shape = Self::new(sort, numbers.as_chunks().0.to_vec(), measures)?;

        for (key, word) in all.filter_map(|word| word.split_once('=')) {
            match key {
                "fill" => shape.fill = Some(words::read_value(word)?.between(1, FILLS)?),
                "dashed" => shape.is_dashed = true,
                "label" => shape.label = words::read_lettering(word)?,
                _ => bail!("a shape has no `{key}`"),
            }
        }
        Ok(shape)
    }
}

/// A pair of numbers, for exact geometry.
pub fn exact([x, y]: &[Value; 2]) -> Outcome<PlanePoint> {
    Ok(PlanePoint { x: x.real()?.into_owned(), y: y.real()?.into_owned() })
}

/// A pair of numbers, or the place of a `point`.
pub fn place(value: &Value) -> Outcome<[Value; 2]> {
    match value.object::<PlaneShape>() {
        Some(shape) if shape.sort == ShapeSort::Point => Ok(shape.points[0].clone()),
        _ => wording::place(value),
    }
}

/// The shapes of a diagram, of a shape, or of lists of them to any depth.
pub fn shapes_in(value: &Value, found: &mut Vec<PlaneShape>) -> Outcome<()> {
    if let Some(diagram) = value.object::<Diagram>() {
        found.extend_from_slice(&diagram.shapes);
    } else if let Some(shape) = value.object::<PlaneShape>() {
        found.push(shape.clone());
    } else if let Ok(items) = value.items() {
        for item in items {
            shapes_in(item, found)?;
        }
    } else {
        return Err(value
            .mismatch("a shape")
            .help("make one with `point`, `segment`, `polygon` or `circle`"));
    }

    if found.len() > MOST_SHAPES {
        bail!("a diagram has at most {MOST_SHAPES} shapes");
    }
    Ok(())
}

impl Diagram {
    /// The diagram of a value that holds shapes.
    pub fn of(value: &Value) -> Outcome<Self> {
        let mut shapes = Vec::new();
        shapes_in(value, &mut shapes)?;
        Self::new(shapes, value.object::<Self>().and_then(|own| own.scale.clone()))
    }

    fn new(shapes: Vec<PlaneShape>, scale: Option<Value>) -> Outcome<Self> {
        if shapes.is_empty() {
            bail!("this diagram has no shapes");
        }
        if shapes.iter().map(|shape| shape.points.len()).sum::<usize>() > MOST_POINTS {
            bail!("a diagram has at most {MOST_POINTS} points");
        }
        Ok(Self { shapes: Arc::new(shapes), scale })
    }

    /// Its stored form: a row for each shape.
    pub fn record(&self) -> Stored {
        let stored = Stored::of_rows(self.shapes.iter().map(PlaneShape::row).collect());
        stored.with_optional("scale", self.scale.as_ref().map(words::of_value))
    }

    /// Reads what [`Self::record`] wrote.
    pub fn read(stored: &Stored) -> Outcome<Self> {
        let shapes = stored.rows.iter().map(|row| PlaneShape::read(row)).collect::<Outcome<_>>()?;
        let scale = stored.settings.get("scale").map(|word| words::read_value(word));
        Self::new(shapes, scale.transpose()?)
    }
}

impl Object for PlaneShape {
    fn noun(&self) -> &'static str {
        "a shape"
    }

    /// Equal could mean congruent, or in the same place, so authors say which.
    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn stored_rows(&self) -> Vec<String> {
        vec![self.row()]
    }

    fn bulk(&self) -> Bulk {
        Bulk {
            weight: 300 + self.points.iter().flatten().map(Value::weight).sum::<usize>(),
            ..Bulk::default()
        }
    }
}

impl Object for Diagram {
    fn noun(&self) -> &'static str {
        "a diagram"
    }

    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn stored_rows(&self) -> Vec<String> {
        self.record().lines()
    }

    fn bulk(&self) -> Bulk {
        Bulk {
            weight: self.shapes.iter().map(|shape| shape.bulk().weight).sum(),
            ..Bulk::default()
        }
    }
}
