//! Times one case. The libraries run in turns, so that a noisy moment hits them alike, and each
//! keeps its least time.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use gf2::BitMatrix;

use crate::contestants::{Algorithm, Library};
use crate::problem::{Operation, Problem, Shape};

/// Calls are batched to last this long, which hides the clock's cost and the caches' refill.
const SHORTEST_BATCH: Duration = Duration::from_millis(2);

/// No library takes more than a fraction of a second up to this side, so none is tried first.
const LONGEST_SAFE_SIDE: usize = 1024;

/// A trial is this many times smaller each way: cheap, yet large enough to grow as a cube.
const TRIAL_SCALE: u32 = 4;

/// Repeating a call longer than this gains far less than [`HOPELESS_RATIO`].
const STEADY_TIME: Duration = Duration::from_secs(1);

/// A steady algorithm that takes this many times as long as its library's best stops running.
const HOPELESS_RATIO: f64 = 1.5;

/// How long to measure.
#[derive(Clone, Copy)]
pub struct Plan {
    /// The fewest rounds.
    pub rounds: u32,
    /// The least time for all rounds together.
    pub duration: Duration,
    /// The longest call to expect of a rival crate without skipping it.
    pub skip_over: Duration,
}

/// A library's least time, and which of its algorithms had it.
#[derive(Clone, Copy)]
pub struct Timing {
    pub time: Duration,
    pub algorithm: Option<&'static str>,
}

/// Each library's timing, or `None` where it is skipped. Fails if two results differ.
pub fn run(
    operation: Operation,
    shape: Shape,
    libraries: &[Library],
    plan: Plan,
) -> Result<Vec<Option<Timing>>> {
    let problem = Problem::new(operation, shape)?;
    let expected = problem.solve();
    let mut lanes = Vec::new();
    for &library in libraries {
        let skipped = is_too_slow(library, operation, shape, plan.skip_over)?;
        lanes.push(if skipped {
            Lane::default()
        } else {
            Lane::new(library, &problem, &expected)?
        });
    }

    // The checked calls were the first round.
    let (start, mut rounds) = (Instant::now(), 1);
    while rounds < plan.rounds || start.elapsed() < plan.duration {
        lanes.iter_mut().for_each(Lane::take_turn);
        rounds = rounds.saturating_add(1);
    }
    Ok(lanes.iter().map(Lane::best).collect())
}

/// Extrapolates from a smaller case. The speed-ups need gf2 and M4RI, so those always run.
fn is_too_slow(
    library: Library,
    operation: Operation,
    Shape { nrows, ncols }: Shape,
    limit: Duration,
) -> Result<bool> {
    if matches!(library, Library::Gf2(_) | Library::M4ri(_))
        || nrows.max(ncols) <= LONGEST_SAFE_SIDE
    {
        return Ok(false);
    }
    let shrink = |side: usize| side.div_ceil(TRIAL_SCALE as usize);
    let trial = Problem::new(operation, Shape { nrows: shrink(nrows), ncols: shrink(ncols) })?;
    let is_slow = |algorithm: &Algorithm| algorithm.solver.time(1) * TRIAL_SCALE.pow(3) > limit;
    Ok(library.prepare(&trial).iter().all(is_slow))
}

/// The algorithms of one library that are still running, each with its least time so far.
#[derive(Default)]
struct Lane(Vec<(Algorithm, Duration)>);

impl Lane {
    /// Runs each algorithm once, and checks its result.
    fn new(library: Library, problem: &Problem, expected: &BitMatrix) -> Result<Self> {
        let checked = library.prepare(problem).into_iter().map(|algorithm| {
            let time = algorithm.solver.check(expected).with_context(|| {
                let name = algorithm.name.map(|name| format!(" ({name})")).unwrap_or_default();
                format!("{library}{name} and gf2's best back end give different results")
            })?;
            Ok((algorithm, time))
        });
        checked.collect::<Result<_>>().map(Self)
    }

    fn take_turn(&mut self) {
        let Some(best) = self.best() else { return };
        let hopeless = best.time.mul_f64(HOPELESS_RATIO).max(STEADY_TIME);
        self.0.retain(|&(_, least)| least <= hopeless);
        for (algorithm, least) in &mut self.0 {
            let calls = SHORTEST_BATCH.div_duration_f64(*least).clamp(1.0, 1e5) as u32;
            *least = algorithm.solver.time(calls).min(*least);
        }
    }

    fn best(&self) -> Option<Timing> {
        let (algorithm, time) = self.0.iter().min_by_key(|(_, least)| least)?;
        Some(Timing { time: *time, algorithm: algorithm.name })
    }
}
