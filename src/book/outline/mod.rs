//! Gives headings, figures, equations and blocks their anchors and numbers.

mod counters;
mod equations;
mod headings;
mod landmarks;
mod survey;

pub use headings::chapter_title;
pub use landmarks::{ChapterOutline, HeadingOutline, Landmark, Outline, Series, Title};
pub use survey::survey;
