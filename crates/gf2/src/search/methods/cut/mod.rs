//! Maximum cut, for a span in which each position lies in at most two generators: the coin game, and
//! the many boards that are that game in disguise.
//!
//! The generators are then the vertices of a graph, the positions are its edges, and the lightest vector
//! is the ground state of a spin glass. Branch and bound takes about `2^(0.4·b)` steps on a dense random
//! graph with `b` vertices outside an independent set, and `2^b` where nothing can be pruned.
//!
//! | Module | Job |
//! |---|---|
//! | [`stars`] | finding such generators |
//! | [`graph`] | the weight of a vector as a sum of absolute values |
//! | [`tree`] | branch and bound, and an estimate of its size |
//! | [`tabu`] | local search, which gives it a weight to prune against |

mod graph;
mod stars;
mod tabu;
mod tree;
mod tuning;

use graph::Graph;
use stars::Stars;
use tree::{Solver, Tree};
use tuning::{
    ATTEMPTS, ESTIMATES_PER_BOUND, FEWEST_VERTICES, FIRST_EFFORT, PASSES, POSITION,
    PROOF_PER_EFFORT,
};

use super::{Cover, Method, Plan};
use crate::search::problem::{Form, Problem};
use crate::search::runtime::{EFFORT_GROWTH, Goal, Meter, PATIENCE, Portion, Weight, Work, pass};
use crate::search::{Stop, Strategy};

#[derive(Default)]
pub(super) struct Cut {
    /// The generators, if they came as stars. Reducing them would hide that.
    given: Option<Stars>,
    /// How often the stars have been looked for.
    attempts: usize,
    solver: Option<Box<dyn Solver>>,
    /// The work of the next round of exploring, and of the proof as last estimated.
    effort: Work,
    proof: Work,
}

fn is_forced(problem: &Problem) -> bool {
    problem.run.options.strategy == Strategy::Cut
}

fn applies(problem: &Problem) -> bool {
    problem.run.goal == Goal::Lightest && (is_forced(problem) || problem.dim() >= FEWEST_VERTICES)
}

impl Cut {
    fn look(&mut self, problem: &Problem) -> Result<(), Stop> {
        let meter = &mut problem.run.meter();
        let stars = match self.given.take() {
            None => Stars::find(&problem.span, self.attempts, meter)?,
            given => given,
        };
        self.attempts += 1;
        let Some(stars) = stars else { return Ok(()) };
        self.attempts = ATTEMPTS;
        let Some(graph) = Graph::new(stars, problem, meter)? else { return Ok(()) };
        self.solver = Some(match graph.reach {
            ..0x7fff => Box::new(Tree::<i16>::new(graph, meter)?),
            0x7fff..0x7fff_ffff => Box::new(Tree::<i32>::new(graph, meter)?),
            _ => Box::new(Tree::<i64>::new(graph, meter)?),
        });
        self.effort = FIRST_EFFORT;
        self.explore(problem)
    }

    /// Looks for a lighter vector, raises the bound as far as that is cheap, and estimates the proof anew.
    fn explore(&mut self, Problem { run, best, .. }: &Problem) -> Result<(), Stop> {
        let (solver, meter) = (self.solver.as_ref().expect("it was planned"), &mut run.meter());
        solver.climb(best, self.effort / 2.0, meter)?;
        let before = meter.spent();
        self.proof = solver.estimate(best.target(), meter)?;
        if self.effort > ESTIMATES_PER_BOUND * (meter.spent() - before) && !self.is_ready() {
            let (mut cheap, mut dear): (Weight, Weight) = (best.unseen(), best.target());
            while cheap + 1 < dear {
                let middle = cheap.midpoint(dear);
                let is_cheap = solver.estimate(middle, meter)? <= self.effort / 2.0;
                *(if is_cheap { &mut cheap } else { &mut dear }) = middle;
            }
            if cheap > best.unseen() {
                best.raise_bound(solver.search(cheap, best, None)?);
            }
        }
        self.effort *= EFFORT_GROWTH;
        Ok(())
    }

    fn is_ready(&self) -> bool {
        PROOF_PER_EFFORT * self.effort >= self.proof
    }
}

impl Method for Cut {
    fn prepare(&mut self, problem: &Problem, meter: &mut Meter) -> Result<(), Stop> {
        if problem.form == Form::Packed && applies(problem) {
            self.given = Stars::given(&problem.span, meter)?;
        }
        Ok(())
    }

    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { span, .. } = problem;
        let setup = FIRST_EFFORT + POSITION * span.len() as Work + (span.dim() as Work).powi(2);
        match (&self.solver, &self.given) {
            (Some(_), _) if self.is_ready() => Some(Plan::exhaustive(self.proof)),
            (Some(_), _) => Some(Plan::partial(self.effort, self.proof)),
            (None, Some(_)) if is_forced(problem) => Some(Plan::due(setup)),
            (None, Some(_)) => Some(Plan::partial(setup, 2.0 * setup)),
            (None, None) => {
                let finding = PASSES * (span.dim() as Work).powi(2) * pass(span.rows.stride());
                let is_next = problem.is_reduced() && applies(problem) && self.attempts < ATTEMPTS;
                is_next.then(|| Plan::heuristic(finding + setup))
            }
        }
    }

    fn exhaust(
        &mut self,
        problem: &Problem,
        portion: Option<&Portion>,
    ) -> Result<Option<Cover>, Stop> {
        match portion {
            None if self.solver.is_none() => return self.look(problem).map(|()| None),
            None if !self.is_ready() => return self.explore(problem).map(|()| None),
            Some(_) if self.solver.is_none() => self.look(problem)?,
            _ => {}
        }
        let Some(solver) = &self.solver else { return Ok(None) };
        let target = portion.map_or(problem.target(), |portion| portion.target);
        Ok(Some(Cover::new("cut", solver.search(target, &problem.best, portion)?)))
    }

    fn release(&mut self) -> bool {
        self.proof > PATIENCE && self.solver.take().is_some()
    }
}
