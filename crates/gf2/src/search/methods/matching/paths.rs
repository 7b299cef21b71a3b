//! Checks as a weighted graph, and Dijkstra's shortest paths in it.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};

use super::EDGE;
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{Meter, Work, no_room};
use crate::sparse::tanner::Tanner;

/// Wide enough for a cost with a tie-break below it.
pub(super) type Length = u128;

/// The length of an edge that is left out. It is more than any path's, and a sum of the two fits.
const ABSENT: Length = Length::MAX / 2;
/// Taking a vertex off the heap; and trying one of its edges.
const VERTEX: Work = 30.0;
const TRIAL: Work = 4.0;

/// A column with a single one is an edge to the *boundary*, a last vertex whose degree does not matter.
pub(super) struct Graph<'a> {
    pub(super) checks: &'a Tanner,
    /// The XOR of the two ends of each edge.
    ends: Vec<u32>,
    lengths: Vec<Length>,
    /// For each vertex that the last search reached, its distance and the edge that it came by.
    distances: Vec<Length>,
    parents: Vec<u32>,
    reached: Vec<u32>,
    heap: BinaryHeap<Reverse<(Length, u32)>>,
    _room: Ledger,
}

impl<'a> Graph<'a> {
    pub(super) fn new(
        checks: &'a Tanner,
        length: impl Fn(usize) -> Option<Length>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let boundary = checks.nchecks();
        // The heap holds an edge at most once.
        let mut room = meter.run.reserve(32 * checks.ncols() as u128)?;
        let end = |column: &[u32], at: usize| column.get(at).copied().unwrap_or(boundary as u32);
        let ends = checks.columns.iter().map(|column| end(column, 0) ^ end(column, 1));
        let mut graph = Self {
            checks,
            ends: room.collect(ends).map_err(no_room)?,
            lengths: room.zeroed(checks.ncols()).map_err(no_room)?,
            distances: room.filled(ABSENT, boundary + 1).map_err(no_room)?,
            parents: room.zeroed(boundary + 1).map_err(no_room)?,
            reached: room.with_capacity(boundary + 1).map_err(no_room)?,
            heap: BinaryHeap::new(),
            _room: room,
        };
        graph.set_lengths(length, meter)?;
        Ok(graph)
    }

    /// An edge without a length is left out.
    pub(super) fn set_lengths(
        &mut self,
        length: impl Fn(usize) -> Option<Length>,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        self.lengths.iter_mut().enumerate().for_each(|(at, to)| *to = length(at).unwrap_or(ABSENT));
        meter.spend(EDGE * self.lengths.len() as Work)
    }

    pub(super) fn boundary(&self) -> usize {
        self.checks.nchecks()
    }

    /// Shows `visit` the vertices by their distance from `source`, for as long as it returns `true`. No
    /// path leads through the boundary.
    pub(super) fn search(
        &mut self,
        source: usize,
        meter: &mut Meter,
        mut visit: impl FnMut(usize, Length) -> bool,
    ) -> Result<(), Stop> {
        self.reached.drain(..).for_each(|vertex| self.distances[vertex as usize] = ABSENT);
        self.heap.clear();
        self.reach(source, 0, 0);
        while let Some(Reverse((distance, vertex))) = self.heap.pop() {
            let vertex = vertex as usize;
            if distance > self.distances[vertex] {
                continue;
            } else if !visit(vertex, distance) {
                break;
            } else if vertex < self.boundary() {
                let edges = self.checks.checks.get(vertex);
                for &edge in edges {
                    let other = self.ends[edge as usize] as usize ^ vertex;
                    self.reach(other, distance + self.lengths[edge as usize], edge);
                }
                meter.spend(VERTEX + TRIAL * edges.len() as Work)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn reach(&mut self, vertex: usize, distance: Length, edge: u32) {
        if distance < self.distances[vertex] {
            self.reached.extend((self.distances[vertex] == ABSENT).then_some(vertex as u32));
            (self.distances[vertex], self.parents[vertex]) = (distance, edge);
            self.heap.push(Reverse((distance, vertex as u32)));
        }
    }

    /// Sets the edges of the shortest paths between two vertices: all, unless some have no length.
    pub(super) fn mark_paths(
        &mut self,
        (source, end): (usize, usize),
        edges: &mut BitVec,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let mut nearer = Vec::new();
        self.search(source, meter, |vertex, _| {
            nearer.push(vertex);
            vertex != end
        })?;
        let (mut leads_there, boundary) = (HashSet::from([end]), self.boundary());
        for vertex in nearer.into_iter().rev().filter(|&it| it != end && it != boundary) {
            for edge in self.checks.checks.get(vertex).iter().map(|&edge| edge as usize) {
                let next = self.ends[edge] as usize ^ vertex;
                let is_tight = self.distances[vertex] + self.lengths[edge] == self.distances[next];
                if is_tight && leads_there.contains(&next) {
                    leads_there.insert(vertex);
                    edges.set(edge, true);
                }
            }
        }
        Ok(())
    }

    /// Flips the edges of a shortest path from `source` to the nearest vertex that `is_end`, and returns that.
    pub(super) fn flip_path(
        &mut self,
        source: usize,
        is_end: impl Fn(usize) -> bool,
        edges: &mut BitVec,
        meter: &mut Meter,
    ) -> Result<usize, Stop> {
        let mut end = None;
        self.search(source, meter, |vertex, _| {
            end = is_end(vertex).then_some(vertex);
            end.is_none()
        })?;
        let end = end.expect("the defects are those of a solution");
        let mut vertex = end;
        while vertex != source {
            edges.flip(self.parents[vertex] as usize);
            vertex ^= self.ends[self.parents[vertex] as usize] as usize;
        }
        Ok(end)
    }
}
