//! One script of a book: running it, and reading what was recorded.

use super::command::words;
use super::record::{InputDigests, ScriptRecord, damaged};
use super::{digest, process};
use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::base::paths;
use crate::base::source::{MAX_FILE_BYTES, Source, read_bytes};
use crate::base::{storage, text};
use crate::syntax::dataset::{self, Datum};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

const MAX_INPUT_BYTES: u64 = 256 << 20;
/// Room for the largest output, once it is laid out.
const MAX_RECORD_BYTES: u64 = 4 * MAX_FILE_BYTES;

/// A command whose output a book uses.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScriptJob {
    /// The stem of its record's file name.
    pub name: String,
    pub command: String,
    /// The chapter's folder, in which the program runs.
    pub folder: PathBuf,
    pub inputs: Vec<ScriptInput>,
}

/// A file on which a script's output depends.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScriptInput {
    /// As the author named it.
    pub written: String,
    pub path: PathBuf,
}

impl ScriptJob {
    /// Where its record is kept.
    pub fn record_path(&self, snapshots: &Path) -> PathBuf {
        let paths = paths::spellings(&self.file_name()).map(|name| snapshots.join(name));
        paths.iter().find(|path| path.is_file()).unwrap_or(&paths[0]).clone()
    }

    fn file_name(&self) -> String {
        format!("{}.script.json", self.name)
    }

    /// The recorded output, if it is of this command and these inputs. This starts no program.
    /// Messages call the folder of snapshots `shown_folder`, and have no place.
    pub fn recorded(&self, snapshots: &Path, shown_folder: &str) -> Outcome<Datum> {
        let inputs = self.input_digests()?;
        let shown = format!("{}/{}", shown_folder.trim_end_matches('/'), self.file_name());

        self.fresh_output(&self.record_path(snapshots), &shown, &inputs).map_err(|error| {
            error
                .unplaced()
                .or_help("run `quadrille run` to start the program and record its output")
        })
    }

    fn fresh_output(&self, path: &Path, shown: &str, inputs: &InputDigests) -> Outcome<Datum> {
        let name = &self.name;
        if matches!(path.try_exists(), Ok(false)) {
            let message = format!("script `{name}` has no recorded output");
            return Err(Diagnostic::error(message).note(format!("`{shown}` does not exist")));
        }

        let bytes = read_bytes(path, shown, MAX_RECORD_BYTES)?;
        let source = Source::decode(bytes, shown, &mut Vec::new())
            .map_err(|error| damaged(shown, error.reason()))?;
        let record = ScriptRecord::parse(&source.text, shown)?;

        let stale =
            |why| Diagnostic::error(format!("the output of script `{name}` is stale: {why}"));
        if record.command != self.command {
            let old = text::shorten(&record.command, 200);
            return Err(stale("its command has changed").note(format!("it was `{old}`")));
        }
        if let Some(change) = first_change(&record.inputs, inputs) {
            return Err(stale(&change));
        }

        dataset::json_text(record.output.get()).map_err(|error| damaged(shown, error.reason()))
    }

    /// Starts the program and records what it prints. On any error the old record stays.
    pub fn run(&self, snapshots: &Path, time_limit: Duration) -> Outcome<()> {
        let words = words(&self.command)?;
        let (program, arguments) = (&words[0], &words[1..]);

        let inputs = self.input_digests()?;
        let printed = process::output(program, arguments, &self.folder, time_limit)?;
        if let Some(change) = first_change(&inputs, &self.input_digests()?) {
            return Err(Diagnostic::error(format!("{change} while `{program}` was running"))
                .help("run it again; a file that the program writes is not one of its inputs"));
        }

        let output = checked_output(printed, program)?;
        let record = ScriptRecord::new(&self.command, inputs, &output.text)?;
        storage::replace(&self.record_path(snapshots), record.text()?.as_bytes())
    }

    fn input_digests(&self) -> Outcome<InputDigests> {
        let mut digests = InputDigests::new();
        for ScriptInput { written, path } in &self.inputs {
            let bytes = read_bytes(path, written, MAX_INPUT_BYTES).map_err(Diagnostic::unplaced)?;
            digests.insert(written.clone(), digest::of_file(&bytes));
        }
        Ok(digests)
    }
}

/// The first difference between two sets of inputs, in words.
fn first_change(old: &InputDigests, new: &InputDigests) -> Option<String> {
    for (name, digest) in new {
        match old.get(name) {
            None => return Some(format!("`{name}` is a new input")),
            Some(was) if was != digest => return Some(format!("`{name}` changed")),
            Some(_) => {}
        }
    }

    let dropped = old.keys().find(|name| !new.contains_key(*name))?;
    Some(format!("`{dropped}` is no longer an input"))
}

/// What a program printed, if a build will be able to read it.
fn checked_output(printed: Vec<u8>, program: &str) -> Outcome<Arc<Source>> {
    // A guess at the encoding would be recorded for good, so it is refused.
    let mut guesses = Vec::new();
    let decoded = Source::decode(printed, program, &mut guesses);
    let Some(source) = decoded.ok().filter(|_| guesses.is_empty()) else {
        bail!("the output of `{program}` is not UTF-8 text");
    };

    if source.text.trim().is_empty() {
        return Err(Diagnostic::error(format!("`{program}` printed nothing"))
            .help("have it print one JSON value to stdout"));
    }
    match dataset::json_text(&source.text) {
        Ok(_) => Ok(source),
        Err(error) => Err(in_output(error, &source)),
    }
}

/// The output is no file that the author can open, so the place is given in words.
fn in_output(error: Diagnostic, output: &Source) -> Diagnostic {
    const CONTEXT: usize = 30;

    let offset = error.place().map_or(0, |span| span.start);
    let (line, column) = output.position(offset);
    let characters = output.slice(&output.line(offset).1).chars();
    let near: String = characters.skip(column.saturating_sub(CONTEXT)).take(2 * CONTEXT).collect();

    let program = &output.path;
    error
        .unplaced()
        .note(format!("at line {line}, column {column} of what `{program}` printed: `{near}`"))
        .or_help("print one JSON value to stdout, and anything else to stderr")
}
