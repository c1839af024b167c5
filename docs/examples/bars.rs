//! `<<bars heights="[3, 1, 4]">>`: a whole kind of figure, and one that is no grid.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::labels::{Label, Labels};
use crate::directive::context::Context;
use crate::directive::draft::Draft;
use crate::directive::kind::{DirectiveKind, FigureKind};
use crate::directive::parameter::{Parameter, Reading};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::{Marks, Subject, Table, TableCell};
use crate::scene::{Role, Scene, Shape};
use std::sync::Arc;

const UNIT: i32 = 20;
const TALLEST: usize = 20;

const ALT: Label = Label::new("alt_bars", "Bars of heights {heights}");
const HEIGHTS: Parameter =
    Parameter::new("heights", "a list of whole numbers up to 20").read_as(Reading::Input);

#[derive(Debug)]
struct Bars {
    heights: Vec<usize>,
}

pub fn kind() -> DirectiveKind {
    let kind = FigureKind { labels: &[ALT], ..FigureKind::new(construct, restore) };
    kind.named("bars", "A row of bars", &[HEIGHTS])
}

fn construct(context: &Context) -> Outcome<Draft> {
    let heights = context.input("heights", |list| {
        list.items()?.iter().map(|height| height.between(0, TALLEST)).collect()
    })?;

    let heights = heights.ok_or_else(|| Diagnostic::error("bars need `heights=`"))?;
    Ok(Draft::new(Arc::new(Bars { heights })))
}

fn restore(stored: &Stored) -> Outcome<Arc<dyn Subject>> {
    let words = stored.rows.iter().flat_map(|row| row.split_whitespace());
    let heights = words.map(|word| word.parse().ok().filter(|height| *height <= TALLEST));

    match heights.collect() {
        Some(heights) => Ok(Arc::new(Bars { heights })),
        None => Err(Diagnostic::error("these are not the heights of bars")),
    }
}

impl Bars {
    fn line(&self) -> String {
        let words: Vec<String> = self.heights.iter().map(usize::to_string).collect();
        words.join(" ")
    }
}

impl Subject for Bars {
    fn noun(&self) -> &'static str {
        "a row of bars"
    }

    fn value(&self) -> Option<Value> {
        Value::list(self.heights.iter().copied()).ok()
    }

    fn size(&self) -> (usize, usize) {
        (1, self.heights.len())
    }

    fn scene(&self, _marks: &Marks, _labels: &Labels) -> Scene {
        let floor = UNIT * self.heights.iter().copied().max().unwrap_or(0) as i32;
        let width = UNIT * self.heights.len() as i32;

        let mut scene = Scene { width, height: floor, shapes: Vec::new() };
        for (place, &height) in (0..).zip(&self.heights) {
            let top_left = (UNIT * place + 2, floor - UNIT * height as i32);
            scene.add(Role::Path, Shape::Rectangle(top_left, (UNIT * (place + 1) - 2, floor)));
        }
        scene
    }

    fn description(&self, _marks: &Marks, labels: &Labels) -> String {
        labels.fill(ALT, &[("heights", &self.line())])
    }

    fn table(&self, _marks: &Marks) -> Table {
        Table::of_words(&[self.line()], TableCell::read)
    }

    fn stored(&self) -> Stored {
        Stored::of_rows(vec![self.line()])
    }
}
