//! Belief propagation, as layered and normalised min-sum (Chen and Fossorier, *Near optimum universal
//! belief propagation based decoding of low-density parity check codes*, 2002).
//!
//! It proves nothing. But on a long sparse code it finds, in a few passes over the edges, an error of
//! hundreds of ones, which neither clusters nor information sets would ever meet. Min-sum does not
//! depend on the scale of its priors, so the costs serve as those, and no error rate is needed.
//!
//! Where the beliefs do not settle, as on quantum codes, [`osd`] makes a solution of them. Later trials
//! disturb the priors at random. For a distance, a trial asks that one observable be odd.

mod osd;

use fastrand::Rng;

use super::{Method, Plan};
use crate::bits::BitVec;
use crate::search::Stop;
use crate::search::problem::Problem;
use crate::search::runtime::{Goal, Incumbent, Meter, Work, no_room};
use crate::sparse::tanner::Tanner;

/// Min-sum overrates what a check knows. This is the usual correction for three ones in a column.
const NORMALISATION: f32 = 0.8;
/// What a check of one column knows: far more than any cost, and far from overflowing.
const CERTAIN: f32 = 1e20;
/// It gives up after so many rounds in all, or so many that satisfy no more checks than the best did.
const MOST_ROUNDS: usize = 100;
const IDLE_ROUNDS: usize = 8;
/// One edge in one round.
const EDGE: Work = 4.0;
/// An elimination of more work than this would overrun a deadline, and is left out.
const MOST_ELIMINATION: Work = 5e7;
/// A disturbed prior lies within this share of its cost, either way. Chosen on surface-code circuits.
const NOISE: f32 = 0.5;

/// It starts once the clusters have had their [first look](Problem::first_look).
#[derive(Default)]
pub(super) struct Belief {
    trials: u64,
    spent: Work,
}

impl Method for Belief {
    fn plan(&mut self, problem: &Problem) -> Option<Plan> {
        let is_distance = problem.run.goal == Goal::Distance;
        // Where stabilizers are known, information sets find logical operators sooner.
        if is_distance
            && (problem.best.observables().is_none() || problem.question.stabilizers.is_some())
        {
            return None;
        }
        let Some(checks) = problem.checks_at_hand().filter(|_| self.trials > 0) else {
            return Some(problem.first_look()).filter(|&work| work > 0.0).map(Plan::heuristic);
        };
        let least = osd::work(checks) + EDGE * (IDLE_ROUNDS * checks.edges()) as Work;
        (osd::work(checks) <= MOST_ELIMINATION)
            .then(|| Plan::heuristic(least.max(self.spent / 4.0)))
    }

    fn step(&mut self, problem: &Problem) -> Result<(), Stop> {
        let meter = &mut problem.run.meter();
        let checks = problem.fetch_checks(meter)?.expect("it was planned");
        loop {
            trial(checks, self.trials, &problem.best, meter)?;
            self.trials += 1;
            if meter.spent() >= self.spent / 4.0 {
                self.spent += meter.spent();
                return meter.poll();
            }
        }
    }
}

/// Offers what the beliefs lead to. The trial with the number 0 takes the costs as they are.
fn trial(checks: &Tanner, number: u64, best: &Incumbent, meter: &mut Meter) -> Result<(), Stop> {
    let (mut room, rng) = (best.run.reserve(0)?, &mut Rng::with_seed(number));
    let mut syndrome = room.with_capacity(checks.nchecks() + 1).map_err(no_room)?;
    let start = best.vector();
    syndrome.extend(checks.syndrome(|col| start.get(col)));
    drop(start);
    let mut observed = None;
    if let Some(observables) = best.observables() {
        let rows = checks.checks.iter().enumerate();
        let ones = rows.flat_map(|(at, row)| row.iter().map(move |&col| (at, col as usize)));
        let odd = observables.row(rng.usize(..observables.nrows()));
        let ones = ones.chain(odd.iter_ones().map(|col| (checks.nchecks(), col)));
        let graph = observed.insert(Tanner::new(checks.ncols(), ones, &mut room).map_err(no_room)?);
        syndrome.resize(graph.nchecks(), true);
        meter.spend(2.0 * EDGE * graph.edges() as Work)?;
    }
    let checks = observed.as_ref().unwrap_or(checks);
    // Each is the logarithm of the odds on a zero.
    let noise = if number == 0 { 0.0 } else { NOISE };
    let prior = |col| best.scale.cost(col) as f32 * (1.0 + noise * (2.0 * rng.f32() - 1.0));
    let mut beliefs = room.collect((0..checks.ncols()).map(prior)).map_err(no_room)?;
    let mut messages = room.filled(0.0, checks.edges()).map_err(no_room)?;
    // Beliefs that do not settle swing, so their sum over the rounds is the better guide.
    let mut sums = room.filled(0.0, checks.ncols()).map_err(no_room)?;

    let (mut fewest, mut idle) = (usize::MAX, 0);
    for _ in 0..MOST_ROUNDS {
        let mut rest = &mut messages[..];
        for (check, &is_odd) in checks.checks.iter().zip(&syndrome) {
            let sent = rest.split_off_mut(..check.len()).expect("each edge has a message");
            update(check, is_odd, sent, &mut beliefs);
            meter.spend(EDGE * check.len() as Work)?;
        }
        sums.iter_mut().zip(&beliefs).for_each(|(sum, belief)| *sum += belief);
        let is_one = |col: usize| beliefs[col] < 0.0;
        let unsatisfied = checks.syndrome(is_one).zip(&syndrome).filter(|(a, b)| a != *b).count();
        if unsatisfied == 0 {
            best.offer(BitVec::from_fn(checks.ncols(), is_one).as_words());
        }
        idle = if unsatisfied < fewest { 0 } else { idle + 1 };
        fewest = fewest.min(unsatisfied);
        if unsatisfied == 0 || idle == IDLE_ROUNDS {
            break;
        }
    }
    meter.poll()?;
    match osd::work(checks) <= MOST_ELIMINATION {
        true => osd::solve(checks, &syndrome, &sums, best, meter),
        false => Ok(()),
    }
}

/// Replaces what one check has `sent` to its columns: to each, the value that the others leave it,
/// as surely as the least sure of them.
fn update(check: &[u32], mut is_odd: bool, sent: &mut [f32], beliefs: &mut [f32]) {
    let (mut least, mut second) = (CERTAIN, CERTAIN);
    for (&col, message) in check.iter().zip(&*sent) {
        let belief = &mut beliefs[col as usize];
        *belief -= message;
        is_odd ^= *belief < 0.0;
        second = second.min(least.max(belief.abs()));
        least = least.min(belief.abs());
    }
    for (&col, message) in check.iter().zip(sent) {
        let belief = &mut beliefs[col as usize];
        let size = NORMALISATION * if belief.abs() == least { second } else { least };
        *message = if is_odd ^ (*belief < 0.0) { -size } else { size };
        *belief += *message;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use crate::{BitVec, Code, MemoryLimit, Search, SparseMatrix};

    #[test]
    fn an_error_of_hundreds_of_ones_is_found() {
        let (length, rng) = (6000, &mut fastrand::Rng::with_seed(1));
        let mut sockets = Vec::from_iter((0..length).cycle().take(3 * length));
        sockets.chunks_mut(length).for_each(|layer| rng.shuffle(layer));
        let checks = SparseMatrix::from_rows(length, sockets.chunks(6).map(<[_]>::to_vec)).unwrap();
        let code = Code::new(checks.clone(), MemoryLimit::UNLIMITED).unwrap();
        // An error this heavy is found only by those who know where it is likelier.
        let costs = Vec::from_iter((0..length).map(|col| if col % 4 == 0 { 1 } else { 5 }));
        let plain = (BitVec::from_fn(length, |_| rng.f64() < 0.05), Search::new());
        let uneven = BitVec::from_fn(length, |col| col % 4 == 0 && rng.f64() < 0.35);
        for (error, options) in [plain, (uneven, Search::new().costs(&costs))] {
            let options = options.enough(error.count_ones() as u64);
            let options = options.time_limit(Duration::from_secs(60));
            let best = code.decode(&(&checks.to_dense() * &error), &options).unwrap();
            assert_eq!(*best.value(), error);
        }
    }
}
