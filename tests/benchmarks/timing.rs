//! Times whole processes.

use std::process::{Command, Stdio};
use std::time::Instant;

/// What one run of a program takes.
#[derive(Clone, Copy)]
pub struct Cost {
    pub seconds: f64,
    /// Its peak resident memory, where that is known.
    pub megabytes: Option<f64>,
}

/// Runs a command to its end, and returns its exit code and its peak memory in megabytes.
#[cfg(unix)]
#[expect(clippy::zombie_processes, reason = "wait4 reaps it, and tells its memory too")]
fn run(command: &mut Command) -> (Option<i32>, Option<f64>) {
    let child = command.spawn().expect("the program starts");
    // SAFETY: all zeros is a valid `rusage`, and both pointers outlive the call.
    let (status, usage) = unsafe {
        let (mut status, mut usage) = (0, std::mem::zeroed::<libc::rusage>());
        libc::wait4(child.id() as i32, &mut status, 0, &mut usage);
        (status, usage)
    };

    let bytes_a_unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    let code = libc::WIFEXITED(status).then(|| libc::WEXITSTATUS(status));
    (code, Some(usage.ru_maxrss as f64 * bytes_a_unit / 1e6))
}

#[cfg(not(unix))]
fn run(command: &mut Command) -> (Option<i32>, Option<f64>) {
    (command.status().expect("the program starts").code(), None)
}

impl Cost {
    fn of(mut command: Command) -> Self {
        Self::ending_with(0, &mut command)
    }

    /// That of a command that must fail with a message. A first run, which is not timed, reads it.
    pub fn of_refusal(command: &mut Command, message: &str) -> Self {
        let said = command.output().expect("the program starts").stderr;
        let said = String::from_utf8_lossy(&said);
        assert!(said.contains(message), "{command:?} did not say `{message}`:\n{said:.2000}");
        Self::ending_with(1, command)
    }

    /// That of a command that must end with some exit code.
    pub fn ending_with(wanted: i32, command: &mut Command) -> Self {
        let started = Instant::now();
        let (code, megabytes) = run(command.stdout(Stdio::null()).stderr(Stdio::null()));
        assert_eq!(code, Some(wanted), "{command:?} ended otherwise");
        Self { seconds: started.elapsed().as_secs_f64(), megabytes }
    }

    /// The median time and the median memory of some runs.
    pub fn median(runs: &[Self]) -> Self {
        let seconds = runs.iter().map(|run| run.seconds).collect();
        let megabytes: Option<Vec<f64>> = runs.iter().map(|run| run.megabytes).collect();
        Self { seconds: median(seconds), megabytes: megabytes.map(median) }
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The medians of several runs. `prepare` makes each command, and is not timed.
pub fn measure(runs: usize, mut prepare: impl FnMut() -> Command) -> Cost {
    let costs: Vec<Cost> = (0..runs).map(|_| Cost::of(prepare())).collect();
    Cost::median(&costs)
}

/// The medians of commands 0 and 1. They run in the order 0 1, 1 0, 0 1, …, so that whatever else
/// the machine is doing slows both alike.
pub fn measure_in_turns(runs: usize, mut prepare: impl FnMut(usize) -> Command) -> [Cost; 2] {
    let mut costs = [Vec::new(), Vec::new()];
    for round in 0..runs {
        let order = if round % 2 == 0 { [0, 1] } else { [1, 0] };
        for which in order {
            costs[which].push(Cost::of(prepare(which)));
        }
    }
    costs.map(|runs| Cost::median(&runs))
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
        match self.megabytes {
            Some(megabytes) => write!(f, ", {megabytes:.0} MB"),
            None => Ok(()),
        }
    }
}
