//! Writes the entries of the errata, and the notices that corrections leave in a chapter.

use super::writer::PageWriter;
use crate::base::text::{escape, put};
use crate::document::{EditorialNotice, ErrataEntry, NoticeTone, TextVersion};

impl PageWriter<'_> {
    pub(super) fn errata_entry(&mut self, entry: &ErrataEntry) {
        let (id, level) = (self.id(Some(&entry.anchor)), entry.level);
        put!(self.out, "<section class=\"correction\"{id}>\n<h{level}>");

        self.inlines(&entry.heading);
        if let Some(date) = &entry.date {
            put!(self.out, " <time datetime=\"{0}\">{0}</time>", escape(date));
        }
        self.enclosed(&format!("</h{level}>\n"), &entry.content, "</section>\n");
    }

    pub(super) fn value_change(&mut self, before: &str, after: Option<&str>) {
        let old = format!("{}: <del>{}</del>", self.label("before"), escape(before));
        let new = match after {
            Some(after) => format!("{}: <ins>{}</ins>", self.label("after"), escape(after)),
            None => self.label("removed").into(),
        };
        put!(self.out, "<p class=\"values\">{old}<br />{new}</p>\n");
    }

    pub(super) fn versions(&mut self, versions: &[TextVersion]) {
        self.markup("<dl class=\"versions\">\n");
        for TextVersion { label, content } in versions {
            put!(self.out, "<dt>{}</dt>\n", escape(label));
            self.enclosed("<dd>", content, "</dd>\n");
        }
        self.markup("</dl>\n");
    }

    pub(super) fn notice(&mut self, EditorialNotice { tone, anchors, content }: &EditorialNotice) {
        let class = match tone {
            NoticeTone::Retracted => "retracted",
            NoticeTone::Corrected => "corrected",
            NoticeTone::Gone => "gone",
            NoticeTone::Hidden => "gone hidden",
            NoticeTone::Forwarding => "forwarding",
            NoticeTone::Aside => "aside",
        };

        let id = self.id(anchors.first().map(String::as_str));
        put!(self.out, "<p class=\"notice {class}\"{id}>");
        for anchor in anchors.iter().skip(1) {
            let id = self.id(Some(anchor));
            put!(self.out, "<span{id}></span>");
        }
        self.wrapped("", content, "</p>\n");
    }
}
