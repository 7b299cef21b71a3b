//! One board of two states, with its puzzle.

use std::io;
use std::ops::ControlFlow;

use flipsolve_io::Level;
use gf2::Best;
use puzzles::{Board, Outcome, Puzzle};

use super::answer::{Answer, Solutions};
use super::games::Games;
use crate::exit::{Result, Status};
use crate::game::View;

use crate::search::Searcher;
use crate::shards::Job;

#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    level: &'a Level,
    pub(super) puzzle: &'a Puzzle,
    pub(super) view: View<'a>,
}

impl<'a> Task<'a> {
    pub(super) fn new(level: &'a Level, games: &'a mut Games<'_>) -> Result<Self> {
        let (puzzle, view) = games.puzzle(level.lights.size(), &level.rules)?;
        Ok(Self { level, puzzle, view })
    }

    /// The fewest presses, or without a `searcher` any.
    pub(super) fn solve(self, searcher: Option<Searcher>) -> Result<Answer<'a, Board>> {
        let (puzzle, lights) = (self.puzzle, &self.level.lights);
        Ok(self.answer(match searcher {
            Some(searcher) => searcher.run(|search| puzzle.fewest_presses(lights, &search))?,
            None => puzzle.solve(lights)?.map(|presses| puzzle.weigh(presses)),
        }))
    }

    /// The fewest presses, unless the job is a shard, which has then printed its record.
    pub(super) fn run(self, job: &Job) -> Result<ControlFlow<Status, Answer<'a, Board>>> {
        let outcome =
            job.run(|search| Ok(self.puzzle.fewest_presses(&self.level.lights, search)?))?;
        Ok(outcome.map_continue(|outcome| self.answer(outcome)))
    }

    fn answer(self, outcome: Outcome<Best<Board>>) -> Answer<'a, Board> {
        let Self { level, puzzle, view } = self;
        let (title, solutions) = (level.title.as_deref(), Solutions::Nullity(puzzle.nullity()));
        Answer { view, board: &level.lights, title, solutions, outcome }
    }

    /// Shows `visit` every solution. If there is none, returns the answer that says so.
    pub(super) fn each_solution(
        self,
        mut visit: impl FnMut(&Answer<'a, Board>) -> io::Result<()>,
    ) -> Result<Option<Answer<'a, Board>>> {
        let mut visit = |presses| visit(&self.answer(Outcome::Solved(self.puzzle.weigh(presses))));
        Ok(match self.puzzle.solutions(&self.level.lights)? {
            Outcome::Solved(mut solutions) => solutions.try_for_each(&mut visit).map(|()| None)?,
            Outcome::Unsolvable { witness } => Some(self.answer(Outcome::Unsolvable { witness })),
        })
    }
}
