//! Times whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    pub megabytes: f64,
}

/// Runs a command to its end, and returns its peak resident memory in megabytes.
#[cfg(unix)]
#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its memory too")]
fn run(command: &mut Command) -> f64 {
    let child = command.spawn().expect("the program starts");
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };
    assert_eq!(status, 0, "{command:?} failed");
    usage.ru_maxrss as f64 * if cfg!(target_os = "macos") { 1e-6 } else { 1024e-6 }
}

#[cfg(not(unix))]
fn run(command: &mut Command) -> f64 {
    assert!(command.status().expect("the program starts").success(), "{command:?} failed");
    f64::NAN
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The medians of several runs. `prepare` makes each command, and is not timed.
pub fn measure(runs: usize, mut prepare: impl FnMut() -> Command) -> Cost {
    let once = |_| {
        let mut command = prepare();
        let started = Instant::now();
        let megabytes = run(command.stdout(Stdio::null()).stderr(Stdio::null()));
        (started.elapsed().as_secs_f64(), megabytes)
    };
    let (seconds, megabytes) = (0..runs).map(once).unzip();
    Cost { seconds: median(seconds), megabytes: median(megabytes) }
}

/// Says so if a peer is missing, so that its rows can be left out.
pub fn is_installed(program: &str) -> bool {
    let found = Command::new(program)
        .arg("--help")
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status()
        .is_ok();
    if !found {
        println!("| `{program}` is not on PATH | | | |");
    }
    found
}

impl std::fmt::Display for Cost {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} s", self.seconds)?;
        if self.megabytes.is_finite() { write!(f, ", {:.0} MB", self.megabytes) } else { Ok(()) }
    }
}
