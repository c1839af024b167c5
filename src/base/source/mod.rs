//! Authors' files as text: reading and decoding them, and places in them.

mod places;
mod reading;

pub use places::{Source, Span, Splice};
pub use reading::{MAX_FILE_BYTES, read_bytes};
