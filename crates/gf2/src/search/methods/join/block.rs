//! Measuring the caller's partitions: a tree of blocks, each split in the way that joins the quickest.

use super::leaders::{Leaders, Quotient};
use super::model::Spread;
use super::orbits::Orbits;
use super::tuning::{ALWAYS_SWEPT, ENTRY, LABEL, MOST_PARTS, PAIR, PAIRING, WORTH_CHECKS};
use crate::memory::Ledger;
use crate::search::methods::walsh::sweep::Sweep;
use crate::search::methods::walsh::terms::Term;
use crate::search::problem::{Coefficients, Echelon, LinearMap, Position, column};
use crate::search::runtime::{Meter, Run, Work};
use crate::search::symmetry::{Affine, CHECK};
use crate::search::{PositionMap, Stop};

/// The greatest rank of a block, and of one that is listed as a part of another.
pub(super) const MOST_RANK: usize = Coefficients::BITS as usize;
const MOST_LISTED_RANK: usize = 64;

/// Some positions, and the `2^rank` different vectors that a coset has on them.
pub(super) struct Block {
    /// The positions, merged. Past a rank of 64, only the first coefficients are in the patterns.
    pub(super) terms: Vec<Term>,
    /// No lead is larger in size.
    pub(super) reach: i64,
    pub(super) spread: Spread,
    /// The blocks that it splits into, if it has a split.
    pub(super) parts: Vec<Part>,
    pub(super) orbits: Option<Orbits>,
    /// An earlier part of the same block that this one is the image of, with the map from there.
    pub(super) original: Option<(usize, Affine)>,
    /// Of a whole coset, the symmetries that permute its parts; a join finds one vector of each orbit.
    pub(super) images: Vec<Affine>,
    /// Of each of those parts, the entries that are enough to lead a pair.
    pub(super) leaders: Option<Leaders>,
    sweep_work: Work,
    _room: Ledger,
}

/// A block within another.
pub(super) struct Part {
    pub(super) block: Block,
    /// Coefficient `i` of a vector's projection on the part is its product with row `i`.
    pub(super) rows: Vec<Coefficients>,
    pub(super) projection: LinearMap<u64>,
}

/// What a block is measured for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Use {
    /// Its vectors are listed, each once.
    Part,
    /// Its vectors are offered, which may happen twice.
    Whole,
    /// The same, and it is split by any partition that can be joined at all.
    JoinedWhole,
}

impl Block {
    /// The block of positions whose patterns have this rank, split wherever a join beats a sweep.
    pub(super) fn measure(
        positions: &[Position],
        rank: usize,
        purpose: Use,
        run: &Run,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let mut block = Self::unsplit(positions, rank, run, meter)?;
        let must_split = purpose == Use::JoinedWhole;
        let is_worth_checks = |work: Work, positions: &[Position]| {
            let checks = positions.len() * run.options.symmetries.len();
            must_split || work > WORTH_CHECKS * CHECK * checks as Work
        };
        if rank <= ALWAYS_SWEPT && !must_split {
            return Ok(block);
        }
        // The groups of the best partition so far, and of the one at hand.
        let _room = run.reserve(4 * size_of_val(positions) as u128)?;
        // A list is asked for leads well below the greatest, which makes a join dearer than this.
        let lead = block.spread.greatest();
        let mut best = (if must_split { Work::INFINITY } else { block.sweep_work }, Vec::new());
        for &partition in run.options.partitions {
            let Some(groups) = Group::each(positions, partition, meter)? else { continue };
            let unsplit = |group: &Group| Self::unsplit(&group.positions, group.rank(), run, meter);
            let blocks = groups.iter().map(unsplit).collect::<Result<Vec<_>, _>>()?;
            let pairs = block.spread.pairs(blocks.len(), lead);
            let work = join_work(&Vec::from_iter(&blocks), pairs, lead);
            if work < best.0 {
                best = (work, groups);
            }
        }
        for (index, Group { positions, rows }) in best.1.iter().enumerate() {
            let mut part = Self::measure(positions, rows.len(), Use::Part, run, meter)?;
            if is_worth_checks(part.sweep_work, positions) {
                part.find_symmetries(&best.1[..=index], run, meter)?;
            }
            let projection =
                LinearMap::new(&Vec::from_iter((0..rank).map(|bit| column(rows, bit))));
            block.parts.push(Part { block: part, rows: rows.clone(), projection });
        }
        if purpose != Use::Part
            && !block.parts.is_empty()
            && is_worth_checks(PAIR * block.pairs(lead), positions)
        {
            let parts = Vec::from_iter(best.1.iter().map(|it| (&it.positions[..], it.rank())));
            if let Some(quotient) = Quotient::find((positions, rank), &parts, run, meter)? {
                block.images = quotient.group;
                for (part, leaders) in block.parts.iter_mut().zip(quotient.leaders) {
                    part.block.leaders = Some(leaders);
                }
            }
        }
        Ok(block)
    }

    /// Looks for the maps to this block, the last of `groups`, from an earlier one or else from itself.
    fn find_symmetries(
        &mut self,
        groups: &[Group],
        run: &Run,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (own, mut maps) = (groups.len() - 1, Vec::new());
        for (index, group) in
            groups.iter().enumerate().filter(|(_, it)| it.rank() == self.spread.rank)
        {
            for &symmetry in run.options.symmetries {
                let blocks = [&group.positions[..], &groups[own].positions];
                maps.extend(Affine::between(blocks, symmetry, meter)?);
            }
            if index < own && !maps.is_empty() {
                self.original = Some((index, maps.swap_remove(0)));
                return Ok(());
            }
        }
        self.orbits = Orbits::new(&self.terms, self.rank(), &maps);
        Ok(())
    }

    fn unsplit(
        positions: &[Position],
        rank: usize,
        run: &Run,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let _scratch = run.reserve(size_of_val(positions) as u128)?;
        let room = run.reserve((2 * positions.len() * size_of::<Term>()) as u128)?;
        let mut sorted = positions.to_vec();
        sorted.sort_unstable_by_key(|position| position.pattern);
        meter.spend(ENTRY * sorted.len() as Work)?;

        let (mut terms, mut mean, mut variance) = (Vec::new(), 0.0, 0.0);
        for alike in sorted.chunk_by(|a, b| a.pattern == b.pattern) {
            let amplitude: i64 = alike.iter().map(|position| position.amplitude()).sum();
            match alike[0].pattern {
                0 => mean = amplitude as f64,
                _ => variance += (amplitude as f64).powi(2),
            }
            if amplitude != 0 {
                terms.push(Term { pattern: alike[0].pattern as u64, amplitude });
            }
        }
        let reach = terms.iter().map(|term| term.amplitude.abs()).sum();
        let spread = Spread { rank, mean, deviation: variance.sqrt().max(0.5) };
        let sweep = Sweep::plan(rank, terms.len(), reach, |_| true);
        let sweep_work = sweep.map_or(Work::INFINITY, |sweep| sweep.work());
        Ok(Self {
            terms,
            reach,
            spread,
            parts: Vec::new(),
            orbits: None,
            original: None,
            images: Vec::new(),
            leaders: None,
            sweep_work,
            _room: room,
        })
    }

    pub(super) fn rank(&self) -> usize {
        self.spread.rank
    }

    pub(super) fn sweep_work(&self) -> Work {
        self.sweep_work / self.order() as Work
    }

    /// The order of the group that shortens its sweep.
    pub(super) fn order(&self) -> usize {
        self.orbits.as_ref().map_or(1, Orbits::order)
    }

    /// About how many pairs a join of the parts tries, to find every vector with this lead.
    pub(super) fn pairs(&self, lead: f64) -> f64 {
        self.spread.pairs(self.parts.len(), lead) / self.images.len().max(1) as f64
    }

    /// The estimated work of finding every vector with this lead by joining the parts.
    pub(super) fn join_work(&self, lead: f64) -> Work {
        match self.parts.is_empty() {
            true => Work::INFINITY,
            false => join_work(&Vec::from_iter(self.blocks()), self.pairs(lead), lead),
        }
    }

    /// The estimated work of listing every vector with this lead, in the quicker way.
    pub(super) fn list_work(&self, lead: f64) -> Work {
        let finding =
            if self.original.is_some() { 0.0 } else { self.sweep_work().min(self.join_work(lead)) };
        finding + ENTRY * self.spread.count(lead)
    }

    /// The blocks of the parts.
    pub(super) fn blocks(&self) -> impl Iterator<Item = &Block> {
        self.parts.iter().map(|part| &part.block)
    }
}

fn join_work(parts: &[&Block], pairs: f64, lead: f64) -> Work {
    let greatest = parts.iter().map(|part| part.spread.greatest()).fold(f64::MIN, f64::max);
    let floor = floor_for(lead, greatest, parts.len());
    let lists: Work = parts.iter().map(|part| part.list_work(floor)).sum();
    lists + PAIRING * (parts.len().pow(3) / 2) as Work + PAIR * pairs
}

/// How far down a part's list has to go for a join that finds every vector with this lead, if no
/// other part's lead exceeds `greatest`.
pub(super) fn floor_for(lead: f64, greatest: f64, parts: usize) -> f64 {
    (lead / parts as f64).min((lead - greatest) / (parts - 1) as f64)
}

/// The positions that a partition gives one label, with patterns in terms of a basis of their own.
struct Group {
    positions: Vec<Position>,
    rows: Vec<Coefficients>,
}

impl Group {
    fn rank(&self) -> usize {
        self.rows.len()
    }

    /// The groups of a partition, unless they cannot be joined.
    fn each(
        positions: &[Position],
        partition: PositionMap,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Self>>, Stop> {
        let mut groups: Vec<(usize, Vec<Position>)> = Vec::new();
        for &position in positions {
            let label = partition(position.index);
            match groups.iter().position(|group| group.0 == label) {
                Some(known) => groups[known].1.push(position),
                None if groups.len() == MOST_PARTS => return Ok(None),
                None => groups.push((label, vec![position])),
            }
            meter.spend(LABEL)?;
        }
        if groups.len() < 2 {
            return Ok(None);
        }
        groups.into_iter().map(|(_, positions)| Self::rebased(positions, meter)).collect()
    }

    fn rebased(mut positions: Vec<Position>, meter: &mut Meter) -> Result<Option<Self>, Stop> {
        let mut basis = Echelon::default();
        for position in &positions {
            basis.insert(position.pattern, 0);
            if basis.rows.len() > MOST_LISTED_RANK {
                return Ok(None);
            }
            meter.spend(2.0 * basis.rows.len() as Work)?;
        }
        // A pattern is the sum of the rows at whose pivots it has a one.
        let mut images = [0_u64; MOST_RANK];
        basis.pivots().enumerate().for_each(|(row, pivot)| images[pivot] = 1 << row);
        let coordinates = LinearMap::new(&images);
        for position in &mut positions {
            position.pattern = coordinates.apply(position.pattern).into();
        }
        Ok(Some(Self { positions, rows: basis.rows.into_iter().map(|(row, _)| row).collect() }))
    }
}
