//! The files of pictures: drawings as PDF, and the author's images.

use super::labels::UniqueNames;
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::paths;
use crate::base::source::read_bytes;
use crate::render::epub::MAX_IMAGE_BYTES;
use crate::render::{Site, SiteFile};
use crate::scene::pdf;
use rayon::prelude::*;
use std::collections::HashMap;
use std::path::Path;

/// The points that a unit of a drawing takes. Its digits are then a little smaller than the text's.
pub const POINTS_PER_UNIT: f32 = 0.5;
/// The same for a pixel of the author's own SVG.
const POINTS_PER_PIXEL: f32 = 0.75;

/// The pictures that a volume has asked for.
#[derive(Default)]
pub struct PictureFiles {
    names: UniqueNames,
    /// The path of each drawing, and its SVG.
    drawings: Vec<(String, String)>,
    /// The path of each image, by its path in `content/`.
    images: HashMap<String, String>,
}

impl PictureFiles {
    /// Asks for a drawing, and gives its path without the ending.
    pub fn drawing(&mut self, name: &str, svg: &str) -> String {
        let path = format!("figures/{}", paths::portable(&self.names.give(name)));
        let svg = svg.replacen("<svg", "<svg xmlns=\"http://www.w3.org/2000/svg\"", 1);
        self.drawings.push((format!("{path}.pdf"), svg));
        path
    }

    /// Asks for an image, and gives its path, unless pdflatex cannot show such a file.
    pub fn image(&mut self, source: &str) -> Option<String> {
        let (stem, ending) = source.rsplit_once('.')?;
        let ending = match ending.to_lowercase().as_str() {
            "png" => "png",
            "jpg" | "jpeg" => "jpg",
            "svg" | "pdf" => "pdf",
            _ => return None,
        };

        let name = stem.rsplit('/').next().unwrap_or(stem);
        let path = || format!("figures/{}.{ending}", paths::portable(&self.names.give(name)));
        Some(self.images.entry(source.into()).or_insert_with(path).clone())
    }

    /// Makes them all. `folder` holds the author's files.
    pub fn finish(self, folder: &Path, warnings: &mut Vec<Diagnostic>) -> Outcome<Site<'static>> {
        let mut files = Site::new();
        let mut vectors: Vec<_> =
            self.drawings.into_iter().map(|(path, svg)| (path, svg, POINTS_PER_UNIT)).collect();

        for (source, path) in self.images {
            let file = folder.join(&source);
            if source.to_lowercase().ends_with(".svg") {
                let bytes = read_bytes(&file, &source, MAX_IMAGE_BYTES)?;
                vectors.push((path, String::from_utf8_lossy(&bytes).into(), POINTS_PER_PIXEL));
            } else {
                files.insert(path, SiteFile::File(file));
            }
        }

        let convert = |(path, svg, scale): (String, String, f32)| {
            let picture = pdf::from_svg(&svg, scale);
            Ok((picture.map_err(|error| error.note(format!("it was to be `{path}`")))?, path))
        };
        for (picture, path) in vectors.into_par_iter().map(convert).collect::<Outcome<Vec<_>>>()? {
            if picture.is_partial {
                let warning = Diagnostic::warning(format!("`{path}` lacks part of its picture"))
                    .note(
                        "it has no gradients, transparency or images, and only the bundled fonts",
                    );
                warnings.push(warning.help("look at it, and replace it if need be"));
            }
            files.insert(path, SiteFile::Bytes(picture.bytes.into()));
        }
        Ok(files)
    }
}
