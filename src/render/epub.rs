//! EPUB 3: one XHTML document for each section, with its SVG and MathML inline.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::read_bytes;
use crate::base::text::{self, escape, put};
use crate::render::html::site::Press;
use crate::render::html::{Medium, Presentation};
use std::io::{Cursor, Write};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

const CONTAINER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<container version="1.0" xmlns="urn:oasis:names:tc:opendocument:xmlns:container">
<rootfiles><rootfile full-path="book/package.opf" media-type="application/oebps-package+xml"/></rootfiles>
</container>
"#;
const VOID_ELEMENTS: [&str; 9] =
    ["br", "hr", "img", "input", "col", "source", "track", "wbr", "area"];
const MAX_IMAGE_BYTES: u64 = 256 << 20;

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

/// EPUB has MathML 3, in which only `mstyle` takes the attributes that browsers allow on any element.
fn for_mathml3(piece: &str, name: &str) -> String {
    let (text, tag) = piece.split_at(
        piece
            .rfind('<')
            .filter(|_| name.starts_with('m') && name != "mstyle")
            .unwrap_or(piece.len()),
    );
    let without = |tag: String, attribute: &str| match tag.split_once(attribute) {
        Some((before, rest)) => {
            format!("{before}{}", rest.split_once('"').map_or("", |(_, after)| after))
        }
        None => tag,
    };
    text.to_string()
        + &[" scriptlevel=\"", " displaystyle=\""].into_iter().fold(tag.into(), without)
}

/// Closes the empty elements, and spells out the entities, that authors' own HTML may have.
fn as_xml(html: &str) -> String {
    let mut xml = String::with_capacity(html.len());
    for piece in html.split_inclusive('>') {
        let name = piece
            .rsplit_once('<')
            .and_then(|(_, tag)| tag.split([' ', '\n', '>']).next())
            .unwrap_or("");
        let piece = &*for_mathml3(piece, name);
        match piece
            .strip_suffix('>')
            .filter(|open| VOID_ELEMENTS.contains(&name) && !open.ends_with('/'))
        {
            Some(open) => put!(xml, "{open}/>"),
            None => xml.push_str(piece),
        }
    }
    let entity = |(k, piece): (usize, &str)| match piece
        .split_once(';')
        .filter(|(name, _)| name.len() < 32 && !name.contains([' ', '<']))
    {
        _ if k == 0 => piece.into(),
        Some(("amp" | "lt" | "gt" | "quot", _)) => format!("&{piece}"),
        Some((name, rest)) => {
            format!("{}{rest}", escape(&text::decode_entities(&format!("&{name};"))))
        }
        None => format!("&amp;{piece}"),
    };
    xml.split('&')
        .enumerate()
        .map(entity)
        .collect::<String>()
        .replace("<svg class=", "<svg xmlns=\"http://www.w3.org/2000/svg\" class=")
        .replace("<math>", "<math xmlns=\"http://www.w3.org/1998/Math/MathML\">")
        .replace("<math display=", "<math xmlns=\"http://www.w3.org/1998/Math/MathML\" display=")
}

fn document(title: &str, language: &str, body: &str) -> String {
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE html>\n\
         <html xmlns=\"http://www.w3.org/1999/xhtml\" xmlns:epub=\"http://www.idpf.org/2007/ops\" lang=\"{language}\" xml:lang=\"{language}\">\n\
         <head><meta charset=\"utf-8\"/><title>{}</title><link rel=\"stylesheet\" href=\"epub.css\"/></head>\n<body>\n{}</body>\n</html>\n",
        escape(title),
        as_xml(body)
    )
}

/// `date` is the day that the book last changed, which the format requires.
pub fn write(presentation: &Presentation, press: &Press, date: &str) -> Outcome<Vec<u8>> {
    let manuscript = &presentation.book.manuscript;
    let (settings, title) = (&manuscript.settings, Press::title_of(presentation));
    // Each file's name, bytes and properties.
    let mut files: Vec<(String, Vec<u8>, String)> = Vec::new();
    let (mut contents, mut spine) =
        (String::new(), String::from("<itemref idref=\"contents.xhtml\"/>\n"));
    for index in 0..presentation.pages.len() {
        let (section, html) = press.article(index, Medium::Epub)?;
        let (name, xml) =
            (format!("p{}.xhtml", index + 1), document(&section.title, settings.language(), &html));
        if let Err(error) = roxmltree::Document::parse_with_options(
            &xml,
            roxmltree::ParsingOptions { allow_dtd: true, ..Default::default() },
        ) {
            let error = Diagnostic::error(format!(
                "the HTML in this chapter is not well formed, as an EPUB needs: {error}"
            ))
            .help("close every tag, and quote every attribute");
            return Err(manuscript
                .chapters
                .get(index)
                .map(|chapter| &chapter.source)
                .into_iter()
                .fold(error, Diagnostic::within));
        }
        put!(contents, "<li><a href=\"{name}\">{}</a></li>\n", escape(&section.title));
        put!(spine, "<itemref idref=\"{name}\"/>\n");
        let features = [("<svg", "svg"), ("<math", "mathml"), ("<script", "scripted")]
            .into_iter()
            .filter(|(tag, _)| xml.contains(tag));
        let properties = features.map(|(_, property)| property).collect::<Vec<_>>().join(" ");
        files.push((name, xml.into_bytes(), properties));
    }
    let navigation = format!(
        "<h1>{}</h1>\n<nav epub:type=\"toc\"><h2>{}</h2><ol>\n{contents}</ol></nav>\n",
        escape(title),
        escape(settings.labels.get("contents"))
    );
    files.push((
        "contents.xhtml".into(),
        document(title, settings.language(), &navigation).into_bytes(),
        "nav".into(),
    ));
    for (name, bytes) in press.theme.files.iter().filter(|(name, _)| {
        *name == "epub.css" || *name == "fonts/stix-math.woff2" || *name == "fonts/OFL.txt"
    }) {
        files.push((name.clone(), bytes.to_vec(), String::new()));
    }
    for (path, name) in presentation.embedded.lock().map(|all| all.clone()).unwrap_or_default() {
        files.push((
            name,
            read_bytes(&manuscript.files.path(&path), &path, MAX_IMAGE_BYTES)?,
            String::new(),
        ));
    }
    let mut package = format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<package xmlns=\"http://www.idpf.org/2007/opf\" version=\"3.0\" unique-identifier=\"id\">\n\
         <metadata xmlns:dc=\"http://purl.org/dc/elements/1.1/\">\n<dc:identifier id=\"id\">{}</dc:identifier>\n<dc:title>{}</dc:title>\n\
         <dc:language>{}</dc:language>\n<meta property=\"dcterms:modified\">{date}T00:00:00Z</meta>\n",
        escape(
            &settings
                .base_url()
                .unwrap_or_else(|| format!("quadrille-{:x}", text::fingerprint(title.as_bytes())))
        ),
        escape(title),
        settings.language()
    );
    settings
        .authors
        .0
        .iter()
        .for_each(|author| put!(package, "<dc:creator>{}</dc:creator>\n", escape(author)));
    package.push_str("</metadata>\n<manifest>\n");
    for (name, _, properties) in &files {
        let properties = if properties.is_empty() {
            String::new()
        } else {
            format!(" properties=\"{properties}\"")
        };
        put!(
            package,
            "<item id=\"{}\" href=\"{name}\" media-type=\"{}\"{properties}/>\n",
            name.replace('/', "-"),
            media_type(name)
        );
    }
    put!(package, "</manifest>\n<spine>\n{spine}</spine>\n</package>\n");
    let inner = files.iter().map(|(name, bytes, _)| (format!("book/{name}"), &bytes[..]));
    let outer = [
        ("mimetype", "application/epub+zip"),
        ("META-INF/container.xml", CONTAINER),
        ("book/package.opf", &package),
    ];
    archive(outer.into_iter().map(|(name, text)| (name.into(), text.as_bytes())).chain(inner))
        .map_err(|error| Diagnostic::error(format!("cannot pack the EPUB: {error}")))
}

fn archive<'a>(files: impl Iterator<Item = (String, &'a [u8])>) -> zip::result::ZipResult<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in files {
        // Readers find the type at a fixed offset, so it comes first and is not compressed.
        let method = if name == "mimetype" {
            CompressionMethod::Stored
        } else {
            CompressionMethod::Deflated
        };
        zip.start_file(name, SimpleFileOptions::DEFAULT.compression_method(method))?;
        zip.write_all(bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}
