//! How long work takes. A progress bar appears on a terminal only once its work has proved long.

use indicatif::{MultiProgress, ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};
use std::sync::{LazyLock, Once};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_millis(500);

/// A process has one terminal, on which bars must keep out of each other's way.
static ON_SCREEN: LazyLock<MultiProgress> = LazyLock::new(MultiProgress::new);

/// A bar that goes when it is dropped.
pub struct LateBar {
    bar: ProgressBar,
    work: &'static str,
    shown: Once,
}

impl LateBar {
    /// `work` is the word before the bar, such as "building".
    pub fn new(work: &'static str, length: u64) -> Self {
        let bar = ProgressBar::with_draw_target(Some(length), ProgressDrawTarget::hidden());
        Self { bar: bar.with_finish(ProgressFinish::AndClear), work, shown: Once::new() }
    }

    /// Moves on by one.
    pub fn tick(&self) {
        self.bar.inc(1);
        if self.bar.position().is_multiple_of(8) {
            self.show_if_late();
        }
    }

    /// Says how much is done, of how much.
    pub fn set(&self, done: usize, length: usize) {
        self.bar.set_length(length as u64);
        self.bar.set_position(done as u64);
        self.show_if_late();
    }

    fn show_if_late(&self) {
        if self.bar.elapsed() > PATIENCE {
            self.shown.call_once(|| {
                let template = format!("{} {{wide_bar}} {{percent}}%", self.work);
                let style = ProgressStyle::with_template(&template);
                self.bar.set_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()));
                ON_SCREEN.add(self.bar.clone());
            });
        }
    }
}

/// Times the phases of some work.
pub struct Stopwatch {
    lap_start: Instant,
    pub laps: Vec<(&'static str, Duration)>,
}

impl Stopwatch {
    /// Starts on the first phase.
    pub fn start() -> Self {
        Self { lap_start: Instant::now(), laps: Vec::new() }
    }

    /// Ends a phase, and starts on the next.
    pub fn lap(&mut self, phase: &'static str) {
        let started = std::mem::replace(&mut self.lap_start, Instant::now());
        self.laps.push((phase, self.lap_start - started));
    }
}
