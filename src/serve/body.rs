//! The body of a reply, which is read only as fast as the browser takes it.

use hyper::body::{Body, Bytes, Frame, SizeHint};
use std::io::{self, Cursor, Read, Seek, SeekFrom};
use std::ops::RangeInclusive;
use std::path::Path;
use std::pin::Pin;
use std::task::{Context, Poll};

const CHUNK_BYTES: u64 = 64 << 10;

trait Seekable: Read + Seek + Send {}
impl<T: Read + Seek + Send> Seekable for T {}

/// A file, or some bytes in memory.
pub struct StreamedBody {
    content: Box<dyn Seekable>,
    /// How many bytes are still to be sent.
    pub length: u64,
}

impl StreamedBody {
    /// All of some bytes.
    pub fn of_bytes(bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = bytes.into();
        Self { length: bytes.len() as u64, content: Box::new(Cursor::new(bytes)) }
    }

    /// All of a file.
    pub fn of_file(path: &Path) -> io::Result<Self> {
        let file = std::fs::File::open(path)?;
        Ok(Self { length: file.metadata()?.len(), content: Box::new(file) })
    }

    /// Only some of it.
    pub fn part(mut self, range: &RangeInclusive<u64>) -> io::Result<Self> {
        self.content.seek(SeekFrom::Start(*range.start()))?;
        Ok(Self { length: range.end() - range.start() + 1, ..self })
    }

    fn next_chunk(&mut self) -> io::Result<Frame<Bytes>> {
        let mut chunk = vec![0; self.length.min(CHUNK_BYTES) as usize];
        self.content.read_exact(&mut chunk)?;
        self.length -= chunk.len() as u64;
        Ok(Frame::data(chunk.into()))
    }
}

impl Body for StreamedBody {
    type Data = Bytes;
    type Error = io::Error;

    // The files are the author's own, and so small a read holds up no other request for long.
    fn poll_frame(
        mut self: Pin<&mut Self>,
        _: &mut Context,
    ) -> Poll<Option<io::Result<Frame<Bytes>>>> {
        Poll::Ready((self.length > 0).then(|| self.next_chunk()))
    }

    fn size_hint(&self) -> SizeHint {
        SizeHint::with_exact(self.length)
    }
}
