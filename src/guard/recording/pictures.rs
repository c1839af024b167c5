//! The fingerprints of pictures, and the copies that let an erratum show one that is gone.

use super::words;
use crate::base::diagnostic::Outcome;
use crate::base::{storage, text};
use crate::book::files::{Files, KEPT_PICTURES};
use crate::guard::format2::{RecordedPicture, TextPiece, Thing};

/// Carriage returns do not count, since version control may add them to an SVG.
pub fn fingerprint(files: &Files, path: &str) -> String {
    let mut bytes = std::fs::read(files.path(path)).unwrap_or_default();
    bytes.retain(|&byte| byte != b'\r');
    format!("{:016x}", text::fingerprint(&bytes))
}

/// Every picture that a thing shows.
pub fn in_thing(thing: &Thing) -> Vec<&RecordedPicture> {
    let pictures = words::pieces(thing.lines()).into_iter().filter_map(|piece| match piece {
        TextPiece::Picture(picture) => Some(picture),
        _ => None,
    });
    pictures.collect()
}

/// The path of a picture's copy, from `content/`.
fn copy_path(picture: &RecordedPicture) -> Option<String> {
    let is_plain = |part: &&str| part.chars().all(|c| c.is_ascii_alphanumeric());
    let name = picture.fingerprint.as_deref().filter(is_plain)?;

    let ending = picture.source.rsplit_once('.').map(|(_, ending)| ending).filter(is_plain);
    Some(format!("{KEPT_PICTURES}{name}.{}", ending.unwrap_or("bin").to_ascii_lowercase()))
}

/// The picture's own file, if that still is what was recorded.
fn unchanged_file<'a>(files: &'a Files, picture: &RecordedPicture) -> Option<&'a str> {
    let path = files.assets.get(&picture.source)?;
    (picture.fingerprint == Some(fingerprint(files, path))).then_some(path)
}

/// A file that shows a picture as it was: its own, or else its copy.
pub fn file_of<'a>(files: &'a Files, picture: &RecordedPicture) -> Option<&'a str> {
    let copy = || files.kept_pictures.get(&copy_path(picture)?).map(String::as_str);
    unchanged_file(files, picture).or_else(copy)
}

/// Copies each picture of some things that has no copy yet.
pub fn keep<'a>(files: &Files, things: impl Iterator<Item = &'a Thing>) -> Outcome<()> {
    for picture in things.flat_map(in_thing) {
        if let Some(copy) = copy_path(picture).map(|copy| files.path(&copy))
            && !copy.exists()
            && let Some(own) = unchanged_file(files, picture).map(|own| files.path(own))
        {
            let bytes =
                std::fs::read(&own).map_err(|error| storage::failed("read", &own, &error))?;
            storage::create(&copy, &bytes)?;
        }
    }
    Ok(())
}
