//! Joining one vector of each orbit, where symmetries of the whole coset permute its parts.
//!
//! Some image of any vector has its greatest lead on a part that no symmetry takes to an earlier one,
//! and there a projection that is the least of its own orbit. Only such entries need come first in a
//! pair. The other images are then computed from what is found.

use super::filter::Entry;
use crate::search::Stop;
use crate::search::problem::Position;
use crate::search::runtime::{Meter, Run};
use crate::search::symmetry::{Affine, generated};

/// The symmetries of a whole coset that permute its parts.
pub(super) struct Quotient {
    /// All of them, on the coset's coefficients.
    pub(super) group: Vec<Affine>,
    /// For each part, the entries that come first in a pair.
    pub(super) leaders: Vec<Leaders>,
}

/// Which of a part's entries come first in a pair.
pub(super) enum Leaders {
    None,
    /// Those that none of these maps makes smaller.
    Least(Vec<Affine>),
}

impl Leaders {
    pub(super) fn include(&self, &Entry { coefficients, .. }: &Entry) -> bool {
        match self {
            Self::None => false,
            Self::Least(group) => group.iter().all(|map| map.apply(coefficients) >= coefficients),
        }
    }
}

impl Quotient {
    /// For the positions of a coset of this rank, and those of each part with its rank. `None` unless
    /// some of the caller's symmetries hold for the whole and for the parts.
    pub(super) fn find(
        (whole, rank): (&[Position], usize),
        parts: &[(&[Position], usize)],
        run: &Run,
        meter: &mut Meter,
    ) -> Result<Option<Self>, Stop> {
        if rank > u64::BITS as usize {
            return Ok(None);
        }
        // The maps from each part to itself, unless one takes it to an earlier part.
        let mut stabilisers = Vec::from_iter(parts.iter().map(|_| Some(Vec::new())));
        let mut generators = Vec::new();
        for &symmetry in run.options.symmetries {
            let Some(map) = Affine::between([whole; 2], symmetry, meter)? else { continue };
            let mut images = Vec::new();
            for (index, source) in parts.iter().enumerate() {
                for (at, target) in parts.iter().enumerate().filter(|it| it.1.1 == source.1) {
                    let map = Affine::between([source.0, target.0], symmetry, meter)?;
                    images.extend(map.map(|map| (index, at, map)));
                }
            }
            if images.len() < parts.len() {
                continue;
            }
            generators.push(map);
            for (source, target, map) in images {
                match &mut stabilisers[source] {
                    maps if target < source => *maps = None,
                    Some(maps) if target == source => maps.push(map),
                    _ => {}
                }
            }
        }
        let Some(group) = generated(rank, &generators).filter(|group| group.len() > 1) else {
            return Ok(None);
        };
        let leaders = |(maps, part): (Option<Vec<Affine>>, &(_, usize))| {
            maps.map_or(Some(Leaders::None), |maps| generated(part.1, &maps).map(Leaders::Least))
        };
        let leaders: Option<_> = stabilisers.into_iter().zip(parts).map(leaders).collect();
        Ok(leaders.map(|leaders| Self { group, leaders }))
    }
}
