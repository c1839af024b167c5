//! `search tours`.

use super::eval::Alone;
use super::{Session, emit};
use crate::base::diagnostic::{Diagnostic, Outcome};
use crate::base::source::Source;
use crate::base::text::{self, put};
use crate::eval::{Evaluator, Value};
use crate::maths::budget::Budget;
use crate::maths::check::{square, tour};
use crate::maths::tour::Board;
use crate::maths::tour::search::{self, Options};
use crate::syntax::expression::{self, Expr};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

/// The budget of a search that would otherwise never end.
const USUAL_STEPS: u64 = 100_000_000_000;

/// Long searches
#[derive(clap::Subcommand)]
pub enum Search {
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

fn shard(text: &str) -> Result<(usize, usize), &'static str> {
    match text.split_once('/').map(|(part, of)| (part.parse::<usize>(), of.parse::<usize>())) {
        Some((Ok(part), Ok(of))) if (1..=of).contains(&part) => Ok((part - 1, of)),
        _ => Err("write I/K with I from 1 to K, as in 2/8"),
    }
}

fn sums(text: &str) -> Result<[i64; 2], &'static str> {
    match text.split_once(',').map(|(a, b)| (a.trim().parse::<u32>(), b.trim().parse::<u32>())) {
        Some((Ok(a), Ok(b))) => Ok([a.into(), b.into()]),
        _ => Err("write two sums, as in 870,858"),
    }
}

/// Whether a tour has the claims. Every tour is first checked by the definitions, whatever found it.
fn passes(board: &Board, claims: &[Expr], alone: &Alone) -> Outcome<bool> {
    if let Err(witness) = tour::closed(board).and_then(|()| square::equal_lines(board)) {
        return Err(Diagnostic::error(format!("the search made a false tour: {}", witness.text))
            .help("this is a fault in Quadrille"));
    }
    let budget = Budget::default();
    let holds = |claim| {
        Evaluator::new(&alone.source.text, alone, &budget)
            .about(Some(Value::from(board.clone())))
            .test(claim)
    };
    claims
        .iter()
        .try_fold(true, |all, claim| if all { holds(claim) } else { Ok(false) })
        .map_err(|error| error.within(&alone.source))
}

impl Search {
    pub(super) fn run(self, session: &mut Session) -> Outcome<()> {
        let Self::Tours(command) = self;
        let alone = Alone {
            source: Source::new("--expect", command.expect.clone().unwrap_or_default()),
            registry: session.registry,
        };
        let claims = command
            .expect
            .as_ref()
            .map_or(Ok(Vec::new()), |claims| expression::parse_list(claims, 0))
            .map_err(|error| error.within(&alone.source))?;
        let Tours { order, seed, widen, shard, diagonals, .. } = command;
        let options = Options { order, seed, widen, shard, diagonals };
        let (aim, mut search) = (options.aim(), search::TourSearch::new(options)?);
        let steps = command.steps.unwrap_or(USUAL_STEPS);
        let style = ProgressStyle::with_template("{wide_bar} {percent}% of the steps, {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        let progress =
            ProgressBar::new(steps).with_style(style).with_finish(ProgressFinish::AndClear);
        let (mut found, mut nearest) = (0, i64::MAX);
        let ending = loop {
            if search.steps >= steps {
                break "the steps are spent, so there may be more; raise `--steps`";
            }
            let Some(mut boards) = search.round() else { break "that is the whole family" };
            boards.retain(|board| {
                if command.nearest {
                    search::distance(board, aim) < nearest
                } else {
                    diagonals.is_none() || search::distance(board, aim) == 0
                }
            });
            let verdicts: Vec<Outcome<bool>> =
                boards.par_iter().map(|board| passes(board, &claims, &alone)).collect();
            let mut lines = String::new();
            for (board, verdict) in boards.iter().zip(verdicts) {
                if command.limit != Some(found)
                    && verdict?
                    && (!command.nearest || search::distance(board, aim) < nearest)
                {
                    found += 1;
                    nearest = if command.nearest { search::distance(board, aim) } else { nearest };
                    if !command.count {
                        board.cells().iter().for_each(|number| put!(lines, "{number} "));
                        lines.replace_range(lines.len() - 1.., "\n");
                    }
                }
            }
            progress.set_position(search.steps);
            progress.set_message(format!("{found} found"));
            if !lines.is_empty() && !progress.suspend(|| emit(&lines))? {
                return Ok(());
            }
            if command.limit == Some(found) || nearest == 0 {
                break "that is what was asked for";
            }
        };
        progress.finish_and_clear();
        let hint = if found == 0 && order == 8 && !widen {
            "; `--widen` finds some on this board"
        } else {
            ""
        };
        session.summary = Some(format!(
            "found {} in {} steps: {ending}{hint}",
            text::count(found as usize, "tour"),
            search.steps
        ));
        if command.count { emit(format!("{found}\n")).map(drop) } else { Ok(()) }
    }
}
