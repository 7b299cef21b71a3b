//! Choosing between peeling and fronts, for each independent part of a system.
//!
//! Peeling's order is found first, since that is quick and tells its cost. Only where that is more
//! than fronts could cost is the system split, and are fronts planned. The planning gives up early
//! on a system without short cuts, such as a random one.

use std::borrow::Cow;

use super::cost;
use super::equations::{Equations, Partition};
use super::expansion::expands;
use super::frontal::Fronts;
use super::frontal::layout::Layout;
use super::ordering::{Ordered, Round};
use super::peeling::Peeled;
use super::peeling::circuit::Circuit;
use super::peeling::order::Order;
use crate::bits::{BitSlice, BitVec};
use crate::error::Error;
use crate::memory::Ledger;
use crate::watch::Stage;

/// From a one in this many entries, a dense row has fewer words than a sparse one has indices,
/// and peeling settles too few unknowns to pay for its substitutions.
const DENSE_FROM_ONE_IN: u128 = 64;

/// Components of up to so many unknowns go to the fronts together: even as dense matrices they
/// cost little more than choosing would.
const SMALL_COMPONENT: usize = 1024;

/// A system is not split if all but one in so many of its inactive unknowns and checks are in one part.
const NEGLIGIBLE_ONE_IN: usize = 64;

/// The equations in the smallest fronts. From 24 to 96 made no difference on boards with holes.
const GRAIN: usize = 48;

/// A round whose merges keep more of their boundaries has found no cut. Grids keep under 0.9.
const NO_CUTS: f64 = 0.92;
/// The share of peeling's time that may go into rounds that find no cut, and their nanoseconds for
/// each entry of a boundary.
const PATIENCE: f64 = 1.0 / 64.0;
const ROUND_PER_ENTRY: f64 = 50.0;

/// Where peeling costs at most so many times the least that fronts could, a vain ordering would
/// show, and a wrong guess costs little. So a system that looks random is not ordered at all.
const LITTLE_AT_STAKE: f64 = 12.0;

/// An independent part of a system, factored.
#[derive(Clone, Debug)]
pub(super) enum Factored {
    Peeled(Peeled),
    Fronts(Fronts),
}

impl Factored {
    pub(super) fn nullity(&self) -> usize {
        match self {
            Self::Peeled(peeled) => peeled.nullity(),
            Self::Fronts(fronts) => fronts.nullity(),
        }
    }

    /// Adds this part of a solution to `x`, or gives the rows that add up to `0 = 1`.
    pub(super) fn solve(&self, b: BitSlice<'_>, x: &mut BitVec) -> Result<(), Vec<u32>> {
        match self {
            Self::Peeled(peeled) => peeled.solve(b, x),
            Self::Fronts(fronts) => fronts.solve(b, x),
        }
    }

    /// A basis of the null space, as the columns of each vector's ones, in no order.
    pub(super) fn null_supports(&self) -> Box<dyn Iterator<Item = Vec<u32>> + Send + Sync + '_> {
        match self {
            Self::Peeled(peeled) => Box::new(peeled.null_supports()),
            Self::Fronts(fronts) => Box::new(fronts.null_supports()),
        }
    }

    /// The same basis, as vectors of `ncols` entries.
    pub(super) fn null_vectors(
        &self,
        ncols: usize,
    ) -> Box<dyn Iterator<Item = BitVec> + Send + Sync + '_> {
        match self {
            Self::Peeled(peeled) => Box::new(peeled.null_vectors(ncols)),
            Self::Fronts(fronts) => Box::new(fronts.null_supports().map(move |ones| {
                BitVec::from_indices(ncols, ones.into_iter().map(|col| col as usize))
            })),
        }
    }

    /// The same part in fronts, if it is peeled and fronts would list its null space much sooner.
    /// A wide system has a small core, yet each null vector takes a pass over all of it.
    pub(super) fn refactored_for_null_space(
        &self,
        go_on: &dyn Fn() -> bool,
        ledger: &mut Ledger,
    ) -> Option<Self> {
        let Self::Peeled(peeled) = self else { return None };
        let listing = cost::substitution(peeled.ones(), peeled.nullity(), 64);
        if listing <= cost::FRONTS_PER_ONE * peeled.ones() as f64 {
            return None;
        }
        let mut scratch = ledger.scope();
        let part = peeled.to_part(&mut scratch).ok()?;
        in_fronts(part.equations(), listing, go_on, ledger).ok()?.map(Self::Fronts)
    }
}

/// Factors a system, whole or in parts.
pub(super) fn factor(system: Equations, ledger: &mut Ledger) -> Result<Vec<Factored>, Error> {
    let mut parts = Vec::new();
    factor_into(&mut parts, system, true, ledger)?;
    Ok(parts)
}

fn factor_into(
    parts: &mut Vec<Factored>,
    system: Equations,
    may_split: bool,
    ledger: &mut Ledger,
) -> Result<(), Error> {
    let Equations { lists, rows, columns } = system;
    let (ones, mut scratch) = (lists.items().len(), ledger.scope());
    let order = if ones as u128 * DENSE_FROM_ONE_IN >= rows.len() as u128 * columns.len() as u128 {
        Order::unpeeled(lists, columns.len(), &mut scratch)?
    } else if let Some(circuit) = Circuit::banded(lists, rows, columns.len(), ledger)? {
        parts.push(Factored::Peeled(Peeled::new(circuit, columns, ledger)?));
        return Ok(());
    } else {
        Order::peeled(lists, columns.len(), &mut scratch)?
    };
    let peeling = cost::peeling(ones, order.checks.len(), order.inactive.len());
    let is_cheap = peeling <= cost::FRONTS_PER_ONE * ones as f64;
    if !(is_cheap && Peeled::fits(&order, ones, ledger)) {
        if may_split && let Some((partition, _room)) = partition(system, &order, ledger) {
            drop((order, scratch));
            return factor_apart(parts, system, &partition, ledger);
        }
        let fits = Peeled::fits(&order, ones, ledger);
        let rival = if fits {
            peeling
        } else {
            cost::OUT_OF_MEMORY * peeling.max(ones as f64 * cost::FRONTS_PER_ONE)
        };
        let looks_random = fits
            && peeling <= LITTLE_AT_STAKE * cost::FRONTS_PER_ONE * ones as f64
            && order
                .checks
                .last()
                .is_some_and(|&check| expands(system, check, ledger).unwrap_or(false));
        // Should the fronts not fit either, peeling says how much it needs.
        if !looks_random && let Ok(Some(fronts)) = in_fronts(system, rival, &|| true, ledger) {
            parts.push(Factored::Fronts(fronts));
            return Ok(());
        }
    }
    let circuit = Circuit::new(lists, rows, &order, ledger)?;
    drop((order, scratch));
    parts.push(Factored::Peeled(Peeled::new(circuit, columns, ledger)?));
    Ok(())
}

/// The system's parts and their memory, if they fit and peeling's core is shared between them.
fn partition(system: Equations, order: &Order, ledger: &Ledger) -> Option<(Partition, Ledger)> {
    let mut room = ledger.scope();
    let partition = Partition::new(system, SMALL_COMPONENT, &mut room).ok()?;
    let mut shares = vec![0; partition.large() + 1];
    let checks = order.checks.iter().map(|&check| &system.lists.get(check as usize)[0]);
    order
        .inactive
        .iter()
        .chain(checks)
        .for_each(|&unknown| shares[partition.part_of(unknown)] += 1);
    let (all, most): (usize, _) = (shares.iter().sum(), shares.into_iter().max()?);
    ((all - most) * NEGLIGIBLE_ONE_IN > all).then_some((partition, room))
}

fn factor_apart(
    parts: &mut Vec<Factored>,
    system: Equations,
    partition: &Partition,
    ledger: &mut Ledger,
) -> Result<(), Error> {
    // Of many parts, each may be too quick to report phases of its own.
    let (all, mut stage) = (system.columns.len(), None);
    if partition.largest() < all / 8 {
        stage = Some(Stage::begin("factoring independent parts", all as u64));
    }
    for index in 0..=partition.large() {
        let mut scratch = ledger.scope();
        let part = partition.extract(system, index, &mut scratch)?;
        if !part.equations().rows.is_empty() {
            factor_into(parts, part.equations(), false, ledger)?;
        }
        stage.iter().for_each(|stage| stage.advance(part.columns.len() as u64));
    }
    Ok(())
}

/// The system in fronts, unless those are expected to take longer than a `rival` route.
pub(super) fn in_fronts(
    system: Equations,
    rival: f64,
    go_on: &dyn Fn() -> bool,
    ledger: &mut Ledger,
) -> Result<Option<Fronts>, Error> {
    // The boundaries shrink by about a third in each round.
    let (stage, mut spent) = (Stage::begin("ordering", 2 * system.lists.items().len() as u64), 0.0);
    let mut is_promising = |Round { entries, kept, widest }| {
        stage.advance(entries as u64);
        spent += ROUND_PER_ENTRY * entries as f64;
        let is_hopeless = kept > NO_CUTS && spent > PATIENCE * rival;
        !is_hopeless && cost::front(widest / 2, widest) < rival && go_on()
    };
    let (mut planning, mut scratch) = (ledger.scope(), ledger.scope());
    let ordered =
        Ordered::new(system.lists, system.columns.len(), GRAIN, &mut is_promising, &mut planning)?;
    let Some(Ordered { lists, tree, .. }) = ordered else { return Ok(None) };
    let layout = Layout::new(&tree, &mut scratch)?;
    drop((tree, planning, stage));
    if layout.cost >= rival {
        return Ok(None);
    }
    if let Cow::Owned(stretched) = &lists {
        scratch.charge(stretched.bytes())?;
    }
    ledger.left().check(layout.bytes)?;
    let mut kept = ledger.scope();
    let fronts = Fronts::new(system, &lists, &layout, &mut kept)?;
    ledger.absorb(kept);
    Ok(Some(fronts))
}
