//! Heavy-edge matching: groups of equations pair up with the neighbour that they share most with.
//!
//! A group that finds no partner joins a pair, which lets the centre of a star take all its rays at
//! once.

use super::clusters::Clusters;
use crate::error::Error;
use crate::memory::Ledger;
use crate::sparse::lists::{Lists, NONE};

/// Of the groups that share an unknown, only so many on either side count as neighbours.
const WINDOW: usize = 6;
/// A partner must score this share of the best neighbour, or groups that touch at a corner pair up.
const DECENT: f32 = 0.6;

/// What a cluster's leader keeps of it.
#[derive(Clone, Copy)]
struct Tally {
    /// About how long the cluster's boundary is.
    length: f32,
    /// How much shorter the two boundaries get if the group in hand joins, and the last unknown that
    /// was found in both.
    gain: f32,
    shared: u32,
}

/// Pairs up groups, where that makes no boundary longer than `limit`.
pub(super) fn matched(
    boundaries: &Lists,
    owners: &Lists,
    limit: f32,
    ledger: &mut Ledger,
) -> Result<Clusters, Error> {
    let alone = |boundary: &[u32]| Tally { length: boundary.len() as f32, gain: 0.0, shared: NONE };
    let mut matching = Matching {
        boundaries,
        owners,
        limit,
        clusters: Clusters::new(boundaries.len(), ledger)?,
        tallies: ledger.collect(boundaries.iter().map(alone))?,
        neighbours: Vec::new(),
    };
    for may_join_pairs in [false, true] {
        for group in 0..boundaries.len() as u32 {
            if matching.clusters.is_alone(group) {
                matching.weigh_neighbours(group);
                matching.join_best(group, may_join_pairs);
            }
        }
    }
    Ok(matching.clusters)
}

struct Matching<'a> {
    boundaries: &'a Lists,
    /// For each unknown, the groups that have it, in order.
    owners: &'a Lists,
    limit: f32,
    clusters: Clusters,
    tallies: Vec<Tally>,
    /// The leaders next to the group in hand.
    neighbours: Vec<u32>,
}

impl Matching<'_> {
    /// A shared unknown leaves one of the two boundaries, and the other once all its owners have
    /// joined. Each owner is credited with its share of that.
    #[inline]
    fn weigh_neighbours(&mut self, group: u32) {
        for &unknown in self.boundaries.get(group as usize) {
            let mut owners = self.owners.get(unknown as usize);
            let share = 1.0 / (owners.len() - 1) as f32;
            if owners.len() > 2 * WINDOW + 1 {
                let own = owners.partition_point(|&owner| owner < group);
                owners = &owners[own.saturating_sub(WINDOW)..owners.len().min(own + WINDOW + 1)];
            }
            for &owner in owners.iter().filter(|&&owner| owner != group) {
                let leader = self.clusters.leader(owner);
                let cluster = &mut self.tallies[leader as usize];
                if cluster.shared == NONE {
                    self.neighbours.push(leader);
                }
                cluster.gain += share + f32::from(cluster.shared != unknown);
                cluster.shared = unknown;
            }
        }
    }

    #[inline]
    fn join_best(&mut self, group: u32, may_join_pairs: bool) {
        let own = self.tallies[group as usize].length;
        let (mut top, mut best) = (0_f32, (0.0, NONE, 0.0));
        for leader in self.neighbours.drain(..) {
            let cluster = &mut self.tallies[leader as usize];
            let gain = std::mem::take(&mut cluster.gain);
            cluster.shared = NONE;
            let (score, length) = (gain / (own + cluster.length), own + cluster.length - gain);
            if length <= self.limit.max(own).max(cluster.length) {
                top = top.max(score);
                if score > best.0 && (may_join_pairs || self.clusters.is_alone(leader)) {
                    best = (score, leader, length);
                }
            }
        }
        let (score, leader, length) = best;
        if leader != NONE && score >= DECENT * top {
            self.tallies[leader as usize].length = length;
            self.clusters.join(leader, group);
        }
    }
}
