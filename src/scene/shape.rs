//! A picture as shapes with colour roles, in whole units of about a pixel.

pub type Point = (i32, i32);

/// What a colour is for. The theme says what it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Paper,
    Ink,
    /// The entries of a grid, which a reader can step through.
    Entry,
    Faint,
    Rule,
    Block,
    Path,
    Closing,
    Miss,
    /// 0 to 3.
    Mark(u8),
    /// 0 to 3.
    Strand(u8),
    /// 0 to 9, from least to greatest.
    Heat(u8),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Align {
    Start,
    Middle,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Face {
    Upright,
    Bold,
    /// Letters are italic and the rest upright, as in mathematics.
    Maths,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Rectangle(Point, Point),
    Disc(Point, i32),
    Polygon(Vec<Point>),
    Frame(Point, Point, u32),
    Ring(Point, i32, u32),
    Line(Vec<Point>, u32),
    /// The point is at half the height of a digit.
    Text {
        at: Point,
        text: String,
        size: i32,
        align: Align,
        face: Face,
    },
}

#[derive(Debug, Clone, Default)]
pub struct Scene {
    pub width: i32,
    pub height: i32,
    /// From back to front.
    pub shapes: Vec<(Role, Shape)>,
}

/// The width of text in the bundled typeface, never too small.
pub fn text_width(text: &str, size: i32) -> i32 {
    let thousandths = |c: char| match c {
        ' ' | '·' | '.' | ',' | '(' | ')' | 'i' | 'j' | 'l' | 'f' | 't' | 'I' | 'J' => 340,
        '0'..='9' | 'a'..='l' | 'n'..='v' | 'x'..='z' | '/' => 505,
        'M' | 'W' | '\u{2e80}'.. => 1000,
        _ => 730,
    };
    (text.chars().map(thousandths).sum::<i64>() * i64::from(size) / 1000).min(100_000) as i32 + 1
}

impl Scene {
    pub fn add(&mut self, role: Role, shape: Shape) {
        self.shapes.push((role, shape));
    }

    pub fn text(&mut self, role: Role, at: Point, text: impl Into<String>, size: i32, face: Face) {
        self.add(role, Shape::Text { at, text: text.into(), size, align: Align::Middle, face });
    }

    /// Adds another scene with its corner at `(dx, dy)`, and grows to hold it.
    pub fn place(&mut self, other: Self, (dx, dy): Point) {
        (self.width, self.height) =
            (self.width.max(dx + other.width), self.height.max(dy + other.height));
        for (role, mut shape) in other.shapes {
            let shift = |point: &mut Point| *point = (point.0 + dx, point.1 + dy);
            match &mut shape {
                Shape::Rectangle(a, b) | Shape::Frame(a, b, _) => {
                    [a, b].into_iter().for_each(shift)
                }
                Shape::Disc(at, _) | Shape::Ring(at, ..) | Shape::Text { at, .. } => shift(at),
                Shape::Polygon(points) | Shape::Line(points, _) => {
                    points.iter_mut().for_each(shift)
                }
            }
            self.add(role, shape);
        }
    }

    /// The scene with a line of text centred below it.
    pub fn with_legend(self, text: &str, role: Role, size: i32, face: Face) -> Self {
        let (width, height) = (self.width.max(text_width(text, size) + 4), self.height);
        let mut whole = Self { width, height: height + size + 10, shapes: Vec::new() };
        let indent = (width - self.width) / 2;
        whole.place(self, (indent, 0));
        whole.text(role, (width / 2, height + size / 2 + 4), text, size, face);
        whole
    }
}
