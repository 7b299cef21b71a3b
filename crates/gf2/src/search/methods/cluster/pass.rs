//! One search of all clusters up to a weight.
//!
//! The trees are cut at one level into [`subtrees`](Pass::subtrees), which are the tasks. Their list
//! depends on the rules, the depth and the number wanted, and on nothing that a search has found.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use super::tree::{Cluster, Rules, Visitor};
use super::tuning::{LOWEST_CUT, MOST_FOR_SHARDS, MOST_SUBTREES, SUBTREES_PER_SHARD};
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::runtime::{
    Incumbent, Meter, Portion, Run, TASK, Weight, Work, Workload, no_room, pass,
};
use crate::sparse::lists::Lists;

pub(super) struct Pass<'a> {
    pub(super) rules: Rules<'a>,
    /// The least and the greatest weight sought. Nothing lighter is left to find.
    pub(super) floor: Weight,
    pub(super) depth: Weight,
    pub(super) keeps_ties: bool,
    /// The first column of each tree's words, if its number tells.
    pub(super) first_column: Option<&'a (dyn Fn(usize) -> usize + Sync)>,
    pub(super) cluster_bytes: u128,
    pub(super) portion: Option<&'a Portion>,
}

impl Pass<'_> {
    /// Offers the lightest vector up to the depth, which is expected to take `work`. Returns `false`
    /// if it gave up, after `most` work.
    pub(super) fn run(&self, best: &Incumbent, work: Work, most: Work) -> Result<bool, Stop> {
        let (run, room) = (best.run, &mut best.run.reserve(0)?);
        let subtrees = self.subtrees(self.wanted(work), run, room)?;
        self.portion
            .inspect(|portion| portion.note(subtrees.items().iter().copied().map(u64::from)));
        let finds = Finds {
            pass: self,
            best,
            bar: best.weight().min(self.depth + 1),
            lightest: Mutex::new(None),
            count: AtomicU64::new(0),
            end: run.work_done() + most,
            gave_up: AtomicBool::new(false),
        };
        let (tasks, bytes_each) = (subtrees.len() as u64, self.cluster_bytes);
        let workload = Workload { tasks, work, shared_bytes: 0, bytes_each };
        let end = run.share_portion(self.portion, workload, |tasks, meter| {
            let mut cluster = Cluster::new(&self.rules);
            while let Some(task) = tasks.take() {
                let (&tree, path) = subtrees.get(task as usize).split_first().expect("a tree");
                let seeker = &mut Seeker::new(&finds, task, tree as usize);
                if seeker.bar() > 0 {
                    cluster.walk(tree as usize, path, seeker, meter)?;
                }
            }
            Ok(())
        });
        let lightest = finds.lightest.into_inner().unwrap_or_else(PoisonError::into_inner);
        lightest.inspect(|(.., vector)| best.offer(vector.as_words()));
        end.map(|()| !finds.gave_up.into_inner())
    }

    /// How many subtrees to cut a pass of so much work into.
    fn wanted(&self, work: Work) -> usize {
        let shards = self.portion.map_or(0, |portion| portion.shard.count() as usize);
        let for_shards = SUBTREES_PER_SHARD.saturating_mul(shards).min(MOST_FOR_SHARDS);
        ((work / TASK) as usize).min(MOST_SUBTREES).max(for_shards)
    }

    /// The number of a tree and a path in it, for each subtree in the order of a walk. The cut is the
    /// highest that leaves as many as are `wanted`.
    fn subtrees(&self, wanted: usize, run: &Run, room: &mut Ledger) -> Result<Lists, Stop> {
        let mut subtrees = Lists::new();
        for tree in 0..self.rules.trees() as u32 {
            subtrees.push_list([tree].into_iter(), room).map_err(no_room)?;
        }
        if subtrees.len() >= wanted {
            return Ok(subtrees);
        }
        let _room = run.reserve(self.cluster_bytes)?;
        let (mut cluster, meter) = (Cluster::new(&self.rules), &mut run.meter());
        for horizon in 1..=LOWEST_CUT {
            let mut cut = Cut { bar: self.depth + 1, horizon, tree: 0, below: Lists::new(), room };
            for subtree in subtrees.iter() {
                cut.tree = subtree[0];
                cluster.walk(subtree[0] as usize, &subtree[1..], &mut cut, meter)?;
            }
            let above = std::mem::replace(&mut subtrees, cut.below);
            room.refund(above.bytes());
            if subtrees.len() >= wanted {
                break;
            }
        }
        Ok(subtrees)
    }
}

/// Lists the nodes at one level, and the vectors above it.
struct Cut<'a> {
    bar: Weight,
    horizon: usize,
    tree: u32,
    below: Lists,
    room: &'a mut Ledger,
}

impl Visitor for Cut<'_> {
    fn bar(&mut self) -> Weight {
        self.bar
    }

    fn horizon(&self) -> usize {
        self.horizon
    }

    fn reach(&mut self, cluster: &Cluster, _: &mut Meter) -> Result<(), Stop> {
        let subtree = [self.tree].into_iter().chain(cluster.path().iter().copied());
        self.below.push_list(subtree, self.room).map_err(no_room)
    }
}

/// What the tasks of a pass share.
struct Finds<'a> {
    pass: &'a Pass<'a>,
    best: &'a Incumbent<'a>,
    /// What a vector has to weigh less than, where ties do not count.
    bar: Weight,
    /// There, the lightest vector of the earliest task is held back until the end, with its weight and
    /// that task. So the answer does not depend on which thread comes first.
    lightest: Mutex<Option<(Weight, u64, BitVec)>>,
    /// How many vectors have been held.
    count: AtomicU64,
    /// The work done at which the pass gives up.
    end: Work,
    gave_up: AtomicBool,
}

/// One task's view of the finds.
struct Seeker<'a> {
    finds: &'a Finds<'a>,
    task: u64,
    bar: Weight,
    /// The count of finds that the bar reflects.
    seen: u64,
}

impl<'a> Seeker<'a> {
    fn new(finds: &'a Finds<'a>, task: u64, tree: usize) -> Self {
        let Finds { pass, best, .. } = finds;
        let bar = match (pass.keeps_ties, pass.first_column) {
            (false, _) => finds.bar,
            (true, None) => pass.depth + 1,
            (true, Some(first_column)) => {
                let (weight, start) = best.weight_and_start();
                (weight + Weight::from(first_column(tree) >= start)).min(pass.depth + 1)
            }
        };
        Self { finds, task, bar, seen: 0 }
    }

    #[cold]
    fn catch_up(&mut self) {
        let lightest = self.finds.lightest.lock().unwrap_or_else(PoisonError::into_inner);
        self.seen = self.finds.count.load(Relaxed);
        if let Some((weight, task, _)) = *lightest {
            self.bar = self.bar.min(weight + Weight::from(self.task < task));
        }
    }
}

impl Visitor for Seeker<'_> {
    #[inline(always)]
    fn bar(&mut self) -> Weight {
        let Finds { pass, best, count, end, gave_up, .. } = self.finds;
        if count.load(Relaxed) != self.seen {
            self.catch_up();
        }
        let bar = self.bar.min(best.weight() + 1);
        if bar <= pass.floor {
            return 0;
        }
        if best.run.work_done() > *end {
            gave_up.store(true, Relaxed);
            return 0;
        }
        bar
    }

    #[cold]
    fn reach(&mut self, cluster: &Cluster, meter: &mut Meter) -> Result<(), Stop> {
        let Finds { pass: Pass { keeps_ties, .. }, best, lightest, count, .. } = self.finds;
        let (vector, weight) = (cluster.vector(), cluster.weight());
        let work = 8.0 * pass(vector.as_words().len());
        if *keeps_ties || best.run.options.is_enough(weight) {
            best.offer_weighed(vector.as_words(), weight);
        } else if !best.bars(vector.as_words()) {
            let mut lightest = lightest.lock().unwrap_or_else(PoisonError::into_inner);
            if lightest.as_ref().is_none_or(|held| (weight, self.task) < (held.0, held.1)) {
                *lightest = Some((weight, self.task, vector));
                count.fetch_add(1, Relaxed);
            }
        }
        meter.spend(work)
    }
}
