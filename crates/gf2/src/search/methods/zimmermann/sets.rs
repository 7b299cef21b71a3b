//! Disjoint information sets: finding them, and planning how far to search each.

use fastrand::Rng;

use super::level::{self, Systematic};
use super::tuning::{DRAWS, ENDLESS, FEW_SETS, FINISHING, QUICK_ELIMINATION, TELLING_LEVEL};
use crate::bits::BitVec;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::{Span, one_from};
use crate::search::runtime::{Incumbent, Meter, Portion, Scale, Work, pass};

struct InformationSet {
    /// Each row and its column, in the order that leads there from the reduced form.
    pivots: Vec<(usize, usize)>,
    reach: Reach,
}

/// How far some alike sets have come.
#[derive(Clone, Copy)]
struct Reach {
    /// Positions that belong to earlier sets.
    borrowed: usize,
    /// Every vector with fewer ones on the set has been seen.
    levels: usize,
    /// The work of reaching the systematic form.
    setup: Work,
}

impl Reach {
    fn bound(&self) -> usize {
        self.levels.saturating_sub(self.borrowed)
    }
}

/// The next thing to do: take a set, which may be a new one, up to so many levels.
#[derive(Clone, Copy)]
pub(super) struct Visit {
    set: usize,
    levels: usize,
    pub(super) work: Work,
}

/// The proof so far, for one reduced coset.
pub(super) struct InformationSets {
    sets: Vec<InformationSet>,
    /// The positions in no set, and their number.
    unused: BitVec,
    spare: usize,
    /// Every weight is `residue` modulo `modulus`.
    modulus: usize,
    residue: usize,
    /// The average number of ones in a word of a row.
    density: f64,
    dim: usize,
    /// How many times its estimate the last level cost. Ties pass the screen, and make it dear.
    surcharge: f64,
    /// The work of the visits so far.
    spent: Work,
    /// The memory of the sets.
    room: Ledger,
}

impl InformationSets {
    pub(super) fn new(span: &Span, best: &Incumbent, meter: &mut Meter) -> Result<Self, Stop> {
        let (ones, uncounted) = (span.rows.count_ones(), best.scale.uncounted());
        let modulus = if uncounted == 0 { modulus(span, meter)? } else { 1 };
        Ok(Self {
            sets: Vec::new(),
            unused: best.scale.counted_positions(span.len()),
            spare: span.len() - uncounted,
            modulus,
            residue: span.offset.count_ones() % modulus,
            density: ones as f64 / span.rows.as_words().len() as f64,
            dim: span.dim(),
            surcharge: 1.0,
            spent: 0.0,
            room: best.run.reserve(0)?,
        })
    }

    /// No vector that has not been offered has fewer ones than this.
    pub(super) fn bound(&self) -> usize {
        if self.sets.iter().any(|set| set.reach.levels > self.dim) {
            return usize::MAX;
        }
        let sum = self.sum();
        sum + (self.residue + self.modulus - sum % self.modulus) % self.modulus
    }

    fn sum(&self) -> usize {
        self.sets.iter().map(|set| set.reach.bound()).sum()
    }

    /// The next visit towards a bound of `target`, which lies ahead, and the work of all of them.
    /// No vector with more ones than `weight` can be the best.
    pub(super) fn plan(&self, span: &Span, target: usize, weight: usize) -> (Visit, Work) {
        let stride = span.rows.stride();
        let width = ((1.2 * weight as f64 / self.density) as usize + 1).min(stride);
        let level_work = |level| match level {
            ..2 => level::work(self.dim, level, stride),
            _ => level::work(self.dim, level, width) * self.surcharge,
        };
        let (visit, total) = self.raise_evenly(span, target, level_work);
        let mut work = visit.work;
        let worth_finishing = (visit.levels..=self.dim).all(|level| {
            work += level_work(level);
            work < total.min(FINISHING * (self.spent + visit.work))
        });
        match worth_finishing {
            true => (Visit { levels: self.dim + 1, work, ..visit }, work),
            false => (visit, total),
        }
    }

    /// The plan that raises the sets level by level, the best first.
    fn raise_evenly(
        &self,
        span: &Span,
        target: usize,
        level_work: impl Fn(usize) -> Work,
    ) -> (Visit, Work) {
        // Any sum past the last possible weight below the target will do.
        let slack = (target - 1 + self.modulus - self.residue) % self.modulus;
        let mut missing = target.saturating_sub(slack + self.sum()).max(1);
        let mut groups: Vec<_> = self.sets.iter().map(|set| (set.reach, 1)).collect();
        groups.extend(self.expected_sets(span));

        let (mut first, mut total, mut work_below) = (None, 0.0, vec![0.0]);
        for levels in 1..=self.dim + 1 {
            work_below.push(work_below[levels - 1] + level_work(levels - 1));
            // Levels that cost less than an elimination are not worth a visit of their own.
            if levels < missing.min(self.dim) && level_work(levels) < span.elimination_work() {
                continue;
            }
            for (set, (reach, count)) in groups.iter_mut().enumerate() {
                let gain = Reach { levels, ..*reach }.bound().saturating_sub(reach.bound());
                if gain == 0 {
                    continue;
                }
                let work = reach.setup + work_below[levels] - work_below[reach.levels];
                let visit =
                    *first.get_or_insert(Visit { set: set.min(self.sets.len()), levels, work });
                let visits = if levels > self.dim { 1 } else { missing.div_ceil(gain).min(*count) };
                total += work * visits as Work;
                missing = missing.saturating_sub(gain * visits);
                reach.levels = levels;
                if missing == 0 || levels > self.dim {
                    return (visit, total);
                } else if total > ENDLESS {
                    return (visit, Work::INFINITY);
                }
            }
        }
        unreachable!("the last level of the first set covers every vector")
    }

    /// The sets still to be found, and how many of each, if they are as good as the last one.
    fn expected_sets(&self, span: &Span) -> impl Iterator<Item = (Reach, usize)> + use<> {
        let (dim, setup) = (self.dim, span.elimination_work());
        let rank = dim - self.sets.last().map_or(0, |set| set.reach.borrowed);
        let (whole, rest) = (self.spare / rank, self.spare % rank);
        let kinds = [(rank, whole), (rest, usize::from(rest > 0))];
        let kinds = kinds.into_iter().filter(|&(_, count)| count > 0);
        kinds.map(move |(rank, count)| (Reach { borrowed: dim - rank, levels: 0, setup }, count))
    }

    /// Carries out a visit, or a shard's portion of it.
    pub(super) fn visit(
        &mut self,
        visit: Visit,
        span: &Span,
        best: &Incumbent,
        portion: Option<&Portion>,
    ) -> Result<(), Stop> {
        // Besides the copy: a screen's mask and selection, and a candidate.
        let _room = best.run.reserve(span.bytes() + 4 * span.vector_bytes())?;
        let meter = &mut best.run.meter();
        self.spent += visit.work;
        let is_short =
            span.len() <= FEW_SETS * self.dim && span.elimination_work() <= QUICK_ELIMINATION;
        if self.sets.is_empty() && is_short && visit.levels < Portion::most_ones(portion, best) {
            let room = best.run.reserve(2 * (FEW_SETS as u128 + 1) * self.set_bytes())?;
            self.draw_all_sets(span, &best.scale, meter)?;
            self.room.absorb(room);
        }
        let mut systematic = span.copy(meter)?;
        if let Some(set) = self.sets.get(visit.set) {
            set.pivots
                .iter()
                .try_for_each(|&(row, col)| systematic.pivot(row, col, meter).map(drop))?;
        } else {
            self.room.absorb(best.run.reserve(self.set_bytes())?);
            let set = next_set(&mut systematic, &mut self.unused, || 0, &best.scale, meter)?;
            self.spare -= self.dim - set.reach.borrowed;
            self.sets.push(set);
        }
        let InformationSet { pivots, reach } = &mut self.sets[visit.set];
        portion.inspect(|portion| portion.note(pivots.iter().map(|&(_, col)| col as u64)));
        let systematic = Systematic::new(&systematic, pivots);
        reach.levels = reach.levels.max(best.run.goal.fewest_ones());
        for level in reach.levels..visit.levels {
            let before = best.run.work_done();
            systematic.search(level, best, portion, &mut best.run.meter())?;
            reach.levels = level + 1;
            let estimate = level::work(self.dim, level, span.rows.stride());
            if portion.is_none() && level >= 2 && estimate >= TELLING_LEVEL {
                // Whole powers of four, so that the chance order of threads hardly ever shows.
                let ratio = ((best.run.work_done() - before) / estimate) as u64;
                self.surcharge = 4_f64.powi(ratio.max(1).ilog(4) as i32);
            }
        }
        Ok(())
    }

    /// The memory of one set: its pivots, and its place in a growing list and in a plan.
    fn set_bytes(&self) -> u128 {
        (self.dim * size_of::<(usize, usize)>() + 4 * size_of::<InformationSet>()) as u128
    }

    /// Splits all positions into sets several times, and keeps the split that borrows the latest.
    fn draw_all_sets(&mut self, span: &Span, scale: &Scale, meter: &mut Meter) -> Result<(), Stop> {
        let borrowing = |sets: &[InformationSet]| -> Vec<usize> {
            sets.iter().map(|set| set.reach.borrowed).collect()
        };
        let mut kept = Vec::new();
        for draw in 0..DRAWS {
            let (mut rng, mut unused, mut sets) =
                (Rng::with_seed(draw), self.unused.clone(), Vec::new());
            while !unused.is_zero() && sets.len() <= FEW_SETS {
                let start = || if draw == 0 { 0 } else { rng.usize(..span.len()) };
                sets.push(next_set(&mut span.copy(meter)?, &mut unused, start, scale, meter)?);
            }
            if draw == 0 || borrowing(&sets) < borrowing(&kept) {
                kept = sets;
            }
            let ideal = |(index, borrowed): (usize, usize)| {
                borrowed == ((index + 1) * self.dim).saturating_sub(self.spare)
            };
            if borrowing(&kept).into_iter().enumerate().all(ideal) {
                break;
            }
        }
        (self.sets, self.spare) = (kept, 0);
        Ok(())
    }
}

/// The rows and columns of pivots that are all among `positions`, if those hold an information set.
pub(super) fn pivots_among(
    span: &mut Span,
    mut positions: BitVec,
    meter: &mut Meter,
) -> Result<Option<Vec<(usize, usize)>>, Stop> {
    let set = next_set(span, &mut positions, || 0, &Scale::default(), meter)?;
    Ok((set.reach.borrowed == 0).then_some(set.pivots))
}

/// Pivots every row, on `unused` positions as far as they go, and takes those out. `start` says
/// where to begin looking for each.
fn next_set(
    span: &mut Span,
    unused: &mut BitVec,
    mut start: impl FnMut() -> usize,
    scale: &Scale,
    meter: &mut Meter,
) -> Result<InformationSet, Stop> {
    let (mut pivots, mut borrowers) = (Vec::with_capacity(span.dim()), Vec::new());
    let mut setup = span.dim() as Work * pass(span.rows.stride());
    for row in 0..span.dim() {
        let words = span.row(row);
        let found = one_from(start(), words.len(), |at| words[at] & unused.as_words()[at]);
        meter.spend(pass(words.len()))?;
        if let Some(col) = found {
            setup += span.pivot(row, col, meter)?;
            pivots.push((row, col));
        } else {
            borrowers.push(row);
        }
    }
    let own = pivots.len();
    for row in borrowers {
        let words = span.row(row);
        let col = one_from(0, words.len(), |at| words[at] & scale.counted(at));
        let col = col.expect("the counted positions determine a vector");
        setup += span.pivot(row, col, meter)?;
        pivots.push((row, col));
    }
    pivots[..own].iter().for_each(|&(_, col)| unused.flip(col));
    let reach = Reach { borrowed: pivots.len() - own, levels: 0, setup };
    Ok(InformationSet { pivots, reach })
}

/// All vectors have the same number of ones modulo this: 1, 2 or 4.
pub(super) fn modulus(span: &Span, meter: &mut Meter) -> Result<usize, Stop> {
    meter.spend(span.dim() as Work * pass(span.rows.stride()))?;
    Ok(match span.rows.rows().fold(0, |bits, row| bits | row.count_ones()) % 4 {
        0 if is_orthogonal(span, meter)? => 4,
        0 | 2 => 2,
        _ => 1,
    })
}

/// Whether each row shares an even number of ones with the offset and with every other row. Adding
/// a row whose weight is a multiple of four then leaves any weight the same modulo four.
fn is_orthogonal(span: &Span, meter: &mut Meter) -> Result<bool, Stop> {
    for (index, row) in span.rows.rows().enumerate() {
        for other in span.rows.rows().take(index).chain([span.offset.as_slice()]) {
            if row.dot(other) {
                return Ok(false);
            }
            meter.spend(pass(span.rows.stride()))?;
        }
    }
    Ok(true)
}
