//! Matching the defects in clusters, so that the cubic blossom algorithm sees only a few at a time.
//!
//! A defect may *leave* its cluster, for half the distance to the nearest defect outside, or for the distance
//! to the boundary. No pair between two clusters costs less than its two ends pay that way. So the clusters'
//! least costs add up to a lower bound, and where none leaves but for the boundary, they are a solution.
//! A cluster that a defect does leave is merged with the one that it was heading for.

use integer_blossom::{Weight, max_weight_matching};

use super::paths::{Graph, Length};
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Meter, Run, Work, no_room};
use crate::sparse::lists::NONE;
use crate::sparse::tanner::Tanner;

/// The blossom algorithm takes about this times the cube of its vertices, as measured on toric codes.
const CUBE: Work = 0.7;
/// Nothing can interrupt it, and so many vertices take some seconds.
const MOST_DEFECTS: usize = 2048;
/// A search may run over its deadline by this much work.
const GRACE: Work = 1e7;
/// The crate keeps its tables for as long as the thread lives. Past this many vertices, or about half a
/// megabyte, it gets a thread of its own.
const MOST_KEPT: usize = 64;
/// In a large cluster a defect may also leave for half the way to so many neighbours. That keeps the searches
/// short, and is raised where one does. With half as many, a toric code at its threshold nearly always needs that.
const NEIGHBOURS: usize = 48;
/// Clusters first grow to this size everywhere, since a larger one had better absorb whole pairs.
const FIRST_SIZE: usize = 16;

pub(super) fn blossom_work(size: usize) -> Work {
    CUBE * (size as Work).powi(3)
}

/// The most defects that can be matched together before the deadline.
pub(super) fn largest(run: &Run) -> usize {
    MOST_DEFECTS.min(((run.work_to_deadline() + GRACE) / CUBE).cbrt() as usize)
}

pub(super) struct Pairing {
    /// The vertex of each defect, and the defect of each vertex.
    vertices: Vec<u32>,
    defect_at: Vec<u32>,
    /// Each cluster is filed under one of its defects.
    clusters: Vec<Cluster>,
    cluster_of: Vec<u32>,
    fates: Vec<Fate>,
    _room: Ledger,
}

#[derive(Default)]
struct Cluster {
    members: Vec<u32>,
    /// Twice its least cost, unless it has changed since it was matched.
    cost: Option<Length>,
    /// How often its defects have needed more [`NEIGHBOURS`].
    widenings: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Fate {
    Paired(u32),
    Boundary,
    /// It leaves for this defect.
    Leaves(u32),
    /// It leaves for a defect of its own cluster that is farther than it has looked.
    LooksFarther,
}

impl Pairing {
    /// For the solutions that have the syndrome of `vector`.
    pub(super) fn new(checks: &Tanner, vector: &BitVec, meter: &mut Meter) -> Result<Self, Stop> {
        let mut room = meter.run.reserve(0)?;
        let mut defect_at = room.filled(NONE, checks.nchecks() + 1).map_err(no_room)?;
        let mut vertices = Vec::new();
        for (vertex, _) in checks.syndrome(|at| vector.get(at)).enumerate().filter(|it| it.1) {
            defect_at[vertex] = vertices.len() as u32;
            room.push(&mut vertices, vertex as u32).map_err(no_room)?;
        }
        room.charge(128 * vertices.len() as u128).map_err(no_room)?;
        let defects = 0..vertices.len() as u32;
        let alone = |defect| Cluster { members: vec![defect], ..Cluster::default() };
        let (clusters, fates) =
            (defects.clone().map(alone).collect(), defects.clone().map(Fate::Leaves).collect());
        Ok(Self {
            vertices,
            defect_at,
            clusters,
            cluster_of: defects.collect(),
            fates,
            _room: room,
        })
    }

    pub(super) fn defects(&self) -> usize {
        self.vertices.len()
    }

    /// Whether its [`join`](Self::join) is the lightest.
    pub(super) fn is_exact(&self) -> bool {
        self.clusters.iter().all(|cluster| cluster.cost.is_some() || cluster.members.is_empty())
            && self.fates.iter().all(|fate| matches!(fate, Fate::Paired(_) | Fate::Boundary))
    }

    /// No join is lighter.
    pub(super) fn bound(&self) -> Length {
        self.clusters.iter().filter_map(|cluster| cluster.cost).sum::<Length>().div_ceil(2)
    }

    /// Keeps only the clusters, for a graph with other lengths.
    pub(super) fn forget(&mut self) {
        self.clusters.iter_mut().for_each(|cluster| cluster.cost = None);
    }

    /// Matches and merges, as far as clusters of the `largest` size go.
    pub(super) fn settle(
        &mut self,
        graph: &mut Graph,
        largest: usize,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        for most in [FIRST_SIZE.min(largest), largest] {
            for cluster in 0..self.defects() {
                while !self.clusters[cluster].members.is_empty() {
                    if self.clusters[cluster].cost.is_none() {
                        self.match_within(cluster, graph, meter)?;
                    }
                    if !self.grow(cluster, most) {
                        break;
                    }
                }
            }
        }
        Ok(())
    }

    /// Merges a cluster with those that its defects leave for, up to `most` defects. Says whether it has
    /// to be matched again.
    fn grow(&mut self, cluster: usize, most: usize) -> bool {
        let goal = |&member: &u32| match self.fates[member as usize] {
            Fate::Leaves(other) => Some(other),
            _ => None,
        };
        let mut goals = Vec::from_iter(self.clusters[cluster].members.iter().filter_map(goal));
        // Taking in the rest one by one would cost more than matching all at once.
        let is_giant =
            2 * self.clusters[cluster].members.len() > self.defects().max(2 * FIRST_SIZE);
        if is_giant && self.defects() <= most && !goals.is_empty() {
            goals = (0..self.defects() as u32).collect();
        }
        for goal in goals {
            let other = self.cluster_of[goal as usize] as usize;
            let size = self.clusters[cluster].members.len() + self.clusters[other].members.len();
            if other != cluster && size <= most {
                let members = std::mem::take(&mut self.clusters[other]).members;
                members
                    .iter()
                    .for_each(|&member| self.cluster_of[member as usize] = cluster as u32);
                self.clusters[cluster].members.extend(members);
                self.clusters[cluster].cost = None;
            }
        }
        let Cluster { members, cost, widenings } = &mut self.clusters[cluster];
        if cost.is_some() && members.iter().any(|&it| self.fates[it as usize] == Fate::LooksFarther)
        {
            (*cost, *widenings) = (None, *widenings + 1);
        }
        cost.is_none()
    }

    /// Finds a cluster's least cost, and the fate of each of its defects.
    fn match_within(
        &mut self,
        cluster: usize,
        graph: &mut Graph,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.clusters[cluster].members.sort_unstable();
        let (members, boundary) = (&self.clusters[cluster].members, graph.boundary());
        let (size, room) = (members.len(), &mut meter.run.reserve(0)?);
        let mut distances = room.filled(Length::MAX / 4, size * size).map_err(no_room)?;
        // Twice what it costs each to leave. A pair that is worth having is nearer than the greater of its two.
        let mut prices = Vec::with_capacity(size);
        for (own, &member) in members.iter().enumerate() {
            let (mut exit, mut farthest) = (None, 0);
            let mut neighbours = 0..NEIGHBOURS << (2 * self.clusters[cluster].widenings);
            graph.search(self.vertices[member as usize] as usize, meter, |vertex, distance| {
                let other = self.defect_at[vertex];
                if exit.is_some_and(|(price, _)| price <= distance) {
                    return false;
                } else if vertex == boundary {
                    exit = Some((2 * distance, Fate::Boundary));
                } else if other != NONE {
                    match members.binary_search(&other) {
                        Ok(_) if neighbours.next().is_none() => {
                            exit = Some((distance, Fate::LooksFarther));
                        }
                        Ok(at) => distances[own.min(at) * size + own.max(at)] = distance,
                        Err(_) => exit = Some((distance, Fate::Leaves(other))),
                    }
                }
                farthest = distance;
                true
            })?;
            // With nowhere to go, it pays more than any pair costs.
            let (price, fate) = exit.unwrap_or((2 * farthest, Fate::Leaves(member)));
            prices.push(price);
            self.fates[member as usize] = fate;
        }
        let saving = |a: usize, b: usize| {
            (prices[a] + prices[b]).checked_sub(2 * distances[a * size + b]).filter(|_| a < b)
        };
        // Of equal savings, that of more pairs wins.
        let gain = |at| saving(at / size, at % size).map_or(0, |it| it * size as Length + 1);
        let greatest = 2 * prices.iter().max().unwrap_or(&0) * size as Length;
        let mates = match size {
            1 => vec![None],
            _ if greatest < 1 << 58 => mates(size, |at| gain(at) as i64, meter)?,
            _ => mates(size, |at| gain(at) as i128, meter)?,
        };
        let mut cost = prices.iter().sum();
        for (own, mate) in mates.into_iter().enumerate() {
            if let Some(mate) = mate {
                self.fates[members[own] as usize] = Fate::Paired(members[mate]);
                cost -= saving(own, mate).unwrap_or(0);
            }
        }
        self.clusters[cluster].cost = Some(cost);
        Ok(())
    }

    /// The vertices of each pair, of which the second may be the boundary.
    pub(super) fn pairs(&self, boundary: usize) -> impl Iterator<Item = (usize, usize)> {
        let pair = move |(fate, &vertex): (&Fate, &u32)| match *fate {
            Fate::Paired(mate) => Some((vertex as usize, self.vertices[mate as usize] as usize)),
            Fate::Boundary => Some((vertex as usize, boundary)),
            Fate::Leaves(_) | Fate::LooksFarther => None,
        };
        self.fates.iter().zip(&self.vertices).filter_map(pair).filter(|(first, last)| first < last)
    }

    /// The edges of the paths between pairs. A defect that still leaves is paired with the nearest that does too.
    pub(super) fn join(&self, graph: &mut Graph, meter: &mut Meter) -> Result<BitVec, Stop> {
        let (mut edges, boundary) = (BitVec::zeros(graph.checks.ncols()), graph.boundary());
        let mut is_single = BitVec::from_fn(boundary + 1, |vertex| self.defect_at[vertex] != NONE);
        for (first, last) in self.pairs(boundary) {
            graph.flip_path(first, |vertex| vertex == last, &mut edges, meter)?;
            [first, last].into_iter().for_each(|vertex| is_single.set(vertex, false));
        }
        for vertex in self.vertices.iter().map(|&vertex| vertex as usize) {
            if is_single.get(vertex) {
                is_single.flip(vertex);
                let is_end = |it| it == boundary || is_single.get(it);
                let end = graph.flip_path(vertex, is_end, &mut edges, meter)?;
                is_single.set(end, false);
            }
        }
        Ok(edges)
    }
}

/// The partner of each vertex in a matching of the greatest gain. `gain` gives the entries of a square matrix.
fn mates<W: Weight + Sync>(
    size: usize,
    gain: impl Fn(usize) -> W,
    meter: &mut Meter,
) -> Result<Vec<Option<usize>>, Stop> {
    // The crate has a table of edges between twice as many vertices, and one of their members.
    let _room = meter.run.reserve(((size + 1).pow(2) * (9 * size_of::<W>() + 40)) as u128)?;
    let gains = Vec::from_iter((0..size * size).map(gain));
    let solve = || max_weight_matching(&gains, size);
    let mates = match size > MOST_KEPT {
        #[cfg(not(target_family = "wasm"))]
        true => std::thread::scope(|scope| {
            let thread = std::thread::Builder::new().spawn_scoped(scope, solve);
            thread.map_or_else(|_| solve(), |it| it.join().expect("matching does not panic"))
        }),
        _ => solve(),
    };
    // The rounds of a tie weigh in two words.
    meter.spend(blossom_work(size) * size_of::<W>().div_ceil(8) as Work).map(|()| mates)
}
