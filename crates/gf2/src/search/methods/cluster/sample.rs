//! The work of a pass, from a random part of its trees (after Knuth, *Estimating the efficiency of backtrack
//! programs*, 1975).
//!
//! A node that is taken with probability `p` stands for `1/p` times as many as its parent does. That probability
//! falls as a level fills, so each level costs only the logarithm of its size.

use fastrand::Rng;

use super::tree::{Cluster, Rules, Visitor};
use super::tuning::SAMPLE;
use crate::search::Stop;
use crate::search::runtime::{Meter, Weight, Work};

/// The work of all trees up to this weight, if the rules walk them on bit sets.
pub(super) fn sampled_work(rules: &Rules, depth: Weight, meter: &mut Meter) -> Result<Work, Stop> {
    let levels = vec![Level::default(); depth as usize + 3];
    let mut sample = Sample { depth, levels, taken: 0.0, rng: Rng::with_seed(depth) };
    let (mut cluster, before) = (Cluster::new(rules), meter.spent());
    let stride = rules.trees().div_ceil(SAMPLE as usize).max(1);
    for tree in (0..rules.trees()).step_by(stride) {
        // A root has one member or two.
        sample.levels[1..=2].iter_mut().for_each(|level| level.last = stride as f64);
        sample.taken += 1.0;
        cluster.walk(tree, &[], &mut sample, meter)?;
    }
    let nodes: f64 = sample.levels.iter().map(|level| level.nodes).sum();
    Ok((meter.spent() - before) * (rules.trees() as f64 + nodes) / sample.taken.max(1.0))
}

struct Sample {
    depth: Weight,
    /// By the number of members.
    levels: Vec<Level>,
    taken: f64,
    rng: Rng,
}

/// How many nodes the last one taken stands for, and how many all of them do.
#[derive(Clone, Copy, Default)]
struct Level {
    last: f64,
    nodes: f64,
}

impl Visitor for Sample {
    fn bar(&mut self) -> Weight {
        self.depth + 1
    }

    fn takes_child(&mut self, members: usize) -> bool {
        let (parent, level) = (self.levels[members].last, &mut self.levels[members + 1]);
        let own = parent.max(level.nodes / SAMPLE);
        let is_taken = self.rng.f64() * own < parent;
        if is_taken {
            *level = Level { last: own, nodes: level.nodes + own };
            self.taken += 1.0;
        }
        is_taken
    }

    fn reach(&mut self, _: &Cluster, _: &mut Meter) -> Result<(), Stop> {
        Ok(())
    }
}
