//! Markdown with directives and mathematics in it.
//!
//! The Markdown parser would read `<<ref a>>` as HTML, `a*b*c` as emphasis and a pipe as the end of
//! a cell. So each island is found first, and masked by filler of the same length; the masked text
//! is parsed; and the masks are taken out of the events again. Every span stays exact.

mod attributes;
pub mod blocks;
mod check_mark;
mod false_tags;
pub mod foreign;
mod guesses;
mod html_lines;
mod ids;
mod islands;
mod mask;
mod node;
mod reader;
mod shield;

pub use attributes::take_image_sizes;
pub use ids::{attribute_id, plain_id};
pub use node::{Formula, Item, Node};
pub use reader::Reader;
