//! Compares a file, as it is made, with the one that it would replace, and writes only a change.

use crate::base::diagnostic::Outcome;
use crate::render::SiteFile;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, Write};
use std::path::Path;

const BUFFER_BYTES: usize = 1 << 16;

/// Writes some content to `staged`, unless the `old` file has just that. Tells whether it did. The
/// outer error is the content's own, and the inner one the system's.
pub fn stage(content: &SiteFile, old: Option<File>, staged: &Path) -> Outcome<io::Result<bool>> {
    let old = old.map(|file| BufReader::with_capacity(BUFFER_BYTES, file));
    let mut writer = ChangeWriter { old, agreed: 0, staged, new: None };

    let mut written = Ok(());
    match content {
        SiteFile::Bytes(bytes) => written = writer.write_all(bytes),
        SiteFile::File(source) => written = copy(source, &mut writer),
        SiteFile::Deferred(pour) => pour(&mut |piece| {
            if written.is_ok() {
                written = writer.write_all(piece.as_bytes());
            }
        })?,
    }
    Ok(written.and_then(|()| writer.finish()))
}

fn copy(source: &Path, writer: &mut ChangeWriter) -> io::Result<()> {
    io::copy(&mut BufReader::with_capacity(BUFFER_BYTES, File::open(source)?), writer).map(drop)
}

struct ChangeWriter<'a> {
    /// For as long as all that has been given agrees with it.
    old: Option<BufReader<File>>,
    /// How many bytes that has been.
    agreed: u64,
    staged: &'a Path,
    new: Option<File>,
}

impl ChangeWriter<'_> {
    /// The staged file, which starts with all that agreed.
    fn new_file(&mut self) -> io::Result<&mut File> {
        let file = match self.new.take() {
            Some(file) => file,
            None => File::create(self.staged)?,
        };
        let file = self.new.insert(file);

        if let Some(mut old) = self.old.take() {
            old.rewind()?;
            io::copy(&mut old.take(self.agreed), file)?;
        }
        Ok(file)
    }

    fn finish(mut self) -> io::Result<bool> {
        if self.old.as_mut().is_some_and(|old| old.fill_buf().is_ok_and(<[u8]>::is_empty)) {
            return Ok(false);
        }
        self.new_file().map(|_| true)
    }
}

impl Write for ChangeWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if let Some(old) = &mut self.old
            && let Ok(next @ [_, ..]) = old.fill_buf()
            && let length = next.len().min(bytes.len())
            && next[..length] == bytes[..length]
        {
            old.consume(length);
            self.agreed += length as u64;
            return Ok(length);
        }
        self.new_file()?.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(21), ..Default::default() })]

        #[test]
        fn a_file_is_staged_whole_just_when_it_differs(
            old in "[ab]{0,4}",
            pieces in proptest::collection::vec("[ab]{0,2}", 0..4),
            is_long: bool,
        ) {
            let start = "a".repeat(if is_long { BUFFER_BYTES - 2 } else { 0 });
            let (old, new) = (start.clone() + &old, start.clone() + &pieces.concat());

            let folder = tempfile::tempdir().unwrap();
            let [target, staged] = ["old", "new"].map(|name| folder.path().join(name));
            std::fs::write(&target, &old).unwrap();

            let content = SiteFile::poured(|spout| {
                spout(&start);
                pieces.iter().for_each(|piece| spout(piece));
                Ok(())
            });
            let is_staged = stage(&content, File::open(&target).ok(), &staged).unwrap().unwrap();
            prop_assert_eq!(is_staged, old != new);
            prop_assert_eq!(std::fs::read_to_string(&staged).ok(), is_staged.then_some(new));
        }
    }
}
