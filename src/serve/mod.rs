//! The live preview. The site is kept in memory, so nothing is written and nothing else can be
//! served.

mod answer;
mod body;
mod draft;
mod drafter;
mod listener;
mod overlay;
mod preview;
mod server;
mod watch;

pub use server::serve;
