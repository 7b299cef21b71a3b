//! The distance of a code with a transitive symmetry, from a single information set (Chen, *Computer
//! results on the minimum distance of some binary cyclic codes*, 1970).
//!
//! Let the `k` pivots lie in an orbit of `n` positions, on which a word has `w` ones. Its images have `w·k/n`
//! ones on the pivots on average. Once every word with fewer than `t` there has been seen, any other that is
//! no image of those has `w ≥ t·n/k`. Of the words with just `t`, a small part has a one at the first pivot.
//! Seeing those too gives `w ≥ t·n/(k − 1)`, since `w` images in `n` then have more than `t`.
//!
//! The images are not offered, so this proves the weight and leaves the tie to the other methods.

use super::level::{self, Systematic};
use super::sets::{modulus, pivots_among};
use super::tuning::ENDLESS;
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::methods::{Cover, Method, Plan};
use crate::search::problem::{Problem, Span};
use crate::search::runtime::{Goal, Portion, Weight, Work};
use crate::search::symmetry::{orbits, work_on_orbits};

#[derive(Default)]
pub(crate) struct Chen {
    has_looked: bool,
    set: Option<Set>,
}

struct Set {
    span: Span,
    pivots: Vec<(usize, usize)>,
    orbit: usize,
    modulus: usize,
    /// Every word with fewer ones on the pivots has been seen.
    levels: usize,
    _room: Ledger,
}

/// The words with so many ones on the pivots, or just those of them with a one at the first.
#[derive(Clone, Copy)]
struct Pass {
    level: usize,
    is_partial: bool,
}

impl Set {
    /// What a pass proves, after all lower levels.
    fn bound(&self, Pass { level, is_partial }: Pass) -> Weight {
        let dim = self.pivots.len();
        let ones = match is_partial {
            true => (level * self.orbit).div_ceil(dim - 1),
            false if level >= dim => return Weight::MAX,
            false => ((level + 1) * self.orbit).div_ceil(dim),
        };
        ones.next_multiple_of(self.modulus) as Weight
    }

    /// The passes that lead to a bound of `target`.
    fn passes(&self, target: Weight) -> impl Iterator<Item = Pass> {
        let pass = move |level| {
            let is_partial = self.bound(Pass { level, is_partial: true }) >= target;
            Pass { level, is_partial }
        };
        let next = move |&last: &Pass| (self.bound(last) < target).then(|| pass(last.level + 1));
        std::iter::successors(Some(pass(self.levels)), next)
    }

    fn work(&self, Pass { level, is_partial }: Pass) -> Work {
        let (fixed, rest) = (usize::from(is_partial), self.span.len() - self.pivots.len());
        level::work(self.pivots.len() - fixed, level - fixed, rest.div_ceil(64).clamp(1, 2))
    }

    /// Takes the next pass towards `target`, and returns the bound on the words that have not been offered.
    fn advance(
        &mut self,
        target: Weight,
        Problem { run, best, .. }: &Problem,
        portion: Option<&Portion>,
    ) -> Result<Weight, Stop> {
        let pass = self.passes(target).next().expect("there is a first");
        let (fixed, meter) = (usize::from(pass.is_partial), &mut run.meter());
        self.span.offset = self.span.rows.row(self.pivots[0].0).to_vec();
        if !pass.is_partial {
            self.span.offset.words_mut().fill(0);
        }
        let systematic = Systematic::new(&self.span, &self.pivots[fixed..]);
        systematic.search(pass.level - fixed, best, portion, meter)?;
        self.levels += 1 - fixed;
        Ok(self.bound(pass))
    }
}

fn largest_orbit(problem: &Problem) -> Result<BitVec, Stop> {
    let (len, mut orbits) = (problem.len(), orbits(problem)?);
    let _room = problem.run.reserve(24 * len as u128)?;
    let mut sizes = vec![0; len];
    (0..len).for_each(|at| sizes[orbits.root(at)] += 1);
    let largest = (0..len).max_by_key(|&root| sizes[root]);
    Ok(BitVec::from_fn(len, |at| Some(orbits.root(at)) == largest))
}

impl Method for Chen {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let Problem { run, span, best, .. } = problem;
        let applies = run.goal == Goal::Distance
            && span.dim() > 1
            && best.scale.counts_ones()
            && best.observables().is_none();
        if !applies || best.unseen() >= best.weight_to_prove() {
            return None;
        } else if !self.has_looked {
            return Some(Plan::heuristic(work_on_orbits(problem)));
        }
        let set = self.set.as_ref()?;
        let mut works = set.passes(best.weight_to_prove()).map(|pass| set.work(pass));
        let work = works.next()?;
        let proof = works.try_fold(work, |sum, more| (sum < ENDLESS).then_some(sum + more));
        Some(Plan::partial(work, proof.unwrap_or(Work::INFINITY)))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let (Problem { run, best, .. }, meter) = (problem, &mut problem.run.meter());
        if let Some(set) = &mut self.set {
            best.raise_bound(
                set.advance(best.weight_to_prove(), problem, None)?.min(best.weight()),
            );
            return Ok(());
        }
        let positions = largest_orbit(problem)?;
        let orbit = positions.count_ones();
        if orbit > problem.dim() {
            let _room = run.reserve(problem.span.bytes() + 16 * problem.dim() as u128)?;
            let (mut span, modulus) = (problem.span.copy(meter)?, modulus(&problem.span, meter)?);
            let pivots = pivots_among(&mut span, positions, meter)?;
            self.set = pivots.map(|pivots| Set { span, pivots, orbit, modulus, levels: 1, _room });
        }
        self.has_looked = true;
        Ok(())
    }

    fn search_portion(
        &mut self,
        problem: &Problem,
        portion: &Portion,
    ) -> Result<Option<Cover>, Stop> {
        let Some(set) = &mut self.set else { return Ok(None) };
        portion.note(set.pivots.iter().map(|&(_, col)| col as u64));
        let target = portion.target - Weight::from(!problem.run.options.weight_only);
        while set.advance(target, problem, Some(portion))? < target {}
        Ok(Some(Cover::new("cyclic", target.min(problem.best.weight()))))
    }
}
