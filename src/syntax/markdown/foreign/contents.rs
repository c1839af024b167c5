//! A list of chapters in Markdown, such as mdBook's `SUMMARY.md`.

use crate::base::source::Span;
use percent_encoding::percent_decode_str;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// One line of a list of contents.
pub enum ContentsEntry {
    /// The title of a part, which lasts until the next entry of this kind or the next gap.
    Part(String),
    /// The end of a part.
    Gap,
    /// A path, and where it is written.
    Chapter(String, Span),
}

/// The entries of a list, or `None` if the text has prose, and so is a chapter.
pub fn read(text: &str) -> Option<Vec<ContentsEntry>> {
    let mut entries = Vec::new();
    let mut open: Vec<TagEnd> = Vec::new();
    let mut title = String::new();
    let mut has_begun = false;

    let parser = Parser::new_ext(text, Options::ENABLE_YAML_STYLE_METADATA_BLOCKS);
    for (event, span) in parser.into_offset_iter() {
        let is_top_item = open == [TagEnd::List(false), TagEnd::Item]
            || open == [TagEnd::List(false), TagEnd::Item, TagEnd::Paragraph];
        match event {
            Event::Start(tag) => {
                match &tag {
                    // MkDocs names a part by an item with no link, and mdBook by a heading.
                    Tag::List(_) if !title.is_empty() => {
                        entries.push(ContentsEntry::Part(std::mem::take(&mut title)));
                    }
                    Tag::Link { dest_url, .. }
                        if !dest_url.is_empty() && !dest_url.contains("://") =>
                    {
                        if open == [TagEnd::Paragraph] {
                            entries.push(ContentsEntry::Gap);
                        }
                        let path = percent_decode_str(dest_url).decode_utf8_lossy().into_owned();
                        entries.push(ContentsEntry::Chapter(path, span));
                        has_begun = true;
                    }
                    _ => {}
                }
                open.push(tag.to_end());
            }
            Event::End(tag) => {
                open.pop();
                let is_heading = matches!(tag, TagEnd::Heading(_));
                // The first heading is the title of the list itself.
                if is_heading && std::mem::replace(&mut has_begun, true) {
                    entries.push(ContentsEntry::Part(title.clone()));
                }
                if is_heading || tag == TagEnd::Item {
                    title.clear();
                }
            }
            Event::Text(words) | Event::Code(words) => match open[..] {
                [TagEnd::Paragraph] if !words.trim().is_empty() => return None,
                [TagEnd::Heading(_), ..] => title += &words,
                _ if is_top_item => title += &words,
                _ => {}
            },
            _ => {}
        }
    }

    let has_chapter = entries.iter().any(|entry| matches!(entry, ContentsEntry::Chapter(..)));
    has_chapter.then_some(entries)
}
