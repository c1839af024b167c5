//! A plot as a value: its exact points, and where they are drawn.

use super::histogram::Histogram;
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::{Bulk, Object, Value};
use crate::figure::stored::Stored;
use crate::figure::wording::{self, coordinate};
use crate::figure::words;
use crate::maths::budget::Budget;
use crate::scene::Lettering;
use crate::scene::curve::FinePoint;

pub const MOST_POINTS: usize = 500_000;
/// More could not be told apart in grey.
const MOST_SERIES: usize = 6;
const MOST_CATEGORIES: usize = 40;

/// How a series is drawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum PlotStyle {
    Points,
    Line,
    /// A line through samples of a function, which are not marked.
    Curve,
    Bars,
    Histogram,
}

impl PlotStyle {
    /// Each style, by the names that authors write. The first name of each is the stored one.
    pub const ALL: [(&str, Self); 8] = [
        ("points", Self::Points),
        ("line", Self::Line),
        ("curve", Self::Curve),
        ("bars", Self::Bars),
        ("histogram", Self::Histogram),
        ("scatter", Self::Points),
        ("lines", Self::Line),
        ("bar", Self::Bars),
    ];

    fn name(self) -> &'static str {
        Self::ALL.iter().find(|own| own.1 == self).map_or("", |own| own.0)
    }

    /// Whether it stands on the axis.
    pub fn is_bars(self) -> bool {
        matches!(self, Self::Bars | Self::Histogram)
    }
}

/// The values of `log=`, and whether each is for x and for y.
pub const LOG_CHOICES: [(&str, [bool; 2]); 5] = [
    ("x", [true, false]),
    ("y", [false, true]),
    ("both", [true, true]),
    ("xy", [true, true]),
    ("x,y", [true, true]),
];

/// Points that belong together. A `none` for y is a gap.
#[derive(Debug, Clone)]
pub struct PlotSeries {
    pub name: Lettering,
    pub style: PlotStyle,
    pub points: Vec<[Value; 2]>,
}

/// All that an author says of a plot.
#[derive(Debug, Clone, Default)]
pub struct PlotRequest {
    pub series: Vec<PlotSeries>,
    /// If the one series is its bars.
    pub histogram: Option<Histogram>,
    /// For x and for y.
    pub axis_labels: [Lettering; 2],
    /// Whether its data gave each point an x, which a histogram would lose.
    pub has_x: bool,
    pub is_log: [bool; 2],
    pub y_range: Option<[Value; 2]>,
}

/// A plot that can be drawn.
#[derive(Debug, Clone)]
pub struct Plot {
    pub request: PlotRequest,
    /// For each series, its points as floats. The y of a gap is not a number.
    pub places: Vec<Vec<FinePoint>>,
    /// If x is text, the texts. They stand at 1, 2, 3, ….
    pub categories: Vec<Lettering>,
    pub y_range: Option<(f64, f64)>,
}

impl Plot {
    /// Refuses whatever could not be drawn truly.
    pub fn new(request: PlotRequest) -> Outcome<Self> {
        let count = request.series.len();
        if count > MOST_SERIES {
            bail!("a plot has at most {MOST_SERIES} series, and this has {count}");
        }
        let points = request.series.iter().map(|series| series.points.len()).sum::<usize>();
        if points > MOST_POINTS {
            bail!("a plot has at most {MOST_POINTS} points, and this has {points}");
        }

        let y_range = match &request.y_range {
            Some([low, high]) => Some((coordinate(low)?, coordinate(high)?)),
            None => None,
        };
        if let Some((low, high)) = y_range
            && (high - low <= 1e-9 * high.abs() || (request.is_log[1] && low <= 0.0))
        {
            bail!("`yrange=` goes from a number to a greater one, and on a log axis is positive");
        }

        let mut plot = Self { request, places: Vec::new(), categories: Vec::new(), y_range };
        for series in plot.request.series.clone() {
            let places = plot.placed(&series)?;
            plot.places.push(places);
        }
        if plot.places.iter().flatten().all(|place| place.1.is_nan()) {
            bail!("this plot has no points");
        }
        Ok(plot)
    }

    fn placed(&mut self, series: &PlotSeries) -> Outcome<Vec<FinePoint>> {
        let mut places = Vec::with_capacity(series.points.len());
        for ([x, y], number) in series.points.iter().zip(1..) {
            let place = self.place(x, y, series.style).map_err(|error| {
                error.note(format!("this is point {number}, ({}, {})", x.brief(), y.brief()))
            })?;
            places.push(place);
        }

        if series.style == PlotStyle::Bars {
            let mut xs: Vec<(f64, usize)> = places.iter().map(|place| place.0).zip(0..).collect();
            xs.sort_by(|a, b| a.0.total_cmp(&b.0));
            if let Some(pair) = xs.windows(2).find(|pair| pair[0].0 == pair[1].0) {
                let x = series.points[pair[0].1][0].brief();
                let message = format!("two bars stand at {x}, and one would hide the other");
                return Err(Diagnostic::error(message)
                    .help("to count how often numbers occur, use `style=histogram`"));
            }
        }
        Ok(places)
    }

    fn place(&mut self, x: &Value, y: &Value, style: PlotStyle) -> Outcome<FinePoint> {
        let first = self.request.series.iter().find_map(|series| series.points.first());
        let x = match first {
            Some([Value::Text(_), _]) => self.category(x)?,
            _ => coordinate(x)?,
        };
        let y = match y {
            Value::Blank => f64::NAN,
            // An empty bin has no bar, on any axis.
            Value::Integer(0) if style == PlotStyle::Histogram => f64::NAN,
            other => coordinate(other)?,
        };

        let [is_x_log, is_y_log] = self.request.is_log;
        if is_x_log && (style == PlotStyle::Histogram || !self.categories.is_empty()) {
            bail!("bins and texts are evenly spaced, so x cannot have a log axis");
        }
        if (is_x_log && x <= 0.0) || (is_y_log && y <= 0.0) {
            return Err(Diagnostic::error(
                "a log axis shows only positive numbers, from 10^-150 up",
            )
            .help("write `none` to leave a point out"));
        }
        let may_leave = matches!(style, PlotStyle::Line | PlotStyle::Curve);
        if !may_leave && self.y_range.is_some_and(|(low, high)| y < low || y > high) {
            bail!("only a line or a curve may leave `yrange=`, since a point would be lost");
        }
        Ok((x, y))
    }

    fn category(&mut self, x: &Value) -> Outcome<f64> {
        let name = wording::lettering(x, None)?;
        let place = self.categories.iter().position(|known| *known == name);
        if place.is_none() {
            self.categories.push(name);
        }
        if self.categories.len() > MOST_CATEGORIES {
            bail!("x is text here, and an axis has room for {MOST_CATEGORIES} texts");
        }
        Ok(place.map_or(self.categories.len(), |place| place + 1) as f64)
    }

    /// Its stored form. A row is a point, after the number of its series if there are several.
    pub fn record(&self) -> Stored {
        let PlotRequest { series, histogram, axis_labels, is_log, y_range, .. } = &self.request;

        let mut stored = Stored::default();
        if let Some(histogram) = histogram {
            stored.rows = histogram.samples.iter().map(words::of_value).collect();
            stored = stored.with("bins", histogram.most_bins.to_string());
        } else {
            for (own, number) in series.iter().zip(1..) {
                let start = if series.len() > 1 { format!("{number} ") } else { String::new() };
                stored
                    .rows
                    .extend(own.points.iter().map(|point| start.clone() + &words::row(point)));
            }
        }

        let each =
            |word: fn(&PlotSeries) -> String| series.iter().map(word).collect::<Vec<_>>().join(" ");
        stored = stored.with("style", each(|own| own.style.name().into()));
        if series.iter().any(|own| !own.name.is_empty()) {
            stored = stored.with("legend", each(|own| words::of_lettering(&own.name)));
        }
        for (key, label) in ["xlabel", "ylabel"].into_iter().zip(axis_labels) {
            if !label.is_empty() {
                stored = stored.with(key, words::of_lettering(label));
            }
        }
        if let Some((name, _)) = LOG_CHOICES.iter().find(|own| own.1 == *is_log) {
            stored = stored.with("log", *name);
        }
        stored.with_optional("yrange", y_range.as_ref().map(words::row))
    }

    /// Reads what [`Self::record`] wrote.
    pub fn read(stored: &Stored) -> Outcome<Self> {
        let setting = |key: &str| stored.settings.get(key).map_or("", String::as_str);
        let style = |word: &str| PlotStyle::ALL.iter().find(|own| own.0 == word).map(|own| own.1);
        let styles: Vec<PlotStyle> =
            stored.setting("style", |all| all.split(' ').map(style).collect())?;

        let mut request = PlotRequest {
            axis_labels: [
                words::read_lettering(setting("xlabel"))?,
                words::read_lettering(setting("ylabel"))?,
            ],
            is_log: LOG_CHOICES
                .iter()
                .find(|own| own.0 == setting("log"))
                .map_or([false; 2], |own| own.1),
            y_range: words::read_row(setting("yrange"))?.try_into().ok(),
            ..PlotRequest::default()
        };
        let mut names = setting("legend").split(' ');
        for style in styles {
            let name = words::read_lettering(names.next().unwrap_or(""))?;
            request.series.push(PlotSeries { name, style, points: Vec::new() });
        }

        let mut samples = Vec::new();
        for row in &stored.rows {
            match &words::read_row(row)?[..] {
                [sample] => samples.push(sample.clone()),
                [x, y] => request.series[0].points.push([x.clone(), y.clone()]),
                [number, x, y] => {
                    let place = number.position(request.series.len())?;
                    request.series[place].points.push([x.clone(), y.clone()]);
                }
                _ => bail!("`{row}` is not a point"),
            }
        }

        if !samples.is_empty() {
            let bins = stored
                .setting("bins", |bins| bins.parse().ok().filter(|own| (2..=200).contains(own)))?;
            let histogram = Histogram::new(samples, bins, &Budget::default())?;
            request.series[0].points.clone_from(&histogram.bars);
            request.histogram = Some(histogram);
        }
        Self::new(request)
    }
}

impl Object for Plot {
    fn noun(&self) -> &'static str {
        "a plot"
    }

    /// Its stored form rounds irrational numbers, so authors compare its `points`.
    fn equals(&self, _: &dyn Object) -> Option<bool> {
        None
    }

    fn stored_rows(&self) -> Vec<String> {
        self.record().lines()
    }

    fn bulk(&self) -> Bulk {
        let points = self.request.series.iter().flat_map(|series| series.points.iter().flatten());
        let samples = self.request.histogram.iter().flat_map(|own| &own.samples);
        Bulk {
            weight: 1000 + points.chain(samples).map(Value::weight).sum::<usize>(),
            ..Bulk::default()
        }
    }
}
