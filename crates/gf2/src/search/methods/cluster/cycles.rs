//! Codes with at most two ones in each column, such as surface codes. The columns are the edges of a
//! graph on the checks and one more vertex, the boundary, and the words are its cycles.
//!
//! A shortest cycle outside the subcode, through a given root, is two shortest paths and one edge
//! (Thomassen, *Embeddings of graphs with no short noncontractible cycles*, 1990). Each path carries its
//! products with the logical operators, so one tree serves them all. Only the ends of the edges that
//! close such a cycle in one spanning forest are roots: `O(d · n log n)` in all, on a surface.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tuning::RELAX;
use crate::bits::{BitMatrix, BitVec};
use crate::kernel::words;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::Stop;
use crate::search::runtime::{Incumbent, Meter, Weight, Work, no_room, pass};
use crate::sparse::lists::{Lists, NONE};
use crate::sparse::tanner::Tanner;

/// The distance of a vertex that no path has reached.
const UNREACHED: Weight = Weight::MAX;

/// Offers a lightest word.
pub(super) fn offer_shortest(checks: &Tanner, best: &Incumbent) -> Result<(), Stop> {
    let (mut paths, meter) = (Paths::new(checks, best)?, &mut best.run.meter());
    let roots = paths.roots(meter)?;
    paths.offer_lighter(&roots, best.weight(), 0, meter).map(drop)
}

/// Given a lightest word, offers the first: each edge in turn is cut unless all of them need it.
pub(super) fn settle_tie(checks: &Tanner, best: &Incumbent) -> Result<(), Stop> {
    let (mut paths, meter) = (Paths::new(checks, best)?, &mut best.run.meter());
    let (mut roots, weight) = (paths.roots(meter)?, best.weight());
    for edge in 0..checks.ncols() {
        paths.is_cut[edge] = true;
        let is_used = best.vector().get(edge);
        if is_used && !paths.offer_lighter(&roots, weight + 1, weight, meter)? {
            paths.is_cut[edge] = false;
            roots = vec![paths.ends[edge][0]];
        }
    }
    Ok(())
}

/// The graph, and a tree of shortest paths in it.
struct Paths<'a> {
    best: &'a Incumbent<'a>,
    ends: Vec<[u32; 2]>,
    edges: Lists,
    is_cut: Vec<bool>,
    /// For each edge, its products with the subcode's observables; for each vertex, those of its path.
    twists: Option<(BitMatrix, BitMatrix)>,
    vertices: Vec<Vertex>,
    reached: Vec<u32>,
    _room: Ledger,
}

#[derive(Clone, Copy)]
struct Vertex {
    distance: Weight,
    /// The last edge of its path.
    edge: u32,
    is_settled: bool,
    /// Whether every cycle through it has been seen.
    is_done: bool,
}

impl<'a> Paths<'a> {
    fn new(checks: &Tanner, best: &'a Incumbent<'a>) -> Result<Self, Stop> {
        let (ncols, boundary) = (checks.ncols(), checks.nchecks() as u32);
        let count = checks.nchecks() + 1;
        let twist_bytes =
            matrix_bytes(ncols + count, best.observables().map_or(0, BitMatrix::nrows));
        let mut room = best.run.reserve(twist_bytes + 48 * ncols as u128 + 32 * count as u128)?;
        let end = |column: &[u32], at| column.get(at).copied().unwrap_or(boundary);
        let ends = Vec::from_iter(checks.columns.iter().map(|it| [end(it, 0), end(it, 1)]));
        let edges = Lists::grouped(count, 2 * ncols, |at| ends[at / 2][at % 2], &mut room);
        let twists = |it: &BitMatrix| (it.transpose(), BitMatrix::zeros(count, it.nrows()));
        let vertex = Vertex { distance: UNREACHED, edge: NONE, is_settled: false, is_done: false };
        Ok(Self {
            best,
            edges: edges.map_err(no_room)?,
            ends,
            is_cut: vec![false; ncols],
            twists: best.observables().map(twists),
            vertices: vec![vertex; count],
            reached: Vec::new(),
            _room: room,
        })
    }

    /// Vertices that meet every cycle outside the subcode.
    fn roots(&mut self, meter: &mut Meter) -> Result<Vec<u32>, Stop> {
        let mut roots = Vec::new();
        for root in 0..self.vertices.len() as u32 {
            if !self.vertices[root as usize].is_settled {
                self.grow(root, UNREACHED, meter, |paths, edge, _| {
                    roots.push(paths.ends[edge][0]);
                    UNREACHED
                })?;
            }
        }
        roots.sort_unstable();
        roots.dedup();
        Ok(roots)
    }

    /// Offers the shortest cycle below `bar` through any root, and says whether there is one. None is
    /// shorter than `floor`.
    fn offer_lighter(
        &mut self,
        roots: &[u32],
        mut bar: Weight,
        floor: Weight,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        let first_bar = bar;
        for &root in roots {
            if bar <= floor {
                break;
            }
            for vertex in self.reached.drain(..) {
                let vertex = &mut self.vertices[vertex as usize];
                (vertex.distance, vertex.is_settled) = (UNREACHED, false);
            }
            self.grow(root, bar, meter, |paths, edge, length| {
                if length < bar {
                    paths.best.offer(paths.cycle(edge).as_words());
                    bar = length;
                }
                bar
            })?;
            self.vertices[root as usize].is_done = true;
        }
        roots.iter().for_each(|&root| self.vertices[root as usize].is_done = false);
        Ok(bar < first_bar)
    }

    /// Dijkstra's algorithm, as far as a cycle shorter than `bar` reaches. `close` is shown each edge
    /// that closes a cycle outside the subcode, with that cycle's length, and returns the new bar.
    fn grow(
        &mut self,
        root: u32,
        mut bar: Weight,
        meter: &mut Meter,
        mut close: impl FnMut(&Self, usize, Weight) -> Weight,
    ) -> Result<(), Stop> {
        let mut heap = BinaryHeap::from([Reverse((0, root))]);
        self.reached.push(root);
        (self.vertices[root as usize].distance, self.vertices[root as usize].edge) = (0, NONE);
        let edge_work = RELAX + self.twists.as_ref().map_or(0.0, |it| pass(it.0.stride()));
        while let Some(Reverse((distance, at))) = heap.pop().filter(|top| 2 * top.0.0 < bar) {
            if self.vertices[at as usize].is_settled {
                continue;
            }
            self.settle(at);
            for edge in self.edges.get(at as usize).iter().map(|&end| end as usize / 2) {
                let (other, length) =
                    (self.across(edge, at), distance + self.best.scale.cost(edge));
                let vertex = self.vertices[other as usize];
                if self.is_cut[edge] || vertex.is_done {
                    continue;
                }
                if vertex.is_settled {
                    if edge as u32 != self.vertices[at as usize].edge && self.is_twisted(edge) {
                        bar = close(self, edge, length + vertex.distance);
                    }
                } else if length < vertex.distance {
                    self.reached.extend((vertex.distance == UNREACHED).then_some(other));
                    self.vertices[other as usize] =
                        Vertex { distance: length, edge: edge as u32, ..vertex };
                    heap.push(Reverse((length, other)));
                }
            }
            meter.spend(edge_work * self.edges.get(at as usize).len() as Work)?;
        }
        Ok(())
    }

    fn across(&self, edge: usize, vertex: u32) -> u32 {
        self.ends[edge][0] ^ self.ends[edge][1] ^ vertex
    }

    fn settle(&mut self, at: u32) {
        self.vertices[at as usize].is_settled = true;
        let edge = Some(self.vertices[at as usize].edge).filter(|&edge| edge != NONE);
        let parent = edge.map(|edge| (edge as usize, self.across(edge as usize, at) as usize));
        let Some((of_edges, of_paths)) = &mut self.twists else { return };
        let Some((edge, parent)) = parent else { return of_paths.row_mut(at as usize).fill(0) };
        let stride = of_paths.stride();
        let from = parent * stride;
        of_paths.words_mut().copy_within(from..from + stride, at as usize * stride);
        words::xor(of_paths.row_mut(at as usize), of_edges.row(edge).as_words());
    }

    /// Whether an edge outside the tree closes a cycle outside the subcode.
    fn is_twisted(&self, edge: usize) -> bool {
        self.twists.as_ref().is_none_or(|(of_edges, of_paths)| {
            let [a, b] = self.ends[edge].map(|end| of_paths.row(end as usize).as_words());
            of_edges.row(edge).as_words().iter().zip(a).zip(b).any(|((edge, a), b)| *edge != a ^ b)
        })
    }

    /// An edge, and the paths to both of its ends.
    fn cycle(&self, edge: usize) -> BitVec {
        let mut word = BitVec::zeros(self.ends.len());
        word.flip(edge);
        for mut at in self.ends[edge] {
            while self.vertices[at as usize].edge != NONE {
                let edge = self.vertices[at as usize].edge as usize;
                word.flip(edge);
                at = self.across(edge, at);
            }
        }
        word
    }
}
