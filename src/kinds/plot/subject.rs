//! A plot as the subject of a figure. Its parts are its stored rows: points, or counted numbers.

use super::drawing::{self, RULES};
use super::model::{Plot, PlotSeries, PlotStyle};
use crate::base::diagnostic::{Outcome, bail};
use crate::base::labels::{Label, Labels};
use crate::eval::Value;
use crate::figure::stored::Stored;
use crate::figure::wording::{decimal_cell, spoken};
use crate::figure::{Marks, Show, Subject, Table, TableCell, words};
use crate::maths::grid::Cell;
use crate::scene::{Lettering, Scene};
use std::collections::HashSet;
use std::sync::Arc;

const ALT: Label = Label::new("alt_plot", "A plot of {y} against {x}. {series}");
const ALT_HISTOGRAM: Label =
    Label::new("alt_histogram", "A histogram of {count} numbers, in bins of width {width}: {data}");
const ALT_FEW: Label = Label::new("alt_series", "{name}: {data}");
const ALT_MANY: Label = Label::new(
    "alt_long_series",
    "{name}: {count} points from {first} to {last}, lowest at {low} and highest at {high}",
);
const SERIES: Label = Label::new("series", "Series {number}");

pub const LABELS: &[Label] = &[ALT, ALT_HISTOGRAM, ALT_FEW, ALT_MANY, SERIES];

/// A page holds no more points than this, and has a link to them instead.
const MOST_IN_PAGE: usize = 1500;
const MOST_SPOKEN: usize = 32;

/// The figure of a plot.
#[derive(Debug)]
pub struct PlotFigure(pub Arc<Plot>);

fn said([x, y]: &[Value; 2]) -> String {
    format!("({}, {})", spoken(x), spoken(y))
}

fn or_else(label: &Lettering, otherwise: &str) -> String {
    if label.is_empty() { otherwise.into() } else { label.words() }
}

impl PlotFigure {
    fn described(&self, place: usize, labels: &Labels) -> String {
        let (all, places) = (&self.0.request.series, &self.0.places[place]);
        let PlotSeries { points, style, name } = &all[place];
        let name = or_else(name, &labels.fill(SERIES, &[("number", &(place + 1).to_string())]));

        let drawn: Vec<usize> = (0..points.len()).filter(|&k| !places[k].1.is_nan()).collect();
        if drawn.len() * all.len() <= MOST_SPOKEN && *style != PlotStyle::Curve {
            let data: Vec<String> = drawn.iter().map(|&k| said(&points[k])).collect();
            return labels.fill(ALT_FEW, &[("name", &name), ("data", &data.join(", "))]);
        }

        let by_height = |a: &&usize, b: &&usize| places[**a].1.total_cmp(&places[**b].1);
        let ends = [
            drawn.first(),
            drawn.last(),
            drawn.iter().min_by(by_height),
            drawn.iter().max_by(by_height),
        ];
        let [first, last, low, high] =
            ends.map(|k| k.map(|&k| said(&points[k])).unwrap_or_default());
        let count = drawn.len().to_string();
        labels.fill(
            ALT_MANY,
            &[
                ("name", &name),
                ("count", &count),
                ("first", &first),
                ("last", &last),
                ("low", &low),
                ("high", &high),
            ],
        )
    }

    /// The x of each part, or the number that it counts.
    fn xs(&self) -> Vec<&Value> {
        match &self.0.request.histogram {
            Some(histogram) => histogram.samples.iter().collect(),
            None => {
                self.0.request.series.iter().flat_map(|own| &own.points).map(|[x, _]| x).collect()
            }
        }
    }

    fn parts_at(&self, items: &[Value]) -> Outcome<Vec<Cell>> {
        let xs: Vec<String> = self.xs().into_iter().map(words::of_value).collect();
        let known: HashSet<&String> = xs.iter().collect();
        if let Some(stray) = items.iter().find(|x| !known.contains(&words::of_value(x))) {
            bail!("this plot has no point whose x is {}", stray.brief());
        }

        let wanted: HashSet<String> = items.iter().map(words::of_value).collect();
        Ok((0..xs.len()).filter(|&row| wanted.contains(&xs[row])).map(|row| (row, 0)).collect())
    }
}

impl Subject for PlotFigure {
    fn noun(&self) -> &'static str {
        "a plot"
    }

    fn value(&self) -> Option<Value> {
        Some(Value::of_object(self.0.clone()))
    }

    fn size(&self) -> (usize, usize) {
        (self.xs().len(), 1)
    }

    fn scene(&self, marks: &Marks, _: &Labels) -> Scene {
        drawing::scene(&self.0, marks)
    }

    fn description(&self, _: &Marks, labels: &Labels) -> String {
        let request = &self.0.request;
        if let Some(histogram) = &request.histogram {
            let data = histogram.bars.iter().map(said).collect::<Vec<_>>().join(", ");
            let (count, width) = (histogram.samples.len().to_string(), histogram.width.to_string());
            return labels
                .fill(ALT_HISTOGRAM, &[("count", &count), ("width", &width), ("data", &data)]);
        }

        let series: Vec<String> =
            (0..request.series.len()).map(|own| self.described(own, labels)).collect();
        let [x, y] = &request.axis_labels;
        labels.fill(
            ALT,
            &[("x", &or_else(x, "x")), ("y", &or_else(y, "y")), ("series", &series.join(". "))],
        )
    }

    fn table(&self, _: &Marks) -> Table {
        let request = &self.0.request;
        let is_several = request.series.len() > 1;
        let [x, y] = &request.axis_labels;

        let headings = is_several
            .then(|| "series".to_string())
            .into_iter()
            .chain([or_else(x, "x"), or_else(y, "y")]);
        let mut rows = vec![headings.map(TableCell::Text).collect()];
        for (series, number) in request.series.iter().zip(1_usize..) {
            let name =
                is_several.then(|| TableCell::read(&or_else(&series.name, &number.to_string())));
            let row = |point: &[Value; 2]| {
                name.clone().into_iter().chain(point.iter().map(decimal_cell)).collect()
            };
            rows.extend(series.points.iter().map(row));
        }
        Table { rows }
    }

    fn stored(&self) -> Stored {
        self.0.record()
    }

    fn show_words(&self) -> &'static [(&'static str, Show)] {
        &[("grid", RULES)]
    }

    fn mark_parameters(&self) -> &'static [&'static str] {
        &["mark"]
    }

    fn parts_named(&self, items: &[Value]) -> Option<Outcome<Vec<Cell>>> {
        Some(self.parts_at(items))
    }

    fn changes(&self, other: &dyn Subject) -> Option<Vec<Cell>> {
        let rows = words::changed_rows(&self.stored(), &other.stored());
        Some(rows.into_iter().map(|row| (row, 0)).collect())
    }

    fn has_cells(&self) -> bool {
        false
    }

    fn is_abridged(&self) -> bool {
        self.0.places.iter().map(Vec::len).sum::<usize>() > MOST_IN_PAGE
    }
}
