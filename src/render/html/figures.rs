//! Writes figures, with their captions, keys and marks.

use super::address::Medium;
use super::drawings;
use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{
    Caption, Captioned, CaptionedKind, CellChange, Drawing, FigureBlock, InlineFigure, KeyMeaning,
    Plate, PuzzleSolution, SOLUTIONS_PAGE, plain_text, svg_size,
};

/// A picture with text shrinks to no less than this share of its size, and then scrolls.
const LEAST_SCALE: f32 = 0.48;
/// The room for a picture on a phone, in pixels.
const PHONE_WIDTH: f32 = 365.0;

impl PageWriter<'_> {
    pub(super) fn figure(&mut self, figure: &FigureBlock) {
        let id = self.id(figure.anchor);
        let (table, changed) =
            (if figure.is_table { " table" } else { "" }, changed_class(figure.is_changed));
        put!(self.out, "<figure class=\"computed{table}{changed}\"{id}");
        if self.address.medium == Medium::Site {
            self.attributes_for_scripts(figure);
        }

        if figure.is_table {
            self.markup("><figcaption>");
            self.legend(figure);
            self.markup("</figcaption>\n");
            self.drawing(&figure.picture.drawing);
            if !figure.mark.held.is_empty() {
                self.figure_mark(figure);
            }
            return self.markup("</figure>\n");
        }

        self.markup(">");
        self.over_caption(&figure.picture.drawing);
        self.markup("\n<figcaption>");
        self.under_figure(figure);
        self.markup("</figcaption></figure>\n");
    }

    fn over_caption(&mut self, drawing: &Drawing) {
        let markup = drawings::markup(drawing);
        match least_width(&markup).filter(|_| matches!(drawing, Drawing::Whole(_))) {
            Some(width) => put!(
                self.out,
                "<div class=\"picture scroll\" tabindex=\"0\" style=\"--least:{width}px\">"
            ),
            None => self.markup("<div class=\"picture\">"),
        }
        self.drawn(&markup);
        self.markup("</div>");
    }

    /// What `figures.js` makes its downloads and its slider from.
    fn attributes_for_scripts(&mut self, figure: &FigureBlock) {
        put!(self.out, " data-name=\"{}\"", escape(figure.name));
        if let Some(csv) = &figure.picture.csv {
            put!(self.out, " data-csv=\"{}\"", escape(csv));
        } else if let Some(rows) = &figure.picture.rows {
            put!(self.out, " data-rows=\"{}\"", escape(rows));
        }
        if figure.picture.has_steps {
            self.markup(" data-steps=\"\"");
        }
    }

    fn under_figure(&mut self, figure: &FigureBlock) {
        // A mark may be the wider of the two, and the caption still stands under the middle.
        if figure.mark.held.is_empty() && figure.mark.origin.is_none() {
            self.legend(figure);
        } else {
            self.markup("<div class=\"legend\">");
            self.legend(figure);
            self.markup("</div>");
            self.figure_mark(figure);
        }

        if let Some(PuzzleSolution::Folded(drawing)) = &figure.solution {
            let (label, open) = (
                self.label("solution"),
                if self.address.medium == Medium::Print { " open=\"\"" } else { "" },
            );
            put!(self.out, "<details class=\"solution\"{open}><summary>{label}</summary>");
            self.drawing(drawing);
            self.markup("</details>");
        }
    }

    /// The caption, with the key and the links that run on after it.
    fn legend(&mut self, figure: &FigureBlock) {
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

    pub(super) fn inline_figure(&mut self, figure: &InlineFigure) {
        let id = self.id(figure.anchor);
        let changed = changed_class(figure.is_changed);
        put!(self.out, "<span class=\"inline-figure{changed}\"{id}>");
        self.drawing(&figure.drawing);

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
                self.group_name.clone_from(&caption.name);
                self.enclosed("<div class=\"row\">\n", content, "</div>\n");
                self.group_name.clear();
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
        let id = self.id(plate.anchor.as_deref());
        if self.address.page == SOLUTIONS_PAGE && self.address.medium == Medium::Site {
            let name = format!("{} {}", self.labels.get("solution_to"), plain_text(&plate.caption));
            self.gathered(&name, &id, |writer| writer.open_plate(plate, ""));
        } else {
            self.open_plate(plate, &id);
        }
    }

    fn open_plate(&mut self, plate: &Plate, id: &str) {
        put!(self.out, "<figure{id}>");
        self.over_caption(&plate.drawing);
        self.wrapped("<figcaption>", &plate.caption, &plate_closing(plate.change.as_ref()));
    }
}

/// The least width at which a drawing can be read, if that is more than a phone has.
fn least_width(svg: &str) -> Option<f32> {
    let width = (svg_size(svg).0 * LEAST_SCALE).round();
    (width > PHONE_WIDTH && svg.contains(" class=\"f-entry\"")).then_some(width)
}

fn changed_class(is_changed: bool) -> &'static str {
    if is_changed { " changed" } else { "" }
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
