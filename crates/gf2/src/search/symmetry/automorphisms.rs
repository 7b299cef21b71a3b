//! The automorphisms of a code's graphs, as far as the work allowed so far has found them.
//!
//! Each column that is not yet in an earlier one's orbit is individualised. If an earlier one gave the
//! same fingerprint, a permutation is sought that maps one to the other. A group of order `g` takes
//! at most `log₂ g` of those, and a regular code without symmetry a refinement for each column.

use std::collections::HashMap;

use super::refinement::{Colouring, Permutation, Refiner};
use super::subcode::Subcode;
use crate::memory::Ledger;
use crate::search::Stop;
use crate::search::problem::Forest;
use crate::search::runtime::{Incumbent, Run, Work};
use crate::sparse::tanner::Tanner;

/// Only repeated columns or parts need more, and those gain little.
const MOST_GENERATORS: usize = 48;

pub(crate) struct Automorphisms {
    pub(crate) generators: Vec<Permutation>,
    /// The root of each tree is the first column of an orbit.
    pub(crate) orbits: Forest,
    base: Option<Colouring>,
    /// The first column that gave each fingerprint.
    firsts: HashMap<u64, u32>,
    /// The next column to place.
    next: usize,
    /// Made for the first permutation that needs it.
    subcode: Option<Subcode>,
    room: Ledger,
}

impl Automorphisms {
    pub(crate) fn new(layers: &[&Tanner], run: &Run) -> Result<Self, Stop> {
        let room = run.reserve(Refiner::bytes(layers) + 48 * layers[0].ncols() as u128)?;
        let orbits = Forest::new(layers[0].ncols());
        Ok(Self {
            generators: vec![],
            orbits,
            base: None,
            firsts: HashMap::new(),
            next: 0,
            subcode: None,
            room,
        })
    }

    /// Goes on for about this much work. A column that it does not finish is begun anew next time.
    ///
    /// The layers are the checks, and perhaps stabilizers, which then stand for the observables.
    pub(crate) fn search(
        &mut self,
        layers: &[&Tanner],
        best: &Incumbent,
        work: Work,
    ) -> Result<(), Stop> {
        let refiner = &mut Refiner { scale: &best.scale, meter: &mut best.run.meter(), end: work };
        if self.base.is_none() {
            self.base = refiner.base(layers)?;
        }
        while self.next < layers[0].ncols() && self.generators.len() < MOST_GENERATORS {
            let Some(generator) = self.place(layers, refiner)? else {
                if refiner.is_spent() {
                    break;
                }
                self.next += 1;
                continue;
            };
            if let ([checks], Some(observables)) = (layers, best.observables()) {
                let subcode = match &mut self.subcode {
                    Some(subcode) => subcode,
                    none => none.insert(Subcode::new(checks, observables, best.run)?),
                };
                refiner.meter.spend((checks.edges() * observables.nrows()) as Work)?;
                if !subcode.is_kept_by(&generator, observables) {
                    self.next += 1;
                    continue;
                }
            }
            if self.room.charge(size_of_val(&generator[..]) as u128).is_err() {
                break;
            }
            generator.iter().enumerate().for_each(|(col, &to)| self.orbits.join(col, to as usize));
            self.generators.push(generator);
            self.next += 1;
        }
        Ok(())
    }

    /// An automorphism that brings the next column into an earlier orbit, unless it is in one.
    fn place(
        &mut self,
        layers: &[&Tanner],
        refiner: &mut Refiner,
    ) -> Result<Option<Permutation>, Stop> {
        let (Some(base), column) = (&self.base, self.next as u32) else { return Ok(None) };
        if self.orbits.root(self.next) != self.next || base.is_alone(column) {
            return Ok(None);
        }
        let Some(right) = refiner.individualise(layers, base, column)? else { return Ok(None) };
        let first = *self.firsts.entry(right.fingerprint()).or_insert(column);
        if first == column {
            return Ok(None);
        }
        let Some(left) = refiner.individualise(layers, base, first)? else { return Ok(None) };
        refiner.isomorphism((layers, left), (layers, right))
    }
}
