//! The vectors with so many ones in a window, as their first ones matched against the others.
//!
//! For each `a` a *limit* is fixed. Take the greatest `a` such that a vector's first `a` ones come before that
//! limit. Its other ones then come after the limit of `a + 1`. So each `a` is one *split*, in which both sides are
//! confined to a part of the window, and each limit goes where it makes the fewest sets.
//!
//! A split is matched one *class* of keys at a time, which keeps the table in cache and makes the classes
//! independent tasks.

use std::ops::Range;
use std::sync::{Mutex, OnceLock, PoisonError};

use super::subsets::{Family, Packing, Shape, Subset, class_of};
use super::table::Table;
use super::tuning::{HEAD, MATCH, MOST_CLASS_BITS, MOST_UNEVEN, PROBE, SPLIT, STORE, TABLE};
use super::window::{Frame, Window};
use crate::bits::BitVec;
use crate::kernel::backend::Backend;
use crate::search::Stop;
use crate::search::runtime::{Incumbent, Weight, Work, Workload, binomial, no_room};

/// What all splits of one layout share.
pub(super) struct Pass<'a> {
    pub(super) best: &'a Incumbent<'a>,
    /// The least and the greatest weight sought. Nothing lighter is left to find.
    pub(super) floor: Weight,
    pub(super) weight: Weight,
    /// A split is broken off once it has taken so many times its estimate, and so much more.
    pub(super) tolerance: (f64, Work),
}

pub(super) enum End {
    Complete,
    /// Far more sets match than chance has it, as where many words are light. It took so many times its estimate.
    BrokenOff(f64),
}

pub(super) struct Split {
    /// The sets that go into the table, and those that are looked up in it.
    pub(super) sides: [Shape; 2],
    class_bits: u32,
    /// The work, but for the matches.
    listing: Work,
}

impl Split {
    /// Those that cover all sets of so many positions.
    pub(super) fn all(frame: Frame, ones: usize) -> impl Iterator<Item = Self> {
        let Frame { size, .. } = frame;
        let most = Packing::new(size).most_ones().min(ones.div_ceil(2) + MOST_UNEVEN).min(ones);
        let fewest = ones - most;
        assert!(fewest <= most, "the halves fit a word");
        let limit = move |first: usize| {
            let (mut low, mut high) = (0, size);
            while low < high && first <= most {
                // What moving the limit on adds to one split, and takes from the other.
                let middle = (low + high) / 2;
                match binomial(middle, first - 1) > binomial(size - middle - 1, ones - first) {
                    true => high = middle,
                    false => low = middle + 1,
                }
            }
            low
        };
        let splits = (fewest..=most).scan(size, move |end, first| {
            let start = limit(first + 1);
            let end = std::mem::replace(end, start);
            Some([Shape::new(0..end, first), Shape::new(start..size, ones - first)])
        });
        let splits = splits.filter(|sides| sides.iter().all(|side| side.count > 0.0));
        splits.map(move |sides| Self::new(sides, frame))
    }

    fn new(mut sides: [Shape; 2], frame: Frame) -> Self {
        sides.sort_by(|a, b| a.count.total_cmp(&b.count));
        let wanted = (sides[0].count / TABLE).log2().round() as u32;
        let class_bits = wanted.min(frame.key_bits).min(MOST_CLASS_BITS);
        let lists: Work = sides.iter_mut().map(|side| side.choose_tail(class_bits)).sum();
        let listing = SPLIT + lists + STORE * sides[0].count + PROBE * sides[1].count;
        Self { sides, class_bits, listing }
    }

    /// The work, if a vector may have `spare` ones outside the window.
    pub(super) fn work(&self, frame: Frame, spare: usize) -> Work {
        let ([stored, sought], bits) = (&self.sides, frame.screen_bits as usize);
        let light: f64 = (0..=spare.min(bits)).map(|ones| binomial(bits, ones)).sum();
        let checking = (self.ones() + 1) as Work * frame.row_work;
        let each = MATCH + checking * light / 2_f64.powi(bits as i32);
        self.listing + each * stored.count * sought.count / 2_f64.powi(frame.key_bits as i32)
    }

    pub(super) fn ones(&self) -> usize {
        self.sides[0].size + self.sides[1].size
    }

    pub(super) fn classes(&self) -> u64 {
        1 << self.class_bits
    }

    /// The sets in an average table.
    fn stored(&self) -> usize {
        (self.sides[0].count as u64 >> self.class_bits) as usize
    }

    pub(super) fn bytes(&self) -> u128 {
        let lists = self.sides.iter().map(|shape| shape.bytes(self.class_bits));
        lists.fold(Table::bytes(self.stored()), u128::saturating_add)
    }

    /// Offers the lightest vector of these classes, if that could be the best.
    pub(super) fn search(
        &self,
        window: &Window,
        classes: Range<u64>,
        pass: &Pass,
    ) -> Result<End, Stop> {
        let (best, run, tasks) = (pass.best, pass.best.run, classes.end - classes.start);
        let sizes = self.sides.each_ref().map(|side| side.size);
        let bar = (best.weight() + Weight::from(!run.options.weight_only)).min(pass.weight + 1);
        let spare = (bar as usize).checked_sub(self.ones() + 1);
        let Some(spare) = spare.filter(|_| bar > pass.floor && tasks > 0) else {
            return Ok(End::Complete);
        };
        let (packing, room) = (Packing::new(window.frame.size), &mut run.reserve(0)?);
        let meter = &mut run.meter();
        let mut list = |it| Family::new(it, &window.hashes, packing, self.class_bits, room, meter);
        let (stored, sought) = (list(&self.sides[0])?, list(&self.sides[1])?);
        // Without ties the lightest vector of the earliest class is taken, so that threads make no difference.
        let (held, overrun) = (Mutex::new(None), OnceLock::new());
        let held = || held.lock().unwrap_or_else(PoisonError::into_inner);
        let offer = |vector: &BitVec, class: u64| {
            let weight = vector.count_ones() as Weight;
            if weight >= bar || best.bars(vector.as_words()) {
                return;
            }
            if !run.options.weight_only || run.options.is_enough(weight) {
                best.offer_weighed(vector.as_words(), weight);
            } else if let mut held = held()
                && held.as_ref().is_none_or(|it: &(_, _, _)| (weight, class) < (it.0, it.1))
            {
                *held = Some((weight, class, vector.clone()));
            }
        };
        let (work, bytes_each) = (self.work(window.frame, spare), Table::bytes(self.stored()));
        let workload = Workload { tasks, work, shared_bytes: 0, bytes_each };
        let (each, slack) =
            (work / self.sides[1].count, pass.tolerance.1 + 2.0 * work / tasks as Work);
        let outcome = run.share_portion(None, workload, |tasks, meter| {
            let mut table = Table::new(self.stored(), window.frame.screen_bits);
            let (overflow, mut done) = (&mut run.reserve(0)?, 0.0);
            while let Some(class) = tasks.take().map(|task| classes.start + task) {
                let is_beaten =
                    held().as_ref().is_some_and(|it| (it.0, it.1) < (pass.floor, class));
                if is_beaten || overrun.get().is_some() {
                    break;
                }
                table.clear();
                let partner = class ^ class_of(window.offset, self.class_bits);
                Backend::current().vectorised(
                    #[inline(always)]
                    || {
                        for (head, tails) in stored.runs(class) {
                            table.insert(head, tails, overflow).map_err(no_room)?;
                            meter.spend(STORE * tails.len() as Work + HEAD)?;
                        }
                        for (head, tails) in sought.runs(partner) {
                            let mut work = PROBE * tails.len() as Work + HEAD;
                            done += tails.len() as Work;
                            let head = Subset { hash: head.hash ^ window.offset, ..head };
                            let links = table.find(head, tails, spare as u32, |pair| {
                                if let Some(ones) = packing.joined(pair, sizes) {
                                    work += window.vectors(ones, |it| offer(it, class));
                                }
                            });
                            meter.spend(work + MATCH * links as Work)?;
                            if meter.spent() > pass.tolerance.0 * each * done + slack {
                                overrun.get_or_init(|| meter.spent() / (each * done));
                                break;
                            }
                        }
                        Ok(())
                    },
                )?;
            }
            Ok(())
        });
        held().take().inspect(|(.., vector)| best.offer(vector.as_words()));
        outcome.map(|()| overrun.into_inner().map_or(End::Complete, End::BrokenOff))
    }
}
