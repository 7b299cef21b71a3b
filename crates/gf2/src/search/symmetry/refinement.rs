//! Finding a permutation of the columns that maps some Tanner graphs to others, by individualisation
//! and refinement (McKay and Piperno, *Practical graph isomorphism, II*, 2014).
//!
//! Colours are hashes and there is no backtracking, so a permutation may be missed. But none is
//! returned before it has been verified check by check.

use crate::kernel::words::mix;
use crate::search::runtime::{Goal, Meter, Run, Scale, Work};
use crate::search::{Search, Stop};
use crate::sparse::tanner::Tanner;

/// One round of refinement, for each edge and for each column; both measured.
const EDGE: Work = 1.5;
const COLUMN: Work = 15.0;
/// The work that goes to seeking a permutation that exchanges two graphs: for each edge, which allows
/// some thirty refinements, and in all.
const EXCHANGE_PER_EDGE: Work = 2e3;
const MOST_EXCHANGE: Work = 5e7;

/// The image of each column.
pub(crate) type Permutation = Vec<u32>;

/// A colour for each column, such that any isomorphism keeps colours.
#[derive(Clone)]
pub(super) struct Colouring {
    colours: Vec<u64>,
    /// Each colour with its column, sorted.
    sorted: Vec<(u64, u32)>,
}

impl Colouring {
    /// The same for colourings that an isomorphism relates.
    pub(super) fn fingerprint(&self) -> u64 {
        self.colours.iter().fold(0, |sum, &colour| sum.wrapping_add(colour))
    }

    /// The columns of each colour.
    fn cells(&self) -> impl Iterator<Item = &[(u64, u32)]> {
        self.sorted.chunk_by(|a, b| a.0 == b.0)
    }

    /// Whether no other column has this one's colour.
    pub(super) fn is_alone(&self, column: u32) -> bool {
        let at = self.sorted.partition_point(|&(colour, _)| colour < self.colours[column as usize]);
        self.sorted.get(at + 1).is_none_or(|next| next.0 != self.sorted[at].0)
    }
}

/// Works on colourings until the meter shows `end`, and gives `None` from then on.
pub(super) struct Refiner<'a, 'm> {
    pub(super) scale: &'a Scale,
    pub(super) meter: &'a mut Meter<'m>,
    pub(super) end: Work,
}

impl Refiner<'_, '_> {
    /// The most memory that the colourings in use at one time take.
    pub(super) fn bytes(layers: &[&Tanner]) -> u128 {
        128 * layers[0].ncols() as u128 + layers.iter().map(|layer| layer.bytes()).sum::<u128>()
    }

    pub(super) fn is_spent(&self) -> bool {
        self.meter.spent() > self.end
    }

    /// The colouring by costs and by the graphs alone.
    pub(super) fn base(&mut self, layers: &[&Tanner]) -> Result<Option<Colouring>, Stop> {
        self.refine(layers, (0..layers[0].ncols()).map(|col| mix(self.scale.cost(col))).collect())
    }

    /// The colouring that follows from giving one column a colour of its own.
    pub(super) fn individualise(
        &mut self,
        layers: &[&Tanner],
        colouring: &Colouring,
        column: u32,
    ) -> Result<Option<Colouring>, Stop> {
        let mut colours = colouring.colours.clone();
        colours[column as usize] = mix(!colours[column as usize]);
        self.refine(layers, colours)
    }

    /// Mixes into each colour those of the column's checks, until that splits no cell.
    fn refine(&mut self, layers: &[&Tanner], colours: Vec<u64>) -> Result<Option<Colouring>, Stop> {
        let sum = |of: &[u64], list: &[u32]| {
            list.iter().fold(0_u64, |sum, &item| sum.wrapping_add(of[item as usize]))
        };
        let (mut it, mut cells) = (Colouring { colours, sorted: Vec::new() }, 0);
        let mut of_checks = Vec::new();
        while !self.is_spent() {
            for layer in layers {
                of_checks.clear();
                of_checks.extend(layer.checks.iter().map(|check| mix(sum(&it.colours, check))));
                for (colour, column) in it.colours.iter_mut().zip(layer.columns.iter()) {
                    *colour = mix(colour.wrapping_add(sum(&of_checks, column)));
                }
                self.meter.spend(EDGE * layer.edges() as Work)?;
            }
            it.sorted.clear();
            it.sorted.extend(it.colours.iter().copied().zip(0..));
            it.sorted.sort_unstable();
            self.meter.spend(COLUMN * it.sorted.len() as Work)?;
            let before = std::mem::replace(&mut cells, it.cells().count());
            if cells <= before || cells == it.sorted.len() {
                return Ok(Some(it));
            }
        }
        Ok(None)
    }

    /// A permutation that keeps costs, and maps each layer of `from` to the same layer of `to`.
    pub(super) fn isomorphism(
        &mut self,
        (from, mut left): (&[&Tanner], Colouring),
        (to, mut right): (&[&Tanner], Colouring),
    ) -> Result<Option<Permutation>, Stop> {
        if left.fingerprint() != right.fingerprint() {
            return Ok(None);
        }
        loop {
            let Some(&[(colour, column), ..]) = left.cells().find(|cell| cell.len() > 1) else {
                break;
            };
            let Some(finer) = self.individualise(from, &left, column)? else { return Ok(None) };
            let mut matching = None;
            for &(_, image) in right.sorted.iter().filter(|entry| entry.0 == colour) {
                matching = self.individualise(to, &right, image)?;
                matching.take_if(|it| it.fingerprint() != finer.fingerprint());
                if matching.is_some() || self.is_spent() {
                    break;
                }
            }
            let Some(matching) = matching else { return Ok(None) };
            (left, right) = (finer, matching);
        }
        let mut images = vec![0; left.sorted.len()];
        left.sorted.iter().zip(&right.sorted).for_each(|(a, b)| images[a.1 as usize] = b.1);
        self.meter.spend(COLUMN * from.iter().map(|it| it.edges()).sum::<usize>() as Work)?;
        Ok(is_isomorphism(&images, from, to, self.scale).then_some(images))
    }
}

/// Whether a permutation keeps costs, and maps each layer's checks onto those of its counterpart.
fn is_isomorphism(images: &[u32], from: &[&Tanner], to: &[&Tanner], scale: &Scale) -> bool {
    let maps_onto = |(from, to): (&&Tanner, &&Tanner)| {
        let mut mapped =
            Vec::from_iter(from.checks.items().iter().map(|&col| images[col as usize]));
        let mut rest = &mut mapped[..];
        let mut checks = Vec::from_iter(from.checks.iter().map(|check| {
            let image = rest.split_off_mut(..check.len()).expect("each edge was mapped");
            image.sort_unstable();
            &*image
        }));
        let mut wanted = Vec::from_iter(to.checks.iter());
        checks.sort_unstable();
        wanted.sort_unstable();
        checks == wanted
    };
    images.iter().enumerate().all(|(col, &image)| scale.cost(col) == scale.cost(image as usize))
        && from.iter().zip(to).all(maps_onto)
}

/// A permutation that exchanges two graphs on the same columns and keeps the costs, if a short search
/// within the limits of `options` finds one.
pub(crate) fn exchange([first, second]: [&Tanner; 2], options: &Search) -> Option<Permutation> {
    let (from, to) = (&[first, second][..], &[second, first][..]);
    let run = Run::start(options, Goal::Distance, [], Work::INFINITY);
    let ((scale, _costs), _room) = (run.scale().ok()?, run.reserve(Refiner::bytes(from)).ok()?);
    let end = MOST_EXCHANGE.min(EXCHANGE_PER_EDGE * first.edges() as Work);
    let refiner = &mut Refiner { scale: &scale, end, meter: &mut run.meter() };
    let (left, right) = (refiner.base(from).ok()??, refiner.base(to).ok()??);
    refiner.isomorphism((from, left), (to, right)).ok()?
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::{Ledger, MemoryLimit};

    #[test]
    fn a_permutation_that_nearly_fits_is_refused() {
        let edges = [(0, 0), (0, 1), (1, 1), (1, 2), (2, 2), (2, 3), (3, 0), (3, 3)].into_iter();
        let ring = Tanner::new(4, edges, &mut Ledger::new(MemoryLimit::UNLIMITED)).unwrap();
        let fits =
            |images: [u32; 4]| is_isomorphism(&images, &[&ring], &[&ring], &Scale::default());
        assert!(fits([1, 2, 3, 0]) && !fits([1, 0, 2, 3]));
    }
}
