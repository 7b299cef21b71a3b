//! Iterative deepening on the weight. Each pass raises the lower bound, and its work, beside that of
//! the pass before, tells how far to go next and what a proof would take.

use super::graph::Graph;
use super::pass::Pass;
use super::sample::sampled_work;
use super::starts::Starts;
use super::tree::{Cluster, Rules};
use super::tuning::{
    EDGE, GROWTH, LEAP, LEAST_WORK, LOOKAHEAD, SAMPLING, SETBACK, SMALL_PASS, SYMMETRY_SHARE,
    URGENT, WIDEST_SAMPLED, WORTH_BITWISE, WORTH_SAMPLING,
};
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::methods::Plan;
use crate::search::problem::Problem;
use crate::search::runtime::{Goal, Incumbent, Portion, Weight, Work};
use crate::search::symmetry::Automorphisms;

pub(super) struct Deepening {
    /// Every vector that is lighter has been offered, or ruled out.
    floor: Weight,
    /// All weights are congruent modulo this.
    modulus: Weight,
    /// How far the next pass raises the floor.
    stride: Weight,
    /// The work of the last pass, and the logarithm of its growth with each unit of weight.
    work: Work,
    rate: f64,
    /// Until a pass is complete that work is a guess, which tells nothing of the growth.
    is_measured: bool,
    /// A floor, and the work of a pass to it by a sample.
    sampled: Option<(Weight, Work)>,
    syndrome: Vec<u32>,
    symmetry: Option<(Automorphisms, Option<Starts>)>,
    _room: Ledger,
}

impl Deepening {
    pub(super) fn new(graph: &Graph, best: &Incumbent) -> Result<Self, Stop> {
        let (checks, scale) = (&graph.checks, &best.scale);
        let _room = best.run.reserve(Rules::bytes(graph))?;
        let vector = best.vector();
        let syndrome = checks.syndrome(|col| vector.get(col)).zip(0..);
        let syndrome = Vec::from_iter(syndrome.filter_map(|(odd, check)| odd.then_some(check)));
        let (floor, work) = match best.run.goal {
            Goal::Lightest => {
                let rules = Rules::new(graph, scale, &syndrome, None, true);
                let least = Cluster::new(&rules).least_weight();
                (least, LEAST_WORK.max(EDGE * (syndrome.len() as Work).powi(2)))
            }
            Goal::Distance => {
                (scale.least_weight(1), LEAST_WORK.max(EDGE * checks.edges() as Work))
            }
        };
        let modulus = modulus(graph, best);
        let stride = (scale.total(checks.ncols()) / (2 * checks.ncols() as Weight)).max(1);
        let stride = stride.next_multiple_of(modulus);
        let rate = GROWTH.ln() / stride as f64;
        // The first possible weight from there on.
        let floor = floor + (best.weight() % modulus + modulus - floor % modulus) % modulus;
        best.raise_bound(floor);
        Ok(Self {
            floor,
            modulus,
            stride,
            work,
            rate,
            is_measured: false,
            sampled: None,
            syndrome,
            symmetry: None,
            _room,
        })
    }

    /// Whether the next pass has to meet every tie. A distance is first proven without, as only then
    /// are symmetries of use.
    fn keeps_ties(&self, best: &Incumbent) -> bool {
        match best.run.goal {
            Goal::Lightest => !best.run.options.weight_only,
            Goal::Distance => self.floor >= best.weight_to_prove(),
        }
    }

    /// The least floor from the present one on that meets `target`.
    fn floor_for(&self, target: Weight) -> Weight {
        self.floor + target.saturating_sub(self.floor).next_multiple_of(self.modulus)
    }

    /// Where the next pass takes the floor.
    fn next_floor(&self, best: &Incumbent) -> Weight {
        let target = best.weight_to_prove() + Weight::from(self.keeps_ties(best));
        let (last, next) = (self.floor_for(target), self.floor + self.stride);
        let [whole, step] = [last, next].map(|floor| self.estimate(floor));
        let is_trusted = self.sampled.is_some_and(|(floor, _)| floor >= last);
        if is_trusted && whole <= LEAP * step && best.run.has_time_for(whole) {
            last
        } else {
            last.min(next)
        }
    }

    /// The work of a pass that takes the floor so far.
    fn estimate(&self, floor: Weight) -> Work {
        self.work * (self.rate * (floor - self.floor) as f64).exp()
    }

    pub(super) fn plan(&self, graph: &Graph, problem: &Problem) -> Plan {
        let best = &problem.best;
        let (next, last) = (self.next_floor(best), self.floor_for(best.target()));
        let work = self.estimate(next);
        let proof = if next < last { work + self.estimate(last) } else { work };
        match self.floor_to_sample(graph, best) {
            // A rival would start a long proof, which a sample may show to be needless.
            Some(_) if problem.is_reduced() && problem.outlook >= URGENT => Plan::due(SAMPLING),
            Some(_) => Plan::partial(SAMPLING, proof),
            None => Plan::partial(work, proof),
        }
    }

    pub(super) fn step(&mut self, graph: &Graph, best: &Incumbent) -> Result<(), Stop> {
        if let Some(far) = self.floor_to_sample(graph, best) {
            return self.sample(graph, best, far);
        }
        let (run, keeps_ties, next) = (best.run, self.keeps_ties(best), self.next_floor(best));
        let (estimate, is_distance) = (self.estimate(next), run.goal == Goal::Distance);
        let is_changed = is_distance && !keeps_ties && self.seek_symmetry(graph, best, estimate)?;
        let before = run.work_done();
        let is_complete = self.pass(graph, best, next, keeps_ties, None)?;
        let work = (run.work_done() - before).max(LEAST_WORK);

        let span = (next - self.floor) as f64;
        if !is_complete {
            self.rate = (GROWTH * work / self.work).ln() / span;
        } else {
            if let Some((far, most)) = self.sampled.filter(|it| it.0 > next) {
                self.rate = (most / work).ln().max(0.0) / (far - next) as f64;
            } else if !is_changed && (self.is_measured || work > self.work) {
                self.rate = (work / self.work).ln().max(0.0) / span;
            }
            (self.work, self.is_measured) = (work, true);
            self.floor = floor_after(next, keeps_ties, best);
            best.raise_bound(self.floor);
        }
        self.adapt_stride();
        Ok(())
    }

    fn adapt_stride(&mut self) {
        let stride = ((GROWTH.ln() / self.rate) as Weight).min(self.stride.saturating_mul(2));
        self.stride = (stride - stride % self.modulus).max(self.modulus);
    }

    /// The floor of a pass that is worth sampling now, before much is staked on the growth of small passes.
    /// Those go without bit sets or symmetries, and most of their work is setting up.
    fn floor_to_sample(&self, graph: &Graph, best: &Incumbent) -> Option<Weight> {
        let (next, last) = (self.next_floor(best), self.floor_for(best.weight_to_prove()));
        let far = last.min(self.floor_for(self.floor + LOOKAHEAD));
        let known = self.sampled.map_or(0, |(floor, _)| floor);
        let is_at_stake = |floor| self.estimate(floor) >= WORTH_SAMPLING;
        let is_worth = (known < next.min(far) && is_at_stake(next))
            || (far == last && known != last && is_at_stake(last) && self.work >= SMALL_PASS);
        let applies = !self.keeps_ties(best) && best.run.goal == Goal::Distance;
        let is_narrow = graph.checks.edges() <= WIDEST_SAMPLED * graph.checks.nchecks();
        (is_worth && applies && is_narrow && Rules::suit_bit_sets(graph, &best.scale))
            .then_some(far)
    }

    /// Takes the work and its growth from samples of the next pass and of one to a `far` floor.
    fn sample(&mut self, graph: &Graph, best: &Incumbent, far: Weight) -> Result<(), Stop> {
        self.seek_symmetry(graph, best, WORTH_SAMPLING)?;
        let _room = best.run.reserve(Rules::bytes(graph))?;
        let plain = Starts::plain(graph.checks.ncols(), best.run)?;
        let starts = self.symmetry.as_ref().and_then(|it| it.1.as_ref()).unwrap_or(&plain);
        let sample = |depth: Weight| {
            let rules = Rules::new(graph, &best.scale, &[], Some(starts), false).on_bit_sets(depth);
            sampled_work(&rules, depth, &mut best.run.meter()).map(|work| work.max(LEAST_WORK))
        };
        let (most, span) = (sample(far - self.modulus)?, far - self.floor);
        if span > self.modulus {
            self.rate = (most / sample(self.floor)?).ln().max(0.0) / (span - self.modulus) as f64;
        }
        (self.work, self.sampled) = (most / (self.rate * span as f64).exp(), Some((far, most)));
        self.adapt_stride();
        Ok(())
    }

    /// A shard's portion of one pass to the end of the proof. Returns its floor.
    pub(super) fn search_portion(
        &mut self,
        graph: &Graph,
        best: &Incumbent,
        portion: &Portion,
    ) -> Result<Weight, Stop> {
        let (keeps_ties, last) = (!best.run.options.weight_only, self.floor_for(portion.target));
        if best.run.goal == Goal::Distance && !keeps_ties {
            self.seek_symmetry(graph, best, portion.share_of(self.estimate(last)))?;
        }
        let generators = self.symmetry.iter().flat_map(|(group, _)| &group.generators);
        let columns = generators.flat_map(|images| &images[..]).chain(graph.checks.checks.items());
        portion.note(columns.copied().map(u64::from));
        self.pass(graph, best, last, keeps_ties, Some(portion))?;
        Ok(floor_after(last, keeps_ties, best))
    }

    /// Searches the clusters below the `next` floor. Returns `false` if that was broken off, which a
    /// shard's portion never is.
    fn pass(
        &self,
        graph: &Graph,
        best: &Incumbent,
        next: Weight,
        keeps_ties: bool,
        portion: Option<&Portion>,
    ) -> Result<bool, Stop> {
        let symmetric = self.symmetry.as_ref().and_then(|it| it.1.as_ref()).filter(|_| !keeps_ties);
        let plain = best.run.goal == Goal::Distance && symmetric.is_none();
        let plain = plain.then(|| Starts::plain(graph.checks.ncols(), best.run)).transpose()?;
        let first_column = |tree| graph.checks.ncols() - 1 - tree;
        let starts = symmetric.or(plain.as_ref());
        let estimate = self.estimate(next);
        let (rules, depth) = (
            Rules::new(graph, &best.scale, &self.syndrome, starts, keeps_ties),
            next - self.modulus,
        );
        let is_worth = estimate >= WORTH_BITWISE || self.sampled.is_some();
        let is_bitwise = is_worth && Rules::suit_bit_sets(graph, &best.scale);
        let pass = Pass {
            rules: if is_bitwise { rules.on_bit_sets(depth) } else { rules },
            floor: self.floor,
            depth,
            keeps_ties,
            first_column: plain.is_some().then_some(&first_column),
            cluster_bytes: Rules::bytes(graph),
            portion,
        };
        let most =
            if portion.is_some() { Work::INFINITY } else { SETBACK * estimate.max(SMALL_PASS) };
        pass.run(best, estimate, most)
    }

    /// Looks for more automorphisms, ahead of a pass of so much `work`. Says whether the starts changed.
    fn seek_symmetry(&mut self, graph: &Graph, best: &Incumbent, work: Work) -> Result<bool, Stop> {
        // There is no telling then whether a permutation keeps the subcode.
        if best.observables().is_some() && !graph.has_all_observables && graph.stabilizers.is_none()
        {
            return Ok(false);
        }
        let (layers, run) = (graph.layers(), best.run);
        let mut seek = || {
            let (group, starts) = match &mut self.symmetry {
                Some(symmetry) => symmetry,
                none => none.insert((Automorphisms::new(&layers, run)?, None)),
            };
            group.search(&layers, best, SYMMETRY_SHARE * work)?;
            let (known, needed) =
                (starts.as_ref().map(|it| it.generators), Starts::work_on_faults(graph));
            let is_new = group.generators.len() > known.unwrap_or(0)
                || (known.is_none() && needed.is_some());
            let is_due = is_new && work >= needed.unwrap_or(0.0);
            if is_due {
                *starts = Some(Starts::symmetric(graph, group, best)?);
            }
            Ok(is_due)
        };
        match seek() {
            Err(Stop::Memory) if best.run.adapts_to_memory() => Ok(false),
            outcome => outcome,
        }
    }
}

/// Where a complete pass towards `next` leaves the floor. Without ties, one vector of the best weight
/// has been offered, and not every one.
fn floor_after(next: Weight, keeps_ties: bool, best: &Incumbent) -> Weight {
    if keeps_ties { next } else { next.min(best.weight()) }
}

/// The greatest common divisor of the costs, or twice that where it follows from an even code.
fn modulus(graph: &Graph, best: &Incumbent) -> Weight {
    let costs = (0..graph.checks.ncols()).map(|col| best.scale.cost(col));
    let unit = if best.scale.counts_ones() { 1 } else { costs.clone().fold(0, gcd).max(1) };
    let are_odd = best.scale.counts_ones() || costs.clone().all(|cost| cost / unit % 2 == 1);
    unit << u32::from(graph.is_even && are_odd)
}

fn gcd(a: Weight, b: Weight) -> Weight {
    if b == 0 { a } else { gcd(b, a % b) }
}
