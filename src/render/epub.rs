//! EPUB 3: one XHTML document for each page, with its SVG and MathML inline.

use super::html::{Medium, PageNeeds, epub_page};
use super::renderer::Renderer;
use super::theme::Templates;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::read_bytes;
use crate::base::text::{self, escape, put};
use crate::document::Document;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
const CONTAINER: &str = "<container version=\"1.0\" \
    xmlns=\"urn:oasis:names:tc:opendocument:xmlns:container\">\n\
    <rootfiles><rootfile full-path=\"book/package.opf\" \
    media-type=\"application/oebps-package+xml\"/></rootfiles>\n\
    </container>\n";
const CONTENTS: &str = "contents.xhtml";
/// The files of the theme that an EPUB holds.
const THEME_FILES: [&str; 4] =
    ["epub.css", "fonts/OFL.txt", "fonts/stix-math.woff2", "fonts/stix-variants.woff2"];
/// The largest picture that is put inside another file.
pub(super) const MAX_IMAGE_BYTES: u64 = 256 << 20;

/// The media type of a file, by the ending of its name.
pub fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next().unwrap_or("").to_ascii_lowercase().as_str() {
        "html" => "text/html; charset=utf-8",
        "xhtml" => "application/xhtml+xml",
        "css" => "text/css",
        "js" => "text/javascript; charset=utf-8",
        "svg" => "image/svg+xml",
        "png" => "image/png",
        "jpg" | "jpeg" => "image/jpeg",
        "gif" => "image/gif",
        "webp" => "image/webp",
        "woff2" => "font/woff2",
        "pdf" => "application/pdf",
        "txt" | "csv" => "text/plain",
        _ => "application/octet-stream",
    }
}

/// A file that the manifest lists.
struct PackedFile {
    name: String,
    bytes: Vec<u8>,
    /// What a reader must support, or know, to use it.
    properties: String,
}

impl PackedFile {
    fn plain(name: &str, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), bytes, properties: String::new() }
    }
}

/// The whole archive. `date` is the day that the book last changed, which the format requires.
pub fn write(renderer: &Renderer, date: &str) -> Outcome<Vec<u8>> {
    let templates = renderer.theme.templates.for_xml()?;
    let mut files = Vec::new();
    let mut images = BTreeMap::new();

    for index in 0..renderer.pages.len() {
        let (xhtml, mut needs) = page(renderer, &templates, index)?;
        images.append(&mut needs.images);
        let properties = properties(&needs);
        files.push(PackedFile {
            properties,
            ..PackedFile::plain(&epub_page(index + 1), xhtml.into())
        });
    }

    let contents = PackedFile::plain(CONTENTS, navigation(renderer).into());
    files.push(PackedFile { properties: "nav".into(), ..contents });

    for name in THEME_FILES {
        if let Some(bytes) = renderer.theme.files.get(name) {
            files.push(PackedFile::plain(name, bytes.to_vec()));
        }
    }
    for (path, name) in images {
        let bytes = read_bytes(&renderer.document.folder.join(&path), &path, MAX_IMAGE_BYTES)?;
        files.push(PackedFile::plain(&name, bytes));
    }

    archive(&package(renderer, &files, date), &files)
        .map_err(|error| Diagnostic::error(format!("cannot pack the EPUB: {error}")))
}

fn page(renderer: &Renderer, templates: &Templates, index: usize) -> Outcome<(String, PageNeeds)> {
    let (written, mut needs) = renderer.write_at(index, Medium::Epub);
    needs.note_html(templates.source("article.html"));

    let article = templates.render("article.html", &renderer.variables.of_article(&written))?;
    let xhtml = xhtml(&written.page.title, renderer.document.language, &article);

    match (validate(&xhtml), written.page.source) {
        (Ok(()), _) => Ok((xhtml, needs)),
        (Err(error), Some(source)) => Err(error.within(source)),
        (Err(error), None) => Err(error),
    }
}

/// An author's raw HTML may be far from XML.
fn validate(xhtml: &str) -> Outcome<()> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() };
    let Err(error) = roxmltree::Document::parse_with_options(xhtml, options) else { return Ok(()) };

    let message = format!("the HTML in this chapter is not well formed, as an EPUB needs: {error}");
    Err(Diagnostic::error(message).help("close every tag, and quote every attribute"))
}

fn properties(needs: &PageNeeds) -> String {
    let all = [("svg", needs.svg), ("mathml", needs.mathml), ("scripted", needs.scripts)];
    let needed = all.into_iter().filter(|(_, is_needed)| *is_needed);
    needed.map(|(property, _)| property).collect::<Vec<_>>().join(" ")
}

fn xhtml(title: &str, language: &str, body: &str) -> String {
    format!(
        "{DECLARATION}<!DOCTYPE html>\n\
         <html xmlns=\"http://www.w3.org/1999/xhtml\" xmlns:epub=\"http://www.idpf.org/2007/ops\" \
         lang=\"{language}\" xml:lang=\"{language}\">\n\
         <head><meta charset=\"utf-8\"/><title>{}</title>\
         <link rel=\"stylesheet\" href=\"epub.css\"/></head>\n\
         <body>\n{body}</body>\n</html>\n",
        escape(title),
    )
}

fn navigation(renderer: &Renderer) -> String {
    let Document { title, language, labels, .. } = renderer.document;

    let mut body = format!("<h1>{}</h1>\n", escape(title));
    put!(body, "<nav epub:type=\"toc\"><h2>{}</h2><ol>\n", escape(labels.get("contents")));
    for (page, position) in renderer.pages.iter().zip(1..) {
        put!(body, "<li><a href=\"{}\">{}</a></li>\n", epub_page(position), escape(&page.title));
    }
    body.push_str("</ol></nav>\n");

    xhtml(title, language, &body)
}

fn package(renderer: &Renderer, files: &[PackedFile], date: &str) -> String {
    let mut xml = format!(
        "{DECLARATION}<package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" \
         unique-identifier=\"id\">\n{}",
        metadata(renderer.document, date)
    );

    xml.push_str("<manifest>\n");
    for PackedFile { name, properties, .. } in files {
        let id = name.replace('/', "-");
        put!(xml, "<item id=\"{id}\" href=\"{name}\" media-type=\"{}\"", media_type(name));
        if !properties.is_empty() {
            put!(xml, " properties=\"{properties}\"");
        }
        xml.push_str("/>\n");
    }

    put!(xml, "</manifest>\n<spine>\n<itemref idref=\"{CONTENTS}\"/>\n");
    for position in 1..=renderer.pages.len() {
        put!(xml, "<itemref idref=\"{}\"/>\n", epub_page(position));
    }
    xml + "</spine>\n</package>\n"
}

fn metadata(document: &Document, date: &str) -> String {
    let identifier = match &document.base_url {
        Some(url) => url.clone(),
        None => format!("quadrille-{:x}", text::fingerprint(document.title.as_bytes())),
    };

    let mut xml = String::from("<metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n");
    put!(xml, "<dc:identifier id=\"id\">{}</dc:identifier>\n", escape(&identifier));
    put!(xml, "<dc:title>{}</dc:title>\n", escape(document.title));
    put!(xml, "<dc:language>{}</dc:language>\n", document.language);
    put!(xml, "<meta property=\"dcterms:modified\">{date}T00:00:00Z</meta>\n");
    for author in document.authors {
        put!(xml, "<dc:creator>{}</dc:creator>\n", escape(author));
    }
    xml + "</metadata>\n"
}

fn archive(package: &str, files: &[PackedFile]) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let mut add = |name: &str, bytes: &[u8], method| -> zip::result::ZipResult<()> {
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        Ok(zip.write_all(bytes)?)
    };

    // Readers find the type at a fixed offset, so it comes first and is not compressed.
    add("mimetype", b"application/epub+zip", CompressionMethod::Stored)?;

    let container = format!("{DECLARATION}{CONTAINER}");
    add("META-INF/container.xml", container.as_bytes(), CompressionMethod::Deflated)?;
    add("book/package.opf", package.as_bytes(), CompressionMethod::Deflated)?;
    for file in files {
        add(&format!("book/{}", file.name), &file.bytes, CompressionMethod::Deflated)?;
    }
    Ok(zip.finish()?.into_inner())
}
