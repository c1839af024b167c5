//! One self-contained page for an editor, in the book's own style.

use super::epub::{MAX_IMAGE_BYTES, media_type};
use super::html::{Medium, OutsideLinks, PageAddress, PageWriter, Pagination, Typeset};
use super::theme::Theme;
use crate::base::diagnostic::Outcome;
use crate::base::labels::Labels;
use crate::base::source::read_bytes;
use crate::base::text::escape;
use crate::document::Block;
use base64::prelude::{BASE64_STANDARD, Engine};
use std::path::Path;

/// The page has no sidebar to leave room for.
const OWN_STYLE: &str = "body { padding-left: 0 !important; }\n\
    main h2 { margin-top: 3rem; }\n\
    .correction h3::first-letter, .correction .notice::first-letter { text-transform: uppercase; }";

/// What such a page shows.
pub struct ProofSheet<'a> {
    pub title: String,
    /// A sentence under the title.
    pub summary: String,
    pub blocks: Vec<Block<'a>>,
    pub labels: &'a Labels,
    /// The folder that its pictures are in.
    pub folder: &'a Path,
}

/// The page, with its styles, fonts and pictures inside it.
pub fn page(sheet: &ProofSheet, theme: &Theme) -> Outcome<String> {
    // Like an EPUB, it must name the pictures that it needs, and can link to no page of the site.
    let (mut pagination, typeset) = (Pagination::of(&[], &[]), Typeset::default());
    pagination.outside = OutsideLinks::Published(None);
    let address = PageAddress { pagination: &pagination, medium: Medium::Epub, page: "" };
    let mut writer = PageWriter::new(address, &typeset, sheet.labels);

    let mut body = writer.write(&sheet.blocks);
    for (path, name) in writer.into_needs().images {
        let bytes = read_bytes(&sheet.folder.join(&path), &path, MAX_IMAGE_BYTES)?;
        body = body.replace(
            &format!("src=\"{name}\""),
            &format!("src=\"{}\"", data_address(&name, &bytes)),
        );
    }

    let (title, summary, style) = (escape(&sheet.title), escape(&sheet.summary), style(theme));
    Ok(format!(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width\">\n<title>{title}</title>\n\
         <style>\n{style}\n{OWN_STYLE}\n</style>\n\
         <main>\n<h1>{title}</h1>\n<p>{summary}</p>\n{body}</main>\n</html>\n"
    ))
}

fn style(theme: &Theme) -> String {
    let sheets = ["style.css", "figures.css", "theme.css"]
        .into_iter()
        .filter_map(|name| theme.files.get(name));
    let mut style: String = sheets.map(|bytes| String::from_utf8_lossy(bytes)).collect();

    for (name, bytes) in theme.files.iter().filter(|(name, _)| name.ends_with(".woff2")) {
        style = style.replace(&format!("\"{name}\""), &data_address(name, bytes));
    }
    style.replace("</", "<\\/")
}

fn data_address(name: &str, bytes: &[u8]) -> String {
    format!("data:{};base64,{}", media_type(name), BASE64_STANDARD.encode(bytes))
}
