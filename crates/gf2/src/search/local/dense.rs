//! Handing parts to the search of a dense coset.

use std::time::Duration;

use super::Local;
use crate::bits::matrix::BitMatrix;
use crate::coset::Coset;
use crate::memory::{Ledger, matrix_bytes};
use crate::search::best::{Proof, Stop};
use crate::search::options::{PositionMap, Search};
use crate::search::progress::Progress;
use crate::search::runtime::run::no_room;
use crate::sparse::equations::Equations;

/// The share of a min-sum's time that a trial gets, and the nanoseconds to set up each of its bytes.
const TRIAL_SHARE: f64 = 0.25;
const PER_DENSE_BYTE: f64 = 10.0;

/// Which of a search's dense searches one is.
#[derive(Clone, Copy)]
pub(super) enum Turn {
    /// One that is given up after this long.
    Trial(Duration),
    Quick,
    /// That of all hard parts, which alone is split into shards.
    Last,
}

impl Local<'_> {
    /// Tries a dense search for a share of `work`. Where the answer is light, it needs far less.
    pub(super) fn is_quickly_proven(
        &mut self,
        part: Equations,
        work: f64,
        ledger: &Ledger,
    ) -> Result<bool, Stop> {
        let allowed = TRIAL_SHARE * work;
        let positions = part.rows.iter().map(|&class| self.classes.positions(class as usize).len());
        if matrix_bytes(part.columns.len(), positions.sum()) as f64 * PER_DENSE_BYTE > allowed {
            return Ok(false);
        }
        let before = (self.lower_bound, self.unsettled.take());
        let outcome =
            self.search_densely(&[part], Turn::Trial(Duration::from_nanos(allowed as u64)), ledger);
        let is_proven = outcome.is_ok() && self.unsettled.is_none();
        self.unsettled = before.1;
        self.poll()?;
        if !is_proven {
            self.lower_bound = before.0;
        }
        Ok(is_proven)
    }

    /// Searches some parts as one dense coset, on their own positions.
    pub(super) fn search_densely(
        &mut self,
        parts: &[Equations],
        turn: Turn,
        ledger: &Ledger,
    ) -> Result<(), Stop> {
        if parts.is_empty() {
            return Ok(());
        }
        self.poll()?;
        let room = &mut ledger.scope();
        // Each position with its class and its patterns, in reading order so that ties hold.
        let (mut positions, mut patterns) = (Vec::new(), 0);
        for part in parts {
            for (&class, list) in part.rows.iter().zip(part.lists.iter()) {
                for &position in self.classes.positions(class as usize) {
                    room.push(&mut positions, (position, class, patterns, list))
                        .map_err(no_room)?;
                }
            }
            patterns += part.columns.len();
        }
        positions.sort_unstable_by_key(|&(position, ..)| position);
        let mut rows =
            BitMatrix::try_zeros(patterns, positions.len(), room.left()).map_err(no_room)?;
        room.charge(matrix_bytes(patterns + 2, positions.len())).map_err(no_room)?;
        for (col, &(.., first, list)) in positions.iter().enumerate() {
            list.iter().for_each(|&pattern| rows.flip(first + pattern as usize, col));
        }
        let entry = |local: &Self, position: u32, class: u32| {
            local.start.get(position as usize) ^ local.flipped.get(class as usize)
        };
        let offset =
            positions.iter().map(|&(position, class, ..)| entry(self, position, class)).collect();
        let coset = match self.classes.are_independent {
            true => Coset::from_basis(offset, rows),
            false => Coset::new(offset, rows).expect("a row has an entry for each position"),
        };

        let (weight, least) = self.weigh(parts);
        let (others, their_bound) = (self.weight - weight, self.lower_bound - least);
        let report = |progress: Progress| {
            let bound = their_bound + least.max(progress.lower_bound());
            let best = others + progress.best();
            self.monitor.report(best, bound, progress.time_left());
        };
        // Whatever else the options say is about the whole vector.
        let Search { started, time_limit, deadline, cancel, strategy, weight_only, costs, .. } =
            self.monitor.resume();
        let (trial_ends, role) = match turn {
            Turn::Trial(time) => (Some(self.monitor.elapsed() + time), None),
            Turn::Quick => (None, None),
            Turn::Last => (None, self.monitor.resume().role),
        };
        let time_limit = time_limit.into_iter().chain(trial_ends).min();
        let own =
            |costs: &[u32]| room.collect(positions.iter().map(|&(at, ..)| costs[at as usize]));
        let costs = costs.map(own).transpose().map_err(no_room)?;
        let (whole, outer) = (self.monitor.resume(), |at: usize| positions[at].0 as usize);
        let inner = |position| positions.partition_point(|entry| (entry.0 as usize) < position);
        let labels =
            Vec::from_iter(whole.partitions.iter().map(|label| move |at| label(outer(at))));
        let images = whole.symmetries.iter().map(|image| move |at| inner(image(outer(at))));
        let images = Vec::from_iter(images);
        let options = Search {
            partitions: &Vec::from_iter(labels.iter().map(|map| map as PositionMap)),
            symmetries: &Vec::from_iter(images.iter().map(|map| map as PositionMap)),
            started,
            time_limit,
            deadline,
            cancel,
            strategy,
            weight_only,
            role,
            enough: whole.enough.and_then(|enough| enough.checked_sub(others)),
            costs: costs.as_deref(),
            ..Search::new()
        };
        let best = coset
            .search(&options.lower_bound(least).memory_limit(room.left()).on_progress(&report));
        for (&(position, class, ..), is_one) in positions.iter().zip(best.value().iter()) {
            if entry(self, position, class) != is_one {
                self.flip(class);
            }
        }
        self.lower_bound = their_bound + least.max(best.lower_bound());
        let stop = best.stop();
        if best.proof() != Proof::Canonical {
            self.unsettled = Some(best.map(drop));
        }
        stop.map_or(Ok(()), Err)
    }
}
