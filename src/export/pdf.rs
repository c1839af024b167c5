//! PDF, by printing `print.html` with a Chromium or Chrome that the author already has.

use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::storage::failed;
use crate::output::Target;
use crate::render::Site;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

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
const PATIENCE: Duration = Duration::from_secs(600);

/// The browser is chosen by whoever runs the command, and never by the book.
pub fn browser(chosen: Option<PathBuf>) -> Outcome<PathBuf> {
    let folders: Vec<PathBuf> =
        std::env::split_paths(&std::env::var_os("PATH").unwrap_or_default()).collect();
    let on_path =
        |name: &Path| folders.iter().map(|folder| folder.join(name)).find(|path| path.is_file());
    match chosen.or_else(|| std::env::var_os(SETTING).filter(|name| !name.is_empty()).map(PathBuf::from)) {
        Some(name) if name.is_file() => Ok(std::path::absolute(&name).unwrap_or(name)),
        Some(name) => on_path(&name).ok_or_else(|| Diagnostic::error(format!("there is no browser at `{}`", name.display()))),
        None => NAMES.iter().find_map(|name| on_path(Path::new(name))).or_else(|| USUAL_PLACES.iter().map(PathBuf::from).find(|path| path.is_file())).ok_or_else(|| {
            Diagnostic::error("a PDF needs Chromium or Chrome, and there is none on PATH")
                .help(format!("install one, name it with `--browser` or {SETTING}, or print the site's `print.html` from any browser"))
        }),
    }
}

/// Chromium refuses to start as root with its sandbox on. A new folder is owned by whoever runs this.
#[cfg(unix)]
fn is_root(own_folder: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    own_folder.metadata().is_ok_and(|found| found.uid() == 0)
}

#[cfg(not(unix))]
fn is_root(_: &Path) -> bool {
    false
}

pub fn print(site: &Site, browser: &Path) -> Outcome<Vec<u8>> {
    let scratch =
        tempfile::tempdir().map_err(|error| failed("create", &std::env::temp_dir(), &error))?;
    let path = |name: &str| scratch.path().join(name);
    Target { folder: path("site"), overwrite: false }.write(site)?;
    let log = std::fs::File::create(path("log"))
        .map_err(|error| failed("create", &path("log"), &error))?;
    let mut running = Command::new(browser)
        .args([
            "--headless",
            "--disable-gpu",
            "--no-first-run",
            "--disable-background-networking",
            "--disable-component-update",
            "--disable-sync",
        ])
        .args(["--no-pdf-header-footer", "--generate-pdf-document-outline"])
        .args(is_root(scratch.path()).then_some("--no-sandbox"))
        .arg(format!("--user-data-dir={}", path("profile").display()))
        .arg(format!("--print-to-pdf={}", path("book.pdf").display()))
        .arg(path("site").join("print.html"))
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(log)
        .spawn()
        .map_err(|error| failed("run", browser, &error))?;
    let started = Instant::now();
    while matches!(running.try_wait(), Ok(None)) {
        if started.elapsed() > PATIENCE {
            running.kill().ok();
        }
        std::thread::sleep(Duration::from_millis(20));
    }
    std::fs::read(path("book.pdf")).ok().filter(|bytes| bytes.starts_with(b"%PDF")).ok_or_else(
        || {
            let said = std::fs::read_to_string(path("log")).unwrap_or_default();
            said.lines().last().into_iter().fold(
                Diagnostic::error(format!("`{}` did not print the book", browser.display())),
                Diagnostic::note,
            )
        },
    )
}
