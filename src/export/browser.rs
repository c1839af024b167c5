//! Finds a Chromium or Chrome that the author already has, and prints with it.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::failed;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

/// The environment variable that names a browser.
pub const SETTING: &str = "QUADRILLE_BROWSER";

const NAMES: [&str; 7] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "chrome",
    "chrome.exe",
    "msedge.exe",
];
const USUAL_PLACES: [&str; 2] = [
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
];
const FLAGS: [&str; 8] = [
    "--headless",
    "--disable-gpu",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--no-pdf-header-footer",
    "--generate-pdf-document-outline",
];
/// A browser that takes longer than this is stopped.
const PATIENCE: Duration = Duration::from_secs(600);

/// Finds the browser: the one `chosen` on the command line, or in the environment, or else any.
/// It is chosen by whoever runs the command, and never by the book.
pub fn find(chosen: Option<PathBuf>) -> Outcome<PathBuf> {
    let from_environment = std::env::var_os(SETTING).filter(|name| !name.is_empty());
    let Some(name) = chosen.or(from_environment.map(PathBuf::from)) else { return any_browser() };

    if name.is_file() {
        return Ok(std::path::absolute(&name).unwrap_or(name));
    }
    on_path(&name)
        .ok_or_else(|| Diagnostic::error(format!("there is no browser at `{}`", name.display())))
}

fn any_browser() -> Outcome<PathBuf> {
    let installed = || USUAL_PLACES.iter().map(PathBuf::from).find(|path| path.is_file());
    let found = NAMES.iter().find_map(|name| on_path(Path::new(name))).or_else(installed);

    found.ok_or_else(|| {
        Diagnostic::error("a PDF needs Chromium or Chrome, and there is none on PATH").help(
            format!(
                "install one, name it with `--browser` or {SETTING}, \
             or print the site's `print.html` from any browser"
            ),
        )
    })
}

fn on_path(name: &Path) -> Option<PathBuf> {
    let folders = std::env::var_os("PATH").unwrap_or_default();
    std::env::split_paths(&folders).map(|folder| folder.join(name)).find(|path| path.is_file())
}

/// Prints a page. `scratch` is a folder for the browser's own files.
pub fn print(browser: &Path, page: &Path, scratch: &Path) -> Outcome<Vec<u8>> {
    let [profile, log, pdf] = ["profile", "log", "book.pdf"].map(|name| scratch.join(name));
    fs::remove_file(&pdf).ok();

    let running = Command::new(browser)
        .args(FLAGS)
        .args(is_root(scratch).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", profile.display()))
        .arg(format!("--print-to-pdf={}", pdf.display()))
        .arg(page)
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(File::create(&log).map_err(|error| failed("create", &log, &error))?)
        .spawn()
        .map_err(|error| failed("run", browser, &error))?;

    let status = wait_or_stop(running).map_err(|error| failed("run", browser, &error))?;
    if !status.success() {
        return Err(not_printed(browser, &log).note(format!("it ended with {status}")));
    }

    let is_whole =
        |pdf: &Vec<u8>| pdf.starts_with(b"%PDF") && pdf.trim_ascii_end().ends_with(b"%%EOF");
    fs::read(pdf).ok().filter(is_whole).ok_or_else(|| not_printed(browser, &log))
}

fn wait_or_stop(mut running: Child) -> io::Result<ExitStatus> {
    let started = Instant::now();
    while running.try_wait()?.is_none() {
        if started.elapsed() > PATIENCE {
            running.kill().ok();
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    running.wait()
}

/// The error for a browser that made no PDF, with the last thing that it said.
fn not_printed(browser: &Path, log: &Path) -> Diagnostic {
    let error = Diagnostic::error(format!("`{}` did not print the book", browser.display()));
    match fs::read_to_string(log).unwrap_or_default().lines().last() {
        Some(line) => error.note(line),
        None => error,
    }
}

/// Chromium refuses to start as root with its sandbox on. A new folder is owned by whoever runs
/// this.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_folder.metadata().is_ok_and(|found| found.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}
