//! An answer with its reasons, for someone who has just failed the problem: what to flip, why that
//! is least, and how the classic trick and the linear system agree.
//!
//! [`lessons`] has what there is to say of each game, and [`page`] lays it out.

mod lessons;
mod page;

use std::time::Duration;

use gf2::{Monitor, Search};
use puzzles::Method;

use super::answer::{Answer, Value};
use super::instance::Instance;
use super::solve::Unanswered;
use crate::words::counted;

/// One method's timed run on an instance.
#[derive(Clone, Debug)]
pub struct Trial {
    method: Method,
    time: Duration,
    result: Result<Answer, Unanswered>,
}

impl Trial {
    /// Runs [`Instance::solve_with_moves`].
    pub fn run(instance: &Instance, method: Method, search: &Search<'_>) -> Self {
        let (instance, clock) = (instance.clone(), Monitor::start(&Search::new()));
        let result = instance.solve_with_moves(method, search);
        Self { method, time: clock.elapsed(), result }
    }

    /// The answer, unless the method could not hold the size or ran out of time.
    pub fn answer(&self) -> Option<&Answer> {
        self.result.as_ref().ok()
    }

    fn summary(&self) -> String {
        let Self { method, time, result } = self;
        let answer = match result {
            Ok(answer) => answer,
            Err(Unanswered::Refused(puzzles::Error::TooLarge { reason, .. })) => {
                return format!("{method}: no answer, as {reason}");
            }
            Err(reason) => return format!("{method}: {reason}, after {time:.1?}"),
        };
        let found = match &answer.value {
            Value::Presses(presses) => counted(presses.count_ones(), "press"),
            Value::FiveBySix(all) => counted(all.count_ones(), "press") + " in all",
            _ => answer.to_string(),
        };
        let route = answer.route.map(|route| format!(", by {route}")).unwrap_or_default();
        // A browser's clock ticks once in 100 µs at best.
        let time = if time.is_zero() { "under a clock tick".into() } else { format!("{time:.1?}") };
        format!("{method}: {found}, in {time}{route}")
    }
}

impl Instance {
    /// A page of text on the first answer among these trials: the moves, the board after them, the
    /// linear system with its rank and nullity, and each trial's answer and time. A problem that has
    /// no classic solver gets only the last of those.
    ///
    /// # Errors
    /// If no trial has an answer, the reason of the first.
    pub fn explain(&self, trials: &[Trial; 2]) -> Result<String, Unanswered> {
        self.explain_in(page::TERMINAL_WIDTH, trials)
    }

    /// [`explain`](Self::explain) in so many columns. Only a drawing may be wider.
    ///
    /// # Errors
    /// If no trial has an answer, the reason of the first.
    pub fn explain_in(&self, columns: usize, trials: &[Trial; 2]) -> Result<String, Unanswered> {
        let answer = trials[0].result.as_ref().or_else(|reason| trials[1].answer().ok_or(reason));
        let lessons = lessons::of(self, answer.map_err(Clone::clone)?)?;
        let mut lines = Vec::from_iter(lessons.into_iter().flat_map(|it| it.into_lines(columns)));
        lines.extend(trials.iter().flat_map(|trial| page::wrapped(&trial.summary(), columns)));
        if let [Some(first), Some(second)] = trials.each_ref().map(Trial::answer)
            && first.agrees_with(second)
        {
            lines.push("The two methods agree.".to_owned());
        }
        Ok(lines.join("\n"))
    }
}
