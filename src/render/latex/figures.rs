//! Writes figures and images, with their captions and marks.

use super::writer::LatexWriter;
use crate::base::diagnostic::Diagnostic;
use crate::base::text::put;
use crate::document::{
    Block, BlockBody, Caption, Captioned, CaptionedKind, Claim, Destination, Drawing, FigureBlock,
    FigureMark, InlineFigure, InlineImage, KeyMeaning, PuzzleSolution,
};
use crate::syntax::tex::writing::characters::escape;

/// LaTeX holds only so many floats before it must place them.
const MOST_FLOATS: usize = 150;

impl<'a> LatexWriter<'a> {
    /// A float, or a figure that stays where it is if no float can stand here.
    pub fn float(&mut self, kind: &str, write: impl FnOnce(&mut Self)) {
        self.float_if(kind, true, write);
    }

    /// The same, but it also stays unless it `may_move`.
    pub fn float_if(&mut self, kind: &str, may_move: bool, write: impl FnOnce(&mut Self)) {
        self.page.floats += 1;
        self.new_paragraph();
        if self.page.floats.is_multiple_of(MOST_FLOATS) && !self.place.is_in_argument {
            self.tex("\\clearpage\n");
        }

        let is_fixed = !may_move || self.place.is_in_argument || self.place.depth > 0;
        self.environment(kind, if is_fixed { "[H]" } else { "[!htbp]" }, |own| {
            own.tex("\\centering\n");
            write(own);
        });
        self.new_paragraph();
    }

    pub fn figure(&mut self, figure: &'a FigureBlock<'a>) {
        match &figure.picture.drawing {
            Drawing::Table(table) if figure.is_table => self.computed_table(table, figure),
            _ => self.float("figure", |own| own.figure_body(figure, None)),
        }
    }

    /// `whole` is the number of the figure that it is a part of, if it is one.
    pub fn figure_body(&mut self, figure: &'a FigureBlock<'a>, whole: Option<&str>) {
        self.drawing(figure.name, &figure.picture.drawing);
        self.figure_caption(figure, whole);
        self.figure_mark(&figure.mark);

        if let Some(PuzzleSolution::Folded(drawing)) = &figure.solution {
            let name = self.word_for("solution");
            put!(self.out, "\\verified{{{name}}}\\smallskip\n");
            self.drawing(&format!("{}-solution", figure.name), drawing);
        }
    }

    pub fn drawing(&mut self, name: &str, drawing: &Drawing) {
        match drawing {
            Drawing::Whole(svg) => {
                let path = self.pictures.drawing(name, &svg.draw());
                put!(self.out, "\\drawing{{{path}}}\n");
            }
            Drawing::Panels { svgs, .. } => {
                self.tex("{\\setlength{\\lineskip}{8pt}%\n");
                for svg in svgs {
                    let path = self.pictures.drawing(name, svg);
                    put!(self.out, "\\drawing{{{path}}}\n");
                }
                self.tex("\\par}\n");
            }
            Drawing::Table(table) => self.bare_table(table),
        }
    }

    /// The caption of a computed figure or table, with its key and its links.
    pub fn figure_caption(&mut self, figure: &'a FigureBlock<'a>, whole: Option<&str>) {
        let more = self.boxed(|own| {
            own.key(&figure.picture.key);
            own.inlines(&figure.errata.content);
            if let Some(PuzzleSolution::Elsewhere(link)) = &figure.solution {
                own.tex(" ");
                own.link(link);
                own.tex(".");
            }
        });
        let counter = if figure.is_table { "table" } else { "figure" };
        self.caption(counter, &figure.caption, figure.anchor, &more, whole);
    }

    /// A `\caption` and its label, with `more` after the author's words.
    pub fn caption(
        &mut self,
        counter: &str,
        caption: &Caption<'a>,
        anchor: Option<&str>,
        more: &str,
        whole: Option<&str>,
    ) {
        let words = self.boxed(|own| own.inlines(&caption.content)) + more;
        let letter = caption.name.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));

        let (step, number) = match (whole.zip(letter), caption.number()) {
            (Some((whole, letter)), _) => {
                (self.counters.step("subfigure", letter), format!("{whole}({letter})"))
            }
            (None, Some(number)) if whole.is_none() => {
                (self.counters.step(counter, number), number.into())
            }
            _ => {
                self.target(anchor);
                return put!(
                    self.out,
                    "\\caption*{{\\textbf{{{}}} {words}}}\n",
                    escape(&caption.name)
                );
            }
        };

        let label = self.label(anchor, Some(&number));
        put!(self.out, "{step}\\caption{{{}}}{label}\n", words.trim());
    }

    fn key(&mut self, key: &[KeyMeaning]) {
        for KeyMeaning { tint, meaning } in key {
            put!(self.out, " \\key{{tint{tint}}}{{{}}}", escape(meaning));
        }
    }

    /// The line that names what held, and where any stored data is from.
    pub fn figure_mark(&mut self, FigureMark { held, origin, .. }: &FigureMark) {
        let claim = |claim: &Claim| {
            let opening =
                claim.is_before_transform.then(|| self.word_for("before_transform") + ": ");
            format!("{}\\texttt{{{}}}", opening.unwrap_or_default(), self.typed(claim.text))
        };
        let claims: Vec<String> = held.iter().map(claim).collect();

        if !claims.is_empty() {
            let word = self.word_for("verified");
            put!(self.out, "\\verified{{\\tick\\ {word}: {}}}\n", claims.join("; "));
        }
        if let Some(origin) = origin {
            put!(self.out, "\\verified{{{}}}\n", escape(origin));
        }
    }

    pub fn captioned(&mut self, captioned: &'a Captioned<'a>) {
        let Captioned { kind, anchor, caption, content } = captioned;
        match (kind, &content[..]) {
            (CaptionedKind::Table, [Block { body: BlockBody::Table(table), .. }]) => {
                self.text_table(table, Some(captioned));
            }
            (CaptionedKind::Group, _) => self.group(captioned),
            (CaptionedKind::Table | CaptionedKind::Image, _) => {
                let counter = if *kind == CaptionedKind::Table { "table" } else { "figure" };
                self.float(counter, |own| {
                    own.blocks(content);
                    own.caption(counter, caption, *anchor, "", None);
                });
            }
        }
    }

    pub fn inline_figure(&mut self, figure: &InlineFigure<'a>) {
        self.target(figure.anchor);
        if let Drawing::Whole(svg) = &figure.drawing {
            let path = self.pictures.drawing(figure.name, &svg.draw());
            put!(self.out, "\\indrawing{{{path}}}");
        }

        if !figure.caption.is_empty() {
            self.tex(" {\\small ");
            self.inlines(&figure.caption);
            self.tex("}");
        }
        self.key(&figure.key);
        self.inlines(&figure.errata.content);
    }

    pub fn image(&mut self, InlineImage { source, alt, size, .. }: &InlineImage) {
        let path = if let Destination::File { path, .. } = source {
            self.pictures.image(path)
        } else {
            None
        };
        if let Some(path) = path {
            return put!(
                self.out,
                "\\drawing{}{{{path}}}",
                size.and_then(size_option).unwrap_or_default()
            );
        }

        let warning =
            Diagnostic::warning(format!("the image “{alt}” is given only by its alt text"));
        self.warn(warning.help("LaTeX takes files of the book that are PNG, JPEG, PDF or SVG"));
        self.words(&format!("[{alt}]"));
    }
}

/// From CSS such as `width: 40%`.
fn size_option(css: &str) -> Option<String> {
    let (side, length) = css.split(';').next()?.split_once(':')?;
    let side = ["width", "height"].into_iter().find(|own| *own == side.trim())?;

    let units = [
        ("%", 0.01, "\\linewidth"),
        ("px", 0.75, "pt"),
        ("cm", 1.0, "cm"),
        ("mm", 1.0, "mm"),
        ("in", 1.0, "in"),
        ("em", 1.0, "em"),
    ];
    units.into_iter().find_map(|(unit, factor, own)| {
        let number: f32 = length.trim().strip_suffix(unit)?.parse().ok()?;
        (number > 0.0 && number * factor < 200.0 || unit == "px" && number < 4000.0)
            .then(|| format!("[{side}={:.2}{own}]", number * factor))
    })
}
