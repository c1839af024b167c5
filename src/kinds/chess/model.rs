//! A chess position as a value.

use crate::base::diagnostic::{Diagnostic, Outcome, bail};
use crate::eval::{Bulk, Object};
use crate::figure::stored::Stored;
use crate::maths::chess::{ChessPosition, SquareName, notation};

/// A position, and the moves that are drawn on it.
#[derive(Debug, Clone)]
pub struct ChessDiagram {
    pub position: ChessPosition,
    /// The squares that each leads from and to.
    pub arrows: Vec<[usize; 2]>,
}

impl ChessDiagram {
    /// A position with no arrows.
    pub fn new(position: ChessPosition) -> Self {
        Self { position, arrows: Vec::new() }
    }

    /// The position, unless no game could go on from it.
    pub fn playable(&self) -> Outcome<&ChessPosition> {
        match self.position.fault() {
            Some(fault) => {
                Err(Diagnostic::error(format!("this position cannot be played: {fault}")))
            }
            None => Ok(&self.position),
        }
    }

    /// The position after a line of moves.
    pub fn after(&self, line: &str) -> Outcome<Self> {
        let mut position = self.playable()?.clone();
        if position.is_whites_move && notation::opens_with_black(line) {
            bail!("these moves start with one of Black's, but White is to move");
        }

        for written in notation::line(line) {
            position = notation::read(&position, written)?.1;
        }
        Ok(Self::new(position))
    }

    /// Its stored form: the board as White sees it.
    pub fn record(&self) -> Stored {
        let spaced = |rank: &String| rank.chars().map(String::from).collect::<Vec<_>>().join(" ");
        let stored = Stored::of_rows(self.position.ranks().iter().map(spaced).collect())
            .with("state", self.position.state());

        let arrow = |[from, to]: &[usize; 2]| format!("{}-{}", SquareName(*from), SquareName(*to));
        let arrows: Vec<String> = self.arrows.iter().map(arrow).collect();
        if arrows.is_empty() { stored } else { stored.with("arrows", arrows.join(" ")) }
    }

    /// Reads what [`Self::record`] wrote.
    pub fn read(stored: &Stored) -> Outcome<Self> {
        let state = stored.setting("state", |state| Some(state.to_string()))?;
        let position =
            ChessPosition::read(&format!("{} {state}", stored.rows.join("/").replace(' ', "")))?;

        let arrow = |word: &str| {
            word.split_once('-')
                .and_then(|(from, to)| Some([SquareName::read(from)?, SquareName::read(to)?]))
        };
        let arrows = stored.settings.get("arrows").into_iter().flat_map(|all| all.split(' '));
        Ok(Self { position, arrows: arrows.filter_map(arrow).collect() })
    }
}

impl Object for ChessDiagram {
    fn noun(&self) -> &'static str {
        "a chess position"
    }

    fn equals(&self, other: &dyn Object) -> Option<bool> {
        let (own, other) = (&self.position, &other.as_a::<Self>()?.position);
        // The square that a pawn has passed counts only if it can be taken there.
        Some(own == other || (own.men == other.men && own.state() == other.state()))
    }

    fn stored_rows(&self) -> Vec<String> {
        vec![self.position.fen()]
    }

    fn bulk(&self) -> Bulk {
        Bulk { weight: 250, ..Bulk::default() }
    }
}
