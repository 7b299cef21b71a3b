//! Branch and bound over the signs of a [`Graph`]'s rows, five to a level, pruned by the cycle lemma.
//!
//! In the best vector, each band of rows contributes some part of the score. Give each band a fair share
//! of it instead, and put the bands in a circle. From some start, every run of bands then contributes at
//! least its shares (Dvoretzky and Motzkin, *A problem of arrangements*, 1947). A run's own score, in which
//! each column takes its better sign, is no less than what it contributes. So the search goes round once
//! from each start, and drops every node whose score is below its shares.
//!
//! An average node's score grows as the root of its depth, and the shares grow linearly. Few nodes keep up.

use fastrand::Rng;

use super::graph::Graph;
use super::tabu;
use super::tuning::{COLUMN_BYTE, NODE, SAMPLE, SAMPLED_STARTS, TASK};
use crate::kernel::backend::Backend;
use crate::kernel::words::ones_of;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{
    Incumbent, Lane, Meter, Portion, Weight, Work, Workload, no_room, span_size, zip,
};

const BAND: usize = 5;
pub(super) const LANES: usize = 1 << BAND;

/// A value for each child of a node, or those of as many columns.
pub(super) type Lanes<T> = [T; LANES];

/// A [`Tree`], whatever the width of its sums.
pub(super) trait Solver {
    /// Looks for a light vector, for so much work.
    fn climb(&self, best: &Incumbent, work: Work, meter: &mut Meter) -> Result<(), Stop>;

    /// The work of a search up to `target`.
    fn estimate(&self, target: Weight, meter: &mut Meter) -> Result<Work, Stop>;

    /// Offers every vector below `target` that could be the best, and returns the bound that this proves.
    fn search(
        &self,
        target: Weight,
        best: &Incumbent,
        portion: Option<&Portion>,
    ) -> Result<Weight, Stop>;
}

pub(super) struct Tree<T> {
    graph: Graph,
    /// The graph's rows, padded with zeros to `width` times as many columns as there are lanes.
    rows: Vec<Lanes<T>>,
    width: usize,
    bands: Vec<Band<T>>,
    _room: Ledger,
}

/// Every choice of signs for up to five rows. Bit `i` of a lane's number gives row `i` a minus.
struct Band<T> {
    height: usize,
    /// The sums of the rows: for each column in all lanes, and for each lane in all columns.
    by_column: Vec<Lanes<T>>,
    by_lane: Vec<Lanes<T>>,
    /// In proportion to what it is likely to contribute, besides its diagonal.
    share: i64,
    diagonal: i64,
}

/// One way round the circle of bands.
#[derive(Clone, Copy)]
struct Round {
    start: usize,
    /// If not, it is the only one, and weighs every choice of signs.
    prunes: bool,
}

impl<T: Lane> Tree<T> {
    pub(super) fn new(graph: Graph, meter: &mut Meter) -> Result<Self, Stop> {
        let (width, mut room) = (graph.ncols.div_ceil(LANES), meter.run.reserve(0)?);
        let mut zeros = |len| room.filled([T::zero(); LANES], len).map_err(no_room);
        let (mut rows, mut shares) = (zeros(graph.rows().len() * width)?, Vec::new());
        for ((row, entries), own) in rows.chunks_mut(width).zip(graph.rows()).zip(&graph.diagonal) {
            row.as_flattened_mut().iter_mut().zip(entries).for_each(|(to, &it)| *to = T::of(it));
            let squares: f64 = entries.iter().map(|&entry| (entry as f64).powi(2)).sum();
            shares.push(1 + (16.0 * (squares - (*own as f64).powi(2)).sqrt()) as i64);
        }
        let mut bands = Vec::new();
        for (index, rows) in rows.chunks(BAND * width).enumerate() {
            let (mut by_column, mut by_lane) = (zeros(graph.ncols)?, zeros(LANES * width)?);
            for (lane, sums) in by_lane.chunks_mut(width).enumerate() {
                for (bit, row) in rows.chunks(width).enumerate() {
                    add(sums, row, lane >> bit & 1 == 1);
                }
                let columns = by_column.iter_mut().zip(sums.as_flattened());
                columns.for_each(|(column, &sum)| column[lane] = sum);
            }
            meter.spend((LANES * graph.ncols) as Work)?;
            let height = rows.len() / width;
            let total = |each: &[i64]| each[index * BAND..][..height].iter().sum();
            let (share, diagonal) = (total(&shares), total(&graph.diagonal));
            bands.push(Band { height, by_column, by_lane, share, diagonal });
        }
        Ok(Self { graph, rows, width, bands, _room: room })
    }

    fn node_work(&self) -> Work {
        NODE + COLUMN_BYTE * (size_of::<T>() * self.graph.ncols) as Work
    }

    /// The bands in a round's order, each with the score that a node needs after it to get below `target`.
    fn levels(&self, round: Round, target: Weight) -> Vec<Level<'_, T>> {
        let total = |of: fn(&Band<T>) -> i64| i128::from(self.bands.iter().map(of).sum::<i64>());
        let needed = i128::from(self.graph.score_below(target)) - total(|band| band.diagonal);
        let (all_shares, mut shares, mut diagonal) = (total(|band| band.share), 0, 0);
        let order = (round.start..self.bands.len()).chain(0..round.start);
        Vec::from_iter(order.enumerate().map(|(depth, index)| {
            let band = &self.bands[index];
            (shares, diagonal) =
                (shares + i128::from(band.share), diagonal + i128::from(band.diagonal));
            let is_barred = round.prunes || shares == all_shares;
            let bar =
                if is_barred { diagonal - (-needed * shares).div_euclid(all_shares) } else { 0 };
            // The opposite signs give the same vector, so one row keeps its plus.
            let choices = 1 << (band.height - usize::from(depth == 0));
            let bar = T::of(bar.clamp(0, i128::from(self.graph.reach) + 1) as i64);
            Level { index, band, bar, lanes: u32::MAX >> (LANES - choices) }
        }))
    }

    /// The nodes of all rounds, by a sample of each level (Chen, *Heuristic sampling*, 1992).
    #[inline(always)]
    fn pruned_nodes(&self, target: Weight, meter: &mut Meter) -> Result<f64, Stop> {
        let (rng, width, mut total) = (&mut Rng::with_seed(0), self.width, 0.0);
        let starts = SAMPLED_STARTS.min(self.bands.len());
        let _room = meter.run.reserve((2 * SAMPLE * width * size_of::<Lanes<T>>()) as u128)?;
        for start in (0..starts).map(|at| at * self.bands.len() / starts) {
            let (mut nodes, mut count) = (vec![[T::zero(); LANES]; width], 1.0);
            for level in self.levels(Round { start, prunes: true }, target) {
                let (mut children, sampled) = (Vec::new(), nodes.len() / width);
                for node in nodes.chunks(width) {
                    children.extend(ones_of(level.children(node).into()).map(|lane| (node, lane)));
                    meter.spend(3.0 * self.node_work())?;
                }
                total += count;
                count *= children.len() as f64 / sampled.max(1) as f64;
                let mut next = vec![[T::zero(); LANES]; children.len().min(SAMPLE) * width];
                for child in next.chunks_mut(width) {
                    let (node, lane) = children.swap_remove(rng.usize(..children.len()));
                    level.descend(node, lane, child);
                }
                nodes = next;
            }
        }
        Ok(total * self.bands.len() as f64 / starts as f64)
    }

    /// The work of a search up to `target`, and whether it prunes. On a wide board that gains nothing.
    fn plan(&self, target: Weight, meter: &mut Meter) -> Result<(Work, bool), Stop> {
        let pruned = Backend::current().vectorised(
            #[inline(always)]
            || self.pruned_nodes(target, meter),
        )?;
        let all = span_size(BAND * (self.bands.len() - 1)) / 2.0;
        Ok((self.node_work() * pruned.min(all).max(1.0), pruned < all || self.bands.len() == 1))
    }

    /// Searches below the node that the `first` lanes lead to.
    #[inline(always)]
    fn walk(
        &self,
        (round, first): (Round, &[usize]),
        limit: Weight,
        best: &Incumbent,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (width, last, work) = (self.width, self.bands.len() - 1, self.node_work());
        let mut target = limit.min(best.target());
        let mut levels = self.levels(round, target);
        let mut nodes = vec![[T::zero(); LANES]; (last + 1) * width];
        let (mut path, mut unvisited, mut depth) = (vec![0; last + 1], vec![0; last + 1], 0);
        loop {
            let allowed = first.get(depth).map_or(u32::MAX, |lane| 1 << lane);
            unvisited[depth] = levels[depth].children(&nodes[depth * width..][..width]) & allowed;
            meter.spend(work)?;
            if depth == last {
                for lane in ones_of(std::mem::take(&mut unvisited[last]).into()) {
                    path[last] = lane;
                    let rows = levels.iter().zip(&path).flat_map(|(level, &lane)| {
                        ones_of(lane as u64).map(|bit| level.index * BAND + bit)
                    });
                    self.graph.offer(rows, best, meter)?;
                }
            }
            if best.target() < target {
                target = best.target();
                levels = self.levels(round, target);
            }
            while unvisited[depth] == 0 {
                let Some(above) = depth.checked_sub(1) else { return Ok(()) };
                depth = above;
            }
            path[depth] = unvisited[depth].trailing_zeros() as usize;
            unvisited[depth] &= unvisited[depth] - 1;
            let (node, child) = nodes[depth * width..][..2 * width].split_at_mut(width);
            levels[depth].descend(node, path[depth], child);
            depth += 1;
        }
    }
}

impl<T: Lane> Solver for Tree<T> {
    fn climb(&self, best: &Incumbent, work: Work, meter: &mut Meter) -> Result<(), Stop> {
        Backend::current().vectorised(
            #[inline(always)]
            || tabu::search(&self.graph, &self.rows, best, work, meter),
        )
    }

    fn estimate(&self, target: Weight, meter: &mut Meter) -> Result<Work, Stop> {
        Ok(self.plan(target, meter)?.0)
    }

    fn search(
        &self,
        target: Weight,
        best: &Incumbent,
        portion: Option<&Portion>,
    ) -> Result<Weight, Stop> {
        let (work, prunes) = self.plan(target, &mut best.run.meter())?;
        let starts = if prunes { self.bands.len() as u64 } else { 1 };
        // A task fixes the start and the lanes of the first levels, of which the very first has half.
        let (mut tasks, mut fixed) = (starts * LANES as u64 / 2, 1);
        let wanted = Portion::fewest_tasks(portion).max((work / TASK).min(1e9) as u64);
        while tasks < wanted && fixed + 1 < self.bands.len() {
            (tasks, fixed) = (tasks * LANES as u64, fixed + 1);
        }
        let entries = self.graph.rows().flatten().map(|&entry| entry as u64);
        portion.inspect(|portion| portion.note(entries.chain([starts])));
        let bytes_each = (self.bands.len() * (self.width * size_of::<Lanes<T>>() + 64)) as u128;
        let workload = Workload { tasks, work, shared_bytes: 0, bytes_each };
        best.run.each_task(portion, workload, |task, meter| {
            let round = Round { start: (task % starts) as usize, prunes };
            let lane = |depth| ((task / starts) >> (BAND * (fixed - 1 - depth))) as usize % LANES;
            let first = Vec::from_iter((0..fixed).map(lane));
            Backend::current().vectorised(
                #[inline(always)]
                || self.walk((round, &first), target, best, meter),
            )
        })?;
        Ok(target.min(best.target()))
    }
}

/// A band at its depth in one round. A node is the sums of the columns so far.
struct Level<'a, T> {
    index: usize,
    band: &'a Band<T>,
    bar: T,
    lanes: u32,
}

impl<T: Lane> Level<'_, T> {
    /// The lanes whose score reaches the bar, as a bit each.
    #[inline(always)]
    fn children(&self, node: &[Lanes<T>]) -> u32 {
        let mut scores = [T::zero(); LANES];
        for (column, &sum) in self.band.by_column.iter().zip(node.as_flattened()) {
            scores = zip(scores, column, |score, own| score + (own + sum).abs());
            // Keeps the compiler from vectorising across the columns, by gathers, instead of the lanes.
            std::hint::black_box(());
        }
        // And from taking the lanes apart within that loop.
        let (scores, mut reaching) = (std::hint::black_box(scores), 0);
        for (lane, &score) in scores.iter().enumerate() {
            reaching |= u32::from(score >= self.bar) << lane;
        }
        reaching & self.lanes
    }

    #[inline(always)]
    fn descend(&self, node: &[Lanes<T>], lane: usize, child: &mut [Lanes<T>]) {
        let own = &self.band.by_lane[lane * node.len()..];
        for ((child, &node), own) in child.iter_mut().zip(node).zip(own) {
            *child = zip(node, own, |sum, own| sum + own);
        }
    }
}

#[inline(always)]
pub(super) fn add<T: Lane>(sums: &mut [Lanes<T>], row: &[Lanes<T>], is_minus: bool) {
    let sign = if is_minus { -T::one() } else { T::one() };
    for (sums, row) in sums.iter_mut().zip(row) {
        *sums = zip(*sums, row, |sum, entry| sum + sign * entry);
    }
}

#[cfg(test)]
mod tests {
    use super::super::stars::Stars;
    use super::*;
    use crate::bits::{BitMatrix, BitVec};
    use crate::coset::Coset;
    use crate::search::Search;
    use crate::search::problem::{Problem, Question, Source, Span};
    use crate::search::runtime::{Goal, Run};
    use crate::search::shard::Shard;

    /// In a whole search, tabu search finds the best vector first, and would hide a tree that loses it.
    #[test]
    fn the_tree_alone_finds_the_first_lightest_vector() {
        for seed in 0..150 {
            let rng = &mut Rng::with_seed(seed);
            let (vertices, len) = (rng.usize(8..18), rng.usize(40..200));
            let ends = Vec::from_iter((0..len).map(|_| [(); 2].map(|()| rng.usize(..vertices))));
            let rows = BitMatrix::from_fn(vertices, len, |row, edge| ends[edge].contains(&row));
            let offset = BitVec::from_fn(len, |_| rng.bool());
            let costs = Vec::from_iter((0..len).map(|_| rng.u32(1..=1 + seed as u32 % 3)));
            let cost = |vector: &BitVec| vector.iter_ones().map(|at| u64::from(costs[at])).sum();
            let coset = Coset::new(offset.clone(), rows.clone()).unwrap();
            let (least, first): (u64, _) = coset.iter().map(|it| (cost(&it), it)).min().unwrap();

            for is_in_shards in [false, true] {
                let options = Search::new().costs(&costs);
                let run = Run::start(&options, Goal::Lightest, [offset.clone()], Work::INFINITY);
                let (question, meter) = (Question::new(Source::Matrix(&rows)), &mut run.meter());
                let mut problem = Problem::whole(&run, &question, &run.answers[0]).unwrap();
                problem.span = Span { offset: offset.clone(), rows: rows.clone() };
                let stars = Stars::given(&problem.span, meter).unwrap().unwrap();
                let graph = Graph::new(stars, &problem, meter).unwrap().unwrap();
                let (tree, best) = (Tree::<i16>::new(graph, meter).unwrap(), &problem.best);
                if is_in_shards {
                    for shard in Shard::all(7) {
                        tree.search(least + 1, best, Some(&Portion::new(shard, best))).unwrap();
                    }
                } else {
                    for start in 0..tree.bands.len() {
                        let round = Round { start, prunes: true };
                        tree.walk((round, &[]), least + 1, best, meter).unwrap();
                    }
                }
                assert_eq!(*best.vector(), first, "seed {seed}");
            }
        }
    }
}
