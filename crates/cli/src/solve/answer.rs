//! One board with its puzzle, and what it comes to.

use std::io;
use std::ops::ControlFlow;

use flipsolve_io::{Level, Mark, words};
use gf2::Best;
use puzzles::{Board, Outcome, Puzzle};

use super::games::Games;
use crate::exit::{Result, Status};
use crate::game::View;
use crate::image::ImageFile;
use crate::options::Options;
use crate::search::{self, Searcher};
use crate::shards::Job;

/// A board to solve.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub(super) level: &'a Level,
    pub(super) puzzle: &'a Puzzle,
    pub(super) view: View<'a>,
}

pub(super) struct Answer<'a> {
    pub(super) task: Task<'a>,
    pub(super) outcome: Outcome<Best<Board>>,
}

impl<'a> Task<'a> {
    pub(super) fn new(level: &'a Level, games: &'a mut Games<'_>) -> Result<Self> {
        let (puzzle, view) = games.puzzle(level.lights.size(), &level.rules)?;
        Ok(Self { level, puzzle, view })
    }

    /// The fewest presses, or without a `searcher` any.
    pub(super) fn solve(self, searcher: Option<Searcher>) -> Result<(Answer<'a>, Status)> {
        let (puzzle, lights) = (self.puzzle, &self.level.lights);
        let outcome = match searcher {
            Some(searcher) => searcher.run(|search| puzzle.fewest_presses(lights, &search))?,
            None => puzzle.solve(lights)?.map(|presses| puzzle.weigh(presses)),
        };
        Ok(self.answer(outcome, searcher.is_some()))
    }

    /// The fewest presses, unless the job is a shard, which has then printed its record.
    pub(super) fn run(self, job: &Job) -> Result<ControlFlow<Status, (Answer<'a>, Status)>> {
        let outcome =
            job.run(|search| Ok(self.puzzle.fewest_presses(&self.level.lights, search)?))?;
        Ok(outcome.map_continue(|outcome| {
            let (answer, status) = self.answer(outcome, true);
            (answer, job.status(status))
        }))
    }

    fn answer(self, outcome: Outcome<Best<Board>>, is_searched: bool) -> (Answer<'a>, Status) {
        let status = match &outcome {
            Outcome::Solved(best) if is_searched => search::status(best),
            Outcome::Solved(_) => Status::Answered,
            Outcome::Unsolvable { .. } => Status::NoSolution,
        };
        (Answer { task: self, outcome }, status)
    }

    /// Shows `visit` every solution. If there is none, returns the answer that says so.
    pub(super) fn each_solution(
        self,
        mut visit: impl FnMut(&Answer<'a>) -> io::Result<()>,
    ) -> Result<Option<Answer<'a>>> {
        let answer = |outcome| Answer { task: self, outcome };
        match self.puzzle.solutions(&self.level.lights)? {
            Outcome::Solved(mut solutions) => {
                solutions.try_for_each(|presses| {
                    visit(&answer(Outcome::Solved(self.puzzle.weigh(presses))))
                })?;
                Ok(None)
            }
            Outcome::Unsolvable { witness } => Ok(Some(answer(Outcome::Unsolvable { witness }))),
        }
    }
}

impl Answer<'_> {
    pub(super) fn marks(&self) -> (&Board, Mark) {
        match &self.outcome {
            Outcome::Solved(best) => (best.value(), Mark::Press),
            Outcome::Unsolvable { witness } => (witness, Mark::Witness),
        }
    }

    pub(super) fn draw(&self, image: &ImageFile, options: &Options) -> Result<()> {
        let Task { level, view, .. } = self.task;
        image.write(view, &level.lights, Some(self.marks()), &self.summary(), options.memory())
    }

    /// A few words, for a caption.
    pub(super) fn summary(&self) -> String {
        let Outcome::Solved(best) = &self.outcome else { return "no solution".to_owned() };
        let puzzle = self.task.puzzle;
        words::presses(best, puzzle.nullity(), puzzle.costs().is_some())
    }

    /// The summary, with what a witness means.
    pub(super) fn sentence(&self) -> String {
        let Outcome::Unsolvable { witness } = &self.outcome else { return self.summary() };
        let has_names = self.task.view.names(Mark::Witness).is_some();
        format!("no solution: {}", words::witness(witness, has_names))
    }
}
