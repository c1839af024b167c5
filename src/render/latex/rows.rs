//! Writes pictures side by side: rows of figures, plates, and the parts of one figure.

use super::pictures::POINTS_PER_UNIT;
use super::writer::LatexWriter;
use crate::base::text::put;
use crate::document::{
    Block, BlockBody, Captioned, Drawing, FigureBlock, Plate, plain_text, svg_size,
};
use crate::syntax::tex::writing::characters::escape;

/// The width of the text, in points.
const LINE: f32 = 440.0;
/// The room between figures that stand side by side.
const GAP: f32 = 12.0;
/// A caption needs this much room, however small its picture.
const NARROWEST: f32 = 130.0;
/// A figure shrinks to no less than this share of its size to stand beside another.
const LEAST_SCALE: f32 = 0.8;
/// The parts of a figure go on in another float past this height.
const TALLEST_FLOAT: f32 = 560.0;
/// The height of a caption under a part, roughly.
const CAPTION_HEIGHT: f32 = 60.0;

/// Things that stand side by side, each with its share of the line.
type SharedLine<T> = Vec<(T, f32)>;

impl<'a> LatexWriter<'a> {
    /// Figures side by side, each with its own number. Each line of them floats by itself.
    pub fn row(&mut self, content: &'a [Block<'a>]) {
        let plate = |block: &'a Block<'a>| {
            if let BlockBody::Plate(own) = &block.body { Some(&**own) } else { None }
        };
        if let Some(plates) = content.iter().map(plate).collect::<Option<Vec<_>>>() {
            return self.plates(&plates);
        }

        for run in content.chunk_by(|a, b| picture_in(a).is_some() && picture_in(b).is_some()) {
            let figures: Vec<&FigureBlock> = run.iter().filter_map(picture_in).collect();
            if figures.is_empty() {
                self.blocks(run);
            }
            for line in lines_of(figures, |figure| &figure.picture.drawing) {
                self.float("figure", |own| {
                    own.side_by_side("minipage", line, |own, figure| own.figure_body(figure, None))
                });
            }
        }
    }

    fn side_by_side<T>(
        &mut self,
        environment: &str,
        line: SharedLine<T>,
        write: impl Fn(&mut Self, T),
    ) {
        for (place, (item, share)) in line.into_iter().enumerate() {
            if place > 0 {
                self.out.pop();
                self.tex("\\hfil\n");
            }
            self.environment(environment, &format!("[t]{{{share:.2}\\linewidth}}"), |own| {
                own.tex("\\centering\n");
                write(own, item);
            });
        }
    }

    /// Drawings that must stay with the text around them.
    pub fn plates(&mut self, plates: &[&'a Plate<'a>]) {
        for line in lines_of(plates.to_vec(), |plate| &plate.drawing) {
            self.new_paragraph();
            self.environment("center", "", |own| own.side_by_side("minipage", line, Self::plate));
        }
        self.new_paragraph();
    }

    fn plate(&mut self, plate: &'a Plate<'a>) {
        self.target(plate.anchor.as_deref());
        self.drawing(&plain_text(&plate.caption), &plate.drawing);

        let mut caption = self.boxed(|own| own.inlines(&plate.caption));
        match &plate.change {
            Some(change) if change.is_tinted => {
                put!(caption, " \\key{{tint1}}{{{}}}", escape(&change.words))
            }
            Some(change) => put!(caption, " ({})", escape(&change.words)),
            None => {}
        }
        put!(self.out, "\\par\\smallskip{{\\small {caption}\\par}}\n");
    }

    /// The parts of one figure, in as many floats as they need. The last has the caption.
    pub fn group(&mut self, Captioned { anchor, caption, content, .. }: &'a Captioned<'a>) {
        let number = caption.number().unwrap_or("");
        let is_part = |block: &&'a Block<'a>| matches!(block.body, BlockBody::Figure(_));
        let part = |block: &'a Block<'a>| {
            if let BlockBody::Figure(own) = &block.body { Some(&**own) } else { None }
        };

        let mut floats: Vec<Vec<SharedLine<&FigureBlock>>> = vec![Vec::new()];
        let mut height = 0.0;
        for line in
            lines_of(content.iter().filter_map(part).collect(), |figure| &figure.picture.drawing)
        {
            let heights = line.iter().map(|(figure, _)| size_of(&figure.picture.drawing).1);
            let own = heights.fold(0.0, f32::max) + CAPTION_HEIGHT;
            if height > 0.0 && height + own > TALLEST_FLOAT {
                floats.push(Vec::new());
                height = 0.0;
            }
            height += own;
            if let Some(last) = floats.last_mut() {
                last.push(line.clone());
            }
        }

        let step = self.counters.step("figure", number);
        self.counters.restart_one("subfigure");
        let count = floats.len();
        for (place, lines) in floats.into_iter().enumerate() {
            self.float("figure", |own| {
                own.tex(if place > 0 { "\\ContinuedFloat\n" } else { "" });
                own.tex(if place == 0 || step.starts_with("\\renew") { &step } else { "" });
                for line in lines {
                    own.side_by_side("subfigure", line, |own, figure| {
                        own.figure_body(figure, Some(number))
                    });
                    own.tex("\\par\\medskip\n");
                }
                if place + 1 < count {
                    return own.tex("\\phantomcaption\n");
                }

                let (words, label) = (
                    own.boxed(|own| own.inlines(&caption.content)),
                    own.label(*anchor, Some(number)),
                );
                put!(own.out, "\\caption{{{words}}}{label}\n");
            });
        }

        // Whatever else the author put among the parts follows them.
        for other in content.iter().filter(|block| !is_part(block)) {
            self.blocks(std::slice::from_ref(other));
        }
    }
}

/// The figure that a block is, unless it is a table.
fn picture_in<'a>(block: &'a Block<'a>) -> Option<&'a FigureBlock<'a>> {
    match &block.body {
        BlockBody::Figure(figure) if !figure.is_table => Some(figure),
        _ => None,
    }
}

/// In points, with any panels in one line.
fn size_of(drawing: &Drawing) -> (f32, f32) {
    let (width, height) = match drawing {
        Drawing::Whole(svg) => svg_size(&svg.draw()),
        Drawing::Panels { svgs, .. } => svgs
            .iter()
            .map(|svg| svg_size(svg))
            .fold((0.0, 0.0), |all, own| (all.0 + own.0 + GAP, own.1.max(all.1))),
        Drawing::Table(table) => (2.0 * LINE, 26.0 * table.rows.len() as f32),
    };
    (width * POINTS_PER_UNIT, height * POINTS_PER_UNIT)
}

/// Fills lines with some pictures, and shares each line out by their widths.
fn lines_of<'d, T>(items: Vec<T>, drawing: impl Fn(&T) -> &'d Drawing) -> Vec<SharedLine<T>> {
    let total = |line: &SharedLine<T>| line.iter().map(|own| own.1 + GAP).sum::<f32>() - GAP;

    let mut lines: Vec<SharedLine<T>> = Vec::new();
    for item in items {
        let width = (size_of(drawing(&item)).0 * LEAST_SCALE).clamp(NARROWEST, LINE);
        match lines.last_mut() {
            Some(line) if total(line) + GAP + width <= LINE => line.push((item, width)),
            _ => lines.push(vec![(item, width)]),
        }
    }

    for line in &mut lines {
        let room = 0.99 - (line.len() - 1) as f32 * GAP / LINE;
        let sum: f32 = line.iter().map(|own| own.1).sum();
        for (_, width) in line {
            *width *= room / sum;
        }
    }
    lines
}
