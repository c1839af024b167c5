//! Gives headings, figures, equations and blocks their anchors and numbers.

mod counters;
mod equations;
mod headings;
mod landmarks;
mod plan;
mod survey;
mod whole;

pub use counters::made_anchor;
pub use headings::chapter_title;
pub use landmarks::{
    ChapterOutline, HeadingOutline, Landmark, LineNumberSource, Outline, Series, Title,
};
pub use plan::{ChapterPlan, NumberSite};
pub use survey::Surveyed;
