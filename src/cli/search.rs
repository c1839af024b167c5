//! `search tours`, which runs the search for magic tours and prints what it finds.

use super::{Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Source;
use crate::base::text::{self, put};
use crate::directive::Registry;
use crate::directive::host::Host;
use crate::eval::Value;
use crate::maths::budget::Budget;
use crate::maths::check::{square, tour};
use crate::maths::tour::Board;
use crate::maths::tour::search::{self, Options};
use crate::syntax::expression::{self, Expr};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use std::sync::Arc;

/// The budget of a search that would otherwise never end.
const USUAL_STEPS: u64 = 100_000_000_000;

/// Long searches
#[derive(clap::Subcommand)]
pub enum SearchCommand {
    Tours(Tours),
}

/// Finds closed magic knight's tours, and prints each on one line as it is found
#[derive(clap::Args)]
#[command(after_help = "The same seed and steps give the same tours, on any number of cores.

Examples:
  quadrille search tours 12 --count
  quadrille search tours 12 --expect '870 in diagonal_sums' --limit 1
  quadrille search tours 16 --widen --nearest --steps 50000000000
  seq 8 | parallel quadrille search tours 12 --shard {}/8")]
pub struct Tours {
    /// The side of the board: 8, 12, 16, …
    #[arg(value_name = "N")]
    order: usize,
    /// Keep only the tours for which these claims hold
    #[arg(long, value_name = "CLAIMS")]
    expect: Option<String>,
    /// Stop after this many tours
    #[arg(long, value_name = "K", value_parser = clap::value_parser!(u64).range(1..))]
    limit: Option<u64>,
    /// Print only the number of tours
    #[arg(long)]
    count: bool,
    /// Stop after about this many steps; a core takes some 10^9 a second [default: 10^11]
    #[arg(long)]
    steps: Option<u64>,
    /// Chooses the order of the search
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// Take part I of K, from 1
    #[arg(long, value_name = "I/K", default_value = "1/1", value_parser = shard)]
    shard: (usize, usize),
    /// Go beyond four strands: two strands, refilling and renumbering
    #[arg(long)]
    widen: bool,
    /// Steer towards these sums of the two diagonals, and keep only the tours that have them
    #[arg(long, value_name = "A,B", value_parser = sums)]
    diagonals: Option<[i64; 2]>,
    /// Print only each tour that comes nearer than the last to --diagonals, or to magic diagonals
    #[arg(long)]
    nearest: bool,
}

/// `I/K` as the part, from 0, and the number of parts.
fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    if let Some((part, parts)) = text.split_once('/')
        && let (Ok(part), Ok(parts)) = (part.parse::<usize>(), parts.parse())
        && (1..=parts).contains(&part)
    {
        return Ok((part - 1, parts));
    }
    Err("write I/K with I from 1 to K, as in 2/8")
}

fn sums(text: &str) -> Result<[i64; 2], &'static str> {
    if let Some((a, b)) = text.split_once(',')
        && let (Ok(a), Ok(b)) = (a.trim().parse::<u32>(), b.trim().parse::<u32>())
    {
        return Ok([a.into(), b.into()]);
    }
    Err("write two sums, as in 870,858")
}

impl SearchCommand {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        match self {
            Self::Tours(command) => command.run(session),
        }
    }
}

impl Tours {
    fn run(self, session: &mut Session) -> Outcome<()> {
        let expected = ExpectedClaims::parse(self.expect.as_deref(), session.registry)?;
        let Self { order, seed, widen, shard, diagonals, .. } = self;
        let options = Options { order, seed, widen, shard, diagonals };
        let mut wanted =
            WantedTours { command: &self, aim: options.aim(), found: 0, nearest: i64::MAX };
        let mut search = search::TourSearch::new(options)?;

        let steps = self.steps.unwrap_or(USUAL_STEPS);
        let progress = progress_bar(steps);
        let ending = loop {
            if search.steps >= steps {
                break "the steps are spent, so there may be more; raise `--steps`";
            }
            let Some(boards) = search.round() else { break "that is the whole family" };
            let lines = wanted.take(boards, &expected)?;

            progress.set_position(search.steps);
            progress.set_message(format!("{} found", wanted.found));
            if !lines.is_empty() && !progress.suspend(|| emit(&lines))? {
                return Ok(());
            }
            if wanted.is_complete() {
                break "that is what was asked for";
            }
        };
        progress.finish_and_clear();

        let tours = text::count(wanted.found as usize, "tour");
        let mut summary = format!("found {tours} in {} steps: {ending}", search.steps);
        if wanted.found == 0 && order == 8 && !widen {
            summary.push_str("; `--widen` finds some on this board");
        }
        session.summary = Some(summary);

        if self.count {
            emit(format!("{}\n", wanted.found))?;
        }
        Ok(())
    }
}

fn progress_bar(steps: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {percent}% of the steps, {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The claims of `--expect`.
struct ExpectedClaims<'a> {
    claims: Vec<Expr>,
    source: Arc<Source>,
    registry: &'a Registry,
}

impl<'a> ExpectedClaims<'a> {
    fn parse(text: Option<&str>, registry: &'a Registry) -> Outcome<Self> {
        let source = Source::new("--expect", text.unwrap_or_default());
        let claims = match text {
            Some(text) => expression::parse_list(text, 0).map_err(|error| error.within(&source))?,
            None => Vec::new(),
        };
        Ok(Self { claims, source, registry })
    }

    /// Every tour is first checked by the definitions, whatever found it.
    fn hold_for(&self, board: &Board) -> Outcome<bool> {
        if let Err(witness) = tour::closed(board).and_then(|()| square::equal_lines(board)) {
            let message = format!("the search made a false tour: {}", witness.text);
            return Err(Diagnostic::error(message).help("this is a fault in Quadrille"));
        }

        let source = &self.source;
        let host = Host::alone(self.registry, source);
        let budget = Budget::default();
        for claim in &self.claims {
            let holds = host
                .workshop()
                .evaluator(&budget)
                .about(Some(Value::from(board.clone())))
                .test(claim)
                .map_err(|error| error.within(source))?;
            if !holds {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Keeps count of the tours that the command asks for.
struct WantedTours<'a> {
    command: &'a Tours,
    /// The sums that the diagonals should have.
    aim: [i64; 2],
    found: u64,
    /// With `--nearest`, how far the best tour so far is from the aim.
    nearest: i64,
}

impl WantedTours<'_> {
    /// Takes the wanted tours of one round, in order, and returns the lines to print.
    fn take(&mut self, mut boards: Vec<Board>, expected: &ExpectedClaims) -> Outcome<String> {
        boards.retain(|board| self.is_near_enough(board));
        let verdicts: Vec<Outcome<bool>> =
            boards.par_iter().map(|board| expected.hold_for(board)).collect();

        let mut lines = String::new();
        for (board, verdict) in boards.iter().zip(verdicts) {
            if self.is_at_limit() {
                break;
            }
            // An earlier tour of this round may have come nearer.
            if !verdict? || !self.is_near_enough(board) {
                continue;
            }

            self.found += 1;
            if self.command.nearest {
                self.nearest = search::distance(board, self.aim);
            }
            if !self.command.count {
                write_line(&mut lines, board);
            }
        }
        Ok(lines)
    }

    fn is_near_enough(&self, board: &Board) -> bool {
        if self.command.nearest {
            search::distance(board, self.aim) < self.nearest
        } else {
            self.command.diagonals.is_none() || search::distance(board, self.aim) == 0
        }
    }

    fn is_at_limit(&self) -> bool {
        self.command.limit == Some(self.found)
    }

    fn is_complete(&self) -> bool {
        self.is_at_limit() || self.nearest == 0
    }
}

fn write_line(lines: &mut String, board: &Board) {
    for number in board.cells() {
        put!(lines, "{number} ");
    }
    lines.pop();
    lines.push('\n');
}
