//! Authors' files as text: decoding, and places in them.

use crate::base::diagnostic::{Diagnostic, Outcome};
use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::path::Path;
use std::sync::{Arc, OnceLock};

/// The largest chapter, data file or settings file.
pub const MAX_FILE_BYTES: u64 = 16 << 20;

/// Byte offsets into a source's text.
pub type Span = std::ops::Range<usize>;

#[derive(Debug)]
pub struct Source {
    /// As messages show it: from the book's folder, with forward slashes.
    pub path: String,
    /// Lines end in `\n`, however the file was saved.
    pub text: String,
    line_starts: OnceLock<Vec<usize>>,
}

/// Reads a regular file no larger than `limit`.
pub fn read_bytes(file: &Path, shown: &str, limit: u64) -> Outcome<Vec<u8>> {
    let failed = |error| Diagnostic::error(format!("cannot read `{shown}`: {error}"));
    let metadata = std::fs::metadata(file).map_err(failed)?;
    if !metadata.is_file() {
        return Err(Diagnostic::error(format!("`{shown}` is not a file")));
    }
    if metadata.len() > limit {
        return Err(Diagnostic::error(format!(
            "`{shown}` is larger than the limit of {} MiB",
            limit >> 20
        ))
        .in_file(shown));
    }
    std::fs::read(file).map_err(failed)
}

impl Source {
    pub fn new(path: impl Into<String>, text: impl Into<String>) -> Arc<Self> {
        Arc::new(Self { path: path.into(), text: text.into(), line_starts: OnceLock::new() })
    }

    pub fn read(file: &Path, shown: &str, warnings: &mut Vec<Diagnostic>) -> Outcome<Arc<Self>> {
        Self::decode(read_bytes(file, shown, MAX_FILE_BYTES)?, shown, warnings)
    }

    /// Trusts a byte order mark, then the zero bytes of UTF-16, then valid UTF-8. Anything else is a guess.
    pub fn decode(
        bytes: Vec<u8>,
        shown: &str,
        warnings: &mut Vec<Diagnostic>,
    ) -> Outcome<Arc<Self>> {
        let (encoding, guessed) =
            match Encoding::for_bom(&bytes).map(|bom| bom.0).or_else(|| utf16(&bytes)) {
                Some(encoding) => (encoding, false),
                None if std::str::from_utf8(&bytes).is_ok() => (UTF_8, false),
                None => (guess(&bytes), true),
            };
        let (text, damaged) = encoding.decode_with_bom_removal(&bytes);
        let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
        let text = if text.contains('\r') {
            text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
        } else {
            text.into()
        };
        let source = Self::new(shown, text);
        let at = |found: Option<usize>| found.map_or(0..0, |start| start..start + 1);
        if damaged || source.text.contains('\0') {
            return Err(Diagnostic::error(format!("this file is not {} text", encoding.name()))
                .at(at(source.text.find(['\0', '\u{fffd}'])))
                .help("save it as UTF-8 text")
                .within(&source));
        }
        if guessed {
            let message = format!(
                "this file is not UTF-8; its encoding is guessed to be {}",
                encoding.name()
            );
            let first = at(source.text.find(|c: char| !c.is_ascii()));
            warnings.push(
                Diagnostic::warning(message).at(first).help("save it as UTF-8").within(&source),
            );
        }
        Ok(source)
    }

    pub fn slice(&self, span: &Span) -> &str {
        self.text.get(span.clone()).unwrap_or("")
    }

    /// The line, from 1, that holds an offset, and that line's span without its end.
    pub fn line(&self, offset: usize) -> (usize, Span) {
        let starts = self.line_starts.get_or_init(|| {
            [0].into_iter().chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect()
        });
        let line = starts.partition_point(|&start| start <= offset);
        (line, starts[line - 1]..starts.get(line).map_or(self.text.len(), |next| next - 1))
    }

    /// Line and column, from 1. Columns count characters.
    pub fn position(&self, offset: usize) -> (usize, usize) {
        let offset = self.text.floor_char_boundary(offset);
        let (line, span) = self.line(offset);
        (line, self.text[span.start..offset].chars().count() + 1)
    }
}

fn utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(4096)];
    let zeros =
        |from: usize| sample.iter().skip(from).step_by(2).filter(|&&byte| byte == 0).count();
    let (even, odd) = (zeros(0), zeros(1));
    (even.max(odd) * 40 > sample.len() && even.max(odd) > 4 * even.min(odd))
        .then_some(if odd > even { UTF_16LE } else { UTF_16BE })
}

/// A few lone accents among ASCII tell a detector too little, and are nearly always Western.
fn guess(bytes: &[u8]) -> &'static Encoding {
    if !bytes.windows(3).any(|run| run.iter().all(|byte| !byte.is_ascii()))
        && bytes.iter().filter(|b| !b.is_ascii()).count() < 20
    {
        return WINDOWS_1252;
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(&bytes[..bytes.len().min(1 << 18)], bytes.len() <= 1 << 18);
    detector.guess(None, Utf8Detection::Deny)
}
