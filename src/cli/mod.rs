//! The command line, with one file a subcommand. Results go to stdout, and messages to stderr.

mod audit;
mod build;
mod command;
mod edition;
mod eval;
mod export;
mod init;
mod reference;
mod review;
mod scripts;
mod search;
mod serve;
mod session;
mod timings;

pub use command::run;

use session::{BookFolder, Session, emit, lasting, say, show};
