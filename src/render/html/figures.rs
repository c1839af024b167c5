//! Writes figures, with their captions, keys and marks.

use super::address::Medium;
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Caption, Captioned, CaptionedKind, CellChange, FigureBlock, FigureMark, InlineFigure,
    KeyMeaning, Plate, PuzzleSolution,
};

impl PageWriter<'_> {
    pub(super) fn figure(&mut self, figure: &FigureBlock) {
        let id = self.id(figure.anchor);
        put!(self.out, "<figure class=\"computed{}\"{id}", changed_class(figure.is_changed));
        if self.address.medium == Medium::Site {
            self.attributes_for_scripts(figure);
        }

        let svg = self.svg(&figure.picture.drawing);
        self.out.extend(["><div class=\"picture\">", &svg, "</div>\n<figcaption>"]);
        self.under_figure(figure);
        self.markup("</figcaption></figure>\n");
    }

    /// What `figures.js` makes its downloads and its slider from.
    fn attributes_for_scripts(&mut self, figure: &FigureBlock) {
        put!(self.out, " data-name=\"{}\"", escape(figure.name));
        if let Some(rows) = &figure.picture.rows {
            put!(self.out, " data-rows=\"{}\"", escape(&rows.join("|")));
        }
        if figure.picture.has_steps {
            self.markup(" data-steps=\"\"");
        }
    }

    fn under_figure(&mut self, figure: &FigureBlock) {
        self.caption(&figure.caption);
        self.key(&figure.picture.key);
        self.inlines(&figure.errata.content);

        if self.address.medium == Medium::Site
            && let Some(file) = &figure.picture.data_file
        {
            let (href, label) = (self.address.relative(file), self.label("download"));
            put!(self.out, " <a class=\"download\" href=\"{href}\" download=\"\">{label} CSV</a>");
        }
        if let Some(PuzzleSolution::Elsewhere(link)) = &figure.solution {
            self.markup(" ");
            self.link(link);
        }

        self.mark(&figure.mark);

        if let Some(PuzzleSolution::Folded(drawing)) = &figure.solution {
            let (label, svg) = (self.label("solution"), self.svg(drawing));
            put!(self.out, "<details class=\"solution\"><summary>{label}</summary>{svg}</details>");
        }
    }

    fn caption(&mut self, caption: &Caption) {
        put!(
            self.out,
            "<span class=\"number\">{}{}</span> ",
            escape(&caption.name),
            caption.stop()
        );
        self.inlines(&caption.content);
    }

    fn key(&mut self, key: &[KeyMeaning]) {
        for KeyMeaning { tint, meaning } in key {
            put!(self.out, " <span class=\"key key{tint}\">{}</span>", escape(meaning));
        }
    }

    fn mark(&mut self, FigureMark { held, origin }: &FigureMark) {
        if held.is_empty() && origin.is_none() {
            return;
        }
        let label = self.label("verified");
        put!(self.out, " <details class=\"verified\"><summary>{label}</summary><ul>");
        for claim in held {
            self.markup("<li>");
            self.claim(claim);
            self.markup("</li>");
        }
        self.markup("</ul>");
        if let Some(origin) = origin {
            put!(self.out, "<p>{}</p>", escape(origin));
        }
        self.markup("</details>");
    }

    pub(super) fn inline_figure(&mut self, figure: &InlineFigure) {
        let (id, svg) = (self.id(figure.anchor), self.svg(&figure.drawing));
        let changed = changed_class(figure.is_changed);
        put!(self.out, "<span class=\"inline-figure{changed}\"{id}>{svg}");

        if !figure.caption.is_empty() {
            self.wrapped("<span class=\"caption\">", &figure.caption, "</span>");
        }
        self.key(&figure.key);
        self.inlines(&figure.errata.content);
        self.markup("</span>");
    }

    /// A table has its caption above it, and anything else below.
    pub(super) fn captioned(&mut self, Captioned { kind, anchor, caption, content }: &Captioned) {
        let id = self.id(*anchor);
        match kind {
            CaptionedKind::Group => {
                put!(self.out, "<figure class=\"group\"{id}>");
                self.enclosed("<div class=\"row\">\n", content, "</div>\n");
                self.caption_element(caption);
            }
            CaptionedKind::Image => {
                put!(self.out, "<figure class=\"image\"{id}>\n");
                self.blocks(content);
                self.caption_element(caption);
            }
            CaptionedKind::Table => {
                put!(self.out, "<figure class=\"table\"{id}>");
                self.caption_element(caption);
                self.markup("\n");
                self.blocks(content);
            }
        }
        self.markup("</figure>\n");
    }

    fn caption_element(&mut self, caption: &Caption) {
        self.markup("<figcaption>");
        self.caption(caption);
        self.markup("</figcaption>");
    }

    pub(super) fn plate(&mut self, plate: &Plate) {
        let opening = plate_opening(&self.id(plate.anchor.as_deref()), &self.svg(&plate.drawing));
        self.wrapped(&opening, &plate.caption, &plate_closing(plate.change.as_ref()));
    }
}

fn changed_class(is_changed: bool) -> &'static str {
    if is_changed { " changed" } else { "" }
}

/// The markup of a plate up to its caption.
pub fn plate_opening(attributes: &str, svg: &str) -> String {
    format!("<figure{attributes}><div class=\"picture\">{svg}</div><figcaption>")
}

/// The markup of a plate after its caption.
pub fn plate_closing(change: Option<&CellChange>) -> String {
    let key = match change {
        Some(CellChange { words, is_tinted: true }) => {
            format!(" <span class=\"key key1\">{}</span>", escape(words))
        }
        Some(CellChange { words, is_tinted: false }) => format!(" ({})", escape(words)),
        None => String::new(),
    };
    key + "</figcaption></figure>\n"
}
