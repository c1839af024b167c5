//! EPUB 3: one XHTML document for each page, with its SVG and MathML inline.

use super::html::{Medium, OutsideLinks, epub_page};
use super::renderer::{PageRun, Renderer};
use super::xhtml::Xhtml;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::read_bytes;
use crate::base::text::{self, escape, put};
use crate::document::{Document, Volume};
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
/// An EPUB must say when it last changed. The clock would make builds differ, so a book with no
/// dates gets this.
const UNDATED: &str = "2000-01-01";
const CONTENTS: &str = "contents.xhtml";
/// The files of the theme that an EPUB holds.
const THEME_FILES: [&str; 4] =
    ["epub.css", "fonts/OFL.txt", "fonts/stix-math.woff2", "fonts/stix-variants.woff2"];
/// The largest picture that is put inside another file.
pub const MAX_IMAGE_BYTES: u64 = 256 << 20;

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

/// The whole archive.
pub fn write(renderer: &Renderer, volume: &Volume) -> Outcome<Vec<u8>> {
    let document = renderer.document;
    let mut run = PageRun::of_volume(document, volume, Medium::Epub);
    run.pagination.outside = OutsideLinks::Published(document.public_address());

    let mut files = Vec::new();
    let mut images = BTreeMap::new();
    let mut lacks_alt_text = false;
    for index in 0..run.pages.len() {
        let (written, mut needs) = renderer.write_at(&run, index);
        images.append(&mut needs.images);

        let variables = renderer.variables.of_article(&written);
        let body = Xhtml::of(&renderer.fill("article.html", &variables)?);
        lacks_alt_text |= body.lacks_alt_text;

        let page = xhtml(&written.page.title, document.language, &body.markup);
        let properties = Vec::from_iter(body.properties).join(" ");
        files.push(PackedFile {
            properties,
            ..PackedFile::plain(&epub_page(index + 1), page.into())
        });
    }

    let has_mathml = files.iter().any(|file| file.properties.contains("mathml"));
    let metadata = metadata(document, volume, &accessibility(has_mathml, lacks_alt_text));
    let contents = PackedFile::plain(CONTENTS, navigation(document, volume).into());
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

    archive(&package(&metadata, &files, run.pages.len()), &files)
        .map_err(|error| Diagnostic::error(format!("cannot pack the EPUB: {error}")))
}

fn xhtml(title: &str, language: &str, body: &str) -> String {
    format!(
        "{DECLARATION}<!DOCTYPE html>\n\
         <html xmlns=\"http://www.w3.org/1999/xhtml\" xmlns:epub=\"http://www.idpf.org/2007/ops\" \
         xmlns:xlink=\"http://www.w3.org/1999/xlink\" \
         lang=\"{language}\" xml:lang=\"{language}\">\n\
         <head><meta charset=\"utf-8\"/><title>{}</title>\
         <link rel=\"stylesheet\" href=\"epub.css\"/></head>\n\
         <body>\n{body}</body>\n</html>\n",
        escape(title),
    )
}

fn navigation(Document { language, labels, .. }: &Document, volume: &Volume) -> String {
    let title = volume.title();

    let mut body = format!("<h1>{}</h1>\n", escape(title));
    put!(
        body,
        "<nav epub:type=\"toc\" role=\"doc-toc\"><h2>{}</h2><ol>\n",
        escape(labels.get("contents"))
    );
    for (page, position) in volume.pages().iter().zip(1..) {
        put!(body, "<li><a href=\"{}\">{}</a></li>\n", epub_page(position), escape(&page.title));
    }
    body.push_str("</ol></nav>\n");

    xhtml(title, language, &body)
}

fn package(metadata: &str, files: &[PackedFile], pages: usize) -> String {
    let mut xml = format!(
        "{DECLARATION}<package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" \
         unique-identifier=\"id\">\n{metadata}"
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
    for position in 1..=pages {
        put!(xml, "<itemref idref=\"{}\"/>\n", epub_page(position));
    }
    xml + "</spine>\n</package>\n"
}

/// What the book offers to readers who cannot see it, in the words of schema.org.
fn accessibility(has_mathml: bool, lacks_alt_text: bool) -> String {
    let mut facts = vec![
        ("accessMode", "textual"),
        ("accessMode", "visual"),
        ("accessModeSufficient", "textual,visual"),
        ("accessibilityFeature", "tableOfContents"),
        ("accessibilityFeature", "structuralNavigation"),
        ("accessibilityHazard", "unknown"),
    ];
    facts.extend(has_mathml.then_some(("accessibilityFeature", "MathML")));
    if !lacks_alt_text {
        facts.extend([
            ("accessibilityFeature", "alternativeText"),
            ("accessModeSufficient", "textual"),
        ]);
    }
    facts.push((
        "accessibilitySummary",
        "Each computed figure is described in words made from its data.",
    ));

    let meta = |(key, value)| format!("<meta property=\"schema:{key}\">{value}</meta>\n");
    facts.into_iter().map(meta).collect()
}

fn metadata(document: &Document, volume: &Volume, accessibility: &str) -> String {
    let date = document.last_change.as_deref().unwrap_or(UNDATED);
    let chapter = volume.is_offprint().then(|| &document.chapters[volume.chapters.start]);
    let identifier = match &document.base_url {
        Some(url) => format!("{url}{}", chapter.map_or("", |own| own.path)),
        None => format!("quadrille-{:x}", text::fingerprint(volume.title().as_bytes())),
    };
    let authors = chapter.map(|own| own.byline.authors).filter(|own| !own.is_empty());

    let mut xml = String::from("<metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n");
    put!(xml, "<dc:identifier id=\"id\">{}</dc:identifier>\n", escape(&identifier));
    put!(xml, "<dc:title>{}</dc:title>\n", escape(volume.title()));
    put!(xml, "<dc:language>{}</dc:language>\n", document.language);
    put!(xml, "<meta property=\"dcterms:modified\">{date}T00:00:00Z</meta>\n");
    for author in authors.unwrap_or(document.authors) {
        put!(xml, "<dc:creator>{}</dc:creator>\n", escape(author));
    }
    xml + accessibility + "</metadata>\n"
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
