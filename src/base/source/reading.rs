//! From a file on disk to a source, whatever its encoding and its line ends.

use super::places::{Source, Span};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

/// The largest chapter, data file or settings file.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// Reads a regular file no larger than `limit`. Messages call it `shown`.
pub fn read_bytes(file: &Path, shown: &str, limit: u64) -> Outcome<Vec<u8>> {
    let failed = |error| Diagnostic::error(format!("cannot read `{shown}`: {error}"));

    let metadata = std::fs::metadata(file).map_err(failed)?;
    if !metadata.is_file() {
        bail!("`{shown}` is not a file");
    }
    if metadata.len() > limit {
        let message = format!("`{shown}` is larger than the limit of {} MiB", limit >> 20);
        return Err(Diagnostic::error(message).in_file(shown));
    }

    // Its length is known, which `fs::read` would ask for again.
    let mut bytes = Vec::with_capacity(metadata.len() as usize + 1);
    File::open(file).and_then(|file| file.take(limit).read_to_end(&mut bytes)).map_err(failed)?;
    Ok(bytes)
}

impl Source {
    /// Reads and decodes a file. Messages call it `shown`.
    pub fn read(file: &Path, shown: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Arc<Self>> {
        Self::decode(read_bytes(file, shown, MAX_FILE_BYTES)?, shown, warnings)
    }

    /// Turns bytes into text. If their encoding has to be guessed, a warning says so.
    pub fn decode(
        bytes: Vec<u8>,
        shown: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Outcome<Arc<Self>> {
        let evident = evident_encoding(&bytes);
        let encoding = evident.unwrap_or_else(|| guess_encoding(&bytes));
        let name = encoding.name();

        let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let source = Self::new(shown, with_plain_line_ends(text));

        if damaged || source.text.contains('\0') {
            return Err(Diagnostic::error(format!("this file is not {name} text"))
                .at(first_of(&source.text, |c| matches!(c, '\0' | '\u{fffd}')))
                .help("save it as UTF-8 text")
                .within(&source));
        }
        if evident.is_none() {
            let message = format!("this file is not UTF-8; its encoding is guessed to be {name}");
            let warning = Diagnostic::warning(message)
                .at(first_of(&source.text, |c| !c.is_ascii()))
                .help("save it as UTF-8");
            warnings.push(warning.within(&source));
        }
        Ok(source)
    }
}

/// The place of the first such character, or else the start of the text.
fn first_of(text: &str, wanted: fn(char) -> bool) -> Span {
    text.find(wanted).map_or(0..0, |start| start..start + 1)
}

fn with_plain_line_ends(text: &str) -> String {
    if !text.contains('\r') {
        return text.into();
    }
    text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
}

/// Trusts a byte order mark, then the zero bytes of UTF-16, then valid UTF-8.
fn evident_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    if let Some((encoding, _)) = Encoding::for_bom(bytes) {
        return Some(encoding);
    }
    unmarked_utf16(bytes).or_else(|| std::str::from_utf8(bytes).is_ok().then_some(UTF_8))
}

/// In UTF-16, every other byte of ASCII text is zero.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    memchr::memchr(0, sample)?;

    let zeros =
        |from: usize| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));

    let are_many = even.max(odd) * 40 > sample.len();
    let are_on_one_side = even.max(odd) > 4 * even.min(odd);
    (are_many && are_on_one_side).then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    const SAMPLE_BYTES: usize = 1 << 18;

    // A few lone accents among ASCII tell a detector too little, and are nearly always Western.
    let are_lone = !bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()));
    if are_lone && bytes.iter().filter(|byte| !byte.is_ascii()).count() < 20 {
        return WINDOWS_1252;
    }

    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(SAMPLE_BYTES)], bytes.len() <= SAMPLE_BYTES);
    detector.guess(None, Utf8Detection::Deny)
}
