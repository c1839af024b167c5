//! A book in a temporary folder, and chainable assertions on runs of the binary.

use proptest::test_runner::{Config, RngSeed};
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

/// The square of Dürer's Melencolia, as `eval` prints it.
pub const DURER: &str = "16 3 2 13\n5 10 11 8\n9 6 7 12\n4 15 14 1\n";
/// Another magic square: Dürer's with its middle columns exchanged.
pub const MATLAB4: &str = "16 2 3 13\n5 11 10 8\n9 7 6 12\n4 14 15 1\n";

/// Each way to read the file `d.txt` as data. A workbook is known whatever its name.
pub const READERS: [&str; 5] = [
    "grid file=d.txt",
    "board file=d.txt",
    "table file=d.txt",
    "plot file=d.txt",
    "value data(\"d.txt\")",
];

/// A path in the project's own folder.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Settings for a property test that tries the same cases on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(42), failure_persistence: None, ..Config::default() }
}

/// Every file under a folder.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let entries = walkdir::WalkDir::new(folder)
        .into_iter()
        .flatten()
        .filter(|entry| entry.file_type().is_file());
    let name =
        |path: &Path| path.strip_prefix(folder).unwrap().to_string_lossy().replace('\\', "/");
    entries.map(|entry| (name(entry.path()), fs::read(entry.path()).unwrap())).collect()
}

/// A book's folder, which is removed when this is dropped.
pub struct Book(tempfile::TempDir);

impl Book {
    /// A folder with nothing in it.
    pub fn empty() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A book whose only chapter is `content/a.md`.
    pub fn of(chapter: impl AsRef<[u8]>) -> Self {
        Self::empty().with("content/a.md", chapter)
    }

    /// Adds a file.
    pub fn with(self, path: &str, bytes: impl AsRef<[u8]>) -> Self {
        self.write(path, bytes);
        self
    }

    /// Adds a copy of a folder.
    pub fn with_copy(self, path: &str, from: &Path) -> Self {
        for (name, bytes) in files(from) {
            self.write(&format!("./{path}/{name}"), bytes);
        }
        self
    }

    /// The whole path of something in the book.
    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    /// Writes a file, and makes its folder.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), bytes).unwrap();
    }

    /// The text of a file, which must be there.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap_or_else(|error| panic!("{path}: {error}"))
    }

    /// Replaces the first `from` in a file, which must have one.
    #[track_caller]
    pub fn edit(&self, path: &str, from: &str, to: &str) {
        let text = self.read(path);
        assert!(text.contains(from), "{path} lacks {from:?}:\n{text}");
        self.write(path, text.replacen(from, to, 1));
    }

    /// Whether a file or folder exists.
    pub fn has(&self, path: &str) -> bool {
        self.path(path).exists()
    }

    /// Every file of the output.
    pub fn site(&self) -> BTreeMap<String, Vec<u8>> {
        files(&self.path("output"))
    }

    /// The binary, ready to run in the book's folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_quadrille"));
        command.args(arguments).current_dir(self.0.path()).stdin(Stdio::null());
        command
    }

    /// Arguments are split at spaces.
    pub fn run(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(&arguments.split(' ').collect::<Vec<_>>()))
    }

    /// Runs `quadrille eval` here.
    pub fn eval(&self, directive: &str) -> Run {
        Run::of(&mut self.command(&["eval", directive]))
    }

    /// Runs `quadrille eval --format` here.
    pub fn eval_as(&self, directive: &str, format: &str) -> Run {
        Run::of(&mut self.command(&["eval", directive, "--format", format]))
    }

    /// Builds, and returns what is inside the `<main>` of `a.html`.
    #[track_caller]
    pub fn page(&self) -> Text {
        self.run("build").passes();
        self.main("a.html")
    }

    /// What is inside the `<main>` of a page that has been built.
    pub fn main(&self, page: &str) -> Text {
        let html = self.read(&format!("output/{page}"));
        Text(html[html.find("<main").unwrap()..html.find("</main>").unwrap()].into())
    }
}

/// Runs `quadrille eval` in an empty folder.
pub fn eval(directive: &str) -> Run {
    Book::empty().eval(directive)
}

/// What an expression prints as. It must have a value.
#[track_caller]
pub fn value(expression: &str) -> String {
    eval(&format!("value {expression}")).passes().stdout.trim_end().into()
}

/// Asserts that a claim holds.
#[track_caller]
pub fn holds(claim: &str) {
    eval(&format!("check {claim}")).passes();
}

/// The rows of a printed grid.
pub fn numbers(text: &str) -> Vec<Vec<i64>> {
    text.lines()
        .map(|row| row.split_whitespace().map(|cell| cell.parse().unwrap()).collect())
        .collect()
}

/// Text to make assertions about.
pub struct Text(pub String);

impl Text {
    /// Asserts that it contains a part.
    #[track_caller]
    pub fn has(self, part: &str) -> Self {
        assert!(self.0.contains(part), "{part:?} is not in:\n{}", self.0);
        self
    }

    /// Asserts that it does not contain a part.
    #[track_caller]
    pub fn lacks(self, part: &str) -> Self {
        assert!(!self.0.contains(part), "{part:?} is in:\n{}", self.0);
        self
    }

    /// Without its tags.
    pub fn words(self) -> Self {
        let pieces = self.0.split('<').filter_map(|piece| piece.split_once('>'));
        Self(pieces.map(|(_tag, text)| text).collect())
    }
}

/// A finished run of a program, to make assertions about.
pub struct Run {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end.
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    /// Asserts its exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code,
            Some(code),
            "stdout:\n{:.2000}\nstderr:\n{:.4000}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that it succeeded.
    #[track_caller]
    pub fn passes(self) -> Self {
        self.exits(0)
    }

    /// Asserts that it found a fault, and said this.
    #[track_caller]
    pub fn fails(self, message: &str) -> Self {
        self.exits(1).says(message)
    }

    /// Asserts that stdout or stderr contains a part.
    #[track_caller]
    pub fn says(self, part: &str) -> Self {
        assert!(
            self.stderr.contains(part) || self.stdout.contains(part),
            "{part:?} is not in:\n{:.2000}\n{:.4000}",
            self.stdout,
            self.stderr
        );
        self
    }

    /// Asserts that it gave no warning.
    #[track_caller]
    pub fn without_warnings(self) -> Self {
        assert!(!self.stderr.contains("warning"), "{}", self.stderr);
        self
    }
}
